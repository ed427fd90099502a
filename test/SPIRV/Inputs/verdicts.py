"""Checks each way in which a module can give memory a layout, once legally and once not."""
import argparse
import array
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from support import attempt, run

# What spirv-as 2023 does not know is given to it as numbers.
OPCODES = {"OpTypeUntypedPointerKHR": 4417, "OpUntypedVariableKHR": 4418,
           "OpUntypedAccessChainKHR": 4419, "OpUntypedInBoundsAccessChainKHR": 4420,
           "OpUntypedPtrAccessChainKHR": 4423, "OpUntypedArrayLengthKHR": 4425,
           "OpTypeBufferEXT": 5115, "OpBufferPointerEXT": 5119, "OpMemberDecorateIdEXT": 5127,
           "OpConstantSizeOfEXT": 5129, "OpTypeVectorIdEXT": 5288}
OPERANDS = {"UniformConstant": 0, "Workgroup": 4, "StorageBuffer": 12, "OffsetIdEXT": 5125}

MODULE = """OpCapability Shader; OpCapability Float16; OpCapability StorageBuffer16BitAccess
OpCapability Int64; OpCapability PhysicalStorageBufferAddresses; OpCapability VariablePointers
OpCapability WorkgroupMemoryExplicitLayoutKHR
OpCapability !4473; OpCapability !5128; OpCapability !5425
OpExtension "SPV_KHR_workgroup_memory_explicit_layout"; OpExtension "SPV_KHR_untyped_pointers"
OpExtension "SPV_EXT_descriptor_heap"; OpExtension "SPV_EXT_long_vector"
OpMemoryModel PhysicalStorageBuffer64 GLSL450
OpEntryPoint GLCompute %main "main" {interface}; OpExecutionMode %main LocalSize 1 1 1
{decorations}
%void = OpTypeVoid; %signature = OpTypeFunction %void; %u = OpTypeInt 32 0; %l = OpTypeInt 64 0
%h = OpTypeFloat 16; %f = OpTypeFloat 32; %v3 = OpTypeVector %f 3; %v4 = OpTypeVector %f 4
%m3 = OpTypeMatrix %v3 3; %address = OpConstant %l 256
%c0 = OpConstant %u 0; %c2 = OpConstant %u 2; %c5 = OpConstant %u 5
{declarations}
%main = OpFunction %void None %signature; %entry = OpLabel
{body}
OpReturn; OpFunctionEnd"""


class Case(NamedTuple):
    """`lines` are legal under `rule` with the first of `values` for @, and not with the second."""
    lines: str
    body: str
    values: tuple
    message: str
    rule: str = "std430"


BOUND = """OpDecorate %S Block; OpMemberDecorate %S 0 Offset 0
OpDecorate %var DescriptorSet 0; OpDecorate %var Binding 0;"""
TYPED = "; %p = OpTypePointer StorageBuffer %S; %var = OpVariable %p StorageBuffer"
UNTYPED = BOUND + """%S = OpTypeStruct %f; %p = OpTypeUntypedPointerKHR StorageBuffer
%var = OpUntypedVariableKHR %p StorageBuffer %S;"""
HEAP = """OpDecorate %var BuiltIn !5123; %p = OpTypeUntypedPointerKHR UniformConstant
%var = OpUntypedVariableKHR %p UniformConstant; %buffer = OpTypeBufferEXT StorageBuffer
%size = OpConstantSizeOfEXT %u %buffer;"""
BUFFERS = HEAP + "OpDecorateId %all !5124 %size; %all = OpTypeRuntimeArray %buffer;"
BUFFER = "%at = OpUntypedAccessChainKHR %p %all %var %c0; %data = OpBufferPointerEXT %q %at;"
ARRAY = "OpDecorate %T ArrayStride @; %T = OpTypeArray %v4 %c2;"
STRUCT = "OpMemberDecorate %T 0 Offset @; %T = OpTypeStruct %v4;"
PHYSICAL = "%p = OpTypePointer PhysicalStorageBuffer"
CONVERT = "%pointer = OpConvertUToPtr %p %address;"
STRIDE = (16, 24), "array stride 24 is not a multiple of the alignment, 16"
OFFSET = (16, 2), "member 0: offset 2 is not a multiple of the alignment, 16"


def after_matrix(order, stride):
    return f"""{BOUND} OpMemberDecorate %S 0 {order}; OpMemberDecorate %S 0 MatrixStride {stride}
               OpMemberDecorate %S 1 Offset @; %S = OpTypeStruct %m3 %f {TYPED}"""


def long_vector(declaration):
    return f"""{BOUND} OpMemberDecorate %S 1 Offset @; %long = {declaration}
               %S = OpTypeStruct %f %long {TYPED}"""


CASES = {
    "physical array": Case(f"{ARRAY} {PHYSICAL} %T", CONVERT, *STRIDE),
    "physical runtime array": Case(
        f"OpDecorate %T ArrayStride @; %T = OpTypeRuntimeArray %v4; {PHYSICAL} %T", CONVERT,
        *STRIDE),
    "physical array of structs": Case(
        f"{STRUCT} OpDecorate %A ArrayStride 32; %A = OpTypeArray %T %c2; {PHYSICAL} %A", CONVERT,
        (16, 2), "element [].0: offset 2 is not"),
    "physical array of matrices": Case(
        f"OpDecorate %T ArrayStride @; %T = OpTypeArray %m3 %c2; {PHYSICAL} %T", CONVERT,
        (48, 50), "array stride 50 is not"),
    "stepped pointer": Case(f"OpDecorate %p ArrayStride @; {PHYSICAL} %v4",
                            CONVERT + "%next = OpPtrAccessChain %p %pointer %c2", *STRIDE),
    "stepped matrix": Case(f"OpDecorate %p ArrayStride @; {PHYSICAL} %m3",
                           CONVERT + "%next = OpPtrAccessChain %p %pointer %c2", (48, 32),
                           "array stride 32 is less than the 48 bytes"),
    # Only by rows do two columns of three fit.
    "stepped matrix of rows": Case(
        f"OpDecorate %p ArrayStride @; %m = OpTypeMatrix %v3 2; {PHYSICAL} %m",
        CONVERT + "%next = OpPtrAccessChain %p %pointer %c2", (24, 16),
        "array stride 16 is less than"),
    "untyped chain": Case(UNTYPED + STRUCT, "%x = OpUntypedAccessChainKHR %p %T %var %c0", *OFFSET),
    "untyped chain in bounds": Case(
        UNTYPED + ARRAY, "%x = OpUntypedInBoundsAccessChainKHR %p %T %var %c0", *STRIDE),
    "untyped step": Case(UNTYPED + "OpDecorate %p ArrayStride @",
                         "%x = OpUntypedPtrAccessChainKHR %p %v4 %var %c2", *STRIDE),
    "untyped load": Case(UNTYPED + STRUCT, "%x = OpLoad %T %var", *OFFSET),
    "untyped store": Case(UNTYPED + ARRAY + "%zero = OpConstantNull %T",
                          "%x = OpCopyObject %p %var; OpStore %x %zero", *STRIDE),
    # Only a local can have a type that no other pointer checks. SPIR-V 1.4 lets it have a stride.
    "untyped copy": Case(UNTYPED + ARRAY + "%q = OpTypePointer Function %T",
                         "%x = OpVariable %q Function; OpCopyMemory %x %var", *STRIDE),
    "untyped length": Case(
        UNTYPED + """OpDecorate %A ArrayStride @; OpDecorate %T Block
        OpMemberDecorate %T 0 Offset 0; %A = OpTypeRuntimeArray %v4; %T = OpTypeStruct %A""",
        "%x = OpUntypedArrayLengthKHR %u %T %var 0", *STRIDE),
    "untyped shared memory": Case(
        ARRAY + """OpDecorate %S Block; OpMemberDecorate %S 0 Offset 0; %S = OpTypeStruct %f
        %p = OpTypeUntypedPointerKHR Workgroup; %var = OpUntypedVariableKHR %p Workgroup %S""",
        "%x = OpUntypedAccessChainKHR %p %T %var %c0", *STRIDE),
    "typed buffer in a heap": Case(
        BUFFERS + STRUCT + "OpDecorate %T Block; %q = OpTypePointer StorageBuffer %T", BUFFER,
        *OFFSET),
    "untyped buffer in a heap": Case(
        BUFFERS + STRUCT + "OpDecorate %T Block; %q = OpTypeUntypedPointerKHR StorageBuffer",
        BUFFER + "%x = OpUntypedAccessChainKHR %q %T %data %c0", *OFFSET),
    "data in a heap": Case(HEAP + STRUCT, "%x = OpUntypedAccessChainKHR %p %T %var %c0", *OFFSET),
    "data before a descriptor": Case(
        HEAP + """OpMemberDecorateIdEXT %T 0 OffsetIdEXT %offset
        OpMemberDecorateIdEXT %T 1 OffsetIdEXT %size; %number = OpConstant %u @
        %offset = OpSpecConstantOp %u UMod %number %c5; %T = OpTypeStruct %v4 %buffer""",
        "%x = OpUntypedAccessChainKHR %p %T %var %c0", (5, 7), OFFSET[1]),
    "data after a descriptor": Case(
        HEAP + ARRAY + """OpMemberDecorate %H 0 Offset 0
        OpMemberDecorateIdEXT %H 1 OffsetIdEXT %size; %H = OpTypeStruct %buffer %T""",
        "%x = OpUntypedAccessChainKHR %p %H %var %c0", *STRIDE),
    "padding of rows": Case(after_matrix("RowMajor", 16), "", (48, 44), "44 overlaps member 0"),
    "padding of columns": Case(after_matrix("ColMajor", 16), "", (48, 44), "44 overlaps member 0"),
    "wide matrix stride": Case(after_matrix("ColMajor", 32), "", (80, 76), "76 overlaps member 0"),
    "scalar matrix": Case(after_matrix("ColMajor", 16), "", (44, 40), "40 overlaps", "scalar"),
    "array of unknown length": Case(
        BOUND + """OpDecorate %T ArrayStride 16; OpMemberDecorate %S 1 Offset @
        %count = OpSpecConstantOp %u ShiftRightLogical %c5 %c2; %T = OpTypeArray %v4 %count
        %S = OpTypeStruct %T %f""" + TYPED, "", (16, 8), "8 overlaps member 0"),
    "long vector": Case(long_vector("OpTypeVector %f 5"), "", (16, 4), "offset 4 is not"),
    "long vector by id": Case(long_vector("OpTypeVectorIdEXT %f %c5"), "", (16, 4), "4 is not"),
    "straddling long vector": Case(long_vector("OpTypeVectorIdEXT %h %c5"), "", (16, 8),
                                   "bytes 8 to 17 of the block straddles"),
}


def spell_in_numbers(line):
    words = line.split()
    if "=" in words:
        result, _, name, *operands = words
        operands.insert(0 if name.startswith("OpType") else 1, result)
    else:
        name, *operands = words
    if name not in OPCODES:
        return line
    numbers = [f"!{OPERANDS.get(word, word)}" if word[0] != "%" else word for word in operands]
    # Numbers would be taken for more operands of the instruction before.
    return " ".join(["OpNop", f"!{len(operands) + 1 << 16 | OPCODES[name]}", *numbers])


def remove_nops(binary):
    words, start = array.array("I", binary.read_bytes()), 5
    while start < len(words):
        if words[start] & 0xffff:
            start += words[start] >> 16
        else:
            del words[start]
    binary.write_bytes(words)


def assemble(case, value, binary):
    lines = [line.strip() for line in re.split("[;\n]", case.lines.replace("@", str(value)))]
    text = MODULE.format(interface="%var" * ("%var =" in case.lines), body=case.body,
                         decorations="\n".join(line for line in lines if line.startswith("Op")),
                         declarations="\n".join(line for line in lines if line.startswith("%")))
    run("spirv-as", "--target-env", "spv1.6", "-o", binary, "-", input="\n".join(
        spell_in_numbers(line) for line in re.split("[;\n]", text) if line.strip()))
    remove_nops(binary)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--newer-validator", help="print where this spirv-val, of 2026, differs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder) / "case.spv"
        for name, case in CASES.items():
            for is_legal, value in zip((True, False), case.values):
                assemble(case, value, binary)
                if "no blocks" in run("hwfacts", "layout", binary):
                    sys.exit(f"{name}: nothing is drawn")
                done = attempt("hwfacts", "layout", f"--rule={case.rule}", binary)
                expected = (0, False) if is_legal else (1, True)
                if (done.returncode, case.message in done.stderr) != expected:
                    sys.exit(f"{name}, with {value}: exit status {done.returncode}\n{done.stderr}")
                if options.newer_validator:
                    flags = ["--scalar-block-layout"] * (case.rule == "scalar")
                    theirs = attempt(options.newer_validator, "--target-env", "vulkan1.3", *flags,
                                     binary)
                    if bool(theirs.returncode) == is_legal:
                        print(f"{name}, with {value}:", theirs.stderr or "spirv-val passes it")
    print(f"all {len(CASES)} cases get both verdicts")


if __name__ == "__main__":
    main()
