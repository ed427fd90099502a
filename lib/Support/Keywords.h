// The names that generated source code cannot declare.

#ifndef HWFACTS_SUPPORT_KEYWORDS_H
#define HWFACTS_SUPPORT_KEYWORDS_H

#include <string_view>

namespace hwfacts {

/// Whether \p Name is one of \p Words, each of which has a space on both sides.
bool isAmong(std::string_view Name, std::string_view Words);

/// Whether it is a keyword of C or C++, or a macro or a type of the basic
/// headers.
bool isReservedInC(std::string_view Name);

/// The same, with what is taken only outside a struct.
bool isReservedAtFileScope(std::string_view Name);

/// Whether stdlib.h or string.h may declare it, for C or for POSIX.
bool isInCLibrary(std::string_view Name);

bool isRustKeyword(std::string_view Name);

} // namespace hwfacts

#endif // HWFACTS_SUPPORT_KEYWORDS_H
