// Lowers reductions: within each lane, and then across lanes.

#include "hwfacts/GPU/Lanes/Lowering.h"
#include "hwfacts/GPU/Types.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace hwfacts::uarch;

namespace hwfacts::lanes {

using Combiner = function_ref<Value(Value, Value)>;

TypedAttr getNeutral(vector::CombiningKind Kind, Type Number) {
  using enum vector::CombiningKind;
  if (auto Float = dyn_cast<FloatType>(Number)) {
    const llvm::fltSemantics &Format = Float.getFloatSemantics();
    auto Get = [&](const APFloat &Constant) {
      return FloatAttr::get(Number, Constant);
    };
    if (Kind == ADD)
      return Get(APFloat::getZero(Format, /*Negative=*/true));
    if (Kind == MUL)
      return Get(APFloat::getOne(Format));
    if (Kind == MINNUMF || Kind == MAXNUMF)
      return Get(APFloat::getQNaN(Format));
    return Get(APFloat::semanticsHasInf(Format)
                   ? APFloat::getInf(Format, Kind == MAXIMUMF)
                   : APFloat::getLargest(Format, Kind == MAXIMUMF));
  }
  unsigned Width = Number.isIndex() ? IndexType::kInternalStorageBitWidth
                                    : Number.getIntOrFloatBitWidth();
  return IntegerAttr::get(
      Number, Kind == MINSI                  ? APInt::getSignedMaxValue(Width)
              : Kind == MAXSI                ? APInt::getSignedMinValue(Width)
              : Kind == MINUI || Kind == AND ? APInt::getAllOnes(Width)
                                             : APInt(Width, Kind == MUL));
}

void admitNeutral(Operation *Reduction) {
  using enum arith::FastMathFlags;
  if (auto Single = dyn_cast<vector::ReductionOp>(Reduction))
    Single.setFastmath(bitEnumClear(Single.getFastmath(), nnan | ninf));
}

static Value readPartner(LaneBuilder &Builder, Value Scalar, int64_t LaneBit) {
  return Builder.readLane(
      Scalar, Builder.getForLane(Builder.getI32Type(),
                                 [&](int64_t Lane) { return Lane ^ LaneBit; }));
}

/// Combines each of \p Sums over the lanes whose IDs differ in \p LaneBits, by
/// a butterfly.
static void allReduce(LaneBuilder &Builder, MutableArrayRef<Element> Sums,
                      ArrayRef<int64_t> LaneBits, Combiner Combine) {
  for (int64_t Bit : LaneBits)
    for (Element &Sum : Sums)
      Sum = {Combine(Sum.Source, readPartner(Builder, Sum.Source, Bit))};
}

/// The same by a reduce-scatter and an all-gather: at each step a lane keeps
/// half of its sums, and sends the other half. \p Sums are a power of two, and
/// at most as many as the lanes.
static void scatterAndGather(LaneBuilder &Builder,
                             MutableArrayRef<Element> Sums,
                             ArrayRef<int64_t> LaneBits, Combiner Combine) {
  ArrayRef<int64_t> Halving = LaneBits.take_front(llvm::Log2_64(Sums.size()));
  SmallVector<Element> Left(Sums);
  for (int64_t Bit : Halving) {
    Value IsLow =
        Builder.isForLane([&](int64_t Lane) { return Lane & Bit; }, 0);
    for (size_t I = 0; I != Left.size() / 2; ++I) {
      Value Low = Left[2 * I].Source, High = Left[2 * I + 1].Source,
            Kept = arith::SelectOp::create(Builder, IsLow, Low, High),
            Sent = arith::SelectOp::create(Builder, IsLow, High, Low);
      Left[I] = {Combine(Kept, readPartner(Builder, Sent, Bit))};
    }
    Left.truncate(Left.size() / 2);
  }
  allReduce(Builder, Left, LaneBits.drop_front(Halving.size()), Combine);
  for (size_t Number = 0; Number != Sums.size(); ++Number) {
    Value Holder = Builder.getForLane(Builder.getI32Type(), [&](int64_t Lane) {
      for (auto [Step, Bit] : llvm::enumerate(Halving))
        Lane = Number >> Step & 1 ? Lane | Bit : Lane & ~Bit;
      return Lane;
    });
    Sums[Number] = {Builder.readLane(Left[0].Source, Holder)};
  }
}

static void reduceAcrossLanes(LaneBuilder &Builder,
                              MutableArrayRef<Element> Sums,
                              ArrayRef<int64_t> LaneBits, Combiner Combine) {
  size_t Steps = LaneBits.size();
  while (!Sums.empty()) {
    size_t Count = std::min(llvm::bit_floor(Sums.size()), size_t(1) << Steps);
    // Scattering also takes two selects an exchange, so it must save a quarter
    // of them.
    size_t Scattering = 2 * Count - 1 + Steps - llvm::Log2_64(Count);
    (4 * Scattering <= 3 * Count * Steps ? scatterAndGather : allReduce)(
        Builder, Sums.take_front(Count), LaneBits, Combine);
    Sums = Sums.drop_front(Count);
  }
}

LanePart Lowering::lowerReduction(Operation *Op) {
  auto Single = dyn_cast<vector::ReductionOp>(Op);
  vector::CombiningKind Kind =
      Single ? Single.getKind()
             : cast<vector::MultiDimReductionOp>(Op).getKind();
  auto Combine = [&](Value Sum, Value Next) {
    return Sum ? vector::makeArithReduction(
                     Builder, Op->getLoc(), Kind, Sum, Next,
                     Single ? Single.getFastmathAttr() : nullptr)
               : Next;
  };
  LanePart Source = get(Op->getOperand(0), Layouts.getLayout(Op));
  Type Number = Source.ElementType;
  SmallVector<int64_t> Reduced = getReducedDims(Op);
  if (llvm::any_of(Reduced, [&](int64_t Dim) {
        return Source.Layout[Dim].overhangs(Source.Extents[Dim]);
      })) {
    admitNeutral(Op);
    Builder.fillSpares(Source, {Builder.getConstant(getNeutral(Kind, Number))});
  }
  LanePart Part(getReducedLayout(Op, Source.Layout),
                getExtents(Op->getResult(0)), Number);
  for (auto [Position, Term] : llvm::enumerate(Source.Elements)) {
    Index Place;
    for (auto [Dim, At] : llvm::enumerate(Source.getPlace(Position)))
      if (!llvm::is_contained(Reduced, static_cast<int64_t>(Dim)))
        Place.push_back(At);
    Value &Sum = Part.at(Place).Source;
    Sum = Combine(Sum, Builder.getScalar(Term, Number));
  }

  SmallVector<int64_t> LaneBits;
  for (int64_t Dim : Reduced)
    for (int64_t Step = 1; Step != Source.Layout[Dim].Lanes; Step *= 2)
      LaneBits.push_back(Step * Source.Layout[Dim].LaneStride);
  if (!LaneBits.empty())
    reduceAcrossLanes(Builder, Part.Elements, LaneBits, Combine);
  if (Op->getNumOperands() > 1) {
    LanePart Start = get(Op->getOperand(1), Part.Layout);
    for (auto [Sum, Term] : llvm::zip_equal(Part.Elements, Start.Elements))
      Sum = {Combine(Sum.Source, Builder.getScalar(Term, Number))};
  }
  return Part;
}

} // namespace hwfacts::lanes
