// What a test program needs in place of a C library, so that it runs under
// QEMU.

#include <stddef.h>
#include <stdint.h>

#define PLAIN __attribute__((optnone, noinline))

#ifdef __x86_64__
enum { Write = 1, Protect = 10, Exit = 60 };
PLAIN static long call(long Number, long A, long B, long C) {
  __asm__ volatile("syscall"
                   : "+a"(Number)
                   : "D"(A), "S"(B), "d"(C)
                   : "rcx", "r11", "memory");
  return Number;
}
#define ENTRY __attribute__((force_align_arg_pointer))
#else
enum { Write = 64, Protect = 226, Exit = 93 };
PLAIN static long call(long Number, long A, long B, long C) {
  register long X8 __asm__("x8") = Number, X0 __asm__("x0") = A,
                   X1 __asm__("x1") = B, X2 __asm__("x2") = C;
  __asm__ volatile("svc 0" : "+r"(X0) : "r"(X8), "r"(X1), "r"(X2) : "memory");
  return X0;
}
#define ENTRY
#endif

PLAIN void *memmove(void *To, const void *From, size_t Size) {
  for (size_t I = 0; I != Size; ++I) {
    size_t At = To < From ? I : Size - 1 - I;
    ((char *)To)[At] = ((const char *)From)[At];
  }
  return To;
}
void *memcpy(void *, const void *, size_t) __attribute__((alias("memmove")));

PLAIN void *memset(void *To, int Byte, size_t Size) {
  while (Size)
    ((char *)To)[--Size] = Byte;
  return To;
}

// LLVM moves some bf16 elements as floats, which this turns back unchanged.
PLAIN float __truncsfbf2(float Value) {
  return __builtin_bit_cast(float, __builtin_bit_cast(uint32_t, Value) >> 16);
}

PLAIN static void printHash(uint64_t Hash) {
  char Line[17] = {[16] = '\n'};
  for (int I = 0; I != 16; ++I)
    Line[I] = 'a' + (Hash >> 4 * I & 15);
  call(Write, 1, (long)Line, sizeof Line);
}
