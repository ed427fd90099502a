// The vector registers, their masks, and the calling convention.

// It traps unless some mode is set.
class RVVWholeCopy<RVVShape shape> : RVVEncoding<shape, "", [RoleA], "vmv1r.v <d>, <a>", RVVMove, NoCall> {
  let Opcode = "VMV1R_V";
  let Unless = [];
  let TakesAnyMode = true;
}

// Whole registers move in whatever mode the instructions around them have.
class RVVRegisters<int width, list<RVVShape> shapes = RVVShapes<RVVElements, [width]>.All>
    : RegisterClass<width, "v", [RVVLength<width>.Needs]> {
  let Copy = !listconcat([RVVWholeCopy<!head(shapes)>],
    !foreach(shape, shapes, RVVEncoding<shape, "VMV_V_V", [RoleA], "vmv.v.v <d>, <a>", RVVMove, NoCall>));
  let Load = !foreach(shape, shapes, RVVAccess<shape, "vle", RVVLoad, RVVAnyAddress<shape>.Needs>);
  let Store = !foreach(shape, shapes, RVVAccess<shape, "vse", RVVStore, RVVAnyAddress<shape>.Needs>);
  let LoadAligned = !foreach(shape, RVVShapes<[16, 32, 64], [width]>.All,
                             RVVAccess<shape, "vle", RVVLoad, aligned = true>);
}

def RVVRegisters128 : RVVRegisters<128>;
def RVVRegisters256 : RVVRegisters<256>;

class RVVMaskLoad<RVVShape shape, string opcode, string asm, CostClass cost>
    : RVVEncoding<shape, opcode, [RoleControl], asm, cost, NoCall> {
  let Bits = !if(!lt(shape.Count, 8), 8, shape.Count);
}

class RVVMaskFromMemory<RVVShape shape> : RVVMaskLoad<shape, "", "vlm.v <d>, <c>", RVVLoad> {
  let Opcode = "PseudoVLM_V_B" # shape.Ratio;
  let FromMemory = true;
  let TakesOffset = false;
}

// These two serve where the first element has room for the whole mask.
class RVVMaskFromImmediate<RVVShape shape> : RVVMaskLoad<shape, "VMV_V_I", "vmv.v.i <d>, <c>", RVVMove> {
  let SignedBits = 5;
}
class RVVMaskFromScalar<RVVShape shape> : RVVMaskLoad<shape, "", "li t1, <c>\nvmv.s.x <d>, t1", RVVMove> {
  let Opcode = "PseudoVMV_S_X";
  let OtherOpcodes = ["ADDI"];
  let SignedBits = 12;
}

// The standard convention passes a GNU C vector in general registers or in memory. The types of
// <riscv_vector.h> choose the vector convention, of which the function uses the low bits.
def RVVVectorCall : InRegisters<[128, 256], 8, 9, 8> {
  let Type = "vuint8m1_t";
  let Preserved = !listconcat(!range(1, 8), !range(24, 32));
  let Open = ".text\n.globl <name>\n.p2align 2\n.type <name>, @function\n.variant_cc <name>\n<name>:";
}

def RVVSyntax : Syntax {
  let Comment = "#";
  let Open = ".text\n.globl <name>\n.p2align 2\n.type <name>, @function\n<name>:";
  let BeforeConstants = ".section .rodata";
  // No vector load or store takes an offset.
  let Constant = "";
  let Sources = "";
  let Results = "";
  let Stack = "";
  let SourcePointer = "a0";
  let ResultPointer = "a1";
  let StackPointer = "sp";
  let ScratchPointer = "t0";
  let Indirect = "(<p>)";
  let AddOffset = "addi t0, <p>, <n>";
  let PointToConstant = "lla t0, <name>";
  let PointToConstantMicroOps = 2;
  let GrowStack = "li t2, <n>\nsub sp, sp, t2";
  let ShrinkStack = "add sp, sp, t2";
  let PredicatePrefix = "v";
  let Predicates = [0];
  let PredicatesAreVectors = true;
  let Merging = ", <p>.t";
  let Preserved = [];
  let VectorCalls = [RVVVectorCall];
}

def RVVDialect : RVVDialectOf<!foreach(shape, RVVShapes<RVVElements>.All,
  Call<"__riscv_vlm_v_b" # shape.Ratio, shape.Mask, [ArgA<PointerType<"uint8_t">>, shape.Length]>)>;

def RISCV64 : InstructionSet<"riscv64", RVVManual> {
  defvar shapes = RVVShapes<RVVElements>.All;
  defvar roomy = !filter(shape, shapes, !le(shape.Count, shape.Element));

  let Features = [RVV, RVVZvl256, RVVZvl512, RVVZvkb, RVVZvbb, RVVMisaligned];
  let Registers = [RVVRegisters128, RVVRegisters256];
  let Elements = [I8, I16, I32, I64, F16, BF16, F32, F64];
  let LoadPredicate = !listconcat(
    !foreach(shape, shapes, RVVMaskFromMemory<shape>),
    !foreach(shape, roomy, RVVMaskFromImmediate<shape>),
    !foreach(shape, !filter(each, roomy, !gt(each.Count, 4)), RVVMaskFromScalar<shape>));
  let MergingSuffix = "_MASK";
  let SetMode = ModeChange<"VSETIVLI", RVVSetMode>;
  let InSource = RVVDialect;
  let Assembly = RVVSyntax;
  let Platforms = [ELFPlatform<RVVSyntax>];
  let BlockBits = 256;
  let ClearsAbove = false;
  let CountsBeats = true;
}
