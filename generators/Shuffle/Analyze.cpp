// Runs a lane map over all of its inputs, to check it and to learn what it
// does.

#include "Shuffle/Shuffles.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

/// Every control of a kind, with the plainest first.
static std::vector<int> getEveryControl(const InstructionFact &Of, int Lanes) {
  if (Of.Reads != PredicateUse::Bit)
    return {seq(-1, Lanes).begin(), seq(-1, Lanes).end()};
  ControlKind Kind = Of.Control;
  std::vector<int> Controls;
  int End = Kind == ControlKind::NoControl     ? 1
            : Kind == ControlKind::Immediate   ? 256
            : Kind == ControlKind::IndexVector ? 128
                                               : 2;
  append_range(Controls, seq(End));
  if (Kind == ControlKind::IndexVector)
    append_range(Controls, reverse(seq(-128, 0)));
  return Controls;
}

/// \p Results has the lanes that each useful control gives.
static Abilities findAbilities(const Geometry &Sizes, ControlKind Control,
                               ArrayRef<std::vector<LaneSource>> Results) {
  Abilities Can;
  unsigned Size = Sizes.getLaneBytes();
  for (const std::vector<LaneSource> &Lanes : Results)
    for (auto [Position, Source] : enumerate(Lanes))
      if (Source.Value.isOperand() && !Source.isGuarded())
        for (unsigned I = 0; I != Size; ++I)
          Can.Reach[Position * Size + I] |= uint64_t(1)
                                            << (Source.Value.Lane * Size + I);

  if (Size != 1 || !isPerLane(Control))
    return Can;
  Can.ClearsBytes = Can.SelectsBytes = Can.JoinsBytes = true;
  for (uint8_t Position = 0; Position != Sizes.getLanes(); ++Position) {
    auto Gives = [&](LaneSource Wanted) {
      return any_of(Results, [&](const auto &Lanes) {
        return Lanes[Position] == Wanted;
      });
    };
    LaneSource A{{Origin::A, Position}}, B{{Origin::B, Position}};
    Can.ClearsBytes &= Gives(A) && Gives(ZeroLane);
    Can.SelectsBytes &= Gives(A) && Gives(B);
    Can.JoinsBytes &=
        Gives(given(B, ZeroLane, A)) && Gives(given(A, ZeroLane, B));
  }
  return Can;
}

/// Why \p Lanes are nothing that a load or a store does, if they are not.
static StringRef findAccessFault(const InstructionFact &Instruction,
                                 const Geometry &Sizes,
                                 ArrayRef<LaneSource> Lanes) {
  if (Instruction.Accesses == AccessKind::None ||
      count(Lanes, ComputedLane) == std::ssize(Lanes))
    return "";
  bool IsStore = Instruction.Accesses == AccessKind::Store;
  std::vector<unsigned> Accessed(Sizes.BitsOfA / Sizes.LaneBits);
  while (!Instruction.ClearsAbove && Lanes.back() == ComputedLane)
    Lanes = Lanes.drop_back();
  for (auto [Position, Lane] : enumerate(Lanes)) {
    LaneSource Kept{{Origin::B, static_cast<uint8_t>(Position)}};
    if (Lane.Value.From == Origin::A && !Lane.isGuarded())
      ++Accessed[Lane.Value.Lane];
    else if (IsStore && Lane != ComputedLane)
      return "has a lane that is neither in memory nor Computed";
    else if (!IsStore && Lane != ZeroLane && Lane != Kept)
      return "has a lane that is neither in memory, Zero, nor (B Lane)";
  }
  if (IsStore && Instruction.Control != ControlKind::Predicate &&
      count(Accessed, 1) != std::ssize(Accessed))
    return "must store one lane to each lane of its memory";
  return "";
}

bool analyze(const InstructionFact &Instruction, OperationFact &Op) {
  auto Fail = [&](const Twine &Why) {
    error(Instruction.Def,
          "the lane map of '" + getDisplayName(Instruction.Def) + "' " + Why);
    return false;
  };
  std::vector<std::vector<LaneSource>> Results;
  StringSet<> Seen;
  std::vector<LaneSource> Lanes(Op.Sizes.getLanes());
  for (int Control : getEveryControl(Instruction, Op.Sizes.getLanes())) {
    for (auto [Position, Lane] : enumerate(Lanes)) {
      Expected<LaneSource> Source =
          Instruction.Map.evaluate(Op.Sizes, Position, Control);
      if (!Source)
        return Fail(formatv("{0} (for result lane {1} at {2} bits{3})",
                            toString(Source.takeError()), Position,
                            Op.Sizes.Bits,
                            Instruction.Control == ControlKind::NoControl
                                ? ""
                                : ", with control " + std::to_string(Control)));
      Lane = *Source;
    }
    if (StringRef Fault = findAccessFault(Instruction, Op.Sizes, Lanes);
        !Fault.empty())
      return Fail(Fault);
    StringRef Key(reinterpret_cast<const char *>(Lanes.data()),
                  Lanes.size() * sizeof(LaneSource));
    if (count(Lanes, ComputedLane) != std::ssize(Lanes) &&
        Seen.insert(Key).second) {
      Op.Controls.push_back(Control);
      Results.push_back(Lanes);
    }
  }
  if (Results.empty())
    return Fail(formatv("moves no lane at {0} bits", Op.Sizes.Bits));
  // The last resort cannot use an irregular operation, or an access.
  if (!Instruction.isIrregular() && Instruction.Accesses == AccessKind::None)
    Op.Can = findAbilities(Op.Sizes, Instruction.Control, Results);
  return true;
}

} // namespace hwfacts::gen
