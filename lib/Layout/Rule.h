// The layout rules, and the storage classes that follow them.

#ifndef HWFACTS_LAYOUT_RULE_H
#define HWFACTS_LAYOUT_RULE_H

#include "hwfacts/Support/Names.h"
#include "hwfacts/Support/OwnField.h"
#include <cstdint>

namespace hwfacts::layout {

/// What becomes of the padding at the end of a matrix, an array or a struct.
enum class Padding {
  /// The next member goes there if it fits.
  Reused,
  /// We put nothing there, but a member that is there already is legal.
  Skipped,
  /// Nothing may be there.
  Reserved,
};

constexpr std::string_view getName(Padding Use) {
  constexpr std::string_view Names[] = {"reused", "skipped", "reserved"};
  return Names[static_cast<int>(Use)];
}

/// The most that `Rule::StraddleBytes` can be.
constexpr unsigned MaxStraddleBytes = 64;

/// The functions are generated from the rule's record. Figures are in bytes.
struct Rule {
  using OfVector = uint64_t (*)(uint64_t ComponentBytes, uint64_t Count);
  /// Takes the alignment of the most aligned part.
  using OfParts = uint64_t (*)(uint64_t PartAlignment);

  std::string_view Name;
  std::string_view Summary;

  OfVector VectorSize;
  OfVector VectorAlignment;
  /// For a vector that is directly a member of a struct.
  OfVector MemberVectorAlignment;
  OfParts MatrixAlignment;
  OfParts ArrayAlignment;
  OfParts StructAlignment;

  /// No vector crosses a multiple of this, unless it is 0.
  unsigned StraddleBytes;
  Padding ColumnMajorPadding;
  Padding RowMajorPadding;
  Padding ArrayPadding;
  Padding StructPadding;
  /// If not null, a nested struct gets at least the room that it takes there.
  const Rule *StructRoomFrom = nullptr;

  // These forbid a layout, and never change one.
  /// Of an array's offset and stride.
  unsigned RequiredArrayAlignment = 1;
  /// Of a nested struct's offset, and of the room that it is left.
  unsigned RequiredStructAlignment = 1;
  bool AllowsRowMajor = true;
  bool AllowsRuntimeArrays = true;
  /// An array of structs may have a wide stride regardless.
  bool AllowsWideStrides = true;

  std::string_view Source;
  bool Verified = true;
  OwnFields Fields = {};
};

/// A SPIR-V storage class whose contents have a layout.
struct StorageClass {
  std::string_view Name;
  /// Its number in the SPIR-V specification.
  uint32_t Value;
  const Rule *DefaultRule;
  const Rule *BufferBlockRule;
  /// Whether only a struct decorated `Block` has a layout here.
  bool BlocksOnly;
  /// Whether decorations state the layout. If not, the rule implies it.
  bool IsExplicit;
  std::string_view Source;
  bool Verified = true;
  OwnFields Fields = {};
};

/// Defined by the generated tables.
std::span<const Rule> getRules();
std::span<const StorageClass> getStorageClasses();

/// The rule called \p Name in any letter case, or null.
inline const Rule *findRule(std::string_view Name) {
  return findByName(getRules(), Name);
}

/// The storage class numbered \p Value; null if its contents have no layout.
inline const StorageClass *findStorageClass(uint32_t Value) {
  for (const StorageClass &Class : getStorageClasses())
    if (Class.Value == Value)
      return &Class;
  return nullptr;
}

} // namespace hwfacts::layout

#endif // HWFACTS_LAYOUT_RULE_H
