// The Viterbi algorithm, over the mode that is in force after each instruction.

#include "hwfacts/Shuffle/Function/Modes.h"
#include <utility>

namespace hwfacts::shuffle {

namespace {
/// A mode's assembly, with the immediate that it depends on, if it does.
struct Mode {
  std::string_view Text;
  unsigned Immediate = 0;

  bool operator==(const Mode &) const = default;
};

/// The cheapest way to be in some mode after some instruction.
struct Path {
  Mode InForce;
  const Form *Last = nullptr;
  /// The path up to the instruction before.
  size_t Before = 0;
  unsigned Time = 0, Changes = 0, Instructions = 0;
};
} // namespace

/// Whether \p Other can stand for its sibling \p Of with the same registers.
static bool takesSameRegisters(const Form &Of, const Form &Other) {
  auto GetDemands = [](const Form &F) {
    return std::tuple(F.Operands.data(), F.Registers, F.Overwrites,
                      F.Consecutive, F.EarlyClobber, F.FromMemory,
                      F.InlineControl, F.IsLoosePair, F.PredicatedBits,
                      F.MemoryOpcode.empty(), F.NeedsAlignment);
  };
  return GetDemands(Of) == GetDemands(Other);
}

/// Calls \p Visit with each form that could be that of \p Inst.
template <typename Visitor>
static void forEachEquivalent(const Instruction &Inst, const Target &For,
                              Visitor Visit) {
  const Form &What = *Inst.What;
  auto VisitAll = [&](std::span<const Form> Forms) {
    for (const Form &Other : Forms)
      if (For.has(Other) && takesSameRegisters(What, Other))
        Visit(Other);
  };
  if (What.Does)
    return VisitAll(For.getSiblings(What));
  if (isAmong(What, For.ISA->LoadPredicate))
    return Visit(What);
  for (const RegisterClass &Class : For.ISA->Registers) {
    // A constant is as long as its longest load.
    if (Inst.A.Is == Place::Constant && Class.Bits >= What.Bits) {
      VisitAll(Class.Load);
      VisitAll(Class.LoadAligned);
      continue;
    }
    for (std::span Forms :
         {Class.Copy, Class.Load, Class.Store, Class.LoadInline})
      if (isAmong(What, Forms))
        VisitAll(Forms);
  }
}

/// \p From, and then \p Inst as \p What.
static Path extend(Path From, const Instruction &Inst, const Form &What,
                   const Target &For) {
  From.Last = &What;
  // One that ignores the length of a vector works on the whole register.
  From.Time += For.getPrice(What).Busy + What.TakesAnyMode;
  if (What.Mode.empty() || What.TakesAnyMode)
    return From;
  Mode Needed{What.Mode, What.hasOwnMode() ? Inst.Control.Number : 0};
  if (std::exchange(From.InForce, Needed) != Needed) {
    // However little it is said to cost, it is worth saving.
    From.Time += For.getPrice(*For.ISA->SetMode).Busy + 2;
    ++From.Changes;
    From.Instructions += 1 + std::ranges::count(What.Mode, '\n');
  }
  return From;
}

void chooseModes(Function &Code, const Target &For) {
  // Those from `First` on end at the latest instruction.
  std::vector<Path> Paths(1);
  size_t First = 0;
  for (const Instruction &Inst : Code.Body) {
    size_t End = Paths.size();
    forEachEquivalent(Inst, For, [&](const Form &What) {
      for (size_t Before = First; Before != End; ++Before) {
        Path Longer = extend(Paths[Before], Inst, What, For);
        Longer.Before = Before;
        std::span Rivals = std::span(Paths).subspan(End);
        auto Rival = std::ranges::find(Rivals, Longer.InForce, &Path::InForce);
        if (Rival == Rivals.end())
          Paths.push_back(Longer);
        else if (Longer.Time < Rival->Time)
          *Rival = Longer;
      }
    });
    assert(Paths.size() > End && "a form is its own equivalent");
    First = End;
  }
  const Path *Best = &*std::ranges::min_element(std::span(Paths).subspan(First),
                                                {}, &Path::Time);
  Code.ModeChanges = Best->Changes;
  Code.ModeInstructions = Best->Instructions;
  for (size_t I = Code.Body.size(); I--; Best = &Paths[Best->Before])
    Code.Body[I].What = Best->Last;
}

Cost getModePrice(const Function &Code, const Target &For) {
  Cost Sum = For.getPrice(*For.ISA->SetMode) * Code.ModeChanges +
             For.getScalarPrice(Code.ModeInstructions - Code.ModeChanges);
  Sum.Latency = 0;
  return Sum;
}

} // namespace hwfacts::shuffle
