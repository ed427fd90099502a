// The types of <arm_neon.h> and of Rust's core::arch::aarch64.

// `kind` is "uint", "int" or "float".
class NEONVector<string kind, int element, int width, list<string> others = [],
                 string suffix = !if(!eq(kind, "int"), "s", !substr(kind, 0, 1)) # element>
    : RegisterType<kind # element # "x" # !div(width, element) # "_t", width,
                   [!substr(kind, 0, 1) # element] # others> {
  // What ends the name of an intrinsic on it.
  string Suffix = suffix;
  // An intrinsic on whole registers has this after its stem.
  string Q = !if(!eq(width, 128), "q", "");
  let Constraint = "w";
  let RustClass = "vreg";
}

// Not every compiler has vectors of the half types.
class NEONUnsigned<int element, int width = 128> {
  NEONVector Type = NEONVector<"uint", element, width, !if(!eq(element, 16), ["f16", "bf16"], []<string>)>;
  NumberType Lane = NumberType<"uint" # element # "_t", "u" # element>;
  PointerType Pointer = PointerType<"uint" # element # "_t", "u" # element>;
}

defvar NEONBytes = NEONUnsigned<8>.Type;
def NEONImmediate : ImmediateType<>;

// A call on unsigned elements, whose name ends as its result's type says.
class NEONCall<string stem, NEONVector type, list<Expression> arguments, string variant = "">
    : Call<stem # type.Q # variant # "_" # type.Suffix, type, arguments>;

class NEONZeros<int element, int width = 128, NEONUnsigned of = NEONUnsigned<element, width>>
    : NEONCall<"vdup", of.Type, [ArgNumber<0, of.Lane>], "_n">;

class NEONVectors<int width> {
  list<NEONVector> All = !foreach(element, [8, 16, 32, 64], NEONUnsigned<element, width>.Type) #
                         !foreach(element, [8, 16, 32, 64], NEONVector<"int", element, width>) #
                         !foreach(element, [32, 64], NEONVector<"float", element, width>);
}

class Reinterpretations<list<NEONVector> types> {
  list<Expression> All = !listflatten(!foreach(to, types, !foreach(from, !listremove(types, [to]),
    Call<"vreinterpret" # to.Q # "_" # to.Suffix # "_" # from.Suffix, to, [ArgA<from>]>)));
}

def NEONDialect : SourceDialect<["arm_neon.h"], ["__AARCH64EL__", "_M_ARM64"]> {
  let RustArch = "aarch64";
  let Conversions = Reinterpretations<NEONVectors<128>.All>.All # Reinterpretations<NEONVectors<64>.All>.All #
    !foreach(element, [8, 16, 32, 64],
      Call<"vget_low_u" # element, NEONUnsigned<element, 64>.Type, [ArgA<NEONUnsigned<element>.Type>]>);
  let Extensions = !foreach(element, [8, 16, 32, 64],
    Call<"vcombine_u" # element, NEONUnsigned<element>.Type,
         [ArgA<NEONUnsigned<element, 64>.Type>, NEONZeros<element, 64>]>);
}

// `count` registers of `part`.
class NEONTuple<NEONVector part, int count>
    : TupleType<!subst("_t", "x" # count # "_t", part.Name), part, count> {
  let Member = "val";
}
