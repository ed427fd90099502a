// Finds the IR instructions that only move data between the same vectors.

#ifndef HWFACTS_CODEGEN_GROUP_H
#define HWFACTS_CODEGEN_GROUP_H

#include "hwfacts/CodeGen/Moves.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class LoadInst;
class MDNode;
class StoreInst;
} // namespace llvm

namespace hwfacts::codegen {

/// The metadata on a shuffle that was priced with the planner when it was made,
/// for integers in a loop. Its operand, if it has one, is the `MaxBits` of
/// then.
constexpr const char *PlannedMetadata = "hwfacts.planned";

/// The option on a scalar loop that only does what its vector versions leave.
constexpr const char *RemainderMetadata = "hwfacts.remainder";

bool isPlanned(const llvm::Instruction *I);

/// The instructions of one group, in their block's order.
using Members = llvm::SmallVector<llvm::Instruction *, 8>;

/// Instructions that can be carried out at one point, as one shuffle.
struct Group {
  /// None if there is no such point, or if it is too large. Changes to the
  /// block make the answer stale.
  static std::optional<Group> trace(llvm::ArrayRef<llvm::Instruction *> Of);

  /// A value that the group reads.
  struct Source {
    llvm::Value *Whole;
    /// Set if it is a load that nothing else needs, and may be cut up.
    llvm::LoadInst *Load = nullptr;
  };
  /// A member that something else uses.
  struct Result {
    llvm::Instruction *Whole;
    /// Set if its only user is a store that may be cut up.
    llvm::StoreInst *Store = nullptr;
  };

  /// These are in canonical order, with a map for each result.
  llvm::SmallVector<Source> Sources;
  llvm::SmallVector<Result, 8> Results;
  llvm::SmallVector<ByteMap, 8> Maps;
  /// Every source is defined before this, and no result is used before it.
  llvm::Instruction *Point;
  /// The bytes in its largest member or source.
  unsigned LargestValue = 0;
  /// The `PlannedMetadata` of a member, or null.
  const llvm::MDNode *Planned = nullptr;
};

/// Which moves may be members. Arithmetic that moves bytes often merges with a
/// shuffle for nothing, but LLVM may fuse it with other arithmetic instead.
enum class Reach { PlannedShuffles, Shuffles, AllMoves };

/// The groups among \p Instructions, which are in the order of their one block.
/// Each is as large as it can be.
std::vector<Members>
findGroups(llvm::ArrayRef<llvm::Instruction *> Instructions, Reach Kinds);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_GROUP_H
