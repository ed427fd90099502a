// Reads the matrix ops of the nvgpu, nvvm, amdgpu and xevm dialects.

#include "hwfacts/GPU/MatrixOps.h"
#include "hwfacts/GPU/Types.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/XeVMDialect.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace hwfacts::uarch;

namespace hwfacts {

/// The type that an enumerator of NVVM or XeVM names, as PTX would.
template <typename Enum> static Type toType(Operation *Op, Enum Kind) {
  MLIRContext *Context = Op->getContext();
  StringRef Name = stringifyEnum(Kind);
  if (unsigned Width; !Name.drop_front().getAsInteger(10, Width) &&
                      StringRef("bsu").contains(Name.front()))
    return IntegerType::get(Context, Width);
  return llvm::StringSwitch<Type>(Name)
      .Case("f16", Float16Type::get(Context))
      .Case("bf16", BFloat16Type::get(Context))
      .Case("tf32", FloatTF32Type::get(Context))
      .Case("f32", Float32Type::get(Context))
      .Case("f64", Float64Type::get(Context))
      .Cases({"e4m3", "ue4m3"}, Float8E4M3FNType::get(Context))
      .Case("e5m2", Float8E5M2Type::get(Context))
      .Case("ue8m0", Float8E8M0FNUType::get(Context))
      .Case("e2m3", Float6E2M3FNType::get(Context))
      .Case("e3m2", Float6E3M2FNType::get(Context))
      .Case("e2m1", Float4E2M1FNType::get(Context))
      .Default(NoneType::get(Context));
}

/// These dialects write tf32 as f32, with a flag or in its place.
static Type getInputType(Type Operand, bool IsTF32) {
  Type Element = getElementTypeOrSelf(Operand);
  return IsTF32 && Element.isF32() ? FloatTF32Type::get(Operand.getContext())
                                   : Element;
}

template <typename Shaped> static MatrixShape getShape(Shaped Of) {
  return {Of.getM(), Of.getN(), Of.getK()};
}

static ProductOp describe(Operation *Op, MatrixShape Shape, Type A, Type B,
                          Type Sum) {
  return {TypedProduct(Op->getName().getStringRef(), Shape, A, B, Sum)};
}

template <typename OpT> static ProductOp readNVGPU(OpT Op) {
  auto [M, N, K] = Op.getMmaShapeAsArray();
  bool IsTF32 = Op.getTf32Enabled().has_value();
  ProductOp Read =
      describe(Op, {M, N, K}, getInputType(Op.getMatrixA().getType(), IsTF32),
               getInputType(Op.getMatrixB().getType(), IsTF32),
               getElementTypeOrSelf(Op.getRes()));
  Read.Product.IsSparse = isa<nvgpu::MmaSparseSyncOp>(*Op);
  return Read;
}

static ProductOp readWarpgroup(nvgpu::WarpgroupMmaOp Op) {
  MemRefType A = Op.getDescriptorA().getType().getTensor(),
             B = Op.getDescriptorB().getType().getTensor();
  VectorType Sum = Op.getMatrixC().getType().getFragmented();
  ProductOp Read =
      describe(Op, {Sum.getDimSize(0), Sum.getDimSize(1), A.getDimSize(1)},
               getInputType(A, /*IsTF32=*/true),
               getInputType(B, /*IsTF32=*/true), Sum.getElementType());
  Read.IsTiled = true;
  return Read;
}

template <typename OpT> static ProductOp readNVVM(OpT Op, unsigned Lanes) {
  auto GetInput = [&](std::optional<NVVM::MMATypes> Stated,
                      ValueRange Registers) -> Type {
    if (!Stated && !Registers.empty())
      Stated = NVVM::MmaOp::inferOperandMMAType(Registers.front().getType(),
                                                /*isAccumulator=*/false);
    return Stated ? toType(Op, *Stated) : NoneType::get(Op.getContext());
  };
  ArrayRef<Type> Sums =
      cast<LLVM::LLVMStructType>(Op.getRes().getType()).getBody();
  Type Register = Sums.empty() ? NoneType::get(Op.getContext()) : Sums.front();
  MatrixShape Shape = getShape(Op.getShape());
  ProductOp Read = describe(
      Op, Shape, GetInput(Op.getMultiplicandAPtxType(), Op.getOperandA()),
      GetInput(Op.getMultiplicandBPtxType(), Op.getOperandB()),
      getElementTypeOrSelf(Register));
  // Only the size of the result tells how many products there are.
  auto Vector = dyn_cast<VectorType>(Register);
  int64_t Held = Sums.size() * (Vector ? Vector.getNumElements() : 1) * Lanes;
  Read.Product.Blocks = Held / std::max<int64_t>(Shape.M * Shape.N, 1);
  Read.Product.IsSparse = isa<NVVM::MmaSpOp, NVVM::MmaSpBlockScaleOp>(*Op);
  if constexpr (requires { Op.getB1Op(); })
    if (NVVM::MMAB1Op Kind = Op.getB1Op().value_or(NVVM::MMAB1Op::none);
        Kind != NVVM::MMAB1Op::none)
      Read.Product.BitOperation = stringifyEnum(Kind).split('_').first;
  if constexpr (requires { Op.getBlockScaleFormat(); }) {
    Read.Product.Scale = findScalar(toType(Op, Op.getBlockScaleFormat()));
    Read.Product.ScalesPerRow = 1U << llvm::to_underlying(Op.getScaleVecSize());
  }
  return Read;
}

template <typename OpT> static ProductOp readAMDGPU(OpT Op) {
  bool IsTF32 = false;
  if constexpr (requires { Op.getReducePrecision(); })
    IsTF32 = Op.getReducePrecision();
  auto GetInput = [&](Value Operand) -> Type {
    // A scalar integer is bytes packed in a register.
    if (Operand.getType().isInteger())
      return IntegerType::get(Op.getContext(), 8);
    return getInputType(Operand.getType(), IsTF32);
  };
  ProductOp Read =
      describe(Op, getShape(Op), GetInput(Op.getSourceA()),
               GetInput(Op.getSourceB()), getElementTypeOrSelf(Op.getDestC()));
  Read.Operands = {Op.getSourceA(), Op.getSourceB(), Op.getDestC()};
  Read.Product.IsSparse = isa<amdgpu::SparseMFMAOp>(*Op);
  if constexpr (requires { Op.getBlocks(); })
    Read.Product.Blocks = Op.getBlocks();
  if constexpr (requires { Op.getScalesA(); })
    Read.Product.Scale = findScalar(getElementTypeOrSelf(Op.getScalesA()));
  if constexpr (requires { Op.getScaleA(); })
    Read.Product.Scale = findScalar(getElementTypeOrSelf(Op.getScaleA()));
  return Read;
}

std::optional<ProductOp> readProduct(Operation *Op, unsigned Lanes) {
  return TypeSwitch<Operation *, std::optional<ProductOp>>(Op)
      .Case<nvgpu::MmaSyncOp, nvgpu::MmaSparseSyncOp>(
          [](auto Mma) { return readNVGPU(Mma); })
      .Case<nvgpu::WarpgroupMmaOp>(readWarpgroup)
      .Case<NVVM::MmaOp, NVVM::MmaSpOp, NVVM::MmaBlockScaleOp,
            NVVM::MmaSpBlockScaleOp>(
          [&](auto Mma) { return readNVVM(Mma, Lanes); })
      .Case([&](NVVM::WgmmaMmaAsyncOp Mma) {
        return describe(Op, getShape(Mma.getShape()),
                        toType(Op, Mma.getTypeA()), toType(Op, Mma.getTypeB()),
                        toType(Op, Mma.getTypeD()));
      })
      .Case([&](NVVM::WMMAMmaOp Mma) {
        // Its second type is that of the sum.
        Type Input = toType(Op, Mma.getEltypeA());
        return describe(Op, getShape(Mma), Input, Input,
                        toType(Op, Mma.getEltypeB()));
      })
      .Case<amdgpu::MFMAOp, amdgpu::ScaledMFMAOp, amdgpu::SparseMFMAOp,
            amdgpu::WMMAOp, amdgpu::ScaledWMMAOp>(
          [](auto Mma) { return readAMDGPU(Mma); })
      .Case([&](xevm::MMAOp Mma) {
        xevm::MMATypesAttr Types = Mma.getTypes();
        ProductOp Read =
            describe(Op, getShape(Mma.getShape()), toType(Op, Types.getA()),
                     toType(Op, Types.getB()), toType(Op, Types.getD()));
        Read.Operands = {Mma.getA(), Mma.getB(), Mma.getD()};
        return Read;
      })
      .Default(std::nullopt);
}

std::optional<OpaqueAccessOp> readOpaqueAccess(Operation *Op) {
  if (auto Load = dyn_cast<NVVM::WMMALoadOp>(Op))
    return OpaqueAccessOp{getShape(Load), toType(Op, Load.getEltype()),
                          Load.getFrag() == NVVM::MMAFrag::c};
  if (auto Store = dyn_cast<NVVM::WMMAStoreOp>(Op))
    return OpaqueAccessOp{getShape(Store), toType(Op, Store.getEltype()),
                          /*IsSum=*/true};
  return std::nullopt;
}

template <typename OpT> static TileAccessOp readTiles(OpT Op, unsigned Count) {
  return {.ElementWidth =
              Bits(Op.getEltType() == NVVM::LdStMatrixEltType::B16 ? 16 : 8),
          .Rows = unsigned(Op.getShape().getM()),
          .Columns = unsigned(Op.getShape().getN()),
          .Count = Count,
          .Transposes = Op.getLayout() == NVVM::MMALayout::col};
}

std::optional<TileAccessOp> readTileAccess(Operation *Op) {
  // Whatever its element type, it is defined as tiles of 8 x 8 16-bit words.
  if (auto Load = dyn_cast<nvgpu::LdMatrixOp>(Op))
    return TileAccessOp{Bits(16), 8, 8, Load.getNumTiles(),
                        Load.getTranspose()};
  if (auto Load = dyn_cast<NVVM::LdMatrixOp>(Op))
    return readTiles(Load, Load.getNum());
  if (auto Store = dyn_cast<NVVM::StMatrixOp>(Op))
    return readTiles(Store, Store.getSources().size());
  return std::nullopt;
}

bool isMatrixOp(Operation *Op) {
  static constexpr StringLiteral Marks[] = {
      "mma", "mfma", "matrix", "tcgen05", "warpgroup", "transpose_load"};
  if (isa<gpu::SubgroupMmaComputeOp>(Op))
    return true;
  OperationName Name = Op->getName();
  return llvm::is_contained({"amdgpu", "nvgpu", "nvvm", "rocdl", "xevm"},
                            Name.getDialectNamespace()) &&
         llvm::any_of(Marks, [&](StringRef Mark) {
           return Name.stripDialect().contains(Mark);
         });
}

} // namespace hwfacts
