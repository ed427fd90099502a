// Keeps a subgroup's accesses in order once its lanes make them.

#ifndef HWFACTS_GPU_LANES_FENCES_H
#define HWFACTS_GPU_LANES_FENCES_H

#include "hwfacts/GPU/Lanes/Divergence.h"
#include "hwfacts/GPU/Lanes/Plan.h"
#include "hwfacts/GPU/Lanes/Updates.h"

namespace hwfacts::lanes {

/// Puts a fence between two accesses where one lane may write what another
/// reads or writes, unless a barrier is there already. A caller may access
/// anything before and after its call.
void insertFences(const Kernel &Code, const DivergentCode &Kinds,
                  const Plan &Layouts, const CallEffects &Calls);

} // namespace hwfacts::lanes

#endif // HWFACTS_GPU_LANES_FENCES_H
