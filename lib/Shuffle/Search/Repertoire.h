// All that the planner has worked out about a target, before any mask.

#ifndef HWFACTS_SHUFFLE_SEARCH_REPERTOIRE_H
#define HWFACTS_SHUFFLE_SEARCH_REPERTOIRE_H

#include "hwfacts/Shuffle/Search/BitMoves.h"
#include "hwfacts/Shuffle/Search/Level.h"
#include "hwfacts/Support/Lazy.h"
#include <memory>

namespace hwfacts::shuffle {

/// Each part is built when it is first needed.
class Repertoire {
public:
  explicit Repertoire(const Target &For);
  /// Just the instructions that run in the mode of \p Like, a predicated one.
  Repertoire(const Target &For, const Form &Like);

  /// The actions whose widest register has \p Bytes.
  std::span<const Action> getActions(unsigned Bytes) const;

  /// The moves for goals of the shape of \p Like.
  const Level &getLevel(const Goal &Like) const {
    return Levels[std::countr_zero(Like.size())][std::countr_zero(
                                                     Like.getLaneBytes())]
        .get([&] {
          unsigned Bytes = Like.getBytes();
          return Level(getActions(Bytes), getActions(Bytes / 2), Like.blank());
        });
  }

  /// The cheapest instruction that reaches \p Wanted, in whatever lanes and at
  /// whatever width. It reads at most two sources.
  Single match(Goal Wanted, unsigned NumSources, Pricing Mode) const {
    Wanted.narrow(Narrowing);
    Wanted.widen();
    return getLevel(Wanted).match(Wanted, NumSources, Mode);
  }

  /// The cheapest instruction that reaches \p Wanted by reading its three or
  /// more sources as one tuple.
  Single matchTuple(const Goal &Wanted, unsigned NumSources,
                    Pricing Mode) const;

  /// For registers of the shape of \p Like.
  std::span<const BitMove> getBitMoves(const Goal &Like) const {
    return BitMoves[std::countr_zero(Like.size())]
                   [std::countr_zero(Like.getLaneBytes())]
                       .get([&] { return findBitMoves(*this, Like); });
  }

  /// The lanes of \p Like in a block, or 1 if a lane is wider.
  unsigned getBlockLanes(const Goal &Like) const {
    return std::clamp(BlockBytes / Like.getLaneBytes(), 1U, Like.size());
  }

  const Target For;
  NarrowingRule Narrowing;
  /// Data moves more cheaply within a block than between blocks.
  unsigned BlockBytes;
  /// The one mode that it has, if it is kept to one, and that mode's elements.
  std::string_view Mode;
  unsigned ElementBytes = 1;
  /// Otherwise, itself in each mode that has predicated instructions.
  std::vector<std::unique_ptr<Repertoire>> InEachMode;

private:
  template <typename T> using BySize = std::array<T, std::bit_width(MaxBytes)>;

  /// The actions that look each lane up anywhere in a tuple.
  std::vector<Action> Lookups;
  BySize<Lazy<std::vector<Action>>> Actions;
  BySize<BySize<Lazy<Level>>> Levels;
  BySize<BySize<Lazy<std::vector<BitMove>>>> BitMoves;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_SEARCH_REPERTOIRE_H
