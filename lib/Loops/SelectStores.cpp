// Decides which of the stored terms share registers.

#include "hwfacts/Loops/Selector.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace hwfacts::loops {

/// \p Fields, with each run that fills an aligned word of \p Size bytes as one.
static SmallVector<Field, 8> joinIntoWords(ArrayRef<Field> Fields,
                                           unsigned Size, TermPool &Pool) {
  SmallVector<Field, 8> Joined;
  while (!Fields.empty()) {
    unsigned Start = Fields[0].Offset;
    ArrayRef<Field> Run = Fields.take_while([&](const Field &Part) {
      return Part.Offset + Part.Bytes <= Start + Size;
    });
    if (Start % Size || Run.size() < 2 ||
        Run.back().Offset + Run.back().Bytes != Start + Size) {
      Joined.push_back(Fields.consume_front());
      continue;
    }
    SmallVector<Summand, 4> Parts;
    for (const Field &Part : Run) {
      const Term *Own = Pool.wrap(Part.Value, Part.Bytes * 8, false);
      Pool.markShared(Own);
      Parts.push_back(
          {Pool.constant(powerOfTwo((Part.Offset - Start) * 8)), Own});
    }
    Joined.push_back({Start, Size, Pool.sum(Pool.constant(0), Parts)});
    Fields = Fields.drop_front(Run.size());
  }
  return Joined;
}

/// The low \p Bits of \p Whole and those above, if it is put together from
/// parts that carry nothing across that place.
static std::optional<std::pair<const Term *, const Term *>>
cutInTwo(const Term *Whole, unsigned Bits, TermPool &Pool) {
  if (Whole->Is != Term::Sum || Whole->IsInvariant)
    return std::nullopt;
  const Term *Low = Pool.wrap(Whole->getAddend(), Bits, false);
  const Term *High = Pool.shiftRight(Whole->getAddend(), Bits);
  Integer MostOfLow = Low->Values.Max;
  for (auto [Factor, Operand] : Whole->getSummands()) {
    const Term *Part = Pool.multiply(Operand, Factor);
    High = Pool.add(High, Pool.shiftRight(Part, Bits));
    if (Factor->getConstant().value_or(1) % powerOfTwo(Bits) == 0)
      continue;
    Low = Pool.add(Low, Part);
    MostOfLow += Pool.wrap(Part, Bits, false)->Values.Max;
  }
  if (MostOfLow >= powerOfTwo(Bits))
    return std::nullopt;
  return std::pair(Low, High);
}

/// \p Fields, with each of two words of \p Size bytes as those, if it can be.
/// Channels of ten bits are then packed in lanes of sixteen.
static SmallVector<Field, 8> cutIntoWords(ArrayRef<Field> Fields, unsigned Size,
                                          TermPool &Pool) {
  SmallVector<Field, 8> Cut;
  for (const Field &Own : Fields) {
    auto Halves =
        Size > 1 && Own.Bytes == 2 * Size
            ? cutInTwo(Pool.modulo(Own.Value, Own.Bytes * 8), Size * 8, Pool)
            : std::nullopt;
    if (Halves)
      Cut.append({{Own.Offset, Size, Halves->first},
                  {Own.Offset + Size, Size, Halves->second}});
    else
      Cut.push_back(Own);
  }
  return Cut;
}

/// What each byte of a frame is. A field that is only put together from the
/// bytes of other terms is taken apart again.
SmallVector<Byte, 16> Selector::findStoredBytes(const Stream &Written) {
  SmallVector<Byte, 16> Bytes;
  unsigned Word = How.WordBits / 8;
  for (Field Stored :
       cutIntoWords(joinIntoWords(Written.Fields, Word, Pool), Word, Pool)) {
    const Term *Whole = Pool.modulo(Stored.Value, Stored.Bytes * 8);
    bool MayTakeApart = Stored.Bytes * 8 > How.WordBits ||
                        Tracer.isMove(Whole, Stored.Bytes * 8);
    SmallVector<Byte, 8> Parts;
    for (unsigned Index : seq(Stored.Bytes))
      if (std::optional<Byte> From = Tracer.traceByte(Whole, Index * 8);
          From && MayTakeApart)
        Parts.push_back(*From);
    if (Parts.size() == Stored.Bytes)
      Bytes.append(Parts);
    else
      for (unsigned Index : seq(Stored.Bytes))
        Bytes.push_back({Whole, Index});
  }
  return Bytes;
}

ByteMap Selector::selectFrames(const Stream &Written) {
  SmallVector<Byte, 16> Bytes = findStoredBytes(Written);
  auto IsMoved = [](Byte Of) { return !Of.Source || Of.isLoaded(); };

  struct Use {
    unsigned Offset;
    unsigned Bits = 0;
  };
  SmallMapVector<const Term *, Use, 8> Uses;
  for (auto [Offset, From] : enumerate(Bytes))
    if (!IsMoved(From)) {
      Use &Own =
          Uses.try_emplace(From.Source, Use{unsigned(Offset)}).first->second;
      Own.Bits = std::max(Own.Bits, getLaneFor(From.Index * 8 + 8));
    }

  // A pack is named by the size of its lanes and its first place in the frame.
  using PackName = std::pair<unsigned, unsigned>;
  auto Find = [&](Use Of) {
    unsigned Spacing =
        How.Period ? std::max(How.Period, Of.Bits / 8) : Written.Bytes;
    return std::tuple(PackName(Of.Bits, Of.Offset % Spacing),
                      Of.Offset / Spacing, divideCeil(Written.Bytes, Spacing));
  };
  std::map<PackName, Pack> Packs;
  for (auto [Source, Own] : Uses) {
    auto [Name, Member, Members] = Find(Own);
    Packs.try_emplace(Name, Members, nullptr).first->second[Member] = Source;
  }

  std::map<PackName, Vector> Computed;
  ByteMap Frames(Written.Bytes * Made.Iterations);
  for (auto [Offset, From] : enumerate(Bytes)) {
    Vector Moved = makeVector(1, 8);
    const Vector *Held = &Moved;
    unsigned Within = 0;
    if (IsMoved(From)) {
      readByte(Moved, 0, 0, From);
    } else {
      auto [Name, Member, Members] = Find(Uses.lookup(From.Source));
      auto [Known, IsNew] = Computed.try_emplace(Name);
      if (IsNew)
        Known->second = selectExact(Packs.at(Name), Name.first);
      Held = &Known->second;
      Within = Member * Name.first / 8 + From.Index;
    }
    for (unsigned Iteration : seq(Made.Iterations))
      Frames[Iteration * Written.Bytes + Offset] = Held->Bytes[getPosition(
          Iteration, Within, Held->Members * Held->LaneBits / 8)];
  }
  return Frames;
}

Program Selector::select() {
  for (auto [Index, Written] : enumerate(Streams))
    if (Written.isWritten())
      write(Index, selectFrames(Written));
  append_range(Made.Guards, Assumed.getGuards());
  return std::move(Made);
}

} // namespace hwfacts::loops
