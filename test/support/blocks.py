"""Random block types, and how GLSL, HLSL, OpenCL C, MLIR and SPIR-V assembly spell them."""
import collections
import itertools
import re
from dataclasses import dataclass, field
from typing import Optional

GLSL = {"f16": "float16_t", "f32": "float", "f64": "double",
        "i8": "uint8_t", "i16": "uint16_t", "i32": "uint", "i64": "uint64_t"}
HLSL = {"f16": "half", "f32": "float", "f64": "double", "i32": "uint", "i64": "uint64_t"}
OPENCL = {"f16": "half", "f32": "float", "f64": "double",
          "i8": "char", "i16": "short", "i32": "int", "i64": "long"}


@dataclass
class Type:
    kind: str  # a scalar's name, or vector, matrix, array, rtarray or struct
    count: int = 0
    element: Optional["Type"] = None
    stride: int = 0
    members: list = field(default_factory=list)

    def holds_matrices(self):
        return self.kind == "matrix" or "array" in self.kind and self.element.holds_matrices()

    def walk(self):
        yield self
        for part in [self.element] if self.element else [each.type for each in self.members]:
            yield from part.walk()


@dataclass
class Member:
    type: Type
    row_major: bool = False
    offset: int = 0
    matrix_stride: int = 0


def random_struct(rng, scalars, depth=3, lengths=(2, 3, 4), matrices=True):
    def pick():
        kind = rng.choices(["scalar", "vector", "matrix", "struct"],
                           [4, 4, 2 * matrices, 2 * bool(depth)])[0]
        made = Type(rng.choice([name for name in scalars if kind != "matrix" or name[0] == "f"]))
        if kind == "struct":
            made = random_struct(rng, scalars, depth - 1, lengths, matrices)
        elif kind != "scalar":
            made = Type("vector", rng.choice(lengths), made)
        if kind == "matrix":
            made = Type("matrix", rng.randint(2, 4), made)
        while rng.random() < 0.25:
            made = Type("array", rng.randint(1, 5), made)
        return Member(made, made.holds_matrices() and rng.random() < 0.5)

    return Type("struct", members=[pick() for _ in range(rng.randint(1, 5))])


class Source:
    """Writes the members of blocks in a language like C, and the structs that they need."""

    def __init__(self, language):
        self.language, self.structs = language, []

    def name(self, of):
        if of.kind == "struct":
            body = self.members(of, nested=True)
            self.structs.append(f"struct S{len(self.structs)} {{ {body} }};\n")
            return "struct " * (self.language is OPENCL) + f"S{len(self.structs) - 1}"
        if not of.element:
            return self.language[of.kind]
        vector = of.element if of.kind == "matrix" else of
        shape = f"{of.count}x{vector.count}" if of.kind == "matrix" else of.count
        if self.language is GLSL:
            return f"{vector.element.kind.replace('i', 'u')}{of.kind[:3]}{shape}"
        return f"{self.name(vector.element)}{shape}"

    def members(self, struct, prefix="m", nested=False):
        lines = []
        for index, member in enumerate(struct.members):
            of, extents, order = member.type, "", ""
            while "array" in of.kind:
                of, extents = of.element, f"{extents}[{of.count or ''}]"
            if self.language is GLSL and member.row_major and not nested:
                order = "layout(row_major) "
            elif self.language is HLSL and of.kind == "matrix":
                order = "column_major " if member.row_major else "row_major "  # transposed
            lines.append(f"{order}{self.name(of)} {prefix}{index}{extents};")
        return " ".join(lines)


def to_mlir(of, decorated=True):
    if of.kind == "struct":
        members = []
        for each in of.members:
            notes = [str(each.offset)] * decorated + ["RowMajor"] * each.row_major
            if decorated and each.type.holds_matrices():
                notes += ["ColMajor"] * (not each.row_major)
                notes += [f"MatrixStride={each.matrix_stride}"]
            members.append(to_mlir(each.type, decorated) + f" [{', '.join(notes)}]" * bool(notes))
        return f"!spirv.struct<({', '.join(members)})>"
    if not of.element:
        return of.kind
    element = to_mlir(of.element, decorated)
    if of.kind == "vector":
        return f"vector<{of.count}x{element}>"
    stride = f", stride={of.stride}" * bool(decorated and of.stride)
    return f"!spirv.{of.kind}<{f'{of.count} x ' * bool(of.count)}{element}{stride}>"


def to_assembly(block, storage_class):
    """A shader whose buffer is `block`, or for CrossWorkgroup a kernel that points to one."""
    notes, types, ids = [], {}, itertools.count()

    def declare(text, unique=False):
        key = next(ids) if unique else text
        return types.setdefault(key, (f"%t{next(ids)}", text))[0]

    def visit(of):
        if of.kind == "struct":
            made = declare("OpTypeStruct " + " ".join(visit(m.type) for m in of.members), True)
            for index, each in enumerate(of.members):
                said = [f"Offset {each.offset}"]
                if each.type.holds_matrices():
                    said += ["RowMajor" if each.row_major else "ColMajor",
                             f"MatrixStride {each.matrix_stride}"]
                notes.extend(f"OpMemberDecorate {made} {index} {note}" for note in said)
            return made
        if not of.element:
            bits = of.kind[1:]
            return declare(f"OpTypeFloat {bits}" if of.kind[0] == "f" else f"OpTypeInt {bits} 0")
        element = visit(of.element)
        if "array" not in of.kind:
            return declare(f"OpType{of.kind.title()} {element} {of.count}")
        length = declare(f"OpConstant {visit(Type('i32'))} {of.count}")
        made = declare(f"OpTypeArray {element} {length}" if of.count
                       else f"OpTypeRuntimeArray {element}", True)
        notes.append(f"OpDecorate {made} ArrayStride {of.stride}")
        return made

    struct = visit(block)
    declarations = [f"{name} = {text}" for name, text in types.values()]
    declarations.append(f"%pointer = OpTypePointer {storage_class} {struct}")
    if storage_class == "CrossWorkgroup":
        return "\n".join(["OpCapability Kernel", "OpCapability Linkage",
                          "OpMemoryModel Physical64 OpenCL", *declarations])
    capabilities = "Shader Float16 Float64 Int8 Int16 Int64 UniformAndStorageBuffer8BitAccess " \
                   "UniformAndStorageBuffer16BitAccess"
    return "\n".join([
        *(f"OpCapability {name}" for name in capabilities.split()),
        *(f'OpExtension "SPV_KHR_{name}"'
          for name in ["8bit_storage", "16bit_storage", "storage_buffer_storage_class"]),
        "OpMemoryModel Logical GLSL450", 'OpEntryPoint GLCompute %main "main"',
        "OpExecutionMode %main LocalSize 1 1 1", f"OpDecorate {struct} Block", *notes,
        "OpDecorate %block DescriptorSet 0", "OpDecorate %block Binding 0",
        *declarations, f"%block = OpVariable %pointer {storage_class}",
        "%void = OpTypeVoid", "%signature = OpTypeFunction %void",
        "%main = OpFunction %void None %signature", "%entry = OpLabel", "OpReturn",
        "OpFunctionEnd"])


def from_assembly(text):
    """The blocks in the output of `spirv-dis --raw-id`, by binding."""
    definitions = {name: words.split() for name, words in re.findall(r"(%\d+) = Op(.*)", text)}
    notes = collections.defaultdict(dict)
    for target, note, value in re.findall(r"Decorate (%\d+(?: \d+)?) (\w+) ?(\d*)", text):
        notes[target][note] = int(value or 1)

    def read(name):
        opcode, *operands = definitions[name]
        if opcode in ("TypeInt", "TypeFloat"):
            return Type(opcode[4].lower() + operands[0])
        if opcode == "TypeStruct":
            said = [notes[f"{name} {index}"] for index in range(len(operands))]
            return Type("struct", members=[
                Member(read(part), "RowMajor" in of, of["Offset"], of.get("MatrixStride", 0))
                for part, of in zip(operands, said)])
        stride = notes[name].get("ArrayStride", 0)
        if opcode == "TypeRuntimeArray":
            return Type("rtarray", 0, read(operands[0]), stride)
        count = definitions[operands[1]][2] if opcode == "TypeArray" else operands[1]
        return Type(opcode[4:].lower(), int(count), read(operands[0]), stride)

    variables = sorted((of["Binding"], name) for name, of in notes.items() if "Binding" in of)
    return [read(definitions[definitions[name][1]][2]) for _, name in variables]
