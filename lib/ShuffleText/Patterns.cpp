// The shuffles that have names. Each transposes a matrix that is stored by
// rows.

#include "hwfacts/ShuffleText/Patterns.h"

namespace hwfacts::shuffle {

static std::vector<int> transpose(unsigned Rows, unsigned Columns) {
  std::vector<int> Indices(Rows * Columns);
  for (unsigned I = 0; I != Indices.size(); ++I)
    Indices[I] = I % Rows * Columns + I / Rows;
  return Indices;
}

Shuffle makeShuffle(const VectorType &Type, std::vector<int> Indices) {
  return {Type.Element->StorageBits, Type.Lanes, std::move(Indices),
          Type.Element->IsFloat};
}

Shuffle makeSplit(const VectorType &Type, unsigned Channels) {
  return makeShuffle(Type, transpose(Type.Lanes, Channels));
}

Shuffle makeMerge(const VectorType &Type, unsigned Channels) {
  return makeShuffle(Type, transpose(Channels, Type.Lanes));
}

Shuffle makeTranspose(const VectorType &Type) {
  return makeMerge(Type, Type.Lanes);
}

std::string findPatternName(const Shuffle &Wanted) {
  unsigned Count = Wanted.getNumResults();
  if (Count > 1 && Wanted.Indices == transpose(Wanted.Lanes, Count))
    return Count == Wanted.Lanes ? "transpose"
                                 : "split:" + std::to_string(Count);
  if (Count > 1 && Wanted.Indices == transpose(Count, Wanted.Lanes))
    return "merge:" + std::to_string(Count);
  return "";
}

} // namespace hwfacts::shuffle
