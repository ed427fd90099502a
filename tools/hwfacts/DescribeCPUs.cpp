// Describes the CPUs, and the features of their instruction sets.

#include "Catalog.h"
#include "hwfacts/Shuffle/Target.h"
#include "hwfacts/ShuffleText/PlanText.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::tool {

static std::string listFeatures(const InstructionSet &ISA, FeatureSet Set) {
  SmallVector<StringRef> Names;
  for (auto [Index, Item] : enumerate(ISA.Features))
    if (Set >> Index & 1)
      Names.push_back(Item.Name);
  return Names.empty() ? "none" : join(Names, ", ");
}

template <typename Range> static std::string listNumbers(const Range &Numbers) {
  return formatv("{0:$[, ]}", make_range(Numbers.begin(), Numbers.end()));
}

/// Whether all that it can do is to copy one lane to every lane.
static bool broadcasts(const Operation &Op) {
  return !isPerLane(Op.Control) && Op.Sizes.getLanes() > 1 &&
         all_of(Op.Controls, [&](int Control) {
           LaneSource First = Op.evaluate(0, Control);
           return First.Value.isOperand() &&
                  all_of(seq(Op.Sizes.getLanes()), [&](unsigned Lane) {
                    return Op.evaluate(Lane, Control) == First;
                  });
         });
}

/// For each element size, the widths that one instruction fills with it.
static void addBroadcasts(std::vector<Fact> &Facts, const Target &For) {
  std::map<unsigned, std::array<std::set<unsigned>, 2>> Widths;
  for (const VectorType &Type : For.ISA->Types)
    Widths[Type.Element->StorageBits];
  for (const Form &F : For.ISA->getEveryForm()) {
    if (!F.Does || !For.has(F) || F.RegistersOfResult != 1 ||
        !broadcasts(*F.Does))
      continue;
    bool IsLoad = F.FromMemory || F.Does->Accesses == AccessKind::Load;
    Widths[F.Does->Sizes.LaneBits][IsLoad].insert(F.Bits);
  }
  for (auto &[LaneBits, From] : Widths) {
    auto &[Register, Memory] = From;
    for (unsigned Bits : Register)
      Memory.erase(Bits);
    SmallVector<std::string> Parts;
    if (!Register.empty())
      Parts.push_back("to " + listNumbers(Register) + " bits");
    if (!Memory.empty())
      Parts.push_back("to " + listNumbers(Memory) + " bits from memory only");
    Facts.push_back({formatv("broadcast of {0} bits", LaneBits),
                     Parts.empty() ? "none" : join(Parts, "; "),
                     cite(*For.ISA)});
  }
}

static std::string describePrice(const Form &F, const Target &For) {
  const Cost &Is = For.getPrice(F);
  std::string Text(getMnemonic(F));
  Text += formatv("{0}{1} bits: {2} micro-op{3}", Text.empty() ? "" : ", ",
                  F.Bits, +Is.MicroOps, Is.MicroOps == 1 ? "" : "s");
  if (!F.MemoryOpcode.empty())
    Text += formatv(" ({0} from memory)",
                    For.getPrice(F, /*IsFolded=*/true).MicroOps);
  return Text +
         formatv(", busy {0:F2}, latency {1}", Is.Busy / 100.0, +Is.Latency)
             .str();
}

static std::vector<Fact> getFacts(const CPU &Chip) {
  Target For(Chip);
  const InstructionSet &ISA = *Chip.ISA;
  std::vector<Fact> Facts = {
      {"instruction set", std::string(ISA.Name)},
      {"features", listFeatures(ISA, Chip.Features), cite(Chip)}};
  for (const RegisterClass &Class : ISA.Registers) {
    if (!For.hasAll(Class.Requires))
      continue;
    SmallVector<StringRef> Types;
    for (const VectorType &Type : ISA.Types)
      if (Type.Registers == &Class)
        Types.push_back(Type.Name);
    Facts.push_back(
        {formatv("{0}-bit registers", Class.Bits),
         formatv("{0}, for {1}", +For.findFirst(Class.Copy)->Registers,
                 join(Types, ", ")),
         cite(ISA)});
  }
  addBroadcasts(Facts, For);
  Facts.push_back({"issue width",
                   formatv("{0} micro-ops", +Chip.Costs->IssueWidth),
                   cite(*Chip.Costs)});
  SetVector<StringRef> Opcodes;
  for (const Form &F : ISA.getEveryForm())
    if (For.has(F) && Opcodes.insert(F.Opcode))
      Facts.push_back({std::string(F.Opcode), describePrice(F, For),
                       cite(For.getPriceSource(F))});
  addOwnFields(Facts, Chip.Fields);
  addOwnFields(Facts, Chip.Costs->Fields, Chip.Costs->Name);
  addOwnFields(Facts, ISA.Fields, ISA.Name);
  SetVector<StringRef> Instructions;
  for (const Form &Has : ISA.getEveryForm()) {
    const Operation *Op = Has.Does;
    if (!Op || !For.has(Has) || !Instructions.insert(Op->Name))
      continue;
    if (!Op->Verified)
      Facts.push_back(
          {formatv("lane map of {0}", Op->Name), "as recorded", cite(*Op)});
    addOwnFields(Facts, Op->Fields, Op->Name);
  }
  return Facts;
}

static std::vector<Fact> getFacts(const InstructionSet &ISA, const Feature &Of,
                                  FeatureSet Itself) {
  SmallVector<StringRef> CPUs;
  for (const CPU &Chip : getCPUs())
    if (Chip.ISA == &ISA && Chip.Features & Itself)
      CPUs.push_back(Chip.Name);
  SetVector<StringRef> Mnemonics;
  for (const Form &F : ISA.Forms)
    if (F.Requires & Itself)
      Mnemonics.insert(getMnemonic(F));
  std::vector<Fact> Facts = {
      {"implies", listFeatures(ISA, Of.Implied & ~Itself)},
      {"CPUs", CPUs.empty() ? "none" : join(CPUs, ", ")},
      {"new forms of", Mnemonics.empty() ? "none" : join(Mnemonics, ", "),
       cite(ISA)}};
  addBroadcasts(Facts, Target(ISA, Of.Implied));
  addOwnFields(Facts, Of.Fields);
  return Facts;
}

void describeCPUs(Catalog &Entries) {
  for (const CPU &Chip : getCPUs()) {
    // Those that no other of its features implies.
    FeatureSet Newest = Chip.Features;
    for (auto [Index, Item] : enumerate(Chip.ISA->Features))
      if (Chip.Features >> Index & 1)
        Newest &= ~Item.Implied | FeatureSet(1) << Index;
    Entries.push_back(
        {.Kind = "CPU",
         .Name = Chip.Name,
         .Aliases = {Chip.Aliases.begin(), Chip.Aliases.end()},
         .Summary = formatv("{0} with {1}; {2} bits", Chip.ISA->Name,
                            listFeatures(*Chip.ISA, Newest),
                            listNumbers(Target(Chip).getWidths())),
         .GetFacts = [&Chip] { return getFacts(Chip); }});
  }
  for (const InstructionSet *ISA : getInstructionSets())
    for (size_t I = 0; I != ISA->Features.size(); ++I)
      Entries.push_back({.Kind = "CPU feature",
                         .Name = ISA->Features[I].Name,
                         .Summary = formatv("of {0}", ISA->Name),
                         .GetFacts = [ISA, I] {
                           return getFacts(*ISA, ISA->Features[I],
                                           FeatureSet(1) << I);
                         }});
}

} // namespace hwfacts::tool
