// Checks that an instruction set and its CPUs make sense as a whole.

#include "Shuffle/Shuffles.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::gen {

static bool hasAnyOf(const ISAFact &ISA, FormRange Forms, FeatureSet Features) {
  return any_of(ISA.getForms(Forms),
                [&](const FormFact &Form) { return Form.isIn(Features); });
}

/// Every element type must have a row of the dispatch at every width.
static void checkDispatch(const ISAFact &ISA) {
  if (ISA.Registers.empty() || ISA.Elements.empty())
    return error(ISA.Def, ISA.Name + " needs both 'Registers' and 'Elements'");
  if (ISA.BlockBits && none_of(ISA.Registers, [&](const RegisterFact &Class) {
        return Class.Bits == ISA.BlockBits;
      }))
    error(ISA.Def, formatv("{0} has blocks of {1} bits, but no registers of "
                           "that width",
                           ISA.Name, ISA.BlockBits));
  for (auto [Narrow, Wide] : zip(ISA.Registers, drop_begin(ISA.Registers)))
    if (Narrow.Bits == Wide.Bits) {
      error(Wide.Def, formatv("{0} has two register classes of {1} bits",
                              ISA.Name, Wide.Bits));
      note(Narrow.Def, "the other is here");
    }
  for (const RegisterFact &Class : ISA.Registers)
    for (const ScalarFact *Element : ISA.Elements)
      if (Element->StorageBits % 8 || Element->StorageBits > Class.Bits) {
        error(ISA.Def, formatv("the dispatch of {0} has a hole: '{1}' makes no "
                               "whole number of "
                               "whole-byte lanes at {2} bits",
                               ISA.Name, Element->Name, Class.Bits));
        note(Element->Def, formatv("'{0}' takes {1} bits", Element->Name,
                                   Element->StorageBits));
        return;
      }
}

/// Why no registers can meet the demands of \p Form, if none can.
static StringRef findRegisterFault(const FormFact &Form, ControlKind Control) {
  auto IsVector = [&](Operand Listed) {
    return Listed.Is == Role::Control ? Control == ControlKind::IndexVector
                                      : Listed.Is != Role::Literal;
  };
  if ((Form.Overwrites || Form.FromMemory) &&
      (Form.Operands.empty() || !IsVector(Form.Operands[0]) ||
       Form.Operands[0].Pin >= 0))
    return "needs a first operand that is a vector, and not pinned, to "
           "overwrite or to read from memory";
  if (any_of(Form.Operands, [&](Operand Listed) {
        return Listed.Pin >= 0 && (!IsVector(Listed) || Form.Consecutive);
      }))
    return "pins an operand that is not a vector, or is 'Consecutive' as well";
  if (Form.Consecutive &&
      (!Form.BitsOfB ||
       (Form.Overwrites && Form.Operands[0].Is != Role::Control)))
    return "is 'Consecutive', so it needs operands A and B, and must overwrite "
           "neither";
  return "";
}

/// What is wrong with the tuples of \p Form, or with it as a load or a store.
static StringRef findShapeFault(const FormFact &Form,
                                const InstructionFact &Of) {
  bool IsAccess = Of.Accesses != AccessKind::None;
  if ((IsAccess ? Form.RegistersOfA : Form.RegistersOfResult) != 1)
    return "has a tuple where it cannot: 'RegistersOfResult' is for loads and "
           "stores, and 'RegistersOfA' for other instructions";
  if (Form.RegistersOfA * Form.RegistersOfResult != 1 &&
      (Form.BitsOfB || Form.Overwrites || Form.FromMemory ||
       !Form.MemoryOpcode.empty() ||
       any_of(Form.Operands, [](Operand Op) { return Op.Pin >= 0; })))
    return "has a tuple, so it can have no operand B, no pin and no memory "
           "form, and must overwrite nothing";
  if (Form.IsLoosePair && Form.RegistersOfResult != 2)
    return "is a loose pair, so its 'RegistersOfResult' must be 2";
  if (!IsAccess)
    return "";
  if (Of.Control == ControlKind::IndexVector ||
      Of.Control == ControlKind::EitherWay || Of.isIrregular())
    return "accesses memory, so its control is NoControl, Immediate or "
           "Predicate";
  if (!Form.BitsOfA || Form.FromMemory || Form.Consecutive ||
      !Form.MemoryOpcode.empty() ||
      (Form.Overwrites && Form.Operands[0].Is != Role::B) ||
      (Of.Accesses == AccessKind::Store && Form.BitsOfB))
    return "accesses memory, which must be its operand A; only a load may "
           "have an operand B, and overwrite it";
  return "";
}

/// What is wrong with the operands of an instruction's form, if anything.
static std::string findOperandFault(const ISAFact &ISA, const FormFact &Form) {
  const InstructionFact &Of = ISA.getInstruction(Form);
  ControlKind Control = Of.Control;
  bool IsAccess = Of.Accesses != AccessKind::None;
  for (unsigned Bits : {Form.Bits, IsAccess ? 0 : Form.BitsOfA, Form.BitsOfB})
    if (Bits && none_of(ISA.Registers, [&](const RegisterFact &Class) {
          return Class.Bits == Bits;
        }))
      return formatv("uses {0} bits, but {1} has no registers of that width",
                     Bits, ISA.Name);
  auto Count = [&](Role Wanted) {
    return count_if(Form.Operands,
                    [&](Operand Listed) { return Listed.Is == Wanted; });
  };
  bool TakesControl =
      Control != ControlKind::NoControl && Control != ControlKind::EitherWay;
  if (Count(Role::Control) != TakesControl)
    return formatv("must list RoleControl {0}, as its control is {1}",
                   TakesControl ? "once" : "nowhere", getName(Control));
  if (Form.InlineControl &&
      (Control != ControlKind::IndexVector || !Form.MemoryOpcode.empty()))
    return "has 'InlineControl', so it needs an IndexVector and no memory form";
  if (ISA.IsBigEndian && Control == ControlKind::IndexVector &&
      (Of.ControlBits || ISA.Operations[*Form.Operation].Sizes.LaneBits != 8))
    return "is big-endian, so its indices must be single bytes";
  if (Form.BitsOfB && !Form.BitsOfA)
    return "has operand B but not operand A";
  StringRef Fault = findRegisterFault(Form, Control);
  return (Fault.empty() ? findShapeFault(Form, Of) : Fault).str();
}

/// A form that moves a whole register has one operand.
static void checkTransfers(const ISAFact &ISA) {
  auto Check = [&](FormRange Range, Role Wanted) {
    for (const FormFact &Form : ISA.getForms(Range))
      if (Form.Operands.size() != 1 || Form.Operands[0].Is != Wanted)
        error(Form.Owner,
              formatv("the operands of {0} in '{1}' must be [Role{2}]",
                      Form.Opcode, getDisplayName(Form.Owner),
                      getName(Wanted)));
  };
  for (const RegisterFact &Class : ISA.Registers)
    for (FormRange Range :
         {Class.Copy, Class.Load, Class.Store, Class.LoadAligned})
      Check(Range, Role::A);
  Check(ISA.LoadPredicate, Role::Control);
  for (const RegisterFact &Class : ISA.Registers) {
    Check(Class.LoadInline, Role::Control);
    for (const FormFact &Form : ISA.getForms(Class.LoadInline))
      if (!Form.InlineControl)
        error(Class.Def,
              Form.Opcode +
                  " is in 'LoadInline', so it must have 'InlineControl'");
  }
}

/// An encoding that names no feature would be given to every CPU. That is right
/// only where the registers need none either.
static std::string findFeatureFault(const ISAFact &ISA, const FormFact &Form) {
  for (const RegisterFact &Class : ISA.Registers)
    if (!Form.Requires && Class.Bits == Form.Bits && Class.Requires)
      return formatv("requires no feature; name the one that brings it, or {0} "
                     "if every CPU with {1}-bit registers has it",
                     join(ISA.getFeatureNames(Class.Requires), " and "),
                     Class.Bits);
  return "";
}

static void checkInstructions(const ISAFact &ISA) {
  SmallPtrSet<const Record *, 8> Reported, Usable;
  StringMap<SmallVector<const FormFact *, 1>> FormsOfOpcode;
  for (const FormFact &Form : ISA.Forms) {
    if (any_of(ISA.CPUs,
               [&](const CPUFact &CPU) { return Form.isIn(CPU.Features); }))
      Usable.insert(Form.Owner);
    if (!Form.Operation)
      continue;
    std::string Fault = findOperandFault(ISA, Form);
    if (Fault.empty())
      Fault = findFeatureFault(ISA, Form);
    if (!Fault.empty() && Reported.insert(Form.Owner).second)
      error(Form.Owner, formatv("{0} of '{1}' {2}", Form.Opcode,
                                getDisplayName(Form.Owner), Fault));
    // The plugin decodes an opcode through its one lane map.
    auto &Namesakes = FormsOfOpcode[Form.Opcode];
    for (const FormFact *Other : Namesakes)
      if (Other->Owner != Form.Owner && Other->Asm == Form.Asm &&
          Other->Mode == Form.Mode && Reported.insert(Form.Owner).second) {
        error(Form.Owner, "duplicate opcode '" + Form.Opcode + "'");
        note(Other->Owner,
             "'" + getDisplayName(Other->Owner) + "' has that opcode");
      }
    Namesakes.push_back(&Form);
  }
  for (const InstructionFact &Instruction : ISA.Instructions)
    if (!Usable.contains(Instruction.Def))
      error(Instruction.Def, "no CPU can use '" +
                                 getDisplayName(Instruction.Def) +
                                 "': each of its encodings needs features that "
                                 "no CPU has together");
}

/// Reports at \p User the first form with \p Features that \p Model does not
/// price.
static void checkPrices(const ISAFact &ISA, const CostModelFact &Model,
                        const Record *User,
                        std::optional<FeatureSet> Features) {
  SmallVector<const FormFact *> Missing;
  for (auto [Form, Price] : zip(ISA.Forms, Model.Prices))
    if (!Price && Form.Cost &&
        (!Features || (Form.isIn(*Features) &&
                       !Form.Cost->isSubClassOf("OptionalCostClass"))))
      Missing.push_back(&Form);
  if (Missing.empty())
    return;
  const FormFact &First = *Missing.front();
  error(User, formatv("'{0}' has no price for {1}{2}; add Price<[{3}], [{4}], "
                      "...> to '{5}'",
                      getDisplayName(User), First.Opcode,
                      Missing.size() > 1
                          ? formatv(" and {0} more", Missing.size() - 1).str()
                          : "",
                      getDisplayName(First.Cost), First.Bits,
                      getDisplayName(Model.Def)));
  note(First.Owner, First.Opcode + " is declared here");
  note(Model.Def,
       Features ? "a model takes the prices that it lacks from its 'Base'; if "
                  "you cannot edit this one, make it the base of your own"
                : "generic costs price every encoding; if you cannot edit "
                  "them, give yours a class and a width that they price");
}

/// What the operations of at most \p Bits can do together.
static Abilities combineAbilities(const ISAFact &ISA, FeatureSet Features,
                                  unsigned Bits) {
  Abilities All;
  for (const FormFact &Form :
       ArrayRef(ISA.Forms).take_front(ISA.FirstAccessForm)) {
    if (!Form.Operation || !Form.isIn(Features) || Form.FromMemory ||
        Form.RegistersOfA != 1 || is_contained(Form.Mode, '<'))
      continue;
    const OperationFact &Op = ISA.Operations[*Form.Operation];
    auto LoadsPredicate = [&](const FormFact &Load) {
      return Load.isIn(Features) && !Load.SignedBits &&
             Load.Bits >= Op.Sizes.getLanes();
    };
    if (Op.Sizes.getWidestBits() > Bits ||
        (ISA.Instructions[Op.Instruction].Control == ControlKind::Predicate &&
         none_of(ISA.getForms(ISA.LoadPredicate), LoadsPredicate)))
      continue;
    for (auto [Sum, Reach] : zip_equal(All.Reach, Op.Can.Reach))
      Sum |= Reach;
    if (Op.Sizes.Bits == Bits) {
      All.ClearsBytes |= Op.Can.ClearsBytes;
      All.SelectsBytes |= Op.Can.SelectsBytes;
      All.JoinsBytes |= Op.Can.JoinsBytes;
    }
  }
  return All;
}

/// Why some mask has no plan, if any has none. At worst, the planner carries
/// each byte to its place alone, and then combines the bytes.
static std::string findUnplannable(const ISAFact &ISA, FeatureSet Features,
                                   const RegisterFact &Class) {
  if (!hasAnyOf(ISA, Class.Copy, Features) ||
      !hasAnyOf(ISA, Class.Load, Features) ||
      !hasAnyOf(ISA, Class.Store, Features))
    return "it cannot copy, load and store such a register";
  Abilities Can = combineAbilities(ISA, Features, Class.Bits);
  unsigned Bytes = Class.Bits / 8;
  for (unsigned Via = 0; Via != Bytes; ++Via)
    for (uint64_t &Reach : Can.Reach)
      if (Reach >> Via & 1)
        Reach |= Can.Reach[Via];
  for (unsigned To = 0; To != Bytes; ++To)
    if (unsigned From = countr_one(Can.Reach[To] | uint64_t(1) << To);
        From < Bytes)
      return formatv(
          "no sequence of its instructions moves byte {0} to byte {1}", From,
          To);
  if (!Can.ClearsBytes)
    return "none of its instructions clears any chosen bytes";
  if (!Can.SelectsBytes && !Can.JoinsBytes)
    return "none of its instructions takes any chosen bytes from a second "
           "register";
  return "";
}

static void checkCPUs(const ISAFact &ISA) {
  // Many CPUs have the same features.
  std::map<std::pair<FeatureSet, unsigned>, std::string> Faults;
  for (const CPUFact &CPU : ISA.CPUs) {
    checkPrices(ISA, ISA.CostModels[CPU.Costs], CPU.Def, CPU.Features);
    bool HasRegisters = ISA.Registers.empty();
    for (const RegisterFact &Class : ISA.Registers) {
      if (Class.Requires & ~CPU.Features)
        continue;
      HasRegisters = true;
      auto [Fault, IsNew] = Faults.try_emplace({CPU.Features, Class.Bits});
      if (IsNew)
        Fault->second = findUnplannable(ISA, CPU.Features, Class);
      if (Fault->second.empty())
        continue;
      error(CPU.Def, formatv("'{0}' cannot lower every mask at {1} bits: {2}",
                             CPU.Name, Class.Bits, Fault->second));
      note(Class.Def, "its features give it these registers");
    }
    if (!HasRegisters)
      error(CPU.Def,
            formatv(
                "'{0}' has no vector registers; the narrowest need {1}",
                CPU.Name,
                join(ISA.getFeatureNames(ISA.Registers[0].Requires), " and ")));
  }
}

void checkISA(const ISAFact &ISA) {
  checkDispatch(ISA);
  checkTransfers(ISA);
  checkInstructions(ISA);
  checkAssembly(ISA);
  checkCPUs(ISA);
  if (ISA.GenericCosts)
    if (const CostModelFact &Generic = ISA.CostModels[*ISA.GenericCosts];
        Generic.Def)
      checkPrices(ISA, Generic, Generic.Def, std::nullopt);
}

} // namespace hwfacts::gen
