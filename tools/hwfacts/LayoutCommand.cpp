// hwfacts layout: draws and checks the blocks of SPIR-V binaries, or writes the
// host's structs for them.

#include "Command.h"
#include "LayoutReport.h"
#include "hwfacts/HostStructs/Emit.h"
#include "hwfacts/SPIRVBinary/Conflicts.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"
#include <deque>

using namespace llvm;
using namespace hwfacts;
using namespace hwfacts::layout;
using namespace hwfacts::tool;

static Error run(raw_ostream &OS);

static Command LayoutCommand(
    "layout",
    "Draw or check the blocks of SPIR-V binaries, or write structs for them",
    run);

namespace {
enum class Format { Text, JSON, C, Rust };
} // namespace

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("FILE..."), cl::sub(LayoutCommand));
static cl::opt<std::string>
    RuleName("rule",
             cl::desc("Fail unless every block is legal under this rule"),
             cl::value_desc("name"), cl::sub(LayoutCommand));
static cl::opt<Format> Emit(
    "emit", cl::desc("What to print"), cl::init(Format::Text),
    cl::values(clEnumValN(Format::Text, "text", "A table for each block"),
               clEnumValN(Format::JSON, "json", "The same facts as JSON"),
               clEnumValN(Format::C, "c", "Matching structs for C and C++"),
               clEnumValN(Format::Rust, "rust", "Matching structs for Rust")),
    cl::sub(LayoutCommand));
static cl::opt<Language> Source(
    "language", cl::desc("How to spell types, if not as each file says"),
    cl::values(clEnumValN(Language::GLSL, "glsl", "vec3[2]"),
               clEnumValN(Language::HLSL, "hlsl", "float3[2], also for Slang"),
               clEnumValN(Language::WGSL, "wgsl", "array<vec3<f32>, 2>"),
               clEnumValN(Language::OpenCLC, "opencl", "float3[2]"),
               clEnumValN(Language::SPIRV, "spirv",
                          "array<2 x vector<3 x f32>>")),
    cl::sub(LayoutCommand));
static cl::opt<bool> AllowConflicts(
    "allow-conflicts",
    cl::desc("Only warn when two files differ at one set and binding"),
    cl::sub(LayoutCommand));

/// Stops just past the limit, since a pipe or a device may never end.
static Expected<std::string> readInput(StringRef Path) {
  Expected<sys::fs::file_t> File = Path == "-"
                                       ? sys::fs::getStdinHandle()
                                       : sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  std::string Bytes;
  char Chunk[1 << 16];
  while (Bytes.size() <= MaxBinaryBytes) {
    Expected<size_t> Read = sys::fs::readNativeFile(*File, Chunk);
    if (!Read)
      return Read.takeError();
    if (!*Read)
      break;
    Bytes.append(Chunk, *Read);
  }
  if (std::error_code Cause = sys::fs::closeFile(*File))
    return errorCodeToError(Cause);
  return Bytes;
}

static std::string placeInFile(StringRef Path, const std::string &Cause) {
  return Path.str() + ": " + makePrintable(Cause);
}

static Result<Binary> readModule(StringRef Path) {
  Expected<std::string> Bytes = readInput(Path);
  if (!Bytes)
    return Failure{toString(Bytes.takeError())};
  Result<Binary> Module = readBinary(*Bytes);
  if (Module && Source.getNumOccurrences())
    Module->Source = Source;
  return Module;
}

static bool isDrawn() { return Emit == Format::Text || Emit == Format::JSON; }

/// Only the verdicts are kept, since the layouts would be most of the memory.
static void findLegalRules(MutableArrayRef<BlockReport> Reports) {
  for (const Rule &Tried : getRules()) {
    BlockEngine Layouts(Missing::Fault);
    for (BlockReport &Report : Reports)
      if (const Block &Found = *Report.Block;
          Found.IsExplicit && isLegal(Found, Layouts.get(Found, &Tried)))
        Report.Rules.push_back(Tried.Name);
  }
}

namespace {
/// The blocks of all the files, or else what is wrong with them.
class Survey {
public:
  explicit Survey(const Rule *Asked) : Asked(Asked) {}

  void addFile(StringRef Path);

  std::vector<BlockReport> Reports;
  std::vector<std::string> Problems;

private:
  void addBlock(StringRef Path, const Binary &Module, const BinaryBlock &Found);

  const Rule *Asked;
  std::deque<Binary> Modules;
  BlockEngine Layouts{Missing::Fault};
};
} // namespace

void Survey::addFile(StringRef Path) {
  Result<Binary> Read = readModule(Path);
  if (!Read) {
    Problems.push_back(placeInFile(Path, Read.failure().Message));
    return;
  }
  const Binary &Module = Modules.emplace_back(std::move(*Read));
  size_t Enough = Problems.size() + MaxProblems, Earlier = Reports.size();
  for (const BinaryBlock &Found : Module.Blocks)
    if (Problems.size() < Enough)
      addBlock(Path, Module, Found);
  if (isDrawn())
    findLegalRules(MutableArrayRef(Reports).drop_front(Earlier));
}

void Survey::addBlock(StringRef Path, const Binary &Module,
                      const BinaryBlock &Found) {
  const Rule *By = Asked || Found.IsExplicit ? Asked : Found.DefaultRule;
  const Layout &L = Layouts.get(Found, By);
  // They have no struct, and the rule that they follow is not known.
  if (Found.isBareMatrices() && !isDrawn() && !Asked)
    return;
  // With no rule to meet, an illegal layout is drawn if it can be.
  if (Asked || !isDrawn() || !L.isPlaced())
    for (const std::string &Problem : findProblems(Found, L))
      Problems.push_back(
          placeInFile(Path, "block " + getDisplayName(*Found.Of) +
                                (By ? " under " + std::string(By->Name) : "") +
                                ": " + Problem));
  if (!Problems.empty())
    return;
  Reports.push_back(
      {{Path, &Module, &Found, &layOutAsWritten(Module, Found, By, Layouts)},
       &L});
}

static Error failWithAll(ArrayRef<std::string> Problems) {
  Error Failed = Error::success();
  for (const std::string &Problem : Problems)
    Failed = joinErrors(std::move(Failed), createStringError(Problem));
  return Failed;
}

static Error reportConflicts(ArrayRef<FileBlock> Blocks) {
  std::vector<std::string> Messages;
  for (const Conflict &Found : findConflicts(Blocks))
    Messages.push_back(placeInFile(Found.File, Found.Message));
  if (AllowConflicts || Messages.empty()) {
    for (const std::string &Message : Messages)
      WithColor::warning(errs(), "hwfacts") << Message << '\n';
    return Error::success();
  }
  Messages.back() +=
      "\n  if these files share no descriptor set, pass --allow-conflicts";
  return failWithAll(Messages);
}

static Error run(raw_ostream &OS) {
  Result<const Rule *> Asked = parseRule(RuleName);
  if (!Asked)
    return toError(Asked.failure());
  Survey Files(*Asked);
  for (const std::string &Path : Paths)
    Files.addFile(Path);
  if (Error Failed = failWithAll(Files.Problems))
    return Failed;
  std::vector<FileBlock> Blocks(Files.Reports.begin(), Files.Reports.end());
  if (Error Failed = reportConflicts(Blocks))
    return Failed;

  if (Emit == Format::Text) {
    printLayoutText(Files.Reports, /*NameFiles=*/Paths.size() > 1, OS);
  } else if (Emit == Format::JSON) {
    printLayoutJSON(Files.Reports, OS);
  } else {
    Result<host::StructList> Structs = host::mirrorBlocks(Blocks);
    if (!Structs)
      return createStringError(makePrintable(Structs.failure().Message));
    OS << (Emit == Format::C ? host::emitC : host::emitRust)(*Structs);
  }
  return Error::success();
}
