// hwfacts-gpu-distribute: a subgroup's code in the vector dialect becomes one
// lane's.

#include "hwfacts/GPU/Checks.h"
#include "hwfacts/GPU/Distribute/Lowering.h"
#include "hwfacts/GPU/Lanes/DynamicPositions.h"
#include "hwfacts/GPU/Lanes/Fences.h"
#include "hwfacts/GPU/Passes.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/XeVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace hwfacts::uarch;
using namespace hwfacts::distribute;

namespace hwfacts {

#define GEN_PASS_DEF_GPUDISTRIBUTE
#include "hwfacts/GPU/Passes.h.inc"

static bool contains(Operation *Root, function_ref<bool(Operation *)> Matches) {
  return Root
      ->walk([&](Operation *Op) { return WalkResult(failure(Matches(Op))); })
      .wasInterrupted();
}

/// The threads of a workgroup of \p Op, if it says.
static std::optional<int64_t> getWorkgroupSize(Operation *Op) {
  uint64_t Threads = 1;
  for (std::optional<int64_t> Extent : getWorkgroupExtents(Op)) {
    if (!Extent)
      return std::nullopt;
    Threads *= *Extent;
  }
  return Threads;
}

namespace {
struct GPUDistribute : impl::GPUDistributeBase<GPUDistribute> {
  using Base::Base;

  void runOnOperation() override;

private:
  /// What one run of the pass knows of its whole input.
  struct Module {
    lanes::CallEffects Calls;
    SymbolTableCollection Symbols;
    DenseSet<Operation *> Rounding;
    /// Copies of chips, with only one of their later subgroup sizes.
    std::map<std::pair<const GPU *, unsigned>, GPU> Narrowed;
    llvm::MapVector<const lanes::Vendor *, SmallVector<Kernel>> Lowered;
  };

  LogicalResult narrowChip(Kernel &Code, Module &Whole);
  LogicalResult distribute(Kernel Code, Module &Whole);
};
} // namespace

LogicalResult GPUDistribute::narrowChip(Kernel &Code, Module &Whole) {
  FailureOr<unsigned> Lanes = chooseSubgroupSize(Code, SubgroupSize);
  if (failed(Lanes) || *Lanes == Code.Chip->getSubgroupSize())
    return Lanes;
  GPU &Chip =
      Whole.Narrowed.try_emplace({Code.Chip, *Lanes}, *Code.Chip).first->second;
  const unsigned *Size = llvm::find(Code.Chip->SubgroupSizes.Value, *Lanes);
  Chip.SubgroupSizes.Value = {Size, Size + 1};
  // Blocks run only with the first size.
  Chip.Surface = {};
  Code.Chip = &Chip;
  return success();
}

LogicalResult GPUDistribute::distribute(Kernel Code, Module &Whole) {
  if (failed(narrowChip(Code, Whole)))
    return failure();
  // Without a product, nothing says that a subgroup is there: a caller may be
  // one lane's code, and a workgroup may be one thread.
  bool HasProduct = contains(Code.Op, llvm::IsaPred<vector::ContractionOp>);
  int64_t Lanes = Code.Chip->getSubgroupSize(),
          Threads = getWorkgroupSize(Code.Op).value_or(Lanes);
  if (!HasProduct && (Threads % Lanes || Whole.Calls.isCalled(Code.Op) ||
                      !contains(Code.Op, Transfer::isTransfer)))
    return success();
  if (Threads % Lanes)
    return emitError(Code.Op->getLoc())
           << "the kernel's workgroups have " << Threads
           << " threads, and its products need whole subgroups of " << Lanes
           << " lanes";

  FailureOr<Uniformity> Kinds = Uniformity::analyze(Code);
  if (failed(Kinds))
    return failure();
  auto IsShared = [&](Operation *Op) { return Kinds->hasSharedVectors(Op); };
  auto IsSharedTransfer = [&](Operation *Op) {
    return Transfer::isTransfer(Op) && IsShared(Op);
  };
  if (!HasProduct &&
      (Kinds->HasThreadCode || !contains(Code.Op, IsSharedTransfer)))
    return success();
  lanes::expandDynamicPositions(Code.Op, IsShared);
  if (failed(prepareAccesses(Code, *Kinds, Whole.Symbols)))
    return failure();
  FailureOr<TypesOfProducts> Types = prepareProducts(Code, [&](Operation *Op) {
    return AllowTF32 || Whole.Rounding.erase(Op);
  });
  if (failed(Types))
    return failure();

  // A caller in the input may pass a view, or memory of its own.
  bool IsCalled = Whole.Calls.isCalled(Code.Op);
  AlignmentAnalysis Alignments(Code.Op, Whole.Symbols,
                               Bytes(IsCalled ? 1 : ArgumentAlignment));
  Router Routes(*Code.Chip, Alignments);
  Plan Layouts(Code, *Kinds, *Types, Routes);
  if (failed(Layouts.run()))
    return failure();
  lanes::insertFences(Code, *Kinds, Layouts, Whole.Calls);
  if (failed(Lowering(Code, *Kinds, Layouts, Routes, Whole.Calls).run()))
    return failure();
  Whole.Lowered[&lanes::Vendor::of(*Code.Chip)].push_back(Code);
  return success();
}

void GPUDistribute::runOnOperation() {
  Operation *Root = getOperation();
  if (!llvm::isPowerOf2_32(ArgumentAlignment)) {
    emitError(Root->getLoc())
        << "argument-alignment must be a power of two, not "
        << ArgumentAlignment.getValue();
    return signalPassFailure();
  }
  Module Whole = {lanes::CallEffects(Root)};
  widenTF32(Root, Whole.Rounding);
  bool Failed = failed(forEachKernel(
      Root, Target, SeveralTargets::Refuse,
      [&](const Kernel &Code) { return distribute(Code, Whole); }));
  for (const auto &[Maker, Kernels] : Whole.Lowered)
    Failed |= failed(Maker->finish(Root, Kernels));
  if (Failed)
    signalPassFailure();
}

} // namespace hwfacts
