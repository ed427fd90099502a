// Checks that every plan can be written with the calls and types of a dialect.

#include "Shuffle/Shuffles.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

/// The kinds of type that an argument may have.
using TypeKinds = SmallVector<SourceType::Kind, 4>;

/// Appends the arguments of \p Term, at any depth, that are not calls.
static void collectLeaves(const ExpressionFact &Term,
                          SmallVectorImpl<const ExpressionFact *> &Leaves) {
  if (Term.Is != Expression::Call)
    Leaves.push_back(&Term);
  for (const ExpressionFact &Argument : Term.Arguments)
    collectLeaves(Argument, Leaves);
}

/// Whether each call within \p Term can be written as an argument.
static bool isWellFormed(const ExpressionFact &Term) {
  return (Term.Is != Expression::Call || !Term.Name.empty() ||
          Term.Arguments.size() == 1) &&
         all_of(Term.Arguments, [](const ExpressionFact &Argument) {
           return Argument.Type && isWellFormed(Argument);
         });
}

namespace {
/// A form, as far as its calls depend on it.
struct Signature {
  const FormFact &Form;
  ControlKind Control;
  AccessKind Accesses;
  bool IsPredicated, Merges;

  bool has(Role Wanted) const {
    return std::ranges::count(Form.Operands, Wanted, &Operand::Is);
  }
  TypeKinds getKinds(Expression::Kind Of) const;
};

class DialectChecker {
public:
  DialectChecker(const DialectFact &Dialect, const ISAFact &ISA)
      : Dialect(Dialect), ISA(ISA) {}

  void check();

private:
  const SourceTypeFact &getType(const ExpressionFact &Of) const {
    return Dialect.Types[*Of.Type];
  }
  std::string findFault(const ExpressionFact &Call, const Signature &For) const;
  void checkForms(const SpellingFact &Spelled);
  std::optional<unsigned> checkUnary(const ExpressionFact &Call,
                                     SourceType::Kind From,
                                     SourceType::Kind To);
  void checkConversions(const SpellingFact &Spelled);
  void checkTypes();

  /// Reports one mistake of each record, though two languages may share it.
  void report(const Record *Def, const Twine &Message) {
    if (Reported.insert(Def).second)
      error(Def, Message);
  }

  const DialectFact &Dialect;
  const ISAFact &ISA;
  SmallPtrSet<const Record *, 8> Reported;
};
} // namespace

/// Empty if the form has no such argument.
TypeKinds Signature::getKinds(Expression::Kind Of) const {
  TypeKinds Numbers = {SourceType::Number, SourceType::Immediate};
  auto If = [](bool Exists, const TypeKinds &Kinds) {
    return Exists ? Kinds : TypeKinds();
  };
  switch (Of) {
  case Expression::A:
    if (Accesses == AccessKind::Store)
      return {SourceType::Pointer};
    if (Accesses == AccessKind::Load)
      return {SourceType::Pointer, SourceType::Number, SourceType::Register};
    return If(has(Role::A), {Form.RegistersOfA + Form.Consecutive > 1
                                 ? SourceType::Tuple
                                 : SourceType::Register});
  case Expression::B:
    return If(has(Role::B), {SourceType::Register});
  case Expression::Control:
    return Control == ControlKind::IndexVector ? TypeKinds{SourceType::Register}
           : Control == ControlKind::Predicate
               ? TypeKinds{SourceType::Mask}
               : If(Control == ControlKind::Immediate, Numbers);
  case Expression::EachIndex:
    return If(Control == ControlKind::IndexVector, Numbers);
  case Expression::Stored:
    return If(Accesses == AccessKind::Store,
              {SourceType::Register, SourceType::Tuple});
  case Expression::Mask:
    return If(IsPredicated, {SourceType::Mask});
  case Expression::Merged:
    return If(Merges, {SourceType::Register});
  case Expression::Quotient:
  case Expression::Remainder:
    return If(Control == ControlKind::Immediate, Numbers);
  case Expression::Number:
    return Numbers;
  case Expression::Call:
    break;
  }
  llvm_unreachable("a call is no leaf");
}

std::string DialectChecker::findFault(const ExpressionFact &Call,
                                      const Signature &For) const {
  if (Call.Is != Expression::Call || !isWellFormed(Call))
    return "must be a call, whose arguments have types; one with no name takes "
           "one argument";
  SmallVector<const ExpressionFact *> Leaves;
  collectLeaves(Call, Leaves);
  const FormFact &Form = For.Form;
  for (const ExpressionFact *Leaf : Leaves) {
    TypeKinds Kinds = For.getKinds(Leaf->Is);
    const SourceTypeFact &Type = getType(*Leaf);
    if (Kinds.empty())
      return formatv("has an {0}, which it lacks", getClassName(Leaf->Is));
    if (!is_contained(Kinds, Type.Is))
      return formatv("has an {0} that is a {1}; it can be a {2}",
                     getClassName(Leaf->Is), getClassName(Type.Is),
                     getClassName(Kinds[0]));
    unsigned Count = Leaf->Is == Expression::Stored
                         ? Form.RegistersOfResult
                         : Form.RegistersOfA + Form.Consecutive;
    if (Type.Is == SourceType::Tuple && Type.Count != Count)
      return formatv("takes a tuple of {0} registers, not {1}", Type.Count,
                     Count);
    if (Leaf->Is == Expression::A && For.Accesses == AccessKind::Load &&
        Type.Bits > Form.BitsOfA)
      return formatv("reads {0} bits of memory, not {1}", Type.Bits,
                     Form.BitsOfA);
  }
  auto Uses = [&](Expression::Kind Wanted) {
    return any_of(Leaves, [&](auto *Leaf) { return Leaf->Is == Wanted; });
  };
  if (For.IsPredicated && !Uses(Expression::Mask))
    return "has no ArgMask";
  if (For.Accesses == AccessKind::Store)
    return Uses(Expression::Stored) && Uses(Expression::A) != !!Call.Type &&
                   (!Call.Type || getType(Call).Is != SourceType::Tuple)
               ? ""
               : "needs an ArgStored, and either an ArgA or a result to write";
  if (!Call.Type || getType(Call).Is > SourceType::Tuple)
    return "must give a RegisterType or a TupleType";
  if (getType(Call).Is == SourceType::Tuple &&
      getType(Call).Count != Form.RegistersOfResult)
    return formatv("gives a tuple of {0} registers, not {1}",
                   getType(Call).Count, Form.RegistersOfResult);
  return "";
}

void DialectChecker::checkForms(const SpellingFact &Spelled) {
  std::vector<AccessKind> WholeAccesses(ISA.Forms.size());
  for (const RegisterFact &Class : ISA.Registers)
    for (auto [Range, Kind] : {std::pair(Class.Load, AccessKind::Load),
                               {Class.Store, AccessKind::Store}})
      std::fill_n(WholeAccesses.begin() + Range.First, Range.Count, Kind);

  for (auto [Form, Calls, Whole] :
       zip_equal(ISA.Forms, Spelled.CallsOfForm, WholeAccesses)) {
    if (!Form.Operation && Whole == AccessKind::None)
      continue;
    auto Report = [&](StringRef Field, StringRef Fault) {
      report(Form.Owner,
             formatv("'{0}' of {1} in '{2}' {3}", Field, Form.Opcode,
                     getDisplayName(Form.Owner), Fault));
    };
    for (auto [Variant, Call] : enumerate(Calls)) {
      if (!Call)
        continue;
      Signature For{Form, ControlKind::NoControl, Whole, Variant > 0,
                    Variant == 1};
      if (Form.Operation) {
        For.Control = ISA.getInstruction(Form).Control;
        For.Accesses = ISA.getInstruction(Form).Accesses;
      }
      if (std::string Fault = findFault(*Call, For); !Fault.empty())
        Report(CallFields[Variant], Fault);
    }
    if (Whole == AccessKind::None)
      continue;
    // Constants, and operands in memory, are loaded with these.
    const std::optional<ExpressionFact> &Plain = Calls[0];
    if (!Plain ||
        !any_of(Plain->Arguments, [&](const ExpressionFact &Argument) {
          return Argument.Type && getType(Argument).Is == SourceType::Pointer;
        }))
      Report(CallFields[0], "must be a call that takes a PointerType, since "
                            "the instruction set has a dialect");
  }
}

/// The type of the one operand of \p Call, if it is as it should be.
std::optional<unsigned> DialectChecker::checkUnary(const ExpressionFact &Call,
                                                   SourceType::Kind From,
                                                   SourceType::Kind To) {
  SmallVector<const ExpressionFact *> Leaves;
  collectLeaves(Call, Leaves);
  erase_if(Leaves, [](auto *Leaf) { return Leaf->Is == Expression::Number; });
  if (Call.Is == Expression::Call && isWellFormed(Call) && Call.Type &&
      getType(Call).Is == To && Leaves.size() == 1 &&
      Leaves[0]->Is == Expression::A && getType(*Leaves[0]).Is == From)
    return Leaves[0]->Type;
  report(Dialect.Def,
         formatv("'{0}' in '{1}' must take one ArgA of a {2}, and give a {3}",
                 Call.Name, getDisplayName(Dialect.Def), getClassName(From),
                 getClassName(To)));
  return std::nullopt;
}

void DialectChecker::checkConversions(const SpellingFact &Spelled) {
  for (const ExpressionFact &Load : Spelled.MaskLoads)
    checkUnary(Load, SourceType::Pointer, SourceType::Mask);

  // The conversions that leave nothing unspecified must suffice.
  std::vector<SmallVector<unsigned>> Next(Dialect.Types.size());
  for (const auto *Calls : {&Spelled.Conversions, &Spelled.Extensions})
    for (const ExpressionFact &Call : *Calls)
      if (std::optional<unsigned> From =
              checkUnary(Call, SourceType::Register, SourceType::Register);
          From && (Calls == &Spelled.Extensions ||
                   getType(Call).Bits <= Dialect.Types[*From].Bits))
        Next[*From].push_back(*Call.Type);

  for (auto [Start, From] : enumerate(Dialect.Types)) {
    if (From.Is != SourceType::Register)
      continue;
    for (auto [End, To] : enumerate(Dialect.Types)) {
      if (To.Is != SourceType::Register)
        continue;
      SmallSetVector<unsigned, 32> Reached;
      Reached.insert(Start);
      for (size_t I = 0; I != Reached.size(); ++I)
        for (unsigned Via : Next[Reached[I]])
          if (Dialect.Types[Via].Bits >= std::min(From.Bits, To.Bits))
            Reached.insert(Via);
      if (!Reached.contains(End))
        return report(Dialect.Def,
                      formatv("'{0}' has no way to {1} {2} to {3}",
                              getDisplayName(Dialect.Def),
                              From.Bits < To.Bits ? "extend" : "convert",
                              getDisplayName(From.Def),
                              getDisplayName(To.Def)));
    }
  }
}

void DialectChecker::checkTypes() {
  for (const SourceTypeFact &Type : Dialect.Types) {
    if (Type.Names[0].empty() && Type.Is != SourceType::Immediate)
      report(Type.Def, "'" + getDisplayName(Type.Def) + "' needs a name");
    if (Type.Is == SourceType::Tuple && Type.Member.empty() &&
        (Type.Make.empty() || Type.Get.empty()))
      report(Type.Def, "'" + getDisplayName(Type.Def) +
                           "' needs a 'Member', or both 'Make' and 'Get'");
  }
  for (const RegisterFact &Class : ISA.Registers)
    for (const ScalarFact *Element : ISA.Elements)
      if (none_of(Dialect.Types, [&](const SourceTypeFact &Type) {
            return Type.Bits == Class.Bits &&
                   any_of(Type.Elements, [&](StringRef Name) {
                     return Name.equals_insensitive(Element->Name);
                   });
          }))
        report(Dialect.Def,
               formatv("no RegisterType of {0} bits in '{1}' has \"{2}\" among "
                       "its 'Elements'",
                       Class.Bits, getDisplayName(Dialect.Def), Element->Name));
}

void DialectChecker::check() {
  if (Dialect.Macros.empty())
    report(Dialect.Def,
           "'" + getDisplayName(Dialect.Def) + "' needs one of 'Macros'");
  checkTypes();
  for (const SpellingFact &Spelled : Dialect.Spellings) {
    checkForms(Spelled);
    checkConversions(Spelled);
  }
}

void checkDialect(const DialectFact &Dialect, const ISAFact &ISA) {
  DialectChecker(Dialect, ISA).check();
}

} // namespace hwfacts::gen
