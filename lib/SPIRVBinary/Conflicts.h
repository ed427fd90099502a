// Finds the blocks that two binaries lay out differently at one set and
// binding.

#ifndef HWFACTS_SPIRVBINARY_CONFLICTS_H
#define HWFACTS_SPIRVBINARY_CONFLICTS_H

#include "hwfacts/SPIRVBinary/Reader.h"

namespace hwfacts::layout {

/// The pairs of different blocks that are compared at one binding. A file that
/// would need more is reported as a conflict.
constexpr size_t MaxComparisons = 2'000'000;

struct Conflict {
  /// The later of the two.
  std::string_view File;
  /// It names the binding, the earlier file, and the first member that differs.
  std::string Message;
};

/// At most one for each file and binding. A block may leave out members that
/// the other has, or name them differently. A file's blocks are adjacent in \p
/// Blocks.
std::vector<Conflict> findConflicts(std::span<const FileBlock> Blocks);

} // namespace hwfacts::layout

#endif // HWFACTS_SPIRVBINARY_CONFLICTS_H
