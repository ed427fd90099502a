// The inline assembly that carries a shuffle through instruction selection.

#include "hwfacts/CodeGen/Placeholder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace hwfacts::codegen {

/// Followed by the element bits, the lanes, 1 for floats, 1 in a loop or 2 for
/// a whole one, and the indices. Then come the bytes of any literals, in
/// hexadecimal after a `=`.
static constexpr StringLiteral Directive = ".hwfacts.shuffle ";

SmallVector<Value *>
createPlaceholder(IRBuilderBase &Builder, const shuffle::InstructionSet &ISA,
                  const shuffle::Shuffle &Wanted, bool IsWholeLoop,
                  ArrayRef<Value *> Sources, ArrayRef<Type *> Results) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << Directive << Wanted.ElementBits << ' ' << Wanted.Lanes << ' '
     << Wanted.IsFloat << ' ' << Wanted.IsInLoop + IsWholeLoop;
  for (int Index : Wanted.Indices)
    OS << ' ' << Index;
  if (!Wanted.Literals.empty())
    OS << '=' << toHex(Wanted.Literals);

  StringRef Constraint = ISA.InLLVM->Constraint;
  SmallVector<std::string> Constraints(Results.size(),
                                       ("=" + Constraint).str());
  Constraints.append(Sources.size(), Constraint.str());
  SmallVector<Type *> Parameters;
  for (Value *Source : Sources)
    Parameters.push_back(Source->getType());
  bool IsSingle = Results.size() == 1;
  auto *Signature = FunctionType::get(
      IsSingle ? Results[0] : StructType::get(Builder.getContext(), Results),
      Parameters, /*isVarArg=*/false);

  CallInst *Call =
      Builder.CreateCall(InlineAsm::get(Signature, Text, join(Constraints, ","),
                                        /*hasSideEffects=*/false),
                         Sources);
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);

  SmallVector<Value *> Values;
  for (unsigned I = 0; I != Results.size(); ++I)
    Values.push_back(IsSingle ? Call : Builder.CreateExtractValue(Call, I));
  return Values;
}

std::optional<Placeholder> Placeholder::read(const MachineInstr &MI) {
  if (!MI.isInlineAsm())
    return std::nullopt;
  StringRef Text = MI.getOperand(InlineAsm::MIOp_AsmString).getSymbolName();
  if (!Text.consume_front(Directive))
    return std::nullopt;

  auto [Words, Hexadecimal] = Text.split('=');
  std::vector<int> Numbers;
  for (StringRef Word : split(Words, ' '))
    if (Word.getAsInteger(10, Numbers.emplace_back()))
      return std::nullopt;
  std::string Literals;
  if (Numbers.size() <= 4 || Numbers[1] <= 0 ||
      !tryGetFromHex(Hexadecimal, Literals))
    return std::nullopt;

  Placeholder Read{{unsigned(Numbers[0]),
                    unsigned(Numbers[1]),
                    {Numbers.begin() + 4, Numbers.end()},
                    Numbers[2] != 0,
                    Numbers[3] != 0,
                    {Literals.begin(), Literals.end()}},
                   Numbers[3] > 1};
  for (const MachineOperand &Operand : MI.operands())
    if (Operand.isReg() && Operand.getReg().isVirtual())
      (Operand.isDef() ? Read.Results : Read.Sources)
          .push_back(Operand.getReg());
  if (Read.Results.size() != Read.Wanted.getNumResults() ||
      Read.Sources.size() != Read.Wanted.getNumSources())
    return std::nullopt;
  return Read;
}

} // namespace hwfacts::codegen
