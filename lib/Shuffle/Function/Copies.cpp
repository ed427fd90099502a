// Saves copies between registers, and changes of mode. It tries small changes
// that keep what a plan does and its micro-ops, and keeps each that shortens
// the function.

#include "hwfacts/Shuffle/Function.h"
#include <algorithm>
#include <optional>

namespace hwfacts::shuffle {

/// Each try allocates the whole plan again. This bounds their sum, in steps.
static constexpr unsigned MaxWork = 20000;
/// How far a step is moved.
static constexpr size_t MaxDistance = 8;

static LaneSource mirror(LaneSource Source) {
  for (LaneRef *Ref : {&Source.Value, &Source.Guard})
    if (Ref->isOperand())
      Ref->From = Ref->From == Origin::A ? Origin::B : Origin::A;
  return Source;
}

/// The control that does to B and A what \p Control does to A and B, in the
/// lanes from \p First to \p End.
static std::optional<int> findMirror(const Operation &Op, int Control,
                                     unsigned First, unsigned End) {
  for (int Other : Op.Controls) {
    unsigned Lane = First;
    while (Lane != End &&
           Op.evaluate(Lane, Other) == mirror(Op.evaluate(Lane, Control)))
      ++Lane;
    if (Lane == End)
      return Other;
  }
  return std::nullopt;
}

/// Mirrors each lane of the index vector or predicate \p Control.
static bool mirrorLanes(const Operation &Op, Constant &Control) {
  unsigned Size = Op.Sizes.getLaneBytes();
  bool IsPredicate = Op.Control == ControlKind::Predicate;
  for (unsigned Lane = 0; Lane != Op.Sizes.getLanes(); ++Lane) {
    int Old = IsPredicate ? Control[Lane / 8] >> Lane % 8 & 1
                          : int8_t(Control[Lane * Size]);
    std::optional<int> New = findMirror(Op, Old, Lane, Lane + 1);
    if (!New)
      return false;
    if (IsPredicate) {
      Control[Lane / 8] ^= (Old ^ *New) << Lane % 8;
      continue;
    }
    std::fill_n(&Control[Lane * Size], Size, *New < 0 ? 255 : 0);
    Control[Lane * Size] = *New;
  }
  return true;
}

static bool reads(const Step &User, Value Input) {
  return User.getInputs().contains(Input);
}

/// \p Code with the operands of one step swapped, if it can do without change.
static std::optional<Plan> commute(const Plan &Code, size_t Index) {
  const Step &Old = Code.Steps[Index];
  Value A = Old.getOperand(Role::A), B = Old.getOperand(Role::B);
  if (Old.Is != Step::Move || Old.foldsOperand() || B == NoValue || A == B ||
      (Old.Merged != NoValue && Old.What->Overwrites))
    return std::nullopt;
  const Operation &Op = *Old.What->Does;
  if (Op.Sizes.BitsOfA != Op.Sizes.BitsOfB || Op.isIrregular())
    return std::nullopt;
  Plan Changed = Code;
  Step &Move = Changed.Steps[Index];
  Move.Operands = {B, A};

  if (const Constant *Control = Code.findControl(Old)) {
    if (Old.Control != NoValue &&
        (Old.Control == Old.Predicate ||
         std::ranges::count_if(Code.Steps, [&](const Step &S) {
           return reads(S, Old.Control);
         }) > 1))
      return std::nullopt;
    Step &Reader =
        Old.Control == NoValue
            ? Move
            : Changed
                  .Steps[&Code.getDefinition(Old.Control) - Code.Steps.data()];
    Reader.ConstantIndex = Changed.Constants.size();
    if (!mirrorLanes(Op, Changed.Constants.emplace_back(*Control)))
      return std::nullopt;
    return Changed;
  }
  std::optional<int> Mirror =
      findMirror(Op, Old.Immediate, 0, Op.Sizes.getLanes());
  if (!Mirror)
    return std::nullopt;
  if (Op.Control == ControlKind::Immediate)
    Move.Immediate = *Mirror;
  return Changed;
}

/// \p Code with step \p From, and what depends on it, put after step \p To.
static std::optional<Plan> delay(const Plan &Code, size_t From, size_t To) {
  std::vector<Step> Ahead, Delayed = {Code.Steps[From]};
  for (size_t I = From + 1; I <= To; ++I) {
    const Step &Next = Code.Steps[I];
    bool Depends = std::ranges::any_of(Delayed, [&](const Step &Late) {
      return std::ranges::any_of(Late.Results,
                                 [&](Value V) { return reads(Next, V); });
    });
    if (Depends && I == To)
      return std::nullopt;
    (Depends ? Delayed : Ahead).push_back(Next);
  }
  Plan Changed = Code;
  std::ranges::copy(Delayed,
                    std::ranges::copy(Ahead, &Changed.Steps[From]).out);
  Changed.renumber();
  return Changed;
}

namespace {
class CopySaver {
public:
  CopySaver(const Plan &Code, const Target &For)
      : For(For), Best(Code), Made(allocateRegisters(Code, For)),
        Copy(For.findFirst(Made.Registers->Copy)) {}

  /// The changed plan, and its function.
  std::pair<Plan, Function> run() {
    for (size_t Before = 0;
         std::exchange(Before, getLength(Made)) != getLength(Made);)
      for (size_t I = 0;
           I != Best.Steps.size() && Work < MaxWork && couldShorten(); ++I)
        changeStep(I);
    return {std::move(Best), std::move(Made)};
  }

private:
  static size_t getLength(const Function &Of) {
    return Of.Body.size() + Of.ModeInstructions;
  }

  bool couldShorten() const {
    return Made.ModeChanges > 1 ||
           std::ranges::any_of(Made.Body, [&](const Instruction &I) {
             return isAmong(*I.What, Made.Registers->Copy);
           });
  }

  void tryPlan(std::optional<Plan> Changed) {
    if (!Changed)
      return;
    Work += Changed->Steps.size();
    Function Other = allocateRegisters(*Changed, For);
    if (getLength(Other) < getLength(Made) && Other.Spills == Made.Spills &&
        Other.Reloads == Made.Reloads) {
      Best = std::move(*Changed);
      Made = std::move(Other);
    }
  }

  void changeStep(size_t Index) {
    if (const Step &Move = Best.Steps[Index];
        Move.What->Overwrites || Move.What->Consecutive)
      tryPlan(commute(Best, Index));
    for (const Form &Other : For.getSiblings(*Best.Steps[Index].What)) {
      const Step &Move = Best.Steps[Index];
      if (!Move.What->Overwrites ||
          (Other.Overwrites &&
           Other.Operands[0].Is == Move.What->Operands[0].Is) ||
          !canReplace(Move, Other, For, For.getPrice(*Copy).Busy))
        continue;
      Plan Changed = Best;
      Changed.Steps[Index].What = &Other;
      tryPlan(std::move(Changed));
    }
    for (size_t To = Index + 1;
         To < std::min(Best.Steps.size(), Index + MaxDistance); ++To)
      tryPlan(delay(Best, Index, To));
  }

  const Target &For;
  Plan Best;
  Function Made;
  const Form *Copy;
  unsigned Work = 0;
};
} // namespace

Function makeFunction(const Plan &Code, const Target &For) {
  return CopySaver(Code, For).run().second;
}

Plan saveCopies(const Plan &Code, const Target &For) {
  return CopySaver(Code, For).run().first;
}

} // namespace hwfacts::shuffle
