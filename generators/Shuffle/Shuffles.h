// The records of instruction sets, their instructions and their CPUs.

#ifndef HWFACTS_GENERATORS_SHUFFLE_SHUFFLES_H
#define HWFACTS_GENERATORS_SHUFFLE_SHUFFLES_H

#include "Scalar/Scalars.h"
#include "Shuffle/Intrinsics/Intrinsics.h"
#include "Shuffle/LaneExpr.h"
#include "Shuffle/MachineIR.h"
#include "Shuffle/Syntax.h"
#include "hwfacts/Shuffle/Tables.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hwfacts::gen {

using shuffle::FeatureSet;

constexpr unsigned MaxRegisterCount = sizeof(shuffle::RegisterSet) * 8;

struct FeatureFact {
  const llvm::Record *Def;
  std::string Name;
  /// Itself, and all that it implies.
  FeatureSet Implied = 0;
};

struct FormFact {
  /// The instruction, register class or instruction set that lists it.
  const llvm::Record *Owner;
  const llvm::Record *Cost;
  /// The encoding itself.
  const llvm::Record *Def;
  std::string Opcode, MemoryOpcode, SetupOpcode, Asm;
  unsigned Bits, BitsOfA, BitsOfB;
  std::vector<shuffle::Operand> Operands;
  unsigned Literal, Registers, PredicatedBits;
  bool Overwrites, Consecutive, FromMemory, IsFloat;
  FeatureSet Requires, Unless;
  shuffle::LanguageSet AbsentFrom = 0;
  /// An index into the instruction set's operations.
  std::optional<unsigned> Operation;
  unsigned RegistersOfA, RegistersOfResult;
  bool IsLoosePair, EarlyClobber, NeedsAlignment, TakesOffset;
  std::string Intrinsic;
  std::string Mode;
  unsigned MaxOffset, OffsetMultiple, MaxUnscaledOffset, SignedBits;
  bool TakesAnyMode, InlineControl;
  std::vector<std::string> OtherOpcodes;

  bool takesEveryOffset() const {
    return TakesOffset && MaxOffset == UINT16_MAX && OffsetMultiple == 1;
  }

  bool isIn(FeatureSet Features) const {
    return (Features & Requires) == Requires && !(Features & Unless);
  }
};

/// Adjacent forms of an instruction set.
struct FormRange {
  unsigned First = 0;
  unsigned Count = 0;
};

struct InstructionFact {
  const llvm::Record *Def;
  shuffle::ControlKind Control;
  LaneExpr Map;
  std::string Source;
  shuffle::AccessKind Accesses;
  bool AbsorbsOnes;
  /// That of its instruction set.
  bool ClearsAbove;
  unsigned ControlBits = 0;
  shuffle::PredicateUse Reads = shuffle::PredicateUse::Bit;

  bool isIrregular() const {
    return ControlBits || Reads != shuffle::PredicateUse::Bit;
  }
};

/// What an operation can do, as far as lowering every mask depends on it.
struct Abilities {
  /// For each byte of the result, the bytes of either operand that it can be.
  std::array<uint64_t, shuffle::MaxBytes> Reach = {};
  /// Each byte can, on its own, be the same byte of A or zero.
  bool ClearsBytes = false;
  /// Each byte can, on its own, be the same byte of A or of B.
  bool SelectsBytes = false;
  /// Each byte is the same byte of A or of B, if the other is zero.
  bool JoinsBytes = false;
};

struct OperationFact {
  /// An index into the instruction set's instructions.
  unsigned Instruction;
  shuffle::Geometry Sizes;
  std::vector<int> Controls;
  Abilities Can;
};

struct RegisterFact {
  const llvm::Record *Def;
  unsigned Bits;
  std::string Prefix;
  FeatureSet Requires;
  FormRange Copy, Load, Store;
  std::string Release;
  FormRange LoadInline, LoadAligned;
};

/// Bit N stands for execution port N.
using PortSet = uint32_t;

struct PortUseFact {
  PortSet Ports;
  /// In hundredths of a cycle of one port.
  unsigned Work;
  /// Which of the models that the code runs on has the ports.
  unsigned Host = 0;
};

struct PortRowFact {
  std::vector<const llvm::Record *> Classes;
  PortSet Ports;
  unsigned Busy;
};

struct PriceFact {
  unsigned MicroOps = 0, Folded = 0, Latency = 0, Busy = 0;
  std::vector<PortUseFact> Uses;
  /// The model whose row it is.
  const llvm::Record *Model = nullptr;
};

struct CostModelFact {
  const llvm::Record *Def;
  /// For each form of the instruction set, if the record prices it.
  std::vector<std::optional<PriceFact>> Prices;
  std::string Source;
  unsigned IssueWidth = 4;
  bool EliminatesCopies = true;
  unsigned CacheLineBytes = 64;
  std::vector<PortRowFact> PortRows;
  std::vector<PortUseFact> MergingUses;
  /// The models of `RunsOn`.
  std::vector<CostModelFact> Hosts;
  /// The names of the resources, and for each form what it costs by resource:
  /// as it stands, and with a memory operand.
  std::vector<std::string> Resources;
  std::vector<std::array<shuffle::Cost, 2>> Costs;
  shuffle::Cost Merging;
  /// For each form, the model that its price comes from.
  std::vector<const llvm::Record *> Origins;
};

struct CPUFact {
  const llvm::Record *Def;
  std::string Name;
  std::vector<std::string> Aliases;
  FeatureSet Features;
  /// An index into the instruction set's cost models.
  unsigned Costs;
  std::string Source;
};

struct ISAFact {
  const llvm::Record *Def;
  std::string Name;
  std::vector<FeatureFact> Features;
  std::vector<const ScalarFact *> Elements;
  std::vector<RegisterFact> Registers;
  std::vector<InstructionFact> Instructions;
  std::vector<OperationFact> Operations;
  std::vector<FormFact> Forms;
  FormRange LoadPredicate;
  std::string MergingSuffix, ZeroingSuffix;
  std::optional<MachineIRFact> InLLVM;
  std::optional<DialectFact> InSource;
  /// Each opcode, with the index of the form that it stands for.
  std::vector<std::pair<std::string, size_t>> Synonyms;
  /// The first is the one to use if no platform is named.
  std::vector<std::shared_ptr<const SyntaxFact>> Syntaxes;
  std::vector<PlatformFact> Platforms;
  /// At most one form.
  FormRange SetMode;
  bool CountsBeats = false, IsBigEndian = false;
  std::vector<CostModelFact> CostModels;
  /// An index into `CostModels`.
  std::optional<unsigned> GenericCosts;
  std::vector<CPUFact> CPUs;
  std::string Source;
  unsigned BlockBits = 0;
  bool ClearsAbove = true;
  /// The forms and the operations from these on are loads and stores.
  size_t FirstAccessForm = 0, FirstAccessOperation = 0;

  const InstructionFact &getInstruction(const FormFact &Form) const {
    return Instructions[Operations[*Form.Operation].Instruction];
  }

  llvm::ArrayRef<FormFact> getForms(FormRange Range) const {
    return llvm::ArrayRef(Forms).slice(Range.First, Range.Count);
  }
  bool isAmong(const FormFact &Form, FormRange Range) const {
    return size_t(&Form - Forms.data()) - Range.First < Range.Count;
  }
  std::vector<std::string> getFeatureNames(FeatureSet Set) const;
};

struct ShuffleFacts {
  std::vector<ISAFact> ISAs;
};

/// Reads and checks the instruction sets.
ShuffleFacts readShuffles(const llvm::RecordKeeper &Records,
                          const ScalarFacts &Scalars);

/// Runs the lane map of \p Instruction over every lane and control of \p Op,
/// and fills in what it finds. Reports the first fault, and returns false.
bool analyze(const InstructionFact &Instruction, OperationFact &Op);

/// Reads the prices that the record \p Model and its bases give \p Forms.
/// Reports the mistakes of those that are not yet in \p Checked, and adds them.
CostModelFact
readCostModel(const llvm::Record *Model, llvm::ArrayRef<FormFact> Forms,
              llvm::SmallPtrSetImpl<const llvm::Record *> &Checked);

/// Works out the `Resources` and `Costs` of each of the cost models of \p ISA.
void assignResources(ISAFact &ISA);

/// Reports assembly that cannot be printed: placeholders that do not match the
/// operands, and predicates that have no registers.
void checkAssembly(const ISAFact &ISA);

/// Reports what is wrong with an instruction set as a whole, and with its CPUs.
void checkISA(const ISAFact &ISA);

llvm::StringRef getName(shuffle::ControlKind Kind);
llvm::StringRef getName(shuffle::Role Role);
llvm::StringRef getName(shuffle::PredicateUse Use);
llvm::StringRef getName(shuffle::AccessKind Kind);

void emitShuffles(const ShuffleFacts &Shuffles, llvm::raw_ostream &OS);

llvm::json::Object toJSON(const ShuffleFacts &Shuffles);

/// The `ClangEmulator` records, with which tests can run plans.
llvm::json::Object listEmulators(const llvm::RecordKeeper &Records);

} // namespace hwfacts::gen

#endif // HWFACTS_GENERATORS_SHUFFLE_SHUFFLES_H
