// Undoes what Slang does to types on the way to SPIR-V.

#include "hwfacts/SPIRVBinary/Slang.h"

namespace hwfacts::layout {

constexpr std::string_view MatrixPrefix = "_MatrixStorage_",
                           ArrayPrefix = "_Array_";

bool isSlangWrapper(const Type &T) {
  return (T.Name.starts_with(MatrixPrefix) ||
          T.Name.starts_with(ArrayPrefix)) &&
         T.Members.size() == 1 && T.Members[0].Offset == 0U &&
         T.Members[0].Of->Kind == Type::Array;
}

static std::string stripRule(const std::string &Name) {
  for (std::string_view Suffix :
       {"_std140", "_std430", "_natural", "_c", "_default"})
    if (Name.size() > Suffix.size() && Name.ends_with(Suffix))
      return Name.substr(0, Name.size() - Suffix.size());
  return Name;
}

namespace {
/// A type, and what a member of that type has to say about its matrices.
struct Original {
  const Type *Of;
  std::optional<MatrixDecorations> Matrix;
};

class Unwrapper {
public:
  explicit Unwrapper(Binary &Module) : Module(Module) {}

  Original get(const Type &T);

private:
  Original rebuild(const Type &T);
  Original unwrap(const Type &Wrapper);

  Binary &Module;
  std::unordered_map<const Type *, Original> Known;
};
} // namespace

Original Unwrapper::unwrap(const Type &Wrapper) {
  const Member &Data = Wrapper.Members[0];
  const Type &Vectors = *Data.Of;
  if (!Wrapper.Name.starts_with(MatrixPrefix) ||
      Vectors.Element->Kind != Type::Vector || !Vectors.Count) {
    Original Inside = get(Vectors);
    return {Inside.Of, Inside.Matrix.value_or(Data.Matrix)};
  }
  // SPIR-V calls the rows of HLSL columns.
  bool IsRowMajor = Wrapper.Name.find("_ColMajor") != std::string::npos;
  uint64_t Columns = *Vectors.Count, Rows = *Vectors.Element->Count;
  if (IsRowMajor)
    std::swap(Columns, Rows);
  const Type *Column = Module.Types->add({.Kind = Type::Vector,
                                          .Element = Vectors.Element->Element,
                                          .Count = Rows});
  return {Module.Types->add(
              {.Kind = Type::Matrix, .Element = Column, .Count = Columns}),
          MatrixDecorations{IsRowMajor ? Majorness::Row : Majorness::Column,
                            Vectors.Stride}};
}

Original Unwrapper::rebuild(const Type &T) {
  if (isSlangWrapper(T))
    return unwrap(T);
  Type New = T;
  New.Name = stripRule(T.Name);
  New.Depth = 0;
  std::optional<MatrixDecorations> Matrix;
  if (T.isArray()) {
    Original Element = get(*T.Element);
    New.Element = Element.Of;
    Matrix = Element.Matrix;
  }
  for (Member &Field : New.Members) {
    Original Part = get(*Field.Of);
    Field.Of = Part.Of;
    Field.Matrix = Part.Matrix.value_or(Field.Matrix);
  }
  return {Module.Types->add(std::move(New)), Matrix};
}

Original Unwrapper::get(const Type &T) {
  if (!T.isArray() && T.Kind != Type::Struct)
    return {&T};
  if (auto Found = Known.find(&T); Found != Known.end())
    return Found->second;
  Original Rebuilt = rebuild(T);
  Module.Originals[&T] = Rebuilt.Of;
  return Known[&T] = Rebuilt;
}

void undoSlangLowering(Binary &Module) {
  Unwrapper Types(Module);
  for (const BinaryBlock &Found : Module.Blocks)
    Types.get(*Found.Of);
  for (auto [Pointer, Pointee] : Module.Pointees)
    Types.get(*Pointee);
}

} // namespace hwfacts::layout
