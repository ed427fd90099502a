// Joins the accesses and the plans of a tiling into one plan.

#ifndef HWFACTS_SHUFFLE_TILING_LINK_H
#define HWFACTS_SHUFFLE_TILING_LINK_H

#include "hwfacts/Shuffle/Tiling.h"

namespace hwfacts::shuffle {

/// Where each buffer starts among the sources, and among the results.
struct BufferOffsets {
  std::vector<unsigned> Sources, Results;
};

/// The one reader of \p Loaded, if it can read memory itself for no more than
/// \p Load would cost; or else null.
const Step *findFolder(const Plan &Code, Value Loaded, const Form &Load,
                       bool IsAligned, const Target &For);

/// The priced plan for \p Tiles. Registers that are not loaded are its sources,
/// and those that are not stored are its results.
Plan link(std::span<const Tile> Tiles, const Movement &Wanted,
          const Target &For, const BufferOffsets &Offsets);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_TILING_LINK_H
