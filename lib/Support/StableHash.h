// A hash for generated text, such as the name of an include guard.

#ifndef HWFACTS_SUPPORT_STABLEHASH_H
#define HWFACTS_SUPPORT_STABLEHASH_H

#include <cstdint>
#include <string_view>

namespace hwfacts {

/// FNV-1a, which unlike `std::hash` is the same on every machine.
constexpr uint64_t hashStably(std::string_view Text) {
  uint64_t Hash = 0xcbf29ce484222325;
  for (unsigned char Byte : Text)
    Hash = (Hash ^ Byte) * 0x100000001b3;
  return Hash;
}

} // namespace hwfacts

#endif // HWFACTS_SUPPORT_STABLEHASH_H
