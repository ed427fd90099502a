// What instructions cost on AMD's CPUs. The figures of a row are micro-ops, latency,
// reciprocal throughput in hundredths of a cycle and, where it is unusual, micro-ops with a
// memory operand.

// Ports 0 to 3 are the vector pipes, and those above them move data to and from memory.
class ZenPorts<list<int> loads, list<int> stores> {
  list<PortRow> Rows = [
    PortRow<ShuffleClasses # ShiftClasses, [1, 2]>,
    PortRow<LogicClasses, [0, 1, 2, 3]>,
    PortRow<[Blend, IndexedBlend], [0, 1], busy = 50>,
    PortRow<ShuffleClasses # ShiftClasses, [0, 1, 2, 3], busy = 25>,
    PortRow<LoadClasses # [PredicateFromScalar], loads>,
    PortRow<StoreClasses, stores>];
}

def Zen2Costs : CostModel<Source<"LLVM 22.1, X86ScheduleZnver2.td">, [
  Price<[ZeroIdiom], [], 1, 0, 25>,
  Price<[VectorCopy, IntLogic, FloatLogic], [], 1, 1, 25>,
  Price<[VectorStore, WordBlend, ExtractBlock], [], 1, 1, 33>,
  Price<[IntShuffle, FloatShuffle, IntIndexedShuffle, ByteAlign, Pack, Blend, IndexedBlend,
         ScalarMerge], [], 1, 1, 50>,
  Price<[Broadcast, Extend], [128], 1, 1, 50>,
  Price<[BitShift], [], 1, 1, 100>,
  Price<[InsertBlock], [], 1, 2, 33, 2>,
  Price<[Permute, IndexedPermute], [], 1, 2, 50>,
  Price<[Broadcast], [256], 1, 2, 50>,
  Price<[FloatIndexedShuffle], [], 1, 3, 50>,
  Price<[PermuteBlocks], [], 1, 3, 100>,
  Price<[VectorLoad], [], 1, 8, 33>,
  Price<[BroadcastLoad], [], 1, 8, 50>,
  Price<[Extend], [256], 2, 4, 50>,
  OpcodePrice<["VPBLENDDrri", "VPBROADCASTBrr", "VPBROADCASTWrr"], 1, 1, 50, 2>,
  OpcodePrice<["PBLENDVBrr0", "VPBLENDVBYrrr", "VPBLENDVBrrr"], 1, 1, 100>,
  OpcodePrice<["VPBROADCASTBYrr", "VPBROADCASTWYrr"], 1, 2, 50, 2>,
  OpcodePrice<["VPBLENDDYrri"], 2, 1, 50>,
  OpcodePrice<["VBROADCASTF128rm"], 2, 8, 50>,
  Price<[VariableShift], [], 1, 3, 200>,
] # Zen2Accesses> {
  let FoldedLoadMicroOps = 0;
  let IssueWidth = 4;
  let PortRows = ZenPorts<loads = [4, 5, 6], stores = [4, 5, 6]>.Rows # [
    PortRow<[WordBlend, InsertBlock, ExtractBlock], [0, 1, 3]>, PortRow<[BitShift, PermuteBlocks], [2]>];
}

def Zen3Costs : CostModel<Source<"LLVM 22.1, X86ScheduleZnver3.td">, [
  Price<[VectorCopy], [], 1, 0, 17>,
  Price<[ZeroIdiom], [], 1, 0, 25>,
  Price<[IntLogic, FloatLogic, WordBlend], [], 1, 1, 25>,
  Price<[IntShuffle, FloatShuffle, IntIndexedShuffle, ByteAlign, Pack, BitShift, Blend,
         IndexedBlend, ScalarMerge], [], 1, 1, 50>,
  Price<[Broadcast, Extend], [128], 1, 1, 50>,
  Price<[VectorStore], [], 1, 1, 100>,
  Price<[InsertBlock], [], 1, 2, 100>,
  Price<[Broadcast], [256], 1, 2, 100>,
  Price<[FloatIndexedShuffle], [], 1, 3, 50>,
  Price<[PermuteBlocks], [], 1, 3, 100>,
  Price<[ExtractBlock], [], 1, 4, 100>,
  Price<[VectorLoad, BroadcastLoad], [], 1, 8, 50>,
  Price<[Extend], [256], 2, 4, 150, 1>,
  Price<[IndexedPermute], [], 2, 5, 100>,
  Price<[Permute], [], 2, 6, 100>,
  OpcodePrice<["VPBLENDDYrri", "VPBLENDDrri"], 1, 1, 25>,
  OpcodePrice<["VPERMPDYri"], 2, 6, 100, 3>,
  OpcodePrice<["VPERMPSYrr"], 2, 7, 100, 3>,
  Price<[VariableShift], [], 1, 1, 50>,
] # Zen3Accesses> {
  let FoldedLoadMicroOps = 0;
  let IssueWidth = 6;
  let PortRows = ZenPorts<loads = [4, 5], stores = [4]>.Rows # [
    PortRow<[Broadcast, InsertBlock, PermuteBlocks, Permute, IndexedPermute], [1], busy = 100>,
    PortRow<[ExtractBlock], [0]>];
}

def Zen4Costs : CostModel<Source<"LLVM 22.1, X86ScheduleZnver4.td">, [
  Price<[VectorCopy, PredicatedMove], [], 1, 0, 17>,
  Price<[ZeroIdiom], [], 1, 0, 25>,
  Price<[WordBlend], [], 1, 1, 25>,
  Price<[IntLogic, FloatLogic], [128, 256], 1, 1, 25>,
  Price<[BitShift, Blend, IndexedBlend, ScalarMerge], [], 1, 1, 50>,
  Price<[IntIndexedShuffle, Broadcast], [128], 1, 1, 50>,
  Price<[IntShuffle, FloatShuffle], [128, 256], 1, 1, 50>,
  Price<[IntLogic, FloatLogic], [512], 1, 1, 50>,
  Price<[VectorStore, InsertBlock], [], 1, 1, 100>,
  Price<[ExtractBlock], [256], 1, 1, 100>,
  Price<[Broadcast], [256, 512], 1, 1, 100>,
  Price<[IntShuffle, FloatShuffle, Permute], [512], 1, 1, 100>,
  Price<[Truncate], [128], 1, 2, 50>,
  Price<[ByteAlign, Pack, Extend], [128, 256], 1, 2, 50>,
  Price<[ElementAlign], [512], 1, 2, 50>,
  Price<[FloatIndexedShuffle], [256, 512], 1, 2, 67>,
  Price<[Rotate, FunnelShift], [], 1, 2, 100>,
  Price<[MultiShift], [128, 256], 1, 1, 25>,
  Price<[MultiShift], [512], 1, 1, 50>,
  Price<[IntIndexedShuffle], [256, 512], 1, 2, 100>,
  Price<[ByteAlign, Pack], [512], 1, 2, 100>,
  Price<[WordPermute, BytePermute], [128], 1, 2, 100, 2>,
  Price<[PermuteBlocks], [], 1, 2, 100, 3>,
  Price<[FloatIndexedShuffle, ElementAlign], [128], 1, 3, 50>,
  Price<[IndexedPermuteTwo, WordPermuteTwo, BytePermuteTwo], [128], 1, 3, 100, 2>,
  Price<[ExtractBlock], [128], 1, 4, 100>,
  Price<[ElementAlign, Permute, IndexedPermute], [256], 1, 4, 100>,
  Price<[Extend], [512], 1, 4, 100>,
  Price<[WordPermute, BytePermute, IndexedPermuteTwo, WordPermuteTwo, BytePermuteTwo],
         [256], 1, 4, 100, 2>,
  Price<[PredicateLoad], [], 1, 5, 33>,
  Price<[Truncate], [256], 1, 5, 100>,
  Price<[WordPermute, BytePermute, IndexedPermuteTwo, WordPermuteTwo, BytePermuteTwo],
         [512], 1, 5, 100, 2>,
  Price<[IndexedPermute], [512], 1, 5, 100, 3>,
  Price<[VectorLoad, BroadcastLoad], [], 1, 8, 50>,
  Price<[PredicateFromScalar], [16, 32], 2, 2, 50>,
  Price<[PredicateFromScalar], [64], 2, 2, 100>,
  OpcodePrice<["VPBLENDDYrri", "VPBLENDDrri"], 1, 1, 25>,
  OpcodePrice<["VPBLENDMBZ128rrk", "VPBLENDMBZ256rrk", "VPBLENDMDZ128rrk", "VPBLENDMDZ256rrk",
               "VPBLENDMQZ128rrk", "VPBLENDMQZ256rrk", "VPBLENDMWZ128rrk", "VPBLENDMWZ256rrk"],
               1, 1, 50>,
  OpcodePrice<["VEXTRACTI32X4Z256rri", "VEXTRACTI32X4Zrri", "VEXTRACTI64X2Z256rri",
               "VEXTRACTI64X2Zrri", "VPBLENDMBZrrk", "VPBLENDMDZrrk", "VPBLENDMQZrrk",
               "VPBLENDMWZrrk", "VPERMQZ256ri"], 1, 1, 100>,
  OpcodePrice<["VPERMILPDZ128rr", "VPERMILPSZ128rr"], 1, 2, 67>,
  OpcodePrice<["PSLLDQri", "PSRLDQri", "VBROADCASTSDYrr", "VBROADCASTSSYrr", "VEXTRACTF32X4Z256rri",
               "VEXTRACTF32X4Zrri", "VEXTRACTF32X8Zrri", "VEXTRACTF64X2Z256rri",
               "VEXTRACTF64X2Zrri", "VEXTRACTF64X4Zrri", "VINSERTF128rri", "VMOVDDUPZ128rr",
               "VMOVDDUPZ256rr", "VMOVDDUPZrr", "VPSHUFBZ128rr", "VPSLLDQYri", "VPSLLDQZ256ri",
               "VPSLLDQZri", "VPSLLDQri", "VPSRLDQYri", "VPSRLDQZ256ri", "VPSRLDQZri", "VPSRLDQri"],
               1, 2, 100>,
  OpcodePrice<["VBROADCASTSDZ256rr", "VBROADCASTSDZrr", "VBROADCASTSSZ128rr", "VBROADCASTSSZ256rr",
               "VBROADCASTSSZrr", "VINSERTF32X4Z256rri", "VINSERTF32X4Zrri", "VINSERTF32X8Zrri",
               "VINSERTF64X2Z256rri", "VINSERTF64X2Zrri", "VINSERTF64X4Zrri", "VPERMPDZ256ri",
               "VPERMPDZri"], 1, 2, 100, 3>,
  OpcodePrice<["VPERM2F128rri", "VPERM2I128rri"], 1, 3, 100>,
  OpcodePrice<["VPERMI2PDZ128rr", "VPERMI2PSZ128rr", "VPERMT2PDZ128rr", "VPERMT2PSZ128rr"],
               1, 3, 100, 3>,
  OpcodePrice<["VPERMDZ256rr", "VPERMQZ256rr"], 1, 4, 100, 2>,
  OpcodePrice<["VPERMI2PDZ256rr", "VPERMI2PSZ256rr", "VPERMPDZ256rr", "VPERMPSZ256rr",
               "VPERMT2PDZ256rr", "VPERMT2PSZ256rr"], 1, 4, 100, 3>,
  OpcodePrice<["VPMOVDBZrr", "VPMOVQBZrr", "VPMOVQWZrr"], 1, 5, 100>,
  OpcodePrice<["VPERMDZrr"], 1, 5, 100, 2>,
  OpcodePrice<["VPERMI2PDZrr", "VPERMI2PSZrr", "VPERMT2PDZrr", "VPERMT2PSZrr"], 1, 5, 100, 3>,
  OpcodePrice<["VPERMQZrr"], 2, 1, 50>,
  Price<[VariableShift, VariableWordShift], [128, 256], 1, 1, 50>,
  Price<[Compress, CompressNarrow], [128], 1, 2, 100>,
  Price<[VariableRotate], [128, 256], 1, 2, 100>,
  Price<[VariableRotate], [512], 1, 2, 100, 2>,
  Price<[Compress, CompressNarrow], [256], 1, 4, 100>,
  Price<[Compress, CompressNarrow], [512], 1, 5, 100>,
  Price<[VariableShift, VariableWordShift], [512], 2, 1, 100>,
  OpcodePrice<["VPEXPANDBZ128rrkz", "VPEXPANDDZ128rrkz", "VPEXPANDDZ256rrkz", "VPEXPANDDZrrkz",
        "VPEXPANDQZ128rrkz", "VPEXPANDQZ256rrkz", "VPEXPANDQZrrkz", "VPEXPANDWZ128rrkz"], 2, 1, 50>,
] # Zen4Accesses> {
  let FoldedLoadMicroOps = 0;
  let IssueWidth = 6;
  let PortRows = ZenPorts<loads = [4, 5], stores = [4]>.Rows # [
    PortRow<[Broadcast, InsertBlock, ExtractBlock, PermuteBlocks, Permute], [1], busy = 100>,
    PortRow<[IntIndexedShuffle, Rotate, FunnelShift], [0, 1], busy = 100>];
}

// LLVM gives Zen 5 the model of Zen 4, which splits 512-bit work in two.
include "CPU/X86/Measured/Zen5.td"
// A third vector operand is read through a store's port, which shows only beside stores.
def Zen5Costs : CostModel<Source<"Measured on AMD EPYC (znver5)">, [
  OpcodePrice<["VPTERNLOGQZ128rri", "VPTERNLOGQZ256rri", "VPTERNLOGQZrri"], 1, 3, 29,
              uses = [PortUse<[0, 1, 2, 3]>, PortUse<[4, 5]>]>,
]> {
  let Base = Znver5MeasuredCosts;
  let MergingUses = [PortUse<[4, 5]>];
}
