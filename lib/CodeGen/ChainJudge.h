// Decides whether a plan should replace a chain.

#ifndef HWFACTS_CODEGEN_CHAINJUDGE_H
#define HWFACTS_CODEGEN_CHAINJUDGE_H

#include "hwfacts/CodeGen/Chain.h"
#include "hwfacts/CodeGen/Trial.h"

namespace hwfacts::codegen {

/// Judges each plan by the records. What a plan that is not safe does to the
/// registers around it is beyond them, so its function gets a trial as well.
class ChainJudge {
public:
  ChainJudge(const llvm::Function &F, TrialCompiler &Trials)
      : F(F), Trials(Trials) {}

  /// Why \p Code should not replace \p Selected, or nothing. \p BlockSize
  /// counts the instructions of its block that take a micro-op.
  llvm::StringRef findLoss(const Chain &Selected, const shuffle::Plan &Code,
                           bool IsInLoop, unsigned BlockSize);

private:
  std::optional<llvm::StringRef> tryFunction() const;

  const llvm::Function &F;
  TrialCompiler &Trials;
  bool IsTried = false;
  /// What the function loses if it takes any plan, and not only the safe ones.
  /// Unset if it can have no trial.
  std::optional<llvm::StringRef> Regression;
};

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_CHAINJUDGE_H
