// Chooses among the types of a dialect, and converts between them.

#ifndef HWFACTS_SHUFFLETEXT_SOURCE_TYPES_H
#define HWFACTS_SHUFFLETEXT_SOURCE_TYPES_H

#include "hwfacts/Shuffle/Intrinsics.h"
#include "hwfacts/ShuffleText/Masks.h"

namespace hwfacts::shuffle {

/// The narrowest type that holds the vectors of \p Asked.
const SourceType &findVectorType(const TypedShuffle &Asked,
                                 const SourceDialect &Dialect);

/// The fewest calls that convert \p From to \p To and lose nothing on the way.
/// With \p ZeroesRest, what a wider type has beyond \p From is zero.
std::vector<const Expression *> findConversions(const SourceType &From,
                                                const SourceType &To,
                                                bool ZeroesRest,
                                                const Spelling &Spelled);

/// Calls \p Visit with each argument within \p Term that is not a call.
template <typename Visitor>
void forEachLeaf(const Expression &Term, const Visitor &Visit) {
  if (Term.Is != Expression::Call)
    Visit(Term);
  for (const Expression &Argument : Term.Arguments)
    forEachLeaf(Argument, Visit);
}

/// The type of each register of \p Term.
inline const SourceType &getPartType(const Expression &Term) {
  return *(Term.Type->Part ? Term.Type->Part : Term.Type);
}

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_SOURCE_TYPES_H
