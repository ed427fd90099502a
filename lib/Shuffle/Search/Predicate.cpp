// Folds blends and clearings into the instructions before them, as predicates.

#include "hwfacts/Shuffle/Search/Draft.h"

namespace hwfacts::shuffle {

namespace {
/// The bytes that a node takes, in place, from one operand, and those that it
/// takes from the other or else clears.
struct Selection {
  LaneSet Taken = 0;
  LaneSet Others = 0;
  bool Clears = false;
};
} // namespace

static std::optional<Selection> findSelection(const Draft::Node &Blend,
                                              Origin Operand) {
  const Operation &Op = *Blend.What->Does;
  if (Op.isIrregular())
    return std::nullopt;
  Selection Found;
  bool Merges = false;
  for (unsigned Lane : SetBits(Blend.Controls.Defined)) {
    LaneRef From = Op.evaluate(Lane, Blend.Controls.Values[Lane]).Value;
    if (From.isOperand() && From.Lane != Lane)
      return std::nullopt;
    unsigned Size = Op.Sizes.getLaneBytes();
    (From.From == Operand ? Found.Taken : Found.Others) |= firstLanes(Size)
                                                           << Lane * Size;
    Found.Clears |= From.From == Origin::Zero;
    Merges |= From.isOperand() && From.From != Operand;
  }
  if (!Found.Taken || Found.Clears == Merges)
    return std::nullopt;
  return Found;
}

/// The predicate with which \p What writes only what \p Wanted takes from it.
static std::optional<LaneControls> findPredicate(const Form &What,
                                                 const Selection &Wanted) {
  unsigned Size = What.PredicatedBits / 8;
  LaneControls Bits;
  for (unsigned Lane = 0; Lane != What.Bits / What.PredicatedBits; ++Lane) {
    LaneSet Bytes = firstLanes(Size) << Lane * Size;
    if (Bytes & Wanted.Taken && Bytes & Wanted.Others)
      return std::nullopt;
    Bits.Values[Lane] = static_cast<int8_t>(bool(Bytes & Wanted.Taken));
    Bits.Defined |= LaneSet(bool(Bytes & (Wanted.Taken | Wanted.Others)))
                    << Lane;
  }
  return Bits;
}

/// \p Maker, predicated to do the work of \p Blend, of which it is \p Operand.
static std::optional<Draft::Node> absorb(Draft::Node Maker,
                                         const Draft::Node &Blend,
                                         Origin Operand, const Target &For) {
  std::optional<Selection> Wanted = findSelection(Blend, Operand);
  if (!Wanted || Maker.Predicate.Defined ||
      Maker.What->Bits != Blend.What->Bits)
    return std::nullopt;
  if (Wanted->Clears && For.Assembly->Zeroing.empty())
    return std::nullopt;
  if (!Wanted->Clears)
    Maker.Merged = Blend.Operands[Operand == Origin::A];
  for (const Form &F : For.ISA->getForms(*Maker.What->Does)) {
    if (!F.PredicatedBits || !For.has(F) || F.FromMemory ||
        (F.Overwrites && !Wanted->Clears) ||
        !For.findPredicateLoad(F.Bits / F.PredicatedBits))
      continue;
    if (std::optional<LaneControls> Bits = findPredicate(F, *Wanted)) {
      Maker.What = &F;
      Maker.Predicate = *Bits;
      return Maker;
    }
  }
  return std::nullopt;
}

std::optional<Draft> predicate(const Draft &Graph, const Target &For) {
  if (Graph.Nodes.size() < 2 || !For.findPredicateLoad(1))
    return std::nullopt;
  std::vector<unsigned> Reads(Graph.NumSources + Graph.Nodes.size());
  auto Count = [&](Value Read) {
    if (Read != NoValue)
      ++Reads[Read];
  };
  for (const Draft::Node &Reader : Graph.Nodes) {
    std::ranges::for_each(Reader.Operands, Count);
    Count(Reader.Merged);
  }
  std::ranges::for_each(Graph.Results, Count);

  std::optional<Draft> Changed;
  for (size_t I = 0; I != Graph.Nodes.size(); ++I)
    for (Origin Operand : {Origin::B, Origin::A}) {
      const Draft::Node &Blend = Graph.Nodes[I];
      size_t Position = Operand == Origin::B;
      if (Blend.Predicate.Defined || Blend.What->RegistersOfA > 1 ||
          Position >= Blend.Operands.size())
        continue;
      Value Made = Blend.Operands[Position];
      if (Made < Value(Graph.NumSources) || Reads[Made] != 1)
        continue;
      size_t Maker = Made - Graph.NumSources;
      if (auto Both = absorb((Changed ? *Changed : Graph).Nodes[Maker], Blend,
                             Operand, For)) {
        Draft &Out = Changed ? *Changed : Changed.emplace(Graph);
        Out.Nodes[I] = *Both;
        Out.Nodes[Maker].What = nullptr;
        break;
      }
    }
  return Changed;
}

} // namespace hwfacts::shuffle
