// Where the sources and the results of a shuffle are.

#ifndef HWFACTS_SHUFFLE_PLACEMENT_H
#define HWFACTS_SHUFFLE_PLACEMENT_H

#include "hwfacts/Shuffle/Plan.h"

namespace hwfacts::shuffle {

enum class Placement : uint8_t {
  /// A vector that fills no register is in the low part of one.
  Registers,
  /// In memory, one after another with no gap.
  Array,
  /// Each at an address of its own. A plan's offsets count as if they were an
  /// array, and no access spans two of them.
  Pointers,
  /// The same, where the addresses are a pitch apart.
  Rows
};

struct Placements {
  Placement From = Placement::Registers, To = Placement::Registers;

  bool operator==(const Placements &) const = default;
};

/// The bits of the narrowest register of \p For that holds a vector of
/// \p Wanted, or 0.
unsigned getHoldingBits(const Shuffle &Wanted, const Target &For);

/// \p Wanted between whole registers, as its plan implements it.
Shuffle layOut(const Shuffle &Wanted, Placements Where, const Target &For);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_PLACEMENT_H
