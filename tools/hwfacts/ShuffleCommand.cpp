// hwfacts shuffle: plans shuffles, and prints the plans, or them as code.

#include "Command.h"
#include "hwfacts/Shuffle/Planner.h"
#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/Assembly.h"
#include "hwfacts/ShuffleText/Batch.h"
#include "hwfacts/ShuffleText/PlanText.h"
#include "hwfacts/ShuffleText/Source.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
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
enum class Format { Plan, Assembly, C, Rust, JSON };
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
               clEnumValN(Format::C, "c", "A header for C and C++"),
               clEnumValN(Format::Rust, "rust", "A Rust module"),
               clEnumValN(Format::JSON, "json", "The plan as JSON")),
    cl::sub(ShuffleCommand));
static cl::opt<std::string> Name(
    "name",
    cl::desc(
        "The function's name; in a batch, the stem of those that have none"),
    cl::value_desc("name"), cl::sub(ShuffleCommand));
static cl::opt<std::string>
    From("from",
         cl::desc("Where the sources are: registers, array, pointers or rows"),
         cl::value_desc("place"), cl::sub(ShuffleCommand));
static cl::opt<std::string> To("to", cl::desc("Where the results go"),
                               cl::value_desc("place"),
                               cl::sub(ShuffleCommand));
static cl::opt<bool> Explain("explain",
                             cl::desc("Draw the lanes after each step"),
                             cl::sub(ShuffleCommand));

static cl::opt<bool>
    InLoop("in-loop",
           cl::desc("Plan for a loop, before which constants are loaded"),
           cl::sub(ShuffleCommand));

static cl::opt<bool> InMemory("in-memory",
                              cl::desc("Short for --from=array --to=array"),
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

static std::string getBatchName() {
  return BatchPath == "-" ? "<stdin>" : BatchPath.getValue();
}

static std::optional<Language> getLanguage() {
  if (Emit == Format::C)
    return Language::C;
  return Emit == Format::Rust ? std::optional(Language::Rust) : std::nullopt;
}

/// What the options say of every shuffle whose line does not.
static Result<TypedShuffle> readDefaults() {
  TypedShuffle Defaults{};
  if (Name.getNumOccurrences())
    if (std::optional<Failure> Fault = findNameFault(Name))
      return Failure{"--name: " + Fault->Message};
  for (auto [Option, Side] :
       {std::pair(&From, &Defaults.From), {&To, &Defaults.To}}) {
    if (!Option->getNumOccurrences())
      continue;
    Result<Placement> Read = parsePlacement(*Option);
    if (!Read)
      return Failure{
          concat("--", Option->ArgStr, ": ", Read.failure().Message)};
    *Side = *Read;
  }
  return Defaults;
}

/// The name of the function for shuffle \p Index, if its line has none.
static std::string makeName(size_t Index) {
  if (!Name.empty() && BatchPath.empty())
    return Name;
  return concat(Name.empty() ? "shuffle" : Name.getValue(), '_', Index);
}

namespace {
/// Finds two functions of one name. It keeps only the names that lines give, so
/// that a long batch without them takes no memory.
class NameChecker {
public:
  /// Whether the next shuffle can be called \p Called.
  bool add(const std::string &Called, bool IsGiven) {
    size_t Index = Count++, Earlier;
    if (!IsGiven)
      return !Given.contains(Called);
    Named.insert(Index);
    bool IsMade =
        to_integer(StringRef(Called).rsplit('_').second, Earlier, 10) &&
        Earlier < Index && !Named.contains(Earlier) &&
        Called == makeName(Earlier);
    return !IsMade && Given.insert(Called).second;
  }

  size_t size() const { return Count; }

private:
  StringSet<> Given;
  DenseSet<size_t> Named;
  size_t Count = 0;
};

/// Plans shuffles and prints them, as the options say.
class Printer {
public:
  Printer(const Target &For, const TypedShuffle &Defaults, raw_ostream &OS)
      : For(For), Defaults(Defaults), Plans(For), OS(OS) {
    Text.reserve(2 * ChunkBytes);
  }

  /// Sees every shuffle, in turn, before any is printed.
  std::optional<Failure> check(const TypedShuffle &Asked) {
    Placements Where = getPlacements(Asked);
    if (Emit == Format::Assembly &&
        (Where.From != Where.To || Where.From > Placement::Array))
      return Failure{concat("assembly cannot go from ", getName(Where.From),
                            " to ", getName(Where.To),
                            "; use --emit=c or --emit=rust")};
    std::string Called =
        Asked.Name.empty() ? makeName(Names.size()) : Asked.Name;
    if (!Names.add(Called, !Asked.Name.empty()))
      return Failure{"an earlier shuffle is called '" + Called + "' too"};
    std::optional<Language> In = getLanguage();
    return In ? findNameFault(Called, *In, For) : std::nullopt;
  }

  std::optional<Failure> print(TypedShuffle Asked) {
    Asked.Wanted.IsInLoop = InLoop;
    Asked.From = Asked.From ? Asked.From : Defaults.From;
    Asked.To = Asked.To ? Asked.To : Defaults.To;
    Placements Where = getPlacements(Asked);
    if (Emit == Format::Assembly &&
        takesPointers(layOut(Asked.Wanted, {}, For), For))
      Where = {Placement::Array, Placement::Array};
    std::string Tried;
    std::string *Debug = DebugSearch ? &Tried : nullptr;
    Result<Plan> Code = Plans.plan(Asked.Wanted, Where, Debug);
    if (Debug)
      errs() << "shuffle " << Count + 1 << '\n' << Tried;
    if (!Code)
      return BatchPath.empty() ? Code.failure()
                               : Failure{concat(getBatchName(), ':', Asked.Line,
                                                ": ", Code.failure().Message)};
    std::string Called = Asked.Name.empty() ? makeName(Count) : Asked.Name;
    if (!Name.empty())
      Asked.Name = Called;
    if (std::optional<Language> In = getLanguage()) {
      printSourceFunction(Functions, *In, Called, Asked, Where, *Code, For);
    } else if (Emit == Format::JSON) {
      Text += Count ? ",\n" : BatchPath.empty() ? "" : "[\n";
      printPlanJSON(Text, Asked, *Code, For);
    } else {
      Text += Count ? "\n" : "";
      if (Emit == Format::Plan)
        printPlan(Text, Asked, *Code, For, Explain);
      else
        printAssembly(Asked, *Code, Called);
    }
    ++Count;
    return Text.size() < ChunkBytes ? std::nullopt : flush();
  }

  std::optional<Failure> finish() {
    if (std::optional<Language> In = getLanguage())
      printSourceFile(Text, *In, Functions, For);
    else if (Emit == Format::Assembly)
      printTrailer(Text, For);
    else if (Emit == Format::JSON)
      Text += BatchPath.empty() ? "\n" : Count ? "\n]\n" : "[]\n";
    return flush();
  }

private:
  /// Large, so that most batches print nothing until they are wholly planned.
  static constexpr size_t ChunkBytes = 4 << 20;

  Placements getPlacements(const TypedShuffle &Asked) const {
    Placement Usual = InMemory ? Placement::Array : Placement::Registers;
    return {Asked.From.value_or(Defaults.From.value_or(Usual)),
            Asked.To.value_or(Defaults.To.value_or(Usual))};
  }

  void printAssembly(const TypedShuffle &Asked, const Plan &Code,
                     std::string_view Called) {
    append(Text, For.Assembly->Comment, ' ');
    printShuffle(Text, Asked);
    Text += '\n';
    printFunction(Text, makeFunction(Code, For), *For.ISA, Called);
  }

  /// Fails as soon as the output does, so that a closed pipe ends a long batch.
  std::optional<Failure> flush() {
    OS << Text;
    Text.clear();
    return takeOutputFailure();
  }

  const Target &For;
  const TypedShuffle &Defaults;
  Planner Plans;
  raw_ostream &OS;
  NameChecker Names;
  std::string Text;
  /// Source code waits here, since the start of its file depends on all of it.
  std::string Functions;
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
      Batch::read(File, getBatchName(), For, [&](const TypedShuffle &Asked) {
        return Output.check(Asked);
      });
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
  if (!Asked)
    return Asked.failure();
  if (!Asked->Name.empty() && !Name.empty())
    return Failure{"give either a name before the type or --name, not both"};
  std::optional<Failure> Refused = Output.check(*Asked);
  return Refused ? Refused : Output.print(*Asked);
}

static Error run(raw_ostream &OS) {
  if (Explain && Emit != Format::Plan)
    return createStringError("--explain needs --emit=plan");
  Result<TypedShuffle> Defaults = readDefaults();
  if (!Defaults)
    return toError(Defaults.failure());
  Result<Target> For = getTarget();
  if (std::optional<Language> In = getLanguage(); For && In)
    For = restrictTo(*In, *For);
  if (!For)
    return toError(For.failure());
  if (Emit == Format::Assembly && !For->Assembly->StatesVectorCalls)
    errs() << "hwfacts: warning: the syntax of " << For->ISA->Name
           << " has no 'VectorCalls', so every function takes pointers\n";
  Printer Output(*For, *Defaults, OS);
  std::optional<Failure> Failed =
      (BatchPath.empty() ? printOne : printBatch)(*For, Output);
  if (!Failed)
    Failed = Output.finish();
  return Failed ? toError(*Failed) : Error::success();
}
