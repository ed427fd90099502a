// A shuffle, and the straight-line code that carries it out.

#include "hwfacts/Shuffle/Plan.h"
#include <algorithm>
#include <numeric>
#include <optional>

namespace hwfacts::shuffle {

unsigned Shuffle::getNumSources() const {
  int Last = Undefined;
  for (int Index : Indices)
    Last = std::max(Last, Index);
  return Last < 0 ? 0 : Last / Lanes + 1;
}

void Shuffle::setLiteral(size_t Position, uint64_t Number) {
  size_t Size = ElementBits / 8;
  Indices[Position] = Literal;
  Literals.resize(Indices.size() * Size);
  for (size_t I = 0; I != Size; ++I, Number >>= 8)
    Literals[Position * Size + (IsBigEndian ? Size - 1 - I : I)] =
        static_cast<uint8_t>(Number);
}

/// The index of the lane that \p Low and \p High make, if they move as one.
static std::optional<int> joinIndices(int Low, int High) {
  if (Low < 0 && High < 0)
    return Low == High || std::max(Low, High) == Shuffle::Undefined
               ? std::optional(std::min(Low, High))
               : std::nullopt;
  int First = Low == Shuffle::Undefined ? High - 1 : Low;
  if (First < 0 || First % 2 ||
      (High != Shuffle::Undefined && High != First + 1))
    return std::nullopt;
  return First / 2;
}

Shuffle makeByteShuffle(std::span<const int> Bytes, unsigned Bits) {
  Shuffle Made{8, Bits / 8, {Bytes.begin(), Bytes.end()}};
  for (std::vector<int> Wide; Made.ElementBits < 64; Wide.clear()) {
    for (size_t I = 0; I != Made.Indices.size(); I += 2) {
      std::optional<int> Both =
          joinIndices(Made.Indices[I], Made.Indices[I + 1]);
      if (!Both)
        return Made;
      Wide.push_back(*Both);
    }
    Made.Indices.swap(Wide);
    Made.ElementBits *= 2;
    Made.Lanes /= 2;
  }
  return Made;
}

Value Step::getOperand(Role Of) const {
  if (Of == Role::Control)
    return Control;
  if (Of == Role::A && Is == Move && !Operands.empty())
    return Operands[0];
  if (Of == Role::B && What->Does && What->Does->Sizes.BitsOfB)
    return Operands[Operands.size() - 1];
  return NoValue;
}

unsigned Plan::getNumValues() const {
  for (size_t I = Steps.size(); I--;)
    if (!Steps[I].Results.empty())
      return Steps[I].Results[0] + Steps[I].Results.size();
  return NumSources;
}

const Step &Plan::getDefinition(Value Defined) const {
  assert(Defined >= Value(NumSources) && "a source has no definition");
  // Most steps define one value, which says where to look first.
  if (size_t Likely = Defined - NumSources;
      Likely < Steps.size() && Steps[Likely].Results.contains(Defined))
    return Steps[Likely];
  auto Found = std::ranges::find_if(
      Steps, [&](const Step &S) { return S.Results.contains(Defined); });
  assert(Found != Steps.end() && "no such value");
  return *Found;
}

const Constant *Plan::findControl(const Step &Move) const {
  if (Move.Control != NoValue)
    return &getLoaded(Move.Control);
  return Move.ConstantIndex < 0 ? nullptr : &Constants[Move.ConstantIndex];
}

Value Plan::append(Step New) {
  auto First = static_cast<Value>(getNumValues());
  New.Results = {};
  for (int I = 0; New.Is != Step::Store && I != New.What->RegistersOfResult;
       ++I)
    New.Results.push_back(First + I);
  Steps.push_back(New);
  return First;
}

Value Plan::getConstant(Step::Kind Is, const Form &Load, Constant Bytes) {
  for (const Step &S : Steps)
    if (S.Is == Is && S.What == &Load && Constants[S.ConstantIndex] == Bytes)
      return getValue(S);
  Constants.push_back(std::move(Bytes));
  return append({.Is = Is,
                 .What = &Load,
                 .ConstantIndex = static_cast<int>(Constants.size() - 1)});
}

std::vector<Value> Plan::splice(const Plan &Other,
                                std::span<const Value> Sources) {
  assert(Sources.size() >= Other.NumSources && "a source is missing");
  auto Shift = static_cast<Value>(getNumValues() - Other.NumSources);
  auto Rename = [&](Value &Old) {
    if (Old != NoValue)
      Old = Old < Value(Other.NumSources) ? Sources[Old] : Old + Shift;
  };
  for (Step Copy : Other.Steps) {
    Copy.forEachInput(Rename);
    if (Copy.ConstantIndex >= 0)
      Copy.ConstantIndex += static_cast<int>(Constants.size());
    append(Copy);
  }
  Constants.insert(Constants.end(), Other.Constants.begin(),
                   Other.Constants.end());
  std::vector<Value> Given = Other.Results;
  std::ranges::for_each(Given, Rename);
  return Given;
}

void Plan::renumber() {
  std::vector<Value> Renamed(NumSources);
  std::iota(Renamed.begin(), Renamed.end(), 0);
  auto Next = static_cast<Value>(NumSources);
  auto Rename = [&](Value &Old) {
    Old = Old == NoValue ? NoValue : Renamed[Old];
  };
  for (Step &S : Steps) {
    S.forEachInput(Rename);
    for (Value &Defined : S.Results) {
      Renamed.resize(std::max<size_t>(Renamed.size(), Defined + 1), NoValue);
      Renamed[Defined] = Next;
      Defined = Next++;
    }
  }
  std::ranges::for_each(Results, Rename);
}

} // namespace hwfacts::shuffle
