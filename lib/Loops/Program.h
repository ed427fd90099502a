// The vector code for a run of iterations, as operations on whole registers.
//
// Moves are not made one by one. A value says where each of its bytes is to be
// found, and only what an operation or a store reads is gathered, so a split
// and the merge that undoes it leave nothing behind.

#ifndef HWFACTS_LOOPS_PROGRAM_H
#define HWFACTS_LOOPS_PROGRAM_H

#include "hwfacts/CodeGen/ByteMap.h"
#include "hwfacts/Loops/Term.h"
#include "hwfacts/Shuffle/Arithmetic.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include <variant>

namespace hwfacts::loops {

using NodeID = int;

/// The source of a byte is a node.
using codegen::ByteMap;
using codegen::ByteOrigin;

/// Takes its second operand in the lanes where its first is all ones, and its
/// third in those where that is zero.
struct Choice {
  bool operator==(const Choice &) const = default;
};

/// What is done to each lane. A comparison gives all ones or zero. An
/// instruction is that of an opaque term.
using Operation =
    std::variant<llvm::Instruction::BinaryOps, llvm::Intrinsic::ID,
                 llvm::CmpInst::Predicate, Choice, const shuffle::Arithmetic *,
                 const llvm::Instruction *>;

/// Some bytes of a stream.
struct Piece {
  /// The frame that they start in, counted from the first of the run.
  unsigned Iteration;
  int Offset;

  bool operator==(const Piece &) const = default;
};

struct Node {
  enum Kind : uint8_t {
    /// `Pieces` of `Stream`, of `LaneBytes` each, side by side.
    Load,
    /// `Lanes`, computed before the loop.
    Invariant,
    /// The bytes in `Map`. None is a byte of another gather.
    Gather,
    /// `Does` on `Operands`, in lanes of `LaneBytes`.
    Compute,
    /// The inverse of a load, from its operand.
    Store,
  };

  Kind Is;
  unsigned Bytes;
  unsigned LaneBytes = 0;
  int Stream = -1;
  llvm::SmallVector<Piece, 1> Pieces;
  std::vector<const Term *> Lanes;
  ByteMap Map;
  Operation Does;
  /// Whether an instruction that widens reads the upper halves of its operands.
  bool ReadsUpperHalves = false;
  /// For a gather, the nodes that its map names, in order.
  llvm::SmallVector<NodeID, 2> Operands;

  /// Whether it is a load or a store of one run of bytes.
  bool isContiguous() const { return Pieces.size() == 1 && LaneBytes == Bytes; }
  bool isConstant() const { return Is == Gather && Operands.empty(); }
  bool operator==(const Node &) const = default;
};

/// One node, or gathers that share sources and so are planned as one shuffle.
using Step = llvm::SmallVector<NodeID, 1>;

/// The gathers of a step, as one shuffle in canonical order.
struct JointGather {
  llvm::SmallVector<NodeID> Sources;
  /// For each gather, with the sources numbered by their places above.
  llvm::SmallVector<ByteMap> Maps;
};

class Program {
public:
  /// `ByteOrigin` can name no more.
  static constexpr size_t MaxNodes = INT16_MAX;

  Program(unsigned RegisterBytes, unsigned Iterations)
      : RegisterBytes(RegisterBytes), ShuffleBytes(RegisterBytes),
        Iterations(Iterations) {}

  /// The node equal to \p Made, which is added if there is none.
  NodeID add(Node Made);
  /// A node that holds \p Map.
  NodeID gather(llvm::ArrayRef<ByteOrigin> Map);

  /// What the stores need, each step after those that it reads. The stores are
  /// last, in the order in which they were added.
  std::vector<Step> schedule() const;
  JointGather join(const Step &Gathers) const;

  const Node &operator[](NodeID ID) const { return Nodes[ID]; }
  size_t size() const { return Nodes.size(); }
  /// Whether it has grown too large, and is of no use.
  bool isFull() const { return Nodes.size() >= MaxNodes; }

  unsigned RegisterBytes;
  /// The widest register that its shuffles may use.
  unsigned ShuffleBytes;
  unsigned Iterations;
  /// It may run only if these invariant conditions hold.
  llvm::SmallVector<const Term *> Guards;

private:
  std::optional<NodeID> findWhole(llvm::ArrayRef<ByteOrigin> Map);

  /// Unlike a `std::vector`, this moves them as it grows.
  llvm::SmallVector<Node, 0> Nodes;
  /// A node whose hash is taken is at the next number that is not.
  llvm::DenseMap<uint32_t, NodeID> ByHash;
};

} // namespace hwfacts::loops

#endif // HWFACTS_LOOPS_PROGRAM_H
