// WebAssembly's 128-bit SIMD, in the syntax of LLVM's assembler.

def WasmManual : Source<"WebAssembly Core Specification 2.0, vector instructions">;

include "CPU/WebAssembly/Locals.td"
include "CPU/WebAssembly/Permutes.td"
include "CPU/WebAssembly/Memory.td"

// An engine compiles each instruction again, for a CPU that is not known. One that most CPUs have is
// cheap, and any other shuffle takes one or two lookups in tables.
def WasmGenericCosts : CostModel<Unverified<"round figures for engines on x86-64 and AArch64">, [
  Price<[WasmPlain], [], 1, 1, 50>,
  Price<[WasmLookup], [], 1, 2, 100>,
  Price<[WasmLookupTwo], [], 1, 3, 200>,
  Price<[WasmAccess], [], 1, 5, 50>,
]> {
  let PortRows = [PortRow<[WasmAccess], [0]>];
}

def WasmCosts : GenericCosts<Wasm32, WasmGenericCosts>;

def WasmSIMD : CPU<"wasm-simd128", Wasm32, [WasmSIMD128], WasmGenericCosts, WasmManual> {
  let Aliases = ["wasm32"];
}
