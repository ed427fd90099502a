// Decides whether a plan should replace a chain.

#include "hwfacts/CodeGen/ChainJudge.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::codegen {

/// New instructions may upset the schedule and the registers of those around
/// them, and a program may run on another CPU than its record's. So a plan must
/// save one in this many of the chain's micro-ops, or else show in its block.
static constexpr unsigned LeastShareOfChain = 3;

static StringRef findRecordedLoss(const Chain &Selected, const Plan &Code,
                                  bool IsInLoop, unsigned BlockSize) {
  Cost Old = Selected.price(IsInLoop), New = Selected.price(Code, IsInLoop);
  if (New.MicroOps >= Old.MicroOps || New.Use[FrontEnd] >= Old.Use[FrontEnd])
    return "would take no fewer micro-ops";
  // A folded load or constant is a micro-op that the front end may not see, so
  // more instructions must be quicker ones; and many more, twice as quick.
  if (int Growth = Selected.getGrowth(Code, IsInLoop);
      Growth > 0 &&
      New.Busy * (Growth * Tolerance > BlockSize ? 2 : 1) >= Old.Busy)
    return "would take more instructions";
  if (New.getCycles() > Old.getCycles() || (IsInLoop && New.Busy > Old.Busy))
    return "would keep an execution resource busier";
  unsigned Saved = Old.MicroOps - New.MicroOps;
  if (Saved * LeastShareOfChain < Old.MicroOps && Saved * Tolerance < BlockSize)
    return "would gain too little";
  if (IsInLoop &&
      Selected.price(Code, false).MicroOps - Selected.countPages(Code) >
          Selected.price(false).MicroOps)
    return "would need registers for its constants";
  return "";
}

std::optional<StringRef> ChainJudge::tryFunction() const {
  if (std::optional<ChainPolicy> Asked = findTrialPolicy(F))
    return Asked == ChainPolicy::Any ? "" : "is not safe";
  if (!IsolatedCode::canIsolate(F))
    return std::nullopt;
  IsolatedCode Copy(F);
  std::optional<Measures> Safe = Trials.measure(Copy, ChainPolicy::Safe),
                          Any = Trials.measure(Copy, ChainPolicy::Any);
  if (!Safe || !Any)
    return std::nullopt;
  // Its groups may have made it longer already, and both must stay under a
  // tenth.
  return Any->findRegression(*Safe, F.hasOptSize(), 2 * Tolerance);
}

StringRef ChainJudge::findLoss(const Chain &Selected, const Plan &Code,
                               bool IsInLoop, unsigned BlockSize) {
  // A constant is larger than the instructions that it saves.
  if (F.hasOptSize() && !Code.Constants.empty())
    return "would be no smaller";
  if (isStressTest())
    return "";
  if (StringRef Loss = findRecordedLoss(Selected, Code, IsInLoop, BlockSize);
      !Loss.empty())
    return Loss;

  bool HasTuples = any_of(
      Code.Steps, [](const Step &S) { return S.What->getTupleSize() != 0; });
  if (!HasTuples && Code.Constants.empty() && Code.Copies == Cost() &&
      Selected.getGrowth(Code, IsInLoop) < 0)
    return "";
  if (!std::exchange(IsTried, true))
    Regression = tryFunction();
  // LLVM merges a source with its tuples, and then spills each of them whole.
  return Regression.value_or(
      HasTuples ? "would need a tuple of registers, and can have no trial"
                : "");
}

} // namespace hwfacts::codegen
