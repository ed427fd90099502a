// Writes a CPU's prices as records that a person can read and edit.

#include "Prices/Prices.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/MapVector.h"
#include <map>
#include <set>

using namespace llvm;
using namespace hwfacts::gen;

namespace hwfacts::probe {

static constexpr size_t MaxColumns = 110;

/// \p Text as a string of TableGen's.
static std::string quote(StringRef Text) {
  std::string Quoted = "\"";
  for (char C : Text) {
    if (C == '"' || C == '\\')
      Quoted += '\\';
    Quoted += isPrint(C) || !isASCII(C) ? C : '?';
  }
  return Quoted + '"';
}

/// "skylake-avx512" becomes "SkylakeAvx512".
static std::string toIdentifier(StringRef Name) {
  std::string Identifier;
  for (auto [Index, C] : enumerate(Name))
    if (isAlnum(C))
      Identifier += Index && isAlnum(Name[Index - 1]) ? C : toUpper(C);
  return Identifier.empty() || isDigit(Identifier[0]) ? "CPU" + Identifier
                                                      : Identifier;
}

/// \p Words with spaces between them, on as many lines as they need.
static std::string wrap(ArrayRef<std::string> Words, size_t Indent) {
  std::string Text = "  " + Words.front();
  size_t LineStart = 0;
  for (const std::string &Word : Words.drop_front()) {
    if (Text.size() - LineStart + Word.size() >= MaxColumns) {
      LineStart = (Text += '\n').size();
      Text.append(Indent - 1, ' ');
    }
    Text += ' ' + Word;
  }
  return Text + '\n';
}

static std::string listPorts(PortSet Ports) {
  SmallVector<std::string> Numbers;
  for (; Ports; Ports &= Ports - 1)
    Numbers.push_back(itostr(countr_zero(Ports)));
  return join(Numbers, ", ");
}

namespace {
class ModelWriter {
public:
  ModelWriter(const CPUDescription &CPU, const PriceList &List,
              unsigned FoldedLoad)
      : Arch(*CPU.Arch), List(List), FoldedLoad(FoldedLoad) {
    for (const PriceList &Earlier : ArrayRef(CPU.Prices.data(), &List))
      for (const Form *Of : make_first_range(Earlier.Rows))
        Taken.insert(Arch.getFact(*Of).Cost);
  }

  /// The rows: each class at its usual price, and then the exceptions.
  std::string write() const;

private:
  using ByWidth = std::map<unsigned, Price>;

  /// Whether \p Row gives \p Of the price \p Own.
  static bool fits(const Price &Row, const Form &Of, Price Own) {
    if (Of.MemoryOpcode.empty())
      Own.Folded = Row.Folded;
    return Row == Own;
  }
  Price normalize(const Form &Of, Price Own) const {
    if (Of.MemoryOpcode.empty())
      Own.Folded = Own.MicroOps + FoldedLoad;
    return Own;
  }
  MapVector<const Record *, ByWidth> findUsualPrices() const;
  std::string writeRow(StringRef Class, std::vector<std::string> Items,
                       StringRef Widths, const Price &Row) const;

  const Architecture &Arch;
  const PriceList &List;
  unsigned FoldedLoad;
  /// The classes of which an earlier list prices a part, which a row for the
  /// whole class would undo.
  SmallPtrSet<const Record *, 8> Taken;
};
} // namespace

MapVector<const Record *, ModelWriter::ByWidth>
ModelWriter::findUsualPrices() const {
  MapVector<const Record *, std::map<unsigned, std::map<Price, unsigned>>>
      Votes;
  for (const auto &[Of, Own] : List.Rows)
    ++Votes[Arch.getFact(*Of).Cost][Of->Bits][normalize(*Of, Own)];
  MapVector<const Record *, ByWidth> Usual;
  for (const auto &[Class, Widths] : Votes)
    for (const auto &[Bits, Counts] : Widths)
      if (!Class->isAnonymous() && !Taken.contains(Class))
        Usual[Class][Bits] = max_element(Counts, less_second())->first;
  return Usual;
}

std::string ModelWriter::writeRow(StringRef Class,
                                  std::vector<std::string> Items,
                                  StringRef Widths, const Price &Row) const {
  for (std::string &Item : drop_end(Items))
    Item += ',';
  Items.front().insert(0, Class.str() + "<[");
  Items.back() += "]," + Widths.str();
  Items.push_back(
      formatv("{0}, {1}, {2}", Row.MicroOps, Row.Latency, Row.Busy));
  if (Row.Folded != Row.MicroOps + FoldedLoad)
    Items.back() += ", " + utostr(Row.Folded);
  if (!Row.Uses.empty()) {
    Items.back() += ',';
    for (auto [Index, Use] : enumerate(Row.Uses))
      Items.push_back(
          formatv("{0}PortUse<[{1}]{2}>,", Index ? "" : "uses = [",
                  listPorts(Use.Ports),
                  Use.Cycles == 1 ? "" : ", " + utostr(Use.Cycles)));
    Items.back().back() = ']';
  }
  Items.back() += ">,";
  return wrap(Items, Class.size() + 4);
}

std::string ModelWriter::write() const {
  MapVector<const Record *, ByWidth> Usual = findUsualPrices();
  std::map<std::pair<Price, std::string>, std::vector<std::string>> Classes;
  for (const auto &[Class, Prices] : Usual) {
    std::map<Price, SmallVector<std::string>> Widths;
    for (const auto &[Bits, Row] : Prices)
      Widths[Row].push_back(utostr(Bits));
    for (const auto &[Row, Alike] : Widths)
      Classes[{Row,
               Widths.size() == 1 ? " []," : " [" + join(Alike, ", ") + "],"}]
          .push_back(Class->getName().str());
  }
  std::map<Price, std::set<std::string>> Exceptions;
  for (const auto &[Of, Own] : List.Rows)
    if (const auto *Found = Usual.find(Arch.getFact(*Of).Cost);
        Found == Usual.end() || !fits(Found->second.at(Of->Bits), *Of, Own))
      Exceptions[normalize(*Of, Own)].insert(quote(Of->Opcode));

  std::string Text;
  for (const auto &[Key, Names] : Classes)
    Text += writeRow("Price", Names, Key.second, Key.first);
  for (const auto &[Row, Opcodes] : Exceptions)
    Text += writeRow("OpcodePrice", {Opcodes.begin(), Opcodes.end()}, "", Row);
  return Text;
}

/// The micro-ops that a memory operand most often adds.
static unsigned findFoldedLoad(const CPUDescription &CPU) {
  std::map<unsigned, unsigned> Votes = {{1, 0}};
  for (const PriceList &List : CPU.Prices)
    for (const auto &[Of, Own] : List.Rows)
      if (!Of->MemoryOpcode.empty() && Own.Folded >= Own.MicroOps)
        ++Votes[Own.Folded - Own.MicroOps];
  return max_element(Votes, less_second())->first;
}

/// The defs of \p Features, without those that another implies.
static std::string listFeatures(const ISAFact &ISA, FeatureSet Features) {
  SmallVector<std::string> Names;
  for (auto [Index, Feature] : enumerate(ISA.Features))
    if (FeatureSet Own = FeatureSet(1) << Index;
        Features & Own && none_of(ISA.Features, [&](const FeatureFact &Other) {
          return Other.Implied & Own && Other.Implied != Feature.Implied &&
                 !(Other.Implied & ~Features);
        }))
      Names.push_back(getDisplayName(Feature.Def));
  return join(Names, ", ");
}

std::string writeRecords(const CPUDescription &CPU, bool CostsOnly) {
  std::string Stem = toIdentifier(CPU.Name) + CPU.Method.str(), Base;
  std::string Text = formatv("// Written by `hwfacts-probe {0}{1}`.\n//\n"
                             "// The figures of a row are micro-ops, latency, "
                             "reciprocal throughput in hundredths of a cycle\n"
                             "// and, where it is unusual, micro-ops with a "
                             "memory operand. A later row wins.\n",
                             CPU.Command, CostsOnly ? " --costs-only" : "");
  if (!CostsOnly)
    Text += "\ninclude \"HWFacts.td\"\n";
  unsigned FoldedLoad = findFoldedLoad(CPU);
  for (const PriceList &List : CPU.Prices) {
    if (List.Rows.empty())
      continue;
    std::string Name = Stem + List.Suffix + "Costs";
    Text +=
        formatv("\ndef {0} : CostModel<{1}<\n  {2}>, [\n{3}]> {{\n", Name,
                List.IsVerified ? "Source" : "Unverified", quote(List.Source),
                ModelWriter(CPU, List, FoldedLoad).write());
    if (Base.empty())
      Text +=
          formatv("  let FoldedLoadMicroOps = {0};\n  let IssueWidth = {1};\n"
                  "  let EliminatesCopies = {2};\n}\n",
                  FoldedLoad, CPU.IssueWidth, CPU.EliminatesCopies);
    else
      Text += "  let Base = " + Base + ";\n}\n";
    Base = Name;
  }
  if (!CostsOnly)
    Text +=
        formatv("\ndef {0} : CPU<{1}, {2},\n  [{3}],\n  {4}, Source<{5}>>;\n",
                Stem, quote(CPU.Name), getDisplayName(CPU.Arch->Facts.Def),
                listFeatures(CPU.Arch->Facts, CPU.Features), Base,
                quote(CPU.FeatureSource));
  return Text;
}

} // namespace hwfacts::probe
