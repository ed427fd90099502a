// Blocks: the types that variables and physical pointers hold in memory, and
// what is illegal in their layouts.

#ifndef HWFACTS_LAYOUT_BLOCK_H
#define HWFACTS_LAYOUT_BLOCK_H

#include "hwfacts/Layout/Layout.h"
#include "hwfacts/Support/Result.h"
#include <map>

namespace hwfacts::layout {

/// The most problems that are reported for one block.
constexpr size_t MaxProblems = 20;

struct Block {
  const Type *Of;
  const StorageClass *Class;
  /// The rule that applies when the user names none.
  const Rule *DefaultRule;
  /// The arrays of descriptors around it, outermost first.
  std::vector<const Type *> Descriptors;
  /// Whether decorations have to state all of its layout.
  bool IsExplicit = true;

  /// Whether it is matrices with no member to say how they lie. They are legal
  /// if they can be, by rows or by columns.
  bool isBareMatrices() const { return !IsExplicit && Of->HoldsMatrices; }
};

/// The block in a \p Pointee in the storage class numbered \p Class; none if it
/// has no layout there. Each element of an array of `Block` structs is a buffer
/// of its own, so such an array is not part of the block.
std::optional<Block> findBlock(const Type &Pointee, uint32_t Class,
                               uint32_t AddressingModel);

/// Lays out blocks under any number of rules.
class BlockEngine {
public:
  /// \p Lacking applies in the storage classes whose layout is explicit.
  explicit BlockEngine(Missing Lacking) : Lacking(Lacking) {}

  /// The result lives as long as the engine.
  const Layout &get(const Block &Found, const Rule *By);

private:
  Missing Lacking;
  std::map<std::pair<const Rule *, Missing>, Engine> Engines;
};

/// Whether `findProblems` would find none.
bool isLegal(const Block &Found, const Layout &L);

/// What is illegal in \p L, the layout of \p Found. Each message names the path
/// to its member, as in "member lights[].color: ...".
std::vector<std::string> findProblems(const Block &Found, const Layout &L);

/// The member's name, or else its index.
std::string getMemberName(const Type &Struct, size_t Index);

/// "16 bytes", "16 bytes + 4 for each element", or "no size: " and the reason.
std::string describe(const Size &S);

/// The rule that a user names; null for an empty name.
Result<const Rule *> parseRule(std::string_view Name);

} // namespace hwfacts::layout

#endif // HWFACTS_LAYOUT_BLOCK_H
