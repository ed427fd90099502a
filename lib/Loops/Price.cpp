// Prices shuffles by their plans, and the rest by LLVM's tables.

#include "hwfacts/Loops/Price.h"
#include "hwfacts/Shuffle/Tiling.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using hwfacts::shuffle::Arithmetic;
using hwfacts::shuffle::Movement;

namespace hwfacts::loops {

using TTI = TargetTransformInfo;

/// The kind whose tables count micro-ops.
static constexpr TTI::TargetCostKind MicroOps = TTI::TCK_SizeAndLatency;

/// LLVM's tables charge twice for a wider register, as a few old CPUs do.
static FixedVectorType *getBlockType(unsigned LaneBits,
                                     const VectorUnit &Unit) {
  return FixedVectorType::get(IntegerType::get(Unit.Context, LaneBits),
                              Unit.getBlockBytes() * 8 / LaneBits);
}

static TTI::OperandValueInfo describe(const Node &Operand, unsigned LaneBytes) {
  if (Operand.Is == Node::Invariant && all_equal(Operand.Lanes))
    return {TTI::OK_UniformValue};
  if (!Operand.isConstant())
    return {};
  ArrayRef<ByteOrigin> Bytes = Operand.Map;
  return {Bytes.drop_back(LaneBytes) == Bytes.drop_front(LaneBytes)
              ? TTI::OK_UniformConstantValue
              : TTI::OK_NonUniformConstantValue};
}

/// Many CPUs convert and divide the widest integers lane by lane, which only
/// the tables of throughput know.
static std::optional<InstructionCost> priceLaneByLane(const Instruction &Like,
                                                      const Node &Own,
                                                      const VectorUnit &Unit) {
  if (Own.LaneBytes != sizeof(int64_t))
    return std::nullopt;
  unsigned Lanes = Own.Bytes / Own.LaneBytes;
  auto *Integers = FixedVectorType::get(Type::getInt64Ty(Unit.Context), Lanes);
  auto *Floats = FixedVectorType::get(Type::getDoubleTy(Unit.Context), Lanes);
  if (Like.isIntDivRem())
    return Unit.TTI.getArithmeticInstrCost(Like.getOpcode(), Integers,
                                           TTI::TCK_RecipThroughput, {},
                                           {TTI::OK_UniformConstantValue});
  if (Like.isCast())
    return Unit.TTI.getCastInstrCost(Instruction::SIToFP, Floats, Integers,
                                     TTI::CastContextHint::None,
                                     TTI::TCK_RecipThroughput);
  return std::nullopt;
}

static InstructionCost priceOpaque(const Instruction &Like,
                                   VectorType *Integers,
                                   TTI::OperandValueInfo Last,
                                   const TTI &Table) {
  auto Widen = [&](Type *Scalar) -> Type * {
    return Scalar->isFloatingPointTy() ? Integers->getWithNewType(Scalar)
                                       : Integers;
  };
  Type *From = Widen(Like.getOperand(0)->getType());
  if (const auto *Call = dyn_cast<IntrinsicInst>(&Like))
    return Table.getIntrinsicInstrCost(
        {Call->getIntrinsicID(), From,
         SmallVector<Type *, 3>(Call->arg_size(), From)},
        MicroOps);
  if (Like.isCast() || isa<CmpInst>(Like))
    return TTI::TCC_Basic;
  return Table.getArithmeticInstrCost(Like.getOpcode(), From, MicroOps, {},
                                      Last);
}

static InstructionCost priceOperation(const Node &Own, const Program &Code,
                                      const VectorUnit &Unit) {
  auto *Lanes = getBlockType(Own.LaneBytes * 8, Unit);
  Type *Flags = CmpInst::makeCmpResultType(Lanes);
  TTI::OperandValueInfo Last =
      describe(Code[Own.Operands.back()], Own.LaneBytes);
  return std::visit(
      makeVisitor(
          [&](Instruction::BinaryOps Opcode) {
            return Unit.TTI.getArithmeticInstrCost(Opcode, Lanes, MicroOps, {},
                                                   Last);
          },
          [&](Intrinsic::ID Called) {
            return Unit.TTI.getIntrinsicInstrCost(
                {Called, Lanes, {Lanes, Lanes}}, MicroOps);
          },
          [&](CmpInst::Predicate Test) {
            return Unit.TTI.getCmpSelInstrCost(Instruction::ICmp, Lanes, Flags,
                                               Test, MicroOps);
          },
          [&](Choice) {
            return Unit.TTI.getCmpSelInstrCost(
                Instruction::Select, Lanes, Flags, CmpInst::BAD_ICMP_PREDICATE,
                MicroOps);
          },
          [&](const Arithmetic *Row) {
            return InstructionCost(Row->MicroOps) *
                   (Row->hasB() ? 1 : Own.Operands.size());
          },
          [&](const Instruction *Like) {
            return priceLaneByLane(*Like, Own, Unit)
                .value_or(priceOpaque(*Like, Lanes, Last, Unit.TTI));
          }),
      Own.Does);
}

/// Every piece but the first is moved within its register, and one that is
/// narrower than a float goes by way of a general register.
static unsigned priceAccess(const Node &Own, const Program &Code) {
  if (Own.isContiguous())
    return divideCeil(Own.Bytes, Code.RegisterBytes);
  return (Own.LaneBytes < sizeof(float) ? 3 : 2) * Own.Pieces.size() - 1;
}

static bool isHoisted(const Step &Gathers, const Program &Code) {
  return all_of(Gathers, [&](NodeID ID) {
    return all_of(Code[ID].Operands, [&](NodeID Source) {
      return Code[Source].Is == Node::Invariant;
    });
  });
}

/// Which nodes are planned with a shuffle: the loads that one shuffle alone
/// reads, and the stores of gathers with those gathers.
static BitVector findTiledAccesses(const Program &Code, ArrayRef<Step> Steps) {
  std::vector<SmallPtrSet<const Step *, 2>> Readers(Code.size());
  for (const Step &Next : Steps)
    for (NodeID ID : Next)
      for (NodeID Operand : Code[ID].Operands)
        Readers[Operand].insert(&Next);

  BitVector IsTiled(Code.size());
  for (NodeID ID : seq<NodeID>(Code.size())) {
    if (Readers[ID].size() != 1)
      continue;
    NodeID Reader = (*Readers[ID].begin())->front();
    const Node &From = Code[ID], &To = Code[Reader];
    if (From.Is == Node::Load && From.isContiguous() && To.Is == Node::Gather)
      IsTiled.set(ID);
    if (From.Is == Node::Gather && !isHoisted({ID}, Code) &&
        To.Is == Node::Store && To.isContiguous())
      IsTiled.set(ID).set(Reader);
  }
  return IsTiled;
}

static Movement getMovement(const Step &Gathers, const Program &Code,
                            const BitVector &IsTiled) {
  Movement Wanted{.IsInLoop = true, .MaxBits = Code.ShuffleBytes * 8};
  JointGather Joint = Code.join(Gathers);
  for (NodeID Source : Joint.Sources)
    Wanted.Sources.push_back({Code[Source].Bytes, IsTiled[Source]});
  for (NodeID ID : Gathers)
    Wanted.Results.push_back({Code[ID].Bytes, IsTiled[ID]});
  codegen::setIndices(Wanted, Joint.Maps);
  return Wanted;
}

std::optional<unsigned> price(const Program &Code, const VectorUnit &Unit,
                              unsigned Limit) {
  if (Code.isFull())
    return std::nullopt;
  std::vector<Step> Steps = Code.schedule();
  BitVector IsTiled = findTiledAccesses(Code, Steps);

  // Planning takes the most time, so it waits for a lower bound.
  InstructionCost Total;
  SmallVector<std::pair<const Step *, int>> Shuffles;
  for (const Step &Next : Steps) {
    const Node &Own = Code[Next[0]];
    if (Own.Is == Node::Compute) {
      Total += priceOperation(Own, Code, Unit);
    } else if (Own.Is == Node::Gather && !isHoisted(Next, Code)) {
      int Least = 0;
      for (NodeID ID : Next)
        Least += Code[ID].Bytes / Code.ShuffleBytes;
      Total += Least;
      Shuffles.emplace_back(&Next, Least);
    } else if (!Own.Pieces.empty() && !IsTiled[Next[0]]) {
      Total += priceAccess(Own, Code);
    }
  }
  for (auto [Gathers, Least] : Shuffles) {
    if (Total > Limit)
      return std::nullopt;
    auto Tiled = Unit.Shuffles.tile(getMovement(*Gathers, Code, IsTiled));
    if (!Tiled)
      return std::nullopt;
    Total += int(Tiled->Total.MicroOps) - Least;
  }
  return Total <= Limit ? std::optional<unsigned>(Total.getValue())
                        : std::nullopt;
}

unsigned priceAsScalar(const Kernel &Of, const VectorUnit &Unit) {
  InstructionCost Total;
  for (const Instruction *I : Of.DataPath)
    if (const auto *Block = dyn_cast<MemIntrinsic>(I))
      Total += (1 + isa<MemTransferInst>(I)) *
               popcount(Block->getLengthInBytes()->getZExtValue());
    else if (isa<LoadInst, StoreInst>(I))
      Total += TTI::TCC_Basic;
    else
      Total += Unit.TTI.getInstructionCost(I, MicroOps);
  return Total.isValid() ? Total.getValue() : 0;
}

double priceAsVectorized(const Kernel &Of, const VectorUnit &Unit,
                         DemandedBits &Demanded) {
  MapVector<Instruction *, uint64_t> Narrowed = computeMinimumValueSizes(
      Of.DataPath[0]->getParent(), Demanded, &Unit.TTI);
  auto GetBits = [&](Value *Own) -> uint64_t {
    if (uint64_t Bits = Narrowed.lookup(dyn_cast<Instruction>(Own)))
      return Bits;
    return Own->getType()->getPrimitiveSizeInBits();
  };

  // It fills a register with the widest of the elements in memory.
  unsigned Widest = 1;
  for (const Cursor &Along : Of.Cursors)
    Widest = std::max<unsigned>(Widest, Along.Stride.value_or(0));
  unsigned Lanes = Unit.getRegisterBytes() / Widest;
  auto GetType = [&](uint64_t Bits) {
    return FixedVectorType::get(IntegerType::get(Unit.Context, Bits), Lanes);
  };

  InstructionCost Total;
  for (Instruction *I : Of.DataPath) {
    uint64_t Own = GetBits(I);
    uint64_t Operand = isa<LoadInst>(I) ? 0 : GetBits(I->getOperand(0));
    // An extension loads for itself.
    if (isa<LoadInst>(I) && I->hasOneUse() &&
        isa<ZExtInst, SExtInst>(I->user_back()))
      continue;
    if (isa<ZExtInst, SExtInst, TruncInst, BitCastInst>(I) && Own == Operand &&
        !isa<LoadInst>(I->getOperand(0)))
      continue;
    unsigned Registers =
        divideCeil(std::max(Own, Operand) * Lanes, Unit.getRegisterBytes() * 8);
    if (I->getOpcode() == Instruction::Mul)
      Total +=
          Registers * Unit.TTI.getArithmeticInstrCost(
                          Instruction::Mul, getBlockType(Own, Unit), MicroOps);
    else if (isa<TruncInst>(I) && Own < Operand)
      Total += Unit.TTI.getCastInstrCost(
          Instruction::Trunc, GetType(Own), GetType(Operand),
          TTI::CastContextHint::None, TTI::TCK_RecipThroughput);
    else
      Total += Registers;
  }
  return Total.isValid() ? double(Total.getValue()) / Lanes : 0;
}

} // namespace hwfacts::loops
