// Rewrites a subgroup-level kernel as the code of one lane.

#ifndef HWFACTS_GPU_LANES_LOWERING_H
#define HWFACTS_GPU_LANES_LOWERING_H

#include "hwfacts/GPU/Lanes/LaneBuilder.h"
#include "hwfacts/GPU/Lanes/Plan.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace hwfacts::lanes {

/// Builds a new body beside the old one, which stays as it is after an error. A
/// subclass lowers the anchors.
class Lowering {
public:
  virtual ~Lowering() = default;

  mlir::LogicalResult run();

protected:
  Lowering(const Kernel &Code, const Plan &Layouts, Subgroup Lanes);

  virtual mlir::LogicalResult lowerAnchor(mlir::Operation *Op) = 0;
  /// Reports why each lane cannot run a copy of \p Op, if so.
  virtual mlir::LogicalResult checkCopy(mlir::Operation *Op);
  /// Whether \p Op is one lane's code already.
  virtual bool isPerLane(mlir::Operation *) const { return false; }
  /// The types of the scalars that stand for a value of \p Type, such as a
  /// descriptor; none if it stays one value.
  virtual llvm::SmallVector<mlir::Type> getFieldTypes(mlir::Type) { return {}; }
  /// The positions in each of the values that carry \p Part for the class of
  /// \p Leader. They follow the instructions, so that a loop regroups nothing.
  virtual llvm::SmallVector<llvm::SmallVector<int64_t>>
  getPieces(mlir::Value Leader, const LanePart &Part);

  /// Records the lane's part of \p Old, and converts it for each other use.
  void define(mlir::Value Old, LanePart Part);
  /// \p Layout is one that the plan uses \p Old in.
  LanePart get(mlir::Value Old, const uarch::LaneLayout &Layout);
  mlir::Value getIndex(mlir::OpFoldResult Old);

  const Kernel &Code;
  mlir::Region Body;
  LaneBuilder Builder;
  /// Blocks, scalars, and the vectors that each lane has whole.
  mlir::IRMapping Mapping;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<LanePart, 1>> Held;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<mlir::Value>> FieldsOf;

private:
  // Control flow, and values: Lowering.cpp.
  mlir::LogicalResult lowerRegion(mlir::Region &Old, mlir::Region &New);
  mlir::LogicalResult lower(mlir::Operation *Op);
  /// Copies an op that each lane runs whole, with its regions.
  mlir::LogicalResult copy(mlir::Operation *Op);
  /// Has the first lane run an atomic for the subgroup.
  void lowerAtomic(mlir::Operation *Op);
  /// Gives the function's type the fields of its descriptors.
  void expandSignature(mlir::FunctionOpInterface Function);
  /// An op like \p Op, with empty regions.
  mlir::Operation *recreate(mlir::Operation *Op, mlir::ValueRange Operands,
                            mlir::TypeRange Results);
  /// The types that stand for a block argument, or for a result of a copied op.
  llvm::SmallVector<mlir::Type> getTypes(mlir::Value Old);
  /// Takes the values that stand for \p Old off the front of \p New.
  void bind(mlir::Value Old, mlir::ValueRange &New);
  /// Appends the values that stand for an operand of a copied op.
  void pass(mlir::OpOperand &Old, llvm::SmallVectorImpl<mlir::Value> &New);
  /// Why \p Given cannot be given to or taken from code that is not lowered.
  mlir::LogicalResult checkBoundary(mlir::Operation *Op, mlir::Value Given);

  // Ops on vectors: LowerVectors.cpp and LowerReductions.cpp.
  mlir::LogicalResult lowerVectorOp(mlir::Operation *Op);
  LanePart lowerGenerator(mlir::Operation *Op, LanePart Part);
  LanePart lowerElementwise(mlir::OpResult Old, LanePart Part);
  LanePart lowerMove(mlir::Operation *Op, LanePart Part);
  LanePart lowerBitCast(mlir::Operation *Op, const uarch::LaneLayout &Layout);
  LanePart lowerReduction(mlir::Operation *Op);

  const Plan &Layouts;
  const Carriers &Flow;
};

/// Whether lanes can compute with \p Type as it is. LLVM has no tf32, and no
/// integers with a sign.
bool isComputable(mlir::Type Type);

/// The number that leaves another as it is under \p Kind.
mlir::TypedAttr getNeutral(mlir::vector::CombiningKind Kind, mlir::Type Number);

/// Takes back any promise of \p Reduction that its terms are finite numbers,
/// which a neutral one need not be.
void admitNeutral(mlir::Operation *Reduction);

} // namespace hwfacts::lanes

#endif // HWFACTS_GPU_LANES_LOWERING_H
