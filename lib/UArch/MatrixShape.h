// Chooses the form of a matrix instruction for a product.

#ifndef HWFACTS_UARCH_MATRIXSHAPE_H
#define HWFACTS_UARCH_MATRIXSHAPE_H

#include "hwfacts/UArch/GPU.h"
#include <functional>

namespace hwfacts::uarch {

struct MatrixShape {
  int64_t M;
  int64_t N;
  int64_t K;

  bool operator==(const MatrixShape &) const = default;
};

/// A x B + C.
struct Product {
  /// The MLIR op that asks for it. If empty, any instruction that one subgroup
  /// runs on fragments will do.
  std::string_view Op;
  MatrixShape Shape;
  /// Null for a type that the tables do not have.
  const Scalar *A;
  const Scalar *B;
  const Scalar *Accumulator;
  unsigned Blocks = 1;
  bool IsSparse = false;
  /// Null if it is not scaled.
  const Scalar *Scale = nullptr;
  /// Zero if any number will do.
  unsigned ScalesPerRow = 0;
  /// One of a row's `BitOperations`; empty if any will do.
  std::string_view BitOperation = {};

  bool isInstructionOf(const Matrix &Row) const;
  bool hasTypesOf(const Matrix &Row) const;
};

/// The row that has \p Wanted as one instruction, or null.
const Matrix *findMatrix(const GPU &Chip, const Product &Wanted);

/// The largest shape that tiles \p Whole and that \p Accept takes. A verified
/// row goes before any other.
std::optional<MatrixShape>
chooseMatrixShape(const GPU &Chip, const Product &Whole,
                  const std::function<bool(const MatrixShape &)> &Accept);

} // namespace hwfacts::uarch

#endif // HWFACTS_UARCH_MATRIXSHAPE_H
