// x86 shifts, rotates and funnel shifts. Each moves bytes within an element
// when its count is a whole number of them.
//
// A row has the mnemonic, the operands, the features for [SSE, VEX.128, VEX.256, EVEX.128, EVEX.256,
// EVEX.512], the bits that a predicate bit governs, the cost class and the intrinsic.

def ShiftImm : Shape<"ri", "mi", [RoleA, RoleControl], true> {
  let SSEOverwrites = true;
  let OnlyEVEXReadsMemory = true;
}

//===-- By bytes ----------------------------------------------------------===//

class ShiftByBytes<dag map, list<Row> rows>
    : X86Instruction<8, Immediate, (select (lt Control, Lanes), map, Computed), rows> {
  let BlockBits = 128;
}

def PSLLDQ : ShiftByBytes<Left<(Control), (Zero)>.Map, [
  Row<"pslldq", ShiftImm, [SSE2, AVX, AVX2, AVX512BW, AVX512BW, ?],        0, IntShuffle, "slli_si*">,
  Row<"pslldq", ShiftImm, [?,    ?,   ?,    ?,        ?,        AVX512BW], 0, IntShuffle, "bslli_epi128">]>;
def PSRLDQ : ShiftByBytes<Right<(Control), (Zero)>.Map, [
  Row<"psrldq", ShiftImm, [SSE2, AVX, AVX2, AVX512BW, AVX512BW, ?],        0, IntShuffle, "srli_si*">,
  Row<"psrldq", ShiftImm, [?,    ?,   ?,    ?,        ?,        AVX512BW], 0, IntShuffle, "bsrli_epi128">]>;

//===-- By bits -----------------------------------------------------------===//

class ShiftByBits<int element, dag map, list<Row> rows>
    : X86Instruction<8, Immediate, ByWholeBytes<map>.Map, rows> {
  let BlockBits = element;
}

def PSLLW : ShiftByBits<16, Left<ShiftedBytes, (Zero)>.Map, [
  Row<"psllw",  ShiftImm,   [SSE2, AVX, AVX2, AVX512BW,    AVX512BW,    AVX512BW],    16, BitShift,    "slli_epi16">]>;
def PSLLD : ShiftByBits<32, Left<ShiftedBytes, (Zero)>.Map, [
  Row<"pslld",  ShiftImm,   [SSE2, AVX, AVX2, AVX512F,     AVX512F,     AVX512F],     32, BitShift,    "slli_epi32">]>;
def PSLLQ : ShiftByBits<64, Left<ShiftedBytes, (Zero)>.Map, [
  Row<"psllq",  ShiftImm,   [SSE2, AVX, AVX2, AVX512F,     AVX512F,     AVX512F],     64, BitShift,    "slli_epi64">]>;
def PSRLW : ShiftByBits<16, Right<ShiftedBytes, (Zero)>.Map, [
  Row<"psrlw",  ShiftImm,   [SSE2, AVX, AVX2, AVX512BW,    AVX512BW,    AVX512BW],    16, BitShift,    "srli_epi16">]>;
def PSRLD : ShiftByBits<32, Right<ShiftedBytes, (Zero)>.Map, [
  Row<"psrld",  ShiftImm,   [SSE2, AVX, AVX2, AVX512F,     AVX512F,     AVX512F],     32, BitShift,    "srli_epi32">]>;
def PSRLQ : ShiftByBits<64, Right<ShiftedBytes, (Zero)>.Map, [
  Row<"psrlq",  ShiftImm,   [SSE2, AVX, AVX2, AVX512F,     AVX512F,     AVX512F],     64, BitShift,    "srli_epi64">]>;
def PSRAW : ShiftByBits<16, Right<ShiftedBytes, (Sign)>.Map, [
  Row<"psraw",  ShiftImm,   [SSE2, AVX, AVX2, AVX512BW,    AVX512BW,    AVX512BW],    16, BitShift,    "srai_epi16">]>;
def PSRAD : ShiftByBits<32, Right<ShiftedBytes, (Sign)>.Map, [
  Row<"psrad",  ShiftImm,   [SSE2, AVX, AVX2, AVX512F,     AVX512F,     AVX512F],     32, BitShift,    "srai_epi32">]>;
def VPSRAQ : ShiftByBits<64, Right<ShiftedBytes, (Sign)>.Map, [
  Row<"psraq",  ShiftImm,   [?,    ?,   ?,    AVX512F,     AVX512F,     AVX512F],     64, BitShift,    "srai_epi64">]>;

defvar RotatedLeft = (A (mod (sub Lane, ShiftedBytes), Lanes));
defvar RotatedRight = (A (mod (add Lane, ShiftedBytes), Lanes));

def VPROLD : ShiftByBits<32, RotatedLeft, [
  Row<"prold",  UnaryImm,   [?,    ?,   ?,    AVX512F,     AVX512F,     AVX512F],     32, Rotate,      "rol_epi32">]>;
def VPROLQ : ShiftByBits<64, RotatedLeft, [
  Row<"prolq",  UnaryImm,   [?,    ?,   ?,    AVX512F,     AVX512F,     AVX512F],     64, Rotate,      "rol_epi64">]>;
def VPRORD : ShiftByBits<32, RotatedRight, [
  Row<"prord",  UnaryImm,   [?,    ?,   ?,    AVX512F,     AVX512F,     AVX512F],     32, Rotate,      "ror_epi32">]>;
def VPRORQ : ShiftByBits<64, RotatedRight, [
  Row<"prorq",  UnaryImm,   [?,    ?,   ?,    AVX512F,     AVX512F,     AVX512F],     64, Rotate,      "ror_epi64">]>;

// A is the low half of the double-width element that is shifted.
defvar FunneledLeft = (AB (sub (add Lane, Lanes), ShiftedBytes));
defvar FunneledRight = (AB (add Lane, ShiftedBytes));

def VPSHLDW : ShiftByBits<16, FunneledLeft, [
  Row<"pshldw", SwappedImm, [?,    ?,   ?,    AVX512VBMI2, AVX512VBMI2, AVX512VBMI2], 16, FunnelShift, "shldi_epi16">]>;
def VPSHRDW : ShiftByBits<16, FunneledRight, [
  Row<"pshrdw", BinaryImm,  [?,    ?,   ?,    AVX512VBMI2, AVX512VBMI2, AVX512VBMI2], 16, FunnelShift, "shrdi_epi16">]>;
def VPSHLDD : ShiftByBits<32, FunneledLeft, [
  Row<"pshldd", SwappedImm, [?,    ?,   ?,    AVX512VBMI2, AVX512VBMI2, AVX512VBMI2], 32, FunnelShift, "shldi_epi32">]>;
def VPSHRDD : ShiftByBits<32, FunneledRight, [
  Row<"pshrdd", BinaryImm,  [?,    ?,   ?,    AVX512VBMI2, AVX512VBMI2, AVX512VBMI2], 32, FunnelShift, "shrdi_epi32">]>;
def VPSHLDQ : ShiftByBits<64, FunneledLeft, [
  Row<"pshldq", SwappedImm, [?,    ?,   ?,    AVX512VBMI2, AVX512VBMI2, AVX512VBMI2], 64, FunnelShift, "shldi_epi64">]>;
def VPSHRDQ : ShiftByBits<64, FunneledRight, [
  Row<"pshrdq", BinaryImm,  [?,    ?,   ?,    AVX512VBMI2, AVX512VBMI2, AVX512VBMI2], 64, FunnelShift, "shrdi_epi64">]>;

//===-- By a vector of counts ---------------------------------------------===//

// Each byte is the eight bits of its quadword that start at the bit which the control names.
// No predicated form is listed: Bochs predicates it by quadwords, so the tests could not run one.
def VPMULTISHIFTQB : X86Instruction<8, IndexVector,
  (select (mod Control, 8), Computed, (A (div (mod Control, 64), 8))), [
  Row<"pmultishiftqb", IndexFirst, [?, ?,    ?,    AVX512VBMI, AVX512VBMI, AVX512VBMI], 0, MultiShift,        "multishift_epi64_epi8">]> {
  let BlockBits = 64;
}

class ByCounts<int element, dag map, list<Row> rows> : X86Instruction<8, IndexVector, map, rows> {
  let BlockBits = element;
  let ControlBits = element;
}

// A count of the element's width or more clears it.
class ShiftByCounts<int element, dag map, list<Row> rows>
    : ByCounts<element, (select (lt (mod Control, 256), element), ByWholeBytes<map>.Map, Zero), rows>;

def VPSLLVW : ShiftByCounts<16, Left<ShiftedBytes, (Zero)>.Map, [
  Row<"psllvw",        IndexLast,  [?, ?,    ?,    AVX512BW,   AVX512BW,   AVX512BW],   0, VariableWordShift, "sllv_epi16">]>;
def VPSLLVD : ShiftByCounts<32, Left<ShiftedBytes, (Zero)>.Map, [
  Row<"psllvd",        IndexLast,  [?, AVX2, AVX2, AVX512F,    AVX512F,    AVX512F],    0, VariableShift,     "sllv_epi32">]>;
def VPSLLVQ : ShiftByCounts<64, Left<ShiftedBytes, (Zero)>.Map, [
  Row<"psllvq",        IndexLast,  [?, AVX2, AVX2, AVX512F,    AVX512F,    AVX512F],    0, VariableShift,     "sllv_epi64">]>;
def VPSRLVW : ShiftByCounts<16, Right<ShiftedBytes, (Zero)>.Map, [
  Row<"psrlvw",        IndexLast,  [?, ?,    ?,    AVX512BW,   AVX512BW,   AVX512BW],   0, VariableWordShift, "srlv_epi16">]>;
def VPSRLVD : ShiftByCounts<32, Right<ShiftedBytes, (Zero)>.Map, [
  Row<"psrlvd",        IndexLast,  [?, AVX2, AVX2, AVX512F,    AVX512F,    AVX512F],    0, VariableShift,     "srlv_epi32">]>;
def VPSRLVQ : ShiftByCounts<64, Right<ShiftedBytes, (Zero)>.Map, [
  Row<"psrlvq",        IndexLast,  [?, AVX2, AVX2, AVX512F,    AVX512F,    AVX512F],    0, VariableShift,     "srlv_epi64">]>;

def VPROLVD : ByCounts<32, (select (mod Control, 8), Computed, RotatedLeft), [
  Row<"prolvd",        IndexLast,  [?, ?,    ?,    AVX512F,    AVX512F,    AVX512F],    0, VariableRotate,    "rolv_epi32">]>;
def VPROLVQ : ByCounts<64, (select (mod Control, 8), Computed, RotatedLeft), [
  Row<"prolvq",        IndexLast,  [?, ?,    ?,    AVX512F,    AVX512F,    AVX512F],    0, VariableRotate,    "rolv_epi64">]>;
def VPRORVD : ByCounts<32, (select (mod Control, 8), Computed, RotatedRight), [
  Row<"prorvd",        IndexLast,  [?, ?,    ?,    AVX512F,    AVX512F,    AVX512F],    0, VariableRotate,    "rorv_epi32">]>;
def VPRORVQ : ByCounts<64, (select (mod Control, 8), Computed, RotatedRight), [
  Row<"prorvq",        IndexLast,  [?, ?,    ?,    AVX512F,    AVX512F,    AVX512F],    0, VariableRotate,    "rorv_epi64">]>;
