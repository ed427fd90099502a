// Turns recipes into a plan.

#include "hwfacts/Shuffle/Search/Builder.h"
#include "hwfacts/Shuffle/Search/Irregular.h"
#include "hwfacts/Shuffle/Search/Tournament.h"

#include <algorithm>

namespace hwfacts::shuffle {

Value Builder::add(const Part &Solved, std::span<const Value> Sources) {
  std::array<Value, MaxGoalSources> Own;
  Own.fill(NoValue);
  for (unsigned I = 0; I != Solved.Sources.Count; ++I)
    Own[I] = Sources[Solved.Sources.Before[I]];
  if (!Solved.How)
    return Own[0];
  const Division *Way = Solved.How->Divided;
  if (!Way)
    return add(Solved.How->Alone, Solved.How->Wanted, Own);
  std::array<Value, MaxGoalSources> Inner;
  for (size_t I = 0; I != Way->Inner.size(); ++I)
    Inner[I] = add(Way->Inner[I], Own);
  return add(Way->Outer, Inner);
}

/// \p Lookup, which takes a tuple, as it gives \p Wanted from \p Sources. Those
/// go in order of their values, so that other lookups find them in place.
static void bindTuple(Draft::Node &Lookup, const Action &Act,
                      const Goal &Wanted, std::span<const Value> Sources) {
  for (Value Source : Sources.first(Act.getTupleSize()))
    Lookup.Operands.push_back(Source);
  std::ranges::sort(Lookup.Operands);
  Goal Joined = Wanted.refine(Act.getOperation().Sizes.getLaneBytes());
  for (Slot &Lane : Joined)
    if (isData(Lane)) {
      size_t Position =
          std::ranges::find(Lookup.Operands, Sources[getSource(Lane)]) -
          Lookup.Operands.begin();
      Lane = makeSlot(0, Position * Joined.size() + getLane(Lane));
    }
  Lookup.Controls = *Single{&Act}.findLaneControls(Joined);
}

static void bindOperands(Draft::Node &Move, Single Instruction,
                         const Goal &Wanted, std::span<const Value> Sources) {
  const Action &Act = *Instruction.Act;
  const Operation &Op = Act.getOperation();
  if (Act.Is == Action::Free) {
    // As in a tuple, a pair goes in order of its values if it can.
    Single Swapped{.Act = &Act, .A = Instruction.B, .B = Instruction.A};
    if (Move.What->Consecutive && Sources[Swapped.A] < Sources[Swapped.B] &&
        Swapped.findLaneControls(Wanted))
      Instruction = Swapped;
    Move.Controls =
        Instruction.findLaneControls(Wanted).value_or(LaneControls());
  } else if (Op.Control == ControlKind::Immediate) {
    Move.Immediate = Op.Controls[Instruction.Control];
  }
  if (!Op.Sizes.BitsOfA)
    return;
  // Any register will do for an operand of which no lane is used.
  Value A = Sources[Instruction.A], B = Sources[Instruction.B];
  Move.Operands.push_back(A == NoValue ? B : A);
  if (Act.isBinary())
    Move.Operands.push_back(B == NoValue ? A : B);
}

/// In place of \p Instruction, which needs a constant of its own, one that
/// takes its zeros from a register that every such step can share.
std::optional<Value> Builder::addWithClearedRegister(const Single &Instruction,
                                                     const Goal &Wanted,
                                                     Value Source) {
  Goal Cleared = Wanted.keep(0, firstLanes(Wanted.size()), ZeroSlot);
  std::optional<Goal> Both = interleaveZeros(Wanted);
  if (!Both)
    return std::nullopt;
  Single Clearing = Moves.match(Cleared, 1, Pricing::Loaded),
         Mixing = Moves.match(*Both, 2, Pricing::Alone);
  if (!Clearing.Act || !Mixing.Act || Mixing.Act->Is == Action::Free ||
      Clearing.Act->getOperation().Sizes.BitsOfA ||
      Mixing.Act->getOperation().Sizes.Bits != Wanted.getBytes() * 8 ||
      Mixing.Cost > Instruction.Act->getWeight(Pricing::Loaded))
    return std::nullopt;
  std::array Operands = {Source, NoValue};
  Operands[1] = add(Clearing, Cleared, Operands);
  return add(Mixing, *Both, Operands);
}

/// In place of \p Instruction, an irregular one that costs less.
std::optional<Value> Builder::addIrregular(const Single &Instruction,
                                           const Goal &Wanted, Value Source) {
  Weight Limit = Instruction.Act->getWeight(Pricing::Shared);
  std::optional<Draft::Node> Best;
  for (const Action *Act : Moves.getLevel(Wanted).Irregular)
    if (Act->getWeight(Pricing::Shared) < Limit)
      if (auto Controls = solveIrregular(Act->getOperation(), Wanted)) {
        Limit = Act->getWeight(Pricing::Shared);
        Best = {&Act->getForm(Prefer.IsFloat), {Source}, 0, *Controls};
      }
  return Best ? std::optional(add(*Best)) : std::nullopt;
}

Value Builder::add(const Single &Instruction, const Goal &Wanted,
                   std::span<const Value> Sources) {
  const Action &Act = *Instruction.Act;
  if (Prefer.IsInLoop && Act.Is == Action::Free && countSources(Wanted) == 1)
    for (auto Substitute :
         {&Builder::addWithClearedRegister, &Builder::addIrregular})
      if (auto Made = (this->*Substitute)(Instruction, Wanted, Sources[0]))
        return *Made;
  Draft::Node New{&Act.getForm(Prefer.IsFloat)};
  if (Act.getTupleSize() > 1)
    bindTuple(New, Act, Wanted, Sources);
  else
    bindOperands(New, Instruction, Wanted, Sources);
  return add(New);
}

Value Builder::add(const Draft::Node &New) {
  // No node before the last operand's can read it.
  std::vector<Draft::Node> &Nodes = Graph.Nodes;
  Value First = static_cast<Value>(Graph.NumSources), Earliest = First;
  for (Value Operand : New.Operands)
    Earliest = std::max(Earliest, Operand + 1);
  for (size_t I = Earliest - First; I != Nodes.size(); ++I)
    if (Draft::Node &Old = Nodes[I];
        Old.What == New.What && Old.Operands == New.Operands &&
        Old.Immediate == New.Immediate && !Old.Predicate.Defined &&
        !New.Predicate.Defined && Old.Controls.absorb(New.Controls))
      return First + static_cast<Value>(I);
  Nodes.push_back(New);
  return First + static_cast<Value>(Nodes.size() - 1);
}

Plan Builder::finish(std::vector<Value> Results) {
  Graph.Results = std::move(Results);
  Plan Code = linearize(Graph, Moves.For);
  std::optional<Draft> Predicated = predicate(Graph, Moves.For);
  if (!Predicated)
    return Code;
  Plan Other = linearize(*Predicated, Moves.For);
  auto GetCycles = [&](const Plan &Of) {
    return Tournament::getRank(Of.getCost(Prefer.IsInLoop));
  };
  if (Moves.For.ISA->CountsBeats
          ? GetCycles(Other) < GetCycles(Code)
          : Other.getRank(Prefer.IsInLoop) < Code.getRank(Prefer.IsInLoop))
    return Other;
  return Code;
}

} // namespace hwfacts::shuffle
