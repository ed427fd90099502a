// The passes that run after instruction selection.

#include "hwfacts/CodeGen/Chains.h"
#include "hwfacts/CodeGen/Emitter.h"
#include "hwfacts/CodeGen/Passes.h"
#include "hwfacts/CodeGen/Placeholder.h"
#include "hwfacts/CodeGen/Pressure.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;

namespace hwfacts::codegen {

namespace {
struct LowerPass : MachineFunctionPass {
  static inline char ID;
  static constexpr StringLiteral Name = "Lower shuffles by plan";

  LowerPass() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return Name; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
    Usage.addRequired<AAResultsWrapperPass>();
    Usage.addRequired<TrialCompiler>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};

struct ReleasePass : MachineFunctionPass {
  static inline char ID;
  static constexpr StringLiteral Name =
      "Remove the scheduling barriers of shuffles";

  ReleasePass() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return Name; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    return removeBarriers(MF);
  }
};
} // namespace

/// Looks through the copy that selection makes of an operand of inline
/// assembly, and erases it.
static Register takeOperand(Register Operand, const Machine &In) {
  MachineInstr *Copy = In.MRI.getVRegDef(Operand);
  if (!Copy || !Copy->isFullCopy() || !In.MRI.hasOneUse(Operand) ||
      In.getBits(Copy->getOperand(1).getReg()) != In.getBits(Operand))
    return Operand;
  Register Copied = Copy->getOperand(1).getReg();
  Copy->eraseFromParent();
  return Copied;
}

/// Text that only looks like a placeholder is left for the assembler to refuse.
static bool expandPlaceholder(MachineInstr &MI, const Machine &In,
                              SmallVectorImpl<LargePlan> &Large) {
  std::optional<Placeholder> Read = Placeholder::read(MI);
  if (!Read)
    return false;
  auto Fits = [&](Register Result) {
    return In.getBits(Result) == Read->Wanted.getBits();
  };
  std::shared_ptr<const shuffle::Plan> Code =
      Read->IsWholeLoop ? In.For.planWholeLoop(Read->Wanted)
                        : In.For.plan(Read->Wanted);
  if (!Code || !all_of(Read->Results, Fits) ||
      !all_of(Read->Sources,
              [&](Register Source) { return In.getBits(Source); }))
    return false;

  for (Register &Source : Read->Sources)
    Source = takeOperand(Source, In);
  unsigned FirstPlanned = In.MRI.getNumVirtRegs();
  Emitter Out(In, *Code, Read->Sources);
  for (const shuffle::Step &S : Code->Steps)
    Out.emit(S, MI);
  for (auto [Index, Result] : enumerate(Read->Results))
    Result =
        Out.redefine(*MI.findRegisterDefOperand(Result, nullptr), Index, MI);
  MI.eraseFromParent();

  size_t Live = std::max(Read->Sources.size(), Read->Results.size());
  if (Code->SpillMicroOps || 2 * Live > In.For.getLoad(Code->Bits).Registers)
    Large.push_back({Read->Sources, Read->Results,
                     seq(FirstPlanned, In.MRI.getNumVirtRegs())});
  return true;
}

static bool expandPlaceholders(const Machine &In, AAResults &Aliases) {
  SmallVector<LargePlan> Large;
  bool Changed = false, HasOtherAssembly = false;
  SmallVector<MachineInstr *> Assembly;
  for (MachineBasicBlock &Block : In.MF)
    for (MachineInstr &MI : Block)
      if (MI.isInlineAsm())
        Assembly.push_back(&MI);
  for (MachineInstr *MI : Assembly)
    (expandPlaceholder(*MI, In, Large) ? Changed : HasOtherAssembly) = true;
  In.MF.setHasInlineAsm(HasOtherAssembly);
  keepPressureLow(Large, In, Aliases);
  return Changed;
}

bool LowerPass::runOnMachineFunction(MachineFunction &MF) {
  if (!isSupported(MF.getTarget()))
    return false;
  std::optional<Subtarget> For =
      Subtarget::get(MF.getFunction(), MF.getTarget());
  if (!For)
    return false;
  Machine In(MF, std::move(*For));

  // Placeholders must go even from a function that is skipped.
  unsigned FirstPlanned = In.MRI.getNumVirtRegs();
  bool Changed = MF.hasInlineAsm() &&
                 expandPlaceholders(
                     In, getAnalysis<AAResultsWrapperPass>().getAAResults());
  if (skipFunction(MF.getFunction()) || isTurnedOff(MF.getFunction()) ||
      findTrialPolicy(MF.getFunction()) == ChainPolicy::None)
    return Changed;

  Changed |= replaceChains(In, seq(FirstPlanned, In.MRI.getNumVirtRegs()),
                           getAnalysis<TrialCompiler>());
  return Changed;
}

const void *getLowerPassID() {
  return registerPass<LowerPass>("hwfacts-lower");
}

const void *getReleasePassID() {
  return registerPass<ReleasePass>("hwfacts-release");
}

} // namespace hwfacts::codegen
