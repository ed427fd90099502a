// Instructions that move bytes within elements, or change the size of elements.

//===-- Within elements ---------------------------------------------------===//

// `map` counts the bytes of one element.
class RVVWithin<int element, ControlKind control, dag map, string opcode, string asm, string stem,
                list<Feature> needs = [], list<string> others = []>
    : Instruction<RISCV64, 8, control, map, !foreach(shape, RVVShapes<[element]>.All,
        RVVMasked<shape, opcode, !if(!eq(control, Immediate), [RoleA, RoleControl], [RoleA]), asm,
                  RVVShift, stem, !if(!eq(control, Immediate), [shape.OfA, RVVImmediate], [shape.OfA]),
                  needs = needs, others = others>)> {
  let BlockBits = element;
}

// An immediate has five bits. A longer shift takes its count from a general register.
multiclass RVVShifts<string mnemonic, dag map, string opcode = !toupper(mnemonic)> {
  foreach element = [16, 32, 64] in
    def _VI_E#element : RVVWithin<element, Immediate,
      (select (lt Control, 32), ByWholeBytes<map>.Map, Computed),
      opcode # "_VI", mnemonic # ".vi <d>, <a>, <c>", mnemonic # "_vx">;
  def _VX_E64 : RVVWithin<64, Immediate, (select (lt Control, 32), Computed, ByWholeBytes<map>.Map),
    opcode # "_VX", "li t1, <c>\n" # mnemonic # ".vx <d>, <a>, t1", mnemonic # "_vx", others = ["ADDI"]>;
}

defm VSLL : RVVShifts<"vsll", Left<ShiftedBytes, (Zero)>.Map>;
defm VSRL : RVVShifts<"vsrl", Right<ShiftedBytes, (Zero)>.Map>;

foreach element = [16, 32, 64] in
  def VROR_E#element : RVVWithin<element, Immediate,
    ByWholeBytes<(A (mod (add Lane, ShiftedBytes), Lanes))>.Map,
    "VROR_VI", "vror.vi <d>, <a>, <c>", "vror_vx", [RVVZvkb]>;

foreach element = [32, 64] in
  def VREV8_E#element : RVVWithin<element, NoControl, (A (xor Lane, (sub Lanes, 1))),
    "VREV8_V", "vrev8.v <d>, <a>", "vrev8_v", [RVVZvkb]>;

//===-- Narrowing ---------------------------------------------------------===//

// The type whose elements are twice as wide as those of `shape`.
class RVVWider<RVVShape shape> {
  RVVType Type = RVVUnsigned<shape.Width, !mul(shape.Element, 2), !div(shape.Parts, 2)>.Type;
}

class RVVNarrowCall<RVVShape shape, int shift>
    : RVVPlain<shape, "vnsrl_wx", [ArgA<RVVWider<shape>.Type>, RVVFixed<shift>]>;

class RVVNarrowByScalar<RVVShape shape>
    : RVVEncoding<shape, "VNSRL_WX", [RoleA], "li t1, 32\nvnsrl.wx <d>, <a>, t1", RVVResize,
                  RVVNarrowCall<shape, 32>> {
  let OtherOpcodes = ["ADDI"];
}

// The low half has the first or the second of each pair of elements.
foreach element = [8, 16, 32] in
  foreach part = [0, 1] in
    def VNSRL#part#_E#element : Instruction<RISCV64, element, NoControl,
      (select (lt (mul Lane, 2), Lanes), (A (add (mul Lane, 2), part)), Computed),
      !foreach(shape, RVVShapes<[element], parts = 2>.All,
        !if(!lt(!mul(element, part), 32),
            RVVEncoding<shape, "VNSRL_WI", [RoleA], "vnsrl.wi <d>, <a>, " # !mul(element, part), RVVResize,
                        RVVNarrowCall<shape, !mul(element, part)>>,
            RVVNarrowByScalar<shape>))>;

//===-- Widening ----------------------------------------------------------===//

foreach element = [16, 32, 64] in
  foreach factor = !filter(times, [2, 4, 8], !le(times, !div(element, 8))) in
    def VZEXT_VF#factor#_E#element : Instruction<RISCV64, !div(element, factor), NoControl,
      (select (mod Lane, factor), Zero, (A (div Lane, factor))),
      !foreach(shape, RVVShapes<[element]>.All, RVVMasked<shape, "VZEXT_VF" # factor, [RoleA],
        "vzext.vf" # factor # " <d>, <a>", RVVResize, "vzext_vf" # factor,
        [ArgA<RVVUnsigned<shape.Width, !div(element, factor), !mul(shape.Parts, factor)>.Type>], true>)>;

// a + b + (2^n - 1) * b has a in its low n bits, and b above them.
class RVVInterleave<RVVShape shape, RVVType wide = RVVWider<shape>.Type>
    : RVVEncoding<shape, "VWMACCU_VX", [RoleA, RoleB],
                  "li t1, -1\nvwaddu.vv <d>, <a>, <b>\nvwmaccu.vx <d>, t1, <b>", RVVZip,
                  RVVCall<"vwmaccu_vv", wide,
                          [RVVCall<"vwaddu_vv", wide, [shape.OfA, shape.OfB, shape.Length]>,
                           RVVPlain<shape, "vnot_v", [RVVPlain<shape, "vmv_v_x", [RVVFixed<0>]>]>,
                           shape.OfB, shape.Length]>> {
  let OtherOpcodes = ["ADDI", "PseudoVWADDU_VV_" # shape.Fraction];
  let EarlyClobber = true;
}

class RVVShiftWider<RVVShape shape, bit isShort = !lt(shape.Element, 32)>
    : RVVEncoding<shape, !if(isShort, "VWSLL_VI", "VWSLL_VX"), [RoleA],
                  !if(isShort, "vwsll.vi <d>, <a>, " # shape.Element, "li t1, 32\nvwsll.vx <d>, <a>, t1"),
                  RVVResize,
                  RVVCall<"vwsll_vx", RVVWider<shape>.Type, [shape.OfA, RVVFixed<shape.Element>, shape.Length]>,
                  [RVVZvbb]> {
  let OtherOpcodes = !if(isShort, []<string>, ["ADDI"]);
  let EarlyClobber = true;
}

foreach element = [8, 16, 32] in {
  defvar halves = RVVShapes<[element], parts = 2>.All;
  def VWMACCU_E#element : Instruction<RISCV64, element, NoControl,
    (select (mod Lane, 2), (B (div Lane, 2)), (A (div Lane, 2))),
    !foreach(shape, halves, RVVInterleave<shape>)>;
  def VWSLL_E#element : Instruction<RISCV64, element, NoControl,
    (select (mod Lane, 2), (A (div Lane, 2)), Zero), !foreach(shape, halves, RVVShiftWider<shape>)>;
}
