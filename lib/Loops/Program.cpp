// Shares the equal nodes of a program, and puts them in order.

#include "hwfacts/Loops/Program.h"
#include "hwfacts/Support/DisjointSets.h"
#include "llvm/Support/xxhash.h"
#include <span>

using namespace llvm;

namespace hwfacts::loops {

template <typename Range> static uint64_t hashBytes(const Range &Items) {
  std::span Bytes = std::as_bytes(std::span(Items));
  return Bytes.empty() ? 0
                       : xxh3_64bits(ArrayRef(
                             reinterpret_cast<const uint8_t *>(Bytes.data()),
                             Bytes.size()));
}

/// It has 31 bits, which keeps clear of the keys that a `DenseMap` reserves.
static uint32_t hash(const Node &Of) {
  return uint32_t(hash_combine(Of.Is, Of.Stream, hashBytes(Of.Map),
                               hashBytes(Of.Operands), hashBytes(Of.Lanes),
                               hashBytes(Of.Pieces))) >>
         1;
}

NodeID Program::add(Node Made) {
  if (isFull())
    return 0;
  for (uint32_t Hash = hash(Made);; ++Hash) {
    auto [Row, IsNew] = ByHash.try_emplace(Hash, Nodes.size());
    if (IsNew)
      break;
    if (Nodes[Row->second] == Made)
      return Row->second;
  }
  Nodes.push_back(std::move(Made));
  return Nodes.size() - 1;
}

/// A node that holds \p Map with no byte moved.
std::optional<NodeID> Program::findWhole(ArrayRef<ByteOrigin> Map) {
  const ByteOrigin *First = find_if(Map, std::mem_fn(&ByteOrigin::isCopy));
  if (First == Map.end())
    return std::nullopt;
  int Start = First->Offset - (First - Map.begin());
  for (auto [Index, Byte] : enumerate(Map))
    if (Byte != ByteOrigin() &&
        Byte != ByteOrigin{First->Source, uint16_t(Start + Index)})
      return std::nullopt;

  const Node &Source = Nodes[First->Source];
  if (Start == 0 && Source.Bytes == Map.size())
    return First->Source;
  if (Source.Is != Node::Load || !Source.isContiguous() || Start < 0 ||
      Start + Map.size() > Source.Bytes)
    return std::nullopt;
  Node Part = Source;
  Part.Bytes = Part.LaneBytes = Map.size();
  Part.Pieces[0].Offset += Start;
  return add(std::move(Part));
}

NodeID Program::gather(ArrayRef<ByteOrigin> Map) {
  if (std::optional<NodeID> Whole = findWhole(Map))
    return *Whole;
  Node Made{.Is = Node::Gather, .Bytes = unsigned(Map.size()), .Map = Map};
  for (ByteOrigin Byte : Map)
    if (Byte.isCopy() && !is_contained(Made.Operands, Byte.Source))
      Made.Operands.push_back(Byte.Source);
  sort(Made.Operands);
  return add(std::move(Made));
}

std::vector<Step> Program::schedule() const {
  // A node comes after its operands.
  std::vector<bool> IsLive(size());
  for (NodeID ID : reverse(seq<NodeID>(size())))
    if (Nodes[ID].Is == Node::Store || IsLive[ID]) {
      IsLive[ID] = true;
      for (NodeID Operand : Nodes[ID].Operands)
        IsLive[Operand] = true;
    }

  // Gathers with as many others before them cannot depend on each other.
  std::vector<unsigned> Depths(size());
  DisjointSets Together(size());
  DenseMap<std::pair<NodeID, unsigned>, NodeID> Readers;
  for (NodeID ID : seq<NodeID>(size())) {
    const Node &Own = Nodes[ID];
    for (NodeID Operand : Own.Operands)
      Depths[ID] =
          std::max(Depths[ID], Depths[Operand] + (Own.Is == Node::Gather));
    if (Own.Is == Node::Gather && IsLive[ID])
      for (NodeID Operand : Own.Operands)
        Together.join(
            ID, Readers.try_emplace({Operand, Depths[ID]}, ID).first->second);
  }
  // Each step waits under its first node.
  std::vector<Step> Pending(size());
  for (NodeID ID : seq<NodeID>(size()))
    Pending[Together.find(ID)].push_back(ID);
  for (Step &Gathers : Pending)
    codegen::sortResults(
        Gathers, [&](NodeID ID) -> const ByteMap & { return Nodes[ID].Map; });

  // Depth first, which keeps few registers live.
  std::vector<Step> Steps, Stores;
  auto Visit = [&](auto &Self, NodeID ID) -> void {
    Step Own = std::exchange(Pending[Together.find(ID)], {});
    for (bool Loads : {false, true})
      for (NodeID Member : Own)
        for (NodeID Operand : Nodes[Member].Operands)
          if ((Nodes[Operand].Is == Node::Load) == Loads)
            Self(Self, Operand);
    if (!Own.empty())
      (Nodes[ID].Is == Node::Store ? Stores : Steps).push_back(std::move(Own));
  };
  for (NodeID ID : seq<NodeID>(size()))
    if (Nodes[ID].Is == Node::Store)
      Visit(Visit, ID);
  append_range(Steps, Stores);
  return Steps;
}

JointGather Program::join(const Step &Gathers) const {
  JointGather Joint;
  for (NodeID ID : Gathers)
    Joint.Maps.push_back(Nodes[ID].Map);
  Joint.Sources = codegen::renumberSources(Joint.Maps);
  return Joint;
}

} // namespace hwfacts::loops
