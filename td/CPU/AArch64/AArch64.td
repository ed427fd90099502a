// AArch64's Advanced SIMD (NEON), on 128-bit vectors.

def ArmManual : Source<"Arm Architecture Reference Manual for A-profile, A64 Advanced SIMD instructions">;

include "CPU/AArch64/Types.td"
include "CPU/AArch64/Registers.td"
include "CPU/AArch64/Permutes.td"
include "CPU/AArch64/Shifts.td"
include "CPU/AArch64/Memory.td"
include "CPU/AArch64/Costs.td"
include "CPU/AArch64/Arithmetic.td"
include "CPU/AArch64/CPUs.td"
include "CPU/AArch64/OtherCPUs.td"
