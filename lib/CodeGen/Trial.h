// Finds what LLVM makes of some IR, by compiling it.

#ifndef HWFACTS_CODEGEN_TRIAL_H
#define HWFACTS_CODEGEN_TRIAL_H

#include "hwfacts/CodeGen/Isolation.h"
#include "hwfacts/CodeGen/Measures.h"
#include "llvm/Pass.h"
#include <memory>
#include <optional>

namespace hwfacts::codegen {

/// Which chains are replaced. A *safe* plan is shorter than its chain, and
/// needs no register for a constant, a copy or a tuple.
enum class ChainPolicy { None, Safe, Any };

/// None unless \p F is being compiled for a trial.
std::optional<ChainPolicy> findTrialPolicy(const llvm::Function &F);

/// A second code generator, without its printer, that serves every function of
/// the first. It has a context of its own, so that no remark or warning of a
/// trial reaches users.
class TrialCompiler : public llvm::ImmutablePass {
public:
  static inline char ID;
  static constexpr llvm::StringLiteral Name = "Compile trials of shuffles";

  TrialCompiler();
  ~TrialCompiler() override;

  llvm::StringRef getPassName() const override { return Name; }

  /// Measures \p Code once its registers are allocated. Results are cached.
  /// None if an option such as `-stop-after` cuts the code generator short.
  std::optional<Measures> measure(const IsolatedCode &Code, ChainPolicy Chains);

private:
  struct State;

  /// Most modules need no trial.
  std::unique_ptr<State> Own;
};

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_TRIAL_H
