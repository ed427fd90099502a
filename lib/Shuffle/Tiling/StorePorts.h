// On some CPUs a few shuffles take a port that stores need too. The search sees
// no stores, so it finds those shuffles cheap where they are what a loop waits
// for. It is then asked again, at prices that make them dear.

#ifndef HWFACTS_SHUFFLE_TILING_STOREPORTS_H
#define HWFACTS_SHUFFLE_TILING_STOREPORTS_H

#include "hwfacts/Shuffle/Planner.h"

namespace hwfacts::shuffle {

/// Whether a loop of \p Code waits for a port that its stores share with its
/// shuffles.
bool waitsForStorePort(const Plan &Code, const Target &For);

/// Plans for a target on which the shuffles that take such a port cost more.
class StorePortSparer {
public:
  explicit StorePortSparer(const Target &For);

  const Planner &getPlanner() const { return Plans; }

private:
  std::vector<Cost> Prices;
  CostModel Model;
  Planner Plans;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_TILING_STOREPORTS_H
