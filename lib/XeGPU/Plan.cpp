// Gives XeGPU ops their instructions and layouts.

#include "hwfacts/XeGPU/Plan.h"
#include "hwfacts/GPU/Types.h"
#include "hwfacts/XeGPU/Corner.h"

using namespace mlir;
using namespace hwfacts::uarch;
using hwfacts::lanes::AnchorKind;

namespace hwfacts::xe {

AnchorKind Plan::getAnchorKind(Operation *Op) const {
  if (isa<xegpu::StoreNdOp, xegpu::StoreScatterOp, xegpu::StoreMatrixOp,
          xegpu::PrefetchOp, xegpu::AtomicRMWOp>(Op))
    return AnchorKind::Store;
  return isXeGPUOp(Op) && !isa<xegpu::ConvertLayoutOp>(Op) ? AnchorKind::Other
                                                           : AnchorKind::None;
}

lanes::VectorOpKind Plan::classify(Operation *Op) const {
  return isa<xegpu::ConvertLayoutOp>(Op) ? lanes::VectorOpKind::Move
                                         : lanes::Plan::classify(Op);
}

bool Plan::fits(Type Type) const {
  auto Tile = dyn_cast<xegpu::TensorDescType>(Type);
  if (!Tile)
    return lanes::Plan::fits(Type);
  return lanes::isWithinLimit(
      Tile, Tile.isScattered()
                ? 1
                : Tile.getEncodingOfType<xegpu::BlockTensorDescAttr>()
                      .getArrayLength()
                      .getInt());
}

const BlockTile *Plan::findTile(const BlockAccess &Access) const {
  auto Found = Blocks.find(Access.Op);
  return Found == Blocks.end() ? nullptr : &Found->second;
}

const Misfit *Plan::findMisfit(Operation *Op) const {
  auto Found = Unfit.find({Op, &Chip});
  return Found == Unfit.end() ? nullptr : &Found->second;
}

void Plan::readGivenLayouts(Operation *Op) {
  auto Read = [&](Attribute Place, Value Vector) -> std::optional<LaneLayout> {
    FailureOr<GivenLayout> Given =
        readLayout(Op, Place, getExtents(Vector), Chip.getSubgroupSize());
    Failed |= failed(Given);
    return failed(Given) ? std::nullopt : Given->Lanes;
  };
  auto Convert = dyn_cast<xegpu::ConvertLayoutOp>(Op);
  if (Convert)
    if (auto Input = Read(Convert.getInputLayout(), Convert.getSource()))
      Layouts[Op] = *Input;
  for (OpResult Result : Op->getResults()) {
    if (!isShared(Result))
      continue;
    if (std::optional<LaneLayout> Layout =
            Read(Convert ? Convert.getTargetLayout()
                         : Op->getDiscardableAttr(getLayoutName(Result)),
                 Result)) {
      use(Result, *Layout);
      Offers[Result] = *Layout;
    }
  }
}

/// `dpas` has one layout for each shape, so it need not wait for its users.
void Plan::visit(Operation *Op) {
  if (auto Dpas = dyn_cast<xegpu::DpasOp>(Op))
    placeProduct(Dpas);
  else if (!BlockAccess::match(Op) && !ScatteredAccess::match(Op))
    readGivenLayouts(Op);
}

void Plan::placeProduct(xegpu::DpasOp Op) {
  if (isLaneLevel(Op))
    return;
  FailureOr<DpasTile> Tile = chooseDpas(Op, Chip);
  Failed |= failed(Tile);
  if (failed(Tile))
    return;
  use(Op.getLhs(), Tile->A);
  use(Op.getRhs(), getRhsLayout(Op, *Tile));
  if (Op.getAcc())
    use(Op.getAcc(), Tile->Sum);
  Offers[Op] = Tile->Sum;
  Products.try_emplace(Op, std::move(*Tile));
}

void Plan::placeBlock(const BlockAccess &Access, const LaneLayout *Wanted) {
  if (Access.isLaneLevel())
    return;
  if (Access.Kind == BlockOp::Store)
    Wanted = findOffer(Access.Data);
  LaneLayout OfTile = Wanted ? Access.toTile(*Wanted) : LaneLayout();
  FailureOr<GivenLayout> Given = Access.readGiven(Chip);
  Failed |= failed(Given);
  if (failed(Given))
    return;
  std::optional<BlockTile> Tile =
      findMisfit(Access.Op)
          ? std::nullopt
          : Access.choose(Chip, *Given, Wanted ? &OfTile : nullptr);
  const LaneLayout &Layout =
      Tile
          ? Blocks.try_emplace(Access.Op, std::move(*Tile)).first->second.Layout
          : Layouts[Access.Op] = Given->Lanes ? *Given->Lanes
                                 : Wanted
                                     ? OfTile
                                     : lanes::spread(Access.getTileShape(),
                                                     Chip.getSubgroupSize(), 1);
  if (Access.Kind == BlockOp::Store)
    use(Access.Data, Layout);
}

void Plan::placeScattered(const ScatteredAccess &Access,
                          const LaneLayout *Wanted) {
  if (Access.isLaneLevel())
    return;
  FailureOr<LaneLayout> Layout = Access.choose(Chip, Wanted);
  Failed |= failed(Layout);
  if (failed(Layout))
    return;
  if (Access.Direction == Access::Store)
    use(Access.Data, *Layout);
  if (Access.Offsets) {
    use(Access.Offsets, Access.getOffsetLayout(*Layout));
    use(Access.Mask, Access.getOffsetLayout(*Layout));
  }
  Layouts[Access.Op] = std::move(*Layout);
}

void Plan::place(Operation *Anchor, const LaneLayout *Wanted) {
  if (std::optional<BlockAccess> Block = BlockAccess::match(Anchor))
    return placeBlock(*Block, Wanted);
  if (std::optional<ScatteredAccess> Access = ScatteredAccess::match(Anchor))
    return placeScattered(*Access, Wanted);
  if (auto Prefetch = dyn_cast<xegpu::PrefetchOp>(Anchor);
      Prefetch && Prefetch.getOffsets()) {
    Layouts[Anchor] = getDefaultLayout(getExtents(Prefetch.getOffsets()));
    use(Prefetch.getOffsets(), Layouts[Anchor]);
  }
}

static lanes::Footprint describe(const BlockAccess &Access) {
  Corner At(Access);
  auto Result = lanes::Footprint::of(At.Source, Access.Kind == BlockOp::Store);
  Result.Space = getDescribedSpace(Access.Descriptor.getType());
  Result.Frame = std::move(At.Frame);
  for (auto [Size, Start] : llvm::zip_first(Access.getTileShape(), At.Constant))
    Result.Box.push_back({nullptr, Start, Size});
  return Result;
}

static lanes::Footprint describe(const ScatteredAccess &Access) {
  if (Access.isAtomic())
    return {.Space = Access.getSpace(), .Writes = true};
  auto Create = Access.Memory.getDefiningOp<xegpu::CreateMemDescOp>();
  Value Source = Create ? Create.getSource() : Access.Memory;
  auto Result = lanes::Footprint::of(Source, Access.Direction == Access::Store);
  Result.Space = Access.getSpace();
  if (Access.Offsets)
    return Result;
  // The type says where the elements of a matrix lie.
  Result.Frame = {Source.getAsOpaquePointer(),
                  Access.Memory.getType().getAsOpaquePointer()};
  for (auto [Start, Size] :
       llvm::zip_equal(Access.Corner, getExtents(Access.Data)))
    Result.Box.push_back(lanes::Interval::from(Start, Size));
  return Result;
}

std::optional<lanes::Footprint> Plan::getFootprint(Operation *Anchor) const {
  std::optional<lanes::Footprint> Result;
  const BlockTile *Tile = nullptr;
  // The lowering refuses an access at lane level.
  if (std::optional<BlockAccess> Block = BlockAccess::match(Anchor);
      Block && Block->Data && !Block->isLaneLevel()) {
    Result = describe(*Block);
    Tile = findTile(*Block);
  } else if (std::optional<ScatteredAccess> Access =
                 ScatteredAccess::match(Anchor);
             Access && !Access->isLaneLevel()) {
    Result = describe(*Access);
  } else {
    return std::nullopt;
  }
  if (const LaneLayout &Layout = Tile ? Tile->Layout : getLayout(Anchor);
      countLanes(Layout) == Chip.getSubgroupSize())
    Result->Owners = Layout;
  return Result;
}

} // namespace hwfacts::xe
