// Finds updates in place, in one function and through calls.

#include "hwfacts/GPU/Lanes/Updates.h"
#include "hwfacts/GPU/Types.h"
#include "mlir/Analysis/CallGraph.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;

namespace hwfacts::lanes {

/// Stands for those of a callee that its caller has no value for.
constexpr BufferID UnnamedBuffer = nullptr;

/// Null unless \p Memory is a memref that the lanes that run \p User share.
static BufferID identify(Value Memory, Operation *User) {
  if (!isa<BaseMemRefType>(Memory.getType()) || isPrivate(Memory, User))
    return nullptr;
  Value Buffer = getBuffer(Memory);
  if (auto Global = Buffer.getDefiningOp<memref::GetGlobalOp>())
    return Global.getNameAttr().getAsOpaquePointer();
  return Buffer.getAsOpaquePointer();
}

void BufferUses::addWrite(BufferID Buffer, Location Place) {
  Writes.try_emplace(Buffer, Place);
  if (Reads.contains(Buffer))
    Updates.try_emplace(Buffer, Place);
}

void BufferUses::add(Operation *Op) {
  for (Value Memory : Op->getOperands())
    if (BufferID Buffer = identify(Memory, Op);
        Buffer && (isAtomic(Op) || hasEffect<MemoryEffects::Read>(Op, Memory)))
      Reads.insert(Buffer);
  for (Value Memory : Op->getOperands())
    if (BufferID Buffer = identify(Memory, Op);
        Buffer && (isAtomic(Op) || hasEffect<MemoryEffects::Write>(Op, Memory)))
      addWrite(Buffer, Op->getLoc());
}

Operation *findUpdate(Operation *Root,
                      function_ref<bool(Operation *)> Counted) {
  BufferUses Uses;
  Operation *Found = nullptr;
  Root->walk([&](Operation *Op) {
    if (Counted(Op))
      Uses.add(Op);
    if (!Uses.Updates.empty())
      Found = Op;
    return WalkResult(success(!Found));
  });
  return Found;
}

CallEffects::CallEffects(Operation *Root) {
  Root->walk([&](CallOpInterface Call) {
    Called.insert(Call.resolveCallableInTable(&Symbols));
  });
  const CallGraph Graph(Root);
  // Callees come first. Each round takes a cycle's effects one call further.
  for (auto Cycle = llvm::scc_begin(&Graph); !Cycle.isAtEnd(); ++Cycle)
    for (size_t Round = 0; Round != Cycle->size() + Cycle.hasCycle(); ++Round)
      for (const CallGraphNode *Node : *Cycle)
        if (!Node->isExternal()) {
          Region &Body = *Node->getCallableRegion();
          Summary Found = summarize(Body);
          Summaries[Body.getParentOp()] = std::move(Found);
        }
}

const CallEffects::Summary *
CallEffects::findCallee(CallOpInterface Call) const {
  auto Found = Summaries.find(Call.resolveCallableInTable(&Symbols));
  return Found == Summaries.end() ? nullptr : &Found->second;
}

void CallEffects::addCall(CallOpInterface Call, BufferUses &Uses) const {
  const Summary *Callee = findCallee(Call);
  if (!Callee)
    return;
  auto Translate = [&](BufferID Theirs) -> BufferID {
    auto Passed = Callee->Parameters.find(Theirs);
    if (Passed != Callee->Parameters.end())
      return identify(Call.getArgOperands()[Passed->second], Call);
    return Callee->Globals.contains(Theirs) ? Theirs : nullptr;
  };
  // Two of the callee's buffers may be one of ours.
  DenseMap<BufferID, unsigned> ReadAs;
  for (BufferID Theirs : Callee->Uses.Reads)
    if (BufferID Ours = Translate(Theirs))
      ++ReadAs[Ours];
  for (auto [Theirs, Place] : Callee->Uses.Writes)
    if (BufferID Ours = Translate(Theirs)) {
      if (ReadAs.lookup(Ours) > Callee->Uses.Reads.count(Theirs))
        Uses.Reads.insert(Ours);
      Uses.addWrite(Ours, Place);
    }
  Uses.Reads.insert_range(llvm::make_first_range(ReadAs));
  for (auto [Theirs, Place] : Callee->Uses.Updates)
    if (BufferID Ours = Translate(Theirs))
      Uses.Updates.try_emplace(Ours, Place);
    else if (!Callee->Parameters.contains(Theirs))
      Uses.Updates.try_emplace(UnnamedBuffer, Place);
}

CallEffects::Summary CallEffects::summarize(Region &Body) const {
  Summary Result;
  for (BlockArgument Parameter : Body.getArguments())
    if (Parameter.getArgNumber() <
        cast<CallableOpInterface>(Body.getParentOp()).getArgumentTypes().size())
      Result.Parameters[Parameter.getAsOpaquePointer()] =
          Parameter.getArgNumber();
  Body.walk([&](Operation *Op) {
    Result.TellsLanesApart |= isa<gpu::ThreadIdOp, gpu::GlobalIdOp,
                                  gpu::LaneIdOp, vector::ContractionOp>(Op) ||
                              Op->getName().getDialectNamespace() == "xegpu";
    Result.UsesGlobals |=
        isa<memref::GetGlobalOp, LLVM::AddressOfOp, gpu::DynamicSharedMemoryOp>(
            Op);
    if (auto Global = dyn_cast<memref::GetGlobalOp>(Op))
      Result.Globals.insert(Global.getNameAttr().getAsOpaquePointer());
    auto Call = dyn_cast<CallOpInterface>(Op);
    const Summary *Callee = Call ? findCallee(Call) : nullptr;
    if (!Callee)
      return Result.Uses.add(Op);
    addCall(Call, Result.Uses);
    Result.Globals.insert_range(Callee->Globals);
    Result.UsesGlobals |= Callee->UsesGlobals;
    // What it returns may be each thread's.
    Result.TellsLanesApart |= Callee->TellsLanesApart && Op->getNumResults();
  });
  if (Result.TellsLanesApart)
    Result.Uses = {};
  return Result;
}

LocationAttr CallEffects::findRepeatedUpdate(CallOpInterface Call) const {
  BufferUses Uses;
  addCall(Call, Uses);
  return Uses.Updates.empty() ? LocationAttr()
                              : LocationAttr(Uses.Updates.front().second);
}

bool CallEffects::usesGlobals(CallOpInterface Call) const {
  const Summary *Callee = findCallee(Call);
  return Callee && Callee->UsesGlobals;
}

LogicalResult checkRepeatedUpdate(Operation *Op, const DivergentCode &Kinds,
                                  const CallEffects &Calls) {
  auto Refuse = [&](StringRef Remedy) {
    return Op->emitOpError() << "would update memory once in each lane, not "
                                "once in the subgroup; "
                             << Remedy << " it first";
  };
  if (Op->getName().getDialectNamespace() == "linalg" &&
      !Kinds.Divergent.contains(Op) &&
      findUpdate(Op, [&](Operation *Inner) { return Inner == Op; }))
    return Refuse("vectorize");
  if (auto Call = dyn_cast<CallOpInterface>(Op);
      Call && Kinds.Unclear.contains(Op))
    if (LocationAttr Update = Calls.findRepeatedUpdate(Call)) {
      InFlightDiagnostic Report = Refuse("inline");
      Report.attachNote(Location(Update)) << "the update is here";
      return Report;
    }
  return success();
}

} // namespace hwfacts::lanes
