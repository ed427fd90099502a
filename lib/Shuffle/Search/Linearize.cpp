// Writes a draft as steps, with the constants that they read.

#include "hwfacts/Shuffle/Function/Schedule.h"
#include "hwfacts/Shuffle/Search/Draft.h"
#include "hwfacts/Shuffle/Search/Tournament.h"
#include <algorithm>

namespace hwfacts::shuffle {

namespace {
/// A constant, as far as its readers so far define it.
struct Pooled {
  bool IsPredicate;
  unsigned Lanes;
  /// 1 for a predicate.
  unsigned LaneBits;
  LaneControls Controls;
  /// The micro-ops that its readers would add by each reading it from memory,
  /// if they all can.
  std::optional<unsigned> Folding = 0;
  Value Loaded = NoValue;
  /// An immediate is its reader's own.
  bool IsInline = false;
  /// The mode of its first reader.
  std::string_view Mode;
};

class Linearizer {
public:
  Linearizer(const Draft &Graph, const Target &For)
      : Graph(Graph), For(For), Code{Graph.Bits, Graph.NumSources} {}

  Plan run();

private:
  int pool(const Pooled &Needed);
  int poolControl(const Draft::Node &Reader);
  int poolPredicate(const Draft::Node &Reader);
  const Form &findLoad(const Pooled &Control) const;
  Value load(int Index, const Form &Reader);
  Constant encode(const Pooled &Control) const;
  void choosePredicateLoads();

  const Draft &Graph;
  const Target &For;
  Plan Code;
  std::vector<Pooled> Pool;
};
} // namespace

int Linearizer::pool(const Pooled &Needed) {
  for (Pooled &Known : Pool)
    if (!Known.IsInline && !Needed.IsInline && Known.Lanes == Needed.Lanes &&
        Known.LaneBits == Needed.LaneBits &&
        Known.Controls.absorb(Needed.Controls)) {
      Known.Folding = Known.Folding && Needed.Folding
                          ? std::optional(*Known.Folding + *Needed.Folding)
                          : std::nullopt;
      return static_cast<int>(&Known - Pool.data());
    }
  Pool.push_back(Needed);
  return static_cast<int>(Pool.size() - 1);
}

int Linearizer::poolControl(const Draft::Node &Reader) {
  const Operation &Op = *Reader.What->Does;
  if (Op.Control == ControlKind::Predicate)
    return pool({true, Op.Sizes.getLanes(), 1, Reader.Controls, std::nullopt});
  if (Op.Control != ControlKind::IndexVector)
    return -1;

  std::optional<unsigned> Folding;
  if (Reader.What->canFoldControl())
    Folding = For.getFoldingPrice(*Reader.What).MicroOps;
  return pool({false, Op.Sizes.getLanes(), Op.Sizes.LaneBits, Reader.Controls,
               Folding, NoValue, Reader.What->InlineControl});
}

int Linearizer::poolPredicate(const Draft::Node &Reader) {
  if (!Reader.Predicate.Defined)
    return -1;
  unsigned Lanes = Reader.What->Bits / Reader.What->PredicatedBits;
  return pool({true, Lanes, 1, Reader.Predicate, std::nullopt});
}

const Form &Linearizer::findLoad(const Pooled &Control) const {
  if (Control.IsPredicate)
    return *For.findPredicateLoad(Control.Lanes);
  // A load of only the part that matters can be cheaper.
  unsigned Used =
      std::bit_width(Control.Controls.Defined | 1) * Control.LaneBits;
  const Form *Best = For.findVectorLoad(Control.Lanes * Control.LaneBits);
  for (unsigned Bits = Best->Bits / 2; Bits >= Used; Bits /= 2)
    if (const Form *Load = For.findVectorLoad(Bits);
        Load && For.getPrice(*Load).MicroOps < For.getPrice(*Best).MicroOps)
      Best = Load;
  return *Best;
}

Value Linearizer::load(int Index, const Form &Reader) {
  Pooled &Control = Pool[Index];
  if (Control.Loaded == NoValue) {
    Control.Mode = Reader.Mode;
    Control.Loaded = Code.append(
        {.Is = Control.IsPredicate ? Step::LoadPredicate : Step::LoadVector,
         .What = &findLoad(Control),
         .ConstantIndex = Index});
  }
  return Control.Loaded;
}

Constant Linearizer::encode(const Pooled &Control) const {
  const auto &Values = Control.Controls.Values;
  if (Control.IsPredicate) {
    Constant Bytes(findLoad(Control).Bits / 8);
    for (unsigned Lane = 0; Lane != Control.Lanes; ++Lane)
      Bytes[Lane / 8] |= Values[Lane] << Lane % 8;
    return Bytes;
  }
  size_t Size = Control.LaneBits / 8;
  Constant Bytes(Control.Lanes * Size);
  for (size_t Lane = 0; Lane != Control.Lanes; ++Lane) {
    std::fill_n(&Bytes[Lane * Size], Size, Values[Lane] < 0 ? UINT8_MAX : 0);
    Bytes[Lane * Size] = Values[Lane];
  }
  return Bytes;
}

/// The bits with which \p Load gives the predicate \p Control, if it can.
static std::optional<Constant> encodeFor(const Form &Load,
                                         const Pooled &Control) {
  LaneSet Defined = Control.Controls.Defined, Set = 0;
  for (unsigned Lane : SetBits(Defined))
    Set |= LaneSet(Control.Controls.Values[Lane]) << Lane;
  if (Load.SignedBits) {
    LaneSet Signs = ~firstLanes(Load.SignedBits - 1);
    if (Set & Signs && ~Set & Defined & Signs)
      return std::nullopt;
    Set |= Set & Signs ? Signs : 0;
  }
  if (Load.Bits < Control.Lanes)
    return std::nullopt;
  Constant Bytes;
  for (unsigned At = 0; At != Load.Bits; At += 8)
    Bytes.push_back(At < 64 ? Set >> At : 0);
  return Bytes;
}

/// Loads each predicate in the mode of its reader, and by whichever port has
/// the most time to spare.
void Linearizer::choosePredicateLoads() {
  Cost Sum = For.getPrice(*For.ISA->SetMode);
  for (const Step &S : Code.Steps)
    if (S.Is != Step::LoadPredicate)
      Sum += getPrice(S, For);
  for (Step &S : Code.Steps) {
    if (S.Is != Step::LoadPredicate)
      continue;
    const Pooled &Control = Pool[S.ConstantIndex];
    auto GetRank = [&](const Step &Load) {
      Cost With = Sum + getPrice(Load, For);
      return std::tuple(!Load.What->Mode.empty() &&
                            Load.What->Mode != Control.Mode,
                        Tournament::getRank(With));
    };
    Step Other = S;
    for (const Form &Load : For.ISA->LoadPredicate) {
      Other.What = &Load;
      if (For.has(Load) && GetRank(Other) < GetRank(S))
        if (std::optional<Constant> Bits = encodeFor(Load, Control)) {
          S.What = &Load;
          Code.Constants[S.ConstantIndex] = std::move(*Bits);
        }
    }
    Sum += getPrice(S, For);
  }
}

Plan Linearizer::run() {
  struct Use {
    int Control = -1, Predicate = -1;
    Value Made = NoValue;
  };
  std::vector<Use> Uses(Graph.Nodes.size());
  for (size_t I = 0; I != Uses.size(); ++I)
    if (Graph.Nodes[I].What)
      Uses[I] = {poolControl(Graph.Nodes[I]), poolPredicate(Graph.Nodes[I])};

  auto Rename = [&](Value Old) {
    return Old < Value(Code.NumSources) ? Old
                                        : Uses[Old - Code.NumSources].Made;
  };
  Code.Steps.reserve(Uses.size() + Pool.size());
  for (size_t I = 0; I != Uses.size(); ++I) {
    const Draft::Node &Node = Graph.Nodes[I];
    if (!Node.What)
      continue;
    Step Move{.What = Node.What,
              .Operands = Node.Operands,
              .Immediate = Node.Immediate,
              .Merged = Node.Merged};
    Move.forEachInput([&](Value &Input) { Input = Rename(Input); });
    if (int Index = Uses[I].Control; Index >= 0) {
      const Pooled &Control = Pool[Index];
      if (Control.Folding &&
          Control.Folding <= For.getPrice(findLoad(Control)).MicroOps)
        Move.ConstantIndex = Index;
      else
        Move.Control = load(Index, *Node.What);
    }
    if (Uses[I].Predicate >= 0)
      Move.Predicate = load(Uses[I].Predicate, *Node.What);
    Uses[I].Made = Code.append(Move);
  }
  Code.Results.reserve(Graph.Results.size());
  for (Value V : Graph.Results)
    Code.Results.push_back(Rename(V));
  for (const Pooled &Known : Pool)
    Code.Constants.push_back(encode(Known));
  if (For.ISA->SetMode)
    choosePredicateLoads();
  schedule(Code, For);
  return std::move(Code);
}

Plan linearize(const Draft &Graph, const Target &For) {
  return Linearizer(Graph, For).run();
}

} // namespace hwfacts::shuffle
