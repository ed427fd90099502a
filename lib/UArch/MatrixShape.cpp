// Chooses forms of matrix instructions.

#include "hwfacts/UArch/MatrixShape.h"
#include <algorithm>

namespace hwfacts::uarch {

bool Product::isInstructionOf(const Matrix &Row) const {
  const MatrixInstruction &Is = *Row.Instruction;
  return !Row.Scale == !Scale && Row.IsSparse == IsSparse &&
         (Op.empty() ? Is.Subgroups == 1 && !Is.IsOpaque : Is.hasOp(Op));
}

bool Product::hasTypesOf(const Matrix &Row) const {
  return Row.Inputs.contains(A) && Row.Inputs.contains(B) &&
         Row.Accumulators.contains(Accumulator) && Row.Scale == Scale &&
         (!ScalesPerRow || Row.ScalesPerRow == ScalesPerRow) &&
         (BitOperation.empty() || Row.BitOperations.empty() ||
          Row.BitOperations.contains(BitOperation));
}

const Matrix *findMatrix(const GPU &Chip, const Product &Wanted) {
  auto [M, N, K] = Wanted.Shape;
  auto Has = [](Sizes Choices, int64_t Size) {
    return std::ranges::count(Choices, Size);
  };
  for (const Matrix &Row : Chip.Matrices)
    if (Row.K == K && Row.Blocks == Wanted.Blocks && Has(Row.M, M) &&
        Has(Row.N, N) && Wanted.isInstructionOf(Row) && Wanted.hasTypesOf(Row))
      return &Row;
  return nullptr;
}

std::optional<MatrixShape>
chooseMatrixShape(const GPU &Chip, const Product &Whole,
                  const std::function<bool(const MatrixShape &)> &Accept) {
  std::optional<MatrixShape> Best;
  std::pair<bool, int64_t> BestRank;
  for (const Matrix &Row : Chip.Matrices) {
    if (!Whole.isInstructionOf(Row) || !Whole.hasTypesOf(Row) ||
        Row.Blocks != Whole.Blocks || Whole.Shape.K % Row.K)
      continue;
    for (int64_t M : Row.M)
      for (int64_t N : Row.N) {
        MatrixShape Tile = {M, N, Row.K};
        std::pair Rank(Row.From->Verified, M * N * Row.K);
        if (Whole.Shape.M % M == 0 && Whole.Shape.N % N == 0 &&
            Rank > BestRank && Accept(Tile)) {
          Best = Tile;
          BestRank = Rank;
        }
      }
  }
  return Best;
}

} // namespace hwfacts::uarch
