// Where a block access starts, in a form that tells how far apart two are.

#ifndef HWFACTS_XEGPU_CORNER_H
#define HWFACTS_XEGPU_CORNER_H

#include "hwfacts/XeGPU/Anchors.h"

namespace hwfacts::xe {

class Corner {
public:
  explicit Corner(const BlockAccess &Access);

  /// What the descriptor is made from, or else the last descriptor that it can
  /// be traced to.
  mlir::Value Source;
  /// Equal for two accesses whose corners differ only in `Constant`.
  std::vector<const void *> Frame;
  /// By the dimensions of the block.
  std::array<int64_t, 2> Constant = {};

private:
  void add(llvm::ArrayRef<mlir::OpFoldResult> Offsets);

  size_t Rank;
  /// The parts of the offsets that are not constant.
  std::vector<const void *> Terms[2];
};

} // namespace hwfacts::xe

#endif // HWFACTS_XEGPU_CORNER_H
