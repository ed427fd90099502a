// Where the sources and the results of a shuffle are.

#include "hwfacts/Shuffle/Placement.h"
#include <algorithm>

namespace hwfacts::shuffle {

unsigned getHoldingBits(const Shuffle &Wanted, const Target &For) {
  for (const RegisterClass &Class : For.ISA->Registers)
    if (For.hasAll(Class.Requires) &&
        Class.Bits >= uint64_t(Wanted.ElementBits) * Wanted.Lanes)
      return Class.Bits;
  return 0;
}

Shuffle layOut(const Shuffle &Wanted, Placements Where, const Target &For) {
  Shuffle Laid = Wanted;
  Laid.Lanes = getHoldingBits(Wanted, For) / Wanted.ElementBits;
  assert(Laid.Lanes && "no register holds the vector");
  if (Laid.Lanes == Wanted.Lanes)
    return Laid;
  auto Locate = [&](size_t Index, Placement In) {
    return In == Placement::Registers
               ? Index / Wanted.Lanes * Laid.Lanes + Index % Wanted.Lanes
               : Index;
  };
  size_t Size = Wanted.ElementBits / 8,
         Last = Locate(Wanted.Indices.size() - 1, Where.To);
  Laid.Indices.assign((Last / Laid.Lanes + 1) * Laid.Lanes, Shuffle::Undefined);
  Laid.Literals.assign(Wanted.Literals.empty() ? 0 : Laid.Indices.size() * Size,
                       0);
  for (size_t I = 0; I != Wanted.Indices.size(); ++I) {
    int Index = Wanted.Indices[I];
    size_t Position = Locate(I, Where.To);
    Laid.Indices[Position] = Index < 0 ? Index : int(Locate(Index, Where.From));
    if (Index == Shuffle::Literal)
      std::copy_n(&Wanted.Literals[I * Size], Size,
                  &Laid.Literals[Position * Size]);
  }
  return Laid;
}

} // namespace hwfacts::shuffle
