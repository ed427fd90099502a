// Reads the types and the calls with which C and Rust spell an instruction set.

#include "Shuffle/Shuffles.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include "Support/Shadowing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

// In the order of their enumerations, which has a class before its base.
static constexpr StringLiteral TypeClasses[] = {"RegisterType",  "TupleType",
                                                "MaskType",      "NumberType",
                                                "ImmediateType", "PointerType"};
static constexpr StringLiteral ExpressionClasses[] = {
    "Call",         "ArgA",         "ArgB",     "ArgControl",
    "ArgEachIndex", "ArgStored",    "ArgMask",  "ArgMerged",
    "ArgQuotient",  "ArgRemainder", "ArgNumber"};

StringRef getClassName(Expression::Kind Kind) {
  return ExpressionClasses[Kind];
}
StringRef getClassName(SourceType::Kind Kind) { return TypeClasses[Kind]; }

/// Calls that share arguments, or that list themselves, have no bound on size.
static constexpr unsigned MaxTerms = 64;

/// A name is written into source code as it is, so it must be nothing more.
/// \p Marks are what it may hold beside letters, digits and underscores.
static std::string checkName(const Record *Def, StringRef Field,
                             std::string Name, StringRef Marks = "") {
  if (!all_of(Name, [&](char C) {
        return isAlnum(C) || C == '_' || Marks.contains(C);
      }))
    error(Def, formatv("'{0}' of '{1}' is \"{2}\", which is not a name", Field,
                       getDisplayName(Def), Name));
  return Name;
}

static std::string readName(const Record *Def, StringRef Field,
                            StringRef Marks = "") {
  return checkName(Def, Field, RecordReader(Def).getString(Field), Marks);
}

static std::vector<std::string> readNames(const Record *Def, StringRef Field,
                                          StringRef Marks = "") {
  std::vector<std::string> Names = RecordReader(Def).getStrings(Field);
  for (const std::string &Name : Names)
    checkName(Def, Field, Name, Marks);
  return Names;
}

namespace {
class DialectReader {
public:
  DialectReader(const Record *Def, ISAFact &ISA)
      : ISA(ISA), Dialect{Def},
        PerLanguage(findSchemaClass(Def->getRecords(), "PerLanguage")) {}

  DialectFact read();

private:
  std::optional<unsigned> findKind(const Record *Def,
                                   ArrayRef<StringLiteral> Classes);
  unsigned readType(const Record *Def);
  std::optional<ExpressionFact> readTerm(const Record *Def, Language In);
  std::optional<ExpressionFact> readCall(const Record *Def, Language In) {
    Terms = 0;
    return readTerm(Def, In);
  }
  std::vector<ExpressionFact> readCalls(StringRef Field, Language In);
  SpellingFact readSpelling(Language In);
  void readCondition(const Record *Def);

  ISAFact &ISA;
  DialectFact Dialect;
  const Record *PerLanguage;
  DenseMap<const RecTy *, unsigned> Kinds;
  DenseMap<const Record *, unsigned> TypeNumbers;
  unsigned Terms = 0;
};
} // namespace

/// The first of the schema's \p Classes that \p Def derives from.
std::optional<unsigned>
DialectReader::findKind(const Record *Def, ArrayRef<StringLiteral> Classes) {
  if (auto Known = Kinds.find(Def->getType()); Known != Kinds.end())
    return Known->second;
  for (auto [Index, Class] : enumerate(Classes))
    if (Def->isSubClassOf(findSchemaClass(Def->getRecords(), Class)))
      return Kinds[Def->getType()] = Index;
  error(Def, formatv("'{0}' must derive from one of {1}", getDisplayName(Def),
                     iterator_range(Classes)));
  return std::nullopt;
}

unsigned DialectReader::readType(const Record *Def) {
  if (auto Known = TypeNumbers.find(Def); Known != TypeNumbers.end())
    return Known->second;
  RecordReader Reader(Def);
  SourceTypeFact Type{
      Def,
      SourceType::Kind(findKind(Def, TypeClasses).value_or(SourceType::Number)),
      {readName(Def, "Name", " "),
       Dialect.RustArch.empty() ? "" : readName(Def, "RustName")}};
  if (Type.Is == SourceType::Register || Type.Is == SourceType::Mask) {
    Type.Bits = Reader.getInt("Bits", 1, MaxBytes * 8);
    Type.Constraints = {readName(Def, "Constraint"),
                        readName(Def, "RustClass")};
  }
  if (Type.Is == SourceType::Register)
    Type.Elements = Reader.getStrings("Elements");
  if (Type.Is == SourceType::Tuple) {
    if (const Record *Part = Reader.getDef("Part"))
      Type.Part = readType(Part);
    Type.Count = Reader.getInt("Count", 2, MaxTupleSize);
    Type.Member = readName(Def, "Member");
    Type.Make = readName(Def, "Make");
    Type.Get = readName(Def, "Get");
  }
  Dialect.Types.push_back(std::move(Type));
  return TypeNumbers[Def] = Dialect.Types.size() - 1;
}

/// None if the language lacks it, or after an error.
std::optional<ExpressionFact> DialectReader::readTerm(const Record *Def,
                                                      Language In) {
  if (++Terms > MaxTerms) {
    if (Terms == MaxTerms + 1)
      error(Def, formatv("'{0}' is in a call of more than {1} terms",
                         getDisplayName(Def), MaxTerms));
    return std::nullopt;
  }
  RecordReader Reader(Def);
  if (Def->isSubClassOf(PerLanguage)) {
    StringRef Field = In == Language::C ? "InC" : "InRust";
    return Reader.isSet(Field) ? readTerm(Reader.getDef(Field), In)
                               : std::nullopt;
  }
  std::optional<unsigned> Kind = findKind(Def, ExpressionClasses);
  if (!Kind)
    return std::nullopt;
  ExpressionFact Term{Expression::Kind(*Kind)};
  if (Term.Is != Expression::Call || Reader.isSet("Type"))
    if (const Record *Type = Reader.getDef("Type"))
      Term.Type = readType(Type);
  if (Term.Is >= Expression::Quotient)
    Term.Value =
        Reader.getInt("Number", Term.Is != Expression::Number, UINT16_MAX);
  if (Term.Is == Expression::Quotient || Term.Is == Expression::Remainder)
    Term.Plus = Reader.getInt("Plus", 0, UINT16_MAX);
  if (Term.Is != Expression::Call)
    return Term;
  Term.Name = readName(Def, In == Language::C ? "Name" : "RustName");
  for (const Record *Argument : Reader.getDefs("Arguments")) {
    std::optional<ExpressionFact> Read = readTerm(Argument, In);
    if (!Read)
      return std::nullopt;
    Term.Arguments.push_back(std::move(*Read));
  }
  return Term;
}

std::vector<ExpressionFact> DialectReader::readCalls(StringRef Field,
                                                     Language In) {
  std::vector<ExpressionFact> Calls;
  for (const Record *Def : RecordReader(Dialect.Def).getDefs(Field))
    if (std::optional<ExpressionFact> Call = readCall(Def, In))
      Calls.push_back(std::move(*Call));
  return Calls;
}

SpellingFact DialectReader::readSpelling(Language In) {
  SpellingFact Read{readCalls("Conversions", In), readCalls("Extensions", In),
                    readCalls("MaskLoads", In)};
  bool Zeroes = ISA.Syntaxes.empty() || !ISA.Syntaxes[0]->Style.Zeroing.empty();
  for (FormFact &Form : ISA.Forms) {
    RecordReader Reader(Form.Def);
    auto &Calls = Read.CallsOfForm.emplace_back();
    for (auto [Call, Field] : zip_equal(Calls, CallFields))
      if (Reader.isSet(Field))
        Call = readCall(Reader.getDef(Field), In);
    // The compiler copies registers and loads predicates by itself.
    auto &[Plain, Merging, Zeroing] = Calls;
    if (Form.Operation &&
        (!Plain || (Form.PredicatedBits && !(Merging && (Zeroing || !Zeroes)))))
      Form.AbsentFrom |= getBit(In);
  }
  return Read;
}

void DialectReader::readCondition(const Record *Def) {
  RecordReader Reader(Def);
  std::string Name = Reader.getString("Feature"),
              Macro = readName(Def, "Macro");
  auto Found = find_if(ISA.Features, [&](const FeatureFact &Known) {
    return StringRef(Known.Name).equals_insensitive(Name);
  });
  if (Found == ISA.Features.end() || Macro.empty())
    return error(Def, formatv("a condition of '{0}' needs a macro, and a "
                              "feature of {1}; it has \"{2}\"",
                              getDisplayName(Dialect.Def), ISA.Name, Name));
  Dialect.Conditions.push_back({unsigned(Found - ISA.Features.begin()), Macro,
                                Reader.getInt("Least", 1)});
}

DialectFact DialectReader::read() {
  Dialect.Headers = readNames(Dialect.Def, "Headers", "./-");
  Dialect.Macros = readNames(Dialect.Def, "Macros");
  Dialect.RustArch = readName(Dialect.Def, "RustArch");
  Dialect.EnablesFeatures = RecordReader(Dialect.Def).getBit("EnablesFeatures");
  for (const Record *Def : RecordReader(Dialect.Def).getDefs("Conditions"))
    readCondition(Def);
  Dialect.Spellings.push_back(readSpelling(Language::C));
  if (!Dialect.RustArch.empty())
    Dialect.Spellings.push_back(readSpelling(Language::Rust));
  return std::move(Dialect);
}

DialectFact readDialect(const Record *Def, ISAFact &ISA) {
  return DialectReader(Def, ISA).read();
}

} // namespace hwfacts::gen
