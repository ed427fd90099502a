// Replaces a group by its accesses, and placeholders between registers.

#ifndef HWFACTS_CODEGEN_REWRITE_H
#define HWFACTS_CODEGEN_REWRITE_H

#include "hwfacts/CodeGen/GroupTiling.h"

namespace hwfacts::codegen {

/// Erases \p Of, the members of \p Moves. A load or store that is cut up stays
/// where it was, and touches no byte that it did not.
void rewriteGroup(const Group &Moves, llvm::ArrayRef<llvm::Instruction *> Of,
                  const shuffle::Tiling &Cut, const Subtarget &For);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_REWRITE_H
