// Guards against a fault of LLVM's interleaved-access pass.

#ifndef HWFACTS_CODEGEN_INTERLEAVES_H
#define HWFACTS_CODEGEN_INTERLEAVES_H

#include "hwfacts/CodeGen/Subtarget.h"

namespace hwfacts::codegen {

/// That pass takes each channel's start from the first lanes of a stored
/// interleave, and so stores the wrong channel if one of them is poison. This
/// defines those lanes.
bool defineInterleaveStarts(llvm::Function &F, const Subtarget &For);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_INTERLEAVES_H
