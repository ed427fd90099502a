// Turns a function's registers and stack slots into the locals of a stack
// machine.

#include "hwfacts/Shuffle/Function/StackCode.h"
#include <algorithm>

namespace hwfacts::shuffle {

static constexpr unsigned NumArguments = 2;
/// A value is spilled to a local past those that stand for registers.
static constexpr unsigned FirstSlot = sizeof(RegisterSet) * 8;

static bool isStore(const Form &What, const InstructionSet &ISA) {
  if (What.Does)
    return What.Does->Accesses == AccessKind::Store;
  return std::ranges::any_of(ISA.Registers, [&](const RegisterClass &Class) {
    return isAmong(What, Class.Store);
  });
}

static StackStep makeStep(const Instruction &Inst, const InstructionSet &ISA,
                          const Syntax &Style) {
  bool IsStore = isStore(*Inst.What, ISA);
  if (Inst.A.Is == Place::Stack) {
    unsigned Slot = FirstSlot + Inst.A.Number;
    return {.Pushes = {IsStore ? Inst.D.Number : Slot},
            .Pops = IsStore ? Slot : Inst.D.Number};
  }
  StackStep Made{.Pointer = Inst.A.Is == Place::Source   ? Style.SourcePointer
                            : Inst.A.Is == Place::Result ? Style.ResultPointer
                                                         : "",
                 .Runs = &Inst};
  if (IsStore) {
    Made.Pushes.push_back(Inst.D.Number);
    return Made;
  }
  Made.Pops = Inst.D.Number;
  for (Operand Listed : Inst.What->Operands)
    if (Place At = Listed.Is == Role::A   ? Inst.A
                   : Listed.Is == Role::B ? Inst.B
                                          : Inst.Control;
        Listed.Is != Role::Literal && At.Is == Place::Vector)
      Made.Pushes.push_back(At.Number);
  return Made;
}

/// Whether what is now in \p Local is read only by the first push of \p Rest.
static bool isOnlyPushedNext(unsigned Local, std::span<const StackStep> Rest) {
  if (Rest.empty() || !Rest[0].Pointer.empty() || Rest[0].Pushes.empty() ||
      Rest[0].Pushes[0] != Local)
    return false;
  size_t Reads = 0;
  for (const StackStep &Later : Rest) {
    Reads += std::ranges::count(Later.Pushes, Local);
    if (Later.Pops == Local)
      break;
  }
  return Reads == 1;
}

/// Drops each pop that the next push only undoes.
static void keepOnStack(std::span<StackStep> Steps) {
  for (size_t I = 0; I != Steps.size(); ++I) {
    std::optional<unsigned> &Popped = Steps[I].Pops;
    if (!Popped || !isOnlyPushedNext(*Popped, Steps.subspan(I + 1)))
      continue;
    Popped.reset();
    auto &Pushes = Steps[I + 1].Pushes;
    InlineList<unsigned, 3> Others;
    for (size_t At = 1; At != Pushes.size(); ++At)
      Others.push_back(Pushes[At]);
    Pushes = Others;
  }
}

StackCode makeStackCode(const Function &Code, const InstructionSet &ISA,
                        const Syntax &Style) {
  StackCode Made;
  Made.Steps.reserve(Code.Body.size() + 1);
  for (const Instruction &Inst : Code.Body)
    Made.Steps.push_back(makeStep(Inst, ISA, Style));
  if (const VectorCall *Call = Style.findVectorCall(Code.Registers->Bits);
      Call && !Code.TakesPointers)
    Made.Steps.push_back({.Pushes = {Call->Result}});
  keepOnStack(Made.Steps);

  unsigned NumLocals = NumArguments;
  for (const StackStep &Next : Made.Steps) {
    for (unsigned Local : Next.Pushes)
      NumLocals = std::max(NumLocals, Local + 1);
    NumLocals = std::max(NumLocals, Next.Pops.value_or(0) + 1);
  }
  Made.NumDeclared = NumLocals - NumArguments;
  return Made;
}

} // namespace hwfacts::shuffle
