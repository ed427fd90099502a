// A file of shuffles, one a line.

#include "hwfacts/ShuffleText/Batch.h"
#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Patterns.h"
#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>

namespace hwfacts::shuffle {

static constexpr size_t MaxPacked = 1 << 20;
static constexpr std::string_view ByteOrderMark = "\xef\xbb\xbf";

static std::string describeErrno() {
  return std::generic_category().message(errno);
}

static Failure failInOverflow() {
  return {"cannot keep the batch in a temporary file: " + describeErrno()};
}

namespace {
/// Lines end at LF, CR LF or CR.
class LineReader {
public:
  explicit LineReader(std::FILE *File) : File(File) {}

  /// None at the end. A line past the limit may be cut, but stays past it.
  std::optional<std::string_view> next() {
    do {
      if (AfterReturn && Start != Buffer.size()) {
        Start += Buffer[Start] == '\n';
        AfterReturn = false;
      }
      std::string_view Rest = std::string_view(Buffer).substr(Start);
      std::string_view Line = Rest.substr(0, Rest.find('\n'));
      Line = Line.substr(0, Line.find('\r'));
      if (Line.size() != Rest.size()) {
        AfterReturn = Rest[Line.size()] == '\r';
        Start += Line.size() + 1;
        return Line;
      }
    } while (Buffer.size() - Start <= MaxLineBytes && refill());
    if (Start == Buffer.size())
      return std::nullopt;
    return std::string_view(Buffer).substr(std::exchange(Start, Buffer.size()));
  }

private:
  bool refill() {
    constexpr size_t ChunkBytes = 1 << 14;
    Buffer.erase(0, std::exchange(Start, 0));
    size_t Kept = Buffer.size();
    Buffer.resize(Kept + ChunkBytes);
    Buffer.resize(Kept + std::fread(&Buffer[Kept], 1, ChunkBytes, File));
    return Buffer.size() != Kept;
  }

  std::FILE *File;
  std::string Buffer;
  size_t Start = 0;
  bool AfterReturn = false;
};
} // namespace

using PackedLine = std::array<int16_t, sizeof(size_t) / sizeof(int16_t)>;

namespace {
/// The words that start a packed shuffle.
enum HeaderWord : uint8_t {
  TypeWord,
  LanesWord,
  UnsignedWord,
  FromWord,
  ToWord,
  NumIndicesWord,
  NumLiteralsWord,
  NameSizeWord,
  LineWords,
  HeaderWords = LineWords + std::tuple_size_v<PackedLine>
};
} // namespace

static int pack(std::optional<Placement> Side) {
  return Side ? int(*Side) : -1;
}
static std::optional<Placement> unpack(int Word) {
  return Word < 0 ? std::nullopt : std::optional(Placement(Word));
}

std::optional<Failure> Batch::add(const TypedShuffle &Asked) {
  const std::vector<int> &Indices = Asked.Wanted.Indices;
  const Constant &Literals = Asked.Wanted.Literals;
  if (size_t Size = Packed.size(); Size + HeaderWords + Indices.size() +
                                       Literals.size() + Asked.Name.size() >
                                   MaxPacked) {
    if (!Overflow)
      Overflow.reset(std::tmpfile());
    if (!Overflow || std::fwrite(&Size, sizeof Size, 1, Overflow.get()) != 1 ||
        std::fwrite(Packed.data(), sizeof Packed[0], Size, Overflow.get()) !=
            Size ||
        std::fflush(Overflow.get()))
      return failInOverflow();
    Packed.clear();
  }
  Packed.push_back(Asked.Type - ISA->Types.data());
  Packed.push_back(Asked.Wanted.Lanes);
  Packed.push_back(Asked.IsUnsigned);
  Packed.push_back(pack(Asked.From));
  Packed.push_back(pack(Asked.To));
  Packed.push_back(Indices.size());
  Packed.push_back(Literals.size());
  Packed.push_back(Asked.Name.size());
  std::ranges::copy(std::bit_cast<PackedLine>(Asked.Line),
                    std::back_inserter(Packed));
  Packed.insert(Packed.end(), Indices.begin(), Indices.end());
  Packed.insert(Packed.end(), Literals.begin(), Literals.end());
  Packed.insert(Packed.end(), Asked.Name.begin(), Asked.Name.end());
  return std::nullopt;
}

Result<Batch> Batch::read(std::FILE *File, std::string_view Name,
                          const Target &For, const Visitor &Check) {
  Batch Read(*For.ISA);
  LineReader Lines(File);
  for (size_t Number = 1; std::optional<std::string_view> Line = Lines.next();
       ++Number) {
    auto Fail = [&](std::string_view Why) {
      return Failure{concat(Name, ':', Number, ": ", Why)};
    };
    if (Line->size() > MaxLineBytes)
      return Fail(concat("the line is longer than ", MaxLineBytes, " bytes"));
    if (Line->starts_with("\xff\xfe") || Line->starts_with("\xfe\xff"))
      return Fail("the file is in UTF-16; save it as UTF-8");
    // Files that were joined may have one on any line.
    if (Line->starts_with(ByteOrderMark))
      Line->remove_prefix(ByteOrderMark.size());
    if (!holdsShuffle(*Line))
      continue;
    Result<TypedShuffle> Parsed = parseShuffle(*Line, For);
    if (!Parsed)
      return Fail(Parsed.failure().Message);
    Parsed->Line = Number;
    if (std::optional<Failure> Refused = Check ? Check(*Parsed) : std::nullopt)
      return Fail(Refused->Message);
    if (std::optional<Failure> Failed = Read.add(*Parsed))
      return *Failed;
  }
  if (std::ferror(File))
    return Failure{concat(Name, ": ", describeErrno())};
  return Read;
}

std::optional<Failure> Batch::forEach(const Visitor &Use) {
  auto Unpack = [&](std::span<const int16_t> Rest) -> std::optional<Failure> {
    auto Take = [&](size_t Count) {
      return std::exchange(Rest, Rest.subspan(Count)).first(Count);
    };
    while (!Rest.empty()) {
      auto Header = Take(HeaderWords), Indices = Take(Header[NumIndicesWord]),
           Literals = Take(Header[NumLiteralsWord]),
           Name = Take(Header[NameSizeWord]);
      const VectorType &Type = ISA->Types[Header[TypeWord]];
      TypedShuffle Read{&Type,
                        makeShuffle(Type, {Indices.begin(), Indices.end()}),
                        Header[UnsignedWord] != 0,
                        {Name.begin(), Name.end()},
                        unpack(Header[FromWord]),
                        unpack(Header[ToWord])};
      std::memcpy(&Read.Line, &Header[LineWords], sizeof Read.Line);
      Read.Wanted.Lanes = Header[LanesWord];
      Read.Wanted.IsBigEndian = ISA->IsBigEndian;
      Read.Wanted.Literals.assign(Literals.begin(), Literals.end());
      if (std::optional<Failure> Failed = Use(Read))
        return Failed;
    }
    return std::nullopt;
  };

  if (std::FILE *File = Overflow.get()) {
    if (std::fseek(File, 0, SEEK_SET))
      return failInOverflow();
    std::vector<int16_t> Earlier;
    for (size_t Size; std::fread(&Size, sizeof Size, 1, File) == 1;) {
      Earlier.resize(Size);
      if (std::fread(Earlier.data(), sizeof Earlier[0], Size, File) != Size)
        return failInOverflow();
      if (std::optional<Failure> Failed = Unpack(Earlier))
        return Failed;
    }
    if (std::ferror(File))
      return failInOverflow();
  }
  return Unpack(Packed);
}

} // namespace hwfacts::shuffle
