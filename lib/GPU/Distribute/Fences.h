// Keeps a subgroup's accesses in order once its lanes make them.

#ifndef HWFACTS_GPU_DISTRIBUTE_FENCES_H
#define HWFACTS_GPU_DISTRIBUTE_FENCES_H

#include "hwfacts/GPU/Distribute/Plan.h"
#include "hwfacts/GPU/Distribute/Updates.h"

namespace hwfacts::distribute {

/// Puts a fence between two accesses where one lane may write what another
/// reads or writes, unless a barrier is there already.
/// If \p IsCalled, its callers may access anything before and after it.
void insertFences(const Kernel &Code, const Uniformity &Kinds,
                  const Plan &Layouts, const CallEffects &Calls, bool IsCalled);

} // namespace hwfacts::distribute

#endif // HWFACTS_GPU_DISTRIBUTE_FENCES_H
