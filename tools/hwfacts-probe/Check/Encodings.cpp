// Compares each encoding's assembly with its opcode, operands and features.

#include "Check/Checks.h"
#include "Support/RecordReader.h"
#include <set>

using namespace llvm;
using namespace hwfacts::gen;
using namespace hwfacts::shuffle;

namespace hwfacts::probe {

static constexpr StringLiteral AnImmediate = "an immediate",
                               TheMemory = "memory";

/// Whether \p Register is a pointer argument.
static bool isPointer(const Architecture &Arch, MCRegister Register) {
  std::string Name =
      StringRef(Arch.LLVM->getRegisters().getName(Register)).lower();
  const Syntax &Style = Arch.getSyntax();
  return StringRef(Style.Sources).contains(Name) ||
         StringRef(Style.Results).contains(Name);
}

/// How the operands of \p Parsed differ from the `Operands` of \p Of, which the
/// plugin goes by; empty if they do not.
static std::string compareOperands(const Architecture &Arch, const Form &Of,
                                   const MCInst &Parsed) {
  Instruction Sample =
      Arch.makeInstruction({&Of}, Arch.assignHighest(Of, MaxRegisterCount));
  const MCInstrDesc &Desc =
      Arch.LLVM->getInstructions().get(Parsed.getOpcode());
  bool IsTied = Desc.getNumOperands() > 1 &&
                Desc.getOperandConstraint(1, MCOI::TIED_TO) == 0;
  if (IsTied != Of.Overwrites)
    return formatv(
        "its result {0} its first operand, so 'Overwrites' must be {1}",
        IsTied ? "replaces" : "does not replace", IsTied);

  // One control may be several of LLVM's immediates, so only the last counts.
  SmallSetVector<StringRef, 4> Ours, Theirs;
  std::map<unsigned, StringRef> Names;
  for (const Operand &Taken : Of.Operands) {
    auto [At, Name] = Taken.Is == Role::A   ? std::pair(Sample.A, "<a>")
                      : Taken.Is == Role::B ? std::pair(Sample.B, "<b>")
                                            : std::pair(Sample.Control, "<c>");
    if (Taken.Is == Role::Literal || At.Is == Place::Immediate)
      Ours.insert(AnImmediate);
    else if (At.Is == Place::Source || At.Is == Place::Result)
      Ours.insert(TheMemory);
    // LLVM has no operand for a pinned register.
    else if (Taken.Pin < 0)
      Ours.insert(Names[At.Number] = Name);
  }
  bool IsAccess = Ours.contains(TheMemory);
  for (auto [Taken, Kind] :
       drop_begin(zip(Parsed, Desc.operands()), Desc.getNumDefs())) {
    if (IsAccess && (Kind.OperandType == MCOI::OPERAND_MEMORY ||
                     (Taken.isReg() && Taken.getReg() &&
                      isPointer(Arch, Taken.getReg())))) {
      Theirs.insert(TheMemory);
    } else if (!Taken.isReg()) {
      // Otherwise it is part of an address, or is fixed by the assembly.
      Theirs.remove(AnImmediate);
      if (Ours.contains(AnImmediate))
        Theirs.insert(AnImmediate);
    } else if (auto Named = Names.find(
                   Arch.LLVM->getRegisters().getEncodingValue(Taken.getReg()));
               Named != Names.end()) {
      Theirs.insert(Named->second);
      // It has one for a pair.
      if (Of.Consecutive && Named->second == "<a>")
        Theirs.insert("<b>");
    } else if (!IsAccess && Taken.getReg()) {
      Theirs.insert("another register");
    }
  }
  if (Ours == Theirs)
    return "";
  return formatv("LLVM's operands are [{0}], but 'Operands' has [{1}]",
                 join(Theirs, ", "), join(Ours, ", "));
}

/// How the instructions \p Parsed differ from the opcode of \p Of.
static std::string compareOpcode(const Architecture &Arch, Variant Of,
                                 ArrayRef<MCInst> Parsed) {
  const Form &What = *Of.Of;
  const MCInstrDesc *Claimed = Arch.LLVM->findOpcode(Arch.getOpcode(Of));
  if (Parsed.empty())
    return "its assembly has no instruction";
  StringRef Actual =
      Arch.LLVM->getInstructions().getName(Parsed.back().getOpcode());
  if (!Claimed)
    return formatv("LLVM has no such opcode; its assembly is {0}", Actual);
  if (!What.SetupOpcode.empty() && !Arch.LLVM->findOpcode(What.SetupOpcode))
    return formatv("LLVM has no opcode {0}", What.SetupOpcode);
  // Only the code generator knows what one of those becomes.
  if (Claimed->isPseudo())
    return "";
  if (Claimed->getOpcode() != Parsed.back().getOpcode())
    return formatv("its assembly is {0}", Actual);
  bool IsPlain = What.Does && !Of.ReadsMemory && Of.Mask == Masking::None;
  return IsPlain ? compareOperands(Arch, What, Parsed.back()) : "";
}

static std::string nameFeatures(const Architecture &Arch, FeatureSet Features) {
  // Those that another implies go without saying.
  FeatureSet Highest = Features;
  for (auto [Index, Feature] : enumerate(Arch.Facts.Features))
    if (Features >> Index & 1)
      Highest &= ~Feature.Implied | FeatureSet(1) << Index;
  return join(Arch.Facts.getFeatureNames(Highest), " and ");
}

/// The numbers, from 0, of the \p Lines that the `StrictAssembler` \p Def
/// refuses for a CPU with \p Features.
static Expected<std::set<size_t>> findRefused(const Architecture &Arch,
                                              const Record *Def,
                                              StringRef Lines,
                                              FeatureSet Features) {
  RecordReader Reader(Def);
  std::vector<std::string> Renamings = Reader.getStrings("Renamings"),
                           Command = Reader.getStrings("Command");
  std::string Spelt;
  for (const std::string &Name : Arch.Facts.getFeatureNames(Features)) {
    Spelt += '+';
    size_t At = 0;
    while (At + 1 < Renamings.size() && Renamings[At] != Name)
      At += 2;
    Spelt += At + 1 < Renamings.size() ? Renamings[At + 1] : Name;
  }
  for (std::string &Word : Command)
    Word = fillIn(Word, "features", Spelt);
  Expected<Transcript> Run = runProgram(Command, Lines);
  if (!Run)
    return Run.takeError();
  std::set<size_t> Refused;
  for (StringRef Message : split(Run->Text, '\n')) {
    auto [Line, Rest] = Message.split(':').second.split(':');
    if (size_t Number = 0; to_integer(Line, Number) &&
                           Rest.trim().starts_with_insensitive("error"))
      Refused.insert(Number - 1);
  }
  if (Refused.empty() && !Run->Fault.empty())
    return createStringError(StringRef(Run->Text).trim().split('\n').first);
  return Refused;
}

/// The `StrictAssembler` \p Def must take each of \p Variants with the features
/// that it requires, and with no single feature that falls short of them.
static void checkFeatures(const Architecture &Arch, const Record *Def,
                          ArrayRef<Variant> Variants, Report &Found) {
  std::string Lines;
  SetVector<FeatureSet, std::vector<FeatureSet>, std::set<FeatureSet>> Sets;
  for (Variant Of : Variants) {
    std::string Sample = Arch.printSample(Of);
    StringRef Text = StringRef(Sample).rtrim();
    (Lines += Text.substr(Text.rfind('\n') + 1)) += '\n';
    Sets.insert(Arch.complete(Of.Of->Requires));
  }
  for (const FeatureFact &Feature : Arch.Facts.Features)
    Sets.insert(Arch.complete(Feature.Implied));

  std::vector<std::string> Faults(Variants.size()), Obstacles(Variants.size());
  for (FeatureSet Features : Sets) {
    Expected<std::set<size_t>> Refused =
        findRefused(Arch, Def, Lines, Features);
    std::string Obstacle = toString(Refused.takeError());
    for (auto [Index, Of] : enumerate(Variants)) {
      FeatureSet Requires = Arch.complete(Of.Of->Requires);
      bool IsAllowed = !(Requires & ~Features);
      if (!Obstacle.empty() && Requires == Features)
        Obstacles[Index] = Obstacle;
      // A form that reads memory may be older than the one that it is listed
      // with.
      if (Of.ReadsMemory && !IsAllowed)
        continue;
      if (Obstacle.empty() && Faults[Index].empty() &&
          IsAllowed == Refused->contains(Index))
        Faults[Index] =
            formatv("the assembler {0} it with {1}, but it requires {2}",
                    IsAllowed ? "refuses" : "takes",
                    nameFeatures(Arch, Features), nameFeatures(Arch, Requires));
    }
  }
  for (auto [Of, Fault, Obstacle] : zip_equal(Variants, Faults, Obstacles))
    if (!Fault.empty())
      Found.fail(Arch.getFact(*Of.Of).Owner, Arch.getOpcode(Of), Fault);
    else if (!Obstacle.empty())
      Found.skip(Arch.getOpcode(Of),
                 "the assembler that knows features does not run (" + Obstacle +
                     ")");
    else
      Found.pass(Arch.Facts.Name + " opcodes need the features that they say");
}

/// The registers that a sample takes, beside one for a pin.
static unsigned countRegisters(const Form &Of) {
  return 2U + Of.RegistersOfA + Of.RegistersOfResult;
}

/// Why the load or the store \p Of does not assemble at some offset that a plan
/// can give it; empty if it does.
static std::string findOffsetFault(const Architecture &Arch, Variant Of) {
  FormKind Kind = Arch.getKind(*Of.Of);
  if (Kind != FormKind::Load && Kind != FormKind::Store)
    return "";
  Function Code{&Arch.getRegisters().front(), /*TakesPointers=*/true};
  Assignment With = Arch.assignHighest(*Of.Of, MaxRegisterCount);
  for (unsigned Power = 2; Power <= MaxRegisters * Of.Of->Bits / 8; Power *= 2)
    for (unsigned Offset : {Power / 2, Power - 1}) {
      With.Offset = Offset;
      Code.Body.push_back(Arch.makeInstruction(Of, With));
    }
  return Arch.findAssemblyFault(Code, Arch.complete(Of.Of->Requires));
}

std::vector<Variant> checkEncodings(const Records &Read,
                                    const Architecture &Arch, Report &Found) {
  std::vector<Variant> Assembled;
  for (const Form &Of : Arch.getForms()) {
    const Record *Owner = Arch.getFact(Of).Owner;
    if (!Found.covers(Owner) || Arch.getKind(Of) == FormKind::SetMode)
      continue;
    if (!Arch.LLVM || Of.Registers <= countRegisters(Of)) {
      Found.skip(StringRef(Of.Opcode),
                 Arch.LLVM ? "its operands cannot each have a register"
                           : "LLVM does not know " + Arch.Facts.Name);
      continue;
    }
    auto Subtarget = Arch.LLVM->getSubtarget(
        "", Arch.spellFeatures(Arch.complete(Of.Requires)));
    for (Variant As : Arch.getVariants(Of)) {
      // Only the plugin goes by opcodes. Without it, the assembly need only be
      // legal in a function.
      bool HasOpcodes = Arch.Facts.InLLVM.has_value();
      std::string Sample = Arch.printSample(As, /*InFunction=*/!HasOpcodes);
      Expected<std::vector<MCInst>> Parsed =
          Arch.LLVM->parse(Sample, *Subtarget);
      if (!Parsed) {
        Found.fail(Owner, Arch.getOpcode(As),
                   "LLVM cannot assemble " + toString(Parsed.takeError()));
      } else if (std::string Fault =
                     HasOpcodes ? compareOpcode(Arch, As, *Parsed) : "";
                 !Fault.empty()) {
        Found.fail(Owner, Arch.getOpcode(As), Fault);
      } else if (Fault = findOffsetFault(Arch, As); !Fault.empty()) {
        Found.fail(Owner, Arch.getOpcode(As),
                   "LLVM cannot assemble " + Fault +
                       "; see its 'MaxOffset' and 'OffsetMultiple', and the "
                       "syntax's 'AddOffset'");
      } else {
        Found.pass(Arch.Facts.Name + (HasOpcodes
                                          ? " opcodes match their assembly"
                                          : " encodings assemble"));
        Assembled.push_back(As);
      }
    }
  }
  if (std::vector<const Record *> Strict =
          Read.getDefs("StrictAssembler", Arch.Facts);
      !Strict.empty() && !Assembled.empty())
    checkFeatures(Arch, Strict.front(), Assembled, Found);
  return Assembled;
}

} // namespace hwfacts::probe
