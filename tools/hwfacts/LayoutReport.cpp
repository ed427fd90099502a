// Draws the blocks of a shader, as text or as JSON.

#include "LayoutReport.h"
#include "hwfacts/SPIRVBinary/Spelling.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;
using hwfacts::layout::Binary;
using hwfacts::layout::Layout;

namespace hwfacts::tool {

static std::string toUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string makePrintable(StringRef Text) {
  if (sys::unicode::columnWidthUTF8(Text) >= 0 && json::isUTF8(Text))
    return Text.str();
  std::string Escaped;
  raw_string_ostream(Escaped).write_escaped(Text, /*UseHexEscapes=*/true);
  return Escaped;
}

/// The struct that \p L is, or is an array of; null if it is neither.
static const Layout *getStruct(const Layout *L) {
  while (L->Element)
    L = L->Element;
  return L->Of->Kind == layout::Type::Struct ? L : nullptr;
}

static uint64_t getWastedBytes(const Layout &L) {
  return L.FixedBytes - std::min(L.FixedBytes, L.DataBytes);
}

/// The padding that comes with each element of an array of unknown length.
static uint64_t getWastedBytesPerElement(const Layout &L) {
  bool Grows = L.Element ? !L.Of->Count : !L.bytes();
  return Grows ? L.Stride - std::min(L.Stride, L.ElementDataBytes) : 0;
}

namespace {
/// Numbers structs in the order in which they are first used.
struct StructList {
  void add(const Layout *L) {
    L = getStruct(L);
    if (!L || !Index.try_emplace(L, All.size()).second)
      return;
    All.push_back(L);
    for (const Layout::Placed &Member : L->Members)
      add(Member.Of);
  }

  std::vector<const Layout *> All;
  DenseMap<const Layout *, size_t> Index;
};

struct Row {
  size_t Member;
  /// The unused bytes between it and the next member, or the struct's end.
  uint64_t PaddingAfter = 0;
};
} // namespace

/// The members in the order of their offsets.
static std::vector<Row> getRows(const Layout &Struct) {
  std::vector<Row> Rows;
  Rows.reserve(Struct.Members.size());
  for (size_t I : Struct.getMembersByOffset())
    Rows.push_back({I});
  uint64_t End = 0;
  for (size_t I = 0; I != Rows.size(); ++I) {
    auto [Offset, Part] = Struct.Members[Rows[I].Member];
    End = std::max(End, Offset + Part->FixedBytes);
    uint64_t Next = I + 1 == Rows.size()
                        ? Struct.FixedBytes
                        : Struct.Members[Rows[I + 1].Member].Offset;
    if (Next > End && Part->bytes())
      Rows[I].PaddingAfter = Next - End;
  }
  return Rows;
}

static std::string describeElementWaste(const Layout &L) {
  uint64_t Wasted = getWastedBytesPerElement(L);
  return Wasted ? ", " + utostr(Wasted) + " wasted in each element" : "";
}

static std::string summarize(const Layout &L) {
  return describe(L) + ", " + utostr(getWastedBytes(L)) + " wasted" +
         describeElementWaste(L);
}

static void printStrides(const Layout &L, const Binary &Module, raw_ostream &OS,
                         bool OfMatrices = true) {
  ListSeparator Strides(" and ");
  for (const Layout *Array = &L; Array->Element; Array = Array->Element)
    OS << (Array == &L ? ", stride " : "") << Strides << Array->Stride;
  if (L.Of->HoldsMatrices && OfMatrices)
    OS << (isRowMajorAsWritten(L, Module) ? ", row" : ", column") << " stride "
       << L.MatrixStride;
}

static raw_ostream &startRow(uint64_t Offset, std::optional<uint64_t> Bytes,
                             raw_ostream &OS) {
  constexpr unsigned Width = 9;
  return OS << ' ' << right_justify(utostr(Offset), Width) << ' '
            << right_justify(Bytes ? utostr(*Bytes) : "?", Width) << "  ";
}

static void printMember(const Layout &Struct, size_t Index,
                        const Binary &Module, raw_ostream &OS) {
  auto [Offset, Part] = Struct.Members[Index];
  startRow(Offset, Part->bytes(), OS)
      << makePrintable(getMemberName(*Struct.Of, Index)) << ": "
      << makePrintable(spell(*Part->Of, Module));
  printStrides(*Part, Module, OS);
  if (uint64_t Wasted = getWastedBytes(*Part))
    OS << ", " << Wasted << " wasted inside";
  OS << describeElementWaste(*Part) << '\n';
}

static void printMembers(const Layout &Struct, const Binary &Module,
                         raw_ostream &OS) {
  auto PrintGap = [&](uint64_t Offset, uint64_t Bytes, StringRef Label) {
    if (Bytes)
      startRow(Offset, Bytes, OS) << Label << '\n';
  };
  OS << "    offset      size\n";
  std::vector<Row> Rows = getRows(Struct);
  if (!Rows.empty())
    PrintGap(0, Struct.Members[Rows.front().Member].Offset, "(not declared)");
  for (Row Line : Rows) {
    printMember(Struct, Line.Member, Module, OS);
    auto [Offset, Part] = Struct.Members[Line.Member];
    PrintGap(Offset + Part->FixedBytes, Line.PaddingAfter, "(padding)");
  }
}

static void printHeading(const BlockReport &Report, raw_ostream &OS) {
  const layout::BinaryBlock &Block = *Report.Block;
  OS << Block.Class->Name << ' '
     << makePrintable(spell(*Report.AsWritten->Of, *Report.Module));
  if (!Block.Variable.empty())
    OS << ' ' << makePrintable(Block.Variable);
  for (const layout::Type *Array : Block.Descriptors)
    OS << '[' << (Array->Count ? std::to_string(*Array->Count) : "") << ']';
  if (Block.Binding)
    OS << " (set " << Block.DescriptorSet.value_or(0) << ", binding "
       << *Block.Binding << ')';
  printStrides(*Report.AsWritten, *Report.Module, OS, !Block.isBareMatrices());
  OS << ": " << summarize(*Report.AsWritten) << '\n';
  if (Block.IsExplicit)
    OS << "  legal under: "
       << (Report.Rules.empty() ? "no rule" : join(Report.Rules, ", ")) << '\n';
}

void printLayoutText(ArrayRef<BlockReport> Blocks, bool NameFiles,
                     raw_ostream &OS) {
  if (Blocks.empty())
    OS << "no blocks\n";
  StructList Structs;
  const Binary *Module = nullptr;
  for (const BlockReport &Report : Blocks) {
    OS << (Module ? "\n" : "");
    if (std::exchange(Module, Report.Module) != Report.Module && NameFiles)
      OS << makePrintable(Report.File) << ":\n";
    printHeading(Report, OS);
    size_t Drawn = Structs.All.size();
    Structs.add(Report.AsWritten);
    if (Drawn == Structs.All.size() && getStruct(Report.AsWritten))
      OS << "  drawn above\n";
    for (const Layout *Struct : drop_begin(Structs.All, Drawn)) {
      if (Struct != Report.AsWritten)
        OS << "  struct " << makePrintable(spell(*Struct->Of, *Module)) << ": "
           << summarize(*Struct) << '\n';
      printMembers(*Struct, *Module, OS);
    }
  }
}

/// The attributes that blocks, structs and members share.
static void printType(const Layout &L, const Binary &Module,
                      const StructList &Structs, json::OStream &JSON) {
  JSON.attribute("type", toUTF8(getDisplayName(*L.Of)));
  JSON.attribute("source_type",
                 toUTF8(spell(Module.getAsWritten(*L.Of), Module)));
  JSON.attribute("size", L.bytes());
  if (!L.bytes()) {
    JSON.attribute("fixed_size", L.FixedBytes);
    JSON.attribute("element_stride", L.Stride);
    JSON.attribute("element_wasted", getWastedBytesPerElement(L));
  }
  JSON.attribute("wasted", getWastedBytes(L));
  if (L.Element)
    JSON.attributeArray("array_strides", [&] {
      for (const Layout *Array = &L; Array->Element; Array = Array->Element)
        JSON.value(Array->Stride);
    });
  if (L.Of->HoldsMatrices) {
    JSON.attribute("matrix_stride", L.MatrixStride);
    JSON.attribute("row_major", L.IsRowMajor);
  }
  if (const Layout *Struct = getStruct(&L))
    JSON.attribute("struct", Structs.Index.lookup(Struct));
}

static void printBlock(const BlockReport &Report, const StructList &Structs,
                       json::OStream &JSON) {
  const layout::BinaryBlock &Block = *Report.Block;
  JSON.attribute("file", toUTF8(Report.File));
  JSON.attribute("variable", toUTF8(Block.Variable));
  JSON.attribute("storage_class", toUTF8(Block.Class->Name));
  JSON.attribute("set", Block.DescriptorSet);
  JSON.attribute("binding", Block.Binding);
  JSON.attributeArray("descriptor_counts", [&] {
    for (const layout::Type *Array : Block.Descriptors)
      JSON.value(Array->Count);
  });
  printType(*Report.Layout, *Report.Module, Structs, JSON);
  JSON.attributeArray("legal_under", [&] {
    for (std::string_view Rule : Report.Rules)
      JSON.value(toUTF8(Rule));
  });
}

static void printStruct(const Layout &Struct, const Binary &Module,
                        const StructList &Structs, json::OStream &JSON) {
  printType(Struct, Module, Structs, JSON);
  JSON.attributeArray("members", [&] {
    for (Row Line : getRows(Struct))
      JSON.object([&] {
        JSON.attribute("index", Line.Member);
        JSON.attribute("name", toUTF8(Struct.Of->Members[Line.Member].Name));
        JSON.attribute("offset", Struct.Members[Line.Member].Offset);
        printType(*Struct.Members[Line.Member].Of, Module, Structs, JSON);
        JSON.attribute("padding_after", Line.PaddingAfter);
      });
  });
}

void printLayoutJSON(ArrayRef<BlockReport> Blocks, raw_ostream &OS) {
  StructList Structs;
  std::vector<const Binary *> Owners;
  for (const BlockReport &Report : Blocks) {
    Structs.add(Report.Layout);
    Owners.resize(Structs.All.size(), Report.Module);
  }
  json::OStream JSON(OS, /*IndentSize=*/2);
  JSON.object([&] {
    JSON.attributeArray("blocks", [&] {
      for (const BlockReport &Report : Blocks)
        JSON.object([&] { printBlock(Report, Structs, JSON); });
    });
    JSON.attributeArray("structs", [&] {
      for (size_t I = 0; I != Owners.size(); ++I)
        JSON.object(
            [&] { printStruct(*Structs.All[I], *Owners[I], Structs, JSON); });
    });
  });
  OS << '\n';
}

} // namespace hwfacts::tool
