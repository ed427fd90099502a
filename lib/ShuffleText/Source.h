// Writes plans as a header for C and C++, or as a Rust module.

#ifndef HWFACTS_SHUFFLETEXT_SOURCE_H
#define HWFACTS_SHUFFLETEXT_SOURCE_H

#include "hwfacts/Shuffle/Intrinsics.h"
#include "hwfacts/ShuffleText/Masks.h"

namespace hwfacts::shuffle {

/// \p For without the forms for which \p In has no intrinsic. Only its plans
/// can be written in that language. It fails if \p In lacks the whole
/// instruction set.
Result<Target> restrictTo(Language In, Target For);

/// Why a function for \p For cannot be called \p Name, if it cannot.
std::optional<Failure> findNameFault(std::string_view Name, Language In,
                                     const Target &For);

/// Appends an inline function called \p Name, which runs \p Code: the plan for
/// \p Asked with its vectors \p Where.
void printSourceFunction(std::string &Out, Language In, std::string_view Name,
                         const TypedShuffle &Asked, Placements Where,
                         const Plan &Code, const Target &For);

/// Appends a whole file that holds such \p Functions.
void printSourceFile(std::string &Out, Language In, std::string_view Functions,
                     const Target &For);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_SOURCE_H
