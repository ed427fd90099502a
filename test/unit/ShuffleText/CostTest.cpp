// Tests the rule that the half types are 16-bit lanes.

#include "RandomMasks.h"
#include "hwfacts/Shuffle/Planner.h"
#include "gtest/gtest.h"

using namespace hwfacts;
using namespace hwfacts::shuffle;

TEST(Cost, HalfTypesCostNoMoreThanIntegers) {
  std::mt19937 Random = makeSeededRandom();
  for (const CPU &Chip : getCPUs()) {
    Planner Plans(Chip);
    // Among equally cheap forms, floats prefer those on other ports.
    auto GetFigures = [&](const Shuffle &Wanted) {
      Cost Total = Plans.plan(Wanted)->Total;
      return std::tuple(Total.MicroOps, Total.Busy, Total.Latency);
    };
    unsigned Compared = 0;
    for (const VectorType &Half : Chip.ISA->Types) {
      if (!Half.Element->IsFloat || Half.Element->StorageBits != 16 ||
          !Plans.getTarget().hasAll(Half.Registers->Requires))
        continue;
      std::vector<Shuffle> Cases = {makeSplit(Half, 3), makeMerge(Half, 4)};
      while (Cases.size() != 20)
        Cases.push_back(makeRandomShuffle(Half, Random));
      for (const Shuffle &Floats : Cases) {
        Shuffle Integers = Floats;
        Integers.IsFloat = false;
        EXPECT_LE(GetFigures(Floats), GetFigures(Integers))
            << Chip.Name << ' ' << Half.Name
            << testing::PrintToString(Floats.Indices);
      }
      ++Compared;
    }
    EXPECT_GE(Compared, 2U) << Chip.Name;
  }
}

TEST(Cost, MergingTakesThePortsThatItsModelLists) {
  auto GetCycles = [](std::string_view CPU) {
    const CostModel &Model = *Target::get(CPU)->Costs;
    return Model.Prices[Model.MergingRow].getCycles();
  };
  EXPECT_EQ(GetCycles("icelake-server"), 0U);
  EXPECT_EQ(GetCycles("znver5"), 50U);
  // This level runs on both.
  EXPECT_EQ(GetCycles("x86-64-v4"), 50U);
}
