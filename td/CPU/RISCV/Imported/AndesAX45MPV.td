// Written by `hwfacts-probe import --cpu=andes-ax45mpv --also=unaligned-vector-mem --costs-only`.
//
// The figures of a row are micro-ops, latency, reciprocal throughput in hundredths of a cycle
// and, where it is unusual, micro-ops with a memory operand. A later row wins.

def AndesAx45mpvImportedCosts : CostModel<Source<
  "LLVM 22.1, the scheduling model of andes-ax45mpv">, [
  Price<[RVVSetMode], [], 1, 1, 100, uses = [PortUse<[2]>]>,
  Price<[RVVMove, RVVShift, RVVResize], [], 1, 1, 100, uses = [PortUse<[3]>]>,
  Price<[RVVStore], [], 1, 1, 100, uses = [PortUse<[4]>]>,
  Price<[RVVGather, RVVBroadcast, RVVSlide], [], 1, 1, 100, uses = [PortUse<[6]>]>,
  Price<[RVVSegments], [], 1, 1, 200, uses = [PortUse<[4], 2>]>,
  Price<[RVVLoad], [], 1, 17, 100, uses = [PortUse<[4]>]>,
  Price<[RVVZip], [], 3, 3, 100, uses = [PortUse<[3]>, PortUse<[5]>, PortUse<[0, 1]>]>,
  OpcodePrice<["VMV1R_V"], 1, 1, 100, uses = [PortUse<[6]>]>,
  OpcodePrice<["PseudoVSSEG3E16_V_M1", "PseudoVSSEG3E32_V_M1", "PseudoVSSEG3E64_V_M1", "PseudoVSSEG3E8_V_M1"],
               1, 1, 300, uses = [PortUse<[4], 3>]>,
  OpcodePrice<["PseudoVSSEG4E16_V_M1", "PseudoVSSEG4E32_V_M1", "PseudoVSSEG4E64_V_M1", "PseudoVSSEG4E8_V_M1"],
               1, 1, 400, uses = [PortUse<[4], 4>]>,
  OpcodePrice<["PseudoVSSEG5E16_V_M1", "PseudoVSSEG5E32_V_M1", "PseudoVSSEG5E64_V_M1", "PseudoVSSEG5E8_V_M1"],
               1, 1, 500, uses = [PortUse<[4], 5>]>,
  OpcodePrice<["PseudoVSSEG6E16_V_M1", "PseudoVSSEG6E32_V_M1", "PseudoVSSEG6E64_V_M1", "PseudoVSSEG6E8_V_M1"],
               1, 1, 600, uses = [PortUse<[4], 6>]>,
  OpcodePrice<["PseudoVSSEG7E16_V_M1", "PseudoVSSEG7E32_V_M1", "PseudoVSSEG7E64_V_M1", "PseudoVSSEG7E8_V_M1"],
               1, 1, 700, uses = [PortUse<[4], 7>]>,
  OpcodePrice<["PseudoVSSEG8E16_V_M1", "PseudoVSSEG8E32_V_M1", "PseudoVSSEG8E64_V_M1", "PseudoVSSEG8E8_V_M1"],
               1, 1, 800, uses = [PortUse<[4], 8>]>,
  OpcodePrice<["PseudoVLSEG2E16_V_M1", "PseudoVLSEG2E32_V_M1", "PseudoVLSEG2E64_V_M1", "PseudoVLSEG2E8_V_M1"],
               1, 21, 200, uses = [PortUse<[4], 2>]>,
  OpcodePrice<["PseudoVLSEG3E16_V_M1", "PseudoVLSEG3E32_V_M1", "PseudoVLSEG3E64_V_M1", "PseudoVLSEG3E8_V_M1"],
               1, 22, 300, uses = [PortUse<[4], 3>]>,
  OpcodePrice<["PseudoVLSEG4E16_V_M1", "PseudoVLSEG4E32_V_M1", "PseudoVLSEG4E64_V_M1", "PseudoVLSEG4E8_V_M1"],
               1, 23, 400, uses = [PortUse<[4], 4>]>,
  OpcodePrice<["PseudoVLSEG5E16_V_M1", "PseudoVLSEG5E32_V_M1", "PseudoVLSEG5E64_V_M1", "PseudoVLSEG5E8_V_M1"],
               1, 24, 500, uses = [PortUse<[4], 5>]>,
  OpcodePrice<["PseudoVLSEG6E16_V_M1", "PseudoVLSEG6E32_V_M1", "PseudoVLSEG6E64_V_M1", "PseudoVLSEG6E8_V_M1"],
               1, 25, 600, uses = [PortUse<[4], 6>]>,
  OpcodePrice<["PseudoVLSEG7E16_V_M1", "PseudoVLSEG7E32_V_M1", "PseudoVLSEG7E64_V_M1", "PseudoVLSEG7E8_V_M1"],
               1, 26, 700, uses = [PortUse<[4], 7>]>,
  OpcodePrice<["PseudoVLSEG8E16_V_M1", "PseudoVLSEG8E32_V_M1", "PseudoVLSEG8E64_V_M1", "PseudoVLSEG8E8_V_M1"],
               1, 27, 800, uses = [PortUse<[4], 8>]>,
  OpcodePrice<["PseudoVNSRL_WX_MF2", "PseudoVSLL_VX_M1", "PseudoVSRL_VX_M1"], 2, 2, 100, uses = [PortUse<[3]>,
               PortUse<[0, 1]>]>,
  OpcodePrice<["PseudoVMV_S_X"], 2, 2, 100, uses = [PortUse<[6]>, PortUse<[0, 1]>]>,
]> {
  let FoldedLoadMicroOps = 1;
  let IssueWidth = 2;
  let EliminatesCopies = false;
}
