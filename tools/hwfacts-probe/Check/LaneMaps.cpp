// Trials that compare machine instructions with their lane maps.

#include "Check/Checks.h"
#include "hwfacts/Shuffle/Trace.h"
#include <numeric>
#include <random>

using namespace llvm;
using namespace hwfacts::gen;
using namespace hwfacts::shuffle;

namespace hwfacts::probe {

/// The cases with random data and controls, beyond one for each control.
static constexpr unsigned RandomCases = 6;

static bool testBit(ArrayRef<uint8_t> Bits, size_t Index) {
  return Bits[Index / 8] >> Index % 8 & 1;
}

static uint8_t getSign(uint8_t Byte) { return Byte > INT8_MAX ? UINT8_MAX : 0; }

namespace {
/// What one run of an instruction is given.
struct Inputs {
  Bytes Sources;
  int Immediate = 0;
  /// For each lane, the `Control` of the lane map.
  std::vector<int> Controls;
  /// Its control if that is a predicate, or else that of a masked variant.
  Bytes Predicate;
  /// The operand whose register the result takes, if any.
  std::optional<Role> Shared;
};

/// The sources are slots of the widest register's size.
enum Slot : uint8_t {
  SlotOfB,
  /// The registers of the result before the instruction runs.
  SlotOfOld,
  /// The registers of operand A, or the memory of an access.
  SlotOfA = SlotOfOld + MaxTupleSize,
  SlotOfControl = SlotOfA + MaxTupleSize,
  /// Two slots for an operand in memory, which need not be aligned.
  SlotOfMemory,
  NumSlots = SlotOfMemory + 2
};

class TrialMaker {
public:
  TrialMaker(const Architecture &Arch, Variant As, FeatureSet Features,
             std::string Stem);

  /// Whether the features have the loads and stores that surround it.
  bool isPossible() const;
  /// Tries \p Other as the way to load its predicate.
  void setPredicateLoad(const Form &Other) { LoadPredicate = &Other; }
  Trial make();

  std::string Assembly;

private:
  Region getRegion(StringRef Name, unsigned Slot, unsigned Bytes) const {
    return {Name.str(), Slot * Size, Bytes};
  }
  /// Where byte \p Offset of operand A or B is among the sources.
  size_t locate(Origin Operand, unsigned Offset) const;
  size_t locate(LaneRef Lane) const {
    return locate(Lane.From, Lane.Lane * Sizes.getLaneBytes());
  }
  unsigned getSlot(Role Is) const {
    return Is == Role::A ? SlotOfA : Is == Role::B ? SlotOfB : SlotOfControl;
  }
  unsigned getSlotsOfMemory() const { return Tested.RegistersOfResult; }
  LaneSource evaluate(unsigned Lane, int Control) const;
  Bytes makeSources();
  Bytes makePredicate();
  std::vector<int> getControls() const;
  Inputs makeInputs(ArrayRef<int> Controls, size_t Round);
  void satisfyGuards(Inputs &In) const;

  Expectation expectMove(const Inputs &In) const;
  Expectation expectAccess(const Inputs &In) const;
  void loadSlots(Function &Code, unsigned Register, unsigned Slot,
                 unsigned Count = 1) const;
  void storeSlots(Function &Code, unsigned Register, unsigned Count) const;
  Function build(Inputs &In) const;
  void addCase(Inputs In, std::optional<Expectation> Results = std::nullopt);
  void addSharingCases(ArrayRef<int> Controls);

  const Architecture &Arch;
  Variant As;
  const Form &Tested;
  FormKind Kind;
  /// A copy, load or store of a whole register keeps each byte in its place.
  Geometry Sizes;
  ControlKind Controlled;
  const RegisterClass &Widest;
  unsigned Size;
  const Form *Load, *Store, *LoadPredicate = nullptr;
  std::string Stem;
  std::mt19937 Random;
  Bytes Sources;
  Trial Made;
};
} // namespace

TrialMaker::TrialMaker(const Architecture &Arch, Variant As,
                       FeatureSet Features, std::string Stem)
    : Arch(Arch), As(As), Tested(*As.Of), Kind(Arch.getKind(Tested)),
      Sizes(Tested.Does ? Tested.Does->Sizes
                        : Geometry{8, 0, Tested.Bits, Tested.Bits}),
      Controlled(Tested.Does ? Tested.Does->Control : ControlKind::NoControl),
      Widest(Arch.getWidest(Features)), Size(Widest.Bits / 8),
      Load(Arch.findFirst(Widest.Load, Features)),
      Store(Arch.findFirst(Widest.Store, Features)), Stem(std::move(Stem)),
      Random(Tested.Bits + Tested.Opcode.size()), Sources(makeSources()) {
  if (Controlled == ControlKind::Predicate)
    LoadPredicate = Arch.findPredicateLoad(Sizes.getLanes(), Features);
  else if (As.Mask != Masking::None)
    LoadPredicate =
        Arch.findPredicateLoad(Tested.Bits / Tested.PredicatedBits, Features);
}

bool TrialMaker::isPossible() const {
  return Load && Store && Tested.Bits <= Widest.Bits &&
         Load->Registers > 2 + Tested.RegistersOfA + Tested.RegistersOfResult &&
         (LoadPredicate ||
          (Controlled != ControlKind::Predicate && As.Mask == Masking::None));
}

size_t TrialMaker::locate(Origin Operand, unsigned Offset) const {
  if (Operand == Origin::B)
    return SlotOfB * Size + Offset;
  unsigned Own = Sizes.BitsOfA / 8 / Tested.RegistersOfA;
  return (SlotOfA + Offset / Own) * Size + Offset % Own;
}

LaneSource TrialMaker::evaluate(unsigned Lane, int Control) const {
  return Tested.Does ? Arch.evaluate(Tested, Lane, Control)
                     : LaneSource{{Origin::A, uint8_t(Lane)}};
}

/// The bytes that the instruction can see all differ, and none is zero.
Bytes TrialMaker::makeSources() {
  Bytes Values(UINT8_MAX), All(size_t(NumSlots) * Size, 0);
  std::iota(Values.begin(), Values.end(), 1);
  llvm::shuffle(Values.begin(), Values.end(), Random);
  unsigned NumOfA = std::max<unsigned>(Tested.RegistersOfA,
                                       divideCeil(Sizes.BitsOfA / 8, Size));
  size_t Next = 0;
  for (auto [First, Count] : {std::pair<unsigned, unsigned>(SlotOfB, 1),
                              {SlotOfOld, Tested.RegistersOfResult},
                              {SlotOfA, NumOfA}})
    for (unsigned At = First * Size; At != (First + Count) * Size; ++At)
      All[At] = Values[Next++ % Values.size()];
  return All;
}

Bytes TrialMaker::makePredicate() {
  Bytes Bits(LoadPredicate->Bits / 8);
  std::ranges::generate(Bits, std::ref(Random));
  for (unsigned At = LoadPredicate->SignedBits; At && At < LoadPredicate->Bits;
       ++At)
    Bits[At / 8] ^= (testBit(Bits, At) != testBit(Bits, At - 1)) << At % 8;
  return Bits;
}

/// Also those that do the same as another, since the plugin decodes them.
std::vector<int> TrialMaker::getControls() const {
  if (Controlled == ControlKind::NoControl)
    return {0};
  if (Controlled == ControlKind::Predicate ||
      Controlled == ControlKind::EitherWay)
    return {0, 1};
  int First = Controlled == ControlKind::IndexVector ? INT8_MIN : 0;
  std::vector<int> Controls;
  for (int Control : seq_inclusive(First, First + UINT8_MAX))
    if (any_of(seq(Sizes.getLanes()), [&](unsigned Lane) {
          return evaluate(Lane, Control) != ComputedLane;
        }))
      Controls.push_back(Control);
  return Controls;
}

/// Gives each lane that a guard names the value under which the map holds.
void TrialMaker::satisfyGuards(Inputs &In) const {
  for (auto [Lane, Control] : enumerate(In.Controls))
    if (LaneSource Source = evaluate(Lane, Control); Source.isGuarded()) {
      size_t At = locate(Source.Guard);
      std::fill_n(&In.Sources[At], Sizes.getLaneBytes(),
                  Source.GuardIs == Origin::Zero || !At
                      ? 0
                      : getSign(In.Sources[At - 1]));
    }
}

/// Successive rounds go through \p Controls, and then pick among them.
Inputs TrialMaker::makeInputs(ArrayRef<int> Controls, size_t Round) {
  unsigned Lanes = Sizes.getLanes(), LaneBytes = Sizes.getLaneBytes();
  auto Pick = [&](size_t Turn) {
    return Controls[(Turn < Controls.size() ? Turn : Random()) %
                    Controls.size()];
  };
  Inputs In = {Sources, Pick(Round)};
  if (LoadPredicate)
    In.Predicate = makePredicate();
  if (unsigned Step = Tested.Does ? Tested.Does->ControlBits / 8 : 0) {
    // One number serves all the lanes of an element.
    for (size_t At = 0; At != Sizes.Bits / 8U; At += Step) {
      int Control = Pick((Round * Sizes.Bits / 8 + At) / Step);
      In.Controls.insert(In.Controls.end(), Step / LaneBytes, Control);
      uint8_t *Index = &In.Sources[SlotOfControl * Size + At];
      std::fill_n(Index, Step, getSign(Control));
      *Index = Control;
    }
    satisfyGuards(In);
    return In;
  }
  for (unsigned Lane = 0; Lane != Lanes; ++Lane) {
    int Control = Controlled == ControlKind::Predicate
                      ? *readControl(*Tested.Does, In.Predicate, Lane)
                  : isPerLane(Controlled) ? Pick(Round * Lanes + Lane)
                                          : In.Immediate;
    In.Controls.push_back(Control);
    if (Controlled != ControlKind::IndexVector)
      continue;
    uint8_t *Index = &In.Sources[SlotOfControl * Size + Lane * LaneBytes];
    std::fill_n(Index, LaneBytes, getSign(Control));
    *Index = Control;
  }
  satisfyGuards(In);
  return In;
}

Expectation TrialMaker::expectMove(const Inputs &In) const {
  unsigned LaneBytes = Sizes.getLaneBytes();
  Expectation Result;
  for (auto [Lane, Control] : enumerate(In.Controls)) {
    LaneRef From = evaluate(Lane, Control).Value;
    for (unsigned At = 0; At != LaneBytes; ++At)
      if (From.isOperand())
        Result.emplace_back(In.Sources[locate(From) + At]);
      else if (From.From == Origin::Zero)
        Result.emplace_back(0);
      else if (std::optional<uint8_t> Below =
                   Lane ? Result.back() : std::nullopt;
               Below && From.From == Origin::Sign)
        Result.emplace_back(getSign(*Below));
      else
        Result.emplace_back();
  }
  unsigned Old =
      Tested.Overwrites ? getSlot(Tested.Operands[0].Is) : unsigned(SlotOfOld);
  for (unsigned At = 0; As.Mask != Masking::None && At != Result.size(); ++At)
    if (!testBit(In.Predicate, At * 8 / Tested.PredicatedBits))
      Result[At] =
          As.Mask == Masking::Merging ? In.Sources[Old * Size + At] : 0;
  Result.resize(Size, Arch.Facts.ClearsAbove ? std::optional<uint8_t>(0)
                                             : std::nullopt);
  return Result;
}

/// The results of a load are its registers. Those of a store are its memory,
/// with a slot on each side that must stay as it was.
Expectation TrialMaker::expectAccess(const Inputs &In) const {
  unsigned LaneBytes = Sizes.getLaneBytes(), Own = Tested.Bits / 8;
  const uint8_t *Memory = &In.Sources[size_t(SlotOfA) * Size];
  Expectation Result(size_t(Tested.RegistersOfResult) * Size);
  if (Kind == FormKind::Store) {
    Result.assign(Memory - Size,
                  Memory + size_t(getSlotsOfMemory() + 1) * Size);
  } else if (Arch.Facts.ClearsAbove) {
    llvm::fill(Result, 0);
  }
  for (unsigned At = 0; At != Sizes.Bits / 8U; ++At) {
    LaneRef From = evaluate(At / LaneBytes, In.Controls[At / LaneBytes]).Value;
    unsigned InRegisters = At / Own * Size + At % Own,
             InMemory = From.Lane * LaneBytes + At % LaneBytes;
    uint8_t Held = In.Sources[SlotOfOld * Size + InRegisters];
    if (Kind == FormKind::Store && From.From == Origin::A)
      Result[Size + InMemory] = Held;
    else if (Kind == FormKind::Load && From.From == Origin::Computed)
      Result[InRegisters] = std::nullopt;
    else if (Kind == FormKind::Load)
      Result[InRegisters] = From.From == Origin::A   ? Memory[InMemory]
                            : From.From == Origin::B ? Held
                                                     : 0;
  }
  return Result;
}

void TrialMaker::loadSlots(Function &Code, unsigned Register, unsigned Slot,
                           unsigned Count) const {
  for (unsigned I = 0; I != Count; ++I)
    Code.Body.push_back(
        {Load, {Place::Vector, Register + I}, {Place::Source, Slot + I}});
}

void TrialMaker::storeSlots(Function &Code, unsigned Register,
                            unsigned Count) const {
  for (unsigned I = 0; I != Count; ++I)
    Code.Body.push_back(
        {Store, {Place::Vector, Register + I}, {Place::Result, I}});
}

Function TrialMaker::build(Inputs &In) const {
  Assignment With = Arch.assignHighest(Tested, Load->Registers);
  With.Immediate = In.Immediate;
  With.B = Kind == FormKind::Load ? With.D : With.B;
  if (In.Shared)
    With.D = In.Shared == Role::A   ? With.A
             : In.Shared == Role::B ? With.B
                                    : With.Control;
  With.Offset = Size * (Kind == FormKind::Store  ? 1
                        : Kind == FormKind::Load ? SlotOfA
                                                 : SlotOfMemory);
  With.Offset += As.ReadsMemory && !Tested.NeedsAlignment;
  Instruction Main = Arch.makeInstruction(As, With);

  Function Code = {&Widest, /*TakesPointers=*/true};
  for (unsigned I = 0; Kind == FormKind::Store && I != getSlotsOfMemory() + 2;
       ++I) {
    loadSlots(Code, With.D, SlotOfA - 1 + I);
    Code.Body.push_back({Store, Main.D, {Place::Result, I}});
  }
  loadSlots(Code, With.D, SlotOfOld, Tested.RegistersOfResult);
  for (const Operand &Taken : Tested.Operands) {
    if (Taken.Is == Role::Control && Tested.InlineControl) {
      auto First = In.Sources.begin() +
                   ptrdiff_t(Size) * (Tested.Does ? SlotOfControl : SlotOfA);
      Code.Constants.emplace_back(First, First + Tested.Bits / 8);
      continue;
    }
    if (Kind == FormKind::Load || Kind == FormKind::Store ||
        !isVector(Tested, Taken.Is))
      continue;
    Place At = Taken.Is == Role::A   ? Main.A
               : Taken.Is == Role::B ? Main.B
                                     : Main.Control;
    if (At.Is == Place::Vector)
      loadSlots(Code, At.Number, getSlot(Taken.Is),
                Taken.Is == Role::A ? Tested.RegistersOfA : 1);
    else
      std::copy_n(&In.Sources[size_t(getSlot(Taken.Is)) * Size], Size,
                  &In.Sources[With.Offset]);
  }
  if (LoadPredicate) {
    Instruction &Loader =
        Code.Body.emplace_back(Arch.makeInstruction({LoadPredicate}, With));
    Loader.Control = {LoadPredicate->FromMemory ? Place::Constant
                                                : Place::ConstantBits,
                      unsigned(Code.Constants.size())};
    Code.Constants.push_back(In.Predicate);
  }
  Code.Body.push_back(Main);
  if (Kind != FormKind::Store)
    storeSlots(Code, With.D, Tested.RegistersOfResult);
  return Code;
}

void TrialMaker::addCase(Inputs In, std::optional<Expectation> Results) {
  Case &New = Made.Cases.emplace_back();
  New.Function = Stem + utostr(Made.Cases.size());
  Arch.printFunction(Assembly, build(In), New.Function);
  New.Results = Results ? std::move(*Results)
                : Kind == FormKind::Load || Kind == FormKind::Store
                    ? expectAccess(In)
                    : expectMove(In);
  New.Sources = std::move(In.Sources);
  if (Controlled == ControlKind::Immediate)
    New.Setting = "with control " + itostr(In.Immediate);
  else if (isPerLane(Controlled))
    New.Setting = formatv("with controls {0:$[,]}",
                          make_range(In.Controls.begin(), In.Controls.end()));
}

/// The allocator may give the result the register of any operand.
void TrialMaker::addSharingCases(ArrayRef<int> Controls) {
  constexpr unsigned CasesPerOperand = 2;
  if (Kind != FormKind::Move || As.Mask != Masking::None || As.ReadsMemory ||
      Tested.Overwrites || Tested.EarlyClobber)
    return;
  for (const Operand &Taken : Tested.Operands) {
    if (!isVector(Tested, Taken.Is) || Taken.Pin >= 0)
      continue;
    for (unsigned I = 0; I != CasesPerOperand; ++I) {
      Inputs In = makeInputs(Controls, Controls.size());
      In.Shared = Taken.Is;
      addCase(std::move(In));
      Made.Cases.back().Setting = "where its result has an operand's register, "
                                  "so it needs 'EarlyClobber'";
    }
  }
}

Trial TrialMaker::make() {
  bool IsAccess = Kind == FormKind::Load || Kind == FormKind::Store;
  unsigned Registers = Tested.RegistersOfResult * Size;
  Made = {.Kind = "opcodes run as their lane maps say",
          .LaneBytes = Sizes.getLaneBytes(),
          .Sources = {getRegion(IsAccess ? "memory" : "a", SlotOfA,
                                std::max<unsigned>(Tested.RegistersOfA,
                                                   getSlotsOfMemory()) *
                                    Size),
                      getRegion("b", SlotOfB, Size),
                      getRegion("d", SlotOfOld, Registers)},
          .Results = {Kind == FormKind::Store
                          ? getRegion("memory", 1, getSlotsOfMemory() * Size)
                          : getRegion("d", 0, Registers)}};

  std::vector<int> Controls = getControls();
  size_t ToCover =
      divideCeil(Controls.size(), !isPerLane(Controlled) ? 1
                                  : Tested.Does->ControlBits
                                      ? Sizes.Bits / Tested.Does->ControlBits
                                      : Sizes.getLanes());
  // A predicate does not bear on what the control means.
  for (size_t Round = As.Mask == Masking::None ? 0 : ToCover;
       Round != ToCover + RandomCases; ++Round) {
    if (Round > ToCover)
      Sources = makeSources();
    addCase(makeInputs(Controls, Round));
  }
  addSharingCases(Controls);
  if (Tested.Does && Tested.Does->AbsorbsOnes && As.Mask == Masking::None)
    for (unsigned Slot : {SlotOfA, SlotOfB}) {
      Inputs In = {makeSources()};
      std::fill_n(&In.Sources[size_t(Slot) * Size], Size, UINT8_MAX);
      Expectation Ones(Sizes.Bits / 8, UINT8_MAX);
      Ones.resize(Size);
      addCase(std::move(In), std::move(Ones));
      Made.Cases.back().Setting = "where it is said to absorb ones";
    }
  return std::move(Made);
}

/// All of \p Available that do not rule out \p Of. The widest registers show
/// what becomes of the bits above its result.
static FeatureSet chooseFeatures(const Architecture &Arch, const Form &Of,
                                 FeatureSet Available) {
  FeatureSet Features = Arch.complete(Of.Requires);
  for (const FeatureFact &Feature : Arch.Facts.Features)
    if (!(Feature.Implied & (~Available | Of.Unless)))
      Features |= Feature.Implied;
  return Features;
}

/// A variant that shows every bit of the predicate that \p Loader loads.
static Variant findPredicateUser(const Architecture &Arch, const Form &Loader,
                                 FeatureSet Features) {
  for (const Form &User : Arch.getForms()) {
    if (!User.Does || !Arch.getFact(User).isIn(Features))
      continue;
    const Operation &Op = *User.Does;
    if (Op.Control == ControlKind::NoControl &&
        !Arch.getSyntax().Zeroing.empty() &&
        User.PredicatedBits * Loader.Bits == User.Bits)
      return {&User, false, Masking::Zeroing};
    if (Op.Control == ControlKind::Predicate &&
        Op.Accesses == AccessKind::None && !Op.isIrregular() &&
        Op.Sizes.getLanes() == Loader.Bits)
      return {&User};
  }
  return {nullptr};
}

void addLaneMapTrials(const Architecture &Arch, ArrayRef<Variant> Variants,
                      Machines On, Report &Found) {
  for (auto [Index, As] : enumerate(Variants)) {
    const Form &Of = *As.Of;
    const Record *Owner = Arch.getFact(Of).Owner;
    std::string Opcode = Arch.getOpcode(As);
    Machine *Runner = chooseMachine(On, Arch, Of.Requires, Opcode, Found);
    if (!Runner)
      continue;
    FeatureSet Features = chooseFeatures(Arch, Of, Runner->getFeatures());
    bool LoadsPredicate = Arch.getKind(Of) == FormKind::LoadPredicate;
    Variant Seen = LoadsPredicate ? findPredicateUser(Arch, Of, Features) : As;
    std::optional<TrialMaker> Maker;
    if (Seen.Of)
      Maker.emplace(Arch, Seen, Features, formatv("form{0}_", Index));
    if (!Maker || !Maker->isPossible()) {
      Found.skip(Opcode, "no other instruction can fill or show its operands");
      continue;
    }
    if (LoadsPredicate)
      Maker->setPredicateLoad(Of);
    Trial Made = Maker->make();
    Made.Def = Owner;
    Made.Name = Opcode;
    Runner->add(std::move(Made), Maker->Assembly, CodeKind::Assembly, Found);
  }
}

} // namespace hwfacts::probe
