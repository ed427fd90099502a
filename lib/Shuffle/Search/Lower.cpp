// Lowers any one goal. The generator checks that every CPU has what the last
// resort here needs: to carry any byte anywhere, and to clear and combine
// bytes.

#include "hwfacts/Shuffle/Search/Lower.h"
#include <algorithm>

namespace hwfacts::shuffle {

/// Goals with more sources than this are split without a search.
static constexpr unsigned MaxSearchedSources = 4;

namespace {
class Lowering {
public:
  Lowering(Search &Solver, Builder &Code) : Solver(Solver), Code(Code) {}

  std::optional<Value> run(const Goal &Wanted, std::span<const Value> Sources);

private:
  std::optional<Value> search(const Goal &Wanted,
                              std::span<const Value> Sources);
  std::optional<Value> combine(const Goal &Wanted, LaneSet First,
                               std::span<const Value> Sources);
  std::optional<Value> carry(unsigned From, unsigned To, unsigned Bytes,
                             Value Source);

  Search &Solver;
  Builder &Code;
};
} // namespace

std::optional<Value> Lowering::search(const Goal &Wanted,
                                      std::span<const Value> Sources) {
  Part Solved = Solver.solve(Wanted);
  if (Solved.getCost() >= Unaffordable)
    return std::nullopt;
  return Code.add(Solved, Sources);
}

/// Reaches the lanes of \p First and the others apart.
std::optional<Value> Lowering::combine(const Goal &Wanted, LaneSet First,
                                       std::span<const Value> Sources) {
  Goal Blend = Wanted.blank();
  LaneSet Second = 0;
  for (unsigned Lane = 0; Lane != Wanted.size(); ++Lane)
    if (Wanted[Lane] != AnySlot) {
      Second |= only(Lane) & ~First;
      Blend[Lane] = makeSlot(Second >> Lane & 1, Lane);
    }
  std::optional<Value> A = run(Wanted.keep(First), Sources);
  std::optional<Value> B = run(Wanted.keep(Second), Sources);
  return A && B ? search(Blend, std::array{*A, *B}) : std::nullopt;
}

/// Moves one byte by the fewest instructions, whatever they cost.
std::optional<Value> Lowering::carry(unsigned From, unsigned To, unsigned Bytes,
                                     Value Source) {
  struct Hop {
    Single Instruction;
    unsigned To;
  };
  std::array<Hop, MaxBytes> Hops;
  // Breadth first from the destination, so that each byte knows its next hop.
  std::vector<unsigned> Reached = {To};
  LaneSet Seen = only(To);
  for (size_t Next = 0; Next != Reached.size() && !(Seen >> From & 1); ++Next)
    for (unsigned Width = Bytes;
         Width >= Solver.getRepertoire().Narrowing.MinBytes; Width /= 2)
      for (const Action &Act : Solver.getRepertoire().getActions(Width)) {
        const Operation &Op = Act.getOperation();
        if (Op.isIrregular())
          continue;
        unsigned Size = Op.Sizes.getLaneBytes(), Byte = Reached[Next];
        for (size_t Index = 0;
             Index != Op.Controls.size() && Byte < Op.Sizes.Bits / 8U;
             ++Index) {
          LaneSource Lane = Op.evaluate(Byte / Size, Op.Controls[Index]);
          unsigned Before = Lane.Value.Lane * Size + Byte % Size;
          if (!Lane.Value.isOperand() || Lane.isGuarded() || Seen >> Before & 1)
            continue;
          Seen |= only(Before);
          Reached.push_back(Before);
          Hops[Before] = {{.Act = &Act, .Control = static_cast<uint8_t>(Index)},
                          Byte};
        }
      }
  if (!(Seen >> From & 1))
    return std::nullopt;

  for (; From != To; From = Hops[From].To) {
    unsigned Size =
        Hops[From].Instruction.Act->getOperation().Sizes.getLaneBytes();
    Goal Wanted(Bytes / Size, Size);
    Wanted[Hops[From].To / Size] = makeSlot(0, From / Size);
    Source = Code.add(Hops[From].Instruction, Wanted, {&Source, 1});
  }
  return Source;
}

std::optional<Value> Lowering::run(const Goal &Wanted,
                                   std::span<const Value> Sources) {
  if (countSources(Wanted) <= MaxSearchedSources)
    if (std::optional<Value> Found = search(Wanted, Sources))
      return Found;

  std::vector<unsigned> Read = getSources(Wanted);
  LaneSet Defined = 0, Early = 0;
  for (unsigned Lane = 0; Lane != Wanted.size(); ++Lane) {
    Defined |= LaneSet(Wanted[Lane] != AnySlot) << Lane;
    if (Read.size() > 1 && isData(Wanted[Lane]))
      Early |= LaneSet(getSource(Wanted[Lane]) < Read[Read.size() / 2]) << Lane;
  }
  if (!Early)
    for (unsigned Lane : SetBits(Defined))
      if (std::popcount(Early) < std::popcount(Defined) / 2)
        Early |= only(Lane);
  if (Early)
    return combine(Wanted, Early, Sources);
  if (Wanted.getLaneBytes() > 1)
    return run(Wanted.refine(1), Sources);
  if (Read.empty())
    return std::nullopt;
  unsigned To = std::countr_zero(Defined);
  return carry(getLane(Wanted[To]), To, Wanted.size(), Sources[Read[0]]);
}

std::optional<Value> lower(const Goal &Wanted, std::span<const Value> Sources,
                           Search &Solver, Builder &Code) {
  return Lowering(Solver, Code).run(Wanted, Sources);
}

} // namespace hwfacts::shuffle
