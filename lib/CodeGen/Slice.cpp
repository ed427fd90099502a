// The vector instructions of a block that belong together.

#include "hwfacts/CodeGen/Slice.h"
#include "hwfacts/Support/DisjointSets.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace hwfacts::codegen {

static bool holdsVectors(const Value *V) {
  Type *Of = V->getType();
  return Of->isVectorTy() ||
         (Of->isStructTy() && any_of(Of->subtypes(), IsaPred<VectorType>));
}

/// Whether a load can stand for \p V, if it needs anything to.
static bool isOrdinary(const Value *V) {
  Type *Of = V->getType();
  return Of->isVoidTy() || Of->isMetadataTy() ||
         (Of->isSized() && !Of->isScalableTy() && !Of->isX86_AMXTy() &&
          !Of->isTargetExtTy());
}

static bool canIsolate(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I);
      Call && (!isa<IntrinsicInst>(Call) || Call->hasOperandBundles()))
    return false;
  return !isa<PHINode, VAArgInst>(I) && !I.isTerminator() && isOrdinary(&I) &&
         all_of(I.operand_values(), isOrdinary);
}

static bool usesVectors(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && (holdsVectors(I) || any_of(I->operand_values(), holdsVectors));
}

/// Scalar loads and stores count if an element can go straight to or from them.
static bool isInSlice(const Instruction &I) {
  bool IsWanted = usesVectors(&I) ||
                  (isa<LoadInst>(I) && !I.getType()->isPointerTy() &&
                   any_of(I.users(), usesVectors)) ||
                  (isa<StoreInst>(I) && usesVectors(I.getOperand(0)));
  return IsWanted && canIsolate(I);
}

std::vector<Slice> findSlices(BasicBlock &Block) {
  MapVector<Instruction *, unsigned> Numbers;
  // For each vector from elsewhere, a shuffle that reads it.
  DenseMap<const Value *, unsigned> Shufflers;
  DisjointSets Linked;
  for (Instruction &I : Block) {
    if (!isInSlice(I))
      continue;
    unsigned Number = Linked.add();
    for (Value *Operand : I.operand_values())
      if (auto *Def = Numbers.find(dyn_cast<Instruction>(Operand));
          Def != Numbers.end())
        Linked.join(Number, Def->second);
      else if (isa<ShuffleVectorInst, ExtractElementInst, CastInst>(I) &&
               !isa<Constant>(Operand))
        Linked.join(Number,
                    Shufflers.try_emplace(Operand, Number).first->second);
    Numbers.insert({&I, Number});
  }
  return Linked.split<Slice>(Numbers.keys());
}

} // namespace hwfacts::codegen
