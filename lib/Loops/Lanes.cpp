// Lays out the values of a run in registers, and its frames in memory.

#include "hwfacts/Loops/Selector.h"
#include <numeric>

using namespace llvm;
using hwfacts::shuffle::Arithmetic;

namespace hwfacts::loops {

Selector::Selector(ArrayRef<Stream> Streams, const Strategy &How,
                   const VectorUnit &Unit, TermPool &Pool, BitTracer &Tracer,
                   Assumptions Assumed)
    : Streams(Streams), How(How), Unit(Unit), Pool(Pool), Tracer(Tracer),
      Assumed(std::move(Assumed)), Made(How.RegisterBytes, How.getIterations()),
      Loaded(Streams.size()) {
  assert(How.IterationsPerBlock % How.Chunk == 0 && "a chunk is cut short");
  unsigned Blocks = How.RegisterBytes / How.BlockBytes;
  for (unsigned Iteration : seq(Made.Iterations)) {
    unsigned Turn = Iteration / How.Chunk;
    Places.emplace_back(Turn % Blocks,
                        Turn / Blocks * How.Chunk + Iteration % How.Chunk);
  }
}

/// Where byte \p Offset of the \p FrameBytes that each iteration has is, among
/// the bytes of all their registers.
unsigned Selector::getPosition(unsigned Iteration, unsigned Offset,
                               unsigned FrameBytes) const {
  auto [Block, Place] = Places[Iteration];
  unsigned Own = Place * FrameBytes + Offset;
  // The size of a block is a power of two.
  unsigned Within = Own & (How.BlockBytes - 1);
  return (Own - Within) * (Made.Iterations / How.IterationsPerBlock) +
         Block * How.BlockBytes + Within;
}

Vector Selector::makeVector(unsigned Members, unsigned LaneBits) const {
  return {Members, LaneBits,
          ByteMap(alignTo(Made.Iterations * Members * LaneBits / 8,
                          How.RegisterBytes))};
}

/// Copies as much of a member's lanes as fits.
void Selector::copyLane(Vector &To, unsigned Member, const Vector &From,
                        unsigned FromMember, unsigned ToByte,
                        unsigned FromByte) const {
  unsigned ToSize = To.LaneBits / 8, FromSize = From.LaneBits / 8;
  for (unsigned Iteration : seq(Made.Iterations))
    std::copy_n(
        &From.Bytes[getPosition(Iteration, FromMember * FromSize + FromByte,
                                From.Members * FromSize)],
        std::min(ToSize - ToByte, FromSize - FromByte),
        &To.Bytes[getPosition(Iteration, Member * ToSize + ToByte,
                              To.Members * ToSize)]);
}

unsigned getPieceBytes(const Stream &Of, unsigned BlockBytes) {
  return std::min(bit_floor(Of.Bytes), BlockBytes);
}

namespace {
/// How a stream's frames pass through the registers of loads or stores.
struct Image {
  /// With no operands.
  SmallVector<Node, 1> Accesses;
  /// For each byte of each access, its index among the bytes of the frames.
  SmallVector<std::vector<unsigned>, 1> Indices;
};
} // namespace

static Image getDenseImage(const Stream &Of, unsigned Iterations) {
  unsigned Bytes = Of.Bytes * Iterations;
  Image Whole{{{.Bytes = Bytes,
                .LaneBytes = Bytes,
                .Pieces = {{Of.IsBackward ? Iterations - 1 : 0, 0}}}},
              {{}}};
  for (unsigned Frame : seq(Iterations)) {
    unsigned First =
        (Of.IsBackward ? Iterations - 1 - Frame : Frame) * Of.Bytes;
    append_range(Whole.Indices[0], seq(First, First + Of.Bytes));
  }
  return Whole;
}

/// Each block of registers has the pieces of its own iterations, in a node of
/// its own. The last piece of a frame may overlap the one before it.
static Image getPiecedImage(const Stream &Of, unsigned BlockBytes,
                            ArrayRef<std::pair<unsigned, unsigned>> Places) {
  unsigned Size = getPieceBytes(Of, BlockBytes);
  Image Pieced;
  SmallDenseMap<unsigned, size_t> Open;
  for (auto [Iteration, Place] : enumerate(Places))
    for (unsigned Start = 0; Start < Of.Bytes; Start += Size) {
      auto [Row, IsNew] = Open.try_emplace(Place.first);
      if (IsNew || Pieced.Indices[Row->second].size() == BlockBytes) {
        Row->second = Pieced.Accesses.size();
        Pieced.Accesses.push_back({.Bytes = BlockBytes, .LaneBytes = Size});
        Pieced.Indices.emplace_back();
      }
      unsigned Offset = std::min(Start, Of.Bytes - Size);
      unsigned First = Iteration * Of.Bytes + Offset;
      Pieced.Accesses[Row->second].Pieces.push_back(
          {unsigned(Iteration), int(Offset)});
      append_range(Pieced.Indices[Row->second], seq(First, First + Size));
    }
  return Pieced;
}

static Image getImage(const Stream &Of, unsigned BlockBytes,
                      ArrayRef<std::pair<unsigned, unsigned>> Places) {
  return Of.IsDense ? getDenseImage(Of, Places.size())
                    : getPiecedImage(Of, BlockBytes, Places);
}

const ByteMap &Selector::getFrames(unsigned Stream) {
  ByteMap &Frames = Loaded[Stream];
  if (!Frames.empty())
    return Frames;
  Frames.resize(Streams[Stream].Bytes * Made.Iterations);
  Image From = getImage(Streams[Stream], Unit.getBlockBytes(), Places);
  for (auto [Access, Indices] : zip_equal(From.Accesses, From.Indices)) {
    Access.Is = Node::Load;
    Access.Stream = Stream;
    NodeID ID = Made.add(std::move(Access));
    for (auto [Offset, Index] : enumerate(Indices))
      Frames[Index] = {int16_t(ID), uint16_t(Offset)};
  }
  return Frames;
}

void Selector::write(unsigned Stream, const ByteMap &Frames) {
  Image To = getImage(Streams[Stream], Unit.getBlockBytes(), Places);
  // What is the same in every run is kept in registers, one by one.
  bool IsInvariant = all_of(Frames, [&](ByteOrigin Byte) {
    return !Byte.isCopy() || Made[Byte.Source].Is == Node::Invariant;
  });
  for (auto [Access, Indices] : zip_equal(To.Accesses, To.Indices)) {
    ByteMap Bytes(Access.Bytes);
    for (auto [Byte, Index] : zip(Bytes, Indices))
      Byte = Frames[Index];
    Access.Is = Node::Store;
    Access.Stream = Stream;
    for (ArrayRef<ByteOrigin> Rest = Bytes; !Rest.empty();
         Rest = Rest.drop_front(Access.Bytes)) {
      if (IsInvariant && Access.isContiguous())
        Access.Bytes = Access.LaneBytes =
            std::min<unsigned>(bit_floor(Rest.size()), How.RegisterBytes);
      Access.Operands = {Made.gather(Rest.take_front(Access.Bytes))};
      Made.add(Access);
      Access.Pieces[0].Offset += Access.Bytes;
    }
  }
}

/// \p From is a constant or a byte of a load.
void Selector::readByte(Vector &To, unsigned Member, unsigned ToByte,
                        Byte From) {
  unsigned Size = To.LaneBits / 8;
  const ByteMap *Frames =
      From.Source ? &getFrames(From.Source->First.Stream) : nullptr;
  unsigned FrameBytes = Frames ? Frames->size() / Made.Iterations : 0;
  for (unsigned Iteration : seq(Made.Iterations))
    To.Bytes[getPosition(Iteration, Member * Size + ToByte,
                         To.Members * Size)] =
        Frames ? (*Frames)[Iteration * FrameBytes + From.Source->First.Offset +
                           From.Index]
               : ByteOrigin::literal(From.Index);
}

/// Every lane is defined, so that lanes which are all alike are seen to be.
Vector Selector::splat(const Pack &Invariants, unsigned LaneBits) {
  Vector Filled = makeVector(Invariants.size(), LaneBits);
  unsigned Size = LaneBits / 8, LanesPerBlock = How.BlockBytes / Size;
  bool IsConstant = all_of(members(Invariants), [](const Term *Of) {
    return Of->Is == Term::Constant;
  });
  const Term &Filler = front(Invariants);
  for (unsigned Start = 0, Register = 0; Start != Filled.Bytes.size();
       Start += How.RegisterBytes, ++Register) {
    std::vector<const Term *> Lanes(How.RegisterBytes / Size);
    for (auto [Index, Lane] : enumerate(Lanes)) {
      Lane = Invariants[(Register * LanesPerBlock + Index % LanesPerBlock) %
                        Invariants.size()];
      Lane = Lane ? Lane : &Filler;
    }
    NodeID ID = IsConstant ? 0
                           : Made.add({.Is = Node::Invariant,
                                       .Bytes = How.RegisterBytes,
                                       .LaneBytes = Size,
                                       .Lanes = Lanes});
    ByteOrigin *To = &Filled.Bytes[Start];
    for (auto [Index, Lane] : enumerate(Lanes))
      for (unsigned Byte : seq(Size))
        *To++ = IsConstant
                    ? ByteOrigin::literal(Lane->Values.Min >> Byte * 8)
                    : ByteOrigin{int16_t(ID), uint16_t(Index * Size + Byte)};
  }
  return Filled;
}

Vector Selector::splat(Integer Value, const Vector &Like) {
  return splat(Pack(Like.Members, Pool.constant(Value)), Like.LaneBits);
}

Vector Selector::interleave(const Vector &Even, const Vector &Odd) const {
  Vector Pairs = makeVector(Even.Members, 2 * Even.LaneBits);
  for (unsigned Member : seq(Even.Members)) {
    copyLane(Pairs, Member, Even, Member);
    copyLane(Pairs, Member, Odd, Member, Even.LaneBits / 8);
  }
  return Pairs;
}

/// Where a byte of a narrowed register belongs. Each of the CPU's blocks has
/// its low half from one operand and its high half from the other.
unsigned Selector::getNarrowedPosition(unsigned Offset) const {
  unsigned Half = Unit.getBlockBytes() / 2, Within = Offset % How.BlockBytes;
  unsigned Block = Within / (2 * Half), Operand = Within / Half % 2;
  return Offset - Within + Operand * How.BlockBytes / 2 + Block * Half +
         Offset % Half;
}

Vector Selector::apply(Operation Does, ArrayRef<const Vector *> Operands) {
  const Vector &First = *Operands[0];
  const auto *const *Row = std::get_if<const Arithmetic *>(&Does);
  bool Narrows = Row && (*Row)->Computes == Arithmetic::Narrowing;
  bool Widens = Row && (*Row)->Computes == Arithmetic::WideningProduct;
  Vector Result =
      makeVector(First.Members, First.LaneBits << Widens >> Narrows);
  FillingIterations =
      std::max(FillingIterations,
               How.BlockBytes /
                   std::gcd(How.BlockBytes,
                            Result.Members *
                                std::min(Result.LaneBits, First.LaneBits) / 8));

  unsigned Size = How.RegisterBytes;
  for (unsigned Start = 0; Start != Result.Bytes.size(); Start += Size) {
    Node Own{.Is = Node::Compute,
             .Bytes = Size,
             .LaneBytes = Result.LaneBits / 8,
             .Does = Does,
             .ReadsUpperHalves = Widens && Start / Size % 2};
    auto AddOperand = [&](const Vector &From, size_t At) {
      At = std::min(At, From.Bytes.size() - Size);
      Own.Operands.push_back(Made.gather(ArrayRef(From.Bytes).slice(At, Size)));
    };
    for (const Vector *Operand : Operands)
      AddOperand(*Operand, alignDown(Start << Narrows >> Widens, Size));
    if (Narrows)
      AddOperand(First, 2 * Start + Size);
    NodeID ID = Made.add(std::move(Own));
    for (unsigned Offset : seq(Size))
      Result.Bytes[Start + (Narrows ? getNarrowedPosition(Offset) : Offset)] = {
          int16_t(ID), uint16_t(Offset)};
  }
  return Result;
}

Vector Selector::extend(const Vector &Exact, unsigned LaneBits, bool IsSigned) {
  if (LaneBits == Exact.LaneBits)
    return Exact;
  Vector Wide = makeVector(Exact.Members, LaneBits);
  unsigned Added = LaneBits - Exact.LaneBits;
  for (unsigned Member : seq(Exact.Members)) {
    copyLane(Wide, Member, Exact, Member, IsSigned ? Added / 8 : 0);
    for (unsigned Byte : seq(Exact.LaneBits / 8, LaneBits / 8))
      if (!IsSigned)
        readByte(Wide, Member, Byte, {});
  }
  return IsSigned ? apply(Instruction::AShr, Wide, Added) : Wide;
}

} // namespace hwfacts::loops
