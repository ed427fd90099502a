// A set of selected moves, as one shuffle that a plan may replace.

#include "hwfacts/CodeGen/Chain.h"
#include "hwfacts/CodeGen/Emitter.h"
#include "hwfacts/Shuffle/Tiling/Link.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace hwfacts::shuffle;

namespace hwfacts::codegen {

Contents getContents(const Input &From, unsigned Number) {
  if (From.Is == Input::InRegister || From.Is == Input::InMemory)
    return getSourceContents(Number);
  Contents Same;
  Same.fill(From.Is == Input::Zero ? Byte{Byte::Zero} : UndefinedByte);
  return Same;
}

static bool isData(Byte Held) {
  return Held.Is != Byte::Zero && Held != UndefinedByte;
}

/// None if a byte of \p Held is neither zero nor a copy.
static std::optional<ByteMap> getByteMap(ArrayRef<Byte> Held) {
  ByteMap Bytes;
  for (Byte Own : Held)
    if (!isData(Own))
      Bytes.push_back(Own == UndefinedByte ? ByteOrigin()
                                           : ByteOrigin::literal(0));
    else if (Own.Is == Byte::Copy)
      Bytes.push_back({Own.Source, Own.Offset});
    else
      return std::nullopt;
  return Bytes;
}

std::optional<Chain> Chain::trace(ArrayRef<const Move *> Moves,
                                  const Machine &In, const Positions &Where) {
  Chain Traced(Moves, In, Where);
  SmallPtrSet<const MachineInstr *, 16> Inside;
  for (const Move *Member : Moves)
    Inside.insert(Member->MI);

  DenseMap<Register, Contents> Known;
  SmallVector<ByteMap, 2> Maps;
  for (const Move *Member : Moves) {
    std::array<Contents, 3> Given;
    for (auto [From, Into] : zip_equal(Member->Inputs, Given)) {
      if (auto Found = Known.find(From.Reg); Found != Known.end()) {
        Into = Found->second;
        continue;
      }
      Into = getContents(From, Traced.Sources.size());
      if (From.Is == Input::InRegister)
        Known[From.Reg] = Into;
      if (isData(Into[0]))
        Traced.Sources.push_back({Member, &From});
    }
    std::optional<Contents> Result = Member->evaluate(Given);
    if (!Result || Traced.Sources.size() > MaxRegisters)
      return std::nullopt;
    Known[Member->getResult()] = *Result;
    if (all_of(
            In.MRI.use_nodbg_instructions(Member->getResult()),
            [&](const MachineInstr &User) { return Inside.contains(&User); }))
      continue;
    std::optional<ByteMap> Bytes =
        getByteMap(ArrayRef(*Result).take_front(Member->Bits / 8));
    if (!Bytes)
      return std::nullopt;
    Traced.Roots.push_back(Member);
    Maps.push_back(std::move(*Bytes));
  }
  if (Maps.empty() || Maps.size() > MaxRegisters)
    return std::nullopt;
  putInOrder(Traced.Roots, Maps, Traced.Sources);
  Traced.describe(Maps);
  Traced.findDyingFeeders();
  return Traced;
}

/// Sets the shuffle, in the narrowest registers that hold it.
void Chain::describe(MutableArrayRef<ByteMap> Maps) {
  unsigned Width = 0;
  for (const ByteMap &Bytes : Maps) {
    Width = std::max<unsigned>(Width, Bytes.size());
    for (ByteOrigin Byte : Bytes)
      Width = std::max(Width, Byte.Offset + 1U);
  }
  Width = In.For.getWidthFor(Width * 8) / 8;
  for (ByteMap &Bytes : Maps)
    Bytes.resize(Width);

  Movement Between{.Sources = std::vector(Sources.size(), Buffer{Width})};
  setIndices(Between, Maps);
  Wanted = makeByteShuffle(Between.Indices, Width * 8);
  Wanted.IsFloat = any_of(Moves, [](const Move *Member) {
    return Member->Does.What && Member->Does.What->IsFloat;
  });
}

void Chain::findDyingFeeders() {
  SmallPtrSet<const MachineInstr *, 16> Dying;
  for (const Move *Member : Moves) {
    Dying.insert(Member->MI);
    if (Member->PinnedCopy)
      Dying.insert(Member->PinnedCopy);
  }
  // An overwritten index vector may be a source as well.
  auto IsSource = [&](Register Reg) {
    return any_of(Sources, [&](Source Read) { return Read.From->Reg == Reg; });
  };
  for (const Move *Member : Moves)
    for (const Feeder &Fed : Member->Feeders) {
      Register Defined = Fed.MI->getOperand(0).getReg();
      if (!Dying.contains(Fed.MI) && !IsSource(Defined) &&
          all_of(In.MRI.use_nodbg_instructions(Defined),
                 [&](const MachineInstr &User) {
                   return Dying.contains(&User);
                 })) {
        Dying.insert(Fed.MI);
        Feeders.push_back(Fed);
      }
    }
}

/// Later passes may swap an instruction for an equivalent, so the cheapest
/// counts.
static Cost priceSelected(Variant Used, bool IsFolded,
                          const shuffle::Target &For) {
  Cost Best = For.getPrice(*Used.What, IsFolded);
  if (Used.Mask == Masking::None)
    for (const Form &Other : For.getSiblings(*Used.What))
      if (For.has(Other) && !Other.FromMemory &&
          !(IsFolded && Other.MemoryOpcode.empty()))
        Best = std::min(Best, For.getPrice(Other, IsFolded));
  return Best;
}

Cost Chain::priceCopy() const {
  const shuffle::Target &For = In.For.getTarget();
  return For.getCopyPrice(*For.findRegisters(Wanted.getBits()));
}

/// Whether \p Reg is needed after \p Reader, or in a loop's next turn.
bool Chain::outlives(Register Reg, const Move &Reader, bool IsInLoop) const {
  const MachineInstr *Def = Reg.isVirtual() ? In.MRI.getVRegDef(Reg) : nullptr;
  if (!Def || Def->isImplicitDef())
    return false;
  bool IsHoisted = Def->getParent() != Reader.MI->getParent() ||
                   In.findConstant(*Def, 1) || Def->isAsCheapAsAMove();
  return (IsInLoop && IsHoisted && !Def->isCopy()) ||
         any_of(In.MRI.use_nodbg_instructions(Reg),
                [&](const MachineInstr &User) {
                  return !User.getNumExplicitDefs() ||
                         Where.lookup_or(User.getOperand(0).getReg(), ~0U) >
                             getPosition(Reader);
                });
}

/// Whether \p Selected overwrites a register that is still needed.
bool Chain::needsCopy(const Move &Selected, bool IsInLoop) const {
  const MachineInstr &MI = *Selected.MI;
  unsigned Tied = 0, Other = TargetInstrInfo::CommuteAnyOperandIndex;
  auto Outlives = [&](unsigned Index) {
    return outlives(MI.getOperand(Index).getReg(), Selected, IsInLoop);
  };
  return MI.isRegTiedToUseOperand(0, &Tied) && Outlives(Tied) &&
         !(MI.isCommutable() && In.TII.findCommutedOpIndices(MI, Tied, Other) &&
           !Outlives(Other));
}

Cost Chain::price(bool IsInLoop) const {
  Cost Total;
  for (const Move *Member : Moves) {
    if (!Member->Does.What)
      continue;
    bool ReadsData = any_of(Member->Inputs, [](const Input &From) {
      return From.Is == Input::InMemory;
    });
    Total += priceSelected(Member->Does,
                           Member->Does.IsFolded && (ReadsData || !IsInLoop),
                           In.For.getTarget());
    if (needsCopy(*Member, IsInLoop))
      Total += priceCopy();
  }
  if (!IsInLoop)
    for (const Feeder &Dying : Feeders)
      Total += Dying.Price;
  return Total;
}

/// The last step of \p Code that reads \p Source, or null.
static const Step *findLastReader(const Plan &Code, shuffle::Value Source) {
  auto Last = find_if(reverse(Code.Steps), [&](const Step &S) {
    return is_contained(S.getInputs(), Source);
  });
  return Last == Code.Steps.rend() ? nullptr : &*Last;
}

/// The step into which LLVM will fold the load of source \p Number, or null.
const Step *Chain::findFolder(const Plan &Code, shuffle::Value Number) const {
  return shuffle::findFolder(Code, Number,
                             In.For.getLoad(Sources[Number].From->Bits),
                             /*IsAligned=*/false, In.For.getTarget());
}

/// What it costs to have source \p Number where \p Code needs it.
Cost Chain::priceSource(const Plan &Code, shuffle::Value Number,
                        bool IsInLoop) const {
  const Input &From = *Sources[Number].From;
  if (From.Is == Input::InMemory) {
    const Step *Folder = findFolder(Code, Number);
    return Folder ? In.For.getTarget().getFoldingPrice(*Folder->What)
                  : In.For.priceLoad(From.Bits);
  }
  // The plan takes its sources to be dead afterwards.
  const Step *Last = findLastReader(Code, Number);
  return Last && Last->getOverwritten(*Last->What) == Number &&
                 outlives(From.Reg, *Moves.back(), IsInLoop)
             ? priceCopy()
             : Cost();
}

Cost Chain::price(const Plan &Code, bool IsInLoop) const {
  Cost Total = Code.getCost(IsInLoop);
  if (!IsInLoop)
    Total += In.For.getTarget().getIssuePrice(countPages(Code));
  for (shuffle::Value Number : seq<shuffle::Value>(Sources.size()))
    Total += priceSource(Code, Number, IsInLoop);
  return Total;
}

int Chain::getGrowth(const Plan &Code, bool IsInLoop) const {
  auto IsPriced = [](const Feeder &Dying) { return Dying.Price.MicroOps; };
  size_t Old =
      count_if(Moves, [](const Move *Member) { return Member->Does.What; }) +
      (IsInLoop ? 0 : count_if(Feeders, IsPriced));
  size_t New = count_if(Code.Steps, [&](const Step &S) {
    return S.Is == Step::Move || !IsInLoop;
  });
  if (!IsInLoop)
    New += countPages(Code);
  for (shuffle::Value Number : seq<shuffle::Value>(Sources.size()))
    New += Sources[Number].From->Is == Input::InMemory &&
           !findFolder(Code, Number);
  // Steps that read one constant from memory come to share its load.
  for (const shuffle::Constant &Bytes : Code.Constants)
    New +=
        !IsInLoop && count_if(Code.Steps, [&](const Step &S) {
                       return S.foldsControl() && Code.findControl(S) == &Bytes;
                     }) > 1;
  return int(New) - int(Old);
}

unsigned Chain::countPages(const Plan &Code) const {
  return count(In.For.getTarget().ISA->InLLVM->Address, AddressPart::Page) *
         Code.Constants.size();
}

SmallVector<unsigned> Chain::getRootsInOrder() const {
  SmallVector<unsigned> Order = to_vector(seq<unsigned>(Roots.size()));
  sort(Order, [&](unsigned A, unsigned B) {
    return getPosition(*Roots[A]) < getPosition(*Roots[B]);
  });
  return Order;
}

std::optional<SmallVector<const Move *>> Chain::place(const Plan &Code) const {
  SmallVector<const Move *> Places(Code.Steps.size());
  for (unsigned Index : getRootsInOrder()) {
    const Move &Root = *Roots[Index];
    auto Exists = [&](shuffle::Value Input) {
      if (Input == NoValue)
        return true;
      if (unsigned(Input) >= Code.NumSources)
        return Places[Input - Code.NumSources] != nullptr;
      // Memory is read just before the move that read it.
      auto [Reader, From] = Sources[Input];
      return From->Is == Input::InMemory
                 ? getPosition(*Reader) <= getPosition(Root)
                 : Where.lookup(From->Reg) < getPosition(Root);
    };
    // Keeps to the plan's order, which needs the fewest registers.
    shuffle::Value Result = Code.Results[Index];
    for (auto [S, Place] : zip_equal(Code.Steps, Places))
      if (!Place && Code.getValue(S) <= Result &&
          all_of(S.getInputs(), Exists) &&
          Emitter::canEmit(In, S, Root.getStart()))
        Place = &Root;
    if (!Exists(Result))
      return std::nullopt;
  }
  return Places;
}

Register Chain::load(const Source &Read) const {
  if (Read.From->Is == Input::InRegister)
    return Read.From->Reg;
  MachineInstr &Reader = *Read.Reader->MI;
  MachineInstrBuilder Load = In.build(
      *In.For.getOpcodes().find(In.For.getLoad(Read.From->Bits).Opcode),
      Read.Reader->getStart());
  for (unsigned I = 0; I != In.getNumAddressOperands(); ++I)
    Load.add(Reader.getOperand(Read.From->Address + I));
  return Load.cloneMemRefs(Reader).getReg(0);
}

void Chain::replace(const Plan &Code, ArrayRef<const Move *> Places) const {
  Emitter Out(In, Code, map_to_vector(Sources, [&](const Source &Read) {
                return load(Read);
              }));
  for (unsigned Index : getRootsInOrder()) {
    const Move *Root = Roots[Index];
    for (auto [S, Place] : zip_equal(Code.Steps, Places))
      if (Place == Root)
        Out.emit(S, Root->getStart());
    Out.redefine(Root->MI->getOperand(0), Index, Root->getStart());
  }
  for (const Move *Member : Moves) {
    if (Member->PinnedCopy)
      In.erase(*Member->PinnedCopy);
    In.erase(*Member->MI);
  }
  for (const Feeder &Dying : Feeders)
    In.erase(*Dying.MI);
}

} // namespace hwfacts::codegen
