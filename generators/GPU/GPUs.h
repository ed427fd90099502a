// The GPU records. Each field is described in td/Schema/GPU.td.

#ifndef HWFACTS_GENERATORS_GPU_GPUS_H
#define HWFACTS_GENERATORS_GPU_GPUS_H

#include "GPU/Fragments.h"
#include "Scalar/Scalars.h"
#include "hwfacts/UArch/GPU.h"
#include "llvm/Support/JSON.h"

namespace hwfacts::gen {

/// Where a figure or a row comes from.
struct GPUOrigin {
  /// The figure or row itself.
  const llvm::Record *Def;
  /// The chip or family that sets it.
  const llvm::Record *Owner;
  std::string Citation;
  bool Verified;
};

/// A figure that is set, under the name of its field.
template <typename T> struct GPUFigure {
  llvm::StringRef Field;
  T Value;
  GPUOrigin From;
};

template <typename T>
const GPUFigure<T> *findFigure(const std::vector<GPUFigure<T>> &Figures,
                               llvm::StringRef Field) {
  auto Found = std::ranges::find(Figures, Field, &GPUFigure<T>::Field);
  return Found == Figures.end() ? nullptr : &*Found;
}

// Two rows are alike if only their lists keep them from having the same forms.

struct Block1DFact {
  bool IsWrite;
  unsigned ElementBits;
  std::vector<unsigned> Counts;
  unsigned GlobalAlignmentBytes;
  unsigned SharedAlignmentBytes;
  GPUOrigin From;

  bool isLike(const Block1DFact &Other) const {
    return IsWrite == Other.IsWrite && ElementBits == Other.ElementBits;
  }
};

struct Block2DFact {
  uarch::BlockOp Op;
  unsigned ElementBits;
  unsigned Width;
  std::vector<unsigned> Heights;
  std::vector<unsigned> Counts;
  GPUOrigin From;

  bool isLike(const Block2DFact &Other) const {
    return Op == Other.Op && ElementBits == Other.ElementBits &&
           Width == Other.Width;
  }
  llvm::StringRef getOpName() const {
    return uarch::BlockOpNames[llvm::to_underlying(Op)];
  }
};

struct MatrixFact {
  std::string Instruction;
  std::string Op;
  std::vector<std::string> OtherOps;
  std::vector<std::string> HelperOps;
  unsigned Subgroups;
  bool IsOpaque;
  std::vector<unsigned> M;
  std::vector<unsigned> N;
  unsigned K;
  std::vector<const ScalarFact *> Inputs;
  std::vector<const ScalarFact *> Accumulators;
  unsigned Blocks;
  const ScalarFact *Scale;
  unsigned ScalesPerRow;
  bool IsSparse;
  std::vector<std::string> BitOperations;
  GPUOrigin From;
  /// Its `FragmentMaps`, or null.
  const llvm::Record *Maps;
  bool HasDefaultMaps;
  /// For each operand, numbers in the pool of fragments.
  std::array<std::vector<unsigned>, std::size(uarch::MatrixOperandNames)>
      Fragments;
  std::optional<GPUOrigin> FragmentsFrom;

  bool isLike(const MatrixFact &Other) const {
    return K == Other.K && Blocks == Other.Blocks && Scale == Other.Scale &&
           IsSparse == Other.IsSparse && Instruction == Other.Instruction;
  }
};

struct MatrixAccessFact {
  std::string Name;
  std::string Op;
  std::vector<std::string> OtherOps;
  bool IsWrite;
  unsigned ElementBits;
  unsigned Rows;
  unsigned Columns;
  std::vector<unsigned> Counts;
  bool Transposes;
  GPUOrigin From;
  /// Its `FragmentMap`, or null.
  const llvm::Record *Map;
  /// A number in the pool of fragments.
  std::optional<unsigned> Tile;

  bool isLike(const MatrixAccessFact &Other) const {
    return Name == Other.Name && ElementBits == Other.ElementBits &&
           Rows == Other.Rows && Columns == Other.Columns &&
           Transposes == Other.Transposes;
  }
};

/// A chip, or a family if it has no name.
struct GPUFact {
  const llvm::Record *Def;
  std::string Name;
  std::vector<std::string> Aliases;
  std::string Summary;
  // The figures, by type, in the order of uarch::GPU's members.
  std::vector<GPUFigure<std::vector<unsigned>>> Choices;
  std::vector<GPUFigure<uarch::Bits>> Sizes;
  std::vector<GPUFigure<unsigned>> Numbers;
  std::optional<GPUFigure<uarch::SurfaceRules>> Surface;
  std::vector<Block1DFact> Blocks1D;
  /// Sorted by operation, and then by element width.
  std::vector<Block2DFact> Blocks2D;
  std::vector<MatrixFact> Matrices;
  std::vector<MatrixAccessFact> MatrixAccesses;
};

struct GPUFacts {
  /// The chips, without the families.
  std::vector<GPUFact> All;
  FragmentPool Fragments;
};

/// Reads and checks the GPUs.
GPUFacts readGPUs(const llvm::RecordKeeper &Records,
                  const ScalarFacts &Scalars);

/// Reports each fact of a chip or a family that cannot be.
void check(const GPUFact &GPU);

void emitGPUs(const GPUFacts &GPUs, llvm::raw_ostream &OS);

llvm::json::Object toJSON(const GPUFacts &GPUs);

} // namespace hwfacts::gen

#endif // HWFACTS_GENERATORS_GPU_GPUS_H
