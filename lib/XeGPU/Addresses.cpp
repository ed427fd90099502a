// Checks the memory that accesses touch.

#include "hwfacts/XeGPU/Addresses.h"
#include "hwfacts/GPU/Types.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace hwfacts::uarch;

namespace hwfacts::xe {

Surface getSurface(xegpu::CreateNdDescOp Op) {
  auto GetKnown = [](ArrayRef<OpFoldResult> Numbers) {
    return llvm::map_to_vector(Numbers, [](OpFoldResult Each) {
      return getConstantIntValue(Each).value_or(ShapedType::kDynamic);
    });
  };
  Surface Memory;
  if (Op.getConstShape() && Op.getConstStrides())
    return {GetKnown(Op.getMixedSizes()), GetKnown(Op.getMixedStrides())};
  if (auto Buffer = dyn_cast<MemRefType>(Op.getSourceType())) {
    Memory.Extents.assign(Buffer.getShape().begin(), Buffer.getShape().end());
    int64_t Offset;
    if (failed(Buffer.getStridesAndOffset(Memory.Strides, Offset)))
      Memory.Strides.clear();
  }
  return Memory;
}

/// The positive integers in \p Array, if there is one for each dimension.
static std::optional<SmallVector<int64_t>> readSizes(Attribute Array,
                                                     size_t Rank) {
  SmallVector<int64_t> Sizes;
  if (auto List = dyn_cast<ArrayAttr>(Array))
    for (Attribute Each : List) {
      auto Size = dyn_cast<IntegerAttr>(Each);
      if (!Size || !Size.getValue().isStrictlyPositive() ||
          !Size.getValue().isIntN(32))
        return std::nullopt;
      Sizes.push_back(Size.getValue().getZExtValue());
    }
  return Sizes.size() == Rank ? std::optional(Sizes) : std::nullopt;
}

Result<SmallVector<MatrixDim>> getMatrixDims(xegpu::MemDescType Type) {
  ArrayRef<int64_t> Extents = Type.getShape();
  if (llvm::any_of(Extents, [](int64_t Extent) { return Extent < 1; }))
    return Failure{"each extent must be known and positive"};
  auto Read = [&](StringRef Name, ArrayRef<int64_t> Default) {
    Attribute Given =
        Type.getMemLayout() ? Type.getMemLayout().getAttr(Name) : nullptr;
    return Given ? readSizes(Given, Extents.size()) : llvm::to_vector(Default);
  };
  std::optional<SmallVector<int64_t>> Strides = Read("stride",
                                                     computeStrides(Extents)),
                                      Blocks = Read("block", Extents);
  if (!Strides || !Blocks)
    return Failure{
        "'stride' and 'block' each need a positive number for each dimension"};

  auto Order = llvm::to_vector(llvm::reverse(llvm::seq(Extents.size())));
  llvm::sort(Order, [&](size_t A, size_t B) {
    return std::pair((*Strides)[A], B) < std::pair((*Strides)[B], A);
  });
  SmallVector<MatrixDim> Dims(Extents.size());
  int64_t Dense = 1, Inner = 1, Outer = ShapedType::getNumElements(*Blocks);
  for (size_t I : Order) {
    int64_t Block = (*Blocks)[I];
    if (Extents[I] % Block)
      return Failure{"'block' must divide the shape"};
    // The matrix has as many elements as its memory, so gaps would not fit.
    if (Extents[I] > 1 && (*Strides)[I] != Dense)
      return Failure{
          "'stride' must place the elements without gaps or overlap"};
    Dims[I] = {Block, Block == Extents[I] ? 0 : Outer, Inner};
    Dense *= Extents[I];
    Inner *= Block;
    Outer *= Extents[I] / Block;
  }
  return Dims;
}

LogicalResult checkBuffer(Operation *Op, Value Memory) {
  auto Buffer = dyn_cast<MemRefType>(Memory.getType());
  if (Operation *Maker = getBuffer(Memory).getDefiningOp();
      isa_and_present<memref::AllocaOp, memref::AllocOp>(Maker) &&
      isPrivate(Memory, Op))
    return Op->emitOpError()
           << "needs global or shared memory, but each lane has its own "
           << Maker->getName().getStringRef()
           << "; allocate it in workgroup memory";
  if (!Buffer || (getAddressSpace(Buffer) && Buffer.isLastDimUnitStride()))
    return success();
  return Op->emitOpError() << "needs global or shared memory whose last "
                              "dimension has a stride of 1, not "
                           << Buffer;
}

static LogicalResult checkSurface(xegpu::CreateNdDescOp Op) {
  Surface Memory = getSurface(Op);
  size_t Rank = Memory.Extents.size();
  if (failed(checkBuffer(Op, Op.getSource())))
    return failure();
  if (Rank < Op.getTensorDescShape().size() || Memory.Strides.size() != Rank ||
      (Memory.Strides.back() != 1 &&
       ShapedType::isStatic(Memory.Strides.back())))
    return Op.emitOpError() << "needs a shape and strides for its memory, the "
                               "last stride being 1";
  auto Buffer = dyn_cast<MemRefType>(Op.getSourceType());
  bool IsShared = Buffer && getAddressSpace(Buffer) == AddressSpace::Shared;
  bool SaysShared = Op.getType().getMemorySpace() != xegpu::MemorySpace::Global;
  // The dialect's own verifier takes a named address space for global memory.
  if (Op.getType().getRank() == 1 && IsShared && !SaysShared)
    return Op.emitOpError()
           << "describes shared memory as global; give the memref memory space "
              "3, and the descriptor memory_space = slm";
  if (Op.getType().getRank() != 2)
    return success();
  if (IsShared || SaysShared)
    return Op.emitOpError() << "describes a 2D block in shared memory; use "
                               "load_matrix and store_matrix there";

  // A descriptor has these in 32 bits.
  uint64_t Bytes = llvm::divideCeil(getMemoryWidth(Op.getElementType()), 8);
  for (auto [Count, Unit] : {std::pair(Memory.Extents.back(), Bytes),
                             {Memory.Strides[Rank - 2], Bytes},
                             {Memory.Extents[Rank - 2], 1}})
    if (ShapedType::isStatic(Count) &&
        llvm::SaturatingMultiply<uint64_t>(Count, Unit) > INT32_MAX)
      return Op.emitOpError() << "has a size or a stride of " << Count
                              << ", which is more than a descriptor holds";
  uint64_t Width = getMemoryWidth(Op.getElementType());
  for (int64_t Count : {Memory.Extents.back(), Memory.Strides[Rank - 2]})
    if (ShapedType::isStatic(Count) && Count * Width % 8)
      return Op.emitOpError() << "has rows that end within a byte";
  return success();
}

static LogicalResult checkBounds(Operation *Op, OpFoldResult Start,
                                 int64_t Size, int64_t Extent) {
  std::optional<int64_t> At = getConstantIntValue(Start);
  if (ShapedType::isDynamic(Extent) ||
      (At.value_or(0) >= 0 && At.value_or(0) <= Extent - Size))
    return success();
  InFlightDiagnostic Report = Op->emitOpError()
                              << "accesses " << Size << " elements";
  if (At)
    Report << " from index " << *At;
  return Report << " of a dimension of " << Extent
                << ", and only 2D blocks stop at the end of memory";
}

static LogicalResult checkBounds(const BlockAccess &Block) {
  auto Create = Block.Descriptor.getDefiningOp<xegpu::CreateNdDescOp>();
  if (!Create || Create.getType().getRank() != 1)
    return success();
  int64_t Start = 0;
  for (const SmallVector<OpFoldResult> &Offsets :
       {Create.getMixedOffsets(), Block.Offsets})
    if (!Offsets.empty()) {
      std::optional<int64_t> Known = getConstantIntValue(Offsets.back());
      if (!Known || llvm::AddOverflow(Start, *Known, Start))
        return success();
    }
  Surface Memory = getSurface(Create);
  if (Memory.Extents.empty())
    return success();
  return checkBounds(Block.Op,
                     getAsIndexOpFoldResult(Create.getContext(), Start),
                     Block.getTileShape()[0], Memory.Extents.back());
}

static LogicalResult checkScattered(const ScatteredAccess &Each,
                                    const AlignmentAnalysis &Alignments) {
  Type Element = getElementTypeOrSelf(Each.Data);
  int64_t PerByte = 8 / getStorageWidth(Element).count();
  if (Element.isInteger(1) ||
      (PerByte > 1 && (!Each.Offsets || Each.Chunk % PerByte ||
                       !Alignments.get(Each.Offsets).isMultipleOf(PerByte))))
    return Each.Op->emitOpError()
           << "may access part of a byte; move i8 and convert it to or from "
           << Element;
  if (!Each.Memory)
    return success();
  auto Matrix = dyn_cast<xegpu::MemDescType>(Each.Memory.getType());
  if (!Matrix)
    return checkBuffer(Each.Op, Each.Memory);
  if (Result<SmallVector<MatrixDim>> Dims = getMatrixDims(Matrix); !Dims)
    return Each.Op->emitOpError()
           << "cannot address " << Matrix << ": " << Dims.failure().Message;
  if (!Each.isLaneLevel())
    for (auto [Start, Size, Extent] :
         llvm::zip(Each.Corner, getExtents(Each.Data), Matrix.getShape()))
      if (failed(checkBounds(Each.Op, Start, Size, Extent)))
        return failure();
  return success();
}

LogicalResult checkAddresses(Operation *Op,
                             const AlignmentAnalysis &Alignments) {
  if (auto Create = dyn_cast<xegpu::CreateNdDescOp>(Op))
    return checkSurface(Create);
  if (std::optional<BlockAccess> Block = BlockAccess::match(Op))
    return checkBounds(*Block);
  if (std::optional<ScatteredAccess> Each = ScatteredAccess::match(Op))
    return checkScattered(*Each, Alignments);
  if (auto Prefetch = dyn_cast<xegpu::PrefetchOp>(Op))
    return checkBuffer(Op, Prefetch.getSource());
  if (auto Create = dyn_cast<xegpu::CreateMemDescOp>(Op);
      Create && !memref::isStaticShapeAndContiguousRowMajor(
                    cast<MemRefType>(Create.getSource().getType())))
    return Op->emitOpError() << "needs contiguous memory";
  return success();
}

} // namespace hwfacts::xe
