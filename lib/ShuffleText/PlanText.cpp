// Writes plans for people.

#include "hwfacts/ShuffleText/PlanText.h"
#include "hwfacts/Shuffle/Trace.h"
#include "hwfacts/ShuffleText/Append.h"
#include <algorithm>

namespace hwfacts::shuffle {

std::string_view getMnemonic(const Form &Of) {
  std::string_view Line = Of.Asm.substr(Of.Asm.rfind('\n') + 1);
  return Line.substr(0, Line.find(' '));
}

std::string getOpcode(const Step &S, const InstructionSet &ISA) {
  return concat(S.isFolded() && !S.What->InlineControl ? S.What->MemoryOpcode
                                                       : S.What->Opcode,
                S.Predicate == NoValue ? ""
                : S.Merged == NoValue  ? ISA.ZeroingSuffix
                                       : ISA.MergingSuffix);
}

void printValue(std::string &Out, const Plan &Code, Value Of) {
  if (Of == NoValue)
    Out += "undefined";
  else if (unsigned(Of) >= Code.NumSources)
    append(Out, 't', Of - Code.NumSources);
  else if (Code.NumSources > 2)
    append(Out, 's', Of);
  else
    Out += "ab"[Of];
}

/// The bytes in a lane of the index vector that \p Load gives; 1 for data.
static unsigned getIndexBytes(const Plan &Code, const Step &Load) {
  for (const Step &User : Code.Steps)
    if (User.Control == Code.getValue(Load))
      return User.What->Does->Sizes.getLaneBytes();
  return 1;
}

static void printIndices(std::string &Out, const Constant &Bytes,
                         unsigned Size) {
  static constexpr size_t MaxDigits = 4;
  appendInPlace(Out, Bytes.size() * (MaxDigits + 1), [&](char *At) {
    for (size_t I = 0; I < Bytes.size(); I += Size) {
      *At++ = I ? ',' : '[';
      At = std::to_chars(At, At + MaxDigits, int8_t(Bytes[I])).ptr;
    }
    return At;
  });
  Out += ']';
}

static void printValues(std::string &Out, const Plan &Code,
                        std::span<const Value> Values) {
  for (std::string_view Separator; Value V : Values) {
    Out += std::exchange(Separator, ", ");
    printValue(Out, Code, V);
  }
}

static void printOperand(std::string &Out, const Plan &Code, const Step &S,
                         Role Is) {
  const Form &What = *S.What;
  if (S.Offset >= 0 &&
      Is == (S.foldsOperand() ? What.getFoldedRole() : Role::A))
    return append(Out, S.Is == Step::Store ? "results" : "sources", '[',
                  S.Offset, ']');
  if (Is == Role::Literal)
    return append(Out, Hex{What.Literal});
  if (Is == Role::A)
    return printValues(Out, Code, {S.Operands.begin(), What.RegistersOfA});
  if (Is == Role::B || S.Control != NoValue)
    return printValue(Out, Code, S.getOperand(Is));
  if (S.foldsControl())
    return printIndices(Out, Code.Constants[S.ConstantIndex],
                        What.Does->Sizes.getLaneBytes());
  append(Out, Hex{uint8_t(S.Immediate)});
}

static void printOperands(std::string &Out, const Plan &Code, const Step &S) {
  std::string_view Separator = " ";
  if (S.Is == Step::Store) {
    Out += std::exchange(Separator, ", ");
    printValues(Out, Code, S.Operands);
  }
  for (Operand Listed : S.What->Operands) {
    Out += std::exchange(Separator, ", ");
    printOperand(Out, Code, S, Listed.Is);
  }
  if (S.Predicate == NoValue)
    return;
  Out += " where ";
  printValue(Out, Code, S.Predicate);
  Out += " else ";
  if (S.Merged == NoValue)
    Out += "zero";
  else
    printValue(Out, Code, S.Merged);
}

static void printStep(std::string &Out, const Plan &Code, const Step &S,
                      const InstructionSet &ISA) {
  Out += "  ";
  printValues(Out, Code, S.Results);
  append(Out, S.Results.empty() ? "" : " = ", getMnemonic(*S.What));
  if (S.Is == Step::LoadPredicate) {
    append(Out, ' ', Hex{readNumber(Code.Constants[S.ConstantIndex])});
  } else if (S.Is == Step::LoadVector) {
    Out += ' ';
    printIndices(Out, Code.Constants[S.ConstantIndex], getIndexBytes(Code, S));
  } else {
    printOperands(Out, Code, S);
  }
  append(Out, "  (", getOpcode(S, ISA), ")\n");
}

/// Names \p Bytes as a mask would. An element that is in pieces is named byte
/// by byte, and `3.1` is byte 1 of element 3.
static std::string nameElement(std::span<const Byte> Bytes, unsigned Lanes) {
  unsigned Size = Bytes.size();
  auto Name = [&](Byte B, bool IsPiece) -> std::string {
    if (B.Is == Byte::Literal)
      return "c";
    if (B.Is != Byte::Copy || B.Offset / Size >= Lanes)
      return B.Is == Byte::Zero ? "z" : B.Is == Byte::Sign ? "s" : "?";
    std::string Index = concat(B.Source * Lanes + B.Offset / Size);
    return IsPiece ? concat(Index, '.', B.Offset % Size) : Index;
  };
  Byte Next = Bytes[0];
  bool IsWhole = Next.Is != Byte::Copy || Next.Offset % Size == 0;
  for (Byte B : Bytes) {
    IsWhole &= B.Is == Byte::Copy ? B == Next : B.Is == Next.Is;
    ++Next.Offset;
  }
  if (IsWhole)
    return Name(Bytes[0], false);
  std::string Pieces;
  for (Byte B : Bytes)
    append(Pieces, Pieces.empty() ? '(' : ' ', Name(B, true));
  return Pieces + ')';
}

static void drawLanes(std::string &Out, const Contents &Bytes, const Plan &Code,
                      const Shuffle &Wanted) {
  constexpr unsigned GroupBytes = 16;
  unsigned Size = Wanted.ElementBits / 8;
  size_t Width =
      concat(std::max(Wanted.getNumSources(), 1U) * Wanted.Lanes - 1).size();
  // Memory is traced a register at a time, whatever the vectors in it.
  unsigned Lanes =
      Code.NumSources ? Wanted.Lanes : Code.Bits / Wanted.ElementBits;
  Out += "      ";
  for (unsigned At = 0; At != Code.Bits / 8; At += Size) {
    std::string Name = nameElement(std::span(Bytes).subspan(At, Size), Lanes);
    Out += At % GroupBytes ? " " : " | ";
    Out.append(Width - std::min(Width, Name.size()), ' ') += Name;
  }
  Out += " |\n";
}

void printPlan(std::string &Out, const TypedShuffle &Asked, const Plan &Code,
               const Target &For, bool Explain) {
  printShuffle(Out, Asked);
  Out += '\n';

  std::vector<Contents> Values;
  if (Explain)
    Values = trace(Code);
  for (unsigned Source = 0; Explain && Source != Code.NumSources; ++Source) {
    Out += "  ";
    printValue(Out, Code, Source);
    Out += '\n';
    drawLanes(Out, Values[Source], Code, Asked.Wanted);
  }
  for (const Step &S : Code.Steps) {
    printStep(Out, Code, S, *For.ISA);
    for (Value Defined : S.Results)
      if (Explain && (S.Is == Step::Move || S.Is == Step::Load))
        drawLanes(Out, Values[Defined], Code, Asked.Wanted);
  }

  if (!Code.IsInMemory) {
    Out += Code.Results.size() == 1 ? "  result: " : "  results: ";
    printValues(Out, Code, Code.Results);
    Out += '\n';
  }
  append(Out, "  cost: ", Code.Total.MicroOps,
         Code.Total.MicroOps == 1 ? " micro-op" : " micro-ops");
  if (Code.ConstantMicroOps)
    append(Out, " (", Code.ConstantMicroOps, " for constants)");
  if (Code.SpillMicroOps)
    append(Out, " (", Code.SpillMicroOps, " for spills)");
  append(Out, ", busy ", Hundredths{Code.Total.Busy}, ", latency ",
         Code.Total.Latency, '\n');
  if (!Asked.Wanted.IsInLoop)
    return;
  Cost Round = Code.getCost(/*IsInLoop=*/true);
  append(Out, "  each iteration: ", Hundredths{Round.getCycles()},
         " cycles, bound by ",
         For.Costs->Resources[std::ranges::max_element(Round.Use) -
                              Round.Use.begin()],
         '\n');
}

} // namespace hwfacts::shuffle
