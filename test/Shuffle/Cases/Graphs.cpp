// Cases that try the register allocator on graphs that no planner would make:
// any form, shared operands, and more live values than registers.

#include "Cases.h"
#include "hwfacts/Shuffle/Trace.h"
#include "hwfacts/ShuffleText/Append.h"
#include <map>

namespace hwfacts::shuffle::test {

namespace {
class GraphMaker {
public:
  GraphMaker(const Target &For, std::mt19937 &Random)
      : For(For), Random(Random) {}

  Plan make() {
    const RegisterClass *Class;
    do
      Class = &pick(For.ISA->Registers);
    while (!For.hasAll(Class->Requires));
    bool IsSmall = Random() % 4;
    Code = {Class->Bits, IsSmall ? 2 : unsigned(1 + Random() % MaxRegisters)};
    for (unsigned I = 0; I != Code.NumSources; ++I)
      Vectors.push_back(I);
    for (unsigned Left = Random() % (IsSmall ? 6 : 150); Left; --Left)
      addMove();
    Code.Results = {Vectors.back()};
    for (unsigned Left = IsSmall ? 0 : Random() % MaxRegisters; Left; --Left)
      Code.Results.push_back(pick(Vectors));
    return Code;
  }

private:
  template <typename Range>
  const typename Range::value_type &pick(const Range &Items) {
    return Items[Random() % Items.size()];
  }

  /// Favors the forms that constrain their registers.
  const Form &pickForm() {
    while (true) {
      const Form &Each = pick(For.ISA->Forms);
      if (!Each.Does || !For.has(Each) ||
          Each.Does->Sizes.getWidestBits() > Code.Bits * Each.RegistersOfA ||
          Each.Does->evaluate(0, Each.Does->Controls[0]).isGuarded())
        continue;
      bool IsPinned = !Each.Operands.empty() && Each.Operands.back().Pin >= 0;
      if (IsPinned || Each.getTupleSize() ||
          Random() % (Each.Bits == Code.Bits ? 3 : 12) == 0)
        return Each;
    }
  }

  Value add(const Step &New) { return Code.append(New); }

  int addConstant(Constant Bytes) {
    Code.Constants.push_back(std::move(Bytes));
    return Code.Constants.size() - 1;
  }

  Value getPredicate(unsigned Lanes) {
    std::vector<Value> &Known = Predicates[Lanes];
    if (Known.empty() || Random() % 2)
      Known.push_back(add(
          {.Is = Step::LoadPredicate,
           .What = For.findPredicateLoad(Lanes),
           .ConstantIndex = addConstant(makeBytes((Lanes + 7) / 8, Random))}));
    return pick(Known);
  }

  Value getIndices(const Operation &Op) {
    std::vector<Value> &Known = Indices[&Op];
    if (Known.empty() || Random() % 2)
      Known.push_back(
          add({.Is = Step::LoadVector,
               .What = For.findFirst(For.findRegisters(Op.Sizes.Bits)->Load),
               .ConstantIndex = addConstant(makeIndices(Op, Random))}));
    return pick(Known);
  }

  void addMove() {
    const Form &What = pickForm();
    const Operation &Op = *What.Does;
    Step Move{.What = &What};
    for (unsigned I = 0; Op.Sizes.BitsOfA && I != What.RegistersOfA; ++I)
      Move.Operands.push_back(Random() % 2 ? Vectors.back() : pick(Vectors));
    if (Op.Sizes.BitsOfB)
      Move.Operands.push_back(Random() % 30 ? pick(Vectors) : NoValue);
    if (Op.Control == ControlKind::Immediate)
      Move.Immediate = pick(Op.Controls);
    else if (Op.Control == ControlKind::Predicate)
      Move.Control = getPredicate(Op.Sizes.getLanes());
    else if (What.InlineControl || (What.canFoldControl() && Random() % 2))
      Move.ConstantIndex = addConstant(makeIndices(Op, Random));
    else if (Op.Control == ControlKind::IndexVector)
      Move.Control = getIndices(Op);

    if (What.PredicatedBits && Random() % 2) {
      Move.Predicate = getPredicate(What.Bits / What.PredicatedBits);
      if ((Random() % 4 || For.Assembly->Zeroing.empty()) &&
          (!What.Overwrites || What.Operands[0].Is == Role::A))
        Move.Merged = What.Overwrites ? Move.Operands[0] : pick(Vectors);
    }
    Vectors.push_back(add(Move));
  }

  const Target &For;
  std::mt19937 &Random;
  Plan Code;
  std::vector<Value> Vectors;
  std::map<unsigned, std::vector<Value>> Predicates;
  std::map<const Operation *, std::vector<Value>> Indices;
};
} // namespace

void printGraphCase(const Target &For, std::mt19937 &Random) {
  Plan Code = GraphMaker(For, Random).make();
  unsigned Size = Code.Bits / 8;
  Bytes Sources = makeBytes(Code.NumSources * Size, Random);
  std::vector<Contents> Values = trace(Code);
  Expectation Results;
  for (Value Result : Code.Results)
    for (Byte Each : std::span(Values[Result]).first(Size)) {
      uint8_t Read =
          Each.Is == Byte::Zero ? 0 : Sources[Each.Source * Size + Each.Offset];
      Results.emplace_back(Each.Is == Byte::Sign ? Read / 128 * 255 : Read);
      if (Each.Is == Byte::Unknown)
        Results.back().reset();
    }
  printCase(concat("a graph of ", Code.Steps.size(), " steps"),
            makeFunction(Code, For), For, Sources, Results);
}

} // namespace hwfacts::shuffle::test
