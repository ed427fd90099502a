// Compares the features, opcodes and operands in the tables with LLVM's.

#include "hwfacts/Shuffle/Target.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace {
/// What LLVM knows about an instruction set.
struct Machine {
  explicit Machine(const InstructionSet &ISA)
      : Arch(std::string(ISA.Name) + "-linux") {
    InitializeAllTargetInfos();
    InitializeAllTargetMCs();
    std::string Error;
    Backend = TargetRegistry::lookupTarget(Arch, Error);
    if (!Backend)
      reportFatalUsageError(StringRef(Error));
    Instructions.reset(Backend->createMCInstrInfo());
    Registers.reset(Backend->createMCRegInfo(Arch));
    for (unsigned Opcode = 0; Opcode != Instructions->getNumOpcodes(); ++Opcode)
      ByName[Instructions->getName(Opcode)] = &Instructions->get(Opcode);
  }

  std::unique_ptr<MCSubtargetInfo> getSubtarget(StringRef CPU,
                                                StringRef Features = "") const {
    return std::unique_ptr<MCSubtargetInfo>(
        Backend->createMCSubtargetInfo(Arch, CPU, Features));
  }

  Triple Arch;
  const llvm::Target *Backend;
  std::unique_ptr<MCInstrInfo> Instructions;
  std::unique_ptr<MCRegisterInfo> Registers;
  StringMap<const MCInstrDesc *> ByName;
};
} // namespace

/// Only the plugin goes by LLVM's features and opcodes.
static std::vector<const InstructionSet *> getPluginSets() {
  std::vector<const InstructionSet *> Sets;
  copy_if(getInstructionSets(), std::back_inserter(Sets),
          [](const InstructionSet *ISA) { return ISA->InLLVM; });
  return Sets;
}

static void expectFeatures(const InstructionSet &ISA, FeatureSet Ours,
                           const MCSubtargetInfo &Theirs) {
  for (auto [Index, Each] : enumerate(ISA.Features))
    EXPECT_EQ(bool(Ours >> Index & 1),
              Theirs.checkFeatures("+" + std::string(Each.Name)))
        << Each.Name;
}

TEST(MC, FeaturesImplyTheSame) {
  for (const InstructionSet *ISA : getPluginSets()) {
    Machine LLVM(*ISA);
    for (const Feature &Each : ISA->Features) {
      SCOPED_TRACE(Each.Name);
      auto Theirs = LLVM.getSubtarget("", "+" + std::string(Each.Name));
      EXPECT_TRUE(any_of(Theirs->getAllProcessorFeatures(),
                         [&](const SubtargetFeatureKV &Known) {
                           return Each.Name == Known.Key;
                         }));
      expectFeatures(*ISA, Each.Implied, *Theirs);
    }
  }
}

TEST(MC, EveryVariantHasAnOpcode) {
  for (const InstructionSet *ISA : getPluginSets()) {
    Machine LLVM(*ISA);
    for (const Form &Each : ISA->getEveryForm()) {
      EXPECT_TRUE(Each.SetupOpcode.empty() ||
                  LLVM.ByName.contains(Each.SetupOpcode))
          << Each.SetupOpcode;
      for (std::string_view Stem : {Each.Opcode, Each.MemoryOpcode})
        for (std::string_view Suffix :
             {{}, ISA->MergingSuffix, ISA->ZeroingSuffix}) {
          if (Stem.empty() || (!Suffix.empty() && !Each.PredicatedBits))
            continue;
          std::string Name = std::string(Stem) += Suffix;
          const MCInstrDesc *Theirs = LLVM.ByName.lookup(Name);
          ASSERT_TRUE(Theirs) << Name;
          if (Each.Does && Each.Does->Accesses != AccessKind::None) {
            EXPECT_EQ(Theirs->mayStore(),
                      Each.Does->Accesses == AccessKind::Store)
                << Name;
          } else if (Each.Does) {
            EXPECT_EQ(Theirs->mayLoad(), Each.FromMemory || Stem != Each.Opcode)
                << Name;
          }
        }
    }
  }
}

/// The result, and then each operand: a register's bits, "i" for a run of
/// immediates, "p" for a predicate, and "=" before one that is overwritten.
static std::string describeOperands(const Form &Ours) {
  const Geometry &Sizes = Ours.Does->Sizes;
  std::string Text = std::to_string(Sizes.Bits);
  bool HasImmediate = false;
  for (const Operand &Each : Ours.Operands) {
    ControlKind Kind =
        Each.Is == Role::Control ? Ours.Does->Control : ControlKind::NoControl;
    HasImmediate |= Each.Is == Role::Literal || Kind == ControlKind::Immediate;
    if (Each.Is == Role::Literal || Kind == ControlKind::Immediate ||
        Each.Pin >= 0 || (Ours.Consecutive && Each.Is == Role::B))
      continue;
    Text += Ours.Overwrites && &Each == &Ours.Operands[0] ? " =" : " ";
    Text +=
        Kind == ControlKind::Predicate ? "p"
        : Each.Is == Role::A
            ? std::to_string(Sizes.BitsOfA + Ours.Consecutive * Sizes.BitsOfB)
        : Each.Is == Role::B ? std::to_string(Sizes.BitsOfB)
                             : std::to_string(Sizes.Bits);
  }
  return HasImmediate ? Text + " i" : Text;
}

/// The low part of the narrowest register counts as the whole of it.
static std::string describeOperands(const MCInstrDesc &Theirs,
                                    const Machine &LLVM,
                                    const InstructionSet &ISA) {
  std::string Text;
  bool HasImmediate = false;
  for (auto [Index, Each] : enumerate(Theirs.operands())) {
    HasImmediate |= Each.RegClass < 0;
    if (Each.RegClass < 0)
      continue;
    const MCRegisterClass &Class = LLVM.Registers->getRegClass(Each.RegClass);
    Text += !Index                                                   ? ""
            : Theirs.getOperandConstraint(Index, MCOI::TIED_TO) == 0 ? " ="
                                                                     : " ";
    Text += Class.getNumRegs() <= unsigned(popcount(ISA.Assembly->Predicates))
                ? "p"
                : std::to_string(std::max<unsigned>(Class.getSizeInBits(),
                                                    ISA.Registers[0].Bits));
  }
  return HasImmediate ? Text + " i" : Text;
}

TEST(MC, FormsHaveTheSameOperands) {
  for (const InstructionSet *ISA : getPluginSets()) {
    Machine LLVM(*ISA);
    for (const Form &Ours : ISA->Forms) {
      if (!Ours.Does || Ours.FromMemory)
        continue;
      SCOPED_TRACE(Ours.Opcode);
      const MCInstrDesc *Theirs = LLVM.ByName.lookup(Ours.Opcode);
      ASSERT_TRUE(Theirs);
      EXPECT_EQ(describeOperands(Ours), describeOperands(*Theirs, LLVM, *ISA));
      EXPECT_EQ(Ours.Registers,
                LLVM.Registers->getRegClass(Theirs->operands()[0].RegClass)
                    .getNumRegs());
      EXPECT_EQ(
          count_if(Ours.Operands, [](Operand Each) { return Each.Pin >= 0; }),
          std::ssize(Theirs->implicit_uses()));
    }
  }
}

TEST(MC, SynonymsHaveTheOperandsOfTheirForms) {
  for (const InstructionSet *ISA : getPluginSets()) {
    Machine LLVM(*ISA);
    for (const auto &[Opcode, Meant] : ISA->Synonyms) {
      const MCInstrDesc *Theirs = LLVM.ByName.lookup(Opcode);
      ASSERT_TRUE(Theirs) << Opcode;
      // A wider one may stand for a form that clears the whole register.
      if (Meant->Operands.empty())
        continue;
      std::string Ours = describeOperands(*Meant);
      // A pseudo-instruction leaves it to the allocator what to overwrite.
      if (Theirs->isPseudo())
        std::erase(Ours, '=');
      EXPECT_EQ(Ours, describeOperands(*Theirs, LLVM, *ISA)) << Opcode;
    }
  }
}
