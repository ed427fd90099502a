// Finds the device code in a module, and the GPU that it is for.

#ifndef HWFACTS_GPU_TARGET_H
#define HWFACTS_GPU_TARGET_H

#include "hwfacts/UArch/GPU.h"
#include "mlir/IR/Operation.h"

namespace hwfacts {

/// A function or a `gpu.launch`, and a GPU that it runs on.
struct Kernel {
  mlir::Operation *Op;
  const uarch::GPU *Chip;
};

/// The threads of a workgroup along x, y and z, as far as they are known.
using WorkgroupExtents = std::array<std::optional<int64_t>, 3>;

/// What a launch, or the attributes of a function in any dialect, state.
WorkgroupExtents getWorkgroupExtents(mlir::Operation *Op);

/// What to do with a `gpu.module` that names several GPUs.
enum class SeveralTargets { Refuse, ListEach };

/// The device code under \p Root. Its GPU is \p Target or, if that is empty,
/// the chip in its module's target attribute. Reports a GPU that is missing or
/// unknown.
mlir::FailureOr<llvm::SmallVector<Kernel>> findKernels(mlir::Operation *Root,
                                                       llvm::StringRef Target,
                                                       SeveralTargets Several);

/// Calls \p Run on each kernel, even after it fails on one.
mlir::LogicalResult
forEachKernel(mlir::Operation *Root, llvm::StringRef Target,
              SeveralTargets Several,
              llvm::function_ref<mlir::LogicalResult(const Kernel &)> Run);

} // namespace hwfacts

#endif // HWFACTS_GPU_TARGET_H
