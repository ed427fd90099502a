// Says where each byte of a value comes from.
//
// Groups, chains and widened loops put their maps in one *canonical order*:
// the results by the first byte that each reads, and then the sources as those
// read them. So equal moves share a plan, and a split or a merge looks like
// one.

#ifndef HWFACTS_CODEGEN_BYTEMAP_H
#define HWFACTS_CODEGEN_BYTEMAP_H

#include "hwfacts/Shuffle/Tiling.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <compare>
#include <cstdint>
#include <vector>

namespace hwfacts::codegen {

/// Where one byte of a value comes from.
struct ByteOrigin {
  static constexpr int16_t Undefined = -1;
  static constexpr int16_t Literal = -2;

  /// The number of a source, or one of the above.
  int16_t Source = Undefined;
  /// Where it is in its source, or the value of a literal.
  uint16_t Offset = 0;

  static ByteOrigin literal(unsigned Value) {
    return {Literal, uint8_t(Value)};
  }
  bool isCopy() const { return Source >= 0; }
  auto operator<=>(const ByteOrigin &) const = default;
};

using ByteMap = std::vector<ByteOrigin>;

/// Sorts the numbers of \p Results by the first byte that each reads.
void sortResults(llvm::MutableArrayRef<int> Results,
                 llvm::function_ref<const ByteMap &(int)> GetMap);

/// Numbers the sources of \p Results in the order in which they are first read.
/// Returns the old number of each.
llvm::SmallVector<int> renumberSources(llvm::MutableArrayRef<ByteMap> Results);

/// Puts \p Results and their \p Maps in order, then \p Sources, and drops the
/// sources that are not read.
template <typename ResultT, typename SourceT>
void putInOrder(llvm::SmallVectorImpl<ResultT> &Results,
                llvm::SmallVectorImpl<ByteMap> &Maps,
                llvm::SmallVectorImpl<SourceT> &Sources) {
  auto Take = [](auto &Items, llvm::ArrayRef<int> Order) {
    Items = llvm::map_to_vector(
        Order, [&](int Index) { return std::move(Items[Index]); });
  };
  auto Order = llvm::to_vector(llvm::seq<int>(Maps.size()));
  sortResults(Order, [&](int Index) -> const ByteMap & { return Maps[Index]; });
  Take(Results, Order);
  Take(Maps, Order);
  Take(Sources, renumberSources(Maps));
}

/// Sets the indices and literals of \p Wanted, which has its sources already.
void setIndices(shuffle::Movement &Wanted, llvm::ArrayRef<ByteMap> Results);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_BYTEMAP_H
