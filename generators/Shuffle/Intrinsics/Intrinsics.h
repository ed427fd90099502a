// How C and Rust spell an instruction set.

#ifndef HWFACTS_GENERATORS_SHUFFLE_INTRINSICS_INTRINSICS_H
#define HWFACTS_GENERATORS_SHUFFLE_INTRINSICS_INTRINSICS_H

#include "hwfacts/Shuffle/Intrinsics.h"
#include "llvm/Support/JSON.h"
#include "llvm/TableGen/Record.h"

namespace hwfacts::gen {

struct ISAFact;

struct SourceTypeFact {
  const llvm::Record *Def;
  shuffle::SourceType::Kind Is;
  std::array<std::string, shuffle::NumLanguages> Names, Constraints;
  unsigned Bits = 0;
  std::vector<std::string> Elements;
  /// An index into the dialect's types.
  unsigned Part = 0;
  unsigned Count = 0;
  std::string Member, Make, Get;
};

struct ExpressionFact {
  shuffle::Expression::Kind Is;
  /// An index into the dialect's types.
  std::optional<unsigned> Type;
  unsigned Value = 0, Plus = 0;
  std::string Name;
  std::vector<ExpressionFact> Arguments;
};

struct SpellingFact {
  std::vector<ExpressionFact> Conversions, Extensions, MaskLoads;
  /// For each form: its plain, merging and zeroing calls.
  std::vector<std::array<std::optional<ExpressionFact>, 3>> CallsOfForm;
};

struct ConditionFact {
  /// An index into the instruction set's features.
  unsigned Feature;
  std::string Macro;
  unsigned Least;
};

struct DialectFact {
  const llvm::Record *Def;
  std::vector<std::string> Headers, Macros;
  std::string RustArch;
  bool EnablesFeatures;
  std::vector<ConditionFact> Conditions;
  std::vector<SourceTypeFact> Types;
  /// By language, without Rust if that has no module.
  std::vector<SpellingFact> Spellings;
};

/// The fields of an `Encoding` that hold the calls of `CallsOfForm`.
constexpr llvm::StringLiteral CallFields[] = {"AsCall", "AsMergingCall",
                                              "AsZeroingCall"};

/// Reads the `SourceDialect` \p Def and the calls of the forms of \p ISA, and
/// marks the forms that a language lacks.
DialectFact readDialect(const llvm::Record *Def, ISAFact &ISA);

/// Reports calls that do not fit their encodings, and types that cannot be
/// converted.
void checkDialect(const DialectFact &Dialect, const ISAFact &ISA);

/// Defines `InSource`.
void emitDialect(const DialectFact &Dialect, llvm::raw_ostream &OS);

/// For each language, the names of the intrinsics that form \p Index calls.
llvm::json::Object getIntrinsicNames(const DialectFact &Dialect, size_t Index);

/// The schema's class for \p Kind.
llvm::StringRef getClassName(shuffle::Expression::Kind Kind);
llvm::StringRef getClassName(shuffle::SourceType::Kind Kind);

} // namespace hwfacts::gen

#endif // HWFACTS_GENERATORS_SHUFFLE_INTRINSICS_INTRINSICS_H
