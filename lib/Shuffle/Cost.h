// What code costs: one instruction in the tables, a plan, or a whole block.

#ifndef HWFACTS_SHUFFLE_COST_H
#define HWFACTS_SHUFFLE_COST_H

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <tuple>

namespace hwfacts::shuffle {

/// The most execution resources of one cost model.
constexpr unsigned MaxResources = 17;
/// The resource that issues micro-ops. The others are groups of ports.
constexpr unsigned FrontEnd = 0;

/// In a loop, the front end's time counts this many times on top of the busiest
/// resource's. The rest of the loop needs the front end too, and code for one
/// CPU runs on later ones, which have more ports.
constexpr unsigned FrontEndShare = 3;

/// The hundredths of a cycle that a front end of \p Width takes for
/// \p MicroOps. It is linear, so that sums do not depend on their grouping.
constexpr unsigned getIssueTime(unsigned MicroOps, unsigned Width) {
  return MicroOps * ((100 + Width / 2) / Width);
}

/// Times are in hundredths of a cycle, apart from the latency.
struct Cost {
  unsigned MicroOps = 0;
  /// The sum of reciprocal throughputs.
  unsigned Busy = 0;
  /// Cycles from the operands to the last result.
  unsigned Latency = 0;
  /// How long it keeps each of its cost model's resources busy. Work on some
  /// ports counts for every group that includes them.
  std::array<unsigned, MaxResources> Use = {};

  /// How often a loop of this code can start: the time on its busiest resource.
  constexpr unsigned getCycles() const { return std::ranges::max(Use); }

  /// Of two ways to do one thing, that of lower rank is better. A loop is bound
  /// by its busiest resource. Other code overlaps with its surroundings, so its
  /// micro-ops decide.
  constexpr auto getRank(bool IsInLoop) const {
    return IsInLoop ? std::tuple(getCycles() + FrontEndShare * Use[FrontEnd],
                                 MicroOps, Busy, Latency)
                    : std::tuple(MicroOps, getCycles(), Busy, Latency);
  }

  /// The most micro-ops that other code can have and still outrank this. A loop
  /// that waits for one port may gain by more of them on the others.
  constexpr unsigned getMostMicroOpsToBeat(bool IsInLoop) const {
    return IsInLoop && Use[FrontEnd]
               ? MicroOps * std::get<0>(getRank(IsInLoop)) /
                     ((1 + FrontEndShare) * Use[FrontEnd])
               : MicroOps;
  }

  /// Adds code that is independent of this, so latencies do not add up.
  constexpr Cost &operator+=(const Cost &Other) {
    MicroOps += Other.MicroOps;
    Busy += Other.Busy;
    Latency = std::max(Latency, Other.Latency);
    for (size_t I = 0; I != MaxResources; ++I)
      Use[I] += Other.Use[I];
    return *this;
  }
  /// Takes \p Part away, down to nothing at most. The latency stays.
  constexpr Cost &operator-=(const Cost &Part) {
    MicroOps -= std::min(MicroOps, Part.MicroOps);
    Busy -= std::min(Busy, Part.Busy);
    for (size_t I = 0; I != MaxResources; ++I)
      Use[I] -= std::min(Use[I], Part.Use[I]);
    return *this;
  }
  friend constexpr Cost operator+(Cost X, const Cost &Y) { return X += Y; }
  friend constexpr Cost operator-(Cost X, const Cost &Y) { return X -= Y; }
  friend constexpr Cost operator*(Cost X, unsigned Times) {
    X.MicroOps *= Times;
    X.Busy *= Times;
    X.Latency *= Times != 0;
    for (unsigned &Time : X.Use)
      Time *= Times;
    return X;
  }
  /// The mean over \p Times runs, rounded down. The latency stays.
  friend constexpr Cost operator/(Cost X, unsigned Times) {
    X.MicroOps /= Times;
    X.Busy /= Times;
    for (unsigned &Time : X.Use)
      Time /= Times;
    return X;
  }

  auto operator<=>(const Cost &) const = default;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_COST_H
