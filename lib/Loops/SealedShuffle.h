// Carries a loop's shuffles past the passes that follow LLVM's vectorizers.
//
// Those would merge them with the arithmetic around them, at LLVM's own prices,
// and undo the order of lanes that was chosen. A sealed shuffle is inline
// assembly, which they leave alone. None outlives the optimizer.

#ifndef HWFACTS_LOOPS_SEALEDSHUFFLE_H
#define HWFACTS_LOOPS_SEALEDSHUFFLE_H

#include "hwfacts/CodeGen/ByteMap.h"
#include "llvm/IR/IRBuilder.h"

namespace hwfacts::loops {

/// A vector of bytes for each of \p Maps, which are over \p Sources. It was
/// priced in registers of up to \p MaxBits.
llvm::SmallVector<llvm::Value *>
createSealedShuffle(llvm::IRBuilderBase &Builder,
                    llvm::ArrayRef<llvm::Value *> Sources,
                    llvm::ArrayRef<codegen::ByteMap> Maps, unsigned MaxBits);

/// Turns each sealed shuffle of \p F into `shufflevector`s, marked for the code
/// generator as priced already. Returns whether there was one.
bool unsealShuffles(llvm::Function &F);

} // namespace hwfacts::loops

#endif // HWFACTS_LOOPS_SEALEDSHUFFLE_H
