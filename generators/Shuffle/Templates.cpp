// Checks that every encoding can be printed in every syntax.

#include "Shuffle/Shuffles.h"
#include "Support/Diagnostics.h"
#include "hwfacts/ShuffleText/Template.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

/// A step may read three registers and write a fourth.
static constexpr int MinFreeRegisters = 4;

static SmallVector<TemplateField> getFields(StringRef Template) {
  SmallVector<TemplateField> Found;
  std::string Text;
  expand(Text, Template, [&](TemplateField Named) { Found.push_back(Named); });
  return Found;
}

/// Whether operand A of \p Form is an address.
static bool isAccess(const ISAFact &ISA, const FormFact &Form) {
  if (Form.Operation)
    return ISA.getInstruction(Form).Accesses != AccessKind::None;
  return any_of(ISA.Registers, [&](const RegisterFact &Class) {
    return ISA.isAmong(Form, Class.Load) || ISA.isAmong(Form, Class.Store) ||
           ISA.isAmong(Form, Class.LoadAligned);
  });
}

/// What is wrong with the placeholders of \p Form, if anything.
static std::string findTemplateFault(const ISAFact &ISA, const FormFact &Form,
                                     const Syntax &Style) {
  bool HasImmediate = Form.Operation && ISA.getInstruction(Form).Control ==
                                            ControlKind::Immediate;
  // An operand that is overwritten is written as the result, and one that is
  // pinned may be implicit.
  std::string Known = Style.isStackMachine() ? "" : "d", Missing = Known;
  for (auto [Index, Item] : enumerate(Form.Operands)) {
    bool IsPushed = Item.Is == Role::Control
                        ? !HasImmediate && !Form.InlineControl
                        : Item.Is == Role::B || !isAccess(ISA, Form);
    if (Item.Is == Role::Literal || (Style.isStackMachine() && IsPushed))
      continue;
    Known += llvm::toLower(getName(Item.Is).front());
    if (Item.Pin < 0 && (Index || !Form.Overwrites))
      Missing += Known.back();
  }
  for (TemplateField Named : getFields(Form.Mode)) {
    if (Named.Name != "c" || !HasImmediate)
      return formatv("has a mode that uses <{0}>, which is not an immediate",
                     Named.Name);
    std::erase(Missing, 'c');
  }
  for (TemplateField Named : getFields(Form.Asm)) {
    if (Named.Name == "p" && !Form.TakesOffset)
      Named.Name = "a";
    if (Named.Name.size() != 1 || !is_contained(Known, Named.Name[0]))
      return formatv("uses <{0}>, which {1}", Named.Name,
                     Style.isStackMachine() ? "is no immediate and no address"
                                            : "is not among its operands");
    std::erase(Missing, Named.Name[0]);
    if (Named.Name == "c" && HasImmediate)
      continue;
    if (Named.Steps.find_first_of("/%") != std::string_view::npos)
      return formatv("takes a part of <{0}>, which is not an immediate",
                     Named.Name);
    // A larger number gives the same register another name.
    unsigned Past = Named.Steps.starts_with('+') ? Named.getPartOf(0) : 0;
    if (Past < MaxRegisterCount &&
        Past >= (Named.Name == "a"   ? Form.RegistersOfA
                 : Named.Name == "d" ? Form.RegistersOfResult
                                     : 1))
      return formatv("uses <{0}+{1}>, which is past the registers of <{0}>",
                     Named.Name, Past);
  }
  return Missing.empty() ? "" : "lacks <" + Missing.substr(0, 1) + ">";
}

/// What \p Form needs that \p Style lacks, if anything.
static std::string findSyntaxFault(const ISAFact &ISA, const FormFact &Form,
                                   const Syntax &Style) {
  if (Style.isStackMachine())
    return Form.Overwrites || Form.Consecutive || Form.FromMemory ||
                   Form.PredicatedBits || !Form.MemoryOpcode.empty() ||
                   Form.RegistersOfA * Form.RegistersOfResult != 1 ||
                   !Form.takesEveryOffset()
               ? "is for a stack machine, so it can overwrite nothing, and can "
                 "have no tuple, predicate, memory form or limit on offsets"
               : "";
  if (Form.PredicatedBits && Style.Merging.empty())
    return "has 'PredicatedBits', but the syntax has no 'Merging'";
  // A syntax of format 1 may be used with shipped registers that say this.
  if (Form.takesEveryOffset() || (Form.MaxUnscaledOffset && !Form.Operation))
    return "";
  // Whole registers are spilled, and are loaded from constants.
  bool IsWhole = !Form.Operation && isAccess(ISA, Form);
  bool Spills = IsWhole || (Form.Operation && Form.FromMemory);
  bool ReadsConstants =
      IsWhole || Form.FromMemory || !Form.MemoryOpcode.empty();
  if (!ReadsConstants && !isAccess(ISA, Form))
    return "";
  for (auto [Name, IsMissing] :
       {std::pair("AddOffset", Style.AddOffset.empty()),
        {"Indirect", Style.Indirect.empty()},
        {"SourcePointer", Style.SourcePointer.empty()},
        {"ResultPointer", Style.ResultPointer.empty()},
        {"ScratchPointer", Style.ScratchPointer.empty()},
        {"StackPointer", Spills && Style.StackPointer.empty()},
        {"PointToConstant",
         ReadsConstants && !Form.TakesOffset && Style.PointToConstant.empty()}})
    if (IsMissing)
      return formatv("{0}, but the syntax has no '{1}'",
                     Form.TakesOffset ? "limits its offset" : "takes no offset",
                     Name);
  return "";
}

/// Whether \p Word is in \p Text, other than as a part of a longer word.
static bool hasWord(StringRef Text, StringRef Word) {
  for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos; ++At)
    if (size_t End = At + Word.size();
        (!At || !isAlnum(Text[At - 1])) &&
        (End == Text.size() || !isAlnum(Text[End])))
      return true;
  return false;
}

/// An address that lacks its label, its offset or its pointer still assembles.
static void checkAddresses(const ISAFact &ISA, const SyntaxFact &Fact) {
  const Syntax &Style = Fact.Style;
  std::string Name = getDisplayName(Fact.Def);
  auto Uses = [](StringRef Template, std::string_view Placeholder) {
    return is_contained(
        map_range(getFields(Template),
                  [](TemplateField Named) { return Named.Name; }),
        Placeholder);
  };
  auto Require = [&](bool IsUsed, StringRef Field, StringRef Template,
                     std::string_view Placeholder) {
    if (IsUsed && !Uses(Template, Placeholder))
      error(Fact.Def,
            formatv("'{0}' of '{1}' lacks <{2}>", Field, Name, Placeholder));
  };
  bool HasStack = !Style.isStackMachine();
  bool HasOffsets = false, LoadsAtOffsets = false, LoadsConstants = false;
  for (const FormFact &Form : ISA.Forms)
    HasOffsets |= Form.TakesOffset && isAccess(ISA, Form);
  for (const RegisterFact &Class : ISA.Registers) {
    LoadsConstants |= !Class.LoadInline.Count;
    LoadsAtOffsets |=
        any_of(ISA.getForms(Class.Load), std::mem_fn(&FormFact::TakesOffset));
  }
  Require(true, "Open", Style.Open, "name");
  Require(HasOffsets, "Sources", Style.Sources, "n");
  Require(HasOffsets, "Results", Style.Results, "n");
  Require(HasStack && LoadsAtOffsets, "Stack", Style.Stack, "n");
  Require(HasStack, "GrowStack", Style.GrowStack, "n");
  Require(!Style.Indirect.empty(), "Indirect", Style.Indirect, "p");
  for (std::string_view Placeholder : {"p", "n"})
    Require(!Style.AddOffset.empty(), "AddOffset", Style.AddOffset,
            Placeholder);
  Require(!Style.PointToConstant.empty(), "PointToConstant",
          Style.PointToConstant, "name");
  if (HasStack && Style.ShrinkStack.empty())
    error(Fact.Def, formatv("'{0}' has no 'ShrinkStack'", Name));
  if (!LoadsConstants || !LoadsAtOffsets)
    return;
  if (Style.Constant.empty())
    error(Fact.Def, formatv("'{0}' has no 'Constant'", Name));
  else if (Style.PointToConstant.empty() &&
           (!Uses(Style.Constant, "name") ||
            (!Style.ScratchPointer.empty() &&
             hasWord(Style.Constant, Style.ScratchPointer))))
    error(Fact.Def, formatv("'Constant' of '{0}' relies on a pointer, but "
                            "there is no 'PointToConstant' to set it",
                            Name));
}

static void checkRegisters(const ISAFact &ISA, const SyntaxFact &Fact) {
  const Syntax &Style = Fact.Style;
  std::string Name = getDisplayName(Fact.Def);
  if (ISA.LoadPredicate.Count && !Style.Predicates)
    error(Fact.Def,
          formatv("{0} loads predicates, but '{1}' lists no 'Predicates'",
                  ISA.Name, Name));
  unsigned Count = MaxRegisterCount;
  for (const FormFact &Form : ISA.Forms)
    Count = std::min(Count, Form.Registers);
  auto HasTooFew = [&](RegisterSet Preserved) {
    RegisterSet Kept =
        Preserved | (Style.PredicatesAreVectors ? Style.Predicates : 0);
    return popcount(maskTrailingOnes<RegisterSet>(Count) & ~Kept) <
           MinFreeRegisters;
  };
  if (HasTooFew(Style.Preserved) ||
      any_of(Fact.Calls,
             [&](const VectorCall &Call) { return HasTooFew(Call.Preserved); }))
    error(Fact.Def, formatv("'{0}' leaves fewer than {1} of the {2} registers "
                            "that every encoding can name",
                            Name, MinFreeRegisters, Count));
  for (const VectorCall &Call : Fact.Calls)
    if (unsigned Last =
            std::max({Call.Result, Call.Arguments[0], Call.Arguments[1]});
        Last >= Count)
      error(Fact.Def,
            formatv("'{0}' passes a vector in register {1}, but some encodings "
                    "can name only {2}; set their 'Registers'",
                    Name, Last, Count));
  for (const RegisterFact &Class : ISA.Registers)
    if (Style.isStackMachine() && !Class.LoadInline.Count)
      error(Class.Def,
            "'" + getDisplayName(Class.Def) +
                "' is for a stack machine, so it needs 'LoadInline'");
}

void checkAssembly(const ISAFact &ISA) {
  SmallPtrSet<const Record *, 8> Reported;
  for (const auto &Fact : ISA.Syntaxes) {
    for (const FormFact &Form : ISA.Forms) {
      // An instruction with no operation has been reported.
      if (ISA.isAmong(Form, ISA.SetMode) ||
          (!Form.Operation && Form.Owner->getValue("Map")))
        continue;
      std::string Fault = findSyntaxFault(ISA, Form, Fact->Style);
      if (Fault.empty())
        Fault = findTemplateFault(ISA, Form, Fact->Style);
      if (!Form.Mode.empty() && !ISA.SetMode.Count)
        Fault = "has a mode, but the instruction set has no 'SetMode'";
      if (!Fault.empty() && Reported.insert(Form.Owner).second)
        error(Form.Owner,
              formatv("the assembly of {0} in '{1}' {2}", Form.Opcode,
                      getDisplayName(Form.Owner), Fault));
    }
    checkRegisters(ISA, *Fact);
    // Format 1 took any text in a field that a user's plans did not reach.
    if (Fact->Style.StatesVectorCalls)
      checkAddresses(ISA, *Fact);
  }
}

} // namespace hwfacts::gen
