// Chooses among equal encodings so that a function seldom sets a mode.

#ifndef HWFACTS_SHUFFLE_FUNCTION_MODES_H
#define HWFACTS_SHUFFLE_FUNCTION_MODES_H

#include "hwfacts/Shuffle/Function.h"

namespace hwfacts::shuffle {

/// Gives each instruction of \p Code the encoding that makes the whole
/// cheapest, and counts the changes of mode that are left.
void chooseModes(Function &Code, const Target &For);

/// What the changes of mode in \p Code cost.
Cost getModePrice(const Function &Code, const Target &For);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_FUNCTION_MODES_H
