// Copies code into a module of its own.

#include "hwfacts/CodeGen/Isolation.h"
#include "hwfacts/CodeGen/Options.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace hwfacts::codegen {

/// In a larger function, what a slice's trial overlooks is a small part of the
/// whole, and compiling it all again would take long.
static constexpr unsigned MaxFunctionSize = 256;
static constexpr StringLiteral HarnessAttribute = "hwfacts-harness";

static std::unique_ptr<Module> createModuleLike(const Module &Own) {
  auto Made = std::make_unique<Module>("", Own.getContext());
  Made->setDataLayout(Own.getDataLayout());
  Made->setTargetTriple(Own.getTargetTriple());
  return Made;
}

/// A copy of \p I with no debug information, and no metadata but \p Kept.
static Instruction *cloneWith(const Instruction &I, ArrayRef<unsigned> Kept) {
  Instruction *Copy = I.clone();
  Copy->dropUnknownNonDebugMetadata(Kept);
  Copy->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  Copy->setDebugLoc(DebugLoc());
  return Copy;
}

/// Those that choose the subtarget, or what it selects.
static AttrBuilder getCodeGenAttributes(const Function &F) {
  AttrBuilder Kept(F.getContext());
  Kept.addAttribute(Attribute::NoUnwind);
  for (StringRef Name : {"target-cpu", "tune-cpu", "target-features",
                         "min-legal-vector-width", "prefer-vector-width"})
    if (Attribute Own = F.getFnAttribute(Name); Own.isValid())
      Kept.addAttribute(Own);
  if (Attribute Own = F.getFnAttribute(CPUAttribute); Own.isValid())
    Kept.addAttribute(Own);
  for (Attribute::AttrKind Kind :
       {Attribute::MinSize, Attribute::OptimizeForSize, Attribute::StrictFP,
        Attribute::VScaleRange})
    if (Attribute Own = F.getFnAttribute(Kind); Own.isValid())
      Kept.addAttribute(Own);
  return Kept;
}

namespace {
/// Builds these blocks, leaving out those that would be empty:
///
///   entry: loads what the loop does not change
///   head:  loads the other values that enter the slice
///   body:  the slice
///   tail:  stores the values that leave it, and in a loop returns to the head
///
/// So selection sees those values in registers, as it will in the real block.
class SliceIsolator {
public:
  SliceIsolator(ArrayRef<Instruction *> Of, const Loop *Around, Module &Into)
      : Of(Of), Inside(Of.begin(), Of.end()), Around(Around), Into(Into),
        Builder(Into.getContext()) {}

  void run(DenseMap<const Instruction *, Instruction *> &Copied);

private:
  /// A pointer from which addresses are at constant distances.
  struct Base {
    unsigned Argument;
    int64_t LeastOffset;
  };

  bool isAddress(const Use &Operand) const;
  std::pair<Value *, int64_t> splitAddress(Value *Address) const;
  void createFunction();
  Value *load(Type *Loaded, BasicBlock *In);
  Value *mapOperand(const Use &Operand);
  void connectBlocks();

  ArrayRef<Instruction *> Of;
  SmallPtrSet<const Value *, 32> Inside;
  const Loop *Around;
  Module &Into;
  IRBuilder<> Builder;

  MapVector<Value *, Base> Bases;
  DenseMap<const Value *, Value *> Copies;
  Function *Made = nullptr;
  BasicBlock *Entry = nullptr, *Head = nullptr, *Body = nullptr,
             *Tail = nullptr;
};
} // namespace

/// Enough for any vector, so that the harness takes no needless instruction.
static constexpr Align HarnessAlignment = Align::Constant<64>();

static bool isCallee(const Use &Operand) {
  const auto *Call = dyn_cast<CallBase>(Operand.getUser());
  return Call && Call->isCallee(&Operand);
}

bool SliceIsolator::isAddress(const Use &Operand) const {
  return Operand->getType()->isPointerTy() && !Inside.contains(Operand) &&
         !isCallee(Operand);
}

std::pair<Value *, int64_t> SliceIsolator::splitAddress(Value *Address) const {
  int64_t Offset = 0;
  Value *Start =
      GetPointerBaseWithConstantOffset(Address, Offset, Into.getDataLayout());
  if (Start->getType() != Address->getType() || !isInt<32>(Offset))
    return {Address, 0};
  return {Start, Offset};
}

void SliceIsolator::createFunction() {
  SmallVector<Type *> Parameters{Builder.getPtrTy()};
  for (Instruction *I : Of)
    for (const Use &Operand : I->operands()) {
      if (!isAddress(Operand))
        continue;
      auto [Start, Offset] = splitAddress(Operand);
      auto [Known, IsNew] =
          Bases.insert({Start, {unsigned(Parameters.size()), Offset}});
      Known->second.LeastOffset = std::min(Known->second.LeastOffset, Offset);
      if (IsNew)
        Parameters.push_back(Start->getType());
    }

  Made = Function::Create(
      FunctionType::get(Builder.getVoidTy(), Parameters, /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, "slice", Into);
  Made->addFnAttrs(getCodeGenAttributes(*Of.front()->getFunction()));
  Made->addParamAttr(0, Attribute::get(Into.getContext(), HarnessAttribute));
  SmallDenseMap<const Value *, unsigned> BasesInObject;
  for (const Value *Start : Bases.keys())
    ++BasesInObject[getUnderlyingObject(Start)];
  for (auto [Start, Known] : Bases)
    if (const Value *Object = getUnderlyingObject(Start);
        isIdentifiedObject(Object) && BasesInObject[Object] == 1)
      Made->addParamAttr(Known.Argument, Attribute::NoAlias);

  for (BasicBlock **Block : {&Entry, &Head, &Body, &Tail})
    *Block = BasicBlock::Create(Into.getContext(), "", Made);
}

Value *SliceIsolator::load(Type *Loaded, BasicBlock *In) {
  return IRBuilder<>(In).CreateAlignedLoad(
      Loaded, Made->getArg(0), HarnessAlignment, /*isVolatile=*/true);
}

/// Whether \p V means the same in any module.
static bool isPlainData(const Value *V) {
  const auto *Aggregate = dyn_cast<ConstantAggregate>(V);
  return Aggregate ? all_of(Aggregate->operand_values(), isPlainData)
                   : isa<ConstantData, MetadataAsValue>(V);
}

Value *SliceIsolator::mapOperand(const Use &Operand) {
  if (isCallee(Operand)) {
    auto *Callee = cast<Function>(Operand);
    return Into
        .getOrInsertFunction(Callee->getName(), Callee->getFunctionType())
        .getCallee();
  }
  if (isAddress(Operand)) {
    auto [Start, Offset] = splitAddress(Operand);
    const Base &Known = Bases[Start];
    return Builder.CreatePtrAdd(Made->getArg(Known.Argument),
                                Builder.getInt64(Offset - Known.LeastOffset));
  }
  if (isPlainData(Operand))
    return Operand;
  Value *&Copy = Copies[Operand];
  if (!Copy)
    Copy = load(Operand->getType(),
                Around && !Around->isLoopInvariant(Operand) ? Head : Entry);
  return Copy;
}

/// Each block may leave the function, or else LLVM would merge it with the
/// next.
void SliceIsolator::connectBlocks() {
  SmallVector<BasicBlock *, 4> Blocks;
  for (BasicBlock *Block : {Entry, Head, Body, Tail})
    if (Block->empty() && !(Block == Entry && Around))
      Block->eraseFromParent();
    else
      Blocks.push_back(Block);
  if (Around)
    Blocks.push_back(Blocks[1]);

  BasicBlock *Exit = Around ? nullptr : Blocks.back();
  if (Around || Blocks.size() > 1)
    Exit = BasicBlock::Create(Into.getContext(), "", Made);
  for (auto [Block, Next] : zip(Blocks, drop_begin(Blocks))) {
    // This takes no instruction but the load and the branch.
    Value *Flag = load(Builder.getInt32Ty(), Block);
    Builder.SetInsertPoint(Block);
    Builder.CreateCondBr(Builder.CreateIsNotNull(Flag), Next, Exit);
  }
  for (BasicBlock *Block : {Blocks.back(), Exit})
    if (!Block->getTerminator())
      IRBuilder<>(Block).CreateRetVoid();
}

void SliceIsolator::run(DenseMap<const Instruction *, Instruction *> &Copied) {
  createFunction();
  Builder.SetInsertPoint(Body);
  for (Instruction *I : Of) {
    Instruction *Copy = cloneWith(*I, LLVMContext::MD_nontemporal);
    for (const Use &Operand : I->operands())
      Copy->setOperand(Operand.getOperandNo(), mapOperand(Operand));
    Copies[I] = Copied[I] = Builder.Insert(Copy);
    if (any_of(I->users(),
               [&](const User *Reader) { return !Inside.contains(Reader); }))
      IRBuilder<>(Tail).CreateAlignedStore(
          Copy, Made->getArg(0), HarnessAlignment, /*isVolatile=*/true);
  }
  connectBlocks();
}

IsolatedCode::IsolatedCode(ArrayRef<Instruction *> Slice, const Loop *Around)
    : Whole(createModuleLike(*Slice.front()->getModule())) {
  SliceIsolator(Slice, Around, *Whole).run(Copies);
}

namespace {
/// Declares each global that a function names. None is thread-local, which can
/// take a pass over the module.
struct Declarer final : ValueMaterializer {
  explicit Declarer(Module &Into) : Into(Into) {}

  Value *materialize(Value *Own) override {
    if (isa<BlockAddress>(Own))
      return PoisonValue::get(Own->getType());
    auto *Global = dyn_cast<GlobalValue>(Own);
    if (!Global)
      return nullptr;
    GlobalValue *Made;
    if (auto *Signature = dyn_cast<FunctionType>(Global->getValueType())) {
      Function *Callee =
          Function::Create(Signature, GlobalValue::ExternalLinkage,
                           Global->getAddressSpace(), Global->getName(), &Into);
      if (const auto *Known = dyn_cast<Function>(Global))
        Callee->setAttributes(Known->getAttributes());
      Made = Callee;
    } else {
      auto *Variable = new GlobalVariable(
          Into, Global->getValueType(), /*isConstant=*/false,
          GlobalValue::ExternalLinkage, nullptr, Global->getName(), nullptr,
          GlobalValue::NotThreadLocal, Global->getAddressSpace());
      Variable->setAlignment(Global->getPointerAlignment(Into.getDataLayout()));
      Made = Variable;
    }
    Made->setDSOLocal(Global->isDSOLocal());
    return Made;
  }

  Module &Into;
};
} // namespace

/// Some passes cannot run twice on a function, or need more of its module:
/// those for stack objects, exceptions, `asm goto` and operand bundles.
static bool isPlain(const Instruction &I) {
  if (I.isTerminator())
    return isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(I);
  const auto *Call = dyn_cast<CallInst>(&I);
  return !isa<AllocaInst>(I) && !I.isEHPad() &&
         !(Call && Call->hasOperandBundles());
}

bool IsolatedCode::canIsolate(const Function &F) {
  return F.getInstructionCount() <= MaxFunctionSize && !F.hasGC() &&
         all_of(instructions(F), isPlain);
}

IsolatedCode::IsolatedCode(const Function &F)
    : Whole(createModuleLike(*F.getParent())) {
  Function *Made =
      Function::Create(F.getFunctionType(), GlobalValue::ExternalLinkage,
                       F.getAddressSpace(), "whole", Whole.get());
  Made->setAttributes(F.getAttributes());
  Made->setCallingConv(F.getCallingConv());

  ValueToValueMapTy Map;
  for (auto [Own, Copy] : zip_equal(F.args(), Made->args()))
    Map[&Own] = &Copy;
  for (const BasicBlock &Own : F) {
    auto *Block = BasicBlock::Create(F.getContext(), "", Made);
    Map[&Own] = Block;
    for (const Instruction &I : Own) {
      Instruction *Copy = cloneWith(
          I, {LLVMContext::MD_nontemporal, LLVMContext::MD_prof,
              LLVMContext::MD_tbaa, LLVMContext::MD_alias_scope,
              LLVMContext::MD_noalias, LLVMContext::MD_invariant_load});
      Copy->insertInto(Block, Block->end());
      Map[&I] = Copies[&I] = Copy;
    }
  }
  Declarer Globals(*Whole);
  ValueMapper Mapper(Map, RF_NoModuleLevelChanges, nullptr, &Globals);
  for (Instruction &Copy : instructions(Made))
    Mapper.remapInstruction(Copy);
}

IsolatedCode::~IsolatedCode() = default;

Function &IsolatedCode::getFunction() const { return *Whole->begin(); }

unsigned IsolatedCode::getNumBases() const {
  return getFunction().arg_size() - 1;
}

const Value *IsolatedCode::findHarness(const Function &Copy) {
  return Copy.getAttributes().hasParamAttr(0, HarnessAttribute) ? Copy.getArg(0)
                                                                : nullptr;
}

} // namespace hwfacts::codegen
