// Lists the ways to group a slice's moves that are worth a trial.

#include "hwfacts/CodeGen/Candidates.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace hwfacts::codegen {

/// A trial takes as long as compiling its slice, so what the moves might save
/// must come to this percentage of the slice's arithmetic. Measured on pixel
/// loops, that spares nine trials in ten and keeps two thirds of their gain;
/// the chains get some of the rest.
static constexpr unsigned LeastPromise = 150;

static int64_t getTableCost(const Instruction &I,
                            const TargetTransformInfo &TTI) {
  InstructionCost Listed =
      TTI.getInstructionCost(&I, TargetTransformInfo::TCK_RecipThroughput);
  return Listed.isValid() ? Listed.getValue() : 1;
}

/// About how many instructions a plan could save at best.
static int64_t getPromise(const Members &Of, const Group &Moves,
                          const Subtarget &For,
                          const TargetTransformInfo &TTI) {
  unsigned Width = For.getWidthFor(Moves.LargestValue * 8) / 8;
  int64_t Listed = 0, Inputs = 0, Registers = 0;
  for (const Instruction *Member : Of)
    Listed += getTableCost(*Member, TTI);
  // The tables leave out many shapes. Then count what each register reads, or
  // for the half types, which LLVM may move one by one, its elements.
  for (auto [Result, Bytes] : zip_equal(Moves.Results, Moves.Maps)) {
    unsigned Size =
        Result.Whole->getType()->getScalarType()->is16bitFPTy() ? 2 : Width;
    DenseSet<std::tuple<size_t, int, unsigned>> Reads;
    for (auto [Index, Byte] : enumerate(Bytes))
      if (Byte.isCopy())
        Reads.insert({Index / Width, Byte.Source, Byte.Offset / Size});
    Inputs += Reads.size();
    Registers += divideCeil(Bytes.size(), Width);
  }
  return std::max(Listed, Inputs) - Registers;
}

/// Whether \p Moves only spreads scalars that were just inserted. LLVM builds
/// the vector from those, and leaves a chain at most.
static bool spreadsScalars(const Group &Moves) {
  return Moves.Results.size() == 1 && Moves.Sources.size() == 1 &&
         isa<InsertElementInst>(Moves.Sources[0].Whole);
}

/// Why \p Groups are not worth a trial, or nothing. Drops those that are not on
/// their own.
static StringRef screen(const Slice &Of, Grouping &Groups, const Subtarget &For,
                        const TargetTransformInfo &TTI) {
  int64_t Promise = 0;
  SmallPtrSet<const Instruction *, 32> Moving;
  StringRef Why = "it is too large, or reads only constants";
  erase_if(Groups, [&](const Members &Screened) {
    std::optional<Group> Moves = Group::trace(Screened);
    if (!Moves)
      return true;
    Moving.insert_range(Screened);
    int64_t Own =
        spreadsScalars(*Moves) ? 0 : getPromise(Screened, *Moves, For, TTI);
    Promise += std::max<int64_t>(Own, 0);
    Why = "it needs no more than an instruction for each register";
    return Own <= 0 && !isStressTest();
  });
  if (Groups.empty())
    return Why;

  int64_t Arithmetic = 0;
  for (const Instruction *I : Of)
    if (!Moving.contains(I) &&
        !(isa<LoadInst, StoreInst>(I) && getLoadStoreType(I)->isVectorTy()))
      Arithmetic += getTableCost(*I, TTI);
  if (100 * Promise < LeastPromise * Arithmetic && !isStressTest())
    return "it is a small part of the code around it";
  return "";
}

static Grouping takeApart(ArrayRef<Members> Groups, const Subtarget &For) {
  Grouping Apart;
  for (const Members &Of : Groups)
    for (Instruction *Member : Of) {
      if (isa<BitCastInst>(Member))
        continue;
      auto *Shuffle = dyn_cast<ShuffleVectorInst>(Member);
      if (!Shuffle || Shuffle->changesLength() ||
          !is_contained(For.getWidths(), getByteSize(*Member) * 8))
        return {};
      Apart.push_back({Member});
    }
  return Apart.size() > Groups.size() ? Apart : Grouping();
}

Candidates Candidates::get(const Slice &Of, const Subtarget &For,
                           const TargetTransformInfo &TTI) {
  Candidates Found;
  for (Reach Kinds : {Reach::AllMoves, Reach::Shuffles}) {
    Grouping Groups = findGroups(Of, Kinds);
    if (Groups.empty() || Groups == Found.Left)
      continue;
    Found.Left = Groups;
    Found.Why = screen(Of, Groups, For, TTI);
    if (Found.Why.empty() && !is_contained(Found.Groupings, Groups))
      Found.Groupings.push_back(std::move(Groups));
  }
  if (!Found.Groupings.empty()) {
    Found.Left.clear();
    Found.AsWritten = takeApart(Found.Groupings.back(), For);
  }
  return Found;
}

} // namespace hwfacts::codegen
