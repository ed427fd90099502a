// NEON instructions that move whole elements.

//===-- Zips, unzips and transposes ---------------------------------------===//

// `index` counts through `width` bits of A, and then of B.
class OfTwo<string mnemonic, int element, int width, dag index, Arrangement as = Arrangement<element, width>,
            int count = !div(width, element)>
    : NEONInstruction<element, NoControl,
        (select (lt Lane, count), (select (lt index, count), (A index), (B (sub index, count))), Zero),
        !toupper(mnemonic) # as.Type, [RoleA, RoleB],
        mnemonic # " v<d>" # as.Asm # ", v<a>" # as.Asm # ", v<b>" # as.Asm,
        call = NEONCall<"v" # mnemonic, as.Vector, [ArgA<as.Vector>, ArgB<as.Vector>]>>;

multiclass Interleaves<int element, int width, int count = !div(width, element)> {
  defvar FromB = (mul (mod Lane, 2), count);
  foreach part = [0, 1] in {
    defvar number = !add(part, 1);
    def ZIP#number#NAME : OfTwo<"zip" # number, element, width,
                                (add (div (add Lane, !mul(part, count)), 2), FromB)>;
    // With two elements, all three are the same.
    if !gt(count, 2) then {
      def UZP#number#NAME : OfTwo<"uzp" # number, element, width, (add (mul Lane, 2), part)>;
      def TRN#number#NAME : OfTwo<"trn" # number, element, width,
                                  (add (add (sub Lane, (mod Lane, 2)), part), FromB)>;
    }
  }
}

defm _16B : Interleaves< 8, 128>;
defm _8H  : Interleaves<16, 128>;
defm _4S  : Interleaves<32, 128>;
defm _2D  : Interleaves<64, 128>;
defm _8B  : Interleaves< 8,  64>;
defm _4H  : Interleaves<16,  64>;
defm _2S  : Interleaves<32,  64>;

//===-- Extracts and reversals --------------------------------------------===//

class ExtractCall<NEONVector type> : NEONCall<"vext", type, [ArgA<type>, ArgB<type>, ArgControl<NEONImmediate>]>;

def EXT_16B : NEONInstruction<8, Immediate,
  (select (lt Control, 16), (AB (add Lane, Control)), Computed),
  "EXTv16i8", [RoleA, RoleB, RoleControl], "ext v<d>.16b, v<a>.16b, v<b>.16b, #<c>",
  call = ExtractCall<NEONBytes>>;

def EXT_8B : NEONInstruction<8, Immediate,
  (select (lt Control, 8),
          InLowHalf<(select (lt (add Lane, Control), 8), (A (add Lane, Control)),
                                                         (B (sub (add Lane, Control), 8)))>.Map,
          Computed),
  "EXTv8i8", [RoleA, RoleB, RoleControl], "ext v<d>.8b, v<a>.8b, v<b>.8b, #<c>",
  call = ExtractCall<Arrangement<8, 64>.Vector>>;

class Reversal<int block, int element, Arrangement as = Arrangement<element>>
    : NEONInstruction<element, NoControl, (A (xor Lane, (sub Lanes, 1))), "REV" # block # as.Type,
                      [RoleA], "rev" # block # " v<d>" # as.Asm # ", v<a>" # as.Asm,
                      call = NEONCall<"vrev" # block, as.Vector, [ArgA<as.Vector>]>> {
  let BlockBits = block;
}

def REV16_16B : Reversal<16,  8>;
def REV32_16B : Reversal<32,  8>;
def REV32_8H  : Reversal<32, 16>;
def REV64_16B : Reversal<64,  8>;
def REV64_8H  : Reversal<64, 16>;
def REV64_4S  : Reversal<64, 32>;

//===-- Single elements ---------------------------------------------------===//

multiclass OneElement<int element, Arrangement as = Arrangement<element>,
                      int count = !div(128, element), string of = "." # as.Letter> {
  defvar chosen = [ArgA<as.Vector>, ArgControl<NEONImmediate>];

  def DUP#NAME : NEONInstruction<element, Immediate,
    (select (lt Control, Lanes), (A Control), Computed),
    "DUP" # as.Type # "lane", [RoleA, RoleControl], "dup v<d>" # as.Asm # ", v<a>" # of # "[<c>]",
    call = NEONCall<"vdup", as.Vector, chosen, "_laneq">>;

  def DUPScalar#NAME : NEONInstruction<element, Immediate,
    (select (lt Control, Lanes), (select Lane, Zero, (A Control)), Computed),
    "DUPi" # element, [RoleA, RoleControl], "dup " # as.Letter # "<d>, v<a>" # of # "[<c>]",
    call = !if(!eq(element, 64), NEONCall<"vdup", Arrangement<64, 64>.Vector, chosen, "_laneq">,
               NEONCall<"vcopy", as.Vector, [NEONZeros<element>, ArgNumber<0, NEONImmediate>] # chosen, "_laneq">)>;

  // The immediate holds the lane that is written, and then the lane that is read.
  def INS#NAME : NEONInstruction<element, Immediate,
    (select (lt (div Control, Lanes), Lanes),
            (select (eq Lane, (div Control, Lanes)), (B (mod Control, Lanes)), (A Lane)), Computed),
    "INSvi" # element # "lane", [RoleA, RoleB, RoleControl],
    "ins v<d>" # of # "[<c/" # count # ">], v<b>" # of # "[<c%" # count # ">]", overwrites = true,
    call = NEONCall<"vcopy", as.Vector, [ArgA<as.Vector>, ArgQuotient<count, NEONImmediate>,
                                         ArgB<as.Vector>, ArgRemainder<count, NEONImmediate>], "_laneq">>;
}

defm _B : OneElement< 8>;
defm _H : OneElement<16>;
defm _S : OneElement<32>;
defm _D : OneElement<64>;

//===-- Tables ------------------------------------------------------------===//

class Lookup<int size, dag outside> {
  dag Map = (select (lt (mod Control, 256), size), (AB Control), outside);
}

class LookupCall<int count> : NEONCall<"vqtbl" # count, NEONBytes, [
  ArgA<!if(!eq(count, 1), NEONBytes, NEONTuple<NEONBytes, count>)>, ArgControl<NEONBytes>]>;

def TBL1 : NEONInstruction<8, IndexVector, Lookup<16, (Zero)>.Map, "TBLv16i8One",
  [RoleA, RoleControl], "tbl v<d>.16b, {v<a>.16b}, v<c>.16b", NEONTable, call = LookupCall<1>>;

def TwoRegisterTable : NEONEncoding<"TBLv16i8Two", [RoleA, RoleB, RoleControl],
                                    "tbl v<d>.16b, {v<a>.16b, v<b>.16b}, v<c>.16b", NEONTable> {
  let Consecutive = true;
  let AsCall = LookupCall<2>;
}

def TBL2 : Instruction<AArch64, 8, IndexVector, Lookup<32, (Zero)>.Map, [TwoRegisterTable]>;

class LongTable<string opcode, int count, CostClass cost>
    : NEONEncoding<opcode, [RoleA, RoleControl],
                   "tbl v<d>.16b, " # RegisterList<"a", count, ".16b">.Asm # ", v<c>.16b", cost> {
  let RegistersOfA = count;
  let AsCall = LookupCall<count>;
}

def TBL3 : Instruction<AArch64, 8, IndexVector, Lookup<48, (Zero)>.Map,
                       [LongTable<"TBLv16i8Three", 3, NEONTable3>]>;
def TBL4 : Instruction<AArch64, 8, IndexVector, Lookup<64, (Zero)>.Map,
                       [LongTable<"TBLv16i8Four", 4, NEONTable4>]>;

def TBX1 : NEONInstruction<8, IndexVector, Lookup<16, (B Lane)>.Map, "TBXv16i8One",
  [RoleB, RoleA, RoleControl], "tbx v<d>.16b, {v<a>.16b}, v<c>.16b", NEONTable, true,
  NEONCall<"vqtbx1", NEONBytes, [ArgB<NEONBytes>, ArgA<NEONBytes>, ArgControl<NEONBytes>]>>;

//===-- Bitwise logic -----------------------------------------------------===//

def AND_16B : NEONInstruction<8, IndexVector, ByBitMask<(A Lane), (Zero)>.Map, "ANDv16i8",
  [RoleA, RoleControl], "and v<d>.16b, v<a>.16b, v<c>.16b", NEONLogic,
  call = NEONCall<"vand", NEONBytes, [ArgA<NEONBytes>, ArgControl<NEONBytes>]>>;

def BIC_16B : NEONInstruction<8, IndexVector, ByBitMask<(Zero), (A Lane)>.Map, "BICv16i8",
  [RoleA, RoleControl], "bic v<d>.16b, v<a>.16b, v<c>.16b", NEONLogic,
  call = NEONCall<"vbic", NEONBytes, [ArgA<NEONBytes>, ArgControl<NEONBytes>]>>;

def ORR_16B : NEONInstruction<8, EitherWay, JoinWithZero, "ORRv16i8",
  [RoleA, RoleB], "orr v<d>.16b, v<a>.16b, v<b>.16b", NEONLogic,
  call = NEONCall<"vorr", NEONBytes, [ArgA<NEONBytes>, ArgB<NEONBytes>]>> {
  let AbsorbsOnes = true;
}

class BitwiseSelect<string opcode, list<Role> operands, string asm>
    : NEONEncoding<opcode, operands, asm, NEONLogic, true,
                   NEONCall<"vbsl", NEONBytes, [ArgControl<NEONBytes>, ArgB<NEONBytes>, ArgA<NEONBytes>]>>;

// The three differ in which operand they overwrite.
def BSL_16B : Instruction<AArch64, 8, IndexVector, ByBitMask<(B Lane), (A Lane)>.Map, [
  BitwiseSelect<"BITv16i8", [RoleA, RoleB, RoleControl], "bit v<d>.16b, v<b>.16b, v<c>.16b">,
  BitwiseSelect<"BIFv16i8", [RoleB, RoleA, RoleControl], "bif v<d>.16b, v<a>.16b, v<c>.16b">,
  BitwiseSelect<"BSLv16i8", [RoleControl, RoleB, RoleA], "bsl v<d>.16b, v<b>.16b, v<a>.16b">]>;

def MOVIZero : NEONInstruction<8, NoControl, (Zero), "MOVIv2d_ns", [RoleLiteral],
                               "movi v<d>.2d, #0", NEONLogic, call = NEONZeros<8>>;
