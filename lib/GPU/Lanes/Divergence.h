// Finds the values that differ from lane to lane.

#ifndef HWFACTS_GPU_LANES_DIVERGENCE_H
#define HWFACTS_GPU_LANES_DIVERGENCE_H

#include "hwfacts/GPU/Carriers.h"
#include "hwfacts/GPU/Target.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Dominance.h"

namespace hwfacts::lanes {

enum class Variation {
  None,
  /// As for a thread's ID along y: the same in all lanes if the kernel is
  /// launched as its author means it to be.
  Possible,
  Sure,
};

struct DivergentCode {
  /// Whether \p Op plainly depends on each thread's own ID.
  bool isThreadCode(mlir::Operation *Op) const {
    return Divergent.contains(Op) && !Unclear.contains(Op);
  }

  /// The ops that lanes may run with different operands, or not all run.
  llvm::DenseSet<mlir::Operation *> Divergent;
  /// Those of them that may as well be the same in all lanes.
  llvm::DenseSet<mlir::Operation *> Unclear;
  /// The blocks that not all lanes may run.
  llvm::DenseSet<mlir::Block *> DivergentBlocks;
};

/// A divergence analysis: forwards along data and control dependences.
class Divergence {
public:
  Divergence(const Kernel &Code, const Carriers &Flow);

  Variation of(mlir::Value Given) const { return Values.lookup(Given); }
  /// By its operands, and by the control flow around it.
  Variation of(mlir::Operation *Op) const { return Ops.lookup(Op); }
  /// Whether only some lanes may run it.
  Variation of(mlir::Block &Part) const {
    return Part.empty() ? Variation::None : Controls.lookup(&Part.back());
  }
  DivergentCode collect() const;

private:
  Variation ofThreadID(mlir::gpu::Dimension Along) const;
  Variation ofSource(mlir::Operation *Op) const;
  bool isSubgroupID(mlir::Operation *Op) const;
  bool isMultiple(mlir::OpFoldResult Number) const;
  bool dropsLane(mlir::AffineExpr Expr,
                 mlir::affine::AffineApplyOp Apply) const;
  bool dropsLane(mlir::OpResult Result) const;
  void raise(mlir::Value Given, Variation Level);
  void raiseOp(mlir::Operation *Op, Variation Level);
  void raiseControl(mlir::Operation *Op, Variation Level);
  void raiseBranch(mlir::Block *From, Variation Level);
  void visit(mlir::OpOperand &Use, Variation Level);

  const Carriers &Flow;
  mlir::Operation *Root;
  int64_t Lanes;
  /// Only a product says that the kernel is a subgroup's.
  bool HasProduct;
  llvm::DenseMap<mlir::Value, Variation> Values;
  llvm::DenseMap<mlir::Operation *, Variation> Ops, Controls;
  llvm::SmallVector<mlir::Value> Pending;
  mlir::PostDominanceInfo PostDominators;
};

} // namespace hwfacts::lanes

#endif // HWFACTS_GPU_LANES_DIVERGENCE_H
