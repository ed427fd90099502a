// x86 shuffles that work within each 128-bit block.
//
// A row has the mnemonic, the operands, the features for [SSE, VEX.128, VEX.256, EVEX.128, EVEX.256,
// EVEX.512], the bits that a predicate bit governs, the cost class and the intrinsic.

def SwappedInReg : Shape<"rr", "", [RoleB, RoleA]>;
def UnaryEnum : Shape<"ri", "mi", [RoleA, RoleControl], true> { let ImmediateIs = PermEnum; }
// From memory insertps reads one element whatever the immediate says, which is another lane map.
def InsertImm : Shape<"rri", "", [RoleA, RoleB, RoleControl], true>;

let BlockBits = 128 in {

//===-- Unpacks -----------------------------------------------------------===//

defvar UnpackLow = (AB (add (div Lane, 2), (mul (mod Lane, 2), Lanes)));
defvar UnpackHigh = (AB (add (div (add Lane, Lanes), 2), (mul (mod Lane, 2), Lanes)));

def PUNPCKLBW : X86Instruction<8, NoControl, UnpackLow, [
  Row<"punpcklbw",  Binary,       [SSE2, AVX, AVX2, AVX512BW, AVX512BW, AVX512BW],  8, IntShuffle,   "unpacklo_epi8">]>;
def PUNPCKHBW : X86Instruction<8, NoControl, UnpackHigh, [
  Row<"punpckhbw",  Binary,       [SSE2, AVX, AVX2, AVX512BW, AVX512BW, AVX512BW],  8, IntShuffle,   "unpackhi_epi8">]>;
def PUNPCKLWD : X86Instruction<16, NoControl, UnpackLow, [
  Row<"punpcklwd",  Binary,       [SSE2, AVX, AVX2, AVX512BW, AVX512BW, AVX512BW], 16, IntShuffle,   "unpacklo_epi16">]>;
def PUNPCKHWD : X86Instruction<16, NoControl, UnpackHigh, [
  Row<"punpckhwd",  Binary,       [SSE2, AVX, AVX2, AVX512BW, AVX512BW, AVX512BW], 16, IntShuffle,   "unpackhi_epi16">]>;
def PUNPCKLDQ : X86Instruction<32, NoControl, UnpackLow, [
  Row<"punpckldq",  Binary,       [SSE2, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  32, IntShuffle,   "unpacklo_epi32">,
  Row<"unpcklps",   Binary,       [SSE2, AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  32, FloatShuffle, "unpacklo_ps">]>;
def PUNPCKHDQ : X86Instruction<32, NoControl, UnpackHigh, [
  Row<"punpckhdq",  Binary,       [SSE2, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  32, IntShuffle,   "unpackhi_epi32">,
  Row<"unpckhps",   Binary,       [SSE2, AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  32, FloatShuffle, "unpackhi_ps">]>;
def PUNPCKLQDQ : X86Instruction<64, NoControl, UnpackLow, [
  Row<"punpcklqdq", Binary,       [SSE2, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  64, IntShuffle,   "unpacklo_epi64">,
  Row<"movlhps",    BinaryInReg,  [SSE2, AVX, ?,    AVX512F,  ?,        ?],         0, FloatShuffle, "movelh_ps",
      oneLength = true>,
  Row<"unpcklpd",   Binary,       [SSE2, AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  64, FloatShuffle, "unpacklo_pd">]>;
def PUNPCKHQDQ : X86Instruction<64, NoControl, UnpackHigh, [
  Row<"punpckhqdq", Binary,       [SSE2, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  64, IntShuffle,   "unpackhi_epi64">,
  Row<"unpckhpd",   Binary,       [SSE2, AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  64, FloatShuffle, "unpackhi_pd">,
  Row<"movhlps",    SwappedInReg, [SSE2, AVX, ?,    AVX512F,  ?,        ?],         0, FloatShuffle, "movehl_ps",
      oneLength = true>]>;

//===-- Duplicates --------------------------------------------------------===//

def MOVDDUP : X86Instruction<64, NoControl, (A 0), [
  Row<"movddup",  Unary, [SSE3, AVX, AVX, AVX512F, AVX512F, AVX512F], 64, FloatShuffle, "movedup_pd">]>;
def MOVSLDUP : X86Instruction<32, NoControl, (A (sub Lane, (mod Lane, 2))), [
  Row<"movsldup", Unary, [SSE3, AVX, AVX, AVX512F, AVX512F, AVX512F], 32, FloatShuffle, "moveldup_ps">]>;
def MOVSHDUP : X86Instruction<32, NoControl, (A (add (sub Lane, (mod Lane, 2)), 1)), [
  Row<"movshdup", Unary, [SSE3, AVX, AVX, AVX512F, AVX512F, AVX512F], 32, FloatShuffle, "movehdup_ps">]>;

//===-- Permutes by an immediate ------------------------------------------===//

def PSHUFD : X86Instruction<32, Immediate, (A (slice Control, Lane, 2)), [
  Row<"pshufd",   UnaryImm,   [SSE2,  AVX, AVX2, ?,        ?,        ?],         0, IntShuffle,   "shuffle_epi32">,
  Row<"pshufd",   UnaryEnum,  [?,     ?,   ?,    AVX512F,  AVX512F,  AVX512F],  32, IntShuffle,   "shuffle_epi32">,
  Row<"permilps", UnaryImm,   [?,     AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  32, FloatShuffle, "permute_ps">]>;

def PSHUFLW : X86Instruction<16, Immediate, (A (select (lt Lane, 4), (slice Control, Lane, 2), Lane)), [
  Row<"pshuflw",  UnaryImm,   [SSE2,  AVX, AVX2, AVX512BW, AVX512BW, AVX512BW], 16, IntShuffle,   "shufflelo_epi16">]>;

def PSHUFHW : X86Instruction<16, Immediate,
  (A (select (lt Lane, 4), Lane, (add 4, (slice Control, (sub Lane, 4), 2)))), [
  Row<"pshufhw",  UnaryImm,   [SSE2,  AVX, AVX2, AVX512BW, AVX512BW, AVX512BW], 16, IntShuffle,   "shufflehi_epi16">]>;

def VPERMILPD : X86Instruction<64, Immediate, (A (slice Control, Position, 1)), [
  Row<"permilpd", UnaryImm,   [?,     AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  64, FloatShuffle, "permute_pd">]>;

def SHUFPS : X86Instruction<32, Immediate, (AB (add (slice Control, Lane, 2), (mul (div Lane, 2), 4))), [
  Row<"shufps",   BinaryImm,  [SSE2,  AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  32, FloatShuffle, "shuffle_ps">]>;

def SHUFPD : X86Instruction<64, Immediate, (AB (add (slice Control, Position, 1), (mul Lane, 2))), [
  Row<"shufpd",   BinaryImm,  [SSE2,  AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  64, FloatShuffle, "shuffle_pd">]>;

def INSERTPS : X86Instruction<32, Immediate,
  (select (slice Control, Lane, 1), Zero,
          (select (eq Lane, (slice Control, 2, 2)), (B (slice Control, 3, 2)), (A Lane))), [
  Row<"insertps", InsertImm,  [SSE41, AVX, ?,    AVX512F,  ?,        ?],         0, FloatShuffle, "insert_ps",
      oneLength = true>]>;

def PALIGNR : X86Instruction<8, Immediate, (select (lt Control, 16), (AB (add Lane, Control)), Computed), [
  Row<"palignr",  SwappedImm, [SSSE3, AVX, AVX2, AVX512BW, AVX512BW, AVX512BW],  8, ByteAlign,    "alignr_epi8">]>;

//===-- Permutes by an index vector ---------------------------------------===//

def PSHUFB : X86Instruction<8, IndexVector, (select (lt Control, 0), Zero, (A (mod Control, 16))), [
  Row<"pshufb",   IndexLast, [SSSE3, AVX, AVX2, AVX512BW, AVX512BW, AVX512BW],  8, IntIndexedShuffle,   "shuffle_epi8">]>;

def VPERMILPSIndexed : X86Instruction<32, IndexVector, (A (mod Control, 4)), [
  Row<"permilps", IndexLast, [?,     AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  32, FloatIndexedShuffle, "permutevar_ps">]>;

def VPERMILPDIndexed : X86Instruction<64, IndexVector, (A (slice Control, 1, 1)), [
  Row<"permilpd", IndexLast, [?,     AVX, AVX,  AVX512F,  AVX512F,  AVX512F],  64, FloatIndexedShuffle, "permutevar_pd">]>;

} // BlockBits = 128
