// Lowers descriptors and block accesses, and hands out the other XeGPU ops.

#include "hwfacts/GPU/Lanes/RunWalker.h"
#include "hwfacts/GPU/Types.h"
#include "hwfacts/XeGPU/Lowering.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/XeVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace hwfacts::uarch;

namespace hwfacts::xe {

Attribute getCacheControl(Operation *Op, Access Direction) {
  using enum xegpu::CachePolicy;
  std::optional<xegpu::CachePolicy> Hints[3];
  for (auto [Hint, Name] :
       llvm::zip_equal(Hints, std::array{"l1_hint", "l2_hint", "l3_hint"}))
    if (auto Given = Op->getAttrOfType<xegpu::CachePolicyAttr>(Name))
      Hint = Given.getValue();
  if (!Hints[0] && !Hints[1] && !Hints[2])
    return nullptr;
  bool IsLoad = Direction == Access::Load;
  if (IsLoad && Hints[0] == READ_INVALIDATE)
    return xevm::LoadCacheControlAttr::get(
        Op->getContext(), xevm::LoadCacheControl::INVALIDATE_READ);

  // Below the first level, XeVM only keeps a line or does not.
  StringRef Kept = IsLoad ? "c" : "wb";
  auto Outer = [&](std::optional<xegpu::CachePolicy> Hint) -> StringRef {
    return Hint == CACHED || Hint == WRITE_BACK || Hint == WRITE_THROUGH ? Kept
                                                                         : "uc";
  };
  auto Spell = [&](StringRef First) {
    return llvm::formatv("L1{0}_L2{1}_L3{2}", First, Outer(Hints[1]),
                         Outer(Hints[2]))
        .str();
  };
  std::string Name =
      Spell(Hints[0] == STREAMING                  ? "s"
            : Hints[0] == WRITE_THROUGH && !IsLoad ? "wt"
                                                   : Outer(Hints[0]));
  if (IsLoad)
    return xevm::LoadCacheControlAttr::get(
        Op->getContext(), *xevm::symbolizeLoadCacheControl(Name));
  // No control writes back at every level. The nearest keeps the levels that
  // are closest to the lanes.
  return xevm::StoreCacheControlAttr::get(
      Op->getContext(), xevm::symbolizeStoreCacheControl(Name).value_or(
                            xevm::StoreCacheControl::L1WB_L2WB_L3UC));
}

void Lowering::lowerDescriptor(xegpu::CreateNdDescOp Op) {
  SmallVector<OpFoldResult> Extents, Strides;
  auto GetIndices = [&](ArrayRef<OpFoldResult> Old) {
    return llvm::map_to_vector(
        Old, [&](OpFoldResult Each) -> OpFoldResult { return getIndex(Each); });
  };
  if (Op.getConstShape() && Op.getConstStrides()) {
    Extents = GetIndices(Op.getMixedSizes());
    Strides = GetIndices(Op.getMixedStrides());
  } else {
    auto Metadata = memref::ExtractStridedMetadataOp::create(
        Builder, Mapping.lookupOrDefault(Op.getSource()));
    Extents = Metadata.getConstifiedMixedSizes();
    Strides = Metadata.getConstifiedMixedStrides();
  }
  unsigned Width = getMemoryWidth(Op.getElementType());
  Value Pointer = getPointer(Op.getSource(), getDescribedSpace(Op.getType()));
  // Offsets in dimensions that the block lacks choose its surface.
  SmallVector<OpFoldResult> Offsets = Op.getMixedOffsets();
  size_t Outer =
      Offsets.size() - std::min<size_t>(Offsets.size(), Op.getType().getRank());
  for (auto [Offset, Stride] :
       llvm::zip(ArrayRef(Offsets).take_front(Outer), Strides))
    Pointer = advance(Pointer,
                      Builder.createOrFold<arith::MulIOp>(
                          getIndex(Offset), Builder.getIndex(Stride)),
                      Width);

  Type I32 = Builder.getI32Type();
  SmallVector<Value> &Fields = FieldsOf[Op];
  Fields = {Pointer};
  Fields.resize(Row, Builder.getConstant(I32, 0));
  Fields.resize(NumFields, Builder.getConstant(Builder.getIndexType(), 0));
  if (size_t Rank = Extents.size(); Op.getType().getRank() == 2) {
    auto GetBytes = [&](OpFoldResult Count) {
      return Builder.castIndex(Builder.scale(Builder.getIndex(Count), Width, 8),
                               I32);
    };
    Fields[WidthBytes] = GetBytes(Extents.back());
    Fields[Height] =
        Builder.castIndex(Builder.getIndex(Extents[Rank - 2]), I32);
    Fields[PitchBytes] = GetBytes(Strides[Rank - 2]);
  }
  Fields = moveDescriptor(Op, ArrayRef(Offsets).drop_front(Outer));
}

SmallVector<Value> Lowering::moveDescriptor(Value Old,
                                            ArrayRef<OpFoldResult> Offsets) {
  SmallVector<Value> Fields = FieldsOf.at(Old);
  for (auto [Moved, Offset] :
       llvm::zip(llvm::reverse(MutableArrayRef(Fields).drop_front(Row)),
                 llvm::reverse(Offsets)))
    Moved = Builder.add(Moved, getIndex(Offset));
  return Fields;
}

void Lowering::moveBlocks(const BlockAccess &Access, const BlockTile &Tile,
                          LanePart &Part, std::array<int64_t, 2> Shift) {
  SmallVector<Value> Fields = moveDescriptor(Access.Descriptor, Access.Offsets);
  Value Top = Builder.add(Fields[Row], Shift[0]),
        Left = Builder.add(Fields[Column], Shift[1]);
  lanes::moveBlocks(Builder, Tile,
                    {Fields[Base], Fields[WidthBytes], Fields[Height],
                     Fields[PitchBytes], Top, Left},
                    Part, getCacheControl(Access.Op, Access.getDirection()));
}

void Lowering::moveElements(const BlockAccess &Access, LanePart &Part) {
  SmallVector<Value> Fields = moveDescriptor(Access.Descriptor, Access.Offsets);
  Type Offset = Builder.getIndexType();
  unsigned Width = getMemoryWidth(Part.ElementType);
  bool Is2D = Part.Extents.size() == 2, IsStore = Access.Kind == BlockOp::Store;
  // As in a block, what lies outside a surface is not stored, and loads as
  // zero.
  SmallVector<lanes::Bound> Bounds = {{Part.Extents.back()}};
  if (Is2D) {
    auto Within = [&](int64_t Extent, Value Start, Value Size) -> lanes::Bound {
      Value Begin = Builder.multiply(Start, -1);
      return {Extent,
              getConstantIntValue(Begin).value_or(1) <= 0 ? nullptr : Begin,
              Builder.add(Size, Begin)};
    };
    Bounds = {
        Within(Part.Extents[0], Fields[Row],
               Builder.castIndex(Fields[Height], Offset)),
        Within(Part.Extents[1], Fields[Column],
               Builder.scale(Builder.castIndex(Fields[WidthBytes], Offset), 8,
                             Width))};
  }
  lanes::RunWalker Walker(Builder, Part, std::move(Bounds));
  Value Pitch = Builder.castIndex(Fields[PitchBytes], Offset),
        IsWriter = IsStore ? Builder.isFirstHolder(Part.Layout) : nullptr;
  Type Plain = lanes::getPlainType(Part.ElementType),
       Moved = Plain.isInteger(1) ? Builder.getIntegerType(Width) : Plain;
  Attribute Control = getCacheControl(Access.Op, Access.getDirection());

  for (auto [Position, Slot] : llvm::enumerate(Part.Elements)) {
    Index Place = Part.getPlace(Position);
    Value Condition = Builder.conjoin(IsWriter, Walker.isInside(Place)),
          Pointer = Fields[Base];
    if (Is2D)
      Pointer = advance(Pointer,
                        Builder.createOrFold<arith::MulIOp>(
                            Walker.getIndex(0, Place[0], Fields[Row]), Pitch),
                        8);
    Pointer = advance(
        Pointer, Walker.getIndex(Is2D, Place.back(), Fields[Column]), Width);
    Value Number = IsStore ? Builder.getScalar(Slot, Plain)
                           : Builder.getZero(Moved).Source;
    if (IsStore && Plain != Moved)
      Number = arith::ExtUIOp::create(Builder, Moved, Number);
    SmallVector<Value> Results =
        Builder.buildIf(Condition, IsStore ? ValueRange() : Number, [&] {
          Operation *New =
              IsStore
                  ? LLVM::StoreOp::create(Builder, Number, Pointer, Width / 8)
                  : LLVM::LoadOp::create(Builder, Moved, Pointer, Width / 8)
                        .getOperation();
          if (Control)
            New->setDiscardableAttr("cache_control", Control);
          return SmallVector<Value>(New->getResults());
        });
    if (!IsStore)
      Slot = {Plain.isInteger(1)
                  ? arith::TruncIOp::create(Builder, Plain, Results[0])
                  : Results[0]};
  }
}

void Lowering::lowerBlock(const BlockAccess &Access) {
  const BlockTile *Tile = Layouts.findTile(Access);
  if (!Tile && Access.Kind == BlockOp::Prefetch)
    return;
  const LaneLayout &Layout = Tile ? Tile->Layout : Layouts.getLayout(Access.Op);
  LanePart Part = Access.Kind == BlockOp::Store
                      ? get(Access.Data, Layout)
                      : LanePart(Layout, Access.getTileShape(),
                                 Access.Descriptor.getType().getElementType());
  if (auto Found = Merged.find(Access.Op); Found != Merged.end()) {
    const MergedLoad &Larger = Found->second;
    auto [Whole, IsFirst] = Loaded.try_emplace(
        Larger.First, Larger.Tile.Layout, Larger.Extents, Part.ElementType);
    if (IsFirst)
      moveBlocks(Access, Larger.Tile, Whole->second,
                 {-Larger.Corner[0], -Larger.Corner[1]});
    Part.Elements = Whole->second.select(
        Whole->second.getPositions(Larger.Corner, Part.Extents));
  } else if (Tile) {
    moveBlocks(Access, *Tile, Part);
  } else {
    moveElements(Access, Part);
  }

  if (Access.Kind != BlockOp::Load)
    return;
  if (Access.isPlain())
    return define(Access.Data, std::move(Part));
  for (const LaneLayout &Used : Layouts.getUses(Access.Data)) {
    LanePart Result(Used, getExtents(Access.Data), Part.ElementType);
    Builder.rearrange(Result, [&](Index &Place) -> const LanePart & {
      Place = Access.toTile(Place);
      return Part;
    });
    Held[Access.Data].push_back(std::move(Result));
  }
}

SmallVector<Type> Lowering::getFieldTypes(Type Given) {
  if (!isa<xegpu::TensorDescType, xegpu::MemDescType>(Given))
    return {};
  SmallVector<Type> Fields = {
      lanes::getPointerType(Given.getContext(), getDescribedSpace(Given))};
  if (isa<xegpu::TensorDescType>(Given)) {
    Fields.resize(Row, Builder.getI32Type());
    Fields.resize(NumFields, Builder.getIndexType());
  }
  return Fields;
}

LogicalResult Lowering::checkCopy(Operation *Op) {
  bool HasVectors =
      llvm::any_of(Op->getOperandTypes(), llvm::IsaPred<VectorType>) ||
      llvm::any_of(Op->getResultTypes(), llvm::IsaPred<VectorType>);
  if (isa<vector::ContractionOp, vector::MaskOp>(Op) ||
      (HasVectors && isa<MemoryEffectOpInterface>(Op) &&
       llvm::any_of(Op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>)))
    return Op->emitOpError()
           << "has no instruction at subgroup level; write it "
              "with XeGPU ops, as convert-vector-to-xegpu does";
  if (failed(lanes::checkRepeatedUpdate(Op, Kinds, Calls)))
    return failure();
  return lanes::Lowering::checkCopy(Op);
}

LogicalResult Lowering::lowerAnchor(Operation *Op) {
  auto RefuseLaneLevel = [&]() -> LogicalResult {
    return Op->emitOpError()
           << "is at lane level, in a kernel that is lowered from "
              "subgroup level; use convert-xegpu-to-xevm for such kernels";
  };
  if (std::optional<BlockAccess> Block = BlockAccess::match(Op)) {
    if (Block->isLaneLevel())
      return RefuseLaneLevel();
    lowerBlock(*Block);
    return success();
  }
  if (std::optional<ScatteredAccess> Each = ScatteredAccess::match(Op))
    return Each->isLaneLevel() ? RefuseLaneLevel()
           : Each->isAtomic()  ? lowerAtomic(*Each)
                               : lowerScattered(*Each);
  if (auto Dpas = dyn_cast<xegpu::DpasOp>(Op))
    return isLaneLevel(Dpas) ? RefuseLaneLevel() : lowerDpas(Dpas);
  if (auto Prefetch = dyn_cast<xegpu::PrefetchOp>(Op);
      Prefetch && Prefetch.getOffsets())
    return lowerPrefetch(Prefetch);

  if (auto Create = dyn_cast<xegpu::CreateNdDescOp>(Op)) {
    lowerDescriptor(Create);
  } else if (auto Update = dyn_cast<xegpu::UpdateNdOffsetOp>(Op)) {
    SmallVector<Value> Moved =
        moveDescriptor(Update.getTensorDesc(), Update.getMixedOffsets());
    FieldsOf[Update] = std::move(Moved);
  } else if (auto Create = dyn_cast<xegpu::CreateMemDescOp>(Op)) {
    FieldsOf[Create] = {getPointer(Create.getSource(), AddressSpace::Shared)};
  } else if (auto Fence = dyn_cast<xegpu::FenceOp>(Op)) {
    xevm::MemfenceOp::create(Builder,
                             Fence.getFenceScope() == xegpu::FenceScope::GPU
                                 ? xevm::MemScope::DEVICE
                                 : xevm::MemScope::WORKGROUP,
                             Fence.getMemoryKind() == xegpu::MemorySpace::SLM
                                 ? xevm::AddrSpace::SHARED
                                 : xevm::AddrSpace::GLOBAL);
  } else if (isa<xegpu::CreateDescOp, xegpu::UpdateOffsetOp,
                 xegpu::LoadGatherOp, xegpu::StoreScatterOp>(Op)) {
    return RefuseLaneLevel();
  } else if (isa<xegpu::AtomicRMWOp>(Op)) {
    return Op->emitOpError() << "needs a scattered descriptor of the subgroup";
  } else {
    return Op->emitOpError() << "has no counterpart in XeVM";
  }
  return success();
}

} // namespace hwfacts::xe
