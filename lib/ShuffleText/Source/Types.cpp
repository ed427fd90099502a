// Chooses among the types of a dialect, and converts between them.

#include "hwfacts/ShuffleText/Source/Types.h"
#include "hwfacts/ShuffleText/Append.h"
#include <algorithm>

namespace hwfacts::shuffle {

const SourceType &findVectorType(const TypedShuffle &Asked,
                                 const SourceDialect &Dialect) {
  const SourceType *Best = nullptr;
  for (const std::string &Element :
       {Asked.getElementName(), std::string(Asked.Type->Element->Name)}) {
    auto IsElement = [&](std::string_view Listed) {
      return isSameName(Listed, Element);
    };
    for (const SourceType &Type : Dialect.Types)
      if (Type.Bits >= Asked.Wanted.getBits() &&
          (!Best || Type.Bits < Best->Bits) &&
          std::ranges::any_of(Type.Elements, IsElement))
        Best = &Type;
  }
  assert(Best && "the generator checks that each vector has a type");
  return *Best;
}

static const SourceType *getOperandType(const Expression &Conversion) {
  const SourceType *Found = nullptr;
  forEachLeaf(Conversion, [&](const Expression &Leaf) {
    Found = Leaf.Is == Expression::A ? Leaf.Type : Found;
  });
  return Found;
}

std::vector<const Expression *> findConversions(const SourceType &From,
                                                const SourceType &To,
                                                bool ZeroesRest,
                                                const Spelling &Spelled) {
  struct Path {
    const SourceType *End;
    std::vector<const Expression *> Calls;
  };
  // Breadth first.
  std::vector<Path> Reached = {{&From, {}}};
  for (size_t Next = 0;; ++Next) {
    assert(Next != Reached.size() && "the generator checks for a way");
    Path Here = Reached[Next];
    if (Here.End == &To)
      return Here.Calls;
    for (const auto *Calls : {&Spelled.Conversions, &Spelled.Extensions})
      for (const Expression &Call : *Calls) {
        if (getOperandType(Call) != Here.End ||
            Call.Type->Bits < std::min(From.Bits, To.Bits) ||
            (ZeroesRest && Calls == &Spelled.Conversions &&
             Call.Type->Bits > Here.End->Bits) ||
            std::ranges::count(Reached, Call.Type, &Path::End))
          continue;
        Reached.push_back({Call.Type, Here.Calls});
        Reached.back().Calls.push_back(&Call);
        if (Call.Type == &To)
          return Reached.back().Calls;
      }
  }
}

} // namespace hwfacts::shuffle
