// Measures finished machine code, and says whether one version beats another.

#ifndef HWFACTS_CODEGEN_MEASURES_H
#define HWFACTS_CODEGEN_MEASURES_H

#include "hwfacts/Shuffle/Cost.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class MachineFunction;
class Value;
class raw_ostream;
} // namespace llvm

namespace hwfacts::codegen {

/// A change of less than one part in this many is within the error of a model.
/// Code may grow by that much, and must gain at least that much.
constexpr unsigned Tolerance = 16;

/// What a function is judged by, besides its micro-ops and its busiest
/// resource.
struct Objective {
  bool IsSize = false;
  /// Each turn of a loop waits for the result of the one before.
  bool IsRecurrence = false;
  /// It has more addresses than registers to hold them. Any change then upsets
  /// their allocation in the real function, which no trial shows.
  bool SpillsAddresses = false;
};

/// What a trial finds. The records price only moves, so the cost of the rest
/// comes from LLVM's model of the CPU.
struct Measures {
  /// Leaves out branches, and the accesses through \p Harness, if that is set.
  static Measures get(const llvm::MachineFunction &MF,
                      const llvm::Value *Harness);

  /// In what a slice is worse than \p Other, or no better. Empty if it beats
  /// it.
  llvm::StringRef findLoss(const Measures &Other, Objective Goal) const;
  /// In what a whole function is worse than \p Other, or nothing. The parts
  /// that changed have been judged to gain, so this asks for no gain.
  llvm::StringRef findRegression(const Measures &Other, bool IsSize,
                                 unsigned LengthTolerance = Tolerance) const;

  /// Of two versions that both beat a third, that of lower rank is better.
  std::pair<unsigned, unsigned> getRank(bool IsSize) const;

  /// One turn of each loop, or else all of it. Copies between registers take
  /// time, but are not among the micro-ops.
  shuffle::Cost Body;
  unsigned Copies = 0;
  /// The body's micro-ops again, by the records where they have a price.
  unsigned RecordedMicroOps = 0;
  unsigned Instructions = 0;
  /// Those of them that run once, outside the loop.
  unsigned SetupInstructions = 0;
  /// Those of the body that name a tuple of registers.
  unsigned TupleInstructions = 0;
  unsigned Calls = 0;
  unsigned ConstantBytes = 0;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Measures &Of);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_MEASURES_H
