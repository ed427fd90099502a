// Writes plans for programs.

#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/PlanText.h"

namespace hwfacts::shuffle {

static void printString(std::string &Out, std::string_view Text) {
  Out += '"';
  for (char C : Text) {
    if (C == '"' || C == '\\')
      append(Out, '\\', C);
    else if (static_cast<unsigned char>(C) < ' ')
      append(Out, "\\u00", C / 16, "0123456789abcdef"[C % 16]);
    else
      Out += C;
  }
  Out += '"';
}

template <typename Range, typename Printer>
static void printArray(std::string &Out, const Range &Items, Printer Print) {
  Out += '[';
  std::string_view Separator;
  for (const auto &Item : Items) {
    Out += std::exchange(Separator, ",");
    Print(Item);
  }
  Out += ']';
}

static void printName(std::string &Out, const Plan &Code, Value Of) {
  if (Of == NoValue) {
    Out += "null";
    return;
  }
  Out += '"';
  printValue(Out, Code, Of);
  Out += '"';
}

static void printNames(std::string &Out, const Plan &Code, std::string_view Key,
                       std::span<const Value> Values) {
  append(Out, ",\"", Key, "\":");
  printArray(Out, Values, [&](Value V) { printName(Out, Code, V); });
}

static void printStep(std::string &Out, const Plan &Code, const Step &S,
                      const InstructionSet &ISA) {
  Out += "{\"value\":";
  printName(Out, Code, S.Results.empty() ? NoValue : S.Results[0]);
  if (S.Results.size() > 1)
    printNames(Out, Code, "values", S.Results);
  Out += ",\"mnemonic\":";
  printString(Out, getMnemonic(*S.What));
  Out += ",\"opcode\":";
  printString(Out, getOpcode(S, ISA));
  append(Out, ",\"bits\":", S.What->Bits);
  for (auto [Key, Input] : {std::pair{"a", S.getOperand(Role::A)},
                            {"b", S.getOperand(Role::B)},
                            {"control", S.Control},
                            {"predicate", S.Predicate},
                            {"merged", S.Merged}})
    if (Input != NoValue) {
      append(Out, ",\"", Key, "\":");
      printName(Out, Code, Input);
    }
  if (S.Is == Step::Store || S.What->RegistersOfA > 1)
    printNames(Out, Code, "operands", S.Operands);
  if (S.Offset >= 0)
    append(Out, ",\"offset\":", S.Offset);
  if (S.What->Does && S.What->Does->Control == ControlKind::Immediate)
    append(Out, ",\"immediate\":", S.Immediate);
  if (S.ConstantIndex >= 0) {
    Out += ",\"constant\":";
    printArray(Out, Code.Constants[S.ConstantIndex],
               [&](uint8_t Number) { append(Out, Number); });
  }
  Out += '}';
}

void printPlanJSON(std::string &Out, const TypedShuffle &Asked,
                   const Plan &Code, const Target &For) {
  Out += "{\"type\":";
  printString(Out, Asked.getTypeName());
  if (!Asked.Name.empty()) {
    Out += ",\"name\":";
    printString(Out, Asked.Name);
  }
  for (auto [Key, Side] : {std::pair{"from", Asked.From}, {"to", Asked.To}})
    if (Side)
      append(Out, ",\"", Key, "\":\"", getName(*Side), '"');
  Out += ",\"mask\":\"";
  printMasks(Out, Asked.Wanted);
  append(Out, "\",\"sources\":", Asked.Wanted.getNumSources(), ",\"steps\":");
  printArray(Out, Code.Steps,
             [&](const Step &S) { printStep(Out, Code, S, *For.ISA); });
  Out += ",\"results\":";
  printArray(Out, Code.Results, [&](Value V) { printName(Out, Code, V); });
  append(Out, ",\"cost\":{\"micro_ops\":", Code.Total.MicroOps,
         ",\"constant_micro_ops\":", Code.ConstantMicroOps,
         ",\"spill_micro_ops\":", Code.SpillMicroOps,
         ",\"busy\":", Hundredths{Code.Total.Busy},
         ",\"latency\":", Code.Total.Latency, ",\"cycles\":",
         Hundredths{Code.getCost(Asked.Wanted.IsInLoop).getCycles()}, "}}");
}

} // namespace hwfacts::shuffle
