// A file of shuffles, one a line.

#ifndef HWFACTS_SHUFFLETEXT_BATCH_H
#define HWFACTS_SHUFFLETEXT_BATCH_H

#include "hwfacts/ShuffleText/Masks.h"
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>

namespace hwfacts::shuffle {

constexpr size_t MaxLineBytes = 1 << 20;

/// Every line is checked before any is used. A long batch waits in a temporary
/// file, so its length does not bear on memory.
class Batch {
public:
  using Visitor = std::function<std::optional<Failure>(const TypedShuffle &)>;

  /// A failure starts with \p Name, and the number of the line at fault.
  /// \p Check, if given, sees each shuffle in turn and may refuse it.
  static Result<Batch> read(std::FILE *File, std::string_view Name,
                            const Target &For, const Visitor &Check = nullptr);

  /// Calls \p Use on each shuffle in turn, until it fails.
  std::optional<Failure> forEach(const Visitor &Use);

private:
  struct Closer {
    void operator()(std::FILE *File) const { std::fclose(File); }
  };

  explicit Batch(const InstructionSet &ISA) : ISA(&ISA) {}
  std::optional<Failure> add(const TypedShuffle &Asked);

  const InstructionSet *ISA;
  /// For each shuffle, a header, and then its indices, literals and name.
  std::vector<int16_t> Packed;
  /// Earlier contents of `Packed`, each after its size.
  std::unique_ptr<std::FILE, Closer> Overflow;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_BATCH_H
