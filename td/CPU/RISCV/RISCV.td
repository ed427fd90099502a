// RISC-V's V extension, on vectors of 128 and 256 bits.
//
// A CPU's registers may be longer than its features promise. So every instruction runs with an
// explicit length, none groups registers, and no lane map relies on what lies past that length.

def RVVManual : Source<"The RISC-V Instruction Set Manual, volume I: the V and Zvbb extensions, 1.0">;

include "CPU/RISCV/Types.td"
include "CPU/RISCV/Modes.td"
include "CPU/RISCV/Registers.td"
include "CPU/RISCV/Permutes.td"
include "CPU/RISCV/Shifts.td"
include "CPU/RISCV/Memory.td"
include "CPU/RISCV/CPUs.td"
