// Where the elements of a shuffle are, over several registers.

#ifndef HWFACTS_SHUFFLE_GROUP_LAYOUT_H
#define HWFACTS_SHUFFLE_GROUP_LAYOUT_H

#include "hwfacts/Shuffle/Plan.h"
#include "hwfacts/Shuffle/Search/Goal.h"
#include <vector>

namespace hwfacts::shuffle {

/// The contents of some registers of one shape, in terms of a shuffle's
/// sources.
using Layout = std::vector<Goal>;

/// One result of \p Wanted, or all of them. Its constant lanes become zeros.
Goal getGoal(const Shuffle &Wanted, unsigned Result);
Layout getLayout(const Shuffle &Wanted);

/// The first place where a layout has one element.
struct Element {
  Slot Origin;
  uint8_t Register;
  uint8_t Lane;
};

/// A shuffle over several registers, seen as the elements that it moves.
struct Traffic {
  explicit Traffic(const Layout &Results);

  /// Puts \p E in a lane of \p In, which grows as needed. False if the lane
  /// is taken.
  bool place(Layout &In, const Element &E, unsigned Register,
             unsigned Lane) const {
    if (Register >= In.size())
      In.resize(Register + 1, Blank);
    return In[Register].require(Lane, E.Origin);
  }

  /// The shuffle that takes each element back to where it came from.
  Layout invert() const;

  /// Whether no element leaves its block of \p Lanes lanes.
  bool staysWithin(unsigned Lanes) const;

  Goal Blank;
  /// In order of their origins.
  std::vector<Element> Elements;
  unsigned NumSources = 0;
  unsigned NumResults;
};

/// \p To in terms of the registers of \p From, which has all of its elements.
Layout rebase(const Layout &To, const Layout &From);

/// \p Outer, which is in terms of the registers of \p Inner, in terms of their
/// sources.
Layout substitute(Layout Outer, const Layout &Inner);

/// Narrows and widens all registers alike, as far as they all allow.
void simplify(Layout &Registers, NarrowingRule Rule);

/// Results that have no source in common with the others.
struct Component {
  /// In terms of its own sources.
  Layout Results;
  /// The numbers that its sources and results have in the whole, in order.
  std::vector<unsigned> SourceNumbers;
  std::vector<unsigned> ResultNumbers;
};

std::vector<Component> findComponents(const Layout &Results);

/// About the fewest steps that \p Results can take, found without a search.
unsigned getFewestSteps(const Layout &Results);

/// One more than the last source that \p Registers reads.
unsigned getSourceLimit(const Layout &Registers);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_GROUP_LAYOUT_H
