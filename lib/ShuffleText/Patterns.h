// The shuffles that have names.

#ifndef HWFACTS_SHUFFLETEXT_PATTERNS_H
#define HWFACTS_SHUFFLETEXT_PATTERNS_H

#include "hwfacts/Shuffle/Plan.h"

namespace hwfacts::shuffle {

/// A shuffle of \p Type's elements with these \p Indices.
Shuffle makeShuffle(const VectorType &Type, std::vector<int> Indices);

/// From \p Channels registers of interleaved elements to one for each channel.
Shuffle makeSplit(const VectorType &Type, unsigned Channels);

/// From one register for each of \p Channels to as many of interleaved
/// elements.
Shuffle makeMerge(const VectorType &Type, unsigned Channels);

/// From the rows of a square to its columns.
Shuffle makeTranspose(const VectorType &Type);

/// Such as "split:3", if \p Wanted is a pattern of several vectors; or empty.
std::string findPatternName(const Shuffle &Wanted);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_PATTERNS_H
