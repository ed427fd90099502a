// Orders the steps of a plan, and adds up what it costs.

#ifndef HWFACTS_SHUFFLE_FUNCTION_SCHEDULE_H
#define HWFACTS_SHUFFLE_FUNCTION_SCHEDULE_H

#include "hwfacts/Shuffle/Plan.h"

namespace hwfacts::shuffle {

/// Orders the steps of \p Code to keep few values live, and drops those that
/// nothing needs. With \p KeepsPredicate, it first keeps together the steps
/// that read one predicate.
void reorder(Plan &Code, bool KeepsPredicate = false);

/// Fills in the costs of \p Code, after reordering it if it accesses memory or
/// may run short of registers.
void schedule(Plan &Code, const Target &For);

/// What \p S costs, with the instructions that form its address.
Cost getPrice(const Step &S, const Target &For);

/// What each instruction of the function for \p Code costs together, with those
/// that serve the calling convention.
Cost priceAsFunction(const Plan &Code, const Target &For);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_FUNCTION_SCHEDULE_H
