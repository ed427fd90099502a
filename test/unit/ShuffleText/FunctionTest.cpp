// Tests that functions have no copy or spill that they can do without. That
// they give the right results is tested by running them, in test/Shuffle.

#include "hwfacts/ShuffleText/Assembly.h"
#include "gtest/gtest.h"
#include <algorithm>

using namespace hwfacts::shuffle;

namespace {
class Functions : public testing::Test {
protected:
  void start(std::string_view CPU, unsigned Bits, unsigned Sources) {
    For = *Target::get(CPU);
    Code = {Bits, Sources};
  }

  Value add(std::string_view Opcode, Step New) {
    New.What = &*std::ranges::find(For.ISA->Forms, Opcode, &Form::Opcode);
    return Code.append(New);
  }

  Value load(std::string_view Opcode, Constant Bytes) {
    Code.Constants.push_back(std::move(Bytes));
    return add(Opcode, {.Is = Step::LoadVector,
                        .ConstantIndex = int(Code.Constants.size() - 1)});
  }

  /// The instructions before the return, separated by semicolons.
  std::string finish(std::vector<Value> Results) {
    Code.Results = std::move(Results);
    std::string Text;
    printFunction(Text, makeFunction(Code, For), *For.ISA, "f");
    Text.erase(Text.find("\tret"));
    Text.erase(0, Text.find("f:\n") + 3);
    std::erase(Text, '\t');
    std::ranges::replace(Text, '\n', ';');
    return Text;
  }

  Target For = getCPUs()[0];
  Plan Code;
};
} // namespace

TEST_F(Functions, ReturnASource) {
  start("x86-64", 128, 2);
  EXPECT_EQ(finish({0}), "");
  EXPECT_EQ(finish({1}), "movaps %xmm1, %xmm0;");
  EXPECT_EQ(finish({NoValue}), "");
}

TEST_F(Functions, GiveAnyRegisterToAnUnusedOperand) {
  start("haswell", 256, 0);
  EXPECT_EQ(finish({add("VPERM2F128rri",
                        {.Operands = {NoValue, NoValue}, .Immediate = 0x88})}),
            "vperm2f128 $136, %ymm1, %ymm1, %ymm0;");
}

TEST_F(Functions, ReadAValueBeforeOverwritingIt) {
  start("x86-64", 128, 2);
  Value Low = add("PUNPCKLBWrr", {.Operands = {0, 1}});
  Value Turned = add("PSHUFDri", {.Operands = {0}, .Immediate = 27});
  EXPECT_EQ(finish({add("PUNPCKLWDrr", {.Operands = {Low, Turned}})}),
            "pshufd $27, %xmm0, %xmm2;punpcklbw %xmm1, %xmm0;punpcklwd %xmm2, "
            "%xmm0;");
}

TEST_F(Functions, CommuteByChangingTheImmediate) {
  start("x86-64-v2", 128, 2);
  EXPECT_EQ(
      finish({add("PBLENDWrri", {.Operands = {1, 0}, .Immediate = 0x0f})}),
      "pblendw $240, %xmm1, %xmm0;");
}

TEST_F(Functions, TakeABusierFormToSaveACopy) {
  start("x86-64", 128, 2);
  EXPECT_EQ(finish({add("PUNPCKHQDQrr", {.Operands = {1, 0}})}),
            "movhlps %xmm1, %xmm0;");
}

TEST_F(Functions, OverwriteTheOperandThatDies) {
  start("skylake-avx512", 128, 2);
  Value Indices =
      load("VMOVUPSZ128rm", {3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  Value Mixed = add("VPERMT2QZ128rr", {.Operands = {0, 1}, .Control = Indices});
  Value Low = add("VPUNPCKLDQrr", {.Operands = {Mixed, 0}});
  EXPECT_EQ(finish({add("VPUNPCKLDQrr", {.Operands = {Low, 1}})}),
            "vmovups .Lf_0(%rip), %xmm2;vpermi2q %xmm1, %xmm0, %xmm2;"
            "vpunpckldq %xmm0, %xmm2, %xmm2;vpunpckldq %xmm1, %xmm2, %xmm0;");
}

TEST_F(Functions, UseEveryRegisterBeforeSpilling) {
  for (auto [CPU, Spills] :
       {std::pair{"haswell", true}, {"skylake-avx512", false}}) {
    start(CPU, 256, 24);
    std::vector<Value> Turned, Results;
    for (Value Source = 0; Source != 24; ++Source)
      Turned.push_back(
          add("VPSHUFDYri", {.Operands = {Source}, .Immediate = 27}));
    for (unsigned I = 0; I != 24; ++I)
      Results.push_back(
          add("VPUNPCKLDQYrr", {.Operands = {Turned[I], Turned[23 - I]}}));
    std::string Text = finish(Results);
    EXPECT_EQ(Text.find("%rsp") != std::string::npos, Spills) << Text;
    EXPECT_GT(Text.find("vzeroupper;") + 1, Text.rfind("%ymm"));
  }
}

TEST_F(Functions, LeavePreservedRegistersAlone) {
  start("neoverse-n1", 128, 32);
  std::vector<Value> Results;
  for (Value Source = 0; Source != 32; ++Source)
    add("REV64v16i8", {.Operands = {Source}});
  for (Value I = 0; I != 32; ++I)
    Results.push_back(add("ZIP1v16i8", {.Operands = {32 + I, 63 - I}}));
  std::string Text = finish(Results);
  for (unsigned Number = 0; Number != 32; ++Number)
    EXPECT_EQ(Text.find(" v" + std::to_string(Number) + ".") ==
                  std::string::npos,
              Number >= 8 && Number < 16)
        << Number;
}
