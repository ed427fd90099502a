// Rewrites the XeGPU ops of a subgroup as the XeVM ops of one lane.

#ifndef HWFACTS_XEGPU_LOWERING_H
#define HWFACTS_XEGPU_LOWERING_H

#include "hwfacts/GPU/Lanes/Lowering.h"
#include "hwfacts/GPU/Lanes/Updates.h"
#include "hwfacts/GPU/Vendors/XeVM.h"
#include "hwfacts/XeGPU/Merge.h"

namespace hwfacts::xe {

using lanes::Element;
using lanes::Index;
using lanes::LanePart;

class Lowering : public lanes::Lowering {
public:
  Lowering(const Kernel &Code, const lanes::DivergentCode &Kinds,
           const Plan &Layouts, const lanes::CallEffects &Calls)
      : lanes::Lowering(Code, Layouts, {Code.Chip->getSubgroupSize()}),
        Kinds(Kinds), Layouts(Layouts), Calls(Calls),
        Merged(mergeLoads(Code, Layouts)) {}

private:
  /// The fields of a descriptor. That of a `mem_desc` has only the first.
  enum Field { Base, WidthBytes, Height, PitchBytes, Row, Column, NumFields };

  mlir::LogicalResult lowerAnchor(mlir::Operation *Op) override;
  mlir::LogicalResult checkCopy(mlir::Operation *Op) override;
  bool isPerLane(mlir::Operation *Op) const override {
    return Kinds.isThreadCode(Op);
  }
  llvm::SmallVector<mlir::Type> getFieldTypes(mlir::Type Type) override;

  mlir::Value getPointer(mlir::Value OldMemory, uarch::AddressSpace Space) {
    return lanes::getPointer(Builder, Mapping.lookupOrDefault(OldMemory),
                             Space);
  }
  mlir::Value advance(mlir::Value Pointer, mlir::OpFoldResult Count,
                      unsigned Width) {
    return lanes::advance(Builder, Pointer, Count, Width);
  }

  // LowerBlocks.cpp, LowerScattered.cpp and LowerDpas.cpp.
  void lowerDescriptor(mlir::xegpu::CreateNdDescOp Op);
  /// The fields of \p Old, moved by \p Offsets.
  llvm::SmallVector<mlir::Value>
  moveDescriptor(mlir::Value Old, llvm::ArrayRef<mlir::OpFoldResult> Offsets);
  void lowerBlock(const BlockAccess &Access);
  /// Each of these stores \p Part, which is the access's tile, or fills it.
  void moveBlocks(const BlockAccess &Access, const uarch::BlockTile &Tile,
                  LanePart &Part, std::array<int64_t, 2> Shift = {});
  void moveElements(const BlockAccess &Access, LanePart &Part);
  mlir::LogicalResult lowerAtomic(const ScatteredAccess &Access);
  /// The address of the element that an absolute \p Offset counts to.
  mlir::Value toPointer(Element Offset, unsigned Width,
                        uarch::AddressSpace Space);
  mlir::LogicalResult lowerScattered(const ScatteredAccess &Access);
  mlir::LogicalResult lowerPrefetch(mlir::xegpu::PrefetchOp Op);
  mlir::LogicalResult lowerDpas(mlir::xegpu::DpasOp Op);

  const lanes::DivergentCode &Kinds;
  const Plan &Layouts;
  const lanes::CallEffects &Calls;
  llvm::DenseMap<mlir::Operation *, MergedLoad> Merged;
  /// What each merged load gave, by the first of its parts.
  llvm::DenseMap<mlir::Operation *, LanePart> Loaded;
};

/// The control of XeVM that is nearest to the cache hints of \p Op; null if it
/// has none. A level with no hint is uncached.
mlir::Attribute getCacheControl(mlir::Operation *Op, uarch::Access Direction);

} // namespace hwfacts::xe

#endif // HWFACTS_XEGPU_LOWERING_H
