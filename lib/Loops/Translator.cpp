// Turns the scalar instructions of a loop into terms.

#include "hwfacts/Loops/Translator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace hwfacts::loops {

bool isTranslatable(const Type &Of) {
  return Of.isFloatTy() || Of.isDoubleTy() ||
         (Of.isIntegerTy() && Of.getIntegerBitWidth() <= 64);
}

static unsigned getBits(const Value *Of) {
  return Of->getType()->getPrimitiveSizeInBits();
}

static User::op_range getInputs(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->args() : I.operands();
}

bool Translator::isInBody(const Value &Of) const {
  const auto *Def = dyn_cast<Instruction>(&Of);
  return Def && Def->getParent() == First.getParent() &&
         !Def->comesBefore(&First);
}

const Term *Translator::get(Value &Of) {
  if (auto Found = Known.find(&Of); Found != Known.end())
    return Found->second;
  if (isInBody(Of) || !isTranslatable(*Of.getType()))
    return nullptr;
  const Term *Made = translateOuter(Of);
  return Known[&Of] = Made;
}

const Value &Translator::findObstacle(Value &Of) {
  if (isInBody(Of) && !isa<PHINode, LoadInst>(Of))
    for (Value *Input : getInputs(cast<Instruction>(Of)))
      if (!get(*Input))
        return findObstacle(*Input);
  return Of;
}

const Term *Translator::getExact(Value *Of, bool IsSigned) {
  return Pool.wrap(get(*Of), getBits(Of), IsSigned);
}

const Term *Translator::translateOuter(Value &Of) {
  if (auto *Fixed = dyn_cast<ConstantInt>(&Of))
    return Pool.constant(Fixed->getSExtValue());
  if (auto *Fixed = dyn_cast<ConstantFP>(&Of))
    return Pool.constant(Fixed->getValue().bitcastToAPInt().getSExtValue());
  if (Of.getType()->isFloatingPointTy())
    return Pool.outer(Of, Range::ofType(getBits(&Of), true));
  // A constant factor that was hoisted may be better off with another operand.
  if (Value *Scaled; match(&Of, m_Mul(m_Value(Scaled), m_ConstantInt())) &&
                     getBits(&Of) <= 32 && !isa<BinaryOperator>(Scaled))
    return Pool.multiply(get(*Scaled), get(*cast<User>(Of).getOperand(1)));
  ConstantRange Values = computeConstantRangeIncludingKnownBits(
      &Of, /*ForSigned=*/true, First.getDataLayout());
  if (Values.isEmptySet())
    return Pool.constant(0);
  Range Ends{Values.getSignedMin().getSExtValue(),
             Values.getSignedMax().getSExtValue()};
  return Pool.outer(
      Of, Ends.clampTo(Range::ofType(
              ComputeMaxSignificantBits(&Of, First.getDataLayout()), true)));
}

void Translator::translate(Instruction &I) {
  if (!isTranslatable(*I.getType()) || isa<PHINode>(I) ||
      !all_of(getInputs(I), [&](Value *Input) { return get(*Input); }))
    return;
  const Term *Made = translateOperation(I);
  if (!Made)
    return;
  // This keeps the product of any two terms within `Integer`.
  if (!Made->Values.fits(64, true))
    Made = Pool.wrap(Made, getBits(&I), true);
  if (!I.hasOneUse())
    Pool.markShared(Made);
  Known[&I] = Made;
}

const Term *Translator::translateOperation(Instruction &I) {
  if (auto *Binary = dyn_cast<BinaryOperator>(&I))
    return translateBinary(*Binary);
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return translateCast(*Cast);
  if (auto *Comparison = dyn_cast<ICmpInst>(&I))
    return translateComparison(*Comparison);
  if (auto *Select = dyn_cast<SelectInst>(&I))
    return translateSelect(*Select);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return translateIntrinsic(*Call);
  if (isa<FreezeInst>(I))
    return get(*I.getOperand(0));
  return isa<FCmpInst, UnaryOperator>(I) ? translateOpaque(I) : nullptr;
}

/// Multiplies by a reciprocal of 16 bits, if one is exact over the dividend.
const Term *Translator::divide(const Term *Dividend, Integer Divisor) {
  assert(Divisor > 0 && "the reciprocal must be positive");
  if (!Dividend->Values.fits(16, false))
    return nullptr;
  for (unsigned Shift = 16;; ++Shift) {
    Integer Reciprocal = (powerOfTwo(Shift) + Divisor - 1) / Divisor;
    if (Reciprocal >= powerOfTwo(16))
      return nullptr;
    Integer Excess = Reciprocal * Divisor - powerOfTwo(Shift);
    if (Excess * Dividend->Values.Max < powerOfTwo(Shift)) {
      Pool.markShared(Dividend);
      return Pool.shiftRight(Pool.multiply(Dividend, Reciprocal), Shift);
    }
  }
}

const Term *Translator::translateBinary(BinaryOperator &I) {
  Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  const Term *A = get(*Left), *B = get(*Right);
  unsigned Bits = getBits(&I);
  // A larger amount gives poison.
  auto GetAmount = [&] { return Pool.wrap(B, Log2_32_Ceil(Bits), false); };
  if (I.isShift() && Bits == 1)
    return A;

  switch (I.getOpcode()) {
  case Instruction::Add:
    return Pool.add(A, B);
  case Instruction::Sub:
    return Pool.subtract(A, B);
  case Instruction::Mul:
    return Pool.multiply(A, B);
  case Instruction::Shl:
    return Pool.shiftLeftBy(A, GetAmount());
  case Instruction::LShr:
  case Instruction::AShr:
    return Pool.shiftRightBy(getExact(Left, I.isArithmeticShift()),
                             GetAmount());
  case Instruction::And:
    return Pool.bitwise(Term::And, A,
                        isa<Constant>(Right) ? getExact(Right, false) : B);
  case Instruction::Or:
    return cast<PossiblyDisjointInst>(I).isDisjoint()
               ? Pool.add(A, B)
               : Pool.bitwise(Term::Or, A, B);
  case Instruction::Xor:
    return Pool.bitwise(Term::Xor, A, B);
  case Instruction::UDiv:
  case Instruction::URem:
  case Instruction::SDiv:
  case Instruction::SRem: {
    // Lanes that hold nothing must not trap.
    std::optional<Integer> Divisor = getExact(Right, true)->getConstant();
    if (!Divisor || *Divisor <= 0)
      return nullptr;
    bool IsSigned =
        is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode());
    const Term *Dividend = getExact(Left, IsSigned);
    const Term *Quotient = divide(Dividend, *Divisor);
    if (!Quotient)
      return translateOpaque(I);
    return is_contained({Instruction::UDiv, Instruction::SDiv}, I.getOpcode())
               ? Quotient
               : Pool.subtract(Dividend, Pool.multiply(Quotient, *Divisor));
  }
  case Instruction::FRem:
    return nullptr;
  default:
    return translateOpaque(I);
  }
}

const Term *Translator::translateCast(CastInst &I) {
  Value *From = I.getOperand(0);
  switch (I.getOpcode()) {
  case Instruction::Trunc:
  case Instruction::BitCast:
    return get(*From);
  case Instruction::ZExt:
  case Instruction::SExt:
    return getExact(From, isa<SExtInst>(I));
  // Opaque conversions are between floats and signed integers of their size.
  case Instruction::UIToFP:
  case Instruction::SIToFP: {
    const Term *Exact = getExact(From, isa<SIToFPInst>(I));
    return Exact->Values.fits(getBits(&I), true)
               ? Pool.opaque(I, getBits(&I), Range::ofType(getBits(&I), true),
                             Exact)
               : nullptr;
  }
  // A result that does not fit its type is poison.
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    return getBits(&I) + isa<FPToUIInst>(I) <= getBits(From)
               ? Pool.opaque(I, getBits(From),
                             Range::ofType(getBits(&I), isa<FPToSIInst>(I)),
                             get(*From))
               : nullptr;
  default:
    return nullptr;
  }
}

const Term *Translator::translateComparison(ICmpInst &I) {
  bool IsSigned = I.isSigned();
  auto Get = [&](unsigned Index) {
    return getExact(I.getOperand(Index), IsSigned);
  };
  auto Not = [&](const Term *Of) {
    return Pool.subtract(Pool.constant(-1), Of);
  };
  switch (I.getUnsignedPredicate()) {
  case CmpInst::ICMP_EQ:
    return Pool.equal(Get(0), Get(1));
  case CmpInst::ICMP_NE:
    return Not(Pool.equal(Get(0), Get(1)));
  case CmpInst::ICMP_ULT:
    return Pool.less(Get(0), Get(1));
  case CmpInst::ICMP_UGT:
    return Pool.less(Get(1), Get(0));
  case CmpInst::ICMP_ULE:
    return Not(Pool.less(Get(1), Get(0)));
  default:
    return Not(Pool.less(Get(0), Get(1)));
  }
}

/// \p Of where \p Variable is \p At, if it never falls as the variable rises.
static std::optional<Integer> evaluateRising(const Term *Of,
                                             const Term *Variable, Integer At) {
  if (Of == Variable)
    return At;
  bool IsClamp = (Of->Is == Term::Min || Of->Is == Term::Max) &&
                 Of->Operands[1]->Is == Term::Constant;
  if (!IsClamp && Of->Is != Term::ShiftRight)
    return std::nullopt;
  std::optional<Integer> Inner = evaluateRising(Of->Operands[0], Variable, At);
  if (!Inner)
    return std::nullopt;
  return IsClamp ? std::clamp(*Inner, Of->Values.Min, Of->Values.Max)
                 : *Inner >> Of->Amount;
}

/// The clamp that has the low \p Bits of the choice between \p Below, while
/// \p Variable is under \p Threshold, and \p Above, if there is one.
static const Term *findClamp(TermPool &Pool, const Term *Variable,
                             Integer Threshold, const Term *Below,
                             const Term *Above, unsigned Bits) {
  bool IsCeiling = Above->Is == Term::Constant;
  std::optional<Integer> Limit = (IsCeiling ? Above : Below)->getConstant();
  const Term *Rising = Pool.modulo(IsCeiling ? Below : Above, Bits);
  for (Integer At : {Threshold - 1, Threshold})
    if (std::optional<Integer> Reached = evaluateRising(Rising, Variable, At);
        Limit && Reached && (*Reached - *Limit) % powerOfTwo(Bits) == 0)
      return Pool.extreme(IsCeiling ? Term::Min : Term::Max, Rising,
                          Pool.constant(*Reached));
  return nullptr;
}

const Term *Translator::translateSelect(SelectInst &I) {
  const Term *If = getExact(I.getCondition(), true);
  const Term *Then = get(*I.getTrueValue()), *Else = get(*I.getFalseValue());
  if (If->Is == Term::Less) {
    const Term *Left = If->Operands[0], *Right = If->Operands[1];
    const Term *Clamped = nullptr;
    if (std::optional<Integer> Bound = Right->getConstant())
      Clamped = findClamp(Pool, Left, *Bound, Then, Else, getBits(&I));
    else if (std::optional<Integer> Bound = Left->getConstant())
      Clamped = findClamp(Pool, Right, *Bound + 1, Else, Then, getBits(&I));
    if (Clamped)
      return Clamped;
  }
  return Pool.select(If, Then, Else);
}

const Term *Translator::translateIntrinsic(IntrinsicInst &I) {
  unsigned Bits = getBits(&I);
  auto Get = [&](unsigned Index, bool IsSigned) {
    return getExact(I.getArgOperand(Index), IsSigned);
  };
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I))
    return Pool.extreme(
        ICmpInst::isLT(Extreme->getPredicate()) ? Term::Min : Term::Max,
        Get(0, Extreme->isSigned()), Get(1, Extreme->isSigned()));
  if (auto *Saturating = dyn_cast<SaturatingInst>(&I)) {
    bool IsSigned = Saturating->isSigned();
    const Term *A = Get(0, IsSigned), *B = Get(1, IsSigned);
    if (A->Values.unionWith(B->Values).getBits() >= 64)
      return translateOpaque(I);
    Pool.markShared(A);
    Pool.markShared(B);
    return Pool.clamp(Saturating->getBinaryOp() == Instruction::Add
                          ? Pool.add(A, B)
                          : Pool.subtract(A, B),
                      Range::ofType(Bits, IsSigned));
  }

  switch (I.getIntrinsicID()) {
  case Intrinsic::abs:
    return Pool.abs(Get(0, true));
  case Intrinsic::bswap: {
    SmallVector<Summand, 8> Bytes;
    for (unsigned First = 0; First != Bits; First += 8)
      Bytes.push_back(
          {Pool.constant(powerOfTwo(Bits - 8 - First)),
           Pool.wrap(Pool.shiftRight(Get(0, false), First), 8, false)});
    return Pool.sum(Pool.constant(0), Bytes);
  }
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    if (std::optional<Integer> Amount = Get(2, false)->getConstant();
        Amount && *Amount % Bits) {
      unsigned Left = *Amount % Bits;
      if (I.getIntrinsicID() == Intrinsic::fshr)
        Left = Bits - Left;
      return Pool.add(Pool.multiply(get(*I.getArgOperand(0)), powerOfTwo(Left)),
                      Pool.shiftRight(Get(1, false), Bits - Left));
    }
    return nullptr;
  case Intrinsic::fmuladd:
  case Intrinsic::fabs:
  case Intrinsic::copysign:
  case Intrinsic::sqrt:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
  case Intrinsic::ctpop:
  case Intrinsic::bitreverse:
    return translateOpaque(I);
  default:
    return nullptr;
  }
}

/// \p I works lane by lane, on operands of one size.
const Term *Translator::translateOpaque(Instruction &I) {
  unsigned Bits = getBits(I.getOperand(0));
  if (Bits < 8 || !isPowerOf2_32(Bits))
    return nullptr;
  SmallVector<const Term *, 3> Operands;
  for (Value *Input : getInputs(I))
    Operands.push_back(get(*Input));
  return Pool.opaque(I, Bits, Range::ofType(getBits(&I), true), Operands);
}

} // namespace hwfacts::loops
