// Runs functions on the host or in an emulator, and compares their results.

#ifndef HWFACTS_PROBE_CHECK_MACHINE_H
#define HWFACTS_PROBE_CHECK_MACHINE_H

#include "Check/Report.h"
#include "Support/Architecture.h"
#include "Support/Process.h"

namespace hwfacts::probe {

using Bytes = std::vector<uint8_t>;
/// None where a byte may be anything.
using Expectation = std::vector<std::optional<uint8_t>>;

/// A call of a function that takes pointers to its sources and its results.
struct Case {
  std::string Function;
  Bytes Sources;
  /// A whole number of 64-bit words.
  Expectation Results;
  /// What sets it apart, such as "with control 3"; it may be empty.
  std::string Setting;
};

/// A part of the sources or of the results, by which errors name its lanes.
struct Region {
  std::string Name;
  unsigned Start, Size;
};

/// The cases of one opcode. It stops at the first that is wrong.
struct Trial {
  const llvm::Record *Def;
  std::string Name;
  /// What it counts as when it passes, such as "opcodes".
  llvm::StringRef Kind;
  unsigned LaneBytes;
  std::vector<Region> Sources, Results;
  std::vector<Case> Cases;
  /// C that defines the functions of the cases, if the assembly does not.
  std::string Callers;
};

enum class CodeKind : uint8_t { Assembly, Object };

class Machine {
public:
  /// The host, if it has \p Arch, and then the emulators; or just the one whose
  /// name is \p Only.
  static std::vector<std::unique_ptr<Machine>>
  findAll(const Records &Read, const Architecture &Arch, llvm::StringRef Only);

  virtual ~Machine() = default;

  FeatureSet getFeatures() const { return Features; }
  /// Whether it has \p Requires, and is not known to get \p Opcode wrong.
  bool canRun(FeatureSet Requires, llvm::StringRef Opcode) const {
    return !(Requires & ~Features) && !llvm::is_contained(Faults, Opcode);
  }

  /// Whether it takes trials with `Callers`.
  virtual bool hasCompiler() const { return false; }

  /// Keeps \p New, whose functions are in \p Code, for `run`.
  void add(Trial New, llvm::StringRef Code, CodeKind Kind, Report &Found);
  void run(Report &Found);

protected:
  /// \p Emulator is null for the host.
  Machine(const Architecture &Arch, const llvm::Record *Emulator,
          FeatureSet Features);

  /// What the driver compares a case's results with.
  struct Pattern {
    std::string Wanted, Masks;
  };
  static Pattern encode(const Expectation &Results);

  /// Runs the emulator on the file at \p Path.
  llvm::Expected<Transcript> emulate(llvm::StringRef Path,
                                     llvm::StringRef Variant) const;

  const Architecture &Arch;
  const llvm::Record *Emulator;
  FeatureSet Features;
  std::vector<Trial> Trials;

private:
  virtual llvm::Error addCode(const Trial &For, llvm::StringRef Code,
                              CodeKind Kind) = 0;
  /// Makes one program of the trials. It may report some, and drop them.
  virtual llvm::Error link(Report &Found) = 0;
  /// Runs the trials from number \p First on.
  virtual llvm::Expected<Transcript> execute(size_t First,
                                             llvm::StringRef Variant) = 0;

  llvm::Error runTrials(llvm::StringRef Variant, Report &Found, size_t &Done);

  std::string Name = "the host";
  std::vector<std::string> Faults;
};

/// It links its program in this process.
std::unique_ptr<Machine> makeImageMachine(const Architecture &Arch,
                                          const llvm::Record *Emulator,
                                          FeatureSet Features);
/// It has clang build its program.
std::unique_ptr<Machine> makeClangMachine(const Architecture &Arch,
                                          const llvm::Record *Emulator,
                                          FeatureSet Features);

/// The first of \p Machines that can run \p Opcode. If there is none, it says
/// so in \p Found.
Machine *chooseMachine(llvm::ArrayRef<std::unique_ptr<Machine>> Machines,
                       const Architecture &Arch, FeatureSet Requires,
                       llvm::StringRef Opcode, Report &Found);

} // namespace hwfacts::probe

#endif // HWFACTS_PROBE_CHECK_MACHINE_H
