// Trials that compare intrinsics with what their records say they compute.

#include "Check/Checks.h"
#include "Support/Compiler.h"
#include "Support/Diagnostics.h"
#include <random>

using namespace llvm;
using namespace hwfacts::gen;
using hwfacts::shuffle::LaneType;

namespace hwfacts::probe {

static constexpr unsigned NumCases = 200;

/// Wide enough for a sum of products of any lanes that an instruction has.
using Exact = APInt;
static constexpr unsigned ExactBits = 192;

static bool halvesRegister(const ArithmeticFact &Row) {
  return Row.Computes == "Narrowing" && Row.Operands.size() == 1;
}

static unsigned getResultBits(const ArithmeticFact &Row) {
  return halvesRegister(Row) ? Row.Bits / 2 : Row.Bits;
}

static unsigned getOperandBits(const ArithmeticFact &Row) {
  return Row.Computes == "WideningProduct" ? Row.Bits / 2 : Row.Bits;
}

static std::string makeIR(const ArithmeticFact &Row, StringRef Name) {
  auto Spell = [](LaneType Lanes, unsigned Bits) -> std::string {
    return formatv("<{0} x i{1}>", Bits / Lanes.Bits, +Lanes.Bits);
  };
  std::string Callee,
      IR = formatv("define void @{0}(ptr %sources, ptr %results) "
                   "nounwind {{\n",
                   Name);
  SmallVector<std::string> Arguments;
  for (auto [Index, Operand] : enumerate(Row.Operands)) {
    std::string Type = Spell(Operand, getOperandBits(Row));
    IR += formatv("%at{0} = getelementptr {1}, ptr %sources, i64 {0}\n"
                  "%in{0} = load {1}, ptr %at{0}\n",
                  Index, Type);
    Arguments.push_back(formatv("{0} %in{1}", Type, Index));
  }
  raw_string_ostream Escaped(Callee);
  printEscapedString(Row.Intrinsic, Escaped);
  IR += formatv("%out = call {0} @\"{1}\"({2})\n"
                "store {0} %out, ptr %results\nret void }",
                Spell(Row.Result, getResultBits(Row)), Callee,
                join(Arguments, ", "));
  return IR;
}

/// Lane \p Lane of the result, as td/Schema/Arithmetic.td defines it.
static Exact compute(const ArithmeticFact &Row, unsigned Lane,
                     unsigned BlockBits,
                     function_ref<Exact(unsigned Operand, unsigned Lane)> Get) {
  if (Row.Computes == "RoundedAverage")
    return (Get(0, Lane) + Get(1, Lane) + 1).ashr(1);
  if (Row.Computes == "HighProduct")
    return (Get(0, Lane) * Get(1, Lane)).ashr(16);
  if (Row.Computes == "WideningProduct")
    return Get(0, Lane) * Get(1, Lane);
  if (Row.Computes == "SumOfPairs")
    return Get(0, 2 * Lane) + Get(0, 2 * Lane + 1);
  if (Row.Computes == "DotOfPairs")
    return Get(0, 2 * Lane) * Get(1, 2 * Lane) +
           Get(0, 2 * Lane + 1) * Get(1, 2 * Lane + 1);
  assert(Row.Computes == "Narrowing" && "a computation has no definition");
  if (halvesRegister(Row))
    return Get(0, Lane);
  unsigned PerBlock = BlockBits / Row.Operands[0].Bits;
  return Get(Lane / PerBlock % 2,
             Lane / (2 * PerBlock) * PerBlock + Lane % PerBlock);
}

static APInt fit(const Exact &Value, const ArithmeticFact &Row) {
  unsigned Bits = Row.Result.Bits;
  if (!Row.Saturates)
    return Value.trunc(Bits);
  if (Row.Result.IsSigned)
    return Value.truncSSat(Bits);
  return Value.isNegative() ? APInt::getZero(Bits) : Value.truncUSat(Bits);
}

/// A number of \p Bits, often at an end of the signed or the unsigned range.
static APInt makeLane(unsigned Bits, unsigned Round, std::mt19937_64 &Random) {
  APInt Any = APInt(64, Random()).trunc(Bits);
  if (Round % 4 == 0)
    return Any;
  if (Round % 4 == 1)
    return Any.ashr(Random() % Bits);
  APInt End = APInt(Bits, Random() % 2) << (Bits - 1);
  // Equal extremes in every lane are what overflows a sum of products.
  return Round % 4 == 2 ? End - Random() % 2
                        : APInt(Bits, Round / 4 % 2) << (Bits - 1);
}

static Case makeCase(const ArithmeticFact &Row, unsigned BlockBits,
                     unsigned Round, std::mt19937_64 &Random) {
  Case Made;
  auto Append = [](auto &To, const APInt &Lane) {
    for (unsigned Bit = 0; Bit != Lane.getBitWidth(); Bit += 8)
      To.push_back(uint8_t(Lane.extractBitsAsZExtValue(8, Bit)));
  };
  std::vector<std::vector<Exact>> Lanes;
  for (LaneType Type : Row.Operands) {
    std::vector<Exact> &Operand = Lanes.emplace_back();
    for (unsigned Left = getOperandBits(Row) / Type.Bits; Left; --Left) {
      APInt Lane = makeLane(Type.Bits, Round, Random);
      Append(Made.Sources, Lane);
      Operand.push_back(Type.IsSigned ? Lane.sext(ExactBits)
                                      : Lane.zext(ExactBits));
    }
  }
  for (unsigned Lane : seq(getResultBits(Row) / Row.Result.Bits))
    Append(Made.Results, fit(compute(Row, Lane, BlockBits,
                                     [&](unsigned Operand, unsigned At) {
                                       return Lanes[Operand][At];
                                     }),
                             Row));
  Made.Results.resize(alignTo(Made.Results.size(), sizeof(uint64_t)));
  for (auto [Name, Operand] : zip(StringRef("ab"), Lanes))
    Made.Setting +=
        formatv("{0} {1} = {2}", Name == 'a' ? "with" : " and", Name,
                join(map_range(Operand,
                               [](const Exact &Lane) {
                                 return toString(Lane, 10, /*Signed=*/true);
                               }),
                     ","));
  return Made;
}

void addArithmeticTrials(const Architecture &Arch,
                         ArrayRef<ArithmeticFact> Rows, Machines On,
                         Report &Found) {
  std::vector<std::pair<const ArithmeticFact *, Machine *>> Chosen;
  for (const ArithmeticFact &Row : Rows) {
    if (Row.ISA != &Arch.Facts || !Found.covers(Row.Def))
      continue;
    if (!Arch.LLVM)
      Found.skip(Row.Intrinsic, "LLVM does not know " + Arch.Facts.Name);
    else if (!StringRef(Row.Intrinsic).starts_with("llvm."))
      Found.fail(Row.Def, Row.Intrinsic,
                 "an intrinsic's name starts with 'llvm.'");
    else if (Machine *Runner =
                 chooseMachine(On, Arch, Row.Requires, Row.Intrinsic, Found))
      Chosen.emplace_back(&Row, Runner);
  }
  auto GetName = [](size_t Index) { return "arithmetic" + utostr(Index); };
  // With no more than its own features, it is selected only if they suffice.
  std::vector<Transcript> Objects =
      mapIsolated(Chosen.size(), [&](size_t Index) {
        const ArithmeticFact &Row = *Chosen[Index].first;
        return Compiler(*Arch.LLVM, "",
                        Arch.spellFeatures(Arch.complete(Row.Requires)))
            .compile(makeIR(Row, GetName(Index)), CodeGenFileType::ObjectFile);
      });

  unsigned BlockBits =
      std::max(Arch.Facts.BlockBits, Arch.Facts.Registers[0].Bits);
  for (auto [Index, Pair, Object] : enumerate(Chosen, Objects)) {
    auto [Row, Runner] = Pair;
    if (!Object.Fault.empty()) {
      Found.fail(Row->Def, Row->Intrinsic,
                 "LLVM cannot compile it: " + Object.Fault);
      continue;
    }
    Trial Made = {.Def = Row->Def,
                  .Name = Row->Intrinsic,
                  .Kind = "intrinsics compute what they say",
                  .LaneBytes = Row->Result.Bits / 8U,
                  .Results = {{"d", 0, getResultBits(*Row) / 8}}};
    std::mt19937_64 Random(Row->Bits);
    for (unsigned Round = 0; Round != NumCases; ++Round) {
      Made.Cases.push_back(
          makeCase(*Row, std::min(BlockBits, Row->Bits), Round, Random));
      Made.Cases.back().Function = GetName(Index);
    }
    Runner->add(std::move(Made), Object.Text, CodeKind::Object, Found);
  }
}

} // namespace hwfacts::probe
