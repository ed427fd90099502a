// Runs lane maps on symbols.

#include "hwfacts/Shuffle/Trace.h"
#include <algorithm>
#include <optional>
#include <utility>

namespace hwfacts::shuffle {

static constexpr Byte ZeroByte{Byte::Zero};

static constexpr Byte makeLiteral(uint8_t Bits) {
  return Bits ? Byte{Byte::Literal, 0, Bits} : ZeroByte;
}

static Byte getSignOf(Byte Of) {
  if (Of.Is == Byte::Literal)
    return makeLiteral(Of.Offset < 128 ? 0 : UINT8_MAX);
  if (Of.Is == Byte::Copy)
    Of.Is = Byte::Sign;
  return Of;
}

static bool testBit(std::span<const uint8_t> Bits, unsigned Index) {
  return Bits[Index / 8] >> Index % 8 & 1;
}

/// The index in one lane of a constant, if it is in the range of lane maps.
static std::optional<int> readIndex(std::span<const uint8_t> Lane) {
  int Index = Lane[0] < 128 ? Lane[0] : Lane[0] - 256;
  for (uint8_t Higher : Lane.subspan(1))
    if (Higher != (Index < 0 ? 255 : 0))
      return std::nullopt;
  return Index;
}

std::optional<int> readControl(const Operation &Op,
                               std::span<const uint8_t> Control,
                               unsigned Lane) {
  if (Op.Control == ControlKind::IndexVector) {
    size_t Own = Op.Sizes.getLaneBytes(),
           Size = Op.ControlBits ? Op.ControlBits / 8 : Own;
    return readIndex(Control.subspan(Lane * Own & -Size, Size));
  }
  if (Op.Reads == PredicateUse::Bit)
    return testBit(Control, Lane);
  bool IsRank = Op.Reads == PredicateUse::Rank;
  for (unsigned Place = 0, Rank = 0; Place != Op.Sizes.getLanes(); ++Place) {
    if (!testBit(Control, Place))
      continue;
    if ((IsRank ? Place : Rank) == Lane)
      return IsRank ? Rank : Place;
    ++Rank;
  }
  return -1;
}

Contents getSourceContents(unsigned Source) {
  Contents Bytes;
  for (unsigned I = 0; I != MaxBytes; ++I)
    Bytes[I] = {Byte::Copy, static_cast<uint8_t>(Source),
                static_cast<uint8_t>(I)};
  return Bytes;
}

Contents apply(const Operation &Op, const Contents &A, const Contents &B,
               int Immediate, std::span<const uint8_t> Control) {
  unsigned Size = Op.Sizes.getLaneBytes();
  auto Locate = [&](LaneRef Ref) {
    return (Ref.From == Origin::A ? A : B).data() + size_t(Ref.Lane) * Size;
  };
  auto IsAll = [&](LaneRef Ref, Byte Wanted) {
    return std::count(Locate(Ref), Locate(Ref) + Size, Wanted) == Size;
  };
  auto Holds = [&](const LaneSource &Source) {
    if (!Source.isGuarded())
      return true;
    Byte Needed = Source.GuardIs == Origin::Zero
                      ? ZeroByte
                      : getSignOf(Locate(Source.Guard)[-1]);
    return (Needed.Is != Byte::Unknown && IsAll(Source.Guard, Needed)) ||
           (Op.AbsorbsOnes && IsAll(Source.Value, makeLiteral(UINT8_MAX)));
  };
  auto Evaluate = [&](unsigned Lane) {
    switch (Op.Control) {
    case ControlKind::IndexVector:
    case ControlKind::Predicate: {
      std::optional<int> Own = readControl(Op, Control, Lane);
      return Own ? Op.evaluate(Lane, *Own) : ComputedLane;
    }
    case ControlKind::EitherWay:
      return Op.evaluate(Lane, !Holds(Op.evaluate(Lane, 0)));
    default:
      return Op.evaluate(Lane, Immediate);
    }
  };

  Contents Result;
  Result.fill(Op.ClearsAbove ? ZeroByte : Byte());
  for (unsigned Lane = 0; Lane != Op.Sizes.getLanes(); ++Lane) {
    Byte *Out = Result.data() + size_t(Lane) * Size;
    LaneSource Source = Evaluate(Lane);
    if (Source.Value.From == Origin::Computed || !Holds(Source))
      std::fill_n(Out, Size, Byte());
    else if (Source.Value.From == Origin::Sign)
      std::fill_n(Out, Size, getSignOf(Out[-1]));
    else if (Source.Value.isOperand())
      std::copy_n(Locate(Source.Value), Size, Out);
    else
      std::fill_n(Out, Size, ZeroByte);
  }
  return Result;
}

void applyPredicate(Contents &Result, const Form &What,
                    std::span<const uint8_t> Predicate,
                    const Contents *Merged) {
  for (unsigned I = 0; I != What.Bits / 8U; ++I)
    if (!testBit(Predicate, I * 8 / What.PredicatedBits))
      Result[I] = Merged ? (*Merged)[I] : ZeroByte;
}

std::vector<int> getAccessMap(const Form &Access, int Immediate,
                              std::span<const uint8_t> Predicate) {
  std::vector<int> Map;
  Map.reserve(MaxBytes);
  if (!Access.Does) {
    for (int Offset = 0; Offset != Access.Bits / 8; ++Offset)
      Map.push_back(Offset);
    return Map;
  }
  const Operation &Op = *Access.Does;
  int Size = static_cast<int>(Op.Sizes.getLaneBytes());
  for (unsigned Lane = 0; Lane != Op.Sizes.getLanes(); ++Lane) {
    bool IsMasked = Op.Control == ControlKind::Predicate;
    LaneRef From =
        Op.evaluate(Lane, IsMasked ? testBit(Predicate, Lane) : Immediate)
            .Value;
    for (int I = 0; I != Size; ++I)
      Map.push_back(From.From == Origin::A      ? From.Lane * Size + I
                    : From.From == Origin::Zero ? Shuffle::Zero
                                                : Shuffle::Undefined);
  }
  return Map;
}

static std::span<const uint8_t> getControl(const Plan &Code, const Step &S) {
  const Constant *Control = Code.findControl(S);
  return Control ? *Control : std::span<const uint8_t>();
}

/// The byte at \p Offset of the sources in memory.
static Byte readByte(const Plan &Code, unsigned Offset) {
  unsigned Size = Code.Bits / 8;
  return {Byte::Copy, static_cast<uint8_t>(Offset / Size),
          static_cast<uint8_t>(Offset % Size)};
}

/// The sources in memory, from \p Offset on.
static Contents readMemory(const Plan &Code, unsigned Offset) {
  Contents Bytes;
  for (Byte &Read : Bytes)
    Read = readByte(Code, Offset++);
  return Bytes;
}

/// What \p S, which has one result, gives.
static Contents run(const Step &S, const Plan &Code,
                    std::span<const Contents> Values) {
  static constexpr Contents Unknown;
  auto Read = [&](Value Input) -> const Contents & {
    return Input == NoValue ? Unknown : Values[Input];
  };
  const Form &What = *S.What;
  Contents Other;
  if (S.Offset >= 0)
    Other = readMemory(Code, S.Offset);
  if (!What.Does) {
    if (S.Is == Step::LoadVector)
      std::ranges::transform(Code.Constants[S.ConstantIndex], Other.begin(),
                             makeLiteral);
    std::fill(Other.begin() + What.Bits / 8, Other.end(), Byte());
    return Other;
  }

  const Contents *A = &Read(S.getOperand(Role::A)),
                 *B = &Read(S.getOperand(Role::B));
  if (S.Offset >= 0)
    (What.getFoldedRole() == Role::B && S.Is == Step::Move ? B : A) = &Other;
  if (What.RegistersOfA > 1) {
    size_t Size = What.Does->Sizes.BitsOfA / 8 / What.RegistersOfA;
    for (size_t I = 0; I != What.RegistersOfA; ++I)
      std::copy_n(Read(S.Operands[I]).begin(), Size, &Other[I * Size]);
    A = &Other;
  }
  Contents Result = apply(*What.Does, *A, *B, S.Immediate, getControl(Code, S));
  if (S.Predicate != NoValue)
    applyPredicate(Result, What, Code.getLoaded(S.Predicate),
                   S.Merged == NoValue ? nullptr : &Values[S.Merged]);
  return Result;
}

std::vector<Contents> trace(const Plan &Code,
                            std::span<const uint16_t> KnownBits) {
  std::vector<Contents> Values(Code.getNumValues());
  for (unsigned I = 0; I != Code.NumSources; ++I)
    std::copy_n(getSourceContents(I).begin(), Code.Bits / 8, Values[I].begin());
  for (const Step &S : Code.Steps) {
    if (S.Is == Step::Store || S.Is == Step::LoadPredicate)
      continue;
    if (S.Results.size() == 1) {
      Values[Code.getValue(S)] = run(S, Code, Values);
    } else {
      std::vector<int> Map =
          getAccessMap(*S.What, S.Immediate, getControl(Code, S));
      for (size_t I = 0, Size = S.What->Bits / 8; I != Map.size(); ++I)
        Values[S.Results[I / Size]][I % Size] =
            Map[I] >= 0               ? readByte(Code, S.Offset + Map[I])
            : Map[I] == Shuffle::Zero ? ZeroByte
                                      : Byte();
    }
    if (!KnownBits.empty())
      for (Value Result : S.Results)
        std::ranges::fill(
            std::span(Values[Result]).subspan(KnownBits[Result] / 8), Byte());
  }
  return Values;
}

/// What \p Code stores in each of \p Count results. None if it stores past
/// them.
static std::optional<std::vector<Contents>>
traceStores(const Plan &Code, std::span<const Contents> Values, size_t Count) {
  std::vector<Contents> Stored(Count);
  size_t Size = Code.Bits / 8;
  for (const Step &S : Code.Steps) {
    if (S.Is != Step::Store)
      continue;
    std::vector<int> Map =
        getAccessMap(*S.What, S.Immediate, getControl(Code, S));
    for (size_t I = 0, Own = S.What->Bits / 8; I != Map.size(); ++I) {
      if (Map[I] < 0)
        continue;
      size_t At = size_t(S.Offset) + Map[I];
      if (At >= Count * Size)
        return std::nullopt;
      Value From = S.Operands[I / Own];
      Stored[At / Size][At % Size] =
          From == NoValue ? Byte() : Values[From][I % Own];
    }
  }
  return Stored;
}

/// Whether \p Given has every lane that result \p Result of \p Wanted defines.
static bool hasLanes(const Contents &Given, const Shuffle &Wanted,
                     size_t Result) {
  size_t Size = Wanted.ElementBits / 8, First = Result * Wanted.Lanes;
  for (size_t Lane = 0; Lane != Wanted.Lanes; ++Lane) {
    int Index = Wanted.Indices[First + Lane];
    if (Index == Shuffle::Undefined)
      continue;
    Byte Expected = ZeroByte;
    if (Index >= 0)
      Expected = {Byte::Copy, static_cast<uint8_t>(Index / Wanted.Lanes),
                  static_cast<uint8_t>(Index % Wanted.Lanes * Size)};
    for (size_t I = 0; I != Size; ++I) {
      if (Index == Shuffle::Literal)
        Expected = makeLiteral(Wanted.Literals[(First + Lane) * Size + I]);
      if (Given[Lane * Size + I] != Expected)
        return false;
      Expected.Offset += Expected.Is == Byte::Copy;
    }
  }
  return true;
}

bool implements(const Plan &Code, const Shuffle &Wanted,
                std::span<const uint16_t> KnownBits) {
  // Memory is the same in narrower registers.
  if (Code.IsInMemory && Code.Bits != Wanted.getBits()) {
    if (Code.Bits < Wanted.ElementBits || Code.Bits > Wanted.getBits())
      return false;
    Shuffle Narrower = Wanted;
    Narrower.Lanes = Code.Bits / Wanted.ElementBits;
    return implements(Code, Narrower, KnownBits);
  }
  size_t Count = Wanted.getNumResults();
  std::vector<Contents> Values = trace(Code, KnownBits);
  std::optional<std::vector<Contents>> Stored;
  if (Code.IsInMemory)
    Stored = traceStores(Code, Values, Count);
  if (Code.IsInMemory ? !Stored : Code.Results.size() != Count)
    return false;
  static constexpr Contents Unknown;
  for (size_t I = 0; I != Count; ++I)
    if (!hasLanes(Stored                       ? (*Stored)[I]
                  : Code.Results[I] == NoValue ? Unknown
                                               : Values[Code.Results[I]],
                  Wanted, I))
      return false;
  return true;
}

} // namespace hwfacts::shuffle
