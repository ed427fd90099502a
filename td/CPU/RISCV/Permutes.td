// Instructions that move whole elements.

// `map`, where the immediate is the number of a lane, from `first` on.
class RVVByLane<int first, dag map> {
  dag Map = (select (lt Control, first), Computed, (select (lt Control, Lanes), map, Computed));
}

// An immediate with two numbers: a distance of `Control % Lanes`, and a length that is `shortest` or
// more. `map` is for the lanes below that length. One as long as the vector needs no mode of its own.
class RVVByLength<int shortest, dag map, dag length = (add (div Control, Lanes), shortest)> {
  dag Map = (select (lt length, Lanes), (select (lt Lane, length), map, (A Lane)), Computed);
}

defvar RVVDistance = (mod Control, Lanes);

class RVVSlideArguments<RVVShape shape, int shortest> {
  list<Expression> All = [shape.OfB, ArgRemainder<shape.Count, RVVNumber>,
                          ArgQuotient<shape.Count, RVVNumber, shortest>];
}

multiclass RVVPartialSlides<int element, list<int> widths, int shortest> {
  defvar shapes = RVVShapes<[element], widths>.All;

  def VSLIDEUP_Partial#NAME : Instruction<RISCV64, element, Immediate,
    (select (lt (mod (sub RVVDistance, 1), Lanes), (add (div Control, Lanes), !sub(shortest, 1))),
            RVVByLength<shortest,
                        (select (lt Lane, RVVDistance), (A Lane), (B (sub Lane, RVVDistance)))>.Map,
            Computed),
    !foreach(shape, !filter(each, shapes, !gt(each.Count, 2)),
      RVVPartial<shape, "<c/" # shape.Count # "+" # shortest # ">", "VSLIDEUP_VI",
        [RoleA, RoleB, RoleControl], "vslideup.vi <d>, <b>, <c%" # shape.Count # ">", RVVSlide,
        "vslideup_vx", RVVSlideArguments<shape, shortest>.All, true>)>;

  def VSLIDEDOWN_Partial#NAME : Instruction<RISCV64, element, Immediate,
    (select (lt (mod (sub RVVDistance, 1), Lanes), (sub Lanes, (add (div Control, Lanes), shortest))),
            RVVByLength<shortest, (B (add Lane, RVVDistance))>.Map, Computed),
    !foreach(shape, shapes, RVVPartial<shape, "<c/" # shape.Count # "+" # shortest # ">", "VSLIDEDOWN_VI",
      [RoleA, RoleB, RoleControl], "vslidedown.vi <d>, <b>, <c%" # shape.Count # ">", RVVSlide,
      "vslidedown_vx", RVVSlideArguments<shape, shortest>.All>)>;
}

// Its intrinsic always takes what the register held.
class RVVSlideUp<RVVShape shape>
    : RVVMasked<shape, "VSLIDEUP_VI", [RoleA, RoleControl], "vslideup.vi <d>, <a>, <c>", RVVSlide,
                "vslideup_vx", [shape.OfA, RVVImmediate], true> {
  let AsCall = RVVPlain<shape, "vslideup_vx", [RVVCall<"vundefined", shape.Vector, []>, shape.OfA, RVVImmediate]>;
}

class RVVSlideOnto<RVVShape shape>
    : RVVEncoding<shape, "VSLIDEUP_VI", [RoleA, RoleB, RoleControl], "vslideup.vi <d>, <b>, <c>", RVVSlide,
                  RVVPlain<shape, "vslideup_vx", [shape.OfA, shape.OfB, RVVImmediate]>> {
  let Overwrites = true;
  let EarlyClobber = true;
}

foreach element = RVVElements in {
  defvar shapes = RVVShapes<[element]>.All;

  //===-- Gathers ---------------------------------------------------------===//

  // An index past the whole register gives zero. No byte is sure to be one.
  def VRGATHER_VV_E#element : Instruction<RISCV64, element, IndexVector,
    (select (eq (mod Control, Lanes), Control), (A Control),
            !if(!eq(element, 8), (Computed), (select (eq Control, -1), Zero, Computed))),
    !foreach(shape, shapes, RVVMasked<shape, "VRGATHER_VV", [RoleA, RoleControl],
      "vrgather.vv <d>, <a>, <c>", RVVGather, "vrgather_vv", [shape.OfA, ArgControl<shape.Vector>], true,
      suffix = "_E" # element>)>;

  def VRGATHER_VI_E#element : Instruction<RISCV64, element, Immediate, RVVByLane<0, (A Control)>.Map,
    !foreach(shape, shapes, RVVMasked<shape, "VRGATHER_VI", [RoleA, RoleControl],
      "vrgather.vi <d>, <a>, <c>", RVVBroadcast, "vrgather_vx", [shape.OfA, RVVImmediate], true>)>;

  //===-- Slides ----------------------------------------------------------===//

  def VSLIDEDOWN_E#element : Instruction<RISCV64, element, Immediate,
    RVVByLane<1, Right<(Control), (Computed)>.Map>.Map,
    !foreach(shape, shapes, RVVMasked<shape, "VSLIDEDOWN_VI", [RoleA, RoleControl],
      "vslidedown.vi <d>, <a>, <c>", RVVSlide, "vslidedown_vx", [shape.OfA, RVVImmediate]>)>;

  // The lanes below the distance keep what the register held: anything, or operand A.
  def VSLIDEUP_E#element : Instruction<RISCV64, element, Immediate,
    RVVByLane<1, Left<(Control), (Computed)>.Map>.Map,
    !foreach(shape, shapes, RVVSlideUp<shape>)>;

  def VSLIDEUP_Onto_E#element : Instruction<RISCV64, element, Immediate,
    RVVByLane<1, (select (lt Lane, Control), (A Lane), (B (sub Lane, Control)))>.Map,
    !foreach(shape, shapes, RVVSlideOnto<shape>)>;

  def VSLIDE1UP_E#element : Instruction<RISCV64, element, NoControl, (select Lane, (A (sub Lane, 1)), Zero),
    !foreach(shape, shapes, RVVMasked<shape, "VSLIDE1UP_VX", [RoleA], "vslide1up.vx <d>, <a>, zero",
      RVVSlide, "vslide1up_vx", [shape.OfA, RVVFixed<0>], true>)>;

  def VSLIDE1DOWN_E#element : Instruction<RISCV64, element, NoControl,
    (select (lt (add Lane, 1), Lanes), (A (add Lane, 1)), Zero),
    !foreach(shape, shapes, RVVMasked<shape, "VSLIDE1DOWN_VX", [RoleA], "vslide1down.vx <d>, <a>, zero",
      RVVSlide, "vslide1down_vx", [shape.OfA, RVVFixed<0>]>)>;

  defm _E#element : RVVPartialSlides<element, !if(!eq(element, 8), [128], [128, 256]), 1>;

  //===-- Blends ----------------------------------------------------------===//

  def VMV_Partial_E#element : Instruction<RISCV64, element, Immediate,
    RVVByLane<1, (select (lt Lane, Control), (B Lane), (A Lane))>.Map,
    !foreach(shape, shapes, RVVPartial<shape, "<c>", "VMV_V_V", [RoleA, RoleB, RoleControl],
      "vmv.v.v <d>, <b>", RVVMove, "vmv_v_v", [shape.OfB, RVVImmediate]>)>;

  def VMV_PartialZero_E#element : Instruction<RISCV64, element, Immediate,
    RVVByLane<1, (select (lt Lane, Control), Zero, (A Lane))>.Map,
    !foreach(shape, shapes, RVVPartial<shape, "<c>", "VMV_V_I", [RoleA, RoleControl], "vmv.v.i <d>, 0",
      RVVMove, "vmv_v_x", [RVVFixed<0>, RVVImmediate]>)>;

  def VMERGE_E#element : Instruction<RISCV64, element, Predicate, (select Control, (B Lane), (A Lane)),
    !foreach(shape, shapes, RVVEncoding<shape, "VMERGE_VVM", [RoleA, RoleB, RoleControl],
      "vmerge.vvm <d>, <a>, <b>, <c>", RVVMove,
      RVVPlain<shape, "vmerge_vvm", [shape.OfA, shape.OfB, ArgControl<shape.Mask>]>>)>;

  def VMERGE_Zero_E#element : Instruction<RISCV64, element, Predicate, (select Control, Zero, (A Lane)),
    !foreach(shape, shapes, RVVEncoding<shape, "VMERGE_VIM", [RoleA, RoleControl],
      "vmerge.vim <d>, <a>, 0, <c>", RVVMove,
      RVVPlain<shape, "vmerge_vxm", [shape.OfA, RVVFixed<0>, ArgControl<shape.Mask>]>>)>;
}

// An immediate has room for only eight lengths of 32 bytes.
foreach shortest = [1, 9, 17, 25] in
  defm _E8From#shortest : RVVPartialSlides<8, [256], shortest>;

//===-- The same in every mode --------------------------------------------===//

defvar RVVEveryShape = RVVShapes<RVVElements>.All;

def VMV_Zero : Instruction<RISCV64, 8, NoControl, (Zero),
  !foreach(shape, RVVEveryShape, RVVEncoding<shape, "VMV_V_I", [RoleLiteral], "vmv.v.i <d>, 0", RVVMove,
    RVVPlain<shape, "vmv_v_x", [RVVFixed<0>]>>)>;

def VAND_VV : Instruction<RISCV64, 8, IndexVector, ByBitMask<(A Lane), (Zero)>.Map,
  !foreach(shape, RVVEveryShape, RVVEncoding<shape, "VAND_VV", [RoleA, RoleControl],
    "vand.vv <d>, <a>, <c>", RVVMove, RVVPlain<shape, "vand_vv", [shape.OfA, ArgControl<shape.Vector>]>>)>;

def VOR_VV : Instruction<RISCV64, 8, EitherWay, JoinWithZero,
  !foreach(shape, RVVEveryShape, RVVEncoding<shape, "VOR_VV", [RoleA, RoleB], "vor.vv <d>, <a>, <b>",
    RVVMove, RVVPlain<shape, "vor_vv", [shape.OfA, shape.OfB]>>)> {
  let AbsorbsOnes = true;
}
