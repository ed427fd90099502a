// Divides a goal around one instruction, which comes last or first.

#include "hwfacts/Shuffle/Search/Divide.h"

namespace hwfacts::shuffle {

static bool require(OperandGoals &In, Slot OperandLane, Slot Wanted) {
  return In[getSource(OperandLane)].require(getLane(OperandLane), Wanted);
}

static inline bool requireOperands(const FixedMove &Move, const Goal &Wanted,
                                   LaneSet Passed, OperandGoals &In) {
  for (unsigned Lane : SetBits(Passed))
    if (!require(In, Move.Gives[Lane], Wanted[Lane]))
      return false;
  if (Move.GuardIs == AnySlot)
    return true;
  // A guard covers a whole lane of the instruction, however little of it is
  // wanted, and a sign is that of the lane's top part.
  unsigned Parts = std::max(Move.Is.Act->getOperation().Sizes.getLaneBytes() /
                                Wanted.getLaneBytes(),
                            1U);
  for (unsigned Lane : SetBits(Passed)) {
    unsigned Last = Lane | (Parts - 1);
    if (Wanted[Last] == AnySlot && Move.GuardIs == SignSlot)
      return false;
    Slot Needed = Wanted[Last] == ZeroSlot ? ZeroSlot : Move.GuardIs;
    for (unsigned Part = Last + 1 - Parts; Part <= Last; ++Part)
      if (Move.Guards[Part] != AnySlot &&
          !require(In, Move.Guards[Part], Needed))
        return false;
  }
  return true;
}

/// The lanes that \p Move must take from its operands. None if it cannot.
static std::optional<LaneSet> findPassedLanes(const FixedMove &Move,
                                              const LaneSummary &Lanes) {
  LaneSet Passed = Lanes.Data | (Lanes.Zeros & ~Move.Lanes.Zeros);
  if (Passed & ~Move.Lanes.Data || Lanes.Signs & ~Move.Lanes.Signs)
    return std::nullopt;
  return Passed;
}

std::optional<OperandGoals> undo(const FixedMove &Move, const Goal &Wanted,
                                 const LaneSummary &Lanes) {
  std::optional<LaneSet> Passed = findPassedLanes(Move, Lanes);
  OperandGoals In = {Wanted.blank(), Wanted.blank()};
  return Passed && requireOperands(Move, Wanted, *Passed, In)
             ? std::optional(In)
             : std::nullopt;
}

void undoFixedMoves(DivisionSink &Job) {
  for (const FixedMove &Move : Job.Moves.Fixed)
    if (std::optional<LaneSet> Passed = findPassedLanes(Move, Job.Lanes))
      if (OperandGoals In = {Job.Wanted.blank(), Job.Wanted.blank()};
          requireOperands(Move, Job.Wanted, *Passed, In))
        Job.offer(Move.Is, std::span(In).first(Move.Is.B + 1));
}

/// Has \p Narrow, whose data is all below zeros, read zero-extended copies of
/// the sources, which it adds to \p Spread. Those have either half of a source,
/// or \p ByParity its even or its odd lanes.
static bool readExtended(Goal &Narrow, std::span<Goal> Spread, bool ByParity) {
  unsigned Half = Narrow.size() / 2;
  for (unsigned Lane = 0; Lane != Narrow.size(); Lane += 2) {
    Slot Wanted = Narrow[Lane];
    if (isData(Narrow[Lane + 1]))
      return false;
    if (!isData(Wanted))
      continue;
    unsigned From = getLane(Wanted);
    unsigned Register =
        2 * getSource(Wanted) + (ByParity ? From % 2 : From / Half);
    unsigned At = ByParity ? From & ~1U : From % Half * 2;
    Spread[Register][At] = Wanted;
    Spread[Register][At + 1] = ZeroSlot;
    Narrow[Lane] = makeSlot(Register, At);
    Narrow[Lane + 1] = makeSlot(Register, At + 1);
  }
  return true;
}

void extendThenPack(DivisionSink &Job) {
  if (Job.Wanted.size() != Job.BlockLanes || Job.Lanes.NumSources > 2)
    return;
  for (const FixedMove *Pack : Job.Moves.Packs)
    for (bool ByParity : {false, true}) {
      std::optional<OperandGoals> In = undo(*Pack, Job.Wanted, Job.Lanes);
      Goal Blank = Job.Wanted.blank();
      std::array Spread = {Blank, Blank, Blank, Blank};
      if (In && Pack->GuardIs == ZeroSlot &&
          readExtended((*In)[0], Spread, ByParity) &&
          readExtended((*In)[1], Spread, ByParity))
        Job.offer(Pack->Is, *In,
                  std::span(Spread).first(2 * Job.Lanes.NumSources));
    }
}

namespace {
/// Enumerates the ways in which a coupled move can give a goal. It works in
/// chunks of the move's own lane size, each named by its first lane.
class CoupledUndo {
public:
  CoupledUndo(DivisionSink &Job, const CoupledMove &Move, unsigned Chunk,
              unsigned Quota)
      : Job(Job), Move(Move),
        Last{Move.Act, Move.Cost, 0, Move.Act->isBinary()}, Chunk(Chunk),
        Quota(Quota) {
    for (unsigned Lane : SetBits(Job.Lanes.Data | Job.Lanes.Zeros))
      Chunks |= only(Lane & -Chunk);
    Taker.fill(None);
  }

  void run() { choose(Chunks, ControlSet::all(), 0); }

private:
  static constexpr uint8_t None = UINT8_MAX;
  static constexpr unsigned BacktracksPerOffer = 16;

  /// \p Moved has a bit for each operand that cannot be a source as it stands.
  void choose(LaneSet Remaining, const ControlSet &Controls, unsigned Moved) {
    if (Moved == 3 && !CanMoveBoth)
      return;
    if (!Remaining)
      return offer(Controls);
    unsigned Lane = std::countr_zero(Remaining);
    LaneSet Data = Job.Lanes.Data >> Lane & firstLanes(Chunk);
    std::span<const Choice> Choices = Move.Choices[Lane];
    // The likeliest choice comes first: it leaves the data where it is.
    unsigned Home =
        Data ? Job.Wanted[Lane + std::countr_zero(Data)] & -Chunk : 0;
    size_t First = std::ranges::find_if(
                       Choices,
                       [&](const Choice &Option) {
                         return isData(Option.Gives) == bool(Data) &&
                                (Option.Gives ^ Home) % Job.BlockLanes == 0;
                       }) -
                   Choices.begin();
    for (size_t I = 0; I != Choices.size() && Quota && BacktracksLeft; ++I) {
      const Choice &Option =
          Choices[I + First -
                  (I + First < Choices.size() ? 0 : Choices.size())];
      ControlSet Narrowed = Controls & Option.Controls;
      if (!Narrowed ||
          (!isData(Option.Gives) && (Data || Option.Gives != ZeroSlot)))
        continue;
      uint8_t Before = Taker[Option.Gives];
      if (isData(Option.Gives) && Before != None &&
          !areCompatible(Before, Lane))
        continue;
      Taker[Option.Gives] = Lane;
      Chosen[Lane] = Option.Gives;
      bool Moves = isData(Option.Gives) &&
                   (!Data || getLane(Option.Gives) != getLane(Home) ||
                    Job.Wanted[Lane + std::countr_zero(Data)] % Chunk !=
                        unsigned(std::countr_zero(Data)));
      choose(Remaining & (Remaining - 1), Narrowed,
             Moved | (Moves ? 1 << getSource(Option.Gives) : 0));
      Taker[Option.Gives] = Before;
    }
    BacktracksLeft -= BacktracksLeft != 0;
  }

  bool areCompatible(unsigned X, unsigned Y) const {
    const Slot *Lanes = Job.Wanted.begin();
    return std::equal(Lanes + X, Lanes + X + Chunk, Lanes + Y, agree);
  }

  void offer(const ControlSet &Controls) {
    OperandGoals In = {Job.Wanted.blank(), Job.Wanted.blank()};
    for (unsigned Lane : SetBits(Job.Lanes.Data | Job.Lanes.Zeros))
      if (Slot From = Chosen[Lane & -Chunk];
          isData(From) &&
          !require(In, From + (Lane & (Chunk - 1)), Job.Wanted[Lane]))
        return;
    Last.Control = Controls.front();
    Job.offer(Last, std::span(In).first(Last.B + 1));
    Quota = Job.isWorthwhile() ? Quota - 1 : 0;
  }

  DivisionSink &Job;
  const CoupledMove &Move;
  Single Last;
  unsigned Chunk;
  LaneSet Chunks = 0;
  bool CanMoveBoth =
      wholeMicroOps(Move.Cost) + 2 * MicroOp < wholeMicroOps(Job.getBound());
  /// For each chunk of the goal, where it comes from, and the reverse.
  std::array<Slot, MaxBytes> Chosen;
  std::array<uint8_t, NumOperandSlots> Taker;
  /// The divisions that it may still offer, and the dead ends it may still
  /// meet.
  unsigned Quota;
  unsigned BacktracksLeft = Quota * BacktracksPerOffer;
};
} // namespace

/// Undoes the moves whose lanes are at most \p MaxChunk of the goal's.
static void undoCoupled(DivisionSink &Job, unsigned MaxChunk, unsigned Quota) {
  for (const CoupledMove &Move : Job.Moves.Coupled) {
    unsigned Chunk = std::max(Move.Act->getOperation().Sizes.getLaneBytes() /
                                  Job.Wanted.getLaneBytes(),
                              1U);
    if (!Move.IsBlend && Chunk <= MaxChunk && Job.isWorthwhile())
      CoupledUndo(Job, Move, Chunk, Quota).run();
  }
}

void undoCoupledMoves(DivisionSink &Job) {
  undoCoupled(Job, /*MaxChunk=*/1, /*Quota=*/2);
}

void undoCoupledMovesFully(DivisionSink &Job) {
  // The ways to take an ordered pair of four lanes from each of two operands.
  constexpr unsigned PairsOfPairs = 4 * 3 * 4 * 3;
  undoCoupled(Job, /*MaxChunk=*/4, /*Quota=*/PairsOfPairs);
}

/// Offers \p Move, with \p A and \p B as its operands, as the only inner goal.
static void startWith(DivisionSink &Job, const FixedMove &Move, uint8_t A,
                      uint8_t B) {
  Single Bound{.A = A, .B = B};
  std::array<LaneSet, NumOperandSlots> Holders;
  for (unsigned Lane : SetBits(Job.Lanes.Data))
    Holders[Job.Wanted[Lane]] = 0;
  for (unsigned Lane : SetBits(Move.Lanes.Data))
    Holders[bind(Move.Gives[Lane], Bound)] = 0;
  for (unsigned Lane : SetBits(Move.Lanes.Data))
    Holders[bind(Move.Gives[Lane], Bound)] |= only(Lane);

  Goal Inner = Job.Wanted.blank(), Outer = Job.Wanted;
  for (unsigned Lane : SetBits(Job.Lanes.Data)) {
    LaneSet All = Holders[Job.Wanted[Lane]];
    LaneSet Nearby = All & firstLanes(Job.BlockLanes)
                               << (Lane & -Job.BlockLanes);
    // Of several copies, one with the lane's own low bits lets the rest widen.
    LaneSet Copies = Nearby ? Nearby : All;
    for (unsigned Step = 2; Copies & (Copies - 1); Step *= 2) {
      LaneSet Aligned = Copies & ~LaneSet(0) / firstLanes(Step)
                                     << (Lane & (Step - 1));
      Copies = Aligned ? Aligned : Copies & -Copies;
    }
    unsigned From = std::countr_zero(Copies);
    Inner[From] = Job.Wanted[Lane];
    Outer[Lane] = makeSlot(0, From);
  }
  Job.offer(Outer, {&Inner, 1});
}

void startWithFixedMoves(DivisionSink &Job) {
  const LaneSummary &Lanes = Job.Lanes;
  if (Lanes.NumSources > 2)
    return;
  for (const FixedMove &Move : Job.Moves.Fixed) {
    if (Move.Is.B + 1U != Lanes.NumSources || Move.GuardIs != AnySlot)
      continue;
    for (uint8_t A = 0; A != Lanes.NumSources; ++A)
      if (!(Lanes.ReadFrom[A] & ~Move.Lanes.ReadFrom[0]) &&
          !(Lanes.ReadFrom[!A] & ~Move.Lanes.ReadFrom[1]))
        startWith(Job, Move, A, !A);
  }
}

} // namespace hwfacts::shuffle
