// Makes terms in canonical form.

#include "hwfacts/Loops/Term.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace hwfacts::loops {

SmallVector<Summand, 4> Term::getSummands() const {
  assert(Is == Sum && "only a sum has summands");
  SmallVector<Summand, 4> Summands;
  for (size_t I = 1; I != Operands.size(); I += 2)
    Summands.push_back({Operands[I], Operands[I + 1]});
  return Summands;
}

void Term::Profile(FoldingSetNodeID &ID) const {
  ID.AddInteger(Is | Amount << 8);
  for (const Term *Operand : Operands)
    ID.AddInteger(Operand->Number);
  for (Integer End : {Values.Min, Values.Max}) {
    ID.AddInteger(uint64_t(End));
    ID.AddInteger(int64_t(End >> 64));
  }
  ID.AddPointer(Origin);
  if (Is == Load) {
    ID.AddInteger(First.Stream);
    ID.AddInteger(First.Offset);
  }
}

Clamp::Clamp(const Term *Of) : Operand(Of), Limits(Of->Values) {
  while ((Operand->Is == Term::Min || Operand->Is == Term::Max) &&
         Operand->Operands[1]->Is == Term::Constant)
    Operand = Operand->Operands[0];
}

/// Tells apart the operations that opaque terms stand for.
static void describe(const Instruction &I, std::vector<unsigned> &Key) {
  Key.push_back(I.getOpcode());
  Key.push_back(I.getRawSubclassOptionalData());
  Key.push_back(I.getType()->getTypeID());
  Key.push_back(I.getOperand(0)->getType()->getTypeID());
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    Key.push_back(Call->getIntrinsicID());
  if (const auto *Comparison = dyn_cast<CmpInst>(&I))
    Key.push_back(Comparison->getPredicate());
}

unsigned TermPool::findShape(const Term &Of) {
  // No lane holds both the signed and the unsigned numbers of 64 bits.
  std::vector<unsigned> Key{Of.Values.fits(64, true)};
  if (!Of.IsInvariant) {
    Key.insert(Key.end(),
               {Of.Is, Of.Amount, Of.Is == Term::Wrap && Of.Values.isSigned()});
    // Nor does one of 16 bits hold every high product.
    if (Of.Is == Term::HighProduct)
      Key.push_back(Of.Values.fits(16, true));
    for (const Term *Operand : Of.Operands)
      Key.push_back(Operand->Shape);
    if (Of.Is == Term::Opaque)
      describe(*cast<Instruction>(Of.Origin), Key);
  }
  return Shapes.try_emplace(std::move(Key), Shapes.size()).first->second;
}

const Term *TermPool::intern(Term Made) {
  if (Made.Is != Term::Constant && Made.Values.Min == Made.Values.Max)
    return constant(Made.Values.Min);
  FoldingSetNodeID ID;
  Made.Profile(ID);
  void *Position;
  if (const Term *Found = Known.FindNodeOrInsertPos(ID, Position))
    return Found;

  if (!Made.Operands.empty())
    Made.IsInvariant = all_of(Made.Operands, std::mem_fn(&Term::IsInvariant));
  for (const Term *Operand : Made.Operands) {
    Made.Depth = std::max(Made.Depth, Operand->Depth + 1);
    if (!Operand->IsInvariant &&
        (Made.First.Stream < 0 || Operand->First < Made.First))
      Made.First = Operand->First;
  }
  Made.Number = Terms.size();
  Made.Shape = findShape(Made);
  Known.InsertNode(&Terms.emplace_back(std::move(Made)), Position);
  return &Terms.back();
}

const Term *TermPool::make(Term::Kind Is, ArrayRef<const Term *> Operands,
                           Range Values, unsigned Amount) {
  return intern({.Is = Is,
                 .Amount = Amount,
                 .Operands = to_vector<2>(Operands),
                 .Values = Values});
}

const Term *TermPool::constant(Integer Value) {
  const Term *&Made = Constants[{int64_t(Value >> 64), uint64_t(Value)}];
  if (!Made)
    Made = intern(
        {.Is = Term::Constant, .Values = {Value, Value}, .IsInvariant = true});
  return Made;
}

const Term *TermPool::outer(Value &Origin, Range Values) {
  return intern({.Is = Term::Outer,
                 .Values = Values,
                 .Origin = &Origin,
                 .IsInvariant = true});
}

const Term *TermPool::load(Address From, unsigned Bits, bool IsInvariant) {
  return intern({.Is = Term::Load,
                 .Amount = Bits,
                 .Values = Range::ofType(Bits, false),
                 .First = From,
                 .IsInvariant = IsInvariant});
}

const Term *TermPool::opaque(Instruction &Origin, unsigned Bits, Range Values,
                             ArrayRef<const Term *> Operands) {
  return intern({.Is = Term::Opaque,
                 .Amount = Bits,
                 .Operands = to_vector<2>(Operands),
                 .Values = Values,
                 .Origin = &Origin});
}

/// The order of the operands of what commutes. It lines up the terms of one
/// shape, and puts constants last.
static bool precedes(const Term *A, const Term *B) {
  auto Rank = [](const Term *Of) {
    return std::tuple(Of->Is == Term::Constant, Of->IsInvariant, Of->Shape,
                      Of->First, Of->Number);
  };
  return Rank(A) < Rank(B);
}

static void putInOrder(const Term *&A, const Term *&B) {
  if (precedes(B, A))
    std::swap(A, B);
}

const Term *TermPool::sum(const Term *Addend, ArrayRef<Summand> Summands) {
  assert(Addend->IsInvariant && "an addend is invariant");
  bool IsInvariant = all_of(
      Summands, [](const Summand &Part) { return Part.Operand->IsInvariant; });
  SmallVector<Summand, 8> Pending(Summands);
  if (IsInvariant)
    Pending.push_back({constant(1), std::exchange(Addend, constant(0))});

  SmallMapVector<const Term *, const Term *, 8> Factors;
  while (!Pending.empty()) {
    auto [Factor, Operand] = Pending.pop_back_val();
    std::optional<Integer> Scale = Factor->getConstant();
    bool IsUnit = Scale == 1 || Scale == -1;
    if (Scale && Operand->Is == Term::Constant &&
        Addend->Is == Term::Constant) {
      Addend = constant(Addend->Values.Min + *Scale * Operand->Values.Min);
    } else if (!IsInvariant && Operand->IsInvariant) {
      Addend = add(Addend, multiply(Factor, Operand));
    } else if (!Scale && IsInvariant) {
      Pending.push_back({constant(1), multiply(Factor, Operand)});
    } else if (Scale && Operand->Is == Term::Sum &&
               (IsInvariant || Operand->isMultiple() ||
                (IsUnit && !Shared.contains(Operand)))) {
      Pending.push_back({Factor, Operand->getAddend()});
      for (Summand Inner : Operand->getSummands())
        Pending.push_back({multiply(Inner.Factor, Factor), Inner.Operand});
    } else if (auto [Row, IsNew] = Factors.try_emplace(Operand, Factor);
               !IsNew) {
      Row->second = add(Row->second, Factor);
    }
  }

  auto Rows = Factors.takeVector();
  erase_if(Rows, [](auto &Row) { return Row.second->getConstant() == 0; });
  if (Rows.empty())
    return Addend;
  if (Rows.size() == 1 && Rows[0].second->getConstant() == 1 &&
      Addend->getConstant() == 0)
    return Rows[0].first;
  sort(Rows, [](auto &A, auto &B) { return precedes(A.first, B.first); });
  SmallVector<const Term *, 9> Operands{Addend};
  Range Values = Addend->Values;
  for (auto [Operand, Factor] : Rows) {
    Operands.append({Factor, Operand});
    Values = Values + Factor->Values * Operand->Values;
  }
  return make(Term::Sum, Operands, Values);
}

const Term *TermPool::add(const Term *A, const Term *B) {
  if (A->Is == Term::Constant && B->Is == Term::Constant)
    return constant(A->Values.Min + B->Values.Min);
  return sum(constant(0), {{constant(1), A}, {constant(1), B}});
}

const Term *TermPool::subtract(const Term *A, const Term *B) {
  return sum(constant(0), {{constant(1), A}, {constant(-1), B}});
}

const Term *TermPool::multiply(const Term *A, const Term *B) {
  putInOrder(A, B);
  if (A->Is == Term::Constant)
    return constant(A->Values.Min * B->Values.Min);
  if (B->getConstant() == 1)
    return A;
  if (B->Is == Term::Constant || (B->IsInvariant && !A->IsInvariant))
    return sum(constant(0), {{B, A}});
  return make(Term::Product, {A, B}, A->Values * B->Values);
}

const Term *TermPool::highProduct(const Term *A, const Term *B) {
  putInOrder(A, B);
  return make(Term::HighProduct, {A, B}, A->Values * B->Values >> 16);
}

/// How many of the low bits are zero in every factor of the sum \p Of, up to
/// \p Most.
static unsigned countCommonZeros(const Term *Of, unsigned Most) {
  if (Of->Is != Term::Sum || Of->getAddend()->Is != Term::Constant)
    return 0;
  for (Summand Part : Of->getSummands())
    Most = std::min<unsigned>(
        Most, countr_zero(uint64_t(Part.Factor->getConstant().value_or(1))));
  return Most;
}

const Term *TermPool::shiftRight(const Term *A, unsigned Amount) {
  if (Amount == 0)
    return A;
  if (A->Is == Term::ShiftRight)
    return shiftRight(A->Operands[0], A->Amount + Amount);
  if (unsigned Zeros = countCommonZeros(A, Amount)) {
    SmallVector<Summand, 4> Parts = A->getSummands();
    for (Summand &Part : Parts)
      Part.Factor = constant(Part.Factor->Values.Min >> Zeros);
    return shiftRight(sum(constant(A->getAddend()->Values.Min >> Zeros), Parts),
                      Amount - Zeros);
  }
  // Only the sign is left by then.
  Amount = std::min(Amount, A->Values.getBits() - A->Values.isSigned());
  return make(Term::ShiftRight, {A}, A->Values >> Amount, Amount);
}

const Term *TermPool::shiftRightBy(const Term *A, const Term *Amount) {
  if (std::optional<Integer> Fixed = Amount->getConstant())
    return shiftRight(A, *Fixed);
  return make(Term::ShiftRightBy, {A, Amount},
              (A->Values >> Amount->Values.Min)
                  .unionWith(A->Values >> Amount->Values.Max));
}

const Term *TermPool::shiftLeftBy(const Term *A, const Term *Amount) {
  if (std::optional<Integer> Fixed = Amount->getConstant())
    return multiply(A, powerOfTwo(*Fixed));
  return make(Term::ShiftLeftBy, {A, Amount},
              A->Values * Range{powerOfTwo(Amount->Values.Min),
                                powerOfTwo(Amount->Values.Max)});
}

const Term *TermPool::modulo(const Term *A, unsigned Bits) {
  while (A->Is == Term::Wrap && A->Amount >= Bits)
    A = A->Operands[0];
  return A;
}

const Term *TermPool::wrap(const Term *A, unsigned Bits, bool IsSigned) {
  Range Type = Range::ofType(Bits, IsSigned);
  if (A->Values.isWithin(Type))
    return A;
  A = modulo(A, Bits);

  // Flipping the top bit adds it.
  if (A->Is == Term::Xor && A->Operands[1]->Is == Term::Constant &&
      (A->Operands[1]->Values.Min & (powerOfTwo(Bits) - 1)) ==
          powerOfTwo(Bits - 1))
    return wrap(add(modulo(A->Operands[0], Bits), powerOfTwo(Bits - 1)), Bits,
                IsSigned);

  Integer Period = (A->Values.Min - Type.Min) >> Bits;
  if (Period == (A->Values.Max - Type.Min) >> Bits)
    return Period ? add(A, -Period * powerOfTwo(Bits)) : A;

  // A shift to the left wraps as a narrower number does.
  if (unsigned Zeros = countCommonZeros(A, Bits - 1); Zeros && A->isMultiple())
    return multiply(wrap(shiftRight(A, Zeros), Bits - Zeros, IsSigned),
                    powerOfTwo(Zeros));
  return make(Term::Wrap, {A}, Type, Bits);
}

const Term *TermPool::assume(const Term *A, Range Values) {
  return A->Values.isWithin(Values)
             ? A
             : make(Term::Assumed, {A}, A->Values.clampTo(Values));
}

const Term *TermPool::bitwise(Term::Kind Is, const Term *A, const Term *B) {
  putInOrder(A, B);
  Range Both = A->Values.unionWith(B->Values);
  Range Values = Range::ofType(Both.getBits(), Both.isSigned());
  if (Is == Term::And)
    for (const Term *Mask : {A, B})
      if (!Mask->Values.isSigned())
        Values = {0, std::min(Values.Max, Mask->Values.Max)};

  std::optional<Integer> Mask = B->getConstant();
  if (!Mask)
    return make(Is, {A, B}, Values);
  if (std::optional<Integer> Other = A->getConstant())
    return constant(Is == Term::And  ? *Other & *Mask
                    : Is == Term::Or ? *Other | *Mask
                                     : *Other ^ *Mask);
  if (*Mask == 0)
    return Is == Term::And ? B : A;
  bool IsLowOnes = (*Mask & (*Mask + 1)) == 0;
  unsigned MaskBits = countMagnitudeBits(*Mask);
  if (Is == Term::And && IsLowOnes)
    return *Mask < 0 ? A : wrap(A, MaskBits, false);
  if (Is == Term::Xor && IsLowOnes &&
      (*Mask < 0 || A->Values.fits(MaskBits, false)))
    return subtract(B, A);
  if (Is == Term::Xor && *Mask == -powerOfTwo(MaskBits) &&
      A->Values.fits(MaskBits + 1, true))
    return wrap(add(modulo(A, MaskBits + 1), -*Mask), MaskBits + 1, true);
  return make(Is, {A, B}, Values);
}

const Term *TermPool::extreme(Term::Kind Is, const Term *A, const Term *B) {
  putInOrder(A, B);
  bool IsMin = Is == Term::Min;
  if (A->Values.Max <= B->Values.Min)
    return IsMin ? A : B;
  if (B->Values.Max <= A->Values.Min)
    return IsMin ? B : A;
  auto Pick = [&](Integer X, Integer Y) { return (X < Y) == IsMin ? X : Y; };
  return make(
      Is, {A, B},
      {Pick(A->Values.Min, B->Values.Min), Pick(A->Values.Max, B->Values.Max)});
}

const Term *TermPool::clamp(const Term *A, Range Limits) {
  return extreme(Term::Min, extreme(Term::Max, A, constant(Limits.Min)),
                 constant(Limits.Max));
}

const Term *TermPool::abs(const Term *A) {
  if (!A->Values.isSigned())
    return A;
  // The difference of two numbers is wider than they are, and their distance is
  // not.
  if (A->Is == Term::Sum && A->getAddend()->getConstant() == 0)
    if (auto Parts = A->getSummands(); Parts.size() == 2) {
      auto [X, Y] = std::pair(Parts[0].Operand, Parts[1].Operand);
      if (Parts[0].Factor->Values * Parts[1].Factor->Values == Range{-1, -1} &&
          X->Values.unionWith(Y->Values).getBits() < A->Values.getBits())
        return wrap(
            subtract(extreme(Term::Max, X, Y), extreme(Term::Min, X, Y)),
            X->Values.unionWith(Y->Values).getBits(), false);
    }
  return make(Term::Abs, {A}, {0, std::max(-A->Values.Min, A->Values.Max)});
}

const Term *TermPool::less(const Term *A, const Term *B) {
  return make(Term::Less, {A, B},
              {-Integer(A->Values.Min < B->Values.Max),
               -Integer(A->Values.Max < B->Values.Min)});
}

const Term *TermPool::equal(const Term *A, const Term *B) {
  putInOrder(A, B);
  if (A->Values.Max < B->Values.Min || B->Values.Max < A->Values.Min)
    return constant(0);
  return A == B ? constant(-1) : make(Term::Equal, {A, B}, {-1, 0});
}

const Term *TermPool::select(const Term *If, const Term *Then,
                             const Term *Else) {
  assert(If->Values.isWithin({-1, 0}) && "a condition is -1 or 0");
  if (std::optional<Integer> Fixed = If->getConstant())
    return *Fixed ? Then : Else;
  return make(Term::Select, {If, Then, Else},
              Then->Values.unionWith(Else->Values));
}

const Term *TermPool::rebuild(const Term *Like,
                              ArrayRef<const Term *> Operands) {
  if (Operands == ArrayRef(Like->Operands))
    return Like;
  switch (Like->Is) {
  case Term::Constant:
  case Term::Outer:
  case Term::Load:
    break;
  case Term::Sum: {
    SmallVector<Summand, 4> Parts;
    for (size_t I = 1; I != Operands.size(); I += 2)
      Parts.push_back({Operands[I], Operands[I + 1]});
    const Term *Made = sum(Operands[0], Parts);
    if (Shared.contains(Like))
      markShared(Made);
    return Made;
  }
  case Term::Product:
    return multiply(Operands[0], Operands[1]);
  case Term::HighProduct:
    return highProduct(Operands[0], Operands[1]);
  case Term::ShiftRight:
    return shiftRight(Operands[0], Like->Amount);
  case Term::ShiftRightBy:
    return shiftRightBy(Operands[0], Operands[1]);
  case Term::ShiftLeftBy:
    return shiftLeftBy(Operands[0], Operands[1]);
  case Term::Wrap:
    return wrap(Operands[0], Like->Amount, Like->Values.isSigned());
  case Term::Assumed:
    return assume(Operands[0], Like->Values);
  case Term::And:
  case Term::Or:
  case Term::Xor:
    return bitwise(Like->Is, Operands[0], Operands[1]);
  case Term::Min:
  case Term::Max:
    return extreme(Like->Is, Operands[0], Operands[1]);
  case Term::Abs:
    return abs(Operands[0]);
  case Term::Less:
    return less(Operands[0], Operands[1]);
  case Term::Equal:
    return equal(Operands[0], Operands[1]);
  case Term::Select:
    return select(Operands[0], Operands[1], Operands[2]);
  case Term::Opaque:
    return opaque(*cast<Instruction>(Like->Origin), Like->Amount, Like->Values,
                  Operands);
  }
  llvm_unreachable("a leaf has no operands to change");
}

} // namespace hwfacts::loops
