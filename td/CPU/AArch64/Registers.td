// The NEON registers, and what all of their instructions share.

def NEON : Feature<"neon">;

def NEONPermute : CostClass;
def NEONLogic   : CostClass;
def NEONShift   : CostClass;
def NEONTable   : CostClass;
def NEONLoad    : CostClass;
def NEONStore   : CostClass;

// Lookups in three and four registers.
def NEONTable3 : OptionalCostClass;
def NEONTable4 : OptionalCostClass;

// Accesses to the low element, to any element, and to a pair of registers.
def NEONLoadLow   : OptionalCostClass;
def NEONStoreLow  : OptionalCostClass;
def NEONLoadLane  : OptionalCostClass;
def NEONStoreLane : OptionalCostClass;
def NEONLoadPair  : OptionalCostClass;
def NEONStorePair : OptionalCostClass;

// Accesses to several registers: in order, or as channels of 128 or 64 bits each.
def NEONLoadRun2   : OptionalCostClass;
def NEONLoadRun3   : OptionalCostClass;
def NEONLoadRun4   : OptionalCostClass;
def NEONStoreRun2  : OptionalCostClass;
def NEONStoreRun3  : OptionalCostClass;
def NEONStoreRun4  : OptionalCostClass;
def NEONSplit2     : OptionalCostClass;
def NEONSplit3     : OptionalCostClass;
def NEONSplit4     : OptionalCostClass;
def NEONMerge2     : OptionalCostClass;
def NEONMerge3     : OptionalCostClass;
def NEONMerge4     : OptionalCostClass;
def NEONSplitHalf2 : OptionalCostClass;
def NEONSplitHalf3 : OptionalCostClass;
def NEONSplitHalf4 : OptionalCostClass;
def NEONMergeHalf2 : OptionalCostClass;
def NEONMergeHalf3 : OptionalCostClass;
def NEONMergeHalf4 : OptionalCostClass;

// A 64-bit result clears the upper half of its register, which the lane maps say themselves.
class NEONEncoding<string opcode, list<Role> operands, string asm, CostClass cost = NEONPermute,
                   bit overwrites = false, Expression call = NoCall>
    : Encoding<opcode, 128, operands, asm, [NEON], cost> {
  let AsCall = call;
  let Registers = 32;
  let Overwrites = overwrites;
}

// The names of `width` bits of elements.
class Arrangement<int element, int width = 128> {
  string Letter = !cond(!eq(element, 8): "b", !eq(element, 16): "h", !eq(element, 32): "s", true: "d");
  // In assembly, as in ".4s".
  string Asm = "." # !div(width, element) # Letter;
  // In LLVM's opcodes, as in "v4i32".
  string Type = "v" # !div(width, element) # "i" # element;
  // In source.
  NEONVector Vector = NEONUnsigned<element, width>.Type;
}

// The registers of a tuple, as in "{v<a>.16b, v<a+1>.16b}".
class RegisterList<string role, int count, string suffix> {
  string Asm = !foldl("{v<" # role # ">" # suffix, !range(1, count), text, next,
                      text # ", v<" # role # "+" # next # ">" # suffix) # "}";
}

defvar BytesAt = ArgA<NEONUnsigned<8>.Pointer>;
def LoadNEONBytes  : Call<"vld1q_u8", NEONBytes, [BytesAt]>;
def StoreNEONBytes : Call<"vst1q_u8", ?, [BytesAt, ArgStored<NEONBytes>]>;

// The offset of ldr and str is a multiple of their size, but a small one makes them ldur and stur.
class WholeNEONAccess<string opcode, string asm, CostClass cost, Expression call>
    : NEONEncoding<opcode, [RoleA], asm, cost, call = call> {
  let OffsetMultiple = 16;
  let MaxUnscaledOffset = 255;
}

// Instructions spell the prefix, since it is q in a load and v in a permute.
def NEONRegisters : RegisterClass<128, "", [NEON]> {
  let Copy = [NEONEncoding<"ORRv16i8", [RoleA], "mov v<d>.16b, v<a>.16b", NEONLogic>];
  let Load = [WholeNEONAccess<"LDRQui", "ldr q<d>, <a>", NEONLoad, LoadNEONBytes>];
  let Store = [WholeNEONAccess<"STRQui", "str q<d>, <a>", NEONStore, StoreNEONBytes>];
}

include "CPU/AArch64/Platforms.td"

// ELF and Mach-O differ only in how they print this. Streaming mode has no NEON.
def A64MachineIR : MachineIR {
  let Constraint = "w";
  let Address = ["Page", "Constant"];
  let PageOpcode = "ADRP";
  let PageFlags = ["aarch64-page"];
  let ConstantFlags = ["aarch64-pageoff", "aarch64-nc"];
  let TupleParts = ["qsub0", "qsub1", "qsub2", "qsub3"];
  let UnlessAttributes = ["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible",
                          "aarch64_pstate_sm_body"];
}

def AArch64 : InstructionSet<"aarch64", ArmManual> {
  let Features = [NEON];
  let Registers = [NEONRegisters];
  let Elements = [I8, I16, I32, I64, F16, BF16, F32, F64];
  let Synonyms = [Synonym<"BSPv16i8", "BSLv16i8">];
  let InLLVM = A64MachineIR;
  let InSource = NEONDialect;
  let Assembly = A64Syntax;
  let Platforms = A64Platforms;
}

class NEONInstruction<int element, ControlKind control, dag map, string opcode, list<Role> operands,
                      string asm, CostClass cost = NEONPermute, bit overwrites = false, Expression call = NoCall>
    : Instruction<AArch64, element, control, map,
                  [NEONEncoding<opcode, operands, asm, cost, overwrites, call>]>;

// `map` in the low half, and zeros above it.
class InLowHalf<dag map> {
  dag Map = (select (lt (mul Lane, 2), Lanes), map, Zero);
}
