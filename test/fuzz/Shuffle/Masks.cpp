// Fuzzes the reader of masks. What it accepts must read back the same, and what
// it refuses must get a message that is safe to print.

#include "hwfacts/ShuffleText/Masks.h"
#include <algorithm>
#include <cstdlib>

using namespace hwfacts;
using namespace hwfacts::shuffle;

static bool holds(std::string_view Line, const Target &For) {
  Result<TypedShuffle> Read = parseShuffle(Line, For);
  if (!Read)
    return std::ranges::all_of(Read.failure().Message,
                               [](char C) { return C >= ' ' && C <= '~'; });
  std::string Text;
  printShuffle(Text, *Read);
  Result<TypedShuffle> Again = parseShuffle(Text, For);
  return Again && Again->Wanted == Read->Wanted && Again->Name == Read->Name &&
         Again->From == Read->From && Again->To == Read->To &&
         Read->Wanted.getNumSources() <= MaxRegisters &&
         Read->Wanted.getNumResults() <= MaxRegisters;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  for (std::string_view CPU : {"x86-64", "znver4"})
    if (!holds({reinterpret_cast<const char *>(Data), Size}, *Target::get(CPU)))
      std::abort();
  return 0;
}
