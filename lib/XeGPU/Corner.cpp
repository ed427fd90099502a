// Splits the offsets of a block access into constants and the rest.

#include "hwfacts/XeGPU/Corner.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace hwfacts::xe {

/// How many sums and descriptor updates an offset is followed through.
constexpr unsigned MaxDepth = 16;

void Corner::add(ArrayRef<OpFoldResult> Offsets) {
  for (auto [Dim, Given] : llvm::enumerate(Offsets.take_back(Rank))) {
    // Offsets are 32 bits in a block, so sums of such terms cannot overflow.
    auto Absorb = [&, Dim = Dim](OpFoldResult Term) {
      std::optional<int64_t> Known = getConstantIntValue(Term);
      bool Fits = Known && llvm::isInt<32>(*Known);
      Constant[Dim] += Fits ? *Known : 0;
      return Fits;
    };
    OpFoldResult Term = Given;
    for (unsigned Depth = 0; Depth != MaxDepth && isa<Value>(Term); ++Depth) {
      auto Sum = cast<Value>(Term).getDefiningOp<arith::AddIOp>();
      if (!Sum || !Absorb(Sum.getRhs()))
        break;
      Term = Sum.getLhs();
    }
    if (!Absorb(Term))
      Terms[Dim].push_back(Term.getOpaqueValue());
  }
}

Corner::Corner(const BlockAccess &Access)
    : Rank(Access.Descriptor.getType().getRank()) {
  assert(Rank <= Constant.size() && "the plan refuses other blocks");
  add(Access.Offsets);
  Value Descriptor = Access.Descriptor;
  for (unsigned Depth = 0; Depth != MaxDepth; ++Depth) {
    auto Update = Descriptor.getDefiningOp<xegpu::UpdateNdOffsetOp>();
    if (!Update)
      break;
    add(Update.getMixedOffsets());
    Descriptor = Update.getTensorDesc();
  }
  auto Create = Descriptor.getDefiningOp<xegpu::CreateNdDescOp>();
  Source = Create ? Create.getSource() : Descriptor;
  Frame = {Source.getAsOpaquePointer(),
           getElementTypeOrSelf(Descriptor).getAsOpaquePointer()};
  auto Share = [&](ArrayRef<OpFoldResult> Numbers) {
    for (OpFoldResult Number : Numbers)
      Frame.push_back(Number.getOpaqueValue());
    Frame.push_back(nullptr);
  };
  if (Create) {
    SmallVector<OpFoldResult> Offsets = Create.getMixedOffsets();
    add(Offsets);
    Share(ArrayRef(Offsets).drop_back(std::min<size_t>(Offsets.size(), Rank)));
    if (Create.getConstShape() && Create.getConstStrides()) {
      Share(Create.getMixedSizes());
      Share(Create.getMixedStrides());
    }
  }
  for (ArrayRef<const void *> Unknown : ArrayRef(Terms).take_front(Rank)) {
    llvm::append_range(Frame, Unknown);
    Frame.push_back(nullptr);
  }
}

} // namespace hwfacts::xe
