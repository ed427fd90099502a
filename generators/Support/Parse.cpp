// Runs TableGen's parser on files as people save them.

#include "Support/Parse.h"
#include "Support/Declaration.h"
#include "Support/Guard.h"
#include "Support/Hints.h"
#include "Support/SourceFiles.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"
#include <set>

using namespace llvm;

namespace hwfacts::gen {

constexpr unsigned MaxParserMiB = 1024;
constexpr StringLiteral CommandLine = "<command line>";

/// The parser takes one buffer and no macros, so a buffer stands for them all.
static std::string spellCommandLine(const ParseOptions &Options) {
  std::string Text;
  for (const std::string &Macro : Options.Macros)
    Text += "#define " + Macro + '\n';
  for (StringRef File : Options.Files) {
    Text += "include \"";
    for (char C : File) {
      if (C == '"' || C == '\\')
        Text += '\\';
      Text += C;
    }
    // A record left open fails at this statement, not in the next file.
    Text += "\"\nif 0 then {}\n";
  }
  return Text;
}

/// The last of the command line's files that the parser has opened, or null.
static const MemoryBuffer *getCurrentInput() {
  for (unsigned ID = SrcMgr.getNumBuffers(); ID > 1; --ID)
    if (getFileAt(SrcMgr.getParentIncludeLoc(ID))->getBufferIdentifier() ==
        CommandLine)
      return SrcMgr.getMemoryBuffer(ID);
  return nullptr;
}

static void printDiagnostic(const SMDiagnostic &Diagnostic, void *) {
  if (Diagnostic.getFilename() == CommandLine &&
      Diagnostic.getLineContents().starts_with("if")) {
    StringRef Text = getCurrentInput()->getBuffer().rtrim();
    PrintFatalError(
        SMLoc::getFromPointer(Text.end()),
        "the file ends in mid-statement; add the missing '}' or ';'");
  }
  restoreNames(Diagnostic).print(nullptr, errs());
}

/// The parser does not tell where it is, so this is the nearest known place.
static const Record *findLastNamed(const RecordKeeper &Records) {
  const Record *Last = nullptr;
  for (const auto *Group : {&Records.getClasses(), &Records.getDefs()})
    for (const auto &Each : make_second_range(*Group))
      if (!Each->isAnonymous() && (!Last || Each->getID() > Last->getID()))
        Last = Each.get();
  return Last;
}

/// Allocates nothing, which rules out the source manager's own printing.
static void reportRunaway(Resource Exhausted, const ParseOptions &Options,
                          const RecordKeeper &Records) {
  raw_ostream &OS = errs();
  OS << "error: TableGen ";
  switch (Exhausted) {
  case Resource::Stack:
    OS << "ran out of stack";
    break;
  case Resource::Memory:
    OS << "needs more than " << MaxParserMiB << " MiB";
    break;
  case Resource::Time:
    OS << "needs more than --max-seconds=" << Options.MaxSeconds;
    break;
  }
  if (const MemoryBuffer *Input = getCurrentInput())
    OS << " in '" << Input->getBufferIdentifier() << "'";
  OS << "; the likely cause is "
     << (Exhausted == Resource::Stack
             ? "a file that includes itself, a class that instantiates itself "
               "without end, or operators nested thousands deep\n"
             : "a huge 'foreach' range, list or 'bits' width, or a class or a "
               "file that uses itself without end\n");

  const Record *Last = findLastNamed(Records);
  if (!Last)
    return;
  SMLoc Place = Last->getLoc().back();
  if (const MemoryBuffer *File = getFileAt(Place))
    OS << File->getBufferIdentifier() << ':'
       << getTextBefore(Place).count('\n') + 1 << ": note: it got as far as '"
       << Last->getName() << "'; look there and at what follows\n";
}

namespace {
/// Reads the files, and again after each clash with a shipped name.
class Parser {
public:
  Parser(const ParseOptions &Options, std::vector<std::string> Folders)
      : Options(Options), Folders(std::move(Folders)) {}

  std::unique_ptr<RecordKeeper> run();

private:
  /// Returns whether the files have parsed.
  bool attempt();
  void handle(const SMDiagnostic &Diagnostic);

  const ParseOptions &Options;
  std::vector<std::string> Folders;
  NamesSetAside Names;
  IntrusiveRefCntPtr<vfs::FileSystem> Files = createSourceFileSystem(Names);
  std::unique_ptr<RecordKeeper> Records;
  bool MustRepeat = false;
  bool HasFailed = false;
  /// Whether the parser has been stopped, so that what it says is noise.
  bool IsStopped = false;
  /// The diagnostics of this attempt so far, and the most of any attempt.
  unsigned Seen = 0, Printed = 0;
};
} // namespace

/// The parser goes on after a field of the wrong type, and may crash on what is
/// left of it. It has no way to be stopped but to run out of text.
static void stopParserAt(SMLoc Place) {
  // Each buffer is a copy that was made for this attempt.
  std::fill(const_cast<char *>(Place.getPointer()),
            const_cast<char *>(getFileAt(Place)->getBufferEnd()), ' ');
}

void Parser::handle(const SMDiagnostic &Diagnostic) {
  bool IsError = Diagnostic.getKind() == SourceMgr::DK_Error;
  if (!MustRepeat && !HasFailed && IsError &&
      Names.resolve(Diagnostic, *Records)) {
    MustRepeat = IsStopped = true;
    stopParserAt(Diagnostic.getLoc());
  }
  if (IsStopped || ++Seen <= Printed)
    return;
  Printed = Seen;
  HasFailed |= IsError;
  printDiagnostic(Diagnostic, nullptr);
  printHint(restoreNames(Diagnostic), *Records);
  if (IsError && Diagnostic.getMessage().starts_with("Field '")) {
    IsStopped = true;
    stopParserAt(Diagnostic.getLoc());
  }
}

bool Parser::attempt() {
  MustRepeat = IsStopped = false;
  Seen = ErrorsPrinted = 0;
  Records = std::make_unique<RecordKeeper>();
  SourceMgr Sources(Files);
  Sources.setIncludeDirs(Folders);
  Sources.setDiagHandler(
      [](const SMDiagnostic &Diagnostic, void *Self) {
        static_cast<Parser *>(Self)->handle(Diagnostic);
      },
      this);
  Sources.AddNewSourceBuffer(
      MemoryBuffer::getMemBufferCopy(spellCommandLine(Options), CommandLine),
      SMLoc());
  bool Failed = false;
  runGuarded(
      {.MiB = MaxParserMiB, .Seconds = Options.MaxSeconds},
      [&] { Failed = TableGenParseFile(Sources, *Records); },
      [&](Resource Exhausted) { reportRunaway(Exhausted, Options, *Records); });
  if (!Failed)
    SrcMgr = std::move(Sources);
  SrcMgr.setDiagHandler(printDiagnostic);
  return !Failed && !ErrorsPrinted;
}

std::unique_ptr<RecordKeeper> Parser::run() {
  while (!attempt())
    if (!MustRepeat)
      return nullptr;
  restoreNames(*Records);
  return std::move(Records);
}

std::unique_ptr<RecordKeeper> parseRecords(const ParseOptions &Options) {
  std::vector<std::string> Folders = Options.IncludeDirs;
  bool IsReadable = true;
  for (StringRef File : Options.Files) {
    // The search for includes would hide the cause, or find another file.
    sys::fs::file_status Status;
    std::error_code Cause = sys::fs::status(File, Status);
    if (!Cause && is_directory(Status))
      Cause = std::make_error_code(std::errc::is_a_directory);
    if (Cause && File != "-") {
      PrintError("cannot read '" + File + "': " + Cause.message());
      IsReadable = false;
    }
    Folders.emplace_back(sys::path::parent_path(File));
  }
  return IsReadable ? Parser(Options, std::move(Folders)).run() : nullptr;
}

std::vector<std::string> getFilesRead() {
  std::set<std::string> Files;
  for (unsigned ID = 1; ID <= SrcMgr.getNumBuffers(); ++ID) {
    SmallString<128> Path = SrcMgr.getMemoryBuffer(ID)->getBufferIdentifier();
    if (sys::fs::is_regular_file(Path) && !sys::fs::make_absolute(Path))
      Files.emplace(Path);
  }
  return {Files.begin(), Files.end()};
}

} // namespace hwfacts::gen
