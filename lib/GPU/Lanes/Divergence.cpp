// Follows each thread's ID along data and control dependences.

#include "hwfacts/GPU/Lanes/Divergence.h"
#include "hwfacts/GPU/Types.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace hwfacts::lanes {

static bool lift(Variation &Known, Variation Level) {
  return std::exchange(Known, std::max(Known, Level)) < Level;
}

Variation Divergence::ofThreadID(gpu::Dimension Along) const {
  if (Along == gpu::Dimension::x)
    return Variation::Sure;
  return HasProduct && getWorkgroupExtents(Root)[0].value_or(1) % Lanes == 0
             ? Variation::None
             : Variation::Possible;
}

Variation Divergence::ofSource(Operation *Op) const {
  return llvm::TypeSwitch<Operation *, Variation>(Op)
      .Case<gpu::ThreadIdOp, gpu::GlobalIdOp>(
          [&](auto ID) { return ofThreadID(ID.getDimension()); })
      .Case([](gpu::LaneIdOp) { return Variation::Sure; })
      .Case<CallOpInterface, LLVM::InlineAsmOp>(
          [](auto) { return Variation::Possible; })
      .Default([&](Operation *Op) {
        if (isAtomic(Op) && !HasProduct)
          return Variation::Possible;
        // The ops of these dialects are for one lane.
        return llvm::is_contained({"amdgpu", "nvgpu", "nvvm", "rocdl", "xevm"},
                                  Op->getName().getDialectNamespace()) &&
                       llvm::none_of(Op->getResultTypes(),
                                     llvm::IsaPred<BaseMemRefType>)
                   ? Variation::Possible
                   : Variation::None;
      });
}

/// Whether \p Op divides the thread's own ID by a multiple of the lanes, which
/// is the same in all of them.
bool Divergence::isSubgroupID(Operation *Op) const {
  auto IsThreadID = [&](Value Given) {
    while (
        isa_and_present<arith::IndexCastOp, arith::IndexCastUIOp,
                        index::CastSOp, index::CastUOp>(Given.getDefiningOp()))
      Given = Given.getDefiningOp()->getOperand(0);
    auto Launch = dyn_cast<gpu::LaunchOp>(Root);
    auto ID = Given.getDefiningOp<gpu::ThreadIdOp>();
    return (ID && ID.getDimension() == gpu::Dimension::x) ||
           (Launch && Given == Launch.getThreadIds().x);
  };
  if (!HasProduct || !IsThreadID(Op->getOperand(0)))
    return false;
  if (auto Apply = dyn_cast<affine::AffineApplyOp>(Op)) {
    // The ID may occur only as a whole dividend.
    int64_t Unguarded = 0;
    Apply.getMap().walkExprs([&](AffineExpr Part) {
      auto Quotient = dyn_cast<AffineBinaryOpExpr>(Part);
      Unguarded += isa<AffineDimExpr, AffineSymbolExpr>(Part);
      Unguarded -= Part.getKind() == AffineExprKind::FloorDiv &&
                   isa<AffineDimExpr, AffineSymbolExpr>(Quotient.getLHS()) &&
                   Quotient.getRHS().isMultipleOf(Lanes);
    });
    return Op->getNumOperands() == 1 && !Unguarded;
  }
  return isa<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp, index::DivSOp,
             index::DivUOp, index::FloorDivSOp, arith::ShRSIOp, arith::ShRUIOp,
             index::ShrSOp, index::ShrUOp>(Op) &&
         getConstantIntValue(Op->getOperand(1)) && dropsLane(Op->getResult(0));
}

bool Divergence::isMultiple(OpFoldResult Number) const {
  std::optional<int64_t> Known = getConstantIntValue(Number);
  return !Known || *Known % Lanes == 0;
}

bool Divergence::dropsLane(AffineExpr Expr, affine::AffineApplyOp Apply) const {
  if (auto Binary = dyn_cast<AffineBinaryOpExpr>(Expr)) {
    auto Divisor = dyn_cast<AffineConstantExpr>(Binary.getRHS());
    return (Expr.getKind() == AffineExprKind::FloorDiv &&
            (!Divisor || Divisor.getValue() % Lanes == 0)) ||
           (dropsLane(Binary.getLHS(), Apply) &&
            dropsLane(Binary.getRHS(), Apply));
  }
  if (auto Dim = dyn_cast<AffineDimExpr>(Expr))
    return of(Apply.getDimOperands()[Dim.getPosition()]) != Variation::Sure;
  auto Symbol = dyn_cast<AffineSymbolExpr>(Expr);
  return !Symbol ||
         of(Apply.getSymbolOperands()[Symbol.getPosition()]) != Variation::Sure;
}

/// Whether \p Result is one of the usual ways to get a subgroup's ID from a
/// thread's.
bool Divergence::dropsLane(OpResult Result) const {
  Operation *Op = Result.getOwner();
  auto HasMultiple = [&] {
    return llvm::any_of(Op->getOperands(), [&](Value Operand) {
      return getConstantIntValue(Operand) && isMultiple(Operand);
    });
  };
  return llvm::TypeSwitch<Operation *, bool>(Op)
      .Case<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp, index::DivSOp,
            index::DivUOp, index::FloorDivSOp>(
          [&](auto) { return isMultiple(Op->getOperand(1)); })
      .Case<arith::ShRSIOp, arith::ShRUIOp, index::ShrSOp, index::ShrUOp>(
          [&](auto) {
            return getConstantIntValue(Op->getOperand(1)) >=
                   llvm::Log2_64(Lanes);
          })
      .Case<arith::AndIOp, index::AndOp>([&](auto) { return HasMultiple(); })
      .Case([&](arith::CmpIOp Compare) {
        return HasMultiple() &&
               Compare.getPredicate() != arith::CmpIPredicate::eq &&
               Compare.getPredicate() != arith::CmpIPredicate::ne;
      })
      .Case<arith::SubIOp, index::SubOp>([&](auto) {
        return of(Op->getOperand(0)) != Variation::None &&
               of(Op->getOperand(1)) != Variation::None;
      })
      .Case([&](affine::AffineApplyOp Apply) {
        return dropsLane(Apply.getMap().getResult(0), Apply);
      })
      .Case([&](affine::AffineDelinearizeIndexOp Split) {
        uint64_t Stride = 1;
        for (OpFoldResult Extent : llvm::drop_begin(
                 Split.getPaddedBasis(), Result.getResultNumber() + 1))
          Stride *= getConstantIntValue(Extent).value_or(Lanes);
        return Stride % Lanes == 0;
      })
      .Case<gpu::ShuffleOp, gpu::SubgroupBroadcastOp, gpu::SubgroupReduceOp,
            gpu::AllReduceOp>([](auto) { return true; })
      .Default(false);
}

void Divergence::raise(Value Given, Variation Level) {
  if (lift(Values[Given], Level))
    Pending.push_back(Given);
}

void Divergence::raiseOp(Operation *Op, Variation Level) {
  lift(Ops[Op], Level);
  // What a lane writes to its own memory comes back from there.
  if (!Op->getNumResults() || isAtomic(Op) || isa<CallOpInterface>(Op))
    for (Value Operand : Op->getOperands())
      if (isa<MemRefType>(Operand.getType()) && isPrivate(Operand, Op))
        raise(getBuffer(Operand), Level);
}

/// Lanes may take different paths through the regions of \p Op.
void Divergence::raiseControl(Operation *Op, Variation Level) {
  if (!lift(Controls[Op], Level))
    return;
  Op->walk([&](Operation *Inner) {
    lift(Controls[Inner], Level);
    raiseOp(Inner, Level);
    for (Region &Body : Inner->getRegions())
      for (Block &Part : Body)
        for (Value Argument : Part.getArguments())
          raise(Argument, Level);
    for (Value Result : Inner->getResults())
      raise(Result, Level);
  });
}

/// Lanes may leave \p From by different edges. They meet again at its immediate
/// post-dominator, if it has one.
void Divergence::raiseBranch(Block *From, Variation Level) {
  // The branch that leads here has covered all that this one would.
  if (of(*From) >= Level)
    return;
  auto *Node = PostDominators.getNode(From);
  Block *Join = Node && Node->getIDom() ? Node->getIDom()->getBlock() : nullptr;
  if (!Join && From->getParentOp() != Root)
    return raiseControl(From->getParentOp(), Level);
  llvm::SetVector<Block *> Reached(llvm::from_range, From->getSuccessors());
  for (size_t I = 0; I != Reached.size(); ++I) {
    Block *Part = Reached[I];
    for (Value Argument : Part->getArguments())
      raise(Argument, Level);
    if (Part == Join)
      continue;
    for (Operation &Op : *Part)
      raiseControl(&Op, Level);
    Reached.insert_range(Part->getSuccessors());
  }
}

void Divergence::visit(OpOperand &Use, Variation Level) {
  Operation *User = Use.getOwner();
  if (Flow.isCarried(Use)) {
    for (Value Destination : Flow.getDestinations(Use))
      raise(Destination, Level);
    return;
  }
  if (User->getNumSuccessors())
    return raiseBranch(User->getBlock(), Level);
  if (User->hasTrait<OpTrait::IsTerminator>() && User->getParentOp() == Root)
    return;
  if (User->getNumRegions() || User->hasTrait<OpTrait::IsTerminator>())
    return raiseControl(User->getNumRegions() ? User : User->getParentOp(),
                        Level);
  if (isSubgroupID(User))
    return;
  raiseOp(User, Level);
  for (OpResult Result : User->getResults())
    raise(Result,
          dropsLane(Result) ? std::min(Level, Variation::Possible) : Level);
}

Divergence::Divergence(const Kernel &Code, const Carriers &Flow)
    : Flow(Flow), Root(Code.Op), Lanes(Code.Chip->getSubgroupSize()),
      HasProduct(Root->walk([](vector::ContractionOp) {
                       return WalkResult::interrupt();
                     })
                     .wasInterrupted()) {
  if (auto Launch = dyn_cast<gpu::LaunchOp>(Root)) {
    raise(Launch.getThreadIds().x, Variation::Sure);
    raise(Launch.getThreadIds().y, ofThreadID(gpu::Dimension::y));
    raise(Launch.getThreadIds().z, ofThreadID(gpu::Dimension::z));
  }
  Root->walk([&](Operation *Op) {
    if (Variation Level = ofSource(Op); Level != Variation::None) {
      // Whether an atomic is each lane's depends on its operands alone.
      if (!isAtomic(Op))
        raiseOp(Op, Level);
      for (Value Result : Op->getResults())
        raise(Result, Level);
    }
  });
  for (size_t I = 0; I != Pending.size(); ++I)
    for (Value Given = Pending[I]; OpOperand &Use : Given.getUses())
      visit(Use, of(Given));
}

DivergentCode Divergence::collect() const {
  DivergentCode Found;
  Root->walk([&](Operation *Op) {
    if (Op == Root)
      return;
    if (of(Op) != Variation::None)
      Found.Divergent.insert(Op);
    if (of(Op) == Variation::Possible)
      Found.Unclear.insert(Op);
    if (of(*Op->getBlock()) != Variation::None)
      Found.DivergentBlocks.insert(Op->getBlock());
  });
  return Found;
}

} // namespace hwfacts::lanes
