// Calls each function of a table, and prints the number of each that gives a wrong byte. It needs
// no library, so it runs under Linux and on a bare emulated machine.

typedef unsigned long long Word;

struct Case {
  // Offsets into the pool, in words. Only the bits that are set in `Care` are compared.
  unsigned Sources, Results, Care;
  unsigned short ResultWords;
  // 0 if the function takes pointers.
  unsigned short RegisterBytes;
};

extern const unsigned NumCases;
extern const struct Case Cases[];
extern void (*const Functions[])();
extern const Word Pool[];
void print(const char *Text, long long Size);

#ifdef VECTOR
// The type may be longer than the vector that it holds.
#define CALL_WITH(BYTES)                                                                           \
  static void callWith##BYTES(void (*Function)(), const Word *In, Word *Out) {                     \
    static volatile Word Whole[128];                                                               \
    *(volatile VECTOR *)Whole = ((VECTOR(*)(VECTOR, VECTOR))Function)(                             \
        *(const VECTOR *)In, *(const VECTOR *)(In + BYTES / 8));                                   \
    for (int At = 0; At != BYTES / 8; ++At)                                                        \
      Out[At] = Whole[At];                                                                         \
  }
#else
#define CALL_WITH(BYTES)                                                                           \
  static void callWith##BYTES(void (*Function)(), const Word *In, Word *Out) {                     \
    typedef char Vector __attribute__((vector_size(BYTES), may_alias));                            \
    const Vector *Sources = (const Vector *)In;                                                    \
    *(Vector *)Out = ((Vector(*)(Vector, Vector))Function)(Sources[0], Sources[1]);                \
  }
#endif

CALL_WITH(8)
CALL_WITH(16)
#ifdef __x86_64__
__attribute__((target("avx"))) CALL_WITH(32)
__attribute__((target("avx512f"))) CALL_WITH(64)
#else
CALL_WITH(32)
#endif

static void call(void (*Function)(), unsigned RegisterBytes, const Word *In, Word *Out) {
  switch (RegisterBytes) {
  case 0:
    return ((void (*)(const Word *, Word *))Function)(In, Out);
  case 8:
    return callWith8(Function, In, Out);
  case 16:
    return callWith16(Function, In, Out);
  case 32:
    return callWith32(Function, In, Out);
#ifdef __x86_64__
  case 64:
    return callWith64(Function, In, Out);
#endif
  }
}

static void report(unsigned Number) {
  char Line[] = "wrong 00000000\n";
  for (char *Digit = Line + 13; Number; Number /= 10)
    *Digit-- += Number % 10;
  print(Line, sizeof Line - 1);
}

void check(void) {
  static _Alignas(64) Word Out[32 * 8 + 1];
  const Word Untouched = 0x5a5a5a5a5a5a5a5a;
  for (unsigned I = 0; I != NumCases; ++I) {
    const struct Case *Each = &Cases[I];
    for (unsigned At = 0; At <= Each->ResultWords; ++At)
      Out[At] = Untouched;
    call(Functions[I], Each->RegisterBytes, Pool + Each->Sources, Out);
    Word Wrong = Out[Each->ResultWords] ^ Untouched;
    for (unsigned At = 0; At != Each->ResultWords; ++At)
      Wrong |= (Out[At] ^ Pool[Each->Results + At]) & Pool[Each->Care + At];
    if (Wrong)
      report(I);
  }
  print("checked\n", 8);
}

// Compiled functions may call this.
void *memcpy(void *To, const void *From, __SIZE_TYPE__ Size) {
  while (Size--)
    ((char *)To)[Size] = ((const char *)From)[Size];
  return To;
}
