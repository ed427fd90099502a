// The parts of `check`. Each takes the records that its report covers.

#ifndef HWFACTS_PROBE_CHECK_CHECKS_H
#define HWFACTS_PROBE_CHECK_CHECKS_H

#include "Check/Machine.h"

namespace hwfacts::probe {

using Machines = llvm::ArrayRef<std::unique_ptr<Machine>>;

/// Compares each encoding's assembly with its opcode, operands and features.
/// Gives those that assemble.
std::vector<Variant> checkEncodings(const Records &Read,
                                    const Architecture &Arch, Report &Found);

/// Gives \p On trials that compare \p Variants with their lane maps.
void addLaneMapTrials(const Architecture &Arch,
                      llvm::ArrayRef<Variant> Variants, Machines On,
                      Report &Found);

/// Gives \p On trials that call functions from C, as the syntax says it may.
void addConventionTrials(const Architecture &Arch, Machines On, Report &Found);

/// Gives \p On trials that compare intrinsics with their computations.
void addArithmeticTrials(const Architecture &Arch,
                         llvm::ArrayRef<gen::ArithmeticFact> Rows, Machines On,
                         Report &Found);

/// Compares each CPU's features, and the prices that cite LLVM, with LLVM's.
void checkCPUs(const Architecture &Arch, Report &Found);

/// Compares each GPU's figures and forms with what its back end says.
void checkGPUs(const Records &Read, Report &Found);

} // namespace hwfacts::probe

#endif // HWFACTS_PROBE_CHECK_CHECKS_H
