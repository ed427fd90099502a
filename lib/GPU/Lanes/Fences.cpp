// Finds the hazards between the accesses of different lanes.

#include "hwfacts/GPU/Lanes/Fences.h"
#include "hwfacts/GPU/Types.h"
#include "hwfacts/GPU/Vendors/Vendor.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include <set>

using namespace mlir;
using namespace hwfacts::uarch;

namespace hwfacts::lanes {

/// Past this many accesses with no fence, only their buffers are remembered.
constexpr size_t MaxRemembered = 64;

namespace {
/// The accesses since the last fence.
using Unordered = SmallVector<Footprint, 0>;

class FenceInserter {
public:
  FenceInserter(const Kernel &Code, const DivergentCode &Kinds,
                const Plan &Layouts, const CallEffects &Calls)
      : Chip(*Code.Chip), Kinds(Kinds), Layouts(Layouts), Calls(Calls),
        Callee(Calls.isCalled(Code.Op) ? Code.Op : nullptr) {}

  /// Adds what \p Body accesses to \p All.
  void visit(Region &Body, Unordered &Open, Unordered &All);

private:
  void describe(Operation *Op, Unordered &Accesses) const;
  bool holdsAnchor(Operation &Op) const;
  bool mayHoldFence(Operation *Op) const;
  bool mayHoldFence(Block &Part) const;
  void visit(Operation *Op, Unordered &Open, Unordered &All);
  void endBlock(Block &Part, Unordered &Open, const Unordered &All);
  void fenceBefore(Operation *Op, Unordered &Open);

  const GPU &Chip;
  const DivergentCode &Kinds;
  const Plan &Layouts;
  const CallEffects &Calls;
  /// The function, if something calls it.
  Operation *Callee;
};
} // namespace

/// Whether no other value of the kernel is a buffer that overlaps it.
static bool isDeclared(Value Buffer) {
  if (auto Function =
          dyn_cast<gpu::GPUFuncOp>(Buffer.getParentBlock()->getParentOp());
      Function &&
      llvm::is_contained(Function.getWorkgroupAttributions(), Buffer))
    return true;
  return isa_and_present<memref::AllocOp, memref::AllocaOp>(
      Buffer.getDefiningOp());
}

static bool isArgument(Value Buffer) {
  auto Argument = dyn_cast<BlockArgument>(Buffer);
  return Argument && Argument.getOwner()->isEntryBlock() &&
         isa<FunctionOpInterface>(Argument.getOwner()->getParentOp());
}

static bool conflict(const Footprint &Earlier, const Footprint &Later) {
  if (!Earlier.Writes && !Later.Writes)
    return false;
  // What threads do to each other is for their author to order.
  if (Earlier.IsThreadCode && Later.IsThreadCode)
    return false;
  if (Earlier.Space && Later.Space && Earlier.Space != Later.Space)
    return false;
  if (!Earlier.Buffer || !Later.Buffer)
    return true;
  if (Earlier.Buffer != Later.Buffer) {
    auto IsRoot = [](Value Buffer) {
      return isDeclared(Buffer) || isArgument(Buffer);
    };
    // A caller may pass one buffer twice.
    return !IsRoot(Earlier.Buffer) || !IsRoot(Later.Buffer) ||
           (!isDeclared(Earlier.Buffer) && !isDeclared(Later.Buffer));
  }
  if (Earlier.Frame.empty() || Earlier.Frame != Later.Frame)
    return true;
  for (auto [A, B] : llvm::zip_equal(Earlier.Box, Later.Box))
    if (int64_t Distance; A.Base == B.Base &&
                          !llvm::SubOverflow(B.Offset, A.Offset, Distance) &&
                          (Distance >= A.Size || Distance <= -B.Size))
      return false;
  return Earlier.Box != Later.Box || Earlier.Owners.empty() ||
         !haveSameOwners(Earlier.Owners, Later.Owners);
}

static bool conflict(ArrayRef<Footprint> Earlier, ArrayRef<Footprint> Later) {
  return llvm::any_of(Earlier, [&](const Footprint &First) {
    return llvm::any_of(Later, [&](const Footprint &Second) {
      return conflict(First, Second);
    });
  });
}

/// Keeps of \p Accesses only which buffers they read and which they write.
static void summarize(Unordered &Accesses) {
  std::set<std::tuple<void *, std::optional<AddressSpace>, bool, bool>> Seen;
  llvm::erase_if(Accesses, [&](const Footprint &Access) {
    return !Seen.emplace(Access.Buffer.getAsOpaquePointer(), Access.Space,
                         Access.Writes, Access.IsThreadCode)
                .second;
  });
  for (Footprint &Access : Accesses)
    Access.Frame.clear();
  if (Accesses.size() > MaxRemembered / 2)
    Accesses = {{.Writes = llvm::any_of(Accesses, [](const Footprint &Access) {
                   return Access.Writes;
                 })}};
}

static void remember(Unordered &Accesses, ArrayRef<Footprint> More) {
  llvm::append_range(Accesses, More);
  if (Accesses.size() > MaxRemembered)
    summarize(Accesses);
}

/// Adds what \p Op accesses itself, apart from its regions.
void FenceInserter::describe(Operation *Op, Unordered &Accesses) const {
  if (Layouts.getAnchorKind(Op) != AnchorKind::None) {
    if (std::optional<Footprint> Access = Layouts.getFootprint(Op))
      Accesses.push_back(std::move(*Access));
    return;
  }
  // XeGPU's descriptors are the other shaped types.
  auto IsMemory = [](Value Operand) {
    return isa<ShapedType, LLVM::LLVMPointerType>(Operand.getType()) &&
           !isa<VectorType, TensorType>(Operand.getType());
  };
  if (auto Call = dyn_cast<CallOpInterface>(Op)) {
    if (llvm::any_of(Op->getOperands(), IsMemory) || Calls.usesGlobals(Call))
      Accesses.push_back(Footprint::ofAnything());
    return;
  }
  for (Value Memory : llvm::make_filter_range(Op->getOperands(), IsMemory)) {
    bool IsMemRef = isa<BaseMemRefType>(Memory.getType());
    if (IsMemRef && isPrivate(Memory, Op))
      continue;
    Footprint Access = Footprint::of(Memory, /*Writes=*/false);
    Access.IsThreadCode = Kinds.isThreadCode(Op);
    if (isAtomic(Op) || hasEffect<MemoryEffects::Read>(Op, Memory))
      Accesses.push_back(Access);
    Access.Writes = true;
    if (isAtomic(Op) || hasEffect<MemoryEffects::Write>(Op, Memory))
      Accesses.push_back(Access);
  }
}

/// Whether there is an op in \p Op that all lanes have to run together.
bool FenceInserter::holdsAnchor(Operation &Op) const {
  return Op
      .walk([&](Operation *Inner) {
        return WalkResult(
            success(Layouts.getAnchorKind(Inner) == AnchorKind::None));
      })
      .wasInterrupted();
}

/// A fence needs every lane.
bool FenceInserter::mayHoldFence(Operation *Op) const {
  return Op->getNumRegions() && !isAtomic(Op) &&
         Op->getName().getDialectNamespace() != "linalg" &&
         (!Kinds.Divergent.contains(Op) || holdsAnchor(*Op));
}

bool FenceInserter::mayHoldFence(Block &Part) const {
  return Part.isEntryBlock() || !Kinds.DivergentBlocks.contains(&Part) ||
         llvm::any_of(Part, [&](Operation &Op) { return holdsAnchor(Op); });
}

void FenceInserter::fenceBefore(Operation *Op, Unordered &Open) {
  ImplicitLocOpBuilder Builder(Op->getLoc(), Op);
  Vendor::of(Chip).createFence(Builder);
  Open.clear();
}

void FenceInserter::visit(Operation *Op, Unordered &Open, Unordered &All) {
  if (isa<gpu::BarrierOp>(Op))
    return Open.clear();
  if (mayHoldFence(Op)) {
    // Any region may be skipped, or follow another.
    for (Region &Body : Op->getRegions()) {
      Unordered Within = Open, Accessed;
      visit(Body, Within, Accessed);
      remember(All, Accessed);
      if (!Accessed.empty())
        remember(Open, Within);
    }
    return;
  }
  Unordered Accesses;
  Op->walk([&](Operation *Inner) { describe(Inner, Accesses); });
  if (conflict(Open, Accesses))
    fenceBefore(Op, Open);
  remember(Open, Accesses);
  remember(All, Accesses);
}

void FenceInserter::endBlock(Block &Part, Unordered &Open,
                             const Unordered &All) {
  if (Part.empty() || Open.empty())
    return;
  Operation *Parent = Part.getParentOp();
  // The indices change from one step of a loop to the next.
  Unordered Next = All;
  summarize(Next);
  if (Part.getNumSuccessors() || (Parent == Callee && !All.empty()) ||
      (isa<LoopLikeOpInterface>(Parent) &&
       (Parent->getNumRegions() > 1 || conflict(Open, Next))))
    fenceBefore(&Part.back(), Open);
}

/// No access stays open across a branch that all lanes come to. Those in the
/// blocks that only some lanes run are open wherever the lanes meet again.
void FenceInserter::visit(Region &Body, Unordered &Open, Unordered &All) {
  DenseSet<Block *> Apart;
  Unordered MadeApart;
  for (Block &Part : Body) {
    if (mayHoldFence(Part))
      continue;
    Apart.insert(&Part);
    Part.walk([&](Operation *Op) { describe(Op, MadeApart); });
    summarize(MadeApart);
  }
  remember(All, MadeApart);

  Unordered AtExits;
  for (Block &Part : Body) {
    Unordered Within;
    if (Part.isEntryBlock())
      Within = Open;
    else if (Apart.contains(&Part) ||
             llvm::any_of(Part.getPredecessors(),
                          [&](Block *From) { return Apart.contains(From); }))
      Within = MadeApart;
    if (!Apart.contains(&Part)) {
      for (Operation &Op : Part)
        visit(&Op, Within, All);
      endBlock(Part, Within, All);
    }
    if (Part.hasNoSuccessors())
      remember(AtExits, Within);
  }
  if (!Body.empty())
    Open = std::move(AtExits);
}

void insertFences(const Kernel &Code, const DivergentCode &Kinds,
                  const Plan &Layouts, const CallEffects &Calls) {
  Unordered Open, All;
  if (Calls.isCalled(Code.Op))
    Open.push_back(Footprint::ofAnything());
  FenceInserter(Code, Kinds, Layouts, Calls)
      .visit(Code.Op->getRegion(0), Open, All);
}

} // namespace hwfacts::lanes
