// Measures finished machine code, and says whether one version beats another.

#include "hwfacts/CodeGen/Measures.h"
#include "hwfacts/CodeGen/Loops.h"
#include "hwfacts/CodeGen/Subtarget.h"
#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSchedule.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::codegen {

/// Where `Cost::Use` holds the time on the busiest of LLVM's resources.
static constexpr unsigned BusiestPorts = FrontEnd + 1;
/// The turns within which a loop must repay what is set up before it.
static constexpr unsigned FewestTurns = 4;
/// Enough instructions to fill every register with a constant.
static constexpr unsigned MostNewSetup = 48;
/// Saving one part in this many is worth a risk.
static constexpr unsigned LargeGain = 3;
/// An instruction on a tuple gives way to several that save more than one cycle
/// in this many.
static constexpr unsigned GainOverTuple = 4;
/// The size of a typical vector instruction.
static constexpr unsigned InstructionBytes = 4;

namespace {
class Meter {
public:
  explicit Meter(const MachineFunction &MF)
      : STI(MF.getSubtarget()),
        For(*Subtarget::get(MF.getFunction(), MF.getTarget())) {
    Model.init(&STI);
    Cycles.resize(Model.getNumProcResourceKinds());
  }

  void add(const MachineInstr &MI, bool IsInBody);
  Measures finish(bool HasLoop);

private:
  unsigned getRecordedMicroOps(const MachineInstr &MI) const;
  bool needsRelease(Register Reg) const;
  bool namesTuple(const MachineInstr &MI) const;
  void addToCriticalPath(const MachineInstr &MI);

  const TargetSubtargetInfo &STI;
  const Subtarget For;
  TargetSchedModel Model;

  Measures Total;
  /// Whether it uses registers that a function must reset before it returns.
  bool NeedsRelease = false;
  /// How long each of the model's resources is busy.
  SmallVector<unsigned, 64> Cycles;
  /// When each register is ready.
  DenseMap<MCRegUnit, unsigned> Depths;
};
} // namespace

unsigned Meter::getRecordedMicroOps(const MachineInstr &MI) const {
  std::optional<Variant> Known = For.getOpcodes().decode(MI.getOpcode());
  if (!Known || !For.getTarget().has(*Known->What))
    return Model.getNumMicroOps(&MI);
  return For.getTarget().getPrice(*Known->What, Known->IsFolded).MicroOps;
}

/// Whether a function that writes \p Reg must end with an instruction that
/// resets such registers. A pass that trials leave out adds it.
bool Meter::needsRelease(Register Reg) const {
  return any_of(
      For.getTarget().ISA->Registers, [&](const RegisterClass &Class) {
        return !Class.Release.empty() &&
               is_contained(For.getWidths(), Class.Bits) &&
               STI.getTargetLowering()
                   ->getRegClassFor(MVT::getVectorVT(MVT::i32, Class.Bits / 32))
                   ->contains(Reg);
      });
}

bool Meter::namesTuple(const MachineInstr &MI) const {
  return any_of(seq(MI.getDesc().getNumOperands()), [&](unsigned Index) {
    const TargetRegisterClass *Class =
        STI.getInstrInfo()->getRegClass(MI.getDesc(), Index);
    return Class &&
           STI.getRegisterInfo()->getRegSizeInBits(*Class).getKnownMinValue() >
               For.getWidths().back();
  });
}

void Meter::addToCriticalPath(const MachineInstr &MI) {
  const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
  unsigned Depth = 0;
  for (const MachineOperand &Use : MI.all_uses())
    if (Use.getReg() && Use.readsReg())
      for (MCRegUnit Unit : TRI.regunits(Use.getReg()))
        Depth = std::max(Depth, Depths.lookup(Unit));
  // A load from an address that is known early is on no recurrence.
  Depth += MI.mayLoadOrStore() ? Depth != 0 : Model.computeInstrLatency(&MI);
  for (const MachineOperand &Def : MI.all_defs())
    if (Def.getReg())
      for (MCRegUnit Unit : TRI.regunits(Def.getReg()))
        Depths[Unit] = Depth;
  Total.Body.Latency = std::max(Total.Body.Latency, Depth);
}

void Meter::add(const MachineInstr &MI, bool IsInBody) {
  ++Total.Instructions;
  Total.SetupInstructions += !IsInBody;
  Total.Calls += MI.isCall();
  NeedsRelease |= any_of(MI.all_defs(), [&](const MachineOperand &Def) {
    return needsRelease(Def.getReg());
  });
  if (!IsInBody)
    return;

  Total.TupleInstructions += namesTuple(MI);
  if (STI.getInstrInfo()->isCopyInstr(MI)) {
    ++Total.Copies;
    // Whatever the model says, most CPUs only rename the register.
    if (For.getTarget().Costs->EliminatesCopies)
      return addToCriticalPath(MI);
  } else {
    Total.Body.MicroOps += Model.getNumMicroOps(&MI);
    Total.RecordedMicroOps += getRecordedMicroOps(MI);
  }
  addToCriticalPath(MI);
  if (!Model.hasInstrSchedModel())
    return;
  const MCSchedClassDesc *Class = Model.resolveSchedClass(&MI);
  if (Class->isValid())
    for (const MCWriteProcResEntry &Use :
         make_range(Model.getWriteProcResBegin(Class),
                    Model.getWriteProcResEnd(Class)))
      Cycles[Use.ProcResourceIdx] += Use.ReleaseAtCycle - Use.AcquireAtCycle;
}

Measures Meter::finish(bool HasLoop) {
  Total.Instructions += NeedsRelease;
  Total.SetupInstructions += NeedsRelease && HasLoop;
  Cost &Body = Total.Body;
  Body.Use[FrontEnd] =
      getIssueTime(Body.MicroOps + Total.Copies, Model.getIssueWidth());
  for (auto [Resource, Busy] : enumerate(Cycles))
    if (Busy)
      Body.Use[BusiestPorts] =
          std::max(Body.Use[BusiestPorts],
                   100 * Busy / Model.getProcResource(Resource)->NumUnits);
  return Total;
}

Measures Measures::get(const MachineFunction &MF, const llvm::Value *Harness) {
  auto IsHarness = [&](const MachineMemOperand *Access) {
    return Harness && Access->getValue() == Harness;
  };
  LazyLoops<MachineBasicBlock> Loops;
  bool HasLoop = any_of(
      MF, [&](const MachineBasicBlock &Block) { return Loops.contain(Block); });

  Meter Sum(MF);
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block)
      if (!MI.isMetaInstruction() && (!MI.isTerminator() || MI.isCall()) &&
          none_of(MI.memoperands(), IsHarness))
        Sum.add(MI, !HasLoop || Loops.contain(Block));
  Measures Total = Sum.finish(HasLoop);

  // The pool keeps entries that nothing uses any more.
  SmallDenseSet<int> Used;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block)
      for (const MachineOperand &Operand : MI.operands())
        if (Operand.isCPI() && Used.insert(Operand.getIndex()).second)
          Total.ConstantBytes += MF.getConstantPool()
                                     ->getConstants()[Operand.getIndex()]
                                     .getSizeInBytes(MF.getDataLayout());
  return Total;
}

static unsigned getSize(const Measures &Of) {
  return InstructionBytes * Of.Instructions + Of.ConstantBytes;
}

std::pair<unsigned, unsigned> Measures::getRank(bool IsSize) const {
  // Even outside a loop, no micro-op is saved at any price in cycles.
  return {IsSize ? getSize(*this)
                 : std::get<0>(Body.getRank(/*IsInLoop=*/true)),
          Instructions};
}

static bool exceeds(unsigned Own, unsigned Other, unsigned Parts = Tolerance) {
  return Own > Other + Other / Parts;
}

StringRef Measures::findRegression(const Measures &Other, bool IsSize,
                                   unsigned LengthTolerance) const {
  if (Calls > Other.Calls)
    return "would call a library";
  if (IsSize)
    return getSize(*this) > getSize(Other) ? "would make the function larger"
                                           : "";
  // So large a saving undoes a microcoded instruction, which LLVM's model,
  // being perhaps of another CPU than the record's, may take for a quick one.
  if (unsigned Theirs = Other.RecordedMicroOps + Other.Copies;
      RecordedMicroOps + Copies + Theirs / LargeGain < Theirs)
    return "";
  if (exceeds(Body.getCycles(), Other.Body.getCycles()) ||
      exceeds(Body.MicroOps + Copies, Other.Body.MicroOps + Other.Copies))
    return "would make the function slower";
  bool UndoesTuples = TupleInstructions < Other.TupleInstructions &&
                      Body.getCycles() < Other.Body.getCycles() &&
                      SetupInstructions <= Other.SetupInstructions;
  if (exceeds(Instructions, Other.Instructions, LengthTolerance) &&
      !UndoesTuples)
    return "would make the function longer";
  return "";
}

StringRef Measures::findLoss(const Measures &Other, Objective Goal) const {
  // A call converts a half type, and may change its bits.
  if (Calls > Other.Calls)
    return "would call a library";
  if (Goal.IsSize)
    return getSize(*this) < getSize(Other) ? "" : "would be no smaller";

  // The program may run on another CPU than the model's, so nothing is traded.
  auto GetIssued = [](const Measures &Of) {
    return FewestTurns * (Of.Body.MicroOps + Of.Copies) + Of.SetupInstructions;
  };
  if (Body.getCycles() > Other.Body.getCycles())
    return "would keep an execution resource busier";
  if (Body.MicroOps > Other.Body.MicroOps ||
      RecordedMicroOps > Other.RecordedMicroOps ||
      GetIssued(*this) > GetIssued(Other))
    return "would take more micro-ops";
  // Models count the load or the store in an instruction as a micro-op of its
  // own, which a front end may not. Only one on a tuple of registers does the
  // work of several on every CPU.
  unsigned Saved = Other.Body.getCycles() - Body.getCycles();
  unsigned Allowed = Other.Instructions - Other.SetupInstructions;
  if (Saved)
    Allowed += Allowed / Tolerance;
  if (Instructions - SetupInstructions > Allowed &&
      (Saved * GainOverTuple <= Other.Body.getCycles() ||
       Body.MicroOps == Other.Body.MicroOps ||
       TupleInstructions >= Other.TupleInstructions))
    return "would take more instructions";
  if (SetupInstructions > Other.SetupInstructions + MostNewSetup)
    return "would take too many instructions before its loop";
  if (Goal.IsRecurrence && Body.Latency > Other.Body.Latency)
    return "would lengthen a recurrence";
  if (Body.getCycles() == Other.Body.getCycles() &&
      GetIssued(*this) == GetIssued(Other))
    return "would gain nothing";
  unsigned Share = Goal.SpillsAddresses ? LargeGain : Tolerance;
  if (Saved * Share < Other.Body.getCycles() &&
      (GetIssued(Other) - GetIssued(*this)) * Share < GetIssued(Other))
    return "would gain too little";
  return "";
}

raw_ostream &operator<<(raw_ostream &OS, const Measures &Of) {
  return OS << Of.Body.MicroOps << " micro-ops (" << Of.RecordedMicroOps
            << " by the records), " << Of.Copies << " copies, "
            << Of.Body.getCycles() << "/100 cycles, latency " << Of.Body.Latency
            << ", " << Of.SetupInstructions << " of " << Of.Instructions
            << " instructions outside the loop";
}

} // namespace hwfacts::codegen
