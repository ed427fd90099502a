// Describes memory and indices for the search for hazards.

#include "hwfacts/GPU/Lanes/Footprint.h"
#include "hwfacts/GPU/Types.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace hwfacts::lanes {

Interval Interval::from(OpFoldResult Start, int64_t Size) {
  if (std::optional<int64_t> Known = getConstantIntValue(Start))
    return {nullptr, *Known, Size};
  if (auto Sum = cast<Value>(Start).getDefiningOp<arith::AddIOp>())
    if (std::optional<int64_t> Known = getConstantIntValue(Sum.getRhs()))
      return {Sum.getLhs(), *Known, Size};
  return {cast<Value>(Start), 0, Size};
}

Footprint Footprint::of(Value Memory, bool Writes) {
  if (!isa<BaseMemRefType>(Memory.getType()))
    return {.Writes = Writes};
  Value Buffer = getBuffer(Memory);
  return {Buffer, getAddressSpace(cast<BaseMemRefType>(Buffer.getType())),
          Writes};
}

} // namespace hwfacts::lanes
