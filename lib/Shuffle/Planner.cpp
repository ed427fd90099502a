// Checks a shuffle, has it planned, and checks the plan.

#include "hwfacts/Shuffle/Planner.h"
#include "hwfacts/Shuffle/Function.h"
#include "hwfacts/Shuffle/Function/Schedule.h"
#include "hwfacts/Shuffle/Group/GroupPlanner.h"
#include "hwfacts/Shuffle/Literals.h"
#include "hwfacts/Shuffle/Rebalance.h"
#include "hwfacts/Shuffle/Search/Lower.h"
#include "hwfacts/Shuffle/Search/Overlay.h"
#include "hwfacts/Shuffle/Tiling/Placed.h"
#include "hwfacts/Shuffle/Trace.h"
#include <map>

namespace hwfacts::shuffle {

Planner::Planner(const Target &For)
    : Moves(std::make_unique<Repertoire>(For)),
      Balance(std::make_unique<Rebalancer>(For)) {}

Planner::~Planner() = default;

const Target &Planner::getTarget() const { return Moves->For; }

static bool hasLiterals(const Shuffle &Wanted) {
  return std::ranges::count(Wanted.Indices, Shuffle::Literal);
}

static std::optional<Failure>
findFault(const Shuffle &Wanted, const Target &For, bool MayBeNarrow = false) {
  using std::to_string;
  if (Wanted.ElementBits < 8 || !std::has_single_bit(Wanted.ElementBits))
    return Failure{
        "elements of " + to_string(Wanted.ElementBits) +
        " bits cannot be shuffled; the size must be a power of two, from 8"};
  uint64_t Bits = uint64_t(Wanted.ElementBits) * Wanted.Lanes;
  if (!Bits || !getHoldingBits(Wanted, For) ||
      (!MayBeNarrow && !For.findRegisters(Bits)))
    return Failure{"the target has no registers of " + to_string(Bits) +
                   " bits"};
  if (Wanted.Indices.empty() || Wanted.Indices.size() % Wanted.Lanes)
    return Failure{to_string(Wanted.Indices.size()) +
                   " indices do not fill registers of " +
                   to_string(Wanted.Lanes) + " lanes"};
  if (Wanted.Indices.size() / Wanted.Lanes > MaxRegisters)
    return Failure{"a shuffle has at most " + to_string(MaxRegisters) +
                   " results"};
  for (int Index : Wanted.Indices)
    if (Index < Shuffle::Literal || Index >= int(MaxRegisters * Wanted.Lanes))
      return Failure{"index " + to_string(Index) + " is outside the " +
                     to_string(MaxRegisters) +
                     " sources that a shuffle may have"};
  if (hasLiterals(Wanted) &&
      Wanted.Literals.size() != Wanted.Indices.size() * Wanted.ElementBits / 8)
    return Failure{"a shuffle with a literal lane needs a byte of 'Literals' "
                   "for each byte of its results"};
  return std::nullopt;
}

static Preferences getPreferences(const Shuffle &Wanted) {
  return {Wanted.IsFloat, Wanted.IsInLoop};
}

static std::optional<Plan> planOne(const Shuffle &Wanted, unsigned NumSources,
                                   const Repertoire &Moves, Log Why) {
  Search Solver(Moves, Wanted.IsInLoop ? Pricing::Shared : Pricing::Alone, Why);
  Builder Code(Moves, Wanted.getBits(), NumSources, getPreferences(Wanted));
  std::optional<Value> Found =
      lower(getGoal(Wanted, 0), std::array{0, 1}, Solver, Code);
  return Found ? std::optional(Code.finish({*Found})) : std::nullopt;
}

static std::optional<Plan> planPlain(const Shuffle &Wanted,
                                     const Repertoire &Moves, Log Why) {
  unsigned NumSources = Wanted.getNumSources();
  return takesPointers(NumSources, Wanted.getNumResults())
             ? planGroup(getLayout(Wanted), Moves, getPreferences(Wanted), Why)
             : planOne(Wanted, NumSources, Moves, Why);
}

/// The search does not see changes of mode, so it also runs in each mode alone.
static std::optional<Plan> planInModes(const Shuffle &Wanted,
                                       const Repertoire &Moves, Log Why) {
  Tournament Best(Moves.For, Wanted.IsInLoop);
  Best.enter(planPlain(Wanted, Moves, Why));
  unsigned Bytes = 0, LaneBytes = MaxBytes, NumSources = Wanted.getNumSources();
  for (unsigned I = 0; I != Wanted.getNumResults(); ++I) {
    Goal Lanes = getGoal(Wanted, I);
    Lanes.narrow(Moves.Narrowing);
    Lanes.widen();
    Bytes = std::max(Bytes, Lanes.getBytes());
    LaneBytes = std::min(LaneBytes, Lanes.getLaneBytes());
  }
  for (const std::unique_ptr<Repertoire> &InMode : Moves.InEachMode) {
    if (InMode->Narrowing.MinBytes != Bytes || InMode->ElementBytes > LaneBytes)
      continue;
    Best.enter(planPlain(Wanted, *InMode, Why));
    if (!takesPointers(NumSources, Wanted.getNumResults()))
      enterOverlays(getGoal(Wanted, 0), NumSources, Moves, *InMode,
                    getPreferences(Wanted), Best);
  }
  return std::move(Best.Winner);
}

static Result<Plan> check(std::optional<Plan> Code, const Shuffle &Wanted,
                          const Target &For) {
  if (!Code && For.WrittenIn)
    return Failure{"the target's instructions that have an intrinsic "
                   "('AsCall') leave it no way to do this shuffle"};
  if (!Code)
    return Failure{"the target's features leave it no way to do this shuffle"};
  if (!implements(*Code, Wanted))
    return Failure{
        "the plan for this shuffle fails its check, which is a bug in hwfacts"};
  return std::move(*Code);
}

Result<Plan> Planner::plan(const Shuffle &Wanted, std::string *Debug) const {
  if (std::optional<Failure> Fault = findFault(Wanted, Moves->For))
    return *Fault;
  auto PlanPlain = [&](const Shuffle &Plain) {
    return (Moves->For.ISA->SetMode ? planInModes : planPlain)(Plain, *Moves,
                                                               Debug);
  };
  return check(hasLiterals(Wanted) ? planWithLiterals(Wanted, *Moves, PlanPlain)
                                   : PlanPlain(Wanted),
               Wanted, Moves->For);
}

Result<Plan> Planner::plan(const Shuffle &Wanted, Placements Where,
                           std::string *Debug) const {
  const Target &For = Moves->For;
  if (std::optional<Failure> Fault =
          findFault(Wanted, For, /*MayBeNarrow=*/true))
    return *Fault;
  Shuffle Laid = layOut(Wanted, Where, For);
  if (Where == Placements()) {
    Result<Plan> First = plan(Laid, Debug);
    if (!First || !Wanted.IsInLoop || First->Results.size() == 1)
      return First;
    auto PlanWith = [&](const Planner &Plans) -> std::optional<Plan> {
      Result<Plan> Other = Plans.plan(Laid, Debug);
      if (!Other)
        return std::nullopt;
      schedule(*Other, For);
      return std::move(*Other);
    };
    return check(Balance->improve(std::move(*First), PlanWith), Laid, For);
  }

  std::map<Shuffle, std::shared_ptr<const Plan>> Cores;
  auto PlanWith = [&](const Planner &Plans) {
    Cores.clear();
    return planPlaced(Wanted, Where, For, [&](const Shuffle &Core) {
      auto [Known, IsNew] = Cores.try_emplace(Core);
      if (IsNew)
        if (Result<Plan> Code = Plans.plan(Core, Debug))
          Known->second = std::make_shared<const Plan>(std::move(*Code));
      return Known->second;
    });
  };
  std::optional<Plan> Placed = PlanWith(*this);
  if (Placed && Wanted.IsInLoop)
    return check(Balance->improve(std::move(*Placed), PlanWith), Laid, For);
  if (!Placed && Cores.empty())
    return Failure{"the target has no loads and stores for vectors of " +
                   std::to_string(Wanted.getBits()) + " bits"};
  return check(std::move(Placed), Laid, For);
}

} // namespace hwfacts::shuffle
