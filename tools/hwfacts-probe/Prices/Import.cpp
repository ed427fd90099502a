// Reads prices from LLVM's scheduling models.

#include "Prices/Prices.h"
#include "llvm/Config/llvm-config.h"
#include <bitset>
#include <cmath>
#include <map>

using namespace llvm;

namespace hwfacts::probe {

FeatureSet getFeatures(const Architecture &Arch, const MCSubtargetInfo &CPU) {
  return Arch.selectFeatures([&](StringRef Name) {
    return Arch.LLVM->knowsFeature(Name) && CPU.checkFeatures("+" + Name.str());
  });
}

/// The row for \p Desc on registers that all differ, or null.
static const MCSchedClassDesc *findRow(const Assembler &LLVM,
                                       const MCSubtargetInfo &CPU,
                                       const MCInstrDesc *Desc) {
  const MCSchedModel &Model = CPU.getSchedModel();
  if (!Desc || !Model.hasInstrSchedModel())
    return nullptr;
  MCInst Inst;
  Inst.setOpcode(Desc->getOpcode());
  for (auto [Index, Operand] : enumerate(Desc->operands())) {
    int ID = LLVM.getInstructions().getOpRegClassID(
        Operand, CPU.getHwMode(MCSubtargetInfo::HwMode_RegInfo));
    if (ID < 0) {
      Inst.addOperand(MCOperand::createImm(1));
      continue;
    }
    const MCRegisterClass &Class = LLVM.getRegisters().getRegClass(ID);
    Inst.addOperand(
        MCOperand::createReg(Class.getRegister(Index % Class.getNumRegs())));
  }
  unsigned Class = Desc->getSchedClass();
  while (Class && Model.getSchedClassDesc(Class)->isVariant())
    Class = CPU.resolveVariantSchedClass(Class, &Inst, &LLVM.getInstructions(),
                                         Model.getProcessorID());
  const MCSchedClassDesc *Row = Model.getSchedClassDesc(Class);
  return Class && Row->isValid() ? Row : nullptr;
}

/// With no more than these, a model can run on two imported ones.
static constexpr unsigned UsualPortGroups = MaxPortGroups / 2;

/// Bit N stands for the Nth unit among all of a model's resources.
using UnitSet = std::bitset<256>;

static std::vector<UnitSet> getUnits(const MCSchedModel &Model) {
  std::vector<UnitSet> Units(Model.getNumProcResourceKinds());
  size_t Next = 0;
  for (unsigned Kind : seq<unsigned>(1, Units.size()))
    if (const MCProcResourceDesc *Desc = Model.getProcResource(Kind);
        !Desc->SubUnitsIdxBegin)
      for (unsigned Left = Desc->NumUnits; Left && Next != UnitSet().size();
           --Left)
        Units[Kind].set(Next++);
  for (unsigned Kind : seq<unsigned>(1, Units.size()))
    if (const MCProcResourceDesc *Desc = Model.getProcResource(Kind);
        Desc->SubUnitsIdxBegin)
      for (unsigned Member : ArrayRef(Desc->SubUnitsIdxBegin, Desc->NumUnits))
        Units[Kind] |= Units[Member];
  return Units;
}

static bool includes(const UnitSet &Group, const UnitSet &Part) {
  return (Part & ~Group).none();
}

namespace {
/// The cycles for which an encoding holds one of LLVM's resources.
struct Usage {
  unsigned Kind, Cycles = 0;
};
using Work = SmallVector<Usage>;

/// LLVM has more resources than a record may, so this picks those that decide
/// the most throughputs, and numbers their units as ports.
class PortChooser {
public:
  explicit PortChooser(const MCSubtargetInfo &CPU)
      : Units(getUnits(CPU.getSchedModel())) {}

  void choose(ArrayRef<Work> Rows);
  std::vector<PortUse> getUses(const Work &Row) const;

private:
  bool isBottleneck(const Usage &Entry, const Work &Row) const;
  void keep(unsigned Kind);

  std::vector<UnitSet> Units;
  std::vector<unsigned> Kept;
  UnitSet KeptUnits;
};
} // namespace

bool PortChooser::isBottleneck(const Usage &Entry, const Work &Row) const {
  return all_of(Row, [&](const Usage &Other) {
    return Other.Cycles * Units[Entry.Kind].count() <=
           Entry.Cycles * Units[Other.Kind].count();
  });
}

void PortChooser::keep(unsigned Kind) {
  if (Kept.size() == MaxPortGroups ||
      (KeptUnits | Units[Kind]).count() >
          std::numeric_limits<PortSet>::digits ||
      any_of(Kept, [&](unsigned Other) { return Units[Other] == Units[Kind]; }))
    return;
  Kept.push_back(Kind);
  KeptUnits |= Units[Kind];
}

void PortChooser::choose(ArrayRef<Work> Rows) {
  // Each turn keeps the bottleneck of the most rows that have none yet.
  std::vector<Work> Left = Rows;
  while (true) {
    std::map<unsigned, unsigned> Votes;
    for (const Work &Row : Left)
      for (const Usage &Entry : Row)
        if (Entry.Cycles && isBottleneck(Entry, Row))
          ++Votes[Entry.Kind];
    if (Votes.empty())
      break;
    unsigned Winner = max_element(Votes, less_second())->first;
    keep(Winner);
    erase_if(Left, [&](const Work &Row) {
      return any_of(Row, [&](const Usage &Entry) {
        return Entry.Kind == Winner && isBottleneck(Entry, Row);
      });
    });
  }
  // The room that is left goes to the narrowest resources of the other work.
  for (const Work &Row : Rows)
    for (const Usage &Entry : Row)
      if (Kept.size() < UsualPortGroups && Entry.Cycles &&
          none_of(Row, [&](const Usage &Other) {
            return &Other != &Entry &&
                   includes(Units[Entry.Kind], Units[Other.Kind]);
          }))
        keep(Entry.Kind);
  std::ranges::sort(Kept, {}, [&](unsigned Kind) {
    return std::pair(Units[Kind].count(), Kind);
  });
}

std::vector<PortUse> PortChooser::getUses(const Work &Row) const {
  std::vector<PortUse> Uses;
  std::vector<std::pair<unsigned, unsigned>> Counted;
  for (unsigned Kind : Kept) {
    // LLVM counts the work of a resource again in each group that includes it.
    int Cycles = 0;
    for (const Usage &Entry : Row)
      if (Units[Entry.Kind] == Units[Kind])
        Cycles = static_cast<int>(Entry.Cycles);
    for (auto [Part, Spent] : Counted)
      if (includes(Units[Kind], Units[Part]))
        Cycles -= static_cast<int>(Spent);
    if (Cycles <= 0)
      continue;
    Counted.emplace_back(Kind, Cycles);
    PortSet Ports = 0;
    for (size_t Unit = 0, Port = 0; Unit != KeptUnits.size(); ++Unit)
      if (KeptUnits[Unit])
        Ports |= PortSet(Units[Kind][Unit]) << Port++;
    Uses.push_back({Ports, unsigned(Cycles)});
  }
  return Uses;
}

/// The rows of the instructions of \p Of, its own first; none if any is
/// missing.
static SmallVector<const MCSchedClassDesc *>
findRows(const Architecture &Arch, const MCSubtargetInfo &CPU, const Form &Of) {
  const gen::FormFact &Fact = Arch.getFact(Of);
  SmallVector<const MCSchedClassDesc *> Rows;
  for (const std::string &Opcode :
       concat<const std::string>(ArrayRef(Fact.Opcode), Fact.OtherOpcodes))
    if (!Rows.emplace_back(
            findRow(*Arch.LLVM, CPU, Arch.LLVM->findOpcode(Opcode))))
      return {};
  return Rows;
}

static Work addUp(const MCSubtargetInfo &CPU,
                  ArrayRef<const MCSchedClassDesc *> Rows) {
  Work Sum;
  for (const MCSchedClassDesc *Row : Rows)
    for (const MCWriteProcResEntry &Entry : make_range(
             CPU.getWriteProcResBegin(Row), CPU.getWriteProcResEnd(Row))) {
      auto *Known = std::ranges::find(Sum, Entry.ProcResourceIdx, &Usage::Kind);
      (Known == Sum.end() ? Sum.emplace_back(Usage{Entry.ProcResourceIdx})
                          : *Known)
          .Cycles += Entry.ReleaseAtCycle - Entry.AcquireAtCycle;
    }
  return Sum;
}

std::optional<Price> findPrice(const Architecture &Arch,
                               const MCSubtargetInfo &CPU, const Form &Of) {
  const Assembler &LLVM = *Arch.LLVM;
  SmallVector<const MCSchedClassDesc *> Rows = findRows(Arch, CPU, Of);
  if (Rows.empty())
    return std::nullopt;
  Price Found;
  int Latency = 0;
  for (const MCSchedClassDesc *Row : Rows) {
    Found.MicroOps += Row->NumMicroOps;
    Latency += MCSchedModel::computeInstrLatency(CPU, *Row);
  }
  Found.Latency = std::clamp(Latency, 0, UINT8_MAX);
  double Cycles = MCSchedModel::getReciprocalThroughput(CPU, *Rows[0]);
  for (Usage Use : addUp(CPU, Rows))
    Cycles = std::max(
        Cycles, double(Use.Cycles) /
                    CPU.getSchedModel().getProcResource(Use.Kind)->NumUnits);
  Found.Busy = std::lround(100 * Cycles);
  if (const MCSchedClassDesc *Setup =
          findRow(LLVM, CPU, LLVM.findOpcode(Of.SetupOpcode)))
    Found.MicroOps += Setup->NumMicroOps;
  const MCSchedClassDesc *Folded =
      findRow(LLVM, CPU, LLVM.findOpcode(Of.MemoryOpcode));
  Found.Folded = Folded ? Folded->NumMicroOps : Found.MicroOps;
  return Found;
}

Price getGenericPrice(const Architecture &Arch, const Form &Of) {
  const auto &[Plain, Folded] =
      Arch.Facts.CostModels[Arch.Facts.GenericCosts.value_or(0)]
          .Costs[Arch.getIndex(Of)];
  return {Plain.MicroOps, Plain.Latency, Plain.Busy, Folded.MicroOps};
}

Expected<CPUDescription> importCPU(const Architecture &Arch, StringRef Name,
                                   FeatureSet Added) {
  std::unique_ptr<MCSubtargetInfo> CPU = Arch.LLVM->getSubtarget(Name);
  std::string Release =
      formatv("LLVM {0}.{1}", LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR);
  CPUDescription Made = {.Arch = &Arch,
                         .Name = Name.str(),
                         .Features = getFeatures(Arch, *CPU),
                         .FeatureSource =
                             Release + ", the features of " + Name.str(),
                         .Method = "Imported",
                         .Command = "import --cpu=" + Name.str(),
                         .IssueWidth = CPU->getSchedModel().IssueWidth,
                         .EliminatesCopies = false};
  if (FeatureSet Missing = Arch.complete(0) & ~Made.Features)
    return createStringError(formatv(
        "'{0}' lacks {1}, which every {2} CPU needs", Name,
        join(Arch.Facts.getFeatureNames(Missing), ", "), Arch.Facts.Name));

  for (const std::string &Feature : Arch.Facts.getFeatureNames(Added))
    Made.Command += " --also=" + Feature;
  FeatureSet Priced = Arch.complete(Made.Features | Added);

  PriceList List = {"", Release + ", the scheduling model of " + Name.str()};
  PriceList Guesses = {"AndGeneric",
                       "the generic prices, where " + Release + " has none",
                       {},
                       /*IsVerified=*/false};
  std::vector<Work> Rows;
  for (const Form &Of : Arch.getForms()) {
    if (!Arch.getFact(Of).isIn(Made.Features) && !Arch.getFact(Of).isIn(Priced))
      continue;
    std::optional<Price> Found = findPrice(Arch, *CPU, Of);
    if (!Found) {
      Guesses.Rows.emplace_back(&Of, getGenericPrice(Arch, Of));
      continue;
    }
    List.Rows.emplace_back(&Of, *Found);
    Rows.push_back(addUp(*CPU, findRows(Arch, *CPU, Of)));
    Made.EliminatesCopies |=
        Arch.getKind(Of) == FormKind::Copy && !Found->Latency;
  }
  if (Rows.empty())
    return createStringError("LLVM has no prices for '" + Name +
                             "'; run 'measure' on one");
  PortChooser Ports(*CPU);
  Ports.choose(Rows);
  for (auto [Entry, Row] : zip_equal(List.Rows, Rows))
    Entry.second.Uses = Ports.getUses(Row);
  Made.Prices = {std::move(List), std::move(Guesses)};
  return Made;
}

} // namespace hwfacts::probe
