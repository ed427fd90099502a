// intrinsic-cases ISA c|rust [-FEATURE]: prints a function for each call of
// each form of an instruction set, with a plan of just that step. Before each,
// a comment gives its opcode, how many registers it takes, and the mask that
// the lane map says it carries out.

#include "hwfacts/Shuffle/Trace.h"
#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Source.h"
#include <algorithm>
#include <cstdio>
#include <random>

using namespace hwfacts;
using namespace hwfacts::shuffle;

namespace {
enum class Predication : uint8_t { None, Merging, Zeroing };

class CaseMaker {
public:
  CaseMaker(const Form &What, const Target &For, std::mt19937 &Random)
      : What(What), Op(*What.Does), For(For), Random(Random) {
    unsigned Widest = What.Bits;
    if (Op.Accesses == AccessKind::None)
      Widest = std::max<unsigned>(Widest, Op.Sizes.BitsOfA / What.RegistersOfA);
    Bits = getHoldingBits({8, Widest / 8}, For);
  }

  /// Appends a function, and the comment for it.
  void print(std::string &Out, Language In, int Immediate, Predication How);

private:
  Value loadPredicate(unsigned Lanes);
  Value loadPackable(bool IsZero);
  void makePlan(int Immediate, Predication How, bool OfConstants);
  Shuffle findShuffle() const;

  const Form &What;
  const Operation &Op;
  const Target &For;
  std::mt19937 &Random;
  unsigned Bits;
  Plan Code;
};
} // namespace

Value CaseMaker::loadPredicate(unsigned Lanes) {
  const Form &Load = *For.findPredicateLoad(Lanes);
  Constant Set(Load.Bits / 8);
  for (unsigned Lane = 0; Lane != Lanes; ++Lane)
    Set[Lane / 8] |= (Lane < 2 ? Lane : Random() % 2) << Lane % 8;
  return Code.getConstant(Step::LoadPredicate, Load, Set);
}

/// Numbers that this pack leaves as they are, and that any other saturates.
Value CaseMaker::loadPackable(bool IsZero) {
  Constant Bytes(Bits / 8);
  uint8_t High = Op.evaluate(0, 0).GuardIs == Origin::Zero ? 0 : UINT8_MAX;
  for (size_t I = 0; !IsZero && I != Bytes.size(); ++I)
    Bytes[I] = I / Op.Sizes.getLaneBytes() % 2 ? High : 0x80 + I;
  return Code.getConstant(Step::LoadVector, *For.findVectorLoad(Bits), Bytes);
}

void CaseMaker::makePlan(int Immediate, Predication How, bool OfConstants) {
  bool Loads = Op.Accesses == AccessKind::Load,
       Stores = Op.Accesses == AccessKind::Store;
  unsigned Count = Stores  ? What.RegistersOfResult
                   : Loads ? 0
                           : What.RegistersOfA;
  Code = {
      .Bits = Bits, .NumSources = Loads ? 0 : Count + 2, .IsInMemory = Stores};
  Step Made{.Is = Loads    ? Step::Load
                  : Stores ? Step::Store
                           : Step::Move,
            .What = &What,
            .Immediate = Immediate,
            .Offset = Loads || Stores ? 0 : -1};
  for (unsigned I = 0; I != Count; ++I)
    Made.Operands.push_back(OfConstants ? loadPackable(false) : Value(I));
  if (Op.Sizes.BitsOfB)
    Made.Operands.push_back(Loads
                                ? Code.append({.Is = Step::Load,
                                               .What = For.findVectorLoad(Bits),
                                               .Offset = int(Bits / 8)})
                            : OfConstants ? loadPackable(true)
                                          : Value(Count));
  if (Op.Control == ControlKind::Predicate)
    Made.Control = loadPredicate(Op.Sizes.getLanes());
  if (Op.Control == ControlKind::IndexVector) {
    size_t Size = Op.ControlBits ? Op.ControlBits / 8 : Op.Sizes.getLaneBytes();
    Constant Indices;
    while (Indices.size() != What.Bits / 8U) {
      int Index = Op.Controls[Random() % Op.Controls.size()];
      Indices.push_back(Index);
      Indices.insert(Indices.end(), Size - 1, Index < 0 ? UINT8_MAX : 0);
    }
    if (What.InlineControl) {
      Made.ConstantIndex = static_cast<int>(Code.Constants.size());
      Code.Constants.push_back(Indices);
    } else {
      Made.Control = Code.getConstant(Step::LoadVector,
                                      *For.findVectorLoad(What.Bits), Indices);
    }
  }
  if (How != Predication::None)
    Made.Predicate = loadPredicate(What.Bits / What.PredicatedBits);
  if (How == Predication::Merging)
    Made.Merged =
        What.Overwrites ? Made.getOverwritten(What) : Value(Count + 1);
  Code.append(Made);
  const ValueList &Given = Code.Steps.back().Results;
  Code.Results.assign(Given.begin(), Given.end());
  // With two results, its signature has no vector, and needs no feature.
  if (Code.Results.size() == 1)
    Code.Results.push_back(NoValue);
}

/// What the plan does, in bytes.
Shuffle CaseMaker::findShuffle() const {
  Shuffle Does{8, Bits / 8};
  if (Code.IsInMemory) {
    const Step &Store = Code.Steps.back();
    const Constant *Control = Code.findControl(Store);
    std::vector<int> Map =
        getAccessMap(What, Store.Immediate, Control ? *Control : Constant());
    Does.Indices.assign(size_t(Does.Lanes) * What.RegistersOfResult,
                        Shuffle::Undefined);
    for (size_t I = 0; I != Map.size(); ++I)
      if (Map[I] >= 0)
        Does.Indices[Map[I]] = int(I);
    return Does;
  }
  std::vector<Contents> Values = trace(Code);
  Does.Indices.assign(Does.Lanes * Code.Results.size(), Shuffle::Undefined);
  for (size_t I = 0; I != Does.Indices.size(); ++I) {
    Value Result = Code.Results[I / Does.Lanes];
    Byte Held = Result == NoValue ? Byte() : Values[Result][I % Does.Lanes];
    if (Held.Is == Byte::Copy)
      Does.Indices[I] = int(Held.Source * Does.Lanes + Held.Offset);
    else if (Held.Is == Byte::Zero || Held.Is == Byte::Literal)
      Does.setLiteral(I, Held.Offset);
  }
  return Does;
}

void CaseMaker::print(std::string &Out, Language In, int Immediate,
                      Predication How) {
  static unsigned Count = 0;
  bool IsGuarded = false;
  if (Op.Control == ControlKind::NoControl ||
      Op.Control == ControlKind::EitherWay)
    IsGuarded = Op.evaluate(0, 0).isGuarded();
  makePlan(Immediate, How, IsGuarded);
  Placements Where;
  if (Op.Accesses != AccessKind::None)
    (Op.Accesses == AccessKind::Load ? Where.From : Where.To) =
        Placement::Array;
  TypedShuffle Asked{*parseType(concat('v', Bits / 8, "i8"), For),
                     findShuffle(),
                     /*IsUnsigned=*/false,
                     "",
                     Where.From,
                     Where.To};
  append(Out, "\n// case ", What.Opcode, ' ', Code.NumSources, ' ');
  printShuffle(Out, Asked);
  printSourceFunction(Out, In, concat("f_", Count++), Asked, Where, Code, For);
}

int main(int Argc, char **Argv) {
  if (Argc < 3)
    return 1;
  Language In = Argv[2] == std::string_view("c") ? Language::C : Language::Rust;
  std::mt19937 Random(std::string_view(Argv[1]).size());
  std::string Functions, File;
  for (const InstructionSet *ISA : getInstructionSets()) {
    if (ISA->Name != Argv[1])
      continue;
    Target For = *restrictTo(In, Target(*ISA, 0));
    FeatureSet Wanted = Target(*ISA, ~FeatureSet(0))
                            .withFeatures(Argc > 3 ? Argv[3] : "")
                            ->Features;
    for (const Form &What : ISA->getEveryForm()) {
      if (!What.Does || What.Requires & ~Wanted)
        continue;
      For.Features = ~What.Unless;
      if (!For.has(What)) {
        append(Functions, "\n// absent ", What.Opcode, '\n');
        continue;
      }
      CaseMaker Maker(What, For, Random);
      // The headers check the range of an immediate.
      std::span<const int16_t> Controls = What.Does->Controls;
      auto Any = [&] { return Controls[Random() % Controls.size()]; };
      Maker.print(Functions, In, std::ranges::max(Controls), Predication::None);
      if (What.Does->Control == ControlKind::Immediate)
        Maker.print(Functions, In, Any(), Predication::None);
      if (What.PredicatedBits)
        for (Predication How : {Predication::Merging, Predication::Zeroing})
          if (How == Predication::Merging || !For.Assembly->Zeroing.empty())
            Maker.print(Functions, In, Any(), How);
    }
    printSourceFile(File, In, Functions, For);
  }
  return File.empty() || std::fputs(File.c_str(), stdout) < 0;
}
