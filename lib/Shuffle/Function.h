// A plan as a function: its instructions, with registers and addresses.

#ifndef HWFACTS_SHUFFLE_FUNCTION_H
#define HWFACTS_SHUFFLE_FUNCTION_H

#include "hwfacts/Shuffle/Plan.h"

namespace hwfacts::shuffle {

/// Where an operand of an instruction is.
struct Place {
  enum Kind : uint8_t {
    Nowhere,
    Vector,
    Predicate,
    Immediate,
    /// The bits of a constant, as an immediate.
    ConstantBits,
    /// Its bytes, as an immediate.
    ConstantBytes,
    // The rest are in memory. Each but a constant is one of an array of
    // registers.
    Constant,
    Source,
    Result,
    Stack
  };

  Kind Is = Nowhere;
  unsigned Number = 0;
  /// For a source or a result, the bytes past the start of that register.
  unsigned Offset = 0;

  explicit operator bool() const { return Is != Nowhere; }
};

struct Instruction {
  const Form *What;
  /// What the placeholders of its assembly stand for. A tuple is named by its
  /// first register.
  Place D, A, B, Control;
  /// With this, it is the merging or the zeroing form.
  Place Predicate;
  bool Zeroes = false;
  /// The second register of a loose pair, unless it follows `D`.
  Place Partner;
};

struct Function {
  /// Of its sources and results.
  const RegisterClass *Registers;
  /// Whether it takes pointers to its sources and its results, not vectors.
  bool TakesPointers;
  std::vector<Instruction> Body;
  std::vector<Constant> Constants;
  unsigned StackSlots = 0;
  /// How many instructions store a value to make room, load one again, and copy
  /// one that a step overwrites or needs in another register.
  unsigned Spills = 0, Reloads = 0, Copies = 0;
  /// The most vector registers that hold data at once, constants apart.
  unsigned MaxLive = 0;
  /// Of its platform; null for the instruction set's own.
  const Syntax *Style = nullptr;
  /// The preserved registers that it writes, and so must save.
  RegisterSet Saved = 0;
  /// How often it sets a mode, and how many instructions that takes.
  unsigned ModeChanges = 0, ModeInstructions = 0;
};

/// Whether the function for a shuffle takes pointers on every platform.
inline bool takesPointers(size_t NumSources, size_t NumResults) {
  return NumSources > 2 || NumResults != 1;
}

/// Whether the assembly for \p Wanted takes pointers on the platform of \p For.
inline bool takesPointers(const Shuffle &Wanted, const Target &For) {
  return takesPointers(Wanted.getNumSources(), Wanted.getNumResults()) ||
         !For.Assembly->findVectorCall(Wanted.getBits());
}

/// Whether \p Other can replace the form of \p Move, with no more micro-ops or
/// latency, and at most \p ExtraBusy more time in the execution units.
bool canReplace(const Step &Move, const Form &Other, const Target &For,
                unsigned ExtraBusy = 0);

/// The form that can replace that of \p S and name the most registers.
const Form &findRoomiestForm(const Step &S, const Target &For);

/// Gives registers to the steps of \p Code as they stand, and adds the copies,
/// loads and stores that this takes.
Function allocateRegisters(const Plan &Code, const Target &For);

/// Like `allocateRegisters`, but first reorders, commutes and re-encodes steps
/// where that saves copies. Its spills stay those that the plan is priced with.
Function makeFunction(const Plan &Code, const Target &For);

/// \p Code as `makeFunction` changes it, for a compiler to give it registers.
Plan saveCopies(const Plan &Code, const Target &For);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_FUNCTION_H
