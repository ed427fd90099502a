// Every instruction set, with its instructions and CPUs.

#ifndef HWFACTS_CPU_TD
#define HWFACTS_CPU_TD

include "Scalars.td"
include "Schema/Arithmetic.td"
include "Schema/CPU.td"

include "CPU/Maps.td"

include "CPU/X86/X86.td"
include "CPU/AArch64/AArch64.td"
include "CPU/RISCV/RISCV.td"
include "CPU/WebAssembly/WebAssembly.td"

#endif // HWFACTS_CPU_TD
