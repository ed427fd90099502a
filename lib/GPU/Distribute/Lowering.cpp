// Hands out contractions and transfers, and refuses what no lane can copy.

#include "hwfacts/GPU/Distribute/Lowering.h"
#include "hwfacts/GPU/Types.h"

using namespace mlir;
using namespace hwfacts::uarch;

namespace hwfacts::distribute {

Lowering::Lowering(const Kernel &Code, const Uniformity &Kinds,
                   const Plan &Layouts, const Router &Routes,
                   const lanes::CallEffects &Calls)
    : lanes::Lowering(Code, Layouts,
                      {Code.Chip->getSubgroupSize(),
                       lanes::Vendor::of(*Code.Chip).shufflesOnlyWords()}),
      Maker(lanes::Vendor::of(*Code.Chip)), Kinds(Kinds), Layouts(Layouts),
      Routes(Routes), Calls(Calls),
      UnclearUpdate(lanes::findUpdate(Code.Op, [&](Operation *Op) {
        return Kinds.Unclear.contains(Op) && Kinds.Divergent.contains(Op);
      })) {}

LogicalResult Lowering::lowerAnchor(Operation *Op) {
  if (isa<vector::ContractionOp>(Op)) {
    lowerProduct(Op);
    return success();
  }
  Transfer Access(Op);
  if (Access.isStore()) {
    lowerTransfer(Access, Layouts.getLayout(Op));
    return success();
  }
  for (const LaneLayout &Layout : Layouts.getUses(Access.Data)) {
    lanes::LanePart Part = lowerTransfer(Access, Layout);
    Held[Access.Data].push_back(std::move(Part));
  }
  return success();
}

LogicalResult Lowering::checkCopy(Operation *Op) {
  if (Op->getName().getDialectNamespace() == "xegpu")
    return Op->emitOpError()
           << "is for hwfacts-xegpu-to-xevm, in a kernel of the vector dialect";
  if (Kinds.hasSharedVectors(Op) && !isa<CallOpInterface>(Op) &&
      !Op->getNumRegions() && !Op->hasTrait<OpTrait::IsTerminator>() &&
      llvm::any_of(Op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
    return Op->emitOpError()
           << "cannot be split among lanes; use a transfer, a load, a store, a "
              "gather or a scatter";
  if (isAtomic(Op) && Kinds.HasThreadCode && !Kinds.Divergent.contains(Op))
    return Op->emitOpError()
           << "may be meant for each thread or once for the subgroup, as the "
              "kernel has code "
              "for both; put it under a condition on the thread's ID";
  if (Op == UnclearUpdate || (isAtomic(Op) && Kinds.Unclear.contains(Op)))
    return Op->emitOpError()
           << "may be meant for each thread or once for the subgroup, as it "
              "depends on a value that lanes may or may not share; use "
              "gpu.subgroup_id, or a condition on the thread's ID";
  if (failed(lanes::checkRepeatedUpdate(Op, Kinds, Calls)))
    return failure();
  return lanes::Lowering::checkCopy(Op);
}

} // namespace hwfacts::distribute
