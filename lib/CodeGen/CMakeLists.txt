# It links no LLVM library: the tool that loads the plugin has them all.
hwfacts_library(HWFactsCodeGenPasses
  ByteMap.cpp
  Candidates.cpp
  Chain.cpp
  ChainJudge.cpp
  Chains.cpp
  ConstantPool.cpp
  Decoder.cpp
  Emitter.cpp
  Group.cpp
  GroupTiling.cpp
  Interleaves.cpp
  Isolation.cpp
  LowerPass.cpp
  Machine.cpp
  Measures.cpp
  Moves.cpp
  Opcodes.cpp
  Options.cpp
  Passes.cpp
  Placeholder.cpp
  PreparePass.cpp
  Pressure.cpp
  Rewrite.cpp
  Selector.cpp
  Slice.cpp
  Subtarget.cpp
  Trial.cpp
  LINK HWFactsLLVMHeaders HWFactsShuffle
)
target_precompile_headers(HWFactsCodeGenPasses PRIVATE
  <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetLowering.h>
  <llvm/IR/IRBuilder.h>
  <llvm/Target/TargetMachine.h>
)
