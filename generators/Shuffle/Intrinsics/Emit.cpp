// Writes the types and the calls of a dialect as tables, and as JSON.

#include "Shuffle/Intrinsics/Intrinsics.h"
#include "Support/CppText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

static std::string quoteAll(ArrayRef<std::string> Texts) {
  return join(map_range(Texts, quote), ", ");
}

namespace {
class DialectEmitter {
public:
  DialectEmitter(const DialectFact &Dialect, raw_ostream &OS)
      : Dialect(Dialect), OS(OS) {}

  void emit();

private:
  std::string declare(StringRef Type, StringRef Stem, const std::string &Items);
  std::string declareTexts(ArrayRef<std::string> Texts) {
    return declare("std::string_view", "Names", quoteAll(Texts));
  }
  std::string declareTerms(ArrayRef<ExpressionFact> Terms);
  void emitTypes();
  std::string declareSpelling(const SpellingFact &Spelled);

  const DialectFact &Dialect;
  raw_ostream &OS;
  StringMap<std::string> Declared;
};
} // namespace

/// The name of an array of \p Items, which it emits if that is new.
std::string DialectEmitter::declare(StringRef Type, StringRef Stem,
                                    const std::string &Items) {
  if (Items.empty())
    return "{}";
  auto [Entry, IsNew] = Declared.try_emplace(Items);
  if (IsNew) {
    Entry->second = (Stem + Twine(Declared.size())).str();
    OS << "inline constexpr " << Type << ' ' << Entry->second << "[] = {"
       << Items << "};\n";
  }
  return Entry->second;
}

std::string DialectEmitter::declareTerms(ArrayRef<ExpressionFact> Terms) {
  std::string Items;
  raw_string_ostream Row(Items);
  for (ListSeparator Comma; const ExpressionFact &Term : Terms) {
    StringRef Kind = getClassName(Term.Is);
    Kind.consume_front("Arg");
    Row << Comma << "{Expression::" << Kind << ", "
        << (Term.Type ? "&SourceTypes[" + utostr(*Term.Type) + "]" : "nullptr");
    if (Term.Is == Expression::Call)
      Row << ", 0, 0, " << quote(Term.Name) << ", "
          << declareTerms(Term.Arguments);
    else if (Term.Value)
      Row << ", " << Term.Value << ", " << Term.Plus;
    Row << '}';
  }
  return declare("Expression", "Terms", Items);
}

void DialectEmitter::emitTypes() {
  std::string Rows;
  for (const SourceTypeFact &Type : Dialect.Types) {
    Rows += formatv("    {{.Is = SourceType::{0}, .Names = {{{1}}",
                    getClassName(Type.Is).drop_back(strlen("Type")),
                    quoteAll(Type.Names));
    if (Type.Bits)
      Rows += formatv(", .Bits = {0}, .Elements = {1}, .Constraints = {{{2}}",
                      Type.Bits, declareTexts(Type.Elements),
                      quoteAll(Type.Constraints));
    if (Type.Count)
      Rows += formatv(", .Part = &SourceTypes[{0}], .Count = {1}, .Member = "
                      "{2}, .Make = {3}, .Get = {4}",
                      Type.Part, Type.Count, quote(Type.Member),
                      quote(Type.Make), quote(Type.Get));
    Rows += "},\n";
  }
  OS << formatv("inline constexpr SourceType SourceTypes[{0}] = {{\n{1}};\n",
                Dialect.Types.size(), Rows);
}

std::string DialectEmitter::declareSpelling(const SpellingFact &Spelled) {
  std::string Rows;
  for (const auto &Calls : Spelled.CallsOfForm) {
    Rows += "\n    {";
    for (ListSeparator Comma; const std::optional<ExpressionFact> &Call : Calls)
      Rows.append(StringRef(Comma)) += Call ? declareTerms(*Call) : "nullptr";
    Rows += "},";
  }
  std::string Fields;
  for (const auto *Calls :
       {&Spelled.Conversions, &Spelled.Extensions, &Spelled.MaskLoads})
    Fields += declareTerms(*Calls) + ", ";
  return "{" + Fields + declare("FormCalls", "Calls", Rows) + "}";
}

void DialectEmitter::emit() {
  OS << nameRecord(Dialect.Def) << '\n';
  emitTypes();
  std::string Headers = declareTexts(Dialect.Headers),
              Macros = declareTexts(Dialect.Macros), Spellings;
  std::string Conditions;
  for (const ConditionFact &Needed : Dialect.Conditions)
    Conditions += formatv("{{{0}, {1}, {2}}, ", Needed.Feature,
                          quote(Needed.Macro), Needed.Least);
  Conditions = declare("FeatureCondition", "Conditions", Conditions);
  for (const SpellingFact &Spelled : Dialect.Spellings)
    Spellings += declareSpelling(Spelled) + ", ";
  OS << formatv("inline constexpr SourceDialect InSource = {{\n    .Headers = "
                "{0}, .Macros = {1}, .RustArch = {2}, .EnablesFeatures = {3},\n"
                "    .Conditions = {5}, .Types = SourceTypes, .Spellings = "
                "{{{{{4}}}};\n\n",
                Headers, Macros, quote(Dialect.RustArch),
                Dialect.EnablesFeatures, Spellings, Conditions);
}

void emitDialect(const DialectFact &Dialect, raw_ostream &OS) {
  DialectEmitter(Dialect, OS).emit();
}

static void addNames(const ExpressionFact &Term, json::Array &Names) {
  if (!Term.Name.empty())
    Names.push_back(Term.Name);
  for (const ExpressionFact &Argument : Term.Arguments)
    addNames(Argument, Names);
}

json::Object getIntrinsicNames(const DialectFact &Dialect, size_t Index) {
  static constexpr StringLiteral Keys[] = {"c", "rust"};
  json::Object ByLanguage;
  for (auto [Spelled, Key] : zip_first(Dialect.Spellings, Keys)) {
    json::Array Names;
    for (const std::optional<ExpressionFact> &Call : Spelled.CallsOfForm[Index])
      if (Call)
        addNames(*Call, Names);
    ByLanguage[Key] = std::move(Names);
  }
  return ByLanguage;
}

} // namespace hwfacts::gen
