// Reaches a goal by painting moves over one another, each under a predicate.

#ifndef HWFACTS_SHUFFLE_SEARCH_OVERLAY_H
#define HWFACTS_SHUFFLE_SEARCH_OVERLAY_H

#include "hwfacts/Shuffle/Search/Builder.h"
#include "hwfacts/Shuffle/Search/Tournament.h"

namespace hwfacts::shuffle {

/// Enters in \p Best the plans for \p Wanted, which reads at most two sources,
/// that stay in the mode of \p InMode after their first step.
void enterOverlays(const Goal &Wanted, unsigned NumSources,
                   const Repertoire &Moves, const Repertoire &InMode,
                   Preferences Prefer, Tournament &Best);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_SEARCH_OVERLAY_H
