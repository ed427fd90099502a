// Makes a shader's names fit for a host's source code.

#ifndef HWFACTS_HOSTSTRUCTS_IDENTIFIERS_H
#define HWFACTS_HOSTSTRUCTS_IDENTIFIERS_H

#include "hwfacts/HostStructs/Structs.h"

namespace hwfacts::host {

/// Whether a language keeps \p Name for itself.
using IsReserved = bool (*)(std::string_view Name);

/// A distinct identifier for each struct.
std::unordered_map<const Struct *, std::string>
nameStructs(const StructList &Structs, IsReserved Taken);

/// A distinct identifier for each field, padding included.
std::vector<std::string> nameFields(const Struct &S, IsReserved Taken);

/// " // " and \p Text, which cannot end or continue the comment. Empty for
/// empty text.
std::string makeComment(std::string_view Text);

} // namespace hwfacts::host

#endif // HWFACTS_HOSTSTRUCTS_IDENTIFIERS_H
