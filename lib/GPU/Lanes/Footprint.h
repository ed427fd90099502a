// What one access may touch, and which lane touches it.

#ifndef HWFACTS_GPU_LANES_FOOTPRINT_H
#define HWFACTS_GPU_LANES_FOOTPRINT_H

#include "hwfacts/UArch/GPU.h"
#include "hwfacts/UArch/LaneLayout.h"
#include "mlir/IR/OpDefinition.h"

namespace hwfacts::lanes {

/// Indices from `Base + Offset` on; `Base` is null for a constant.
struct Interval {
  static Interval from(mlir::OpFoldResult Start, int64_t Size);

  bool operator==(const Interval &) const = default;

  mlir::Value Base;
  int64_t Offset, Size;
};

struct Footprint {
  /// Somewhere in \p Memory; anywhere at all if that is no memref.
  static Footprint of(mlir::Value Memory, bool Writes);
  static Footprint ofAnything() { return {.Writes = true}; }

  /// Null if it may be any.
  mlir::Value Buffer;
  std::optional<uarch::AddressSpace> Space;
  bool Writes = false;
  /// Equal for two accesses whose boxes count from one origin with the same
  /// strides. Empty if the box is not known.
  std::vector<const void *> Frame;
  llvm::SmallVector<Interval, 2> Box;
  /// By the dimensions of the box; empty unless one lane accesses each element.
  uarch::LaneLayout Owners;
  /// Whether the author wrote it for each thread.
  bool IsThreadCode = false;
};

} // namespace hwfacts::lanes

#endif // HWFACTS_GPU_LANES_FOOTPRINT_H
