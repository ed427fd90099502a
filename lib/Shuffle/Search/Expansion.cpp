// Weighs every division of one goal.

#include "hwfacts/Shuffle/Search/Expansion.h"
#include "hwfacts/Shuffle/Search/Divide.h"

namespace hwfacts::shuffle {

/// The divisions of one goal that are kept for following.
static constexpr size_t MaxOpen = 128;
/// The effort that an expansion may take beyond what was left.
static constexpr int64_t MaxExtraEffort = 1000;

static SourceMap getFirstSources(size_t Count) {
  SourceMap Map{.Count = static_cast<uint8_t>(Count)};
  std::iota(Map.Before.begin(), Map.Before.end(), 0);
  return Map;
}

/// Estimates are too rough for what breaks ties between true costs.
static constexpr Weight EstimateGrain = MicroOp / 1024;
/// A division that costs less than this is a pair of instructions, or a pair
/// and a constant.
static constexpr Weight BeyondPairs = 4 * MicroOp;
/// A division that can wander gets somewhere if it leaves at most this many
/// percent of the data to move.
static constexpr unsigned MostDataLeft = 75;
/// The work of finding a chain of steps, in passes over the lanes.
static constexpr unsigned PassesPerChain = 100;

namespace {
struct Divider {
  void (*Divide)(DivisionSink &);
  /// Whether its divisions can go round in circles.
  bool CanWander;
  /// How much more its divisions tend to cost than their estimates say.
  Weight Bias;
  /// The fewest instructions that a useful division of its has.
  unsigned MinLength = 2;
};

class Expansion final : public DivisionSink {
public:
  Expansion(RecipeBook &Book, Recipe &Node, Weight Limit, bool IsThorough)
      : DivisionSink(Node.Wanted, Book.Moves), Book(Book), Node(Node),
        Limit(Limit), IsThorough(IsThorough) {}

  void run(const Divider &With) {
    Current = &With;
    if (isWorthwhile() && With.MinLength * MicroOp < getTarget())
      With.Divide(*this);
  }

  void offer(const Goal &Outer, std::span<const Goal> Inner) override {
    Book.probe(Last, Outer, Inner.size(), getBound() - MicroOp);
    if (Last.Cost && mayFollow(Last) && isPromising(Inner))
      add(Book.lookUp(Last), Inner.size());
  }

  void offer(const Single &Instruction, std::span<const Goal> Inner) override {
    Last.Cost = Last.Floor = Instruction.Cost;
    if (isPromising(Inner))
      add({fix(Wanted, Instruction), getFirstSources(Inner.size())},
          Inner.size());
  }

  void offer(const Single &Instruction, std::span<const Goal> Middle,
             std::span<const Goal> Inner) override;
  void offerChain(std::span<const Goal> Steps) override;

  Weight getBound() const override { return std::min(Limit, Node.Cost); }

  bool isWorthwhile() const override {
    return Book.EffortLeft > -MaxExtraEffort && Node.Floor < getTarget();
  }

  std::span<const Division> rankOpen();

private:
  struct Candidate {
    Division Way;
    Weight Bias;
  };

  bool mayFollow(const Probe &Piece) const;
  bool isPromising(std::span<const Goal> Inner);
  void add(const Part &Outer, size_t NumInner);
  std::span<Part> lookUpAll(std::span<const Goal> Goals);
  void consider(const Division &Way);
  std::optional<Division> shareConstant(const Division &Way);

  /// A recipe that is this instruction and nothing else.
  Recipe *fix(const Goal &Gives, const Single &Is) {
    return Book.keep(Recipe(Gives, Is, Is.Cost));
  }

  /// A division is sought to save a micro-op, or else the wait for a constant.
  Weight getTarget() const {
    return Node.readsConstant() ? getBound() : wholeMicroOps(getBound());
  }

  bool couldSave(const Division &Way) const {
    return Way.getLeast() < wholeMicroOps(getBound());
  }

  RecipeBook &Book;
  Recipe &Node;
  Weight Limit;
  bool IsThorough;
  const Divider *Current = nullptr;
  /// The parts of the division in hand.
  Probe Last;
  std::array<Probe, MaxGoalSources> Firsts;
  std::vector<Candidate> Open;
};
} // namespace

/// A division that can wander must get somewhere: to fewer sources, to fewer
/// lanes, or to less data.
bool Expansion::mayFollow(const Probe &Piece) const {
  if (IsThorough || !Current->CanWander || Piece.Cost != Unaffordable)
    return true;
  return Piece.NumSources < Lanes.NumSources ||
         Piece.Wanted.size() < Wanted.size() ||
         std::ranges::count_if(Piece.Wanted, isData) * 100 <=
             Lanes.NumData * MostDataLeft;
}

/// Probes the inner goals, for as long as the whole could beat the bound.
bool Expansion::isPromising(std::span<const Goal> Inner) {
  Weight Least = Last.getLeast(), Cost = Last.Cost, Bound = getBound();
  // Two instructions may turn out to share a constant.
  Weight Leeway =
      Inner.size() == 2 && Bound > BeyondPairs - MicroOp ? MicroOp : 0;
  for (size_t I = 0; I != Inner.size(); ++I) {
    if (Least >= Bound + Leeway)
      return false;
    Book.probe(Firsts[I], Inner[I], Lanes.NumSources, Bound + Leeway - Least);
    if (!mayFollow(Firsts[I]))
      return false;
    Least += Firsts[I].getLeast();
    Cost += Firsts[I].Cost;
  }
  if (Leeway && Firsts[0].Cost && Firsts[1].Cost)
    Cost -= Leeway;
  return Cost < Bound || Least < wholeMicroOps(Bound);
}

void Expansion::add(const Part &Outer, size_t NumInner) {
  Division Way{Outer, Book.allocate<Part>(NumInner)};
  for (size_t I = 0; I != NumInner; ++I)
    Way.Inner[I] = Book.lookUp(Firsts[I]);
  if (Outer.How == &Node || std::ranges::count(Way.Inner, &Node, &Part::How))
    return;
  consider(Way);
  if (std::optional<Division> Sharing = shareConstant(Way))
    consider(*Sharing);
}

std::span<Part> Expansion::lookUpAll(std::span<const Goal> Goals) {
  std::span<Part> Parts = Book.allocate<Part>(Goals.size());
  for (size_t I = 0; I != Goals.size(); ++I)
    Parts[I] = Book.lookUp(Goals[I]);
  return Parts;
}

void Expansion::offer(const Single &Instruction, std::span<const Goal> Middle,
                      std::span<const Goal> Inner) {
  const Division &Only = *Book.keep(
      Division{{fix(Wanted, Instruction), getFirstSources(Middle.size())},
               lookUpAll(Middle)});
  // The outer goal relies on what the inner ones hold, so it has just this way.
  Recipe &Outer = *fix(Wanted, {.Cost = Only.getCost()});
  Outer.Divided = &Only;
  Outer.Floor = Only.getLeast();
  Outer.Estimate = Only.sum([&](const Part &P) { return Book.getEstimate(P); });
  Outer.Open = {&Only, 1};
  Outer.OpenLimit = Unaffordable;
  Outer.IsThorough = true;
  Division Way{{&Outer, getFirstSources(Inner.size())}, lookUpAll(Inner)};
  if (!std::ranges::count(Way.Inner, &Node, &Part::How))
    consider(Way);
}

void Expansion::offerChain(std::span<const Goal> Steps) {
  Book.spend(PassesPerChain, Wanted);
  Part SoFar = Book.lookUp(Steps[0]);
  for (const Goal &Next : Steps.subspan(1)) {
    Division Way{Book.lookUp(Next), {Book.keep(SoFar), 1}};
    if (&Next == &Steps.back())
      return consider(Way);
    SoFar = {fix(Next, {.Cost = Way.getCost()}), getFirstSources(1)};
    SoFar.How->Divided = Book.keep(Way);
  }
}

void Expansion::consider(const Division &Way) {
  if (Weight Cost = Way.getCost(); Cost < Node.Cost) {
    Node.Cost = Cost;
    Node.Divided = Book.keep(Way);
  }
  if (couldSave(Way))
    Open.push_back({Way, Current->Bias});
}

/// \p Way with two inner instructions that read one constant, if it can have
/// such.
std::optional<Division> Expansion::shareConstant(const Division &Way) {
  auto ReadsConstant = [](const Part &P) {
    const Action *Act = P.How ? P.How->Alone.Act : nullptr;
    return Act && Act->getTupleSize() == 1 &&
           P.How->Alone.Cost >= Act->getWeight(Pricing::Loaded) + MicroOp;
  };
  if (Way.Inner.size() != 2 || !std::ranges::all_of(Way.Inner, ReadsConstant))
    return std::nullopt;
  const Recipe &First = *Way.Inner[0].How, &Second = *Way.Inner[1].How;
  Single Loader = First.Alone, Twin = Second.Alone;
  std::optional<LaneControls> Controls = Loader.findLaneControls(First.Wanted);
  for (const Action *Other : Book.Moves.getLevel(Second.Wanted).Free) {
    if (Other->getWeight(Pricing::Alone) >= Second.Alone.Cost + MicroOp ||
        !haveLikeControls(Other->getOperation(), Loader.Act->getOperation()))
      continue;
    Book.spend(2, Wanted);
    Twin.Act = Other;
    std::optional<LaneControls> Others = Twin.findLaneControls(Second.Wanted);
    if (!Controls || !Others || !Others->absorb(*Controls))
      continue;
    Loader.Cost =
        Loader.Act->getWeight(Pricing::Loaded) + Loader.Act->LoadWeight;
    Twin.Cost = Other->getWeight(Pricing::Loaded);
    Division Sharing{Way.Outer, Book.allocate<Part>(2)};
    Sharing.Inner[0] = {fix(First.Wanted, Loader), Way.Inner[0].Sources};
    Sharing.Inner[1] = {fix(Second.Wanted, Twin), Way.Inner[1].Sources};
    return Sharing;
  }
  return std::nullopt;
}

std::span<const Division> Expansion::rankOpen() {
  std::vector<std::pair<Weight, const Candidate *>> Ranked;
  Ranked.reserve(Open.size());
  for (const Candidate &Offered : Open)
    if (couldSave(Offered.Way)) {
      Weight Estimate = Offered.Bias + Offered.Way.sum([&](const Part &Of) {
        return Book.getEstimate(Of);
      });
      Ranked.emplace_back(Estimate / EstimateGrain, &Offered);
    }
  std::ranges::sort(Ranked);
  std::span<Division> Kept =
      Book.allocate<Division>(std::min(Ranked.size(), MaxOpen));
  for (size_t I = 0; I != Kept.size(); ++I)
    Kept[I] = Ranked[I].second->Way;
  return Kept;
}

void expand(RecipeBook &Book, Recipe &Node, Weight Limit, bool IsThorough) {
  static constexpr Divider UndoFixed{undoFixedMoves, true, 0};
  static constexpr Divider UndoLikely{undoCoupledMoves, true, MicroOp / 2};
  static constexpr Divider UndoFully{undoCoupledMovesFully, true, MicroOp / 2};
  static constexpr Divider Partitions[] = {{routeByHalvesAndPairs, false, 0},
                                           {separateZeros, false, 0},
                                           {partitionLanes, false, 0}};
  static constexpr Divider Others[] = {
      UndoFixed,
      {startWithFixedMoves, true, MicroOp / 4},
      {routeThenArrange, false, MicroOp / 4},
      {arrangeThenRoute, false, 0},
      {packForRouting, false, MicroOp / 2, 3},
      {spreadLanes, false, 0, 3},
      {extendThenPack, false, 0, 6},
      {lowerUpperHalves, false, -MicroOp / 4, 3}};

  Expansion Job(Book, Node, Limit, IsThorough);
  if (Job.Lanes.Signs) {
    Job.run(UndoFixed);
  } else if (Job.getBound() < BeyondPairs && Job.getBound() <= Node.OpenLimit) {
    // Every other pair of instructions has been tried.
    Job.run(UndoFully);
  } else {
    for (const Divider &Kind : Partitions)
      Job.run(Kind);
    Job.run(IsThorough ? UndoFully : UndoLikely);
    for (const Divider &Kind : Others)
      Job.run(Kind);
  }
  Node.Open = Job.rankOpen();
  Node.OpenLimit = Limit;
  Node.IsThorough = IsThorough;
}

} // namespace hwfacts::shuffle
