// Users can ask which loops were changed, and what stopped the others.

// DEFINE: %{remarks} = -fno-caret-diagnostics -Rpass=hwfacts -Rpass-missed=hwfacts %s -o %t.o 2>&1
// RUN: clang -O2 -c -fpass-plugin=%{codegen} -DDEEP %{remarks} | FileCheck %s --check-prefixes=CHECK,DEEP
// RUN: clang -O2 -c -fplugin=%{codegen} %{remarks} | FileCheck %s

// One flag reaches the compiler and the linker.
// DEFINE: %{link} = clang -O2 --config=%{build}/lib/hwfacts.cfg -fPIC -shared
// RUN: %{link} -flto %{remarks} | FileCheck %s --check-prefix=LTO
// RUN: %{link} -flto=thin %{remarks} | FileCheck %s --check-prefix=LTO
// LTO: widened a loop
// LTO: planned a shuffle

// RUN: clang -O1 -c -fpass-plugin=%{codegen} %{remarks} | not grep 'a loop'
// RUN: clang -Os -c -fpass-plugin=%{codegen} %{remarks} | not grep 'a loop'
// RUN: clang -O2 -fno-vectorize -c -fpass-plugin=%{codegen} %{remarks} | not grep 'a loop'
// RUN: clang -O2 -fsanitize=thread -c -fpass-plugin=%{codegen} %{remarks} | not grep 'a loop'

// The IR needs no plugin to be compiled.
// RUN: clang -O2 -S -emit-llvm -fpass-plugin=%{codegen} %s -o - | llc -filetype=obj -o %t.o

typedef unsigned char u8;
u8 look(u8);

void swap(const u8 *In, u8 *Out, int N) {
  // CHECK: :[[@LINE+1]]:3: remark: widened a loop: {{[0-9]+}} micro-ops for a run of 8, in registers of 128 bits [
  for (int I = 0; I < N; ++I)
    Out[2 * I] = In[2 * I + 1], Out[2 * I + 1] = In[2 * I];
}

void shift(const unsigned short *In, unsigned short *Out, int Amount, int N) {
  // CHECK: :[[@LINE+1]]:3: remark: widened a loop: {{.*}}, if its invariants are small
  for (int I = 0; I < N; ++I)
    Out[I] = In[2 * I] >> Amount;
}

void stopped(u8 *In, u8 *Out, const u8 *Table, float *Floats, volatile u8 *Port, int N) {
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: it neither moves nor narrows data
  for (int I = 0; I < N; ++I)
    Floats[I] *= 3;
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: it calls a function
  for (int I = 0; I < N; ++I)
    Out[I] = look(In[2 * I]);
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: an address does not advance by a fixed step
  for (int I = 0; I < N; ++I)
    Out[I] = Table[In[2 * I]];
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: its body has a branch
  for (int I = 0; I < N; ++I)
    if (In[2 * I])
      Out[I] = In[2 * I + 1];
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: it carries a value from one iteration to the next
  for (int I = 0, Sum = 0; I < N; ++I)
    Out[I] = Sum += In[2 * I];
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: its trip count is not known when it starts
  for (u8 *From = In, *To = Out; *From; From += 2)
    *To++ = From[1];
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: it may read what it has just stored
  for (int I = 0; I < N; ++I)
    Out[2 * I + 2] = 3 * Out[2 * I] + 1, In[I] = 0, Out[2 * I + 3] = Out[2 * I + 1];
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: an access is volatile
  for (int I = 0; I < N; ++I)
    Out[I] = Port[2 * I];
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: it computes with 'udiv'
  for (int I = 0; I < N; ++I)
    Out[I] = In[2 * I] / In[2 * I + 1];
#pragma clang loop vectorize(disable)
  // CHECK: :[[@LINE+1]]:3: remark: left a loop to LLVM: a pragma
  for (int I = 0; I < N; ++I)
    Out[I] = In[2 * I];
}

// LLVM takes seconds over this one, so only the first run has it.
#ifdef DEEP
#define TWICE(X) X X
#define TIMES_32(X) TWICE(TWICE(TWICE(TWICE(TWICE(X)))))

void deep(const u8 *In, u8 *Out, int Step, int N) {
  // DEEP: :[[@LINE+1]]:3: remark: left a loop to LLVM: its chain of arithmetic is too long
  for (int I = 0; I < N; ++I) {
    unsigned Value = In[2 * I] * In[2 * I + 1] * Step, Square = Value * Value;
    TIMES_32(TIMES_32(Value = __builtin_elementwise_add_sat(Value, Square);))
    Out[I] = Value;
  }
}
#endif

// CHECK-NOT: widened
__attribute__((annotate("hwfacts-off"))) void off(const u8 *In, u8 *Out, int N) {
  for (int I = 0; I < N; ++I)
    Out[I] = In[2 * I];
}
