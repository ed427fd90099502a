// Puts the vector versions of a loop in front of it.

#include "hwfacts/Loops/Skeleton.h"
#include "hwfacts/CodeGen/Group.h"
#include "hwfacts/Loops/Emitter.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace hwfacts::loops {

/// A shorter run is written again for the last iterations. Going back into its
/// loop takes registers and time that only a longer one can spare.
static constexpr unsigned MaxCopiedMicroOps = 48;

namespace {
/// A phi of the scalar loop, which goes from `Start` by `Step`.
struct Induction {
  PHINode *Phi;
  Value *Start;
  Value *Step;
};

/// Where the iterations go on, after `Done` of them.
struct Stage {
  BasicBlock *Entry;
  PHINode *Done;
};

class Skeleton {
public:
  Skeleton(Loop &Scalar, PredicatedScalarEvolution &Evolution, const Kernel &Of,
           const OverlapChecks &Overlaps)
      : Scalar(Scalar), Body(*Scalar.getHeader()), Evolution(Evolution), Of(Of),
        Overlaps(Overlaps),
        Builder(Scalar.getLoopPreheader()->getTerminator()) {}

  void build(const Versions &Offered);

private:
  void expandOperands();
  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(Body.getContext(), "hwfacts." + Name,
                              Body.getParent(), Remainder.Entry);
  }
  void createRemainder();
  /// Goes to \p Next, after \p Done iterations, if \p Condition holds.
  void leaveIf(Value *Condition, Stage Next, Value *Done);
  void leaveIfFewerThan(unsigned Length, Stage Next, Value *Done);
  OverlapChecks getChecks(unsigned Run) const {
    return Run == 1 ? Overlaps.forOneIteration() : Overlaps;
  }
  void emitRuns(ProgramEmitter &Code, unsigned Runs, Value *Done);
  /// Does \p Runs at a time from \p First, and goes on only if iterations are
  /// left. Returns how many are then done.
  Value *emitLoop(ProgramEmitter &Code, unsigned Runs, Value *First,
                  bool MayBeEmpty);
  void emitVersion(const Version &Chosen, const InvariantEmitter &Invariants,
                   Value *Begin, Stage Next);

  Loop &Scalar;
  BasicBlock &Body;
  PredicatedScalarEvolution &Evolution;
  const Kernel &Of;
  const OverlapChecks &Overlaps;
  IRBuilder<> Builder;

  SmallVector<CursorValues> Starts;
  SmallVector<Induction> Inductions;
  /// The loop's iterations, and those of them that the versions may do.
  Value *Count = nullptr, *VectorCount = nullptr;
  /// Whether an address or the count wraps, against what was assumed.
  Value *Wraps = nullptr;
  /// What each phi after the loop gets, unless the last iteration is scalar.
  SmallVector<std::pair<PHINode *, Value *>> ExitValues;
  bool HasScalarTail = false;

  Stage Remainder{};
  BasicBlock *Finished = nullptr;
};
} // namespace

static const SCEV *getStep(PHINode &Phi, PredicatedScalarEvolution &Evolution) {
  return Evolution.getAsAddRec(&Phi)->getStepRecurrence(*Evolution.getSE());
}

bool canWidenLoop(const Loop &Scalar, PredicatedScalarEvolution &Evolution,
                  const Kernel &Of) {
  SCEVExpander Expander(*Evolution.getSE(), "hwfacts");
  SmallVector<const SCEV *> Needed{Evolution.getBackedgeTakenCount()};
  for (const Cursor &Along : Of.Cursors)
    Needed.append({Along.Start, Along.Step});
  for (PHINode &Phi : Scalar.getHeader()->phis())
    Needed.push_back(getStep(Phi, Evolution));
  return all_of(Needed, [&](const SCEV *Value) {
    return Expander.isSafeToExpand(Value) &&
           Evolution.getSE()->getTypeSizeInBits(Value->getType()) <= 64;
  });
}

void Skeleton::expandOperands() {
  ScalarEvolution &SE = *Evolution.getSE();
  SCEVExpander Expander(SE, "hwfacts");
  Instruction *Before = &*Builder.GetInsertPoint();
  auto Expand = [&](const SCEV *Value) {
    return Expander.expandCodeFor(Value, Value->getType(), Before);
  };
  Type *Word = Builder.getInt64Ty();
  const SCEV *Last = Evolution.getBackedgeTakenCount();
  Count = Expand(
      SE.getAddExpr(SE.getNoopOrZeroExtend(Last, Word), SE.getOne(Word)));
  for (const Cursor &Along : Of.Cursors)
    Starts.push_back({Expand(Along.Start),
                      Expand(SE.getNoopOrSignExtend(Along.Step, Word))});
  for (PHINode &Phi : Body.phis())
    Inductions.push_back({&Phi,
                          Phi.getIncomingValueForBlock(Before->getParent()),
                          Expand(getStep(Phi, Evolution))});
  Wraps = Expander.expandCodeForPredicate(&Evolution.getPredicate(), Before);

  HasScalarTail = Of.NeedsScalarTail;
  SmallVector<PHINode *> Phis(
      make_pointer_range(Scalar.getExitBlock()->phis()));
  for (PHINode *Phi : Phis) {
    Value *Final = Phi->getIncomingValueForBlock(&Body);
    const auto *Walk = SE.isSCEVable(Final->getType())
                           ? dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Final))
                           : nullptr;
    if (Scalar.isLoopInvariant(Final))
      ExitValues.emplace_back(Phi, Final);
    else if (Walk && Walk->getLoop() == &Scalar && Walk->isAffine() &&
             Expander.isSafeToExpand(Walk))
      ExitValues.emplace_back(Phi, Expand(Walk->evaluateAtIteration(Last, SE)));
    else
      HasScalarTail = true;
  }
  VectorCount = Builder.CreateSub(Count, Builder.getInt64(HasScalarTail));
}

static Value *advance(Value *Start, Value *Step, Value *Iterations,
                      IRBuilderBase &Builder) {
  Value *Travel =
      Builder.CreateMul(Builder.CreateTrunc(Iterations, Step->getType()), Step);
  return Start->getType()->isPointerTy() ? Builder.CreatePtrAdd(Start, Travel)
                                         : Builder.CreateAdd(Start, Travel);
}

void Skeleton::createRemainder() {
  BasicBlock *Preheader = Builder.GetInsertBlock();
  Remainder.Entry = Preheader->splitBasicBlock(Preheader->getTerminator(),
                                               "hwfacts.remainder");
  Preheader->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Remainder.Entry->getTerminator());
  Remainder.Done = Builder.CreatePHI(Builder.getInt64Ty(), 4, "done");
  for (auto [Phi, Start, Step] : Inductions)
    Phi->setIncomingValueForBlock(
        Remainder.Entry, advance(Start, Step, Remainder.Done, Builder));

  Builder.SetInsertPoint(Finished = createBlock("finished"));
  if (HasScalarTail) {
    Remainder.Done->addIncoming(VectorCount, Finished);
    Builder.CreateBr(Remainder.Entry);
  } else {
    for (auto [Phi, Final] : ExitValues)
      Phi->addIncoming(Final, Finished);
    Builder.CreateBr(Scalar.getExitBlock());
  }
  Builder.SetInsertPoint(Preheader);
}

void Skeleton::leaveIf(Value *Condition, Stage Next, Value *Done) {
  if (Condition == Builder.getFalse())
    return;
  BasicBlock *Else = createBlock("check");
  Next.Done->addIncoming(Done, Builder.GetInsertBlock());
  Builder.CreateCondBr(Condition, Next.Entry, Else);
  Builder.SetInsertPoint(Else);
}

void Skeleton::leaveIfFewerThan(unsigned Length, Stage Next, Value *Done) {
  leaveIf(Builder.CreateICmpULT(Builder.CreateSub(Count, Done),
                                Builder.getInt64(Length + HasScalarTail)),
          Next, Done);
}

/// If it \p MayUnroll, that is only for a trip count that is known.
static MDNode *createLoopID(LLVMContext &Context, bool MayUnroll = false) {
  auto Hint = [&](StringRef Name, ArrayRef<Metadata *> Values = {}) {
    SmallVector<Metadata *, 2> Parts{MDString::get(Context, Name)};
    append_range(Parts, Values);
    return MDNode::get(Context, Parts);
  };
  return makePostTransformationMetadata(
      Context, nullptr, {},
      {Hint("llvm.loop.isvectorized", ConstantAsMetadata::get(ConstantInt::get(
                                          Type::getInt32Ty(Context), 1))),
       Hint(MayUnroll ? "llvm.loop.unroll.runtime.disable"
                      : "llvm.loop.unroll.disable")});
}

void Skeleton::emitRuns(ProgramEmitter &Code, unsigned Runs, Value *Done) {
  SmallVector<CursorValues> Cursors = Starts;
  for (CursorValues &At : Cursors)
    At.Pointer = advance(At.Pointer, At.Step, Done, Builder);
  Code.emit(Cursors, Runs, Builder);
}

Value *Skeleton::emitLoop(ProgramEmitter &Code, unsigned Runs, Value *First,
                          bool MayBeEmpty) {
  uint64_t Length = Runs * Code.getIterations();
  Value *Reached = Builder.CreateAdd(
      First, Builder.CreateAnd(Builder.CreateSub(VectorCount, First), -Length));
  BasicBlock *Entry = Builder.GetInsertBlock(), *Runner = createBlock("body"),
             *After = createBlock("after");
  Builder.CreateCondBr(MayBeEmpty ? Builder.CreateICmpEQ(First, Reached)
                                  : Builder.getFalse(),
                       After, Runner);

  Builder.SetInsertPoint(Runner);
  PHINode *Done = Builder.CreatePHI(Builder.getInt64Ty(), 2, "done");
  emitRuns(Code, Runs, Done);
  Value *More = Builder.CreateNUWAdd(Done, Builder.getInt64(Length));
  Done->addIncoming(First, Entry);
  Done->addIncoming(More, Runner);
  Builder.CreateCondBr(Builder.CreateICmpEQ(More, Reached), After, Runner)
      ->setMetadata(LLVMContext::MD_loop,
                    createLoopID(Body.getContext(), isa<Constant>(Reached)));

  Builder.SetInsertPoint(After);
  BasicBlock *Ragged = createBlock("ragged");
  Builder.CreateCondBr(Builder.CreateICmpEQ(Reached, VectorCount), Finished,
                       Ragged);
  Builder.SetInsertPoint(Ragged);
  return Reached;
}

void Skeleton::emitVersion(const Version &Chosen,
                           const InvariantEmitter &Invariants, Value *Begin,
                           Stage Next) {
  unsigned Run = Chosen.Code.Iterations;
  leaveIfFewerThan(Run, Next, Begin);
  leaveIf(getChecks(Run).emitConflict(Starts, Run, Builder), Next, Begin);
  ProgramEmitter Code(Of, Chosen.Code, Invariants, Builder);
  if (Chosen.Runs > 1)
    Begin = emitLoop(Code, Chosen.Runs, Begin, /*MayBeEmpty=*/true);

  bool Returns = Chosen.MicroOps > MaxCopiedMicroOps;
  PHINode *First = nullptr;
  if (Returns) {
    BasicBlock *Entry = Builder.GetInsertBlock(), *Pass = createBlock("pass");
    Builder.CreateBr(Pass);
    Builder.SetInsertPoint(Pass);
    First = Builder.CreatePHI(Builder.getInt64Ty(), 2, "first");
    First->addIncoming(Begin, Entry);
    Begin = First;
  }
  Value *Reached = emitLoop(Code, 1, Begin, /*MayBeEmpty=*/Chosen.Runs > 1);
  leaveIf(Overlaps.emitRepeatConflict(Starts, Run, Builder), Next, Reached);
  Value *Last = Builder.CreateSub(VectorCount, Builder.getInt64(Run));
  if (!Returns) {
    emitRuns(Code, 1, Last);
    Builder.CreateBr(Finished);
    return;
  }
  First->addIncoming(Last, Builder.GetInsertBlock());
  Builder.CreateBr(First->getParent())
      ->setMetadata(LLVMContext::MD_loop, createLoopID(Body.getContext()));
}

void Skeleton::build(const Versions &Offered) {
  expandOperands();
  createRemainder();
  Builder.SetCurrentDebugLocation(Body.getTerminator()->getDebugLoc());
  Value *Zero = Builder.getInt64(0);

  unsigned Shortest = Offered.getShortestRun();
  leaveIfFewerThan(Shortest, Remainder, Zero);
  leaveIf(freezeCondition(Wraps, Builder), Remainder, Zero);
  leaveIf(getChecks(Shortest).emitMeeting(Starts, Count, Builder), Remainder,
          Zero);

  Stage Next = Remainder;
  InvariantEmitter Invariants(Of, Starts);
  if (Offered.Short) {
    IRBuilderBase::InsertPointGuard Guard(Builder);
    Builder.SetInsertPoint(createBlock("short"));
    Next = {Builder.GetInsertBlock(),
            Builder.CreatePHI(Builder.getInt64Ty(), 2, "done")};
    emitVersion(*Offered.Short, Invariants, Next.Done, Remainder);
  }

  // The check above was only for a version that does one iteration at a time.
  if (Shortest == 1 &&
      (Offered.Guarded || Offered.General->Code.Iterations > 1))
    leaveIf(Overlaps.emitMeeting(Starts, Count, Builder),
            Offered.Short && Offered.Short->getLength() == 1 ? Next : Remainder,
            Zero);

  if (Offered.Guarded) {
    leaveIfFewerThan(
        std::min(Offered.Guarded->Code.Iterations,
                 Offered.General ? Offered.General->Code.Iterations : ~0U),
        Next, Zero);
    Value *Holds = Builder.CreateIsNeg(Builder.CreateAnd(
        map_to_vector(Offered.Guarded->Code.Guards, [&](const Term *Guard) {
          return Invariants.emit(Guard, Builder);
        })));
    BasicBlock *Guarded = createBlock("guarded"),
               *Else = createBlock("general");
    Builder.CreateCondBr(Builder.CreateFreeze(Holds), Guarded, Else);
    Builder.SetInsertPoint(Guarded);
    emitVersion(*Offered.Guarded, Invariants, Zero, Next);
    Builder.SetInsertPoint(Else);
  }
  if (Offered.General)
    return emitVersion(*Offered.General, Invariants, Zero, Next);
  Next.Done->addIncoming(Zero, Builder.GetInsertBlock());
  Builder.CreateBr(Next.Entry);
}

void widenLoop(Loop &Scalar, PredicatedScalarEvolution &Evolution,
               const Kernel &Of, const OverlapChecks &Overlaps,
               const Versions &Offered) {
  // Otherwise it is still for LLVM to vectorize, in case the guards fail.
  if (Offered.General || Offered.Short) {
    Scalar.setLoopID(createLoopID(Scalar.getHeader()->getContext()));
    addStringMetadataToLoop(&Scalar, codegen::RemainderMetadata, 1);
  }
  Skeleton(Scalar, Evolution, Of, Overlaps).build(Offered);
}

} // namespace hwfacts::loops
