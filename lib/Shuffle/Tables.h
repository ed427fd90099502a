// The types of the tables that -gen-shuffles emits. td/Schema/Instruction.td
// and td/Schema/CPU.td say what each field means.

#ifndef HWFACTS_SHUFFLE_TABLES_H
#define HWFACTS_SHUFFLE_TABLES_H

#include "hwfacts/Scalar/Scalar.h"
#include "hwfacts/Shuffle/Cost.h"
#include "hwfacts/Shuffle/LaneMap.h"
#include "hwfacts/Shuffle/Syntax.h"
#include <algorithm>
#include <array>
#include <optional>

namespace hwfacts::shuffle {

/// Bit N stands for the Nth feature of an instruction set.
using FeatureSet = uint64_t;

/// Has the `getBit` of each `Language` in it.
using LanguageSet = uint8_t;

struct SourceDialect;

struct Feature {
  std::string_view Name;
  /// Itself, and all that it implies, directly or not.
  FeatureSet Implied;
  OwnFields Fields = {};
};

enum class AccessKind : uint8_t { None, Load, Store };

/// An instruction at one width: the lanes that it moves.
struct Operation {
  /// The name of the instruction's record.
  std::string_view Name;
  Geometry Sizes;
  ControlKind Control;
  LaneSource (*Map)(const LaneQuery &);
  /// One control for each different thing that it can do, without those that
  /// only compute.
  std::span<const int16_t> Controls;
  std::string_view Source;
  bool Verified = true;
  OwnFields Fields = {};
  /// For a load or a store, operand A is the memory, and the map says which of
  /// its lanes belongs to each lane of the registers.
  AccessKind Accesses = AccessKind::None;
  /// Whether the rest of a wider register becomes zero, or else unspecified.
  bool ClearsAbove = true;
  bool AbsorbsOnes = false;
  /// The bits of each number of an index vector, if it serves several lanes.
  uint16_t ControlBits = 0;
  PredicateUse Reads = PredicateUse::Bit;

  /// Whether a lane's control depends on more than its own part of a constant.
  bool isIrregular() const { return ControlBits || Reads != PredicateUse::Bit; }

  LaneSource evaluate(unsigned Position, int ControlValue) const {
    return Map(LaneQuery(Sizes, Position, ControlValue));
  }
};

enum class Role : uint8_t { A, B, Control, Literal };

struct Operand {
  Role Is;
  /// The only register that it can be in, or -1.
  int8_t Pin = -1;
};

/// One machine instruction.
struct Form {
  std::string_view Opcode;
  std::string_view MemoryOpcode;
  std::string_view SetupOpcode;
  std::string_view Asm;
  /// Null for the forms that copy, load and store whole registers, and those
  /// that load predicates.
  const Operation *Does = nullptr;
  /// Of each register of the result.
  uint16_t Bits;
  std::span<const Operand> Operands;
  uint8_t Literal = 0;
  uint8_t Registers;
  uint16_t PredicatedBits = 0;
  bool Overwrites = false;
  bool Consecutive = false;
  bool FromMemory = false;
  bool IsFloat = false;
  FeatureSet Requires;
  FeatureSet Unless = 0;
  /// The languages that have the instruction set, but no intrinsic for this.
  LanguageSet AbsentFrom = 0;
  uint8_t RegistersOfA = 1;
  uint8_t RegistersOfResult = 1;
  bool IsLoosePair = false;
  bool EarlyClobber = false;
  bool NeedsAlignment = false;
  bool TakesOffset = true;
  std::string_view Intrinsic;
  std::string_view Mode;
  uint16_t MaxOffset = UINT16_MAX;
  uint8_t OffsetMultiple = 1, MaxUnscaledOffset = 0;
  bool TakesAnyMode = false;
  bool InlineControl = false;
  uint8_t SignedBits = 0;

  /// Whether its mode depends on its immediate, and so serves nothing else.
  constexpr bool hasOwnMode() const { return Mode.find('<') != Mode.npos; }

  /// For a load or a store: whether \p Offset can be part of its address.
  constexpr bool takesOffset(unsigned Offset) const {
    return TakesOffset && Offset <= MaxOffset &&
           (Offset % OffsetMultiple == 0 || Offset <= MaxUnscaledOffset);
  }

  /// How many of a step's first operands must be in consecutive registers; 0 if
  /// none.
  constexpr unsigned getTupleSize() const {
    unsigned Size = Does && Does->Accesses == AccessKind::Store
                        ? RegistersOfResult
                        : RegistersOfA + Consecutive;
    return Size > 1 && !IsLoosePair ? Size : 0;
  }

  /// The operand that `MemoryOpcode` reads from memory: its last vector. An
  /// inline control counts as that.
  constexpr std::optional<Role> getFoldedRole() const {
    if (InlineControl)
      return Role::Control;
    for (size_t I = MemoryOpcode.empty() ? 0 : Operands.size(); I--;)
      if (Role Is = Operands[I].Is;
          Is <= Role::B ||
          (Is == Role::Control && Does->Control == ControlKind::IndexVector))
        return Is;
    return std::nullopt;
  }
  /// Whether its control is a vector that it can read from memory.
  constexpr bool canFoldControl() const {
    return getFoldedRole() == Role::Control;
  }
};

inline bool isAmong(const Form &Wanted, std::span<const Form> Forms) {
  return std::ranges::any_of(Forms,
                             [&](const Form &F) { return &F == &Wanted; });
}

struct RegisterClass {
  uint16_t Bits;
  std::string_view Prefix;
  FeatureSet Requires;
  std::span<const Form> Copy;
  std::span<const Form> Load;
  std::span<const Form> Store;
  std::string_view Release;
  std::span<const Form> LoadInline;
  std::span<const Form> LoadAligned;
};

/// A row of the dispatch on element type and width.
struct VectorType {
  /// Such as "v8f32".
  std::string_view Name;
  const Scalar *Element;
  uint8_t Lanes;
  const RegisterClass *Registers;
};

struct PriceSource {
  std::string_view Source;
  bool Verified;
};

struct CostModel {
  /// A form's rows of `Prices`, as it stands and with its `MemoryOpcode`, and
  /// its row of `Sources`. Where the record has no price, it is the generic
  /// one.
  struct Rows {
    uint16_t Plain, Folded, Source;
  };

  /// The name of its record.
  std::string_view Name;
  /// The names of the resources, in the order of `Cost::Use`.
  std::span<const std::string_view> Resources;
  std::span<const Cost> Prices;
  /// Those of its own record, of its bases, and of the generic prices.
  std::span<const PriceSource> Sources;
  /// For each form of the instruction set, and then each access.
  std::span<const Rows> RowsOfForm;
  uint8_t IssueWidth;
  bool EliminatesCopies;
  uint16_t CacheLineBytes;
  /// The row of `Prices` that merging under a predicate adds.
  uint16_t MergingRow;
  std::string_view Source;
  bool Verified = true;
  OwnFields Fields = {};
};

struct Synonym {
  std::string_view Opcode;
  const Form *Of;
};

enum class AddressPart : uint8_t {
  ProgramCounter,
  NoRegister,
  One,
  Page,
  Constant
};

struct MachineIR {
  std::string_view Constraint, PageOpcode;
  std::span<const AddressPart> Address;
  std::span<const std::string_view> PageFlags, ConstantFlags, TupleParts,
      UnlessAttributes;
};

struct InstructionSet {
  std::string_view Name;
  std::span<const Feature> Features;
  /// From narrowest to widest.
  std::span<const RegisterClass> Registers;
  std::span<const VectorType> Types;
  std::span<const Operation> Operations;
  /// Every form but the accesses. Those of one operation are adjacent.
  std::span<const Form> Forms;
  /// The loads and stores that have lane maps. They follow `Forms` in one
  /// array, and their operations are not among `Operations`.
  std::span<const Form> Accesses;
  std::span<const Form> LoadPredicate;
  std::string_view MergingSuffix;
  std::string_view ZeroingSuffix;
  std::span<const Synonym> Synonyms;
  const Syntax *Assembly;
  /// Null if no record says how C spells it.
  const SourceDialect *InSource = nullptr;
  const CostModel *GenericCosts;
  std::string_view Source;
  bool Verified = true;
  OwnFields Fields = {};
  uint16_t BlockBits = 0;
  bool ClearsAbove = true;
  /// Null if the plugin generates no code for it.
  const MachineIR *InLLVM = nullptr;
  std::span<const Platform> Platforms;
  /// Null if no form has a mode.
  const Form *SetMode = nullptr;
  bool CountsBeats = false;
  bool IsBigEndian = false;

  /// `Forms`, and then `Accesses`.
  std::span<const Form> getEveryForm() const {
    return {Forms.data(), Forms.size() + Accesses.size()};
  }

  /// The forms of \p Op.
  std::span<const Form> getForms(const Operation &Op) const {
    // The forms with no operation come first, and the rest are in their order.
    auto Number = [&](const Form &F) {
      return F.Does ? F.Does - Operations.data() : -1;
    };
    return std::ranges::equal_range(Op.Accesses == AccessKind::None ? Forms
                                                                    : Accesses,
                                    &Op - Operations.data(), {}, Number);
  }
};

struct CPU {
  std::string_view Name;
  std::span<const std::string_view> Aliases;
  const InstructionSet *ISA;
  /// With all that they imply.
  FeatureSet Features;
  const CostModel *Costs;
  std::string_view Source;
  bool Verified = true;
  OwnFields Fields = {};
};

/// Defined by the generated tables.
std::span<const InstructionSet *const> getInstructionSets();
std::span<const CPU> getCPUs();

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_TABLES_H
