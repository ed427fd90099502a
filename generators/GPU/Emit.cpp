// -gen-uarch: the constexpr tables of GPUs.

#include "GPU/GPUs.h"
#include "Support/Annotations.h"
#include "Support/CppText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hwfacts::uarch;

namespace hwfacts::gen {

namespace {
/// Turns facts into initializers. What they point at is declared on first use,
/// so chips share the rows that they inherit.
class Emitter {
public:
  explicit Emitter(raw_ostream &Declarations) : Declarations(Declarations) {}

  /// Declares `Fragment_N` for the Nth of \p All.
  void declareFragments(ArrayRef<FragmentFact> All);
  std::string emit(const GPUFact &GPU);

private:
  /// The name of a constant of \p Type, an array if \p Suffix is "[]".
  std::string declare(StringRef Type, StringRef Stem, StringRef Suffix,
                      const std::string &Fields);

  template <typename Row>
  std::string declareRows(StringRef Type, const std::vector<Row> &Rows) {
    std::string Text = "\n";
    for (const Row &Each : Rows)
      Text += "    {" + emit(Each) + ", .From = " + emit(Each.From) +
              spellOwnFields(Each.From.Def) + "},\n";
    return Rows.empty() ? "{}"
                        : declare(Type, (Type + "Rows").str(), "[]", Text);
  }

  template <typename T> std::string emit(const GPUFigure<T> &Figure) {
    std::string Value = emit(Figure.Value);
    return formatv("     .{0} = {{{1}, {2}},\n", Figure.Field, Value,
                   emit(Figure.From));
  }

  std::string emit(unsigned Number) { return utostr(Number); }
  std::string emit(Bytes Size) { return formatv("Bytes({0})", Size.count()); }
  std::string emit(Bits Size) { return emit(Bytes(Size.count() / 8)); }
  std::string emit(const std::vector<unsigned> &Choices) {
    return formatv("AnyOf<{0}>", iterator_range(Choices));
  }
  std::string emit(const std::vector<const ScalarFact *> &Types);
  std::string emit(const GPUOrigin &From);
  std::string emit(const SurfaceRules &Rules);
  std::string emit(const Block1DFact &Row);
  std::string emit(const Block2DFact &Row);
  std::string emit(const MatrixFact &Row);
  std::string emit(const MatrixAccessFact &Row);
  std::string emit(const std::vector<std::string> &Names);
  std::string emit(const std::vector<Coordinate> &Steps);

  raw_ostream &Declarations;
  /// For each stem, the number of each constant.
  StringMap<StringMap<unsigned>> Declared;
};
} // namespace

static std::string quoteRecord(const Record *Def) {
  return quote(StringRef(nameRecord(Def)).ltrim("/ "));
}

std::string Emitter::declare(StringRef Type, StringRef Stem, StringRef Suffix,
                             const std::string &Fields) {
  StringMap<unsigned> &Numbers = Declared[Stem];
  auto [Entry, IsNew] = Numbers.try_emplace(Fields, Numbers.size());
  std::string Name = formatv("{0}_{1}", Stem, Entry->second);
  if (IsNew)
    Declarations << "inline constexpr " << Type << ' ' << Name << Suffix
                 << " = {" << Fields << "};\n";
  return Name;
}

std::string Emitter::emit(const std::vector<const ScalarFact *> &Types) {
  auto Refer = [](const ScalarFact *Type) { return referTo(*Type); };
  return declare("const Scalar *", "Types", "[]",
                 join(map_range(Types, Refer), ", "));
}

std::string Emitter::emit(const std::vector<std::string> &Names) {
  return Names.empty() ? "{}"
                       : declare("std::string_view", "Names", "[]",
                                 join(map_range(Names, quote), ", "));
}

static std::string spell(Coordinate Place) {
  return formatv("{{{0}, {1}, {2}}", Place.Row, Place.Column, Place.Block);
}

std::string Emitter::emit(const std::vector<Coordinate> &Steps) {
  return Steps.empty() ? "{}"
                       : declare("Coordinate", "Steps", "[]",
                                 join(map_range(Steps, spell), ", "));
}

void Emitter::declareFragments(ArrayRef<FragmentFact> All) {
  for (auto [Number, Held] : enumerate(All)) {
    std::string LaneSteps = emit(Held.LaneSteps);
    std::string SlotSteps = emit(Held.SlotSteps);
    Declarations << formatv(
        "inline constexpr Fragment Fragment_{0} = {{.Extents = {1}, .Lanes = "
        "{2}, .Slots = {3},\n    .ElementWidth = Bits({4}), .SlotWidth = "
        "Bits({5}), .LaneSteps = {6}, .SlotSteps = {7}};\n",
        Number, spell(Held.Extents), Held.Lanes, Held.Slots, Held.ElementBits,
        Held.SlotBits, LaneSteps, SlotSteps);
  }
}

static std::string referToFragment(unsigned Number) {
  return "&Fragment_" + utostr(Number);
}

std::string Emitter::emit(const GPUOrigin &From) {
  return "&" +
         declare("Origin", "Origin", "",
                 formatv(".Record = {0}, .Citation = {1}, .Verified = {2}",
                         quoteRecord(From.Owner), quote(From.Citation),
                         From.Verified));
}

std::string Emitter::emit(const SurfaceRules &Rules) {
  return declare(
      "SurfaceRules", "Surface", "",
      formatv(
          "\n    .BaseAlignment = {0}, .MinWidth = {1}, .MaxWidth = {2},"
          "\n    .WidthMultiple = {3}, .PitchMultiple = {4}, .MaxRows = {5},"
          "\n    .OffsetMultiple = {6}",
          emit(Rules.BaseAlignment), emit(Rules.MinWidth), emit(Rules.MaxWidth),
          emit(Rules.WidthMultiple), emit(Rules.PitchMultiple), Rules.MaxRows,
          emit(Rules.OffsetMultiple)));
}

std::string Emitter::emit(const Block1DFact &Row) {
  return formatv(
      ".Direction = Access::{0}, .ElementWidth = Bits({1}), .Counts = {2},\n"
      "     .GlobalAlignment = Bytes({3}), .SharedAlignment = Bytes({4})",
      Row.IsWrite ? "Store" : "Load", Row.ElementBits, emit(Row.Counts),
      Row.GlobalAlignmentBytes, Row.SharedAlignmentBytes);
}

std::string Emitter::emit(const Block2DFact &Row) {
  return formatv(
      ".Op = BlockOp::{0}, .ElementWidth = Bits({1}), .Width = {2},\n     "
      ".Heights = {3}, .Counts = {4}",
      convertToCamelFromSnakeCase(Row.getOpName(), /*capitalizeFirst=*/true),
      Row.ElementBits, Row.Width, emit(Row.Heights), emit(Row.Counts));
}

std::string Emitter::emit(const MatrixFact &Row) {
  std::string OtherOps = emit(Row.OtherOps);
  std::string Instruction = declare(
      "MatrixInstruction", "Instruction", "",
      formatv(".Name = {0}, .Op = {1}, .Subgroups = {2},\n    .OtherOps = {3}, "
              ".HelperOps = {4}, .IsOpaque = {5}",
              quote(Row.Instruction), quote(Row.Op), Row.Subgroups, OtherOps,
              emit(Row.HelperOps), Row.IsOpaque));
  std::string Inputs = emit(Row.Inputs);
  std::string Text = formatv(".Instruction = &{0}, .M = {1}, .N = {2}, .K = "
                             "{3},\n     .Inputs = {4}, .Accumulators = {5}",
                             Instruction, emit(Row.M), emit(Row.N), Row.K,
                             Inputs, emit(Row.Accumulators));
  if (Row.Blocks != 1)
    Text += formatv(", .Blocks = {0}", Row.Blocks);
  if (Row.Scale)
    Text += formatv(", .Scale = {0}, .ScalesPerRow = {1}", referTo(*Row.Scale),
                    Row.ScalesPerRow);
  if (Row.IsSparse)
    Text += ", .IsSparse = true";
  if (!Row.BitOperations.empty())
    Text += ", .BitOperations = " + emit(Row.BitOperations);
  if (!Row.FragmentsFrom)
    return Text;
  Text += ",\n     .Fragments = {";
  ListSeparator Comma;
  for (const std::vector<unsigned> &Numbers : Row.Fragments)
    (Text += Comma) +=
        Numbers.empty()
            ? "{}"
            : declare("const Fragment *", "Fragments", "[]",
                      join(map_range(Numbers, referToFragment), ", "));
  return Text + "}, .FragmentsFrom = " + emit(*Row.FragmentsFrom);
}

std::string Emitter::emit(const MatrixAccessFact &Row) {
  return formatv(
      ".Name = {0}, .Op = {1}, .OtherOps = {2}, .Direction = Access::{3},\n    "
      " "
      ".ElementWidth = Bits({4}), .Rows = {5}, .Columns = {6}, .Counts = {7}, "
      ".Transposes = {8},\n     .Tile = {9}",
      quote(Row.Name), quote(Row.Op), emit(Row.OtherOps),
      Row.IsWrite ? "Store" : "Load", Row.ElementBits, Row.Rows, Row.Columns,
      emit(Row.Counts), Row.Transposes,
      Row.Tile ? referToFragment(*Row.Tile) : "nullptr");
}

std::string Emitter::emit(const GPUFact &GPU) {
  std::string Text = "    {.Name = " + quote(GPU.Name) + ",\n";
  auto AddField = [&](StringRef Field, const std::string &Value) {
    Text += formatv("     .{0} = {1},\n", Field, Value);
  };
  AddField("Aliases", emit(GPU.Aliases));
  AddField("Summary", quote(GPU.Summary));
  AddField("Record", quoteRecord(GPU.Def));
  for (const auto &Figure : GPU.Choices)
    Text += emit(Figure);
  for (const auto &Figure : GPU.Sizes)
    Text += emit(Figure);
  for (const auto &Figure : GPU.Numbers)
    Text += emit(Figure);
  if (GPU.Surface)
    Text += emit(*GPU.Surface);
  AddField("Blocks1D", declareRows("Block1D", GPU.Blocks1D));
  if (!GPU.Blocks2D.empty())
    AddField("Blocks2D",
             "Block2DTable(" + declareRows("Block2D", GPU.Blocks2D) + ")");
  AddField("Matrices", declareRows("Matrix", GPU.Matrices));
  AddField("MatrixAccesses", declareRows("MatrixAccess", GPU.MatrixAccesses) +
                                 spellOwnFields(GPU.Def));
  return Text + "    },\n";
}

void emitGPUs(const GPUFacts &GPUs, raw_ostream &OS) {
  emitBanner(OS, "The GPUs.");
  OS << R"(#pragma once

#include "Scalars.inc"
#include "hwfacts/UArch/GPU.h"

namespace hwfacts::uarch::tables {

using hwfacts::tables::scalar;

template <unsigned... Choices> inline constexpr unsigned AnyOf[sizeof...(Choices)] = {Choices...};

)";
  Emitter Tables(OS);
  Tables.declareFragments(GPUs.Fragments.all());
  std::string Chips;
  for (const GPUFact &GPU : GPUs.All)
    Chips += Tables.emit(GPU);
  if (Chips.empty())
    OS << "inline constexpr List<GPU> GPUs;\n";
  else
    OS << "\ninline constexpr GPU GPUs[] = {\n" << Chips << "};\n";
  OS << "\n} // namespace hwfacts::uarch::tables\n";
}

} // namespace hwfacts::gen
