// Checks, before a loop, that its cursors keep out of each other's way.

#ifndef HWFACTS_LOOPS_OVERLAP_H
#define HWFACTS_LOOPS_OVERLAP_H

#include "hwfacts/Loops/Invariants.h"

namespace llvm {
class AAResults;
class ScalarEvolution;
} // namespace llvm

namespace hwfacts::loops {

/// \p Condition, made safe to branch on.
llvm::Value *freezeCondition(llvm::Value *Condition,
                             llvm::IRBuilderBase &Builder);

class OverlapChecks {
public:
  OverlapChecks(const Kernel &Of, llvm::AAResults &Aliases,
                llvm::ScalarEvolution &Evolution);

  /// Those that code needs if it does one iteration at a time.
  OverlapChecks forOneIteration() const;

  size_t size() const { return Pairs.size(); }
  bool empty() const { return Pairs.empty(); }

  /// Whether cursors that do not keep step share a byte, in \p Count
  /// iterations.
  llvm::Value *emitMeeting(llvm::ArrayRef<CursorValues> Starts,
                           llvm::Value *Count,
                           llvm::IRBuilderBase &Builder) const;

  /// Whether the others are so near that a run of \p Run iterations would read
  /// or leave other bytes than they do one by one.
  llvm::Value *emitConflict(llvm::ArrayRef<CursorValues> Starts, unsigned Run,
                            llvm::IRBuilderBase &Builder) const;

  /// Whether doing the last \p Run iterations again would change anything,
  /// given that there is no conflict.
  llvm::Value *emitRepeatConflict(llvm::ArrayRef<CursorValues> Starts,
                                  unsigned Run,
                                  llvm::IRBuilderBase &Builder) const;

private:
  llvm::Value *emitTooNear(llvm::ArrayRef<CursorValues> Starts, unsigned Run,
                           bool Repeats, llvm::IRBuilderBase &Builder) const;

  const Kernel &Of;
  /// The cursors that may meet, of which at least one writes.
  llvm::SmallVector<std::pair<unsigned, unsigned>> Pairs;
};

} // namespace hwfacts::loops

#endif // HWFACTS_LOOPS_OVERLAP_H
