// Gives contractions and transfers their layouts.

#include "hwfacts/GPU/Distribute/Plan.h"
#include "hwfacts/GPU/Checks.h"
#include "hwfacts/GPU/Types.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace hwfacts::uarch;
using namespace hwfacts::lanes;

namespace hwfacts::distribute {

/// How far a product looks for its loads and stores, and along how many
/// branches at each op. Both keep the pass linear.
constexpr unsigned MaxDepth = 8, MaxBranches = 2;
/// The most instructions that one contraction becomes.
constexpr int64_t MaxInstructions = 1 << 16;
/// A guess at the steps of a loop.
constexpr int64_t TripCount = 8;
/// An element that moves between lanes takes a shuffle and a select, at the
/// least.
constexpr int64_t MoveCost = 2;
/// The run in a layout that no access has a say in: 16 bytes of f32.
constexpr int64_t DefaultRun = 4;

Plan::Plan(const Kernel &Code, const Uniformity &Kinds,
           const TypesOfProducts &Types, const Router &Routes)
    : lanes::Plan(Code), Types(Types), Routes(Routes) {
  PerLane = Kinds.PerLane;
}

AnchorKind Plan::getAnchorKind(Operation *Op) const {
  if (Types.contains(Op))
    return AnchorKind::Product;
  auto IsShared = [&](Value Given) { return isShared(Given); };
  if (!Transfer::isTransfer(Op))
    return AnchorKind::None;
  if (Op->getNumResults())
    return IsShared(Op->getResult(0)) ? AnchorKind::Other : AnchorKind::None;
  return llvm::any_of(Op->getOperands(), IsShared) ? AnchorKind::Store
                                                   : AnchorKind::None;
}

LaneLayout Plan::getDefaultLayout(Shape Extents) const {
  // Blocks give each lane a column.
  return spread(Extents, Chip.getSubgroupSize(), Chip.Surface ? 1 : DefaultRun);
}

const Cover *Plan::findCarriedCover(Value Leader) const {
  for (Value Source : getSources(Leader))
    if (auto Found = Covers.find(Source.getDefiningOp()); Found != Covers.end())
      return &Found->second;
  return nullptr;
}

void Plan::visit(Operation *Op) {
  AnchorKind Kind = getAnchorKind(Op);
  if (Kind == AnchorKind::Product)
    Candidates[Op] =
        getCovers(Chip, *Contraction::match(cast<vector::ContractionOp>(Op)),
                  Types.at(Op));
  if (Kind != AnchorKind::Other && Kind != AnchorKind::Store)
    return;
  Transfer Access(Op);
  MemRefType Memory = Access.getMemoryType();
  Failed |=
      failed(getLaneCap(Op, Chip, Access.Direction,
                        getAddressSpace(Memory).value_or(AddressSpace::Global),
                        Memory.getElementType()));
  if (!Access.isStore())
    Free.insert(Access.Data);
}

/// How often an op in \p Place runs, roughly.
static int64_t weigh(Block *Place) {
  int64_t Weight = 1;
  Operation *Around = Place->getParentOp();
  for (unsigned Depth = 0; Around && Depth != MaxDepth;
       ++Depth, Around = Around->getParentOp())
    if (isa<LoopLikeOpInterface>(Around))
      Weight *= TripCount;
  return Weight;
}

/// For each of its elements, a lane exchanges every register that some lane
/// needs for it.
static int64_t priceExchange(Value Vector, const LaneLayout &From,
                             const LaneLayout &To) {
  if (haveSameOwners(From, To))
    return 0;
  int64_t Exchanges = 1;
  for (auto [Old, New, Extent] :
       llvm::zip_equal(From, To, getExtents(Vector))) {
    llvm::SmallDenseSet<int64_t, 16> Registers;
    for (int64_t Position = 0; Position != New.Lanes; ++Position)
      Registers.insert(Old.toLocal(Position * New.Data));
    Exchanges *= New.countHeld(Extent) * Registers.size();
  }
  return weigh(Vector.getParentBlock()) * MoveCost * Exchanges;
}

int64_t Plan::priceProduct(Operation *Product, const LaneLayout &Layout) const {
  int64_t Least = INT64_MAX;
  for (Cover Tried : Candidates.at(Product)) {
    Tried.approach(Layout);
    Least = std::min(Least, priceExchange(Product->getResult(0),
                                          Tried.getLayout(2), Layout));
    if (!Least)
      break;
  }
  return Least;
}

std::optional<int64_t> Plan::priceMoving(Value Vector, const LaneLayout &Layout,
                                         bool IsMade) const {
  ArrayRef<LaneLayout> Known = getUses(Vector);
  if (llvm::any_of(Known, [&](const LaneLayout &Other) {
        return haveSameOwners(Other, Layout);
      }))
    return 0;
  if (Known.empty() || isFree(Vector))
    return std::nullopt;
  return IsMade ? priceExchange(Vector, Layout, Known[0])
                : priceExchange(Vector, Known[0], Layout);
}

int64_t Plan::priceMaking(Value Vector, const LaneLayout &Layout,
                          unsigned Depth) const {
  if (std::optional<int64_t> Cost =
          priceMoving(Vector, Layout, /*IsMade=*/false))
    return *Cost;
  Operation *Op = Vector.getDefiningOp();
  if (Candidates.contains(Op))
    return priceProduct(Op, Layout);
  if (Op && getAnchorKind(Op) == AnchorKind::Other)
    return weigh(Op->getBlock()) *
           Routes.getBestRoute(Transfer(Op), Layout).Cost;
  if (Depth >= MaxDepth)
    return 0;

  SmallVector<std::pair<Value, LaneLayout>, MaxBranches> Inputs;
  if (getCarriers().isCarried(Vector)) {
    for (Value Source : getSources(Vector).take_front(MaxBranches))
      Inputs.emplace_back(Source, Layout);
  } else if (Op &&
             llvm::is_contained({VectorOpKind::Elementwise, VectorOpKind::Move,
                                 VectorOpKind::BitCast},
                                classify(Op))) {
    for (OpOperand &Operand : Op->getOpOperands())
      if (isShared(Operand.get()) && Inputs.size() != MaxBranches)
        Inputs.emplace_back(Operand.get(), getOperandLayout(Operand, Layout));
  }
  int64_t Cost = 0;
  for (const auto &[Input, Needed] : Inputs)
    Cost += priceMaking(Input, Needed, Depth + Inputs.size());
  return Cost;
}

int64_t Plan::priceUsing(Value Vector, const LaneLayout &Layout,
                         unsigned Depth) const {
  if (std::optional<int64_t> Cost =
          priceMoving(Vector, Layout, /*IsMade=*/true))
    return *Cost;
  if (Depth >= MaxDepth)
    return 0;
  SmallVector<std::pair<Value, LaneLayout>, MaxBranches> Outputs;
  unsigned Seen = 0;
  for (OpOperand &Use : Vector.getUses()) {
    if (Seen++ == MaxBranches)
      break;
    Operation *User = Use.getOwner();
    if (getAnchorKind(User) == AnchorKind::Store)
      return weigh(User->getBlock()) *
             Routes.getBestRoute(Transfer(User), Layout).Cost;
    if (getCarriers().isCarried(Use)) {
      // Within a loop the sum only comes round again.
      for (Value Destination : getCarriers().getDestinations(Use))
        if (isa<OpResult>(Destination) && Outputs.size() != MaxBranches)
          Outputs.emplace_back(Destination, Layout);
    } else if (llvm::is_contained(
                   {VectorOpKind::Elementwise, VectorOpKind::Move},
                   classify(User)) &&
               isShared(User->getResult(0))) {
      if (std::optional<LaneLayout> Next = pushForward(Use, Layout))
        Outputs.emplace_back(User->getResult(0), std::move(*Next));
    }
  }
  int64_t Cost = 0;
  for (const auto &[Output, Given] : Outputs)
    Cost = std::max(Cost, priceUsing(Output, Given, Depth + Outputs.size()));
  return Cost;
}

void Plan::placeProduct(vector::ContractionOp Op) {
  SmallVector<Cover, 0> Possible = std::move(Candidates[Op]);
  Candidates.erase(Op);
  Cover Chosen =
      chooseCover(std::move(Possible), weigh(Op->getBlock()),
                  [&](unsigned Operand, const LaneLayout &Layout) {
                    return priceMaking(Op->getOperand(Operand), Layout, 0) +
                           (Operand == 2 ? priceUsing(Op, Layout, 0) : 0);
                  });
  if (Chosen.countInstructions() > MaxInstructions) {
    Op.emitOpError() << "would become more than " << MaxInstructions
                     << " instructions; tile it with a loop first";
    Failed = true;
  }
  for (unsigned Operand = 0; Operand != 3; ++Operand)
    use(Op->getOperand(Operand), Chosen.getLayout(Operand));
  Offers[Op] = Chosen.getLayout(2);
  Covers.try_emplace(Op, std::move(Chosen));
}

void Plan::place(Operation *Anchor, const LaneLayout *Wanted) {
  if (auto Product = dyn_cast<vector::ContractionOp>(Anchor))
    return placeProduct(Product);
  Transfer Access(Anchor);
  if (Access.isStore()) {
    const LaneLayout *Offer = findOffer(Access.Data);
    // Each lane's own memory must get the whole vector.
    Wanted = &(Layouts[Anchor] = isPrivate(Access.Memory, Access.Op)
                                     ? LaneLayout(Access.Dims.size())
                                 : Offer ? *Offer
                                         : Routes.chooseLayout(Access));
    use(Access.Data, *Wanted);
  }
  for (Value Operand : {Access.Mask, Access.Offsets, Access.Padding})
    if (Wanted && Operand)
      use(Operand, *Wanted);
}

std::optional<lanes::Footprint> Plan::getFootprint(Operation *Anchor) const {
  if (!Transfer::isTransfer(Anchor))
    return std::nullopt;
  Transfer Access(Anchor);
  if (isPrivate(Access.Memory, Anchor))
    return std::nullopt;
  auto Result = lanes::Footprint::of(Access.Memory, Access.isStore());
  if (Access.Offsets)
    return Result;
  Result.Frame = {Access.Memory.getAsOpaquePointer()};
  for (OpFoldResult Index : Access.Indices)
    Result.Box.push_back(lanes::Interval::from(Index, 1));
  ArrayRef<LaneLayout> Used =
      Access.isStore() ? getLayout(Anchor) : getUses(Access.Data);
  if (Used.size() == 1 && countLanes(Used[0]) == Chip.getSubgroupSize())
    Result.Owners.resize(Result.Box.size());
  for (auto [I, Along] : llvm::enumerate(Access.Dims)) {
    Result.Box[*Along.Walked].Size = Along.Limit;
    if (!Result.Owners.empty())
      Result.Owners[*Along.Walked] = Used[0][I];
  }
  return Result;
}

} // namespace hwfacts::distribute
