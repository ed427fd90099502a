// Looks for the strategy that gives a kernel its cheapest vector code.

#ifndef HWFACTS_LOOPS_SEARCH_H
#define HWFACTS_LOOPS_SEARCH_H

#include "hwfacts/Loops/Kernel.h"
#include "hwfacts/Loops/Program.h"
#include "hwfacts/Loops/VectorUnit.h"

namespace hwfacts::loops {

/// A program and its price.
struct Version {
  Program Code;
  unsigned MicroOps;
  /// How many times the body of its loop has it.
  unsigned Runs = 1;

  double getMicroOpsPerIteration() const {
    return double(MicroOps) / Code.Iterations;
  }
  /// The iterations in the body of its loop.
  unsigned getLength() const { return Runs * Code.Iterations; }
};

struct Versions {
  /// Cheaper than the general one, where its guards hold.
  std::optional<Version> Guarded;
  std::optional<Version> General;
  /// For too few iterations to enter those. It needs no guard.
  std::optional<Version> Short;

  bool empty() const { return !Guarded && !General; }
  auto all() const {
    llvm::SmallVector<const Version *, 3> Present;
    for (const std::optional<Version> *Own : {&Guarded, &General, &Short})
      if (*Own)
        Present.push_back(&**Own);
    return Present;
  }
  unsigned getShortestRun() const {
    unsigned Shortest = ~0U;
    for (const Version *Own : all())
      Shortest = std::min(Shortest, Own->Code.Iterations);
    return Shortest;
  }
};

/// What vector code has to beat, in micro-ops an iteration.
struct Rivals {
  double Scalar;
  /// What LLVM's vectorizer would make of a long loop.
  double Vectorized;
};

/// The versions of \p Of that are worth their code.
Versions findVersions(const Kernel &Of, TermPool &Pool, const VectorUnit &Unit,
                      Rivals Against);

} // namespace hwfacts::loops

#endif // HWFACTS_LOOPS_SEARCH_H
