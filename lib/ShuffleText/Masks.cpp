// Reads and writes shuffles as lines of text.

#include "hwfacts/ShuffleText/Masks.h"
#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Patterns.h"
#include "hwfacts/Support/Suggest.h"
#include <algorithm>
#include <bit>
#include <climits>

namespace hwfacts::shuffle {

static constexpr std::string_view Split = "split", Merge = "merge",
                                  Transpose = "transpose";

/// In the order of the enumeration.
static constexpr std::array<std::string_view, 4> PlacementNames = {
    "registers", "array", "pointers", "rows"};

static bool isLetter(char C) { return toLower(C) >= 'a' && toLower(C) <= 'z'; }
static bool isDigit(char C) { return C >= '0' && C <= '9'; }
static bool isBlank(char C) {
  return C == ' ' || C == '\t' || C == '\r' || C == '\n';
}

/// \p Text in quotes, cut short and with nothing that a terminal would act on.
static std::string quote(std::string_view Text) {
  constexpr size_t MaxShown = 32;
  std::string Quoted = "'";
  for (unsigned char C : Text.substr(0, MaxShown)) {
    if (C >= ' ' && C <= '~')
      Quoted += C;
    else
      append(Quoted, "\\x", "0123456789abcdef"[C / 16],
             "0123456789abcdef"[C % 16]);
  }
  return Quoted + (Text.size() > MaxShown ? "...'" : "'");
}

/// A number too large to hold is read as the largest.
static std::optional<int> parseNumber(std::string_view Word) {
  int Number = INT_MAX;
  const char *Begin = Word.data(), *End = Begin + Word.size();
  if (Word.empty() || !isDigit(Word[0]) ||
      std::from_chars(Begin, End, Number).ptr != End)
    return std::nullopt;
  return Number;
}

/// A constant lane is in hexadecimal, so that it cannot be taken for an index.
static std::optional<uint64_t> parseLiteral(std::string_view Word) {
  uint64_t Number = 0;
  const char *Begin = Word.data(), *End = Begin + Word.size();
  if (Word.size() <= 2 || !isSameName(Word.substr(0, 2), "0x"))
    return std::nullopt;
  auto [Stop, Error] = std::from_chars(Begin + 2, End, Number, 16);
  return Stop == End && Error == std::errc() ? std::optional(Number)
                                             : std::nullopt;
}

static std::optional<int> parseLane(std::string_view Word) {
  if (std::optional<int> Index = parseNumber(Word))
    return Index;
  for (std::string_view Name : {"u", "-1", "undef", "poison"})
    if (isSameName(Word, Name))
      return Shuffle::Undefined;
  if (isSameName(Word, "z"))
    return Shuffle::Zero;
  if (parseLiteral(Word))
    return Shuffle::Literal;
  return std::nullopt;
}

/// \p Text as `quote` shows it, without the quotes.
static std::string show(std::string_view Text) {
  std::string Quoted = quote(Text);
  return Quoted.substr(1, Quoted.size() - 2);
}

std::string_view getName(Placement Of) { return PlacementNames[size_t(Of)]; }

Result<Placement> parsePlacement(std::string_view Name) {
  for (size_t I = 0; I != PlacementNames.size(); ++I)
    if (isSameName(Name, PlacementNames[I]))
      return Placement(I);
  return Failure{"expected registers, array, pointers or rows, found " +
                 quote(Name)};
}

std::optional<Failure> findNameFault(std::string_view Name) {
  constexpr size_t MaxLetters = 1024;
  if (Name.empty() || isDigit(Name[0]) ||
      !std::ranges::all_of(
          Name, [](char C) { return isLetter(C) || isDigit(C) || C == '_'; }))
    return Failure{
        quote(Name) +
        " is no name: use letters, '_' and, after the first, digits"};
  if (Name.size() > MaxLetters)
    return Failure{concat("the name ", quote(Name), " has more than ",
                          MaxLetters, " letters")};
  return std::nullopt;
}

static std::string nameElement(const Scalar &Element, bool IsUnsigned) {
  return IsUnsigned ? concat('u', Element.Name.substr(1))
                    : std::string(Element.Name);
}

std::string TypedShuffle::getElementName() const {
  return nameElement(*Type->Element, IsUnsigned);
}

std::string TypedShuffle::getTypeName() const {
  return concat('v', Wanted.Lanes, getElementName());
}

namespace {
class Scanner {
public:
  explicit Scanner(std::string_view Line) : Rest(Line) { skipBlanks(); }

  /// Whether nothing is left but a comment.
  bool isAtEnd() const { return Rest.empty() || Rest[0] == '#'; }
  /// Whether nothing is left but a comment, or a note after a tab.
  bool canEnd() const { return isAtEnd() || (AfterTab && !isAtMask()); }
  /// Whether `from=` or `to=` comes next, and does not just start a note.
  bool isAtPlacement() const {
    Scanner Ahead = *this;
    std::string_view Key = Ahead.takeWord();
    return (isSameName(Key, "from") || isSameName(Key, "to")) &&
           Ahead.take('=') && (!AfterTab || parsePlacement(Ahead.takeWord()));
  }
  bool canEndMasks() const { return canEnd() || isAtPlacement(); }
  std::string describeNext() const {
    return isAtEnd() ? "nothing" : quote(Rest);
  }

  std::string_view peekWord() const {
    auto EndsWord = [](char C) {
      return C == ',' || C == ';' || C == ':' || C == '=' || C == '#' ||
             isBlank(C);
    };
    return {Rest.begin(), std::ranges::find_if(Rest, EndsWord)};
  }

  std::string_view takeWord() {
    std::string_view Word = peekWord();
    Rest.remove_prefix(Word.size());
    skipBlanks();
    return Word;
  }

  bool take(char Mark) {
    if (!Rest.starts_with(Mark))
      return false;
    Rest.remove_prefix(1);
    skipBlanks();
    return true;
  }

private:
  /// Whether a list of lanes comes next, though the first may be mistyped.
  bool isAtMask() const {
    Scanner Ahead = *this;
    Ahead.takeWord();
    return Ahead.take(',') && parseLane(Ahead.takeWord());
  }

  void skipBlanks() {
    for (AfterTab = false; !Rest.empty() && isBlank(Rest[0]);
         Rest.remove_prefix(1))
      AfterTab |= Rest[0] == '\t';
  }

  std::string_view Rest;
  bool AfterTab = false;
};
} // namespace

static std::string listWidths(const Target &For) {
  std::string Widths;
  for (unsigned Bits : For.getWidths())
    append(Widths, Widths.empty() ? "" : " or ", Bits);
  return Widths.empty() ? "the target has no vector registers"
                        : "the target's registers have " + Widths;
}

static Failure failForWidth(std::string_view Name, uint64_t Bits,
                            const Target &For) {
  return {concat(quote(Name), " has ", Bits, " bits, but ", listWidths(For))};
}

/// A shuffle of the type \p Name, as yet with no indices.
static Result<TypedShuffle> parseAnyType(std::string_view Name,
                                         const Target &For) {
  size_t Digits =
      std::min(Name.find_first_not_of("0123456789", 1), Name.size());
  std::optional<int> Lanes;
  if (!Name.empty() && toLower(Name[0]) == 'v')
    Lanes = parseNumber(Name.substr(1, Digits - 1));
  if (Lanes < 1 || Lanes == INT_MAX)
    return Failure{"expected a vector type such as v4f32, found " +
                   quote(Name)};
  std::string_view Wanted = Name.substr(Digits);
  uint64_t Bits = 0;
  // From the narrowest register.
  for (const VectorType &Type : For.ISA->Types) {
    const Scalar &Element = *Type.Element;
    bool IsUnsigned =
        !Element.IsFloat && isSameName(nameElement(Element, true), Wanted);
    if (!IsUnsigned && !isSameName(Element.Name, Wanted))
      continue;
    if (*Lanes <= Type.Lanes && For.hasAll(Type.Registers->Requires)) {
      TypedShuffle Read{&Type, makeShuffle(Type, {}), IsUnsigned};
      Read.Wanted.Lanes = *Lanes;
      return Read;
    }
    Bits = uint64_t(*Lanes) * Element.StorageBits;
  }
  if (Bits)
    return failForWidth(Name, Bits, For);
  std::vector<std::string_view> Elements;
  for (const VectorType &Type : For.ISA->Types)
    Elements.push_back(Type.Element->Name);
  return unknownName("element type", show(Wanted), Elements);
}

Result<const VectorType *> parseType(std::string_view Name, const Target &For) {
  Result<TypedShuffle> Read = parseAnyType(Name, For);
  if (!Read)
    return Read.failure();
  if (Read->Wanted.Lanes != Read->Type->Lanes)
    return failForWidth(Name, Read->Wanted.getBits(), For);
  return Read->Type;
}

static Result<Shuffle> parsePattern(Scanner &In, const VectorType &Type) {
  std::string_view Name = In.takeWord();
  if (isSameName(Name, Transpose)) {
    if (Type.Lanes > MaxRegisters)
      return Failure{concat("a transpose of ", Type.Name, " takes ", Type.Lanes,
                            " registers; the limit is ", MaxRegisters)};
    return makeTranspose(Type);
  }
  bool IsSplit = isSameName(Name, Split);
  if (!IsSplit && !isSameName(Name, Merge))
    return unknownName("pattern", Name, std::array{Split, Merge, Transpose});
  std::optional<int> Channels;
  if (In.take(':'))
    Channels = parseNumber(In.takeWord());
  if (Channels < 1 || Channels > int(MaxRegisters))
    return Failure{concat(quote(Name), " needs from 1 to ", MaxRegisters,
                          " channels, as in ", Name, ":3")};
  return (IsSplit ? makeSplit : makeMerge)(Type, *Channels);
}

static Result<Shuffle> parseMasks(Scanner &In, const VectorType &Type,
                                  bool IsBigEndian) {
  std::vector<int> Indices;
  Indices.reserve(Type.Lanes);
  std::vector<std::pair<size_t, uint64_t>> Literals;
  // So that a mistyped index is caught, only a `;` admits a third source.
  unsigned Sources = 2;
  int Highest = -1;
  std::string_view HighestWord;
  for (unsigned Mask = 1;; ++Mask) {
    if (Mask > MaxRegisters)
      return Failure{concat("more than ", MaxRegisters, " masks")};
    size_t Lanes = 0;
    do {
      std::string_view Word = In.takeWord();
      std::optional<int> Index = parseLane(Word);
      if (!Index)
        return Failure{concat("expected an index, 'u' or 'z' for lane ", Lanes,
                              Mask > 1 ? concat(" of mask ", Mask) : "",
                              ", found ",
                              Word.empty() ? In.describeNext() : quote(Word))};
      if (*Index == Shuffle::Literal) {
        uint64_t Number = *parseLiteral(Word);
        if (unsigned(std::bit_width(Number)) > Type.Element->StorageBits)
          return Failure{concat("the constant ", quote(Word),
                                " does not fit a lane of ", Type.Name)};
        Literals.emplace_back(Indices.size(), Number);
      }
      if (*Index > Highest) {
        Highest = *Index;
        HighestWord = Word;
      }
      if (++Lanes <= Type.Lanes)
        Indices.push_back(*Index);
    } while (In.take(','));
    bool HasSemicolon = In.take(';');
    if (!HasSemicolon && !In.canEndMasks())
      return Failure{"expected ',' or ';', found " + In.describeNext()};
    if (Lanes != Type.Lanes)
      return Failure{
          concat(Type.Name, " has ", Type.Lanes, " lanes, but ",
                 Mask > 1 || HasSemicolon ? concat("mask ", Mask) : "the mask",
                 " has ", Lanes)};
    if (HasSemicolon)
      Sources = MaxRegisters;
    if (!HasSemicolon || (In.canEndMasks() && !parseLane(In.peekWord())))
      break;
  }
  if (Highest >= int(Sources * Type.Lanes))
    return Failure{concat("index ", quote(HighestWord),
                          " is out of range: ", Sources, " sources of ",
                          Type.Name, " end at ", Sources * Type.Lanes - 1,
                          Highest < int(MaxRegisters * Type.Lanes)
                              ? "; to read more sources, end the mask with ';'"
                              : "")};
  Shuffle Read = makeShuffle(Type, std::move(Indices));
  Read.IsBigEndian = IsBigEndian;
  for (auto [Position, Number] : Literals)
    Read.setLiteral(Position, Number);
  return Read;
}

bool holdsShuffle(std::string_view Line) { return !Scanner(Line).isAtEnd(); }

static std::optional<Failure> parsePlacements(Scanner &In, TypedShuffle &Into) {
  while (In.isAtPlacement()) {
    std::string_view Key = In.takeWord();
    std::optional<Placement> &Side =
        isSameName(Key, "from") ? Into.From : Into.To;
    In.take('=');
    Result<Placement> Read = parsePlacement(In.takeWord());
    if (!Read)
      return Read.failure();
    if (std::exchange(Side, *Read))
      return Failure{quote(Key) + " is given twice"};
  }
  return std::nullopt;
}

Result<TypedShuffle> parseShuffle(std::string_view Line, const Target &For) {
  Scanner In(Line);
  std::string_view Name, TypeName = In.takeWord();
  if (In.take(':')) {
    Name = std::exchange(TypeName, In.takeWord());
    if (std::optional<Failure> Fault = findNameFault(Name))
      return *Fault;
  }
  Result<TypedShuffle> Asked = parseAnyType(TypeName, For);
  if (!Asked)
    return Asked;
  Asked->Name = Name;
  std::string Spelled = Asked->getTypeName();
  VectorType Type = *Asked->Type;
  Type.Name = Spelled;
  Type.Lanes = Asked->Wanted.Lanes;
  if (In.isAtEnd())
    return Failure{"expected a mask or a pattern after " + Spelled};
  std::string_view First = In.peekWord();
  bool IsPattern = First.size() > 1 && !parseLane(First) &&
                   std::ranges::all_of(First, isLetter);
  Result<Shuffle> Read = IsPattern ? parsePattern(In, Type)
                                   : parseMasks(In, Type, For.ISA->IsBigEndian);
  if (!Read)
    return Read.failure();
  Asked->Wanted = std::move(*Read);
  if (std::optional<Failure> Failed = parsePlacements(In, *Asked))
    return *Failed;
  if (!In.canEnd())
    return Failure{"unexpected " + In.describeNext() + " after the " +
                   (IsPattern ? "pattern" : "masks")};
  return Asked;
}

void printMasks(std::string &Out, const Shuffle &Wanted) {
  size_t MaxDigits = Wanted.Literals.empty() ? 10 : 18,
         Size = Wanted.ElementBits / 8;
  appendInPlace(Out, Wanted.Indices.size() * (MaxDigits + 1), [&](char *At) {
    unsigned Lane = 0;
    for (const int &Index : Wanted.Indices) {
      if (Index >= 0) {
        At = std::to_chars(At, At + MaxDigits, Index).ptr;
      } else if (Index == Shuffle::Literal) {
        size_t First = (&Index - Wanted.Indices.data()) * Size;
        uint64_t Number = 0;
        for (size_t I = 0; I != Size; ++I)
          Number =
              Number << 8 |
              Wanted.Literals[First + (Wanted.IsBigEndian ? I : Size - 1 - I)];
        At = std::copy_n("0x", 2, At);
        At = std::to_chars(At, At + MaxDigits - 2, Number, 16).ptr;
      } else {
        *At++ = Index == Shuffle::Zero ? 'z' : 'u';
      }
      if (++Lane == Wanted.Lanes)
        Lane = 0;
      *At++ = Lane ? ',' : ';';
    }
    return At;
  });
  if (Wanted.getNumResults() > 1 || Wanted.getNumSources() <= 2)
    Out.pop_back();
}

void printShuffle(std::string &Out, const TypedShuffle &Asked) {
  append(Out, Asked.Name, Asked.Name.empty() ? "" : ": ", Asked.getTypeName(),
         ' ');
  printMasks(Out, Asked.Wanted);
  if (Asked.From)
    append(Out, " from=", getName(*Asked.From));
  if (Asked.To)
    append(Out, " to=", getName(*Asked.To));
}

} // namespace hwfacts::shuffle
