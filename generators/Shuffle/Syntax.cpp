// Reads, checks and emits how an instruction set writes whole functions.

#include "Shuffle/Shuffles.h"
#include "Support/CppText.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include "hwfacts/ShuffleText/Template.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

namespace {
struct TextField {
  StringLiteral Name;
  std::string_view Syntax::*Member;
  /// The placeholders that it may use.
  StringLiteral Allowed = "";
};
} // namespace

/// In the order of `shuffle::Syntax`.
static constexpr TextField TextFields[] = {
    {"Comment", &Syntax::Comment},
    {"Open", &Syntax::Open, "name"},
    {"Close", &Syntax::Close, "name"},
    {"BeforeConstants", &Syntax::BeforeConstants},
    {"Trailer", &Syntax::Trailer},
    {"Constant", &Syntax::Constant, "name"},
    {"Sources", &Syntax::Sources, "n"},
    {"Results", &Syntax::Results, "n"},
    {"Stack", &Syntax::Stack, "n"},
    {"GrowStack", &Syntax::GrowStack, "n"},
    {"ShrinkStack", &Syntax::ShrinkStack, "n"},
    {"PredicatePrefix", &Syntax::PredicatePrefix},
    {"Merging", &Syntax::Merging, "p"},
    {"Zeroing", &Syntax::Zeroing, "p"},
    {"SourcePointer", &Syntax::SourcePointer},
    {"ResultPointer", &Syntax::ResultPointer},
    {"StackPointer", &Syntax::StackPointer},
    {"ScratchPointer", &Syntax::ScratchPointer},
    {"Indirect", &Syntax::Indirect, "p"},
    {"AddOffset", &Syntax::AddOffset, "p n"},
    {"PointToConstant", &Syntax::PointToConstant, "name"},
    {"LocalPrefix", &Syntax::LocalPrefix},
    {"Save", &Syntax::Save, "d n"},
    {"Restore", &Syntax::Restore, "d n"},
    {"AfterPrologue", &Syntax::AfterPrologue},
    {"TouchStack", &Syntax::TouchStack, "n"},
    {"Push", &Syntax::Push, "n"},
    {"Pop", &Syntax::Pop, "n"},
    {"DeclareLocals", &Syntax::DeclareLocals, "list"},
    {"Local", &Syntax::Local}};

static std::string_view readText(SyntaxFact &Owner, const Record *Def,
                                 StringRef Field, StringRef Allowed = "") {
  std::string_view Text =
      Owner.Texts.emplace_back(RecordReader(Def).getString(Field));
  std::string Rest;
  expand(Rest, Text, [&](TemplateField Named) {
    if (!is_contained(split(Allowed, ' '), StringRef(Named.Name)))
      error(Def, formatv("'{0}' of '{1}' uses <{2}>; it can use {3}", Field,
                         getDisplayName(Def), Named.Name,
                         Allowed.empty()
                             ? "no placeholder"
                             : "only <" + join(split(Allowed, ' '), "> and <") +
                                   ">"));
    else if (!Named.Steps.empty() && Named.Name != "n" && Named.Name != "d")
      error(Def,
            formatv("'{0}' of '{1}' computes with <{2}>, which is not a number",
                    Field, getDisplayName(Def), Named.Name));
  });
  return Text;
}

static RegisterSet readRegisterSet(RecordReader &Reader, StringRef Field) {
  RegisterSet Set = 0;
  for (unsigned Number : Reader.getInts(Field, 0, MaxRegisterCount - 1))
    Set |= RegisterSet(1) << Number;
  return Set;
}

static VectorCall readCall(SyntaxFact &Owner, const Record *Def) {
  const Syntax &Style = Owner.Style;
  RecordReader Reader(Def);
  auto Fail = [&](const Twine &Why) {
    error(Owner.Def,
          "a vector call of '" + getDisplayName(Owner.Def) + "' " + Why);
  };
  VectorCall Call{
      .Type = readText(Owner, Def, "Type"),
      .Result = uint8_t(Reader.getInt("Result", 0, MaxRegisterCount - 1)),
      .ResultPointer = readText(Owner, Def, "ResultPointer"),
      .Preserved = Reader.isSet("Preserved")
                       ? readRegisterSet(Reader, "Preserved")
                       : Style.Preserved,
      .Open = Reader.isSet("Open") ? readText(Owner, Def, "Open", "name")
                                   : Style.Open};
  for (unsigned Bits : Reader.getInts("Widths", 64, MaxBytes * 8)) {
    if (!isPowerOf2_32(Bits) || Style.findVectorCall(Bits))
      Fail("has " + Twine(Bits) +
           " bits, which is no power of two or is listed twice");
    Call.Widths |= Bits;
  }
  std::vector<unsigned> Numbers =
      Reader.getInts("Arguments", 0, MaxRegisterCount - 1);
  std::vector<std::string> Pointers = Reader.getStrings("ArgumentPointers");
  RegisterSet Passing = Call.hasResultInMemory() ? 0 : 1U << Call.Result;
  if (Numbers.size() == 2 && Pointers.empty() && !all_equal(Numbers)) {
    copy(Numbers, Call.Arguments.begin());
    Passing |= 1U << Numbers[0] | 1U << Numbers[1];
  } else if (Pointers.size() == 2 && Numbers.empty() && !all_equal(Pointers) &&
             !is_contained(Pointers, "")) {
    for (auto [Kept, Name] : zip_equal(Call.ArgumentPointers, Pointers))
      Kept = Owner.Texts.emplace_back(Name);
  } else {
    Fail("needs two different 'Arguments', or two 'ArgumentPointers'");
  }
  if ((Call.hasArgumentsInMemory() || Call.hasResultInMemory()) &&
      Style.Indirect.empty())
    Fail("passes a pointer, but the syntax has no 'Indirect'");
  if (Passing &
      (Call.Preserved | (Style.PredicatesAreVectors ? Style.Predicates : 0)))
    Fail("passes a vector in a register that is preserved or holds predicates");
  return Call;
}

std::shared_ptr<const SyntaxFact> readSyntax(const Record *Def) {
  RecordReader Reader(Def);
  auto Fact = std::make_shared<SyntaxFact>(SyntaxFact{Def});
  Syntax &Style = Fact->Style;
  if (Reader.isSet("Preserved"))
    Style.Preserved = readRegisterSet(Reader, "Preserved");
  else if (Reader.isSet("VectorCalls"))
    error(Def,
          "'" + getDisplayName(Def) +
              "' has 'VectorCalls' but no 'Preserved'; list the vector "
              "registers of which the ABI preserves any part, or write []");
  Style.Predicates = readRegisterSet(Reader, "Predicates");
  for (const TextField &Field : TextFields)
    Style.*Field.Member = readText(*Fact, Def, Field.Name, Field.Allowed);
  Style.PredicatesAreVectors = Reader.getBit("PredicatesAreVectors");
  Style.PointToConstantMicroOps =
      Reader.getInt("PointToConstantMicroOps", 0, UINT8_MAX);
  if (Style.Save.empty() != Style.Restore.empty())
    error(Def, "'" + getDisplayName(Def) +
                   "' needs both 'Save' and 'Restore', or neither");
  Style.StatesVectorCalls = Reader.isSet("VectorCalls");
  if (Style.StatesVectorCalls)
    for (const Record *Call : Reader.getDefs("VectorCalls")) {
      Fact->Calls.push_back(readCall(*Fact, Call));
      Style.VectorCalls = Fact->Calls;
    }
  return Fact;
}

void emitSyntax(const SyntaxFact &Fact, StringRef Name, raw_ostream &OS) {
  const Syntax &Style = Fact.Style;
  OS << formatv("{0}\ninline constexpr std::array<VectorCall, {1}> {2}Calls = "
                "{{{{\n",
                nameRecord(Fact.Def), Fact.Calls.size(), Name);
  for (const VectorCall &Call : Fact.Calls)
    OS << formatv(
        "    {{.Widths = {0}, .Type = {1}, .Arguments = {{{2}, {3}}, "
        ".ArgumentPointers = {{{4}, {5}},\n     .Result = {6}, .ResultPointer "
        "= {7}, .Preserved = {8:x},\n     .Open = {9}},\n",
        Call.Widths, quote(Call.Type), unsigned(Call.Arguments[0]),
        unsigned(Call.Arguments[1]), quote(Call.ArgumentPointers[0]),
        quote(Call.ArgumentPointers[1]), unsigned(Call.Result),
        quote(Call.ResultPointer), Call.Preserved, quote(Call.Open));
  OS << "}};\ninline constexpr Syntax " << Name << " = {\n";
  for (const TextField &Field : TextFields)
    if (std::string_view Text = Style.*Field.Member; !Text.empty())
      OS << formatv("    .{0} = {1},\n", Field.Name, quote(Text));
  OS << formatv("    .Preserved = {0:x}, .Predicates = {1:x}, "
                ".PredicatesAreVectors = {2},\n    .PointToConstantMicroOps = "
                "{3}, .StatesVectorCalls = {4}, .VectorCalls = {5}Calls};\n\n",
                Style.Preserved, Style.Predicates, Style.PredicatesAreVectors,
                unsigned(Style.PointToConstantMicroOps),
                Style.StatesVectorCalls, Name);
}

} // namespace hwfacts::gen
