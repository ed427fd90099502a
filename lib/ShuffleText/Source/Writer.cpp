// What the syntaxes of the languages share.

#include "hwfacts/ShuffleText/Source/Writer.h"
#include "hwfacts/ShuffleText/Append.h"

namespace hwfacts::shuffle {

std::vector<Parameter> listParameters(const Signature &Head) {
  if (Head.IsBinary)
    return {{Parameter::Vector, "a"}, {Parameter::Vector, "b"}};
  std::vector<Parameter> List;
  auto Add = [&](bool IsWritten, Placement In, unsigned Count) {
    std::string_view Stem = IsWritten ? ResultStem : SourceStem;
    if (In == Placement::Pointers) {
      for (unsigned I = 0; I != Count; ++I)
        List.push_back({Parameter::Pointer, concat(Stem, I), IsWritten});
      return;
    }
    List.push_back(
        {In == Placement::Registers ? Parameter::Vectors : Parameter::Pointer,
         concat(Stem, 's'), IsWritten});
    if (In == Placement::Rows)
      List.push_back({Parameter::Pitch, concat(Stem, "_pitch"), IsWritten});
  };
  Add(/*IsWritten=*/false, Head.Where.From, Head.NumSources);
  Add(/*IsWritten=*/true, Head.Where.To, Head.NumResults);
  return List;
}

} // namespace hwfacts::shuffle
