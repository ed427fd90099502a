// Tests the readers of masks and batches, and the named patterns.

#include "hwfacts/ShuffleText/Masks.h"
#include "hwfacts/ShuffleText/Batch.h"
#include "gtest/gtest.h"

using namespace hwfacts;
using namespace hwfacts::shuffle;

static std::string toText(const TypedShuffle &Read) {
  std::string Text;
  printShuffle(Text, Read);
  return Text;
}

/// The shuffle in its usual spelling, or the error.
static std::string respell(std::string_view Line) {
  Result<TypedShuffle> Read = parseShuffle(Line, *Target::get("haswell"));
  return Read ? toText(*Read) : Read.failure().Message;
}

static std::string respellBatch(std::string Text) {
  std::FILE *File = fmemopen(Text.data(), Text.size(), "r");
  Result<Batch> Read = Batch::read(File, "in", *Target::get("haswell"));
  std::fclose(File);
  if (!Read)
    return Read.failure().Message;
  std::string Lines;
  EXPECT_FALSE(Read->forEach([&](const TypedShuffle &Each) {
    Lines += toText(Each) + "\n";
    return std::nullopt;
  }));
  return Lines;
}

static std::string repeat(std::string_view Text, size_t Count) {
  std::string All;
  while (Count--)
    All += Text;
  return All;
}

TEST(Masks, GivesTheShuffle) {
  Result<TypedShuffle> Read =
      parseShuffle("v4f32 7,u,z,0", *Target::get("x86-64"));
  ASSERT_TRUE(Read);
  EXPECT_EQ(Read->Wanted,
            (Shuffle{32, 4, {7, Shuffle::Undefined, Shuffle::Zero, 0}, true}));
}

TEST(Masks, TakesNoMaskForANote) {
  EXPECT_EQ(respell("v2i64 0,1\t1,0"), "expected ',' or ';', found '1,0'");
  EXPECT_EQ(respell("v2i64 0,1;\tx,0"),
            "expected an index, 'u' or 'z' for lane 0 of mask 2, found 'x'");
  EXPECT_EQ(respell("v2i64 transpose\t1,0"),
            "unexpected '1,0' after the pattern");
  EXPECT_EQ(respell("v2i64 0,1\tone, two"), "v2i64 0,1");
}

TEST(Masks, TakesAnySpelling) {
  for (std::string_view Line :
       {"V4F32 7,U,Z,0", "  v4f32   7 , -1 , z , 0  ",
        "v4f32\t7,\tundef\t,z,00", "v4f32 7,POISON,z,0\tbound=2, or 3; a note",
        "v4f32 7,u,z,0# a comment", "v4f32 7,u,z,0;", "v4f32 7,u,z,0;\ta note",
        "v4f32 7,u,z,0\t12", "v4f32 7,u,z,0\r\n"})
    EXPECT_EQ(respell(Line), "v4f32 7,u,z,0") << Line;
  EXPECT_EQ(respell("v2i64 0,5 ;\t1,4\tnote"), "v2i64 0,5;1,4");
  EXPECT_EQ(respell("v2i64 0,63;"), "v2i64 0,63;");
}

TEST(Masks, TakesUnsignedAndNarrowTypes) {
  EXPECT_EQ(respell("V2U8 transpose"), "v2u8 0,2;1,3");
  EXPECT_EQ(respell("v3f32 5,z,0"), "v3f32 5,z,0");
  Target For = *Target::get("haswell");
  EXPECT_EQ(parseShuffle("v5u32 merge:2", For)->Type->Name, "v8i32");
  EXPECT_EQ((*parseType("v4u32", For))->Name, "v4i32");
  EXPECT_EQ(parseType("v3f32", For).failure().Message,
            "'v3f32' has 96 bits, but the target's registers have 128 or 256");
}

TEST(Masks, TakesANameAndPlaces) {
  for (std::string_view Line :
       {"Swap_2:v2u32 1,0x7 from=rows to=array",
        " Swap_2 : V2U32 1,0x7; TO = Array FROM=rows # x",
        "Swap_2:\tv2u32\t1,0x7\tfrom=rows\tto=array\tfrom=a note"}) {
    EXPECT_EQ(respell(Line), "Swap_2: v2u32 1,0x7 from=rows to=array");
    EXPECT_EQ(respellBatch(std::string(Line)), respell(Line) + "\n");
  }
}

TEST(Masks, NamesPatterns) {
  EXPECT_EQ(respell("v4i32 split:3"), "v4i32 0,3,6,9;1,4,7,10;2,5,8,11");
  EXPECT_EQ(respell("v4i32 Merge : 3"), "v4i32 0,4,8,1;5,9,2,6;10,3,7,11");
  EXPECT_EQ(respell("v4f64 transpose"),
            "v4f64 0,4,8,12;1,5,9,13;2,6,10,14;3,7,11,15");
}

TEST(Masks, NamesTheCause) {
  const std::pair<std::string, std::string_view> Cases[] = {
      {"0,1", "expected a vector type such as v4f32, found '0'"},
      {"v4\x1b[2J 0", "unknown element type '\\x1b[2J'; did you mean 'i16'?"},
      {"v4f33 0,1,2,3", "unknown element type 'f33'; did you mean 'f32'?"},
      {"v16f32 0",
       "'v16f32' has 512 bits, but the target's registers have 128 or 256"},
      {"v0f32 0", "expected a vector type such as v4f32, found 'v0f32'"},
      {"v33u8 0",
       "'v33u8' has 264 bits, but the target's registers have 128 or 256"},
      {"v2u32 0,4", "index '4' is out of range: 2 sources of v2u32 end at 3; "
                    "to read more sources, end the mask with ';'"},
      {"2x: v2i64 0,1",
       "'2x' is no name: use letters, '_' and, after the first, digits"},
      {": v2i64 0,1",
       "'' is no name: use letters, '_' and, after the first, digits"},
      {"v2i64 0,1 from=rose",
       "expected registers, array, pointers or rows, found 'rose'"},
      {"v2i64 0,1 to=rows to=rows", "'to' is given twice"},
      {"v2i64 0,1 to=rows 1", "unexpected '1' after the masks"},
      {"v4f32", "expected a mask or a pattern after v4f32"},
      {"v4f32 0,1,2", "v4f32 has 4 lanes, but the mask has 3"},
      {"v2f64 0,1;0,1,2", "v2f64 has 2 lanes, but mask 2 has 3"},
      {"v4f32 0,1,,3", "expected an index, 'u' or 'z' for lane 2, found ',3'"},
      {"v4f32 0,1,2,",
       "expected an index, 'u' or 'z' for lane 3, found nothing"},
      {"v4f32 0,-2,2,3",
       "expected an index, 'u' or 'z' for lane 1, found '-2'"},
      {"v2f64 0,1;0y1,1",
       "expected an index, 'u' or 'z' for lane 0 of mask 2, found '0y1'"},
      {"v4f32 0 1 2 3", "expected ',' or ';', found '1 2 3'"},
      {"v4f32 0,1,2,8",
       "index '8' is out of range: 2 sources of v4f32 end at 7; to read "
       "more sources, end the mask with ';'"},
      {"v2f64 0,64;",
       "index '64' is out of range: 32 sources of v2f64 end at 63"},
      {"v2f64 0,4294967297",
       "index '4294967297' is out of range: 2 sources of v2f64 end at 3"},
      {"v2f64 " + repeat("0,1;", 33), "more than 32 masks"},
      {"v4f32 splat:3", "unknown pattern 'splat'; did you mean 'split'?"},
      {"v4f32 split", "'split' needs from 1 to 32 channels, as in split:3"},
      {"v4f32 merge:33", "'merge' needs from 1 to 32 channels, as in merge:3"},
      {"v4f32 transpose:2", "unexpected ':2' after the pattern"}};
  for (const auto &[Line, Message] : Cases)
    EXPECT_EQ(respell(Line), Message);
}

TEST(Batch, TakesAnyLineEnds) {
  for (std::string End : {"\n", "\r\n", "\r"}) {
    std::string Text = "\xef\xbb\xbf# masks|v2i64 1,0|| \t|v2i64 3,z";
    for (size_t At; (At = Text.find('|')) != std::string::npos;)
      Text.replace(At, 1, End);
    EXPECT_EQ(respellBatch(Text), "v2i64 1,0\nv2i64 3,z\n");
    EXPECT_EQ(respellBatch(Text + ",0"),
              "in:5: v2i64 has 2 lanes, but the mask has 3");
    // Lines of an odd length end at every offset of the reader's buffer.
    EXPECT_EQ(respellBatch(
                  repeat("v2i64 1,0" + std::string(End.size() % 2, ' ') + End,
                         20000) +
                  "v2i64"),
              "in:20001: expected a mask or a pattern after v2i64");
  }
}

TEST(Batch, KeepsTheOrderOfALongOne) {
  std::string Text;
  for (unsigned I = 0; I != 2500; ++I)
    Text += "v32i8 merge:32\nv2i64 " + std::to_string(I % 61) + ",0;1,1\n";
  std::string Merge = respell("v32i8 merge:32"), Expected;
  for (unsigned I = 0; I != 2500; ++I)
    Expected += Merge + "\nv2i64 " + std::to_string(I % 61) + ",0;1,1\n";
  EXPECT_TRUE(respellBatch(Text) == Expected);
}

TEST(Batch, RefusesALongLine) {
  EXPECT_EQ(respellBatch("\n" + std::string(MaxLineBytes + 1, ' ')),
            "in:2: the line is longer than 1048576 bytes");
}
