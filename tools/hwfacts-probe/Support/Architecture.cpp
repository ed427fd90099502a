// An instruction set that was read from records, ready to write code for.

#include "Support/Architecture.h"
#include "hwfacts/ShuffleText/Assembly.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace hwfacts::gen;
using namespace hwfacts::shuffle;

namespace hwfacts::probe {

static Form makeForm(const FormFact &Fact, ArrayRef<Operation> Operations) {
  return {.Opcode = Fact.Opcode,
          .MemoryOpcode = Fact.MemoryOpcode,
          .SetupOpcode = Fact.SetupOpcode,
          .Asm = Fact.Asm,
          .Does = Fact.Operation ? &Operations[*Fact.Operation] : nullptr,
          .Bits = uint16_t(Fact.Bits),
          .Operands = Fact.Operands,
          .Literal = uint8_t(Fact.Literal),
          .Registers = uint8_t(Fact.Registers),
          .PredicatedBits = uint16_t(Fact.PredicatedBits),
          .Overwrites = Fact.Overwrites,
          .Consecutive = Fact.Consecutive,
          .FromMemory = Fact.FromMemory,
          .IsFloat = Fact.IsFloat,
          .Requires = Fact.Requires,
          .Unless = Fact.Unless,
          .RegistersOfA = uint8_t(Fact.RegistersOfA),
          .RegistersOfResult = uint8_t(Fact.RegistersOfResult),
          .IsLoosePair = Fact.IsLoosePair,
          .EarlyClobber = Fact.EarlyClobber,
          .NeedsAlignment = Fact.NeedsAlignment,
          .TakesOffset = Fact.TakesOffset,
          .Mode = Fact.Mode,
          .MaxOffset = uint16_t(Fact.MaxOffset),
          .OffsetMultiple = uint8_t(Fact.OffsetMultiple),
          .MaxUnscaledOffset = uint8_t(Fact.MaxUnscaledOffset),
          .TakesAnyMode = Fact.TakesAnyMode,
          .InlineControl = Fact.InlineControl,
          .SignedBits = uint8_t(Fact.SignedBits)};
}

Architecture::Architecture(const ISAFact &Facts)
    : Facts(Facts), LLVM(Assembler::create(Facts.Name + "-unknown-linux")),
      Style(Facts.Syntaxes.front()->Style), BareStyle(Style) {
  BareStyle.Open = BareStyle.Close = BareStyle.AfterPrologue = "";
  BareStyle.VectorCalls = {};
  for (const OperationFact &Op : Facts.Operations) {
    const InstructionFact &Owner = Facts.Instructions[Op.Instruction];
    Operations.push_back(
        {.Sizes = Op.Sizes,
         .Control = Owner.Control,
         .Accesses = Owner.Accesses,
         .AbsorbsOnes = Owner.AbsorbsOnes,
         .ControlBits = static_cast<uint16_t>(Owner.ControlBits),
         .Reads = Owner.Reads});
  }
  for (const FormFact &Fact : Facts.Forms)
    Forms.push_back(makeForm(Fact, Operations));
  auto Slice = [&](FormRange Range) {
    return std::span<const Form>(Forms).subspan(Range.First, Range.Count);
  };
  for (const RegisterFact &Class : Facts.Registers)
    Registers.push_back({uint16_t(Class.Bits), Class.Prefix, Class.Requires,
                         Slice(Class.Copy), Slice(Class.Load),
                         Slice(Class.Store), Class.Release,
                         Slice(Class.LoadInline), Slice(Class.LoadAligned)});
  Tables.Registers = Registers;
  Tables.LoadPredicate = Slice(Facts.LoadPredicate);
  Tables.Assembly = &Style;
}

const RegisterClass &Architecture::getClass(const Form &Transfer) const {
  return *std::ranges::find(Registers, Transfer.Bits, &RegisterClass::Bits);
}

FormKind Architecture::getKind(const Form &Of) const {
  if (Of.Does)
    return Of.Does->Accesses == AccessKind::None   ? FormKind::Move
           : Of.Does->Accesses == AccessKind::Load ? FormKind::Load
                                                   : FormKind::Store;
  if (isAmong(Of, Tables.LoadPredicate))
    return FormKind::LoadPredicate;
  if (Facts.isAmong(getFact(Of), Facts.SetMode))
    return FormKind::SetMode;
  return isAmong(Of, getClass(Of).Load) || isAmong(Of, getClass(Of).LoadAligned)
             ? FormKind::Load
         : isAmong(Of, getClass(Of).Store) ? FormKind::Store
                                           : FormKind::Copy;
}

LaneSource Architecture::evaluate(const Form &Of, unsigned Lane,
                                  int Control) const {
  const LaneExpr &Map = Facts.getInstruction(getFact(Of)).Map;
  return expectedToOptional(
             Map.evaluate(Of.Does->Sizes, static_cast<int>(Lane), Control))
      .value_or(ComputedLane);
}

std::vector<Variant> Architecture::getVariants(const Form &Of) const {
  std::vector<Variant> Variants;
  for (bool ReadsMemory : {false, true})
    for (Masking Mask : {Masking::None, Masking::Merging, Masking::Zeroing})
      if ((!ReadsMemory ||
           (Of.Does && !Of.InlineControl && Of.getFoldedRole())) &&
          (Mask != Masking::Zeroing || !Style.Zeroing.empty()) &&
          (Mask == Masking::None || (Of.Does && Of.PredicatedBits)))
        Variants.push_back({&Of, ReadsMemory, Mask});
  return Variants;
}

std::string Architecture::getOpcode(Variant Of) const {
  return std::string(Of.ReadsMemory ? Of.Of->MemoryOpcode : Of.Of->Opcode) +
         (Of.Mask == Masking::Merging   ? Facts.MergingSuffix
          : Of.Mask == Masking::Zeroing ? Facts.ZeroingSuffix
                                        : "");
}

FeatureSet Architecture::complete(FeatureSet Features) const {
  Features |= Registers.front().Requires;
  for (auto [Index, Feature] : enumerate(Facts.Features))
    if (Features >> Index & 1)
      Features |= Feature.Implied;
  return Features;
}

FeatureSet
Architecture::selectFeatures(function_ref<bool(StringRef)> Has) const {
  FeatureSet Named = 0, Whole = 0;
  for (auto [Index, Feature] : enumerate(Facts.Features))
    Named |= FeatureSet(Has(Feature.Name)) << Index;
  for (const FeatureFact &Feature : Facts.Features)
    if (!(Feature.Implied & ~Named))
      Whole |= Feature.Implied;
  return Whole;
}

std::string Architecture::spellFeatures(FeatureSet Features) const {
  SmallVector<std::string> Changes;
  for (const std::string &Name : Facts.getFeatureNames(Features))
    if (LLVM->knowsFeature(Name))
      Changes.push_back("+" + Name);
  return join(Changes, ",");
}

std::optional<FeatureSet> Architecture::getHostFeatures() const {
  if (!LLVM ||
      Triple(sys::getProcessTriple()).getArch() != LLVM->getTriple().getArch())
    return std::nullopt;
  StringMap<bool> Present = sys::getHostCPUFeatures();
  return complete(
      selectFeatures([&](StringRef Name) { return Present.lookup(Name); }));
}

const Form *Architecture::findFirst(std::span<const Form> Choices,
                                    FeatureSet Features) const {
  for (const Form &Choice : Choices)
    if (getFact(Choice).isIn(Features))
      return &Choice;
  return nullptr;
}

const RegisterClass &Architecture::getWidest(FeatureSet Features) const {
  for (const RegisterClass &Class : reverse(Registers))
    if (!(Class.Requires & ~Features))
      return Class;
  return Registers.front();
}

const Form *Architecture::findPredicateLoad(unsigned Lanes,
                                            FeatureSet Features) const {
  for (const Form &Load : Tables.LoadPredicate)
    if (Load.Bits >= Lanes && !Load.SignedBits && getFact(Load).isIn(Features))
      return &Load;
  return nullptr;
}

bool isVector(const Form &Of, Role Is) {
  return Is == Role::A || Is == Role::B ||
         (Is == Role::Control && Of.Does &&
          Of.Does->Control == ControlKind::IndexVector);
}

Assignment Architecture::assignHighest(const Form &Of, unsigned Count) const {
  unsigned Control = std::min<unsigned>(Count, Of.Registers) - 1;
  unsigned A = Control - 1 - Of.RegistersOfA;
  Assignment Highest = {A - Of.RegistersOfResult, A, Control - 1, Control, 1};
  if (std::optional<unsigned> Op = getFact(Of).Operation) {
    ArrayRef Controls = Facts.Operations[*Op].Controls;
    // The first and the last are often special: all of A, or all of B.
    Highest.Immediate = Controls.empty() ? 0 : Controls[Controls.size() / 2];
  }
  return Highest;
}

Instruction Architecture::makeInstruction(Variant Of, Assignment With) const {
  const Form &What = *Of.Of;
  FormKind Kind = getKind(What);
  Place Memory = {Kind == FormKind::Store ? Place::Result : Place::Source, 0,
                  With.Offset};
  Place Predicate = {Place::Predicate,
                     unsigned(bit_width(Style.Predicates) - 1)};
  Place Immediate = {Place::Immediate, unsigned(With.Immediate)};
  if (Kind == FormKind::LoadPredicate)
    return {.What = &What,
            .D = Predicate,
            .Control = What.FromMemory ? Memory : Immediate};

  Instruction Made = {
      &What,
      {Place::Vector, With.D},
      {Place::Vector, With.A},
      {Place::Vector, With.B},
      What.InlineControl              ? Place{Place::ConstantBytes}
      : isVector(What, Role::Control) ? Place{Place::Vector, With.Control}
      : What.Does && What.Does->Control == ControlKind::Predicate ? Predicate
                                                                  : Immediate};
  auto Locate = [&](Role Is) -> Place & {
    return Is == Role::A ? Made.A : Is == Role::B ? Made.B : Made.Control;
  };
  for (const Operand &Taken : What.Operands)
    if (Taken.Pin >= 0)
      Locate(Taken.Is).Number = static_cast<uint8_t>(Taken.Pin);
  if (What.Overwrites)
    Locate(What.Operands[0].Is) = Made.D;
  if (What.Consecutive)
    Made.B.Number = Made.A.Number + 1;
  if (Kind == FormKind::Load || Kind == FormKind::Store)
    Made.A = Memory;
  else if (What.FromMemory)
    Locate(What.Operands[0].Is) = Memory;
  else if (std::optional<Role> Folded = What.getFoldedRole();
           Folded && Of.ReadsMemory)
    Locate(*Folded) = Memory;
  if (Of.Mask != Masking::None)
    Made.Predicate = Predicate;
  Made.Zeroes = Of.Mask == Masking::Zeroing;
  return Made;
}

std::string Architecture::printSample(Variant Of, bool InFunction) const {
  Instruction Sample =
      makeInstruction(Of, assignHighest(*Of.Of, MaxRegisterCount));
  if (!InFunction)
    return print({Sample});
  std::string Text;
  printFunction(Text,
                {&Registers.front(), /*TakesPointers=*/true, {Sample}, {{}}},
                "sample");
  return Text;
}

std::string Architecture::print(std::vector<Instruction> Body) const {
  InstructionSet Bare = Tables;
  Bare.Assembly = &BareStyle;
  std::string Text;
  shuffle::printFunction(
      Text,
      {&Registers.front(), /*TakesPointers=*/false, std::move(Body), {{}}},
      Bare, "");
  return Text;
}

void Architecture::printFunction(std::string &Out,
                                 const shuffle::Function &Code,
                                 StringRef Name) const {
  shuffle::printFunction(Out, Code, Tables, Name);
}

std::string Architecture::findAssemblyFault(const shuffle::Function &Code,
                                            FeatureSet Features) const {
  // No record lists the features of the scalar instructions.
  auto Known = find_if(Facts.CPUs, [&](const CPUFact &CPU) {
    return !(Features & ~CPU.Features) &&
           LLVM->getGeneric().isCPUStringValid(CPU.Name);
  });
  auto Subtarget = LLVM->getSubtarget(
      Known == Facts.CPUs.end() ? "" : Known->Name, spellFeatures(Features));
  std::string Text;
  printFunction(Text, Code, "sample");
  return toString(LLVM->parse(Text, *Subtarget).takeError());
}

} // namespace hwfacts::probe
