// What the tables say of a GPU, and the queries on it. Each field is described
// in td/Schema/GPU.td.

#ifndef HWFACTS_UARCH_GPU_H
#define HWFACTS_UARCH_GPU_H

#include "hwfacts/Scalar/Scalar.h"
#include "hwfacts/Support/List.h"
#include "hwfacts/UArch/Fragment.h"
#include "hwfacts/UArch/Units.h"
#include <bit>
#include <optional>

namespace hwfacts::uarch {

using hwfacts::List;

/// Where a figure comes from.
struct Origin {
  /// The record that sets it, with its file.
  std::string_view Record;
  std::string_view Citation;
  bool Verified;
};

/// A figure that may be unknown.
template <typename T> struct Figure {
  T Value{};
  /// Null if no source gives the figure.
  const Origin *From = nullptr;

  constexpr explicit operator bool() const { return From; }
};

/// The numbers that a size can take.
using Sizes = List<unsigned>;

enum class Access { Load, Store };
enum class AddressSpace { Global, Shared };

struct Block1D {
  Access Direction;
  Bits ElementWidth;
  Sizes Counts;
  Bytes GlobalAlignment;
  Bytes SharedAlignment;
  const Origin *From;
  OwnFields Fields = {};

  constexpr Bytes getAlignment(AddressSpace Space) const {
    return Space == AddressSpace::Global ? GlobalAlignment : SharedAlignment;
  }
};

enum class BlockOp { Load, Transform, Transpose, Store, Prefetch };

/// The name of each BlockOp, as records spell it.
inline constexpr std::string_view BlockOpNames[] = {
    "load", "transform", "transpose", "store", "prefetch"};

constexpr std::string_view getName(BlockOp Op) {
  return BlockOpNames[static_cast<unsigned>(Op)];
}

struct Block2D {
  BlockOp Op;
  Bits ElementWidth;
  unsigned Width;
  Sizes Heights;
  Sizes Counts;
  const Origin *From;
  OwnFields Fields = {};
};

/// 2D block rows, indexed at compile time by operation and element width.
class Block2DTable {
public:
  static constexpr Bits MaxElementWidth{128};

  constexpr Block2DTable() = default;
  /// \p Rows must be sorted by operation, and then by element width.
  constexpr explicit Block2DTable(List<Block2D> Rows) : Rows(Rows) {
    for (const Block2D &Row : Rows)
      ++Starts[getSlot(Row.Op, Row.ElementWidth) + 1];
    for (unsigned Slot = 0; Slot != NumSlots; ++Slot)
      Starts[Slot + 1] += Starts[Slot];
  }

  constexpr List<Block2D> all() const { return Rows; }

  constexpr List<Block2D> find(BlockOp Op, Bits ElementWidth) const {
    uint64_t Width = ElementWidth.count();
    if (Width - 1 >= MaxElementWidth.count() || (Width & (Width - 1)))
      return {};
    unsigned Slot = getSlot(Op, ElementWidth);
    return {Rows.begin() + Starts[Slot], Rows.begin() + Starts[Slot + 1]};
  }

private:
  static constexpr unsigned NumWidths = std::bit_width(MaxElementWidth.count());
  static constexpr unsigned NumSlots = std::size(BlockOpNames) * NumWidths;

  static constexpr unsigned getSlot(BlockOp Op, Bits ElementWidth) {
    return static_cast<unsigned>(Op) * NumWidths +
           std::countr_zero(ElementWidth.count());
  }

  List<Block2D> Rows;
  uint32_t Starts[NumSlots + 1] = {};
};

struct SurfaceRules {
  Bytes BaseAlignment;
  Bytes MinWidth;
  Bytes MaxWidth;
  Bytes WidthMultiple;
  Bytes PitchMultiple;
  unsigned MaxRows;
  Bytes OffsetMultiple;
};

struct MatrixInstruction {
  std::string_view Name;
  std::string_view Op;
  unsigned Subgroups;
  List<std::string_view> OtherOps = {};
  List<std::string_view> HelperOps = {};
  bool IsOpaque = false;

  /// Whether the MLIR op called \p Wanted stands for it.
  constexpr bool hasOp(std::string_view Wanted) const {
    return Op == Wanted || OtherOps.contains(Wanted);
  }
};

/// A is M x K and B is K x N. C is M x N, and D is held as C is.
enum class MatrixOperand { A, B, C };

inline constexpr std::string_view MatrixOperandNames[] = {"A", "B", "C"};

constexpr std::string_view getName(MatrixOperand Operand) {
  return MatrixOperandNames[static_cast<unsigned>(Operand)];
}

/// The size of an operand in registers, where a sparse A has half its columns.
constexpr Coordinate getExtents(MatrixOperand Operand, unsigned M, unsigned N,
                                unsigned K, unsigned Blocks, bool IsSparse) {
  if (Operand == MatrixOperand::A)
    return {M, IsSparse ? K / 2 : K, Blocks};
  return {Operand == MatrixOperand::B ? K : M, N, Blocks};
}

struct Matrix {
  const MatrixInstruction *Instruction;
  Sizes M;
  Sizes N;
  unsigned K;
  List<const Scalar *> Inputs;
  List<const Scalar *> Accumulators;
  unsigned Blocks = 1;
  /// Null if the instruction does not scale.
  const Scalar *Scale = nullptr;
  unsigned ScalesPerRow = 0;
  bool IsSparse = false;
  /// What it can do with single bits in place of multiplying; empty if
  /// unstated.
  List<std::string_view> BitOperations = {};
  /// For each operand, its fragments over every shape, type and subgroup size.
  List<const Fragment *> Fragments[std::size(MatrixOperandNames)] = {};
  /// Null if the row has no maps.
  const Origin *FragmentsFrom = nullptr;
  const Origin *From;
  OwnFields Fields = {};

  /// How a subgroup holds \p Operand, with elements of \p Type, in the form
  /// whose result is \p Rows x \p Columns. Null if the row has no such form, if
  /// the operand is not in registers, or if no source gives its map.
  constexpr const Fragment *findFragment(MatrixOperand Operand, unsigned Rows,
                                         unsigned Columns, const Scalar *Type,
                                         unsigned SubgroupSize) const {
    if (!M.contains(Rows) || !N.contains(Columns) ||
        !(Operand == MatrixOperand::C ? Accumulators : Inputs).contains(Type))
      return nullptr;
    Coordinate Extents =
        getExtents(Operand, Rows, Columns, K, Blocks, IsSparse);
    for (const Fragment *Held : Fragments[static_cast<unsigned>(Operand)])
      if (Held->Extents == Extents &&
          Held->ElementWidth == Bits(Type->StorageBits) &&
          Held->Lanes == SubgroupSize * Instruction->Subgroups)
        return Held;
    return nullptr;
  }
};

/// An instruction that moves tiles between shared memory and fragments.
struct MatrixAccess {
  std::string_view Name;
  std::string_view Op;
  List<std::string_view> OtherOps = {};
  Access Direction;
  Bits ElementWidth;
  unsigned Rows;
  unsigned Columns;
  Sizes Counts;
  bool Transposes;
  /// One tile as it lies in memory; null if no source gives its map.
  const Fragment *Tile = nullptr;
  const Origin *From;
  OwnFields Fields = {};

  constexpr bool hasOp(std::string_view Wanted) const {
    return Op == Wanted || OtherOps.contains(Wanted);
  }
};

struct GPU {
  std::string_view Name;
  List<std::string_view> Aliases;
  std::string_view Summary;
  /// The record that declares it, with its file.
  std::string_view Record;

  Figure<Sizes> SubgroupSizes;
  Figure<Sizes> RegisterCounts;
  Figure<Bytes> GlobalLoadPerLane;
  Figure<Bytes> GlobalStorePerLane;
  Figure<Bytes> SharedLoadPerLane;
  Figure<Bytes> SharedStorePerLane;
  Figure<Bytes> SharedMemory;
  Figure<Bytes> StaticSharedMemory;
  Figure<Bytes> SharedMemoryPerCore;
  Figure<Bytes> RegisterSize;
  Figure<unsigned> SharedMemoryBanks;
  Figure<unsigned> MaxWorkgroupSize;
  Figure<unsigned> MaxWorkgroupDepth;
  Figure<unsigned> MaxRegistersPerLane;
  Figure<unsigned> LaneRegistersPerCore;
  Figure<SurfaceRules> Surface;
  List<Block1D> Blocks1D;
  Block2DTable Blocks2D;
  List<Matrix> Matrices;
  List<MatrixAccess> MatrixAccesses;
  OwnFields Fields = {};

  /// The lanes that block and matrix instructions run with.
  constexpr unsigned getSubgroupSize() const { return SubgroupSizes.Value[0]; }

  constexpr const Figure<Bytes> &
  getMaxLaneAccessSize(Access Direction, AddressSpace Space) const {
    if (Space == AddressSpace::Global)
      return Direction == Access::Load ? GlobalLoadPerLane : GlobalStorePerLane;
    return Direction == Access::Load ? SharedLoadPerLane : SharedStorePerLane;
  }

  /// How many elements one lane moves at once: zero if one is too wide, and
  /// nothing if no source gives the bytes per lane.
  constexpr std::optional<Elements>
  getMaxLaneAccessSizeElements(Access Direction, AddressSpace Space,
                               Bits ElementWidth) const {
    if (const Figure<Bytes> &Size = getMaxLaneAccessSize(Direction, Space))
      return toElements(Size.Value, ElementWidth);
    return std::nullopt;
  }
};

/// Defined by the generated tables. Constant expressions include GPUs.inc and
/// use `tables::GPUs`.
List<GPU> getGPUs();

/// The GPU whose name or alias is \p Name in any letter case, or null.
constexpr const GPU *findGPU(std::string_view Name,
                             List<GPU> Table = getGPUs()) {
  for (const GPU &Each : Table) {
    if (isSameName(Each.Name, Name))
      return &Each;
    for (std::string_view Alias : Each.Aliases)
      if (isSameName(Alias, Name))
        return &Each;
  }
  return nullptr;
}

} // namespace hwfacts::uarch

#endif // HWFACTS_UARCH_GPU_H
