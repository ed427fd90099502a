// Turns layouts into host structs.
//
// A shader's stride can exceed its element, and a member can lie in the padding
// at the end of another. A host has neither. So an element is padded to its
// stride, and whatever ends a member is cut to the room before the next one.

#include "hwfacts/HostStructs/Structs.h"
#include "hwfacts/SPIRVBinary/Spelling.h"
#include <algorithm>
#include <cassert>
#include <filesystem>
#include <set>
#include <unordered_set>

using namespace hwfacts::layout;
using std::to_string;

namespace hwfacts::host {

/// The room of whatever ends a block.
constexpr uint64_t Unlimited = UINT64_MAX;

uint64_t FieldType::getBytes() const {
  uint64_t Bytes = Of ? Of->Bytes : NumberBytes;
  for (uint64_t Extent : Extents)
    Bytes *= Extent;
  return Bytes;
}

uint64_t FieldType::getAlignment() const {
  return Of ? Of->Alignment : NumberBytes;
}

static FieldType repeat(FieldType Element, uint64_t Count) {
  Element.Extents.insert(Element.Extents.begin(), Count);
  return Element;
}

static FieldType getNumber(const Type &T) {
  bool IsHostFloat = T.Number && T.Number->IsFloat &&
                     !T.Number->SPIRV->Encoding &&
                     (*T.Count == sizeof(float) || *T.Count == sizeof(double));
  return {.Kind = IsHostFloat  ? FieldType::Float
                  : T.IsSigned ? FieldType::Signed
                               : FieldType::Unsigned,
          .NumberBytes = *T.Count};
}

/// How the shader declares \p T; empty if the host's type says as much.
static std::string describe(const Type &T, const Binary &Module) {
  bool IsPlain =
      T.Number && (!T.Number->IsFloat || getNumber(T).Kind == FieldType::Float);
  return IsPlain || T.Kind == Type::Struct ? "" : spell(T, Module);
}

static uint64_t getRoomAfter(uint64_t Offset, uint64_t Room) {
  assert(Offset <= Room && "members overlap");
  return Room == Unlimited ? Unlimited : Room - Offset;
}

/// The author's name for a struct; empty if the binary has been stripped.
static std::string_view getOwnName(const Type &T) {
  std::string_view Name = T.Name;
  // DXC's name for the type of a buffer.
  if (constexpr std::string_view Prefix = "type."; Name.starts_with(Prefix))
    Name.remove_prefix(Prefix.size());
  return Name.starts_with('%') ? "" : Name;
}

static std::string getBlockName(const FileBlock &Found) {
  const BinaryBlock &Block = *Found.Block;
  if (std::string_view Name = getOwnName(*Found.AsWritten->Of); !Name.empty())
    return std::string(Name);
  if (!Block.Variable.empty())
    return Block.Variable;
  if (!Block.Binding)
    return std::string(Block.Class->Name);
  return "Set" + to_string(Block.DescriptorSet.value_or(0)) + "Binding" +
         to_string(*Block.Binding);
}

/// Fills the gaps between \p Fields, and up to \p Bytes.
static std::vector<Field> addPadding(std::vector<Field> Fields,
                                     uint64_t Bytes) {
  std::vector<Field> Padded;
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    assert(End <= Offset && "fields overlap");
    if (End < Offset)
      Padded.push_back({.Offset = End, .Type = repeat({}, Offset - End)});
  };
  for (Field &Next : Fields) {
    PadTo(Next.Offset);
    End = Next.Offset + Next.Type.getBytes();
    Padded.push_back(std::move(Next));
  }
  PadTo(Bytes);
  return Padded;
}

static uint64_t getNaturalAlignment(const std::vector<Field> &Fields) {
  uint64_t Alignment = 1;
  for (const Field &Part : Fields)
    Alignment = std::max(Alignment, Part.Type.getAlignment());
  return Alignment;
}

/// Lowers the alignment until a compiler would add no padding.
static void align(Struct &S) {
  uint64_t Natural = S.Alignment = getNaturalAlignment(S.Fields);
  auto IsMisplaced = [&](const Field &Part) {
    return Part.Offset % std::min(S.Alignment, Part.Type.getAlignment()) != 0;
  };
  while (S.Bytes % S.Alignment || std::ranges::any_of(S.Fields, IsMisplaced))
    S.Alignment /= 2;
  S.IsPacked = S.Alignment != Natural;
}

/// Text that is equal for structs that are interchangeable.
static std::string getKey(const Struct &S) {
  std::string Key = S.Name;
  for (const Field &Part : S.Fields) {
    Key += '\0' + Part.Name + '\0';
    for (uint64_t Figure : {uint64_t(reinterpret_cast<uintptr_t>(Part.Type.Of)),
                            uint64_t(Part.Type.Kind), Part.Type.NumberBytes,
                            uint64_t(Part.IsRowMajor)})
      Key += to_string(Figure) + ' ';
    for (uint64_t Extent : Part.Type.Extents)
      Key += to_string(Extent) + ' ';
  }
  return Key;
}

namespace {
/// The fields of a struct that is being built.
struct Draft {
  std::string Name;
  std::vector<Field> Fields;

  /// For a struct that \p Part needs, and that has no name of its own.
  std::string getNameFor(const Field &Part) const {
    return (Name + "_" + Part.Name).substr(0, MaxNameBytes);
  }
};

class Mirror {
public:
  Result<StructList> run(std::span<const FileBlock> Blocks);

private:
  void survey(const Layout &L);
  void place(Draft &In, Field Part, const Layout &L, uint64_t Room);
  void placeMatrix(Draft &In, Field Part, const Layout &L, uint64_t Room);
  void placeArray(Draft &In, Field Part, const Layout &L, uint64_t Room);
  Draft placeMembers(const Layout &L, const std::string &Name, uint64_t Room);
  FieldType getElement(const Layout &L, uint64_t Stride,
                       const std::string &Name);
  FieldType makeElement(const Layout &L, uint64_t Stride,
                        const std::string &Name);
  const Struct *getStruct(const Layout &L, uint64_t Room,
                          const std::string &Name);
  const Struct *finish(Draft Done, uint64_t Bytes);
  void fail(const std::string &Cause);

  using Use = std::pair<const Layout *, uint64_t>;

  const FileBlock *Current = nullptr;
  std::optional<Failure> Failed;
  size_t FieldCount = 0;
  StructList Structs;
  std::unordered_map<std::string, const Struct *> Merged;
  std::map<Use, FieldType> ByStride;
  std::map<Use, const Struct *> ByRoom;
  std::unordered_set<const Layout *> Surveyed;
  /// The strides of arrays of a struct, by its name and size.
  std::map<std::pair<std::string_view, uint64_t>, std::set<uint64_t>> Strides;
};
} // namespace

void Mirror::fail(const std::string &Cause) {
  if (!Failed)
    Failed = {std::string(Current->File) + ": block " + getBlockName(*Current) +
              ": " + Cause};
}

void Mirror::survey(const Layout &L) {
  if (!Surveyed.insert(&L).second)
    return;
  if (L.FixedBytes >= MaxStructBytes || L.LegalEnd >= MaxStructBytes)
    fail("a host struct must be smaller than " +
         to_string(MaxStructBytes >> 40) + " TiB");
  if (L.Element) {
    if (L.Element->Of->Kind == Type::Struct)
      Strides[{L.Element->Of->Name, L.Element->FixedBytes}].insert(L.Stride);
    survey(*L.Element);
  }
  for (const Layout::Placed &Part : L.Members)
    survey(*Part.Of);
}

const Struct *Mirror::finish(Draft Done, uint64_t Bytes) {
  Struct New = {.Name = std::move(Done.Name),
                .Fields = addPadding(std::move(Done.Fields), Bytes),
                .Bytes = Bytes,
                .Origin = Current};
  align(New);
  auto [Entry, IsNew] = Merged.try_emplace(getKey(New));
  if (IsNew)
    Entry->second = &Structs.emplace_back(std::move(New));
  return Entry->second;
}

/// The padding of each vector becomes more components.
void Mirror::placeMatrix(Draft &In, Field Part, const Layout &L,
                         uint64_t Room) {
  FieldType Component = getNumber(*L.Of->Element->Element);
  if (L.Stride % Component.NumberBytes)
    return fail("member " + Part.Name + ": matrix stride " +
                to_string(L.Stride) + " is not a whole number of components");
  auto [Vectors, Length] = getStoredShape(L);
  uint64_t Whole = L.FixedBytes <= Room ? Vectors : Vectors - 1;
  Part.Type =
      repeat(repeat(Component, L.Stride / Component.NumberBytes), Whole);
  if (Whole)
    In.Fields.push_back(Part);
  if (Whole == Vectors)
    return;
  Part.Name += "_last";
  Part.Offset += Whole * L.Stride;
  Part.Type = repeat(Component, Length);
  In.Fields.push_back(std::move(Part));
}

void Mirror::placeArray(Draft &In, Field Part, const Layout &L, uint64_t Room) {
  // An array of unknown length gets all the room that it has been left.
  uint64_t Count = L.Of->Count.value_or(
      Room == Unlimited ? 0 : std::max<uint64_t>(Room / L.Stride, 1));
  uint64_t Whole = Count * L.Stride <= Room ? Count : Count - 1;
  if (Whole || !Count) {
    Part.Type =
        repeat(getElement(*L.Element, L.Stride, In.getNameFor(Part)), Whole);
    In.Fields.push_back(Part);
  }
  if (Whole == Count)
    return;
  Part.Name += "_last";
  Part.Offset += Whole * L.Stride;
  place(In, std::move(Part), *L.Element, getRoomAfter(Whole * L.Stride, Room));
}

/// Adds the fields for \p L, in at most \p Room bytes. \p Part has all but its
/// type.
void Mirror::place(Draft &In, Field Part, const Layout &L, uint64_t Room) {
  if (++FieldCount > MaxFields)
    fail("the host structs need more than " + to_string(MaxFields) + " fields");
  if (Failed)
    return;
  const Type &T = *L.Of;
  if (T.Kind == Type::Matrix)
    return placeMatrix(In, std::move(Part), L, Room);
  if (T.isArray())
    return placeArray(In, std::move(Part), L, Room);
  if (T.Kind != Type::Struct) {
    Part.Type =
        T.Element ? repeat(getNumber(*T.Element), *T.Count) : getNumber(T);
  } else {
    Part.Type = {.Of = getStruct(L, Room, In.getNameFor(Part))};
    if (!Part.Type.Of)
      return;
  }
  In.Fields.push_back(std::move(Part));
}

Draft Mirror::placeMembers(const Layout &L, const std::string &Name,
                           uint64_t Room) {
  std::string_view Own = getOwnName(*L.Of);
  Draft New = {Own.empty() ? Name : std::string(Own)};
  std::vector<size_t> Order = L.getMembersByOffset();
  for (size_t Rank = 0; Rank != Order.size(); ++Rank) {
    auto [Offset, Member] = L.Members[Order[Rank]];
    Field Part = {.Name = L.Of->Members[Order[Rank]].Name,
                  .Offset = Offset,
                  .Comment = describe(*Member->Of, *Current->Module)};
    if (Part.Name.empty())
      Part.Name = "member" + to_string(Order[Rank]);
    if (Member->Of->HoldsMatrices) {
      Part.IsRowMajor = isRowMajorAsWritten(*Member, *Current->Module);
      Part.Comment += Part.IsRowMajor ? ", by rows" : ", by columns";
    }
    uint64_t End =
        Rank + 1 == Order.size() ? Room : L.Members[Order[Rank + 1]].Offset;
    place(New, std::move(Part), *Member, getRoomAfter(Offset, End));
  }
  return New;
}

FieldType Mirror::makeElement(const Layout &L, uint64_t Stride,
                              const std::string &Name) {
  const Type &T = *L.Of;
  if (T.Kind == Type::Struct)
    return {.Of = finish(placeMembers(L, Name, Stride), Stride)};
  if (T.Kind == Type::Vector && Stride % *T.Element->Count == 0)
    return repeat(getNumber(*T.Element), Stride / *T.Element->Count);
  Draft Wrapper = {Name};
  place(
      Wrapper,
      {.Name = "value", .Offset = 0, .Comment = describe(T, *Current->Module)},
      L, Stride);
  // An array that was cut keeps its wrapper, or it would lose a dimension.
  if (Wrapper.Fields.size() == 1 && Wrapper.Fields[0].Name == "value" &&
      Wrapper.Fields[0].Type.getBytes() == Stride)
    return Wrapper.Fields[0].Type;
  return {.Of = finish(std::move(Wrapper), Stride)};
}

/// A type for \p L of exactly \p Stride bytes.
FieldType Mirror::getElement(const Layout &L, uint64_t Stride,
                             const std::string &Name) {
  // A number's wrapper is named after its array, so it is not shared.
  if (!L.Element && L.Members.empty())
    return makeElement(L, Stride, Name);
  if (auto Found = ByStride.find({&L, Stride}); Found != ByStride.end())
    return Found->second;
  return ByStride[{&L, Stride}] = makeElement(L, Stride, Name);
}

/// A struct for \p L of at most \p Room bytes. Null if it would be empty, which
/// C forbids.
const Struct *Mirror::getStruct(const Layout &L, uint64_t Room,
                                const std::string &Name) {
  // Where it can, one struct serves both alone and in arrays.
  if (auto Found = Strides.find({L.Of->Name, L.FixedBytes});
      Found != Strides.end() && L.bytes())
    if (auto Stride = Found->second.lower_bound(L.FixedBytes);
        Stride != Found->second.end() && *Stride <= Room)
      return getElement(L, *Stride, Name).Of;
  if (auto Found = ByRoom.find({&L, Room}); Found != ByRoom.end())
    return Found->second;

  Draft New = placeMembers(L, Name, Room);
  if (New.Fields.empty())
    return ByRoom[{&L, Room}] = nullptr;
  uint64_t Bytes = New.Fields.back().Offset + New.Fields.back().Type.getBytes();
  // An array of unknown length starts at the struct's size.
  if (L.bytes()) {
    uint64_t Alignment = getNaturalAlignment(New.Fields);
    uint64_t Padded =
        (std::max(Bytes, L.FixedBytes) + Alignment - 1) / Alignment * Alignment;
    Bytes = Padded <= Room ? Padded : Bytes;
  }
  return ByRoom[{&L, Room}] = finish(std::move(New), Bytes);
}

/// Tells \p Namesakes apart by where each is first used, if that is enough.
static void qualify(const std::vector<Struct *> &Namesakes) {
  using Qualifier = std::string (*)(const FileBlock &);
  constexpr Qualifier Qualifiers[] = {
      getBlockName, [](const FileBlock &In) { return In.Block->Variable; },
      [](const FileBlock &In) {
        return std::filesystem::path(In.File).stem().string();
      },
      [](const FileBlock &In) {
        return std::filesystem::path(In.File).replace_extension().string();
      },
      [](const FileBlock &In) {
        return getBlockName(In) + "_of_" +
               std::filesystem::path(In.File).stem().string();
      }};
  for (Qualifier Get : Qualifiers) {
    std::set<std::string> Distinct;
    for (const Struct *S : Namesakes)
      Distinct.insert(Get(*S->Origin));
    if (Distinct.size() != Namesakes.size() || Distinct.contains(""))
      continue;
    for (Struct *S : Namesakes)
      S->Name += "_in_" + Get(*S->Origin);
    return;
  }
}

Result<StructList> Mirror::run(std::span<const FileBlock> Blocks) {
  for (const FileBlock &Found : Blocks) {
    Current = &Found;
    survey(*Found.AsWritten);
  }
  // Of a block that is no struct, only the structs within are kept.
  for (const FileBlock &Found : Blocks) {
    Current = &Found;
    const Layout &L = *Found.AsWritten;
    if (L.Element && !L.Of->HoldsMatrices)
      getElement(*L.Element, L.Stride, getBlockName(Found));
    else if (L.Of->Kind == Type::Struct)
      getStruct(L, Unlimited, getBlockName(Found));
  }
  if (Failed)
    return *Failed;

  std::map<std::string, std::vector<Struct *>> ByName;
  for (Struct &S : Structs)
    ByName[S.Name].push_back(&S);
  for (const auto &[Name, Namesakes] : ByName)
    if (Namesakes.size() > 1)
      qualify(Namesakes);
  return std::move(Structs);
}

Result<StructList> mirrorBlocks(std::span<const FileBlock> Blocks) {
  return Mirror().run(Blocks);
}

} // namespace hwfacts::host
