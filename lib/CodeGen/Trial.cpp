// Finds what LLVM makes of some IR, by compiling it.

#include "hwfacts/CodeGen/Trial.h"
#include "hwfacts/CodeGen/Interleaves.h"
#include "hwfacts/CodeGen/Options.h"
#include "hwfacts/CodeGen/Passes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace hwfacts::codegen {

/// Marks the function of a trial, with the number of its policy.
static constexpr StringLiteral TrialAttribute = "hwfacts-trial";

std::optional<ChainPolicy> findTrialPolicy(const Function &F) {
  if (!F.hasFnAttribute(TrialAttribute))
    return std::nullopt;
  return ChainPolicy(F.getFnAttributeAsParsedInteger(TrialAttribute));
}

namespace {
/// Drops the passes that the IR has been through already, up to ours, and the
/// last ones, which only reorder or respell instructions.
class TrialPasses : public legacy::PassManagerBase {
public:
  void add(Pass *Added) override {
    AnalysisID ID = Added->getPassID();
    if (is_contained<AnalysisID>({&PostRASchedulerID, &PostMachineSchedulerID,
                                  &GCMachineCodeAnalysisID},
                                 ID))
      IsKeeping = false;
    if (IsKeeping || Added->getAsImmutablePass())
      Kept.add(Added);
    else
      delete Added;
    IsKeeping |= ID == getPreparePassID();
  }

  legacy::PassManager Kept;

private:
  bool IsKeeping = false;
};

struct MeasurePass : MachineFunctionPass {
  static inline char ID;

  explicit MeasurePass(std::optional<Measures> &Found)
      : MachineFunctionPass(ID), Found(Found) {}

  StringRef getPassName() const override { return "Measure a trial"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Found = Measures::get(MF, IsolatedCode::findHarness(MF.getFunction()));
    return false;
  }

  std::optional<Measures> &Found;
};

/// An error is the program's own, and its real compilation will report it.
struct Silence : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
  bool isAnalysisRemarkEnabled(StringRef) const override { return false; }
  bool isMissedOptRemarkEnabled(StringRef) const override { return false; }
  bool isPassedOptRemarkEnabled(StringRef) const override { return false; }
  bool isAnyRemarkEnabled() const override { return false; }
};
} // namespace

struct TrialCompiler::State {
  explicit State(TargetMachine &TM);

  /// Keeps `-opt-bisect-limit` from counting the passes of trials.
  OptPassGate OpenGate;
  LLVMContext Context;
  TrialPasses Passes;
  std::optional<Measures> Last;
  StringMap<std::optional<Measures>> Known;
};

TrialCompiler::State::State(TargetMachine &TM) {
  Context.setOptPassGate(OpenGate);
  Context.setDiagnosticHandler(std::make_unique<Silence>());

  Passes.add(new TargetLibraryInfoWrapperPass(TM.getTargetTriple()));
  TargetPassConfig *Config = TM.createPassConfig(Passes);
  Config->setDisableVerify(true);
  Passes.add(Config);
  Passes.add(new MachineModuleInfoWrapperPass(&TM));
  insertPasses(*Config);
  Config->addISelPasses();
  Config->addMachinePasses();
  Config->setInitialized();
  Passes.Kept.add(new MeasurePass(Last));
  Passes.Kept.add(createFreeMachineFunctionPass());
}

TrialCompiler::TrialCompiler() : ImmutablePass(ID) {}

TrialCompiler::~TrialCompiler() = default;

std::optional<Measures> TrialCompiler::measure(const IsolatedCode &Code,
                                               ChainPolicy Chains) {
  if (TargetPassConfig::hasLimitedCodeGenPipeline())
    return std::nullopt;
  auto &TM = getAnalysisIfAvailable<TargetPassConfig>()->getTM<TargetMachine>();
  if (!Own)
    Own = std::make_unique<State>(TM);
  Code.getFunction().addFnAttr(TrialAttribute, std::to_string(int(Chains)));
  if (std::optional<Subtarget> For = Subtarget::get(Code.getFunction(), TM))
    defineInterleaveStarts(Code.getFunction(), *For);
  // The text is both the key and the way into the other context.
  std::string Text;
  raw_string_ostream(Text) << *Code.Whole;
  auto [Entry, IsNew] = Own->Known.try_emplace(Text);
  if (!IsNew)
    return Entry->second;

  SMDiagnostic Fault;
  if (std::unique_ptr<Module> Parsed =
          parseAssemblyString(Text, Fault, Own->Context)) {
    Own->Passes.Kept.run(*Parsed);
    Entry->second = std::exchange(Own->Last, std::nullopt);
  }
  if (isTracing()) {
    errs() << "hwfacts: tried" << Text;
    if (Entry->second)
      errs() << "hwfacts: it costs " << *Entry->second << "\n\n";
  }
  return Entry->second;
}

} // namespace hwfacts::codegen
