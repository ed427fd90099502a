// Prices an operation, and inverts its lane map.

#include "hwfacts/Shuffle/Search/Action.h"
#include <algorithm>

namespace hwfacts::shuffle {

/// A cycle of latency weighs as much as this many hundredths of a busy cycle.
static constexpr Weight PerCycle = 7;

/// An instruction that overwrites its operand may need a copy of it.
static constexpr Weight PerOverwrite = 10;

/// How many instructions, or iterations, a shared constant is taken to serve.
static constexpr Weight ReadersPerConstant = 4;

/// An immediate with no more values than this is not worth solving for.
static constexpr size_t FewControls = 4;

Slot toSlot(LaneRef Ref) {
  if (Ref.isOperand())
    return makeSlot(Ref.From == Origin::B, Ref.Lane);
  return Ref.From == Origin::Zero   ? ZeroSlot
         : Ref.From == Origin::Sign ? SignSlot
                                    : AnySlot;
}

/// The form that loads the control of \p Of, if it has one to load.
static const Form *findControlLoad(const Target &For, const Form &Of) {
  if (Of.Does->Control == ControlKind::Predicate)
    return For.findPredicateLoad(Of.Does->Sizes.getLanes());
  return For.findVectorLoad(Of.Bits);
}

static Weight weigh(const Target &For, const Form &Of, Pricing Mode) {
  const Cost &Own = For.getPrice(Of);
  // Bounds in the search count on every instruction to cost something.
  Weight Sum = std::max<Weight>(Own.MicroOps, 1) * MicroOp + Own.Busy +
               Own.Latency * PerCycle + (Of.Overwrites ? PerOverwrite : 0);
  if (Of.InlineControl || (Of.Does->Control != ControlKind::IndexVector &&
                           Of.Does->Control != ControlKind::Predicate))
    return Sum;
  const Form *Load = findControlLoad(For, Of);
  if (!Load)
    return Unaffordable;
  const Cost &Loading = For.getPrice(*Load);
  Weight MicroOps = Loading.MicroOps;
  // To save what a wide load takes beyond a narrow one, a plan would add a
  // shuffle, and halve its throughput.
  if (const Form *Narrow = For.findVectorLoad(For.ISA->Registers[0].Bits);
      Narrow && Of.Does->Control == ControlKind::IndexVector)
    MicroOps = std::min<Weight>(MicroOps, For.getPrice(*Narrow).MicroOps);
  if (Mode == Pricing::Loaded)
    return Sum;
  if (Mode == Pricing::Shared)
    return Sum + MicroOps * MicroOp / ReadersPerConstant;
  if (Of.canFoldControl())
    MicroOps = std::min<Weight>(For.getFoldingPrice(Of).MicroOps, MicroOps);
  return Sum + MicroOps * MicroOp + Loading.Latency * PerCycle;
}

std::optional<Action> Action::get(const Target &For,
                                  std::span<const Form> Forms) {
  Action Made;
  for (bool IsFloat : {false, true}) {
    auto Rank = [&](const Form &F) {
      return std::pair(weigh(For, F, Pricing::Alone), F.IsFloat != IsFloat);
    };
    const Form *&Best = Made.Best[IsFloat];
    for (const Form &F : Forms)
      if (For.has(F) && !F.FromMemory && (!Best || Rank(F) < Rank(*Best)))
        Best = &F;
    if (!Best || Rank(*Best).first == Unaffordable)
      return std::nullopt;
  }
  for (Pricing Mode : {Pricing::Alone, Pricing::Shared, Pricing::Loaded})
    Made.Weights[size_t(Mode)] = weigh(For, *Made.Best[0], Mode);

  if (const Form *Load = findControlLoad(For, *Made.Best[0]))
    Made.LoadWeight = For.getPrice(*Load).MicroOps * MicroOp +
                      For.getPrice(*Load).Latency * PerCycle;

  const Operation &Op = Made.getOperation();
  if (Op.isIrregular())
    Made.Is = Irregular;
  else if (Op.Control == ControlKind::EitherWay)
    Made.Is = Join;
  else if (isPerLane(Op.Control))
    Made.invertPerLane();
  else if (Op.Controls.size() <= FewControls || !Made.invertImmediate())
    Made.listEffects();
  return Made;
}

bool LaneControls::absorb(const LaneControls &Other) {
  for (unsigned Lane : SetBits(Defined & Other.Defined))
    if (Values[Lane] != Other.Values[Lane])
      return false;
  for (unsigned Lane : SetBits(Other.Defined))
    Values[Lane] = Other.Values[Lane];
  Defined |= Other.Defined;
  return true;
}

std::optional<LaneControls> Single::findLaneControls(const Goal &Wanted) const {
  const Geometry &Sizes = Act->getOperation().Sizes;
  Goal Lanes = Wanted.refine(Sizes.getLaneBytes());
  LaneControls Found;
  for (unsigned Lane = 0; Lane != Sizes.getLanes(); ++Lane) {
    Slot Held = Lanes[Lane];
    if (Held == AnySlot)
      continue;
    std::optional<int> Control;
    if (!isData(Held))
      Control = Act->findControl(Lane, Held);
    else if (getSource(Held) == A)
      Control = Act->findControl(Lane, makeSlot(0, getLane(Held)));
    if (!Control && isData(Held) && getSource(Held) == B)
      Control = Act->findControl(Lane, makeSlot(1, getLane(Held)));
    if (!Control)
      return std::nullopt;
    Found.Values[Lane] = static_cast<int8_t>(*Control);
    Found.Defined |= only(Lane);
  }
  return Found;
}

void Action::invertPerLane() {
  Is = Free;
  const Operation &Op = getOperation();
  ControlFor.assign(size_t(Op.Sizes.getLanes()) * NumOperandSlots, -1);
  Reach.resize(Op.Sizes.getLanes());
  for (unsigned Lane = 0; Lane != Op.Sizes.getLanes(); ++Lane)
    for (size_t Index = Op.Controls.size(); Index--;) {
      LaneSource Source = Op.evaluate(Lane, Op.Controls[Index]);
      if (Source.isGuarded())
        continue;
      Slot Gives = toSlot(Source.Value);
      ControlFor[Lane * NumOperandSlots + Gives] = static_cast<int16_t>(Index);
      if (isData(Gives))
        Reach[Lane][getSource(Gives)] |= only(getLane(Gives));
    }
}

void Action::listEffects() {
  const Operation &Op = getOperation();
  Goal Blank(Op.Sizes.getWidestBits() / Op.Sizes.LaneBits,
             Op.Sizes.getLaneBytes());
  for (size_t Index = 0; Index != Op.Controls.size(); ++Index) {
    Effect Does{static_cast<uint8_t>(Index), Blank, Blank};
    std::ranges::fill(Does.Gives, Op.ClearsAbove ? ZeroSlot : AnySlot);
    for (unsigned Lane = 0; Lane != Op.Sizes.getLanes(); ++Lane) {
      LaneSource Source = Op.evaluate(Lane, Op.Controls[Index]);
      Does.Gives[Lane] = toSlot(Source.Value);
      Does.Guards[Lane] = toSlot(Source.Guard);
      if (Source.isGuarded())
        Does.GuardIs = toSlot({Source.GuardIs});
    }
    // Widening would make up what computed lanes hold.
    if (Does.GuardIs == AnySlot && !std::ranges::count(Does.Gives, AnySlot))
      Does.Gives.widen();
    Effects.push_back(Does);
  }
}

/// False if the immediate has no fields.
bool Action::invertImmediate() {
  const Operation &Op = getOperation();
  ChoiceTable Table;
  std::vector<Choice> Found;
  for (unsigned Lane = 0; Lane != Op.Sizes.getLanes(); ++Lane) {
    Found.clear();
    for (size_t Index = 0; Index != Op.Controls.size(); ++Index) {
      LaneSource Source = Op.evaluate(Lane, Op.Controls[Index]);
      Slot Gives = Source.isGuarded() ? AnySlot : toSlot(Source.Value);
      auto Known = std::ranges::find(Found, Gives, &Choice::Gives);
      (Known == Found.end() ? Found.emplace_back(Choice{Gives}) : *Known)
          .Controls.insert(Index);
    }
    // A lane that tells all controls apart leaves nothing to solve for.
    if (Found.size() == Op.Controls.size())
      return false;
    for (const Choice &Option : Found)
      if (Option.Gives != AnySlot)
        Table.add(Option);
    Table.endLane();
  }
  Is = Coupled;
  Choices = std::move(Table);
  return true;
}

} // namespace hwfacts::shuffle
