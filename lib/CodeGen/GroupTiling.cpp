// Asks the planner how to carry out a group.

#include "hwfacts/CodeGen/GroupTiling.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using hwfacts::shuffle::Access;
using hwfacts::shuffle::Movement;
using hwfacts::shuffle::Tile;
using hwfacts::shuffle::Tiling;

namespace hwfacts::codegen {

template <typename AccessT>
static shuffle::Buffer getBuffer(const Value &Whole, const AccessT *InMemory) {
  unsigned Alignment =
      InMemory
          ? std::min<uint64_t>(InMemory->getAlign().value(), shuffle::MaxBytes)
          : 1;
  return {getByteSize(Whole), InMemory != nullptr, Alignment};
}

bool isInOrder(const Access &Use) {
  return equal(Use.Map, seq<int>(Use.Bytes));
}

unsigned getElementBytes(const Access &Use) {
  return isInOrder(Use)
             ? 1
             : std::min<unsigned>(Use.What->Does->Sizes.getLaneBytes(),
                                  sizeof(double));
}

/// Whether a structured access is in elements that are not aligned. LLVM mends
/// every other access for a target that would fault on it.
static bool hasMisalignedElements(const Tiling &Cut, const Movement &Wanted) {
  auto Any = [](ArrayRef<Access> Uses, ArrayRef<shuffle::Buffer> Buffers) {
    return any_of(Uses, [&](const Access &Use) {
      return Use.NumRegisters > 1 &&
             (Buffers[Use.Buffer].Alignment | Use.Offset) %
                 getElementBytes(Use);
    });
  };
  return any_of(Cut.Tiles, [&](const Tile &Part) {
    return Any(Part.Reads, Wanted.Sources) || Any(Part.Writes, Wanted.Results);
  });
}

/// A movement without its buffers.
static Movement getPreferences(const Group &Moves, const Subtarget &For,
                               bool IsInLoop) {
  // Wider registers than the program's own would slow some CPUs down.
  unsigned Bits = Moves.LargestValue * 8;
  if (const MDNode *Planned = Moves.Planned) {
    if (Planned->getNumOperands())
      if (auto *Given =
              mdconst::dyn_extract_or_null<ConstantInt>(Planned->getOperand(0)))
        Bits = Given->getLimitedValue(For.getWidths().back());
    return {.IsInLoop = true, .MaxBits = For.getWidthFor(Bits)};
  }
  Type *Element = Moves.Results[0].Whole->getType()->getScalarType();
  // Only a loop repays the setting up of a predicate.
  return {.IsFloat = Element->isFloatTy() || Element->isDoubleTy(),
          .IsInLoop = IsInLoop,
          .MaxBits = For.getWidthFor(Bits),
          .MayMask = IsInLoop};
}

std::shared_ptr<const Tiling> tileGroup(const Group &Moves,
                                        const Subtarget &For, bool IsInLoop) {
  Movement Wanted = getPreferences(Moves, For, IsInLoop);
  for (const Group::Source &Source : Moves.Sources)
    Wanted.Sources.push_back(getBuffer(*Source.Whole, Source.Load));
  for (const Group::Result &Result : Moves.Results)
    Wanted.Results.push_back(getBuffer(*Result.Whole, Result.Store));
  setIndices(Wanted, Moves.Maps);
  std::shared_ptr<const Tiling> Cut = For.tile(Wanted);
  if (Cut && For.needsAlignment() && hasMisalignedElements(*Cut, Wanted))
    return nullptr;
  return Cut;
}

} // namespace hwfacts::codegen
