// How C and Rust spell an instruction set: the types and the intrinsics of its headers.

#ifndef HWFACTS_SCHEMA_INTRINSICS_TD
#define HWFACTS_SCHEMA_INTRINSICS_TD

/// A type that an intrinsic takes or gives. Use one of the classes below.
class SourceType<string name, string rustName = name> {
  /// Its name in C.
  string Name = name;
  /// Its name in Rust.
  string RustName = rustName;
}

/// A vector that is held in one register, or in the low part of one.
class RegisterType<string name, int width, list<string> elements = []> : SourceType<name> {
  /// The bits that it holds.
  int Bits = width;
  /// The element types, such as "f32" or "u8", whose vectors have this type in a
  /// function's signature. An unsigned one that no type lists goes by the signed.
  list<string> Elements = elements;
  /// The constraint of inline assembly for its registers. With it, empty assembly
  /// keeps clang from lowering two steps again as one.
  string Constraint = "";
  /// The register class that does the same in Rust's `asm!`.
  string RustClass = "";
}

/// Several registers as one value. It has either a `Member`, or `Make` and `Get`.
class TupleType<string name, RegisterType part, int count> : SourceType<name> {
  /// The type of each register.
  RegisterType Part = part;
  /// How many there are.
  int Count = count;
  /// In C it is a struct with an array of this name, and in Rust a tuple struct.
  string Member = "";
  /// The intrinsic that takes the registers and gives the tuple.
  string Make = "";
  /// The intrinsic that takes the tuple and a number, and gives that register.
  string Get = "";
}

/// A predicate. It is an unsigned integer with a bit for each lane, unless one of
/// the dialect's `MaskLoads` gives it.
class MaskType<string name, int width> : SourceType<name> {
  /// The most lanes that it can govern.
  int Bits = width;
  /// As for a `RegisterType`.
  string Constraint = "";
  /// As for a `RegisterType`.
  string RustClass = "";
}

/// An integer of the language itself. Memory that is passed as one is read or
/// written at any alignment.
class NumberType<string name, string rustName> : SourceType<name, rustName>;

/// A number that the compiler must know, which Rust takes as a const generic.
/// Unless `name` is empty, C casts it to that type.
class ImmediateType<string name = ""> : SourceType<name, "">;

/// The address of a load or a store. The names are those of what it points to.
class PointerType<string name, string rustName = name> : SourceType<name, rustName>;

/// A call, or one of its arguments. Use one of the classes below.
class Expression<SourceType type> {
  /// Its type, to which an operand is converted. Unset for a call with no result.
  SourceType Type = type;
}

/// Operand A. That of a load or a store is the memory: its address, or its bytes
/// as a number or a register. A tuple takes the registers of A, and then of B.
class ArgA<SourceType type> : Expression<type>;
/// Operand B.
class ArgB<SourceType type> : Expression<type>;
/// The immediate, the index vector or the predicate that controls it.
class ArgControl<SourceType type> : Expression<type>;
/// An argument for each lane of the index vector.
class ArgEachIndex<SourceType type> : Expression<type>;
/// The register or the tuple that a store takes.
class ArgStored<SourceType type> : Expression<type>;
/// The predicate of the merging or the zeroing form.
class ArgMask<SourceType type> : Expression<type>;
/// What the merging form keeps where its predicate is clear.
class ArgMerged<SourceType type> : Expression<type>;

/// A number that is always the same, such as a vector length.
class ArgNumber<int number, SourceType type> : Expression<type> {
  /// Its value, which is not negative.
  int Number = number;
}

/// The immediate divided by `Number`.
class ArgQuotient<int number, SourceType type, int plus = 0> : ArgNumber<number, type> {
  /// What is then added.
  int Plus = plus;
}

/// The remainder of that division.
class ArgRemainder<int number, SourceType type, int plus = 0> : ArgNumber<number, type> {
  /// What is then added.
  int Plus = plus;
}

/// A call of an intrinsic. If a store's call has a result, that is what it writes
/// to memory. A load or a store of several registers whose call has a single one
/// makes the call for each in turn.
class Call<string name, SourceType result, list<Expression> arguments, string rustName = name>
    : Expression<result> {
  /// Its name in C. With no name, it is its one argument under another type.
  string Name = name;
  /// Its name in Rust.
  string RustName = rustName;
  /// In the order of C. Each may be a call.
  list<Expression> Arguments = arguments;
}

/// Where Rust differs from C by more than a name.
class PerLanguage<Expression c, Expression rust> : Expression<?> {
  /// What C writes; unset if it cannot.
  Expression InC = c;
  /// What Rust writes; unset if it cannot.
  Expression InRust = rust;
}

/// No call in either language, as the default of a template argument.
def NoCall : PerLanguage<?, ?>;

/// What a C compiler must have been told, for code that relies on a feature which
/// no function can turn on.
class FeatureCondition<string feature, string macro, int least = 1> {
  /// The name of the feature.
  string Feature = feature;
  /// A macro that the compiler defines.
  string Macro = macro;
  /// The least value that it must have.
  int Least = least;
}

/// What source code needs beside the call of each encoding.
class SourceDialect<list<string> headers, list<string> macros> {
  /// The C headers that declare the intrinsics.
  list<string> Headers = headers;
  /// A C compiler for the instruction set defines one of these.
  list<string> Macros = macros;
  /// Rust's `target_arch`, and its module under `core::arch`; "" if Rust has none.
  string RustArch = "";
  /// Whether a function can turn on features by their names, with a `target`
  /// attribute in C and `target_feature` in Rust.
  bit EnablesFeatures = false;
  /// A header for a CPU with one of these features does not compile unless its
  /// condition holds.
  list<FeatureCondition> Conditions = [];
  /// Calls with one `ArgA`, which keep its bits as far as both types have room.
  /// Chains of them must lead from every `RegisterType` to every other.
  list<Expression> Conversions = [];
  /// Conversions to a wider type that make the rest zero.
  list<Expression> Extensions = [];
  /// Calls that give a `MaskType` from the address of its bits, `ArgA`.
  list<Expression> MaskLoads = [];
}

#endif // HWFACTS_SCHEMA_INTRINSICS_TD
