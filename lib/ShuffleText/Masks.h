// Reads and writes shuffles as lines of text, such as `v4f32 0,4,u,z`.

#ifndef HWFACTS_SHUFFLETEXT_MASKS_H
#define HWFACTS_SHUFFLETEXT_MASKS_H

#include "hwfacts/Shuffle/Placement.h"
#include <optional>

namespace hwfacts::shuffle {

struct TypedShuffle {
  /// The narrowest type with its elements that fills a register and holds it.
  const VectorType *Type;
  /// It may have fewer lanes than `Type`.
  Shuffle Wanted;
  bool IsUnsigned = false;
  /// These three are set only if its line says them.
  std::string Name;
  std::optional<Placement> From, To;
  /// Its line in a batch, counted from 1; otherwise 0.
  size_t Line = 0;

  /// Such as "u8", and "v8u8".
  std::string getElementName() const;
  std::string getTypeName() const;
};

/// The type called \p Name, if it fills a register that \p For has.
Result<const VectorType *> parseType(std::string_view Name, const Target &For);

Result<Placement> parsePlacement(std::string_view Name);
std::string_view getName(Placement Of);

/// Why \p Name is no identifier, if it is none.
std::optional<Failure> findNameFault(std::string_view Name);

/// Whether \p Line holds anything but blanks and a comment.
bool holdsShuffle(std::string_view Line);

/// Reads a type, and then a pattern's name or masks separated by `;`. A name
/// and
/// `:` may come first, and `from=` and `to=` last.
Result<TypedShuffle> parseShuffle(std::string_view Line, const Target &For);

/// Appends the masks of \p Wanted, without its type.
void printMasks(std::string &Out, const Shuffle &Wanted);

/// Appends \p Asked as a line that reads back the same.
void printShuffle(std::string &Out, const TypedShuffle &Asked);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_MASKS_H
