// The syntax of Rust. A file has only functions, each with its own imports, so
// it serves `mod` and `include!` alike, in every edition.

#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Source/Writer.h"
#include "hwfacts/Support/Keywords.h"

namespace hwfacts::shuffle {

static constexpr std::string_view Indent = "        ";

/// Where a function's body finds the intrinsics and their types.
static constexpr std::string_view Import = "arch::";

static std::string getName(const SourceType &Type,
                           std::string_view Module = Import) {
  std::string_view Name = Type.Names[size_t(Language::Rust)];
  bool IsPrimitive = hwfacts::isAmong(
      Name, " f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize ");
  return concat(IsPrimitive ? "" : Module, Name);
}

/// Rust has floating-point types of these two sizes only.
static std::string getElementName(const Signature &Head) {
  unsigned Bits = Head.Element->StorageBits;
  if (Head.Element->IsFloat)
    return concat(Bits == 32 || Bits == 64 ? 'f' : 'u', Bits);
  return concat(Head.IsUnsigned ? 'u' : 'i', Bits);
}

static void addPointers(std::vector<std::string> &List, const Signature &Head,
                        bool IsWritten) {
  std::string_view Stem = IsWritten ? ResultStem : SourceStem;
  std::string Type =
      concat(IsWritten ? ": *mut " : ": *const ", getElementName(Head));
  Placement In = IsWritten ? Head.Where.To : Head.Where.From;
  if (In == Placement::Pointers)
    for (unsigned I = 0; I != (IsWritten ? Head.NumResults : Head.NumSources);
         ++I)
      List.push_back(concat(Stem, I, Type));
  else if (In != Placement::Registers)
    List.push_back(concat(Stem, 's', Type));
  if (In == Placement::Rows)
    List.push_back(concat(Stem, "_pitch: isize"));
}

namespace {
class RustWriter : public Writer {
public:
  explicit RustWriter(const SourceDialect &Dialect)
      : Arch(Dialect.RustArch), Module(concat("core::arch::", Arch, "::")) {}

  std::string call(std::string_view Name,
                   std::span<const Argument> Arguments) const override {
    std::vector<std::string> Generics, List;
    for (const Argument &Passed : Arguments)
      (Passed.Type->Is == SourceType::Immediate ? Generics : List)
          .push_back(Passed.Text);
    return concat(Import, Name,
                  Generics.empty() ? "" : "::<" + joinList(Generics) + ">", '(',
                  joinList(List), ')');
  }

  std::string number(uint64_t Value, const SourceType &Type) const override {
    return Type.Is == SourceType::Mask ? concat(Hex{Value}) : concat(Value);
  }

  std::string point(const Address &At, const SourceType &To) const override {
    std::string Text = At.Base + (At.IsConstant ? ".as_ptr()" : "");
    if (At.Offset || At.Row)
      Text += ".cast::<u8>()";
    if (At.Row)
      append(Text, ".offset(", At.Row == 1 ? "" : concat(At.Row, " * "),
             At.Pitch, ')');
    if (At.Offset)
      append(Text, ".add(", At.Offset, ')');
    return concat(Text, ".cast::<", getName(To), ">()");
  }

  std::string makeTuple(const SourceType &Type,
                        std::string_view Parts) const override {
    return concat(getName(Type), '(', Parts, ')');
  }

  std::string getPart(std::string_view Tuple, const SourceType &,
                      unsigned Index) const override {
    return concat(Tuple, '.', Index);
  }

  void define(std::string_view Name, const SourceType &Type,
              std::string_view Value, Opacity Hidden) override {
    std::string_view Class = Type.Constraints[size_t(Language::Rust)];
    bool IsOpaque = Hidden == Opacity::ToLLVM && !Class.empty();
    append(Body, Indent, IsOpaque ? "let mut " : "let ", Name, ": ",
           getName(Type), " = ", Value, ";\n");
    if (IsOpaque)
      append(Body, Indent, "core::arch::asm!(\"/* {} */\", inout(", Class, ") ",
             Name, ", options(pure, nomem, nostack, preserves_flags));\n");
    HasAssembly |= IsOpaque;
  }

  void defineBytes(std::string_view Name, std::string_view List,
                   size_t Count) override {
    append(Body, Indent, "let ", Name, ": &[u8; ", Count, "] = &[", List,
           "];\n");
  }

  void read(std::string_view Name, const SourceType &Type,
            const Address &From) override {
    define(Name, Type, point(From, Type) + ".read_unaligned()", Opacity::None);
  }

  void write(std::string_view Name, const SourceType &Type,
             const Address &To) override {
    evaluate(concat(point(To, Type), ".write_unaligned(", Name, ')'));
  }

  void evaluate(std::string_view Call) override {
    append(Body, Indent, Call, ";\n");
  }

  bool returnsArrays() const override { return true; }

  void printFunction(std::string &Out, const Signature &Head,
                     std::span<const std::string> Results,
                     std::span<const std::string> Unused) const override;

  void printFile(std::string &Out, std::string_view Functions) const override {
    append(Out, "// Generated by hwfacts shuffle. Do not edit.\n", Functions);
  }

private:
  std::string_view Arch;
  std::string Module;
  bool HasAssembly = false;
};
} // namespace

void RustWriter::printFunction(std::string &Out, const Signature &Head,
                               std::span<const std::string> Results,
                               std::span<const std::string> /*Unused*/) const {
  std::string Vector = getName(*Head.Vector, Module), Returned, Tail;
  std::vector<std::string> Parameters;
  if (Head.IsBinary) {
    Parameters = {"a: " + Vector, "b: " + Vector};
    Returned = " -> " + Vector;
    Tail = concat(Indent, Results[0], '\n');
  } else {
    if (Head.Where.From == Placement::Registers)
      Parameters = {
          concat(SourceStem, "s: [", Vector, "; ", Head.NumSources, ']')};
    addPointers(Parameters, Head, /*IsWritten=*/false);
    addPointers(Parameters, Head, /*IsWritten=*/true);
    if (!Results.empty()) {
      Returned = concat(" -> [", Vector, "; ", Head.NumResults, ']');
      Tail = concat(Indent, '[', joinList(Results), "]\n");
    }
  }

  append(Out, "\n/// `", Head.Summary, "`\n///\n/// # Safety\n///\n",
         "/// The CPU must have the features that it is planned for.\n");
  if (Head.Where != Placements())
    Out += "/// The vectors in memory must be valid, and no result may overlap "
           "a source.\n";
  append(Out, "#[cfg(target_arch = \"", Arch, "\")]\n");
  if (!Head.Features.empty())
    append(Out, "#[target_feature(enable = \"", Head.Features, "\")]\n");
  // Which intrinsics are unsafe, and which names are used, varies.
  append(Out,
         "#[inline]\n#[allow(asm_sub_register, nonstandard_style, "
         "unreachable_pub, unused, unused_extern_crates, "
         "clippy::all, clippy::pedantic)]\n#[rustfmt::skip]\npub unsafe fn ",
         Head.Name, '(', joinList(Parameters), ')', Returned,
         " {\n    mod arch { extern crate core; pub use self::", Module,
         "*; }\n");
  if (HasAssembly)
    Out += "    // Without the empty assembly, LLVM would merge the steps.\n";
  append(Out, "    unsafe {\n", Body, Tail, "    }\n}\n");
}

std::unique_ptr<Writer> makeRustWriter(const Target &For) {
  return std::make_unique<RustWriter>(*For.ISA->InSource);
}

} // namespace hwfacts::shuffle
