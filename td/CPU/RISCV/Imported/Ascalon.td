// Written by `hwfacts-probe import --cpu=tt-ascalon-d8 --costs-only`.
//
// The figures of a row are micro-ops, latency, reciprocal throughput in hundredths of a cycle
// and, where it is unusual, micro-ops with a memory operand. A later row wins.

def TtAscalonD8ImportedCosts : CostModel<Source<
  "LLVM 22.1, the scheduling model of tt-ascalon-d8">, [
  Price<[RVVLoad, RVVStore, RVVSegments], [], 1, 1, 33, uses = [PortUse<[6, 7, 8]>]>,
  Price<[RVVSetMode], [], 1, 1, 50, uses = [PortUse<[9, 10]>]>,
  Price<[RVVMove, RVVShift, RVVResize], [], 1, 1, 50, uses = [PortUse<[9, 10]>, PortUse<[0, 1, 2, 3, 4, 5]>]>,
  Price<[RVVBroadcast], [], 1, 2, 100, uses = [PortUse<[9, 10], 2>, PortUse<[0, 1, 2, 3, 4, 5]>]>,
  Price<[RVVSlide], [], 1, 4, 50, uses = [PortUse<[9, 10]>, PortUse<[0, 1, 2, 3, 4, 5]>]>,
  Price<[RVVGather], [], 1, 5, 150, uses = [PortUse<[9, 10], 3>, PortUse<[0, 1, 2, 3, 4, 5]>]>,
  Price<[RVVZip], [], 3, 3, 100, uses = [PortUse<[9, 10], 2>, PortUse<[0, 1, 2, 3, 4, 5], 3>]>,
  OpcodePrice<["VMV1R_V"], 1, 1, 50, uses = [PortUse<[9, 10]>]>,
  OpcodePrice<["PseudoVNSRL_WI_MF2"], 1, 2, 100, uses = [PortUse<[9, 10], 2>, PortUse<[0, 1, 2, 3, 4, 5]>]>,
  OpcodePrice<["PseudoVSLL_VX_M1", "PseudoVSRL_VX_M1"], 2, 2, 50, uses = [PortUse<[9, 10]>,
               PortUse<[0, 1, 2, 3, 4, 5], 2>]>,
  OpcodePrice<["PseudoVMV_S_X", "PseudoVNSRL_WX_MF2"], 2, 3, 100, uses = [PortUse<[9, 10], 2>,
               PortUse<[0, 1, 2, 3, 4, 5], 2>]>,
]> {
  let FoldedLoadMicroOps = 1;
  let IssueWidth = 8;
  let EliminatesCopies = false;
}

def TtAscalonD8ImportedAndGenericCosts : CostModel<Unverified<
  "the generic prices, where LLVM 22.1 has none">, [
  OpcodePrice<["PseudoVREV8_V_M1", "PseudoVREV8_V_MF2", "PseudoVROR_VI_M1", "PseudoVROR_VI_MF2",
               "PseudoVWSLL_VI_MF2", "PseudoVWSLL_VI_MF4", "PseudoVWSLL_VX_MF2"], 1, 3, 100>,
]> {
  let Base = TtAscalonD8ImportedCosts;
}
