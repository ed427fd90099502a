// Finds the chains of moves that LLVM selected, and replaces the dear ones.

#include "hwfacts/CodeGen/Chains.h"
#include "hwfacts/CodeGen/ChainJudge.h"
#include "hwfacts/CodeGen/Loops.h"
#include "hwfacts/Support/DisjointSets.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include <deque>

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::codegen {

/// A chain is planned again only if LLVM selected one instruction in this many.
static constexpr unsigned LeastSelected = 4;

using MoveList = SmallVector<const Move *, 4>;

namespace {
class ChainFinder {
public:
  ChainFinder(MachineBasicBlock &Block, const Machine &In,
              iota_range<unsigned> Planned, LazyLoops<MachineBasicBlock> &Loops,
              ChainJudge &Judge)
      : Block(Block), In(In), Planned(Planned), Loops(Loops), Judge(Judge) {}

  bool run();

private:
  std::vector<MoveList> findComponents();
  SmallVector<MoveList> splitIntoTrees(ArrayRef<const Move *> Moves) const;
  MoveList dropFixedRoots(ArrayRef<const Move *> Moves) const;
  bool isSelected(const Move &Member) const;
  bool tryToReplace(ArrayRef<const Move *> Candidates);

  MachineBasicBlock &Block;
  const Machine &In;
  iota_range<unsigned> Planned;
  LazyLoops<MachineBasicBlock> &Loops;
  ChainJudge &Judge;

  std::deque<Move> Decoded;
  Positions Where;
  /// Its instructions that take a micro-op.
  unsigned BlockSize = 0;
  /// The results of moves that hold copies of a sign bit.
  SmallDenseSet<Register> Signed;
};
} // namespace

/// The sets of moves that are connected by the values that they share.
std::vector<MoveList> ChainFinder::findComponents() {
  struct Value {
    Contents Bytes;
    /// A move that defines or reads it.
    unsigned Neighbour;
  };
  DenseMap<Register, Value> Values;
  DisjointSets Components;

  unsigned Position = 0;
  for (MachineInstr &MI : Block) {
    ++Position;
    BlockSize += !MI.isTransient();
    for (const MachineOperand &Def : MI.all_defs())
      if (In.getBits(Def.getReg()))
        Where[Def.getReg()] = Position;
    std::optional<Move> Member = Move::decode(MI, In);
    if (!Member || In.MRI.use_nodbg_empty(Member->getResult()))
      continue;

    // This only tells moves from arithmetic, so sources may share a number.
    std::array<Contents, 3> Given;
    for (auto [From, Into] : zip_equal(Member->Inputs, Given)) {
      auto Known = Values.find(From.Reg);
      Into = Known != Values.end()
                 ? Known->second.Bytes
                 : getContents(From, From.Reg.id() % MaxRegisters);
    }
    std::optional<Contents> Result = Member->evaluate(Given);
    if (!Result)
      continue;

    unsigned Number = Components.add();
    for (auto [From, Bytes] : zip_equal(Member->Inputs, Given))
      if (From.Is == Input::InRegister)
        Components.join(Number,
                        Values.try_emplace(From.Reg, Value{Bytes, Number})
                            .first->second.Neighbour);
    Values[Member->getResult()] = {*Result, Number};
    if (any_of(*Result, [](Byte Held) { return Held.Is == Byte::Sign; }))
      Signed.insert(Member->getResult());
    Decoded.push_back(std::move(*Member));
  }

  std::vector<MoveList> Lists =
      Components.split<MoveList>(make_pointer_range(std::as_const(Decoded)));
  // A constant's copy is erased with the move that it feeds, so it joins no
  // chain.
  SmallPtrSet<const MachineInstr *, 16> Feeders;
  for (const Move &Member : Decoded)
    for (const Feeder &Fed : Member.Feeders)
      Feeders.insert(Fed.MI);
  for (MoveList &List : Lists)
    erase_if(List,
             [&](const Move *Member) { return Feeders.contains(Member->MI); });
  return Lists;
}

/// Each tree ends in one move, and nothing else uses the rest of it.
SmallVector<MoveList>
ChainFinder::splitIntoTrees(ArrayRef<const Move *> Moves) const {
  SmallVector<MoveList> Trees;
  DenseMap<const MachineInstr *, unsigned> Numbers;
  for (const Move *Member : reverse(Moves)) {
    auto Users = map_range(In.MRI.use_nodbg_instructions(Member->getResult()),
                           [&](const MachineInstr &User) {
                             return Numbers.lookup_or(&User, Trees.size());
                           });
    unsigned Number =
        !Users.empty() && all_equal(Users) ? *Users.begin() : Trees.size();
    if (Number == Trees.size())
      Trees.emplace_back();
    Trees[Number].push_back(Member);
    Numbers[Member->MI] = Number;
  }
  for (MoveList &Tree : Trees)
    std::reverse(Tree.begin(), Tree.end());
  return Trees;
}

/// Whether \p User relies on the instruction that defined its operand to have
/// cleared the rest of the register.
static bool reliesOnUpperZeros(const MachineInstr &User,
                               const MachineRegisterInfo &MRI) {
  SmallVector<const MachineInstr *> Work{&User};
  while (!Work.empty()) {
    const MachineInstr &MI = *Work.pop_back_val();
    if (MI.isSubregToReg())
      return true;
    if (MI.isCopy() && MI.getOperand(0).getReg().isVirtual())
      append_range(Work, make_pointer_range(MRI.use_nodbg_instructions(
                             MI.getOperand(0).getReg())));
  }
  return false;
}

/// \p Moves without the results that a plan cannot give, or would gain nothing
/// by giving.
MoveList ChainFinder::dropFixedRoots(ArrayRef<const Move *> Moves) const {
  MoveList Kept;
  SmallPtrSet<const MachineInstr *, 16> Inside;
  for (const Move *Member : reverse(Moves)) {
    const Input &From = Member->Inputs[Move::A];
    bool IsAlias = !Member->Does.What && !Member->MI->isSubregToReg() &&
                   (!From.Reg || !In.MRI.hasOneNonDBGUse(From.Reg));
    auto FixesIt = [&](const MachineInstr &User) {
      return !Inside.contains(&User) &&
             (IsAlias || Signed.contains(Member->getResult()) ||
              reliesOnUpperZeros(User, In.MRI));
    };
    if (none_of(In.MRI.use_nodbg_instructions(Member->getResult()), FixesIt)) {
      Kept.push_back(Member);
      Inside.insert(Member->MI);
    }
  }
  std::reverse(Kept.begin(), Kept.end());
  return Kept;
}

bool ChainFinder::isSelected(const Move &Member) const {
  unsigned Number = Member.getResult().virtRegIndex();
  return Member.Does.What &&
         (Number < *Planned.begin() || Number >= *Planned.end());
}

bool ChainFinder::tryToReplace(ArrayRef<const Move *> Candidates) {
  MoveList Moves = dropFixedRoots(Candidates);
  size_t Selected =
      count_if(Moves, [&](const Move *Member) { return isSelected(*Member); });
  size_t Real =
      count_if(Moves, [](const Move *Member) { return Member->Does.What; });
  if (!Selected || LeastSelected * Selected < Real)
    return false;
  std::optional<Chain> Traced = Chain::trace(Moves, In, Where);
  if (!Traced)
    return false;

  bool IsInLoop = Loops.contain(Block);
  Cost Old = Traced->price(IsInLoop);
  if (Old.MicroOps <= getFewestSteps(Traced->getShuffle()) && !isStressTest())
    return false;
  std::shared_ptr<const Plan> Code = In.For.plan(Traced->getShuffle());
  if (!Code)
    return false;

  StringRef Loss = Judge.findLoss(*Traced, *Code, IsInLoop, BlockSize);
  std::optional<SmallVector<const Move *>> Places =
      Loss.empty() ? Traced->place(*Code) : std::nullopt;
  if (Loss.empty() && !Places)
    Loss = "would need a source before it exists";

  auto Describe = [&](auto Remark) {
    Remark << ore::NV("MicroOps", Traced->price(*Code, IsInLoop).MicroOps)
           << " micro-ops, for " << ore::NV("StockMicroOps", Old.MicroOps);
    return Remark;
  };
  MachineOptimizationRemarkEmitter Remarks(In.MF, nullptr);
  const DebugLoc &Location = Traced->getAnchor().getDebugLoc();
  if (!Loss.empty()) {
    Remarks.emit([&] {
      return Describe(
          MachineOptimizationRemarkMissed(RemarkName, "Chain", Location, &Block)
          << "left a chain of shuffles: the plan " << Loss << ", at ");
    });
    return false;
  }
  Remarks.emit([&] {
    return Describe(
        MachineOptimizationRemark(RemarkName, "Chain", Location, &Block)
        << "replaced a chain of shuffles: ");
  });
  Traced->replace(*Code, *Places);
  return true;
}

bool ChainFinder::run() {
  bool Changed = false;
  for (const MoveList &Component : findComponents()) {
    if (tryToReplace(Component)) {
      Changed = true;
      continue;
    }
    SmallVector<MoveList> Trees = splitIntoTrees(Component);
    if (Trees.size() > 1)
      for (const MoveList &Tree : Trees)
        Changed |= tryToReplace(Tree);
  }
  return Changed;
}

bool replaceChains(const Machine &In, iota_range<unsigned> Planned,
                   TrialCompiler &Trials) {
  // Most blocks only load, store or clear vectors.
  auto MayShuffle = [&](const MachineInstr &MI) {
    return !MI.isTransient() && MI.getNumExplicitDefs() == 1 &&
           In.getBits(MI.getOperand(0).getReg()) &&
           any_of(MI.all_uses(),
                  [&](const MachineOperand &Use) {
                    return In.getBits(Use.getReg());
                  }) &&
           In.For.getOpcodes().decode(MI.getOpcode());
  };
  LazyLoops<MachineBasicBlock> Loops;
  ChainJudge Judge(In.MF.getFunction(), Trials);
  bool Changed = false;
  for (MachineBasicBlock &Block : In.MF)
    if (any_of(Block, MayShuffle))
      Changed |= ChainFinder(Block, In, Planned, Loops, Judge).run();
  return Changed;
}

} // namespace hwfacts::codegen
