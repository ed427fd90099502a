// Seals shuffles in inline assembly, and takes them out again.

#include "hwfacts/Loops/SealedShuffle.h"
#include "hwfacts/CodeGen/Group.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace hwfacts::loops {

/// Its operands are a mask for each result, the sources, and the width.
static constexpr StringLiteral Directive = ".hwfacts.sealed";
/// In a mask, a place among the bytes of the sources is not negative, an
/// undefined byte is -1, and the literals go down from this.
static constexpr int ZeroIndex = -2;

SmallVector<Value *> createSealedShuffle(IRBuilderBase &Builder,
                                         ArrayRef<Value *> Sources,
                                         ArrayRef<codegen::ByteMap> Maps,
                                         unsigned MaxBits) {
  SmallVector<unsigned> Starts{0};
  for (const Value *Source : Sources)
    Starts.push_back(Starts.back() + codegen::getByteSize(*Source));
  auto GetIndex = [&](codegen::ByteOrigin Byte) -> uint32_t {
    if (Byte.isCopy())
      return Starts[Byte.Source] + Byte.Offset;
    return Byte == codegen::ByteOrigin() ? -1 : ZeroIndex - Byte.Offset;
  };

  SmallVector<Value *> Operands;
  SmallVector<Type *> Results;
  for (const codegen::ByteMap &Mask : Maps) {
    Operands.push_back(ConstantDataVector::get(
        Builder.getContext(), ArrayRef(map_to_vector(Mask, GetIndex))));
    Results.push_back(FixedVectorType::get(Builder.getInt8Ty(), Mask.size()));
  }
  append_range(Operands, Sources);
  Operands.push_back(Builder.getInt32(MaxBits));
  // A second output makes the result a struct, even of one vector.
  Results.push_back(Builder.getInt8Ty());

  SmallVector<StringRef> Constraints(Results.size(), "=X");
  Constraints.append(Operands.size(), "X");
  auto *Signature = FunctionType::get(
      StructType::get(Builder.getContext(), Results),
      map_to_vector(Operands, std::mem_fn(&Value::getType)), false);
  CallInst *Call = Builder.CreateCall(InlineAsm::get(Signature, Directive,
                                                     join(Constraints, ","),
                                                     /*hasSideEffects=*/false),
                                      Operands);
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  return map_to_vector(seq<unsigned>(Maps.size()), [&](unsigned Index) {
    return Builder.CreateExtractValue(Call, Index);
  });
}

static unsigned getLength(const Value *Vector) {
  return cast<FixedVectorType>(Vector->getType())->getNumElements();
}

static Value *resize(IRBuilderBase &Builder, Value *Vector, unsigned Length) {
  unsigned Own = getLength(Vector);
  return Own >= Length
             ? Vector
             : Builder.CreateShuffleVector(
                   Vector, createSequentialMask(0, Own, Length - Own));
}

/// Unlike `concatenateVectors`, it takes vectors of any lengths.
static Value *concatenate(IRBuilderBase &Builder, ArrayRef<Value *> Parts) {
  if (Parts.size() == 1)
    return Parts[0];
  Value *Low = concatenate(Builder, Parts.drop_back(Parts.size() / 2));
  Value *High = concatenate(Builder, Parts.take_back(Parts.size() / 2));
  unsigned Length = std::max(getLength(Low), getLength(High));
  SmallVector<int> Mask(seq<int>(getLength(Low)).begin(),
                        seq<int>(getLength(Low)).end());
  append_range(Mask, seq<int>(Length, Length + getLength(High)));
  Low = resize(Builder, Low, Length);
  return Builder.CreateShuffleVector(Low, resize(Builder, High, Length), Mask);
}

/// The bytes that nothing defines are `undef`, since poison would spread over
/// the wider lane that holds them.
static Value *createShuffle(IRBuilderBase &Builder, Value *Source,
                            const Constant &Sealed) {
  Source = resize(Builder, Source, getLength(&Sealed));
  unsigned Length = getLength(Source);
  SmallVector<Constant *> Others(Length, UndefValue::get(Builder.getInt8Ty()));
  SmallVector<int> Mask;
  for (unsigned Position : seq(getLength(&Sealed))) {
    int Index =
        cast<ConstantInt>(Sealed.getAggregateElement(Position))->getSExtValue();
    if (Index <= ZeroIndex)
      Others[Position] = Builder.getInt8(ZeroIndex - Index);
    Mask.push_back(Index < 0 ? Length + Position : Index);
  }
  return Builder.CreateShuffleVector(Source, ConstantVector::get(Others), Mask);
}

static void unseal(CallInst &Call) {
  MDNode *Width = MDNode::get(
      Call.getContext(),
      ValueAsMetadata::get(Call.getArgOperand(Call.arg_size() - 1)));
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> Builder(
      Call.getContext(), ConstantFolder(),
      IRBuilderCallbackInserter([&](Instruction *Made) {
        if (isa<ShuffleVectorInst>(Made))
          Made->setMetadata(codegen::PlannedMetadata, Width);
      }));
  Builder.SetInsertPoint(&Call);
  unsigned NumResults = Call.getType()->getStructNumElements() - 1;
  SmallVector<Value *> Sources;
  for (Value *Source : drop_end(drop_begin(Call.args(), NumResults)))
    Sources.push_back(Builder.CreateBitCast(
        Source,
        FixedVectorType::get(Builder.getInt8Ty(),
                             Source->getType()->getPrimitiveSizeInBits() / 8)));
  Value *Whole = concatenate(Builder, Sources);

  SmallVector<Value *> Results;
  for (Value *Mask :
       make_range(Call.arg_begin(), Call.arg_begin() + NumResults))
    Results.push_back(createShuffle(Builder, Whole, *cast<Constant>(Mask)));
  for (User *Reader : make_early_inc_range(Call.users()))
    if (auto *Part = dyn_cast<ExtractValueInst>(Reader)) {
      Part->replaceAllUsesWith(Results[Part->getIndices()[0]]);
      Part->eraseFromParent();
    }
  // The optimizer may have moved an extraction past a phi.
  if (!Call.use_empty()) {
    Value *All = PoisonValue::get(Call.getType());
    for (auto [Index, Result] : enumerate(Results))
      All = Builder.CreateInsertValue(All, Result, Index);
    Call.replaceAllUsesWith(All);
  }
  Call.eraseFromParent();
}

bool unsealShuffles(Function &F) {
  SmallVector<CallInst *> Sealed;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->isInlineAsm() &&
        cast<InlineAsm>(Call->getCalledOperand())->getAsmString() == Directive)
      Sealed.push_back(Call);
  for (CallInst *Call : Sealed)
    unseal(*Call);
  return !Sealed.empty();
}

} // namespace hwfacts::loops
