// The x86 vector and predicate registers, and how values get in and out of them.

def CopyOp : Row<"movaps", UnaryInReg, [SSE2, AVX, AVX, AVX512F, AVX512F, AVX512F], 0, VectorCopy, "">;
def LoadOp : Row<"movups", Shape<"rm", "", [RoleA]>, [SSE2, AVX, AVX, AVX512F, AVX512F, AVX512F], 0, VectorLoad, "">;

// The intrinsic of an unaligned load or store of `width` bits, and its pointer.
class WholeVector<string verb, int width> {
  RegisterType Type = IntVectors[!div(width, 256)];
  string Name = !if(!eq(width, 128), "_mm_", "_mm" # width # "_") # verb # "u_si" # width;
  Expression Address = ArgA<PointerType<Type.Name>>;
}

class LoadIn<Column column, WholeVector whole = WholeVector<"load", column.Length>> : Cell<LoadOp, column> {
  let AsCall = Call<whole.Name, whole.Type, [whole.Address]>;
}

class StoreAs<string opcode, int width, list<Feature> requires, int registers = 16,
              WholeVector whole = WholeVector<"store", width>>
    : Encoding<opcode # "mr", width, [RoleA],
               !if(!eq(opcode, "MOVUPS"), "", "v") # "movups <d>, <a>", requires, VectorStore> {
  let Registers = registers;
  let Unless = !if(!eq(opcode, "MOVUPS"), [AVX], []<Feature>);
  let AsCall = Call<whole.Name, ?, [whole.Address, ArgStored<whole.Type>]>;
}

def XMM : RegisterClass<128, "%xmm", [SSE2]> {
  let Copy = [Cell<CopyOp, EVEX128>, Cell<CopyOp, VEX128>, Cell<CopyOp, SSE128>];
  let Load = [LoadIn<EVEX128>, LoadIn<VEX128>, LoadIn<SSE128>];
  let Store = [StoreAs<"VMOVUPSZ128", 128, [AVX512VL], 32>, StoreAs<"VMOVUPS", 128, [AVX]>,
               StoreAs<"MOVUPS", 128, [SSE2]>];
}

def YMM : RegisterClass<256, "%ymm", [AVX]> {
  let Copy = [Cell<CopyOp, EVEX256>, Cell<CopyOp, VEX256>];
  let Load = [LoadIn<EVEX256>, LoadIn<VEX256>];
  let Store = [StoreAs<"VMOVUPSZ256", 256, [AVX512VL], 32>, StoreAs<"VMOVUPSY", 256, [AVX]>];
  let Release = "vzeroupper";
}

def ZMM : RegisterClass<512, "%zmm", [AVX512F]> {
  let Copy = [Cell<CopyOp, EVEX512>];
  let Load = [LoadIn<EVEX512>];
  let Store = [StoreAs<"VMOVUPSZ", 512, [AVX512F], 32>];
  let Release = "vzeroupper";
}

class KMOVFromScalar<string size, int lanes, Feature feature>
    : Encoding<"KMOV" # !toupper(size) # "kr", lanes, [RoleControl],
               !if(!eq(lanes, 64), "movabsq $<c>, %rax\nkmovq %rax, <d>",
                   "movl $<c>, %eax\nkmov" # size # " %eax, <d>"),
               [feature], PredicateFromScalar> {
  let SetupOpcode = !if(!eq(lanes, 64), "MOV64ri", "MOV32ri");
}

class KMOVFromMemory<string size, int lanes, Feature feature>
    : Encoding<"KMOV" # !toupper(size) # "km", lanes, [RoleControl],
               "kmov" # size # " <c>, <d>", [feature], PredicateLoad> {
  let FromMemory = true;
}

include "CPU/X86/Platforms.td"

// An address is a base, a scale, an index, a displacement and a segment.
def X86MachineIR : MachineIR {
  let Constraint = "v";
  let Address = ["ProgramCounter", "One", "NoRegister", "Constant", "NoRegister"];
}

def X86 : InstructionSet<"x86_64", IntelManual> {
  let Features = [SSE2, SSE3, SSSE3, SSE41, SSE42, AVX, AVX2, AVX512F, AVX512VL, AVX512DQ,
                  AVX512BW, AVX512VBMI, AVX512VBMI2, AVX512BF16, AVX512FP16];
  let Registers = [XMM, YMM, ZMM];
  // The half types need no feature: moving them is moving 16-bit lanes.
  let Elements = [I8, I16, I32, I64, F16, BF16, F32, F64];
  let LoadPredicate = [
    KMOVFromScalar<"w", 16, AVX512F>,  KMOVFromMemory<"w", 16, AVX512F>,
    KMOVFromScalar<"d", 32, AVX512BW>, KMOVFromMemory<"d", 32, AVX512BW>,
    KMOVFromScalar<"q", 64, AVX512BW>, KMOVFromMemory<"q", 64, AVX512BW>];
  let MergingSuffix = "k";
  let ZeroingSuffix = "kz";
  let Synonyms = X86Synonyms;
  let InLLVM = X86MachineIR;
  let InSource = X86Dialect;
  let Assembly = ATTSyntax;
  let Platforms = X86Platforms;
}

// An instruction whose encodings are the cells of its rows.
class X86Instruction<int laneBits, ControlKind control, dag map, list<Row> rows>
    : Instruction<X86, laneBits, control, map, !listflatten(!foreach(row, rows, !foreach(column,
        !filter(candidate, [SSE128, VEX128, VEX256, EVEX128, EVEX256, EVEX512],
                !initialized(row.Features[candidate.Index])),
        Cell<row, column>)))>;
