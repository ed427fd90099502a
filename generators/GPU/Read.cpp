// Reads the GPU records.

#include "GPU/GPUs.h"
#include "GPU/Resolve.h"
#include "Support/Annotations.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include "Support/Replacement.h"
#include "hwfacts/Support/Suggest.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace hwfacts::uarch;

namespace hwfacts::gen {

/// The most lanes, rows, columns or registers that a record can give.
constexpr unsigned MaxExtent = 4096;

constexpr unsigned MaxCount = 1 << 24;

/// The record in \p Field, or null if that is unset.
static const Record *getOptionalDef(const Record *Def, StringRef Field) {
  RecordReader Reader(Def);
  return Reader.isSet(Field) ? Reader.getDef(Field) : nullptr;
}

static const Record *getBase(const Record *Def) {
  return getOptionalDef(Def, "Base");
}

namespace {
/// What the chips that were read so far can share with their heirs.
struct Heritage {
  /// For a chip or a family, one of its fields, and a figure or a row in that:
  /// the record that sets it.
  DenseMap<std::tuple<const Record *, StringRef, const Record *>,
           const Record *>
      Owners;
};

class GPUReader {
public:
  GPUReader(const Record *Def, const ScalarFacts &Scalars, Heritage &Known)
      : Def(Def), Base(getBase(Def)), Fields(Def), Scalars(Scalars),
        Known(Known) {}

  GPUFact read();

private:
  GPUOrigin readOrigin(StringRef Field, const Record *Figure);

  /// Calls \p Read on the figure in \p Field, if it is set.
  template <typename Fn> auto readFigure(StringRef Field, Fn Read) {
    std::optional<GPUFigure<std::invoke_result_t<Fn, RecordReader>>> Result;
    if (const Record *Figure =
            Fields.isSet(Field) ? Fields.getDef(Field) : nullptr)
      Result = {Field, Read(RecordReader(Figure)), readOrigin(Field, Figure)};
    return Result;
  }

  template <typename Fn>
  auto readFigures(std::initializer_list<StringRef> Names, Fn Read) {
    std::vector<GPUFigure<std::invoke_result_t<Fn, RecordReader>>> Figures;
    for (StringRef Field : Names)
      if (auto Figure = readFigure(Field, Read))
        Figures.push_back(std::move(*Figure));
    return Figures;
  }

  Block1DFact readBlock1D(const Record *Row);
  Block2DFact readBlock2D(const Record *Row);
  MatrixFact readMatrix(const Record *Row);
  MatrixAccessFact readMatrixAccess(const Record *Row);

  const Record *Def;
  const Record *Base;
  RecordReader Fields;
  const ScalarFacts &Scalars;
  Heritage &Known;
};
} // namespace

GPUOrigin GPUReader::readOrigin(StringRef Field, const Record *Figure) {
  const Record *Owner = Known.Owners.lookup_or({Base, Field, Figure}, Def);
  Known.Owners[{Def, Field, Figure}] = Owner;
  return {Figure, Owner, RecordReader(Figure).getCitation("From"),
          isVerified(Figure)};
}

static SurfaceRules readSurface(RecordReader Rules) {
  auto GetBytes = [&](StringRef Field) {
    return Bytes(Rules.getInt(Field, 1));
  };
  return {.BaseAlignment = GetBytes("BaseAlignmentBytes"),
          .MinWidth = GetBytes("MinWidthBytes"),
          .MaxWidth = GetBytes("MaxWidthBytes"),
          .WidthMultiple = GetBytes("WidthMultipleBytes"),
          .PitchMultiple = GetBytes("PitchMultipleBytes"),
          .MaxRows = Rules.getInt("MaxRows", 1),
          .OffsetMultiple = GetBytes("OffsetMultipleBytes")};
}

static unsigned readElementBits(RecordReader &Row) {
  return Row.getInt("ElementBits", 1, Block2DTable::MaxElementWidth.count());
}

Block1DFact GPUReader::readBlock1D(const Record *Row) {
  RecordReader Reader(Row);
  return {.IsWrite = Reader.getBit("IsWrite"),
          .ElementBits = readElementBits(Reader),
          .Counts = Reader.getInts("Counts", 1, MaxExtent),
          .GlobalAlignmentBytes =
              Reader.getInt("GlobalAlignmentBytes", 1, MaxExtent),
          .SharedAlignmentBytes =
              Reader.getInt("SharedAlignmentBytes", 1, MaxExtent),
          .From = readOrigin("Blocks1D", Row)};
}

Block2DFact GPUReader::readBlock2D(const Record *Row) {
  RecordReader Reader(Row);
  std::string Operation = Reader.getString("Operation");
  const auto *Op = find(BlockOpNames, Operation);
  if (Op == std::end(BlockOpNames)) {
    error(Row, unknownName("block operation", Operation, BlockOpNames).Message);
    Op = BlockOpNames;
  }
  return {.Op = static_cast<BlockOp>(Op - BlockOpNames),
          .ElementBits = readElementBits(Reader),
          .Width = Reader.getInt("Width", 1, MaxExtent),
          .Heights = Reader.getInts("Heights", 1, MaxExtent),
          .Counts = Reader.getInts("Counts", 1, MaxExtent),
          .From = readOrigin("Blocks2D", Row)};
}

MatrixFact GPUReader::readMatrix(const Record *Row) {
  RecordReader Reader(Row);
  auto GetTypes = [&](StringRef Field) {
    std::vector<const ScalarFact *> Types;
    for (const Record *Type : Reader.getDefs(Field))
      Types.push_back(Scalars.find(Type));
    return Types;
  };
  MatrixFact Fact = {
      .M = Reader.getInts("M", 1, MaxExtent),
      .N = Reader.getInts("N", 1, MaxExtent),
      .K = Reader.getInt("K", 1, MaxExtent),
      .Inputs = GetTypes("Inputs"),
      .Accumulators = GetTypes("Accumulators"),
      .Blocks = Reader.getInt("Blocks", 1, MaxExtent),
      .Scale = Reader.isSet("Scale") ? Scalars.find(Reader.getDef("Scale"))
                                     : nullptr,
      .ScalesPerRow = Reader.getInt("ScalesPerRow", 0, MaxExtent),
      .IsSparse = Reader.getBit("IsSparse"),
      .BitOperations = Reader.getStrings("BitOperations"),
      .From = readOrigin("Matrices", Row),
      .Maps = getOptionalDef(Row, "Fragments")};
  if (const Record *Def = Reader.getDef("Instruction")) {
    RecordReader Instruction(Def);
    Fact.Instruction = Instruction.getString("Name");
    Fact.Op = Instruction.getString("Op");
    Fact.Subgroups = Instruction.getInt("Subgroups", 0, MaxExtent);
    Fact.OtherOps = Instruction.getStrings("OtherOps");
    Fact.HelperOps = Instruction.getStrings("HelperOps");
    Fact.IsOpaque = Instruction.getBit("IsOpaque");
    Fact.HasDefaultMaps = Fact.Maps == getOptionalDef(Def, "DefaultFragments");
  }
  return Fact;
}

MatrixAccessFact GPUReader::readMatrixAccess(const Record *Row) {
  RecordReader Reader(Row);
  return {.Name = Reader.getString("Name"),
          .Op = Reader.getString("Op"),
          .OtherOps = Reader.getStrings("OtherOps"),
          .IsWrite = Reader.getBit("IsWrite"),
          .ElementBits = readElementBits(Reader),
          .Rows = Reader.getInt("TileRows", 1, MaxExtent),
          .Columns = Reader.getInt("TileColumns", 1, MaxExtent),
          .Counts = Reader.getInts("Counts", 1, MaxExtent),
          .Transposes = Reader.getBit("Transposes"),
          .From = readOrigin("MatrixAccesses", Row),
          .Map = getOptionalDef(Row, "TileMap")};
}

GPUFact GPUReader::read() {
  GPUFact GPU = {
      .Def = Def,
      .Choices = readFigures({"SubgroupSizes", "RegisterCounts"},
                             [](RecordReader Counts) {
                               return Counts.getInts("Values", 1, MaxExtent);
                             }),
      .Sizes = readFigures({"GlobalLoadPerLane", "GlobalStorePerLane",
                            "SharedLoadPerLane", "SharedStorePerLane",
                            "SharedMemory", "StaticSharedMemory",
                            "SharedMemoryPerCore", "RegisterSize"},
                           [](RecordReader Size) {
                             uint64_t Count = Size.getInt("Count", 1);
                             return Bits(Count * Size.getInt("UnitBits", 1));
                           }),
      .Numbers = readFigures({"SharedMemoryBanks", "MaxWorkgroupSize",
                              "MaxWorkgroupDepth", "MaxRegistersPerLane",
                              "LaneRegistersPerCore"},
                             [](RecordReader Count) {
                               return Count.getInt("Value", 1, MaxCount);
                             }),
      .Surface = readFigure("Surface", readSurface)};
  if (Def->isSubClassOf("GPU")) {
    GPU.Name = Fields.getString("Name");
    GPU.Aliases = getAliases(Def);
    GPU.Summary = Fields.getString("Summary");
  }
  for (const Record *Row : Fields.getDefs("Blocks1D"))
    GPU.Blocks1D.push_back(readBlock1D(Row));
  for (const Record *Row : Fields.getDefs("Blocks2D"))
    GPU.Blocks2D.push_back(readBlock2D(Row));
  sort(GPU.Blocks2D, [](const Block2DFact &A, const Block2DFact &B) {
    return std::tie(A.Op, A.ElementBits, A.Width, A.Heights, A.Counts) <
           std::tie(B.Op, B.ElementBits, B.Width, B.Heights, B.Counts);
  });
  for (const Record *Row : Fields.getDefs("Matrices"))
    GPU.Matrices.push_back(readMatrix(Row));
  for (const Record *Row : Fields.getDefs("MatrixAccesses"))
    GPU.MatrixAccesses.push_back(readMatrixAccess(Row));
  preferUsersRows(GPU);
  return GPU;
}

GPUFacts readGPUs(const RecordKeeper &Records, const ScalarFacts &Scalars) {
  GPUFacts GPUs;
  NameSet Names("GPU");
  Heritage Known;
  FragmentFinder Fragments(GPUs.Fragments);
  // A mistake in a family is reported once, not again for each heir.
  DenseSet<const Record *> Faulty;
  for (const Record *Def :
       getDefs(Records, "GPUFamily", /*WithReplaced=*/true)) {
    if (Faulty.contains(getBase(Def))) {
      Faulty.insert(Def);
      continue;
    }
    unsigned ErrorsBefore = ErrorsPrinted;
    GPUFact GPU = GPUReader(Def, Scalars, Known).read();
    // Checks would misread the stand-ins for values that were refused.
    if (ErrorsPrinted == ErrorsBefore)
      check(GPU);
    if (ErrorsPrinted == ErrorsBefore)
      Fragments.addTo(GPU);
    if (ErrorsPrinted != ErrorsBefore)
      Faulty.insert(Def);
    if (!Def->isSubClassOf("GPU") || isReplaced(Def))
      continue;
    Names.claim(GPU.Name, Def);
    for (StringRef Alias : GPU.Aliases)
      Names.claim(Alias, Def);
    GPUs.All.push_back(std::move(GPU));
  }
  return GPUs;
}

} // namespace hwfacts::gen
