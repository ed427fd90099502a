// Runs functions on the host or in an emulator, and compares their results.

#include "Check/Machine.h"
#include "Check/Driver.h"
#include "Support/RecordReader.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace hwfacts::gen;

namespace hwfacts::probe {

static constexpr char Untouched = 0x5a;
[[maybe_unused]] static constexpr size_t MaxResultBytes = 640;
static constexpr size_t MaxLanesShown = 8;

std::vector<std::unique_ptr<Machine>> Machine::findAll(const Records &Read,
                                                       const Architecture &Arch,
                                                       StringRef Only) {
  std::vector<std::unique_ptr<Machine>> Found;
  auto IsWanted = [&](StringRef Name) {
    return Only.empty() || Only.equals_insensitive(Name);
  };
  if (std::optional<FeatureSet> Features = Arch.getHostFeatures();
      Features && IsWanted("host"))
    Found.push_back(makeImageMachine(Arch, nullptr, *Features));
  for (const Record *Def : Read.getDefs("Emulator", Arch.Facts)) {
    RecordReader Reader(Def);
    std::vector<std::string> Names = Reader.getStrings("Features");
    FeatureSet Features = 0;
    for (const FeatureFact &Feature : Arch.Facts.Features)
      if (any_of(Names, [&](StringRef Name) {
            return Name.equals_insensitive(Feature.Name);
          }))
        Features |= Feature.Implied;
    if (IsWanted(Reader.getString("Name")))
      Found.push_back((Def->isSubClassOf("ClangEmulator") ? makeClangMachine
                                                          : makeImageMachine)(
          Arch, Def, Arch.complete(Features)));
  }
  return Found;
}

Machine::Machine(const Architecture &Arch, const Record *Emulator,
                 FeatureSet Features)
    : Arch(Arch), Emulator(Emulator), Features(Features) {
  if (!Emulator)
    return;
  Name = RecordReader(Emulator).getString("Name");
  Faults = RecordReader(Emulator).getStrings("Faults");
}

Machine *chooseMachine(ArrayRef<std::unique_ptr<Machine>> Machines,
                       const Architecture &Arch, FeatureSet Requires,
                       StringRef Opcode, Report &Found) {
  for (const std::unique_ptr<Machine> &Candidate : Machines)
    if (Candidate->canRun(Requires, Opcode))
      return Candidate.get();
  bool IsMisrun = any_of(Machines, [&](const auto &Candidate) {
    return Candidate->canRun(Requires, "");
  });
  Found.skip(Opcode,
             IsMisrun
                 ? std::string("the emulator is known to be wrong")
                 : "no machine here runs " + Arch.Facts.Name + " with " +
                       join(Arch.Facts.getFeatureNames(Requires), " and "));
  return nullptr;
}

void Machine::add(Trial New, StringRef Code, CodeKind Kind, Report &Found) {
  assert(!New.Cases.empty() && "the driver runs at least one case");
  if (Error Failed = addCode(New, Code, Kind))
    return Found.fail(New.Def, New.Name, toString(std::move(Failed)));
  Trials.push_back(std::move(New));
}

Machine::Pattern Machine::encode(const Expectation &Results) {
  Pattern Right;
  for (std::optional<uint8_t> Byte : Results) {
    Right.Wanted += static_cast<char>(Byte.value_or(0));
    Right.Masks += static_cast<char>(Byte ? UINT8_MAX : 0);
  }
  // One more word shows a write past the results.
  Right.Wanted.append(WordBytes, Untouched);
  Right.Masks.append(WordBytes, static_cast<char>(UINT8_MAX));
  assert(Right.Wanted.size() <= MaxResultBytes &&
         "the driver's buffer is too small");
  return Right;
}

Expected<Transcript> Machine::emulate(StringRef Path, StringRef Variant) const {
  RecordReader Reader(Emulator);
  std::vector<std::string> Command = Reader.getStrings("Command");
  for (std::string &Word : Command)
    Word = fillIn(fillIn(Word, "variant", Variant), "image", Path);
  return runProgram(Command, Reader.getString("Input"));
}

/// What follows each "=" up to a ";", amid whatever else an emulator prints.
static std::vector<Bytes> readVerdicts(StringRef Text) {
  std::vector<Bytes> Verdicts;
  for (StringRef Piece : drop_begin(split(Text, '='))) {
    StringRef Letters =
        Piece.take_while([](char C) { return C >= 'a' && C <= 'p'; });
    if (!Piece.substr(Letters.size()).starts_with(';') ||
        Letters.size() % (2 * WordBytes))
      continue;
    Bytes &Decoded = Verdicts.emplace_back();
    for (size_t I = 0; I != Letters.size(); I += 2)
      Decoded.push_back((Letters[I] - 'a') | (Letters[I + 1] - 'a') << 4);
  }
  return Verdicts;
}

/// The lane of a source that \p Lane is, or else its value.
static std::string describe(ArrayRef<uint8_t> Lane, const Trial &Of,
                            const Case &Wrong) {
  if (all_equal(Lane) && !Lane[0])
    return "zero";
  for (const Region &Source : Of.Sources)
    for (size_t At = 0; At + Lane.size() <= Source.Size; At += Lane.size())
      if (ArrayRef(Wrong.Sources).slice(Source.Start + At, Lane.size()) == Lane)
        return formatv("{0}[{1}]", Source.Name, At / Lane.size());
  return "0x" + toHex(Bytes(Lane.rbegin(), Lane.rend()), /*LowerCase=*/true);
}

static std::string describeFault(const Trial &Of, ArrayRef<uint8_t> Verdict,
                                 StringRef MachineName) {
  uint64_t Number = support::endian::read64le(Verdict.data());
  ArrayRef<uint8_t> Got = Verdict.drop_front(WordBytes);
  if (Number >= Of.Cases.size() || Got.size() < Of.Cases[Number].Results.size())
    return "it overwrites what is not its own";
  const Case &Wrong = Of.Cases[Number];
  std::vector<std::string> Lines;
  for (const Region &Result : Of.Results)
    for (size_t At = 0, Size = std::min(Of.LaneBytes, Result.Size);
         At + Size <= Result.Size; At += Size) {
      ArrayRef<uint8_t> Lane = Got.slice(Result.Start + At, Size);
      Bytes Wanted;
      for (auto [Index, Byte] : enumerate(Lane))
        Wanted.push_back(
            Wrong.Results[Result.Start + At + Index].value_or(Byte));
      if (Lane != ArrayRef(Wanted))
        Lines.push_back(formatv(
            "  {0}[{1}] is {2}, but the record says {3}", Result.Name,
            At / Size, describe(Lane, Of, Wrong), describe(Wanted, Of, Wrong)));
    }
  if (Lines.empty())
    return "it writes past its results";
  return formatv("{0} lane{1} on {2}{3}\n{4}{5}", Lines.size(),
                 Lines.size() == 1 ? " differs" : "s differ", MachineName,
                 Wrong.Setting.empty() ? "" : ", " + Wrong.Setting,
                 join(ArrayRef(Lines).take_front(MaxLanesShown), "\n"),
                 Lines.size() > MaxLanesShown ? "\n  ..." : "");
}

/// What a program said, if that is short.
static std::string explainFailure(const Transcript &Run) {
  StringRef Said = StringRef(Run.Text).trim();
  return Said.empty() || Said.contains('\n') ? Run.Fault : Said.str();
}

Error Machine::runTrials(StringRef Variant, Report &Found, size_t &Done) {
  std::string Where = Variant.empty() ? Name : Name + " with " + Variant.str();
  while (Done != Trials.size()) {
    Expected<Transcript> Run = execute(Done, Variant);
    if (!Run)
      return Run.takeError();
    std::vector<Bytes> Verdicts = readVerdicts(Run->Text);
    if (Verdicts.empty())
      return createStringError(explainFailure(*Run));
    for (Bytes &Verdict : MutableArrayRef(Verdicts).drop_front().take_front(
             Trials.size() - Done)) {
      // The driver spells each word from its low end. The first is a number.
      for (size_t At = WordBytes; Arch.Facts.IsBigEndian && At < Verdict.size();
           At += WordBytes)
        std::ranges::reverse(std::span(Verdict).subspan(At, WordBytes));
      const Trial &Ended = Trials[Done++];
      if (Verdict.empty())
        Found.pass(Arch.Facts.Name + " " + Ended.Kind + " on " + Where);
      else
        Found.fail(Ended.Def, Ended.Name, describeFault(Ended, Verdict, Where));
    }
    if (Done == Trials.size())
      break;
    const Trial &Stopped = Trials[Done++];
    Found.fail(Stopped.Def, Stopped.Name,
               "it faults on " + Where + (Emulator ? "" : ": " + Run->Fault));
  }
  return Error::success();
}

void Machine::run(Report &Found) {
  if (Trials.empty())
    return;
  std::string Obstacle = toString(link(Found));
  std::vector<std::string> Variants;
  if (Emulator && Obstacle.empty())
    Variants = RecordReader(Emulator).getStrings("Variants");
  if (Variants.empty())
    Variants.emplace_back();
  for (const std::string &Variant : Variants) {
    size_t Done = 0;
    std::string Cause =
        Obstacle.empty() ? toString(runTrials(Variant, Found, Done)) : Obstacle;
    for (const Trial &Left : drop_begin(Trials, Done))
      Found.skip(Left.Name, Name + " does not run (" + Cause + ")");
  }
}

} // namespace hwfacts::probe
