// Sorts a kernel's vectors into the subgroup's and each lane's.

#include "hwfacts/GPU/Distribute/Uniformity.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using hwfacts::lanes::Variation;

namespace hwfacts::distribute {

static bool isVector(Value Given) { return isa<VectorType>(Given.getType()); }

bool Uniformity::hasSharedVectors(Operation *Op) const {
  auto IsShared = [&](Value Given) {
    return isVector(Given) && !PerLane.contains(Given);
  };
  return llvm::any_of(Op->getResults(), IsShared) ||
         llvm::any_of(Op->getOperands(), IsShared);
}

/// Leaves \p Vector to one kind of its uses, and gives the other copies. The
/// subgroup's copy is made within \p Root, where it can have any layout.
static void separate(Operation *Root, Value Vector,
                     ArrayRef<OpOperand *> Shared, ArrayRef<OpOperand *> Own,
                     DenseSet<Value> &PerLane) {
  Operation *Maker = Vector.getDefiningOp();
  bool IsWithin = Root->isAncestor(Maker);
  if (IsWithin && Own.empty())
    return;
  PerLane.insert(Vector);
  if (Shared.empty())
    return;
  OpBuilder Builder =
      IsWithin ? OpBuilder(Maker) : OpBuilder(Root->getRegion(0));
  Value Copy = Builder.clone(*Maker)->getResult(0);
  for (OpOperand *Use : Shared)
    Use->set(Copy);
}

FailureOr<Uniformity> Uniformity::analyze(const Kernel &Code) {
  Carriers Flow(Code.Op);
  lanes::Divergence Varies(Code, Flow);
  SmallVector<Operation *> Ops;
  Code.Op->walk([&](Operation *Op) {
    if (Op != Code.Op)
      Ops.push_back(Op);
  });

  // A vector that comes from uniform scalars alone can be made once for each
  // kind.
  auto IsRemade = [&](Value Vector) {
    Operation *Op = Vector.getDefiningOp();
    return Op && Varies.of(Vector) == Variation::None &&
           Op->getNumResults() == 1 && !Op->getNumRegions() && isPure(Op) &&
           llvm::none_of(Op->getOperands(), isVector);
  };
  // Each op links its vectors to each other and to itself, and control flow
  // links only those that it passes on.
  llvm::EquivalenceClasses<const void *> Linked;
  auto Link = [&](const void *Node, Value Vector) {
    if (isVector(Vector) && !IsRemade(Vector))
      Linked.unionSets(Node, Vector.getAsOpaquePointer());
  };
  SmallVector<Value> Vectors;
  for (Operation *Op : Ops) {
    Linked.insert(Op);
    if (isa<vector::YieldOp>(Op))
      Linked.unionSets(Op, Op->getParentOp());
    if (auto Masking = dyn_cast<vector::MaskOp>(Op->getParentOp()))
      Linked.unionSets(Op, Masking);
    for (OpOperand &Operand : Op->getOpOperands()) {
      if (!isVector(Operand.get()))
        continue;
      Vectors.push_back(Operand.get());
      Link(Flow.isCarried(Operand)
               ? Flow.getLeader(Operand).getAsOpaquePointer()
               : Op,
           Operand.get());
    }
    for (Value Result : llvm::make_filter_range(Op->getResults(), isVector)) {
      Vectors.push_back(Result);
      if (!Flow.isCarried(Result))
        Link(Op, Result);
    }
    for (Region &Body : Op->getRegions())
      for (Block &Part : Body)
        llvm::copy_if(Part.getArguments(), std::back_inserter(Vectors),
                      isVector);
  }
  for (Value Vector : Vectors)
    Link((Flow.isCarried(Vector) ? Flow.getLeader(Vector) : Vector)
             .getAsOpaquePointer(),
         Vector);
  auto ClassOf = [&](const void *Node) {
    return Linked.getOrInsertLeaderValue(Node);
  };

  DenseMap<const void *, Operation *> Products;
  DenseSet<const void *> Varying;
  Uniformity Result = {Varies.collect()};
  for (Operation *Op : Ops) {
    if (isa<vector::ContractionOp>(Op))
      Products.try_emplace(ClassOf(Op), Op);
    if (Varies.of(Op) != Variation::None)
      Varying.insert(ClassOf(Op));
  }
  for (Value Vector : Vectors)
    if (Varies.of(Vector) != Variation::None)
      Varying.insert(ClassOf(Vector.getAsOpaquePointer()));
  auto IsPerLane = [&](const void *Node) {
    return Varying.contains(ClassOf(Node)) && !Products.contains(ClassOf(Node));
  };
  for (Value Vector : Vectors)
    if (IsPerLane(Vector.getAsOpaquePointer()))
      Result.PerLane.insert(Vector);

  // Those by the subgroup's code, and those by each lane's.
  llvm::MapVector<Value, std::array<SmallVector<OpOperand *>, 2>> UsesOfRemade;
  for (Operation *Op : Ops) {
    Operation *Product = Products.lookup(ClassOf(Op));
    if (Product && Varies.of(Op) == Variation::Sure) {
      InFlightDiagnostic Report = Op->emitOpError()
                                  << "belongs to a product of the whole "
                                     "subgroup, but depends on the ID "
                                     "of each thread; use gpu.subgroup_id";
      Report.attachNote(Product->getLoc()) << "the product is here";
      return Report;
    }
    Result.HasThreadCode |=
        Varies.of(Op) == Variation::Sure &&
        llvm::any_of(Op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
    if (Product)
      Result.Divergent.erase(Op);
    for (OpOperand &Operand : Op->getOpOperands())
      if (isVector(Operand.get()) && IsRemade(Operand.get()))
        UsesOfRemade[Operand.get()][IsPerLane(Flow.isCarried(Operand)
                                                  ? Flow.getLeader(Operand)
                                                        .getAsOpaquePointer()
                                                  : Op)]
            .push_back(&Operand);
  }
  for (auto &[Vector, Uses] : UsesOfRemade)
    separate(Code.Op, Vector, Uses[false], Uses[true], Result.PerLane);
  return Result;
}

} // namespace hwfacts::distribute
