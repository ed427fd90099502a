// NVIDIA GPUs. A name that ends in "a" adds instructions that other chips lack.

#ifndef HWFACTS_GPU_NVIDIA_TD
#define HWFACTS_GPU_NVIDIA_TD

include "Scalars.td"
include "Schema/GPU.td"
include "GPU/NVIDIAFragments.td"

def NVPTXBackEnd : Source<"LLVM 22.1, what the NVPTX back end selects for PTX 8.8">;
def Ptxas : Source<"CUDA 13.0, what ptxas assembles for PTX 8.8">;
def PtxasTiles : Source<"CUDA 13.0, what ptxas assembles for PTX 8.8; lanes from the PTX ISA, ldmatrix">;
def CUDAGuide : Source<"CUDA C++ Programming Guide, Technical Specifications per Compute Capability">;
def Tcgen05Shapes : Source<"PTX ISA, tcgen05, Various combinations of .kind and shapes">;

// Sources for users' records to cite.
def NVVMOps : Source<"MLIR 22.1, mlir/Dialect/LLVMIR/NVVMOps.td">;
def IREEWarps : Source<"iree-org/iree at b48a595, KnownTargets.cpp">;
def TuningGuides : Source<"NVIDIA's Ampere, Hopper and Blackwell tuning guides, as others quote them">;
def CutlassSM100 : Source<"NVIDIA/cutlass at 0d2b201, cute/arch/mma_sm100_umma.hpp">;
def WarpsAsAmpere : Unverified<"as on sm_80; not confirmed in a vendor's document">;
def WgmmaIntegers : Unverified<"MLIR 22.1, NVVMOps.td, which leaves the largest N in doubt">;

def MmaSync : MatrixInstruction<"mma.sync", "nvgpu.mma.sync"> {
  let OtherOps = ["nvvm.mma.sync"];
  let DefaultFragments = MmaSyncFragments;
}
def SparseMmaSync : MatrixInstruction<"mma.sp.sync", "nvgpu.mma.sp.sync"> {
  let OtherOps = ["nvvm.mma.sp.sync"];
  let DefaultFragments = SparseMmaFragments;
}
def ScaledMmaSync : MatrixInstruction<"scaled mma.sync", "nvvm.mma.block_scale">;
def ScaledSparseMmaSync : MatrixInstruction<"scaled mma.sp.sync", "nvvm.mma.sp.block_scale">;
def WmmaSync : MatrixInstruction<"wmma.mma", "nvvm.wmma.mma"> {
  let OtherOps = ["nvvm.wmma.load", "nvvm.wmma.store"];
  let IsOpaque = true;
}

let Subgroups = 4, DefaultFragments = WgmmaFragments in {
  def Wgmma : MatrixInstruction<"wgmma", "nvgpu.warpgroup.mma"> {
    let OtherOps = ["nvvm.wgmma.mma_async"];
    let HelperOps = ["nvgpu.warpgroup.generate.descriptor", "nvgpu.warpgroup.mma.init.accumulator",
                     "nvgpu.warpgroup.mma.store", "nvvm.wgmma.fence.aligned",
                     "nvvm.wgmma.commit.group.sync.aligned", "nvvm.wgmma.wait.group.sync.aligned"];
  }
  def SparseWgmma : MatrixInstruction<"wgmma.sp">;
}

let Subgroups = 0 in {
  def Tcgen05 : MatrixInstruction<"tcgen05.mma", "nvvm.tcgen05.mma"> {
    let OtherOps = ["nvvm.tcgen05.mma.sp", "nvvm.tcgen05.mma.block_scale", "nvvm.tcgen05.mma.sp.block_scale"];
    let HelperOps = !foreach(op, ["alloc", "dealloc", "relinquish_alloc_permit", "fence", "wait", "commit",
                                  "shift", "cp", "mma_smem_desc", "ld", "st"], "nvvm.tcgen05." # op);
  }
  def Tcgen05Pair : MatrixInstruction<"tcgen05.mma over two CTAs">;
  def Tcgen05Stationary : MatrixInstruction<"tcgen05.mma.ws", "nvvm.tcgen05.mma.ws"> {
    let OtherOps = ["nvvm.tcgen05.mma.ws.sp"];
  }
}

defvar EightsTo256 = !range(8, 257, 8);
defvar SixteensTo256 = !range(16, 257, 16);
defvar ThirtyTwosTo256 = !range(32, 257, 32);
defvar IntegerColumns = [8, 16, 24] # !range(32, 257, 16);

// N is 8 in every form of these four.
class WarpMma<list<int> m, int k, list<Scalar> inputs, list<Scalar> accumulators,
              FragmentMaps maps = MmaSyncFragments, int blocks = 1>
    : Matrix<MmaSync, m, [8], k, inputs, accumulators, Ptxas, blocks> {
  let Fragments = maps;
}
class SparseWarpMma<int k, list<Scalar> inputs, list<Scalar> accumulators,
                    FragmentMaps maps = SparseMmaFragments>
    : SparseMatrix<SparseMmaSync, [16], [8], k, inputs, accumulators, Ptxas> {
  let Fragments = maps;
}
class ScaledWarpMma<int k, list<Scalar> inputs, Scalar scale, int scales, FragmentMaps maps>
    : ScaledMatrix<ScaledMmaSync, [16], [8], k, inputs, [F32], scale, scales, Ptxas> {
  let Fragments = maps;
}
class ScaledSparseWarpMma<int k, list<Scalar> inputs, Scalar scale, int scales, FragmentMaps maps>
    : ScaledMatrix<ScaledSparseMmaSync, [16], [8], k, inputs, [F32], scale, scales, Ptxas> {
  let IsSparse = true;
  let Fragments = maps;
}

class OpaqueMma<int m, int n, int k, Scalar input, list<Scalar> accumulators>
    : Matrix<WmmaSync, [m], [n], k, [input], accumulators, Ptxas>;

// They count the ones in the result of an operation on the bits.
class BitWarpMma<list<int> m, int k, list<string> operations> : WarpMma<m, k, [I1], [I32]> {
  let BitOperations = operations;
}
class BitOpaqueMma<list<string> operations> : OpaqueMma<8, 8, 128, I1, [I32]> {
  let BitOperations = operations;
}
class BitWgmma : Matrix<Wgmma, [64], IntegerColumns, 256, [I1], [I32], Ptxas> {
  let BitOperations = ["and"];
}

class LdMatrix<int width, int rows, int columns, list<int> counts, bit transposes>
    : MatrixAccess<"ldmatrix", false, width, rows, columns, counts, transposes, PtxasTiles> {
  let Op = !if(!eq(width, 16), "nvgpu.ldmatrix", "");
  let OtherOps = ["nvvm.ldmatrix"];
}
class StMatrix<int width, int rows, int columns, list<int> counts, bit transposes>
    : MatrixAccess<"stmatrix", true, width, rows, columns, counts, transposes, PtxasTiles> {
  let Op = "nvvm.stmatrix";
}

// A tile of 16-bit elements goes to the lanes as the first register of an A does.
let TileMap = QuadInputs in {
  def PlainLdMatrix : LdMatrix<16, 8, 8, [1, 2, 4], false>;
  def PlainStMatrix : StMatrix<16, 8, 8, [1, 2, 4], false>;
}
let TileMap = TransposedMap<QuadInputs> in {
  def TransposingLdMatrix : LdMatrix<16, 8, 8, [1, 2, 4], true>;
  def TransposingStMatrix : StMatrix<16, 8, 8, [1, 2, 4], true>;
}
defvar ByteMatrixAccesses = [
  LdMatrix<8,  8, 16, [1, 2, 4], false>,
  LdMatrix<8, 16, 16, [1, 2],    true>,
  StMatrix<8, 16,  8, [1, 2, 4], true>,
];

def SM75 : GPU<"sm_75"> {
  let Summary = "NVIDIA Turing (T4, GeForce RTX 20)";
  let Aliases = ["t4"];
  let SubgroupSizes = Counts<[32], CUDAGuide>;
  let GlobalLoadPerLane = Bytes<16, NVPTXBackEnd>;
  let GlobalStorePerLane = Bytes<16, NVPTXBackEnd>;
  let SharedLoadPerLane = Bytes<16, NVPTXBackEnd>;
  let SharedStorePerLane = Bytes<16, NVPTXBackEnd>;
  let SharedMemory = KiB<64, CUDAGuide>;
  let StaticSharedMemory = KiB<48, Ptxas>;
  let SharedMemoryPerCore = KiB<64, CUDAGuide>;
  let SharedMemoryBanks = Count<32, CUDAGuide>;
  let MaxWorkgroupSize = Count<1024, CUDAGuide>;
  let MaxWorkgroupDepth = Count<64, CUDAGuide>;
  let MaxRegistersPerLane = Count<255, CUDAGuide>;
  let LaneRegistersPerCore = Count<65536, CUDAGuide>;
  let RegisterSize = Bytes<128, CUDAGuide>;
  let MatrixAccesses = [PlainLdMatrix, TransposingLdMatrix];
  let Matrices = [
    BitWarpMma<[8], 128, ["xor"]>,
    //      M       K  A and B  C and D
    WarpMma<[8],   32, [I4],    [I32]>,
    WarpMma<[8],   16, [I8],    [I32]>,
    WarpMma<[8],    4, [F16],   [F32, F16], QuadPairFragments, blocks = 4>,
    WarpMma<[16],   8, [F16],   [F32, F16]>,
    BitOpaqueMma<["xor"]>,
    //         M   N    K
    OpaqueMma< 8,  8,  32, I4,  [I32]>,
    OpaqueMma<16, 16,  16, I8,  [I32]>,
    OpaqueMma<32,  8,  16, I8,  [I32]>,
    OpaqueMma< 8, 32,  16, I8,  [I32]>,
    OpaqueMma<16, 16,  16, F16, [F32, F16]>,
    OpaqueMma<32,  8,  16, F16, [F32, F16]>,
    OpaqueMma< 8, 32,  16, F16, [F32, F16]>,
  ];
}

def SM80 : GPU<"sm_80", SM75> {
  let Summary = "NVIDIA Ampere (A100)";
  let Aliases = ["a100"];
  let SharedMemory = KiB<163, CUDAGuide>;
  let SharedMemoryPerCore = KiB<164, CUDAGuide>;
  let Matrices = !filter(row, SM75.Matrices, !empty(row.BitOperations)) # [
    BitWarpMma<[8],  128, ["and", "xor"]>,
    BitWarpMma<[16], 128, ["and", "xor"]>,
    BitWarpMma<[16], 256, ["and", "xor"]>,
    WarpMma<[16],  32, [I4],   [I32]>,
    WarpMma<[16],  64, [I4],   [I32]>,
    WarpMma<[16],  16, [I8],   [I32]>,
    WarpMma<[16],  32, [I8],   [I32]>,
    WarpMma<[16],  16, [F16],  [F32, F16]>,
    WarpMma<[16],   8, [BF16], [F32]>,
    WarpMma<[16],  16, [BF16], [F32]>,
    WarpMma<[16],   4, [TF32], [F32]>,
    WarpMma<[16],   8, [TF32], [F32]>,
    WarpMma<[8],    4, [F64],  [F64]>,
    SparseWarpMma< 64, [I4],   [I32]>,
    SparseWarpMma<128, [I4],   [I32]>,
    SparseWarpMma< 32, [I8],   [I32]>,
    SparseWarpMma< 64, [I8],   [I32]>,
    SparseWarpMma< 16, [F16],  [F32, F16]>,
    SparseWarpMma< 32, [F16],  [F32, F16]>,
    SparseWarpMma< 16, [BF16], [F32]>,
    SparseWarpMma< 32, [BF16], [F32]>,
    SparseWarpMma<  8, [TF32], [F32]>,
    SparseWarpMma< 16, [TF32], [F32]>,
    BitOpaqueMma<["and", "xor"]>,
    OpaqueMma<16, 16, 16, BF16, [F32]>,
    OpaqueMma<32,  8, 16, BF16, [F32]>,
    OpaqueMma< 8, 32, 16, BF16, [F32]>,
    OpaqueMma<16, 16,  8, TF32, [F32]>,
    OpaqueMma< 8,  8,  4, F64,  [F64]>,
  ];
}

def SM86 : GPU<"sm_86", SM80> {
  let Summary = "NVIDIA Ampere (A10, GeForce RTX 30)";
  let SharedMemory = KiB<99, CUDAGuide>;
  let SharedMemoryPerCore = KiB<100, CUDAGuide>;
}

def SM89 : GPU<"sm_89", SM86> {
  let Summary = "NVIDIA Ada (L40, GeForce RTX 40)";
  let Matrices = SM86.Matrices # [
    WarpMma<[16], 16, EightBitFloats, [F32, F16]>,
    WarpMma<[16], 32, EightBitFloats, [F32, F16]>,
    SparseWarpMma<64, EightBitFloats, [F32]>,
  ];
}

def SM90 : GPU<"sm_90", SM89> {
  let Summary = "NVIDIA Hopper (H100)";
  let Aliases = ["h100"];
  let SharedMemory = KiB<227, CUDAGuide>;
  let SharedMemoryPerCore = KiB<228, CUDAGuide>;
  let MatrixAccesses = SM89.MatrixAccesses # [PlainStMatrix, TransposingStMatrix];
  let Matrices = SM89.Matrices # [
    WarpMma<[16],  4, [F64], [F64]>,
    WarpMma<[16],  8, [F64], [F64]>,
    WarpMma<[16], 16, [F64], [F64]>,
  ];
}

def SM90a : GPU<"sm_90a", SM90> {
  let Summary = "NVIDIA Hopper, with wgmma";
  let StaticSharedMemory = KiB<227, Ptxas>;
  let Matrices = SM90.Matrices # [
    BitWgmma<>,
    //                        M     N                 K  A and B         C and D
    Matrix<Wgmma,             [64], IntegerColumns,  32, [I8],           [I32],      Ptxas>,
    Matrix<Wgmma,             [64], EightsTo256,     32, EightBitFloats, [F32, F16], Ptxas>,
    Matrix<Wgmma,             [64], EightsTo256,     16, [F16],          [F32, F16], Ptxas>,
    Matrix<Wgmma,             [64], EightsTo256,     16, [BF16],         [F32],      Ptxas>,
    Matrix<Wgmma,             [64], EightsTo256,      8, [TF32],         [F32],      Ptxas>,
    SparseMatrix<SparseWgmma, [64], IntegerColumns,  64, [I8],           [I32],      Ptxas>,
    SparseMatrix<SparseWgmma, [64], EightsTo256,     64, EightBitFloats, [F32, F16], Ptxas>,
    SparseMatrix<SparseWgmma, [64], EightsTo256,     32, [F16],          [F32, F16], Ptxas>,
    SparseMatrix<SparseWgmma, [64], EightsTo256,     32, [BF16],         [F32],      Ptxas>,
    SparseMatrix<SparseWgmma, [64], EightsTo256,     16, [TF32],         [F32],      Ptxas>,
  ];
}

// Before PTX 8.8, a lane moves 16 bytes of global memory.
def SM100 : GPU<"sm_100", SM90> {
  let Summary = "NVIDIA Blackwell (B200)";
  let Aliases = ["b200"];
  let GlobalLoadPerLane = Bytes<32, NVPTXBackEnd>;
  let GlobalStorePerLane = Bytes<32, NVPTXBackEnd>;
}

// The forms of one kind of tcgen05.mma. Sparsity doubles K.
class Tcgen05Kind<int k, list<Scalar> inputs, list<Scalar> sums, list<int> n = EightsTo256,
                  list<int> pairN = SixteensTo256> {
  list<Matrix> Forms = [
    Matrix<      Tcgen05,           [64, 128],     n,              k,          inputs, sums, Tcgen05Shapes>,
    SparseMatrix<Tcgen05,           [64, 128],     n,              !mul(k, 2), inputs, sums, Tcgen05Shapes>,
    Matrix<      Tcgen05Pair,       [128, 256],    pairN,          k,          inputs, sums, Tcgen05Shapes>,
    SparseMatrix<Tcgen05Pair,       [128, 256],    pairN,          !mul(k, 2), inputs, sums, Tcgen05Shapes>,
    Matrix<      Tcgen05Stationary, [32, 64, 128], [64, 128, 256], k,          inputs, sums, Tcgen05Shapes>,
    SparseMatrix<Tcgen05Stationary, [32, 64, 128], [64, 128],      !mul(k, 2), inputs, sums, Tcgen05Shapes>,
  ];
}

class ScaledTcgen05<MatrixInstruction instruction, list<int> m, list<int> n, int k, list<Scalar> inputs,
                    Scalar scale, int scales, bit isSparse>
    : ScaledMatrix<instruction, m, n, k, inputs, [F32], scale, scales, Tcgen05Shapes> {
  let IsSparse = isSparse;
}

class ScaledTcgen05Kind<int k, list<Scalar> inputs, Scalar scale, int scales> {
  list<Matrix> Forms = [
    ScaledTcgen05<Tcgen05,     [128],      EightsTo256,   k,          inputs, scale, scales, false>,
    ScaledTcgen05<Tcgen05,     [128],      EightsTo256,   !mul(k, 2), inputs, scale, scales, true>,
    ScaledTcgen05<Tcgen05Pair, [128, 256], SixteensTo256, k,          inputs, scale, scales, false>,
    ScaledTcgen05<Tcgen05Pair, [256],      SixteensTo256, !mul(k, 2), inputs, scale, scales, true>,
  ];
}

// MLIR has no type for the scale ue4m3, which is an f8E4M3FN that is not negative.
def SM100a : GPU<"sm_100a", SM100> {
  let Summary = "NVIDIA Blackwell, with tcgen05";
  let StaticSharedMemory = KiB<227, Ptxas>;
  let MatrixAccesses = SM100.MatrixAccesses # ByteMatrixAccesses;
  let Matrices = SM100.Matrices
    # Tcgen05Kind<32, [I8],              [I32], IntegerColumns, ThirtyTwosTo256>.Forms
    # Tcgen05Kind<32, MicroscaledFloats, [F32, F16]>.Forms
    # Tcgen05Kind<16, [F16],             [F32, F16]>.Forms
    # Tcgen05Kind<16, [BF16],            [F32]>.Forms
    # Tcgen05Kind< 8, [TF32],            [F32]>.Forms
    # ScaledTcgen05Kind<32, MicroscaledFloats, F8E8M0FNU, 1>.Forms
    # ScaledTcgen05Kind<64, [F4E2M1FN],        F8E8M0FNU, 2>.Forms
    # ScaledTcgen05Kind<64, [F4E2M1FN],        F8E4M3FN,  4>.Forms;
}

def SM120 : GPU<"sm_120", SM100> {
  let Summary = "NVIDIA Blackwell (GeForce RTX 50)";
  let SharedMemory = KiB<99, CUDAGuide>;
  let SharedMemoryPerCore = KiB<100, CUDAGuide>;
}

// These rows take the place of those for f8 alone.
def SM120a : GPU<"sm_120a", SM120> {
  let Summary = "NVIDIA Blackwell, with f6, f4 and block scales in mma.sync";
  let StaticSharedMemory = KiB<99, Ptxas>;
  let MatrixAccesses = SM120.MatrixAccesses # ByteMatrixAccesses;
  let Matrices = !filter(row, SM120.Matrices, !or(!ne(row.Inputs[0], F8E4M3FN), !eq(row.K, 16))) # [
    WarpMma<[16],        32, MicroscaledFloats, [F32, F16], MmaByteFragments>,
    SparseWarpMma<       64, MicroscaledFloats, [F32, F16], SparseMmaByteFragments>,
    ScaledWarpMma<       32, MicroscaledFloats, F8E8M0FNU, 1, MmaByteFragments>,
    ScaledWarpMma<       64, [F4E2M1FN],        F8E8M0FNU, 2, MmaSyncFragments>,
    ScaledWarpMma<       64, [F4E2M1FN],        F8E4M3FN,  4, MmaSyncFragments>,
    ScaledSparseWarpMma< 64, MicroscaledFloats, F8E8M0FNU, 1, SparseMmaByteFragments>,
    ScaledSparseWarpMma<128, [F4E2M1FN],        F8E8M0FNU, 2, SparseMmaFragments>,
    ScaledSparseWarpMma<128, [F4E2M1FN],        F8E4M3FN,  4, SparseMmaFragments>,
  ];
}

#endif // HWFACTS_GPU_NVIDIA_TD
