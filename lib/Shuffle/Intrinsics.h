// The types of the tables that say how C and Rust spell an instruction set.
// td/Schema/Intrinsics.td says what each field means.

#ifndef HWFACTS_SHUFFLE_INTRINSICS_H
#define HWFACTS_SHUFFLE_INTRINSICS_H

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace hwfacts::shuffle {

enum class Language : uint8_t { C, Rust };
constexpr unsigned NumLanguages = 2;

/// The bit of \p Of in a `LanguageSet`.
constexpr uint8_t getBit(Language Of) { return 1 << unsigned(Of); }

struct SourceType {
  enum Kind : uint8_t { Register, Tuple, Mask, Number, Immediate, Pointer };

  Kind Is;
  /// By language, as is `Constraints`.
  std::array<std::string_view, NumLanguages> Names;
  uint16_t Bits = 0;
  std::span<const std::string_view> Elements;
  std::array<std::string_view, NumLanguages> Constraints;
  const SourceType *Part = nullptr;
  uint8_t Count = 0;
  std::string_view Member, Make, Get;
};

struct Expression {
  enum Kind : uint8_t {
    Call,
    A,
    B,
    Control,
    EachIndex,
    Stored,
    Mask,
    Merged,
    Quotient,
    Remainder,
    Number
  };

  Kind Is;
  /// Null for a call with no result.
  const SourceType *Type;
  uint16_t Value = 0, Plus = 0;
  std::string_view Name;
  std::span<const Expression> Arguments;
};

/// The calls for a form, and for its merging and zeroing forms. Each may be
/// null.
struct FormCalls {
  const Expression *Plain, *Merging, *Zeroing;
};

/// An instruction set in one language.
struct Spelling {
  std::span<const Expression> Conversions, Extensions, MaskLoads;
  /// For each form of the instruction set, and then each access. Empty if the
  /// language lacks the instruction set.
  std::span<const FormCalls> CallsOfForm;
};

struct FeatureCondition {
  /// An index into the instruction set's features.
  uint8_t Feature;
  std::string_view Macro;
  uint32_t Least;
};

struct SourceDialect {
  std::span<const std::string_view> Headers, Macros;
  std::string_view RustArch;
  bool EnablesFeatures;
  std::span<const FeatureCondition> Conditions;
  std::span<const SourceType> Types;
  std::array<Spelling, NumLanguages> Spellings;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_INTRINSICS_H
