// On Zen 5 a permute of two registers takes a store's port. A loop that only
// moves data waits for that port, and does better with two more instructions.

// RUN: clang -O3 -march=znver5 -fpass-plugin=%{codegen} -S %s -o - | FileCheck %s

// CHECK-LABEL: merge:
// CHECK-NOT:   vperm{{[ti]}}2{{.*}}zmm
// CHECK:       vpunpcklbw %zmm
// CHECK-NOT:   vperm{{[ti]}}2{{.*}}zmm
void merge(const char *restrict U, const char *restrict V, char *restrict UV) {
  for (int I = 0; I < 4096; ++I) {
    UV[2 * I] = U[I];
    UV[2 * I + 1] = V[I];
  }
}
