// The vector instructions of a block that belong together.

#ifndef HWFACTS_CODEGEN_SLICE_H
#define HWFACTS_CODEGEN_SLICE_H

#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace llvm {
class BasicBlock;
class Instruction;
} // namespace llvm

namespace hwfacts::codegen {

/// Instructions that pass vectors to each other, in their block's order. They
/// are all that instruction selection can combine a shuffle with.
using Slice = llvm::SmallVector<llvm::Instruction *, 16>;

std::vector<Slice> findSlices(llvm::BasicBlock &Block);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_SLICE_H
