// x86-64, from SSE2 to AVX-512 VBMI2.

def IntelManual : Source<"Intel 64 and IA-32 Architectures Software Developer's Manual, volume 2">;

include "CPU/X86/Features.td"
include "CPU/X86/CostClasses.td"
include "CPU/X86/Types.td"
include "CPU/X86/Encodings.td"
include "CPU/X86/Synonyms.td"
include "CPU/X86/Registers.td"

include "CPU/X86/InLane.td"
include "CPU/X86/Blends.td"
include "CPU/X86/Shifts.td"
include "CPU/X86/Memory.td"
include "CPU/X86/Conversions.td"
include "CPU/X86/CrossLane.td"
include "CPU/X86/Arithmetic.td"
include "CPU/X86/Format1.td"

include "CPU/X86/MemoryCosts.td"
include "CPU/X86/IntelCosts.td"
include "CPU/X86/AMDCosts.td"
include "CPU/X86/CPUs.td"
include "CPU/X86/OtherCPUs.td"
