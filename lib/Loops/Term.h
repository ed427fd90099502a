// What one iteration of a loop computes, over unbounded integers.
//
// A term has a range but no type, so the lanes that compute it can be as narrow
// as its values and its users allow. A float is its bit pattern.

#ifndef HWFACTS_LOOPS_TERM_H
#define HWFACTS_LOOPS_TERM_H

#include "hwfacts/Loops/Range.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/FoldingSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <deque>
#include <map>
#include <optional>

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace hwfacts::loops {

/// A byte of a stream, relative to where the stream is in one iteration.
struct Address {
  int Stream = -1;
  int Offset = 0;

  Address operator+(int Bytes) const { return {Stream, Offset + Bytes}; }
  auto operator<=>(const Address &) const = default;
};

struct Term;

/// One product in a sum. Its factor is invariant.
struct Summand {
  const Term *Factor;
  const Term *Operand;
};

struct Term : llvm::FoldingSetNode {
  enum Kind : uint8_t {
    Constant,
    /// `Origin`, which is defined before the loop, as a signed number.
    Outer,
    /// `Amount` unsigned bits at `First`.
    Load,
    /// An invariant addend, and then the factor and operand of each summand.
    Sum,
    Product,
    /// The product of two 16-bit numbers of one signedness, over 2^16.
    HighProduct,
    /// Rounds down.
    ShiftRight,
    ShiftRightBy,
    ShiftLeftBy,
    /// The low `Amount` bits of its operand, signed if `Values` is.
    Wrap,
    /// Its operand, which a check before the loop keeps within `Values`.
    Assumed,
    And,
    Or,
    Xor,
    Min,
    Max,
    Abs,
    /// Comparisons give -1 or 0.
    Less,
    Equal,
    /// Its second operand if the first is -1, and its third if that is 0.
    Select,
    /// What the instruction `Origin` makes of operands of `Amount` bits.
    Opaque,
  };

  Kind Is;
  unsigned Amount = 0;
  llvm::SmallVector<const Term *, 2> Operands;
  Range Values;
  llvm::Value *Origin = nullptr;
  /// The first byte that it depends on, among those that differ by iteration.
  Address First;
  bool IsInvariant = false;
  /// The longest chain of operands below it.
  unsigned Depth = 0;

  /// Counts up as terms are made, and so gives them a repeatable order.
  unsigned Number = 0;
  /// Terms of one shape differ only in their loads and their invariants, so
  /// they can share the lanes of a register.
  unsigned Shape = 0;

  std::optional<Integer> getConstant() const {
    return Is == Constant ? std::optional(Values.Min) : std::nullopt;
  }
  const Term *getAddend() const { return Operands[0]; }
  llvm::SmallVector<Summand, 4> getSummands() const;
  /// Whether it is a sum of one summand and nothing else.
  bool isMultiple() const {
    return Is == Sum && Operands.size() == 3 && getAddend()->getConstant() == 0;
  }

  void Profile(llvm::FoldingSetNodeID &ID) const; // NOLINT(*-naming)
};

/// Makes terms in canonical form, so that equal ones are one object.
class TermPool {
public:
  const Term *constant(Integer Value);
  const Term *outer(llvm::Value &Origin, Range Values);
  const Term *load(Address From, unsigned Bits, bool IsInvariant);
  const Term *opaque(llvm::Instruction &Origin, unsigned Bits, Range Values,
                     llvm::ArrayRef<const Term *> Operands);

  const Term *sum(const Term *Addend, llvm::ArrayRef<Summand> Summands);
  const Term *add(const Term *A, const Term *B);
  const Term *add(const Term *A, Integer B) { return add(A, constant(B)); }
  const Term *subtract(const Term *A, const Term *B);
  const Term *multiply(const Term *A, const Term *B);
  const Term *multiply(const Term *A, Integer B) {
    return multiply(A, constant(B));
  }
  const Term *highProduct(const Term *A, const Term *B);

  const Term *shiftRight(const Term *A, unsigned Amount);
  const Term *shiftRightBy(const Term *A, const Term *Amount);
  const Term *shiftLeftBy(const Term *A, const Term *Amount);
  const Term *wrap(const Term *A, unsigned Bits, bool IsSigned);
  /// A term that has the same low \p Bits as \p A, with less wrapping.
  const Term *modulo(const Term *A, unsigned Bits);
  const Term *assume(const Term *A, Range Values);

  /// \p Is is `And`, `Or` or `Xor`.
  const Term *bitwise(Term::Kind Is, const Term *A, const Term *B);
  /// \p Is is `Min` or `Max`.
  const Term *extreme(Term::Kind Is, const Term *A, const Term *B);
  const Term *clamp(const Term *A, Range Limits);
  const Term *abs(const Term *A);
  const Term *less(const Term *A, const Term *B);
  const Term *equal(const Term *A, const Term *B);
  const Term *select(const Term *If, const Term *Then, const Term *Else);

  /// \p Like with other operands.
  const Term *rebuild(const Term *Like, llvm::ArrayRef<const Term *> Operands);

  /// Keeps the sum \p A whole inside other sums, as it has several users.
  void markShared(const Term *A) { Shared.insert(A); }

private:
  const Term *intern(Term Made);
  const Term *make(Term::Kind Is, llvm::ArrayRef<const Term *> Operands,
                   Range Values, unsigned Amount = 0);
  unsigned findShape(const Term &Of);

  std::deque<Term> Terms;
  llvm::FoldingSet<Term> Known;
  /// A quicker way to the commonest terms, by the halves of their values.
  llvm::DenseMap<std::pair<int64_t, uint64_t>, const Term *> Constants;
  std::map<std::vector<unsigned>, unsigned> Shapes;
  llvm::DenseSet<const Term *> Shared;
};

/// \p Of with its constant `Min` and `Max` taken off.
struct Clamp {
  explicit Clamp(const Term *Of);

  const Term *Operand;
  /// An end that is not clamped is the operand's own.
  Range Limits;
};

} // namespace hwfacts::loops

#endif // HWFACTS_LOOPS_TERM_H
