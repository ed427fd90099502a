// Turns recipes into a plan, sharing work and constants between them.

#ifndef HWFACTS_SHUFFLE_SEARCH_BUILDER_H
#define HWFACTS_SHUFFLE_SEARCH_BUILDER_H

#include "hwfacts/Shuffle/Search/Draft.h"
#include "hwfacts/Shuffle/Search/Recipe.h"

namespace hwfacts::shuffle {

/// As in a shuffle.
struct Preferences {
  bool IsFloat;
  bool IsInLoop;
};

class Builder {
public:
  Builder(const Repertoire &Moves, unsigned Bits, unsigned NumSources,
          Preferences Prefer)
      : Moves(Moves), Prefer(Prefer), Graph{Bits, NumSources} {}

  /// Adds the instructions of \p Solved, which reads \p Sources.
  Value add(const Part &Solved, std::span<const Value> Sources);

  /// Adds one instruction, which gives \p Wanted from \p Sources.
  Value add(const Single &Instruction, const Goal &Wanted,
            std::span<const Value> Sources);

  /// Adds \p New, unless an earlier node can do its work.
  Value add(const Draft::Node &New);

  Plan finish(std::vector<Value> Results);

private:
  std::optional<Value> addWithClearedRegister(const Single &Instruction,
                                              const Goal &Wanted, Value Source);
  std::optional<Value> addIrregular(const Single &Instruction,
                                    const Goal &Wanted, Value Source);

  const Repertoire &Moves;
  Preferences Prefer;
  Draft Graph;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_SEARCH_BUILDER_H
