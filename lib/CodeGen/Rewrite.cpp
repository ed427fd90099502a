// Replaces a group by its accesses, and placeholders between registers.
//
// Accesses are plain IR, so that LLVM chooses their addresses, pairs them and
// folds them, and still knows what they alias.

#include "hwfacts/CodeGen/Rewrite.h"
#include "hwfacts/CodeGen/Placeholder.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include <numeric>

using namespace llvm;
using hwfacts::shuffle::Access;
using hwfacts::shuffle::Shuffle;
using hwfacts::shuffle::Tile;
using hwfacts::shuffle::Tiling;

namespace hwfacts::codegen {

/// \p Bytes in elements of \p Size, which are those of \p Like if they can be.
/// Inline assembly refuses the half types.
static FixedVectorType *getCarrier(const Value &Like, unsigned Bytes,
                                   unsigned Size = 0) {
  Type *Element = Like.getType()->getScalarType();
  unsigned Own = Element->getScalarSizeInBits() / 8;
  if (!Size)
    Size = std::gcd(Own, Bytes);
  if (Size != Own || Element->is16bitFPTy())
    Element = IntegerType::get(Like.getContext(), Size * 8);
  return FixedVectorType::get(Element, Bytes / Size);
}

/// \p Size bytes of \p Whole from \p Offset, with poison past its end.
static Value *slice(IRBuilderBase &Builder, Value *Whole, unsigned Offset,
                    unsigned Size) {
  if (Offset == 0 && Size == getByteSize(*Whole))
    return Whole;
  unsigned Step = Whole->getType()->getScalarSizeInBits() / 8;
  assert(Offset % Step == 0 && Size % Step == 0 && "it cuts an element");
  unsigned Held = std::min(Size, getByteSize(*Whole) - Offset);
  return Builder.CreateShuffleVector(
      Whole,
      createSequentialMask(Offset / Step, Held / Step, (Size - Held) / Step));
}

/// \p Low with zeros or poison above it, up to \p Size bytes.
static Value *pad(IRBuilderBase &Builder, Value *Low, unsigned Size,
                  bool WithZeros) {
  if (!WithZeros || getByteSize(*Low) == Size)
    return slice(Builder, Low, 0, Size);
  unsigned Step = Low->getType()->getScalarSizeInBits() / 8;
  int Lanes = getByteSize(*Low) / Step;
  SmallVector<int> Mask = to_vector(seq(Lanes));
  Mask.resize(Size / Step, Lanes);
  return Builder.CreateShuffleVector(
      Low, Constant::getNullValue(Low->getType()), Mask);
}

static Value *concatenate(IRBuilderBase &Builder, ArrayRef<Value *> Parts) {
  return Parts.size() == 1 ? Parts[0] : concatenateVectors(Builder, Parts);
}

/// Where in its register \p Use has its bytes, if it has them in order.
static std::optional<unsigned> findPlace(const Access &Use) {
  unsigned At = find(Use.Map, 0) - Use.Map.begin();
  if (Use.NumRegisters > 1 || At + Use.Bytes > Use.Map.size() ||
      !equal(ArrayRef(Use.Map).slice(At, Use.Bytes), seq<int>(Use.Bytes)) ||
      count_if(Use.Map, [](int Place) { return Place >= 0; }) != Use.Bytes)
    return std::nullopt;
  return At;
}

/// The type in which \p Bytes go between memory and a lane, or null if they
/// are too many. LLVM keeps floats in vector registers.
static Type *findLaneType(IRBuilderBase &Builder, unsigned Bytes) {
  if (Bytes == sizeof(double))
    return Builder.getDoubleTy();
  if (Bytes == sizeof(float))
    return Builder.getFloatTy();
  return Bytes < sizeof(float) ? Builder.getIntNTy(Bytes * 8) : nullptr;
}

/// None if the form names no intrinsic of LLVM's. Its registers hold just the
/// bytes that it accesses.
static Intrinsic::ID getIntrinsic(const Access &Use) {
  StringRef Name = Use.What->Intrinsic;
  return Name.starts_with("llvm.") ? Intrinsic::lookupIntrinsicID(Name)
                                   : Intrinsic::not_intrinsic;
}

namespace {
/// Makes the parts of one load or store, where that stands.
class AccessBuilder : public IRBuilder<> {
public:
  AccessBuilder(Instruction &Whole, const Access &Use)
      : IRBuilder(&Whole), Whole(Whole), Use(Use) {}

  Value *load(Type *Loaded, unsigned Offset = 0) {
    if (Use.isMasked())
      return keepFacts(
          CreateMaskedLoad(Loaded, getAddress(0), getAlign(0), getMask()));
    return keepFacts(
        CreateAlignedLoad(Loaded, getAddress(Offset), getAlign(Offset)));
  }
  void store(Value *Stored, unsigned Offset = 0) {
    if (Use.isMasked())
      keepFacts(
          CreateMaskedStore(Stored, getAddress(0), getAlign(0), getMask()));
    else
      keepFacts(
          CreateAlignedStore(Stored, getAddress(Offset), getAlign(Offset)));
  }
  Value *callIntrinsic(Type *Result, SmallVector<Value *> Operands) {
    Operands.push_back(getAddress(0));
    return keepFacts(CreateIntrinsic(Result, getIntrinsic(Use), Operands));
  }

private:
  Value *getAddress(unsigned Offset) {
    Value *Start = getLoadStorePointerOperand(&Whole);
    Offset += Use.Offset;
    return Offset ? CreateConstGEP1_32(getInt8Ty(), Start, Offset) : Start;
  }
  Align getAlign(unsigned Offset) const {
    return commonAlignment(getLoadStoreAlignment(&Whole), Use.Offset + Offset);
  }
  Value *getMask() {
    SmallVector<Constant *, shuffle::MaxBytes> Bits(Use.Map.size(), getFalse());
    std::fill_n(Bits.begin(), Use.Bytes, getTrue());
    return ConstantVector::get(Bits);
  }
  Instruction *keepFacts(Instruction *Part) const {
    Part->copyMetadata(Whole,
                       {LLVMContext::MD_tbaa, LLVMContext::MD_alias_scope,
                        LLVMContext::MD_noalias, LLVMContext::MD_access_group});
    if (isa<LoadInst>(Part))
      Part->copyMetadata(Whole, LLVMContext::MD_invariant_load);
    return Part;
  }

  Instruction &Whole;
  const Access &Use;
};

class Rewriter {
public:
  Rewriter(const Group &Moves, const Subtarget &For, unsigned Width)
      : Moves(Moves), For(For), Width(Width), Builder(Moves.Point),
        Pieces(Moves.Results.size()) {
    Builder.SetCurrentDebugLocation(Moves.Results[0].Whole->getDebugLoc());
  }

  void add(const Tile &Part);
  /// Gives the results that are not stored to their users.
  void replaceResults();

private:
  Value *readPiece(const Access &Use);
  Value *readPieces(ArrayRef<Access> Uses, bool NeedsZeros);
  void readLanes(const Access &Use, bool NeedsZeros,
                 MutableArrayRef<Value *> Registers);
  SmallVector<Value *> read(const Tile &Part);
  void writePiece(const Access &Use, unsigned At, Value *Register);
  void writeLanes(const Access &Use, ArrayRef<Value *> Registers);

  const Group &Moves;
  const Subtarget &For;
  /// The bytes in a register.
  const unsigned Width;
  IRBuilder<> Builder;
  /// For each result that is not stored, its pieces by their offsets.
  SmallVector<SmallDenseMap<unsigned, Value *>> Pieces;
};
} // namespace

/// A vector, or a scalar if it is loaded and fits a lane.
Value *Rewriter::readPiece(const Access &Use) {
  const Group::Source &From = Moves.Sources[Use.Buffer];
  if (!From.Load)
    return slice(
        Builder,
        Builder.CreateBitCast(
            From.Whole, getCarrier(*From.Whole, getByteSize(*From.Whole))),
        Use.Offset, Use.Bytes);
  AccessBuilder AtLoad(*From.Load, Use);
  if (Use.isMasked())
    return AtLoad.load(getCarrier(*From.Whole, Use.Map.size(), 1));
  Type *Lane = findLaneType(Builder, Use.Bytes);
  return AtLoad.load(Lane ? Lane : getCarrier(*From.Whole, Use.Bytes));
}

/// The register that \p Uses fill with pieces of one size, from its low end.
Value *Rewriter::readPieces(ArrayRef<Access> Uses, bool NeedsZeros) {
  SmallVector<Value *, 4> Parts;
  for (const Access &Use : Uses) {
    assert(Use.Bytes == Uses[0].Bytes &&
           findPlace(Use) == Parts.size() * Use.Bytes &&
           "the pieces of a register are not in order");
    Value *Part = readPiece(Use);
    Parts.push_back(Parts.empty()
                        ? Part
                        : Builder.CreateBitCast(Part, Parts[0]->getType()));
  }
  // The DAG combiner can loop on a load that it splits, once that is padded
  // with poison to twice its size. So this is as narrow as it can be.
  unsigned Size = getByteSize(*Parts[0]);
  unsigned Bytes =
      NeedsZeros ? Width : For.getWidthFor(Parts.size() * Size * 8) / 8;
  Type *PartType = Parts[0]->getType();
  if (PartType->isVectorTy())
    return pad(Builder, concatenate(Builder, Parts), Bytes, NeedsZeros);
  auto *Lanes = FixedVectorType::get(PartType, Bytes / Size);
  Value *Register =
      NeedsZeros ? Constant::getNullValue(Lanes) : PoisonValue::get(Lanes);
  for (auto [Lane, Part] : enumerate(Parts))
    Register = Builder.CreateInsertElement(Register, Part, Lane);
  return Register;
}

/// A load that extends, broadcasts or splits its lanes, or fills a tuple.
void Rewriter::readLanes(const Access &Use, bool NeedsZeros,
                         MutableArrayRef<Value *> Registers) {
  const Group::Source &From = Moves.Sources[Use.Buffer];
  AccessBuilder AtLoad(*From.Load, Use);
  unsigned Size = getElementBytes(Use);
  Type *Register = getCarrier(*From.Whole, Width, Size);

  if (getIntrinsic(Use)) {
    SmallVector<Type *> Parts(
        Use.NumRegisters,
        getCarrier(*From.Whole, Use.Bytes / Use.NumRegisters, Size));
    Value *Tuple =
        AtLoad.callIntrinsic(StructType::get(Builder.getContext(), Parts), {});
    for (auto [Index, Into] : enumerate(Registers))
      Into = pad(AtLoad, AtLoad.CreateExtractValue(Tuple, Index), Width,
                 NeedsZeros);
    return;
  }
  if (isInOrder(Use)) {
    for (auto [Index, Into] : enumerate(Registers))
      Into = AtLoad.load(Register, Index * Width);
    return;
  }

  Type *Loaded = getCarrier(*From.Whole, Use.Bytes, Size);
  Value *Memory = AtLoad.load(Loaded);
  Value *Other = is_contained(Use.Map, Shuffle::Zero)
                     ? Constant::getNullValue(Loaded)
                     : PoisonValue::get(Loaded);
  for (auto [Index, Into] : enumerate(Registers)) {
    SmallVector<int> Mask;
    for (unsigned At = 0; At != Width; At += Size) {
      int Place = Use.Map[Index * Width + At];
      Mask.push_back(Place >= 0               ? Place / int(Size)
                     : Place == Shuffle::Zero ? int(Use.Bytes / Size)
                                              : PoisonMaskElem);
    }
    Into = AtLoad.CreateShuffleVector(Memory, Other, Mask);
  }
}

/// Whether \p Core reads a byte that \p Last, the last access to its registers,
/// has cleared.
static bool readsZeros(const Shuffle &Core, const Access &Last) {
  int Size = Core.ElementBits / 8,
      First = Last.FirstRegister * Core.getBits() / 8;
  return any_of(Core.Indices, [&](int Index) {
    int At = Index * Size - First;
    return At >= 0 && At < std::ssize(Last.Map) &&
           is_contained(ArrayRef(Last.Map).slice(At, Size), Shuffle::Zero);
  });
}

SmallVector<Value *> Rewriter::read(const Tile &Part) {
  SmallVector<Value *> Registers;
  for (ArrayRef<Access> Rest = Part.Reads; !Rest.empty();) {
    const Access &First = Rest.front();
    assert(First.FirstRegister == Registers.size() && "reads are not in order");
    ArrayRef<Access> Uses = Rest.take_while([&](const Access &Use) {
      return Use.FirstRegister == First.FirstRegister;
    });
    Rest = Rest.drop_front(Uses.size());
    Registers.append(First.NumRegisters, nullptr);
    bool NeedsZeros = readsZeros(Part.Core, Uses.back());
    if (findPlace(First))
      Registers.back() = readPieces(Uses, NeedsZeros);
    else
      readLanes(First, NeedsZeros,
                MutableArrayRef(Registers).take_back(First.NumRegisters));
  }
  Registers.truncate(Part.Core.getNumSources());
  return Registers;
}

void Rewriter::writePiece(const Access &Use, unsigned At, Value *Register) {
  const Group::Result &To = Moves.Results[Use.Buffer];
  auto Cut = [&](IRBuilderBase &Where) {
    unsigned Size = getCarrier(*To.Whole, Use.Bytes)->getScalarSizeInBits() / 8;
    return slice(
        Where,
        Where.CreateBitCast(Register, getCarrier(*To.Whole, Width, Size)), At,
        Use.Bytes);
  };
  if (!To.Store) {
    Pieces[Use.Buffer][Use.Offset] = Cut(Builder);
    return;
  }
  AccessBuilder AtStore(*To.Store, Use);
  if (Use.isMasked())
    AtStore.store(
        AtStore.CreateBitCast(Register, getCarrier(*To.Whole, Width, 1)));
  else if (Type *Lane = findLaneType(Builder, Use.Bytes))
    AtStore.store(AtStore.CreateExtractElement(
        AtStore.CreateBitCast(Register,
                              FixedVectorType::get(Lane, Width / Use.Bytes)),
        At / Use.Bytes));
  else
    AtStore.store(Cut(AtStore));
}

/// A store that narrows or merges its lanes, or takes a tuple.
void Rewriter::writeLanes(const Access &Use, ArrayRef<Value *> Registers) {
  const Group::Result &To = Moves.Results[Use.Buffer];
  AccessBuilder AtStore(*To.Store, Use);
  unsigned Size = getElementBytes(Use);
  SmallVector<Value *> Parts;
  for (Value *Register : Registers)
    Parts.push_back(
        AtStore.CreateBitCast(Register, getCarrier(*To.Whole, Width, Size)));

  if (getIntrinsic(Use)) {
    for (Value *&Part : Parts)
      Part = slice(AtStore, Part, 0, Use.Bytes / Use.NumRegisters);
    AtStore.callIntrinsic(Builder.getVoidTy(), Parts);
    return;
  }
  if (isInOrder(Use)) {
    for (auto [Index, Part] : enumerate(Parts))
      AtStore.store(Part, Index * Width);
    return;
  }
  SmallVector<int> Mask(Use.Bytes / Size);
  for (auto [At, Place] : enumerate(Use.Map))
    if (Place >= 0)
      Mask[Place / Size] = At / Size;
  AtStore.store(AtStore.CreateShuffleVector(concatenate(AtStore, Parts), Mask));
}

void Rewriter::add(const Tile &Part) {
  assert(Part.Core.getBits() == Width * 8 && "tiles differ in width");
  SmallVector<Type *> Types(Part.Core.getNumResults());
  for (const Access &Use : Part.Writes)
    std::fill_n(&Types[Use.FirstRegister], Use.NumRegisters,
                getCarrier(*Moves.Results[Use.Buffer].Whole, Width));
  bool IsWholeLoop = Part.Core.IsInLoop &&
                     all_of(concat<const Access>(Part.Reads, Part.Writes),
                            [](const Access &Use) { return Use.What; });
  SmallVector<Value *> Registers = createPlaceholder(
      Builder, *For.getTarget().ISA, Part.Core, IsWholeLoop, read(Part), Types);
  for (const Access &Use : Part.Writes)
    if (std::optional<unsigned> At = findPlace(Use))
      writePiece(Use, *At, Registers[Use.FirstRegister]);
    else
      writeLanes(
          Use, ArrayRef(Registers).slice(Use.FirstRegister, Use.NumRegisters));
}

void Rewriter::replaceResults() {
  for (auto [Result, Known] : zip_equal(Moves.Results, Pieces)) {
    if (Result.Store)
      continue;
    SmallVector<Value *> Parts;
    for (unsigned Offset = 0, Size = getByteSize(*Result.Whole); Offset < Size;
         Offset += Width)
      Parts.push_back(Known.lookup_or(
          Offset, UndefValue::get(getCarrier(*Result.Whole,
                                             std::min(Width, Size - Offset)))));
    Result.Whole->replaceAllUsesWith(Builder.CreateBitCast(
        concatenate(Builder, Parts), Result.Whole->getType()));
  }
}

static void eraseDead(Instruction *Dead) {
  salvageDebugInfo(*Dead);
  Dead->eraseFromParent();
}

void rewriteGroup(const Group &Moves, ArrayRef<Instruction *> Of,
                  const Tiling &Cut, const Subtarget &For) {
  assert(!Cut.Tiles.empty() && "a group has a source, and so a tile");
  Rewriter Work(Moves, For, Cut.Tiles[0].Core.getBits() / 8);
  for (const Tile &Part : Cut.Tiles)
    Work.add(Part);
  Work.replaceResults();

  for (const Group::Result &Result : Moves.Results)
    if (Result.Store)
      eraseDead(Result.Store);
  for_each(reverse(Of), eraseDead);
  for (const Group::Source &Source : Moves.Sources)
    if (Source.Load)
      eraseDead(Source.Load);
}

} // namespace hwfacts::codegen
