// The checks that every vendor's passes share.

#include "hwfacts/GPU/Checks.h"
#include "hwfacts/GPU/Types.h"
#include "hwfacts/UArch/Text.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace hwfacts::uarch;
using llvm::formatv;

namespace hwfacts {

void cite(InFlightDiagnostic &Report, const Twine &Fact, const Origin &From) {
  Report.attachNote() << Fact << (From.Verified ? "" : " (unverified)")
                      << "; see record " << From.Record << ", from "
                      << From.Citation;
}

void citeAbsence(InFlightDiagnostic &Report, const GPU &Chip,
                 const Twine &Nothing) {
  Report.attachNote() << "record " << Chip.Record << " has " << Nothing;
}

/// The lanes that the features in the target attribute of \p Code ask for.
static std::optional<unsigned> readSubgroupSize(const Kernel &Code) {
  auto Module = Code.Op->getParentOfType<gpu::GPUModuleOp>();
  if (!Module || !Module.getTargetsAttr())
    return std::nullopt;
  for (auto Target : llvm::make_filter_range(
           Module.getTargetsAttr(), llvm::IsaPred<ROCDL::ROCDLTargetAttr>)) {
    auto Named = cast<ROCDL::ROCDLTargetAttr>(Target);
    StringRef Size = Named.getFeatures().split("+wavefrontsize").second;
    if (unsigned Lanes;
        findGPU(Named.getChip().split(':').first.trim()) == Code.Chip &&
        !Size.consumeInteger(10, Lanes))
      return Lanes;
  }
  return std::nullopt;
}

FailureOr<unsigned> chooseSubgroupSize(const Kernel &Code, unsigned Asked) {
  const GPU &Chip = *Code.Chip;
  unsigned Lanes =
      Asked ? Asked : readSubgroupSize(Code).value_or(Chip.getSubgroupSize());
  if (!Chip.SubgroupSizes.Value.contains(Lanes)) {
    InFlightDiagnostic Report = emitError(Code.Op->getLoc())
                                << "'" << Chip.Name << "' has no subgroup of "
                                << Lanes << " lanes";
    cite(Report, "it can have " + toString(Chip.SubgroupSizes.Value),
         *Chip.SubgroupSizes.From);
    return Report;
  }
  return Lanes;
}

static std::string getLaneField(Access Direction, AddressSpace Space) {
  return formatv("{0}{1}PerLane",
                 Space == AddressSpace::Global ? "Global" : "Shared",
                 Direction == Access::Load ? "Load" : "Store");
}

FailureOr<Elements> getLaneCap(Operation *Op, const GPU &Chip, Access Direction,
                               AddressSpace Space, Type Element) {
  if (std::optional<Elements> Cap = Chip.getMaxLaneAccessSizeElements(
          Direction, Space, getStorageWidth(Element)))
    return *Cap;
  InFlightDiagnostic Report = Op->emitOpError()
                              << "needs the bytes per lane of '" << Chip.Name
                              << "', which no source gives";
  citeAbsence(Report, Chip, "no '" + getLaneField(Direction, Space) + "'");
  return Report;
}

void citeLaneCap(InFlightDiagnostic &Report, const GPU &Chip, Access Direction,
                 AddressSpace Space) {
  const Figure<Bytes> &Size = Chip.getMaxLaneAccessSize(Direction, Space);
  cite(Report,
       formatv("a subgroup has {0} lanes, and '{1}' is {2}",
               Chip.getSubgroupSize(), getLaneField(Direction, Space),
               toString(Size.Value)),
       *Size.From);
}

TypedProduct::TypedProduct(StringRef Op, MatrixShape Shape, Type A, Type B,
                           Type Accumulator)
    : Product{Op, Shape, findScalar(A), findScalar(B), findScalar(Accumulator)},
      Types{A, B, Accumulator} {}

void explain(InFlightDiagnostic &Report, const GPU &Chip,
             const TypedProduct &Wanted) {
  Report << Wanted.Shape.M << "x" << Wanted.Shape.N << "x" << Wanted.Shape.K
         << " from " << Wanted.Types[0];
  if (Wanted.Types[1] != Wanted.Types[0])
    Report << " and " << Wanted.Types[1];
  Report << " to " << Wanted.Types[2];
  if (Wanted.Blocks != 1)
    Report << " in " << Wanted.Blocks << " blocks";
  if (!Wanted.BitOperation.empty())
    Report << " by " << Wanted.BitOperation;
  if (Wanted.Scale)
    Report << ", scaled by " << Wanted.Scale->Name;

  // List the rows for these inputs if there are any, and widen the list if not.
  SmallVector<const Matrix *> Rows(llvm::make_pointer_range(Chip.Matrices));
  auto Narrow = [&](auto Keep) {
    if (llvm::any_of(Rows, Keep))
      llvm::erase_if(Rows, std::not_fn(Keep));
  };
  auto IsOfInstruction = [&](const Matrix *Row) {
    return Wanted.isInstructionOf(*Row);
  };
  if (llvm::any_of(Rows, IsOfInstruction)) {
    Narrow(IsOfInstruction);
  } else {
    // Of other instructions, only a plain one for these inputs is of use.
    Product Plain = {};
    llvm::erase_if(Rows, [&](const Matrix *Row) {
      return !Plain.isInstructionOf(*Row) || !Row->Inputs.contains(Wanted.A);
    });
  }
  Narrow([&](const Matrix *Row) { return Row->Inputs.contains(Wanted.A); });
  Narrow([&](const Matrix *Row) { return Row->Blocks == Wanted.Blocks; });
  for (const Matrix *Row : Rows)
    cite(Report,
         formatv("{0} allows {1}: K {2}; {3}", Row->Instruction->Name,
                 toString(Row->Inputs), Row->K, describeResults(*Row)),
         *Row->From);
  if (Rows.empty())
    citeAbsence(Report, Chip,
                Chip.Matrices.empty() ? "no matrix instructions"
                                      : "no such instruction");
}

LogicalResult checkMatrixOp(Operation *Op, const GPU &Chip,
                            const TypedProduct &Wanted) {
  if (findMatrix(Chip, Wanted))
    return success();
  InFlightDiagnostic Report = Op->emitOpError()
                              << "is no instruction of '" << Chip.Name << "': ";
  explain(Report, Chip, Wanted);
  return Report;
}

/// The bits of one element, which may be a vector or a complex number.
static uint64_t getElementBits(Type Element) {
  if (auto Vector = dyn_cast<VectorType>(Element)) {
    // LLVM pads each row to a power of two, so that three take the room of
    // four.
    uint64_t Row = Vector.getRank() ? Vector.getShape().back() : 1;
    return llvm::SaturatingMultiply<uint64_t>(
        Vector.getNumElements() / Row * llvm::bit_ceil(Row),
        getElementBits(Vector.getElementType()));
  }
  if (auto Complex = dyn_cast<ComplexType>(Element))
    return 2 * getElementBits(Complex.getElementType());
  return Element.isIntOrIndexOrFloat() ? getStorageWidth(Element).count() : 0;
}

/// Zero unless \p Buffer is a memref of a known size in shared memory.
static uint64_t getSharedBytes(Type Buffer) {
  auto Memory = dyn_cast<MemRefType>(Buffer);
  if (!Memory || !Memory.hasStaticShape() ||
      getAddressSpace(Memory) != AddressSpace::Shared ||
      llvm::is_contained(Memory.getShape(), 0))
    return 0;
  // Padding between rows takes memory too.
  SmallVector<int64_t> Strides;
  int64_t Offset;
  uint64_t Span = 1;
  if (succeeded(Memory.getStridesAndOffset(Strides, Offset)) &&
      llvm::all_of(Strides, [](int64_t Stride) { return Stride >= 0; })) {
    for (auto [Extent, Stride] : llvm::zip_equal(Memory.getShape(), Strides))
      Span = llvm::SaturatingMultiplyAdd<uint64_t>(Extent - 1, Stride, Span);
  } else {
    for (uint64_t Extent : Memory.getShape())
      Span = llvm::SaturatingMultiply(Span, Extent);
  }
  return llvm::divideCeil(
      llvm::SaturatingMultiply(Span, getElementBits(Memory.getElementType())),
      8);
}

static uint64_t getSharedBytes(LLVM::GlobalOp Global) {
  constexpr unsigned SharedSpace = 3;
  Type Held = Global.getGlobalType();
  if (Global.getAddrSpace() != SharedSpace ||
      !(Held.isIntOrFloat() || isa<VectorType, DataLayoutTypeInterface>(Held)))
    return 0;
  return DataLayout::closest(Global).getTypeSize(Held).getKnownMinValue();
}

namespace {
struct Buffer {
  Location Loc;
  uint64_t Size;
};
} // namespace

/// Checks \p Buffers against \p Limit, which is of \p Kind of memory. \p Allows
/// says who can have that much.
static LogicalResult checkBuffers(const Kernel &Code, ArrayRef<Buffer> Buffers,
                                  const Figure<Bytes> &Limit, StringRef Kind,
                                  StringRef Allows) {
  uint64_t Total = 0;
  for (const Buffer &Part : Buffers)
    Total = llvm::SaturatingAdd(Total, Part.Size);
  if (Bytes(Total) <= Limit.Value)
    return success();
  InFlightDiagnostic Report = emitError(Code.Op->getLoc())
                              << "the kernel needs " << toString(Bytes(Total))
                              << " of " << Kind << " memory, ";
  if (Limit) {
    Report << "more than '" << Code.Chip->Name << "' has";
    cite(Report, Allows + " " + toString(Limit.Value), *Limit.From);
  } else {
    Report << "and no source says how much '" << Code.Chip->Name << "' has";
    citeAbsence(Report, *Code.Chip, "no 'SharedMemory'");
  }
  for (const Buffer &Part : Buffers)
    if (Part.Size)
      Report.attachNote(Part.Loc) << toString(Bytes(Part.Size)) << " here";
  return Report;
}

WorkgroupMemoryCheck::WorkgroupMemoryCheck(Operation *Root) {
  auto Add = [&](Operation *Code, Operation *Launch, Value Size) {
    int64_t Count = Size ? getConstantIntValue(Size).value_or(0) : 0;
    if (Count > static_cast<int64_t>(Dynamic[Code].second))
      Dynamic[Code] = {Launch, Count};
  };
  Root->walk([&](Operation *Op) {
    if (auto Launch = dyn_cast<gpu::LaunchOp>(Op))
      Add(Launch, Launch, Launch.getDynamicSharedMemorySize());
    else if (auto Launch = dyn_cast<gpu::LaunchFuncOp>(Op))
      Add(Symbols.lookupNearestSymbolFrom(Launch, Launch.getKernel()), Launch,
          Launch.getDynamicSharedMemorySize());
    else if (auto Call = dyn_cast<CallOpInterface>(Op))
      if (Operation *Callee = Call.resolveCallableInTable(&Symbols);
          Callee && !Callee->isAncestor(Op))
        Called.insert(Callee);
  });
}

LogicalResult WorkgroupMemoryCheck::run(const Kernel &Code) {
  // What the launch brings, and what the kernel declares.
  SmallVector<Buffer> Given, Static;
  auto AddArguments = [](SmallVector<Buffer> &To,
                         ArrayRef<BlockArgument> Arguments) {
    for (BlockArgument Argument : Arguments)
      To.push_back({Argument.getLoc(), getSharedBytes(Argument.getType())});
  };
  auto Add = [&](Location Loc, uint64_t Size) {
    Static.push_back({Loc, Size});
  };
  // A helper counts towards the kernels that call it.
  if (Code.Op->getRegion(0).empty() ||
      (Called.contains(Code.Op) &&
       Code.Op->getParentOfType<gpu::GPUModuleOp>()))
    return success();
  if (auto [Launch, Size] = Dynamic.lookup(Code.Op); Launch)
    Given.push_back({Launch->getLoc(), Size});
  // The arguments of a helper may be views of one buffer.
  auto Function = dyn_cast<gpu::GPUFuncOp>(Code.Op);
  if (Function ? Function.isKernel()
               : !isa<gpu::LaunchOp>(Code.Op) &&
                     !Code.Op->getParentOfType<gpu::GPUModuleOp>())
    AddArguments(Given, Function
                            ? Function.getArguments().take_front(
                                  Function.getFunctionType().getNumInputs())
                            : Code.Op->getRegion(0).getArguments());

  llvm::SetVector<Operation *> Reached;
  Reached.insert(Code.Op);
  for (size_t I = 0; I != Reached.size(); ++I)
    Reached[I]->walk([&](Operation *Op) {
      if (isa<memref::AllocOp, memref::AllocaOp>(Op))
        return Add(Op->getLoc(), getSharedBytes(Op->getResult(0).getType()));
      if (auto Global = dyn_cast<memref::GlobalOp>(Op))
        return Add(Op->getLoc(), getSharedBytes(Global.getType()));
      if (auto Global = dyn_cast<LLVM::GlobalOp>(Op))
        return Add(Op->getLoc(), getSharedBytes(Global));
      if (auto Declarer = dyn_cast<gpu::GPUFuncOp>(Op))
        return AddArguments(Static, Declarer.getWorkgroupAttributions());
      if (auto Declarer = dyn_cast<gpu::LaunchOp>(Op))
        return AddArguments(Static, Declarer.getWorkgroupAttributions());
      Operation *Used = nullptr;
      if (auto Use = dyn_cast<memref::GetGlobalOp>(Op))
        Used = Symbols.lookupNearestSymbolFrom(Use, Use.getNameAttr());
      else if (auto Use = dyn_cast<LLVM::AddressOfOp>(Op))
        Used = Symbols.lookupNearestSymbolFrom(Use, Use.getGlobalNameAttr());
      else if (auto Call = dyn_cast<CallOpInterface>(Op))
        Used = Call.resolveCallableInTable(&Symbols);
      if (Used)
        Reached.insert(Used);
    });

  const GPU &Chip = *Code.Chip;
  Given.append(Static);
  if (failed(checkBuffers(Code, Given, Chip.SharedMemory, "workgroup",
                          "a workgroup can use")))
    return failure();
  if (!Chip.StaticSharedMemory)
    return success();
  return checkBuffers(Code, Static, Chip.StaticSharedMemory, "static workgroup",
                      "the rest must come from gpu.dynamic_shared_memory; a "
                      "kernel can declare");
}

} // namespace hwfacts
