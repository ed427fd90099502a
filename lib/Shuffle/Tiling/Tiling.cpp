// Pairs covers of the sources with covers of the results, at each width, and
// plans those that look cheapest.

#include "hwfacts/Shuffle/Group/Layout.h"
#include "hwfacts/Shuffle/Tiling/Link.h"
#include "hwfacts/Shuffle/Tiling/Tiles.h"
#include <algorithm>
#include <map>

namespace hwfacts::shuffle {

/// Beside the plainest tiling at each width, this many others are planned.
static constexpr unsigned MaxPlanned = 5;
/// A tiling is planned unless it looks this many percent dearer than the best
/// so far. Its loads may fold, and a loop may gain by micro-ops on other ports.
static constexpr unsigned SlackOnce = 10, SlackInLoop = 15;
/// Beats on different units overlap, so their sum says less.
static constexpr unsigned SlackInBeats = 100;
/// Where one core has exceeded its fewest steps, another of the same movement
/// is taken to do so by this many percent as much.
static constexpr unsigned ExcessCarriedOver = 75;
/// Moves across blocks are slow on some of the CPUs that a loop may run on, so
/// there each doubling of the width must save one part in this many.
static constexpr unsigned PartsPerDoubling = 16;

unsigned getFewestSteps(const Shuffle &Wanted) {
  return getFewestSteps(getLayout(Wanted));
}

/// The largest power of two of bytes that always move together. Zeros and
/// constants count only by the data around them.
static unsigned findElementBytes(const Movement &Wanted) {
  unsigned Misaligned = 8;
  for (const auto *Buffers : {&Wanted.Sources, &Wanted.Results})
    for (const Buffer &Whole : *Buffers)
      Misaligned |= Whole.Bytes;
  for (int I = 0, Before = Shuffle::Undefined; int Index : Wanted.Indices) {
    if (Index >= 0)
      Misaligned |= Index - I;
    if (Index != Shuffle::Undefined && Before != Shuffle::Undefined &&
        Index != Before + (Before >= 0))
      Misaligned |= I;
    Before = Index;
    ++I;
  }
  return Misaligned & -Misaligned;
}

namespace {
struct Candidate {
  std::vector<Tile> Tiles;
  bool IsPlain;
  /// The part of its guess that is for the cores.
  unsigned FewestSteps = 0;
};

class Tiler {
public:
  Tiler(const Movement &Wanted, const Target &For, const CorePlanner &PlanCore)
      : Wanted(Wanted), For(For), PlanCore(PlanCore) {}

  std::optional<Tiling> run();

private:
  void listCandidates(unsigned Width);
  void consider(const Cover &Reads, const Side &Sources, const Cover &Writes,
                const Side &Results, bool IsPlain);
  unsigned countPartialMoves(const Cover &Accesses,
                             std::span<const Buffer> Buffers) const;
  std::optional<Tiling> plan(Candidate &Way) const;
  auto getRank(const Tiling &Of) const {
    auto Rank = Of.Total.getRank(Wanted.IsInLoop);
    if (For.ISA->CountsBeats)
      std::get<0>(Rank) = Of.Total.getCycles();
    unsigned Bits = Of.Tiles[0].Core.getBits();
    if (Wanted.IsInLoop)
      std::get<0>(Rank) *=
          PartsPerDoubling + std::bit_width((Bits - 1) / For.getBlockBits());
    return std::pair(Rank, Bits);
  }

  const Movement &Wanted;
  const Target &For;
  const CorePlanner &PlanCore;
  /// By about the fewest micro-ops that each can take.
  std::multimap<unsigned, Candidate> Candidates;
};
} // namespace

/// The pieces of buffers in registers that are not at the low end of one, where
/// they come from or where they go. A buffer is in the widest that it fills.
unsigned Tiler::countPartialMoves(const Cover &Accesses,
                                  std::span<const Buffer> Buffers) const {
  unsigned Count = 0, Widest = 0;
  for (unsigned Bits : For.getWidths())
    Widest = Bits <= Wanted.MaxBits ? Bits / 8 : Widest;
  for (const Access &Use : Accesses)
    if (!Use.What)
      Count += (Use.Map[0] != 0) +
               (Use.Offset % std::min(std::bit_ceil(Buffers[Use.Buffer].Bytes),
                                      Widest) !=
                0);
  return Count;
}

void Tiler::consider(const Cover &Reads, const Side &Sources,
                     const Cover &Writes, const Side &Results, bool IsPlain) {
  Candidate Way{formTiles(Reads, Sources, Writes, Results), IsPlain};
  auto IsSame = [](const Tile &X, const Tile &Y) {
    return X.Core == Y.Core && X.Reads == Y.Reads && X.Writes == Y.Writes;
  };
  if (Way.Tiles.empty() ||
      std::ranges::any_of(Candidates, [&](const auto &Known) {
        return std::ranges::equal(Known.second.Tiles, Way.Tiles, IsSame);
      }))
    return;
  unsigned Guess = 0;
  for (const Tile &Part : Way.Tiles) {
    Way.FewestSteps += getFewestSteps(Part.Core);
    Guess += countPartialMoves(Part.Reads, Wanted.Sources) +
             countPartialMoves(Part.Writes, Wanted.Results);
    for (const Access &Use : Part.Reads)
      Guess += Sources.getPrice(Use).MicroOps;
    for (const Access &Use : Part.Writes)
      Guess += Results.getPrice(Use).MicroOps;
  }
  Guess += Way.FewestSteps;
  Candidates.emplace(Guess, std::move(Way));
}

void Tiler::listCandidates(unsigned Width) {
  AccessMenu Loads(For, AccessKind::Load, Width),
      Stores(For, AccessKind::Store, Width);
  Side Sources(Wanted, Loads), Results(Wanted, Stores);
  unsigned ElementBytes = findElementBytes(Wanted),
           Block = std::min(For.getBlockBits() / 8, Width);
  std::vector<Cover> Reads = Sources.listCovers(ElementBytes),
                     Writes = Results.listCovers(ElementBytes);
  if (std::optional<Cover> Blocks = Results.scatterBlocks(Sources))
    Writes.push_back(std::move(*Blocks));

  // Narrower registers would serve a tiling that uses no upper half.
  auto FillsHalf = [&](const Cover &Accesses) {
    return std::ranges::any_of(Accesses, [&](const Access &Use) {
      return *std::max_element(Use.Map.begin() + Width / 2, Use.Map.end()) >= 0;
    });
  };
  bool IsNarrowest = Width * 8 == For.getWidths().front(), IsPlain = true;
  for (const Cover &Write : Writes) {
    auto Consider = [&](const Cover &Read) {
      if (IsNarrowest || FillsHalf(Read) || FillsHalf(Write))
        consider(Read, Sources, Write, Results, std::exchange(IsPlain, false));
    };
    std::ranges::for_each(Reads, Consider);
    std::vector<int> Needed = getNeededBytes(Write, Results);
    for (unsigned Size = Width; Size >= Block; Size /= 2)
      if (std::optional<Cover> Windows = Sources.gatherWindows(Needed, Size))
        Consider(*Windows);
  }
}

/// For pricing, it matters only whether a buffer is past its pointer.
static std::vector<unsigned> placeBuffers(std::span<const Buffer> Buffers) {
  std::vector<unsigned> Offsets;
  for (const Buffer &Whole : Buffers)
    Offsets.push_back(Whole.HasPointer ? 0 : MaxBytes);
  return Offsets;
}

/// What the accesses of \p Tiles add, in the mean, by straddling cache lines.
/// Those at a multiple of their size are taken not to.
static Cost priceStraddling(std::span<const Tile> Tiles, const Target &For) {
  unsigned Line = For.Costs->CacheLineBytes;
  Cost Sum;
  for (const Tile &Part : Tiles)
    for (const Cover *Accesses : {&Part.Reads, &Part.Writes})
      for (const Access &Use : *Accesses)
        if (unsigned Size = Use.Bytes / Use.NumRegisters;
            Use.What && Use.Offset % Size)
          Sum += For.getPrice(*Use.What) * std::min(Size, Line);
  Sum.Latency = 0;
  return Sum / Line;
}

std::optional<Tiling> Tiler::plan(Candidate &Way) const {
  unsigned PartialMoves = 0;
  for (Tile &Part : Way.Tiles) {
    Part.Code = PlanCore(Part.Core);
    if (!Part.Code)
      return std::nullopt;
    PartialMoves += countPartialMoves(Part.Reads, Wanted.Sources) +
                    countPartialMoves(Part.Writes, Wanted.Results);
  }
  BufferOffsets Offsets{placeBuffers(Wanted.Sources),
                        placeBuffers(Wanted.Results)};
  Cost Total = link(Way.Tiles, Wanted, For, Offsets).getCost(Wanted.IsInLoop);
  if (Wanted.IsInLoop)
    Total += priceStraddling(Way.Tiles, For);
  if (PartialMoves) {
    // Each is priced as bringing down the upper half of a block.
    std::shared_ptr<const Plan> Lowering =
        PlanCore({For.getBlockBits() / 2, 2, {1, Shuffle::Undefined}});
    if (!Lowering)
      return std::nullopt;
    Total += Lowering->Total * PartialMoves;
  }
  return Tiling{std::move(Way.Tiles), Total};
}

std::optional<Tiling> Tiler::run() {
  for (unsigned Bits : For.getWidths())
    if (Bits <= Wanted.MaxBits)
      listCandidates(Bits / 8);

  std::optional<Tiling> Best;
  // In percent, the least by which a core has exceeded its fewest steps.
  std::optional<unsigned> Excess;
  unsigned Planned = 0, Slack = For.ISA->CountsBeats ? SlackInBeats
                                : Wanted.IsInLoop    ? SlackInLoop
                                                     : SlackOnce;
  auto GetLimit = [&](const Cost &Rival) {
    return std::max(Rival.MicroOps * (100 + Slack),
                    Rival.getMostMicroOpsToBeat(Wanted.IsInLoop) * 100);
  };
  for (auto &[Guess, Way] : Candidates) {
    unsigned Likely = 100 * Guess + Way.FewestSteps * Excess.value_or(0) *
                                        ExcessCarriedOver / 100;
    if (Best && (Likely > GetLimit(Best->Total) ||
                 (!Way.IsPlain && ++Planned > MaxPlanned)))
      continue;
    std::optional<Tiling> Found = plan(Way);
    if (!Found)
      continue;
    unsigned Steps = 0;
    for (const Tile &Part : Found->Tiles)
      Steps += Part.Code->getCost(Wanted.IsInLoop).MicroOps;
    if (unsigned Fewest = Way.FewestSteps)
      Excess = std::min(Excess.value_or(~0U),
                        100 * (std::max(Steps, Fewest) - Fewest) / Fewest);
    if (!Best || getRank(*Found) < getRank(*Best))
      Best = std::move(Found);
  }
  return Best;
}

static size_t countBytes(std::span<const Buffer> Buffers) {
  size_t Count = 0;
  for (const Buffer &Whole : Buffers)
    Count += Whole.Bytes;
  return Count;
}

std::optional<Tiling> findTiling(const Movement &Wanted, const Target &For,
                                 const CorePlanner &PlanCore) {
  size_t In = countBytes(Wanted.Sources), Out = countBytes(Wanted.Results);
  auto IsValid = [&](int Index) {
    return Index == Shuffle::Literal
               ? Wanted.Literals.size() == Out
               : Index > Shuffle::Literal && Index < int(In);
  };
  if (std::max(In, Out) > Movement::MaxTotalBytes ||
      Wanted.Indices.size() != Out ||
      !std::ranges::all_of(Wanted.Indices, IsValid))
    return std::nullopt;
  if (std::ranges::count(Wanted.Indices, Shuffle::Undefined) ==
      std::ssize(Wanted.Indices))
    return Tiling();
  return Tiler(Wanted, For, PlanCore).run();
}

} // namespace hwfacts::shuffle
