// Decides which groups are replaced by their plans, and replaces them.

#include "hwfacts/CodeGen/Selector.h"
#include "hwfacts/CodeGen/Rewrite.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace hwfacts::codegen {

/// Slices that save this many instructions, and one in `SureShare` of their
/// own, gain more than their trials overlook. On random graphs that spares
/// three quarters of the work on whole functions, and none of those grows by
/// 2%.
static constexpr int SureSaving = 4, SureShare = 8;

GroupSelector::GroupSelector(Function &F, const TargetMachine &TM,
                             const Subtarget &For, TrialCompiler &Trials)
    : F(F), For(For), Trials(Trials), TTI(TM.getTargetTransformInfo(F)),
      Remarks(&F, nullptr) {}

const Loop *GroupSelector::getLoop(const Slice &Of) {
  if (!Loops)
    Loops.emplace(DominatorTree(F));
  return Loops->getLoopFor(Of.front()->getParent());
}

/// The member at which remarks on a group point.
static const Instruction *getAnchor(const Members &Of) {
  const auto *First = find_if(Of, [](const Instruction *Member) {
    return Member->getDebugLoc() && !isa<BitCastInst>(Member);
  });
  return First == Of.end() ? Of.front() : *First;
}

void GroupSelector::describe(DiagnosticInfoOptimizationBase &Remark,
                             const Attempt &Tried) {
  const Measures &Ours = *Tried.Ours, &Stock = *Tried.Stock;
  auto GetCycles = [](const Measures &Of) {
    return formatv("{0:F2}", Of.Body.getCycles() / 100.0).str();
  };
  Remark << ore::NV("MicroOps", Ours.Body.MicroOps) << " micro-ops and "
         << ore::NV("Cycles", GetCycles(Ours))
         << " cycles with the code around it, for LLVM's "
         << ore::NV("StockMicroOps", Stock.Body.MicroOps) << " and "
         << ore::NV("StockCycles", GetCycles(Stock));
}

void GroupSelector::reportMiss(const Grouping &Left, StringRef Name,
                               const Twine &Why, const Attempt *Tried) {
  for (const Members &Of : Left)
    Remarks.emit([&] {
      OptimizationRemarkMissed Remark(RemarkName, Name, getAnchor(Of));
      Remark << "left a shuffle to LLVM: " << Why.str();
      if (Tried && Tried->Ours)
        describe(Remark << ", at ", *Tried);
      return Remark;
    });
}

/// Whether a shuffle in \p Of depends on a vector from a loop's previous turn.
static bool isOnRecurrence(const Slice &Of) {
  SmallPtrSet<const Value *, 16> Carried;
  for (const Instruction *I : Of)
    if (any_of(I->operand_values(), [&](const Value *Operand) {
          return Carried.contains(Operand) ||
                 (isa<PHINode>(Operand) && Operand->getType()->isVectorTy());
        }))
      Carried.insert(I);
  return any_of(Carried, IsaPred<ShuffleVectorInst>);
}

/// Whether \p Of does as well as \p Won if only its chains are replaced.
bool GroupSelector::chainsDoAsWell(const Slice &Of, const Attempt &Won) {
  std::optional<Measures> Chained =
      Trials.measure(IsolatedCode(Of, getLoop(Of)), ChainPolicy::Any);
  return Chained &&
         Chained->findRegression(*Won.Stock, F.hasOptSize()).empty() &&
         Chained->getRank(F.hasOptSize()) <= Won.Ours->getRank(F.hasOptSize());
}

/// Replaces the copy of \p Of. Returns its tiling, or null if it has none.
std::shared_ptr<const shuffle::Tiling>
GroupSelector::rewriteCopy(const IsolatedCode &Copy, const Members &Of,
                           bool IsForLoop) {
  Members Copied(
      map_range(Of, [&](const Instruction *I) { return Copy.Copies.at(I); }));
  std::optional<Group> Moves = Group::trace(Copied);
  auto Cut = Moves ? tileGroup(*Moves, For, IsForLoop) : nullptr;
  if (Cut)
    rewriteGroup(*Moves, Copied, *Cut, For);
  return Cut;
}

GroupSelector::Attempt GroupSelector::tryOut(const Slice &Of,
                                             const Grouping &Groups,
                                             bool IsForLoop,
                                             const Measures &Stock) {
  IsolatedCode Copy(Of, getLoop(Of));
  Attempt Made{.IsForLoop = IsForLoop, .Stock = Stock};
  unsigned PlannedMicroOps = 0;
  for (const Members &Own : reverse(Groups))
    if (auto Cut = rewriteCopy(Copy, Own, IsForLoop)) {
      PlannedMicroOps += Cut->Total.MicroOps;
      Made.Groups.push_back(Own);
    }
  std::reverse(Made.Groups.begin(), Made.Groups.end());

  if (Made.Groups.empty()) {
    Made.Loss = "is beyond the planner";
  } else if (PlannedMicroOps > Stock.RecordedMicroOps) {
    Made.Loss = "alone would take more micro-ops than all the code around it";
  } else {
    Made.Ours = Trials.measure(Copy, ChainPolicy::Any);
    Objective Goal{F.hasOptSize(), getLoop(Of) && isOnRecurrence(Of),
                   getLoop(Of) &&
                       Copy.getNumBases() >
                           TTI.getNumberOfRegisters(
                               TTI.getRegisterClassForType(/*Vector=*/false))};
    Made.Loss =
        Made.Ours ? Made.Ours->findLoss(Stock, Goal) : "cannot be compiled";
  }
  return Made;
}

/// The attempt that wins by most, or else the first.
GroupSelector::Attempt GroupSelector::findBest(const Slice &Of,
                                               const Candidates &Ways,
                                               const Measures &Stock) {
  bool IsInLoop = getLoop(Of);
  Attempt Best = tryOut(Of, Ways.Groupings.front(), IsInLoop, Stock);
  auto Try = [&](const Grouping &Groups, bool IsForLoop) {
    Attempt Next = tryOut(Of, Groups, IsForLoop, Stock);
    if (Next.Loss.empty() &&
        (!Best.Loss.empty() ||
         Next.Ours->Body.getRank(IsInLoop) < Best.Ours->Body.getRank(IsInLoop)))
      Best = std::move(Next);
  };
  for (const Grouping &Groups : drop_begin(Ways.Groupings))
    Try(Groups, IsInLoop);
  // A plan for a loop spreads its work over the ports.
  if (!Best.Loss.empty() && !IsInLoop && Best.Ours &&
      Best.Ours->Body.getCycles() > Stock.Body.getCycles())
    Try(Ways.Groupings.front(), /*IsForLoop=*/true);
  if (!Best.Loss.empty() && !Ways.AsWritten.empty())
    Try(Ways.AsWritten, IsInLoop);
  return Best;
}

void GroupSelector::replace(const Attempt &Chosen) {
  // A placeholder hides what is known of its results from the groups after it.
  for (const Members &Of : reverse(Chosen.Groups)) {
    std::optional<Group> Moves = Group::trace(Of);
    auto Cut = Moves ? tileGroup(*Moves, For, Chosen.IsForLoop) : nullptr;
    if (!Cut)
      continue;
    Remarks.emit([&] {
      size_t Sources = 0, Results = 0;
      for (const shuffle::Tile &Part : Cut->Tiles) {
        Sources += Part.Core.getNumSources();
        Results += Part.Core.getNumResults();
      }
      OptimizationRemark Remark(RemarkName, "Group", getAnchor(Of));
      Remark << "planned a shuffle from " << ore::NV("Sources", Sources)
             << " to " << ore::NV("Results", Results) << " registers of "
             << ore::NV("Bits", Cut->Tiles[0].Core.getBits()) << " bits";
      if (Chosen.Ours)
        describe(Remark << ": ", Chosen);
      return Remark;
    });
    rewriteGroup(*Moves, Of, *Cut, For);
    Changed = true;
  }
}

void GroupSelector::visit(const Slice &Of) {
  auto ReplaceUntried = [&](Grouping Groups) {
    replace({std::move(Groups), getLoop(Of) != nullptr});
  };
  if (any_of(Of, isPlanned))
    return ReplaceUntried(findGroups(Of, Reach::PlannedShuffles));

  Candidates Ways = Candidates::get(Of, For, TTI);
  if (Ways.Groupings.empty())
    return reportMiss(Ways.Left, "Untried", Ways.Why);
  if (const Loop *Around = getLoop(Of);
      Around && getBooleanLoopAttribute(Around, RemainderMetadata))
    return reportMiss(Ways.Groupings.front(), "Untried",
                      "its loop only does what a widened one leaves");
  if (isStressTest())
    return ReplaceUntried(Ways.Groupings.front());

  std::optional<Measures> Stock =
      Trials.measure(IsolatedCode(Of, getLoop(Of)), ChainPolicy::None);
  if (!Stock)
    return reportMiss(Ways.Groupings.front(), "Untried",
                      "the code generator cannot run a trial");
  Attempt Best = findBest(Of, Ways, *Stock);
  if (Best.Loss.empty() && chainsDoAsWell(Of, Best))
    Best.Loss = "would gain no more than those of its chains";
  if (Best.Loss.empty())
    Winners.push_back(std::move(Best));
  else
    reportMiss(Ways.Groupings.front(), "NoGain", "the plan " + Best.Loss,
               &Best);
}

/// A slice's trial does not show the copies that phis need, the addresses, or
/// what the slice shares with others. A trial of the whole function does.
StringRef GroupSelector::findRegression() {
  int Saved = 0, Total = 0;
  for (const Attempt &Won : Winners) {
    Saved += int(Won.Stock->Instructions) - int(Won.Ours->Instructions);
    Total += Won.Stock->Instructions;
  }
  if (Winners.empty() || Saved >= SureSaving + Total / SureShare ||
      !IsolatedCode::canIsolate(F))
    return "";
  IsolatedCode Copy(F);
  for (const Attempt &Won : Winners)
    for (const Members &Of : reverse(Won.Groups))
      rewriteCopy(Copy, Of, Won.IsForLoop);
  std::optional<Measures> Stock = Trials.measure(IsolatedCode(F),
                                                 ChainPolicy::None),
                          Ours = Trials.measure(Copy, ChainPolicy::Safe);
  return Stock && Ours ? Ours->findRegression(*Stock, F.hasOptSize()) : "";
}

bool GroupSelector::finish() {
  StringRef Loss = findRegression();
  for (const Attempt &Won : Winners)
    if (Loss.empty())
      replace(Won);
    else
      reportMiss(Won.Groups, "NoGain", "the plan " + Loss);
  return Changed;
}

} // namespace hwfacts::codegen
