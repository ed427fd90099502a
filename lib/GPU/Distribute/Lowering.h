// Rewrites a subgroup's contractions and transfers as the code of one lane.

#ifndef HWFACTS_GPU_DISTRIBUTE_LOWERING_H
#define HWFACTS_GPU_DISTRIBUTE_LOWERING_H

#include "hwfacts/GPU/Distribute/Plan.h"
#include "hwfacts/GPU/Lanes/Lowering.h"
#include "hwfacts/GPU/Lanes/Updates.h"

namespace hwfacts::distribute {

class Lowering : public lanes::Lowering {
public:
  Lowering(const Kernel &Code, const Uniformity &Kinds, const Plan &Layouts,
           const Router &Routes, const lanes::CallEffects &Calls);

private:
  mlir::LogicalResult lowerAnchor(mlir::Operation *Op) override;
  mlir::LogicalResult checkCopy(mlir::Operation *Op) override;
  bool isPerLane(mlir::Operation *Op) const override {
    return Kinds.HasThreadCode || Kinds.Divergent.contains(Op);
  }
  llvm::SmallVector<llvm::SmallVector<int64_t>>
  getPieces(mlir::Value Leader, const lanes::LanePart &Part) override;

  /// In LowerProducts.cpp.
  void lowerProduct(mlir::Operation *Op);
  /// In LowerTransfers.cpp. A load returns what it gives.
  lanes::LanePart lowerTransfer(const Transfer &Access,
                                const uarch::LaneLayout &Layout);

  const lanes::Vendor &Maker;
  const Uniformity &Kinds;
  const Plan &Layouts;
  const Router &Routes;
  const lanes::CallEffects &Calls;
  /// An update in place at an address that lanes may or may not share, or null.
  mlir::Operation *UnclearUpdate;
};

} // namespace hwfacts::distribute

#endif // HWFACTS_GPU_DISTRIBUTE_LOWERING_H
