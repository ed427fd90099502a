// The inline assembly that carries a shuffle through instruction selection.
//
// Intrinsics would be lowered again. The text holds the whole shuffle, so the
// passes share no state, and no assembler accepts it.

#ifndef HWFACTS_CODEGEN_PLACEHOLDER_H
#define HWFACTS_CODEGEN_PLACEHOLDER_H

#include "hwfacts/Shuffle/Plan.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/CodeGen/Register.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
class MachineInstr;
} // namespace llvm

namespace hwfacts::codegen {

/// Inserts a placeholder for \p Wanted, and returns its results. Every type is
/// a legal vector: a result of the shuffle's width, and a source of at most
/// that. With \p IsWholeLoop, the sources are loaded and the results stored.
llvm::SmallVector<llvm::Value *>
createPlaceholder(llvm::IRBuilderBase &Builder,
                  const shuffle::InstructionSet &ISA,
                  const shuffle::Shuffle &Wanted, bool IsWholeLoop,
                  llvm::ArrayRef<llvm::Value *> Sources,
                  llvm::ArrayRef<llvm::Type *> Results);

/// A placeholder after selection.
struct Placeholder {
  /// None if \p MI is anything else.
  static std::optional<Placeholder> read(const llvm::MachineInstr &MI);

  shuffle::Shuffle Wanted;
  bool IsWholeLoop;
  llvm::SmallVector<llvm::Register> Sources;
  llvm::SmallVector<llvm::Register> Results;
};

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_PLACEHOLDER_H
