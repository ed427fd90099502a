// A CPU's prices, as `import` and `measure` find them and write them.

#ifndef HWFACTS_PROBE_PRICES_PRICES_H
#define HWFACTS_PROBE_PRICES_PRICES_H

#include "Support/Architecture.h"
#include "Support/Records.h"

namespace hwfacts::probe {

using gen::PortSet;

struct PortUse {
  PortSet Ports;
  unsigned Cycles;

  auto operator<=>(const PortUse &) const = default;
};

/// As in `PriceRow`.
struct Price {
  unsigned MicroOps = 0, Latency = 0, Busy = 0, Folded = 0;
  std::vector<PortUse> Uses;

  auto operator<=>(const Price &) const = default;
};

/// A model may have this many groups of ports, beside the front end and the
/// resource of the encodings that it does not place.
constexpr unsigned MaxPortGroups = shuffle::MaxResources - 2;

/// The prices that have one source.
struct PriceList {
  /// It ends the name of its record, and may be empty.
  std::string Suffix;
  std::string Source;
  std::vector<std::pair<const Form *, Price>> Rows;
  bool IsVerified = true;
};

struct CPUDescription {
  const Architecture *Arch;
  std::string Name;
  FeatureSet Features;
  std::string FeatureSource;
  /// What the names of its records start with, after its own.
  llvm::StringRef Method;
  /// The command that makes it.
  std::string Command;
  unsigned IssueWidth;
  bool EliminatesCopies;
  /// Each builds on the one before it.
  std::vector<PriceList> Prices;
};

/// The features of \p Arch that \p CPU has.
FeatureSet getFeatures(const Architecture &Arch,
                       const llvm::MCSubtargetInfo &CPU);

/// What the scheduling model of \p CPU says of \p Of, if anything.
std::optional<Price> findPrice(const Architecture &Arch,
                               const llvm::MCSubtargetInfo &CPU,
                               const Form &Of);

/// The generic price of \p Of, without its ports.
Price getGenericPrice(const Architecture &Arch, const Form &Of);

/// The CPU that LLVM calls \p Name, which it must know, with the
/// features of \p Added besides.
llvm::Expected<CPUDescription>
importCPU(const Architecture &Arch, llvm::StringRef Name, FeatureSet Added);

/// This machine, which must have \p Arch, after about \p Seconds of timing.
/// Progress goes to the standard error.
llvm::Expected<CPUDescription>
measureHost(const Records &Read, const Architecture &Arch, double Seconds);

/// A file of records. With \p CostsOnly it has just the cost models, to be
/// included beside the instruction set.
std::string writeRecords(const CPUDescription &CPU, bool CostsOnly);

} // namespace hwfacts::probe

#endif // HWFACTS_PROBE_PRICES_PRICES_H
