// Reads instruction sets, with their instructions and CPUs.

#include "Shuffle/Shuffles.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include "Support/Replacement.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

static constexpr unsigned MaxBits = MaxBytes * 8;
static constexpr unsigned MaxLookupRegisters = 4;
/// A `LaneRef` counts no further.
static constexpr unsigned MaxTupleBits = 256 * 8;
static constexpr unsigned MaxFeatures = sizeof(FeatureSet) * 8;

// In the order of their enumerations.
static constexpr StringLiteral ControlNames[] = {
    "NoControl", "Immediate", "IndexVector", "Predicate", "EitherWay",
    // These are predicates too, in the order of `PredicateUse`.
    "PredicateRank", "PredicateSelect"};
static constexpr StringLiteral UseNames[] = {"Bit", "Rank", "Select"};
static constexpr StringLiteral RoleNames[] = {"A", "B", "Control", "Literal"};
static constexpr StringLiteral AccessNames[] = {"None", "Load", "Store"};

StringRef getName(ControlKind Kind) {
  return ControlNames[to_underlying(Kind)];
}
StringRef getName(Role Of) { return RoleNames[to_underlying(Of)]; }
StringRef getName(PredicateUse Use) { return UseNames[to_underlying(Use)]; }
StringRef getName(AccessKind Kind) { return AccessNames[to_underlying(Kind)]; }

std::vector<std::string> ISAFact::getFeatureNames(FeatureSet Set) const {
  std::vector<std::string> Names;
  for (auto [Index, Feature] : enumerate(Features))
    if (Set >> Index & 1)
      Names.push_back(Feature.Name);
  return Names;
}

/// The enumerator that \p Def, one of a fixed set, stands for.
template <typename Enum>
static Enum readFixed(const Record *Def, ArrayRef<StringLiteral> Names,
                      StringRef Prefix = "") {
  for (auto [Index, Name] : enumerate(Names))
    if (Def->getName() == (Prefix + Name).str())
      return static_cast<Enum>(Index);
  error(Def, "'" + getDisplayName(Def) +
                 "' is not one of the schema's own; use " + Prefix +
                 join(Names, (", " + Prefix).str()));
  return {};
}

static unsigned readPowerOfTwo(const Record *Def, StringRef Field,
                               unsigned Min) {
  unsigned Value = RecordReader(Def).getInt(Field, Min, MaxBits);
  if (!Value || isPowerOf2_32(Value))
    return Value;
  error(Def, formatv("'{0}' of '{1}' is {2}; it must be a power of two", Field,
                     getDisplayName(Def), Value));
  return Min;
}

namespace {
class ISAReader {
public:
  ISAReader(const RecordKeeper &Records, const ScalarFacts &Scalars,
            const Record *Def)
      : Records(Records), Scalars(Scalars), ISA{Def} {}

  ISAFact read();

private:
  std::vector<const Record *> getMembers(StringRef Class) const;
  void readFeatures();
  FeatureSet close(FeatureFact &Feature, SmallVectorImpl<const Record *> &Path);
  FeatureFact *findFeature(const Record *Feature, const Record *User);
  FeatureSet readFeatureSet(const Record *Def, StringRef Field,
                            const Record *Owner, bool WithImplied = false);
  std::vector<Operand> readOperands(const Record *Encoding);
  FormFact readForm(const Record *Encoding, const Record *Owner);
  FormRange readForms(const Record *Owner, StringRef Field);
  void readRegisters();
  unsigned addSyntax(const Record *Def);
  void readPlatforms();
  void readInstruction(const Record *Def, AccessKind Accesses);
  unsigned readCosts(const Record *User);
  void readSynonyms();
  void readCPUs();

  const RecordKeeper &Records;
  const ScalarFacts &Scalars;
  ISAFact ISA;
  SmallPtrSet<const Record *, 16> CheckedModels;
};
} // namespace

/// The defs of \p Class that belong to this instruction set.
std::vector<const Record *> ISAReader::getMembers(StringRef Class) const {
  std::vector<const Record *> Defs = getDefs(Records, Class);
  erase_if(Defs, [&](const Record *Def) {
    return Def->getValueInit("ISA") != ISA.Def->getDefInit();
  });
  return Defs;
}

FeatureFact *ISAReader::findFeature(const Record *Feature, const Record *User) {
  for (FeatureFact &Known : ISA.Features)
    if (Known.Def == Feature)
      return &Known;
  error(User, formatv("'{0}' uses the feature '{1}', which {2} lacks",
                      getDisplayName(User), getDisplayName(Feature), ISA.Name));
  note(ISA.Def, "add it to the 'Features' of this record, or declare it as "
                "'AddedFeature<\"name\", " +
                    getDisplayName(ISA.Def) + ">'");
  return nullptr;
}

FeatureSet ISAReader::close(FeatureFact &Feature,
                            SmallVectorImpl<const Record *> &Path) {
  if (const auto *Start = find(Path, Feature.Def); Start != Path.end()) {
    std::string Cycle;
    for (const Record *Related : make_range(Start, std::as_const(Path).end()))
      Cycle += getDisplayName(Related) + " -> ";
    error(Path.back(),
          "features imply each other: " + Cycle + getDisplayName(Feature.Def));
    if (Path.back() != Feature.Def)
      note(Feature.Def, "the cycle starts here");
    return 0;
  }
  if (Feature.Implied)
    return Feature.Implied;
  Path.push_back(Feature.Def);
  FeatureSet Implied = FeatureSet(1) << (&Feature - ISA.Features.data());
  for (const Record *Def : RecordReader(Feature.Def).getDefs("Implies"))
    if (FeatureFact *Next = findFeature(Def, Feature.Def))
      Implied |= close(*Next, Path);
  Path.pop_back();
  return Feature.Implied = Implied;
}

void ISAReader::readFeatures() {
  NameSet Names("feature");
  for (const Record *Def :
       concat<const Record *>(RecordReader(ISA.Def).getDefs("Features"),
                              getMembers("AddedFeature"))) {
    // One that replaces a shipped feature is in both lists.
    if (std::ranges::count(ISA.Features, Def, &FeatureFact::Def))
      continue;
    if (ISA.Features.size() == MaxFeatures) {
      error(ISA.Def,
            formatv("{0} has more than {1} features", ISA.Name, MaxFeatures));
      break;
    }
    ISA.Features.push_back({Def, RecordReader(Def).getString("Name")});
    Names.claim(ISA.Features.back().Name, Def);
  }
  SmallVector<const Record *> Path;
  for (FeatureFact &Feature : ISA.Features)
    close(Feature, Path);
}

FeatureSet ISAReader::readFeatureSet(const Record *Def, StringRef Field,
                                     const Record *Owner, bool WithImplied) {
  FeatureSet Set = 0;
  for (const Record *Related : RecordReader(Def).getDefs(Field))
    if (const FeatureFact *Feature = findFeature(Related, Owner))
      Set |= WithImplied ? Feature->Implied
                         : FeatureSet(1) << (Feature - ISA.Features.data());
  return Set;
}

std::vector<Operand> ISAReader::readOperands(const Record *Encoding) {
  RecordReader Reader(Encoding);
  std::vector<Operand> Operands;
  for (const Record *Def : Reader.getDefs("Operands"))
    Operands.push_back({readFixed<Role>(Def, RoleNames, "Role")});
  for (const Record *Def : Reader.getDefs("Pins")) {
    RecordReader Pin(Def);
    const Record *Of = Pin.getDef("Of");
    if (!Of)
      continue;
    auto Pinned = std::ranges::find(
        Operands, readFixed<Role>(Of, RoleNames, "Role"), &Operand::Is);
    if (Pinned == Operands.end())
      error(Def, formatv("{0} pins {1}, which is not among its operands",
                         Reader.getString("Opcode"), Of->getName()));
    else
      Pinned->Pin =
          static_cast<int8_t>(Pin.getInt("Register", 0, MaxRegisterCount - 1));
  }
  return Operands;
}

FormFact ISAReader::readForm(const Record *Encoding, const Record *Owner) {
  RecordReader Reader(Encoding);
  FormFact Form{Owner, Reader.getDef("Cost"), Encoding};
  Form.Opcode = Reader.getString("Opcode");
  Form.MemoryOpcode = Reader.getString("MemoryOpcode");
  Form.SetupOpcode = Reader.getString("SetupOpcode");
  Form.Asm = Reader.getString("Asm");
  Form.Operands = readOperands(Encoding);
  auto Has = [&](Role Wanted) {
    return any_of(Form.Operands,
                  [&](Operand Listed) { return Listed.Is == Wanted; });
  };
  Form.Bits = readPowerOfTwo(Encoding, "Bits", 8);
  Form.BitsOfA = Has(Role::A) ? readPowerOfTwo(Encoding, "BitsOfA", 8) : 0;
  Form.BitsOfB = Has(Role::B) ? readPowerOfTwo(Encoding, "BitsOfB", 8) : 0;
  Form.Literal = Reader.getInt("Literal", 0, UINT8_MAX);
  Form.Registers = Reader.getInt("Registers", 4, MaxRegisterCount);
  Form.PredicatedBits = readPowerOfTwo(Encoding, "PredicatedBits", 0);
  Form.Overwrites = Reader.getBit("Overwrites");
  Form.Consecutive = Reader.getBit("Consecutive");
  Form.FromMemory = Reader.getBit("FromMemory");
  Form.IsFloat = Reader.getBit("IsFloat");
  Form.Requires = readFeatureSet(Encoding, "Requires", Owner);
  Form.Unless = readFeatureSet(Encoding, "Unless", Owner);
  Form.RegistersOfA = Reader.getInt("RegistersOfA", 1, MaxLookupRegisters);
  Form.RegistersOfResult = Reader.getInt("RegistersOfResult", 1, MaxTupleSize);
  Form.IsLoosePair = Reader.getBit("IsLoosePair");
  Form.EarlyClobber = Reader.getBit("EarlyClobber");
  Form.NeedsAlignment = Reader.getBit("NeedsAlignment");
  Form.TakesOffset = Reader.getBit("TakesOffset");
  Form.Intrinsic = Reader.getString("Intrinsic");
  Form.Mode = Reader.getString("Mode");
  Form.MaxOffset = Reader.getInt("MaxOffset", 0, UINT16_MAX);
  Form.OffsetMultiple = Reader.getInt("OffsetMultiple", 1, MaxBytes);
  Form.MaxUnscaledOffset = Reader.getInt("MaxUnscaledOffset", 0, UINT8_MAX);
  Form.SignedBits = Reader.getInt("SignedBits", 0, MaxBytes);
  Form.TakesAnyMode = Reader.getBit("TakesAnyMode");
  Form.InlineControl = Reader.getBit("InlineControl");
  Form.OtherOpcodes = Reader.getStrings("OtherOpcodes");
  if (unsigned Widest = std::max(Form.Bits, Form.BitsOfA) * Form.RegistersOfA;
      Widest > MaxBits)
    error(Owner, formatv("{0} has a tuple of {1} bits; the limit is {2}",
                         Form.Opcode, Widest, MaxBits));
  if (unsigned Widest =
          std::max(Form.Bits, Form.BitsOfA) * Form.RegistersOfResult;
      Widest > MaxTupleBits)
    error(Owner, formatv("{0} accesses {1} bits; the limit is {2}", Form.Opcode,
                         Widest, MaxTupleBits));
  return Form;
}

FormRange ISAReader::readForms(const Record *Owner, StringRef Field) {
  FormRange Range{static_cast<unsigned>(ISA.Forms.size())};
  for (const Record *Encoding : RecordReader(Owner).getDefs(Field)) {
    ISA.Forms.push_back(readForm(Encoding, Owner));
    ++Range.Count;
  }
  return Range;
}

void ISAReader::readRegisters() {
  for (const Record *Def : RecordReader(ISA.Def).getDefs("Registers"))
    ISA.Registers.push_back(
        {Def, readPowerOfTwo(Def, "Bits", 64),
         RecordReader(Def).getString("Prefix"),
         readFeatureSet(Def, "Requires", Def), readForms(Def, "Copy"),
         readForms(Def, "Load"), readForms(Def, "Store"),
         RecordReader(Def).getString("Release"), readForms(Def, "LoadInline"),
         readForms(Def, "LoadAligned")});
  sort(ISA.Registers, [](const RegisterFact &X, const RegisterFact &Y) {
    return std::pair(X.Bits, X.Def->getID()) <
           std::pair(Y.Bits, Y.Def->getID());
  });
}

/// The index of the `Syntax` \p Def, which it reads if need be.
unsigned ISAReader::addSyntax(const Record *Def) {
  for (auto [Index, Known] : enumerate(ISA.Syntaxes))
    if (Known->Def == Def)
      return Index;
  ISA.Syntaxes.push_back(readSyntax(Def));
  return ISA.Syntaxes.size() - 1;
}

void ISAReader::readPlatforms() {
  if (const Record *Def = RecordReader(ISA.Def).getDef("Assembly"))
    addSyntax(Def);
  NameSet Names("platform");
  for (const Record *Def : RecordReader(ISA.Def).getDefs("Platforms"))
    if (const Record *Style = RecordReader(Def).getDef("Assembly"))
      for (const std::string &Name : RecordReader(Def).getStrings("Names")) {
        Names.claim(Name, Def);
        ISA.Platforms.push_back({Name, addSyntax(Style)});
      }
}

/// Settles how \p Of reads its control. False after reporting that it cannot.
static bool readControl(InstructionFact &Of, unsigned LaneBits) {
  if (int Use =
          to_underlying(Of.Control) - to_underlying(ControlKind::EitherWay);
      Use > 0) {
    Of.Control = ControlKind::Predicate;
    Of.Reads = static_cast<PredicateUse>(Use);
  }
  if (Of.Accesses == AccessKind::None)
    Of.ControlBits = readPowerOfTwo(Of.Def, "ControlBits", 0);
  if (!Of.ControlBits || (Of.Control == ControlKind::IndexVector &&
                          Of.ControlBits > LaneBits && Of.ControlBits <= 64))
    return true;
  error(Of.Def, "'" + getDisplayName(Of.Def) +
                    "' has 'ControlBits', which needs an IndexVector, "
                    "and must be wider than a lane and at most 64");
  return false;
}

void ISAReader::readInstruction(const Record *Def, AccessKind Accesses) {
  unsigned Errors = ErrorsPrinted;
  RecordReader Reader(Def);
  uint16_t LaneBits = readPowerOfTwo(Def, "LaneBits", 8);
  bool IsAccess = Accesses != AccessKind::None;
  uint16_t BlockBits = IsAccess ? 0 : readPowerOfTwo(Def, "BlockBits", 0);
  const Record *Control = Reader.getDef("Controlled");
  const DagInit *Dag = Reader.getDag("Map");
  std::optional<LaneExpr> Map = Dag ? LaneExpr::read(Dag, Def) : std::nullopt;
  FormRange Range = readForms(Def, "Encodings");
  if (!Range.Count)
    error(Def, "'" + getDisplayName(Def) + "' has no encoding");
  if (!Map || ErrorsPrinted != Errors)
    return;

  unsigned Index = ISA.Instructions.size();
  ISA.Instructions.push_back(
      {Def, readFixed<ControlKind>(Control, ControlNames), std::move(*Map),
       Reader.getCitation("From"), Accesses,
       !IsAccess && Reader.getBit("AbsorbsOnes"), ISA.ClearsAbove});
  if (!readControl(ISA.Instructions.back(), LaneBits))
    return;
  MutableArrayRef<FormFact> Forms =
      MutableArrayRef(ISA.Forms).slice(Range.First, Range.Count);
  size_t FirstOperation = ISA.Operations.size();
  for (FormFact &Form : Forms) {
    if (Form.Bits < std::max(LaneBits, BlockBits) ||
        (BlockBits && BlockBits < LaneBits))
      return error(
          Def,
          formatv(
              "'{0}' has lanes of {1} bits in blocks of {2}, which do not fit "
              "the {3} bits of {4}",
              getDisplayName(Def), LaneBits, BlockBits ? BlockBits : Form.Bits,
              Form.Bits, Form.Opcode));
    Geometry Sizes{
        LaneBits, BlockBits,
        static_cast<uint16_t>(Form.Bits * Form.RegistersOfResult),
        static_cast<uint16_t>(Form.BitsOfA * (IsAccess ? Form.RegistersOfResult
                                                       : Form.RegistersOfA)),
        static_cast<uint16_t>(Form.BitsOfB)};
    size_t Found = FirstOperation;
    while (Found != ISA.Operations.size() &&
           ISA.Operations[Found].Sizes != Sizes)
      ++Found;
    if (Found == ISA.Operations.size() &&
        !analyze(ISA.Instructions[Index],
                 ISA.Operations.emplace_back(OperationFact{Index, Sizes})))
      return;
    Form.Operation = Found;
  }
  std::vector<FormFact> Listed = Forms;
  FormFact *Next = Forms.begin();
  for (size_t I = FirstOperation; I != ISA.Operations.size(); ++I)
    Next = copy_if(Listed, Next,
                   [&](const FormFact &Form) { return Form.Operation == I; });
}

void ISAReader::readSynonyms() {
  for (const Record *Def : RecordReader(ISA.Def).getDefs("Synonyms")) {
    std::string Opcode(RecordReader(Def).getString("Opcode"));
    std::string Of(RecordReader(Def).getString("Of"));
    auto Found = find_if(ISA.Forms, [&](const FormFact &Form) {
      return Form.Opcode == Of && Form.Owner->isSubClassOf("Instruction");
    });
    if (Found == ISA.Forms.end())
      error(ISA.Def, Twine(Opcode) + " is a synonym of " + Of +
                         ", which no instruction of " + ISA.Name + " has");
    else
      ISA.Synonyms.emplace_back(Opcode, Found - ISA.Forms.begin());
  }
}

/// The index of the cost model that \p User names.
unsigned ISAReader::readCosts(const Record *User) {
  const Record *Model = RecordReader(User).getDef("Costs");
  for (auto [Index, Item] : enumerate(ISA.CostModels))
    if (Item.Def == Model)
      return Index;
  ISA.CostModels.push_back(
      Model ? readCostModel(Model, ISA.Forms, CheckedModels) : CostModelFact{});
  return ISA.CostModels.size() - 1;
}

void ISAReader::readCPUs() {
  std::vector<const Record *> Generic = getMembers("GenericCosts");
  if (Generic.empty())
    error(ISA.Def, ISA.Name + " needs a 'GenericCosts' record");
  else
    ISA.GenericCosts = readCosts(Generic[0]);
  if (Generic.size() > 1) {
    error(Generic[1], ISA.Name + " already has generic costs");
    note(Generic[0], "they are declared here");
  }
  for (const Record *Def : getMembers("CPU")) {
    RecordReader Reader(Def);
    ISA.CPUs.push_back(
        {Def, Reader.getString("Name"), getAliases(Def),
         readFeatureSet(Def, "Features", Def, /*WithImplied=*/true),
         readCosts(Def), Reader.getCitation("From")});
  }
}

ISAFact ISAReader::read() {
  RecordReader Reader(ISA.Def);
  ISA.Name = Reader.getString("Name");
  ISA.MergingSuffix = Reader.getString("MergingSuffix");
  ISA.ZeroingSuffix = Reader.getString("ZeroingSuffix");
  if (Reader.isSet("InLLVM"))
    ISA.InLLVM = readMachineIR(Reader.getDef("InLLVM"));
  readPlatforms();
  ISA.Source = Reader.getCitation("From");
  ISA.BlockBits = readPowerOfTwo(ISA.Def, "BlockBits", 0);
  ISA.ClearsAbove = Reader.getBit("ClearsAbove");
  ISA.CountsBeats = Reader.getBit("CountsBeats");
  ISA.IsBigEndian = Reader.getBit("IsBigEndian");
  for (const Record *Def : Reader.getDefs("Elements"))
    if (const ScalarFact *Element = Scalars.find(Def))
      ISA.Elements.push_back(Element);
  readFeatures();
  readRegisters();
  ISA.LoadPredicate = readForms(ISA.Def, "LoadPredicate");
  if (Reader.isSet("SetMode")) {
    ISA.SetMode = {static_cast<unsigned>(ISA.Forms.size()), 1};
    ISA.Forms.push_back(readForm(Reader.getDef("SetMode"), ISA.Def));
  }
  for (const Record *Def : getMembers("Instruction"))
    readInstruction(Def, AccessKind::None);
  ISA.FirstAccessForm = ISA.Forms.size();
  ISA.FirstAccessOperation = ISA.Operations.size();
  for (const Record *Def : getMembers("LaneAccess"))
    readInstruction(Def, Def->isSubClassOf("LaneStore") ? AccessKind::Store
                                                        : AccessKind::Load);
  if (Reader.isSet("InSource")) {
    unsigned Errors = ErrorsPrinted;
    ISA.InSource = readDialect(Reader.getDef("InSource"), ISA);
    if (ErrorsPrinted == Errors)
      checkDialect(*ISA.InSource, ISA);
  }
  readSynonyms();
  readCPUs();
  assignResources(ISA);
  return std::move(ISA);
}

ShuffleFacts readShuffles(const RecordKeeper &Records,
                          const ScalarFacts &Scalars) {
  for (StringRef Class : {"Instruction", "LaneAccess", "CPU", "GenericCosts"})
    for (const Record *Def : getDefs(Records, Class))
      RecordReader(Def).getDef("ISA");

  ShuffleFacts Facts;
  NameSet ISANames("instruction set"), CPUNames("CPU");
  for (const Record *Def : getDefs(Records, "InstructionSet")) {
    const ISAFact &ISA =
        Facts.ISAs.emplace_back(ISAReader(Records, Scalars, Def).read());
    ISANames.claim(ISA.Name, Def);
    for (const CPUFact &CPU : ISA.CPUs) {
      if (StringRef(CPU.Name).equals_insensitive("native"))
        error(CPU.Def,
              "'native' stands for the host; give the CPU another name");
      CPUNames.claim(CPU.Name, CPU.Def);
      for (const std::string &Alias : CPU.Aliases)
        CPUNames.claim(Alias, CPU.Def);
    }
    checkISA(ISA);
  }
  return Facts;
}

} // namespace hwfacts::gen
