// Plans the loads and stores of a shuffle whose vectors are in memory.

#include "hwfacts/Shuffle/Tiling/Placed.h"
#include "hwfacts/Shuffle/Tiling/Link.h"
#include <algorithm>

namespace hwfacts::shuffle {

namespace {
/// The sources or the results, as buffers.
struct Buffers {
  /// Each vector takes \p Stride bytes. Those that are not \p Used get no
  /// buffer, so that they are not accessed.
  Buffers(const std::vector<bool> &Used, Placement In, unsigned Stride) {
    for (unsigned I = 0, Total = 0; I != Used.size(); ++I) {
      Starts.push_back(Total);
      if (!Used[I])
        continue;
      Total += Stride;
      if (In == Placement::Array && I && Used[I - 1]) {
        List.back().Bytes += Stride;
        continue;
      }
      List.push_back({.Bytes = Stride,
                      .IsInMemory = In != Placement::Registers,
                      .HasPointer = In != Placement::Array || !I});
      Offsets.push_back(I * Stride);
    }
  }

  std::vector<Buffer> List;
  /// For each buffer, where it starts among all the vectors.
  std::vector<unsigned> Offsets;
  /// For each vector, where it starts among the buffers.
  std::vector<unsigned> Starts;
};
} // namespace

/// The vectors that the accesses of \p Tiles on one \p Side keep in registers,
/// in the order in which `link` numbers them.
static std::vector<Value> listRegisters(std::span<const Tile> Tiles,
                                        std::vector<Access> Tile::*Side,
                                        const Buffers &Of) {
  std::vector<Value> Numbers;
  for (const Tile &Part : Tiles)
    for (const Access &Use : Part.*Side)
      if (!Use.What)
        Numbers.push_back(Value(Of.Offsets[Use.Buffer] / Use.Bytes));
  return Numbers;
}

std::optional<Plan> planPlaced(const Shuffle &Wanted, Placements Where,
                               const Target &For, const CorePlanner &PlanCore) {
  unsigned Size = Wanted.ElementBits / 8, Bytes = Wanted.getBits() / 8,
           Bits = getHoldingBits(Wanted, For);
  bool FromRegisters = Where.From == Placement::Registers,
       ToRegisters = Where.To == Placement::Registers;
  std::vector<bool> IsRead(Wanted.getNumSources());
  for (int Index : Wanted.Indices)
    if (Index >= 0)
      IsRead[Index / Wanted.Lanes] = true;
  unsigned Stride = ToRegisters ? Bits / 8 : Bytes;
  Buffers Sources(IsRead, Where.From, FromRegisters ? Bits / 8 : Bytes),
      Results(std::vector(Wanted.getNumResults(), true), Where.To, Stride);

  Movement Between{.Sources = Sources.List,
                   .Results = Results.List,
                   .IsFloat = Wanted.IsFloat,
                   .IsInLoop = Wanted.IsInLoop,
                   .MaxBits = Bits};
  Between.Indices.assign(size_t(Stride) * Wanted.getNumResults(),
                         Shuffle::Undefined);
  Between.Literals.resize(Wanted.Literals.empty() ? 0 : Between.Indices.size());
  for (size_t From = 0; From != Wanted.Indices.size() * Size; ++From) {
    size_t To = From / Bytes * Stride + From % Bytes;
    int Index = Wanted.Indices[From / Size];
    Between.Indices[To] = Index < 0
                              ? Index
                              : int(Sources.Starts[Index / Wanted.Lanes] +
                                    Index % Wanted.Lanes * Size + From % Size);
    if (Index == Shuffle::Literal)
      Between.Literals[To] = Wanted.Literals[From];
  }

  // A plan has no steps that would cut its given registers into narrower ones.
  std::optional<Tiling> Cut =
      findTiling(Between, For, [&](const Shuffle &Core) {
        return (FromRegisters || ToRegisters) && Core.getBits() != Bits
                   ? nullptr
                   : PlanCore(Core);
      });
  if (!Cut)
    return std::nullopt;
  Plan Linked = Cut->Tiles.empty() ? Plan{.Bits = Bits, .NumSources = 0}
                                   : link(Cut->Tiles, Between, For,
                                          {Sources.Offsets, Results.Offsets});

  Plan Code = Linked;
  Code.Steps.clear();
  Code.Constants.clear();
  Code.IsInMemory = !ToRegisters;
  Code.NumSources = FromRegisters ? IsRead.size() : 0;
  Code.Results.assign(ToRegisters ? Wanted.getNumResults() : 0, NoValue);
  std::vector<Value> Given =
      Code.splice(Linked, listRegisters(Cut->Tiles, &Tile::Reads, Sources));
  for (size_t Next = 0;
       Value Number : listRegisters(Cut->Tiles, &Tile::Writes, Results))
    Code.Results[Number] = Given[Next++];
  return Code;
}

} // namespace hwfacts::shuffle
