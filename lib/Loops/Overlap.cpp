// Cursors that keep step are checked by their distance, which lets a loop work
// in place. Others must share no byte at all.

#include "hwfacts/Loops/Overlap.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include <set>

using namespace llvm;

namespace hwfacts::loops {

/// All that \p Along can reach, in any iteration.
static std::optional<MemoryLocation> getReach(const Cursor &Along,
                                              ScalarEvolution &Evolution) {
  const auto *Base =
      dyn_cast<SCEVUnknown>(Evolution.getPointerBase(Along.Start));
  if (!Base)
    return std::nullopt;
  Instruction *First = Along.Accesses[0].Origin;
  AAMDNodes Tags = First->getAAMetadata();
  for (const Access &Made : Along.Accesses)
    Tags = Made.Origin ? Tags.merge(Made.Origin->getAAMetadata()) : AAMDNodes();
  // A scope that is declared in the loop lasts for one iteration.
  if (any_of(*First->getParent(), IsaPred<NoAliasScopeDeclInst>))
    Tags.Scope = Tags.NoAlias = nullptr;
  return MemoryLocation::getBeforeOrAfter(Base->getValue(), Tags);
}

/// Whether each access of \p First that is a store, or else a load, comes
/// before every store of \p Second.
static bool precedesStores(const Cursor &First, bool IsStore,
                           const Cursor &Second) {
  return all_of(First.Accesses, [&](const Access &Early) {
    return Early.IsStore != IsStore ||
           all_of(Second.Accesses, [&](const Access &Late) {
             return !Late.IsStore || Early.Position < Late.Position;
           });
  });
}

/// Whether vector code accesses the two in the loop's order, within an
/// iteration. It loads first, and then stores cursor by cursor.
static bool keepsOrder(const Cursor &First, const Cursor &Second) {
  return First.Stride != 0 && Second.Stride != 0 && !First.Overhangs &&
         !Second.Overhangs &&
         precedesStores(First, /*IsStore=*/false, Second) &&
         precedesStores(Second, /*IsStore=*/false, First) &&
         precedesStores(First, /*IsStore=*/true, Second);
}

static bool keepStep(const Cursor &A, const Cursor &B) {
  return A.Stride && A.Stride == B.Stride;
}

/// The distances from \p A to \p B at which a run would go wrong. If it
/// \p Repeats, a load is also harmed by a store that follows it.
static Range findForbiddenDistances(const Cursor &A, const Cursor &B,
                                    unsigned Run, bool Repeats) {
  std::optional<Range> All;
  Integer Last = Run - 1;
  for (const Access &X : A.Accesses)
    for (const Access &Y : B.Accesses) {
      if (!X.IsStore && !Y.IsStore)
        continue;
      // How many iterations after Y's the access X can do harm in.
      Range Later{-Last, Last};
      if (!Repeats && !X.IsStore)
        Later.Min = std::min<Integer>(X.Position < Y.Position, Last);
      else if (!Repeats && !Y.IsStore)
        Later.Max = std::max<Integer>(-(Y.Position < X.Position), -Last);
      Range Own = Later * Range{*A.Stride, *A.Stride} +
                  Range{X.Offset - (Y.Offset + Y.Bytes - 1),
                        X.Offset + X.Bytes - 1 - Y.Offset};
      All = All.value_or(Own).unionWith(Own);
    }
  return *All;
}

OverlapChecks::OverlapChecks(const Kernel &Of, AAResults &Aliases,
                             ScalarEvolution &Evolution)
    : Of(Of) {
  auto Reaches = map_to_vector(Of.Cursors, [&](const Cursor &Along) {
    return getReach(Along, Evolution);
  });
  auto AreApart = [&](unsigned A, unsigned B) {
    if (!Reaches[A] || !Reaches[B])
      return false;
    // A loop may convert in place, storing one type where it has loaded
    // another. Its last run must not load that again.
    MemoryLocation First = *Reaches[A];
    if (Of.MaxRun > 1 && Of.Cursors[A].Stride != 0 && Of.Cursors[B].Stride != 0)
      First.AATags.TBAA = nullptr;
    return Aliases.isNoAlias(First, *Reaches[B]);
  };
  // Of many planes at one pitch, few pairs differ in their distance.
  std::set<std::tuple<const SCEV *, int64_t, Integer, Integer>> Distances;
  auto IsRepeated = [&](const Cursor &A, const Cursor &B) {
    if (!keepStep(A, B) || A.reads() || B.reads() || !keepsOrder(A, B))
      return false;
    const SCEV *Distance = Evolution.getMinusSCEV(B.Start, A.Start);
    Range Near = findForbiddenDistances(A, B, 1, /*Repeats=*/true);
    return !isa<SCEVCouldNotCompute>(Distance) &&
           !Distances.emplace(Distance, *A.Stride, Near.Min, Near.Max).second;
  };

  for (auto [B, Second] : enumerate(Of.Cursors))
    for (auto [A, First] : enumerate(ArrayRef(Of.Cursors).take_front(B)))
      if ((First.writes() || Second.writes()) &&
          !(First.onlyStoresPieces() && Second.onlyStoresPieces() &&
            keepsOrder(First, Second)) &&
          !AreApart(A, B) && !IsRepeated(First, Second))
        Pairs.emplace_back(A, B);
}

OverlapChecks OverlapChecks::forOneIteration() const {
  OverlapChecks Fewer = *this;
  erase_if(Fewer.Pairs, [&](auto Pair) {
    return keepsOrder(Of.Cursors[Pair.first], Of.Cursors[Pair.second]);
  });
  return Fewer;
}

Value *freezeCondition(Value *Condition, IRBuilderBase &Builder) {
  return isa<ConstantInt>(Condition) ? Condition
                                     : Builder.CreateFreeze(Condition);
}

/// Whether \p Number is one of the \p Count from \p First.
static Value *emitIsWithin(Value *Number, Value *First, Value *Count,
                           IRBuilderBase &Builder) {
  return Builder.CreateICmpULT(Builder.CreateSub(Number, First), Count);
}

static Value *emitInteger(CursorValues At, IRBuilderBase &Builder) {
  return Builder.CreatePtrToInt(At.Pointer, Builder.getInt64Ty());
}

static Value *emitDistanceIsIn(Range Distances, CursorValues A, CursorValues B,
                               IRBuilderBase &Builder) {
  Value *From = emitInteger(A, Builder);
  return emitIsWithin(Builder.CreateSub(emitInteger(B, Builder), From),
                      Builder.getInt64(Distances.Min),
                      Builder.getInt64(Distances.Max - Distances.Min + 1),
                      Builder);
}

namespace {
/// The addresses of a cursor's first byte and of the one after its last.
struct Span {
  Value *Begin = nullptr;
  Value *End = nullptr;
};
} // namespace

static Span emitSpan(const Cursor &Along, CursorValues At, Value *Count,
                     IRBuilderBase &Builder) {
  auto Reach = [&](Value *Moved, int64_t Offset) {
    return Builder.CreatePtrAdd(
        At.Pointer, Builder.CreateAdd(Moved, Builder.getInt64(Offset)));
  };
  auto [Begin, End] = Along.getExtent();
  Value *Travel = Builder.CreateMul(Count, At.Step),
        *Zero = Builder.getInt64(0);
  if (Along.Stride >= 0)
    return {Reach(Zero, Begin), Reach(Travel, End - *Along.Stride)};
  Travel = Builder.CreateSub(Travel, At.Step);
  Value *IsBackward = Builder.CreateIsNeg(At.Step);
  return {Reach(Builder.CreateSelect(IsBackward, Travel, Zero), Begin),
          Reach(Builder.CreateSelect(IsBackward, Zero, Travel), End)};
}

Value *OverlapChecks::emitMeeting(ArrayRef<CursorValues> Starts, Value *Count,
                                  IRBuilderBase &Builder) const {
  SmallVector<Span> Spans(Starts.size());
  auto GetSpan = [&](unsigned At) {
    if (!Spans[At].Begin)
      Spans[At] = emitSpan(Of.Cursors[At], Starts[At], Count, Builder);
    return Spans[At];
  };

  Value *Any = Builder.getFalse();
  for (auto [A, B] : Pairs) {
    if (keepStep(Of.Cursors[A], Of.Cursors[B]))
      continue;
    Span X = GetSpan(A), Y = GetSpan(B);
    Value *StartsBefore = Builder.CreateICmpULT(X.Begin, Y.End);
    Any = Builder.CreateOr(
        Builder.CreateAnd(StartsBefore, Builder.CreateICmpULT(Y.Begin, X.End)),
        Any);
  }
  return freezeCondition(Any, Builder);
}

Value *OverlapChecks::emitTooNear(ArrayRef<CursorValues> Starts, unsigned Run,
                                  bool Repeats, IRBuilderBase &Builder) const {
  Value *Any = Builder.getFalse();
  for (auto [A, B] : Pairs) {
    const Cursor &First = Of.Cursors[A], &Second = Of.Cursors[B];
    // Two stores that do no harm in a run do none when it is repeated.
    if (keepStep(First, Second) &&
        (!Repeats || First.reads() || Second.reads()))
      Any = Builder.CreateOr(
          emitDistanceIsIn(findForbiddenDistances(First, Second, Run, Repeats),
                           Starts[A], Starts[B], Builder),
          Any);
  }
  return freezeCondition(Any, Builder);
}

Value *OverlapChecks::emitConflict(ArrayRef<CursorValues> Starts, unsigned Run,
                                   IRBuilderBase &Builder) const {
  return emitTooNear(Starts, Run, /*Repeats=*/false, Builder);
}

Value *OverlapChecks::emitRepeatConflict(ArrayRef<CursorValues> Starts,
                                         unsigned Run,
                                         IRBuilderBase &Builder) const {
  for (const Cursor &Along : Of.Cursors)
    if (Along.reads() && Along.writes())
      return Builder.getTrue();
  return emitTooNear(Starts, Run, /*Repeats=*/true, Builder);
}

} // namespace hwfacts::loops
