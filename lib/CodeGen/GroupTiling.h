// Asks the planner how to carry out a group.

#ifndef HWFACTS_CODEGEN_GROUPTILING_H
#define HWFACTS_CODEGEN_GROUPTILING_H

#include "hwfacts/CodeGen/Group.h"
#include "hwfacts/CodeGen/Subtarget.h"

namespace hwfacts::codegen {

/// The planner's way to carry out \p Moves, or null.
std::shared_ptr<const shuffle::Tiling>
tileGroup(const Group &Moves, const Subtarget &For, bool IsInLoop);

/// Whether \p Use fills its registers with its bytes as they lie.
bool isInOrder(const shuffle::Access &Use);

/// The size of the elements in which \p Use rearranges its bytes.
unsigned getElementBytes(const shuffle::Access &Use);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_GROUPTILING_H
