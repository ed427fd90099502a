// Chooses an instruction for each XeGPU op of a kernel.

#ifndef HWFACTS_XEGPU_PLAN_H
#define HWFACTS_XEGPU_PLAN_H

#include "hwfacts/GPU/Alignment.h"
#include "hwfacts/GPU/Lanes/Plan.h"
#include "hwfacts/XeGPU/Anchors.h"
#include "hwfacts/XeGPU/Descriptors.h"

namespace hwfacts::xe {

/// Lane-level ops are left out. `getLayout` gives that of the data of a
/// scattered access, and of the tile of a block access with no instruction.
class Plan : public lanes::Plan {
public:
  Plan(const Kernel &Code, const Misfits &Unfit,
       mlir::SymbolTableCollection &Symbols)
      : lanes::Plan(Code), Alignments(Code.Op, Symbols), Unfit(Unfit) {}

  lanes::AnchorKind getAnchorKind(mlir::Operation *Op) const override;
  std::optional<lanes::Footprint>
  getFootprint(mlir::Operation *Anchor) const override;
  lanes::VectorOpKind classify(mlir::Operation *Op) const override;

  const AlignmentAnalysis &getAlignments() const { return Alignments; }
  /// Null if each lane makes its own accesses instead.
  const uarch::BlockTile *findTile(const BlockAccess &Access) const;
  /// Null if the access breaks no rule on addresses.
  const Misfit *findMisfit(mlir::Operation *Op) const;
  bool hasLayout(mlir::Operation *Op) const { return Layouts.contains(Op); }
  const DpasTile &getTile(mlir::xegpu::DpasOp Op) const {
    return Products.at(Op);
  }

private:
  void visit(mlir::Operation *Op) override;
  void place(mlir::Operation *Anchor, const uarch::LaneLayout *Wanted) override;
  bool fits(mlir::Type Type) const override;

  void readGivenLayouts(mlir::Operation *Op);
  void placeProduct(mlir::xegpu::DpasOp Op);
  void placeBlock(const BlockAccess &Access, const uarch::LaneLayout *Wanted);
  void placeScattered(const ScatteredAccess &Access,
                      const uarch::LaneLayout *Wanted);

  AlignmentAnalysis Alignments;
  const Misfits &Unfit;
  llvm::DenseMap<mlir::Operation *, uarch::BlockTile> Blocks;
  llvm::DenseMap<mlir::Operation *, DpasTile> Products;
};

} // namespace hwfacts::xe

#endif // HWFACTS_XEGPU_PLAN_H
