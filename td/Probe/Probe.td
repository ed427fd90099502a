// What hwfacts-probe checks and measures the other records with.

#ifndef HWFACTS_PROBE_TD
#define HWFACTS_PROBE_TD

include "Schema/Probe.td"

include "Probe/X86.td"
include "Probe/AArch64.td"
include "Probe/RISCV.td"
include "Probe/WebAssembly.td"
include "Probe/GPUs.td"

#endif // HWFACTS_PROBE_TD
