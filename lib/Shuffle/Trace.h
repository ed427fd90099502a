// Runs lane maps on symbols, to find where each byte of a result came from.

#ifndef HWFACTS_SHUFFLE_TRACE_H
#define HWFACTS_SHUFFLE_TRACE_H

#include "hwfacts/Shuffle/Plan.h"

namespace hwfacts::shuffle {

/// What is known about one byte of a register.
struct Byte {
  enum Kind : uint8_t {
    Unknown,
    Zero,
    /// Byte `Offset` of source `Source`.
    Copy,
    /// Eight copies of the top bit of that byte.
    Sign,
    /// The number `Offset`, which is not zero.
    Literal
  };

  Kind Is = Unknown;
  uint8_t Source = 0;
  uint8_t Offset = 0;

  bool operator==(const Byte &) const = default;
};

using Contents = std::array<Byte, MaxBytes>;

/// The contents of source number \p Source itself.
Contents getSourceContents(unsigned Source);

/// The control of \p Lane in the index vector or predicate \p Control. None if
/// it is outside the range of lane maps.
std::optional<int> readControl(const Operation &Op,
                               std::span<const uint8_t> Control, unsigned Lane);

/// The result of \p Op. It takes \p Immediate, or the
/// index vector or predicate \p Control, as its kind of control says.
Contents apply(const Operation &Op, const Contents &A, const Contents &B,
               int Immediate, std::span<const uint8_t> Control);

/// Replaces the lanes of \p Result that \p Predicate keeps \p What from writing
/// by those of \p Merged, or by zeros if that is null.
void applyPredicate(Contents &Result, const Form &What,
                    std::span<const uint8_t> Predicate, const Contents *Merged);

/// For each byte of the registers of the load or store \p Access, its offset in
/// memory, `Shuffle::Zero`, or `Shuffle::Undefined` if the access leaves it.
std::vector<int> getAccessMap(const Form &Access, int Immediate = 0,
                              std::span<const uint8_t> Predicate = {});

/// The contents of every value of \p Code. Those of predicates are unknown, and
/// so is what a step gives beyond its value's entry of \p KnownBits, if given.
std::vector<Contents> trace(const Plan &Code,
                            std::span<const uint16_t> KnownBits = {});

/// Whether \p Code gives every lane that \p Wanted defines.
bool implements(const Plan &Code, const Shuffle &Wanted,
                std::span<const uint16_t> KnownBits = {});

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_TRACE_H
