// Written by `hwfacts-probe import --cpu=sifive-p870 --costs-only`.
//
// The figures of a row are micro-ops, latency, reciprocal throughput in hundredths of a cycle
// and, where it is unusual, micro-ops with a memory operand. A later row wins.

def SifiveP870ImportedCosts : CostModel<Source<
  "LLVM 22.1, the scheduling model of sifive-p870">, [
  Price<[RVVSetMode], [], 1, 1, 100, uses = [PortUse<[1]>]>,
  Price<[RVVMove, RVVResize], [], 1, 2, 50, uses = [PortUse<[4, 5]>]>,
  Price<[RVVSlide], [], 1, 2, 100, uses = [PortUse<[4]>]>,
  Price<[RVVGather, RVVBroadcast], [], 1, 3, 100, uses = [PortUse<[5]>]>,
  Price<[RVVSegments], [], 1, 3, 1400, uses = [PortUse<[7], 14>]>,
  Price<[RVVShift], [], 1, 6, 50, uses = [PortUse<[4, 5]>]>,
  Price<[RVVLoad], [], 1, 8, 100, uses = [PortUse<[6]>]>,
  Price<[RVVStore], [], 1, 8, 100, uses = [PortUse<[7]>]>,
  Price<[RVVZip], [], 3, 13, 100, uses = [PortUse<[4, 5], 2>, PortUse<[0, 1, 2, 3]>]>,
  OpcodePrice<["PseudoVREV8_V_M1", "PseudoVROR_VI_M1"], 1, 2, 50, uses = [PortUse<[4, 5]>]>,
  OpcodePrice<["PseudoVSSEG2E32_V_M1", "PseudoVSSEG3E32_V_M1", "PseudoVSSEG4E32_V_M1", "PseudoVSSEG5E32_V_M1",
               "PseudoVSSEG6E32_V_M1", "PseudoVSSEG7E32_V_M1", "PseudoVSSEG8E32_V_M1"], 1, 5, 1600,
               uses = [PortUse<[7], 16>]>,
  OpcodePrice<["PseudoVSSEG2E16_V_M1", "PseudoVSSEG3E16_V_M1", "PseudoVSSEG4E16_V_M1", "PseudoVSSEG5E16_V_M1",
               "PseudoVSSEG6E16_V_M1", "PseudoVSSEG7E16_V_M1", "PseudoVSSEG8E16_V_M1"], 1, 9, 2000,
               uses = [PortUse<[7], 20>]>,
  OpcodePrice<["PseudoVLSEG2E64_V_M1", "PseudoVLSEG3E64_V_M1", "PseudoVLSEG4E64_V_M1", "PseudoVLSEG5E64_V_M1",
               "PseudoVLSEG6E64_V_M1", "PseudoVLSEG7E64_V_M1", "PseudoVLSEG8E64_V_M1"], 1, 14, 1400,
               uses = [PortUse<[6], 14>]>,
  OpcodePrice<["PseudoVLSEG2E32_V_M1", "PseudoVLSEG3E32_V_M1", "PseudoVLSEG4E32_V_M1", "PseudoVLSEG5E32_V_M1",
               "PseudoVLSEG6E32_V_M1", "PseudoVLSEG7E32_V_M1", "PseudoVLSEG8E32_V_M1"], 1, 16, 1600,
               uses = [PortUse<[6], 16>]>,
  OpcodePrice<["PseudoVSSEG2E8_V_M1", "PseudoVSSEG3E8_V_M1", "PseudoVSSEG4E8_V_M1", "PseudoVSSEG5E8_V_M1",
               "PseudoVSSEG6E8_V_M1", "PseudoVSSEG7E8_V_M1", "PseudoVSSEG8E8_V_M1"], 1, 17, 2800,
               uses = [PortUse<[7], 28>]>,
  OpcodePrice<["PseudoVLSEG2E16_V_M1", "PseudoVLSEG3E16_V_M1", "PseudoVLSEG4E16_V_M1", "PseudoVLSEG5E16_V_M1",
               "PseudoVLSEG6E16_V_M1", "PseudoVLSEG7E16_V_M1", "PseudoVLSEG8E16_V_M1"], 1, 20, 2000,
               uses = [PortUse<[6], 20>]>,
  OpcodePrice<["PseudoVLSEG2E8_V_M1", "PseudoVLSEG3E8_V_M1", "PseudoVLSEG4E8_V_M1", "PseudoVLSEG5E8_V_M1",
               "PseudoVLSEG6E8_V_M1", "PseudoVLSEG7E8_V_M1", "PseudoVLSEG8E8_V_M1"], 1, 28, 2800,
               uses = [PortUse<[6], 28>]>,
  OpcodePrice<["PseudoVMV_S_X", "PseudoVNSRL_WX_MF2", "PseudoVWSLL_VX_MF2"], 2, 3, 50,
               uses = [PortUse<[4, 5]>, PortUse<[0, 1, 2, 3]>]>,
  OpcodePrice<["PseudoVSLL_VX_M1", "PseudoVSRL_VX_M1"], 2, 7, 50, uses = [PortUse<[4, 5]>,
               PortUse<[0, 1, 2, 3]>]>,
]> {
  let FoldedLoadMicroOps = 1;
  let IssueWidth = 6;
  let EliminatesCopies = false;
}
