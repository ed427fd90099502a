// Gives registers to the values of a plan, in one pass. When none is free, the
// value that is needed last gives way, as in Belady's algorithm.

#include "hwfacts/Shuffle/Function.h"
#include "hwfacts/Shuffle/Function/Modes.h"
#include <algorithm>
#include <bit>
#include <climits>
#include <optional>
#include <utility>

namespace hwfacts::shuffle {

/// Predicate registers are numbered after the vector ones.
using Register = int;
using Registers = uint64_t;
static constexpr Register NoRegister = -1;
static constexpr Register FirstPredicate = sizeof(RegisterSet) * 8;
static constexpr unsigned Never = UINT_MAX;

static Registers only(Register Number) {
  return Number == NoRegister ? 0 : Registers(1) << Number;
}
static Registers below(unsigned Count) { return only(Count) - 1; }

/// The registers at which \p Length of \p Set start.
static Registers getRunStarts(Registers Set, size_t Length) {
  Registers Starts = Set;
  for (size_t I = 1; I < Length; ++I)
    Starts &= Set >> I;
  return Starts;
}

static Place toPlace(Register Number) {
  return {Number < FirstPredicate ? Place::Vector : Place::Predicate,
          unsigned(Number % FirstPredicate)};
}

static Place &getOperand(Instruction &Made, Role Of) {
  return Of == Role::A ? Made.A : Of == Role::B ? Made.B : Made.Control;
}

bool canReplace(const Step &Move, const Form &Other, const Target &For,
                unsigned ExtraBusy) {
  if (!For.has(Other) || Other.FromMemory != Move.What->FromMemory)
    return false;
  if (Move.isFolded() && (Other.getFoldedRole() != Move.What->getFoldedRole() ||
                          Other.NeedsAlignment > Move.What->NeedsAlignment))
    return false;
  const Cost &Old = For.getPrice(*Move.What, Move.isFolded()),
             &New = For.getPrice(Other, Move.isFolded());
  if (New.MicroOps > Old.MicroOps || New.Latency > Old.Latency ||
      New.Busy > Old.Busy + ExtraBusy)
    return false;
  return Move.Predicate == NoValue ||
         (Other.PredicatedBits == Move.What->PredicatedBits &&
          (Move.Merged == NoValue ||
           Move.Merged == Move.getOverwritten(Other)));
}

const Form &findRoomiestForm(const Step &S, const Target &For) {
  const Form &Own = *S.What, *Best = &Own;
  auto GetRank = [&](const Form &Of) {
    return std::pair(Of.Registers, Of.IsFloat == Own.IsFloat);
  };
  for (const Form &Other : For.getSiblings(Own))
    if (GetRank(Other) > GetRank(*Best) && Other.Overwrites <= Own.Overwrites &&
        canReplace(S, Other, For))
      Best = &Other;
  return *Best;
}

namespace {
struct ValueState {
  /// The steps that read it, the last one first.
  std::vector<unsigned> Uses;
  /// The registers that every one of those can name.
  Registers Allowed = 0;
  /// Where it would save a copy.
  Register Hint = NoRegister;
  /// The first tuple that it is in, and its place there. A value that another
  /// overwrites takes on that one's.
  std::span<const Value> Tuple;
  int Position = 0;
  Register Home = NoRegister;
  /// How to load it, if it is in memory.
  std::optional<Instruction> Load;
  bool WasInRegister = false;
  bool IsConstant = false;

  unsigned getNextUse() const { return Uses.empty() ? Never : Uses.back(); }
};

class Allocator {
public:
  Allocator(const Plan &Code, const Target &For);
  Function run();

private:
  const Form &chooseForm(const Step &S) const;
  void findConstraints();

  Register findSeat(Value Of, Registers Free) const;
  Register findFree(Value Of) const;
  Register take(Value Of);
  void assign(Value Of, Register To);
  /// Notes that the function writes \p Number.
  void claim(Register Number) {
    Made.Saved |= Unsaved & only(Number);
    Unsaved &= ~only(Number);
  }
  void release(Value Of);
  void store(Value Of, Place To);
  Place getAddress(Value Of);
  Place getAddress(const Step &Access) const;
  void vacate(Register Number);
  void copy(Register To, Register From);
  void fill(Register Number, Value With);
  Register bring(Value Of);
  Register bringTo(Value Of, Register Number);
  Register findRun(std::span<const Value> Members) const;
  Register bringTuple(std::span<const Value> Members);
  Register separate(const Step &S, Instruction &Move, Register Tied);
  Register makeExpendable(Value Old, Register In, Value New);

  void emitLoad(const Step &S, const Form &Named);
  void emitTupleLoad(const Step &S);
  Instruction bringOperands(const Step &S, const Form &Named);
  Register placeResult(const Step &S, const Form &Named, Instruction &Move);
  void emitStep(const Step &S, const Form &Named);
  void finish(Value Defined);

  /// An operand of which no lane is used may be `NoValue`. Any register will
  /// do for it, so it stands for a value that takes no instruction to load.
  Value getValue(Value Operand) const {
    return Operand == NoValue ? Value(Values.size() - 1) : Operand;
  }

  bool returnsRegister() const {
    return Call && !Call->hasResultInMemory() && Code.Results[0] != NoValue;
  }

  const Plan &Code;
  const Target &For;
  const Form *Copy, *Load, *Store;
  /// Null if the function takes pointers.
  const VectorCall *Call;
  Function Made;
  std::vector<const Form *> Forms;
  std::vector<ValueState> Values;
  std::array<Value, sizeof(Registers) * 8> Holder;
  Registers Usable, Taken = 0;
  /// Those that it would have to save, if it wrote them.
  Registers Unsaved;
  /// Those that hold constants.
  Registers Constants = 0;
  /// Those that the present step reads.
  Registers Locked = 0;
  /// Those that some values have more need of than others.
  Registers Scarce = 0;
  /// Those that the missing members of tuples will want.
  Registers Awaited = 0;
  std::vector<unsigned> FreeSlots;
};
} // namespace

Allocator::Allocator(const Plan &Code, const Target &For)
    : Code(Code), For(For),
      Call(Code.IsInMemory ||
                   takesPointers(Code.NumSources, Code.Results.size())
               ? nullptr
               : For.Assembly->findVectorCall(Code.Bits)),
      Made{.Registers = For.findRegisters(Code.Bits),
           .TakesPointers = !Call,
           .Style = For.Assembly},
      Values(Code.getNumValues() + 1) {
  Copy = For.findFirst(Made.Registers->Copy);
  Load = For.findFirst(Made.Registers->Load);
  Store = For.findFirst(Made.Registers->Store);
  assert(Copy && Load && Store && "the generator checks that a CPU has these");
  const Syntax &Style = *For.Assembly;
  Unsaved = Call ? Call->Preserved : Style.Preserved;
  Usable =
      below(std::min({Copy->Registers, Load->Registers, Store->Registers})) &
      ~(Style.Save.empty() ? Unsaved : 0) &
      ~Registers(Style.PredicatesAreVectors ? Style.Predicates : 0);
  Holder.fill(NoValue);
  Values.back().Load = Instruction{nullptr};
}

/// The form for \p S that names the most registers.
const Form &Allocator::chooseForm(const Step &S) const {
  if (!Made.TakesPointers)
    return *S.What;
  if (!S.What->Does && (S.Is == Step::Load || S.Is == Step::Store)) {
    const RegisterClass &Class = *For.findRegisters(S.What->Bits);
    return *For.findFirst(S.Is == Step::Load ? Class.Load : Class.Store);
  }
  return findRoomiestForm(S, For);
}

void Allocator::findConstraints() {
  for (ValueState &State : Values)
    State.Allowed = Usable;
  if (returnsRegister()) {
    Values[Code.Results[0]].Uses.push_back(Code.Steps.size());
    Values[Code.Results[0]].Hint = Call->Result;
  }
  for (unsigned I = Code.Steps.size(); I--;) {
    const Step &S = Code.Steps[I];
    const Form &What = *Forms[I];
    for (Value Defined : S.Results) {
      ValueState &Result = Values[Defined];
      Result.IsConstant = S.Is == Step::LoadVector;
      Result.Allowed = S.Is == Step::LoadPredicate
                           ? Registers(For.Assembly->Predicates)
                                 << FirstPredicate
                           : Result.Allowed & below(What.Registers);
    }
    if (Value Old = S.getOverwritten(What);
        Old != NoValue && Values[Old].Uses.empty()) {
      const ValueState &Result = Values[Code.getValue(S)];
      Values[Old].Hint = Result.Hint;
      Values[Old].Allowed &= Result.Allowed;
      Values[Old].Tuple = Result.Tuple;
      Values[Old].Position = Result.Position;
    }
    for (Value Input : S.getInputs()) {
      Values[Input].Uses.push_back(I);
      Values[Input].Allowed &= below(What.Registers);
    }
    if (S.Operands.contains(NoValue))
      Values.back().Allowed &= below(What.Registers);
    for (Operand Pinned : What.Operands)
      if (Pinned.Pin >= 0)
        Values[getValue(S.getOperand(Pinned.Is))].Hint = Pinned.Pin;
    std::span<const Value> Tuple(S.Operands.begin(), What.getTupleSize());
    for (size_t At = 0; At != Tuple.size(); ++At)
      if (Tuple[At] != NoValue) {
        Values[Tuple[At]].Tuple = Tuple;
        Values[Tuple[At]].Position = static_cast<int>(At);
      }
  }
  for (const ValueState &State : Values) {
    Scarce |= only(State.Hint);
    if (Made.TakesPointers && State.Allowed != Usable)
      Scarce |= State.Allowed;
  }
}

/// The register, among the \p Free, that puts \p Of in line with its tuple.
Register Allocator::findSeat(Value Of, Registers Free) const {
  const ValueState &State = Values[Of];
  if (State.Tuple.empty())
    return NoRegister;
  for (size_t At = 0; At != State.Tuple.size(); ++At) {
    Register Home = Values[getValue(State.Tuple[At])].Home;
    if (Register Seat = Home - static_cast<int>(At) + State.Position;
        Home != NoRegister && Seat >= 0)
      return Seat;
  }
  Registers Starts = getRunStarts(Free & ~Awaited, State.Tuple.size());
  return Starts ? std::countr_zero(Starts) + State.Position : NoRegister;
}

Register Allocator::findFree(Value Of) const {
  const ValueState &State = Values[Of];
  Registers Free = State.Allowed & ~Taken & ~Locked;
  if (Free & ~Unsaved)
    Free &= ~Unsaved;
  for (Registers Liked : {only(State.Hint), only(findSeat(Of, Free)),
                          ~Scarce & ~Awaited, ~Awaited, Free})
    if (Free & Liked)
      return std::countr_zero(Free & Liked);
  return NoRegister;
}

/// A register for \p Of that holds nothing.
Register Allocator::take(Value Of) {
  if (Register Free = findFree(Of); Free != NoRegister)
    return Free;
  Register Best = NoRegister;
  auto GetWait = [&](Register R) { return Values[Holder[R]].getNextUse(); };
  for (Registers Left = Values[Of].Allowed & ~Locked; Left; Left &= Left - 1)
    if (Register R = std::countr_zero(Left);
        Best == NoRegister || GetWait(R) > GetWait(Best))
      Best = R;
  assert(Best != NoRegister && "one step needs more registers than there are");
  vacate(Best);
  return Best;
}

/// Makes \p To, which may be none, the register of \p Of.
void Allocator::assign(Value Of, Register To) {
  ValueState &State = Values[Of];
  if (Register From = std::exchange(State.Home, To); From != NoRegister) {
    Holder[From] = NoValue;
    Taken &= ~only(From);
    Constants &= ~only(From);
  }
  if (To == NoRegister)
    return;
  Holder[To] = Of;
  claim(To);
  Taken |= only(To);
  Constants |= State.IsConstant ? only(To) : 0;
  Awaited &= ~only(To);
  State.WasInRegister = true;
  for (size_t At = 0; At != State.Tuple.size(); ++At)
    if (Register Seat = To - State.Position + static_cast<int>(At);
        Seat >= 0 && !Values[getValue(State.Tuple[At])].WasInRegister)
      Awaited |= only(Seat);
  Made.MaxLive = std::max<unsigned>(Made.MaxLive,
                                    std::popcount(Taken & ~Constants & Usable));
}

/// Frees what \p Of holds, if nothing will read it.
void Allocator::release(Value Of) {
  ValueState &State = Values[Of];
  if (!State.Uses.empty())
    return;
  assign(Of, NoRegister);
  if (State.Load && !State.Load->What)
    return;
  if (State.Load && State.Load->A.Is == Place::Stack)
    FreeSlots.push_back(State.Load->A.Number);
  State.Load.reset();
}

void Allocator::store(Value Of, Place To) {
  Made.Body.push_back({Store, toPlace(Values[Of].Home), To});
  Values[Of].Load = {Load, {}, To};
}

/// Spills \p Of unless it can be loaded again as it is.
Place Allocator::getAddress(Value Of) {
  if (!Values[Of].Load) {
    if (FreeSlots.empty())
      FreeSlots.push_back(Made.StackSlots++);
    store(Of, {Place::Stack, FreeSlots.back()});
    FreeSlots.pop_back();
    ++Made.Spills;
  }
  return Values[Of].Load->A;
}

Place Allocator::getAddress(const Step &Access) const {
  unsigned Bytes = Code.Bits / 8, Offset = Access.Offset;
  return {Access.Is == Step::Store ? Place::Result : Place::Source,
          Offset / Bytes, Offset % Bytes};
}

/// Moves what \p Number holds to another register, or else to memory.
void Allocator::vacate(Register Number) {
  Value Held = Holder[Number];
  if (Held == NoValue)
    return;
  Register Other = findFree(Held);
  if (Other == NoRegister)
    getAddress(Held);
  else
    fill(Other, Held);
  assign(Held, Other);
}

void Allocator::copy(Register To, Register From) {
  claim(To);
  Made.Body.push_back({Copy, toPlace(To), toPlace(From)});
  ++Made.Copies;
}

void Allocator::fill(Register Number, Value With) {
  claim(Number);
  ValueState &State = Values[With];
  if (State.Load && !State.Load->What)
    return;
  if (State.Home != NoRegister)
    return copy(Number, State.Home);
  assert(State.Load && "the value is nowhere");
  Made.Body.push_back(*State.Load);
  Made.Body.back().D = toPlace(Number);
  Made.Reloads += std::exchange(State.WasInRegister, true);
}

/// A register that holds \p Of for the present step.
Register Allocator::bring(Value Of) {
  return bringTo(Of,
                 Values[Of].Home == NoRegister ? take(Of) : Values[Of].Home);
}

Register Allocator::bringTo(Value Of, Register Number) {
  Locked |= only(Number);
  if (Holder[Number] == Of)
    return Number;
  vacate(Number);
  fill(Number, Of);
  if (Values[Of].Home == NoRegister && Values[Of].Allowed & only(Number))
    assign(Of, Number);
  return Number;
}

/// The first of the consecutive registers that \p Members reach most cheaply.
Register Allocator::findRun(std::span<const Value> Members) const {
  // A copy weighs more than all wishes for the future together.
  constexpr int PerCopy = 2 * MaxTupleSize + 1;
  Registers Starts = ~Registers(0);
  std::array<Register, MaxTupleSize> Seats;
  for (size_t At = 0; At != Members.size(); ++At) {
    Value Member = getValue(Members[At]);
    Starts &= (Values[Member].Allowed & ~Locked) >> At;
    Seats[At] = findSeat(Member, Usable & ~Taken);
  }
  assert(Starts && "no run of registers is long enough");
  Register Best = NoRegister;
  for (int Lowest = INT_MAX; Starts; Starts &= Starts - 1) {
    Register First = std::countr_zero(Starts), R = First;
    int Sum = 0;
    for (size_t At = 0; At != Members.size(); ++At, ++R)
      if (Holder[R] != getValue(Members[At]))
        Sum += PerCopy * (Holder[R] == NoValue ? 1 : 2) + (Seats[At] != R) +
               (Seats[At] != R && Awaited & only(R));
    if (Sum < Lowest) {
      Lowest = Sum;
      Best = First;
    }
  }
  return Best;
}

Register Allocator::bringTuple(std::span<const Value> Members) {
  Register First = findRun(Members), R = First;
  Locked |= below(Members.size()) << First;
  for (Value Member : Members)
    bringTo(getValue(Member), R++);
  Awaited &= ~Locked;
  return First;
}

/// A register with the contents of \p Old, now \p In, that \p New can
/// overwrite.
Register Allocator::makeExpendable(Value Old, Register In, Value New) {
  bool IsNeeded = Holder[In] == Old && !Values[Old].Uses.empty();
  Register Hint = Values[New].Hint;
  bool HasBetter = (Hint != NoRegister && findFree(New) == Hint) ||
                   !Values[New].Tuple.empty() || !Values[Old].Tuple.empty();
  if (!(Values[New].Allowed & only(In)) ||
      (IsNeeded && Hint != In && (HasBetter || Values[Old].Hint == In))) {
    Register Other = take(New);
    copy(Other, In);
    return Other;
  }
  if (IsNeeded) {
    Register Other = take(Old);
    fill(Other, Old);
    assign(Old, Other);
  }
  return In;
}

/// For an early clobber that would write \p Tied and also read it as another
/// operand: copies it, and gives the one of the two that the result is to have.
Register Allocator::separate(const Step &S, Instruction &Move, Register Tied) {
  Value Old = getValue(S.getOverwritten(*Move.What)), New = Code.getValue(S);
  if (Values[New].Hint != Tied) {
    Register Other = take(New);
    copy(Other, Tied);
    return Other;
  }
  Register Other = take(Old);
  copy(Other, Tied);
  if (Holder[Tied] == Old)
    assign(Old, Other);
  for (Place *Read : {&Move.A, &Move.B, &Move.Control})
    if (Read->Is == Place::Vector && Register(Read->Number) == Tied)
      *Read = toPlace(Other);
  return Tied;
}

/// A load that reads no register can be done again, in place of a spill.
void Allocator::emitLoad(const Step &S, const Form &Named) {
  Instruction Reload{&Named};
  if (S.Is == Step::Load) {
    Reload.A = getAddress(S);
    Reload.Control = {Place::Immediate, unsigned(S.Immediate)};
  } else if (const Form *Inline =
                 S.Is == Step::LoadVector
                     ? For.findFirst(For.findRegisters(Named.Bits)->LoadInline)
                     : nullptr) {
    Reload = {.What = Inline,
              .Control = {Place::ConstantBytes, unsigned(S.ConstantIndex)}};
  } else {
    getOperand(Reload, Named.Operands[0].Is) = {
        S.Is == Step::LoadPredicate && !Named.FromMemory ? Place::ConstantBits
                                                         : Place::Constant,
        unsigned(S.ConstantIndex)};
  }
  Values[Code.getValue(S)].Load = Reload;
  bring(Code.getValue(S));
}

void Allocator::emitTupleLoad(const Step &S) {
  if (S.What->IsLoosePair) {
    Instruction Pair{.What = S.What, .A = getAddress(S)};
    for (Value Defined : S.Results) {
      Register To = take(Defined);
      Locked |= only(To);
      assign(Defined, To);
      (Pair.D ? Pair.Partner : Pair.D) = toPlace(To);
    }
    return Made.Body.push_back(Pair);
  }
  Register First = findRun(S.Results), R = First;
  Locked |= below(S.Results.size()) << First;
  for (Value Defined : S.Results) {
    vacate(R);
    assign(Defined, R++);
  }
  Made.Body.push_back({S.What, toPlace(First), getAddress(S)});
}

Instruction Allocator::bringOperands(const Step &S, const Form &Named) {
  Instruction Move{&Named};
  for (Operand Pinned : Named.Operands)
    if (Pinned.Pin >= 0)
      getOperand(Move, Pinned.Is) =
          toPlace(bringTo(getValue(S.getOperand(Pinned.Is)), Pinned.Pin));
  if (S.Offset >= 0)
    getOperand(Move, S.foldsOperand() ? *Named.getFoldedRole() : Role::A) =
        getAddress(S);
  if (unsigned Size = Named.getTupleSize()) {
    Register First = bringTuple({S.Operands.begin(), Size});
    (S.Is == Step::Store ? Move.D : Move.A) = toPlace(First);
    if (Named.Consecutive)
      Move.B = toPlace(First + 1);
  } else if (S.Is == Step::Store) {
    for (Value Stored : S.Operands)
      (Move.D ? Move.Partner : Move.D) = toPlace(bring(getValue(Stored)));
  }
  if (Named.FromMemory)
    getOperand(Move, Named.Operands[0].Is) =
        getAddress(getValue(S.getOperand(Named.Operands[0].Is)));
  for (Role Of : {Role::A, Role::B})
    if (std::ranges::count(Named.Operands, Of, &Operand::Is) &&
        !getOperand(Move, Of))
      getOperand(Move, Of) = toPlace(bring(getValue(S.getOperand(Of))));
  if (!Move.Control)
    Move.Control = S.Control != NoValue ? toPlace(bring(S.Control))
                   : S.foldsControl()
                       ? Place{Named.InlineControl ? Place::ConstantBytes
                                                   : Place::Constant,
                               unsigned(S.ConstantIndex)}
                       : Place{Place::Immediate, unsigned(S.Immediate)};
  if (S.Predicate != NoValue) {
    Move.Predicate = toPlace(bring(S.Predicate));
    Move.Zeroes = S.Merged == NoValue;
  }
  return Move;
}

/// The register for the result of \p S, if it must be chosen while the operands
/// still hold theirs.
Register Allocator::placeResult(const Step &S, const Form &Named,
                                Instruction &Move) {
  Value Result = Code.getValue(S);
  if (Named.Overwrites || S.Merged != NoValue) {
    Place *Tied =
        Named.Overwrites ? &getOperand(Move, Named.Operands[0].Is) : nullptr;
    Register In = Tied ? Register(Tied->Number) : Values[S.Merged].Home;
    auto Overlaps = [&](const Place *Read) {
      return Read != Tied && Read->Is == Place::Vector &&
             Register(Read->Number) == In;
    };
    Register To =
        Named.EarlyClobber &&
                std::ranges::any_of(std::array{&Move.A, &Move.B, &Move.Control},
                                    Overlaps)
            ? separate(S, Move, In)
            : makeExpendable(getValue(S.getOverwritten(Named)), In, Result);
    if (Tied)
      *Tied = toPlace(To);
    return To;
  }
  // The result may take the register of an operand that dies. No copy may.
  Registers Spare = Named.EarlyClobber ? 0 : Locked;
  for (Value Input : S.getInputs())
    if (!Values[Input].Uses.empty())
      Spare &= ~only(Values[Input].Home);
  return Spare & Values[Result].Allowed ? NoRegister : take(Result);
}

void Allocator::emitStep(const Step &S, const Form &Named) {
  Instruction Move = bringOperands(S, Named);
  if (S.Merged != NoValue && !Named.Overwrites)
    bring(S.Merged);
  Registers Used = Locked & below(FirstPredicate);
  for (Value Input : S.getInputs())
    Values[Input].Uses.pop_back();
  Register To = S.Is == Step::Store ? NoRegister : placeResult(S, Named, Move);
  for (Value Input : S.getInputs())
    release(Input);
  release(getValue(NoValue));
  Locked = 0;
  if (S.Is != Step::Store) {
    To = To == NoRegister ? findFree(Code.getValue(S)) : To;
    assign(Code.getValue(S), To);
    Move.D = toPlace(To);
  }

  // The planner's own form is the shorter one, where it reaches.
  if (!((Used | only(To)) & ~below(S.What->Registers)) &&
      S.What->Overwrites == Named.Overwrites &&
      S.What->Operands.data() == Named.Operands.data())
    Move.What = S.What;
  Made.Body.push_back(Move);
}

/// Stores \p Defined as each result that it is.
void Allocator::finish(Value Defined) {
  for (unsigned I = 0; I != Code.Results.size(); ++I)
    if (Code.Results[I] == Defined && !returnsRegister()) {
      bring(Defined);
      store(Defined, {Place::Result, I});
    }
  release(Defined);
  Locked = 0;
}

Function Allocator::run() {
  Forms.reserve(Code.Steps.size());
  for (const Step &S : Code.Steps)
    Forms.push_back(&chooseForm(S));
  findConstraints();
  Made.Body.reserve(2 * Values.size());
  for (unsigned Source = 0; Source != Code.NumSources; ++Source) {
    if (!Call || Call->hasArgumentsInMemory())
      Values[Source].Load = {Load, {}, {Place::Source, Source}};
    else
      assign(Source, Call->Arguments[Source]);
    finish(Source);
  }
  for (size_t I = 0; I != Code.Steps.size(); ++I) {
    const Step &S = Code.Steps[I];
    if (S.Results.size() > 1)
      emitTupleLoad(S);
    else if (S.Is != Step::Move && S.Operands.empty() && S.Control == NoValue)
      emitLoad(S, *Forms[I]);
    else
      emitStep(S, *Forms[I]);
    for (Value Defined : S.Results)
      finish(Defined);
  }
  // This last copy serves the calling convention, not the plan.
  unsigned Copies = Made.Copies;
  if (returnsRegister())
    bringTo(Code.Results[0], Call->Result);
  Made.Copies = Copies;
  Made.Constants = Code.Constants;
  if (For.ISA->SetMode)
    chooseModes(Made, For);
  return std::move(Made);
}

Function allocateRegisters(const Plan &Code, const Target &For) {
  return Allocator(Code, For).run();
}

} // namespace hwfacts::shuffle
