// The three XeGPU passes. All follow one plan: they check it, write it down as
// attributes, or carry it out.

#include "hwfacts/XeGPU/Passes.h"
#include "hwfacts/GPU/Lanes/DynamicPositions.h"
#include "hwfacts/GPU/Lanes/Fences.h"
#include "hwfacts/GPU/Types.h"
#include "hwfacts/GPU/Vendors/SPIRV.h"
#include "hwfacts/XeGPU/Lowering.h"
#include "hwfacts/XeGPU/Prepare.h"
#include "hwfacts/XeGPU/Verify.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/XeVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace hwfacts::uarch;
using namespace hwfacts::xe;

namespace hwfacts {

#define GEN_PASS_DEF_XEGPUASSIGNLAYOUTS
#define GEN_PASS_DEF_XEGPUTOXEVM
#define GEN_PASS_DEF_XEGPUVERIFY
#include "hwfacts/XeGPU/Passes.h.inc"

static Operation *findXeGPUOp(Operation *Root) {
  Operation *Found = nullptr;
  Root->walk([&](Operation *Op) {
    Found = isXeGPUOp(Op) ? Op : nullptr;
    return WalkResult(success(!Found));
  });
  return Found;
}

static bool isDescriptor(Type Given) {
  return isa<xegpu::TensorDescType, xegpu::MemDescType>(Given);
}

/// Whether \p Function has XeGPU ops, or only passes descriptors on.
static bool usesXeGPU(Operation *Function) {
  if (auto Typed = dyn_cast<FunctionOpInterface>(Function);
      Typed && (llvm::any_of(Typed.getArgumentTypes(), isDescriptor) ||
                llvm::any_of(Typed.getResultTypes(), isDescriptor)))
    return true;
  return Function
      ->walk([](Operation *Op) {
        return WalkResult(failure(
            isXeGPUOp(Op) || llvm::any_of(Op->getResultTypes(), isDescriptor)));
      })
      .wasInterrupted();
}

/// Keeps what the input gives, as far as \p Layout fits in it.
static void writeResultLayout(OpResult Result, LaneLayout Layout,
                              unsigned SubgroupSize) {
  Operation *Op = Result.getOwner();
  std::string Name = getLayoutName(Result);
  FailureOr<GivenLayout> Given = readLayout(Op, Op->getDiscardableAttr(Name),
                                            getExtents(Result), SubgroupSize);
  if (failed(Given) || Given->Lanes || !hasAttribute(Layout) ||
      checkCover(Layout, getExtents(Result), SubgroupSize))
    return;
  for (auto [Dim, Inst] : llvm::zip(Layout, Given->InstData))
    Dim.Inst = std::lcm(Inst, Dim.getRound());
  Op->setDiscardableAttr(Name, makeAttribute(Op->getContext(), Layout));
}

static void writeLayouts(Operation *Op, const Plan &Layouts, const GPU &Chip) {
  unsigned SubgroupSize = Chip.getSubgroupSize();
  auto Make = [&](const LaneLayout &Layout) {
    return makeAttribute(Op->getContext(), Layout);
  };
  auto SetAnchor = [&](const LaneLayout &Layout) {
    if (xegpu::LayoutAttr Attr = Make(Layout))
      cast<xegpu::AnchorLayoutInterface>(Op).setAnchorLayout(Attr);
  };
  if (std::optional<BlockAccess> Block = BlockAccess::match(Op)) {
    if (Block->isLaneLevel())
      return;
    // The attribute is for one block of an array.
    const BlockTile *Tile = Layouts.findTile(*Block);
    LaneLayout Layout = Tile ? Tile->Layout : Layouts.getLayout(Op);
    ArrayRef<int64_t> Extents = Block->Descriptor.getType().getShape();
    if (Tile && Extents.back() % Layout.back().Inst)
      Layout.back().Inst /= Tile->Count;
    GivenLayout Given = *Block->readGiven(Chip);
    for (auto [Dim, Inst] : llvm::zip(Layout, Given.InstData))
      Dim.Inst = Inst;
    if (!checkCover(Layout, Extents, SubgroupSize))
      SetAnchor(Layout);
  } else if (std::optional<ScatteredAccess> Each = ScatteredAccess::match(Op)) {
    if (!Each->isLaneLevel())
      SetAnchor(Layouts.getLayout(Op));
  } else if (auto Dpas = dyn_cast<xegpu::DpasOp>(Op)) {
    if (isLaneLevel(Dpas))
      return;
    const DpasTile &Tile = Layouts.getTile(Dpas);
    Dpas.setLayoutAAttr(Make(Tile.A));
    Dpas.setLayoutBAttr(Make(Tile.B));
    Dpas.setLayoutCdAttr(Make(Tile.Sum));
  } else if (!isXeGPUOp(Op)) {
    for (OpResult Result : Op->getResults())
      if (ArrayRef<LaneLayout> Uses = Layouts.getUses(Result); !Uses.empty())
        writeResultLayout(Result, Uses.front(), SubgroupSize);
  }
}

static void removeLayouts(Operation *Op) {
  for (NamedAttribute Given : llvm::to_vector(Op->getDiscardableAttrs()))
    if (isLayoutName(Given.getName()))
      Op->removeDiscardableAttr(Given.getName());
}

using PlanVisitor = function_ref<LogicalResult(const Kernel &, Plan &)>;

/// Gives \p Visit a plan, not yet run, for each of \p Kernels, even after it
/// fails on one.
static LogicalResult forEachPlan(ArrayRef<Kernel> Kernels, PlanVisitor Visit) {
  SymbolTableCollection Symbols;
  Misfits Unfit = findMisfits(Kernels, Symbols);
  bool Failed = false;
  for (const Kernel &Code : Kernels) {
    Plan Layouts(Code, Unfit, Symbols);
    Failed |= failed(Visit(Code, Layouts));
  }
  return failure(Failed);
}

static LogicalResult verify(Operation *Root, StringRef Target) {
  // Only a copy may be rewritten as the lowering would.
  OwningOpRef<Operation *> Copy;
  if (hasScatteredDescriptors(Root))
    Root = (Copy = Root->clone()).get();
  FailureOr<SmallVector<Kernel>> Kernels =
      findKernels(Root, Target, SeveralTargets::ListEach);
  if (failed(Kernels) || failed(expandScatteredDescriptors(Root)))
    return failure();
  WorkgroupMemoryCheck Memory(Root);
  return forEachPlan(*Kernels, [&](const Kernel &Code, Plan &Layouts) {
    return verifyKernel(Code, Memory, Layouts);
  });
}

static LogicalResult assignLayouts(Operation *Root, StringRef Target) {
  FailureOr<SmallVector<Kernel>> Kernels =
      findKernels(Root, Target, SeveralTargets::Refuse);
  if (failed(Kernels))
    return failure();
  llvm::erase_if(*Kernels,
                 [](const Kernel &Code) { return !usesXeGPU(Code.Op); });
  return forEachPlan(*Kernels, [](const Kernel &Code, Plan &Layouts) {
    if (failed(Layouts.run()))
      return failure();
    Code.Op->walk(
        [&](Operation *Op) { writeLayouts(Op, Layouts, *Code.Chip); });
    return success();
  });
}

static LogicalResult lower(Operation *Root, StringRef Target) {
  FailureOr<SmallVector<Kernel>> Kernels =
      findKernels(Root, Target, SeveralTargets::Refuse);
  if (failed(Kernels))
    return failure();
  WorkgroupMemoryCheck Memory(Root);
  bool Failed = false;
  llvm::erase_if(*Kernels, [&](const Kernel &Code) {
    bool IsOurs = usesXeGPU(Code.Op);
    Failed |= !IsOurs && failed(Memory.run(Code));
    return !IsOurs;
  });
  if (failed(expandScatteredDescriptors(Root)))
    return failure();
  foldLongRows(Root, *Kernels);
  for (const Kernel &Code : *Kernels)
    lanes::expandDynamicPositions(Code.Op);

  lanes::CallEffects Calls(Root);
  SmallVector<Kernel> Lowered;
  Failed |= failed(forEachPlan(
      *Kernels, [&](const Kernel &Code, Plan &Layouts) -> LogicalResult {
        if (!Code.Op->hasTrait<OpTrait::IsIsolatedFromAbove>())
          return Code.Op->emitOpError()
                 << "holds XeGPU ops; run gpu-kernel-outlining first";
        if (failed(verifyKernel(Code, Memory, Layouts)))
          return failure();
        lanes::DivergentCode Kinds =
            lanes::Divergence(Code, Layouts.getCarriers()).collect();
        lanes::insertFences(Code, Kinds, Layouts, Calls);
        if (failed(Lowering(Code, Kinds, Layouts, Calls).run()))
          return failure();
        Code.Op->walk(removeLayouts);
        Lowered.push_back(Code);
        return success();
      }));
  if (Operation *Left = Failed ? nullptr : findXeGPUOp(Root))
    return Left->emitOpError() << "is not in a kernel or a device function";
  return failure(failed(lanes::prepareForSPIRV(Root, Lowered)) || Failed);
}

namespace {
struct XeGPUVerify : impl::XeGPUVerifyBase<XeGPUVerify> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(verify(getOperation(), Target)))
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

struct XeGPUAssignLayouts : impl::XeGPUAssignLayoutsBase<XeGPUAssignLayouts> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(assignLayouts(getOperation(), Target)))
      signalPassFailure();
  }
};

struct XeGPUToXeVM : impl::XeGPUToXeVMBase<XeGPUToXeVM> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(lower(getOperation(), Target)))
      signalPassFailure();
  }
};
} // namespace

} // namespace hwfacts
