// Adds up what a plan costs. Its spills and copies are those that the register
// allocator makes.

#include "hwfacts/Shuffle/Function.h"
#include "hwfacts/Shuffle/Function/Modes.h"
#include "hwfacts/Shuffle/Function/Schedule.h"
#include <algorithm>
#include <bit>

namespace hwfacts::shuffle {

Cost getPrice(const Step &S, const Target &For) {
  if (S.Is == Step::Load || S.Is == Step::Store)
    return For.getAccessPrice(*S.What, S.Offset != 0);
  const Cost &Own = For.getPrice(*S.What, S.isFolded());
  if (unsigned Count = For.Assembly->PointToConstantMicroOps;
      Count && (S.Is == Step::LoadVector ||
                (S.Is == Step::LoadPredicate && S.What->FromMemory)))
    return Own + For.getScalarPrice(Count);
  if (S.Merged != NoValue)
    return Own + For.Costs->Prices[For.Costs->MergingRow];
  return Own;
}

/// The part of the price of \p S that reads a constant.
static Cost getConstantPrice(const Step &S, const Target &For) {
  return S.foldsControl() ? For.getFoldingPrice(*S.What) : getPrice(S, For);
}

static void addUpSteps(Plan &Code, const Target &For) {
  std::vector<unsigned> ReadyAt(Code.getNumValues());
  unsigned Latency = 0;
  for (const Step &S : Code.Steps) {
    Cost Own = getPrice(S, For);
    Code.Total += Own;
    if (S.ConstantIndex >= 0)
      Code.Hoisted += getConstantPrice(S, For);
    unsigned Done = 0;
    for (Value Input : S.getInputs())
      Done = std::max(Done, ReadyAt[Input] + Own.Latency);
    for (Value Defined : S.Results)
      ReadyAt[Defined] =
          S.Is == Step::Load ? std::max(Done, Own.Latency) : Done;
    Latency = std::max(Latency, Done);
  }
  Code.Total.Latency = Latency;
  Code.ConstantMicroOps = Code.Hoisted.MicroOps;
  // A step that reads nothing gives the same in every iteration.
  for (const Step &S : Code.Steps)
    if (S.Is == Step::Move && S.Operands.empty())
      Code.Hoisted += getPrice(S, For);
  Code.Hoisted.Latency = 0;
}

/// False only if \p Code surely needs no copy.
static bool mayNeedCopies(const Plan &Code) {
  for (auto S = Code.Steps.begin(); S != Code.Steps.end(); ++S) {
    Value Lost = S->getOverwritten(*S->What);
    auto Reads = [&](const Step &Later) {
      return Later.getInputs().contains(Lost);
    };
    if (S->What->getTupleSize() || (Lost != NoValue && S->What->EarlyClobber) ||
        (Lost != NoValue && (std::ranges::count(Code.Results, Lost) ||
                             std::any_of(S + 1, Code.Steps.end(), Reads))))
      return true;
  }
  return false;
}

/// Leaves in the loop the vector constants for which no register is \p Spare.
static void limitHoisting(Plan &Code, const Target &For, unsigned Spare) {
  std::vector<int> Kept;
  for (const Step &S : Code.Steps) {
    if (S.ConstantIndex < 0 || S.Is == Step::LoadPredicate ||
        std::ranges::count(Kept, S.ConstantIndex))
      continue;
    if (Kept.size() < Spare)
      Kept.push_back(S.ConstantIndex);
    else
      Code.Hoisted -= getConstantPrice(S, For);
  }
}

void schedule(Plan &Code, const Target &For) {
  Code.Total = Code.Hoisted = Code.Copies = {};
  Code.SpillMicroOps = 0;
  const RegisterClass &Class = *For.findRegisters(Code.Bits);
  const Form *Load = For.findFirst(Class.Load),
             *Store = For.findFirst(Class.Store);
  if (!Load || !Store || !For.findFirst(Class.Copy))
    return addUpSteps(Code, For);

  // Tuples and short encodings may leave a value only some of the registers.
  unsigned NumValues = Code.getNumValues() + Code.Constants.size();
  bool MaySpill = NumValues > Load->Registers / 2U;
  if (Code.IsInMemory || Code.getNumValues() > Load->Registers)
    reorder(Code);
  addUpSteps(Code, For);
  if (!MaySpill && !For.ISA->SetMode && !mayNeedCopies(Code))
    return;

  Function Allocated = allocateRegisters(Code, For);
  if (Allocated.Reloads && std::has_single_bit(For.Assembly->Predicates)) {
    Plan Grouped = Code;
    reorder(Grouped, /*KeepsPredicate=*/true);
    if (Function Other = allocateRegisters(Grouped, For);
        Other.Body.size() + Other.ModeInstructions <
        Allocated.Body.size() + Allocated.ModeInstructions) {
      Code = std::move(Grouped);
      Allocated = std::move(Other);
    }
  }
  Cost Spills = For.getPrice(*Store) * Allocated.Spills +
                For.getPrice(*Load) * Allocated.Reloads;
  Code.Copies = For.getCopyPrice(Class) * Allocated.Copies;
  Spills.Latency = Code.Copies.Latency = 0;
  Code.Total += Spills;
  Code.SpillMicroOps = Spills.MicroOps;
  if (Allocated.ModeChanges) {
    Cost Modes = getModePrice(Allocated, For);
    Code.Total += Modes;
    // A loop that has one mode can set it beforehand.
    Code.Hoisted += Allocated.ModeChanges == 1 ? Modes : Cost();
  }
  limitHoisting(Code, For,
                Load->Registers -
                    std::min<unsigned>(Allocated.MaxLive, Load->Registers));
}

Cost priceAsFunction(const Plan &Code, const Target &For) {
  Function Made = allocateRegisters(Code, For);
  Cost Sum = Made.ModeChanges ? getModePrice(Made, For) : Cost();
  for (const Instruction &Inst : Made.Body) {
    Sum += For.getAccessPrice(*Inst.What,
                              Inst.A.Is > Place::Constant && Inst.A.Number);
    if (Inst.A.Is == Place::Constant || Inst.Control.Is == Place::Constant)
      Sum += For.getScalarPrice(For.Assembly->PointToConstantMicroOps);
  }
  Sum.Latency = Code.Total.Latency;
  return Sum;
}

} // namespace hwfacts::shuffle
