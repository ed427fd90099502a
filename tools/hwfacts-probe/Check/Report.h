// What a run of `check` found.

#ifndef HWFACTS_PROBE_CHECK_REPORT_H
#define HWFACTS_PROBE_CHECK_REPORT_H

#include "Support/Records.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace hwfacts::probe {

class Report {
public:
  /// If there are any \p Only, they name the records to check.
  Report(const Records &Read, llvm::ArrayRef<std::string> Only)
      : Read(Read), Only(Only), IsFound(Only.size()) {}

  /// Whether the claims of \p Def are to be checked.
  bool covers(const llvm::Record *Def);

  /// Counts one claim of the kind \p Kind, such as "x: opcodes run on y".
  void pass(const llvm::Twine &Kind) { ++Passed[Kind.str()]; }
  /// \p Def is wrong about \p What, such as an opcode.
  void fail(const llvm::Record *Def, llvm::StringRef What,
            const llvm::Twine &How);
  /// Nothing here can check \p What, for the reason \p Why.
  void skip(const llvm::Twine &What, const llvm::Twine &Why);

  /// Prints an error for each wrong record, and then the totals. Returns
  /// whether none is wrong.
  bool print(llvm::raw_ostream &OS) const;
  bool hasSkipped() const { return !Skipped.empty(); }
  bool hasPassed() const { return !Passed.empty(); }

private:
  template <typename T>
  using ByText =
      llvm::MapVector<std::string, T, std::map<std::string, unsigned>>;
  struct Fault {
    std::string What, How;
  };

  const Records &Read;
  llvm::ArrayRef<std::string> Only;
  std::vector<bool> IsFound;
  ByText<unsigned> Passed;
  llvm::MapVector<const llvm::Record *, std::vector<Fault>> Faults;
  ByText<std::vector<std::string>> Skipped;
};

} // namespace hwfacts::probe

#endif // HWFACTS_PROBE_CHECK_REPORT_H
