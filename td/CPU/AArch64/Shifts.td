// NEON shifts, widenings and narrowings. A shift moves bytes within an element when its count is a
// whole number of them.

class ShiftWithin<string mnemonic, int element, dag map, bit inserts,
                  Arrangement as = Arrangement<element>>
    : NEONInstruction<8, Immediate, (select Control, ByWholeBytes<map>.Map, Computed),
        !toupper(mnemonic) # as.Type # "_shift",
        !if(inserts, [RoleB, RoleA, RoleControl], [RoleA, RoleControl]),
        mnemonic # " v<d>" # as.Asm # ", v<a>" # as.Asm # ", #<c>", NEONShift, inserts,
        NEONCall<"v" # !subst("ushr", "shr", mnemonic), as.Vector,
                 !if(inserts, [ArgB<as.Vector>], []<Expression>) # [ArgA<as.Vector>, ArgControl<NEONImmediate>],
                 "_n">> {
  let BlockBits = element;
}

multiclass ElementShifts<int element> {
  def SHL#NAME  : ShiftWithin<"shl",  element, Left<ShiftedBytes, (Zero)>.Map, false>;
  def USHR#NAME : ShiftWithin<"ushr", element, Right<ShiftedBytes, (Zero)>.Map, false>;
  def SLI#NAME  : ShiftWithin<"sli",  element, Left<ShiftedBytes, (B Lane)>.Map, true>;
  def SRI#NAME  : ShiftWithin<"sri",  element, Right<ShiftedBytes, (B Lane)>.Map, true>;
}

defm _8H : ElementShifts<16>;
defm _4S : ElementShifts<32>;
defm _2D : ElementShifts<64>;

// Each element has a count of its own, which is negative for a shift to the right.
class ShiftByCount<int element, Arrangement as = Arrangement<element>, dag from = (sub Lane, ShiftedBytes)>
    : NEONInstruction<8, IndexVector,
        (select (mod Control, 8), Computed,
                (select (lt from, 0), Zero, (select (lt from, Lanes), (A from), Zero))),
        "USHL" # as.Type, [RoleA, RoleControl],
        "ushl v<d>" # as.Asm # ", v<a>" # as.Asm # ", v<c>" # as.Asm, NEONShift,
        call = NEONCall<"vshl", as.Vector, [ArgA<as.Vector>, ArgControl<NEONVector<"int", element, 128>>]>> {
  let BlockBits = element;
  let ControlBits = element;
}

def USHL_8H : ShiftByCount<16>;
def USHL_4S : ShiftByCount<32>;
def USHL_2D : ShiftByCount<64>;

// Lanes are the narrow elements.
multiclass Resizes<int narrow, Arrangement low = Arrangement<narrow, 64>,
                   Arrangement whole = Arrangement<narrow>,
                   string wide = Arrangement<!mul(narrow, 2)>.Asm> {
  defvar FromLow = (A (div Lane, 2));
  defvar FromHigh = (A (div (add Lane, Lanes), 2));
  defvar doubled = Arrangement<!mul(narrow, 2)>.Vector;
  defvar count = ArgNumber<narrow, NEONImmediate>;

  def UXTL#NAME : NEONInstruction<narrow, NoControl, (select (mod Lane, 2), Zero, FromLow),
    "USHLL" # low.Type # "_shift", [RoleA, RoleLiteral],
    "uxtl v<d>" # wide # ", v<a>" # low.Asm, NEONShift,
    call = Call<"vmovl_u" # narrow, doubled, [ArgA<low.Vector>]>>;
  def UXTL2#NAME : NEONInstruction<narrow, NoControl, (select (mod Lane, 2), Zero, FromHigh),
    "USHLL" # whole.Type # "_shift", [RoleA, RoleLiteral],
    "uxtl2 v<d>" # wide # ", v<a>" # whole.Asm, NEONShift,
    call = Call<"vmovl_high_u" # narrow, doubled, [ArgA<whole.Vector>]>>;

  def SHLL#NAME : NEONInstruction<narrow, NoControl, (select (mod Lane, 2), FromLow, Zero),
    "SHLL" # low.Type, [RoleA], "shll v<d>" # wide # ", v<a>" # low.Asm # ", #" # narrow, NEONShift,
    call = Call<"vshll_n_u" # narrow, doubled, [ArgA<low.Vector>, count]>>;
  def SHLL2#NAME : NEONInstruction<narrow, NoControl, (select (mod Lane, 2), FromHigh, Zero),
    "SHLL" # whole.Type, [RoleA], "shll2 v<d>" # wide # ", v<a>" # whole.Asm # ", #" # narrow,
    NEONShift, call = Call<"vshll_high_n_u" # narrow, doubled, [ArgA<whole.Vector>, count]>>;

  def XTN#NAME : NEONInstruction<narrow, NoControl, InLowHalf<(A (mul Lane, 2))>.Map,
    "XTN" # low.Type, [RoleA], "xtn v<d>" # low.Asm # ", v<a>" # wide,
    call = Call<"vmovn_" # doubled.Suffix, low.Vector, [ArgA<doubled>]>>;
  def XTN2#NAME : NEONInstruction<narrow, NoControl,
    (select (lt (mul Lane, 2), Lanes), (A Lane), (B (sub (mul Lane, 2), Lanes))),
    "XTN" # whole.Type, [RoleA, RoleB], "xtn2 v<d>" # whole.Asm # ", v<b>" # wide, overwrites = true,
    call = Call<"vmovn_high_" # doubled.Suffix, whole.Vector, [ArgA<low.Vector>, ArgB<doubled>]>>;
}

defm _B : Resizes< 8>;
defm _H : Resizes<16>;
defm _S : Resizes<32>;
