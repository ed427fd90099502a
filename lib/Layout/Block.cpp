// Finds blocks, and words what is illegal in their layouts.

#include "hwfacts/Layout/Block.h"
#include "hwfacts/Support/Suggest.h"
#include <algorithm>
#include <unordered_set>

using std::to_string;

namespace hwfacts::layout {

std::optional<Block> findBlock(const Type &Pointee, uint32_t Class,
                               uint32_t AddressingModel) {
  Block Found = {.Of = &Pointee, .Class = findStorageClass(Class)};
  // Shaders keep images in a class where kernels keep data.
  if (!Found.Class ||
      (!Found.Class->IsExplicit && !getPointerBytes(AddressingModel, Class)))
    return std::nullopt;
  Found.IsExplicit = Found.Class->IsExplicit;
  for (; Found.Of->isArray(); Found.Of = Found.Of->Element)
    Found.Descriptors.push_back(Found.Of);
  Found.DefaultRule = Found.Of->IsBufferBlock ? Found.Class->BufferBlockRule
                                              : Found.Class->DefaultRule;
  if (Found.Of->IsBlock || Found.Of->IsBufferBlock)
    return Found;
  if (Found.Class->BlocksOnly)
    return std::nullopt;
  Found.Of = &Pointee;
  Found.Descriptors.clear();
  return Found;
}

const Layout &BlockEngine::get(const Block &Found, const Rule *By) {
  Missing Here = Found.IsExplicit ? Lacking : Missing::Implied;
  Engine &Layouts = Engines.try_emplace({By, Here}, By, Here).first->second;
  const Layout &L = Layouts.get(*Found.Of);
  if (L.Faults.empty() || !Found.isBareMatrices())
    return L;
  const Layout &ByRows = Layouts.get(*Found.Of, {Majorness::Row});
  return ByRows.Faults.empty() ? ByRows : L;
}

std::string getMemberName(const Type &Struct, size_t Index) {
  const std::string &Name = Struct.Members[Index].Name;
  return Name.empty() ? to_string(Index) : Name;
}

static void appendMember(std::string &Path, const Layout &Struct,
                         size_t Index) {
  Path += (Path.empty() ? "member " : ".") + getMemberName(*Struct.Of, Index);
}

static void appendElement(std::string &Path, const std::string &Index) {
  Path += (Path.empty() ? "element [" : "[") + Index + "]";
}

static void collectFaults(const Layout &L, std::string &Path,
                          std::unordered_set<const Layout *> &Seen,
                          std::vector<std::string> &Problems) {
  // A struct that is used in many places is reported at the first.
  if (L.Of->Kind == Type::Struct && !Seen.insert(&L).second)
    return;
  size_t Length = Path.size();
  for (const Layout::Fault &Fault : L.Faults) {
    if (Problems.size() >= MaxProblems)
      return;
    if (Fault.Member)
      appendMember(Path, L, *Fault.Member);
    else if (Fault.Inside && L.Element)
      appendElement(Path, "");
    if (Fault.Inside)
      collectFaults(*Fault.Inside, Path, Seen, Problems);
    else
      Problems.push_back(Path + (Path.empty() ? "" : ": ") + Fault.Message);
    Path.resize(Length);
  }
}

static bool straddles(const Layout &L, uint64_t Start) {
  return !(L.LegalStarts >> Start % MaxStraddleBytes & 1);
}

/// Follows a type that straddles at \p Start down to the vector at fault.
static std::string describeStraddle(const Layout &L, uint64_t Start,
                                    std::string &Path) {
  for (size_t I = 0; I != L.Members.size(); ++I) {
    if (auto [Offset, Part] = L.Members[I]; straddles(*Part, Start + Offset)) {
      appendMember(Path, L, I);
      return describeStraddle(*Part, Start + Offset, Path);
    }
  }
  for (uint64_t I = 0; L.Element && I != MaxStraddleBytes; ++I) {
    if (straddles(*L.Element, Start + I * L.Stride)) {
      appendElement(Path, to_string(I));
      return describeStraddle(*L.Element, Start + I * L.Stride, Path);
    }
  }
  return Path + ": the vector in bytes " + to_string(Start) + " to " +
         to_string(Start + L.DataBytes - 1) +
         " of the block straddles a boundary";
}

static bool hasDescriptorStride(const Block &Found) {
  return std::ranges::any_of(Found.Descriptors, [](const Type *Array) {
    return Array->Stride.has_value();
  });
}

bool isLegal(const Block &Found, const Layout &L) {
  return L.Faults.empty() && !straddles(L, 0) && !hasDescriptorStride(Found);
}

std::vector<std::string> findProblems(const Block &Found, const Layout &L) {
  std::vector<std::string> Problems;
  if (hasDescriptorStride(Found))
    Problems.emplace_back("an array of blocks cannot have a stride");
  std::unordered_set<const Layout *> Seen;
  std::string Path;
  collectFaults(L, Path, Seen, Problems);
  if (L.isPlaced() && straddles(L, 0))
    Problems.push_back(describeStraddle(L, 0, Path));
  return Problems;
}

std::string describe(const Size &S) {
  if (S.Status == Size::None || S.Status == Size::Error)
    return "no size: " + S.Reason;
  std::string Text =
      to_string(S.FixedBytes) + (S.FixedBytes == 1 ? " byte" : " bytes");
  if (S.EndsAtRunTime)
    return Text + " + " + to_string(S.Stride) + " for each element";
  return S.bytes() ? Text : Text + " or more, since " + S.Reason;
}

Result<const Rule *> parseRule(std::string_view Name) {
  const Rule *Found = findRule(Name);
  if (!Found && !Name.empty())
    return unknownName("layout rule", Name, getNames(getRules()));
  return Found;
}

} // namespace hwfacts::layout
