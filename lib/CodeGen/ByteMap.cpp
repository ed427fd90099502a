// Puts maps of bytes in canonical order, and gives them to the planner.

#include "hwfacts/CodeGen/ByteMap.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;
using hwfacts::shuffle::Shuffle;

namespace hwfacts::codegen {

static ByteOrigin getFirstCopy(const ByteMap &Bytes) {
  auto First = find_if(Bytes, [](ByteOrigin Byte) { return Byte.isCopy(); });
  return First == Bytes.end() ? ByteOrigin() : *First;
}

void sortResults(MutableArrayRef<int> Results,
                 function_ref<const ByteMap &(int)> GetMap) {
  sort(Results, [&](int A, int B) {
    return std::pair(getFirstCopy(GetMap(A)), A) <
           std::pair(getFirstCopy(GetMap(B)), B);
  });
}

SmallVector<int> renumberSources(MutableArrayRef<ByteMap> Results) {
  SmallVector<int> Old;
  SmallDenseMap<int, int16_t, 16> Numbers;
  for (ByteMap &Bytes : Results)
    for (ByteOrigin &Byte : Bytes) {
      if (!Byte.isCopy())
        continue;
      auto [Known, IsNew] = Numbers.try_emplace(Byte.Source, Old.size());
      if (IsNew)
        Old.push_back(Byte.Source);
      Byte.Source = Known->second;
    }
  return Old;
}

void setIndices(shuffle::Movement &Wanted, ArrayRef<ByteMap> Results) {
  SmallVector<int> Starts{0};
  for (const shuffle::Buffer &Source : Wanted.Sources)
    Starts.push_back(Starts.back() + Source.Bytes);
  for (const ByteMap &Bytes : Results)
    for (ByteOrigin Byte : Bytes) {
      bool IsLiteral = Byte.Source == ByteOrigin::Literal;
      Wanted.Literals.push_back(IsLiteral ? Byte.Offset : 0);
      Wanted.Indices.push_back(Byte.isCopy() ? Starts[Byte.Source] + Byte.Offset
                               : !IsLiteral  ? Shuffle::Undefined
                               : Byte.Offset ? Shuffle::Literal
                                             : Shuffle::Zero);
    }
  if (!is_contained(Wanted.Indices, Shuffle::Literal))
    Wanted.Literals.clear();
}

} // namespace hwfacts::codegen
