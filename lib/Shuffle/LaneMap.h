// What a lane map is evaluated on, and what it gives. The generator checks
// maps with these same definitions.

#ifndef HWFACTS_SHUFFLE_LANEMAP_H
#define HWFACTS_SHUFFLE_LANEMAP_H

#include <cstdint>

namespace hwfacts::shuffle {

/// The bytes in the widest register that any instruction set may have.
constexpr unsigned MaxBytes = 64;
/// The most consecutive registers that one operand or result may be. Those
/// of an operand have at most `MaxBytes` together.
constexpr unsigned MaxTupleSize = 8;

enum class Origin : uint8_t {
  A,
  B,
  Zero,
  /// Copies of the top bit of the lane below.
  Sign,
  /// Not a move of data.
  Computed
};

struct LaneRef {
  Origin From = Origin::Computed;
  /// The lane of the operand, counted through the whole register.
  uint8_t Lane = 0;

  constexpr bool isOperand() const { return From <= Origin::B; }
  bool operator==(const LaneRef &) const = default;
};

/// Where one lane of a result comes from.
struct LaneSource {
  LaneRef Value;
  /// If this is a lane of an operand, `Value` holds only while that lane is
  /// `GuardIs`, which is `Zero` or `Sign`.
  LaneRef Guard;
  Origin GuardIs = Origin::Zero;

  constexpr bool isGuarded() const { return Guard.isOperand(); }
  bool operator==(const LaneSource &) const = default;
};

constexpr LaneSource ZeroLane{{Origin::Zero}};
constexpr LaneSource SignLane{{Origin::Sign}};
constexpr LaneSource ComputedLane{{Origin::Computed}};

constexpr LaneSource given(LaneSource Guard, LaneSource Is, LaneSource Then) {
  return {Then.Value, Guard.Value, Is.Value.From};
}

constexpr int mod(int X, int Y) { return (X % Y + Y) % Y; }

constexpr int slice(int X, int Group, int Bits) {
  return X >> Group * Bits & ((1 << Bits) - 1);
}

/// The sizes of an instruction's lanes, blocks and operands, in bits. A tuple
/// of registers counts as one wide operand.
struct Geometry {
  uint16_t LaneBits;
  /// 0 if the map does not repeat.
  uint16_t BlockBits;
  uint16_t Bits;
  /// 0 for an operand that the instruction lacks.
  uint16_t BitsOfA;
  uint16_t BitsOfB;

  constexpr unsigned getLanes() const { return Bits / LaneBits; }
  constexpr unsigned getLaneBytes() const { return LaneBits / 8; }
  /// The widest of the result and the operands.
  constexpr unsigned getWidestBits() const {
    unsigned Operand = BitsOfA > BitsOfB ? BitsOfA : BitsOfB;
    return Operand > Bits ? Operand : Bits;
  }
  bool operator==(const Geometry &) const = default;
};

/// The variables of a lane map, for one lane of a result.
struct LaneQuery {
  constexpr LaneQuery(const Geometry &Of, int Position, int Control)
      : Lanes((Of.BlockBits ? Of.BlockBits : Of.Bits) / Of.LaneBits),
        LanesOfA(Of.BlockBits ? Lanes : Of.BitsOfA / Of.LaneBits),
        LanesOfB(Of.BlockBits ? Lanes : Of.BitsOfB / Of.LaneBits),
        Lane(Of.BlockBits ? Position & (Lanes - 1) : Position),
        Position(Position), Control(Control) {}

  constexpr LaneSource a(int I) const { return inBlock(Origin::A, I); }
  constexpr LaneSource b(int I) const { return inBlock(Origin::B, I); }
  constexpr LaneSource ab(int I) const {
    return I < LanesOfA ? a(I) : b(I - LanesOfA);
  }

  int Lanes;
  int LanesOfA;
  int LanesOfB;
  int Lane;
  int Position;
  int Control;

private:
  constexpr LaneSource inBlock(Origin Operand, int I) const {
    return {{Operand, static_cast<uint8_t>(Position - Lane + I)}};
  }
};

enum class ControlKind : uint8_t {
  NoControl,
  /// One number for all lanes.
  Immediate,
  /// A constant vector with a signed number in each lane.
  IndexVector,
  /// A predicate register with a bit for each lane.
  Predicate,
  /// None: in each lane the map holds for a control of 0 and for one of 1.
  EitherWay
};

/// What a lane's control is, in terms of a predicate.
enum class PredicateUse : uint8_t {
  /// Its own bit.
  Bit,
  /// The set bits below its own, or -1 if that is clear.
  Rank,
  /// For lane N the place of the Nth set bit, or -1.
  Select
};

/// Whether each lane has a control of its own.
constexpr bool isPerLane(ControlKind Kind) {
  return Kind > ControlKind::Immediate;
}

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_LANEMAP_H
