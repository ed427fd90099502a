// Tells the code of the subgroup from the code that is each lane's already.

#ifndef HWFACTS_GPU_DISTRIBUTE_UNIFORMITY_H
#define HWFACTS_GPU_DISTRIBUTE_UNIFORMITY_H

#include "hwfacts/GPU/Lanes/Divergence.h"

namespace hwfacts::distribute {

/// A kernel may mix the two, as when each thread copies a part of a tile that
/// the subgroup then multiplies. Vectors that reach each other through ops are
/// of one kind: the subgroup's if they reach a contraction, or depend on no
/// thread's ID.
struct Uniformity : lanes::DivergentCode {
  /// Reports a contraction whose vectors plainly differ from lane to lane.
  /// Copies the constants that both kinds use.
  static mlir::FailureOr<Uniformity> analyze(const Kernel &Code);

  /// Whether \p Op makes or uses a vector of the subgroup.
  bool hasSharedVectors(mlir::Operation *Op) const;

  /// Whether some op uses memory by each thread's own ID.
  bool HasThreadCode = false;
  llvm::DenseSet<mlir::Value> PerLane;
};

} // namespace hwfacts::distribute

#endif // HWFACTS_GPU_DISTRIBUTE_UNIFORMITY_H
