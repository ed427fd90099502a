// Writes plans as a header for C and C++, or as a Rust module.

#include "hwfacts/ShuffleText/Source.h"
#include "hwfacts/Shuffle/Function.h"
#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Patterns.h"
#include "hwfacts/ShuffleText/Source/Body.h"
#include "hwfacts/ShuffleText/Source/Types.h"
#include "hwfacts/Support/Keywords.h"
#include <algorithm>

namespace hwfacts::shuffle {

static std::string_view getName(Language Of) {
  return Of == Language::C ? "C" : "Rust";
}

static const Spelling &getSpelling(Language In, const Target &For) {
  assert((For.WrittenIn & getBit(In)) && "the target is not restricted");
  return For.ISA->InSource->Spellings[size_t(In)];
}

static std::unique_ptr<Writer> makeWriter(Language In, const Target &For) {
  return (In == Language::C ? makeCWriter : makeRustWriter)(For);
}

Result<Target> restrictTo(Language In, Target For) {
  const SourceDialect *Dialect = For.ISA->InSource;
  if (!Dialect || Dialect->Spellings[size_t(In)].CallsOfForm.empty())
    return Failure{concat("the records of ", For.ISA->Name,
                          " have no intrinsics for ", getName(In), ": ",
                          Dialect ? "its dialect has no 'RustArch'"
                                  : "it has no 'InSource'")};
  For.WrittenIn |= getBit(In);
  return For;
}

static bool calls(const Expression &Term, std::string_view Name) {
  return Term.Name == Name ||
         std::ranges::any_of(Term.Arguments, [&](const Expression &Argument) {
           return calls(Argument, Name);
         });
}

/// Whether the C headers of \p For are known to declare \p Name.
static bool isDeclared(std::string_view Name, const Target &For) {
  const Spelling &Spelled = getSpelling(Language::C, For);
  for (const FormCalls &Calls : Spelled.CallsOfForm)
    if (Calls.Plain && calls(*Calls.Plain, Name))
      return true;
  for (const auto *List : {&Spelled.Conversions, &Spelled.Extensions})
    for (const Expression &Call : *List)
      if (calls(Call, Name))
        return true;
  return std::ranges::any_of(For.ISA->InSource->Types,
                             [&](const SourceType &Type) {
                               return Type.Names[size_t(Language::C)] == Name;
                             });
}

std::optional<Failure> findNameFault(std::string_view Name, Language In,
                                     const Target &For) {
  if (In == Language::Rust
          ? isRustKeyword(Name) || Name == "_"
          : isReservedAtFileScope(Name) || Name.starts_with('_') ||
                Name.starts_with("HWFACTS_") || isInCLibrary(Name) ||
                isDeclared(Name, For))
    return Failure{concat("the name '", Name, "' is taken in ", getName(In))};
  return std::nullopt;
}

/// The features that the calls for \p Code need. Those that they imply are
/// listed too, since compilers differ on what they are.
static std::string listFeatures(const Plan &Code, const TypedShuffle &Asked,
                                const InstructionSet &ISA) {
  FeatureSet Needed = Asked.Type->Registers->Requires, Implied = 0;
  for (const Step &S : Code.Steps)
    if (S.What->Does)
      Needed |= S.What->Requires;
  for (size_t I = 0; I != ISA.Features.size(); ++I)
    if (Needed >> I & 1)
      Implied |= ISA.Features[I].Implied;
  std::string List;
  for (size_t I = 0; I != ISA.Features.size(); ++I)
    if (Implied >> I & 1)
      append(List, List.empty() ? "" : ",", ISA.Features[I].Name);
  return List;
}

void printSourceFunction(std::string &Out, Language In, std::string_view Name,
                         const TypedShuffle &Asked, Placements Where,
                         const Plan &Code, const Target &For) {
  const Shuffle &Wanted = Asked.Wanted;
  const SourceDialect &Dialect = *For.ISA->InSource;
  Signature Head{
      .Name = Name,
      .Summary = concat(Asked.getTypeName(), ' ', findPatternName(Wanted)),
      .Element = Asked.Type->Element,
      .IsUnsigned = Asked.IsUnsigned,
      .Vector = &findVectorType(Asked, Dialect),
      .Where = Where,
      .NumSources = std::max(Code.NumSources, Wanted.getNumSources()),
      .NumResults = Wanted.getNumResults(),
      .IsBinary =
          Where == Placements() &&
          !takesPointers(Wanted.getNumSources(), Wanted.getNumResults()),
      .Features =
          Dialect.EnablesFeatures ? listFeatures(Code, Asked, *For.ISA) : ""};
  if (Head.Summary.ends_with(' '))
    printMasks(Head.Summary, Wanted);
  printSteps(Out, *makeWriter(In, For), getSpelling(In, For), Head, Wanted,
             saveCopies(Code, For), For);
}

void printSourceFile(std::string &Out, Language In, std::string_view Functions,
                     const Target &For) {
  makeWriter(In, For)->printFile(Out, Functions);
}

} // namespace hwfacts::shuffle
