// Removes masking ops, and puts transfers in the order of memory.

#include "hwfacts/GPU/Distribute/Prepare.h"
#include "hwfacts/GPU/Distribute/Transfer.h"
#include "hwfacts/GPU/Lanes/Lowering.h"
#include "hwfacts/GPU/Types.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace hwfacts::uarch;

namespace hwfacts::distribute {

static Value permute(ImplicitLocOpBuilder &Builder, Value Vector,
                     ArrayRef<int64_t> Order) {
  return isIdentityPermutation(Order)
             ? Vector
             : vector::TransposeOp::create(Builder, Vector, Order);
}

Value broadcastTo(ImplicitLocOpBuilder &Builder, Value Vector,
                  ArrayRef<unsigned> Dims, ArrayRef<int64_t> Bounds) {
  SmallVector<int64_t> Order;
  for (unsigned Dim = 0; Dim != Bounds.size(); ++Dim)
    if (!llvm::is_contained(Dims, Dim))
      Order.push_back(Dim);
  llvm::append_range(Order, Dims);
  if (Dims.size() != Bounds.size())
    Vector = vector::BroadcastOp::create(
        Builder,
        VectorType::get(applyPermutation(Bounds, Order),
                        getElementTypeOrSelf(Vector)),
        Vector);
  return permute(Builder, Vector, invertPermutationVector(Order));
}

Value selectOr(ImplicitLocOpBuilder &Builder, Value Mask, Value Vector,
               TypedAttr Filler) {
  Value Fillers = arith::ConstantOp::create(
      Builder, DenseElementsAttr::get(cast<VectorType>(Vector.getType()),
                                      Attribute(Filler)));
  return arith::SelectOp::create(Builder, Mask, Vector, Fillers);
}

/// A contraction under a mask that is a box stays a matrix product: its
/// operands are zero past the box, and so the sums only lose terms.
static FailureOr<Value> unmask(ImplicitLocOpBuilder &Builder,
                               vector::ContractionOp Op, Value Mask) {
  std::optional<SmallVector<OpFoldResult>> Box = getBox(Mask);
  std::optional<Contraction> Whole = Contraction::match(Op);
  if (!Box || !Whole)
    return expandContraction(Builder, Op, Mask);
  auto MaskOf = [&](unsigned Operand) -> Value {
    SmallVector<Value> Sizes;
    bool IsWhole = true;
    for (unsigned Dim : Whole->Dims[Operand]) {
      OpFoldResult Size =
          Operand == 2 || !llvm::is_contained(Whole->Dims[2], Dim)
              ? (*Box)[Dim]
              : Builder.getIndexAttr(Whole->Bounds[Dim]);
      IsWhole &= getConstantIntValue(Size) >= Whole->Bounds[Dim];
      Sizes.push_back(
          getValueOrCreateConstantIndexOp(Builder, Op.getLoc(), Size));
    }
    if (IsWhole)
      return nullptr;
    return vector::CreateMaskOp::create(
        Builder,
        VectorType::get(getExtents(Op->getOperand(Operand)),
                        Builder.getI1Type()),
        Sizes);
  };
  for (unsigned Operand = 0; Operand != 2; ++Operand) {
    Value Kept = MaskOf(Operand);
    if (!Kept)
      continue;
    // An extension stays next to the product, which may absorb it.
    Value Given = Op->getOperand(Operand);
    Operation *Extension = Given.getDefiningOp();
    if (!isa_and_present<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(
            Extension))
      Extension = nullptr;
    Value Narrow = Extension ? Extension->getOperand(0) : Given;
    Given = selectOr(Builder, Kept, Narrow,
                     Builder.getZeroAttr(getElementTypeOrSelf(Narrow)));
    if (Extension) {
      Extension = Builder.clone(*Extension);
      Extension->setOperand(0, Given);
      Given = Extension->getResult(0);
    }
    Op->setOperand(Operand, Given);
  }
  Op->moveBefore(Builder.getInsertionBlock(), Builder.getInsertionPoint());
  if (Value Kept = MaskOf(2))
    return arith::SelectOp::create(Builder, Kept, Op, Op.getAcc()).getResult();
  return Op.getResult();
}

static LogicalResult unmask(vector::MaskOp Masking) {
  Operation *Op = Masking.getMaskableOp();
  Value Mask = Masking.getMask();
  ImplicitLocOpBuilder Builder(Masking.getLoc(), Masking);
  SmallVector<Value> Results(
      Masking.getMaskBlock()->getTerminator()->getOperands());
  auto MaskTerms = [&](auto Reduction) {
    lanes::admitNeutral(Op);
    Value Terms = Op->getOperand(0);
    Op->setOperand(0, selectOr(Builder, Mask, Terms,
                               lanes::getNeutral(Reduction.getKind(),
                                                 getElementTypeOrSelf(Terms))));
  };
  if (auto Product = dyn_cast_if_present<vector::ContractionOp>(Op)) {
    FailureOr<Value> Sum = unmask(Builder, Product, Mask);
    if (failed(Sum))
      return failure();
    Results = {*Sum};
  } else if (Op) {
    if (auto Read = dyn_cast<vector::TransferReadOp>(Op);
        Read && !Read.getMask())
      Read.getMaskMutable().assign(Mask);
    else if (auto Write = dyn_cast<vector::TransferWriteOp>(Op);
             Write && !Write.getMask())
      Write.getMaskMutable().assign(Mask);
    else if (auto Gather = dyn_cast<vector::GatherOp>(Op))
      Gather.getMaskMutable().assign(
          arith::AndIOp::create(Builder, Mask, Gather.getMask()));
    else if (auto Single = dyn_cast<vector::ReductionOp>(Op))
      MaskTerms(Single);
    else if (auto Multi = dyn_cast<vector::MultiDimReductionOp>(Op))
      MaskTerms(Multi);
    else
      return Op->emitOpError()
             << "is under a vector.mask, which only a transfer with no mask of "
                "its "
                "own, a gather, a contraction or a reduction may be";
    Op->moveBefore(Masking);
  }
  if (Value Otherwise = Masking.getPassthru()) {
    if (getExtents(Mask) != getExtents(Otherwise))
      return Masking.emitOpError()
             << "has a pass-through value of another shape than its mask";
    Results[0] = arith::SelectOp::create(Builder, Mask, Results[0], Otherwise);
  }
  Masking->replaceAllUsesWith(Results);
  Masking.erase();
  return success();
}

/// Moves the transposes and the broadcasts of \p Op into ops of their own.
static void sortDims(VectorTransferOpInterface Op) {
  AffineMap Map = Op.getPermutationMap();
  SmallVector<unsigned> Order;
  for (auto [Dim, Expr] : llvm::enumerate(Map.getResults()))
    if (isa<AffineDimExpr>(Expr))
      Order.push_back(Dim);
  llvm::sort(Order, [&](unsigned A, unsigned B) {
    return Map.getDimPosition(A) < Map.getDimPosition(B);
  });
  if (llvm::equal(Order, llvm::seq(Map.getNumResults())))
    return;

  ImplicitLocOpBuilder Builder(Op.getLoc(), Op);
  VectorType Vector = Op.getVectorType();
  SmallVector<int64_t> Extents;
  SmallVector<bool> InBounds;
  for (unsigned Dim : Order) {
    Extents.push_back(Vector.getDimSize(Dim));
    InBounds.push_back(Op.isDimInBounds(Dim));
  }
  auto Sort = [&](auto Concrete) {
    Concrete.setPermutationMap(Map.getSubMap(Order));
    Concrete.setInBoundsAttr(Builder.getBoolArrayAttr(InBounds));
  };
  if (auto Write = dyn_cast<vector::TransferWriteOp>(*Op)) {
    Sort(Write);
    Write.getValueToStoreMutable().assign(
        permute(Builder, Write.getValueToStore(),
                SmallVector<int64_t>(Order.begin(), Order.end())));
    return;
  }
  auto Read = cast<vector::TransferReadOp>(Builder.clone(*Op));
  Sort(Read);
  Read.getResult().setType(VectorType::get(Extents, Vector.getElementType()));
  Op->getResult(0).replaceAllUsesWith(
      broadcastTo(Builder, Read, Order, Vector.getShape()));
  Op.erase();
}

/// A view's first element is seldom aligned as a block's surface must be, and
/// its rows are often too short, so \p Op takes the whole buffer where it can.
template <typename OpT> static void foldSubViews(OpT Op) {
  ImplicitLocOpBuilder Builder(Op.getLoc(), Op);
  while (auto View = Op.getBase().template getDefiningOp<memref::SubViewOp>()) {
    if (Op.hasOutOfBoundsDim() || !View.hasUnitStride())
      return;
    llvm::SmallBitVector Dropped = View.getDroppedDims();
    SmallVector<Value> Indices = getValueOrCreateConstantIndexOp(
        Builder, Op.getLoc(), View.getMixedOffsets());
    SmallVector<AffineExpr> Kept;
    for (auto [Dim, Index] : llvm::enumerate(Indices))
      if (!Dropped[Dim]) {
        Index = Builder.createOrFold<arith::AddIOp>(
            Index, Op.getIndices()[Kept.size()]);
        Kept.push_back(Builder.getAffineDimExpr(Dim));
      }
    Op.setPermutationMap(Op.getPermutationMap().replaceDimsAndSymbols(
        Kept, {}, Indices.size(), 0));
    Op.getBaseMutable().assign(View.getSource());
    Op.getIndicesMutable().assign(Indices);
  }
}

/// Shared memory is aligned only for its elements unless it says otherwise.
static void align(Value Buffer, uint64_t Bytes,
                  SymbolTableCollection &Symbols) {
  auto Raise = [&](auto Declaration) {
    if (Declaration.getAlignment().value_or(1) < Bytes)
      Declaration.setAlignment(Bytes);
  };
  if (auto Alloc = Buffer.getDefiningOp<memref::AllocOp>())
    return Raise(Alloc);
  if (auto Alloca = Buffer.getDefiningOp<memref::AllocaOp>())
    return Raise(Alloca);
  if (auto Get = Buffer.getDefiningOp<memref::GetGlobalOp>()) {
    auto Global = Symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
        Get, Get.getNameAttr());
    if (Global && !Global.isExternal())
      Raise(Global);
    return;
  }
  auto Function =
      dyn_cast<gpu::GPUFuncOp>(Buffer.getParentBlock()->getParentOp());
  if (!Function)
    return;
  auto Name = StringAttr::get(Buffer.getContext(),
                              LLVM::LLVMDialect::getAlignAttrName());
  for (auto [Number, Attribution] :
       llvm::enumerate(Function.getWorkgroupAttributions())) {
    auto Given = dyn_cast_if_present<IntegerAttr>(
        Function.getWorkgroupAttributionAttr(Number, Name));
    if (Attribution == Buffer && (!Given || Given.getValue().ult(Bytes)))
      Function.setWorkgroupAttributionAttr(
          Number, Name, Builder(Function).getI64IntegerAttr(Bytes));
  }
}

LogicalResult prepareAccesses(const Kernel &Code, const Uniformity &Kinds,
                              SymbolTableCollection &Symbols) {
  auto ForShared = [&](auto Visit) {
    return failure(Code.Op
                       ->walk([&](Operation *Op) {
                         return WalkResult(Kinds.hasSharedVectors(Op)
                                               ? Visit(Op)
                                               : success());
                       })
                       .wasInterrupted());
  };
  auto Unmask = [](Operation *Op) {
    auto Masking = dyn_cast<vector::MaskOp>(Op);
    return Masking ? unmask(Masking) : success();
  };
  auto Normalize = [&](Operation *Op) -> LogicalResult {
    if (!Transfer::isTransfer(Op))
      return success();
    if (failed(Transfer::check(Op)))
      return failure();
    const GPU &Chip = *Code.Chip;
    if (Transfer Access(Op);
        getAddressSpace(Access.getMemoryType()) == AddressSpace::Shared)
      align(getBuffer(Access.Memory),
            llvm::bit_floor(Chip.SharedLoadPerLane.Value.count()), Symbols);
    if (auto Read = dyn_cast<vector::TransferReadOp>(Op); Read && Chip.Surface)
      foldSubViews(Read);
    if (auto Write = dyn_cast<vector::TransferWriteOp>(Op);
        Write && Chip.Surface)
      foldSubViews(Write);
    if (auto Whole = dyn_cast<VectorTransferOpInterface>(Op))
      sortDims(Whole);
    return success();
  };
  return failure(failed(ForShared(Unmask)) || failed(ForShared(Normalize)));
}

} // namespace hwfacts::distribute
