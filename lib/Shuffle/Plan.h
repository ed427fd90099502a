// A shuffle, and the straight-line code that carries it out.

#ifndef HWFACTS_SHUFFLE_PLAN_H
#define HWFACTS_SHUFFLE_PLAN_H

#include "hwfacts/Shuffle/Target.h"
#include "hwfacts/Support/InlineList.h"
#include <compare>
#include <vector>

namespace hwfacts::shuffle {

/// The most source registers, and the most result registers, of one shuffle.
constexpr unsigned MaxRegisters = 32;

/// The bytes of a vector constant, or the bits of a predicate, lowest first.
using Constant = std::vector<uint8_t>;

struct Shuffle {
  static constexpr int Undefined = -1;
  static constexpr int Zero = -2;
  /// A constant, whose bytes are in `Literals`.
  static constexpr int Literal = -3;

  /// A power of two, from 8.
  unsigned ElementBits;
  /// The elements in one register.
  unsigned Lanes;
  /// The lanes of each result register in turn. An index runs across the
  /// sources: it is lane `I % Lanes` of source `I / Lanes`.
  std::vector<int> Indices;
  /// Breaks ties toward the floating-point units.
  bool IsFloat = false;
  /// Whether it runs in a loop, before which its constants can be loaded.
  bool IsInLoop = false;
  /// A byte for each byte of the results, which counts where the index is
  /// `Literal`. It may be empty if none is.
  Constant Literals;
  /// Whether `setLiteral` puts the highest byte of a number first.
  bool IsBigEndian = false;

  unsigned getBits() const { return ElementBits * Lanes; }
  unsigned getNumResults() const { return Indices.size() / Lanes; }
  /// One more than the last source that it reads.
  unsigned getNumSources() const;

  /// Makes lane \p Position of the results the low bits of \p Number.
  void setLiteral(size_t Position, uint64_t Number);

  auto operator<=>(const Shuffle &) const = default;
};

/// The shuffle of \p Bits-bit registers that gives \p Bytes, which are indices
/// of bytes, in the largest elements that it allows, of at most 64 bits.
Shuffle makeByteShuffle(std::span<const int> Bytes, unsigned Bits);

/// A plan's sources are its first values, and each step defines the next ones.
using Value = int;
constexpr Value NoValue = -1;
using ValueList = InlineList<Value, MaxTupleSize>;

/// One machine instruction. Each operand is the low part of its value.
struct Step {
  enum Kind : uint8_t {
    Move,
    /// These two load constants.
    LoadVector,
    LoadPredicate,
    /// These two read the sources, and write the results, in memory.
    Load,
    Store
  };

  Kind Is = Move;
  const Form *What;
  /// The registers of its operand A and then of B, or those that it stores. One
  /// that is in memory, or of which no lane is used, is `NoValue`.
  ValueList Operands;
  ValueList Results;
  int Immediate = 0;
  /// The index vector or predicate, if it is in a register.
  Value Control = NoValue;
  /// The constant that a load gives, or the index vector that a move reads
  /// with its `MemoryOpcode`; otherwise -1.
  int ConstantIndex = -1;
  /// With a predicate, it writes only the lanes, of `PredicatedBits` each,
  /// whose bits are set. The others come from `Merged`, or are zero if there is
  /// none.
  Value Predicate = NoValue;
  Value Merged = NoValue;
  /// Where it reads the sources or writes the results, in bytes; otherwise -1.
  /// A move reads there with its `MemoryOpcode`.
  int Offset = -1;

  /// Whether it reads its index vector from memory.
  bool foldsControl() const { return Is == Move && ConstantIndex >= 0; }
  /// Whether it reads an operand from the sources in memory.
  bool foldsOperand() const { return Is == Move && Offset >= 0; }
  bool isFolded() const { return foldsControl() || foldsOperand(); }

  /// The first register in the role \p Of, or `NoValue`.
  Value getOperand(Role Of) const;
  /// The value whose register it writes its result to, as an \p As.
  Value getOverwritten(const Form &As) const {
    return As.Overwrites ? getOperand(As.Operands[0].Is) : Merged;
  }

  /// Calls \p Visit with a reference to each value that it reads.
  template <typename Visitor> void forEachInput(Visitor Visit) {
    for (Value &Input : Operands)
      if (Input != NoValue)
        Visit(Input);
    for (Value *Input : {&Control, &Predicate, &Merged})
      if (*Input != NoValue)
        Visit(*Input);
  }
  /// Every value that it reads, as often as it does.
  InlineList<Value, MaxTupleSize + 3> getInputs() const {
    InlineList<Value, MaxTupleSize + 3> Inputs;
    for (Value Input : Operands)
      if (Input != NoValue)
        Inputs.push_back(Input);
    for (Value Input : {Control, Predicate, Merged})
      if (Input != NoValue)
        Inputs.push_back(Input);
    return Inputs;
  }
};

struct Plan {
  /// The width of the sources and results.
  unsigned Bits;
  /// The sources that it is given in registers.
  unsigned NumSources;
  /// In an order that keeps few values live.
  std::vector<Step> Steps;
  std::vector<Constant> Constants;
  /// The results that it leaves in registers. One may be a source, or the same
  /// as another. One with no defined lane is `NoValue`.
  std::vector<Value> Results;
  /// Its steps and its spills.
  Cost Total;
  /// The part of `Total.MicroOps` that reads constants.
  unsigned ConstantMicroOps = 0;
  /// The part of `Total.MicroOps` that spills values and loads them again.
  unsigned SpillMicroOps = 0;
  /// The part of `Total` that a loop pays once: for the constants that there
  /// are registers left for.
  Cost Hoisted;
  /// Beyond `Total`, the copies that destructive instructions and tuples need.
  Cost Copies;
  /// Whether its own steps load the sources and store the results.
  bool IsInMemory = false;

  /// What it costs each time, in a loop or outside one.
  Cost getCost(bool IsInLoop) const {
    return Total + Copies - (IsInLoop ? Hoisted : Cost());
  }

  /// A loop pays a hundredth of a cycle for each constant that it keeps in a
  /// register.
  auto getRank(bool IsInLoop) const {
    auto Rank = getCost(IsInLoop).getRank(IsInLoop);
    std::get<0>(Rank) += IsInLoop ? Hoisted.MicroOps : 0;
    return Rank;
  }

  unsigned getNumValues() const;
  /// The first value that \p Of defines.
  Value getValue(const Step &Of) const { return Of.Results[0]; }
  /// The step that defines \p Defined, which is no source.
  const Step &getDefinition(Value Defined) const;
  /// The index vector or predicate that controls \p Move, or null.
  const Constant *findControl(const Step &Move) const;
  /// The constant that the step which defines \p Loaded loads.
  const Constant &getLoaded(Value Loaded) const {
    return Constants[getDefinition(Loaded).ConstantIndex];
  }

  /// Adds \p New with new values for its results, and gives the first.
  Value append(Step New);
  /// The value that loads \p Bytes with \p Load, which it adds if need be.
  Value getConstant(Step::Kind Is, const Form &Load, Constant Bytes);
  /// Adds the steps of \p Other, applied to \p Sources, and gives its results.
  std::vector<Value> splice(const Plan &Other, std::span<const Value> Sources);
  /// Numbers the values in the order of the steps, after those have moved.
  void renumber();
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_PLAN_H
