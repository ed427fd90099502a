// A GPU's figures in words.

#include "hwfacts/UArch/Text.h"
#include <algorithm>
#include <utility>

namespace hwfacts::uarch {

template <typename T, typename Print>
static std::string joinChoices(List<T> Choices, Print ToString) {
  std::string Text;
  for (size_t I = 0; I != Choices.size(); ++I) {
    if (I)
      Text += I + 1 == Choices.size() ? " or " : ", ";
    Text += ToString(Choices[I]);
  }
  return Text;
}

std::string toString(Bytes Size) {
  constexpr uint64_t KiB = 1024;
  uint64_t Count = Size.count();
  if (Count && Count % KiB == 0)
    return std::to_string(Count / KiB) + " KiB";
  return std::to_string(Count) + (Count == 1 ? " byte" : " bytes");
}

std::string toString(Sizes Choices) {
  constexpr size_t MaxListed = 8;
  if (Choices.size() > MaxListed && Choices[0] < Choices[1]) {
    unsigned Step = Choices[1] - Choices[0];
    auto IsUneven = [&](unsigned A, unsigned B) { return B - A != Step; };
    if (std::adjacent_find(Choices.begin(), Choices.end(), IsUneven) ==
        Choices.end())
      return std::to_string(Choices.front()) + " to " +
             std::to_string(Choices.back()) + " in steps of " +
             std::to_string(Step);
  }
  return joinChoices(Choices,
                     [](unsigned Each) { return std::to_string(Each); });
}

std::string toString(List<const Scalar *> Types) {
  return joinChoices(Types, [](const Scalar *Each) { return Each->Name; });
}

std::string describeShapes(const Block2D &Row) {
  return "height " + toString(Row.Heights) + "; count " + toString(Row.Counts);
}

std::string describeTiles(const MatrixAccess &Row) {
  return std::to_string(Row.Rows) + " x " + std::to_string(Row.Columns) +
         " of " + std::to_string(Row.ElementWidth.count()) + " bits" +
         (Row.Transposes ? ", transposed" : "");
}

std::string describeResults(const Matrix &Row) {
  std::string Text = "M " + toString(Row.M) + "; N " + toString(Row.N) +
                     "; to " + toString(Row.Accumulators);
  if (Row.Blocks > 1)
    Text += "; " + std::to_string(Row.Blocks) + " blocks";
  if (Row.IsSparse)
    Text += "; sparse A";
  const char *Separator = "; by ";
  for (std::string_view Operation : Row.BitOperations)
    Text.append(std::exchange(Separator, " or ")).append(Operation);
  if (Row.Scale)
    Text += "; scaled by " + std::to_string(Row.ScalesPerRow) + " " +
            std::string(Row.Scale->Name) + " a row";
  return Text;
}

} // namespace hwfacts::uarch
