// What one function's shuffles are planned for.

#ifndef HWFACTS_CODEGEN_SUBTARGET_H
#define HWFACTS_CODEGEN_SUBTARGET_H

#include "hwfacts/CodeGen/Opcodes.h"
#include "hwfacts/CodeGen/Options.h"
#include "hwfacts/Shuffle/Tiling.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace llvm {
class Function;
class TargetLowering;
class TargetMachine;
} // namespace llvm

namespace hwfacts::codegen {

/// The name in `-Rpass=`.
constexpr const char *RemarkName = "hwfacts";

/// Whether the plugin can change code that \p TM generates.
bool isSupported(const llvm::TargetMachine &TM);

/// Whether the plugin is on for \p F.
bool isEnabled(const llvm::Function &F, const llvm::TargetMachine &TM);

/// Reports an error if \p F asks for a CPU record that does not exist.
void checkRequestedCPU(const llvm::Function &F, const llvm::TargetMachine &TM);

class Subtarget {
public:
  /// None if \p F has no vector registers that the tables describe.
  static std::optional<Subtarget> get(const llvm::Function &F,
                                      const llvm::TargetMachine &TM);

  const shuffle::Target &getTarget() const;
  const Opcodes &getOpcodes() const;

  /// The bits in each register that is legal in the function, narrowest first.
  llvm::ArrayRef<unsigned> getWidths() const { return Widths; }
  /// The narrowest legal width that holds \p Bits, or else the widest.
  unsigned getWidthFor(unsigned Bits) const;

  /// The widest register in which LLVM computes on elements of \p ElementBits.
  unsigned getWidthOfArithmetic(unsigned ElementBits) const;

  /// Whether an access faults unless its elements are aligned.
  bool needsAlignment() const;

  /// The form that loads \p Bits, or the nearest legal width.
  const shuffle::Form &getLoad(unsigned Bits) const;
  const shuffle::Cost &priceLoad(unsigned Bits) const {
    return getTarget().getPrice(getLoad(Bits));
  }

  /// A plan for which LLVM has every opcode, or null. Several results get none
  /// in registers that are too wide for their elements. Plans are cached.
  std::shared_ptr<const shuffle::Plan>
  plan(const shuffle::Shuffle &Wanted) const;

  /// The same for a shuffle that is all the work between a loop's loads and its
  /// stores. It takes longer, to spread the steps over the ports.
  std::shared_ptr<const shuffle::Plan>
  planWholeLoop(const shuffle::Shuffle &Wanted) const;

  /// The accesses and plans for \p Wanted, or null. Its `MaxBits` must be a
  /// legal width. Tilings are cached.
  std::shared_ptr<const shuffle::Tiling>
  tile(const shuffle::Movement &Wanted) const;

private:
  struct Shared;

  Subtarget(Shared &State, const llvm::TargetLowering &Lowering)
      : State(&State), Lowering(&Lowering) {}

  Shared *State;
  const llvm::TargetLowering *Lowering;
  llvm::SmallVector<unsigned, 3> Widths;
};

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_SUBTARGET_H
