// The blocks of a binary that no variable describes.

#include "hwfacts/SPIRVBinary/Pointees.h"
#include "hwfacts/SPIRVBinary/Opcodes.h"

namespace hwfacts::layout {

static bool isAggregate(const Type &T) {
  return T.isArray() || T.Kind == Type::Struct;
}

static const Type &stripArrays(const Type &T) {
  const Type *Innermost = &T;
  while (Innermost->isArray())
    Innermost = Innermost->Element;
  return *Innermost;
}

void PointeeList::addTyped(const Type &Pointee, uint32_t Class) {
  std::optional<Block> New = findBlock(Pointee, Class, AddressingModel);
  // Past a limit, a type has lost its kind, but must still be reported.
  if (!New || !(isAggregate(Pointee) || Pointee.Kind == Type::Invalid))
    return;
  if (!New->IsExplicit) {
    // In a kernel, only a struct has anything to draw.
    New->Of = &stripArrays(Pointee);
    if (New->Of->Kind != Type::Struct)
      return;
  }
  // Only a struct's member can say how a matrix lies.
  New->IsExplicit &= !New->Of->HoldsMatrices;
  Found.push_back(std::move(*New));
}

void PointeeList::addExplicit(const Type &T, const StorageClass &Class) {
  if (isAggregate(T) && !T.HoldsMatrices)
    Found.push_back({&T, &Class, Class.DefaultRule});
}

/// Where descriptors lie, and what follows them, only the device knows. That
/// leaves the members at known offsets, and the insides of the others.
void PointeeList::addHeapData(const Type &T, const StorageClass &Class) {
  if (!SeenInHeaps.insert(&T).second)
    return;
  if (!T.HoldsDescriptors)
    return addExplicit(T, Class);
  if (T.Element)
    return addHeapData(*T.Element, Class);
  Type Known = {.Kind = Type::Struct, .Name = T.Name};
  for (size_t I = 0; I != T.Members.size(); ++I) {
    Member Field = T.Members[I];
    Field.Name = getMemberName(T, I);
    if (Field.Offset && !Field.Of->HoldsDescriptors)
      Known.Members.push_back(std::move(Field));
    else
      addHeapData(*Field.Of, Class);
  }
  if (!Known.Members.empty())
    addExplicit(*Types.add(std::move(Known)), Class);
}

void PointeeList::addAccessed(const Type &Data, uint32_t Class) {
  const StorageClass *Record = findStorageClass(Class);
  if (!Record || getPointerBytes(AddressingModel, Class))
    return addTyped(Data, Class);
  if (Class == spv::StorageClassUniformConstant)
    return addHeapData(Data, *Record);
  // Where only blocks have a layout, an untyped pointer is into a block.
  if (Record->BlocksOnly && !stripArrays(Data).IsBlock)
    return addExplicit(Data, *Record);
  addTyped(Data, Class);
}

void PointeeList::addStepped(const Type &Element, uint32_t Stride,
                             uint32_t Class) {
  addTyped(
      *Types.add(
          {.Kind = Type::RuntimeArray, .Element = &Element, .Stride = Stride}),
      Class);
}

/// A type in a storage class. A kernel's classes all count as one.
using Placement = std::pair<const Type *, const StorageClass *>;

static Placement place(const Type &T, const Block &In) {
  return {&T, In.Class->IsExplicit ? In.Class : nullptr};
}

static void coverParts(const Type &Whole, const Block &In,
                       std::set<Placement> &Covered) {
  auto Cover = [&](const Type &Part) {
    if (Covered.insert(place(Part, In)).second)
      coverParts(Part, In, Covered);
  };
  if (Whole.Element)
    Cover(*Whole.Element);
  for (const Member &Field : Whole.Members)
    Cover(*Field.Of);
}

/// The block with the arrays of descriptors around it.
static const Type &getOutermost(const Block &Of) {
  return Of.Descriptors.empty() ? *Of.Of : *Of.Descriptors.front();
}

void PointeeList::appendTo(std::vector<BinaryBlock> &Blocks) const {
  std::set<Placement> Covered;
  for (const Block &Variable : Blocks) {
    Covered.insert(place(getOutermost(Variable), Variable));
    coverParts(getOutermost(Variable), Variable, Covered);
  }
  for (const Block &Pointee : Found)
    coverParts(getOutermost(Pointee), Pointee, Covered);
  for (const Block &Pointee : Found)
    if (Covered.insert(place(getOutermost(Pointee), Pointee)).second)
      Blocks.push_back({Pointee});
}

} // namespace hwfacts::layout
