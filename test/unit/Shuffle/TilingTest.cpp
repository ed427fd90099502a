// Tilings of buffers of any size, run on the numbers of their bytes.

#include "hwfacts/Shuffle/Tiling.h"
#include "Plans.h"
#include <map>
#include <numeric>

using namespace hwfacts::shuffle;

static std::optional<Tiling> tile(const Planner &With, const Movement &Wanted) {
  return findTiling(Wanted, With.getTarget(), [&](const Shuffle &Core) {
    return std::make_shared<const Plan>(planOrFail(With, Core));
  });
}

static std::vector<unsigned> getStarts(const std::vector<Buffer> &Buffers) {
  std::vector<unsigned> Starts = {0};
  for (const Buffer &Whole : Buffers)
    Starts.push_back(Starts.back() + Whole.Bytes);
  return Starts;
}

/// Stands for the constant \p Byte among indices.
static int encodeLiteral(uint8_t Byte) { return Shuffle::Literal - Byte; }

/// What byte \p At of the results of \p Core is, given its \p Sources.
static int getResultByte(const Shuffle &Core, size_t At,
                         const std::map<size_t, int> &Sources) {
  size_t Size = Core.ElementBits / 8;
  int Index = Core.Indices[At / Size];
  if (Index == Shuffle::Literal)
    return encodeLiteral(Core.Literals[At]);
  if (Index < 0)
    return Index;
  auto Found = Sources.find(Index * Size + At % Size);
  return Found == Sources.end() ? Shuffle::Undefined : Found->second;
}

static void expectRight(const Tiling &Cut, const Movement &Wanted) {
  std::vector<int> Given(Wanted.Indices.size(), Shuffle::Undefined);
  std::vector<unsigned> In = getStarts(Wanted.Sources),
                        Out = getStarts(Wanted.Results);
  auto ExpectAllowed = [&](const Access &Use, const Buffer &Of) {
    EXPECT_LE(Use.Offset + Use.Bytes, Of.Bytes);
    EXPECT_LT(std::ranges::max(Use.Map), int(Use.Bytes));
    EXPECT_EQ(bool(Use.What), Of.IsInMemory);
    EXPECT_TRUE(Wanted.MayMask || !Use.isMasked());
  };
  for (const Tile &Part : Cut.Tiles) {
    size_t Width = Part.Core.getBits() / 8;
    EXPECT_LE(Part.Core.getBits(), Wanted.MaxBits);
    std::map<size_t, int> Sources;
    for (const Access &Use : Part.Reads) {
      ExpectAllowed(Use, Wanted.Sources[Use.Buffer]);
      for (size_t I = 0; I != Use.Map.size(); ++I)
        if (int Byte = Use.Map[I]; Byte != Shuffle::Undefined)
          Sources[Use.FirstRegister * Width + I] =
              Byte < 0 ? Byte : int(In[Use.Buffer] + Use.Offset) + Byte;
    }
    for (const Access &Use : Part.Writes) {
      ExpectAllowed(Use, Wanted.Results[Use.Buffer]);
      for (size_t I = 0; I != Use.Map.size(); ++I)
        if (Use.Map[I] >= 0)
          Given[Out[Use.Buffer] + Use.Offset + Use.Map[I]] =
              getResultByte(Part.Core, Use.FirstRegister * Width + I, Sources);
    }
  }
  for (size_t I = 0; I != Given.size(); ++I)
    if (int Index = Wanted.Indices[I]; Index != Shuffle::Undefined) {
      ASSERT_EQ(Given[I], Index == Shuffle::Literal
                              ? encodeLiteral(Wanted.Literals[I])
                              : Index)
          << "byte " << I;
    }
}

/// A split, a merge, or a change in the channels of each frame, where a new
/// channel is zero or a constant.
static Movement makeRandomMovement(std::mt19937 &Random) {
  auto Below = [&](unsigned Limit) { return unsigned(Random() % Limit); };
  unsigned Size = 1 << Below(3),
           Frames = 4 + Below(2) * Below(30) + 12 * Below(2), In = 1 + Below(4),
           Out = 1 + Below(4);
  bool FromPlanes = Below(2), ToPlanes = Below(2), IsReversed = !Below(4);
  Movement Made{
      .IsInLoop = !Below(2), .MaxBits = 128U << Below(3), .MayMask = !Below(2)};
  Made.Sources.assign(FromPlanes ? In : 1,
                      {Size * Frames * (FromPlanes ? 1 : In), Below(4) != 0});
  Made.Results.assign(ToPlanes ? Out : 1,
                      {Size * Frames * (ToPlanes ? 1 : Out), Below(4) != 0});
  int Filler = -1 - int(Below(3));
  for (unsigned I = 0; I != Frames * Out; ++I) {
    unsigned Channel = ToPlanes ? I / Frames : I % Out,
             Frame = ToPlanes ? I % Frames : I / Out;
    Frame = IsReversed ? Frames - 1 - Frame : Frame;
    unsigned From =
        FromPlanes ? Channel * Frames + Frame : Frame * In + Channel;
    for (unsigned Byte = 0; Byte != Size; ++Byte) {
      Made.Indices.push_back(Channel < In ? int(From * Size + Byte) : Filler);
      Made.Literals.push_back(UINT8_MAX - Byte);
    }
  }
  return Made;
}

TEST(Tiling, MovesEveryByteAndStaysInItsBuffers) {
  std::mt19937 Random = makeSeededRandom();
  for (std::string_view CPU :
       {"x86-64", "x86-64-v2", "haswell", "znver5", "neoverse-n1"}) {
    Planner Plans(*Target::get(CPU));
    unsigned Tiled = 0;
    for (int Round = 0; Round != 40; ++Round) {
      SCOPED_TRACE(std::string(CPU) + " " + std::to_string(Round));
      Movement Wanted = makeRandomMovement(Random);
      if (std::optional<Tiling> Cut = tile(Plans, Wanted)) {
        expectRight(*Cut, Wanted);
        ++Tiled;
      }
    }
    EXPECT_EQ(Tiled, 40U) << CPU;
  }
}

/// The opcodes of the accesses that copy \p Bytes of memory.
static std::string tileCopy(std::string_view CPU, unsigned Bytes,
                            bool MayOverlap = true) {
  Movement Copy{{{Bytes}}, {{Bytes}}, std::vector<int>(Bytes)};
  std::iota(Copy.Indices.begin(), Copy.Indices.end(), 0);
  Copy.MayOverlap = MayOverlap;
  Copy.IsInLoop = true;
  std::optional<Tiling> Cut = tile(Planner(*Target::get(CPU)), Copy);
  if (!Cut)
    return "none";
  expectRight(*Cut, Copy);
  std::string Text;
  for (const Tile &Part : Cut->Tiles)
    for (const Access &Use : Part.Writes)
      (Text += Use.What->Opcode) += "@" + std::to_string(Use.Offset) + " ";
  return Text;
}

TEST(Tiling, EndsABufferThatFillsNoRegister) {
  EXPECT_EQ(tileCopy("x86-64", 29), "MOVUPSmr@0 MOVUPSmr@13 ");
  EXPECT_EQ(tileCopy("x86-64", 28, /*MayOverlap=*/false),
            "MOVUPSmr@0 MOVPQI2QImr@16 MOVPDI2DImr@24 ");
  EXPECT_EQ(tileCopy("x86-64", 3), "none");
  EXPECT_EQ(tileCopy("znver5", 45), "VMOVDQU8Zmrk@0 ");
}

TEST(Tiling, SpendsMicroOpsToRelieveAPort) {
  // One port does all shuffles, so it pays to load each block where it belongs.
  auto GetCycles = [](bool IsInLoop) {
    Target For = *Target::get("haswell");
    Shuffle Wanted = parseShuffle("v8f32 transpose", For)->Wanted;
    Wanted.IsInLoop = IsInLoop;
    return Planner(For).planInMemory(Wanted)->getCost(IsInLoop).getCycles();
  };
  EXPECT_EQ(GetCycles(/*IsInLoop=*/false), 2400U);
  EXPECT_EQ(GetCycles(/*IsInLoop=*/true), 1600U);
}

TEST(Tiling, KeepsALoopsLoadsWithinCacheLines) {
  // Three bytes of every eight. Loads at any offset would save a permute.
  Movement Wanted{{{512}}, {{192}}};
  for (int I = 0; I != 192; ++I)
    Wanted.Indices.push_back(I / 3 * 8 + I % 3 * 3);
  Wanted.IsInLoop = true;
  Tiling Cut = tile(Planner(*Target::get("znver5")), Wanted).value_or(Tiling());
  ASSERT_EQ(Cut.Tiles.size(), 1U);
  for (const Access &Load : Cut.Tiles[0].Reads)
    EXPECT_EQ(Load.Offset % 64, 0U);
}

TEST(Tiling, CutsWhatOneShuffleCannotHold) {
  std::string Stores = tileCopy("x86-64", 16 * (MaxRegisters + 1));
  EXPECT_EQ(std::ranges::count(Stores, '@'), MaxRegisters + 1);
}

TEST(Tiling, RefusesWhatIsMalformed) {
  Planner Plans(*Target::get("haswell"));
  EXPECT_FALSE(tile(Plans, {{{4}}, {{4}}, {0, 1, 2}}));
  EXPECT_FALSE(tile(Plans, {{{4}}, {{4}}, {0, 1, 2, 4}}));
  EXPECT_FALSE(tile(Plans, {{{4}}, {{4}}, {0, 1, 2, Shuffle::Literal}}));
}
