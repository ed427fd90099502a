// A function for a stack machine, whose locals stand for registers.

#ifndef HWFACTS_SHUFFLE_FUNCTION_STACKCODE_H
#define HWFACTS_SHUFFLE_FUNCTION_STACKCODE_H

#include "hwfacts/Shuffle/Function.h"
#include <optional>

namespace hwfacts::shuffle {

/// One instruction, with the locals that are pushed before it and popped after.
struct StackStep {
  /// The local of its pointer, which is pushed first.
  std::string_view Pointer;
  InlineList<unsigned, 3> Pushes;
  /// Null for a copy, which only pushes and pops.
  const Instruction *Runs = nullptr;
  std::optional<unsigned> Pops;
};

struct StackCode {
  std::vector<StackStep> Steps;
  /// The locals that are not arguments.
  unsigned NumDeclared = 0;
};

/// The steps of \p Code, which they refer to. A value that only the next step
/// reads stays on the stack.
StackCode makeStackCode(const Function &Code, const InstructionSet &ISA,
                        const Syntax &Style);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_FUNCTION_STACKCODE_H
