// A plugin cannot register a cost model, but it can assign to the one that the
// analysis manager holds, which is never invalidated.

#include "hwfacts/Loops/CostModel.h"
#include "hwfacts/Loops/VectorUnit.h"
#include "hwfacts/Shuffle/Tiling.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Vectorize/LoopVectorizationLegality.h"

using namespace llvm;
using hwfacts::shuffle::Movement;

namespace hwfacts::loops {

/// No plan beats a shuffle that takes LLVM this little for each register, by
/// enough to be worth the time that it takes to find.
static constexpr unsigned NegligibleCost = 2;
/// The vectorizers try widths whose values could never stay in registers.
static constexpr unsigned MaxRegisters = 16;
/// With more arithmetic than this for each interleaved access, no plan would
/// get a trial, and lower prices would only upset the choice of a width.
static constexpr unsigned MaxArithmeticPerAccess = 8;

static bool isBoundByArithmetic(const Loop &Of,
                                const InterleavedAccessInfo &Groups,
                                const TargetTransformInfo &Table) {
  InstructionCost Arithmetic, Allowed;
  for (BasicBlock *Block : Of.blocks())
    for (Instruction &I : *Block)
      if (Groups.isInterleaved(&I))
        Allowed += MaxArithmeticPerAccess;
      else if (!I.mayReadOrWriteMemory())
        Arithmetic += Table.getInstructionCost(&I, TTI::TCK_RecipThroughput);
  return Arithmetic > Allowed;
}

/// Whether a loop has interleaved accesses, and none that goes lane by lane.
/// The vectorizer underprices those, and must not be tempted.
static bool onlyInterleaves(const LoopVectorizationLegality &Legal,
                            const InterleavedAccessInfo &Groups) {
  if (!Groups.hasGroups())
    return false;
  for (BasicBlock *Block : Legal.getLoop()->blocks())
    for (Instruction &I : *Block)
      if (Value *Pointer = getLoadStorePointerOperand(&I);
          Pointer && !Legal.isInvariant(Pointer) &&
          !Legal.isConsecutivePtr(getLoadStoreType(&I), Pointer) &&
          !(Groups.isInterleaved(&I) &&
            (isa<LoadInst>(I) || Groups.getInterleaveGroup(&I)->isFull())))
        return false;
  return true;
}

/// Whether a wider run would gain less than it loses. A gap at the end of a
/// record sends a whole run to the scalar loop, and only narrow channels split
/// so much better in full registers that they make up for that.
static bool losesByWidth(InterleavedAccessInfo &Groups) {
  return Groups.requiresScalarEpilogue() &&
         none_of(Groups.getInterleaveGroups(), [](auto *Group) {
           return getLoadStoreType(Group->getInsertPos())
                      ->getScalarSizeInBits() < 32;
         });
}

namespace {
class ForwardingModel : public TargetTransformInfoImplBase {
public:
  ForwardingModel(TargetTransformInfo Stock, const DataLayout &Layout)
      : TargetTransformInfoImplBase(Layout), Stock(std::move(Stock)) {}

#include "ForwardedMethods.inc"

protected:
  TargetTransformInfo Stock;
};

class PlannedModel final : public ForwardingModel {
public:
  PlannedModel(TargetTransformInfo Stock, const Function &F)
      : ForwardingModel(std::move(Stock), F.getDataLayout()), F(F),
        HasOwnShuffles(any_of(instructions(F), IsaPred<ShuffleVectorInst>)) {}

  InstructionCost
  getInterleavedMemoryOpCost(unsigned Opcode, Type *Whole, unsigned Factor,
                             ArrayRef<unsigned> Channels, Align Alignment,
                             unsigned Space, TTI::TargetCostKind Kind,
                             bool IsConditional, bool MasksGaps) const override;

  InstructionCost getShuffleCost(TTI::ShuffleKind Shape, VectorType *To,
                                 VectorType *From, ArrayRef<int> Mask,
                                 TTI::TargetCostKind Kind, int Index,
                                 VectorType *Part,
                                 ArrayRef<const Value *> Operands,
                                 const Instruction *Context) const override;

  /// The loop vectorizer asks this first, and only here shows us its loop.
  bool preferPredicateOverEpilogue(TailFoldingInfo *Loop) const override {
    LoopInterleaves =
        Loop->IAI && onlyInterleaves(*Loop->LVL, *Loop->IAI) &&
        !isBoundByArithmetic(*Loop->LVL->getLoop(), *Loop->IAI, Stock);
    FillsRegisters = LoopInterleaves && !losesByWidth(*Loop->IAI);
    return Stock.preferPredicateOverEpilogue(Loop);
  }

  /// Channels are split most cheaply into full registers, even where they are
  /// then widened. The price of the whole loop decides.
  bool shouldMaximizeVectorBandwidth(TTI::RegisterKind Kind) const override {
    return Stock.shouldMaximizeVectorBandwidth(Kind) ||
           (FillsRegisters && Kind == TTI::RGK_FixedWidthVector && getUnit());
  }

private:
  const VectorUnit *getUnit() const;
  /// \p Elements index the elements of \p Wanted, which has no indices yet.
  InstructionCost lower(InstructionCost Price, Movement Wanted, Type &Element,
                        ArrayRef<int> Elements) const;

  const Function &F;
  /// Those that were written by hand must not be merged at prices which only
  /// hold if a trial later keeps the plan.
  const bool HasOwnShuffles;
  mutable std::optional<std::optional<VectorUnit>> Unit;
  mutable bool LoopInterleaves = false, FillsRegisters = false;
};
} // namespace

const VectorUnit *PlannedModel::getUnit() const {
  if (!Unit)
    Unit.emplace(VectorUnit::get(F, Stock));
  return *Unit ? &**Unit : nullptr;
}

/// The bytes in \p Vector, or 0 if no plan can move its elements.
static unsigned getPlannableBytes(Type *Vector) {
  return isa<FixedVectorType>(Vector) &&
                 is_contained({8U, 16U, 32U, 64U},
                              Vector->getScalarSizeInBits())
             ? Vector->getPrimitiveSizeInBits() / 8
             : 0;
}

InstructionCost PlannedModel::lower(InstructionCost Price, Movement Wanted,
                                    Type &Element,
                                    ArrayRef<int> Elements) const {
  if (!Price.isValid() || Price <= NegligibleCost || !getUnit())
    return Price;
  unsigned Size = getUnit()->getRegisterBytes(), Total = 0, Registers = 0;
  for (const shuffle::Buffer &Source : Wanted.Sources)
    Total += Source.Bytes;
  for (const shuffle::Buffer &Result : Wanted.Results)
    Registers += divideCeil(Result.Bytes, Size);
  if (Price <= NegligibleCost * Registers || Registers > MaxRegisters ||
      Total > MaxRegisters * Size)
    return Price;

  SmallVector<int> Bytes;
  narrowShuffleMaskElts(Element.getScalarSizeInBits() / 8, Elements, Bytes);
  Wanted.Indices.assign(Bytes.begin(), Bytes.end());
  Wanted.IsFloat = Element.isFloatTy() || Element.isDoubleTy();
  Wanted.MaxBits = Size * 8;
  auto Tiled = getUnit()->Shuffles.tile(Wanted);
  return Tiled ? std::min(Price, InstructionCost(Tiled->Total.MicroOps))
               : Price;
}

InstructionCost PlannedModel::getInterleavedMemoryOpCost(
    unsigned Opcode, Type *Whole, unsigned Factor, ArrayRef<unsigned> Channels,
    Align Alignment, unsigned Space, TTI::TargetCostKind Kind,
    bool IsConditional, bool MasksGaps) const {
  InstructionCost Price = Stock.getInterleavedMemoryOpCost(
      Opcode, Whole, Factor, Channels, Alignment, Space, Kind, IsConditional,
      MasksGaps);
  unsigned Bytes = getPlannableBytes(Whole);
  if (!LoopInterleaves || !Bytes || IsConditional || MasksGaps || Space ||
      Channels.empty())
    return Price;

  unsigned Lanes = cast<FixedVectorType>(Whole)->getNumElements() / Factor;
  shuffle::Buffer Packed{Bytes, /*IsInMemory=*/true},
      Plane{Bytes / Factor, false};
  Movement Wanted{.IsInLoop = true};
  SmallVector<int> Elements;
  if (Opcode == Instruction::Load) {
    Wanted.Sources = {Packed};
    Wanted.Results.assign(Channels.size(), Plane);
    for (unsigned Channel : Channels)
      append_range(Elements, createStrideMask(Channel, Factor, Lanes));
  } else {
    Wanted.Sources.assign(Factor, Plane);
    Wanted.Results = {Packed};
    append_range(Elements, createInterleaveMask(Lanes, Factor));
  }
  return lower(Price, std::move(Wanted), *Whole->getScalarType(), Elements);
}

InstructionCost PlannedModel::getShuffleCost(
    TTI::ShuffleKind Shape, VectorType *To, VectorType *From,
    ArrayRef<int> Mask, TTI::TargetCostKind Kind, int Index, VectorType *Part,
    ArrayRef<const Value *> Operands, const Instruction *Context) const {
  InstructionCost Price = Stock.getShuffleCost(Shape, To, From, Mask, Kind,
                                               Index, Part, Operands, Context);
  unsigned Bytes = getPlannableBytes(From);
  if (HasOwnShuffles || !Bytes || Mask.empty() ||
      !is_contained({TTI::SK_PermuteSingleSrc, TTI::SK_PermuteTwoSrc}, Shape))
    return Price;
  int Lanes = cast<FixedVectorType>(From)->getNumElements();
  if (any_of(Mask, [&](int Element) { return Element >= 2 * Lanes; }))
    return Price;

  Movement Wanted;
  Wanted.Sources.assign(2, {Bytes, /*IsInMemory=*/false});
  Wanted.Results = {{unsigned(Mask.size()) * (Bytes / Lanes), false}};
  return lower(Price, std::move(Wanted), *From->getScalarType(), Mask);
}

void usePlannedPrices(TargetTransformInfo &Model, const Function &F) {
  Model =
      TargetTransformInfo(std::make_unique<PlannedModel>(std::move(Model), F));
}

} // namespace hwfacts::loops
