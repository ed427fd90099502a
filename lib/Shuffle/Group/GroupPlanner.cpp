// Plans a shuffle over several registers.

#include "hwfacts/Shuffle/Group/GroupPlanner.h"
#include "hwfacts/Shuffle/Group/Network.h"
#include "hwfacts/Shuffle/Group/Tactics.h"
#include <algorithm>
#include <deque>
#include <map>

namespace hwfacts::shuffle {

/// Guesses are rough, so a network is lowered if its guess is less than this
/// many percent of the best cost so far.
static constexpr Weight Tolerance = 150;
/// Guesses share constants too readily, so a tactic is followed unless its
/// lower bound is over this many percent of the best guess.
static constexpr Weight BoundTolerance = 125;
/// A shuffle of no more registers than this, sources and results together, is
/// left to the search.
static constexpr unsigned FewRegisters = 3;

namespace {
/// The tactics that a hop from one layout to the next may use. A tactic allows
/// its own hops only later ones, or gives them wider lanes, so that planning
/// ends.
enum class Scope : uint8_t {
  All,
  Unfactored,
  WithinBlocks,
  Rotations,
  Bits,
  Direct
};

class GroupPlanner {
public:
  GroupPlanner(const Repertoire &Moves, Preferences Prefer, Log Why)
      : Lowering(Moves, Prefer), Why(Why) {}

  /// Extends \p Graph to give \p To, which is in terms of its results so far.
  /// False if the network gets too large.
  bool hop(Network &Graph, const Layout &To, Scope Allowed);

  NetworkLowering Lowering;
  Log Why;

private:
  Network solve(const Component &Part, Scope Allowed);

  struct Solved {
    Layout Results;
    Scope Allowed;
    Network Best;
  };
  std::deque<Solved> Known;
  /// For each scope, the lanes of the innermost selector that is running in it.
  std::array<unsigned, size_t(Scope::Direct)> LaneBytesInScope = {};
};

/// Compares the ways to do one connected shuffle.
class TacticSelector {
public:
  TacticSelector(GroupPlanner &Owner, const Layout &Results)
      : Owner(Owner), Moves(Owner.Lowering.Moves), Results(Results),
        Forward(Results), Backward(Forward.invert()),
        BlockLanes(Moves.getBlockLanes(Forward.Blank)) {}

  Network run(Scope Allowed);

private:
  struct Candidate {
    std::string_view Tactic;
    bool IsBackward;
    Network Graph;
  };

  void tryFactors();
  void tryIrregular(Scope Allowed);
  bool isHopeless(std::span<const Layout> Hops) const;
  bool tryStages(std::string_view Tactic, const Stages &Passed,
                 Scope First = Scope::Direct, Scope Last = Scope::Direct,
                 bool IsBackward = false);

  /// A merge is a split run backwards, so each tactic is written only for
  /// splits.
  template <typename Function, typename... Arguments>
  void tryBothWays(std::string_view Tactic, Scope First, Scope Last,
                   Function Stage, const Arguments &...With) {
    tryStages(Tactic, Stage(Forward, With...), First, Last);
    if (Stages Passed = Stage(Backward, With...)) {
      std::ranges::reverse(*Passed);
      for (Layout &Between : *Passed)
        Between = substitute(Between, Results);
      tryStages(Tactic, Passed, Last, First, /*IsBackward=*/true);
    }
  }

  void admit(Candidate Way) {
    Weight Limit = Candidates.empty()
                       ? Unaffordable
                       : std::min(Candidates.begin()->first, Unaffordable) /
                                 100 * Tolerance +
                             MicroOp;
    if (Forward.Blank.size() <= FewLanes)
      Owner.Lowering.fuse(Way.Graph);
    Weight Guess = Owner.Lowering.guess(Way.Graph, Limit);
    if (Guess < Limit || Candidates.empty())
      Candidates.emplace(Guess, std::move(Way));
  }
  Network select(bool ByGuess);

  GroupPlanner &Owner;
  const Repertoire &Moves;
  const Layout &Results;
  Traffic Forward, Backward;
  unsigned BlockLanes;
  std::multimap<Weight, Candidate> Candidates;
};
} // namespace

/// Whether \p Hops must take more steps than the best guess so far allows.
bool TacticSelector::isHopeless(std::span<const Layout> Hops) const {
  if (Candidates.empty())
    return false;
  Weight Least = 0;
  for (const Layout &Hop : Hops)
    Least += getFewestSteps(Hop) * MicroOp;
  return Least / BoundTolerance * 100 > Candidates.begin()->first;
}

/// Tries the way through \p Passed, if there is one. Its last hop has a scope
/// of its own.
bool TacticSelector::tryStages(std::string_view Tactic, const Stages &Passed,
                               Scope First, Scope Last, bool IsBackward) {
  if (!Passed || Passed->empty())
    return bool(Passed);
  std::vector<Layout> Hops{Passed->front()};
  for (size_t I = 1; I != Passed->size(); ++I)
    Hops.push_back(rebase((*Passed)[I], (*Passed)[I - 1]));
  Hops.push_back(rebase(Results, Passed->back()));
  if (std::min(First, Last) != Scope::Direct && isHopeless(Hops))
    return true;
  Network Graph(Forward.NumSources);
  for (const Layout &Hop : Hops)
    if (!Owner.hop(Graph, Hop, &Hop == &Hops.back() ? Last : First))
      return true;
  admit({Tactic, IsBackward, std::move(Graph)});
  return true;
}

void TacticSelector::tryFactors() {
  using enum Scope;
  tryBothWays("compactResults", Unfactored, Direct, compactResults, BlockLanes);
  tryBothWays("sharePairs", Unfactored, Direct, sharePairs);
  // One instruction that permutes any lanes does better than the rest.
  Goal Block(BlockLanes, Forward.Blank.getLaneBytes());
  if (BlockLanes <= FewLanes ||
      Moves.getLevel(Block).getAnyPermute(1, Pricing::Loaded) != Unaffordable)
    return;
  tryBothWays("pairInSources", Direct, Unfactored, pairInSources);
  for (unsigned Channels : {3, 4})
    tryStages("splitFrames", splitFrames(Forward, BlockLanes, Channels),
              Unfactored, Unfactored);
}

/// The tactics for a shuffle that does not just permute bits.
void TacticSelector::tryIrregular(Scope Allowed) {
  using enum Scope;
  tryBothWays("permuteBits", Direct, Direct, permuteBits, Moves,
              /*SortsFirst=*/true);
  if (Allowed > WithinBlocks)
    return;
  for (unsigned Chunk : {1, 2, 4})
    tryBothWays("collectInPlace", Rotations, Bits, collectInPlace, Chunk);
  // Wider lanes are no easier where one cheap instruction permutes these.
  if (Moves.getLevel(Forward.Blank).getAnyPermute(1, Pricing::Loaded) >=
          2 * MicroOp ||
      Forward.Blank.size() == BlockLanes)
    tryBothWays("keepPairs", std::max(Allowed, Unfactored), Bits, keepPairs,
                BlockLanes);
  tryBothWays("conveyRuns", Direct, Direct, conveyRuns, BlockLanes);
  tryBothWays("riffle", Direct, Direct, riffle, BlockLanes);
  tryBothWays("padFrames", Direct, Bits, padFrames, BlockLanes);
}

Network TacticSelector::run(Scope Allowed) {
  using enum Scope;
  if (Forward.NumSources == 1) {
    tryStages("compactResults", compactResults(Forward, BlockLanes));
    admit({"none", false, Network(Forward.NumSources, Results)});
    return select(/*ByGuess=*/Candidates.size() == 1);
  }
  bool IsRegular = tryStages("permuteBits",
                             permuteBits(Forward, Moves, /*SortsFirst=*/false));
  if (Allowed <= Rotations)
    for (unsigned Peeled : {0, 1, 2})
      tryBothWays("rotateRegisters", Direct, Direct, rotateRegisters, Peeled);
  // Routing blocks reverses their order for nothing, which bit moves do not.
  auto IsReversed = [](const Goal &Register) {
    return Register[0] > Register[Register.size() - 1];
  };
  if (Allowed <= Unfactored &&
      (!IsRegular || std::ranges::any_of(Results, IsReversed)))
    tryBothWays("alignBlocks", WithinBlocks, WithinBlocks, alignBlocks,
                BlockLanes);
  if (Allowed == All)
    tryFactors();
  if (!IsRegular)
    tryIrregular(Allowed);
  admit({"none", false, Network(Forward.NumSources, Results)});
  // An inner hop may well be part of a loser, so it is worth only short
  // searches.
  return select(/*ByGuess=*/Allowed > Unfactored && BlockLanes > FewLanes);
}

/// Whether a network that looks to cost \p Guess is worth lowering.
static bool mayBeat(Weight Guess, const Cost &Best, bool IsInLoop) {
  return Guess / Tolerance <=
         Best.getMostMicroOpsToBeat(IsInLoop) * MicroOp / 100;
}

/// Finds instructions for the candidates that look best, and compares those.
Network TacticSelector::select(bool ByGuess) {
  Candidate *Winner = &Candidates.begin()->second;
  std::optional<Plan> Best;
  bool IsInLoop = Owner.Lowering.Prefer.IsInLoop;
  for (auto &[Guess, Way] : Candidates) {
    std::optional<Plan> Code;
    if (!ByGuess &&
        (!Best || mayBeat(Guess, Best->getCost(IsInLoop), IsInLoop))) {
      Owner.Lowering.fuse(Way.Graph);
      Code = Owner.Lowering.lower(Way.Graph, Forward.Blank.getBytes() * 8);
    }
    Cost Own = Code ? Code->getCost(IsInLoop) : Cost();
    if (Code && (!Best || Code->getRank(IsInLoop) < Best->getRank(IsInLoop))) {
      Winner = &Way;
      Best = Code;
    }
    if (Owner.Why)
      Owner.Why.write(Way.Tactic, Way.IsBackward ? " backwards" : "",
                      ": guess ", Guess / MicroOp,
                      Code ? ", micro-ops " + std::to_string(Own.MicroOps)
                           : "");
  }
  Owner.Why.write("chose ", Winner->Tactic);
  return std::move(Winner->Graph);
}

Network GroupPlanner::solve(const Component &Part, Scope Allowed) {
  unsigned NumSources = Part.SourceNumbers.size();
  // One source may have its blocks routed once for several results.
  bool IsWide = Part.Results[0].getBytes() > Lowering.Moves.BlockBytes;
  if (NumSources == 1
          ? !IsWide || Allowed != Scope::All || Part.Results.size() < 2
          : !NumSources || NumSources + Part.Results.size() <= FewRegisters)
    return {NumSources, Part.Results};
  Layout Results = Part.Results;
  simplify(Results, Lowering.Moves.Narrowing);
  for (const Solved &Earlier : Known)
    if (Earlier.Allowed == Allowed && Earlier.Results == Results)
      return Earlier.Best;
  // Zeros and copies in the results can keep a hop from having wider lanes.
  unsigned &Enclosing = LaneBytesInScope[size_t(Allowed)];
  unsigned LaneBytes = Results[0].getLaneBytes();
  if (LaneBytes <= Enclosing)
    return {NumSources, Part.Results};
  unsigned Before = std::exchange(Enclosing, LaneBytes);
  Why.write("from ", NumSources, " registers to ", Results.size(), ", of ",
            Results[0].size(), " lanes of ", LaneBytes * 8, " bits");
  Log Outer = std::exchange(Why, Why.nested());
  Network Best = TacticSelector(*this, Results).run(Allowed);
  Why = Outer;
  Enclosing = Before;
  return Known
      .emplace_back(Solved{std::move(Results), Allowed, std::move(Best)})
      .Best;
}

bool GroupPlanner::hop(Network &Graph, const Layout &To, Scope Allowed) {
  std::vector<Value> Reached(To.size());
  if (Allowed == Scope::Direct) {
    if (Graph.NumSources + Graph.Nodes.size() + To.size() > MaxSlotSources)
      return false;
    for (size_t I = 0; I != To.size(); ++I)
      Reached[I] = Graph.add(renameSources(
          To[I], [&](unsigned Source) { return Graph.Results[Source]; }));
    Graph.Results = std::move(Reached);
    return true;
  }
  for (const Component &Part : findComponents(To)) {
    Network Chosen = solve(Part, Allowed);
    if (Graph.NumSources + Graph.Nodes.size() + Chosen.Nodes.size() >
        MaxSlotSources)
      return false;
    std::vector<Value> Inputs;
    Inputs.reserve(Part.SourceNumbers.size());
    for (unsigned Source : Part.SourceNumbers)
      Inputs.push_back(Graph.Results[Source]);
    std::vector<Value> Outputs = Graph.add(Chosen, Inputs);
    for (size_t I = 0; I != Outputs.size(); ++I)
      Reached[Part.ResultNumbers[I]] = Outputs[I];
  }
  Graph.Results = std::move(Reached);
  return true;
}

std::optional<Plan> planGroup(const Layout &Results, const Repertoire &Moves,
                              Preferences Prefer, Log Why) {
  GroupPlanner Planner(Moves, Prefer, Why);
  unsigned NumSources = getSourceLimit(Results);
  Network Graph(NumSources);
  if (!Planner.hop(Graph, Results, Scope::All))
    Graph = Network(NumSources, Results);
  return Planner.Lowering.lower(Graph, Results[0].getBytes() * 8);
}

} // namespace hwfacts::shuffle
