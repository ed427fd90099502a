// Where the elements of a shuffle are, over several registers.

#include "hwfacts/Shuffle/Group/Layout.h"
#include "hwfacts/Support/DisjointSets.h"
#include <algorithm>
#include <cmath>

namespace hwfacts::shuffle {

Goal getGoal(const Shuffle &Wanted, unsigned Result) {
  Goal Lanes(Wanted.Lanes, Wanted.ElementBits / 8);
  const int *Index = &Wanted.Indices[size_t(Result) * Wanted.Lanes];
  for (Slot &Held : Lanes) {
    if (*Index >= 0)
      Held = makeSlot(*Index >> std::countr_zero(Wanted.Lanes),
                      *Index & (Wanted.Lanes - 1));
    else if (*Index != Shuffle::Undefined)
      Held = ZeroSlot;
    ++Index;
  }
  return Lanes;
}

Layout getLayout(const Shuffle &Wanted) {
  Layout Results;
  Results.reserve(Wanted.getNumResults());
  for (unsigned Result = 0; Result != Wanted.getNumResults(); ++Result)
    Results.push_back(getGoal(Wanted, Result));
  return Results;
}

unsigned getSourceLimit(const Layout &Registers) {
  Slot Last = AnySlot;
  for (const Goal &Register : Registers)
    Last = std::max(Last, *std::ranges::max_element(Register));
  return isData(Last) ? getSource(Last) + 1 : 0;
}

unsigned getFewestSteps(const Layout &Results) {
  // A step defines one result and brings two sources together. So it adds at
  // most one bit, in each lane, to the entropy of where a register's lanes come
  // from.
  unsigned Computed = 0, MostSources = 2;
  double Entropy = 0;
  std::vector<uint8_t> Taken(getSourceLimit(Results));
  for (auto Result = Results.begin(); Result != Results.end(); ++Result) {
    if (Result->isIdentity() ||
        std::find(Results.begin(), Result, *Result) != Result)
      continue;
    unsigned Sources = 0, Lanes = 0;
    for (Slot Held : *Result)
      if (isData(Held)) {
        Sources += Taken[getSource(Held)]++ == 0;
        ++Lanes;
      }
    ++Computed;
    MostSources = std::max(MostSources, Sources);
    for (uint8_t &Count : Taken)
      if (unsigned Own = std::exchange(Count, 0))
        Entropy += Own * std::log2(double(Lanes) / Own) / Result->size();
  }
  // This keeps rounding from differing between machines.
  constexpr double Margin = 1e-6;
  return std::max(Computed + MostSources - 2,
                  static_cast<unsigned>(Entropy + Margin));
}

/// For each slot of a source, the first place in \p Registers that has it.
static std::vector<Slot> locate(const Layout &Registers) {
  std::vector<Slot> Places(makeSlot(getSourceLimit(Registers), 0));
  for (unsigned Register = Registers.size(); Register--;)
    for (unsigned Lane = Registers[Register].size(); Lane--;)
      Places[Registers[Register][Lane]] = makeSlot(Register, Lane);
  return Places;
}

Traffic::Traffic(const Layout &Results)
    : Blank(Results[0].blank()), NumSources(getSourceLimit(Results)),
      NumResults(Results.size()) {
  std::vector<Slot> Places = locate(Results);
  Elements.reserve(size_t(NumResults) * Blank.size());
  for (unsigned Source = 0; Source != NumSources; ++Source)
    for (unsigned Lane = 0; Lane != Blank.size(); ++Lane)
      if (Slot Place = Places[makeSlot(Source, Lane)])
        Elements.push_back({makeSlot(Source, Lane),
                            static_cast<uint8_t>(getSource(Place)),
                            static_cast<uint8_t>(getLane(Place))});
}

Layout Traffic::invert() const {
  Layout Sources(NumSources, Blank);
  for (const Element &E : Elements)
    Sources[getSource(E.Origin)][getLane(E.Origin)] =
        makeSlot(E.Register, E.Lane);
  return Sources;
}

bool Traffic::staysWithin(unsigned Lanes) const {
  return std::ranges::all_of(Elements, [&](const Element &E) {
    return (getLane(E.Origin) ^ E.Lane) < Lanes;
  });
}

Layout rebase(const Layout &To, const Layout &From) {
  std::vector<Slot> Places = locate(From);
  Layout Rebased = To;
  for (Goal &Register : Rebased)
    for (Slot &Held : Register)
      if (isData(Held))
        Held = Places[Held];
  return Rebased;
}

Layout substitute(Layout Outer, const Layout &Inner) {
  for (Goal &Register : Outer)
    for (Slot &Held : Register)
      if (isData(Held))
        Held = Inner[getSource(Held)][getLane(Held)];
  return Outer;
}

void simplify(Layout &Registers, NarrowingRule Rule) {
  unsigned Bytes = 0, LaneBytes = MaxBytes;
  for (const Goal &Register : Registers) {
    Goal Simple = Register;
    // Only instructions clear the upper lanes, and a register may need none.
    if (!std::ranges::count(Register, ZeroSlot))
      Simple.narrow(Rule);
    Bytes = std::max(Bytes, Simple.getBytes());
  }
  for (Goal &Register : Registers) {
    Register.narrow({Bytes, Rule.ClearsAbove});
    Register.widen();
    LaneBytes = std::min(LaneBytes, Register.getLaneBytes());
  }
  for (Goal &Register : Registers)
    Register = Register.refine(LaneBytes);
}

std::vector<Component> findComponents(const Layout &Results) {
  unsigned NumResults = Results.size(), NumSources = getSourceLimit(Results);
  DisjointSets Linked(NumResults + NumSources);
  std::vector<unsigned> LastReader(NumSources, NumResults);
  for (unsigned Result = 0; Result != NumResults; ++Result)
    for (Slot Lane : Results[Result])
      if (isData(Lane) &&
          std::exchange(LastReader[getSource(Lane)], Result) != Result)
        Linked.join(Result, NumResults + getSource(Lane));

  std::vector<Component> Components;
  std::vector<unsigned> OwnNumber(NumSources);
  for (unsigned Leader = 0; Leader != NumResults; ++Leader) {
    if (Linked.find(Leader) != Leader)
      continue;
    Component &Part = Components.emplace_back();
    for (unsigned Source = 0; Source != NumSources; ++Source)
      if (Linked.find(NumResults + Source) == Leader) {
        OwnNumber[Source] = Part.SourceNumbers.size();
        Part.SourceNumbers.push_back(Source);
      }
    for (unsigned Result = Leader; Result != NumResults; ++Result)
      if (Linked.find(Result) == Leader) {
        Part.ResultNumbers.push_back(Result);
        Part.Results.push_back(
            renameSources(Results[Result],
                          [&](unsigned Source) { return OwnNumber[Source]; }));
      }
  }
  return Components;
}

} // namespace hwfacts::shuffle
