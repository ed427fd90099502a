// x86 instructions that leave each lane in its place, and choose or clear it.
//
// A row has the mnemonic, the operands, the features for [SSE, VEX.128, VEX.256, EVEX.128, EVEX.256,
// EVEX.512], the bits that a predicate bit governs, the cost class and the intrinsic.

//===-- Blends ------------------------------------------------------------===//

defvar BlendByImmediate = (select (slice Control, (mod Position, 8), 1), (B Lane), (A Lane));

def BLENDPS : X86Instruction<32, Immediate, BlendByImmediate, [
  Row<"pblendd",  BinaryImm,   [?,     AVX2, AVX2, ?, ?, ?], 0, Blend,        "blend_epi32">,
  Row<"blendps",  BinaryImm,   [SSE41, AVX,  AVX,  ?, ?, ?], 0, Blend,        "blend_ps">]>;
def BLENDPD : X86Instruction<64, Immediate, BlendByImmediate, [
  Row<"blendpd",  BinaryImm,   [SSE41, AVX,  AVX,  ?, ?, ?], 0, Blend,        "blend_pd">]>;
def PBLENDW : X86Instruction<16, Immediate, BlendByImmediate, [
  Row<"pblendw",  BinaryImm,   [SSE41, AVX,  AVX2, ?, ?, ?], 0, WordBlend,    "blend_epi16">]>;

defvar BlendBySign = (select (lt Control, 0), (B Lane), (A Lane));

def IndexThird  : Shape<"rrr", "", [RoleA, RoleB, RoleControl]>;
def IndexInXMM0 : Shape<"rr0", "", [RoleA, RoleB, RoleControl]> { let Pinned = [Pin<RoleControl, 0>]; }

def PBLENDVB : X86Instruction<8, IndexVector, BlendBySign, [
  Row<"pblendvb", IndexInXMM0, [SSE41, ?,    ?,    ?, ?, ?], 0, IndexedBlend, "blendv_epi8">,
  Row<"pblendvb", IndexThird,  [?,     AVX,  AVX2, ?, ?, ?], 0, IndexedBlend, "blendv_epi8">]>;
def BLENDVPS : X86Instruction<32, IndexVector, BlendBySign, [
  Row<"blendvps", IndexInXMM0, [SSE41, ?,    ?,    ?, ?, ?], 0, IndexedBlend, "blendv_ps">,
  Row<"blendvps", IndexThird,  [?,     AVX,  AVX,  ?, ?, ?], 0, IndexedBlend, "blendv_ps">]>;
def BLENDVPD : X86Instruction<64, IndexVector, BlendBySign, [
  Row<"blendvpd", IndexInXMM0, [SSE41, ?,    ?,    ?, ?, ?], 0, IndexedBlend, "blendv_pd">,
  Row<"blendvpd", IndexThird,  [?,     AVX,  AVX,  ?, ?, ?], 0, IndexedBlend, "blendv_pd">]>;

//===-- The lowest lane ---------------------------------------------------===//

defvar LowLaneOfB = (select Lane, (A Lane), (B 0));

// A blend does the same as vmovsh, and needs no vectors of halves.
def BlendLowWord : Call<"_mm_blend_epi16", M128I, [ArgA<M128I>, ArgB<M128I>, ArgNumber<1, Imm8>]>;

def MOVSS : X86Instruction<32, NoControl, LowLaneOfB, [
  Row<"movss", BinaryInReg, [SSE2, AVX, ?, AVX512F,    ?, ?], 0, ScalarMerge, "move_ss", oneLength = true>]>;
def MOVSD : X86Instruction<64, NoControl, LowLaneOfB, [
  Row<"movsd", BinaryInReg, [SSE2, AVX, ?, AVX512F,    ?, ?], 0, ScalarMerge, "move_sd", oneLength = true>]>;
def VMOVSH : X86Instruction<16, NoControl, LowLaneOfB, [
  Row<"movsh", BinaryInReg, [?,    ?,   ?, AVX512FP16, ?, ?], 0, ScalarMerge, "", oneLength = true, call = BlendLowWord>]>;

//===-- Moves under a predicate -------------------------------------------===//

class UnderMask<string suffix, list<Role> operands, string text> : Shape<suffix, "", operands> {
  let ControlIsMask = true;
  let OperandText = text;
}

def Merging  : UnderMask<"rrk",  [RoleA, RoleControl, RoleB], "<b>, <d> {<c>}"> { let Overwrites = true; }
def Blending : UnderMask<"rrk",  [RoleControl, RoleA, RoleB], "<b>, <a>, <d> {<c>}">;
def Zeroing  : UnderMask<"rrkz", [RoleControl, RoleA],        "<a>, <d> {<c>} {z}">;

defvar MergeByMask = (select Control, (B Lane), (A Lane));
defvar ZeroByMask = (select Control, (A Lane), Zero);

def VMOVDQA64Merge : X86Instruction<64, Predicate, MergeByMask, [
  Row<"movdqa64", Merging,  [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  64, PredicatedMove, "mask_mov_epi64">,
  Row<"pblendmq", Blending, [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  64, PredicatedMove, "mask_blend_epi64">]>;
def VMOVDQA64Zero : X86Instruction<64, Predicate, ZeroByMask, [
  Row<"movdqa64", Zeroing,  [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  64, PredicatedMove, "maskz_mov_epi64">]>;
def VMOVDQA32Merge : X86Instruction<32, Predicate, MergeByMask, [
  Row<"movdqa32", Merging,  [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  32, PredicatedMove, "mask_mov_epi32">,
  Row<"pblendmd", Blending, [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  32, PredicatedMove, "mask_blend_epi32">]>;
def VMOVDQA32Zero : X86Instruction<32, Predicate, ZeroByMask, [
  Row<"movdqa32", Zeroing,  [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  32, PredicatedMove, "maskz_mov_epi32">]>;
def VMOVDQU16Merge : X86Instruction<16, Predicate, MergeByMask, [
  Row<"movdqu16", Merging,  [?, ?, ?, AVX512BW, AVX512BW, AVX512BW], 16, PredicatedMove, "mask_mov_epi16">,
  Row<"pblendmw", Blending, [?, ?, ?, AVX512BW, AVX512BW, AVX512BW], 16, PredicatedMove, "mask_blend_epi16">]>;
def VMOVDQU16Zero : X86Instruction<16, Predicate, ZeroByMask, [
  Row<"movdqu16", Zeroing,  [?, ?, ?, AVX512BW, AVX512BW, AVX512BW], 16, PredicatedMove, "maskz_mov_epi16">]>;
def VMOVDQU8Merge : X86Instruction<8, Predicate, MergeByMask, [
  Row<"movdqu8",  Merging,  [?, ?, ?, AVX512BW, AVX512BW, AVX512BW],  8, PredicatedMove, "mask_mov_epi8">,
  Row<"pblendmb", Blending, [?, ?, ?, AVX512BW, AVX512BW, AVX512BW],  8, PredicatedMove, "mask_blend_epi8">]>;
def VMOVDQU8Zero : X86Instruction<8, Predicate, ZeroByMask, [
  Row<"movdqu8",  Zeroing,  [?, ?, ?, AVX512BW, AVX512BW, AVX512BW],  8, PredicatedMove, "maskz_mov_epi8">]>;

//===-- Bitwise logic -----------------------------------------------------===//

def PAND : X86Instruction<8, IndexVector, ByBitMask<(A Lane), (Zero)>.Map, [
  Row<"pand",      IndexLast,  [SSE2, AVX, AVX2, ?,        ?,        ?],         0, IntLogic,   "and_si*">,
  Row<"pandd",     IndexLast,  [?,    ?,   ?,    AVX512F,  AVX512F,  AVX512F],  32, IntLogic,   "and_si*",
      masked = "and_epi32">,
  Row<"pandq",     IndexLast,  [?,    ?,   ?,    AVX512F,  AVX512F,  AVX512F],  64, IntLogic,   "and_si*",
      masked = "and_epi64">,
  Row<"andps",     IndexLast,  [SSE2, AVX, AVX,  AVX512DQ, AVX512DQ, AVX512DQ], 32, FloatLogic, "and_ps">]>;
def PANDN : X86Instruction<8, IndexVector, ByBitMask<(Zero), (A Lane)>.Map, [
  Row<"pandn",     IndexFirst, [SSE2, AVX, AVX2, ?,        ?,        ?],         0, IntLogic,   "andnot_si*">,
  Row<"pandnd",    IndexFirst, [?,    ?,   ?,    AVX512F,  AVX512F,  AVX512F],  32, IntLogic,   "andnot_si*",
      masked = "andnot_epi32">,
  Row<"pandnq",    IndexFirst, [?,    ?,   ?,    AVX512F,  AVX512F,  AVX512F],  64, IntLogic,   "andnot_si*",
      masked = "andnot_epi64">,
  Row<"andnps",    IndexFirst, [SSE2, AVX, AVX,  AVX512DQ, AVX512DQ, AVX512DQ], 32, FloatLogic, "andnot_ps">]>;
def POR : X86Instruction<8, EitherWay, JoinWithZero, [
  Row<"por",       Binary,     [SSE2, AVX, AVX2, ?,        ?,        ?],         0, IntLogic,   "or_si*">,
  Row<"pord",      Binary,     [?,    ?,   ?,    AVX512F,  AVX512F,  AVX512F],  32, IntLogic,   "or_si*",
      masked = "or_epi32">,
  Row<"porq",      Binary,     [?,    ?,   ?,    AVX512F,  AVX512F,  AVX512F],  64, IntLogic,   "or_si*",
      masked = "or_epi64">,
  Row<"orps",      Binary,     [SSE2, AVX, AVX,  AVX512DQ, AVX512DQ, AVX512DQ], 32, FloatLogic, "or_ps">]> {
  let AbsorbsOnes = true;
}

def Ternary : Shape<"rri", "rmi", [RoleA, RoleB, RoleControl, RoleLiteral]> {
  let Overwrites = true;
  let FixedImmediate = 0xd8;
  let OperandText = "$0xd8, <c>, <b>, <d>";
}

def VPTERNLOGSelect : X86Instruction<8, IndexVector, ByBitMask<(B Lane), (A Lane)>.Map, [
  Row<"pternlogq", Ternary,    [?,    ?,   ?,    AVX512F,  AVX512F,  AVX512F],   0, IntLogic,   "ternarylogic_epi64">]>;

//===-- Clearing ----------------------------------------------------------===//

// LLVM selects these pseudo-instructions, and expands them to an xor.
class SetZero<string opcode, string asm, Feature feature, int registers = 16>
    : Encoding<opcode, 128, [], asm, [feature], ZeroIdiom> {
  let Registers = registers;
  let AsCall = Call<"_mm_setzero_si128", M128I, []>;
}

def SSESetZero : SetZero<"V_SET0", "pxor <d>, <d>", SSE2> { let Unless = [AVX]; }

def PXORSelf : Instruction<X86, 8, NoControl, (Zero), [
  SSESetZero, SetZero<"V_SET0", "vpxor <d>, <d>, <d>", AVX>,
  SetZero<"AVX512_128_SET0", "vpxord <d>, <d>, <d>", AVX512VL, 32>]>;

// A narrow copy clears the rest of the register. In source, the extension of its result does that.
def VMOVAPS : X86Instruction<64, NoControl, (A Lane), [
  Row<"movaps", UnaryInReg, [?,    AVX, AVX, AVX512F, AVX512F, ?], 0, VectorCopy, "">]>;

def MOVQ : X86Instruction<64, NoControl, (select Lane, Zero, (A 0)), [
  Row<"movq",   UnaryInReg, [SSE2, AVX, ?,   AVX512F, ?,       ?], 0, IntLogic,   "move_epi64",
      oneLength = true, opcode = "MOVZPQILo2PQI">]>;
