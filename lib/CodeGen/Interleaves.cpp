// Guards against a fault of LLVM's interleaved-access pass.

#include "hwfacts/CodeGen/Interleaves.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace hwfacts::codegen {

/// No target lowers more channels.
static constexpr unsigned MaxFactor = 8;
/// The faulty lowering takes no fewer channels, and no shorter ones. A lane
/// that is defined needlessly can cost an instruction.
static constexpr unsigned MinFactor = 3, MinLanes = 4;

static bool isStore(const User *Candidate) {
  const auto *Call = dyn_cast<IntrinsicInst>(Candidate);
  return isa<StoreInst>(Candidate) || (Call && Call->mayWriteToMemory());
}

static bool defineStarts(ShuffleVectorInst &Shuffle) {
  auto *Operand = dyn_cast<FixedVectorType>(Shuffle.getOperand(0)->getType());
  if (!Operand || !is_contained(Shuffle.getShuffleMask(), PoisonMaskElem))
    return false;
  SmallVector<int> Mask(Shuffle.getShuffleMask());
  SmallVector<unsigned> Starts;
  for (unsigned Factor = 2; Factor <= MaxFactor; ++Factor) {
    if (!ShuffleVectorInst::isInterleaveMask(
            Mask, Factor, 2 * Operand->getNumElements(), Starts))
      continue;
    if (Factor < MinFactor || Mask.size() < size_t(Factor) * MinLanes)
      return false;
    // A channel that is all poison may come from anywhere.
    for (auto [Index, Lane] : enumerate(Shuffle.getShuffleMask()))
      if (Lane != PoisonMaskElem)
        Mask[Index % Factor] = Starts[Index % Factor];
    if (Mask == Shuffle.getShuffleMask())
      return false;
    Shuffle.setShuffleMask(Mask);
    return true;
  }
  return false;
}

bool defineInterleaveStarts(Function &F, const Subtarget &For) {
  // The fault is in the lowering to shuffles, and not in that to a store of a
  // tuple.
  if (any_of(For.getTarget().ISA->Accesses,
             [](const shuffle::Form &Access) { return Access.getTupleSize(); }))
    return false;
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
        Shuffle && any_of(I.users(), isStore))
      Changed |= defineStarts(*Shuffle);
  return Changed;
}

} // namespace hwfacts::codegen
