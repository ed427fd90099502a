// Chooses the layouts of a kernel in the vector dialect.

#ifndef HWFACTS_GPU_DISTRIBUTE_PLAN_H
#define HWFACTS_GPU_DISTRIBUTE_PLAN_H

#include "hwfacts/GPU/Distribute/Prepare.h"
#include "hwfacts/GPU/Distribute/Routes.h"
#include "hwfacts/GPU/Lanes/Plan.h"

namespace hwfacts::distribute {

/// Contractions decide the layouts, and transfers take whichever they are
/// given. A load is free: it is made once for each layout. `getLayout` gives a
/// store's.
class Plan : public lanes::Plan {
public:
  Plan(const Kernel &Code, const Uniformity &Kinds,
       const TypesOfProducts &Types, const Router &Routes);

  lanes::AnchorKind getAnchorKind(mlir::Operation *Op) const override;
  std::optional<lanes::Footprint>
  getFootprint(mlir::Operation *Anchor) const override;

  const Cover &getCover(mlir::Operation *Product) const {
    return Covers.at(Product);
  }
  /// The cover of a product whose sum the class of \p Leader carries, or null.
  const Cover *findCarriedCover(mlir::Value Leader) const;

private:
  void visit(mlir::Operation *Op) override;
  void place(mlir::Operation *Anchor, const uarch::LaneLayout *Wanted) override;
  uarch::LaneLayout getDefaultLayout(uarch::Shape Extents) const override;

  void placeProduct(mlir::vector::ContractionOp Op);
  /// Roughly the instructions that it takes to make \p Vector in \p Layout, and
  /// to store it from there.
  int64_t priceMaking(mlir::Value Vector, const uarch::LaneLayout &Layout,
                      unsigned Depth) const;
  int64_t priceUsing(mlir::Value Vector, const uarch::LaneLayout &Layout,
                     unsigned Depth) const;
  /// The same for a vector that has a layout already; nothing if it has none.
  /// It \p IsMade in \p Layout, or else needed in it.
  std::optional<int64_t> priceMoving(mlir::Value Vector,
                                     const uarch::LaneLayout &Layout,
                                     bool IsMade) const;

  /// For the result of \p Product, which is yet to be placed.
  int64_t priceProduct(mlir::Operation *Product,
                       const uarch::LaneLayout &Layout) const;

  const TypesOfProducts &Types;
  const Router &Routes;
  llvm::DenseMap<mlir::Operation *, Cover> Covers;
  /// For each product that is yet to be placed.
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<Cover, 0>> Candidates;
};

} // namespace hwfacts::distribute

#endif // HWFACTS_GPU_DISTRIBUTE_PLAN_H
