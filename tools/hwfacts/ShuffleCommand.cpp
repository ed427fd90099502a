// hwfacts shuffle: plans shuffles, and prints the plans or their assembly.

#include "Command.h"
#include "hwfacts/Shuffle/Planner.h"
#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Assembly.h"
#include "hwfacts/ShuffleText/Batch.h"
#include "hwfacts/ShuffleText/PlanText.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Errno.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <map>

using namespace llvm;
using namespace hwfacts;
using namespace hwfacts::shuffle;
using namespace hwfacts::tool;

static Error run(raw_ostream &OS);

static Command ShuffleCommand("shuffle", "Plan vector shuffles for a CPU", run);

namespace {
enum class Format { Plan, Assembly, JSON };
} // namespace

static cl::list<std::string> Words(cl::Positional,
                                   cl::desc("TYPE MASK[;MASK]..."),
                                   cl::sub(ShuffleCommand));
// A mask that starts with the lane -1 looks like an option.
static cl::list<std::string> AfterMinusOne("1", cl::AlwaysPrefix,
                                           cl::ValueOptional, cl::ReallyHidden,
                                           cl::sub(ShuffleCommand));
static cl::opt<std::string>
    CPUName("cpu", cl::desc("A CPU that 'hwfacts list' names, or native"),
            cl::value_desc("name"), cl::sub(ShuffleCommand));
static cl::list<std::string>
    FeatureChanges("features",
                   cl::desc("Features to add to the CPU or take from it"),
                   cl::value_desc("+a,-b"), cl::sub(ShuffleCommand));
static cl::opt<std::string>
    PlatformName("platform",
                 cl::desc("For --emit=asm: elf or linux (the default), macho "
                          "or macos, coff or windows"),
                 cl::value_desc("name"), cl::sub(ShuffleCommand));
static cl::opt<std::string>
    Pattern("pattern",
            cl::desc("In place of masks: split:N, merge:N or transpose"),
            cl::value_desc("name"), cl::sub(ShuffleCommand));
static cl::opt<std::string>
    BatchPath("batch", cl::desc("Read one shuffle a line; - is standard input"),
              cl::value_desc("file"), cl::sub(ShuffleCommand));
static cl::opt<Format> Emit(
    "emit", cl::desc("What to print"), cl::init(Format::Plan),
    cl::values(clEnumValN(Format::Plan, "plan", "The steps and their cost"),
               clEnumValN(Format::Assembly, "asm",
                          "A function for each shuffle"),
               clEnumValN(Format::JSON, "json", "The plan as JSON")),
    cl::sub(ShuffleCommand));
static cl::opt<bool> Explain("explain",
                             cl::desc("Draw the lanes after each step"),
                             cl::sub(ShuffleCommand));

static cl::opt<bool>
    InLoop("in-loop",
           cl::desc("Plan for a loop, before which constants are loaded"),
           cl::sub(ShuffleCommand));

static cl::opt<bool>
    InMemory("in-memory",
             cl::desc("Plan the loads and stores too, as --emit=asm does "
                      "for a function that takes pointers"),
             cl::sub(ShuffleCommand));

static cl::opt<bool>
    DebugSearch("debug-search",
                cl::desc("Print to standard error what the planner tries"),
                cl::sub(ShuffleCommand));

/// The features that this machine reports, at the prices of its CPU if that has
/// a record. A virtual machine may hide some of its CPU's features.
static Result<Target> getHost() {
  StringRef Arch =
      Triple::getArchTypeName(Triple(sys::getProcessTriple()).getArch());
  StringMap<bool> Reported = sys::getHostCPUFeatures();
  for (const InstructionSet *ISA : getInstructionSets()) {
    if (Arch != StringRef(ISA->Name))
      continue;
    FeatureSet Present = 0;
    for (auto [Index, Item] : enumerate(ISA->Features))
      Present |= FeatureSet(Reported.lookup(Item.Name)) << Index;
    Target Host(*ISA, 0);
    for (const Feature &Candidate : ISA->Features)
      if (!(Candidate.Implied & ~Present))
        Host.Features |= Candidate.Implied;
    if (const CPU *Known = findCPU(sys::getHostCPUName());
        Known && Known->ISA == ISA)
      Host.Costs = Known->Costs;
    return Host;
  }
  return Failure{"no instruction set has a record for this machine, which is " +
                 Arch.str()};
}

static Result<Target> getTarget() {
  if (CPUName.empty())
    return Failure{"give a CPU with --cpu=NAME or --cpu=native; 'hwfacts list' "
                   "names them"};
  Result<Target> Named =
      isSameName(CPUName, "native") ? getHost() : Target::get(CPUName);
  if (Named && PlatformName.getNumOccurrences())
    Named = Named->withPlatform(PlatformName);
  return Named ? Named->withFeatures(join(FeatureChanges, ",")) : Named;
}

static std::string joinArguments() {
  std::map<unsigned, std::string> InOrder;
  for (auto [Index, Word] : enumerate(Words))
    InOrder[Words.getPosition(Index)] = Word;
  for (auto [Index, Rest] : enumerate(AfterMinusOne))
    InOrder[AfterMinusOne.getPosition(Index)] = "-1" + Rest;
  return join(make_second_range(InOrder), " ");
}

namespace {
/// Plans shuffles and prints them, as the options say.
class Printer {
public:
  Printer(const Target &For, raw_ostream &OS) : For(For), Plans(For), OS(OS) {
    Text.reserve(2 * ChunkBytes);
  }

  std::optional<Failure> print(TypedShuffle Asked) {
    Asked.Wanted.IsInLoop = InLoop;
    const Shuffle &Wanted = Asked.Wanted;
    bool IsInMemory =
        InMemory || (Emit == Format::Assembly && takesPointers(Wanted, For));
    std::string Tried;
    std::string *Debug = DebugSearch ? &Tried : nullptr;
    Result<Plan> Code = IsInMemory ? Plans.planInMemory(Wanted, Debug)
                                   : Plans.plan(Wanted, Debug);
    if (Debug)
      errs() << "shuffle " << Count + 1 << '\n' << Tried;
    if (!Code)
      return BatchPath.empty() ? Code.failure()
                               : Failure{concat("shuffle ", Count + 1, ": ",
                                                Code.failure().Message)};
    if (Emit == Format::JSON) {
      Text += Count ? ",\n" : BatchPath.empty() ? "" : "[\n";
      printPlanJSON(Text, Asked, *Code, For);
    } else {
      Text += Count ? "\n" : "";
      if (Emit == Format::Plan)
        printPlan(Text, Asked, *Code, For, Explain);
      else
        printAssembly(Asked, *Code);
    }
    ++Count;
    return Text.size() < ChunkBytes ? std::nullopt : flush();
  }

  std::optional<Failure> finish() {
    if (Emit == Format::Assembly)
      printTrailer(Text, For);
    else if (Emit == Format::JSON)
      Text += BatchPath.empty() ? "\n" : Count ? "\n]\n" : "[]\n";
    return flush();
  }

private:
  /// Large, so that most batches print nothing until they are wholly planned.
  static constexpr size_t ChunkBytes = 4 << 20;

  void printAssembly(const TypedShuffle &Asked, const Plan &Code) {
    append(Text, For.Assembly->Comment, ' ', Asked.Type->Name, ' ');
    printMasks(Text, Asked.Wanted);
    Text += '\n';
    printFunction(Text, makeFunction(Code, For), *For.ISA,
                  concat("shuffle_", Count));
  }

  /// Fails as soon as the output does, so that a closed pipe ends a long batch.
  std::optional<Failure> flush() {
    OS << Text;
    Text.clear();
    return takeOutputFailure();
  }

  const Target &For;
  Planner Plans;
  raw_ostream &OS;
  std::string Text;
  size_t Count = 0;
};
} // namespace

static std::optional<Failure> printBatch(const Target &For, Printer &Output) {
  if (!Words.empty() || !AfterMinusOne.empty() || !Pattern.empty())
    return Failure{"give either --batch or one shuffle, not both"};
  bool IsStandard = BatchPath == "-";
  std::FILE *File = IsStandard ? stdin : std::fopen(BatchPath.c_str(), "rb");
  if (!File)
    return Failure{BatchPath + ": " + sys::StrError()};
  scope_exit Close([&] { std::fclose(File); });
  Result<Batch> Read =
      Batch::read(File, IsStandard ? "<stdin>" : BatchPath.getValue(), For);
  if (!Read)
    return Read.failure();
  return Read->forEach(
      [&](const TypedShuffle &Asked) { return Output.print(Asked); });
}

static std::optional<Failure> printOne(const Target &For, Printer &Output) {
  std::string Line = joinArguments();
  if (Line.empty())
    return Failure{"give a type and a mask, as in 'v4f32 0,4,1,5', a type and "
                   "--pattern, or --batch"};
  if (!Pattern.empty() &&
      StringRef(Line).trim().find_first_of(" \t") != StringRef::npos)
    return Failure{"give either a mask or --pattern, not both"};
  Result<TypedShuffle> Asked = parseShuffle(Line + " " + Pattern, For);
  return Asked ? Output.print(*Asked) : Asked.failure();
}

static Error run(raw_ostream &OS) {
  if (Explain && Emit != Format::Plan)
    return createStringError("--explain needs --emit=plan");
  Result<Target> For = getTarget();
  if (!For)
    return toError(For.failure());
  if (Emit == Format::Assembly && !For->Assembly->StatesVectorCalls)
    errs() << "hwfacts: warning: the syntax of " << For->ISA->Name
           << " has no 'VectorCalls', so every function takes pointers\n";
  Printer Output(*For, OS);
  std::optional<Failure> Failed =
      (BatchPath.empty() ? printOne : printBatch)(*For, Output);
  if (!Failed)
    Failed = Output.finish();
  return Failed ? toError(*Failed) : Error::success();
}
