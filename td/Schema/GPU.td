// GPUs of any vendor.

#ifndef HWFACTS_SCHEMA_GPU_TD
#define HWFACTS_SCHEMA_GPU_TD

include "Schema/Fragment.td"
include "Schema/Scalar.td"

/// An amount of memory. Write it with its unit: `Bits`, `Bytes` or `KiB`.
class MemorySize<int count, int unitBits, Source source> {
  /// The number of units.
  int Count = count;
  /// The bits in one unit.
  int UnitBits = unitBits;
  /// Where the figure comes from.
  Source From = source;
}

/// A size in bits.
class Bits<int count, Source source> : MemorySize<count, 1, source>;

/// A size in bytes.
class Bytes<int count, Source source> : MemorySize<count, 8, source>;

/// A size in units of 1024 bytes.
class KiB<int count, Source source> : MemorySize<count, 8192, source>;

/// A number of things.
class Count<int value, Source source> {
  /// The number.
  int Value = value;
  /// Where the figure comes from.
  Source From = source;
}

/// The numbers that a setting can take.
class Counts<list<int> values, Source source> {
  /// The numbers.
  list<int> Values = values;
  /// Where the figures come from.
  Source From = source;
}

/// Subgroup reads or writes of consecutive elements, of which lane i of S takes
/// those at i, i + S, and so on. Write `BlockRead` or `BlockWrite`.
class Block1D<bit isWrite, int elementBits, list<int> counts, Source source> {
  /// Whether it writes to memory.
  bit IsWrite = isWrite;
  /// The bits in one element: a power of two.
  int ElementBits = elementBits;
  /// The numbers of elements that each lane can take.
  list<int> Counts = counts;
  /// In global memory, the address is a multiple of this many bytes.
  int GlobalAlignmentBytes = 1;
  /// In shared memory, the address is a multiple of this many bytes.
  int SharedAlignmentBytes = 1;
  /// Where the row comes from.
  Source From = source;
}

/// A 1-D block read.
class BlockRead<int elementBits, list<int> counts, Source source>
    : Block1D<false, elementBits, counts, source>;

/// A 1-D block write.
class BlockWrite<int elementBits, list<int> counts, Source source>
    : Block1D<true, elementBits, counts, source>;

/// 2D block accesses: one for each height with each count. Sizes are those in
/// memory. Write one of the five classes that derive from it.
class Block2D<string operation, int elementBits, int width, list<int> heights,
              list<int> counts, Source source> {
  /// "load", "transform", "transpose", "store" or "prefetch".
  string Operation = operation;
  /// The bits in one element: a power of two.
  int ElementBits = elementBits;
  /// The elements in one row of a block.
  int Width = width;
  /// The numbers of rows that a block can have.
  list<int> Heights = heights;
  /// The numbers of blocks, side by side, that one instruction can move.
  list<int> Counts = counts;
  /// Where the row comes from. Passes never choose an `Unverified` one.
  Source From = source;
}

/// A 2D block load.
class BlockLoad<int elementBits, int width, list<int> heights,
                list<int> counts, Source source>
    : Block2D<"load", elementBits, width, heights, counts, source>;

/// A 2D block load that packs neighbouring rows into 32-bit words (VNNI).
class BlockTransform<int elementBits, int width, list<int> heights,
                     list<int> counts, Source source>
    : Block2D<"transform", elementBits, width, heights, counts, source>;

/// A 2D block load that transposes the block.
class BlockTranspose<int elementBits, int width, list<int> heights,
                     list<int> counts, Source source>
    : Block2D<"transpose", elementBits, width, heights, counts, source>;

/// A 2D block store.
class BlockStore<int elementBits, int width, list<int> heights,
                 list<int> counts, Source source>
    : Block2D<"store", elementBits, width, heights, counts, source>;

/// A 2D block prefetch.
class BlockPrefetch<int elementBits, int width, list<int> heights,
                    list<int> counts, Source source>
    : Block2D<"prefetch", elementBits, width, heights, counts, source>;

/// What 2D block accesses ask of the matrix in memory.
class SurfaceRules<Source source> {
  /// Its address is a multiple of this many bytes.
  int BaseAlignmentBytes = 1;
  /// The fewest bytes in a row.
  int MinWidthBytes = 1;
  /// The most bytes in a row.
  int MaxWidthBytes = 0x7fffffff;
  /// The bytes in a row are a multiple of this.
  int WidthMultipleBytes = 1;
  /// The bytes from one row to the next are a multiple of this.
  int PitchMultipleBytes = 1;
  /// The most rows.
  int MaxRows = 0x7fffffff;
  /// A block starts at a multiple of this many bytes into a row.
  int OffsetMultipleBytes = 1;
  /// Where the rules come from.
  Source From = source;
}

/// An instruction that computes D = A x B + C.
class MatrixInstruction<string name, string op = ""> {
  /// The vendor's name for it.
  string Name = name;
  /// The MLIR op that stands for it, if any. The verifiers check each such op
  /// against this instruction's rows, and refuse a name that is no op's.
  string Op = op;
  /// Further ops that stand for it, as in a lower dialect.
  list<string> OtherOps = [];
  /// Ops without a shape that only a chip with this instruction has.
  list<string> HelperOps = [];
  /// The maps of a row that gives none of its own.
  FragmentMaps DefaultFragments = ?;
  /// Whether the vendor keeps its fragments secret. No pass chooses it then.
  bit IsOpaque = false;
  /// How many subgroups hold D in their registers; 0 if it stays in memory.
  int Subgroups = 1;
}

/// Forms of a matrix instruction: one for each choice from each list. A is
/// M x K, B is K x N, and C and D are M x N.
class Matrix<MatrixInstruction instruction, list<int> m, list<int> n, int k,
             list<Scalar> inputs, list<Scalar> accumulators, Source source,
             int blocks = 1> {
  /// The instruction.
  MatrixInstruction Instruction = instruction;
  /// The numbers of rows that D can have.
  list<int> M = m;
  /// The numbers of columns that D can have.
  list<int> N = n;
  /// The length of each sum.
  int K = k;
  /// The types of A and B, in any mix.
  list<Scalar> Inputs = inputs;
  /// The types of C and D.
  list<Scalar> Accumulators = accumulators;
  /// How many independent products of this shape one instruction computes.
  int Blocks = blocks;
  /// The type of the factors that scale A and B, if there are any.
  Scalar Scale = ?;
  /// The factors for each row of A and each column of B.
  int ScalesPerRow = 0;
  /// Whether A stores only half of the elements of each row.
  bit IsSparse = false;
  /// What it can do with inputs of one bit in place of multiplying them, such as
  /// "and" and "xor". If none is listed, an op may ask for any.
  list<string> BitOperations = [];
  /// Which lane holds which element.
  FragmentMaps Fragments = instruction.DefaultFragments;
  /// Where the row comes from.
  Source From = source;
}

/// Forms of a matrix instruction that scales runs of A and B along K.
class ScaledMatrix<MatrixInstruction instruction, list<int> m, list<int> n,
                   int k, list<Scalar> inputs, list<Scalar> accumulators,
                   Scalar scale, int scalesPerRow, Source source>
    : Matrix<instruction, m, n, k, inputs, accumulators, source> {
  let Scale = scale;
  let ScalesPerRow = scalesPerRow;
}

/// Forms of a matrix instruction whose A has structured sparsity. K counts the
/// zeros too.
class SparseMatrix<MatrixInstruction instruction, list<int> m, list<int> n,
                   int k, list<Scalar> inputs, list<Scalar> accumulators,
                   Source source>
    : Matrix<instruction, m, n, k, inputs, accumulators, source> {
  let IsSparse = true;
}

/// An instruction that moves tiles between shared memory and fragments. The
/// first lanes give the address of each row of each tile in turn.
class MatrixAccess<string name, bit isWrite, int elementBits, int rows,
                   int columns, list<int> counts, bit transposes, Source source> {
  /// The vendor's name for it.
  string Name = name;
  /// The MLIR op that stands for it, if any.
  string Op = "";
  /// Further ops that stand for it.
  list<string> OtherOps = [];
  /// Whether it writes to memory.
  bit IsWrite = isWrite;
  /// The bits in one element: a power of two.
  int ElementBits = elementBits;
  /// The rows of a tile.
  int TileRows = rows;
  /// The elements in a row, which are adjacent in memory.
  int TileColumns = columns;
  /// The numbers of tiles that one instruction can move.
  list<int> Counts = counts;
  /// Whether it transposes each tile.
  bit Transposes = transposes;
  /// Which lane holds which element of a tile as it lies in memory.
  FragmentMap TileMap = ?;
  /// Where the row comes from.
  Source From = source;
}

/// What is known of a GPU. Leave a figure unset if no source gives it; a pass
/// that needs it then says so. Derive from `GPU` or `GPUFamily`.
class GPUFacts {
  /// The lanes that a subgroup can have. Block and matrix instructions run with
  /// the first, and passes lower for it. Every `GPU` needs this figure.
  Counts SubgroupSizes = ?;
  /// The most that one lane loads from global memory at once.
  MemorySize GlobalLoadPerLane = ?;
  /// The most that one lane stores to global memory at once.
  MemorySize GlobalStorePerLane = ?;
  /// The most that one lane loads from shared memory at once.
  MemorySize SharedLoadPerLane = ?;
  /// The most that one lane stores to shared memory at once.
  MemorySize SharedStorePerLane = ?;
  /// The shared memory that one workgroup can use, static and dynamic together.
  MemorySize SharedMemory = ?;
  /// The part of that which a kernel can declare itself. The rest must come
  /// with its launch.
  MemorySize StaticSharedMemory = ?;
  /// The shared memory of one core, for all the workgroups on it.
  MemorySize SharedMemoryPerCore = ?;
  /// The banks of shared memory.
  Count SharedMemoryBanks = ?;
  /// The most lanes in a workgroup.
  Count MaxWorkgroupSize = ?;
  /// The most that a workgroup's third dimension can be.
  Count MaxWorkgroupDepth = ?;
  /// The most 32-bit registers that a lane can use, accumulators included.
  Count MaxRegistersPerLane = ?;
  /// The 32-bit registers of one core, for all the lanes on it.
  Count LaneRegistersPerCore = ?;
  /// The size of one register, over all lanes.
  MemorySize RegisterSize = ?;
  /// The numbers of registers that a subgroup can be given.
  Counts RegisterCounts = ?;
  /// The 1-D block reads and writes.
  list<Block1D> Blocks1D = [];
  /// The 2D block loads, stores and prefetches.
  list<Block2D> Blocks2D = [];
  /// What 2D blocks ask of memory. A `GPU` that has any needs this figure.
  SurfaceRules Surface = ?;
  /// The matrix instructions.
  list<Matrix> Matrices = [];
  /// The loads and stores of fragments.
  list<MatrixAccess> MatrixAccesses = [];
}

/// The base of a record that inherits nothing.
def NoGPUFacts : GPUFacts;

/// Facts that several chips share. It starts as a copy of `base`, which is
/// another family or a chip; `let` overrides what differs.
class GPUFamily<GPUFacts base = NoGPUFacts> : GPUFacts {
  /// The record that it inherits from.
  GPUFacts Base = base;

  let SubgroupSizes = base.SubgroupSizes;
  let GlobalLoadPerLane = base.GlobalLoadPerLane;
  let GlobalStorePerLane = base.GlobalStorePerLane;
  let SharedLoadPerLane = base.SharedLoadPerLane;
  let SharedStorePerLane = base.SharedStorePerLane;
  let SharedMemory = base.SharedMemory;
  let SharedMemoryPerCore = base.SharedMemoryPerCore;
  let SharedMemoryBanks = base.SharedMemoryBanks;
  let StaticSharedMemory = base.StaticSharedMemory;
  let MaxWorkgroupSize = base.MaxWorkgroupSize;
  let MaxWorkgroupDepth = base.MaxWorkgroupDepth;
  let MaxRegistersPerLane = base.MaxRegistersPerLane;
  let LaneRegistersPerCore = base.LaneRegistersPerCore;
  let RegisterSize = base.RegisterSize;
  let RegisterCounts = base.RegisterCounts;
  let Blocks1D = base.Blocks1D;
  let Blocks2D = base.Blocks2D;
  let Surface = base.Surface;
  let Matrices = base.Matrices;
  let MatrixAccesses = base.MatrixAccesses;
}

/// A chip that passes can target. It inherits from `base`, a family or a chip.
class GPU<string name, GPUFacts base = NoGPUFacts> : GPUFamily<base> {
  /// The name for `target=`, and the `chip` of a module's target attribute.
  string Name = name;
  /// Other names for it. They are not inherited.
  list<string> Aliases = [];
  /// One line for `hwfacts list`.
  string Summary = "";
}

#endif // HWFACTS_SCHEMA_GPU_TD
