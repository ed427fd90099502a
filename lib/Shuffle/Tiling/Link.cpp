// Joins the accesses and the plans of a tiling into one plan.

#include "hwfacts/Shuffle/Tiling/Link.h"
#include "hwfacts/Shuffle/Function/Schedule.h"
#include "hwfacts/Shuffle/Tiling/Covers.h"
#include <algorithm>

namespace hwfacts::shuffle {

namespace {
class Linker {
public:
  Linker(const Movement &Wanted, const Target &For,
         const BufferOffsets &Offsets)
      : Wanted(Wanted), For(For), Offsets(Offsets) {}

  Plan run(std::span<const Tile> Tiles);

private:
  Step start(Step::Kind Is, const Access &Use);
  std::vector<Value> read(const Cover &Reads);
  void write(const Cover &Writes, std::span<const Value> Registers);
  void fold(const Step &Load, bool IsAligned);

  const Movement &Wanted;
  const Target &For;
  const BufferOffsets &Offsets;
  Plan Code;
  Value NextSource = 0;
  /// The steps that load a whole register, and whether each is aligned.
  std::vector<std::pair<size_t, bool>> WholeLoads;
};
} // namespace

/// The step for \p Use, as yet without its registers.
Step Linker::start(Step::Kind Is, const Access &Use) {
  const std::vector<unsigned> &Bases =
      Is == Step::Load ? Offsets.Sources : Offsets.Results;
  Step Made{.Is = Is,
            .What = Use.What,
            .Immediate = Use.Immediate,
            .Offset = static_cast<int>(Bases[Use.Buffer] + Use.Offset)};
  if (Use.isMasked()) {
    const Form &Load = *For.findPredicateLoad(Use.Map.size());
    Constant Bits(Load.Bits / 8);
    for (unsigned I = 0; I != Use.Bytes; ++I)
      Bits[I / 8] |= 1 << I % 8;
    Made.Control = Code.getConstant(Step::LoadPredicate, Load, std::move(Bits));
  }
  return Made;
}

std::vector<Value> Linker::read(const Cover &Reads) {
  std::vector<Value> Registers(countRegisters(Reads), NoValue);
  for (const Access &Use : Reads) {
    Value &First = Registers[Use.FirstRegister];
    if (!Use.What) {
      First = First == NoValue ? NextSource++ : First;
      continue;
    }
    Step Load = start(Step::Load, Use);
    if (First != NoValue)
      Load.Operands = {First};
    Code.append(Load);
    std::ranges::copy(Code.Steps.back().Results, &First);
    if (!Use.What->Does)
      WholeLoads.emplace_back(
          Code.Steps.size() - 1,
          (Wanted.Sources[Use.Buffer].Alignment | Use.Offset) % Use.Bytes == 0);
  }
  return Registers;
}

void Linker::write(const Cover &Writes, std::span<const Value> Registers) {
  for (const Access &Use : Writes) {
    std::span<const Value> Own =
        Registers.subspan(Use.FirstRegister, Use.NumRegisters);
    if (!Use.What) {
      Code.Results.push_back(Own[0]);
    } else if (std::ranges::max(Own) != NoValue) {
      Step Store = start(Step::Store, Use);
      for (Value Register : Own)
        Store.Operands.push_back(Register);
      Code.append(Store);
    }
  }
}

const Step *findFolder(const Plan &Code, Value Loaded, const Form &Load,
                       bool IsAligned, const Target &For) {
  const Step *Reader = nullptr;
  size_t Reads = std::ranges::count(Code.Results, Loaded);
  for (const Step &S : Code.Steps)
    for (Value Input : S.getInputs())
      if (Input == Loaded) {
        Reader = &S;
        ++Reads;
      }
  if (Reads != 1 || !Reader || Reader->Is != Step::Move)
    return nullptr;
  const Form &What = *Reader->What;
  std::optional<Role> Folded = What.getFoldedRole();
  if (!Folded || Reader->getOperand(*Folded) != Loaded ||
      (What.NeedsAlignment && !IsAligned) ||
      (What.Overwrites && What.Operands[0].Is == *Folded) ||
      For.getFoldingPrice(What).MicroOps > For.getPrice(Load).MicroOps)
    return nullptr;
  const Geometry &Sizes = What.Does->Sizes;
  return (Folded == Role::A ? Sizes.BitsOfA : Sizes.BitsOfB) <= Load.Bits
             ? Reader
             : nullptr;
}

void Linker::fold(const Step &Load, bool IsAligned) {
  Value Loaded = Code.getValue(Load);
  const Step *Folder = findFolder(Code, Loaded, *Load.What, IsAligned, For);
  if (!Folder)
    return;
  Step &Reader = Code.Steps[Folder - Code.Steps.data()];
  std::ranges::replace(Reader.Operands, Loaded, NoValue);
  Reader.Offset = Load.Offset;
}

Plan Linker::run(std::span<const Tile> Tiles) {
  Code = {.Bits = Tiles[0].Core.getBits(), .NumSources = 0, .IsInMemory = true};
  for (const Tile &Part : Tiles)
    for (const Access &Use : Part.Reads)
      Code.NumSources += !Use.What && Use.Map[0] == 0;
  for (const Tile &Part : Tiles)
    write(Part.Writes, Code.splice(*Part.Code, read(Part.Reads)));
  for (auto [Index, IsAligned] : WholeLoads)
    fold(Code.Steps[Index], IsAligned);
  schedule(Code, For);
  return std::move(Code);
}

Plan link(std::span<const Tile> Tiles, const Movement &Wanted,
          const Target &For, const BufferOffsets &Offsets) {
  assert(!Tiles.empty() && "nothing to link");
  return Linker(Wanted, For, Offsets).run(Tiles);
}

} // namespace hwfacts::shuffle
