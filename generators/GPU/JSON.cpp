// The resolved GPU facts as JSON. A figure that is unset has no key.

#include "GPU/GPUs.h"
#include "Support/Annotations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace hwfacts::uarch;

namespace hwfacts::gen {

static json::Object cite(json::Object Figure, const GPUOrigin &From) {
  Figure["source"] = From.Citation;
  Figure["verified"] = From.Verified;
  return Figure;
}

static json::Array getNames(ArrayRef<const ScalarFact *> Types) {
  return json::Array(
      map_range(Types, [](const ScalarFact *Type) { return Type->Name; }));
}

static json::Object describe(const SurfaceRules &Rules) {
  return json::Object{{"base_alignment_bytes", Rules.BaseAlignment.count()},
                      {"min_width_bytes", Rules.MinWidth.count()},
                      {"max_width_bytes", Rules.MaxWidth.count()},
                      {"width_multiple_bytes", Rules.WidthMultiple.count()},
                      {"pitch_multiple_bytes", Rules.PitchMultiple.count()},
                      {"max_rows", Rules.MaxRows},
                      {"offset_multiple_bytes", Rules.OffsetMultiple.count()}};
}

static json::Object describe(const Block1DFact &Row) {
  return json::Object{{"operation", Row.IsWrite ? "write" : "read"},
                      {"element_bits", Row.ElementBits},
                      {"counts", Row.Counts},
                      {"global_alignment_bytes", Row.GlobalAlignmentBytes},
                      {"shared_alignment_bytes", Row.SharedAlignmentBytes}};
}

static json::Object describe(const Block2DFact &Row) {
  return json::Object{{"operation", Row.getOpName()},
                      {"element_bits", Row.ElementBits},
                      {"width", Row.Width},
                      {"heights", Row.Heights},
                      {"counts", Row.Counts}};
}

static json::Object describe(const MatrixFact &Row) {
  json::Object Result{{"instruction", Row.Instruction},
                      {"op", Row.Op},
                      {"subgroups", Row.Subgroups},
                      {"m", Row.M},
                      {"n", Row.N},
                      {"k", Row.K},
                      {"inputs", getNames(Row.Inputs)},
                      {"accumulators", getNames(Row.Accumulators)},
                      {"blocks", Row.Blocks},
                      {"is_sparse", Row.IsSparse}};
  if (!Row.OtherOps.empty())
    Result["other_ops"] = Row.OtherOps;
  if (!Row.HelperOps.empty())
    Result["helper_ops"] = Row.HelperOps;
  if (!Row.BitOperations.empty())
    Result["bit_operations"] = Row.BitOperations;
  if (Row.IsOpaque)
    Result["is_opaque"] = true;
  if (Row.FragmentsFrom) {
    json::Object Numbers;
    for (auto [Name, Used] : zip_equal(MatrixOperandNames, Row.Fragments))
      Numbers[StringRef(Name).lower()] = Used;
    Result["fragments"] = cite(std::move(Numbers), *Row.FragmentsFrom);
  }
  if (Row.Scale) {
    Result["scale"] = Row.Scale->Name;
    Result["scales_per_row"] = Row.ScalesPerRow;
  }
  return Result;
}

static json::Object describe(const MatrixAccessFact &Row) {
  return json::Object{{"name", Row.Name},
                      {"op", Row.Op},
                      {"other_ops", Row.OtherOps},
                      {"operation", Row.IsWrite ? "write" : "read"},
                      {"element_bits", Row.ElementBits},
                      {"tile_rows", Row.Rows},
                      {"tile_columns", Row.Columns},
                      {"counts", Row.Counts},
                      {"transposes", Row.Transposes},
                      {"fragment", Row.Tile}};
}

static json::Array describeSteps(ArrayRef<Coordinate> Steps) {
  return json::Array(map_range(Steps, [](Coordinate Step) -> json::Value {
    return json::Array{Step.Row, Step.Column, Step.Block};
  }));
}

static json::Object describe(const FragmentFact &Held, size_t Number) {
  return json::Object{{"number", Number},
                      {"rows", Held.Extents.Row},
                      {"columns", Held.Extents.Column},
                      {"blocks", Held.Extents.Block},
                      {"lanes", Held.Lanes},
                      {"slots", Held.Slots},
                      {"element_bits", Held.ElementBits},
                      {"slot_bits", Held.SlotBits},
                      {"lane_steps", describeSteps(Held.LaneSteps)},
                      {"slot_steps", describeSteps(Held.SlotSteps)}};
}

template <typename Row>
static json::Array describe(const std::vector<Row> &Rows) {
  json::Array Result;
  // An array that grows copies each of its values, whole.
  Result.reserve(Rows.size());
  for (const Row &Fact : Rows)
    Result.push_back(annotate(cite(describe(Fact), Fact.From), Fact.From.Def));
  return Result;
}

static json::Object describe(const GPUFact &GPU) {
  json::Object Result{{"name", GPU.Name},
                      {"aliases", GPU.Aliases},
                      {"summary", GPU.Summary},
                      {"blocks_1d", describe(GPU.Blocks1D)},
                      {"blocks_2d", describe(GPU.Blocks2D)},
                      {"matrices", describe(GPU.Matrices)},
                      {"matrix_accesses", describe(GPU.MatrixAccesses)}};
  auto Add = [&](const auto &Figure, json::Object Value) {
    Result[convertToSnakeFromCamelCase(Figure.Field)] =
        cite(std::move(Value), Figure.From);
  };
  for (const auto &Figure : GPU.Choices)
    Add(Figure, json::Object{{"values", Figure.Value}});
  for (const auto &Figure : GPU.Sizes)
    Add(Figure, json::Object{{"bytes", Figure.Value.count() / 8}});
  for (const auto &Figure : GPU.Numbers)
    Add(Figure, json::Object{{"value", Figure.Value}});
  if (GPU.Surface)
    Add(*GPU.Surface, describe(GPU.Surface->Value));
  return Result;
}

json::Object toJSON(const GPUFacts &GPUs) {
  json::Array Chips;
  Chips.reserve(GPUs.All.size());
  for (const GPUFact &GPU : GPUs.All)
    Chips.push_back(annotate(describe(GPU), GPU.Def));
  json::Array Fragments;
  Fragments.reserve(GPUs.Fragments.all().size());
  for (auto [Number, Held] : enumerate(GPUs.Fragments.all()))
    Fragments.push_back(describe(Held, Number));
  return json::Object{{"gpus", std::move(Chips)},
                      {"fragments", std::move(Fragments)}};
}

} // namespace hwfacts::gen
