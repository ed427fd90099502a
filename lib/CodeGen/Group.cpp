// Finds the IR instructions that only move data between the same vectors.

#include "hwfacts/CodeGen/Group.h"
#include "hwfacts/Support/DisjointSets.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace hwfacts::codegen {

static constexpr unsigned MaxSources = 1024;
/// Bounds the memory that tracing one group takes.
static constexpr size_t MaxTracedBytes = 1 << 22;

/// The operands that hold data, as opposed to an index or a callee.
static auto getInputs(const Instruction &Member) {
  return make_filter_range(Member.operands(), [](const Use &Operand) {
    return Operand->getType()->isVectorTy() ||
           (isa<InsertElementInst>(Operand.getUser()) &&
            Operand.getOperandNo() == 1);
  });
}

template <typename Access> static Access *getDivisible(Value *V) {
  auto *Found = dyn_cast<Access>(V);
  return Found && Found->isSimple() &&
                 !Found->hasMetadata(LLVMContext::MD_nontemporal)
             ? Found
             : nullptr;
}

/// Whether \p User runs in \p Block after the instructions that it uses.
static bool isLaterIn(const Instruction &User, const BasicBlock *Block) {
  return User.getParent() == Block && !isa<PHINode>(User);
}

bool isPlanned(const Instruction *I) {
  return I->hasMetadataOtherThanDebugLoc() && I->hasMetadata(PlannedMetadata);
}

static bool isWithin(Reach Kinds, const Instruction &I) {
  if (!isShuffle(I))
    return Kinds == Reach::AllMoves && decodeMove(I);
  return Kinds != Reach::PlannedShuffles || isa<BitCastInst>(I) ||
         isPlanned(&I);
}

static bool comesBefore(const Instruction *A, const Instruction *B) {
  return A->comesBefore(B);
}

std::optional<Group> Group::trace(ArrayRef<Instruction *> Of) {
  SmallPtrSet<const Value *, 16> Inside(Of.begin(), Of.end());
  auto IsInside = [&](const User *Reader) { return Inside.contains(Reader); };
  BasicBlock *Block = Of.front()->getParent();

  Group Traced;
  Traced.Point = Of.front();
  Instruction *FirstUse = Block->getTerminator();
  DenseMap<const Value *, ByteMap> Maps;
  size_t TracedBytes = 0;
  for (Instruction *Member : Of) {
    if (isPlanned(Member))
      Traced.Planned = Member->getMetadata(PlannedMetadata);
    TracedBytes += getByteSize(*Member);
    if (TracedBytes > MaxTracedBytes || Traced.Sources.size() > MaxSources)
      return std::nullopt;

    for (Value *Input : getInputs(*Member)) {
      if (Maps.contains(Input))
        continue;
      // Unreachable code may use a value before defining it.
      auto *Def = dyn_cast<Instruction>(Input);
      bool IsLocal = Def && Def->getParent() == Block;
      if (!isPlannable(Input->getType()) ||
          (IsLocal && !Def->comesBefore(Member)))
        return std::nullopt;
      if (IsLocal && !Def->comesBefore(Traced.Point))
        Traced.Point = Def->getNextNode();
      Maps[Input] = getSourceBytes(*Input, Traced.Sources.size());
      bool IsPrivate = IsLocal && all_of(Input->users(), IsInside);
      Traced.Sources.push_back(
          {Input, IsPrivate ? getDivisible<LoadInst>(Input) : nullptr});
    }

    SmallVector<const ByteMap *, 2> Inputs;
    for (Value *Input : getInputs(*Member))
      Inputs.push_back(&Maps.at(Input));
    // What is known of an operand is lost if an earlier group replaces it.
    std::optional<ByteMap> Own = decodeMove(*Member);
    if (!Own)
      return std::nullopt;
    ByteMap &Bytes = *Own;
    for (ByteOrigin &Byte : Bytes)
      if (Byte.isCopy())
        Byte = (*Inputs[Byte.Source])[Byte.Offset];

    if (!all_of(Member->users(), IsInside)) {
      if (!isPlannable(Member->getType()))
        return std::nullopt;
      for (User *Reader : Member->users())
        if (auto *User = cast<Instruction>(Reader); !IsInside(User) &&
                                                    isLaterIn(*User, Block) &&
                                                    User->comesBefore(FirstUse))
          FirstUse = User;
      StoreInst *Store = Member->hasOneUse()
                             ? getDivisible<StoreInst>(Member->user_back())
                             : nullptr;
      Traced.Results.push_back(
          {Member, Store && Store->getParent() == Block ? Store : nullptr});
      Traced.Maps.push_back(Bytes);
    }
    Maps[Member] = std::move(Bytes);
  }

  for (const ByteMap &Bytes : Maps.values())
    Traced.LargestValue = std::max<unsigned>(Traced.LargestValue, Bytes.size());
  putInOrder(Traced.Results, Traced.Maps, Traced.Sources);
  if (Traced.Sources.empty() || FirstUse->comesBefore(Traced.Point))
    return std::nullopt;
  return Traced;
}

namespace {
/// Joins moves that share values for as long as the group has a point after
/// all of its sources and before all uses of its results.
class GroupFinder {
public:
  void visit(Instruction &I, bool IsMove);
  std::vector<Members> takeGroups();

private:
  /// Positions in the block.
  struct Span {
    unsigned LastSource = 0;
    unsigned FirstUse = ~0U;
  };

  Span &getSpan(unsigned Move) { return Spans[Linked.find(Move)]; }
  bool tryToJoin(unsigned A, unsigned B);
  void addMove(Instruction &I);
  void noteUse(const Value *Used);

  unsigned Position = 0;
  /// Of the vectors that are not moves.
  DenseMap<const Value *, unsigned> Positions;
  MapVector<Instruction *, unsigned> Moves;
  DenseMap<const Value *, unsigned> LastReaders;
  DisjointSets Linked;
  SmallVector<Span> Spans;
};
} // namespace

bool GroupFinder::tryToJoin(unsigned A, unsigned B) {
  Span Joined{std::max(getSpan(A).LastSource, getSpan(B).LastSource),
              std::min(getSpan(A).FirstUse, getSpan(B).FirstUse)};
  if (Joined.LastSource >= Joined.FirstUse)
    return false;
  Linked.join(A, B);
  getSpan(A) = Joined;
  return true;
}

void GroupFinder::noteUse(const Value *Used) {
  auto *Move =
      Moves.find(const_cast<Instruction *>(dyn_cast<Instruction>(Used)));
  if (Move != Moves.end()) {
    unsigned &FirstUse = getSpan(Move->second).FirstUse;
    FirstUse = std::min(FirstUse, Position);
  }
}

void GroupFinder::addMove(Instruction &I) {
  unsigned Number = Linked.add();
  Span &Own = Spans.emplace_back();

  SmallVector<Value *, 3> Inputs(getInputs(I));
  // An element stays with the insertion that first takes it, since only vectors
  // can pass between groups.
  if (isa<InsertElementInst>(I))
    if (auto *Element = cast<Instruction>(Inputs[1]);
        Moves.insert({Element, Number}).second)
      Inputs[1] = Element->getOperand(0);

  SmallVector<std::pair<unsigned, Value *>, 2> Neighbours;
  for (Value *Input : Inputs) {
    if (isa<Constant>(Input))
      continue;
    if (auto *Move = Moves.find(dyn_cast<Instruction>(Input));
        Move != Moves.end()) {
      Neighbours.emplace_back(Move->second, Input);
      continue;
    }
    Own.LastSource = std::max(Own.LastSource, Positions.lookup(Input));
    if (auto [Reader, IsFirst] = LastReaders.try_emplace(Input, Number);
        !IsFirst)
      Neighbours.emplace_back(std::exchange(Reader->second, Number), Input);
  }
  Moves.insert({&I, Number});

  // Where it cannot join both, it belongs with the one that comes later.
  sort(Neighbours, [&](const auto &A, const auto &B) {
    return getSpan(A.first).LastSource > getSpan(B.first).LastSource;
  });
  for (auto [Neighbour, Input] : Neighbours)
    if (!tryToJoin(Number, Neighbour))
      noteUse(Input);
}

void GroupFinder::visit(Instruction &I, bool IsMove) {
  ++Position;
  if (IsMove && isa<ExtractElementInst>(I))
    return;
  if (IsMove)
    return addMove(I);
  if (I.getType()->isVectorTy())
    Positions[&I] = Position;
  for (const Value *Operand : I.operands())
    if (Operand->getType()->isVectorTy())
      noteUse(Operand);
}

std::vector<Members> GroupFinder::takeGroups() {
  // Each set gathers at its leader, and the empty lists are dropped below.
  std::vector<Members> Groups(Spans.size());
  for (auto [Move, Number] : Moves)
    Groups[Linked.find(Number)].push_back(Move);
  for (Members &Of : Groups)
    sort(Of, comesBefore);
  // LLVM lowers a lone piece of arithmetic as well as a plan could.
  erase_if(Groups, [](const Members &Of) {
    return none_of(Of, IsaPred<ShuffleVectorInst, InsertElementInst>) &&
           Of.size() - count_if(Of, IsaPred<BitCastInst>) < 2;
  });
  return Groups;
}

std::vector<Members> findGroups(ArrayRef<Instruction *> Instructions,
                                Reach Kinds) {
  SmallPtrSet<const Instruction *, 32> Moves;
  // The moves, and whatever in their block feeds them or reads them.
  SmallVector<Instruction *, 32> Around;
  for (Instruction *I : Instructions) {
    if (!isWithin(Kinds, *I))
      continue;
    Moves.insert(I);
    auto Add = [&](Value *Related) {
      if (auto *Other = dyn_cast<Instruction>(Related);
          Other && isLaterIn(*Other, I->getParent()))
        Around.push_back(Other);
    };
    Add(I);
    for_each(I->operand_values(), Add);
    for_each(I->users(), Add);
  }
  sort(Around, comesBefore);
  Around.erase(unique(Around), Around.end());

  GroupFinder Finder;
  for (Instruction *I : Around)
    Finder.visit(*I, Moves.contains(I));
  return Finder.takeGroups();
}

} // namespace hwfacts::codegen
