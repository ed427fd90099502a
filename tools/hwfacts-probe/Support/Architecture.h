// An instruction set that was read from records, ready to write code for.

#ifndef HWFACTS_PROBE_SUPPORT_ARCHITECTURE_H
#define HWFACTS_PROBE_SUPPORT_ARCHITECTURE_H

#include "Shuffle/Shuffles.h"
#include "Support/Assembler.h"
#include "hwfacts/Shuffle/Function.h"

namespace hwfacts::probe {

using shuffle::FeatureSet;
using shuffle::Form;
using shuffle::Instruction;
using shuffle::Place;

enum class Masking : uint8_t { None, Merging, Zeroing };

/// One of the opcodes that a form stands for.
struct Variant {
  const Form *Of;
  bool ReadsMemory = false;
  Masking Mask = Masking::None;
};

/// An inline constant counts as a copy.
enum class FormKind : uint8_t {
  Move,
  Copy,
  Load,
  Store,
  LoadPredicate,
  SetMode
};

/// Where the operands of an instruction are, unless its form leaves no choice.
struct Assignment {
  unsigned D, A, B, Control;
  int Immediate = 0;
  /// Past the first pointer for what it reads, or the second for a store.
  unsigned Offset = 0;
};

/// It has the tables that the printer of assembly needs. Their lane maps are
/// not compiled, so use `evaluate`.
class Architecture {
public:
  explicit Architecture(const gen::ISAFact &Facts);
  Architecture(const Architecture &) = delete;
  Architecture &operator=(const Architecture &) = delete;

  const gen::ISAFact &Facts;
  /// Null if LLVM does not know the instruction set.
  const std::unique_ptr<Assembler> LLVM;

  llvm::ArrayRef<Form> getForms() const { return Forms; }
  size_t getIndex(const Form &Of) const { return &Of - Forms.data(); }
  const gen::FormFact &getFact(const Form &Of) const {
    return Facts.Forms[getIndex(Of)];
  }
  const shuffle::Syntax &getSyntax() const { return Style; }
  llvm::ArrayRef<shuffle::RegisterClass> getRegisters() const {
    return Registers;
  }
  FormKind getKind(const Form &Of) const;
  shuffle::LaneSource evaluate(const Form &Of, unsigned Lane,
                               int Control) const;

  std::vector<Variant> getVariants(const Form &Of) const;
  std::string getOpcode(Variant Of) const;

  /// \p Features with all that they imply, and what every CPU has.
  FeatureSet complete(FeatureSet Features) const;
  /// The features whose names pass \p Has, and do so for all that they imply.
  FeatureSet
  selectFeatures(llvm::function_ref<bool(llvm::StringRef)> Has) const;
  /// Those of \p Features that LLVM knows, as in `-mattr`.
  std::string spellFeatures(FeatureSet Features) const;
  /// The features of this machine, if it has this instruction set.
  std::optional<FeatureSet> getHostFeatures() const;

  /// The first of \p Choices that \p Features have, or null.
  const Form *findFirst(std::span<const Form> Choices,
                        FeatureSet Features) const;
  const shuffle::RegisterClass &getWidest(FeatureSet Features) const;
  const shuffle::RegisterClass &getClass(const Form &Transfer) const;
  /// A way to load a predicate for \p Lanes lanes, or null.
  const Form *findPredicateLoad(unsigned Lanes, FeatureSet Features) const;

  /// The highest registers below \p Count, each operand in its own, and an
  /// immediate that \p Of takes. Only the highest tell some encodings apart.
  Assignment assignHighest(const Form &Of, unsigned Count) const;
  Instruction makeInstruction(Variant Of, Assignment With) const;
  /// The assembly of \p Of with its highest registers, alone or in a function.
  std::string printSample(Variant Of, bool InFunction = false) const;

  /// Just the lines of \p Body, which loads no constant.
  std::string print(std::vector<Instruction> Body) const;
  void printFunction(std::string &Out, const shuffle::Function &Code,
                     llvm::StringRef Name) const;
  /// Why LLVM cannot assemble \p Code for a CPU with \p Features; empty if it
  /// can.
  std::string findAssemblyFault(const shuffle::Function &Code,
                                FeatureSet Features) const;

private:
  std::vector<shuffle::Operation> Operations;
  std::vector<Form> Forms;
  std::vector<shuffle::RegisterClass> Registers;
  shuffle::Syntax Style, BareStyle;
  shuffle::InstructionSet Tables = {};
};

/// Whether the operand of \p Of in the role \p Is is a vector.
bool isVector(const Form &Of, shuffle::Role Is);

} // namespace hwfacts::probe

#endif // HWFACTS_PROBE_SUPPORT_ARCHITECTURE_H
