// List scheduling for register pressure. A source is taken to be loaded when it
// is first read, and a result to be stored when it is made.

#include "hwfacts/Shuffle/Function/Schedule.h"
#include <algorithm>
#include <tuple>

namespace hwfacts::shuffle {

/// The different values that \p S reads.
static auto getDistinctInputs(const Step &S) {
  decltype(S.getInputs()) Distinct;
  for (Value Input : S.getInputs())
    if (!Distinct.contains(Input))
      Distinct.push_back(Input);
  return Distinct;
}

namespace {
class ListScheduler {
public:
  ListScheduler(const Plan &Code, bool KeepsPredicate);

  std::vector<Step> run();

private:
  static constexpr int None = -1;

  struct ValueState {
    /// The step that defines it, and those that read it.
    int Maker = None;
    std::vector<int> Readers;
    unsigned Unread = 0;
    /// How many steps came up to its own; 0 for a source that is loaded.
    int MadeAt = None;
  };

  /// Loads that need no register are placed just before their first reader.
  bool isDeferred(int Index) const {
    return Code.Steps[Index].Is != Step::Move &&
           Code.Steps[Index].getInputs().empty();
  }
  bool isAvailable(Value V) const {
    return Values[V].MadeAt != None || Values[V].Maker == None ||
           isDeferred(Values[V].Maker);
  }

  void rank(int Root);
  void offer(int Index);
  void place(int Index);
  Value findPredicate(const Step &S) const;
  std::tuple<bool, int, int, int> getPriority(int Index) const;

  const Plan &Code;
  bool KeepsPredicate;
  /// The last that was read, if that is to be kept.
  Value Predicate = NoValue;
  std::vector<ValueState> Values;
  std::vector<int> Ranks, Ready;
  int NextRank = 0;
  std::vector<Step> Ordered;
};
} // namespace

ListScheduler::ListScheduler(const Plan &Code, bool KeepsPredicate)
    : Code(Code), KeepsPredicate(KeepsPredicate), Values(Code.getNumValues()),
      Ranks(Code.Steps.size(), None) {
  int NumSteps = static_cast<int>(Code.Steps.size());
  for (int I = 0; I != NumSteps; ++I)
    for (Value Defined : Code.Steps[I].Results)
      Values[Defined].Maker = I;
  for (Value Result : Code.Results)
    if (Result != NoValue)
      rank(Values[Result].Maker);
  for (int I = 0; I != NumSteps; ++I)
    if (Code.Steps[I].Is == Step::Store)
      rank(I);
  for (int I = 0; I != NumSteps; ++I)
    for (Value Input : getDistinctInputs(Code.Steps[I]))
      if (Ranks[I] != None) {
        Values[Input].Readers.push_back(I);
        ++Values[Input].Unread;
      }
}

/// Numbers the steps depth first, which keeps related ones together.
void ListScheduler::rank(int Root) {
  for (std::vector<int> Pending = {Root}; !Pending.empty();) {
    int Index = Pending.back();
    Pending.pop_back();
    if (Index == None || Ranks[Index] != None)
      continue;
    Ranks[Index] = NextRank++;
    auto Inputs = Code.Steps[Index].getInputs();
    for (size_t I = Inputs.size(); I--;)
      Pending.push_back(Values[Inputs[I]].Maker);
  }
}

void ListScheduler::offer(int Index) {
  if (Ranks[Index] != None && !isDeferred(Index) &&
      !std::ranges::count(Ready, Index) &&
      std::ranges::all_of(Code.Steps[Index].getInputs(),
                          [&](Value Input) { return isAvailable(Input); }))
    Ready.push_back(Index);
}

/// The predicate that \p S reads, or else the one that is being kept.
Value ListScheduler::findPredicate(const Step &S) const {
  if (KeepsPredicate && S.Predicate != NoValue)
    return S.Predicate;
  if (KeepsPredicate && S.Control != NoValue &&
      S.What->Does->Control == ControlKind::Predicate)
    return S.Control;
  return Predicate;
}

/// First a step that needs no other predicate, then the one that leaves the
/// fewest values live, and then the one that reads the newest.
std::tuple<bool, int, int, int> ListScheduler::getPriority(int Index) const {
  const Step &S = Code.Steps[Index];
  int Growth = 0, Newest = None;
  for (Value Defined : S.Results)
    Growth += Values[Defined].Unread != 0;
  for (Value Input : getDistinctInputs(S)) {
    const ValueState &State = Values[Input];
    if (State.Maker != None && Code.Steps[State.Maker].Is != Step::Move &&
        Code.Steps[State.Maker].Is != Step::Load)
      continue;
    if (State.MadeAt == None)
      Growth += State.Maker == None
                    ? 1
                    : static_cast<int>(Code.Steps[State.Maker].Results.size());
    Growth -= State.Unread == 1;
    Newest = std::max(Newest, State.MadeAt);
  }
  return {findPredicate(S) != Predicate, Growth, -Newest, Ranks[Index]};
}

void ListScheduler::place(int Index) {
  const Step &S = Code.Steps[Index];
  for (Value Input : getDistinctInputs(S)) {
    ValueState &State = Values[Input];
    if (State.MadeAt == None && State.Maker != None)
      place(State.Maker);
    State.MadeAt = std::max(State.MadeAt, 0);
    --State.Unread;
  }
  Ordered.push_back(S);
  Predicate = findPredicate(S);
  bool WasDeferred = isDeferred(Index);
  for (Value Defined : S.Results)
    Values[Defined].MadeAt = WasDeferred ? 0 : static_cast<int>(Ordered.size());
  for (Value Defined : S.Results)
    for (int Reader : Values[Defined].Readers)
      if (!WasDeferred)
        offer(Reader);
}

std::vector<Step> ListScheduler::run() {
  for (int I = 0; I != std::ssize(Code.Steps); ++I)
    offer(I);
  while (!Ready.empty()) {
    auto Next = std::ranges::min_element(
        Ready, {}, [&](int Index) { return getPriority(Index); });
    int Index = *Next;
    Ready.erase(Next);
    place(Index);
  }
  for (Value Result : Code.Results)
    if (Result != NoValue && Values[Result].Maker != None &&
        Values[Result].MadeAt == None)
      place(Values[Result].Maker);
  return std::move(Ordered);
}

void reorder(Plan &Code, bool KeepsPredicate) {
  Code.Steps = ListScheduler(Code, KeepsPredicate).run();
  Code.renumber();
}

} // namespace hwfacts::shuffle
