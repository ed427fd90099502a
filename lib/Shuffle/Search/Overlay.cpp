// The painter's algorithm, backwards: the last stroke gives some lanes, and
// those before it must give the rest. The first is a source, or any one
// instruction. The main search prices a move and its blend apart, and knows
// nothing of ports or of modes; here each plan is compared whole.

#include "hwfacts/Shuffle/Search/Overlay.h"
#include "hwfacts/Shuffle/Search/Lower.h"
#include <algorithm>

namespace hwfacts::shuffle {

/// Beyond the first. With more, a gather from each source is as cheap.
static constexpr unsigned MaxStrokes = 3;
/// The most lists of strokes that are looked at, and that are priced whole.
static constexpr unsigned MaxVisits = 2000, MaxPriced = 60;

namespace {
/// An instruction that gives some lanes, and leaves the others as they were.
struct Stroke {
  enum Kind : uint8_t {
    /// The merging form of a move.
    Masked,
    /// Its control chooses between operand A and something else.
    Blend,
    /// It overwrites some lanes of operand A, with no predicate.
    Partial
  };

  Kind Is;
  const Form *What;
  Value Source;
  int Immediate = 0;
  /// For each lane that it gives, unless it has an immediate.
  LaneControls Controls;
  /// The lanes that it can give as they are wanted, and those in which it must
  /// write something else.
  LaneSet Gives = 0, Spoils = 0;
  /// The lanes that it is to give, and to leave, in the list in hand.
  LaneSet Painted = 0, Left = 0;
};

class Painter {
public:
  Painter(const Goal &Wanted, unsigned Bits, unsigned NumSources,
          const Repertoire &Moves, const Repertoire &InMode, Preferences Prefer,
          Tournament &Best)
      : Wanted(Wanted), Bits(Bits), NumSources(NumSources), Moves(Moves),
        Prefer(Prefer), Best(Best), InMode(InMode, Pricing::Alone),
        InAnyMode(Moves, Pricing::Alone) {}

  void run();

private:
  void addStrokes(Stroke::Kind Is, const Form &What, Value Source);
  Draft::Node makeNode(const Stroke &Of, Value Under) const;
  bool isAffordable(const Form &What, const Cost &SoFar) const {
    return Priced < MaxPriced && Best.mayWin(SoFar + Moves.For.getPrice(What));
  }
  template <typename Starter> void price(Starter Start);
  void tryFirstStrokes(LaneSet Lanes, const Cost &SoFar);
  void tryFixedMoves(const Goal &Rest, const Cost &SoFar);
  void tryJoining(const Stroke &Last);
  void paint(LaneSet Lanes, unsigned Count, const Cost &SoFar);

  const Goal &Wanted;
  unsigned Bits, NumSources;
  const Repertoire &Moves;
  Preferences Prefer;
  Tournament &Best;
  RecipeBook InMode, InAnyMode;
  std::vector<Stroke> Strokes;
  /// The last comes first.
  std::vector<Stroke> Chosen;
  unsigned Visits = 0, Priced = 0;
};
} // namespace

/// The control with which \p Op leaves \p Lane of operand A in its place.
static int findKeeping(const Operation &Op, unsigned Lane) {
  return Op.evaluate(Lane, 1).Value == LaneRef{Origin::A, uint8_t(Lane)};
}

void Painter::addStrokes(Stroke::Kind Is, const Form &What, Value Source) {
  const Operation &Op = *What.Does;
  Origin Read = Is == Stroke::Masked ? Origin::A : Origin::B;
  auto Gives = [&](unsigned Lane, LaneSource Held) {
    return !Held.isGuarded() &&
           Wanted[Lane] == (Held.Value.From == Read
                                ? makeSlot(Source, Held.Value.Lane)
                            : Held == ZeroLane ? ZeroSlot
                                               : SignSlot);
  };
  LaneSummary Lanes(Wanted);
  if (isPerLane(Op.Control)) {
    Stroke Free{Is, &What, Source};
    for (unsigned Lane : SetBits(Lanes.FilledBy[Source] | Lanes.Zeros))
      for (int Control : Op.Controls)
        if (!(Free.Gives >> Lane & 1) &&
            Gives(Lane, Op.evaluate(Lane, Control))) {
          Free.Controls.Values[Lane] = static_cast<int8_t>(Control);
          Free.Gives |= only(Lane);
        }
    if (Free.Gives)
      Strokes.push_back(Free);
    return;
  }
  for (int Control : Op.Controls) {
    Stroke Fixed{Is, &What, Source, Control};
    for (unsigned Lane : SetBits(Lanes.Data | Lanes.Zeros)) {
      LaneSource Held = Op.evaluate(Lane, Control);
      if (Gives(Lane, Held))
        Fixed.Gives |= only(Lane);
      else if (Is == Stroke::Partial &&
               Held.Value != LaneRef{Origin::A, uint8_t(Lane)})
        Fixed.Spoils |= only(Lane);
      // Such a stroke would need another one to mend it.
      if (Fixed.Spoils && What.hasOwnMode())
        break;
    }
    if (Fixed.Gives && !(Fixed.Spoils && What.hasOwnMode()))
      Strokes.push_back(Fixed);
  }
}

/// \p Of, over \p Under if that is a value.
Draft::Node Painter::makeNode(const Stroke &Of, Value Under) const {
  const Operation &Op = *Of.What->Does;
  Draft::Node Made{Of.What, {}, Of.Immediate, Of.Controls};
  if (isPerLane(Op.Control))
    Made.Controls.Defined = Of.Painted;
  if (Of.Is != Stroke::Masked)
    Made.Operands.push_back(Under);
  if (Of.Is == Stroke::Masked || Op.Sizes.BitsOfB)
    Made.Operands.push_back(Of.Source);
  if (Of.Is == Stroke::Blend) {
    Made.Controls.Defined |= Of.Left;
    for (unsigned Lane : SetBits(Of.Left))
      Made.Controls.Values[Lane] = static_cast<int8_t>(findKeeping(Op, Lane));
  } else if (Of.Is == Stroke::Masked && Under != NoValue) {
    Made.Merged = Under;
    Made.Predicate.Defined = Of.Painted | Of.Left;
    for (unsigned Lane : SetBits(Of.Painted))
      Made.Predicate.Values[Lane] = 1;
  }
  return Made;
}

/// Enters the chosen strokes, over the value that \p Start adds to a builder.
template <typename Starter> void Painter::price(Starter Start) {
  ++Priced;
  Builder Code(Moves, Bits, NumSources, Prefer);
  Value Top = Start(Code);
  for (size_t I = Chosen.size(); I--;)
    Top = Code.add(makeNode(Chosen[I], Top));
  Best.enter(Code.finish({Top}));
}

void Painter::tryFixedMoves(const Goal &Rest, const Cost &SoFar) {
  for (const FixedMove &Move : Moves.getLevel(Rest).Fixed)
    for (std::array Sources : {std::array{0, 1}, std::array{1, 0}}) {
      auto Suits = [&](Slot Needed, Slot Gives) {
        return Needed == AnySlot ||
               Needed == (isData(Gives) ? makeSlot(Sources[getSource(Gives)],
                                                   getLane(Gives))
                                        : Gives);
      };
      if (unsigned(std::max(Sources[0], Sources[Move.Is.B])) < NumSources &&
          Move.GuardIs == AnySlot &&
          std::ranges::equal(Rest, Move.Gives, Suits) &&
          isAffordable(Move.Is.Act->getForm(Prefer.IsFloat), SoFar))
        price([&](Builder &Code) {
          return Code.add(Move.Is, Move.Gives, Sources);
        });
    }
}

/// Tries \p Last, which has no predicate, on two operands that the main search
/// makes, if that parts the lanes of the two sources.
void Painter::tryJoining(const Stroke &Last) {
  OperandGoals Operands = {Wanted.blank(), Wanted.blank()};
  for (unsigned Lane = 0; Lane != Wanted.size(); ++Lane) {
    LaneRef From = Last.What->Does->evaluate(Lane, Last.Immediate).Value;
    if (Wanted[Lane] != AnySlot &&
        !(From.isOperand() &&
          Operands[From.From == Origin::B].require(From.Lane, Wanted[Lane])))
      return;
  }
  if (countSources(Operands[0]) != 1 || countSources(Operands[1]) != 1)
    return;
  Search Solver(Moves, Pricing::Alone);
  Builder Code(Moves, Bits, NumSources, Prefer);
  Draft::Node Joined{Last.What, {}, Last.Immediate};
  for (const Goal &Operand : Operands) {
    std::optional<Value> Made = lower(Operand, std::array{0, 1}, Solver, Code);
    if (!Made)
      return;
    Joined.Operands.push_back(*Made);
  }
  Best.enter(Code.finish({Code.add(Joined)}));
}

void Painter::tryFirstStrokes(LaneSet Lanes, const Cost &SoFar) {
  Goal Rest = Wanted.keep(Lanes);
  const Form *Tried = nullptr;
  for (RecipeBook *Book : {&InMode, &InAnyMode}) {
    Part First = Book->lookUp(Rest);
    const Form *What = First.How && First.How->Alone.Act
                           ? &First.How->Alone.Act->getForm(Prefer.IsFloat)
                           : nullptr;
    if (!First.How || (What && std::exchange(Tried, What) != What &&
                       isAffordable(*What, SoFar)))
      price([&](Builder &Code) { return Code.add(First, std::array{0, 1}); });
    if (!First.How)
      return;
  }
  // These may use other ports, or need no copy.
  if (Chosen.size() < 2)
    tryFixedMoves(Rest, SoFar);
  for (Stroke First : Strokes)
    if (First.Is == Stroke::Masked && !(Lanes & ~First.Gives) &&
        First.What != Tried && isAffordable(*First.What, SoFar)) {
      First.Painted = Lanes;
      price([&](Builder &Code) { return Code.add(makeNode(First, NoValue)); });
    }
}

/// Tries each way to give \p Lanes by a first stroke and \p Count more.
void Painter::paint(LaneSet Lanes, unsigned Count, const Cost &SoFar) {
  if (!Count)
    return tryFirstStrokes(Lanes, SoFar);
  for (const Stroke &Last : Strokes) {
    LaneSet Left = Lanes & ~Last.Gives;
    if (Left == Lanes || !Left || Lanes & Last.Spoils)
      continue;
    if (++Visits > MaxVisits || Priced >= MaxPriced)
      return;
    Cost Sum = SoFar + Moves.For.getPrice(*Last.What);
    // A predicate takes at least an instruction.
    if (Last.Is != Stroke::Partial && !Prefer.IsInLoop)
      Sum += Moves.For.getIssuePrice(1);
    if (!Best.mayWin(Sum))
      continue;
    Stroke &Placed = Chosen.emplace_back(Last);
    Placed.Painted = Lanes & Last.Gives;
    Placed.Left = Left;
    paint(Left, Count - 1, Sum);
    Chosen.pop_back();
  }
}

void Painter::run() {
  const Target &For = Moves.For;
  unsigned LaneBits = Wanted.getLaneBytes() * 8;
  std::vector<const Form *> Joiners;
  for (const Form &What : For.ISA->Forms) {
    if (!What.Does || What.Bits != Wanted.getBytes() * 8 ||
        What.Does->Sizes.LaneBits != LaneBits || !For.has(What) ||
        What.Does->isIrregular() || What.FromMemory || What.RegistersOfA != 1 ||
        (What.Mode != InMode.Moves.Mode && !What.hasOwnMode()))
      continue;
    const Operation &Op = *What.Does;
    std::optional<Stroke::Kind> Is;
    if (What.Overwrites && What.Operands[0].Is == Role::A &&
        !isPerLane(Op.Control))
      Is = Stroke::Partial;
    else if (Op.Control == ControlKind::Predicate &&
             Op.evaluate(0, findKeeping(Op, 0)).Value == LaneRef{Origin::A, 0})
      Is = Stroke::Blend;
    else if (What.PredicatedBits == LaneBits && !What.Overwrites &&
             Op.Sizes.BitsOfA && !Op.Sizes.BitsOfB &&
             Op.Control != ControlKind::Predicate)
      Is = Stroke::Masked;
    if (Is == Stroke::Partial && Op.Sizes.BitsOfB && !What.hasOwnMode())
      Joiners.push_back(&What);
    for (unsigned Source = 0; Is && Source != NumSources; ++Source)
      addStrokes(*Is, What, static_cast<Value>(Source));
  }
  std::ranges::sort(Strokes, {}, [](const Stroke &Of) {
    return std::tuple(-std::popcount(Of.Gives), Of.What, Of.Source,
                      Of.Immediate);
  });

  LaneSummary Lanes(Wanted);
  Cost SettingMode = Prefer.IsInLoop ? Cost() : For.getPrice(*For.ISA->SetMode);
  for (unsigned Count = 0; Count <= MaxStrokes; ++Count, Priced = 0)
    paint(Lanes.Data | Lanes.Zeros, Count, SettingMode);
  for (const Form *What : Joiners)
    for (int Control : What->Does->Controls)
      if (Lanes.NumSources == 2 &&
          Best.mayWin(SettingMode + For.getPrice(*What)))
        tryJoining({Stroke::Partial, What, NoValue, Control});
}

void enterOverlays(const Goal &Wanted, unsigned NumSources,
                   const Repertoire &Moves, const Repertoire &InMode,
                   Preferences Prefer, Tournament &Best) {
  Goal Lanes = Wanted;
  Lanes.narrow(InMode.Narrowing);
  Lanes.widen();
  if (LaneSummary(Lanes).Data && InMode.For.findPredicateLoad(Lanes.size()))
    Painter(Lanes.refine(InMode.ElementBytes), Wanted.getBytes() * 8,
            NumSources, Moves, InMode, Prefer, Best)
        .run();
}

} // namespace hwfacts::shuffle
