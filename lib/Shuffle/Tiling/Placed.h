// Plans the loads and stores of a shuffle whose vectors are in memory.

#ifndef HWFACTS_SHUFFLE_TILING_PLACED_H
#define HWFACTS_SHUFFLE_TILING_PLACED_H

#include "hwfacts/Shuffle/Placement.h"
#include "hwfacts/Shuffle/Tiling.h"

namespace hwfacts::shuffle {

/// A plan that implements `layOut` of the same arguments. None if \p For cannot
/// access such vectors.
std::optional<Plan> planPlaced(const Shuffle &Wanted, Placements Where,
                               const Target &For, const CorePlanner &PlanCore);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_TILING_PLACED_H
