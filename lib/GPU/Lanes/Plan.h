// Chooses which lane holds which element of each vector in a kernel.

#ifndef HWFACTS_GPU_LANES_PLAN_H
#define HWFACTS_GPU_LANES_PLAN_H

#include "hwfacts/GPU/Carriers.h"
#include "hwfacts/GPU/Lanes/Footprint.h"
#include "hwfacts/GPU/Lanes/VectorOps.h"
#include "hwfacts/GPU/Target.h"

namespace hwfacts::lanes {

/// An anchor is an op that becomes instructions with layouts of their own. The
/// kinds are in the order in which they have their say.
enum class AnchorKind { None, Product, Store, Other };

/// Layouts flow backwards, from the ops that need one to the ops that make
/// their operands. Where two users disagree, a free value is made once for
/// each; any other is made once and moved between lanes. A subclass knows the
/// anchors.
class Plan {
public:
  virtual ~Plan() = default;

  /// Reports each op that the target cannot run.
  mlir::LogicalResult run();

  virtual AnchorKind getAnchorKind(mlir::Operation *Op) const = 0;
  virtual VectorOpKind classify(mlir::Operation *Op) const;
  /// What \p Anchor accesses of the memory that lanes share, once it is placed.
  virtual std::optional<Footprint>
  getFootprint(mlir::Operation *Anchor) const = 0;

  /// The layouts in which a vector is used, no two with the same owners; none
  /// if nothing needs it.
  llvm::ArrayRef<uarch::LaneLayout> getUses(mlir::Value Vector) const;
  /// Whether it costs no exchange between lanes in any layout.
  bool isFree(mlir::Value Vector) const { return Free.contains(Vector); }
  /// Whether it is a vector of the subgroup, rather than a scalar or a vector
  /// that is one lane's already.
  bool isShared(mlir::Value Given) const {
    return llvm::isa<mlir::VectorType>(Given.getType()) &&
           !PerLane.contains(Given);
  }

  /// The layout of \p Operand when its op, which is elementwise, a move or a
  /// bit cast, gives \p Result.
  uarch::LaneLayout getOperandLayout(mlir::OpOperand &Operand,
                                     const uarch::LaneLayout &Result) const;
  /// The layout of a reduction's source, or the one that a subclass has fixed
  /// for \p Op.
  const uarch::LaneLayout &getLayout(mlir::Operation *Op) const {
    return Layouts.at(Op);
  }

  const Carriers &getCarriers() const { return Flow; }
  /// \p Carrier is an operand that is passed on, or where one arrives.
  const uarch::LaneLayout &getCarriedLayout(auto &Carrier) const {
    return Carried.at(Flow.getLeader(Carrier));
  }

protected:
  explicit Plan(const Kernel &Code)
      : Code(Code), Chip(*Code.Chip), Flow(Code.Op) {}

  /// Notes what \p Op alone decides, before any of its users has a say.
  virtual void visit(mlir::Operation *) {}
  /// Chooses the instructions of an anchor, and uses its operands. \p Wanted is
  /// the best layout for its data, or null. A free result is placed once for
  /// each layout, and any other anchor once.
  virtual void place(mlir::Operation *Anchor,
                     const uarch::LaneLayout *Wanted) = 0;
  /// For a vector of which nothing has an opinion.
  virtual uarch::LaneLayout getDefaultLayout(uarch::Shape Extents) const;
  /// Whether a value of \p Type is small enough to lower.
  virtual bool fits(mlir::Type Type) const;

  /// Asks for \p Vector in \p Layout.
  void use(mlir::Value Vector, const uarch::LaneLayout &Layout);
  /// The layout in which the maker of \p Vector would rather give it, or null.
  const uarch::LaneLayout *findOffer(mlir::Value Vector) const;
  /// The vectors that are passed to the class of \p Carrier.
  llvm::ArrayRef<mlir::Value> getSources(mlir::Value Carrier) const;

  Kernel Code;
  const uarch::GPU &Chip;
  bool Failed = false;
  llvm::DenseSet<mlir::Value> Free, PerLane;
  llvm::DenseMap<mlir::Value, uarch::LaneLayout> Offers;
  /// For a move, the layout of its operand.
  llvm::DenseMap<mlir::Operation *, uarch::LaneLayout> Layouts;

private:
  bool checkTypes(mlir::Operation *Op, mlir::ValueRange Values) const;
  void visitForwards(mlir::Operation *Op);
  void passOffers(mlir::Operation *Op);
  /// Acts on the uses that have been asked for.
  void propagate();
  void carry(mlir::Value Destination, const uarch::LaneLayout &Layout);
  void placeOnce(mlir::Operation *Anchor, const uarch::LaneLayout *Wanted);
  void placeReduction(mlir::Operation *Op, const uarch::LaneLayout *Wanted);
  /// Asks for the operands of an op that is needed whoever uses its results.
  void useOperands(mlir::Operation *Op);

  Carriers Flow;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<uarch::LaneLayout, 1>> Uses;
  /// By the leader of each class of carriers.
  llvm::DenseMap<mlir::Value, uarch::LaneLayout> Carried;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<mlir::Value>> Sources;
  llvm::DenseSet<mlir::Operation *> Placed;
  llvm::SmallVector<std::pair<mlir::Value, uarch::LaneLayout>> Pending;
  /// A reduction follows the offer of its source, so its uses wait for those.
  bool HasOffers = false;
  llvm::SmallVector<std::pair<mlir::Value, uarch::LaneLayout>> Waiting;
  /// The operands that are passed on, in the order of the program.
  llvm::SmallVector<mlir::OpOperand *> Passed;
};

} // namespace hwfacts::lanes

#endif // HWFACTS_GPU_LANES_PLAN_H
