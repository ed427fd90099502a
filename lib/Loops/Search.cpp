// A coordinate descent over strategies. The choices within a block are made in
// the narrowest registers, whose shuffles are the quickest to plan.

#include "hwfacts/Loops/Search.h"
#include "hwfacts/Loops/Narrowing.h"
#include "hwfacts/Loops/Price.h"
#include "hwfacts/Loops/Selector.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>
#include <numeric>
#include <set>

#define DEBUG_TYPE "hwfacts-loops"

using namespace llvm;

namespace hwfacts::loops {

/// Vector code must take no more than this share of the scalar micro-ops, since
/// fewer units run it.
static constexpr double MaxShareOfScalar = 0.7;
/// The same for other vector code, which it must beat to be worth its size.
static constexpr double MaxShareOfVector = 0.85;
/// A shorter body is repeated, so that counting and branching are a small part
/// of it.
static constexpr unsigned MinBodyMicroOps = 28, MaxRunsInBody = 4;
/// A body that stores this many is bound by that, however long it is.
static constexpr unsigned MaxStoredRegisters = 8;
/// Video codecs work on rows this short.
static constexpr unsigned ShortIterations = 8;
/// A run has no more of any stream, which keeps its shuffles quick to plan.
static constexpr unsigned MaxRegistersPerStream = 16;

namespace {
class Search {
public:
  Search(const Kernel &Of, TermPool &Pool, BitTracer &Tracer,
         const VectorUnit &Unit, bool MaySpeculate, double Limit)
      : Cursors(Of.Cursors), MaxRun(Of.MaxRun), Pool(Pool), Tracer(Tracer),
        Unit(Unit), BlockBytes(Unit.getBlockBytes()),
        Assumed(Pool, MaySpeculate),
        Streams(narrowArithmetic(Of.Streams, Pool, Assumed)), Limit(Limit) {}

  std::optional<Version> run();
  /// The best strategy of `run`, cut down to a few iterations.
  std::optional<Version> shorten(double ShortLimit);
  bool fillsBlocksInOneIteration() const {
    return BestStrategy.IterationsPerBlock == 1;
  }

private:
  unsigned getFillingIterations(const Stream &Of) const;
  bool isWithinLimits(const Strategy &How) const;
  Program select(Strategy &How, bool MayLengthen);
  void consider(Strategy How, bool MayLengthen = true);
  void searchWithinBlock();
  void searchAcrossBlocks();

  ArrayRef<Cursor> Cursors;
  uint64_t MaxRun;
  TermPool &Pool;
  BitTracer &Tracer;
  const VectorUnit &Unit;
  const unsigned BlockBytes;
  Assumptions Assumed;
  std::vector<Stream> Streams;

  /// The micro-ops an iteration to beat.
  double Limit;
  std::optional<Version> Best;
  Strategy BestStrategy;
  /// What the programs tried so far do, which says what choices matter.
  bool Computes = false, Widens = false, HasHoles = false;
};
} // namespace

/// The fewest iterations in which \p Of fills whole blocks.
unsigned Search::getFillingIterations(const Stream &Of) const {
  unsigned Bytes =
      Of.IsDense ? Of.Bytes : alignTo(Of.Bytes, getPieceBytes(Of, BlockBytes));
  return BlockBytes / std::gcd(BlockBytes, Bytes);
}

bool Search::isWithinLimits(const Strategy &How) const {
  return How.getIterations() <= MaxRun &&
         all_of(Streams, [&](const Stream &Of) {
           return Of.Bytes * How.IterationsPerBlock <=
                  MaxRegistersPerStream * How.BlockBytes;
         });
}

/// Lengthens the run of \p How until its registers are full.
Program Search::select(Strategy &How, bool MayLengthen) {
  Selector Lanes(Streams, How, Unit, Pool, Tracer, Assumed);
  Program Code = Lanes.select();
  HasHoles |= Lanes.hasHoles();
  // A lone iteration has no others to give the upper blocks to.
  if (MaxRun == 1)
    Code.ShuffleBytes = Unit.getRegisterBytes();
  Strategy Longer = How;
  Longer.IterationsPerBlock = Longer.Chunk = Lanes.getFillingIterations();
  while (!isWithinLimits(Longer) && Longer.Chunk > How.IterationsPerBlock)
    Longer.IterationsPerBlock = Longer.Chunk /= 2;
  if (!MayLengthen || Longer.IterationsPerBlock <= How.IterationsPerBlock)
    return Code;
  return select(How = Longer, /*MayLengthen=*/false);
}

void Search::consider(Strategy How, bool MayLengthen) {
  if (!isWithinLimits(How))
    return;
  Program Code = select(How, MayLengthen);
  for (NodeID ID : seq<NodeID>(Code.size())) {
    if (Code[ID].Is != Node::Compute)
      continue;
    Computes = true;
    if (auto *Row = std::get_if<const shuffle::Arithmetic *>(&Code[ID].Does))
      Widens |= (*Row)->Result.Bits > (*Row)->A.Bits;
  }

  // A stress test runs strategies that lose, too.
  if (codegen::isStressTest() && (!Best || Code.size() % 2))
    Limit = UINT16_MAX;
  // A tie keeps the earlier strategy.
  std::optional<unsigned> MicroOps =
      price(Code, Unit, std::ceil(Limit * Code.Iterations) - 1);
  LLVM_DEBUG(dbgs() << formatv(
                 "bytes {0} run {1} chunk {2} period {3} holes {4} word "
                 "{5} widening {6} guards {7}: {8}\n",
                 How.RegisterBytes, Code.Iterations, How.Chunk, How.Period,
                 How.KeepsHoles, How.WordBits, How.WidensAsItGoes,
                 Code.Guards.size(), MicroOps.value_or(0)));
  if (!MicroOps)
    return;
  Best = {std::move(Code), *MicroOps};
  BestStrategy = How;
  Limit = Best->getMicroOpsPerIteration();
}

void Search::searchWithinBlock() {
  unsigned Shortest = 1;
  for (const Stream &Of : Streams)
    if (Cursors[Of.At].Stride != 0)
      Shortest = std::max(Shortest, getFillingIterations(Of));
  BestStrategy = {BlockBytes,         BlockBytes,   Shortest,
                  Shortest,           /*Period=*/1,
                  /*KeepsHoles=*/true};
  while (!isWithinLimits(BestStrategy) && Shortest > 1)
    BestStrategy.IterationsPerBlock = BestStrategy.Chunk = Shortest /= 2;
  consider(BestStrategy);
  if (!Computes)
    return;

  auto Vary = [&](auto Change) {
    Strategy How = BestStrategy;
    Change(How);
    if (How == BestStrategy)
      return;
    How.IterationsPerBlock = How.Chunk = Shortest;
    consider(How);
  };
  std::set<unsigned> Periods;
  unsigned WidestFrame = 0;
  for (const Stream &Of : Streams) {
    if (Of.IsDense)
      WidestFrame = std::max(WidestFrame, Of.Bytes & -Of.Bytes);
    for (const Field &Later : drop_begin(Of.Fields, Of.isWritten()))
      if (Of.Bytes % Later.Offset == 0 || Later.Offset * 2 > Of.Bytes)
        Periods.insert(Of.Bytes % Later.Offset ? 0 : Later.Offset);
    if (Of.Fields.size() > 1)
      Periods.insert(0);
  }
  if (HasHoles)
    Vary([](Strategy &How) { How.KeepsHoles = false; });
  for (unsigned Period : Periods)
    Vary([&](Strategy &How) { How.Period = Period; });
  if (Widens)
    Vary([](Strategy &How) { How.WidensAsItGoes = false; });
  for (unsigned Bits : {16, 32})
    if (Bits <= WidestFrame * 8)
      for (unsigned Period : std::set{BestStrategy.Period, 0U})
        Vary([&](Strategy &How) {
          How.WordBits = Bits;
          How.Period = Period;
        });
}

/// The streams whose frames fill a block in one chunk need no move between
/// blocks.
void Search::searchAcrossBlocks() {
  Strategy How = BestStrategy;
  std::set<unsigned> Chunks{How.IterationsPerBlock};
  for (const Stream &Of : Streams)
    if (Of.IsDense && How.IterationsPerBlock % getFillingIterations(Of) == 0)
      Chunks.insert(getFillingIterations(Of));
  // Frames that straddle blocks have no such chunk, and may do best in order.
  bool Straddles = Computes && any_of(Streams, [](const Stream &Of) {
                     return Of.IsDense && !isPowerOf2_32(Of.Bytes);
                   });
  for (How.RegisterBytes = Unit.getRegisterBytes();
       How.RegisterBytes > BestStrategy.RegisterBytes; How.RegisterBytes /= 2) {
    for (unsigned Chunk : Chunks) {
      How.Chunk = Chunk;
      consider(How, /*MayLengthen=*/false);
    }
    Strategy InOrder = How;
    InOrder.BlockBytes = How.RegisterBytes;
    InOrder.IterationsPerBlock = InOrder.Chunk = How.getIterations();
    if (Straddles)
      consider(InOrder, /*MayLengthen=*/false);
  }
}

std::optional<Version> Search::run() {
  // Wider registers may yet bring the price down.
  double Wanted = Limit;
  Limit = Limit * Unit.getRegisterBytes() / BlockBytes;
  searchWithinBlock();
  if (Best)
    searchAcrossBlocks();
  // Where one instruction accesses two registers, a longer run may pair them.
  if (Best && Best->MicroOps < MinBodyMicroOps &&
      any_of(Unit.Shuffles.getTarget().ISA->Accesses,
             std::mem_fn(&shuffle::Form::IsLoosePair))) {
    Strategy Longer = BestStrategy;
    Longer.IterationsPerBlock *= 2;
    consider(Longer, /*MayLengthen=*/false);
  }
  if (!Best || (Limit >= Wanted && !codegen::isStressTest()))
    return std::nullopt;
  unsigned Stored = 0;
  for (const Stream &Of : Streams)
    Stored += Of.isWritten() * Of.Bytes;
  uint64_t MaxLength = std::min<uint64_t>(
      MaxRun, MaxStoredRegisters * Best->Code.RegisterBytes / Stored);
  while (Best->Runs < MaxRunsInBody &&
         Best->Runs * Best->MicroOps < MinBodyMicroOps &&
         2 * Best->getLength() <= MaxLength)
    Best->Runs *= 2;
  return std::exchange(Best, std::nullopt);
}

std::optional<Version> Search::shorten(double ShortLimit) {
  Strategy How = BestStrategy;
  How.RegisterBytes = How.BlockBytes = BlockBytes;
  How.IterationsPerBlock = How.Chunk =
      std::min(How.IterationsPerBlock, ShortIterations);
  Limit = ShortLimit;
  consider(How, /*MayLengthen=*/false);
  return std::exchange(Best, std::nullopt);
}

Versions findVersions(const Kernel &Of, TermPool &Pool, const VectorUnit &Unit,
                      Rivals Against) {
  double Limit = std::min(MaxShareOfScalar * Against.Scalar,
                          MaxShareOfVector * Against.Vectorized);
  BitTracer Tracer;
  Versions Found;
  std::optional<Search> Last;
  Last.emplace(Of, Pool, Tracer, Unit, /*MaySpeculate=*/true, Limit);
  Found.General = Last->run();
  if (Found.General && !Found.General->Code.Guards.empty()) {
    Last.emplace(Of, Pool, Tracer, Unit, /*MaySpeculate=*/false, Limit);
    Found.Guarded = std::exchange(Found.General, Last->run());
    if (Found.General &&
        Found.Guarded->getMicroOpsPerIteration() >
            MaxShareOfVector * Found.General->getMicroOpsPerIteration())
      Found.Guarded.reset();
  }

  // A run of one iteration also serves where longer ones would overlap.
  if (Found.General &&
      (Found.General->Code.Iterations > ShortIterations ||
       (Found.General->Code.Iterations > 1 &&
        Last->fillsBlocksInOneIteration())) &&
      Found.General->Code.Iterations > Of.FewestIterations)
    Found.Short = Last->shorten(MaxShareOfScalar * Against.Scalar);
  if (Found.Short && !Found.Short->Code.Guards.empty())
    Found.Short.reset();

  // Guards seldom fail, so the short version serves then if it is as quick.
  if (Found.Guarded && Found.Short &&
      MaxShareOfVector * Found.Short->getMicroOpsPerIteration() <=
          Found.General->getMicroOpsPerIteration())
    Found.General.reset();
  return Found;
}

} // namespace hwfacts::loops
