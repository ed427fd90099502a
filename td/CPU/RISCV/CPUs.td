// The RISC-V CPUs.

def LLVMRISCVProcessors : Source<"LLVM 22.1, RISCVProcessors.td">;
def RISCVProfiles : Source<"RISC-V RVA23 profile 1.0, and the V extension 1.0">;

// Segments are slow on most CPUs, and an interleave is two instructions.
def RVVGenericCosts : CostModel<Unverified<"round figures, in the order of the imported models">, [
  Price<[RVVSetMode], [], 1, 1, 50, uses = [PortUse<[0, 1]>]>,
  Price<[RVVMove, RVVShift, RVVResize, RVVSlide, RVVBroadcast], [], 1, 3, 100, uses = [PortUse<[2]>]>,
  Price<[RVVGather], [], 1, 4, 200, uses = [PortUse<[2], 2>]>,
  Price<[RVVZip], [], 3, 8, 200, uses = [PortUse<[2], 2>]>,
  Price<[RVVLoad, RVVStore], [], 1, 6, 100, uses = [PortUse<[3]>]>,
  Price<[RVVSegments], [], 1, 32, 3200, uses = [PortUse<[3], 32>]>,
]> {
  let IssueWidth = 3;
  let EliminatesCopies = false;
}

def RISCVGenericCosts : GenericCosts<RISCV64, RVVGenericCosts>;

def RV64GCV  : CPU<"rv64gcv", RISCV64, [RVV], RVVGenericCosts, RISCVProfiles>;
def RVA23U64 : CPU<"rva23u64", RISCV64, [RVVZvbb], RVVGenericCosts, RISCVProfiles>;

// The prices of the rest are from `hwfacts-probe import`.
include "CPU/RISCV/Imported/AndesAX45MPV.td"
include "CPU/RISCV/Imported/Ascalon.td"
include "CPU/RISCV/Imported/SiFiveP470.td"
include "CPU/RISCV/Imported/SiFiveP670.td"
include "CPU/RISCV/Imported/SiFiveP870.td"
include "CPU/RISCV/Imported/SiFiveX280.td"
include "CPU/RISCV/Imported/SpacemitX60.td"

class RVVCPU<string name, list<Feature> features, CostModel costs>
    : CPU<name, RISCV64, features, costs, LLVMRISCVProcessors>;

def AndesAX45MPV : RVVCPU<"andes-ax45mpv", [RVV],                    AndesAx45mpvImportedCosts>;
def SiFiveP470   : RVVCPU<"sifive-p470",   [RVVZvbb, RVVMisaligned], SifiveP470ImportedCosts>;
def SiFiveP670   : RVVCPU<"sifive-p670",   [RVVZvbb, RVVMisaligned], SifiveP670ImportedCosts>;
def SiFiveP870   : RVVCPU<"sifive-p870",   [RVVZvbb, RVVMisaligned], SifiveP870ImportedCosts>;
def SiFiveX280   : RVVCPU<"sifive-x280",   [RVVZvl512],              SifiveX280ImportedCosts>;
def SpacemitX60  : RVVCPU<"spacemit-x60",  [RVVZvl256],              SpacemitX60ImportedCosts>;
def Ascalon      : RVVCPU<"tt-ascalon-d8", [RVVZvl256, RVVZvbb, RVVMisaligned], TtAscalonD8ImportedAndGenericCosts>;
