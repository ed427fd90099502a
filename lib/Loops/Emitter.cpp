// Writes a program as IR.

#include "hwfacts/Loops/Emitter.h"
#include "hwfacts/Loops/SealedShuffle.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using hwfacts::shuffle::Arithmetic;

namespace hwfacts::loops {

static FixedVectorType *getVectorType(unsigned Bytes, unsigned LaneBytes,
                                      IRBuilderBase &Builder) {
  return FixedVectorType::get(Builder.getIntNTy(LaneBytes * 8),
                              Bytes / LaneBytes);
}

static Value *emitInvariantVector(const Node &Own, InvariantEmitter &Invariants,
                                  IRBuilderBase &Builder) {
  FixedVectorType *Lanes = getVectorType(Own.Bytes, Own.LaneBytes, Builder);
  Value *Gathered = PoisonValue::get(Lanes);
  SmallVector<const Term *> Distinct;
  SmallVector<int> Mask;
  for (const Term *Lane : Own.Lanes) {
    Mask.push_back(find(Distinct, Lane) - Distinct.begin());
    if (size_t(Mask.back()) != Distinct.size())
      continue;
    Distinct.push_back(Lane);
    Gathered = Builder.CreateInsertElement(
        Gathered,
        Builder.CreateTrunc(Invariants.emit(Lane, Builder),
                            Lanes->getElementType()),
        Mask.back());
  }
  return Builder.CreateShuffleVector(Gathered, Mask);
}

static Constant *getConstant(const Node &Own, IRBuilderBase &Builder) {
  return ConstantDataVector::get(
      Builder.getContext(),
      ArrayRef(map_to_vector(
          Own.Map, [](ByteOrigin Byte) { return uint8_t(Byte.Offset); })));
}

ProgramEmitter::ProgramEmitter(const Kernel &Of, const Program &Code,
                               InvariantEmitter Invariants,
                               IRBuilderBase &Before)
    : Of(Of), Code(Code), Steps(Code.schedule()), Values(Code.size()) {
  erase_if(Steps, [&](const Step &Next) {
    const Node &Own = Code[Next[0]];
    if (Own.Is == Node::Invariant)
      Values[Next[0]] = emitInvariantVector(Own, Invariants, Before);
    else if (Own.isConstant())
      Values[Next[0]] = getConstant(Own, Before);
    return Values[Next[0]];
  });
}

class ProgramEmitter::Run {
public:
  Run(ProgramEmitter &Parent, ArrayRef<CursorValues> Cursors, unsigned Skipped,
      IRBuilderBase &Builder)
      : Of(Parent.Of), Code(Parent.Code), Values(Parent.Values),
        Cursors(Cursors), Skipped(Skipped), Builder(Builder) {}

  void emit(ArrayRef<Step> Steps);

private:
  Value *getAddress(const Node &Access, Piece Part) {
    const Stream &In = Of.Streams[Access.Stream];
    return loops::getAddress(In, Cursors[In.At], Skipped + Part.Iteration,
                             Part.Offset, Builder);
  }
  Value *getLanes(NodeID ID, unsigned LaneBytes) {
    return Builder.CreateBitCast(
        Values[ID], getVectorType(Code[ID].Bytes, LaneBytes, Builder));
  }
  FixedVectorType *getPieceTypes(const Node &Access);
  Value *emitLoad(const Node &Own);
  void emitStores(ArrayRef<Step> Stores);
  void emitShuffle(const Step &Gathers);
  Value *emitInstruction(const Arithmetic &Row, const Node &Own);
  Value *emitOperation(const Node &Own);

  const Kernel &Of;
  const Program &Code;
  std::vector<Value *> &Values;
  ArrayRef<CursorValues> Cursors;
  unsigned Skipped;
  IRBuilderBase &Builder;
};

/// LLVM moves a piece between memory and an upper lane more cheaply as a float
/// than as an integer.
FixedVectorType *ProgramEmitter::Run::getPieceTypes(const Node &Access) {
  return FixedVectorType::get(Access.LaneBytes == 8
                                  ? Builder.getDoubleTy()
                                  : Builder.getIntNTy(Access.LaneBytes * 8),
                              Access.Bytes / Access.LaneBytes);
}

Value *ProgramEmitter::Run::emitLoad(const Node &Own) {
  if (Own.isContiguous())
    return Builder.CreateAlignedLoad(getVectorType(Own.Bytes, 1, Builder),
                                     getAddress(Own, Own.Pieces[0]), Align(1));
  FixedVectorType *Pieces = getPieceTypes(Own);
  Value *Whole = UndefValue::get(Pieces);
  for (auto [Index, Part] : enumerate(Own.Pieces))
    Whole = Builder.CreateInsertElement(
        Whole,
        Builder.CreateAlignedLoad(Pieces->getElementType(),
                                  getAddress(Own, Part), Align(1)),
        Index);
  return Whole;
}

/// Frames that are not dense may overlap, so they are stored in the loop's own
/// order.
void ProgramEmitter::Run::emitStores(ArrayRef<Step> Stores) {
  SmallVector<std::tuple<unsigned, unsigned, NodeID, unsigned>> Pieces;
  for (const Step &Store : Stores) {
    const Node &Own = Code[Store[0]];
    const Stream &To = Of.Streams[Own.Stream];
    for (auto [Index, Part] : enumerate(Own.Pieces))
      Pieces.emplace_back(To.IsDense ? 0 : Part.Iteration, To.At, Store[0],
                          Index);
  }
  sort(Pieces);
  for (auto [Iteration, At, ID, Index] : Pieces) {
    const Node &Own = Code[ID];
    Value *Stored = Values[Own.Operands[0]];
    if (!Own.isContiguous())
      Stored = Builder.CreateExtractElement(
          Builder.CreateBitCast(Stored, getPieceTypes(Own)), Index);
    Builder.CreateAlignedStore(Stored, getAddress(Own, Own.Pieces[Index]),
                               Align(1));
  }
}

void ProgramEmitter::Run::emitShuffle(const Step &Gathers) {
  JointGather Joint = Code.join(Gathers);
  auto Sources =
      map_to_vector(Joint.Sources, [&](NodeID ID) { return Values[ID]; });
  for (auto [ID, Result] :
       zip_equal(Gathers, createSealedShuffle(Builder, Sources, Joint.Maps,
                                              Code.ShuffleBytes * 8)))
    Values[ID] = Result;
}

Value *ProgramEmitter::Run::emitInstruction(const Arithmetic &Row,
                                            const Node &Own) {
  Intrinsic::ID Called = Intrinsic::lookupIntrinsicID(Row.Intrinsic);
  auto Operands = map_to_vector(
      Own.Operands, [&](NodeID ID) { return getLanes(ID, Row.A.Bits / 8); });
  if (Row.Computes == Arithmetic::WideningProduct)
    for (Value *&Operand : Operands) {
      unsigned Lanes = Own.Bytes / Own.LaneBytes;
      Operand = Builder.CreateShuffleVector(
          Operand,
          createSequentialMask(Own.ReadsUpperHalves * Lanes, Lanes, 0));
    }
  if (Row.hasB() || Operands.size() == 1)
    return Builder.CreateIntrinsic(
        getVectorType(Own.Bytes, Own.LaneBytes, Builder), Called, Operands);
  // It narrows one register to half of one.
  return concatenateVectors(
      Builder, map_to_vector(Operands, [&](Value *Operand) -> Value * {
        return Builder.CreateIntrinsic(
            getVectorType(Own.Bytes / 2, Own.LaneBytes, Builder), Called,
            Operand);
      }));
}

Value *ProgramEmitter::Run::emitOperation(const Node &Own) {
  if (const auto *Row = std::get_if<const Arithmetic *>(&Own.Does))
    return emitInstruction(**Row, Own);
  auto Operands = map_to_vector(
      Own.Operands, [&](NodeID ID) { return getLanes(ID, Own.LaneBytes); });
  Type *Lanes = Operands[0]->getType();
  if (const auto *Opcode = std::get_if<Instruction::BinaryOps>(&Own.Does))
    return Builder.CreateBinOp(*Opcode, Operands[0], Operands[1]);
  if (const auto *Called = std::get_if<Intrinsic::ID>(&Own.Does)) {
    if (*Called == Intrinsic::abs)
      Operands.push_back(Builder.getFalse());
    return Builder.CreateIntrinsic(Lanes, *Called, Operands);
  }
  if (const auto *Test = std::get_if<CmpInst::Predicate>(&Own.Does))
    return Builder.CreateSExt(
        Builder.CreateICmp(*Test, Operands[0], Operands[1]), Lanes);
  if (std::holds_alternative<Choice>(Own.Does))
    return Builder.CreateSelect(Builder.CreateIsNeg(Operands[0]), Operands[1],
                                Operands[2]);
  return emitOpaque(*std::get<const Instruction *>(Own.Does), Operands,
                    Builder);
}

void ProgramEmitter::Run::emit(ArrayRef<Step> Steps) {
  for (; Code[Steps[0][0]].Is != Node::Store; Steps.consume_front()) {
    NodeID ID = Steps[0][0];
    if (Code[ID].Is == Node::Gather)
      emitShuffle(Steps[0]);
    else
      Values[ID] = Code[ID].Is == Node::Load ? emitLoad(Code[ID])
                                             : emitOperation(Code[ID]);
  }
  emitStores(Steps);
}

void ProgramEmitter::emit(ArrayRef<CursorValues> Cursors, unsigned Runs,
                          IRBuilderBase &Builder) {
  for (unsigned Index : seq(Runs))
    Run(*this, Cursors, Index * Code.Iterations, Builder).emit(Steps);
}

} // namespace hwfacts::loops
