// Finds device code and its GPU.

#include "hwfacts/GPU/Target.h"
#include "hwfacts/Support/Suggest.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Dialect/LLVMIR/XeVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using hwfacts::uarch::GPU;

namespace hwfacts {

WorkgroupExtents getWorkgroupExtents(Operation *Op) {
  auto OfLaunch = [](auto Launch) -> WorkgroupExtents {
    auto [X, Y, Z] = Launch.getBlockSizeOperandValues();
    return {getConstantIntValue(X), getConstantIntValue(Y),
            getConstantIntValue(Z)};
  };
  if (auto Launch = dyn_cast<gpu::LaunchOp>(Op))
    return OfLaunch(Launch);
  if (auto Launch = dyn_cast<gpu::LaunchFuncOp>(Op))
    return OfLaunch(Launch);
  for (StringRef Name :
       {"known_block_size", "gpu.known_block_size", "nvvm.reqntid",
        "rocdl.reqd_work_group_size", "reqd_work_group_size"})
    if (auto Stated = Op->getAttrOfType<DenseI32ArrayAttr>(Name)) {
      WorkgroupExtents Extents = {1, 1, 1};
      llvm::copy(Stated.asArrayRef().take_front(Extents.size()),
                 Extents.begin());
      return Extents;
    }
  return {};
}

using Chips = SmallVector<const GPU *, 1>;

static const GPU *lookUp(Location Loc, StringRef Name) {
  // AMD appends features to a chip's name, as in "NAME:xnack-".
  if (const GPU *Chip = uarch::findGPU(Name.split(':').first.trim()))
    return Chip;
  std::vector<std::string_view> Known = getNames(uarch::getGPUs());
  for (const GPU &Chip : uarch::getGPUs())
    llvm::append_range(Known, Chip.Aliases);
  emitError(Loc, unknownName("GPU", Name, Known).Message);
  return nullptr;
}

static void reportNoTarget(Location Loc) {
  InFlightDiagnostic Error = emitError(Loc)
                             << "no target: pass target=NAME, or give the "
                                "gpu.module a target attribute; the GPUs are ";
  llvm::interleaveComma(uarch::getGPUs(), Error,
                        [&](const GPU &Chip) { Error << Chip.Name; });
}

/// The GPUs that \p Module names; none after an error.
static Chips readTargets(gpu::GPUModuleOp Module, SeveralTargets Several) {
  Chips Found;
  for (Attribute Target : Module.getTargetsAttr()
                              ? Module.getTargetsAttr().getValue()
                              : ArrayRef<Attribute>()) {
    StringRef Name = llvm::TypeSwitch<Attribute, StringRef>(Target)
                         .Case<NVVM::NVVMTargetAttr, ROCDL::ROCDLTargetAttr,
                               xevm::XeVMTargetAttr>(
                             [](auto Attr) { return Attr.getChip(); })
                         .Default(StringRef());
    if (Name.empty())
      continue;
    const GPU *Chip = lookUp(Module.getLoc(), Name);
    if (!Chip)
      return {};
    if (!llvm::is_contained(Found, Chip))
      Found.push_back(Chip);
  }
  if (Found.empty())
    reportNoTarget(Module.getLoc());
  if (Found.size() > 1 && Several == SeveralTargets::Refuse) {
    emitError(Module.getLoc())
        << "the module is for both '" << Found[0]->Name << "' and '"
        << Found[1]->Name << "'; choose one with target=NAME";
    return {};
  }
  return Found;
}

static bool usesVendorOps(Operation *Function) {
  auto Visit = [](Operation *Op) {
    return llvm::is_contained(
               {"amdgpu", "nvgpu", "nvvm", "rocdl", "xegpu", "xevm"},
               Op->getName().getDialectNamespace())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return Function->walk(Visit).wasInterrupted();
}

/// Where the input marks some code as device code, the rest is for the host.
static SmallVector<Operation *> findDeviceCode(Operation *Root) {
  SmallVector<Operation *> Functions, Code;
  bool HasHost = false;
  Root->walk<WalkOrder::PreOrder>([&](Operation *Op) {
    HasHost |= isa<gpu::GPUModuleOp, gpu::BinaryOp, gpu::LaunchOp>(Op);
    if (isa<FunctionOpInterface>(Op))
      Functions.push_back(Op);
  });
  for (Operation *Function : Functions) {
    size_t Before = Code.size();
    Function->walk([&](gpu::LaunchOp Launch) { Code.push_back(Launch); });
    if (Code.size() == Before &&
        (!HasHost || Function->getParentOfType<gpu::GPUModuleOp>() ||
         usesVendorOps(Function)))
      Code.push_back(Function);
  }
  return Code;
}

FailureOr<SmallVector<Kernel>> findKernels(Operation *Root, StringRef Target,
                                           SeveralTargets Several) {
  SmallVector<Kernel> Kernels;
  if (!Target.empty()) {
    const GPU *Chip = lookUp(Root->getLoc(), Target);
    if (!Chip)
      return failure();
    for (Operation *Code : findDeviceCode(Root))
      Kernels.push_back({Code, Chip});
    return Kernels;
  }

  DenseMap<Operation *, Chips> Targets;
  for (Operation *Code : findDeviceCode(Root)) {
    auto Module = Code->getParentOfType<gpu::GPUModuleOp>();
    if (!Module) {
      reportNoTarget(Code->getLoc());
      return failure();
    }
    auto [Known, IsNew] = Targets.try_emplace(Module);
    if (IsNew)
      Known->second = readTargets(Module, Several);
    if (Known->second.empty())
      return failure();
    for (const GPU *Chip : Known->second)
      Kernels.push_back({Code, Chip});
  }
  return Kernels;
}

LogicalResult forEachKernel(Operation *Root, StringRef Target,
                            SeveralTargets Several,
                            function_ref<LogicalResult(const Kernel &)> Run) {
  FailureOr<SmallVector<Kernel>> Kernels = findKernels(Root, Target, Several);
  if (failed(Kernels))
    return failure();
  bool Failed = false;
  for (const Kernel &Code : *Kernels)
    Failed |= failed(Run(Code));
  return failure(Failed);
}

} // namespace hwfacts
