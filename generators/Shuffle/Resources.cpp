// Turns prices and ports into the time on each execution resource.

#include "Shuffle/Shuffles.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

/// Stands for the one resource of the encodings that no row places.
static constexpr PortSet Unplaced = 0;

static unsigned countPorts(PortSet Ports) {
  return std::max(popcount(Ports), 1);
}

static std::string nameResource(PortSet Ports) {
  SmallVector<std::string> Numbers;
  for (PortSet Left = Ports; Left; Left &= Left - 1)
    Numbers.push_back(std::to_string(countr_zero(Left)));
  return Ports == Unplaced     ? "other ports"
         : Numbers.size() == 1 ? "port " + Numbers[0]
                               : "ports " + join(Numbers, ",");
}

/// The price of each form under \p Model, with the ports that it uses.
static std::vector<PriceFact> place(const ISAFact &ISA,
                                    const CostModelFact &Model,
                                    const CostModelFact &Generic) {
  std::vector<PriceFact> Placed;
  for (auto [Form, Own, Fallback] :
       zip_equal(ISA.Forms, Model.Prices, Generic.Prices)) {
    PriceFact &Price =
        Placed.emplace_back(Own.value_or(Fallback.value_or(PriceFact())));
    // Another model's ports are not this one's.
    if (!Own)
      Price.Uses.clear();
    if (!Price.Uses.empty() || !Price.MicroOps || !Price.Latency)
      continue;
    PortSet Ports = Unplaced;
    for (const PortRowFact &Row : Model.PortRows)
      if (is_contained(Row.Classes, Form.Cost) &&
          (!Row.Busy || Row.Busy == Price.Busy))
        Ports = Row.Ports;
    Price.Uses.push_back({Ports, Price.Busy * countPorts(Ports)});
  }
  return Placed;
}

/// The same for a model that runs on others, whose times it averages.
static std::vector<PriceFact> placeOnHosts(const ISAFact &ISA,
                                           const CostModelFact &Model,
                                           const CostModelFact &Generic) {
  std::vector<PriceFact> Blended = place(ISA, Model, Generic);
  for (PriceFact &Price : Blended)
    Price = {
        .MicroOps = Price.MicroOps, .Folded = Price.Folded, .Model = Model.Def};
  for (auto [Index, Host] : enumerate(Model.Hosts))
    for (auto [Price, There] : zip_equal(Blended, place(ISA, Host, Generic))) {
      Price.Busy += There.Busy;
      Price.Latency += There.Latency;
      for (PortUseFact Use : There.Uses)
        Price.Uses.push_back({Use.Ports, Use.Work, unsigned(Index)});
    }
  for (PriceFact &Price : Blended) {
    Price.Busy = divideNearest(Price.Busy, Model.Hosts.size());
    Price.Latency = divideNearest(Price.Latency, Model.Hosts.size());
  }
  return Blended;
}

/// Whether \p Use is work for the group \p Ports of \p Host.
static bool isWithin(PortUseFact Use, unsigned Host, PortSet Ports) {
  return Use.Host == Host &&
         (Use.Ports == Unplaced ? Ports == Unplaced : !(Use.Ports & ~Ports));
}

/// The median time of the instructions that \p Model prices itself.
static unsigned findBeat(const ISAFact &ISA, const CostModelFact &Model) {
  std::vector<unsigned> Times;
  for (size_t I = 0; I != ISA.FirstAccessForm; ++I)
    if (ISA.Forms[I].Operation && Model.Prices[I] && Model.Prices[I]->Busy)
      Times.push_back(Model.Prices[I]->Busy);
  sort(Times);
  return Times.empty() ? 100 : Times[Times.size() / 2];
}

static void assignResources(const ISAFact &ISA, CostModelFact &Model,
                            const CostModelFact &Generic) {
  std::vector<PriceFact> Prices =
      (Model.Hosts.empty() ? place : placeOnHosts)(ISA, Model, Generic);
  PriceFact Merging{.Uses = Model.MergingUses};
  if (!Model.Hosts.empty())
    Merging.Uses.clear();
  for (auto [Index, Host] : enumerate(Model.Hosts))
    for (PortUseFact Use : Host.MergingUses)
      Merging.Uses.push_back({Use.Ports, Use.Work, unsigned(Index)});
  std::set<std::pair<unsigned, PortSet>> Groups;
  for (const PriceFact &Price :
       concat<PriceFact>(Prices, MutableArrayRef(Merging)))
    for (PortUseFact Use : Price.Uses)
      Groups.emplace(Use.Host, Use.Ports);
  if (Groups.size() >= MaxResources)
    return error(Model.Def,
                 formatv("'{0}' has {1} groups of ports; the limit is {2}",
                         getDisplayName(Model.Def), Groups.size(),
                         MaxResources - 1));
  Model.Resources = {"front end"};
  for (auto [Host, Ports] : Groups)
    Model.Resources.push_back(
        nameResource(Ports) +
        (Model.Hosts.empty() ? ""
                             : " of " + getDisplayName(Model.Hosts[Host].Def)));

  unsigned Beat = ISA.CountsBeats ? findBeat(ISA, Model) : 0;
  auto GetCost = [&](const PriceFact &Price) {
    Cost Sum{Beat ? std::max(divideNearest(Price.Busy, Beat), 1U)
                  : Price.MicroOps,
             Price.Busy, Price.Latency};
    Sum.Use[FrontEnd] = getIssueTime(Price.MicroOps, Model.IssueWidth);
    for (size_t Index = FrontEnd; auto [Host, Ports] : Groups) {
      unsigned Work = 0;
      for (PortUseFact Use : Price.Uses)
        Work += isWithin(Use, Host, Ports) ? Use.Work : 0;
      Sum.Use[++Index] = divideNearest(Work, countPorts(Ports));
    }
    return Sum;
  };
  Model.Merging.Use = GetCost(Merging).Use;
  // A memory operand takes the ports of a plain load.
  const RegisterFact &Narrowest = ISA.Registers.front();
  for (auto [Form, Price] : zip_equal(ISA.Forms, Prices)) {
    PriceFact Folded = Price;
    if (!Form.MemoryOpcode.empty() && Narrowest.Load.Count) {
      Folded.MicroOps = Price.Folded;
      append_range(
          Folded.Uses,
          Prices[Narrowest.Load.First + Narrowest.Load.Count - 1].Uses);
    }
    auto &[Plain, WithLoad] =
        Model.Costs.emplace_back(std::array{GetCost(Price), GetCost(Folded)});
    // The front end of a later CPU issues an operand's load with its reader.
    if (!Model.Hosts.empty())
      WithLoad.Use[FrontEnd] = Plain.Use[FrontEnd];
    Model.Origins.push_back(Price.Model);
  }
}

void assignResources(ISAFact &ISA) {
  // Whatever is missing has been reported, or will be.
  if (!ISA.GenericCosts || !ISA.CostModels[*ISA.GenericCosts].Def ||
      ISA.Registers.empty())
    return;
  for (CostModelFact &Model : ISA.CostModels)
    if (Model.Def)
      assignResources(ISA, Model, ISA.CostModels[*ISA.GenericCosts]);
}

} // namespace hwfacts::gen
