// Decides which groups are replaced by their plans, and replaces them.

#ifndef HWFACTS_CODEGEN_SELECTOR_H
#define HWFACTS_CODEGEN_SELECTOR_H

#include "hwfacts/CodeGen/Candidates.h"
#include "hwfacts/CodeGen/Trial.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetTransformInfo.h"

namespace hwfacts::codegen {

/// Compiles a slice as it is and with plans in it, and keeps the better.
class GroupSelector {
public:
  GroupSelector(llvm::Function &F, const llvm::TargetMachine &TM,
                const Subtarget &For, TrialCompiler &Trials);

  /// Replaces the groups of \p Of that need no trial, and tries the others.
  void visit(const Slice &Of);
  /// Replaces those that won, unless the whole function would lose by them.
  /// Returns whether the function has changed.
  bool finish();

private:
  /// A trial of a grouping.
  struct Attempt {
    /// Those of its groups that have a plan.
    Grouping Groups;
    /// Whether their plans are those for a loop.
    bool IsForLoop;
    /// Unset if it needed no trial, or had none.
    std::optional<Measures> Ours, Stock;
    /// Why it does not beat LLVM's own code, or nothing.
    llvm::StringRef Loss;
  };

  static void describe(llvm::DiagnosticInfoOptimizationBase &Remark,
                       const Attempt &Tried);

  const llvm::Loop *getLoop(const Slice &Of);
  bool chainsDoAsWell(const Slice &Of, const Attempt &Won);
  std::shared_ptr<const shuffle::Tiling>
  rewriteCopy(const IsolatedCode &Copy, const Members &Of, bool IsForLoop);
  Attempt tryOut(const Slice &Of, const Grouping &Groups, bool IsForLoop,
                 const Measures &Stock);
  Attempt findBest(const Slice &Of, const Candidates &Ways,
                   const Measures &Stock);
  llvm::StringRef findRegression();
  void replace(const Attempt &Chosen);
  void reportMiss(const Grouping &Left, llvm::StringRef Name,
                  const llvm::Twine &Why, const Attempt *Tried = nullptr);

  llvm::Function &F;
  const Subtarget &For;
  TrialCompiler &Trials;
  llvm::TargetTransformInfo TTI;
  llvm::OptimizationRemarkEmitter Remarks;
  /// Few functions need it.
  std::optional<llvm::LoopInfo> Loops;
  std::vector<Attempt> Winners;
  bool Changed = false;
};

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_SELECTOR_H
