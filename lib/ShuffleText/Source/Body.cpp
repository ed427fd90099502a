// Writes the steps of a plan as calls of intrinsics. Each value is a variable,
// and the compiler allocates the registers.

#include "hwfacts/ShuffleText/Source/Body.h"
#include "hwfacts/Shuffle/Trace.h"
#include "hwfacts/ShuffleText/Append.h"
#include "hwfacts/ShuffleText/PlanText.h"
#include "hwfacts/ShuffleText/Source/Types.h"
#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace hwfacts::shuffle {

namespace {
struct Variable {
  /// Empty until it is defined.
  std::string Name;
  /// What its step gives, and the widest type that it is read as.
  const SourceType *Given = nullptr, *Widest = nullptr;
  /// Whether the plan relies on zeros above what its step gives.
  bool NeedsZeros = false;
  /// How often steps that move lanes read it.
  unsigned Moves = 0;

  const SourceType &getType() const {
    return Widest && Widest->Bits > Given->Bits ? *Widest : *Given;
  }
};

/// Gives the text of an argument that is neither a call nor a fixed number.
using LeafWriter = std::function<std::string(const Expression &)>;

class BodyPrinter {
public:
  BodyPrinter(Writer &Syntax, const Spelling &Spelled, const Signature &Head,
              const Shuffle &Wanted, const Plan &Code, const Target &For)
      : Syntax(Syntax), Spelled(Spelled), Head(Head), Wanted(Wanted),
        Code(Code), For(For), Variables(Code.getNumValues()) {}

  void print(std::string &Out);

private:
  const FormCalls &getCalls(const Form &Of) const {
    return Spelled.CallsOfForm[&Of - For.ISA->Forms.data()];
  }
  const Expression &getCall(const Step &S) const;
  ValueList getInputs(const Step &S, const Expression &Leaf) const;
  const SourceType *findGivenTuple(const ValueList &Inputs) const;
  bool isOverwrittenByLookup(Value Source) const;
  void findTypes();
  void findNeededZeros();

  std::string writeCall(const Expression &Call, const LeafWriter &WriteLeaf,
                        const Step *Of = nullptr);
  std::string convert(std::string Text, const SourceType &From,
                      const SourceType &To, bool ZeroesRest = false);
  std::string makeName(char Stem) { return concat(Stem, NextNumbers[Stem]++); }

  Address locate(unsigned Offset, bool IsWritten, unsigned Stride);
  Address locate(const Step &S, unsigned Part);
  Address getConstant(Constant Bytes, unsigned Bits);
  std::string load(const SourceType &Type, const Address &From);
  void store(const std::string &Text, const SourceType &Type,
             const Address &To);

  void define(Value Of, std::string Name, std::string Text, Opacity Hidden);
  void defineSource(Value Source);
  std::string use(Value Of, const SourceType &As);
  std::string usePredicate(Value Of, const SourceType &As);
  std::string writeLeaf(const Step &S, const Expression &Leaf, unsigned Part);
  void printStep(const Step &S);
  void storeReadyResults();
  std::vector<std::string> listUnused() const;

  Writer &Syntax;
  const Spelling &Spelled;
  const Signature &Head;
  const Shuffle &Wanted;
  const Plan &Code;
  const Target &For;
  std::vector<Variable> Variables;
  /// The variable of each tuple that is loaded, by its first register.
  std::map<Value, std::string> Tuples;
  std::map<char, unsigned> NextNumbers;
  std::map<Constant, std::string> Constants;
  std::map<std::pair<Value, const SourceType *>, std::string> Predicates;
  std::set<std::string> UsedParameters;
  /// The results that are still to be stored through `results`.
  std::set<unsigned> Pending;
};
} // namespace

/// The role in which \p S reads or writes memory, if it does.
static std::optional<Role> getMemoryRole(const Step &S) {
  if (S.Is != Step::Move)
    return Role::A;
  return S.foldsOperand() ? S.What->getFoldedRole() : std::nullopt;
}

static bool isMemory(const Step &S, const Expression &Leaf) {
  return (Leaf.Is == Expression::A && getMemoryRole(S) == Role::A) ||
         (Leaf.Is == Expression::B && getMemoryRole(S) == Role::B);
}

const Expression &BodyPrinter::getCall(const Step &S) const {
  // However the assembly would get a constant, source leaves it to the
  // compiler.
  const FormCalls &Calls = getCalls(
      S.Is == Step::LoadVector ? *For.findVectorLoad(S.What->Bits) : *S.What);
  const Expression *Call = S.Predicate == NoValue ? Calls.Plain
                           : S.Merged == NoValue  ? Calls.Zeroing
                                                  : Calls.Merging;
  assert(Call && "the plan is for a target with other forms");
  return *Call;
}

/// The vector values that \p Leaf passes.
ValueList BodyPrinter::getInputs(const Step &S, const Expression &Leaf) const {
  if (isMemory(S, Leaf) || getPartType(Leaf).Is != SourceType::Register)
    return {};
  switch (Leaf.Is) {
  case Expression::A:
    return Leaf.Type->Part ? S.Operands : ValueList{S.getOperand(Role::A)};
  case Expression::B:
    return {S.getOperand(Role::B)};
  case Expression::Control:
    return S.Control == NoValue ? ValueList() : ValueList{S.Control};
  case Expression::Stored:
    return S.Operands;
  case Expression::Merged:
    return {S.Merged};
  default:
    return {};
  }
}

/// The type of the tuple that one step gives as \p Inputs, or null.
const SourceType *BodyPrinter::findGivenTuple(const ValueList &Inputs) const {
  if (Inputs.size() < 2 || Inputs[0] < Value(Code.NumSources))
    return nullptr;
  const Step &Maker = Code.getDefinition(Inputs[0]);
  const SourceType *Given = getCall(Maker).Type;
  return Maker.Results == Inputs && Given->Part ? Given : nullptr;
}

/// Whether its only reader overwrites \p Source, and has an index vector that
/// it might overwrite instead.
bool BodyPrinter::isOverwrittenByLookup(Value Source) const {
  return Variables[Source].Moves == 1 &&
         std::ranges::any_of(Code.Steps, [&](const Step &S) {
           return S.Is == Step::Move && S.What->Overwrites &&
                  S.Control != NoValue && S.getOverwritten(*S.What) == Source;
         });
}

void BodyPrinter::findTypes() {
  auto Read = [&](Value Input, const SourceType &As, bool IsMoved) {
    if (Input == NoValue)
      return;
    Variable &Known = Variables[Input];
    if (!Known.Widest || As.Bits > Known.Widest->Bits)
      Known.Widest = &As;
    Known.Moves += IsMoved;
  };
  for (unsigned Source = 0; Source != Code.NumSources; ++Source)
    Variables[Source].Given = Head.Vector;
  for (const Step &S : Code.Steps) {
    if (S.Is == Step::LoadPredicate)
      continue;
    const Expression &Call = getCall(S);
    for (Value Result : S.Results)
      Variables[Result].Given = &getPartType(Call);
    forEachLeaf(Call, [&](const Expression &Leaf) {
      if (ValueList Inputs = getInputs(S, Leaf);
          findGivenTuple(Inputs) != Leaf.Type)
        for (Value Input : Inputs)
          Read(Input, getPartType(Leaf), S.What->Does);
    });
  }
  for (Value Result : Code.Results)
    Read(Result, *Head.Vector, /*IsMoved=*/false);
}

/// The instruction of a narrow result may clear the rest of its register, but
/// its intrinsic says nothing of that, and to ask for it may cost a step.
void BodyPrinter::findNeededZeros() {
  Shuffle Laid = layOut(Wanted, Head.Where, For);
  std::vector<uint16_t> KnownBits(Variables.size(), MaxBytes * 8);
  for (size_t I = Code.NumSources; I != Variables.size(); ++I) {
    Variable &Narrow = Variables[I];
    if (!Narrow.Given || &Narrow.getType() == Narrow.Given)
      continue;
    KnownBits[I] = Narrow.Given->Bits;
    Narrow.NeedsZeros = !implements(Code, Laid, KnownBits);
    if (Narrow.NeedsZeros)
      KnownBits[I] = MaxBytes * 8;
  }
}

std::string BodyPrinter::writeCall(const Expression &Call,
                                   const LeafWriter &WriteLeaf,
                                   const Step *Of) {
  std::vector<Argument> List;
  for (const Expression &Term : Call.Arguments) {
    if (Term.Is == Expression::EachIndex) {
      const Constant &Indices = *Code.findControl(*Of);
      const Geometry &Sizes = Of->What->Does->Sizes;
      for (size_t Lane = 0; Lane != Sizes.getLanes(); ++Lane)
        List.push_back(
            {Syntax.number(Indices[Lane * Sizes.getLaneBytes()], *Term.Type),
             Term.Type});
      continue;
    }
    List.push_back({Term.Is == Expression::Call ? writeCall(Term, WriteLeaf, Of)
                    : Term.Is == Expression::Number
                        ? Syntax.number(Term.Value, *Term.Type)
                        : WriteLeaf(Term),
                    Term.Type});
  }
  return Call.Name.empty() ? List[0].Text : Syntax.call(Call.Name, List);
}

std::string BodyPrinter::convert(std::string Text, const SourceType &From,
                                 const SourceType &To, bool ZeroesRest) {
  for (const Expression *Call : findConversions(From, To, ZeroesRest, Spelled))
    Text = writeCall(*Call, [&](const Expression &) { return Text; });
  return Text;
}

/// The byte at \p Offset among the sources or the results, which take \p Stride
/// bytes each.
Address BodyPrinter::locate(unsigned Offset, bool IsWritten, unsigned Stride) {
  std::string_view Stem = IsWritten ? ResultStem : SourceStem;
  Placement In = IsWritten ? Head.Where.To : Head.Where.From;
  Address At{concat(Stem, 's'), Offset};
  if (In == Placement::Pointers)
    At = {concat(Stem, Offset / Stride), Offset % Stride};
  else if (In == Placement::Rows)
    At = {At.Base, Offset % Stride, concat(Stem, "_pitch"), Offset / Stride};
  At.IsWritten = IsWritten;
  UsedParameters.insert(At.Base);
  if (At.Row)
    UsedParameters.insert(At.Pitch);
  return At;
}

/// The memory of \p S, from its register number \p Part on.
Address BodyPrinter::locate(const Step &S, unsigned Part) {
  if (S.Is == Step::LoadVector)
    return getConstant(Code.Constants[S.ConstantIndex], S.What->Bits);
  return locate(S.Offset + Part * S.What->Bits / 8, S.Is == Step::Store,
                Wanted.getBits() / 8);
}

Address BodyPrinter::getConstant(Constant Bytes, unsigned Bits) {
  Bytes.resize((Bits + 7) / 8);
  auto [Known, IsNew] = Constants.try_emplace(Bytes);
  if (IsNew) {
    std::string List;
    for (uint8_t Byte : Bytes)
      append(List, List.empty() ? "" : ", ", Byte);
    Syntax.defineBytes(Known->second = makeName('c'), List, Bytes.size());
  }
  return {.Base = Known->second, .IsConstant = true};
}

/// The bytes at \p From as a \p Type, which is a register or a number.
std::string BodyPrinter::load(const SourceType &Type, const Address &From) {
  if (const Form *Whole = For.findVectorLoad(Type.Bits)) {
    const Expression &Call = *getCalls(*Whole).Plain;
    return convert(writeCall(Call,
                             [&](const Expression &Leaf) {
                               return Syntax.point(From, *Leaf.Type);
                             }),
                   *Call.Type, Type);
  }
  std::string Name = makeName('m');
  Syntax.read(Name, Type, From);
  return Name;
}

void BodyPrinter::store(const std::string &Text, const SourceType &Type,
                        const Address &To) {
  if (const Form *Whole = For.findVectorStore(Type.Bits))
    return Syntax.evaluate(
        writeCall(*getCalls(*Whole).Plain, [&](const Expression &Leaf) {
          return Leaf.Is == Expression::A ? Syntax.point(To, *Leaf.Type)
                                          : convert(Text, Type, *Leaf.Type);
        }));
  std::string Name = makeName('m');
  Syntax.define(Name, Type, Text);
  Syntax.write(Name, Type, To);
}

/// It is widened here, where the compiler still knows what its step has left in
/// the rest of the register.
void BodyPrinter::define(Value Of, std::string Name, std::string Text,
                         Opacity Hidden) {
  Variable &New = Variables[Of];
  New.Name = std::move(Name);
  Syntax.define(
      New.Name, New.getType(),
      convert(std::move(Text), *New.Given, New.getType(), New.NeedsZeros),
      New.Moves > (Hidden == Opacity::ToGCC) ? Hidden : Opacity::None);
}

void BodyPrinter::defineSource(Value Source) {
  const SourceType &Type = *Head.Vector;
  std::string Text;
  if (Head.IsBinary) {
    UsedParameters.insert(Text = Source ? "b" : "a");
    if (&Variables[Source].getType() == &Type) {
      Variables[Source].Name = Text;
      if (isOverwrittenByLookup(Source))
        Syntax.define(Variables[Source].Name = concat('s', Source), Type, Text,
                      Opacity::ToGCC);
      return;
    }
  } else {
    Address At = locate(Source * Type.Bits / 8, /*IsWritten=*/false, 0);
    Text = Syntax.returnsArrays() ? concat(At.Base, '[', Source, ']')
                                  : load(Type, At);
  }
  define(Source, concat('s', Source), Text,
         Head.IsBinary ? Opacity::None : Opacity::ToGCC);
}

std::string BodyPrinter::use(Value Of, const SourceType &As) {
  if (Of == NoValue)
    return load(As, getConstant({}, As.Bits));
  if (Variables[Of].Name.empty())
    defineSource(Of);
  return convert(Variables[Of].Name, Variables[Of].getType(), As);
}

std::string BodyPrinter::usePredicate(Value Of, const SourceType &As) {
  auto [Known, IsNew] = Predicates.try_emplace({Of, &As});
  if (!IsNew)
    return Known->second;
  const Constant &Bits = Code.getLoaded(Of);
  auto Load = std::ranges::find(Spelled.MaskLoads, &As, &Expression::Type);
  std::string Text;
  if (Load == Spelled.MaskLoads.end()) {
    uint64_t Lanes = UINT64_MAX >> (64 - std::min<unsigned>(As.Bits, 64));
    Text = Syntax.number(readNumber(Bits) & Lanes, As);
  } else {
    Text = writeCall(*Load, [&](const Expression &Leaf) {
      return Syntax.point(getConstant(Bits, As.Bits), *Leaf.Type);
    });
  }
  Syntax.define(Known->second = makeName('k'), As, Text, Opacity::ToLLVM);
  return Known->second;
}

/// \p Part is the register that the call is for, where each has its own.
std::string BodyPrinter::writeLeaf(const Step &S, const Expression &Leaf,
                                   unsigned Part) {
  const SourceType &Type = *Leaf.Type;
  if (isMemory(S, Leaf))
    return Type.Is == SourceType::Pointer ? Syntax.point(locate(S, Part), Type)
                                          : load(Type, locate(S, Part));
  if (Type.Is == SourceType::Mask)
    return usePredicate(Leaf.Is == Expression::Mask ? S.Predicate : S.Control,
                        Type);
  if (Type.Is == SourceType::Number || Type.Is == SourceType::Immediate) {
    unsigned Number = uint8_t(S.Immediate);
    if (Leaf.Is != Expression::Control)
      Number = Leaf.Is == Expression::Quotient ? Number / Leaf.Value
                                               : Number % Leaf.Value;
    return Syntax.number(Number + Leaf.Plus, Type);
  }
  if (Leaf.Is == Expression::Control && S.foldsControl())
    return load(Type, getConstant(Code.Constants[S.ConstantIndex], Type.Bits));

  // Any value will do for an operand of which no lane is used.
  Value Spare = NoValue;
  for (Value Input : S.Operands)
    Spare = Spare == NoValue ? Input : Spare;
  auto Use = [&](Value Input) {
    return use(Input == NoValue ? Spare : Input, getPartType(Leaf));
  };
  ValueList Inputs = getInputs(S, Leaf);
  if (!Type.Part)
    return Use(Inputs[Leaf.Is == Expression::Stored ? Part : 0]);
  // GCC would copy each register of a tuple that is made again.
  const SourceType *Given = findGivenTuple(Inputs);
  if (Given == &Type)
    return Tuples.at(Inputs[0]);
  std::vector<std::string> Texts;
  std::vector<Argument> Parts;
  for (Value Input : Inputs)
    Parts.push_back({Texts.emplace_back(Use(Input)), Type.Part});
  std::string Name = makeName('p');
  Syntax.define(Name, Type,
                Type.Member.empty() ? Syntax.call(Type.Make, Parts)
                                    : Syntax.makeTuple(Type, joinList(Texts)));
  if (!Given || Given->Part->Bits != Type.Part->Bits)
    return Name;
  std::string Retyped = makeName('p');
  Syntax.retype(Retyped, Type, Tuples.at(Inputs[0]), Name);
  return Retyped;
}

void BodyPrinter::printStep(const Step &S) {
  const Expression &Call = getCall(S);
  auto WritePart = [&](unsigned Part) {
    return writeCall(
        Call, [&](const Expression &Leaf) { return writeLeaf(S, Leaf, Part); },
        &S);
  };
  if (S.Is == Step::Store) {
    bool TakesTuple = false;
    forEachLeaf(Call, [&](const Expression &Leaf) {
      TakesTuple |= Leaf.Type->Is == SourceType::Tuple;
    });
    for (unsigned Part = 0; Part != (TakesTuple ? 1 : S.Operands.size());
         ++Part)
      if (std::string Text = WritePart(Part); Call.Type)
        store(Text, *Call.Type, locate(S, Part));
      else
        Syntax.evaluate(Text);
    return;
  }

  const SourceType &Type = *Call.Type;
  std::string Tuple;
  if (Type.Part) {
    std::string Text = WritePart(0);
    Syntax.define(Tuple = makeName('p'), Type, Text);
    Tuples[Code.getValue(S)] = Tuple;
  }
  static constexpr SourceType Index{SourceType::Immediate};
  for (unsigned Part = 0; Part != S.Results.size(); ++Part) {
    if (!Variables[S.Results[Part]].Widest)
      continue;
    std::string Text =
        !Type.Part ? WritePart(Part)
        : Type.Member.empty()
            ? Syntax.call(Type.Get, {{{Tuple, &Type},
                                      {Syntax.number(Part, Index), &Index}}})
            : Syntax.getPart(Tuple, Type, Part);
    std::string Name;
    printValue(Name, Code, S.Results[Part]);
    // LLVM may see a plain load, so that it can fold it.
    define(S.Results[Part], Name, Text,
           S.What->Does || S.Is == Step::LoadVector ? Opacity::ToLLVM
                                                    : Opacity::ToGCC);
  }
}

/// Stores each result as soon as it can, to free its register. That is once the
/// sources are all read, since the two arrays may be one.
void BodyPrinter::storeReadyResults() {
  auto IsAwaited = [](const Variable &Of) {
    return Of.Widest && Of.Name.empty();
  };
  if (std::ranges::any_of(std::span(Variables).first(Code.NumSources),
                          IsAwaited))
    return;
  const SourceType &Type = *Head.Vector;
  std::erase_if(Pending, [&](unsigned Result) {
    if (IsAwaited(Variables[Code.Results[Result]]))
      return false;
    store(use(Code.Results[Result], Type), Type,
          locate(Result * Type.Bits / 8, /*IsWritten=*/true, 0));
    return true;
  });
}

std::vector<std::string> BodyPrinter::listUnused() const {
  std::vector<std::string> Names;
  for (const Parameter &Taken : listParameters(Head))
    if (!UsedParameters.contains(Taken.Name))
      Names.push_back(Taken.Name);
  return Names;
}

void BodyPrinter::print(std::string &Out) {
  findTypes();
  findNeededZeros();
  bool Returns = Head.IsBinary || Syntax.returnsArrays();
  for (unsigned I = 0; !Returns && I != Code.Results.size(); ++I)
    if (Code.Results[I] != NoValue)
      Pending.insert(I);
  for (const Step &S : Code.Steps)
    if (S.Is != Step::LoadPredicate) {
      printStep(S);
      if (Head.Where.From == Placement::Registers)
        storeReadyResults();
    }
  for (Value Result : Code.Results)
    if (Result != NoValue && Variables[Result].Name.empty())
      defineSource(Result);
  storeReadyResults();
  assert(Pending.empty() && "a result was never defined");

  std::vector<std::string> Results;
  if (Returns)
    for (Value Result : Code.Results)
      Results.push_back(use(Result, *Head.Vector));
  Syntax.printFunction(Out, Head, Results, listUnused());
}

void printSteps(std::string &Out, Writer &Syntax, const Spelling &Spelled,
                const Signature &Head, const Shuffle &Wanted, const Plan &Code,
                const Target &For) {
  BodyPrinter(Syntax, Spelled, Head, Wanted, Code, For).print(Out);
}

} // namespace hwfacts::shuffle
