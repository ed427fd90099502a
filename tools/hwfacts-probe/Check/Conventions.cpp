// Trials that call functions from C, to compare a syntax with clang's ABI.

#include "Check/Checks.h"
#include "Support/Diagnostics.h"
#include "Support/Shipped.h"
#include <random>

using namespace llvm;
using namespace hwfacts::gen;
using namespace hwfacts::shuffle;

namespace hwfacts::probe {

/// The caller keeps this many vectors, and as many doubles, across its call.
/// It has them in registers as far as its ABI preserves any.
static constexpr unsigned NumKept = 16;

/// Somewhat more than the largest shuffles spill.
static constexpr unsigned NumSpills = 128;

/// The results are what the function gives, and then the vectors and the
/// doubles that were kept. A register may be longer than its vector, so each
/// value has a slot of its own.
static constexpr StringLiteral Caller = R"(
void <name>(const void *Sources, void *Results) {
  typedef <type>;
  enum { Size = <size>, Kept = <kept> };
  static volatile _Alignas(64) unsigned char In[2 + Kept][1024], Out[1 + 2 * Kept][1024];
  for (int Slot = 0; Slot != 2 + Kept; ++Slot)
    for (int At = 0; At != Size; ++At)
      In[Slot][At] = ((const unsigned char *)Sources)[Slot * Size + At];
  <loads>
  <call>
  <stores>
  for (int At = 0; At != Size; ++At)
    ((volatile unsigned char *)Results)[At] = Out[0][At];
  for (int At = 0; At != 2 * Kept * 8; ++At)
    ((volatile unsigned char *)Results)[Size + At] = Out[1 + At / 8][At % 8];
}
)";

static std::string writeCaller(StringRef Name, unsigned Size,
                               const VectorCall *Call) {
  std::string Loads, Stores;
  for (unsigned I = 0; I != NumKept; ++I) {
    Loads += formatv("V V{0} = *(volatile V *)In[{1}]; double D{0} = "
                     "*(volatile double *)In[{1}];",
                     I, 2 + I);
    Stores += formatv("*(volatile V *)Out[{1}] = V{0}; *(volatile double "
                      "*)Out[{2}] = D{0};",
                      I, 1 + I, 1 + NumKept + I);
  }
  std::string Text = Caller.str();
  for (const auto &[Key, Value] :
       std::initializer_list<std::pair<StringRef, std::string>>{
           {"loads", Loads},
           {"stores", Stores},
           {"call",
            Call ? "V <name>_callee(V, V);\n*(volatile V *)Out[0] = "
                   "<name>_callee(*(volatile V *)In[0], *(volatile V *)In[1]);"
                 : "Function <name>_callee;\n<name>_callee(Sources, (void "
                   "*)Out[0]);"},
           {"type",
            Call && !Call->Type.empty()
                ? std::string(Call->Type) + " V"
                : "unsigned char V __attribute__((vector_size(<size>)))"},
           {"size", utostr(Size)},
           {"kept", utostr(NumKept)},
           {"name", Name.str()}})
    Text = fillIn(Text, Key, Value);
  return Text;
}

/// A function that gives its source number \p Source, after writing that to
/// every register which it need not preserve.
static Function makeCallee(const Architecture &Arch, const RegisterClass &Class,
                           FeatureSet Features, const VectorCall *Call,
                           unsigned Source) {
  const Syntax &Style = Arch.getSyntax();
  const Form *Copy = Arch.findFirst(Class.Copy, Features);
  RegisterSet Free = maskTrailingOnes<RegisterSet>(Copy->Registers) &
                     ~(Call ? Call->Preserved : Style.Preserved);
  Function Code{&Class, /*TakesPointers=*/!Call};
  Place Held = {Place::Vector, unsigned(countr_zero(Free))};
  if (Call && !Call->hasArgumentsInMemory())
    Held.Number = Call->Arguments[Source];
  else
    Code.Body.push_back(
        {Arch.findFirst(Class.Load, Features), Held, {Place::Source, Source}});
  for (; Free; Free &= Free - 1)
    Code.Body.push_back(
        {Copy, {Place::Vector, unsigned(countr_zero(Free))}, Held});
  if (!Call || Call->hasResultInMemory())
    Code.Body.push_back(
        {Arch.findFirst(Class.Store, Features), Held, {Place::Result}});
  return Code;
}

/// A function that spills its first source to the far end of a large frame and
/// its second to the rest, and then gives the first.
static Function makeSpiller(const Architecture &Arch,
                            const RegisterClass &Class, FeatureSet Features) {
  Function Code = makeCallee(Arch, Class, Features, nullptr, 0);
  Instruction Load = Code.Body.front(), Store = Code.Body.back();
  Code.StackSlots = NumSpills;
  Place Farthest = {Place::Stack, NumSpills - 1};
  Code.Body = {Load,
               {Store.What, Store.D, Farthest},
               {Load.What, Load.D, {Place::Source, 1}}};
  for (unsigned Slot = 0; Slot != Farthest.Number; ++Slot)
    Code.Body.push_back({Store.What, Store.D, {Place::Stack, Slot}});
  Code.Body.push_back({Load.What, Load.D, Farthest});
  Code.Body.push_back(Store);
  return Code;
}

/// A function that loads \p Value from among its constants, and gives it.
static Function makeConstantGiver(const Architecture &Arch,
                                  const RegisterClass &Class,
                                  FeatureSet Features,
                                  ArrayRef<uint8_t> Value) {
  Function Code = makeCallee(Arch, Class, Features, nullptr, 0);
  Code.Body.front().A = {Place::Constant};
  Code.Constants.emplace_back(Value.begin(), Value.end());
  return Code;
}

static bool hasTransfers(const Architecture &Arch, const RegisterClass &Class,
                         FeatureSet Features) {
  return all_of(ArrayRef{Class.Copy, Class.Load, Class.Store},
                [&](auto Forms) { return Arch.findFirst(Forms, Features); });
}

/// Assembles functions with a frame and with a constant, for want of a machine
/// to run them.
static void checkAssembles(const Architecture &Arch, const RegisterClass &Class,
                           Report &Found) {
  FeatureSet Features = Arch.complete(Class.Requires);
  if (!Arch.LLVM || !hasTransfers(Arch, Class, Features))
    return;
  auto Check = [&](const Function &Code, const Twine &With) {
    if (std::string Fault = Arch.findAssemblyFault(Code, Features);
        !Fault.empty())
      Found.fail(
          Arch.Facts.Syntaxes.front()->Def,
          ("a function with " + With + " of " + Twine(Class.Bits) + " bits")
              .str(),
          "LLVM cannot assemble " + Fault);
  };
  Check(makeSpiller(Arch, Class, Features), Twine(NumSpills) + " spills");
  if (Class.LoadInline.empty())
    Check(makeConstantGiver(Arch, Class, Features, {}), "a constant");
}

static void addTrial(const Architecture &Arch, const RegisterClass &Class,
                     const VectorCall *Call, Machine &Runner, Report &Found) {
  unsigned Size = Class.Bits / 8;
  Trial Made = {
      .Def = Arch.Facts.Syntaxes.front()->Def,
      .Name = formatv("a call with {0} {1} bits",
                      Call ? "vectors of" : "pointers to", Class.Bits),
      .Kind = "signatures are those of clang",
      .LaneBytes = 8,
      .Sources = {{"a", 0, Size}, {"b", Size, Size}},
      .Results = {{"result", 0, Size}, {"preserved", Size, 2 * NumKept * 8}}};
  std::mt19937 Random(Size);
  Bytes Sources(size_t(2 + NumKept) * Size);
  // No double is then a NaN, which a copy might change.
  std::ranges::generate(Sources, [&] { return Random() % 127; });
  std::string Assembly;
  auto AddCase = [&](const Function &Callee, ArrayRef<uint8_t> Gives,
                     StringRef Setting = "") {
    size_t Number = Made.Cases.size();
    Case &New = Made.Cases.emplace_back(
        Case{formatv("{0}{1}_{2}", Call ? "vectors" : "pointers", Size, Number),
             Sources});
    New.Setting = Setting;
    append_range(New.Results, Gives);
    for (size_t I = 0; I != size_t(2) * NumKept; ++I)
      append_range(New.Results,
                   ArrayRef(Sources).slice((2 + I % NumKept) * Size, 8));
    Made.Callers += writeCaller(New.Function, Size, Call);
    Arch.printFunction(Assembly, Callee, New.Function + "_callee");
  };
  FeatureSet Features = Runner.getFeatures();
  ArrayRef<uint8_t> First(Sources.data(), Size), Second(First.end(), Size);
  AddCase(makeCallee(Arch, Class, Features, Call, 0), First);
  AddCase(makeCallee(Arch, Class, Features, Call, 1), Second);
  if (!Call) {
    AddCase(makeSpiller(Arch, Class, Features), First,
            "where it spills to the stack");
    if (Class.LoadInline.empty())
      AddCase(makeConstantGiver(Arch, Class, Features, Second), Second,
              "where it loads a constant");
  }
  Runner.add(std::move(Made), Assembly, CodeKind::Assembly, Found);
}

void addConventionTrials(const Architecture &Arch, Machines On, Report &Found) {
  if (bool IsBig = Arch.Facts.IsBigEndian;
      Arch.LLVM && Found.covers(Arch.Facts.Def) &&
      Arch.LLVM->getTriple().isLittleEndian() == IsBig)
    Found.fail(Arch.Facts.Def, "IsBigEndian",
               formatv("LLVM says that {0} is {1}-endian", Arch.Facts.Name,
                       IsBig ? "little" : "big"));
  if (!Found.covers(Arch.Facts.Syntaxes.front()->Def))
    return;
  for (const RegisterClass &Class : Arch.getRegisters()) {
    const auto *Runner = find_if(On, [&](const auto &Candidate) {
      return Candidate->hasCompiler() &&
             Candidate->canRun(Class.Requires, "") &&
             hasTransfers(Arch, Class, Candidate->getFeatures());
    });
    if (Runner == On.end()) {
      checkAssembles(Arch, Class, Found);
      // The test suite calls the shipped ones.
      if (const Record *Def = Arch.Facts.Syntaxes.front()->Def; !isShipped(Def))
        Found.skip(getDisplayName(Def) + " at " + utostr(Class.Bits) + " bits",
                   "no ClangEmulator can call functions from C");
      continue;
    }
    addTrial(Arch, Class, nullptr, **Runner, Found);
    if (const VectorCall *Call = Arch.getSyntax().findVectorCall(Class.Bits))
      addTrial(Arch, Class, Call, **Runner, Found);
  }
}

} // namespace hwfacts::probe
