// Finds updates in place, which go wrong if every lane makes them alike.

#ifndef HWFACTS_GPU_LANES_UPDATES_H
#define HWFACTS_GPU_LANES_UPDATES_H

#include "hwfacts/GPU/Lanes/Divergence.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace hwfacts::lanes {

/// A buffer that lanes share: the value that makes it, or a global's name.
using BufferID = const void *;

/// What some code does to the buffers that lanes share.
struct BufferUses {
  /// Adds what \p Op does itself, apart from its regions and its callee.
  void add(mlir::Operation *Op);
  void addWrite(BufferID Buffer, mlir::Location Place);

  llvm::SetVector<BufferID> Reads;
  /// With the place of the first write.
  llvm::MapVector<BufferID, mlir::Location> Writes;
  /// The buffers that are written after they have been read.
  llvm::MapVector<BufferID, mlir::Location> Updates;
};

/// The first of the \p Counted ops in \p Root to write a buffer that it or one
/// before it reads; or null.
mlir::Operation *
findUpdate(mlir::Operation *Root,
           llvm::function_ref<bool(mlir::Operation *)> Counted);

/// What each function does to memory, through any depth of calls.
class CallEffects {
public:
  /// Reads the functions under \p Root, which may be rewritten afterwards.
  explicit CallEffects(mlir::Operation *Root);

  /// The place of an update that every lane makes alike if all make \p Call, or
  /// null.
  mlir::LocationAttr findRepeatedUpdate(mlir::CallOpInterface Call) const;
  /// Whether \p Call may access memory that it is not passed.
  bool usesGlobals(mlir::CallOpInterface Call) const;
  bool isCalled(mlir::Operation *Function) const {
    return Called.contains(Function);
  }

private:
  struct Summary {
    /// Empty if the function tells its lanes apart.
    BufferUses Uses;
    /// By `BufferID`, the place of each parameter among the operands of a call.
    llvm::DenseMap<BufferID, unsigned> Parameters;
    llvm::DenseSet<BufferID> Globals;
    bool UsesGlobals = false;
    /// Whether it reads a thread's ID, or has a subgroup's op to be split.
    bool TellsLanesApart = false;
  };

  const Summary *findCallee(mlir::CallOpInterface Call) const;
  void addCall(mlir::CallOpInterface Call, BufferUses &Uses) const;
  Summary summarize(mlir::Region &Body) const;

  mutable mlir::SymbolTableCollection Symbols;
  llvm::DenseMap<mlir::Operation *, Summary> Summaries;
  llvm::DenseSet<mlir::Operation *> Called;
};

/// Refuses \p Op if it hides an update that a copy in each lane would repeat.
mlir::LogicalResult checkRepeatedUpdate(mlir::Operation *Op,
                                        const DivergentCode &Kinds,
                                        const CallEffects &Calls);

} // namespace hwfacts::lanes

#endif // HWFACTS_GPU_LANES_UPDATES_H
