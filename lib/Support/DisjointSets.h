// Union-find, for connected components.

#ifndef HWFACTS_SUPPORT_DISJOINTSETS_H
#define HWFACTS_SUPPORT_DISJOINTSETS_H

#include <algorithm>
#include <numeric>
#include <vector>

namespace hwfacts {

class DisjointSets {
public:
  explicit DisjointSets(size_t Count = 0) : Parents(Count) {
    std::iota(Parents.begin(), Parents.end(), 0U);
  }

  /// Adds a set of one new member, and returns that.
  unsigned add() { return Parents.emplace_back(Parents.size()); }

  /// The lowest member of the set that has \p Member.
  unsigned find(unsigned Member) {
    while (Parents[Member] != Member)
      Member = Parents[Member] = Parents[Parents[Member]];
    return Member;
  }

  void join(unsigned X, unsigned Y) {
    X = find(X);
    Y = find(Y);
    Parents[std::max(X, Y)] = std::min(X, Y);
  }

  /// Deals \p Items, one for each member in turn, into a list for each set. The
  /// lists are in the order of their first items.
  template <typename List, typename Range>
  std::vector<List> split(const Range &Items) {
    std::vector<List> Lists;
    std::vector<unsigned> Numbers(Parents.size());
    for (unsigned Member = 0; const auto &Item : Items) {
      unsigned Leader = find(Member);
      if (Leader == Member++) {
        Numbers[Leader] = Lists.size();
        Lists.emplace_back();
      }
      Lists[Numbers[Leader]].push_back(Item);
    }
    return Lists;
  }

private:
  std::vector<unsigned> Parents;
};

} // namespace hwfacts

#endif // HWFACTS_SUPPORT_DISJOINTSETS_H
