// -gen-shuffles: the lane maps, forms, dispatch and prices of each instruction
// set.

#include "Shuffle/Shuffles.h"
#include "Support/Annotations.h"
#include "Support/CppText.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

/// \p Name with nothing but letters and digits, to end an identifier.
static std::string toIdentifier(StringRef Name) {
  std::string Identifier;
  copy_if(Name, std::back_inserter(Identifier), isAlnum);
  return Identifier;
}

/// The items of a braced list, as many to a line as fit.
template <typename Range> static std::string fill(const Range &Items) {
  std::string Text;
  size_t LineStart = 0;
  for (const auto &Item : Items) {
    if (Text.size() - LineStart > 88) {
      Text += "\n   ";
      LineStart = Text.size();
    }
    Text += formatv(" {0},", Item).str();
  }
  return Text;
}

namespace {
/// Arrays that many rows share, each emitted once.
class ArrayPool {
public:
  ArrayPool(StringRef Type, StringRef Stem) : Type(Type), Stem(Stem) {}

  /// An expression for a span of \p Items.
  std::string add(const std::string &Items) {
    if (Items.empty())
      return "{}";
    return Arrays.try_emplace(Items, (Stem + Twine(Arrays.size())).str())
        .first->second;
  }

  void emit(raw_ostream &OS) const {
    for (const auto &[Items, Name] : Arrays)
      OS << formatv("inline constexpr {0} {1}[] = {{{2} };\n", Type, Name,
                    Items);
    OS << "\n";
  }

private:
  StringRef Type, Stem;
  MapVector<std::string, std::string, std::map<std::string, unsigned>> Arrays;
};

class ISAEmitter {
public:
  ISAEmitter(const ISAFact &ISA, raw_ostream &OS) : ISA(ISA), OS(OS) {}

  void emit() {
    emitFeatures();
    emitLaneMaps();
    emitOperations();
    emitForms();
    emitRegisters();
    emitPlatforms();
    emitDispatch();
    for (auto [Index, Model] : enumerate(ISA.CostModels))
      emitCostModel(Index, Model);
    emitInstructionSet();
  }

private:
  std::string nameFeature(size_t Index) const {
    return formatv("F{0}_{1}", Index, toIdentifier(ISA.Features[Index].Name));
  }
  std::string nameFeatures(FeatureSet Set) const {
    SmallVector<std::string> Names;
    for (; Set; Set &= Set - 1)
      Names.push_back(nameFeature(countr_zero(Set)));
    return Names.empty() ? "0" : join(Names, " | ");
  }
  std::string nameMap(size_t Index) const {
    return formatv("map{0}_{1}", Index,
                   toIdentifier(getDisplayName(ISA.Instructions[Index].Def)));
  }
  static std::string nameForms(FormRange Range) {
    return formatv("{{Forms + {0}, {1}}", Range.First, Range.Count);
  }

  void emitFeatures();
  void emitLaneMaps();
  void emitOperations();
  void emitForm(const FormFact &Form, StringRef Operands);
  void emitForms();
  void emitRegisters();
  void emitPlatforms();
  void emitDispatch();
  void emitCostModel(size_t Index, const CostModelFact &Model);
  void emitInstructionSet();

  const ISAFact &ISA;
  raw_ostream &OS;
};
} // namespace

void ISAEmitter::emitFeatures() {
  for (size_t I = 0; I != ISA.Features.size(); ++I)
    OS << formatv("inline constexpr FeatureSet {0} = FeatureSet(1) << {1};\n",
                  nameFeature(I), I);
  OS << formatv("\ninline constexpr std::array<Feature, {0}> Features = {{{{\n",
                ISA.Features.size());
  for (const FeatureFact &Feature : ISA.Features)
    OS << formatv("    {0}\n    {{.Name = {1}, .Implied = {2}},\n",
                  nameRecord(Feature.Def), quote(Feature.Name),
                  nameFeatures(Feature.Implied) + spellOwnFields(Feature.Def));
  OS << "}};\n\n";
}

void ISAEmitter::emitLaneMaps() {
  for (auto [Index, Instruction] : enumerate(ISA.Instructions))
    OS << formatv("{0}\nconstexpr LaneSource {1}([[maybe_unused]] const "
                  "LaneQuery &At) {{\n"
                  "  return {2};\n}\n\n",
                  nameRecord(Instruction.Def), nameMap(Index),
                  Instruction.Map.toCpp());
}

void ISAEmitter::emitOperations() {
  ArrayPool Controls("int16_t", "Controls");
  for (const OperationFact &Op : ISA.Operations)
    Controls.add(fill(Op.Controls));
  Controls.emit(OS);

  OS << "inline constexpr Operation Operations[] = {\n";
  for (const OperationFact &Op : ISA.Operations) {
    const InstructionFact &Instruction = ISA.Instructions[Op.Instruction];
    OS << formatv("    {{.Name = {0},\n     .Sizes = {{.LaneBits = {1}, "
                  ".BlockBits = {2}, "
                  ".Bits = {3}, .BitsOfA = {4}, .BitsOfB = {5}},\n",
                  quote(getDisplayName(Instruction.Def)), Op.Sizes.LaneBits,
                  Op.Sizes.BlockBits, Op.Sizes.Bits, Op.Sizes.BitsOfA,
                  Op.Sizes.BitsOfB);
    OS << formatv(
        "     .Control = ControlKind::{0}, .Map = {1}, .Controls = {2},\n"
        "     .Source = {3}",
        getName(Instruction.Control), nameMap(Op.Instruction),
        Controls.add(fill(Op.Controls)),
        quote(Instruction.Source) + spellAnnotations(Instruction.Def));
    if (Instruction.Accesses != AccessKind::None)
      OS << ", .Accesses = AccessKind::" << getName(Instruction.Accesses);
    OS << (ISA.ClearsAbove ? "" : ", .ClearsAbove = false")
       << (Instruction.AbsorbsOnes ? ", .AbsorbsOnes = true" : "");
    if (Instruction.isIrregular())
      OS << formatv(", .ControlBits = {0}, .Reads = PredicateUse::{1}",
                    Instruction.ControlBits, getName(Instruction.Reads));
    OS << "},\n";
  }
  OS << "};\n\n";
}

void ISAEmitter::emitForm(const FormFact &Form, StringRef Operands) {
  auto Optional = [&](StringRef Field, bool IsSet, const auto &Value) {
    if (IsSet)
      OS << formatv(", .{0} = {1}", Field, Value);
  };
  OS << "    {.Opcode = " << quote(Form.Opcode);
  Optional("MemoryOpcode", !Form.MemoryOpcode.empty(),
           quote(Form.MemoryOpcode));
  Optional("SetupOpcode", !Form.SetupOpcode.empty(), quote(Form.SetupOpcode));
  OS << ", .Asm = " << quote(Form.Asm) << ",\n     ";
  if (Form.Operation)
    OS << ".Does = &Operations[" << *Form.Operation << "], ";
  OS << ".Bits = " << Form.Bits << ", .Operands = " << Operands;
  Optional("Literal", Form.Literal, Form.Literal);
  OS << ", .Registers = " << Form.Registers;
  Optional("PredicatedBits", Form.PredicatedBits, Form.PredicatedBits);
  Optional("Overwrites", Form.Overwrites, true);
  Optional("Consecutive", Form.Consecutive, true);
  Optional("FromMemory", Form.FromMemory, true);
  Optional("IsFloat", Form.IsFloat, true);
  OS << ",\n     .Requires = " << nameFeatures(Form.Requires);
  Optional("Unless", Form.Unless, nameFeatures(Form.Unless));
  Optional("AbsentFrom", Form.AbsentFrom, unsigned(Form.AbsentFrom));
  Optional("RegistersOfA", Form.RegistersOfA != 1, Form.RegistersOfA);
  Optional("RegistersOfResult", Form.RegistersOfResult != 1,
           Form.RegistersOfResult);
  Optional("IsLoosePair", Form.IsLoosePair, true);
  Optional("EarlyClobber", Form.EarlyClobber, true);
  Optional("NeedsAlignment", Form.NeedsAlignment, true);
  Optional("TakesOffset", !Form.TakesOffset, false);
  Optional("Intrinsic", !Form.Intrinsic.empty(), quote(Form.Intrinsic));
  Optional("Mode", !Form.Mode.empty(), quote(Form.Mode));
  Optional("MaxOffset", Form.MaxOffset != UINT16_MAX, Form.MaxOffset);
  Optional("OffsetMultiple", Form.OffsetMultiple != 1, Form.OffsetMultiple);
  Optional("MaxUnscaledOffset", Form.MaxUnscaledOffset, Form.MaxUnscaledOffset);
  Optional("TakesAnyMode", Form.TakesAnyMode, true);
  Optional("InlineControl", Form.InlineControl, true);
  Optional("SignedBits", Form.SignedBits, Form.SignedBits);
  OS << "},\n";
}

void ISAEmitter::emitForms() {
  ArrayPool Pool("Operand", "Operands");
  std::vector<std::string> Operands;
  Operands.reserve(ISA.Forms.size());
  for (const FormFact &Form : ISA.Forms)
    Operands.push_back(
        Pool.add(fill(map_range(Form.Operands, [](Operand Listed) {
          return formatv("{{Role::{0}{1}}", getName(Listed.Is),
                         Listed.Pin < 0 ? ""
                                        : ", " + std::to_string(Listed.Pin))
              .str();
        }))));
  Pool.emit(OS);

  OS << "inline constexpr Form Forms[] = {\n";
  const Record *Owner = nullptr;
  for (auto [Form, List] : zip_equal(ISA.Forms, Operands)) {
    if (std::exchange(Owner, Form.Owner) != Form.Owner)
      OS << "    " << nameRecord(Owner) << "\n";
    emitForm(Form, List);
  }
  OS << "};\n\n";
}

void ISAEmitter::emitRegisters() {
  OS << "inline constexpr RegisterClass Registers[] = {\n";
  for (const RegisterFact &Class : ISA.Registers)
    OS << formatv(
        "    {0}\n    {{.Bits = {1}, .Prefix = {2}, .Requires = {3},\n"
        "     .Copy = {4}, .Load = {5}, .Store = {6}, .Release = {7},\n     "
        ".LoadInline = {8}, .LoadAligned = {9}},\n",
        nameRecord(Class.Def), Class.Bits, quote(Class.Prefix),
        nameFeatures(Class.Requires), nameForms(Class.Copy),
        nameForms(Class.Load), nameForms(Class.Store), quote(Class.Release),
        nameForms(Class.LoadInline), nameForms(Class.LoadAligned));
  OS << "};\n\n";
}

void ISAEmitter::emitPlatforms() {
  for (auto [Index, Style] : enumerate(ISA.Syntaxes))
    emitSyntax(*Style, "Assembly" + utostr(Index), OS);
  OS << formatv("inline constexpr std::array<Platform, {0}> Platforms = {{{{\n",
                ISA.Platforms.size());
  for (const PlatformFact &Named : ISA.Platforms)
    OS << formatv("    {{{0}, &Assembly{1}},\n", quote(Named.Name),
                  Named.Syntax);
  OS << "}};\n\n";
}

void ISAEmitter::emitDispatch() {
  OS << "inline constexpr VectorType Types[] = {\n";
  for (auto [Index, Class] : enumerate(ISA.Registers)) {
    OS << "    " << nameRecord(Class.Def) << "\n";
    for (const ScalarFact *Element : ISA.Elements) {
      unsigned Lanes = Class.Bits / Element->StorageBits;
      OS << formatv("    {{{0}, {1}, {2}, &Registers[{3}]},\n",
                    quote("v" + std::to_string(Lanes) + Element->Name),
                    referTo(*Element), Lanes, Index);
    }
  }
  OS << "};\n\n";
}

void ISAEmitter::emitCostModel(size_t Index, const CostModelFact &Model) {
  MapVector<Cost, size_t, std::map<Cost, unsigned>> Rows;
  auto GetRow = [&](const Cost &Price) {
    return Rows.try_emplace(Price, Rows.size()).first->second;
  };
  std::vector<std::string> RowsOfForm;
  MapVector<const Record *, size_t> Origins;
  for (auto [Costs, Origin] : zip_equal(Model.Costs, Model.Origins)) {
    size_t Plain = GetRow(Costs[0]);
    RowsOfForm.push_back(
        formatv("{{{0}, {1}, {2}}", Plain, GetRow(Costs[1]),
                Origins.try_emplace(Origin, Origins.size()).first->second));
  }
  size_t Merging = GetRow(Model.Merging);
  // A guess that a base's prices apply makes each of them a guess.
  auto Cite = [&](const Record *Origin) {
    RecordReader Reader(Origin);
    return formatv("{{{0}, {1}}", quote(Reader.getCitation("From")),
                   isVerified(Origin) && isVerified(Model.Def))
        .str();
  };
  OS << formatv("inline constexpr PriceSource Sources{0}[] = {{\n   {1}\n};\n",
                Index, fill(map_range(make_first_range(Origins), Cite)));
  OS << nameRecord(Model.Def)
     << formatv("\ninline constexpr std::string_view Resources{0}[] = {{\n   "
                "{1}\n};\ninline constexpr Cost Prices{0}[] = {{\n",
                Index, fill(map_range(Model.Resources, quote)));
  for (const auto &[Price, Number] : Rows)
    OS << formatv("    {{.MicroOps = {0}, .Busy = {1}, .Latency = {2}, .Use = "
                  "{{{3:$[, ]}}}, // {4}\n",
                  Price.MicroOps, Price.Busy, Price.Latency,
                  make_range(Price.Use.begin(),
                             Price.Use.begin() + Model.Resources.size()),
                  Number);
  OS << formatv(
      "};\ninline constexpr CostModel::Rows RowsOfForm{0}[] = {{\n   "
      "{1}\n};\ninline constexpr CostModel Costs{0} = {{\n"
      "    .Name = {2}, .Resources = Resources{0}, .Prices = Prices{0}, "
      ".Sources = Sources{0}, .RowsOfForm = RowsOfForm{0},\n"
      "    .IssueWidth = {3}, .EliminatesCopies = {4}, "
      ".CacheLineBytes = {5}, .MergingRow = {6}, .Source = {7}};\n\n",
      Index, fill(RowsOfForm), quote(getDisplayName(Model.Def)),
      Model.IssueWidth, Model.EliminatesCopies, Model.CacheLineBytes, Merging,
      quote(Model.Source) + spellAnnotations(Model.Def));
}

void ISAEmitter::emitInstructionSet() {
  if (ISA.InLLVM)
    emitMachineIR(*ISA.InLLVM, OS);
  if (ISA.InSource)
    emitDialect(*ISA.InSource, OS);
  OS << formatv("inline constexpr std::array<Synonym, {0}> Synonyms = {{{{\n",
                ISA.Synonyms.size());
  for (const auto &[Opcode, Form] : ISA.Synonyms)
    OS << formatv("    {{{0}, &Forms[{1}]},\n", quote(Opcode), Form);
  OS << "}};\n\n";

  OS << formatv(
      "{0}\ninline constexpr InstructionSet ISA = {{\n"
      "    .Name = {1}, .Features = Features, .Registers = Registers, .Types = "
      "Types,\n"
      "    .Operations = {{Operations, {7}}, .Forms = {{Forms, {8}}, .Accesses "
      "= {9},\n"
      "    .LoadPredicate = {2},\n"
      "    .MergingSuffix = {3}, .ZeroingSuffix = {4}, .Synonyms = Synonyms,\n"
      "    .Assembly = &Assembly0, .InSource = {16}, .GenericCosts = "
      "&Costs{5}, .Source = "
      "{6},\n    .BlockBits = {10}, .ClearsAbove = {11}, .InLLVM = {12},\n"
      "    .Platforms = Platforms, .SetMode = {13}, .CountsBeats = {14}, "
      ".IsBigEndian = {15}};\n\n",
      nameRecord(ISA.Def), quote(ISA.Name), nameForms(ISA.LoadPredicate),
      quote(ISA.MergingSuffix), quote(ISA.ZeroingSuffix),
      ISA.GenericCosts.value_or(0),
      quote(ISA.Source) + spellAnnotations(ISA.Def), ISA.FirstAccessOperation,
      ISA.FirstAccessForm,
      nameForms({unsigned(ISA.FirstAccessForm),
                 unsigned(ISA.Forms.size() - ISA.FirstAccessForm)}),
      ISA.BlockBits, ISA.ClearsAbove, ISA.InLLVM ? "&InLLVM" : "nullptr",
      ISA.SetMode.Count ? "Forms + " + utostr(ISA.SetMode.First) : "nullptr",
      ISA.CountsBeats, ISA.IsBigEndian, ISA.InSource ? "&InSource" : "nullptr");

  ArrayPool Aliases("std::string_view", "Aliases");
  auto ListAliases = [&](const CPUFact &CPU) {
    return Aliases.add(fill(map_range(CPU.Aliases, quote)));
  };
  for_each(ISA.CPUs, ListAliases);
  Aliases.emit(OS);
  for (auto [Index, CPU] : enumerate(ISA.CPUs))
    OS << formatv(
        "{0}\ninline constexpr CPU CPU{1} = {{\n    .Name = {2}, .Aliases = "
        "{3}, .ISA = &ISA,\n"
        "    .Features = {4},\n    .Costs = &Costs{5}, .Source = {6}};\n\n",
        nameRecord(CPU.Def), Index, quote(CPU.Name), ListAliases(CPU),
        nameFeatures(CPU.Features), CPU.Costs,
        quote(CPU.Source) + spellAnnotations(CPU.Def));
}

void emitShuffles(const ShuffleFacts &Shuffles, raw_ostream &OS) {
  emitBanner(OS,
             "The instruction sets and CPUs that shuffles are planned for.");
  OS << "#pragma once\n\n#include \"Scalars.inc\"\n#include "
        "\"hwfacts/Shuffle/Intrinsics.h\"\n#include "
        "\"hwfacts/Shuffle/Tables.h\"\n\n"
        "namespace hwfacts::tables {\n\n";
  struct Catalog {
    StringRef Prefix;
    std::vector<std::string> ISAs, CPUs;
  } All{""}, InLLVM{"Plugin"};
  for (auto [Index, ISA] : enumerate(Shuffles.ISAs)) {
    std::string Namespace =
        formatv("isa{0}_{1}", Index, toIdentifier(ISA.Name));
    OS << "namespace " << Namespace << " {\n\nusing namespace shuffle;\n\n";
    ISAEmitter(ISA, OS).emit();
    OS << "} // namespace " << Namespace << "\n\n";
    for (Catalog *Listed : {&All, &InLLVM}) {
      if (Listed == &InLLVM && !ISA.InLLVM)
        continue;
      Listed->ISAs.push_back("&" + Namespace + "::ISA");
      for (size_t I = 0; I != ISA.CPUs.size(); ++I)
        Listed->CPUs.push_back(formatv("{0}::CPU{1}", Namespace, I));
    }
  }
  for (const Catalog &Listed : {All, InLLVM})
    OS << formatv(
        "inline constexpr std::array<const shuffle::InstructionSet *, {1}> "
        "{0}InstructionSets = {{\n   {2}\n};\n\n"
        "inline constexpr std::array<shuffle::CPU, {3}> {0}CPUs = {{\n   "
        "{4}\n};\n\n",
        Listed.Prefix, Listed.ISAs.size(), fill(Listed.ISAs),
        Listed.CPUs.size(), fill(Listed.CPUs));
  OS << "} // namespace hwfacts::tables\n";
}

} // namespace hwfacts::gen
