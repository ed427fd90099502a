// Guesses what a goal will cost, by pricing a few plain ways to reach it.

#include "hwfacts/Shuffle/Search/Estimate.h"
#include "hwfacts/Shuffle/Search/Clos.h"
#include <algorithm>

namespace hwfacts::shuffle {

namespace {
/// The rough cost of permuting lanes that no one instruction permutes.
struct Rate {
  Weight Fixed;
  Weight PerShift;

  Weight operator()(unsigned Shifts) const { return Fixed + Shifts * PerShift; }
};
} // namespace

// These only rank divisions, so they need only be in the right order. They are
// near what searches over random masks find.

/// With an instruction that permutes some of the lanes as it is told.
static constexpr Rate ByPermutes{MicroOp, MicroOp * 35 / 100};
/// A shift, a mask and a join for each distance.
static constexpr Rate ByShiftsAndBlends{MicroOp, MicroOp * 220 / 100};
/// In lanes of twice the size, which may have to be packed again.
static constexpr Rate BySpreading{MicroOp, MicroOp * 170 / 100};
static constexpr Weight Packing = 3 * MicroOp;
/// An instruction and its constant.
static constexpr Weight Blending = 2 * MicroOp, Clearing = 2 * MicroOp;
/// Two masks and a join, with some of the constant.
static constexpr Weight DearestBlend = MicroOp * 7 / 2;
/// Taking the upper half of a register out, and putting it back.
static constexpr Weight Halving = 2 * MicroOp;
/// Most such goals take a fourth stage, and fewer steps in the others.
static constexpr Weight WithoutClosRoute = 5 * MicroOp;

/// The different distances over which the lanes of \p Part move.
static unsigned countShifts(const Goal &Part) {
  LaneSet Up = 0, Down = 0;
  for (unsigned To = 0; To != Part.size(); ++To)
    if (unsigned From = getLane(Part[To]); isData(Part[To]))
      (From <= To ? Up : Down) |= only(From <= To ? To - From : From - To);
  return std::popcount(Up) + std::popcount(Down);
}

/// One bit for each chunk of \p Size lanes that has any of \p Lanes.
static LaneSet getChunks(LaneSet Lanes, unsigned Size) {
  for (unsigned Step = 1; Step != Size; Step *= 2)
    Lanes |= Lanes >> Step;
  return Lanes & ~LaneSet(0) / firstLanes(Size);
}

namespace {
class Estimator {
public:
  Estimator(const Repertoire &Moves, Pricing Mode) : Moves(Moves), Mode(Mode) {}

  Weight run(const Goal &Wanted) const;

private:
  struct Guess {
    Weight Cost;
    /// Whether it can clear the other lanes at no cost.
    bool Clears = false;
  };

  static Guess getGuess(const Single &Found) {
    return {Found.Cost, Found.Act->Is == Action::Free &&
                            Found.Act->findControl(0, ZeroSlot)};
  }
  Guess arrange(Goal Local) const;
  Guess gather(const Goal &Wanted, unsigned NumSources) const;
  Guess permute(Goal Part) const;
  Weight routeSources(const Goal &Wanted) const;
  Weight pack(const Goal &Wanted, const LaneSummary &Lanes) const;

  const Repertoire &Moves;
  Pricing Mode;
};
} // namespace

/// \p Local reads one source, and no lane leaves its block.
Estimator::Guess Estimator::arrange(Goal Local) const {
  if (Local.isIdentity())
    return {0};
  Local.narrow(Moves.Narrowing);
  Local.widen();
  const Level &Here = Moves.getLevel(Local);
  if (Single Found = Here.match(Local, 1, Mode); Found.Act)
    return getGuess(Found);

  if (unsigned Half = Local.size() / 2; Local.getBytes() > Moves.BlockBytes) {
    Goal Upper = Local.blank();
    for (unsigned Lane = 0; Lane != Half; ++Lane)
      if (Slot Held = std::exchange(Local[Half + Lane], AnySlot); isData(Held))
        Upper[Lane] = Held - Half;
    Guess Low = arrange(Local), High = arrange(Upper);
    return {Low.Cost + High.Cost + Halving, Low.Clears && High.Clears};
  }
  if (Here.NeedsClos) {
    std::optional<unsigned> Steps = countClosSteps(Local);
    return {Steps ? *Steps * MicroOp : WithoutClosRoute};
  }
  unsigned Shifts = countShifts(Local);
  bool CanPermute =
      std::ranges::any_of(Here.Coupled, [&](const CoupledMove &Move) {
        return Move.Act->getOperation().Sizes.getLaneBytes() <=
               Local.getLaneBytes();
      });
  if (CanPermute)
    return {ByPermutes(Shifts)};

  bool NeedsPacking = false;
  for (unsigned Lane = 0; Lane != Local.size(); Lane += 2)
    NeedsPacking |= !agree(Local[Lane], Local[Lane + 1]);
  return {std::min(ByShiftsAndBlends(Shifts),
                   BySpreading(Shifts) + (NeedsPacking ? Packing : 0))};
}

/// Routes chunks into as many registers as it takes, and arranges each.
Estimator::Guess Estimator::gather(const Goal &Wanted,
                                   unsigned NumSources) const {
  unsigned Block = Moves.getBlockLanes(Wanted), Blocks = Wanted.size() / Block;
  std::array<std::array<LaneSet, 2>, MaxBytes / 8> Reads = {};
  Goal Local = Wanted;
  LaneSet Foreign = 0;
  for (unsigned Lane = 0; Lane != Wanted.size(); ++Lane)
    if (Slot Held = Wanted[Lane]; isData(Held)) {
      Reads[Lane >> std::countr_zero(Block)][getSource(Held)] |=
          only(getLane(Held));
      Local[Lane] = makeSlot(0, (Lane & -Block) + (Held & (Block - 1)));
      Foreign |= getLane(Held) ^ getLane(Local[Lane]);
    }
  Guess Rough = arrange(Local);
  if (!Foreign && NumSources == 1)
    return Rough;
  Weight Joining = Rough.Clears ? MicroOp : Blending, Best = Unaffordable;
  for (unsigned Chunk = Block; Chunk > 1 || Chunk == Block; Chunk /= 2) {
    unsigned Most = 0;
    bool AllReadHome = true;
    for (unsigned I = 0; I != Blocks; ++I) {
      Most = std::max<unsigned>(
          Most, std::popcount(getChunks(Reads[I][0], Chunk)) +
                    std::popcount(getChunks(Reads[I][1], Chunk)));
      AllReadHome &= (Reads[I][0] & firstLanes(Block) << I * Block) ||
                     !(Reads[I][0] | Reads[I][1]);
    }
    Weight Registers = (Most * Chunk + Block - 1) / Block,
           Routing = (Registers - AllReadHome) * MicroOp;
    if (Chunk != Block) {
      Goal Wide(Wanted.size() / Chunk, Wanted.getLaneBytes() * Chunk);
      Routing =
          Registers * Moves.getLevel(Wide).getAnyPermute(NumSources, Mode);
    }
    Best =
        std::min(Best, Routing + Registers * (Rough.Cost + Joining) - Joining);
  }
  return {Best, Rough.Clears};
}

/// \p Part reads only source 0.
Estimator::Guess Estimator::permute(Goal Part) const {
  if (Part.isIdentity())
    return {0};
  Part.narrow(Moves.Narrowing);
  Part.widen();
  if (Part.getBytes() <= Moves.BlockBytes)
    return arrange(Part);
  if (Single Found = Moves.getLevel(Part).match(Part, 1, Mode); Found.Act)
    return getGuess(Found);
  return gather(Part, 1);
}

/// Routes the blocks of each source into a register, for one last instruction.
Weight Estimator::routeSources(const Goal &Wanted) const {
  unsigned Block = Moves.getBlockLanes(Wanted);
  std::array<Goal, 2> Routes = {Wanted.blank(), Wanted.blank()};
  Goal Local = Wanted;
  for (unsigned Lane = 0; Lane != Wanted.size(); ++Lane)
    if (Slot Held = Wanted[Lane]; isData(Held)) {
      unsigned Start = Lane & -Block;
      if (!Routes[getSource(Held)].require(Start, Held & -Block))
        return Unaffordable;
      Local[Lane] = makeSlot(getSource(Held), Start + (Held & (Block - 1)));
    }
  return Moves.match(Local, 2, Mode).Cost +
         MicroOp * (!Routes[0].isIdentity() + !Routes[1].isIdentity());
}

/// Packs what is left of the sources, if \p Wanted keeps their lanes in order.
Weight Estimator::pack(const Goal &Wanted, const LaneSummary &Lanes) const {
  Slot Last = AnySlot;
  for (unsigned Lane : SetBits(Lanes.Data))
    if (std::exchange(Last, Wanted[Lane]) >= Wanted[Lane])
      return Unaffordable;
  Weight Best = Unaffordable;
  for (const FixedMove *Pack : Moves.getLevel(Wanted).Packs) {
    std::optional<OperandGoals> In = undo(*Pack, Wanted, Lanes);
    Weight Sum = In ? Pack->Is.Cost : Unaffordable;
    for (size_t I = 0; Sum < Best && I != In->size(); ++I) {
      Goal &Half = (*In)[I];
      unsigned NumSources = Half.renumber().Count;
      Half.widen();
      Weight Alone = NumSources > 2 ? Unaffordable
                                    : Moves.match(Half, NumSources, Mode).Cost;
      Sum += NumSources >= Lanes.NumSources ? Unaffordable
             : Alone < Unaffordable         ? Alone
                                            : run(Half);
    }
    Best = std::min(Best, Sum);
  }
  return Best;
}

Weight Estimator::run(const Goal &Wanted) const {
  LaneSummary Lanes(Wanted);
  Weight Sum = Lanes.Signs ? MicroOp : 0;
  bool AllClear = true;
  Goal Blend = Wanted.blank();
  for (unsigned Source = 0; Source != Lanes.NumSources; ++Source) {
    Goal Part = Wanted.blank();
    for (unsigned Lane : SetBits(Lanes.FilledBy[Source])) {
      Part[Lane] = makeSlot(0, getLane(Wanted[Lane]));
      Blend[Lane] = makeSlot(Source % 2, Lane);
    }
    Guess Rough = permute(Part);
    Sum += Rough.Cost;
    AllClear &= Rough.Clears;
  }
  if (Lanes.NumSources > 1) {
    Weight Joining = AllClear ? MicroOp : Moves.match(Blend, 2, Mode).Cost;
    Sum += (Lanes.NumSources - 1) * std::min(Joining, DearestBlend);
  }
  if (Lanes.NumSources == 2 && Wanted.getBytes() > Moves.BlockBytes)
    Sum = std::min({Sum, gather(Wanted.keep(Lanes.Data), 2).Cost,
                    routeSources(Wanted.keep(Lanes.Data))});
  Sum += Lanes.Zeros && !AllClear ? Clearing : 0;
  return Lanes.NumSources > 1 && Wanted.getBytes() == Moves.BlockBytes
             ? std::min(Sum, pack(Wanted, Lanes))
             : Sum;
}

Weight estimate(const Goal &Wanted, const Repertoire &Moves, Pricing Mode) {
  return Estimator(Moves, Mode).run(Wanted);
}

} // namespace hwfacts::shuffle
