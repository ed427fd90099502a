// A machine whose program is linked in this process: the host, or an emulator
// that takes a flat image.

#include "Check/Driver.h"
#include "Check/Machine.h"
#include "Support/Compiler.h"
#include "Support/Image.h"
#include "Support/RecordReader.h"
#include "llvm/Support/Endian.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace hwfacts::gen;
using support::ulittle64_t;

namespace hwfacts::probe {

template <typename T> static StringRef asText(const std::vector<T> &Items) {
  return {reinterpret_cast<const char *>(Items.data()),
          Items.size() * sizeof(T)};
}

namespace {
class ImageMachine : public Machine {
public:
  ImageMachine(const Architecture &Arch, const Record *Emulator,
               FeatureSet Features)
      : Machine(Arch, Emulator, Features) {}

private:
  struct Row {
    ulittle64_t Function, Sources, Wanted, Masks, Words;
  };
  using Range = std::array<ulittle64_t, 2>;

  Error addCode(const Trial &For, StringRef Code, CodeKind Kind) override;
  Error link(Report &Found) override;
  Expected<Transcript> execute(size_t First, StringRef Variant) override;

  Error addAssembly(StringRef Text);
  Error start();
  uint64_t addOnce(StringRef Data);
  Row makeRow(const Case &From);

  std::optional<Image> Program;
  /// Why the program could not be begun, if so.
  std::string Obstacle;
  StringMap<uint64_t> Pool;
  /// The addresses of the first trial, and of the driver's pointer to one.
  uint64_t FirstRange = 0, Table = 0;
};
} // namespace

Error ImageMachine::addAssembly(StringRef Text) {
  Expected<std::string> Object = Arch.LLVM->assemble(
      Text, *Arch.LLVM->getSubtarget("", Arch.spellFeatures(Features)));
  if (!Object)
    return createStringError("LLVM cannot assemble " +
                             toString(Object.takeError()));
  return Program->addObject(*Object);
}

/// Begins the program with the emulator's start, and the driver.
Error ImageMachine::start() {
  Program.emplace(Emulator ? RecordReader(Emulator).getInt("Address", 1) : 0);
  if (Emulator)
    if (Error Failed = addAssembly(RecordReader(Emulator).getString("Start")))
      return Failed;
  Expected<std::string> Object =
      Compiler(*Arch.LLVM, "", "").compile(Driver, CodeGenFileType::ObjectFile);
  return Object ? Program->addObject(*Object) : Object.takeError();
}

Error ImageMachine::addCode(const Trial &, StringRef Code, CodeKind Kind) {
  if (!Program)
    Obstacle = toString(start());
  return Kind == CodeKind::Object ? Program->addObject(Code)
                                  : addAssembly(Code);
}

uint64_t ImageMachine::addOnce(StringRef Data) {
  auto [Entry, IsNew] = Pool.try_emplace(Data);
  if (IsNew)
    Entry->second = Program->addData(Data);
  return Entry->second;
}

ImageMachine::Row ImageMachine::makeRow(const Case &From) {
  Pattern Right = encode(From.Results);
  return {ulittle64_t(Program->lookUp(From.Function)),
          ulittle64_t(addOnce(asText(From.Sources))),
          ulittle64_t(addOnce(Right.Wanted)), ulittle64_t(addOnce(Right.Masks)),
          ulittle64_t(Right.Wanted.size() / WordBytes)};
}

Error ImageMachine::link(Report &) {
  if (!Obstacle.empty())
    return createStringError(Obstacle);
  std::vector<Range> Ranges;
  for (const Trial &Next : Trials) {
    std::vector<Row> Rows;
    Rows.reserve(Next.Cases.size());
    for (const Case &One : Next.Cases)
      Rows.push_back(makeRow(One));
    uint64_t First = Program->addData(asText(Rows));
    Ranges.push_back(
        {ulittle64_t(First), ulittle64_t(First + Rows.size() * sizeof(Row))});
  }
  Ranges.push_back({ulittle64_t(0), ulittle64_t(0)});
  FirstRange = Program->addData(asText(Ranges));
  Table = Program->addData(std::string(WordBytes, 0));
  Program->pad(Emulator ? RecordReader(Emulator).getInt("Granule", 1) : 1);
  Program->define("cases", Table);
  Program->define("size", Program->getBytes().size());
  return Program->link();
}

Expected<Transcript> ImageMachine::execute(size_t First, StringRef Variant) {
  Program->patch(Table, FirstRange + First * sizeof(Range));
  if (Emulator)
    return emulate(ScratchFile(Program->getBytes()).getPath(), Variant);
  return runIsolated([&] {
    if (Error Failed = Program->makeExecutable())
      PrintFatalError("cannot run code here: " + toString(std::move(Failed)));
    Program->getFunction<void(void *, decltype(&writeUnbuffered))>("check")(
        Program->getPointer(Table), writeUnbuffered);
  });
}

std::unique_ptr<Machine> makeImageMachine(const Architecture &Arch,
                                          const Record *Emulator,
                                          FeatureSet Features) {
  return std::make_unique<ImageMachine>(Arch, Emulator, Features);
}

} // namespace hwfacts::probe
