// Finds the chains of moves that LLVM selected, and replaces the dear ones.

#ifndef HWFACTS_CODEGEN_CHAINS_H
#define HWFACTS_CODEGEN_CHAINS_H

#include "hwfacts/CodeGen/Machine.h"
#include "hwfacts/CodeGen/Trial.h"

namespace hwfacts::codegen {

/// Replaces each chain for which a plan is strictly cheaper. The virtual
/// registers numbered \p Planned come from plans already.
bool replaceChains(const Machine &In, llvm::iota_range<unsigned> Planned,
                   TrialCompiler &Trials);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_CHAINS_H
