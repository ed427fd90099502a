// Makes a shader's names fit for a host's source code.

#include "hwfacts/HostStructs/Identifiers.h"
#include <unordered_set>

namespace hwfacts::host {

static bool isUpper(char C) { return C >= 'A' && C <= 'Z'; }
static bool isDigit(char C) { return C >= '0' && C <= '9'; }
static bool isAlphanumeric(char C) {
  return isUpper(C) || isDigit(C) || (C >= 'a' && C <= 'z');
}

/// C and C++ keep names with `__`, or that start as `_X` does, for macros.
static std::string makeIdentifier(std::string_view Name, IsReserved Taken) {
  std::string Made;
  for (char C : Name)
    if (isAlphanumeric(C) || !Made.ends_with('_'))
      Made += isAlphanumeric(C) ? C : '_';
  if (Made.size() > 1 && Made[0] == '_' && isUpper(Made[1]))
    Made.erase(0, 1);
  if (Made.empty() || Made == "_")
    return "unnamed";
  if (isDigit(Made[0]))
    return "_" + Made;
  return Taken(Made) ? Made + "_" : Made;
}

/// Names that need no change come first, and padding, which has none, last.
static std::vector<std::string>
makeDistinct(const std::vector<std::string_view> &Names, IsReserved Taken) {
  std::vector<std::string> Wanted, Given(Names.size());
  std::unordered_set<std::string> Used;
  Wanted.reserve(Names.size());
  for (size_t I = 0; I != Names.size(); ++I) {
    Wanted.push_back(makeIdentifier(Names[I], Taken));
    if (Wanted[I] == Names[I] && Used.insert(Wanted[I]).second)
      Given[I] = Wanted[I];
  }

  std::unordered_map<std::string, size_t> NextNumbers;
  auto Number = [&](const std::string &Stem, size_t First) {
    size_t &Next = NextNumbers.try_emplace(Stem, First).first->second;
    std::string Name;
    do
      Name = Stem + std::to_string(Next++);
    while (!Used.insert(Name).second);
    return Name;
  };
  for (size_t I = 0; I != Names.size(); ++I) {
    const std::string &Name = Wanted[I];
    if (Given[I].empty() && !Names[I].empty())
      Given[I] = Used.insert(Name).second
                     ? Name
                     : Number(Name.ends_with('_') ? Name : Name + "_", 2);
  }
  for (std::string &Name : Given)
    if (Name.empty())
      Name = Number("_pad", 0);
  return Given;
}

std::unordered_map<const Struct *, std::string>
nameStructs(const StructList &Structs, IsReserved Taken) {
  std::vector<std::string_view> Names;
  for (const Struct &S : Structs)
    Names.emplace_back(S.Name);
  std::vector<std::string> Given = makeDistinct(Names, Taken);
  std::unordered_map<const Struct *, std::string> ByStruct;
  for (size_t I = 0; I != Given.size(); ++I)
    ByStruct[&Structs[I]] = std::move(Given[I]);
  return ByStruct;
}

std::vector<std::string> nameFields(const Struct &S, IsReserved Taken) {
  std::vector<std::string_view> Names;
  Names.reserve(S.Fields.size());
  for (const Field &Part : S.Fields)
    Names.emplace_back(Part.Name);
  return makeDistinct(Names, Taken);
}

std::string makeComment(std::string_view Text) {
  std::string Comment = Text.empty() ? "" : " // ";
  for (char C : Text) {
    // The trigraph of two question marks and a slash is a backslash.
    bool IsSafe = C >= ' ' && C <= '~' && C != '\\' &&
                  (C != '?' || !Comment.ends_with('?'));
    Comment += IsSafe ? C : '_';
  }
  return Comment;
}

} // namespace hwfacts::host
