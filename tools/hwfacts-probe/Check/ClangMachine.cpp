// A machine whose program clang builds, for any target that it can link.

#include "Check/Driver.h"
#include "Check/Machine.h"
#include "Support/RecordReader.h"
#include <deque>

using namespace llvm;
using namespace hwfacts::gen;

namespace hwfacts::probe {

static constexpr StringLiteral Declarations = R"(
typedef void Function(const void *Sources, void *Results);
struct Row { Function *Call; const void *Sources, *Wanted, *Masks; long long Words; };
void run(void);
void print(const char *Text, long long Size);
void check(const void *Table, void (*Print)(const char *, long long));
)";

namespace {
class ClangMachine : public Machine {
public:
  ClangMachine(const Architecture &Arch, const Record *Emulator,
               FeatureSet Features)
      : Machine(Arch, Emulator, Features) {}

  bool hasCompiler() const override { return true; }

private:
  Error addCode(const Trial &For, StringRef Code, CodeKind Kind) override;
  Error link(Report &Found) override;
  Expected<Transcript> execute(size_t First, StringRef Variant) override;

  Expected<Transcript> runClang(ArrayRef<std::string> Arguments,
                                StringRef Input) const;
  Expected<Transcript> tryCompiling(StringRef Language, StringRef Text);
  Error compile(StringRef Language, StringRef Text);
  bool dropRefused(StringRef Messages, Report &Found);
  Error compileTables();

  /// For each trial.
  std::vector<std::string> Assembly;
  std::deque<ScratchFile> Objects;
  /// The program that was last linked, and the trial that it starts with.
  std::optional<ScratchFile> Program;
  size_t Start = 0;
};
} // namespace

/// The first error that \p Run reported, if it failed.
static Error toError(Expected<Transcript> Run) {
  if (!Run)
    return Run.takeError();
  if (Run->Fault.empty())
    return Error::success();
  StringRef Message = StringRef(Run->Text).split("error: ").second;
  return createStringError("clang: " + (Message.empty()
                                            ? StringRef(Run->Fault)
                                            : Message.split('\n').first));
}

Expected<Transcript> ClangMachine::runClang(ArrayRef<std::string> Arguments,
                                            StringRef Input) const {
  std::vector<std::string> Command = {HWFACTS_CLANG, "-w", "-O1",
                                      "-ffreestanding", "-fno-pic"};
  append_range(Command, RecordReader(Emulator).getStrings("Flags"));
  append_range(Command, Arguments);
  return runProgram(Command, Input);
}

Expected<Transcript> ClangMachine::tryCompiling(StringRef Language,
                                                StringRef Text) {
  return runClang({"-c", "-x", Language.str(), "-", "-o",
                   Objects.emplace_back("").getPath().str()},
                  Text);
}

Error ClangMachine::compile(StringRef Language, StringRef Text) {
  return toError(tryCompiling(Language, Text));
}

Error ClangMachine::addCode(const Trial &, StringRef Code, CodeKind Kind) {
  if (Kind == CodeKind::Object)
    Objects.emplace_back(Code);
  Assembly.emplace_back(Kind == CodeKind::Object ? "" : Code);
  return Error::success();
}

/// Reports and drops each trial with a line that the assembler's \p Messages
/// refuse. False if there is none.
bool ClangMachine::dropRefused(StringRef Messages, Report &Found) {
  std::map<size_t, StringRef> Errors;
  for (StringRef Message : split(Messages, '\n'))
    if (size_t Line = 0; Message.consume_front("<stdin>:") &&
                         !Message.consumeInteger(10, Line) &&
                         Message.contains("error: "))
      Errors.try_emplace(Line, Message.split("error: ").second);
  size_t Count = Trials.size();
  for (size_t I = 0, First = 1; I != Trials.size();) {
    SmallVector<StringRef> Lines;
    StringRef(Assembly[I]).split(Lines, '\n');
    auto Refused = Errors.lower_bound(First);
    size_t At = Refused == Errors.end() ? Lines.size() : Refused->first - First;
    First += Lines.size();
    if (At >= Lines.size()) {
      ++I;
      continue;
    }
    Found.fail(Trials[I].Def, Trials[I].Name,
               "LLVM cannot assemble '" + Lines[At].trim() +
                   "': " + Refused->second);
    Trials.erase(Trials.begin() + static_cast<ptrdiff_t>(I));
    Assembly.erase(Assembly.begin() + static_cast<ptrdiff_t>(I));
  }
  return Trials.size() != Count;
}

Error ClangMachine::compileTables() {
  std::string Pool, Functions, Rows, Ranges, Callers;
  StringMap<size_t> Offsets;
  auto AddOnce = [&](StringRef Data) {
    auto [Entry, IsNew] = Offsets.try_emplace(Data, Pool.size());
    if (IsNew)
      (Pool += Data)
          .resize(alignTo(Entry->second + Data.size(), shuffle::MaxBytes));
    return Entry->second;
  };
  for (size_t Count = 0; const Trial &Next : Trials) {
    for (const Case &One : Next.Cases) {
      Pattern Right = encode(One.Results);
      Functions += "Function " + One.Function + ";\n";
      Rows += formatv("{{{0}, Pool + {1}, Pool + {2}, Pool + {3}, {4}},\n",
                      One.Function, AddOnce(toStringRef(One.Sources)),
                      AddOnce(Right.Wanted), AddOnce(Right.Masks),
                      Right.Wanted.size() / WordBytes);
    }
    Ranges +=
        formatv("Rows + {0}, Rows + {1},\n", Count, Count + Next.Cases.size());
    Count += Next.Cases.size();
    Callers += Next.Callers;
  }
  ScratchFile Data(Pool);
  return compile(
      "c",
      join_items("\n", Declarations, RecordReader(Emulator).getString("Start"),
                 Functions, Callers,
                 "static _Alignas(64) const unsigned char Pool[] = {",
                 ("#embed \"" + Data.getPath() + "\"\n};").str(),
                 "static const struct Row Rows[] = {", Rows, "};",
                 "const struct Row *const Ranges[] = {", Ranges, "0};"));
}

Error ClangMachine::link(Report &Found) {
  while (true) {
    Expected<Transcript> Run = tryCompiling("assembler", join(Assembly, "\n"));
    if (Run && Run->Fault.empty())
      break;
    Objects.pop_back();
    if (!Run || !dropRefused(Run->Text, Found))
      return toError(std::move(Run));
  }
  if (Trials.empty())
    return Error::success();
  if (Error Failed = compile("ir", Driver))
    return Failed;
  return compileTables();
}

Expected<Transcript> ClangMachine::execute(size_t First, StringRef Variant) {
  if (!Program || Start != First) {
    Start = First;
    std::vector<std::string> Arguments = {
        "-nostdlib",     "-static", "-fuse-ld=lld",
        "-Wl,-e,_start", "-o",      Program.emplace("").getPath().str()};
    for (const ScratchFile &Object : Objects)
      Arguments.push_back(Object.getPath().str());
    append_range(Arguments, ArrayRef<std::string>{"-x", "c", "-"});
    std::string Main = formatv("{0}extern const struct Row *const Ranges[];\n"
                               "void run(void) {{ const void *Table = Ranges + "
                               "{1}; check(&Table, print); }",
                               Declarations, 2 * First);
    if (Error Failed = toError(runClang(Arguments, Main))) {
      Program.reset();
      return Failed;
    }
  }
  return emulate(Program->getPath(), Variant);
}

std::unique_ptr<Machine> makeClangMachine(const Architecture &Arch,
                                          const Record *Emulator,
                                          FeatureSet Features) {
  return std::make_unique<ClangMachine>(Arch, Emulator, Features);
}

} // namespace hwfacts::probe
