// Writes functions in the syntax that their instruction set declares.

#include "hwfacts/ShuffleText/Assembly.h"
#include "hwfacts/Shuffle/Function/StackCode.h"
#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Template.h"
#include <algorithm>
#include <bit>
#include <utility>

namespace hwfacts::shuffle {

static constexpr unsigned StackAlignment = 16, BytesPerSave = 16,
                          PageBytes = 4096;
/// The largest multiple of 16 in a signed immediate of 12 bits.
static constexpr unsigned MaxAddend = 2032;

/// Appends the lines of \p Text, and indents all but labels.
static void printLines(std::string &Out, std::string_view Text) {
  while (!Text.empty()) {
    std::string_view Line = Text.substr(0, Text.find('\n'));
    append(Out, Line.ends_with(':') ? "" : "\t", Line, '\n');
    Text.remove_prefix(std::min(Line.size() + 1, Text.size()));
  }
}

static bool isInMemory(Place At) { return At.Is >= Place::Constant; }

namespace {
class FunctionPrinter {
public:
  FunctionPrinter(std::string &Out, const Function &Code,
                  const InstructionSet &ISA, std::string_view Name)
      : Out(Out), Code(Code), ISA(ISA),
        Style(Code.Style ? *Code.Style : *ISA.Assembly),
        Call(Code.TakesPointers ? nullptr
                                : Style.findVectorCall(Code.Registers->Bits)),
        Name(Name), BytesRead(Code.Constants.size()) {}

  void print() {
    printPrototype();
    printWith(Call ? Call->Open : Style.Open, Name);
    if (Style.isStackMachine())
      printStackBody();
    else
      printRegisterBody();
    printWith(Style.Close, Name);
    printConstants();
  }

private:
  unsigned getRegisterBytes() const { return Code.Registers->Bits / 8; }
  unsigned getOffset(Place At) const {
    return At.Number * getRegisterBytes() + At.Offset;
  }
  std::string getLabel(unsigned Constant) const {
    return concat(Style.LocalPrefix, Name, '_', Constant);
  }

  /// Adds \p Template to the line, with \p Value for its one placeholder.
  template <typename T> void add(std::string_view Template, const T &Value) {
    expand(Line, Template, [&](TemplateField Named) {
      if constexpr (std::is_integral_v<T>)
        append(Line, Named.getPartOf(Value));
      else
        append(Line, Value);
    });
  }

  void endLine() {
    printLines(Out, Line);
    Line.clear();
  }

  template <typename T>
  void printWith(std::string_view Template, const T &Value) {
    add(Template, Value);
    endLine();
  }

  /// Prints \p Template, with \p Offset for `<n>` and \p Register for the rest.
  void printWith(std::string_view Template, std::string_view Register,
                 int Offset) {
    expand(Line, Template, [&](TemplateField Slot) {
      if (Slot.Name == "n")
        append(Line, Slot.getPartOf(Offset));
      else
        append(Line, Register);
    });
    endLine();
  }

  void printPrototype();
  void printSaves(std::string_view Template, int Offset);
  void printRegisterBody();
  void printStackBody();
  void setMode(const Instruction &Inst);
  std::string_view pointTo(Place At, const Form &What);
  void addConstantBits(const Constant &Bits, const Form &What);
  void addPlace(Place At, unsigned Bits, const Form &What);
  void printInstruction(const Instruction &Inst);
  void printConstants();

  std::string &Out;
  const Function &Code;
  const InstructionSet &ISA;
  const Syntax &Style;
  const VectorCall *Call;
  std::string_view Name;
  std::string Line;
  /// The assembly that last set a mode.
  std::string Mode;
  /// For each constant, the most that any instruction reads of it from memory.
  std::vector<unsigned> BytesRead;
};
} // namespace

/// Says how to call it, wherever that does not go without saying.
void FunctionPrinter::printPrototype() {
  const VectorCall *Usual = Style.findVectorCall(Code.Registers->Bits);
  if (Call && !Call->Type.empty())
    append(Out, Style.Comment, ' ', Call->Type, ' ', Name, '(', Call->Type,
           " a, ", Call->Type, " b);\n");
  else if (Code.TakesPointers && !Usual)
    append(Out, Style.Comment, " void ", Name,
           "(const void *sources, void *results);\n");
}

void FunctionPrinter::printSaves(std::string_view Template, int Offset) {
  for (RegisterSet Left = Code.Saved; Left; Left &= Left - 1) {
    expand(Line, Template, [&](TemplateField Slot) {
      append(Line, Slot.getPartOf(Slot.Name == "n" ? Offset
                                                   : std::countr_zero(Left)));
    });
    endLine();
    Offset += BytesPerSave;
  }
}

void FunctionPrinter::printRegisterBody() {
  unsigned Spilled =
      (Code.StackSlots * getRegisterBytes() + StackAlignment - 1) /
      StackAlignment * StackAlignment;
  unsigned Frame = Spilled + std::popcount(Code.Saved) * BytesPerSave;
  for (unsigned Depth = PageBytes; Depth <= Frame; Depth += PageBytes)
    printWith(Style.TouchStack, Depth);
  if (Frame)
    printWith(Style.GrowStack, Frame);
  printSaves(Style.Save, static_cast<int>(Spilled));
  printLines(Out, Style.AfterPrologue);
  for (const Instruction &Inst : Code.Body)
    printInstruction(Inst);
  if (Code.TakesPointers || (Call && Call->hasResultInMemory()))
    printLines(Out, Code.Registers->Release);
  printSaves(Style.Restore, static_cast<int>(Spilled));
  if (Frame)
    printWith(Style.ShrinkStack, Frame);
}

void FunctionPrinter::printStackBody() {
  StackCode Stacked = makeStackCode(Code, ISA, Style);
  std::string List;
  for (unsigned I = 0; I != Stacked.NumDeclared; ++I)
    append(List, I ? ", " : "", Style.Local);
  if (!List.empty())
    printWith(Style.DeclareLocals, List);
  for (const StackStep &Next : Stacked.Steps) {
    if (!Next.Pointer.empty())
      printWith(Style.Push, Next.Pointer);
    for (unsigned Local : Next.Pushes)
      printWith(Style.Push, Local);
    if (Next.Runs)
      printInstruction(*Next.Runs);
    if (Next.Pops)
      printWith(Style.Pop, *Next.Pops);
  }
}

void FunctionPrinter::setMode(const Instruction &Inst) {
  const Instruction *Setter = &Inst;
  if (Inst.What->TakesAnyMode) {
    if (!Mode.empty())
      return;
    // It may as well have the first mode that matters.
    auto Next = std::ranges::find_if(Code.Body, [](const Instruction &Other) {
      return !Other.What->Mode.empty() && !Other.What->TakesAnyMode;
    });
    Setter = Next == Code.Body.end() ? Setter : &*Next;
  }
  add(Setter->What->Mode, Setter->Control.Number);
  if (Line == Mode)
    return Line.clear();
  Mode = Line;
  endLine();
}

/// The register that points to \p At, after any line that sets it. Empty if
/// \p What can name that address itself.
std::string_view FunctionPrinter::pointTo(Place At, const Form &What) {
  if (At.Is == Place::Constant) {
    if (!Style.PointToConstant.empty())
      printWith(Style.PointToConstant, getLabel(At.Number));
    return What.TakesOffset ? "" : Style.ScratchPointer;
  }
  if (Call && At.Is != Place::Stack)
    return At.Is == Place::Source ? Call->ArgumentPointers[At.Number]
                                  : Call->ResultPointer;
  unsigned Offset = getOffset(At);
  if (What.takesOffset(Offset) || Style.AddOffset.empty())
    return "";
  std::string_view Base = At.Is == Place::Source   ? Style.SourcePointer
                          : At.Is == Place::Result ? Style.ResultPointer
                                                   : Style.StackPointer;
  // Longer assembly may write the scratch pointer before it reads the base.
  bool IsRepeatable = Style.AddOffset.find('\n') == std::string_view::npos;
  while (Offset) {
    unsigned Added = IsRepeatable ? std::min(Offset, MaxAddend) : Offset;
    printWith(Style.AddOffset, std::exchange(Base, Style.ScratchPointer),
              static_cast<int>(Added));
    Offset -= Added;
  }
  return Base;
}

void FunctionPrinter::addConstantBits(const Constant &Bits, const Form &What) {
  uint64_t Number = readNumber(Bits);
  if (!What.SignedBits)
    return append(Line, Hex{Number});
  unsigned Unused = 64 - What.SignedBits;
  append(Line, static_cast<int64_t>(Number << Unused) >> Unused);
}

void FunctionPrinter::addPlace(Place At, unsigned Bits, const Form &What) {
  switch (At.Is) {
  case Place::Vector:
    return append(
        Line,
        std::ranges::find(ISA.Registers, Bits, &RegisterClass::Bits)->Prefix,
        At.Number);
  case Place::Predicate:
    return append(Line, Style.PredicatePrefix, At.Number);
  case Place::Nowhere:
  case Place::Immediate:
    return append(Line, static_cast<int>(At.Number));
  case Place::ConstantBits:
    return addConstantBits(Code.Constants[At.Number], What);
  case Place::ConstantBytes: {
    const Constant &Bytes = Code.Constants[At.Number];
    for (size_t I = 0; I != Bits / 8; ++I)
      append(Line, I ? ", " : "", I < Bytes.size() ? Bytes[I] : 0);
    return;
  }
  case Place::Constant:
    return add(Style.Constant, getLabel(At.Number));
  case Place::Source:
    return add(Style.Sources, getOffset(At));
  case Place::Result:
    return add(Style.Results, getOffset(At));
  case Place::Stack:
    return add(Style.Stack, getOffset(At));
  }
}

void FunctionPrinter::printInstruction(const Instruction &Inst) {
  const Form &What = *Inst.What;
  if (!What.Mode.empty())
    setMode(Inst);
  Place Memory = isInMemory(Inst.A)   ? Inst.A
                 : isInMemory(Inst.B) ? Inst.B
                                      : Inst.Control;
  std::string_view Pointer = isInMemory(Memory) ? pointTo(Memory, What) : "";
  expand(Line, What.Asm, [&](TemplateField Slot) {
    auto AddPart = [&](Place At, unsigned Bits) {
      if (At.Is == Place::Constant)
        BytesRead[At.Number] = std::max(BytesRead[At.Number], Bits / 8);
      if (Slot.Name == "p")
        return append(Line, Pointer);
      if (isInMemory(At) && !Pointer.empty())
        return add(Style.Indirect, Pointer);
      if (At.Is <= Place::Immediate)
        At.Number = Slot.getPartOf(static_cast<int>(At.Number));
      addPlace(At, Bits, What);
    };
    if (Slot.Name == "a" || Slot.Name == "p")
      AddPart(Inst.A, What.Does ? What.Does->Sizes.BitsOfA / What.RegistersOfA
                                : What.Bits);
    else if (Slot.Name == "b")
      AddPart(Inst.B, What.Does ? What.Does->Sizes.BitsOfB : What.Bits);
    else if (Slot.Name == "d" && Slot.Steps == "+1" && Inst.Partner)
      addPlace(Inst.Partner, What.Bits, What);
    else
      AddPart(Slot.Name == "c" ? Inst.Control : Inst.D, What.Bits);
  });
  if (Inst.Predicate)
    add(Inst.Zeroes ? Style.Zeroing : Style.Merging,
        concat(Style.PredicatePrefix, Inst.Predicate.Number));
  endLine();
}

void FunctionPrinter::printConstants() {
  constexpr size_t BytesPerLine = 16;
  std::string_view Heading = Style.BeforeConstants;
  for (size_t I = 0; I != Code.Constants.size(); ++I) {
    if (!BytesRead[I])
      continue;
    printLines(Out, std::exchange(Heading, ""));
    append(Out, "\t.p2align ", std::countr_zero(BytesRead[I]), '\n',
           getLabel(I), ':');
    const Constant &Bytes = Code.Constants[I];
    for (size_t At = 0; At != BytesRead[I]; ++At)
      append(Out, At % BytesPerLine ? "," : "\n\t.byte ",
             At < Bytes.size() ? Bytes[At] : 0);
    Out += '\n';
  }
}

void printFunction(std::string &Out, const Function &Code,
                   const InstructionSet &ISA, std::string_view Name) {
  FunctionPrinter(Out, Code, ISA, Name).print();
}

void printTrailer(std::string &Out, const InstructionSet &ISA) {
  printLines(Out, ISA.Assembly->Trailer);
}

void printTrailer(std::string &Out, const Target &For) {
  printLines(Out, For.Assembly->Trailer);
}

} // namespace hwfacts::shuffle
