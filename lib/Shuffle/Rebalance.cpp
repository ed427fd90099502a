// Plans a loop again, away from the ports that it waits for.

#include "hwfacts/Shuffle/Rebalance.h"
#include <algorithm>

namespace hwfacts::shuffle {

/// A shuffle of two registers by one index vector then costs more than the
/// two of one register, and the blend, that can always replace it.
static constexpr unsigned Markup = 4;
/// Each round adds the ports that the last plan crowded.
static constexpr unsigned MaxRounds = 2;

/// What a loop of \p Code costs. Results that it leaves in registers are taken
/// to be stored by the rest of the loop.
static Cost getRound(const Plan &Code, const Target &For) {
  Cost Round = Code.getCost(/*IsInLoop=*/true);
  if (const Form *Store = For.findVectorStore(Code.Bits))
    Round += For.getPrice(*Store) * Code.Results.size();
  return Round;
}

/// Whether \p After saves a larger share of the cycles of \p Before than it
/// adds to their time in the front end.
static bool isFaster(const Cost &After, const Cost &Before) {
  return After.getCycles() < Before.getCycles() &&
         uint64_t(After.getCycles()) * After.Use[FrontEnd] <
             uint64_t(Before.getCycles()) * Before.Use[FrontEnd];
}

/// The ports that a loop of \p Code waits for, if other shuffles could spare
/// them.
static std::optional<unsigned> findCrowded(const Plan &Code,
                                           const Target &For) {
  Cost Round = getRound(Code, For);
  unsigned Busiest = std::ranges::max_element(Round.Use) - Round.Use.begin();
  auto IsCrowding = [&](const Step &S) {
    return S.Is == Step::Move && For.getPrice(*S.What).Use[Busiest];
  };
  auto IsSparing = [&](const Form &F) {
    return F.Does && F.Does->Sizes.BitsOfB && F.Bits == Code.Bits &&
           For.has(F) && !For.getPrice(F).Use[Busiest];
  };
  if (Busiest == FrontEnd || std::ranges::none_of(Code.Steps, IsCrowding) ||
      std::ranges::none_of(For.ISA->Forms, IsSparing))
    return std::nullopt;
  return Busiest;
}

Rebalancer::MarkedUp::MarkedUp(Target For, ResourceSet Dear)
    : Prices(For.Costs->Prices.begin(), For.Costs->Prices.end()),
      Model(*For.Costs) {
  for (Cost &Price : Prices) {
    unsigned Times = 1;
    for (unsigned Resource = 0; Resource != MaxResources; ++Resource)
      if (Dear >> Resource & 1 && Price.Use[Resource])
        Times += Markup - 1;
    Price = Price * Times;
  }
  Model.Prices = Prices;
  For.Costs = &Model;
  Plans.emplace(For);
}

const Planner &Rebalancer::getPlanner(ResourceSet Dear) const {
  std::scoped_lock Guard(Lock);
  return *Planners.try_emplace(Dear, For, Dear).first->second.Plans;
}

Plan Rebalancer::improve(Plan First, const Replanner &Again) const {
  Plan Best = First;
  std::optional<Plan> Last = std::move(First);
  ResourceSet Dear = 0;
  for (unsigned Round = 0; Last && Round != MaxRounds; ++Round) {
    std::optional<unsigned> Crowded = findCrowded(*Last, For);
    if (!Crowded || Dear >> *Crowded & 1)
      break;
    Last = Again(getPlanner(Dear |= ResourceSet(1) << *Crowded));
    if (Last && isFaster(getRound(*Last, For), getRound(Best, For)))
      Best = *Last;
  }
  return Best;
}

} // namespace hwfacts::shuffle
