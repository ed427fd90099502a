// What the planner finds for several registers.

#include "Plans.h"
#include "hwfacts/Shuffle/Function.h"
#include "hwfacts/ShuffleText/Patterns.h"
#include <bit>
#include <numeric>
#include <random>

using namespace hwfacts::shuffle;

TEST(Group, TransposesInKLogKSteps) {
  for (const CPU &Each : getCPUs()) {
    Planner Plans(Each);
    for (const VectorType &Type : Each.ISA->Types) {
      // The first CPUs with wide registers cannot unpack their narrow lanes.
      bool IsNative = Type.Registers == Each.ISA->Registers.data() ||
                      Type.Element->StorageBits >= 32;
      if (!IsNative || !Plans.getTarget().findRegisters(Type.Registers->Bits))
        continue;
      // Where moving blocks is microcoded, more steps can cost less.
      const Target &For = Plans.getTarget();
      if (std::ranges::any_of(Each.ISA->Forms, [&](const Form &Move) {
            return Move.Does && For.has(Move) &&
                   Move.Bits == Type.Registers->Bits &&
                   Move.Does->Sizes.LaneBits == For.getBlockBits() &&
                   For.getPrice(Move).MicroOps > 4;
          }))
        continue;
      Plan Code = planOrFail(Plans, makeTranspose(Type));
      // A slide and a blend may take fewer cycles than a copy and a masked
      // slide.
      EXPECT_LE(std::ranges::count(Code.Steps, Step::Move, &Step::Is),
                Type.Lanes * std::countr_zero(Type.Lanes) *
                    (Each.ISA->CountsBeats ? 2 : 1))
          << Each.Name << " " << Type.Name;
    }
  }
}

TEST(Group, FindsEachTactic) {
  expectWithin({
      // Bit moves.
      {"znver3", "v32i8 split:4", 17},
      {"znver3", "v32i8 split:8", 40},
      {"znver4", "v64i8 merge:8", 26},
      // Blocks, and then a conveyor.
      {"haswell", "v32i8 split:3", 15},
      {"haswell", "v32i8 merge:3", 15},
      // A rotation of registers.
      {"sapphirerapids", "v16f32 split:5", 22},
      // Three, and then two.
      {"x86-64-v2", "v16i8 merge:6", 27},
      // Pairs of lanes as wide ones.
      {"x86-64", "v16i8 merge:3", 27},
      {"haswell", "v16i16 merge:6", 24},
      // Riffles, and riffles fused.
      {"x86-64", "v16i8 split:6", 24},
      {"x86-64", "v4f32 merge:3", 6},
      // Padded frames.
      {"haswell", "v32i8 split:7", 46},
  });
}

/// The micro-ops in a loop on SSE2, for the \p Count bytes that \p GetIndex
/// names. A literal is all ones.
template <typename Function>
static unsigned countOnSSE2(int Count, Function GetIndex) {
  Shuffle Wanted{.ElementBits = 8,
                 .Lanes = 16,
                 .IsInLoop = true,
                 .Literals = Constant(Count, UINT8_MAX)};
  for (int I = 0; I != Count; ++I)
    Wanted.Indices.push_back(GetIndex(I));
  return planOrFail(Planner(*Target::get("x86-64")), Wanted)
      .getCost(true)
      .MicroOps;
}

TEST(Group, FindsEachFactor) {
  // A split of three channels, and then their zero-extension.
  EXPECT_LE(countOnSSE2(96,
                        [](int I) {
                          return I % 2 ? Shuffle::Zero
                                       : I % 32 / 2 * 3 + I / 32;
                        }),
            26U);
  // Four channels move as two of pairs, which a mask and a shift then part.
  EXPECT_LE(countOnSSE2(64,
                        [](int I) {
                          return I % 2 ? Shuffle::Zero : I % 16 * 2 + I / 16;
                        }),
            10U);
  // Four channels become three, by way of pairs.
  EXPECT_LE(countOnSSE2(48, [](int I) { return I / 3 * 4 + I % 3; }), 29U);
  // Three reversed channels and a constant, by way of planes.
  EXPECT_LE(countOnSSE2(64,
                        [](int I) {
                          return I % 4 == 3 ? Shuffle::Literal
                                            : I / 4 * 3 + 2 - I % 4;
                        }),
            32U);
  // One channel of four, by two rounds of packs.
  EXPECT_LE(countOnSSE2(16, [](int I) { return I * 4; }), 7U);
}

TEST(Group, CountsSpills) {
  EXPECT_EQ(planText("haswell", "v8f32 transpose").SpillMicroOps, 0U);
  EXPECT_EQ(planText("skylake-avx512", "v16f32 transpose").SpillMicroOps, 0U);
  // Sixteen rows and one more value do not fit in sixteen registers.
  Plan Tight = planText("haswell", "v16i16 transpose");
  EXPECT_GT(Tight.SpillMicroOps, 0U);
  EXPECT_LE(Tight.SpillMicroOps, 6U);
}

TEST(Group, CountsTheSpillsThatItsFunctionHas) {
  for (auto [CPU, Line] : {std::pair{"neoverse-n1", "v16i8 split:25"},
                           {"x86-64", "v16i8 merge:32"},
                           {"haswell", "v32i8 split:32"}}) {
    Target For = *Target::get(CPU);
    Plan Code = planText(CPU, Line);
    Function Made = makeFunction(Code, For);
    // Beyond one load of each source and constant, and one store of each
    // result.
    const Form *Load = For.findFirst(Made.Registers->Load),
               *Store = For.findFirst(Made.Registers->Store);
    auto Loads = std::ranges::count(Made.Body, Load, &Instruction::What) -
                 Code.NumSources -
                 std::ranges::count(Code.Steps, Step::LoadVector, &Step::Is);
    auto Stores = std::ranges::count(Made.Body, Store, &Instruction::What) -
                  std::ssize(Code.Results);
    EXPECT_GT(Stores, 0) << CPU;
    EXPECT_EQ(Code.SpillMicroOps, Loads * For.getPrice(*Load).MicroOps +
                                      Stores * For.getPrice(*Store).MicroOps)
        << CPU;
  }
}

/// A split or a merge, with planes of any length, perhaps reordered, reversed
/// or dropped, and with some lanes undefined, zero or repeated.
static Shuffle makeRagged(const VectorType &Type, std::mt19937 &Random) {
  int Channels = 2 + int(Random() % 8),
      Length = 1 + int(Random() % (2 * size_t(Type.Lanes)));
  bool IsSplit = Random() % 2, IsReversed = Random() % 4 == 0;
  std::vector<int> Order(Channels), Indices;
  std::iota(Order.begin(), Order.end(), 0);
  std::rotate(Order.begin(), Order.begin() + int(Random() % 2), Order.end());
  for (int I = 0, End = Length * (Channels - int(Random() % 2)); I != End;
       ++I) {
    int Channel = Order[IsSplit ? I / Length : I % Channels],
        Frame = IsSplit ? I % Length : I / Channels;
    Frame = IsReversed ? Length - 1 - Frame : Frame;
    Indices.push_back(IsSplit ? Frame * Channels + Channel
                              : Channel * Length + Frame);
  }
  for (unsigned Odd = Random() % 3; Odd; --Odd)
    Indices[Random() % Indices.size()] = int(Random() % 4) - 2;
  Indices.resize((Indices.size() + Type.Lanes - 1) / Type.Lanes * Type.Lanes,
                 Shuffle::Undefined);
  return makeShuffle(Type, std::move(Indices));
}

TEST(Group, PlansRaggedShuffles) {
  std::mt19937 Random = makeSeededRandom();
  for (const CPU &Each : getCPUs()) {
    Planner Plans(Each);
    for (const VectorType &Type : Each.ISA->Types)
      if (Plans.getTarget().findRegisters(Type.Registers->Bits) &&
          Random() % 2) {
        Shuffle Wanted = makeRagged(Type, Random);
        EXPECT_EQ(planOrFail(Plans, Wanted).Results.size(),
                  Wanted.getNumResults());
      }
  }
}

TEST(Group, PlansSplitsThatWiden) {
  for (std::string_view CPU : {"x86-64", "haswell", "skylake-avx512"}) {
    Planner Plans(*Target::get(CPU));
    for (const VectorType &Type : Plans.getTarget().ISA->Types)
      for (unsigned Channels : {3, 5, 6})
        for (bool Repeats : {false, true}) {
          if (Type.Element->IsFloat ||
              !Plans.getTarget().findRegisters(Type.Registers->Bits))
            continue;
          std::vector<int> Indices;
          for (int Index : makeSplit(Type, Channels).Indices)
            Indices.insert(Indices.end(),
                           {Index, Repeats ? Index : Shuffle::Zero});
          EXPECT_EQ(
              planOrFail(Plans, makeShuffle(Type, Indices)).Results.size(),
              2 * Channels);
        }
  }
}

TEST(Group, PlansTheLargestShuffle) {
  std::mt19937 Random = makeSeededRandom();
  Shuffle Wanted{16, 8, std::vector<int>(size_t(8) * MaxRegisters)};
  for (int &Index : Wanted.Indices)
    Index = int(Random() % Wanted.Indices.size());
  EXPECT_EQ(planOrFail(Planner(*Target::get("haswell")), Wanted).Results.size(),
            MaxRegisters);
}

// Without byte permutes, searches for some nodes find nothing. What they then
// seem to cost must not become the effort of another search.
TEST(Group, EndsWhereSearchesFail) {
  std::mt19937 Random = makeSeededRandom();
  Planner Plans(*Target::get("haswell")->withFeatures("+avx512f"));
  for (int Round = 0; Round != 6; ++Round) {
    Shuffle Wanted{8, 64, std::vector<int>(128)};
    for (int &Index : Wanted.Indices)
      Index = int(Random() % Wanted.Indices.size());
    EXPECT_EQ(planOrFail(Plans, Wanted).Results.size(), 2U);
  }
}
