// Compares each CPU's features, and the prices that cite LLVM, with LLVM's.

#include "Check/Checks.h"
#include "Prices/Prices.h"
#include "Support/Annotations.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include "Support/Shipped.h"

using namespace llvm;
using namespace hwfacts::gen;

namespace hwfacts::probe {

static void checkFeatures(const Architecture &Arch, const CPUFact &CPU,
                          StringRef Name, Report &Found) {
  FeatureSet Known = 0,
             Theirs = getFeatures(Arch, *Arch.LLVM->getSubtarget(Name));
  for (auto [Index, Feature] : enumerate(Arch.Facts.Features))
    Known |= FeatureSet(Arch.LLVM->knowsFeature(Feature.Name)) << Index;
  FeatureSet Extra = CPU.Features & Known & ~Theirs,
             Missing = Theirs & ~CPU.Features;
  // A virtual machine may hide features, and a user may add one to a shipped
  // instruction set without giving it to every CPU that has it.
  if (!StringRef(CPU.Source).starts_with("LLVM"))
    Missing = 0;
  for (auto [Index, Feature] : enumerate(Arch.Facts.Features))
    if (Feature.Def->isSubClassOf("AddedFeature"))
      Missing &= ~(FeatureSet(1) << Index);
  if (!Extra && !Missing)
    return Found.pass(Arch.Facts.Name +
                      " CPUs have the features that LLVM gives them");
  Found.fail(
      CPU.Def, Name,
      formatv("LLVM says that it {0} {1}", Extra ? "lacks" : "has",
              join(Arch.Facts.getFeatureNames(Extra ? Extra : Missing), ", ")));
}

static std::string describe(const Price &Of) {
  return formatv("{0}, {1}, {2}, {3}", Of.MicroOps, Of.Latency, Of.Busy,
                 Of.Folded);
}

static bool citesLLVM(const Record *Model) {
  return StringRef(RecordReader(Model).getCitation("From")).starts_with("LLVM");
}

static void checkPrices(const Architecture &Arch, const CPUFact &CPU,
                        Report &Found) {
  const CostModelFact &Model = Arch.Facts.CostModels[CPU.Costs];
  if (!Model.Hosts.empty() || !isVerified(Model.Def))
    return;
  std::unique_ptr<MCSubtargetInfo> Subtarget =
      Arch.LLVM->getSubtarget(CPU.Name);
  if (unsigned Width = Subtarget->getSchedModel().IssueWidth;
      isShipped(CPU.Def) && citesLLVM(Model.Def) && Width != Model.IssueWidth)
    Found.fail(Model.Def, "IssueWidth",
               formatv("it cites LLVM, which has {0}", Width));
  for (auto [Of, Row, Costs] :
       zip_equal(Arch.getForms(), Model.Prices, Model.Costs)) {
    // A user's CPU may borrow the prices of another.
    if (!Row || !Arch.getFact(Of).isIn(CPU.Features) ||
        isShipped(Row->Model) != isShipped(CPU.Def) || !citesLLVM(Row->Model))
      continue;
    std::optional<Price> Theirs = findPrice(Arch, *Subtarget, Of);
    if (!Theirs) {
      Found.skip(CPU.Name, "LLVM has no price for some of its opcodes");
      continue;
    }
    std::string What = formatv("{0} on {1}", Of.Opcode, CPU.Name);
    bool StatesFolded = !Of.MemoryOpcode.empty() &&
                        (isShipped(Row->Model) ||
                         RecordReader(Row->Model).isSet("FoldedLoadMicroOps"));
    Price Ours = {Row->MicroOps, Row->Latency, Row->Busy,
                  StatesFolded ? Row->Folded : Theirs->Folded};
    // LLVM has no figure for the time of two instructions, or of one that
    // only the code generator expands.
    bool HasTimes =
        Of.SetupOpcode.empty() &&
        !(Arch.Facts.InLLVM && Arch.LLVM->findOpcode(Of.Opcode)->isPseudo());
    unsigned OnPorts = *max_element(drop_begin(Costs[0].Use));
    if (HasTimes && Ours.MicroOps && Ours.Latency &&
        AbsoluteDifference(OnPorts, Ours.Busy) > 1)
      Found.fail(
          Row->Model, What,
          formatv("its ports take {0} hundredths of a cycle, and not {1}",
                  OnPorts, Ours.Busy));
    else if (Ours.MicroOps == Theirs->MicroOps &&
             Ours.Folded == Theirs->Folded &&
             (!HasTimes || (Ours.Latency == Theirs->Latency &&
                            AbsoluteDifference(Ours.Busy, Theirs->Busy) <= 1)))
      Found.pass(Arch.Facts.Name + " prices that cite LLVM are LLVM's");
    else
      Found.fail(Row->Model, What,
                 "it cites LLVM, whose price is <" + describe(*Theirs) +
                     ">, not <" + describe(Ours) + ">");
  }
}

void checkCPUs(const Architecture &Arch, Report &Found) {
  for (const CPUFact &CPU : Arch.Facts.CPUs) {
    bool IsCovered = Found.covers(CPU.Def);
    auto IsKnown = [&](StringRef Name) {
      return Arch.LLVM && Arch.LLVM->getGeneric().isCPUStringValid(Name);
    };
    if (IsKnown(CPU.Name) &&
        (Found.covers(Arch.Facts.CostModels[CPU.Costs].Def) || IsCovered))
      checkPrices(Arch, CPU, Found);
    if (!IsCovered)
      continue;
    if (!IsKnown(CPU.Name))
      Found.skip(CPU.Name, "LLVM does not know the CPU");
    for (const std::string &Name :
         concat<const std::string>(ArrayRef(CPU.Name), CPU.Aliases))
      if (IsKnown(Name))
        checkFeatures(Arch, CPU, Name, Found);
  }
}

} // namespace hwfacts::probe
