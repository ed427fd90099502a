// What the planner finds for one register.

#include "Plans.h"
#include "hwfacts/Shuffle/Search/Irregular.h"
#include "hwfacts/Shuffle/Trace.h"
#include <random>

using namespace hwfacts::shuffle;

TEST(Planner, NeedsNoStepForASource) {
  Plan Code = planText("haswell", "v4i32 4,u,6,7");
  EXPECT_TRUE(Code.Steps.empty());
  EXPECT_EQ(Code.Results, std::vector<Value>{1});
  EXPECT_EQ(planText("haswell", "v4i32 u,u,u,u").Results,
            std::vector<Value>{NoValue});
}

TEST(Planner, FindsEachKindOfDivision) {
  expectWithin({
      // One immediate after another.
      {"x86-64", "v4f32 0,1,2,7", 2},
      // Lanes that are spread out, and then move as wider ones.
      {"x86-64", "v16i8 0,0,4,4,1,1,5,5,2,2,6,6,3,3,7,7", 4},
      // A Clos network, with and without a stage before it.
      {"x86-64", "v8i16 3,2,0,6,0,0,4,6", 5},
      {"x86-64", "v8i16 2,7,6,3,7,5,1,7", 4},
      // Bytes that are extended, permuted as words, and packed.
      {"x86-64", "v16i8 7,11,3,11,14,15,6,12,9,8,6,4,11,7,8,13", 21},
      // A pack that needs signs.
      {"x86-64", "v8i16 1,3,5,7,9,11,13,15", 3},
      // Two instructions that read one constant.
      {"x86-64", "v8i16 0,9,2,11,4,13,6,15", 4},
      {"haswell", "v8i16 8,14,4,6,7,11,11,0", 4},
      // A value that is read twice.
      {"sandybridge", "v8f32 8,0,1,2,3,4,5,6", 3},
      // Blocks first, and then within them.
      {"haswell", "v16i16 1,14,6,3,5,10,14,10,5,14,14,15,13,8,6,7", 6},
      // Two immediates, where a constant costs two micro-ops to load.
      {"neoverse-n1", "v4i32 3,2,1,0", 2},
      // A narrow instruction clears what is above it.
      {"haswell", "v8i32 1,0,3,2,z,z,z,z", 1},
  });
}

TEST(Planner, RoutesAnyWordsOfOneSourceInFewSteps) {
  std::mt19937 Random = makeSeededRandom();
  Planner Plans(*Target::get("x86-64"));
  for (int Round = 0; Round != 300; ++Round) {
    Shuffle Wanted{16, 8, std::vector<int>(8)};
    for (int &Index : Wanted.Indices)
      Index = int(Random() % 9) - 1;
    EXPECT_LE(planOrFail(Plans, Wanted).Total.MicroOps, 8U)
        << testing::PrintToString(Wanted.Indices);
  }
}

TEST(Planner, JoinsOnesWithoutClearingTheirLanes) {
  EXPECT_EQ(
      planText("x86-64", "v4i32 0,1,2,0xffffffff", true).getCost(true).MicroOps,
      1U);
  EXPECT_EQ(planText("x86-64", "v4i32 0x1,0x2,z,u").Steps.size(), 1U);
}

TEST(Planner, ExtendsWithOneClearedRegisterInALoop) {
  Plan Code =
      planText("x86-64-v2", "v8i16 0,z,1,z,2,z,3,z; 4,z,5,z,6,z,7,z", true);
  EXPECT_TRUE(Code.Constants.empty());
  EXPECT_EQ(Code.getCost(true).MicroOps, 2U);
}

TEST(Planner, ShiftsByCountsWhereThatSparesTheShufflePort) {
  Plan Code =
      planText("skylake", "v16i8 1,2,3,z,6,7,z,z,8,9,10,11,15,z,z,z", true);
  EXPECT_EQ(Code.Steps.back().What->Does->Name, "VPSRLVD");
}

TEST(Planner, SolvesForCompressionsAndExpansions) {
  auto Solve = [](std::string_view Name, std::initializer_list<int> Indices) {
    Goal Wanted(4, 4);
    std::ranges::transform(Indices, Wanted.begin(), [](int Index) {
      return Index < 0 ? ZeroSlot : makeSlot(0, Index);
    });
    auto Controls =
        solveIrregular(*std::ranges::find(findCPU("znver4")->ISA->Operations,
                                          Name, &Operation::Name),
                       Wanted);
    std::string Bits;
    for (unsigned Lane = 0; Controls && Lane != 4; ++Lane)
      Bits += std::to_string(Controls->Values[Lane]);
    return Bits;
  };
  EXPECT_EQ(Solve("VPCOMPRESSD", {1, 3, -1, -1}), "0101");
  EXPECT_EQ(Solve("VPCOMPRESSD", {3, 1, -1, -1}), "");
  EXPECT_EQ(Solve("VPEXPANDD", {0, -1, -1, 1}), "1001");
  EXPECT_EQ(Solve("VPEXPANDD", {0, -1, -1, 2}), "");
}

TEST(Planner, CountsEachResourceAndCopy) {
  // Two unpacks share one port, and a shift has another.
  Plan Code =
      planText("haswell",
               "v8i16 0,8,1,9,2,10,3,11; 4,12,5,13,6,14,7,15; 1,z,3,z,5,z,7,z");
  EXPECT_EQ(Code.Total.Busy, 300U);
  EXPECT_EQ(Code.Total.getCycles(), 200U);
  EXPECT_EQ(Code.Copies, Cost());
  // Without AVX, the first unpack overwrites what the second reads.
  Code = planText("x86-64", "v8i16 merge:2");
  EXPECT_EQ(Code.getCost(true).Use[FrontEnd], 3 * getIssueTime(1, 6));
}

TEST(Planner, LeansOnConstantsInALoop) {
  constexpr std::string_view Line = "v8i32 0,8,2,8,4,8,6,7";
  EXPECT_EQ(planText("znver4", Line).ConstantMicroOps, 0U);
  EXPECT_EQ(planText("znver4", Line, true).getCost(true).MicroOps, 1U);
}

TEST(Planner, KeepsALoadRatherThanAddAShuffle) {
  Plan Code = planText("skylake-avx512", "v8f64 3,2,1,0,5,4,7,6");
  EXPECT_EQ(std::ranges::count(Code.Steps, Step::Move, &Step::Is), 1);
}

TEST(Planner, FoldsABlendIntoAPredicate) {
  Plan Code = planText("skylake-avx512",
                       "v16i32 0,16,2,3,4,5,6,22,8,24,10,26,12,13,14,15", true);
  EXPECT_EQ(Code.getCost(true).MicroOps, 1U);
  Code = planText("skylake-avx512",
                  "v16i32 1,z,3,2,5,4,7,6,9,8,z,10,13,12,15,z", true);
  EXPECT_EQ(Code.getCost(true).MicroOps, 1U);
}

/// Masks that two of the CPU's own cheap instructions give.
TEST(Planner, RediscoversPlantedPairs) {
  std::mt19937 Random = makeSeededRandom();
  unsigned Planted = 0, Missed = 0;
  for (const CPU &Each : getCPUs()) {
    // Such plans count their changes of mode too.
    if (Each.ISA->SetMode)
      continue;
    Target For(Each);
    Planner Plans(For);
    for (const RegisterClass &Class : For.ISA->Registers) {
      std::vector<const Operation *> Cheap;
      for (const Form &Does : For.ISA->Forms)
        if (Does.Does && For.has(Does) && !Does.FromMemory &&
            !isPerLane(Does.Does->Control) &&
            For.getPrice(Does).MicroOps == 1 && Does.Bits == Class.Bits &&
            Does.Does->Sizes.BitsOfA == Class.Bits)
          Cheap.push_back(Does.Does);
      for (int Round = 0; Round != 40 && !Cheap.empty(); ++Round) {
        Contents Made = getSourceContents(0);
        for (int Depth = 0; Depth != 2; ++Depth) {
          const Operation &Op = *Cheap[Random() % Cheap.size()];
          Made = apply(Op, Made, getSourceContents(1),
                       Op.Controls[Random() % Op.Controls.size()], {});
        }
        Shuffle Wanted{8, Class.Bits / 8U};
        for (Byte Lane : std::span(Made).first(Wanted.Lanes))
          Wanted.Indices.push_back(
              Lane.Is == Byte::Copy
                  ? int(Lane.Source * Wanted.Lanes + Lane.Offset)
              : Lane.Is == Byte::Zero ? Shuffle::Zero
                                      : Shuffle::Undefined);
        ++Planted;
        Missed += planOrFail(Plans, Wanted).Steps.size() > 2;
      }
    }
  }
  EXPECT_GT(Planted, 1000U);
  EXPECT_LE(Missed * 100, Planted);
}

TEST(Planner, GivesTheSamePlanWhateverCameBefore) {
  Target For = *Target::get("x86-64");
  Shuffle Hard =
      parseShuffle("v16i8 9,2,31,4,4,17,0,8,22,z,5,13,u,1,30,6", For)->Wanted;
  Planner Used(For);
  planOrFail(Used, parseShuffle("v8i16 7,2,11,4,4,13,0,8", For)->Wanted);
  EXPECT_EQ(planOrFail(Used, Hard).Total, planOrFail(Planner(For), Hard).Total);
}

TEST(Planner, RefusesWhatIsMalformed) {
  Planner Plans(*Target::get("haswell"));
  auto Refusal = [&](const Shuffle &Wanted) {
    return Plans.plan(Wanted).failure().Message;
  };
  EXPECT_EQ(Refusal({24, 4, {0, 1, 2, 3}}),
            "elements of 24 bits cannot be shuffled; the size must be a power "
            "of two, from 8");
  EXPECT_EQ(Refusal({64, 8, std::vector(8, 0)}),
            "the target has no registers of 512 bits");
  EXPECT_EQ(Refusal({64, 0, {}}), "the target has no registers of 0 bits");
  EXPECT_EQ(Refusal({64, 2, {0, 1, 2}}),
            "3 indices do not fill registers of 2 lanes");
  EXPECT_EQ(Refusal({64, 2, std::vector(66, 0)}),
            "a shuffle has at most 32 results");
  EXPECT_EQ(Refusal({64, 2, {0, 64}}),
            "index 64 is outside the 32 sources that a shuffle may have");
  EXPECT_EQ(Refusal({64, 2, {0, -4}}),
            "index -4 is outside the 32 sources that a shuffle may have");
  EXPECT_EQ(Refusal({64, 2, {0, Shuffle::Literal}}),
            "a shuffle with a literal lane needs a byte of 'Literals' for each "
            "byte of its results");
}

TEST(Planner, ItsCheckNoticesAWrongPlan) {
  Target For = *Target::get("haswell");
  Shuffle Wanted = parseShuffle("v4i32 3,2,1,0", For)->Wanted;
  Plan Code = planOrFail(Planner(For), Wanted);
  EXPECT_TRUE(implements(Code, Wanted));
  Code.Steps[0].Immediate ^= 1;
  EXPECT_FALSE(implements(Code, Wanted));
}
