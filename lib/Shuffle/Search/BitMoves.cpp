// Finds the instructions that permute the bits of a lane's number.

#include "hwfacts/Shuffle/Search/BitMoves.h"
#include "hwfacts/Shuffle/Search/Repertoire.h"
#include <algorithm>

namespace hwfacts::shuffle {

/// Where an instruction can do any permutation, there are too many to list.
/// Splits and merges keep runs of bits together, so those with many runs are
/// left out.
static constexpr unsigned MaxRuns = 4;

namespace {
class BitMoveFinder {
public:
  BitMoveFinder(const Repertoire &Moves, const Goal &Like)
      : Moves(Moves), Bits(std::countr_zero(Like.size())), Low(Like.blank()) {
    Low[0] = makeSlot(0, 0);
  }

  /// Chooses the origins of bits from \p Bit up, among the \p Unused.
  void extend(unsigned Bit, unsigned Unused, unsigned Runs) {
    if (Bit == Bits)
      return finish(std::countr_zero(Unused));
    for (unsigned From : SetBits(Unused)) {
      unsigned Total = Runs + (!Bit || From != Move.From[Bit - 1] + 1U);
      if (Total > MaxRuns)
        continue;
      Move.From[Bit] = From;
      Slot *Upper = Low.begin() + (size_t(1) << Bit);
      for (unsigned Lane = 0; Lane != 1U << Bit; ++Lane)
        Upper[Lane] = Low[Lane] + getStep(From);
      unsigned Rest = Unused & ~(1U << From);
      if (Bit + 1 == Bits || Low.isIdentity() || match(Low, Rest).Act)
        extend(Bit + 1, Rest, Total);
      std::fill(Upper, Low.end(), AnySlot);
    }
  }

  std::vector<BitMove> Found;

private:
  /// What setting \p Bit of an element's origin adds to its slot.
  Slot getStep(unsigned Bit) const {
    return Bit == Bits ? MaxBytes : 1U << Bit;
  }

  Single match(const Goal &Wanted, unsigned Unused) const {
    return Moves.match(Wanted, Unused >> Bits ? 1 : 2, Pricing::Shared);
  }

  /// Lane 0 of a free action tells what the others can do.
  uint8_t findInvertible(const Action &Act) const {
    unsigned Size = Low.getLaneBytes(),
             Native = Act.getOperation().Sizes.getLaneBytes();
    uint8_t Invertible = 0;
    for (unsigned Bit = 0; Bit != Bits; ++Bit) {
      unsigned From = Move.From[Bit], Byte = Size << From;
      if (Size << Bit >= Native &&
          (From == Bits ||
           (Byte >= Native && Act.Reach[0][0] >> Byte / Native & 1)))
        Invertible |= 1U << Bit;
    }
    return Invertible;
  }

  void finish(unsigned Leaving) {
    Move.From[Bits] = Leaving;
    Move.PerRegister = Move.Once = Move.Invertible = 0;
    bool IsPair = Leaving != Bits;
    if (!IsPair && Low.isIdentity())
      return;
    Goal Wanted = Low;
    for (unsigned Register = 0; Register <= unsigned(IsPair); ++Register) {
      const Action *Act = match(Wanted, 1U << Leaving).Act;
      if (!Act)
        return;
      Move.PerRegister += Act->getWeight(Pricing::Loaded) >> unsigned(IsPair);
      // At equal prices, wider lanes are the safer bet on CPUs that share a
      // record.
      Move.PerRegister +=
          Act->getOperation().Sizes.getLaneBytes() < Moves.BlockBytes;
      if (Act->Is == Action::Free) {
        Move.Once += Act->LoadWeight;
        Move.Invertible = findInvertible(*Act);
      }
      for (Slot &Held : Wanted)
        Held += getStep(Leaving);
    }
    Found.push_back(Move);
  }

  const Repertoire &Moves;
  unsigned Bits;
  BitMove Move = {};
  /// The first register of the result, as far as its bits are chosen.
  Goal Low;
};
} // namespace

/// Adds the exchanges of one bit between a lane's number and its register's,
/// as a move under a predicate does them.
static void addButterflies(const Repertoire &Moves, const Goal &Like,
                           std::vector<BitMove> &Found) {
  unsigned Bits = std::countr_zero(Like.size());
  for (unsigned Bit = 0; Bit != Bits; ++Bit) {
    BitMove Exchange = {.Once = MicroOp};
    std::iota(Exchange.From.begin(), Exchange.From.begin() + Bits + 1, 0);
    std::swap(Exchange.From[Bit], Exchange.From[Bits]);
    for (unsigned Up : {0U, 1U << Bit}) {
      Goal Moved = Like.blank();
      for (unsigned Lane = 0; Lane != Like.size(); ++Lane)
        if ((Lane & 1U << Bit) == Up)
          Moved[Lane] = makeSlot(0, Lane ^ 1U << Bit);
      Exchange.PerRegister += Moves.match(Moved, 1, Pricing::Loaded).Cost / 2;
    }
    if (Exchange.PerRegister < Unaffordable / 2)
      Found.push_back(Exchange);
  }
  std::ranges::sort(Found, {}, &BitMove::From);
}

std::vector<BitMove> findBitMoves(const Repertoire &Moves, const Goal &Like) {
  BitMoveFinder Finder(Moves, Like);
  Finder.extend(0, Like.size() * 2 - 1, 0);
  const Target &For = Moves.For;
  unsigned Bits = std::countr_zero(Like.size());
  auto Merges = [&](const Form &F) {
    return F.PredicatedBits == Like.getLaneBytes() * 8 &&
           F.Bits == Like.getBytes() * 8 && For.has(F);
  };
  if (std::ranges::all_of(
          Finder.Found,
          [&](const BitMove &Move) { return Move.From[Bits] == Bits; }) &&
      std::ranges::any_of(For.ISA->Forms, Merges))
    addButterflies(Moves, Like, Finder.Found);
  return std::move(Finder.Found);
}

} // namespace hwfacts::shuffle
