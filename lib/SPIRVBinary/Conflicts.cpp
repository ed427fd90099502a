// Finds the blocks that two binaries lay out differently at one set and
// binding.

#include "hwfacts/SPIRVBinary/Conflicts.h"
#include "hwfacts/SPIRVBinary/Spelling.h"
#include <algorithm>
#include <set>

using std::to_string;

namespace hwfacts::layout {

namespace {
/// Compares the layouts of one binary, "here", with those of another, "there".
class Comparison {
public:
  Comparison(const Binary &HereModule, const Binary &ThereModule)
      : HereModule(HereModule), ThereModule(ThereModule) {}

  bool agree(const Layout &Here, const Layout &There);

  /// The first difference, once `agree` has failed.
  std::string Difference;

private:
  bool agreeInside(const Layout &Here, const Layout &There);
  bool agreeOnMatrix(const Layout &Here, const Layout &There);
  bool agreeOnNames(const Layout &Here, const Layout &There);
  bool agreeOnMembers(const Layout &Here, const Layout &There);
  bool differ(const std::string &Here, const std::string &There);
  bool differInType(const Layout &Here, const Layout &There);
  void enter(const Layout &Struct, size_t Index);

  const Binary &HereModule, &ThereModule;
  std::string Path;
  std::set<std::pair<const Layout *, const Layout *>> Seen;
};

/// Gives layouts that are declared alike one number, whatever their files.
class Numbering {
public:
  size_t get(const Layout &L, const Binary &Module);

private:
  std::unordered_map<const Layout *, size_t> Known;
  std::unordered_map<std::string, size_t> ByDescription;
};

/// The blocks of one file at one binding, by their numbers. There are several
/// if the shader views the buffer in several ways.
struct Views {
  std::vector<const FileBlock *> Blocks;
  std::set<size_t> Numbers;
};

/// Checks the files at one binding, each against those accepted before it.
class BindingCheck {
public:
  explicit BindingCheck(Numbering &Numbers) : Numbers(Numbers) {}

  /// How \p File differs from an earlier one; empty if it is accepted.
  std::string add(const Views &File);

private:
  std::string compare(const Views &Here, const Views &There);
  bool addMembers(const FileBlock &Only);

  Numbering &Numbers;
  size_t Comparisons = 0;
  std::set<std::set<size_t>> Declarations;
  /// One file for each of `Declarations`. Two blocks can each agree with a
  /// shorter one, and not with each other.
  std::vector<const Views *> Accepted;
  /// Single blocks agree if their members do, pair by pair. So these leave out
  /// each whose members have all been seen.
  std::vector<const Views *> Witnesses;
  std::set<std::tuple<std::string_view, uint64_t, size_t>> Members;
};
} // namespace

/// Compilers differ in whether a block is a struct or holds one.
static const Layout &peel(const Layout &L) {
  const Layout *Inner = &L;
  while (Inner->Members.size() == 1 && !Inner->Members[0].Offset &&
         Inner->Members[0].Of->Of->Kind == Type::Struct)
    Inner = Inner->Members[0].Of;
  return *Inner;
}

static uint64_t getEnd(const Layout::Placed &Field) {
  return Field.Of->EndsAtRunTime ? UINT64_MAX
                                 : Field.Offset + Field.Of->LegalEnd;
}

static bool isSameScalar(const Type &A, const Type &B) {
  return A.Number == B.Number && A.IsSigned == B.IsSigned && A.Count == B.Count;
}

bool Comparison::differ(const std::string &Here, const std::string &There) {
  Difference = (Path.empty() ? "it" : "member " + Path) + " " + Here +
               " here, and " + There + " there";
  return false;
}

bool Comparison::differInType(const Layout &Here, const Layout &There) {
  return differ("is " + spell(*Here.Of, HereModule),
                spell(*There.Of, ThereModule));
}

void Comparison::enter(const Layout &Struct, size_t Index) {
  Path += (Path.empty() ? "" : ".") + getMemberName(*Struct.Of, Index);
}

bool Comparison::agreeOnMatrix(const Layout &Here, const Layout &There) {
  // HLSL shares a matrix with GLSL either as it is or transposed, so between
  // them only the stored vectors can be compared.
  bool IsComparable = (HereModule.Source == Language::HLSL) ==
                      (ThereModule.Source == Language::HLSL);
  auto NameOrder = [](const Layout &L, const Binary &Module) {
    return std::string(isRowMajorAsWritten(L, Module) ? "row" : "column") +
           "-major";
  };
  if (IsComparable && Here.IsRowMajor != There.IsRowMajor)
    return differ("is " + NameOrder(Here, HereModule),
                  NameOrder(There, ThereModule));
  if (getStoredShape(Here) != getStoredShape(There) ||
      !isSameScalar(*Here.Of->Element->Element, *There.Of->Element->Element))
    return differInType(Here, There);
  return Here.Stride == There.Stride ||
         differ("has matrix stride " + to_string(Here.Stride),
                to_string(There.Stride));
}

/// Finds a member that has moved, even to the place of another of its type.
bool Comparison::agreeOnNames(const Layout &Here, const Layout &There) {
  std::map<std::string_view, std::set<uint64_t>> Offsets;
  for (size_t I = 0; I != There.Members.size(); ++I)
    if (const std::string &Name = There.Of->Members[I].Name; !Name.empty())
      Offsets[Name].insert(There.Members[I].Offset);
  for (size_t I = 0; I != Here.Members.size(); ++I) {
    auto Found = Offsets.find(Here.Of->Members[I].Name);
    uint64_t Offset = Here.Members[I].Offset;
    if (Found != Offsets.end() && !Found->second.contains(Offset)) {
      enter(Here, I);
      return differ("is at offset " + to_string(Offset),
                    "at " + to_string(*Found->second.begin()));
    }
  }
  return true;
}

bool Comparison::agreeOnMembers(const Layout &Here, const Layout &There) {
  std::vector<size_t> Ours = Here.getMembersByOffset(),
                      Theirs = There.getMembersByOffset();
  size_t PathLength = Path.size();
  for (auto I = Ours.begin(), J = Theirs.begin();
       I != Ours.end() && J != Theirs.end();) {
    const Layout::Placed &A = Here.Members[*I], &B = There.Members[*J];
    if (getEnd(A) <= B.Offset) {
      ++I;
      continue;
    }
    if (getEnd(B) <= A.Offset) {
      ++J;
      continue;
    }
    enter(Here, *I);
    if (A.Offset != B.Offset)
      return differ("is at offset " + to_string(A.Offset),
                    "overlaps member " + getMemberName(*There.Of, *J) + " at " +
                        to_string(B.Offset));
    if (!agree(*A.Of, *B.Of))
      return false;
    Path.resize(PathLength);
    // The longer may reach into what follows the shorter.
    ++(getEnd(A) < getEnd(B) ? I : J);
  }
  return true;
}

bool Comparison::agreeInside(const Layout &Here, const Layout &There) {
  const Type &A = *Here.Of, &B = *There.Of;
  if (A.isArray() && B.isArray()) {
    if (A.Count && B.Count && A.Count != B.Count)
      return differInType(Here, There);
    if (Here.Stride != There.Stride)
      return differ("has stride " + to_string(Here.Stride),
                    to_string(There.Stride));
    Path += "[]";
    return agree(*Here.Element, *There.Element);
  }
  if (A.Kind != B.Kind)
    return differInType(Here, There);
  if (A.Kind == Type::Struct)
    return agreeOnNames(Here, There) && agreeOnMembers(Here, There);
  if (A.Kind == Type::Matrix)
    return agreeOnMatrix(Here, There);
  return (isSameScalar(A, B) &&
          (!A.Element || isSameScalar(*A.Element, *B.Element))) ||
         differInType(Here, There);
}

bool Comparison::agree(const Layout &Here, const Layout &There) {
  // The first difference ends the comparison, so a pair seen before agrees.
  return !Seen.emplace(&Here, &There).second ||
         agreeInside(peel(Here), peel(There));
}

size_t Numbering::get(const Layout &L, const Binary &Module) {
  if (auto Found = Known.find(&L); Found != Known.end())
    return Found->second;
  std::string Text;
  auto Add = [&](auto... Figures) {
    for (uint64_t Figure : {uint64_t(Figures)...})
      Text.append(reinterpret_cast<const char *>(&Figure), sizeof(Figure));
  };
  Add(L.Of->Kind, L.Stride, L.LegalEnd, L.IsRowMajor,
      L.Of->HoldsMatrices && Module.Source == Language::HLSL);
  if (L.Element)
    Add(L.Of->Count.value_or(0), get(*L.Element, Module));
  else
    for (const Type *Part = L.Of; Part; Part = Part->Element)
      Add(Part->Count.value_or(0), Part->Number, Part->IsSigned);
  for (size_t I = 0; I != L.Members.size(); ++I) {
    const std::string &Name = L.Of->Members[I].Name;
    Add(L.Members[I].Offset, get(*L.Members[I].Of, Module), Name.size());
    Text += Name;
  }
  return Known[&L] = ByDescription.try_emplace(Text, ByDescription.size())
                         .first->second;
}

static std::string describeBlock(const FileBlock &Found) {
  return "block " + spell(*Found.AsWritten->Of, *Found.Module) + " (set " +
         to_string(Found.Block->DescriptorSet.value_or(0)) + ", binding " +
         to_string(*Found.Block->Binding) + ")";
}

/// How \p Here differs from \p There; empty if any two of their views agree.
std::string BindingCheck::compare(const Views &Here, const Views &There) {
  if (std::ranges::any_of(Here.Numbers, [&](size_t Number) {
        return There.Numbers.contains(Number);
      }))
    return "";
  std::string First;
  for (const FileBlock *A : Here.Blocks) {
    for (const FileBlock *B : There.Blocks) {
      if (++Comparisons > MaxComparisons)
        return describeBlock(*A) +
               " cannot be checked: the blocks there need " + "more than " +
               to_string(MaxComparisons) + " comparisons";
      Comparison Pair(*A->Module, *B->Module);
      if (Pair.agree(*A->AsWritten, *B->AsWritten))
        return "";
      if (First.empty())
        First = describeBlock(*A) + " differs from " +
                spell(*B->AsWritten->Of, *B->Module) + " in " +
                std::string(B->File) + ": " + Pair.Difference;
    }
  }
  return First;
}

/// Returns whether any is new.
bool BindingCheck::addMembers(const FileBlock &Only) {
  const Layout &L = peel(*Only.AsWritten);
  bool IsNew = L.Members.empty();
  for (size_t I = 0; I != L.Members.size(); ++I)
    IsNew |= Members
                 .emplace(L.Of->Members[I].Name, L.Members[I].Offset,
                          Numbers.get(*L.Members[I].Of, *Only.Module))
                 .second;
  return IsNew;
}

std::string BindingCheck::add(const Views &File) {
  if (Declarations.contains(File.Numbers))
    return "";
  bool IsSingle = File.Blocks.size() == 1;
  for (const Views *Earlier : IsSingle ? Witnesses : Accepted)
    if (std::string Message = compare(File, *Earlier); !Message.empty())
      return Message;
  Declarations.insert(File.Numbers);
  Accepted.push_back(&File);
  if (!IsSingle || addMembers(*File.Blocks.front()))
    Witnesses.push_back(&File);
  return "";
}

std::vector<Conflict> findConflicts(std::span<const FileBlock> Blocks) {
  if (Blocks.empty() || Blocks.front().Module == Blocks.back().Module)
    return {};
  Numbering Numbers;
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Views>> Bindings;
  for (const FileBlock &Found : Blocks) {
    if (!Found.Block->Binding)
      continue;
    std::vector<Views> &Files = Bindings[{
        Found.Block->DescriptorSet.value_or(0), *Found.Block->Binding}];
    if (Files.empty() || Files.back().Blocks.front()->Module != Found.Module)
      Files.emplace_back();
    Views &File = Files.back();
    if (File.Numbers.insert(Numbers.get(*Found.AsWritten, *Found.Module))
            .second)
      File.Blocks.push_back(&Found);
  }

  std::vector<Conflict> Conflicts;
  for (const auto &[Binding, Files] : Bindings) {
    BindingCheck Check(Numbers);
    for (const Views &File : Files)
      if (std::string Message = Check.add(File); !Message.empty())
        Conflicts.push_back({File.Blocks.front()->File, std::move(Message)});
  }
  return Conflicts;
}

} // namespace hwfacts::layout
