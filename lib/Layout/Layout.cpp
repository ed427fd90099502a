// The layout logic, for every rule and every source of types.

#include "hwfacts/Layout/Layout.h"
#include "hwfacts/Layout/Block.h"
#include <algorithm>
#include <bit>
#include <numeric>

using std::to_string;

namespace hwfacts::layout {

/// Arithmetic sticks at this value instead of wrapping.
constexpr uint64_t TooLarge = UINT64_MAX;

static uint64_t add(uint64_t A, uint64_t B) {
  return A > TooLarge - B ? TooLarge : A + B;
}

static uint64_t multiply(uint64_t A, uint64_t B) {
  return B && A > TooLarge / B ? TooLarge : A * B;
}

static uint64_t alignTo(uint64_t Value, uint64_t Alignment) {
  return add(Value, (Alignment - Value % Alignment) % Alignment);
}

/// The legal starts of a whole that has \p Part at \p Offset.
static uint64_t getStartsAround(const Layout &Part, uint64_t Offset) {
  return std::rotr(Part.LegalStarts, Offset % MaxStraddleBytes);
}

static uint64_t getArrayStarts(const Layout &Array, uint64_t Stride) {
  uint64_t Distinct =
      std::min<uint64_t>(Array.Of->Count.value_or(TooLarge), MaxStraddleBytes);
  uint64_t Starts = Array.Element->LegalStarts;
  for (uint64_t I = 1; I < Distinct && ~Starts; ++I)
    Starts &= getStartsAround(*Array.Element, I * Stride);
  return Starts;
}

/// The least multiple of \p Alignment from \p Least that \p IsLegal accepts.
/// Straddling repeats, so if the first few fail then all do.
template <typename Predicate>
static uint64_t findLegal(uint64_t Least, uint64_t Alignment,
                          Predicate IsLegal) {
  uint64_t First = alignTo(Least, Alignment);
  for (uint64_t Skipped = 0; Skipped < MaxStraddleBytes; Skipped += Alignment)
    if (IsLegal(add(First, Skipped)))
      return add(First, Skipped);
  return First;
}

static void addFault(Layout &L, std::optional<size_t> Member,
                     std::string Message) {
  if (!Message.empty() && L.Faults.size() < MaxProblems)
    L.Faults.push_back({Member, std::move(Message)});
}

static void giveUp(Layout &L, Size::StatusType Status, std::string Reason,
                   std::optional<size_t> Member = {}) {
  L.Status = Status;
  L.Reason = Reason;
  addFault(L, Member, std::move(Reason));
}

/// Passes what is wrong with \p Part on to \p L. Returns whether it has a size.
static bool inherit(Layout &L, const Layout &Part,
                    std::optional<size_t> Member = {}) {
  if (!Part.Faults.empty() && L.Faults.size() < MaxProblems)
    L.Faults.push_back({.Member = Member, .Inside = &Part});
  if (Part.Status > L.Status) {
    L.Status = Part.Status;
    L.Reason = Part.Reason;
  }
  return Part.isPlaced();
}

/// The data in the \p Room bytes from the start of \p Part to what follows it.
static uint64_t getDataBytes(const Layout &Part, uint64_t Room) {
  if (Part.Status != Size::Unbounded || Room < Part.FixedBytes)
    return Part.DataBytes;
  return add(Part.DataBytes, Room - Part.FixedBytes);
}

static void setPlainSize(Layout &L, uint64_t Bytes) {
  L.FixedBytes = L.LegalEnd = L.ChosenEnd = Bytes;
}

/// Stated offsets need not rise with the members' order.
static void sortByOffset(const Layout &L, std::span<size_t> Order) {
  std::iota(Order.begin(), Order.end(), 0);
  std::ranges::sort(
      Order, {}, [&](size_t I) { return std::pair(L.Members[I].Offset, I); });
}

std::vector<size_t> Layout::getMembersByOffset() const {
  std::vector<size_t> Order(Members.size());
  sortByOffset(*this, Order);
  return Order;
}

StoredShape getStoredShape(const Layout &Matrix) {
  uint64_t Columns = *Matrix.Of->Count, Rows = *Matrix.Of->Element->Count;
  return Matrix.IsRowMajor ? StoredShape{Rows, Columns}
                           : StoredShape{Columns, Rows};
}

static std::string describeWideStride(const char *Kind, uint64_t Stride,
                                      uint64_t Only) {
  return Kind + (" stride " + to_string(Stride)) + " is wider than " +
         to_string(Only) + ", the only one that the rule allows";
}

void Engine::measureVector(Layout &L) {
  const Layout &Component = get(*L.Of->Element);
  if (!inherit(L, Component))
    return;
  uint64_t Bytes = Component.FixedBytes, Count = *L.Of->Count;
  L.DataBytes = multiply(Bytes, Count);
  if (!By || L.Of->Kind == Type::Tensor || L.DataBytes == TooLarge) {
    L.Alignment = By ? Bytes : 1;
    return setPlainSize(L, L.DataBytes);
  }
  L.Alignment = By->VectorAlignment(Bytes, Count);
  setPlainSize(L, By->VectorSize(Bytes, Count));
  // Alignment alone keeps most vectors from straddling.
  uint64_t Boundary = By->StraddleBytes;
  if (By->MemberVectorAlignment(Bytes, Count) < std::min(L.DataBytes, Boundary))
    for (unsigned Start = 0; Start != MaxStraddleBytes; ++Start)
      if (Start % Boundary && add(Start % Boundary, L.DataBytes) > Boundary)
        L.LegalStarts &= ~(uint64_t(1) << Start);
}

std::string Engine::checkStride(const char *Kind, bool IsStated,
                                const Layout &L, uint64_t Least) {
  auto Say = [&](const std::string &Flaw) {
    return Kind + (" stride " + to_string(L.Stride)) + Flaw;
  };
  if (!IsStated && Lacking == Missing::Fault)
    return std::string("the ") + Kind + " has no stride";
  if (L.Stride > UINT32_MAX && Lacking != Missing::Implied)
    return Say(" does not fit in the 32 bits of its decoration");
  if (L.Stride % L.Alignment)
    return Say(" is not a multiple of the alignment, " +
               to_string(L.Alignment));
  if (L.Stride < Least)
    return Say(" is less than the " + to_string(Least) +
               " bytes that it has to hold");
  return "";
}

void Engine::measureMatrix(Layout &L, MatrixDecorations Matrix) {
  const Type &Column = *L.Of->Element;
  const Layout &Component = get(*Column.Element);
  if (!inherit(L, Component))
    return;
  if (!By && !Matrix.Stride)
    return giveUp(L, Size::None, "the matrix has no stride");

  L.IsRowMajor = Matrix.Major == Majorness::Row;
  uint64_t Bytes = Component.FixedBytes;
  auto [Vectors, Length] = getStoredShape(L);
  uint64_t VectorBytes = multiply(Bytes, Length);
  L.DataBytes = multiply(VectorBytes, Vectors);
  Padding Tail = Padding::Reused;
  if (By && VectorBytes != TooLarge) {
    VectorBytes = By->VectorSize(Bytes, Length);
    L.Alignment = By->MatrixAlignment(By->VectorAlignment(Bytes, Length));
    Tail = L.IsRowMajor ? By->RowMajorPadding : By->ColumnMajorPadding;
  }
  uint64_t Tightest = alignTo(VectorBytes, L.Alignment);
  L.Stride = L.MatrixStride = Matrix.Stride ? *Matrix.Stride : Tightest;
  addFault(L, {},
           checkStride("matrix", Matrix.Stride.has_value(), L, VectorBytes));
  if (Matrix.Major == Majorness::Unstated && Lacking == Missing::Fault)
    addFault(L, {}, "the matrix is neither RowMajor nor ColMajor");
  if (Matrix.Major == Majorness::Both)
    addFault(L, {}, "the matrix is both RowMajor and ColMajor");
  if (By && !By->AllowsRowMajor && L.IsRowMajor)
    addFault(L, {}, "the rule allows no row-major matrix");
  if (By && !By->AllowsWideStrides && L.Stride > Tightest)
    addFault(L, {}, describeWideStride("matrix", L.Stride, Tightest));

  uint64_t DataEnd = add(multiply(Vectors - 1, L.Stride), VectorBytes);
  L.FixedBytes = multiply(Vectors, L.Stride);
  L.LegalEnd = alignTo(DataEnd, Tail == Padding::Reserved ? L.Alignment : 1);
  L.ChosenEnd = Tail == Padding::Reused ? DataEnd : L.FixedBytes;
}

uint64_t Engine::chooseStride(const Layout &Array) {
  const Layout &Element = *Array.Element;
  if (!By)
    return Element.FixedBytes;
  return findLegal(
      std::max({Element.FixedBytes, Element.ChosenEnd, uint64_t(1)}),
      Array.Alignment,
      [&](uint64_t Stride) { return getArrayStarts(Array, Stride) & 1; });
}

void Engine::checkArrayDemands(Layout &L) {
  if (L.Of->Kind == Type::RuntimeArray && !By->AllowsRuntimeArrays)
    addFault(L, {}, "the rule allows no runtime array");
  if (L.Stride % By->RequiredArrayAlignment)
    addFault(L, {},
             "array stride " + to_string(L.Stride) + " is not a multiple of " +
                 to_string(By->RequiredArrayAlignment) +
                 ", as the rule requires");
  if (By->AllowsWideStrides || !L.Element->bytes() ||
      L.Element->Of->Kind == Type::Struct)
    return;
  if (uint64_t Tightest = chooseStride(L); L.Stride > Tightest)
    addFault(L, {}, describeWideStride("array", L.Stride, Tightest));
}

void Engine::measureArray(Layout &L, MatrixDecorations Matrix) {
  const Type &T = *L.Of;
  const Layout &Element = get(*T.Element, Matrix);
  L.Element = &Element;
  if (!inherit(L, Element))
    return;
  if (Element.EndsAtRunTime)
    return giveUp(L, Size::Error,
                  "an array's element cannot hold a runtime array");

  L.IsRowMajor = Element.IsRowMajor;
  L.MatrixStride = Element.MatrixStride;
  L.Alignment = By ? By->ArrayAlignment(Element.Alignment) : 1;
  if (!T.Stride && Element.Status == Size::Unbounded)
    return giveUp(L, Size::None,
                  "the array has no stride, and " + Element.Reason);
  L.Stride = T.Stride ? *T.Stride : chooseStride(L);
  addFault(L, {},
           checkStride("array", T.Stride.has_value(), L,
                       std::max<uint64_t>(Element.LegalEnd, 1)));
  if (By)
    checkArrayDemands(L);
  L.LegalStarts = getArrayStarts(L, L.Stride);
  L.ElementDataBytes = getDataBytes(Element, L.Stride);
  if (!T.Count) {
    L.Status = Size::Unbounded;
    L.EndsAtRunTime = T.Kind == Type::RuntimeArray;
    // Whatever specialization decides, there is a first element.
    if (!L.EndsAtRunTime)
      L.LegalEnd = L.ChosenEnd = Element.LegalEnd;
    L.Reason = L.EndsAtRunTime ? "a runtime array's length is not known"
                               : "specialization decides an array's length";
    return;
  }

  Padding Tail = By ? By->ArrayPadding : Padding::Reused;
  uint64_t Last = multiply(*T.Count - 1, L.Stride);
  L.FixedBytes = multiply(*T.Count, L.Stride);
  L.DataBytes = multiply(*T.Count, L.ElementDataBytes);
  L.LegalEnd = alignTo(add(Last, Element.LegalEnd),
                       Tail == Padding::Reserved ? L.Alignment : 1);
  L.ChosenEnd =
      Tail == Padding::Reused ? add(Last, Element.ChosenEnd) : L.FixedBytes;
}

uint64_t Engine::getMemberAlignment(const Type &Struct, const Layout &Part) {
  if (!By || Struct.IsPacked)
    return 1;
  if (Part.Of->Kind == Type::Vector)
    return By->MemberVectorAlignment(*Part.Of->Element->Count, *Part.Of->Count);
  return Part.Alignment;
}

/// Gives each member its offset. Returns whether all have one.
bool Engine::placeMembers(Layout &L) {
  const Type &T = *L.Of;
  L.Members.reserve(T.Members.size());
  for (size_t I = 0; I != T.Members.size(); ++I) {
    const Member &Field = T.Members[I];
    const Layout &Part = get(*Field.Of, Field.Matrix);
    if (!inherit(L, Part, I))
      continue;
    if (!Field.Offset && !By) {
      giveUp(L, std::max(L.Status, Size::None), "the member has no offset", I);
      continue;
    }
    uint64_t Alignment = getMemberAlignment(T, Part);
    uint64_t Offset = Field.Offset
                          ? *Field.Offset
                          : findLegal(L.ChosenEnd, Alignment, [&](uint64_t At) {
                              return getStartsAround(Part, At) & 1;
                            });
    if (!Field.Offset && Lacking == Missing::Fault)
      addFault(L, I, "the member has no offset");
    else if (Offset > UINT32_MAX && Offset != TooLarge &&
             Lacking != Missing::Implied)
      addFault(L, I,
               "offset " + to_string(Offset) +
                   " does not fit in the 32 bits of its decoration");
    else if (Field.Offset && Offset % Alignment)
      addFault(L, I,
               "offset " + to_string(Offset) +
                   " is not a multiple of the alignment, " +
                   to_string(Alignment));
    L.ChosenEnd = std::max(L.ChosenEnd, add(Offset, Part.ChosenEnd));
    L.Members.push_back({Offset, &Part});
  }
  return L.isPlaced();
}

/// \p Room is the distance to the next member, if there is one.
void Engine::checkMemberDemands(Layout &L, size_t Index,
                                std::optional<uint64_t> Room) {
  auto [Offset, Part] = L.Members[Index];
  bool IsStruct = Part->Of->Kind == Type::Struct;
  if (!IsStruct && !Part->Element)
    return;
  uint64_t Required =
      IsStruct ? By->RequiredStructAlignment : By->RequiredArrayAlignment;
  if (Required == 1)
    return;
  if (Offset % Required)
    addFault(L, Index,
             "offset " + to_string(Offset) + " is not a multiple of " +
                 to_string(Required) + ", as the rule requires");
  if (uint64_t Least = alignTo(Part->FixedBytes, Required);
      IsStruct && Room && *Room < Least)
    addFault(L, Index,
             "the next member starts " + to_string(*Room) +
                 " bytes later, and the rule requires " + to_string(Least));
}

/// Finds overlaps, and counts the data.
void Engine::scanByOffset(Layout &L) {
  std::pmr::vector<size_t> Order(L.Members.size(), &Memory);
  sortByOffset(L, Order);
  // Only the author can leave a gap at the start, as for another stage's push
  // constants.
  if (!Order.empty())
    L.DataBytes = L.Members[Order.front()].Offset;
  size_t Furthest = 0;
  for (size_t Rank = 0; Rank != Order.size(); ++Rank) {
    size_t I = Order[Rank];
    auto [Offset, Part] = L.Members[I];
    std::optional<uint64_t> Room;
    if (I != Order.back())
      Room = L.Members[Order[Rank + 1]].Offset - Offset;
    L.DataBytes = add(L.DataBytes, getDataBytes(*Part, Room.value_or(0)));
    if (By)
      checkMemberDemands(L, I, Room);
    if (Offset < L.LegalEnd)
      addFault(L, I,
               "offset " + to_string(Offset) + " overlaps member " +
                   getMemberName(*L.Of, Furthest) +
                   ", which takes the bytes before " + to_string(L.LegalEnd));
    if (Part->EndsAtRunTime && (I != Order.back() || I + 1 != Order.size()))
      giveUp(L, Size::Error, "a runtime array must be the last member", I);
    if (uint64_t End = add(Offset, Part->LegalEnd); End > L.LegalEnd) {
      L.LegalEnd = End;
      Furthest = I;
    }
  }
}

void Engine::measureStruct(Layout &L) {
  if (!placeMembers(L))
    return;
  scanByOffset(L);
  for (auto [Offset, Part] : L.Members) {
    L.Alignment = std::max(L.Alignment, Part->Alignment);
    L.FixedBytes = std::max(L.FixedBytes, add(Offset, Part->FixedBytes));
    L.LegalStarts &= getStartsAround(*Part, Offset);
    L.EndsAtRunTime |= Part->EndsAtRunTime;
    if (Part->Status == Size::Unbounded) {
      L.Stride = Part->Stride;
      L.ElementDataBytes = Part->ElementDataBytes;
    }
  }
  L.Alignment = By && !L.Of->IsPacked ? By->StructAlignment(L.Alignment) : 1;
  if (!By || L.EndsAtRunTime)
    return;
  if (By->StructPadding == Padding::Reserved)
    L.LegalEnd = alignTo(L.LegalEnd, L.Alignment);
  if (By->StructPadding != Padding::Reused) {
    L.FixedBytes = alignTo(L.FixedBytes, L.Alignment);
    L.ChosenEnd = std::max(L.ChosenEnd, L.FixedBytes);
  }
  if (By->StructRoomFrom) {
    if (!Roomier)
      Roomier = std::make_unique<Engine>(By->StructRoomFrom, Missing::Implied);
    L.ChosenEnd = std::max(L.ChosenEnd, Roomier->get(*L.Of).ChosenEnd);
  }
}

const Layout &Engine::get(const Type &T, MatrixDecorations Matrix) {
  auto [Entry, IsNew] =
      Layouts.try_emplace({&T, T.HoldsMatrices ? Matrix : MatrixDecorations()});
  Layout &L = Entry->second;
  if (!IsNew)
    return L;
  L.Of = &T;
  switch (T.Kind) {
  case Type::Scalar:
    setPlainSize(L, *T.Count);
    L.DataBytes = *T.Count;
    L.Alignment = By ? *T.Count : 1;
    break;
  case Type::Vector:
  case Type::Tensor:
    measureVector(L);
    break;
  case Type::Matrix:
    measureMatrix(L, Matrix);
    break;
  case Type::Array:
  case Type::RuntimeArray:
    measureArray(L, Matrix);
    break;
  case Type::Struct:
    measureStruct(L);
    break;
  case Type::Unsized:
  case Type::Invalid:
    giveUp(L, T.Kind == Type::Unsized ? Size::None : Size::Error, T.Reason);
    break;
  }
  if (L.isPlaced() &&
      std::max({L.FixedBytes, L.Stride, L.LegalEnd, L.ChosenEnd}) == TooLarge)
    giveUp(L, Size::Error, "the size does not fit in 64 bits");
  return L;
}

Size getSize(const Type &T, const Rule *By) {
  Engine Measurer(By, Missing::Implied);
  return static_cast<const Size &>(Measurer.get(T));
}

} // namespace hwfacts::layout
