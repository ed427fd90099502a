// The search weighs each instruction by itself, and sees no loads or stores. So
// it may crowd one group of ports while others idle. A loop is then planned
// again, at prices that make the crowded ports dear.

#ifndef HWFACTS_SHUFFLE_REBALANCE_H
#define HWFACTS_SHUFFLE_REBALANCE_H

#include "hwfacts/Shuffle/Planner.h"
#include <functional>
#include <map>
#include <mutex>
#include <optional>

namespace hwfacts::shuffle {

/// Many threads may use it at once.
class Rebalancer {
public:
  /// Plans the same shuffle with the given planner, at the target's real
  /// prices.
  using Replanner = std::function<std::optional<Plan>(const Planner &)>;

  explicit Rebalancer(const Target &For) : For(For) {}

  /// \p First, or a plan from \p Again whose loop takes fewer cycles.
  Plan improve(Plan First, const Replanner &Again) const;

private:
  /// Bit N stands for resource N.
  using ResourceSet = uint32_t;

  /// A planner to which the instructions that use some resources cost more.
  struct MarkedUp {
    MarkedUp(Target For, ResourceSet Dear);

    std::vector<Cost> Prices;
    CostModel Model;
    std::optional<Planner> Plans;
  };

  const Planner &getPlanner(ResourceSet Dear) const;

  const Target For;
  mutable std::mutex Lock;
  mutable std::map<ResourceSet, MarkedUp> Planners;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_REBALANCE_H
