// The names that generated source code cannot declare.

#include "hwfacts/Support/Keywords.h"
#include <string>

namespace hwfacts {

bool isAmong(std::string_view Name, std::string_view Words) {
  return Words.find(" " + std::string(Name) + " ") != std::string_view::npos;
}

constexpr std::string_view RustKeywords =
    " Self abstract as async await become box break const continue crate do dyn"
    " else enum extern false final fn for gen if impl in let loop macro match"
    " mod move mut override priv pub ref return self static struct super trait"
    " true try type typeof unsafe unsized use virtual where while yield ";

constexpr std::string_view CKeywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch"
    " char char8_t char16_t char32_t class co_await co_return co_yield compl"
    " concept const const_cast consteval constexpr constinit continue"
    " contract_assert decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if inline int long"
    " mutable namespace new noexcept not not_eq nullptr operator or or_eq"
    " private protected public register reinterpret_cast requires restrict"
    " return short signed sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename typeof"
    " typeof_unqual union unsigned using virtual void volatile wchar_t while"
    " xor xor_eq ";

/// Those of the headers that we include, of compilers, and of windows.h.
constexpr std::string_view MacrosAndTypes =
    " NDEBUG NULL errno far i386 interface linux max_align_t near nullptr_t"
    " ptrdiff_t rsize_t size_t unix ";

constexpr std::string_view LibraryNames =
    " BIG_ENDIAN BYTE_ORDER EXIT_FAILURE EXIT_SUCCESS LITTLE_ENDIAN MB_CUR_MAX"
    " RAND_MAX abort abs aligned_alloc alloca at_quick_exit atexit atof atoi"
    " atol atoll bcmp bcopy be16toh be32toh be64toh bsearch bzero calloc div"
    " exit ffs free getenv htobe16 htobe32 htobe64 htole16 htole32 htole64"
    " index labs ldiv le16toh le32toh le64toh llabs lldiv malloc mblen mbstowcs"
    " mbtowc memccpy memchr memcmp memcpy memmove memset posix_memalign pselect"
    " putenv qsort quick_exit rand random realloc realpath rindex select setenv"
    " srand srandom strcat strchr strcmp strcoll strcpy strcspn strdup strerror"
    " strlen strncat strncmp strncpy strndup strnlen strpbrk strrchr strsep"
    " strspn strstr strtod strtof strtok strtol strtold strtoll strtoul"
    " strtoull strxfrm system uint ulong unsetenv ushort valloc wcstombs"
    " wctomb ";

/// Whether stdint.h may declare it, as it does `uint8_t` and `SIZE_MAX`.
static bool isIntegerName(std::string_view Name) {
  if (Name.starts_with("int") || Name.starts_with("uint"))
    return Name.ends_with("_t");
  if (!Name.ends_with("_MAX") && !Name.ends_with("_MIN") &&
      !Name.ends_with("_WIDTH"))
    return false;
  return Name.starts_with("INT") || Name.starts_with("UINT") ||
         isAmong(Name.substr(0, Name.rfind('_')),
                 " PTRDIFF SIG_ATOMIC SIZE WCHAR WINT ");
}

bool isReservedInC(std::string_view Name) {
  return isAmong(Name, CKeywords) || isAmong(Name, MacrosAndTypes) ||
         isIntegerName(Name);
}

bool isReservedAtFileScope(std::string_view Name) {
  return isReservedInC(Name) || isAmong(Name, " assert main offsetof std ");
}

bool isInCLibrary(std::string_view Name) { return isAmong(Name, LibraryNames); }

bool isRustKeyword(std::string_view Name) {
  return isAmong(Name, RustKeywords);
}

} // namespace hwfacts
