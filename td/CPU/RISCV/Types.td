// The types of <riscv_vector.h>.

// Elements in one part in `parts` of a register, for a vector of `width` bits.
class RVVType<int width, int element, int parts = 1, string kind = "uint", list<string> elements = [],
              string fraction = !if(!eq(parts, 1), "m1", "mf" # parts)>
    : RegisterType<"v" # kind # element # fraction # "_t", width, elements> {
  // What ends the name of an intrinsic on it.
  string Suffix = !substr(kind, 0, 1) # element # fraction;
  let Constraint = "vr";
}

// Half-precision types need extensions of their own, so their bits are integers here.
class RVVUnsigned<int width, int element, int parts = 1> {
  RVVType Type = !if(!eq(parts, 1),
    RVVType<width, element, elements = !if(!eq(element, 16), ["u16", "f16", "bf16"], ["u" # element])>,
    RVVType<width, element, parts>);
}

class RVVTuple<RVVType part, int count, string suffix = part.Suffix # "x" # count>
    : TupleType<!subst("_t", "x" # count # "_t", part.Name), part, count> {
  let Make = "__riscv_vcreate_v_" # suffix;
  let Get = "__riscv_vget_v_" # suffix # "_" # part.Suffix;
}

def RVVNumber : NumberType<"size_t", "usize">;
class RVVFixed<int number> : ArgNumber<number, RVVNumber>;
defvar RVVImmediate = ArgControl<RVVNumber>;

class RVVCall<string stem, RVVType type, list<Expression> arguments, string policy = "">
    : Call<"__riscv_" # stem # "_" # type.Suffix # policy, type, arguments>;

// Both ways between two types.
class RVVCasts<RVVType x, RVVType y, string toY = "vreinterpret", string toX = toY> {
  list<Expression> All = [RVVCall<toY, y, [ArgA<x>]>, RVVCall<toX, x, [ArgA<y>]>];
}

class RVVConversions<int width, int element, RVVType whole = RVVUnsigned<width, element>.Type> {
  list<Expression> All = !listconcat(
    RVVCasts<whole, RVVType<width, element, kind = "int", elements = ["i" # element]>>.All,
    !if(!eq(element, 8), []<Expression>, RVVCasts<whole, RVVUnsigned<width, 8>.Type>.All),
    !if(!lt(element, 32), []<Expression>,
        RVVCasts<whole, RVVType<width, element, kind = "float", elements = ["f" # element]>>.All),
    !listflatten(!foreach(parts, !filter(each, [2, 4, 8], !le(each, !div(64, element))),
      RVVCasts<whole, RVVUnsigned<width, element, parts>.Type, "vlmul_trunc", "vlmul_ext">.All)));
}

class RVVDialectOf<list<Expression> maskLoads> : SourceDialect<["riscv_vector.h"], ["__riscv_v"]> {
  defvar narrow = RVVUnsigned<128, 8>.Type;
  defvar wide = RVVUnsigned<256, 8>.Type;

  let Conversions = !listconcat(
    [Call<"", wide, [ArgA<narrow>]>, Call<"", narrow, [ArgA<wide>]>],
    !listflatten(!foreach(element, [8, 16, 32, 64],
      !listconcat(RVVConversions<128, element>.All, RVVConversions<256, element>.All))));
  let Extensions = [RVVCall<"vmv_v_v", wide,
    [RVVCall<"vmv_v_x", wide, [RVVFixed<0>, RVVFixed<32>]>, ArgA<narrow>, RVVFixed<16>], "_tu">];
  let Conditions = !foreach(vlen, [256, 512], FeatureCondition<"zvl" # vlen # "b", "__riscv_v_min_vlen", vlen>);
  let MaskLoads = maskLoads;
}
