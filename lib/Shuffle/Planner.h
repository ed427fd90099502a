// Plans shuffles. It knows no instruction set: every step comes from the
// tables.

#ifndef HWFACTS_SHUFFLE_PLANNER_H
#define HWFACTS_SHUFFLE_PLANNER_H

#include "hwfacts/Shuffle/Placement.h"
#include <memory>

namespace hwfacts::shuffle {

class Repertoire;
class Rebalancer;

/// Builds its look-up tables as shuffles first need them, so keep one for each
/// target. Many threads may use it at once.
class Planner {
public:
  explicit Planner(const Target &For);
  ~Planner();

  const Target &getTarget() const;

  /// The cheapest plan that it finds, checked against the lane maps. The same
  /// shuffle always gets the same plan. It fails only if \p Wanted is
  /// malformed, past the limits, or of a width that the target lacks, or if
  /// features that no CPU record has together leave no way to do it.
  /// It appends to \p Debug, if given, what it tried and what each way cost.
  Result<Plan> plan(const Shuffle &Wanted, std::string *Debug = nullptr) const;

  /// The same for vectors that are \p Where, and that need not fill a register.
  /// The plan loads and stores those in memory, at any alignment, and perhaps
  /// in narrower registers. It reads no source that no lane takes. For a loop
  /// it takes longer, to spread the steps over the ports.
  Result<Plan> plan(const Shuffle &Wanted, Placements Where,
                    std::string *Debug = nullptr) const;

  /// The same for sources and results that are two arrays.
  Result<Plan> planInMemory(const Shuffle &Wanted,
                            std::string *Debug = nullptr) const {
    return plan(Wanted, {Placement::Array, Placement::Array}, Debug);
  }

private:
  std::unique_ptr<Repertoire> Moves;
  std::unique_ptr<Rebalancer> Balance;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_PLANNER_H
