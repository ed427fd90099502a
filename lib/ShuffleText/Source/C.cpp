// The syntax that C99 and C++ share.

#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Source/Writer.h"
#include "hwfacts/Support/StableHash.h"

namespace hwfacts::shuffle {

/// The warnings that it turns off are for what the vendors' intrinsics demand,
/// and for the casts that C and C++ share. GCC 12 also takes the undefined
/// vectors in its own headers for mistakes.
static constexpr std::string_view Prologue = R"(
#if defined(__GNUC__) || defined(__clang__)
#define HWFACTS_FUNCTION __attribute__((__unused__))
#define HWFACTS_FUNCTION_FOR(features) __attribute__((__unused__, __target__(features)))
#define HWFACTS_COPY __builtin_memcpy
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wcast-align"
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wold-style-cast"
#else
#pragma GCC diagnostic ignored "-Wdeclaration-after-statement"
#endif
#else
#include <string.h>
#define HWFACTS_FUNCTION
#define HWFACTS_FUNCTION_FOR(features)
#define HWFACTS_COPY memcpy
#endif

// Clang would merge the steps, and choose instructions for them again.
#ifdef __clang__
#define HWFACTS_KEEP(constraint, value) __asm__("" : constraint(value))
#if __has_warning("-Wunsafe-buffer-usage")
#pragma clang diagnostic ignored "-Wunsafe-buffer-usage"
#endif
#else
#define HWFACTS_KEEP(constraint, value) (void)0
#endif

// GCC would load a vector again for each step that reads it, copy a parameter
// that it could overwrite, and copy a tuple to give it another type.
#if defined(__GNUC__) && !defined(__clang__)
#define HWFACTS_ONCE(constraint, value) __asm__("" : constraint(value))
#define HWFACTS_RETYPE(constraint, to, from, copy) (void)copy; __asm__("" : constraint(to) : "0"(from))
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wuseless-cast"
#endif
#else
#define HWFACTS_ONCE(constraint, value) (void)0
#define HWFACTS_RETYPE(constraint, to, from, copy) to = copy
#endif
)";

static constexpr std::string_view Epilogue = R"(
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif
#undef HWFACTS_FUNCTION
#undef HWFACTS_FUNCTION_FOR
#undef HWFACTS_COPY
#undef HWFACTS_KEEP
#undef HWFACTS_ONCE
#undef HWFACTS_RETYPE

#endif
)";

static std::string_view getName(const SourceType &Type) {
  return Type.Names[size_t(Language::C)];
}

static std::string_view getQualifier(bool IsWritten) {
  return IsWritten ? "" : "const ";
}

/// \p At as a pointer of no particular type.
static std::string locate(const Address &At) {
  if (!At.Offset && !At.Row)
    return At.Base;
  std::string Sum = concat('(', getQualifier(At.IsWritten), "char *)", At.Base);
  if (At.Row)
    append(Sum, " + ", At.Row, " * ", At.Pitch);
  if (At.Offset)
    append(Sum, " + ", At.Offset);
  return Sum;
}

static std::string declare(const Parameter &Taken, std::string_view Vector) {
  switch (Taken.Is) {
  case Parameter::Vector:
    return concat(Vector, ' ', Taken.Name);
  case Parameter::Pitch:
    return concat("ptrdiff_t ", Taken.Name);
  default:
    return concat(getQualifier(Taken.IsWritten),
                  Taken.Is == Parameter::Vectors ? Vector : "void", " *",
                  Taken.Name);
  }
}

namespace {
class CWriter : public Writer {
public:
  explicit CWriter(const Target &For) : For(For), Dialect(*For.ISA->InSource) {}

  std::string call(std::string_view Name,
                   std::span<const Argument> Arguments) const override {
    std::vector<std::string> List;
    for (const Argument &Passed : Arguments)
      List.push_back(Passed.Text);
    return concat(Name, '(', joinList(List), ')');
  }

  std::string number(uint64_t Value, const SourceType &Type) const override {
    if (Type.Is == SourceType::Mask)
      return concat(Hex{Value});
    if (Type.Is == SourceType::Immediate && !getName(Type).empty())
      return concat('(', getName(Type), ')', Value);
    return concat(Value);
  }

  std::string point(const Address &At, const SourceType &To) const override {
    std::string Cast =
        concat('(', getQualifier(At.IsWritten), getName(To), " *)");
    return At.Offset || At.Row ? concat(Cast, '(', locate(At), ')')
                               : Cast + At.Base;
  }

  std::string makeTuple(const SourceType &,
                        std::string_view Parts) const override {
    return concat("{{", Parts, "}}");
  }

  std::string getPart(std::string_view Tuple, const SourceType &Type,
                      unsigned Index) const override {
    return concat(Tuple, '.', Type.Member, '[', Index, ']');
  }

  void define(std::string_view Name, const SourceType &Type,
              std::string_view Value, Opacity Hidden) override {
    append(Body, "  ", getName(Type), ' ', Name, " = ", Value, ";\n");
    if (std::string_view Constraint = Type.Constraints[size_t(Language::C)];
        Hidden != Opacity::None && !Constraint.empty())
      append(Body,
             Hidden == Opacity::ToLLVM ? "  HWFACTS_KEEP" : "  HWFACTS_ONCE",
             "(\"+", Constraint, "\", ", Name, ");\n");
  }

  void retype(std::string_view Name, const SourceType &Type,
              std::string_view From, std::string_view Copy) override {
    std::string_view Constraint = Type.Part->Constraints[size_t(Language::C)];
    if (Constraint.empty())
      return Writer::retype(Name, Type, From, Copy);
    append(Body, "  ", getName(Type), ' ', Name,
           ";\n  HWFACTS_RETYPE(\"=", Constraint, "\", ", Name, ", ", From,
           ", ", Copy, ");\n");
  }

  void defineBytes(std::string_view Name, std::string_view List,
                   size_t Count) override {
    append(Body, "  static const unsigned char ", Name, '[', Count, "] = {",
           List, "};\n");
  }

  void read(std::string_view Name, const SourceType &Type,
            const Address &From) override {
    append(Body, "  ", getName(Type), ' ', Name, ";\n  HWFACTS_COPY(&", Name,
           ", ", locate(From), ", sizeof ", Name, ");\n");
  }

  void write(std::string_view Name, const SourceType &,
             const Address &To) override {
    append(Body, "  HWFACTS_COPY(", locate(To), ", &", Name, ", sizeof ", Name,
           ");\n");
  }

  void evaluate(std::string_view Call) override {
    append(Body, "  ", Call, ";\n");
  }

  bool returnsArrays() const override { return false; }

  void printFunction(std::string &Out, const Signature &Head,
                     std::span<const std::string> Results,
                     std::span<const std::string> Unused) const override {
    std::string_view Vector = getName(*Head.Vector);
    std::vector<std::string> Parameters;
    for (const Parameter &Taken : listParameters(Head))
      Parameters.push_back(declare(Taken, Vector));
    append(Out, "\n// ", Head.Summary, "\nHWFACTS_FUNCTION",
           Head.Features.empty() ? "" : "_FOR(\"" + Head.Features + "\")",
           "\nstatic inline ", Head.IsBinary ? Vector : "void", ' ', Head.Name,
           '(', joinList(Parameters), ") {\n");
    for (const std::string &Name : Unused)
      append(Out, "  (void)", Name, ";\n");
    append(Out, Body, Results.empty() ? "" : "  return " + Results[0] + ";\n",
           "}\n");
  }

  void printFile(std::string &Out, std::string_view Functions) const override {
    // With a guard that follows the contents, two different functions of one
    // name are an error, and neither is silently dropped.
    std::string Guard = concat("HWFACTS_SHUFFLES_", Hex{hashStably(Functions)});
    append(Out,
           "// Generated by hwfacts shuffle. Do not edit.\n\n#if !defined(",
           Guard, ") && (");
    for (std::string_view Separator; std::string_view Macro : Dialect.Macros)
      append(Out, std::exchange(Separator, " || "), "defined(", Macro, ')');
    append(Out, ")\n#define ", Guard, "\n\n");
    for (const FeatureCondition &Needed : Dialect.Conditions)
      if (For.Features >> Needed.Feature & 1)
        append(Out, "#if !defined(", Needed.Macro, ") || ", Needed.Macro, " < ",
               Needed.Least, "\n#error \"these shuffles need ", Needed.Macro,
               " to be at least ", Needed.Least, "\"\n#endif\n");
    for (std::string_view Header : Dialect.Headers)
      append(Out, "#include <", Header, ">\n");
    append(Out, "#include <stddef.h>\n", Prologue, Functions, Epilogue);
  }

private:
  const Target &For;
  const SourceDialect &Dialect;
};
} // namespace

std::unique_ptr<Writer> makeCWriter(const Target &For) {
  return std::make_unique<CWriter>(For);
}

} // namespace hwfacts::shuffle
