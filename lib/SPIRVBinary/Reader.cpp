// Maps the declarations of a SPIR-V binary to type descriptions.

#include "hwfacts/SPIRVBinary/Reader.h"
#include "hwfacts/SPIRVBinary/Declarations.h"
#include "hwfacts/SPIRVBinary/Opcodes.h"
#include "hwfacts/SPIRVBinary/Pointees.h"
#include "hwfacts/SPIRVBinary/Slang.h"
#include <algorithm>
#include <map>
#include <ranges>
#include <spirv-tools/libspirv.h>

namespace hwfacts::layout {

using Words = std::span<const uint32_t>;

namespace {
/// The name and decorations of an id or a member.
struct Notes {
  std::string Name;
  /// Decorations that have no operand map to 0.
  std::map<uint32_t, uint32_t> Decorations;
  /// The constant that gives a member's offset or an array's stride instead.
  std::optional<uint32_t> PlacingId;

  bool has(uint32_t Decoration) const {
    return Decorations.contains(Decoration);
  }
  std::optional<uint32_t> get(uint32_t Decoration) const {
    auto Found = Decorations.find(Decoration);
    return Found == Decorations.end() ? std::nullopt
                                      : std::optional(Found->second);
  }
  /// Takes the decoration and its operands.
  void decorate(Words With) {
    Decorations[With[0]] = With.size() > 1 ? With[1] : 0;
  }
  void copyDecorations(const Notes &Group) {
    Decorations.insert(Group.Decorations.begin(), Group.Decorations.end());
  }
};

struct Pointer {
  uint32_t Class;
  /// None if the pointer is untyped.
  std::optional<uint32_t> Pointee;
};

class Reader {
public:
  explicit Reader(const Declarations &Input) : Input(Input) {}

  Result<Binary> run();

private:
  void read(uint32_t Opcode, Words Operands);
  const Type *readType(uint32_t Opcode, Words Operands);
  const Type *readScalar(bool IsFloat, Words Operands);
  const Type *readStruct(uint32_t Id, Words MemberTypes);
  const Type *getType(uint32_t Id);
  void foldConstant(uint32_t Id, uint32_t Opcode, uint32_t Left,
                    uint32_t Right);
  std::optional<uint64_t> getConstant(uint32_t Id) const;
  std::optional<uint32_t> getPlacing(const Notes &Of,
                                     uint32_t Decoration) const;
  void addVariable(uint32_t Class, uint32_t Pointee, const Notes &Variable);
  void addPointees();
  void recoverSource();

  const Declarations &Input;
  Binary Output;
  size_t InstructionsRead = 0;
  uint32_t AddressingModel = spv::AddressingModelLogical;
  // Ordered maps take the same time whatever ids a file picks.
  std::map<uint32_t, Notes> IdNotes;
  std::map<std::pair<uint32_t, uint32_t>, Notes> MemberNotes;
  std::map<uint32_t, const Type *> Types;
  std::map<uint32_t, uint64_t> Constants;
  std::map<uint32_t, Pointer> Pointers;
  /// With their ids. A pointer that is declared forward is here twice.
  std::vector<std::pair<const Type *, uint32_t>> PointerTypes;
};
} // namespace

static std::string readName(Words Text) {
  std::string Name;
  for (uint32_t Word : Text) {
    for (unsigned Shift = 0; Shift != 32; Shift += 8) {
      char Byte = static_cast<char>(Word >> Shift);
      if (!Byte || Name.size() == MaxNameBytes)
        return Name;
      Name += Byte;
    }
  }
  return Name;
}

const Type *Reader::getType(uint32_t Id) {
  if (auto Found = Types.find(Id); Found != Types.end())
    return Found->second;
  std::string Name = "%" + std::to_string(Id);
  return Types[Id] = Output.Types->addUnsized(
             Name,
             "type " + Name + " is opaque, or not declared before its use");
}

std::optional<uint64_t> Reader::getConstant(uint32_t Id) const {
  auto Found = Constants.find(Id);
  return Found == Constants.end() ? std::nullopt : std::optional(Found->second);
}

/// An offset or a stride, whether it is given as a literal or as an id.
std::optional<uint32_t> Reader::getPlacing(const Notes &Of,
                                           uint32_t Decoration) const {
  if (Of.PlacingId)
    return getConstant(*Of.PlacingId);
  return Of.get(Decoration);
}

const Type *Reader::readScalar(bool IsFloat, Words Operands) {
  std::optional<unsigned> Encoding;
  if (auto Found = Input.FloatEncodings.find(Operands[0]);
      Found != Input.FloatEncodings.end())
    Encoding = Found->second;
  std::string Sign = !IsFloat && Operands[2] ? "s" : "";
  for (const Scalar &Number : getScalars())
    if (Number.SPIRV && Number.IsFloat == IsFloat &&
        Number.ValueBits == Operands[1] && Number.SPIRV->Encoding == Encoding)
      return Output.Types->addScalar(Sign + std::string(Number.Name), &Number,
                                     !Sign.empty());
  std::string Name = Sign + (IsFloat ? "f" : "i") + std::to_string(Operands[1]);
  return Output.Types->addScalar(
      Encoding ? Name + " of encoding " + std::to_string(*Encoding) : Name,
      nullptr);
}

const Type *Reader::readStruct(uint32_t Id, Words MemberTypes) {
  const Notes &Own = IdNotes[Id];
  Type Struct = {.Kind = Type::Struct,
                 .Name = Own.Name.empty() ? "%" + std::to_string(Id) : Own.Name,
                 .IsBlock = Own.has(spv::DecorationBlock),
                 .IsBufferBlock = Own.has(spv::DecorationBufferBlock),
                 .IsPacked = Own.has(spv::DecorationCPacked)};
  Struct.Members.reserve(MemberTypes.size());
  for (uint32_t TypeId : MemberTypes) {
    Notes Of;
    if (auto Found = MemberNotes.extract({Id, Struct.Members.size()}))
      Of = std::move(Found.mapped());
    MatrixDecorations Matrix = {.Stride = Of.get(spv::DecorationMatrixStride)};
    for (uint32_t Major : {spv::DecorationColMajor, spv::DecorationRowMajor})
      if (Of.has(Major))
        Matrix.addMajorness(Major == spv::DecorationRowMajor);
    Struct.Members.push_back({.Of = getType(TypeId),
                              .Offset = getPlacing(Of, spv::DecorationOffset),
                              .Matrix = Matrix,
                              .Name = std::move(Of.Name)});
  }
  return Output.Types->add(std::move(Struct));
}

const Type *Reader::readType(uint32_t Opcode, Words Operands) {
  TypeTable &Table = *Output.Types;
  uint32_t Id = Operands[0];
  switch (Opcode) {
  case spv::OpTypeBool:
    return Table.addScalar("bool", findScalar("i1"));
  case spv::OpTypeInt:
  case spv::OpTypeFloat:
    return readScalar(Opcode == spv::OpTypeFloat, Operands);
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
    return Table.add(
        {.Kind = Opcode == spv::OpTypeVector ? Type::Vector : Type::Matrix,
         .Element = getType(Operands[1]),
         .Count = Operands[2]});
  case OpTypeVectorId:
    if (std::optional<uint32_t> Count = getConstant(Operands[2]))
      return Table.add({.Kind = Type::Vector,
                        .Element = getType(Operands[1]),
                        .Count = Count});
    return Table.addUnsized("vector",
                            "specialization decides a vector's length");
  case spv::OpTypeArray:
  case spv::OpTypeRuntimeArray: {
    bool IsFixed = Opcode == spv::OpTypeArray;
    return Table.add(
        {.Kind = IsFixed ? Type::Array : Type::RuntimeArray,
         .Element = getType(Operands[1]),
         .Count = IsFixed ? getConstant(Operands[2]) : std::nullopt,
         .Stride = getPlacing(IdNotes[Id], spv::DecorationArrayStride)});
  }
  case spv::OpTypeStruct:
    return readStruct(Id, Operands.subspan(1));
  case spv::OpTypePointer:
  case OpTypeUntypedPointer:
    Pointers[Id] = {Operands[1], Opcode == spv::OpTypePointer
                                     ? std::optional(Operands[2])
                                     : std::nullopt};
    [[fallthrough]];
  case spv::OpTypeForwardPointer:
    PointerTypes.emplace_back(
        Table.addPointer("pointer",
                         getPointerBytes(AddressingModel, Operands[1])),
        Id);
    return PointerTypes.back().first;
  default:
    return Table.add({.Kind = Type::Unsized,
                      .Name = "descriptor",
                      .Reason = "only the device knows a descriptor's size",
                      .HoldsDescriptors = true});
  }
}

/// Folds arithmetic on the defaults of specialization constants, if the numbers
/// are small enough for their width and sign not to matter.
void Reader::foldConstant(uint32_t Id, uint32_t Opcode, uint32_t Left,
                          uint32_t Right) {
  if (!Constants.contains(Left) || !Constants.contains(Right))
    return;
  uint64_t A = Constants[Left], B = Constants[Right], Folded = UINT64_MAX;
  if (Opcode == spv::OpIAdd)
    Folded = A + B;
  else if (Opcode == spv::OpISub)
    Folded = A - B;
  else if (Opcode == spv::OpIMul)
    Folded = A * B;
  else if (B && (Opcode == spv::OpUDiv || Opcode == spv::OpSDiv))
    Folded = A / B;
  else if (B && Opcode >= spv::OpUMod && Opcode <= spv::OpSMod)
    Folded = A % B;
  if ((A | B | Folded) <= INT32_MAX)
    Constants[Id] = Folded;
}

void Reader::addVariable(uint32_t Class, uint32_t Pointee,
                         const Notes &Variable) {
  std::optional<Block> Found =
      findBlock(*getType(Pointee), Class, AddressingModel);
  if (!Found || (Found->Of->Kind != Type::Struct && !Found->IsExplicit))
    return;
  Output.Blocks.push_back({std::move(*Found), Variable.Name,
                           Variable.get(spv::DecorationDescriptorSet),
                           Variable.get(spv::DecorationBinding)});
}

/// The parser has checked that the instruction has all its operands.
void Reader::read(uint32_t Opcode, Words Operands) {
  switch (Opcode) {
  case spv::OpMemoryModel:
    AddressingModel = Operands[0];
    break;
  case spv::OpName:
    IdNotes[Operands[0]].Name = readName(Operands.subspan(1));
    break;
  case spv::OpMemberName:
    MemberNotes[{Operands[0], Operands[1]}].Name =
        readName(Operands.subspan(2));
    break;
  case spv::OpDecorate:
    IdNotes[Operands[0]].decorate(Operands.subspan(1));
    break;
  case spv::OpMemberDecorate:
    MemberNotes[{Operands[0], Operands[1]}].decorate(Operands.subspan(2));
    break;
  case spv::OpDecorateId:
    IdNotes[Operands[0]].PlacingId = Operands[2];
    break;
  case OpMemberDecorateId:
    MemberNotes[{Operands[0], Operands[1]}].PlacingId = Operands[3];
    break;
  case spv::OpGroupDecorate:
    for (uint32_t Target : Operands.subspan(1))
      if (Target != Operands[0])
        IdNotes[Target].copyDecorations(IdNotes[Operands[0]]);
    break;
  case spv::OpGroupMemberDecorate:
    for (size_t I = 1; I + 1 < Operands.size(); I += 2)
      MemberNotes[{Operands[I], Operands[I + 1]}].copyDecorations(
          IdNotes[Operands[0]]);
    break;
  case spv::OpConstant:
  case spv::OpSpecConstant:
    Constants[Operands[1]] =
        Operands[2] | (Operands.size() > 3 ? uint64_t(Operands[3]) << 32 : 0);
    break;
  case spv::OpSpecConstantOp:
    foldConstant(Operands[1], Operands[2], Operands[3], Operands[4]);
    break;
  case spv::OpVariable:
    if (auto Found = Pointers.find(Operands[0]);
        Found != Pointers.end() && Found->second.Pointee)
      addVariable(Found->second.Class, *Found->second.Pointee,
                  IdNotes[Operands[1]]);
    break;
  case OpUntypedVariable:
    addVariable(Operands[2], Operands[3], IdNotes[Operands[1]]);
    break;
  default:
    const Type *Declared = readType(Opcode, Operands);
    Types[Operands[0]] = Declared;
  }
}

/// Adds the memory that no variable describes.
void Reader::addPointees() {
  PointeeList Pointees(*Output.Types, AddressingModel);
  for (const auto &[Id, To] : Pointers)
    if (To.Pointee)
      Pointees.addTyped(*getType(*To.Pointee), To.Class);
  for (auto [PointerId, DataId, IsStepped] : Input.Accesses) {
    auto Found = Pointers.find(PointerId);
    if (Found == Pointers.end())
      continue;
    uint32_t Class = Found->second.Class;
    if (!IsStepped)
      Pointees.addAccessed(*getType(DataId), Class);
    else if (std::optional<uint32_t> Stride =
                 getPlacing(IdNotes[PointerId], spv::DecorationArrayStride))
      Pointees.addStepped(*getType(DataId), *Stride, Class);
  }
  Pointees.appendTo(Output.Blocks);
}

/// Works out what the author wrote.
void Reader::recoverSource() {
  for (auto [Declared, Id] : PointerTypes)
    if (auto Found = Pointers.find(Id);
        Found != Pointers.end() && Found->second.Pointee)
      Output.Pointees[Declared] = getType(*Found->second.Pointee);

  // Slang can be told to leave its name out, for drivers that do not know it.
  if (Input.SourceLanguage == SourceLanguageSlang ||
      std::ranges::any_of(std::views::values(Types),
                          [](const Type *T) { return isSlangWrapper(*T); })) {
    Output.Source = Language::HLSL;
    undoSlangLowering(Output);
  } else if (Input.SourceLanguage == spv::SourceLanguageHLSL) {
    Output.Source = Language::HLSL;
  } else if (Input.SourceLanguage == SourceLanguageWGSL) {
    Output.Source = Language::WGSL;
  } else if (getPointerBytes(AddressingModel,
                             spv::StorageClassCrossWorkgroup)) {
    Output.Source = Language::OpenCLC;
  }
}

Result<Binary> Reader::run() {
  std::unique_ptr<spv_context_t, decltype(&spvContextDestroy)> Context(
      spvContextCreate(SPV_ENV_UNIVERSAL_1_6), spvContextDestroy);
  auto OnInstruction = [](void *Self, const spv_parsed_instruction_t *Parsed) {
    auto &This = *static_cast<Reader *>(Self);
    This.read(This.Input.Origins[This.InstructionsRead].Opcode,
              Words(Parsed->words, Parsed->num_words).subspan(1));
    ++This.InstructionsRead;
    return SPV_SUCCESS;
  };
  spv_diagnostic Diagnostic = nullptr;
  spv_result_t Status =
      spvBinaryParse(Context.get(), this, Input.Words.data(),
                     Input.Words.size(), nullptr, OnInstruction, &Diagnostic);
  std::string Cause =
      Diagnostic ? Diagnostic->error : "the parser gives no cause";
  spvDiagnosticDestroy(Diagnostic);
  if (Status != SPV_SUCCESS)
    return failAt(
        Input.Origins[std::min(InstructionsRead, Input.Origins.size() - 1)]
            .Place,
        "malformed instruction: " + Cause);
  addPointees();
  recoverSource();
  return std::move(Output);
}

Result<Binary> readBinary(std::string_view Bytes) {
  Result<Declarations> Selected = selectDeclarations(Bytes);
  if (!Selected)
    return Selected.failure();
  return Reader(*Selected).run();
}

const Layout &layOutAsWritten(const Binary &Module, const Block &Found,
                              const Rule *By, BlockEngine &Layouts) {
  Block Written = {.Of = &Module.getAsWritten(*Found.Of),
                   .IsExplicit = Found.IsExplicit};
  // Only a member can say how an unwrapped matrix lies, and arrays of matrices
  // have a limit that arrays of their wrappers do not.
  const Layout &L = Layouts.get(Written, By);
  return L.isPlaced() && !Written.Of->HoldsMatrices ? L
                                                    : Layouts.get(Found, By);
}

} // namespace hwfacts::layout
