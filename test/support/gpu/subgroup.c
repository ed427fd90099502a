// Runs a kernel once for each lane of a subgroup, as coroutines, and stands in
// for the OpenCL built-ins that it calls. Blocks follow SPV_INTEL_2d_block_io,
// and products cl_intel_subgroup_matrix_multiply_accumulate. The intrinsics of
// other vendors go to a model that the caller gives.

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { MaxLanes = 64, StackBytes = 1 << 20 };

static ucontext_t Scheduler, Contexts[MaxLanes];
static char Stacks[MaxLanes][StackBytes];
static int Lanes, Lane, Finished;
static void (*Kernel)(int64_t *);
static int64_t *Arguments;
/// The operands that each lane gave to the current call.
static void **Operands[MaxLanes];

static void *Results[MaxLanes];
/// The intrinsic that all lanes wait in, if it is the model's.
static const char *Waiting;
/// The start and the end of each buffer, and then null.
static char **Buffers;

typedef void Model(const char *Name, void **Results, void ***Operands);

/// Called before each load and store.
void checkAccess(char *At, int64_t Size, int64_t Alignment) {
  if (At >= Stacks[0] && At < Stacks[0] + sizeof Stacks)
    return;
  assert((uintptr_t)At % Alignment == 0);
  for (char **Buffer = Buffers; At < Buffer[0] || At + Size > Buffer[1];
       Buffer += 2)
    assert(Buffer[2] && "the access is out of bounds");
}

/// x86 code rounds a bf16 that passes through a branch, and it is exact.
__bf16 __truncsfbf2(float Exact) {
  __bf16 Halves[2];
  memcpy(Halves, &Exact, sizeof Exact);
  return Halves[1];
}

static void waitForAll(void) { swapcontext(&Contexts[Lane], &Scheduler); }

static void runLane(void) {
  Kernel(Arguments);
  ++Finished;
}

void runSubgroup(void (*Entry)(int64_t *), int64_t *Given, char **Ranges,
                 int Size, Model *Run) {
  Kernel = Entry, Arguments = Given, Buffers = Ranges, Lanes = Size, Finished = 0;
  for (Lane = 0; Lane != Lanes; ++Lane) {
    getcontext(&Contexts[Lane]);
    Contexts[Lane].uc_stack =
        (stack_t){.ss_sp = Stacks[Lane], .ss_size = StackBytes};
    Contexts[Lane].uc_link = &Scheduler;
    makecontext(&Contexts[Lane], runLane, 0);
  }
  while (!Finished) {
    for (Lane = 0; Lane != Lanes; ++Lane)
      swapcontext(&Scheduler, &Contexts[Lane]);
    if (Waiting)
      Run(Waiting, Results, Operands);
    Waiting = NULL;
  }
  assert(Finished == Lanes && "the lanes made different calls");
}

static void block2D(const char *Name, void **Args) {
  int Bits, Height, Width, Count;
  sscanf(strpbrk(strstr(Name, "block_"), "0123456789"), "%db_%dr%dx%dc", &Bits,
         &Height, &Width, &Count);
  char *Base = *(char **)Args[0];
  int Bytes = Bits / 8, RowBytes = *(int *)Args[1], Rows = *(int *)Args[2],
      Pitch = *(int *)Args[3], *Start = Args[4];
  assert((uintptr_t)Base % 64 == 0 && RowBytes >= 64 && Pitch >= RowBytes &&
         Pitch % 16 == 0 && Start[0] * Bytes % 4 == 0);
  if (strstr(Name, "prefetch"))
    return;

  // The block that is dealt out is Down x Across items of Packed elements.
  int IsTransposed = !!strstr(Name, "transpose"),
      IsStore = !!strstr(Name, "write"),
      Packed = strstr(Name, "transform") ? 4 / Bytes : 1,
      Across = IsTransposed ? Height : Width,
      Down = IsTransposed ? Width : Height / Packed,
      Run = Across > Lanes ? Across / Lanes : 1;
  assert((!IsTransposed || Height == Lanes) && "its lanes are disputed");
  char *Held = *(char **)Args[5];
  for (int Block = 0; Block != Count; ++Block)
    for (int Item = 0; Item != Down * Across; ++Item)
      for (int Part = 0; Part != Packed && Item / Run % Lanes == Lane;
           ++Part, Held += Bytes) {
        int Row = Item / Across * Packed + Part, Column = Item % Across,
            Y = Start[1] + (IsTransposed ? Column : Row),
            X = Start[0] + Block * Width + (IsTransposed ? Row : Column);
        int IsInside =
            Y >= 0 && Y < Rows && X >= 0 && (X + 1) * Bytes <= RowBytes;
        if (IsInside && IsStore)
          memcpy(Base + Y * Pitch + X * Bytes, Held, Bytes);
        else if (IsInside)
          memcpy(Held, Base + Y * Pitch + X * Bytes, Bytes);
        else if (!IsStore)
          memset(Held, 0, Bytes);
      }
}

static void block1D(const char *Name, void *Result, void **Args) {
  const char *Suffix = strstr(Name, "_u") + 2;
  int Bytes = 1 << (strchr("csil", *Suffix) - "csil"), Count = atoi(Suffix + 1);
  int IsWide = strstr(Name, "write") || strstr(Name, "AS3");
  assert(*(uintptr_t *)Args[0] % (IsWide ? 16 : 4) == 0);
  for (int I = 0; I < (Count ? Count : 1); ++I) {
    char *At = *(char **)Args[0] + (I * Lanes + Lane) * Bytes;
    if (strstr(Name, "write"))
      memcpy(At, (char *)Args[1] + I * Bytes, Bytes);
    else
      memcpy((char *)Result + I * Bytes, At, Bytes);
  }
}

static double readNumber(const char *Type, const void *Data, int At) {
  if (!strcmp(Type, "s4"))
    return (int8_t)(((const uint8_t *)Data)[At / 2] << (At % 2 ? 0 : 4)) >> 4;
  if (!strcmp(Type, "bf16")) {
    union {
      uint32_t Bits;
      float Value;
    } Wide = {(uint32_t)((const uint16_t *)Data)[At] << 16};
    return Wide.Value;
  }
  return !strcmp(Type, "s8")    ? ((const int8_t *)Data)[At]
         : !strcmp(Type, "u8")  ? ((const uint8_t *)Data)[At]
         : !strcmp(Type, "f16") ? (double)((const _Float16 *)Data)[At]
                                : ((const float *)Data)[At];
}

static void multiply(const char *Name, void *Result, int M, int SumBytes,
                     void **Args) {
  char Type[8];
  sscanf(strstr(Name, "sub_group_"), "sub_group_%7[^_]", Type);
  // Upstream names the 4-bit built-in with a K of 0.
  int K = Type[1] == '4' ? 64 : atoi(strstr(Name, "mad_k") + 5),
      Run = K > Lanes ? K / Lanes : 1;
  for (int Row = 0; Row != M; ++Row) {
    double Sum = 0;
    for (int I = 0, Item = Row * K; I != K; ++I, ++Item)
      Sum += readNumber(Type, Operands[Item / Run % Lanes][0],
                        Item / Run / Lanes * Run + Item % Run) *
             readNumber(Type, Args[1], I);
    if (SumBytes == 2 && Type[0] == 'b')
      ((__bf16 *)Result)[Row] =
          __truncsfbf2(readNumber(Type, Args[2], Row) + Sum);
    else if (SumBytes == 2)
      ((_Float16 *)Result)[Row] = ((_Float16 *)Args[2])[Row] + (float)Sum;
    else if (Type[1] == '4' || Type[1] == '8')
      ((uint32_t *)Result)[Row] = ((uint32_t *)Args[2])[Row] + (int)Sum;
    else
      ((float *)Result)[Row] = ((float *)Args[2])[Row] + Sum;
  }
}

/// The result is Count elements of Bytes each.
void emulate(const char *Name, void *Result, int Count, int Bytes,
             void **Args) {
  if (strstr(Name, "get_sub_group_local_id") || strstr(Name, "laneid") ||
      strstr(Name, "mbcnt") || strstr(Name, "tid.x") ||
      strstr(Name, "workitem.id.x") || strstr(Name, "get_local_id")) {
    memcpy(Result, &(int64_t){Lane}, Bytes);
    return;
  }
  Operands[Lane] = Args, Results[Lane] = Result;
  if (strstr(Name, "mma.") || strstr(Name, "mfma.") || strstr(Name, "ldmatrix")) {
    Waiting = Name;
    return waitForAll();
  }
  waitForAll();
  if (strstr(Name, "2d_block"))
    block2D(Name, Args);
  else if (strstr(Name, "sub_group_block"))
    block1D(Name, Result, Args);
  else if (strstr(Name, "matrix_mad"))
    multiply(Name, Result, Count, Bytes, Args);
  else if (strstr(Name, "sub_group_shuffle"))
    memcpy(Result, Operands[*(int *)Args[1]][0], Bytes);
  else if (strstr(Name, "shfl.sync.idx"))
    memcpy(Result, Operands[*(int *)Args[2]][1], 4);
  else if (strstr(Name, "ds.bpermute"))
    memcpy(Result, Operands[*(int *)Args[0] / 4][1], 4);
  else
    assert(strstr(Name, "bar") || strstr(Name, "fence") ||
           strstr(Name, "prefetch"));
  waitForAll();
}
