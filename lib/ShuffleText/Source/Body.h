// Writes the steps of a plan as calls of intrinsics.

#ifndef HWFACTS_SHUFFLETEXT_SOURCE_BODY_H
#define HWFACTS_SHUFFLETEXT_SOURCE_BODY_H

#include "hwfacts/ShuffleText/Source/Writer.h"

namespace hwfacts::shuffle {

/// Appends the function \p Head, whose \p Code is the plan for \p Wanted.
void printSteps(std::string &Out, Writer &Syntax, const Spelling &Spelled,
                const Signature &Head, const Shuffle &Wanted, const Plan &Code,
                const Target &For);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_SOURCE_BODY_H
