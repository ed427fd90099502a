// Keeps the best of several plans for one shuffle, by the cycles of its code.

#ifndef HWFACTS_SHUFFLE_SEARCH_TOURNAMENT_H
#define HWFACTS_SHUFFLE_SEARCH_TOURNAMENT_H

#include "hwfacts/Shuffle/Function/Schedule.h"

namespace hwfacts::shuffle {

class Tournament {
public:
  Tournament(const Target &For, bool IsInLoop) : For(For), IsInLoop(IsInLoop) {}

  void enter(std::optional<Plan> Code) {
    if (!Code)
      return;
    Cost Own = IsInLoop ? Code->getCost(IsInLoop) : priceAsFunction(*Code, For);
    if (mayWin(Own)) {
      Winner = std::move(Code);
      Lowest = Own;
    }
  }

  /// Whether a plan that costs at least \p Least could be the best so far.
  bool mayWin(const Cost &Least) const {
    return !Winner || getRank(Least) < getRank(Lowest);
  }

  /// The front end counts again, since the code around a plan needs it too.
  static std::array<unsigned, 4> getRank(const Cost &Of) {
    return {Of.getCycles() + Of.Use[FrontEnd], Of.Use[FrontEnd], Of.Busy,
            Of.Latency};
  }

  std::optional<Plan> Winner;

private:
  const Target &For;
  bool IsInLoop;
  Cost Lowest;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_SEARCH_TOURNAMENT_H
