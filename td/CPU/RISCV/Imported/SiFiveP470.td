// Written by `hwfacts-probe import --cpu=sifive-p470 --costs-only`.
//
// The figures of a row are micro-ops, latency, reciprocal throughput in hundredths of a cycle
// and, where it is unusual, micro-ops with a memory operand. A later row wins.

def SifiveP470ImportedCosts : CostModel<Source<
  "LLVM 22.1, the scheduling model of sifive-p470">, [
  Price<[RVVSetMode], [], 1, 1, 100, uses = [PortUse<[1]>]>,
  Price<[RVVMove, RVVSlide, RVVShift, RVVResize], [], 1, 2, 100, uses = [PortUse<[3]>]>,
  Price<[RVVGather, RVVBroadcast], [], 1, 3, 100, uses = [PortUse<[3]>]>,
  Price<[RVVLoad], [], 1, 8, 100, uses = [PortUse<[4]>]>,
  Price<[RVVStore], [], 1, 8, 100, uses = [PortUse<[5]>]>,
  Price<[RVVSegments], [], 1, 17, 2800, uses = [PortUse<[5], 28>]>,
  Price<[RVVZip], [], 3, 13, 200, uses = [PortUse<[3], 2>, PortUse<[0, 1, 2]>]>,
  OpcodePrice<["PseudoVSSEG2E64_V_M1"], 1, 5, 1600, uses = [PortUse<[5], 16>]>,
  OpcodePrice<["PseudoVSSEG3E64_V_M1"], 1, 7, 1800, uses = [PortUse<[5], 18>]>,
  OpcodePrice<["PseudoVSSEG2E32_V_M1", "PseudoVSSEG4E64_V_M1"], 1, 9, 2000, uses = [PortUse<[5], 20>]>,
  OpcodePrice<["PseudoVSSEG5E64_V_M1"], 1, 11, 2200, uses = [PortUse<[5], 22>]>,
  OpcodePrice<["PseudoVSSEG3E32_V_M1", "PseudoVSSEG6E64_V_M1"], 1, 13, 2400, uses = [PortUse<[5], 24>]>,
  OpcodePrice<["PseudoVSSEG7E64_V_M1"], 1, 15, 2600, uses = [PortUse<[5], 26>]>,
  OpcodePrice<["PseudoVLSEG2E64_V_M1"], 1, 16, 1600, uses = [PortUse<[4], 16>]>,
  OpcodePrice<["PseudoVLSEG3E64_V_M1"], 1, 18, 1800, uses = [PortUse<[4], 18>]>,
  OpcodePrice<["PseudoVLSEG2E32_V_M1", "PseudoVLSEG4E64_V_M1"], 1, 20, 2000, uses = [PortUse<[4], 20>]>,
  OpcodePrice<["PseudoVSSEG5E32_V_M1"], 1, 21, 3200, uses = [PortUse<[5], 32>]>,
  OpcodePrice<["PseudoVLSEG5E64_V_M1"], 1, 22, 2200, uses = [PortUse<[4], 22>]>,
  OpcodePrice<["PseudoVLSEG3E32_V_M1", "PseudoVLSEG6E64_V_M1"], 1, 24, 2400, uses = [PortUse<[4], 24>]>,
  OpcodePrice<["PseudoVSSEG3E16_V_M1", "PseudoVSSEG6E32_V_M1"], 1, 25, 3600, uses = [PortUse<[5], 36>]>,
  OpcodePrice<["PseudoVLSEG7E64_V_M1"], 1, 26, 2600, uses = [PortUse<[4], 26>]>,
  OpcodePrice<["PseudoVLSEG2E16_V_M1", "PseudoVLSEG4E32_V_M1", "PseudoVLSEG8E64_V_M1"], 1, 28, 2800,
               uses = [PortUse<[4], 28>]>,
  OpcodePrice<["PseudoVSSEG7E32_V_M1"], 1, 29, 4000, uses = [PortUse<[5], 40>]>,
  OpcodePrice<["PseudoVLSEG5E32_V_M1"], 1, 32, 3200, uses = [PortUse<[4], 32>]>,
  OpcodePrice<["PseudoVSSEG2E8_V_M1", "PseudoVSSEG4E16_V_M1", "PseudoVSSEG8E32_V_M1"], 1, 33, 4400,
               uses = [PortUse<[5], 44>]>,
  OpcodePrice<["PseudoVLSEG3E16_V_M1", "PseudoVLSEG6E32_V_M1"], 1, 36, 3600, uses = [PortUse<[4], 36>]>,
  OpcodePrice<["PseudoVLSEG7E32_V_M1"], 1, 40, 4000, uses = [PortUse<[4], 40>]>,
  OpcodePrice<["PseudoVSSEG5E16_V_M1"], 1, 41, 5200, uses = [PortUse<[5], 52>]>,
  OpcodePrice<["PseudoVLSEG2E8_V_M1", "PseudoVLSEG4E16_V_M1", "PseudoVLSEG8E32_V_M1"], 1, 44, 4400,
               uses = [PortUse<[4], 44>]>,
  OpcodePrice<["PseudoVSSEG3E8_V_M1", "PseudoVSSEG6E16_V_M1"], 1, 49, 6000, uses = [PortUse<[5], 60>]>,
  OpcodePrice<["PseudoVLSEG5E16_V_M1"], 1, 52, 5200, uses = [PortUse<[4], 52>]>,
  OpcodePrice<["PseudoVSSEG7E16_V_M1"], 1, 57, 6800, uses = [PortUse<[5], 68>]>,
  OpcodePrice<["PseudoVLSEG3E8_V_M1", "PseudoVLSEG6E16_V_M1"], 1, 60, 6000, uses = [PortUse<[4], 60>]>,
  OpcodePrice<["PseudoVSSEG4E8_V_M1", "PseudoVSSEG8E16_V_M1"], 1, 65, 7600, uses = [PortUse<[5], 76>]>,
  OpcodePrice<["PseudoVLSEG7E16_V_M1"], 1, 68, 6800, uses = [PortUse<[4], 68>]>,
  OpcodePrice<["PseudoVLSEG4E8_V_M1", "PseudoVLSEG8E16_V_M1"], 1, 76, 7600, uses = [PortUse<[4], 76>]>,
  OpcodePrice<["PseudoVSSEG5E8_V_M1"], 1, 81, 9200, uses = [PortUse<[5], 92>]>,
  OpcodePrice<["PseudoVLSEG5E8_V_M1"], 1, 92, 9200, uses = [PortUse<[4], 92>]>,
  OpcodePrice<["PseudoVSSEG6E8_V_M1"], 1, 97, 10800, uses = [PortUse<[5], 108>]>,
  OpcodePrice<["PseudoVLSEG6E8_V_M1"], 1, 108, 10800, uses = [PortUse<[4], 108>]>,
  OpcodePrice<["PseudoVSSEG7E8_V_M1"], 1, 113, 12400, uses = [PortUse<[5], 124>]>,
  OpcodePrice<["PseudoVLSEG7E8_V_M1"], 1, 124, 12400, uses = [PortUse<[4], 124>]>,
  OpcodePrice<["PseudoVSSEG8E8_V_M1"], 1, 129, 14000, uses = [PortUse<[5], 140>]>,
  OpcodePrice<["PseudoVLSEG8E8_V_M1"], 1, 140, 14000, uses = [PortUse<[4], 140>]>,
  OpcodePrice<["PseudoVNSRL_WX_MF2", "PseudoVSLL_VX_M1", "PseudoVSRL_VX_M1", "PseudoVWSLL_VX_MF2"], 2, 3, 100,
               uses = [PortUse<[3]>, PortUse<[0, 1, 2]>]>,
  OpcodePrice<["PseudoVMV_S_X"], 2, 3, 200, uses = [PortUse<[3], 2>, PortUse<[0, 1, 2]>]>,
]> {
  let FoldedLoadMicroOps = 1;
  let IssueWidth = 3;
  let EliminatesCopies = false;
}
