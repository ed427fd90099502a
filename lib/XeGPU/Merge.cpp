// Merges the loads of neighbouring tiles.

#include "hwfacts/XeGPU/Merge.h"
#include "hwfacts/GPU/Types.h"
#include "hwfacts/XeGPU/Corner.h"
#include <map>

using namespace mlir;
using namespace hwfacts::uarch;

namespace hwfacts::xe {

using Pair = std::array<int64_t, 2>;

namespace {
/// What loads must share to merge: all but the constant parts of their offsets.
using Key = std::vector<const void *>;

/// One load, or several that are merged already.
struct Box {
  Pair Extents;
  BlockTile Tile;
  /// Each with its corner in the box.
  SmallVector<std::pair<Operation *, Pair>> Loads;

  int64_t countInstructions() const {
    return Extents[0] / Tile.Layout[0].Inst *
           (Extents[1] / Tile.Layout[1].Inst);
  }
};

/// By their corners.
using Boxes = std::map<Pair, Box>;
} // namespace

/// Joins each box to an equal one that follows it along \p Dim. Whether any
/// was.
static bool joinPairs(Boxes &All, unsigned Dim, const GPU &Chip, Bits Width) {
  bool Joined = false;
  for (auto &[At, First] : All) {
    Pair Next = At, Extents = First.Extents;
    Next[Dim] += Extents[Dim];
    auto Second = All.find(Next);
    if (Second == All.end() || Second->second.Extents != Extents ||
        !haveSameOwners(First.Tile.Layout, Second->second.Tile.Layout))
      continue;
    Extents[Dim] *= 2;
    std::optional<BlockTile> Tile = chooseBlock(Chip, {BlockOp::Load,
                                                       Extents,
                                                       Width,
                                                       {},
                                                       &First.Tile.Layout,
                                                       /*IsRequired=*/true});
    Box Both = {Extents, Tile.value_or(First.Tile), First.Loads};
    if (Both.countInstructions() >=
        First.countInstructions() + Second->second.countInstructions())
      continue;
    for (auto [Load, Within] : Second->second.Loads) {
      Within[Dim] += First.Extents[Dim];
      Both.Loads.emplace_back(Load, Within);
    }
    First = std::move(Both);
    All.erase(Second);
    Joined = true;
  }
  return Joined;
}

static bool mayWrite(Operation *Op) {
  if (isa<xegpu::PrefetchNdOp, xegpu::PrefetchOp, xegpu::LoadNdOp,
          xegpu::UpdateNdOffsetOp>(Op))
    return false;
  std::optional<SmallVector<MemoryEffects::EffectInstance>> Effects =
      getEffectsRecursively(Op);
  return !Effects ||
         llvm::any_of(*Effects,
                      [](const MemoryEffects::EffectInstance &Effect) {
                        return !isa<MemoryEffects::Read>(Effect.getEffect());
                      });
}

DenseMap<Operation *, MergedLoad> mergeLoads(const Kernel &Code,
                                             const Plan &Layouts) {
  DenseMap<Operation *, MergedLoad> Merged;
  std::map<Key, Boxes> Open;
  auto Close = [&] {
    for (auto &[Shared, All] : std::exchange(Open, {})) {
      Bits Width = getStorageWidth(getElementTypeOrSelf(
          All.begin()->second.Loads[0].first->getResult(0)));
      while (joinPairs(All, 0, *Code.Chip, Width) ||
             joinPairs(All, 1, *Code.Chip, Width))
        ;
      for (const auto &[At, Whole] : All) {
        Operation *First = Whole.Loads[0].first;
        for (Operation *Load : llvm::make_first_range(Whole.Loads))
          First = Load->isBeforeInBlock(First) ? Load : First;
        for (auto [Load, Within] : Whole.Loads)
          if (Whole.Loads.size() > 1)
            Merged.try_emplace(
                Load, MergedLoad{First, Within, Whole.Extents, Whole.Tile});
      }
    }
  };
  Code.Op->walk([&](Block *Part) {
    for (Operation &Op : *Part) {
      std::optional<BlockAccess> Load = BlockAccess::match(&Op);
      const BlockTile *Tile = Load ? Layouts.findTile(*Load) : nullptr;
      if (Tile && Load->Kind == BlockOp::Load && Tile->Layout.size() == 2) {
        Corner At(*Load);
        for (StringRef Hint : {"l1_hint", "l2_hint", "l3_hint"})
          At.Frame.push_back(Op.getAttr(Hint).getAsOpaquePointer());
        SmallVector<int64_t, 2> Extents = Load->getTileShape();
        Open[At.Frame].try_emplace(
            At.Constant, Box{{Extents[0], Extents[1]}, *Tile, {{&Op, {}}}});
      } else if (!Open.empty() && mayWrite(&Op)) {
        Close();
      }
    }
    Close();
  });
  return Merged;
}

} // namespace hwfacts::xe
