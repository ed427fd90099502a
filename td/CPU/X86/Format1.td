// The classes with which format 1 built x86 encodings. Users' files may use them; the shipped ones use
// rows, which also state the intrinsics.

// Mixing SSE encodings with AVX ones is slow.
class SSE<Op op, Feature feature>
    : X86Encoding<op, "", "", 128, [feature], op.Form.SSEOverwrites,
                  !not(op.Form.OnlyEVEXReadsMemory)> {
  let Unless = [AVX];
  let NeedsAlignment = true;
}

class VEX<Op op, int width, Feature feature, string size = !if(!eq(width, 256), "Y", "")>
    : X86Encoding<op, "v", size, width, [feature], false, !not(op.Form.OnlyEVEXReadsMemory)>;

// `length` is the widest operand, which names the opcode.
class EVEX<Op op, int width, Feature feature, int length = width,
           string size = !if(!eq(length, 512), "Z", "Z" # length)>
    : X86Encoding<op, "v", size, width, !if(!eq(size, "Z"), [feature], [feature, AVX512VL]),
                  op.Form.Overwrites, true> {
  let Registers = 32;
  let PredicatedBits = op.Element;
}

// Lists of encodings, read with `.All`.

class AVX512<Op op, Feature feature, list<int> widths = [128, 256, 512]> {
  list<Encoding> All = !foreach(width, widths, EVEX<op, width, feature>);
}

// `wide` brings the 256-bit encoding: AVX for floats, AVX2 for integers.
class UpTo256<Op op, Feature first, Feature wide> {
  list<Encoding> All = [SSE<op, first>, VEX<op, 128, AVX>, VEX<op, 256, wide>];
}

class EveryWidth<Op op, Feature first, Feature wide, Feature evex> {
  list<Encoding> All = !listconcat(UpTo256<op, first, wide>.All, AVX512<op, evex>.All);
}

class Only128<Op op, Feature first> {
  list<Encoding> All = [SSE<op, first>, VEX<op, 128, AVX>, EVEX<op, 128, AVX512F, 512>];
}

// The feature that brings EVEX encodings for elements of a size.
class ForElement<int element> {
  Feature EVEX = !if(!lt(element, 32), AVX512BW, AVX512F);
}

class FloatOp<string mnemonic, Shape shape, int element, Feature first = SSE2>
    : EveryWidth<Op<mnemonic, shape, FloatShuffle, element>, first, AVX, AVX512F>;

class FromAVX<Op op> {
  list<Encoding> All = !listconcat([VEX<op, 128, AVX>, VEX<op, 256, AVX>], AVX512<op, AVX512F>.All);
}

let BlockBits = 128 in
class Unpack<string mnemonic, int element, dag map, list<Encoding> floats = []>
    : Instruction<X86, element, NoControl, map, !listconcat(
        EveryWidth<Op<mnemonic, Binary, IntShuffle, element>, SSE2, AVX2,
                   ForElement<element>.EVEX>.All, floats)>;

// The SSE encoding reads its control from xmm0.
class SSEBlendByVector<string mnemonic>
    : SSE<Op<mnemonic, Shape<"rr0", "", [RoleA, RoleB, RoleControl]>, IndexedBlend>, SSE41> {
  let Pins = [Pin<RoleControl, 0>];
}

class BlendByVector<string mnemonic, int element, Feature wide,
                    Op op = Op<mnemonic, Shape<"rrr", "", [RoleA, RoleB, RoleControl]>, IndexedBlend>>
    : Instruction<X86, element, IndexVector, (select (lt Control, 0), (B Lane), (A Lane)),
                  [SSEBlendByVector<mnemonic>, VEX<op, 128, AVX>, VEX<op, 256, wide>]>;

class MergeLowLane<int element, list<Encoding> encodings>
    : Instruction<X86, element, NoControl, (select Lane, (A Lane), (B 0)), encodings>;

class Predicated<string mnemonic, int width, int element, Shape shape, string operands>
    : EVEX<Op<mnemonic, shape, PredicatedMove>, width, ForElement<element>.EVEX> {
  let Asm = "v" # mnemonic # " " # operands;
}

multiclass PredicatedMoves<int element, string move, string blend> {
  def Merge : Instruction<X86, element, Predicate, (select Control, (B Lane), (A Lane)),
    !listflatten(!foreach(width, [128, 256, 512], [
      Predicated<move, width, element, Merging, "<b>, <d> {<c>}">,
      Predicated<blend, width, element, Blending, "<b>, <a>, <d> {<c>}">]))>;
  def Zero : Instruction<X86, element, Predicate, (select Control, (A Lane), Zero),
    !foreach(width, [128, 256, 512], Predicated<move, width, element, Zeroing, "<a>, <d> {<c>} {z}">)>;
}

class Logic<string name, Shape shape> {
  list<Encoding> All = !listconcat(
    UpTo256<Op<"p" # name, shape, IntLogic>, SSE2, AVX2>.All,
    AVX512<Op<"p" # name # "d", shape, IntLogic, 32>, AVX512F>.All,
    AVX512<Op<"p" # name # "q", shape, IntLogic, 64>, AVX512F>.All,
    EveryWidth<Op<name # "ps", shape, FloatLogic, 32>, SSE2, AVX, AVX512DQ>.All);
}

class BitSelect<int width> : EVEX<Op<"pternlogq", Ternary, IntLogic>, width, AVX512F> {
  let Literal = 0xd8;
  let Asm = "vpternlogq $0xd8, <c>, <b>, <d>";
}

def LowQuadword : Op<"movq", UnaryInReg, IntLogic>;
def SSEMOVQ : SSE<LowQuadword, SSE2> { let Opcode = "MOVZPQILo2PQIrr"; }
def VEXMOVQ : VEX<LowQuadword, 128, AVX> { let Opcode = "VMOVZPQILo2PQIrr"; }
def EVEXMOVQ : EVEX<LowQuadword, 128, AVX512F, 512> { let Opcode = "VMOVZPQILo2PQIZrr"; }

class ByteShift<string mnemonic, dag map>
    : Instruction<X86, 8, Immediate, (select (lt Control, Lanes), map, Computed),
                  EveryWidth<Op<mnemonic, ShiftImm, IntShuffle>, SSE2, AVX2, AVX512BW>.All> {
  let BlockBits = 128;
}

class ByBits<int element, dag map, list<Encoding> encodings>
    : Instruction<X86, 8, Immediate, ByWholeBytes<map>.Map, encodings> {
  let BlockBits = element;
}

class Shift<string mnemonic, int element, dag map>
    : ByBits<element, map, EveryWidth<Op<mnemonic, ShiftImm, BitShift, element>, SSE2, AVX2,
                                      ForElement<element>.EVEX>.All>;

class RotateBy<string mnemonic, int element, dag from>
    : ByBits<element, (A (mod from, Lanes)),
             AVX512<Op<mnemonic, UnaryImm, Rotate, element>, AVX512F>.All>;

// A is the low half of the double-width element that is shifted.
multiclass FunnelShifts<string size, int element> {
  def VPSHLD#NAME : ByBits<element, (AB (sub (add Lane, Lanes), ShiftedBytes)),
    AVX512<Op<"pshld" # size, SwappedImm, FunnelShift, element>, AVX512VBMI2>.All>;
  def VPSHRD#NAME : ByBits<element, (AB (add Lane, ShiftedBytes)),
    AVX512<Op<"pshrd" # size, BinaryImm, FunnelShift, element>, AVX512VBMI2>.All>;
}

// Saturation changes nothing when the high half is `high`.
class PackHalves<string mnemonic, int element, LaneWord high, Feature first>
    : Instruction<X86, element, NoControl,
        (given (AB (add (mul Lane, 2), 1)), high, (AB (mul Lane, 2))),
        EveryWidth<Op<mnemonic, Binary, Pack, element>, first, AVX2, AVX512BW>.All> {
  let BlockBits = 128;
}

// The smallest register that holds 1/ratio of `width` bits.
class Narrowed<int width, int ratio> {
  int Bits = !if(!and(!eq(width, 512), !eq(ratio, 2)), 256, 128);
}

class VEXFrom<Op op, int width, Feature feature, int source> : VEX<op, width, feature> {
  let BitsOfA = source;
}

class EVEXFrom<Op op, int width, Feature feature, int source, int length = width>
    : EVEX<op, width, feature, length> {
  let BitsOfA = source;
}

class ZeroExtend<string mnemonic, int narrow, int wide, int ratio = !div(wide, narrow),
                 Op op = Op<mnemonic, Unary, Extend, wide>>
    : Instruction<X86, narrow, NoControl, (select (mod Lane, ratio), Zero, (A (div Lane, ratio))),
        !listconcat([SSE<op, SSE41>, VEX<op, 128, AVX>, VEXFrom<op, 256, AVX2, 128>],
                    !foreach(width, [128, 256, 512], EVEXFrom<op, width, ForElement<wide>.EVEX,
                                                              Narrowed<width, ratio>.Bits>))>;

// A merging form would clear the lanes past the last element, so no predicated form is listed.
class Truncation<string mnemonic, int wide, int narrow, int ratio = !div(wide, narrow)>
    : Instruction<X86, narrow, NoControl,
        (select (lt (mul Lane, ratio), LanesOfA), (A (mul Lane, ratio)), Zero),
        !foreach(width, [128, 256, 512],
                 EVEXFrom<Op<mnemonic, UnaryInReg, Truncate>, Narrowed<width, ratio>.Bits,
                          ForElement<wide>.EVEX, width, width>)>;

// AVX2 broadcasts every element size from a register.
class FromRegister<string mnemonic, int element, list<int> widths = [128, 256],
                   Op op = Op<mnemonic, Unary, Broadcast, element>> {
  list<Encoding> All = !listconcat(
    !foreach(width, widths, VEXFrom<op, width, AVX2, 128>),
    !foreach(width, !listconcat(widths, [512]), EVEXFrom<op, width, ForElement<element>.EVEX, 128>));
}

// AVX broadcasts 32- and 64-bit elements from memory only.
class FromMemoryOnly<string mnemonic, int width>
    : VEXFrom<Op<mnemonic, Shape<"rm", "", [RoleA]>, BroadcastLoad>, width, AVX, 128> {
  let FromMemory = true;
}

class BroadcastOf<int element, list<list<Encoding>> encodings>
    : Instruction<X86, element, NoControl, (A 0), !listflatten(encodings)>;

// Whole blocks are broadcast from memory only.
class BlockFromMemory<string mnemonic, int block, int width>
    : EVEXFrom<Op<mnemonic, Shape<"rm", "", [RoleA]>, BroadcastLoad>, width, AVX512F, block> {
  let FromMemory = true;
}

def VEXBlockFromMemory : FromMemoryOnly<"broadcastf128", 256> { let Opcode = "VBROADCASTF128rm"; }

// The VEX encodings on blocks have one width, which their opcodes do not name.
class OnBlocks<string mnemonic, Shape shape, CostClass cost, Feature feature, int result = 256,
               int a = 256, int b = 256>
    : VEX<Op<mnemonic, shape, cost>, result, feature, ""> {
  let BitsOfA = a;
  let BitsOfB = b;
}

class EVEXInsert<string mnemonic, int element, int block, int width, Feature feature = AVX512F>
    : EVEX<Op<mnemonic, BinaryImm, InsertBlock, element>, width, feature> {
  let BitsOfB = block;
}

class EVEXExtract<string mnemonic, int element, int block, int width, Feature feature = AVX512F>
    : EVEXFrom<Op<mnemonic, ExtractImm, ExtractBlock, element>, block, feature, width, width>;

class FromAVX2<Op op> {
  list<Encoding> All = !listconcat([VEX<op, 256, AVX2>], AVX512<op, AVX512F, [256, 512]>.All);
}

class AlignElements<string mnemonic, int element>
    : Instruction<X86, element, Immediate, (AB (add Lane, (mod Control, Lanes))),
                  AVX512<Op<mnemonic, SwappedImm, ElementAlign, element>, AVX512F>.All>;

class PermuteOne<int element, list<list<Encoding>> encodings>
    : Instruction<X86, element, IndexVector, (A (mod Control, Lanes)), !listflatten(encodings)>;

class PermuteTwo<list<string> sizes, int element, CostClass cost, Feature feature>
    : Instruction<X86, element, IndexVector, (AB (mod Control, (mul Lanes, 2))),
        !listflatten(!foreach(size, sizes, !listconcat(
          AVX512<Op<"permt2" # size, OverTable, cost, element>, feature>.All,
          AVX512<Op<"permi2" # size, OverIndex, cost, element>, feature>.All)))>;
