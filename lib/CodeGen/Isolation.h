// Copies code into a module of its own, which is to be compiled and never run.

#ifndef HWFACTS_CODEGEN_ISOLATION_H
#define HWFACTS_CODEGEN_ISOLATION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace llvm {
class Function;
class Instruction;
class Loop;
class Module;
class Value;
} // namespace llvm

namespace hwfacts::codegen {

/// Code of one shape, such as the copies in an unrolled loop, gives the same
/// text.
struct IsolatedCode {
  /// A slice alone in a function, which loops if \p Around is set.
  IsolatedCode(llvm::ArrayRef<llvm::Instruction *> Slice,
               const llvm::Loop *Around);
  /// A whole function, for which `canIsolate` holds.
  explicit IsolatedCode(const llvm::Function &F);
  ~IsolatedCode();

  /// Whether \p F can be copied, and is small enough to compile again.
  static bool canIsolate(const llvm::Function &F);

  /// The pointer through which \p Copy gets the values that enter its slice,
  /// and gives those that leave it. Those accesses are no part of it. Null for
  /// a whole function.
  static const llvm::Value *findHarness(const llvm::Function &Copy);

  llvm::Function &getFunction() const;
  /// The pointers of a slice that are at no constant distance from each other.
  unsigned getNumBases() const;

  std::unique_ptr<llvm::Module> Whole;
  llvm::DenseMap<const llvm::Instruction *, llvm::Instruction *> Copies;
};

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_ISOLATION_H
