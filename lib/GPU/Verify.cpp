// hwfacts-gpu-verify: checks workgroups, their memory and every vendor's matrix
// ops against the tables.

#include "hwfacts/GPU/Checks.h"
#include "hwfacts/GPU/MatrixOps.h"
#include "hwfacts/GPU/Passes.h"
#include "hwfacts/GPU/Types.h"
#include "hwfacts/Support/Suggest.h"
#include "hwfacts/UArch/Text.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/XeVMDialect.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/XeGPU/IR/XeGPU.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace hwfacts::uarch;
using llvm::formatv;

namespace hwfacts {

#define GEN_PASS_DEF_GPUVERIFY
#include "hwfacts/GPU/Passes.h.inc"

namespace {
/// What a record says of an op.
struct NamedOp {
  /// The vendor's name for the instruction.
  StringRef Instruction;
  bool IsHelper;
  const Origin *From;
};

using NamedOps = llvm::MapVector<StringRef, NamedOp>;
} // namespace

static NamedOps getNamedOps(const GPU &Chip) {
  NamedOps Named;
  auto Add = [&](const auto &Of, const Origin *From) {
    if (!Of.Op.empty())
      Named.insert({Of.Op, {Of.Name, false, From}});
    for (StringRef Op : Of.OtherOps)
      Named.insert({Op, {Of.Name, false, From}});
  };
  for (const Matrix &Row : Chip.Matrices) {
    Add(*Row.Instruction, Row.From);
    for (StringRef Op : Row.Instruction->HelperOps)
      Named.insert({Op, {Row.Instruction->Name, true, Row.From}});
  }
  for (const MatrixAccess &Row : Chip.MatrixAccesses)
    Add(Row, Row.From);
  return Named;
}

/// A misspelt name would leave the op that was meant without its rows.
static LogicalResult checkOpNames(Location Loc, const GPU &Chip) {
  MLIRContext *Context = Loc.getContext();
  bool Failed = false;
  for (const auto &[Name, Said] : getNamedOps(Chip)) {
    StringRef Dialect = Name.split('.').first;
    // The input has no op of a dialect that is not loaded.
    if (Context->isOperationRegistered(Name) ||
        (!Context->getLoadedDialect(Dialect) &&
         llvm::is_contained(Context->getAvailableDialects(), Dialect)))
      continue;
    std::vector<std::string_view> Known;
    for (RegisteredOperationName Op : Context->getRegisteredOperations())
      Known.push_back(Op.getStringRef());
    InFlightDiagnostic Report =
        emitError(Loc) << "the record of '" << Chip.Name << "' names an "
                       << unknownName("op", Name, Known).Message;
    cite(Report, "it is given for " + Said.Instruction, *Said.From);
    Failed = true;
  }
  return failure(Failed);
}

/// An extent that is known only at run time counts as 1.
static LogicalResult checkWorkgroupSize(Operation *Op, const GPU &Chip) {
  uint64_t Size = 1, Depth = 1;
  for (std::optional<int64_t> Extent : getWorkgroupExtents(Op)) {
    Depth = std::max<int64_t>(Extent.value_or(1), 1);
    Size = llvm::SaturatingMultiply(Size, Depth);
  }
  auto Check = [&](uint64_t Count, const Figure<unsigned> &Limit,
                   StringRef What) {
    if (!Limit || Count <= Limit.Value)
      return success();
    InFlightDiagnostic Report = Limit.From->Verified
                                    ? emitError(Op->getLoc())
                                    : emitWarning(Op->getLoc());
    Report << "the workgroup has " << Count << ' ' << What << ", more than '"
           << Chip.Name << "' allows";
    cite(Report, formatv("it can have {0}", Limit.Value), *Limit.From);
    return failure(Limit.From->Verified);
  };
  return success(
      succeeded(Check(Size, Chip.MaxWorkgroupSize, "lanes")) &&
      succeeded(Check(Depth, Chip.MaxWorkgroupDepth, "lanes along z")));
}

namespace {
class MatrixOpCheck {
public:
  MatrixOpCheck(const GPU &Chip, unsigned Lanes)
      : Chip(Chip), Lanes(Lanes), Named(getNamedOps(Chip)) {}

  LogicalResult run(Operation *Op);

private:
  InFlightDiagnostic refuse(Operation *Op) const {
    return Op->emitOpError() << "is no instruction of '" << Chip.Name << "'";
  }
  LogicalResult check(Operation *Op, const ProductOp &Read) const;
  LogicalResult check(Operation *Op, const OpaqueAccessOp &Read) const;
  LogicalResult check(Operation *Op, const TileAccessOp &Read) const;
  LogicalResult checkLengths(Operation *Op, const ProductOp &Read) const;
  LogicalResult checkPresence(Operation *Op) const;

  const GPU &Chip;
  unsigned Lanes;
  NamedOps Named;
  /// One warning for each kind of op is enough.
  DenseSet<OperationName> Unchecked;
};
} // namespace

static uint64_t countBits(Value Operand) {
  Type Element = getElementTypeOrSelf(Operand);
  uint64_t Count = ShapedType::getNumElements(getExtents(Operand));
  const Scalar *Known = findScalar(Element);
  return Count * (Known ? Known->StorageBits : Element.getIntOrFloatBitWidth());
}

LogicalResult MatrixOpCheck::checkLengths(Operation *Op,
                                          const ProductOp &Read) const {
  const TypedProduct &Wanted = Read.Product;
  const Matrix &Row = *findMatrix(Chip, Wanted);
  const Scalar *Types[] = {Wanted.A, Wanted.B, Wanted.Accumulator};
  for (auto [Index, Given] : llvm::enumerate(Read.Operands)) {
    if (!Given)
      continue;
    auto Operand = static_cast<MatrixOperand>(Index);
    const Fragment *Held = Row.findFragment(
        Operand, Wanted.Shape.M, Wanted.Shape.N, Types[Index], Lanes);
    if (!Held && !Row.Fragments[Index].empty() &&
        Lanes != Chip.getSubgroupSize())
      return refuse(Op) << " in a subgroup of " << Lanes << " lanes";
    if (!Held || countBits(Given) == Held->Slots * Held->SlotWidth.count())
      continue;
    InFlightDiagnostic Report = Op->emitOpError()
                                << "has " << Given.getType() << " for "
                                << getName(Operand) << ", which does not fit '"
                                << Chip.Name << "' with " << Lanes << " lanes";
    cite(Report,
         formatv("a lane holds {0} elements in {1} bits each", Held->Slots,
                 Held->SlotWidth.count()),
         *Row.FragmentsFrom);
    if (Chip.SubgroupSizes.Value.size() > 1)
      Report.attachNote() << "subgroup-size=N checks for another size";
    return Report;
  }
  return success();
}

LogicalResult MatrixOpCheck::check(Operation *Op, const ProductOp &Read) const {
  const TypedProduct &Wanted = Read.Product;
  if (!Read.IsTiled)
    return success(succeeded(checkMatrixOp(Op, Chip, Wanted)) &&
                   succeeded(checkLengths(Op, Read)));
  if (chooseMatrixShape(Chip, Wanted, [&](const MatrixShape &Shape) {
        return Shape.N == Wanted.Shape.N;
      }))
    return success();
  InFlightDiagnostic Report = refuse(Op) << ": ";
  explain(Report, Chip, Wanted);
  return Report;
}

LogicalResult MatrixOpCheck::check(Operation *Op,
                                   const OpaqueAccessOp &Read) const {
  auto [M, N, K] = Read.Shape;
  for (const Matrix &Row : Chip.Matrices)
    if (Row.Instruction->hasOp(Op->getName().getStringRef()) &&
        Row.M.contains(M) && Row.N.contains(N) && Row.K == K &&
        (Read.IsSum ? Row.Accumulators : Row.Inputs)
            .contains(findScalar(Read.Element)))
      return success();
  InFlightDiagnostic Report = refuse(Op);
  citeAbsence(Report, Chip,
              formatv("no product of {0}x{1}x{2} with {3} of {4}", M, N, K,
                      Read.IsSum ? "a sum" : "inputs", Read.Element));
  return Report;
}

LogicalResult MatrixOpCheck::check(Operation *Op,
                                   const TileAccessOp &Read) const {
  auto Rows = llvm::make_filter_range(
      Chip.MatrixAccesses, [&](const MatrixAccess &Row) {
        return Row.hasOp(Op->getName().getStringRef());
      });
  for (const MatrixAccess &Row : Rows)
    if (Row.ElementWidth == Read.ElementWidth && Row.Rows == Read.Rows &&
        Row.Columns == Read.Columns && Row.Transposes == Read.Transposes &&
        Row.Counts.contains(Read.Count))
      return success();
  InFlightDiagnostic Report = refuse(Op);
  for (const MatrixAccess &Row : Rows)
    cite(Report,
         formatv("{0} allows {1}; count {2}", Row.Name, describeTiles(Row),
                 toString(Row.Counts)),
         *Row.From);
  if (Rows.empty())
    citeAbsence(Report, Chip, "no such access");
  return Report;
}

/// Refuses an op that only other chips' records name.
LogicalResult MatrixOpCheck::checkPresence(Operation *Op) const {
  StringRef Name = Op->getName().getStringRef();
  for (const GPU &Other : getGPUs()) {
    NamedOps Theirs = getNamedOps(Other);
    if (auto *Found = Theirs.find(Name); Found != Theirs.end()) {
      InFlightDiagnostic Report = refuse(Op);
      cite(Report,
           formatv("it belongs to {0}, which '{1}' has",
                   Found->second.Instruction, Other.Name),
           *Found->second.From);
      return Report;
    }
  }
  return success();
}

LogicalResult MatrixOpCheck::run(Operation *Op) {
  auto *Found = Named.find(Op->getName().getStringRef());
  bool IsNamed = Found != Named.end();
  // XeGPU's own verifier knows when its ops are a lane's.
  if ((!IsNamed && !isMatrixOp(Op)) || (IsNamed && Found->second.IsHelper) ||
      isa<xegpu::DpasOp>(Op) || Unchecked.contains(Op->getName()))
    return success();
  if (std::optional<ProductOp> Read = readProduct(Op, Lanes))
    return check(Op, *Read);
  if (std::optional<OpaqueAccessOp> Read = readOpaqueAccess(Op))
    return check(Op, *Read);
  if (std::optional<TileAccessOp> Read = readTileAccess(Op))
    return check(Op, *Read);
  if (!IsNamed && failed(checkPresence(Op)))
    return failure();
  Unchecked.insert(Op->getName());
  emitWarning(Op->getLoc())
      << "'" << Op->getName() << "' op is not checked: "
      << (IsNamed ? "the chip has it, but its shape and types cannot be read"
                  : "no record names it");
  return success();
}

namespace {
struct GPUVerify : impl::GPUVerifyBase<GPUVerify> {
  using Base::Base;

  void runOnOperation() override;

private:
  LogicalResult checkMatrixOps(const Kernel &Code);
};
} // namespace

LogicalResult GPUVerify::checkMatrixOps(const Kernel &Code) {
  const GPU &Chip = *Code.Chip;
  FailureOr<unsigned> Lanes = chooseSubgroupSize(Code, SubgroupSize);
  if (failed(Lanes))
    return failure();
  MatrixOpCheck Check(Chip, *Lanes);
  bool Failed = false;
  Code.Op->walk([&](Operation *Op) { Failed |= failed(Check.run(Op)); });
  return failure(Failed);
}

void GPUVerify::runOnOperation() {
  WorkgroupMemoryCheck Memory(getOperation());
  SymbolTableCollection Symbols;
  DenseMap<Operation *, SmallVector<gpu::LaunchFuncOp>> Launches;
  getOperation()->walk([&](gpu::LaunchFuncOp Launch) {
    Launches[Symbols.lookupNearestSymbolFrom(Launch, Launch.getKernel())]
        .push_back(Launch);
  });
  DenseSet<const GPU *> Seen;
  auto Check = [&](const Kernel &Code) {
    const GPU &Chip = *Code.Chip;
    bool Failed = Seen.insert(&Chip).second &&
                  failed(checkOpNames(Code.Op->getLoc(), Chip));
    Failed |= failed(Memory.run(Code));
    Failed |= failed(checkWorkgroupSize(Code.Op, Chip));
    for (gpu::LaunchFuncOp Launch : Launches.lookup(Code.Op))
      Failed |= failed(checkWorkgroupSize(Launch, Chip));
    return failure(failed(checkMatrixOps(Code)) || Failed);
  };
  if (failed(forEachKernel(getOperation(), Target, SeveralTargets::ListEach,
                           Check)))
    signalPassFailure();
  markAllAnalysesPreserved();
}

} // namespace hwfacts
