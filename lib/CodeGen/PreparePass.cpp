// The pass that runs before instruction selection.

#include "hwfacts/CodeGen/Interleaves.h"
#include "hwfacts/CodeGen/Passes.h"
#include "hwfacts/CodeGen/Selector.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace hwfacts::codegen {

namespace {
struct PreparePass : FunctionPass {
  static inline char ID;
  static constexpr StringLiteral Name = "Plan groups of shuffles";

  PreparePass() : FunctionPass(ID) {}

  StringRef getPassName() const override { return Name; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
    Usage.addRequired<TrialCompiler>();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

static bool mayMoveBytes(const Instruction &I) {
  return isPlannable(I.getType()) && !isa<LoadInst, PHINode>(I);
}

static void reportLeftFunction(const Function &F, StringRef Why) {
  auto Shuffle = find_if(instructions(F), IsaPred<ShuffleVectorInst>);
  if (Shuffle != inst_end(F))
    OptimizationRemarkEmitter(&F, nullptr).emit([&] {
      return OptimizationRemarkMissed(RemarkName, "Function", &*Shuffle)
             << "left the shuffles of " << ore::NV("Function", &F)
             << " to LLVM: " << Why;
    });
}

bool PreparePass::runOnFunction(Function &F) {
  auto *Config = getAnalysisIfAvailable<TargetPassConfig>();
  if (!Config || !isSupported(Config->getTM<TargetMachine>()))
    return false;
  auto &TM = Config->getTM<TargetMachine>();
  checkRequestedCPU(F, TM);

  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock &Block : F)
    if (any_of(Block, mayMoveBytes))
      Blocks.push_back(&Block);
  if (Blocks.empty() || skipFunction(F))
    return false;
  if (!isEnabled(F, TM)) {
    reportLeftFunction(F, "the plugin is turned off for it");
    return false;
  }
  std::optional<Subtarget> For = Subtarget::get(F, TM);
  if (!For) {
    reportLeftFunction(F,
                       "it has no vector registers that the records describe");
    return false;
  }

  GroupSelector Selector(F, TM, *For, getAnalysis<TrialCompiler>());
  for (BasicBlock *Block : Blocks)
    for (const Slice &Of : findSlices(*Block))
      Selector.visit(Of);
  bool Changed = Selector.finish();
  Changed |= defineInterleaveStarts(F, *For);
  return Changed;
}

const void *getPreparePassID() {
  return registerPass<PreparePass>("hwfacts-prepare");
}

} // namespace hwfacts::codegen
