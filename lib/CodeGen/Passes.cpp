// Where the passes stand in the code generator.

#include "hwfacts/CodeGen/Passes.h"
#include "hwfacts/CodeGen/Subtarget.h"
#include "hwfacts/CodeGen/Trial.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;

namespace hwfacts::codegen {

void insertPasses(TargetPassConfig &Config) {
  // After loops are strength-reduced, and before the target's own lowering of
  // interleaved accesses.
  Config.insertPass(&GCLoweringID, getPreparePassID());
  // In SSA form, before loads are folded and invariants are hoisted.
  Config.insertPass(&FinalizeISelID, getLowerPassID());
  Config.insertPass(&ExpandPostRAPseudosID, getReleasePassID());
}

void registerCodeGenPasses() {
  // Options such as -run-pass need their names before any pipeline exists.
  for (auto Register : {getPreparePassID, getLowerPassID, getReleasePassID})
    Register();
  registerPass<TrialCompiler>("hwfacts-trials");
  static RegisterTargetPassConfigCallback AddPasses(
      [](TargetMachine &TM, PassManagerBase &, TargetPassConfig *Config) {
        if (isSupported(TM))
          insertPasses(*Config);
      });
}

} // namespace hwfacts::codegen
