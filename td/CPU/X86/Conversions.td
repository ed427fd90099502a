// x86 instructions that change the size of elements: packs, zero-extensions
// and truncations. Lanes are the narrow elements.
//
// A row has the mnemonic, the operands, the features for [SSE, VEX.128, VEX.256, EVEX.128, EVEX.256,
// EVEX.512], the bits that a predicate bit governs, the cost class and the intrinsic.

//===-- Packs -------------------------------------------------------------===//

// Saturation changes nothing when the high half is `high`.
class Packing<int element, LaneWord high, list<Row> rows>
    : X86Instruction<element, NoControl, (given (AB (add (mul Lane, 2), 1)), high, (AB (mul Lane, 2))), rows> {
  let BlockBits = 128;
}

def PACKUSWB : Packing<8, Zero, [
  Row<"packuswb", Binary, [SSE2,  AVX, AVX2, AVX512BW, AVX512BW, AVX512BW],  8, Pack, "packus_epi16">]>;
def PACKUSDW : Packing<16, Zero, [
  Row<"packusdw", Binary, [SSE41, AVX, AVX2, AVX512BW, AVX512BW, AVX512BW], 16, Pack, "packus_epi32">]>;
def PACKSSWB : Packing<8, Sign, [
  Row<"packsswb", Binary, [SSE2,  AVX, AVX2, AVX512BW, AVX512BW, AVX512BW],  8, Pack, "packs_epi16">]>;
def PACKSSDW : Packing<16, Sign, [
  Row<"packssdw", Binary, [SSE2,  AVX, AVX2, AVX512BW, AVX512BW, AVX512BW], 16, Pack, "packs_epi32">]>;

//===-- Zero-extensions ---------------------------------------------------===//

class Extending<int narrow, int wide, list<Row> rows, int ratio = !div(wide, narrow)>
    : X86Instruction<narrow, NoControl, (select (mod Lane, ratio), Zero, (A (div Lane, ratio))), rows>;

def PMOVZXBW : Extending<8, 16, [
  Row<"pmovzxbw", Unary, [SSE41, AVX, AVX2, AVX512BW, AVX512BW, AVX512BW], 16, Extend, "cvtepu8_epi16", a = HalfLength>]>;
def PMOVZXBD : Extending<8, 32, [
  Row<"pmovzxbd", Unary, [SSE41, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  32, Extend, "cvtepu8_epi32", a = 128>]>;
def PMOVZXBQ : Extending<8, 64, [
  Row<"pmovzxbq", Unary, [SSE41, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  64, Extend, "cvtepu8_epi64", a = 128>]>;
def PMOVZXWD : Extending<16, 32, [
  Row<"pmovzxwd", Unary, [SSE41, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  32, Extend, "cvtepu16_epi32", a = HalfLength>]>;
def PMOVZXWQ : Extending<16, 64, [
  Row<"pmovzxwq", Unary, [SSE41, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  64, Extend, "cvtepu16_epi64", a = 128>]>;
def PMOVZXDQ : Extending<32, 64, [
  Row<"pmovzxdq", Unary, [SSE41, AVX, AVX2, AVX512F,  AVX512F,  AVX512F],  64, Extend, "cvtepu32_epi64", a = HalfLength>]>;

//===-- Truncations -------------------------------------------------------===//

// A merging form would clear the lanes past the last element, so no predicated form is listed.
class Truncating<int wide, int narrow, list<Row> rows, int ratio = !div(wide, narrow)>
    : X86Instruction<narrow, NoControl,
                     (select (lt (mul Lane, ratio), LanesOfA), (A (mul Lane, ratio)), Zero), rows>;

def VPMOVWB : Truncating<16, 8, [
  Row<"pmovwb", UnaryInReg, [?, ?, ?, AVX512BW, AVX512BW, AVX512BW], 0, Truncate, "cvtepi16_epi8", d = HalfLength>]>;
def VPMOVDB : Truncating<32, 8, [
  Row<"pmovdb", UnaryInReg, [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  0, Truncate, "cvtepi32_epi8", d = 128>]>;
def VPMOVQB : Truncating<64, 8, [
  Row<"pmovqb", UnaryInReg, [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  0, Truncate, "cvtepi64_epi8", d = 128>]>;
def VPMOVDW : Truncating<32, 16, [
  Row<"pmovdw", UnaryInReg, [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  0, Truncate, "cvtepi32_epi16", d = HalfLength>]>;
def VPMOVQW : Truncating<64, 16, [
  Row<"pmovqw", UnaryInReg, [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  0, Truncate, "cvtepi64_epi16", d = 128>]>;
def VPMOVQD : Truncating<64, 32, [
  Row<"pmovqd", UnaryInReg, [?, ?, ?, AVX512F,  AVX512F,  AVX512F],  0, Truncate, "cvtepi64_epi32", d = HalfLength>]>;
