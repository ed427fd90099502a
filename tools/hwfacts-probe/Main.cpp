// hwfacts-probe: checks, measures and imports records.

#include "Check/Checks.h"
#include "Prices/Prices.h"
#include "Support/Output.h"
#include "Support/Parse.h"
#include "Support/RecordReader.h"
#include "hwfacts/Support/Suggest.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TargetParser/Host.h"
#include <deque>

using namespace llvm;
using namespace hwfacts;
using namespace hwfacts::probe;

static cl::OptionCategory Category("Probe options");
static cl::SubCommand Check("check", "Run or compile what records claim"),
    Measure("measure",
            "Write this machine's CPU record, with prices from its clock"),
    Import("import", "Write a CPU record from LLVM's tables");
static cl::SubCommandGroup Writers = {&Measure, &Import},
                           Readers = {&Check, &Measure, &Import};

static cl::list<std::string> Inputs(cl::Positional, cl::desc("<file.td>..."),
                                    cl::sub(Readers), cl::cat(Category));
static cl::list<std::string>
    IncludeDirs("I", cl::Prefix, cl::value_desc("folder"),
                cl::desc("Search this folder for included files"),
                cl::sub(Readers), cl::cat(Category));
static cl::list<std::string> Macros("D", cl::Prefix, cl::value_desc("macro"),
                                    cl::desc("Define this macro"),
                                    cl::sub(Readers), cl::cat(Category));

static cl::list<std::string>
    Only("only", cl::CommaSeparated, cl::value_desc("def"),
         cl::desc("Check just the records of these names"), cl::sub(Check),
         cl::cat(Category));
static cl::opt<std::string>
    MachineName("machine", cl::value_desc("name"),
                cl::desc("Run code only on 'host', or on this emulator"),
                cl::sub(Check), cl::cat(Category));
static cl::opt<bool>
    Strict("strict",
           cl::desc("Fail if anything could not be checked, or nothing was"),
           cl::sub(Check), cl::cat(Category));

static cl::opt<std::string>
    CPUName("cpu", cl::Required, cl::value_desc("name"),
            cl::desc("LLVM's name for the CPU, or 'native'"), cl::sub(Import),
            cl::cat(Category));
static cl::opt<std::string> ISAName(
    "isa", cl::value_desc("name"),
    cl::desc("The instruction set, where several have a CPU of that name"),
    cl::sub(Import), cl::cat(Category));
static cl::list<std::string>
    AlsoFeatures("also", cl::CommaSeparated, cl::value_desc("feature"),
                 cl::desc("Price the instructions of these features too"),
                 cl::sub(Import), cl::cat(Category));
static cl::opt<std::string>
    OutputPath("o", cl::init("-"), cl::value_desc("file"),
               cl::desc("Write the record to this file"), cl::sub(Writers),
               cl::cat(Category));
static cl::opt<std::string>
    RecordName("name", cl::value_desc("name"),
               cl::desc("Give the CPU this name, in place of LLVM's"),
               cl::sub(Writers), cl::cat(Category));
static cl::opt<bool> CostsOnly("costs-only",
                               cl::desc("Write the cost model, and no CPU"),
                               cl::sub(Writers), cl::cat(Category));

static cl::opt<unsigned>
    Seconds("seconds", cl::init(25),
            cl::desc("About how long to time for (default 25)"),
            cl::sub(Measure), cl::cat(Category));

using Architectures = std::deque<Architecture>;

static Error makeUnknown(StringRef Kind, StringRef Name,
                         ArrayRef<std::string> Known) {
  std::vector<std::string_view> Names(Known.begin(), Known.end());
  return createStringError(unknownName(Kind, Name, Names).Message);
}

static Expected<bool> check(const Records &Read, const Architectures &All) {
  std::vector<std::string> Names = {"host"};
  for (const Record *Def : Read.getDefs("Emulator"))
    Names.push_back(
        StringRef(gen::RecordReader(Def).getString("Name")).lower());
  if (!MachineName.empty() &&
      !is_contained(Names, StringRef(MachineName).lower()))
    return makeUnknown("machine", MachineName, Names);

  Report Found(Read, Only);
  for (const Architecture &Arch : All) {
    std::vector<std::unique_ptr<Machine>> On =
        Machine::findAll(Read, Arch, MachineName);
    addLaneMapTrials(Arch, checkEncodings(Read, Arch, Found), On, Found);
    addConventionTrials(Arch, On, Found);
    addArithmeticTrials(Arch, Read.getFacts().Arithmetic, On, Found);
    for (const std::unique_ptr<Machine> &Runner : On)
      Runner->run(Found);
    checkCPUs(Arch, Found);
  }
  checkGPUs(Read, Found);
  if (!Found.print(outs()) || ErrorsPrinted)
    return false;
  if (Strict && Found.hasSkipped())
    return createStringError("some claims could not be checked");
  if (Strict && !Found.hasPassed())
    return createStringError("no record makes a claim that can be checked");
  return true;
}

static Expected<CPUDescription> importNamed(const Architectures &All) {
  bool IsNative = StringRef(CPUName).equals_insensitive("native");
  std::string Name =
      IsNative ? sys::getHostCPUName().str() : StringRef(CPUName).lower();
  std::vector<std::string> ISAs, CPUs;
  std::vector<const Architecture *> Knowers;
  for (const Architecture &Arch : All) {
    ISAs.push_back(Arch.Facts.Name);
    if (!Arch.LLVM || (IsNative && !Arch.getHostFeatures()) ||
        (!ISAName.empty() &&
         !StringRef(ISAName).equals_insensitive(Arch.Facts.Name)))
      continue;
    for (const SubtargetSubTypeKV &CPU :
         Arch.LLVM->getGeneric().getAllProcessorDescriptions())
      CPUs.emplace_back(CPU.Key);
    if (Arch.LLVM->getGeneric().isCPUStringValid(Name))
      Knowers.push_back(&Arch);
  }
  if (CPUs.empty() && !ISAName.empty())
    return makeUnknown("instruction set", ISAName, ISAs);
  if (Knowers.empty())
    return makeUnknown("CPU", Name, CPUs);
  if (Knowers.size() > 1)
    return createStringError(
        formatv("both {0} and {1} have a CPU '{2}'; choose with --isa",
                Knowers[0]->Facts.Name, Knowers[1]->Facts.Name, Name));
  std::vector<std::string> Features =
      Knowers[0]->Facts.getFeatureNames(~FeatureSet(0));
  FeatureSet Added = 0;
  for (const std::string &Feature : AlsoFeatures) {
    auto Known = find_if(Features, [&](StringRef Other) {
      return Other.equals_insensitive(Feature);
    });
    if (Known == Features.end())
      return makeUnknown("feature", Feature, Features);
    Added |= FeatureSet(1) << (Known - Features.begin());
  }
  return importCPU(*Knowers[0], Name, Added);
}

static Expected<CPUDescription> measureNative(const Records &Read,
                                              const Architectures &All) {
  for (const Architecture &Arch : All)
    if (Arch.getHostFeatures())
      return measureHost(Read, Arch, Seconds);
  return createStringError("no record describes the instruction set of " +
                           sys::getProcessTriple());
}

/// Refuses at once what would otherwise fail after the work is done.
static Error checkOutputPath() {
  if (OutputPath == "-")
    return Error::success();
  StringRef Folder = sys::path::parent_path(OutputPath), Cause;
  if (sys::fs::is_directory(OutputPath))
    Cause = "it is a folder";
  else if (!Folder.empty() && !sys::fs::is_directory(Folder))
    Cause = "its folder does not exist";
  else if (any_of(Inputs, [](StringRef Input) {
             return sys::fs::equivalent(Input, OutputPath);
           }))
    Cause = "it is one of the inputs";
  return Cause.empty()
             ? Error::success()
             : createStringError("cannot write '" + OutputPath + "': " + Cause);
}

static Expected<bool> write(const Records &Read, const Architectures &All) {
  if (Error Failed = checkOutputPath())
    return Failed;
  if (!json::isUTF8(RecordName) ||
      any_of(RecordName, [](char C) { return isASCII(C) && !isPrint(C); }))
    return createStringError("--name must be one line of text, in UTF-8");
  Expected<CPUDescription> CPU =
      Import ? importNamed(All) : measureNative(Read, All);
  if (!CPU)
    return CPU.takeError();
  if (!ISAName.empty())
    CPU->Command += " --isa=" + CPU->Arch->Facts.Name;
  if (!RecordName.empty())
    CPU->Name = RecordName;
  if (Error Failed = gen::writeFile(OutputPath, writeRecords(*CPU, CostsOnly),
                                    /*OnlyIfChanged=*/false))
    return Failed;
  return true;
}

static void trimNames() {
  auto Trim = [](std::string &Name) { Name = StringRef(Name).trim().str(); };
  for (cl::opt<std::string> *Name :
       {&MachineName, &CPUName, &ISAName, &RecordName})
    Trim(*Name);
  for_each(Only, Trim);
  for_each(AlsoFeatures, Trim);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "hwfacts-probe " HWFACTS_VERSION "\n"; });
  for (cl::SubCommand *Command :
       {&cl::SubCommand::getTopLevel(), &Check, &Measure, &Import})
    cl::HideUnrelatedOptions(Category, *Command);
  cl::ParseCommandLineOptions(Argc, Argv,
                              "Checks, measures and imports hardware facts\n");
  if (!Check && !Measure && !Import) {
    PrintError("give a command: check, measure or import; see --help");
    return 1;
  }
  trimNames();

  std::unique_ptr<Records> Read = Records::read(Inputs, IncludeDirs, Macros);
  if (!Read)
    return 1;
  Architectures All;
  for (const gen::ISAFact &ISA : Read->getFacts().Shuffles.ISAs)
    All.emplace_back(ISA);
  Expected<bool> Succeeded = Check ? check(*Read, All) : write(*Read, All);
  if (Succeeded)
    return *Succeeded ? 0 : 1;
  PrintError(toString(Succeeded.takeError()));
  return 1;
}
