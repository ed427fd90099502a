// Code that the plugin has no way to improve stays as it is, or as short.

// DEFINE: %{compile} = clang -O3 -fno-math-errno -S %s
// RUN: %{compile} -march=x86-64 -DBY_HAND -emit-llvm -o %t.stock.ll
// RUN: %{compile} -march=x86-64 -DBY_HAND -emit-llvm -fpass-plugin=%{codegen} -o - | diff - %t.stock.ll
// RUN: %{compile} -march=x86-64-v3 -DROOTS -emit-llvm -o %t.stock.ll
// RUN: %{compile} -march=x86-64-v3 -DROOTS -emit-llvm -fpass-plugin=%{codegen} -o - | diff - %t.stock.ll
// RUN: %{compile} -march=x86-64 -DGAP -emit-llvm -o %t.stock.ll
// RUN: %{compile} -march=x86-64 -DGAP -emit-llvm -fpass-plugin=%{codegen} -o - | diff - %t.stock.ll
// RUN: %{compile} -march=x86-64 -fpass-plugin=%{codegen} -o - | FileCheck %s
// RUN: %{compile} -march=x86-64-v3 -fpass-plugin=%{codegen} -o - | FileCheck %s

#ifdef BY_HAND
typedef short Words __attribute__((vector_size(16)));
typedef int Pairs __attribute__((vector_size(16)));

static Words packWords(Words X) {
  X = __builtin_shufflevector(X, X, 0, 2, 1, 3, 4, 5, 6, 7);
  return __builtin_shufflevector(X, X, 0, 1, 2, 3, 4, 6, 5, 7);
}

// At the planner's prices, the optimizer would merge these shuffles.
Pairs evens(Words A, Words B) {
  Pairs Low = packWords(A), High = packWords(B);
  Low = __builtin_shufflevector(Low, Low, 0, 2, 1, 3);
  High = __builtin_shufflevector(High, High, 1, 3, 0, 2);
  return __builtin_shufflevector(Low, High, 0, 1, 6, 7);
}
#elif defined ROOTS
// The divider sets its pace, so the vectorizer keeps its own prices.
void magnitude(short *Out, const short *In, long N) {
  for (long I = 0; I < N; ++I) {
    float X = In[2 * I] / 1000.f, Y = In[2 * I + 1] / 1000.f;
    Out[I] = __builtin_rintf(__builtin_sqrtf(X * X + Y * Y) * 1000.f);
  }
}
#elif defined GAP
// The gap sends the last run to the scalar loop, so a wider run would only lose.
void reals(double *Out, const float *In, long N) {
  for (long I = 0; I < N; ++I)
    Out[I] = In[2 * I];
}
#else
// No instruction divides lanes of 64 bits.
// CHECK-LABEL: residues:
// CHECK-NOT: {{[xy]mm}}
// CHECK: .Lfunc_end
void residues(const unsigned char *In, unsigned char *Out, long N) {
  for (long I = 0; I < N; ++I)
    for (int K = 0; K < 4; ++K)
      Out[4 * I + 3 - K] = (In[4 * I + K] * 0x0123456789UL & 0xf0f0f0f0f0UL) % 1021;
}

// A conversion is in range, so one instruction narrows it.
// CHECK-LABEL: quantize:
// CHECK-NOT: psrad
// CHECK: packssdw
void quantize(const float *In, short *Out, long N) {
  for (long I = 0; I < N; ++I)
    Out[I] = In[2 * I] * 100.f;
}
#endif
