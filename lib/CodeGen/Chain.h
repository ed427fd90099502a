// A set of selected moves, as one shuffle that a plan may replace.

#ifndef HWFACTS_CODEGEN_CHAIN_H
#define HWFACTS_CODEGEN_CHAIN_H

#include "hwfacts/CodeGen/ByteMap.h"
#include "hwfacts/CodeGen/Decoder.h"

namespace hwfacts::codegen {

/// Where in a block each vector register is defined, counted from 1.
using Positions = llvm::DenseMap<llvm::Register, unsigned>;

class Chain {
public:
  /// \p Moves are of one block, in its order. None if they are no shuffle, or
  /// too large a one.
  static std::optional<Chain> trace(llvm::ArrayRef<const Move *> Moves,
                                    const Machine &In, const Positions &Where);

  const shuffle::Shuffle &getShuffle() const { return Wanted; }
  /// The instruction that defines the first result.
  const llvm::MachineInstr &getAnchor() const { return *Roots[0]->MI; }

  /// What the instructions that would die cost.
  shuffle::Cost price(bool IsInLoop) const;
  /// What \p Code would cost in their place.
  shuffle::Cost price(const shuffle::Plan &Code, bool IsInLoop) const;

  /// How many instructions more \p Code would be.
  int getGrowth(const shuffle::Plan &Code, bool IsInLoop) const;

  /// The instructions that would compute the addresses of \p Code's constants.
  unsigned countPages(const shuffle::Plan &Code) const;

  /// For each step, the move before which it goes. None if a result is needed
  /// before a source that the plan reads for it exists.
  std::optional<llvm::SmallVector<const Move *>>
  place(const shuffle::Plan &Code) const;

  /// Erases the moves, whose results keep their registers.
  void replace(const shuffle::Plan &Code,
               llvm::ArrayRef<const Move *> Places) const;

private:
  struct Source {
    /// The first move that reads it.
    const Move *Reader;
    const Input *From;
  };

  Chain(llvm::ArrayRef<const Move *> Moves, const Machine &In,
        const Positions &Where)
      : In(In), Where(Where), Moves(Moves) {}

  unsigned getPosition(const Move &Of) const {
    return Where.at(Of.getResult());
  }
  /// The indices of the roots, in the block's order.
  llvm::SmallVector<unsigned> getRootsInOrder() const;
  void describe(llvm::MutableArrayRef<ByteMap> Maps);
  void findDyingFeeders();
  bool outlives(llvm::Register Reg, const Move &Reader, bool IsInLoop) const;
  bool needsCopy(const Move &Selected, bool IsInLoop) const;
  const shuffle::Step *findFolder(const shuffle::Plan &Code,
                                  shuffle::Value Number) const;
  shuffle::Cost priceCopy() const;
  shuffle::Cost priceSource(const shuffle::Plan &Code, shuffle::Value Number,
                            bool IsInLoop) const;
  llvm::Register load(const Source &Read) const;

  const Machine &In;
  const Positions &Where;
  llvm::ArrayRef<const Move *> Moves;
  llvm::SmallVector<Feeder> Feeders;
  llvm::SmallVector<Source> Sources;
  /// The moves that something else uses: the shuffle's results.
  llvm::SmallVector<const Move *> Roots;
  shuffle::Shuffle Wanted;
};

/// The contents of \p From, if it is a constant or else source \p Number.
shuffle::Contents getContents(const Input &From, unsigned Number);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_CHAIN_H
