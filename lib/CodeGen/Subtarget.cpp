// What one function's shuffles are planned for.

#include "hwfacts/CodeGen/Subtarget.h"
#include "hwfacts/Shuffle/Function.h"
#include "hwfacts/Shuffle/Planner.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Target/TargetMachine.h"
#include <list>
#include <map>

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::codegen {

static const InstructionSet *findInstructionSet(const TargetMachine &TM) {
  StringRef Name = Triple::getArchTypeName(TM.getTargetTriple().getArch());
  for (const InstructionSet *ISA : getInstructionSets())
    if (ISA->InLLVM && StringRef(ISA->Name) == Name)
      return ISA;
  return nullptr;
}

bool isSupported(const TargetMachine &TM) {
  // Constants are addressed relative to the instruction, and placeholders rely
  // on the selection DAG.
  return TM.getCodeModel() != CodeModel::Large &&
         TM.getOptLevel() != CodeGenOptLevel::None &&
         !TM.Options.EnableGlobalISel && findInstructionSet(TM);
}

bool isEnabled(const llvm::Function &F, const TargetMachine &TM) {
  return isSupported(TM) && !F.hasOptNone() && !isTurnedOff(F);
}

void checkRequestedCPU(const llvm::Function &F, const TargetMachine &TM) {
  StringRef Name = getRequestedCPU(F);
  if (Name.empty() && !F.hasFnAttribute(CPUAttribute))
    return;
  auto Report = [&](const Twine &Fault) {
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, "attribute \"" + CPUAttribute + "\": " + Fault, F.getSubprogram()));
  };
  Result<shuffle::Target> Named = shuffle::Target::get(Name);
  if (!Named)
    Report(Named.failure().Message);
  else if (const InstructionSet *Own = findInstructionSet(TM);
           Named->ISA != Own)
    Report("'" + Name + "' is a CPU of " + Named->ISA->Name + ", not of " +
           Own->Name);
}

/// The function's own features, at the prices of the best record for it.
static shuffle::Target getTargetFor(const llvm::Function &F,
                                    const TargetSubtargetInfo &STI,
                                    const InstructionSet &ISA) {
  ArrayRef<SubtargetFeatureKV> Known = STI.getAllProcessorFeatures();
  FeatureSet Features = 0;
  for (auto [Index, Listed] : enumerate(ISA.Features)) {
    const auto *Row = lower_bound(Known, StringRef(Listed.Name));
    if (Row != Known.end() && Row->Key == Listed.Name &&
        STI.hasFeature(Row->Value))
      Features |= FeatureSet(1) << Index;
  }

  shuffle::Target For(ISA, Features);
  for (StringRef Name : {getRequestedCPU(F), STI.getTuneCPU(), STI.getCPU()})
    if (const CPU *Record = findCPU(Name); Record && Record->ISA == &ISA) {
      For.Costs = Record->Costs;
      break;
    }
  return For;
}

namespace {
/// Remembers the planner's answers, for many threads.
template <typename Key, typename Answer> class Cache {
public:
  /// \p Size is that of the question. Two threads may both compute an answer.
  template <typename Function>
  std::shared_ptr<const Answer> get(const Key &Question, size_t Size,
                                    Function Compute) {
    std::unique_lock Guard(Lock);
    if (auto Known = Answers.find(Question); Known != Answers.end())
      return Known->second;
    Guard.unlock();
    std::shared_ptr<const Answer> Made;
    if (std::optional<Answer> Found = Compute())
      Made = std::make_shared<const Answer>(std::move(*Found));
    Guard.lock();
    TotalSize += Size;
    if (TotalSize > MaxTotalSize) {
      Answers.clear();
      TotalSize = Size;
    }
    Answers.emplace(Question, Made);
    return Made;
  }

private:
  /// It starts afresh past this, which bounds its memory.
  static constexpr size_t MaxTotalSize = 1 << 20;

  std::mutex Lock;
  std::map<Key, std::shared_ptr<const Answer>> Answers;
  size_t TotalSize = 0;
};
} // namespace

/// What every function with one target shares, in every thread.
struct Subtarget::Shared {
  Shared(const shuffle::Target &For, const Opcodes &Names)
      : For(For), Names(Names) {}

  /// Most programs never need it.
  const Planner &getPlanner() {
    std::call_once(HasPlanner, [&] { Plans.emplace(For); });
    return *Plans;
  }

  const shuffle::Target For;
  const Opcodes &Names;
  Cache<Shuffle, Plan> KnownPlans, BalancedPlans;
  Cache<Movement, Tiling> KnownTilings;

private:
  std::once_flag HasPlanner;
  std::optional<Planner> Plans;
};

std::optional<Subtarget> Subtarget::get(const llvm::Function &F,
                                        const TargetMachine &TM) {
  const TargetSubtargetInfo &STI = *TM.getSubtargetImpl(F);
  const InstructionSet *ISA = findInstructionSet(TM);
  if (!ISA || any_of(ISA->InLLVM->UnlessAttributes,
                     [&](StringRef Name) { return F.hasFnAttribute(Name); }))
    return std::nullopt;
  shuffle::Target For = getTargetFor(F, STI, *ISA);

  static std::mutex Lock;
  static std::map<const InstructionSet *, Opcodes> AllNames;
  static std::list<Shared> Targets;
  std::lock_guard Guard(Lock);
  const Opcodes &Names =
      AllNames.try_emplace(ISA, *ISA, *TM.getMCInstrInfo()).first->second;
  auto Known = find_if(Targets, [&](Shared &Old) { return Old.For == For; });
  Subtarget Made(Known != Targets.end() ? *Known
                                        : Targets.emplace_back(For, Names),
                 *STI.getTargetLowering());

  for (const shuffle::RegisterClass &Class : For.ISA->Registers)
    if (For.findRegisters(Class.Bits) &&
        Made.Lowering->isTypeLegal(MVT::getVectorVT(MVT::i32, Class.Bits / 32)))
      Made.Widths.push_back(Class.Bits);
  return Made.Widths.empty() ? std::nullopt : std::optional(Made);
}

const shuffle::Target &Subtarget::getTarget() const { return State->For; }

const Opcodes &Subtarget::getOpcodes() const { return State->Names; }

unsigned Subtarget::getWidthFor(unsigned Bits) const {
  const unsigned *Fits = lower_bound(Widths, Bits);
  return Fits == Widths.end() ? Widths.back() : *Fits;
}

bool Subtarget::needsAlignment() const {
  return !Lowering->allowsMisalignedMemoryAccesses(
      MVT::getVectorVT(MVT::i32, Widths.front() / 32));
}

const Form &Subtarget::getLoad(unsigned Bits) const {
  return *State->For.findFirst(
      State->For.findRegisters(getWidthFor(Bits))->Load);
}

unsigned Subtarget::getWidthOfArithmetic(unsigned ElementBits) const {
  // Wider elements can always go as floats.
  for (unsigned Bits : reverse(Widths))
    if (ElementBits >= 32 ||
        Lowering->isOperationLegal(
            ISD::ADD, MVT::getVectorVT(MVT::getIntegerVT(ElementBits),
                                       Bits / ElementBits)))
      return Bits;
  return Widths.front();
}

static bool canEmit(const Step &S, const Opcodes &Names) {
  // A form that overwrites an operand can merge with nothing else.
  if (S.Merged != NoValue && S.Merged != S.getOverwritten(*S.What))
    return false;
  // A user's record may name an opcode that LLVM lacks.
  std::optional<unsigned> Opcode = Names.find(Variant::get(S));
  return Opcode &&
         (S.Is != Step::Move || Names.getSlots(Variant::get(S), *Opcode)) &&
         (S.What->SetupOpcode.empty() || Names.find(S.What->SetupOpcode));
}

/// \p Found in the forms that leave LLVM most registers, if it can emit them.
static std::optional<Plan> adopt(Result<Plan> Found, const shuffle::Target &For,
                                 const Opcodes &Names) {
  if (!Found)
    return std::nullopt;
  for (Step &S : Found->Steps) {
    if (S.Is == Step::Move)
      S.What = &findRoomiestForm(S, For);
    if (!canEmit(S, Names))
      return std::nullopt;
  }
  return std::move(*Found);
}

std::shared_ptr<const Plan> Subtarget::plan(const Shuffle &Wanted) const {
  // Elements that only narrower registers can move are best planned in those.
  if (Wanted.getNumResults() > 1 &&
      Wanted.getBits() > getWidthOfArithmetic(Wanted.ElementBits))
    return nullptr;
  return State->KnownPlans.get(Wanted, Wanted.Indices.size(), [&] {
    return adopt(State->getPlanner().plan(Wanted), State->For, State->Names);
  });
}

std::shared_ptr<const Plan>
Subtarget::planWholeLoop(const Shuffle &Wanted) const {
  auto Balanced = State->BalancedPlans.get(Wanted, Wanted.Indices.size(), [&] {
    return adopt(State->getPlanner().plan(Wanted, Placements()), State->For,
                 State->Names);
  });
  return Balanced ? Balanced : plan(Wanted);
}

std::shared_ptr<const Tiling> Subtarget::tile(const Movement &Wanted) const {
  assert(is_contained(Widths, Wanted.MaxBits) && "the width is not legal");
  return State->KnownTilings.get(Wanted, Wanted.Indices.size(), [&] {
    return findTiling(Wanted, State->For,
                      [&](const Shuffle &Core) { return plan(Core); });
  });
}

} // namespace hwfacts::codegen
