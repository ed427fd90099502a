// All that the planner has worked out about a target, before any mask.

#include "hwfacts/Shuffle/Search/Repertoire.h"
#include <algorithm>

namespace hwfacts::shuffle {

/// Whether each lane of \p Act can take any lane of its operand A.
static bool reachesAll(const Action &Act) {
  const Geometry &Sizes = Act.getOperation().Sizes;
  return Act.Is == Action::Free &&
         std::ranges::all_of(Act.Reach, [&](const auto &Reach) {
           return Reach[0] == firstLanes(Sizes.BitsOfA / Sizes.LaneBits);
         });
}

Repertoire::Repertoire(const Target &For)
    : For(For), Narrowing{MaxBytes, For.ISA->ClearsAbove},
      BlockBytes(For.getBlockBits() / 8) {
  for (const RegisterClass &Class : For.ISA->Registers)
    if (For.hasAll(Class.Requires))
      Narrowing.MinBytes = std::min(Narrowing.MinBytes, Class.Bits / 8U);
  for (const Form &F : For.ISA->Forms)
    if (F.RegistersOfA > 1 && For.has(F) &&
        F.Does->Sizes.BitsOfA == F.Bits * F.RegistersOfA)
      if (std::optional<Action> Act = Action::get(For, {&F, 1});
          Act && reachesAll(*Act))
        Lookups.push_back(std::move(*Act));
  if (!For.ISA->SetMode)
    return;
  for (const Form &F : For.ISA->Forms)
    if (F.PredicatedBits && F.Does && !F.hasOwnMode() && For.has(F) &&
        For.findRegisters(F.Bits) &&
        std::ranges::none_of(InEachMode, [&](const auto &Known) {
          return Known->Mode == F.Mode;
        }))
      InEachMode.push_back(std::make_unique<Repertoire>(For, F));
}

Repertoire::Repertoire(const Target &For, const Form &Like)
    : For(For), Narrowing{Like.Bits / 8U, For.ISA->ClearsAbove},
      BlockBytes(For.getBlockBits() / 8), Mode(Like.Mode),
      ElementBytes(Like.PredicatedBits / 8) {}

std::span<const Action> Repertoire::getActions(unsigned Bytes) const {
  return Actions[std::countr_zero(Bytes)].get([&] {
    std::vector<Action> Found;
    for (const Operation &Op : For.ISA->Operations) {
      if (Op.Sizes.getWidestBits() != Bytes * 8)
        continue;
      std::span<const Form> Forms = For.ISA->getForms(Op);
      // Those with modes of their own are left to `Overlay.cpp`.
      if (Forms.front().RegistersOfA > 1 || Forms.front().hasOwnMode())
        continue;
      if (!Mode.empty()) {
        auto Own = std::ranges::find_if(Forms, [&](const Form &F) {
          return (F.Mode == Mode || F.Mode.empty()) && For.has(F);
        });
        Forms = {Own, Own != Forms.end() ? size_t(1) : 0};
      }
      if (std::optional<Action> Act = Action::get(For, Forms))
        Found.push_back(std::move(*Act));
    }
    return Found;
  });
}

Single Repertoire::matchTuple(const Goal &Wanted, unsigned NumSources,
                              Pricing Mode) const {
  Single Best;
  for (const Action &Act : Lookups) {
    const Geometry &Sizes = Act.getOperation().Sizes;
    auto CanGive = [&](Slot Lane) {
      return isData(Lane) || Lane == AnySlot || Act.findControl(0, Lane);
    };
    if (Act.getTupleSize() == NumSources && Act.getWeight(Mode) < Best.Cost &&
        Sizes.Bits == Wanted.getBytes() * 8 &&
        Sizes.getLaneBytes() <= Wanted.getLaneBytes() &&
        std::ranges::all_of(Wanted, CanGive))
      Best = {&Act, Act.getWeight(Mode)};
  }
  return Best;
}

} // namespace hwfacts::shuffle
