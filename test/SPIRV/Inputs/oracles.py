"""Compares our layouts of random blocks with those of programs that we did not write."""
import argparse
import copy
import itertools
import json
import random
import re
import sys
import tempfile
from pathlib import Path

from support import attempt, run
from support.blocks import (GLSL, HLSL, OPENCL, Member, Source, Type, from_assembly, random_struct,
                            to_assembly, to_mlir)

# Each rule's storage class, and the flags with which spirv-val enforces it there.
VULKAN_RULES = {"std140": ["Uniform"], "std430": ["StorageBuffer"],
                "relaxed": ["StorageBuffer", "--relax-block-layout"],
                "relaxed-std140": ["Uniform", "--relax-block-layout"],
                "scalar": ["StorageBuffer", "--scalar-block-layout"]}


def expect_same(what, ours, theirs):
    wrong = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    if wrong or not ours:
        got, want = min(wrong, key=lambda pair: len(str(pair[1])))
        sys.exit(f"{what}: {len(wrong)} of {len(ours)} differ\n  ours   {got}\n  theirs {want}")
    print(f"{what}: all {len(ours)} agree")


def make_module(types, storage_class="StorageBuffer"):
    variables = "".join(f"spirv.GlobalVariable @b{index} bind(0, {index}) : "
                        f"!spirv.ptr<{text}, {storage_class}>\n"
                        for index, text in enumerate(types))
    return f"""spirv.module Logical GLSL450 requires #spirv.vce<v1.0,
  [Shader, Float16, Float64, Int8, Int16, Int64, StorageUniform16,
   UniformAndStorageBuffer8BitAccess],
  [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage]> {{
{variables}spirv.func @main() "None" {{ spirv.Return }}
spirv.EntryPoint "GLCompute" @main
spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}}"""


def lay_out(types, rule):
    module = run("hwfacts-opt", f"--hwfacts-spirv-layout=rule={rule}",
                 f"--hwfacts-spirv-verify-layout=rule={rule}", input=make_module(types))
    # A block that is also a part of another gets its decoration.
    return re.findall(r"!spirv.ptr<(.*), StorageBuffer>", module.replace(", Block>", ">"))


def serialize(blocks, rule, storage_class, binary):
    """Has the pass lay out `blocks`, and returns them as they are in the file `binary`."""
    types = [to_mlir(block, False)[:-1] + ", Block>" for block in blocks]
    module = make_module(types, storage_class)
    module = run("hwfacts-opt", "--no-implicit-module", f"--hwfacts-spirv-layout=rule={rule}",
                 input=module)
    run("mlir-translate", "--no-implicit-module", "--serialize-spirv", "-o", binary, input=module)
    return from_assembly(run("spirv-dis", "--raw-id", binary))


def compile_shader(glslang, text, binary, *flags):
    run(glslang, "--stdin", "-V", "-S", "comp", "-o", binary, *flags, input=text)
    return from_assembly(run("spirv-dis", "--raw-id", binary))


def check_reader(binary, blocks, rule):
    report = json.loads(run("hwfacts", "layout", binary, "--emit=json", f"--rule={rule}"))

    def ours(entry):
        members = report["structs"][entry["struct"]]["members"] if "struct" in entry else []
        return [(each["offset"], each.get("array_strides", []), each.get("matrix_stride", 0),
                 each.get("row_major", False), ours(each)) for each in members]

    def theirs(struct):
        for each in struct.members:
            of, strides = each.type, []
            while of.stride:
                of, strides = of.element, strides + [of.stride]
            yield each.offset, strides, each.matrix_stride, each.row_major, list(theirs(of))

    expect_same(f"{rule}, read from the binary",
                [ours(each) for each in sorted(report["blocks"], key=lambda b: b["binding"])],
                [list(theirs(block)) for block in blocks])


def random_buffer(rng):
    block = random_struct(rng, GLSL)
    if rng.random() < 0.3:
        block.members[-1].type = Type("rtarray", 0, block.members[-1].type)
    return block


def glsl(rng, options):
    source = Source(GLSL)
    bodies = [source.members(random_buffer(rng)) for _ in range(options.count)]
    for rule in "std140", "std430", "scalar":
        text = "#version 450\n#extension GL_EXT_scalar_block_layout : require\n" \
               "#extension GL_EXT_shader_explicit_arithmetic_types : require\n" \
               + "".join(source.structs) + "".join(
                   f"layout({rule}, binding = {index}) buffer B{index} {{ {body} }} b{index};\n"
                   for index, body in enumerate(bodies)) + "void main() {}"
        blocks = compile_shader(options.glslang, text, options.binary)
        expect_same(rule, lay_out([to_mlir(block, False) for block in blocks], rule),
                    [to_mlir(block) for block in blocks])
        check_reader(options.binary, blocks, rule)


def record_hlsl(rng, options):
    """Prints the answers that `hlsl` reads. Needs glslang 16, since older ones are wrong."""
    print(f"// oracles.py record-hlsl --seed {options.seed} --count {options.count}, with",
          run(options.glslang, "--version").splitlines()[0])
    for _ in range(options.count):
        source = Source(HLSL)
        # After an array or a matrix of doubles, glslang overlaps members.
        body = source.members(random_struct(rng, ["f32", "i32"], depth=2))
        text = "".join(source.structs) + f"cbuffer B : register(b0) {{ uint used; {body} }};\n" \
            "[numthreads(1, 1, 1)] void main() { uint x = used; }"
        (block,) = compile_shader(options.glslang, text, options.binary, "-D", "-e", "main", "-Od")
        print(to_mlir(block))


def read_answers(name):
    return Path(__file__).with_name(f"{name}-answers.txt").read_text().splitlines()[1:]


def compare_with_answers(rule, answers):
    decoration = r", stride=\d+| \[\d+(, ColMajor.*?)?\]|\d+, (?=RowMajor)|, MatrixStride=\d+"
    plain = [re.sub(decoration, "", answer) for answer in answers]
    assert not re.search(r"stride|\[\d", "".join(plain), re.IGNORECASE)
    expect_same(rule, lay_out(plain, rule), answers)


def hlsl(*_):
    compare_with_answers("hlsl", read_answers("hlsl"))


def verify(types, rule, storage_class):
    """Each type, and whether the verifier finds it legal."""
    errors = attempt("hwfacts-opt", f"--hwfacts-spirv-verify-layout=rule={rule}",
                     input=make_module(types, storage_class)).stderr
    return [(text, f"@b{index} under" not in errors) for index, text in enumerate(types)]


def wgsl(*_):
    answers = [line.split(" ", 2) for line in read_answers("wgsl")]
    types = [text for _, _, text in answers]
    compare_with_answers("wgsl-storage", [text for _, how, text in answers if how == "plain"])
    expect_same("wgsl-storage, the verifier", verify(types, "wgsl-storage", "StorageBuffer"),
                [(text, True) for text in types])
    assert len({space for space, _, _ in answers}) == 2, "the cases are all of one kind"
    expect_same("wgsl-uniform", verify(types, "wgsl-uniform", "Uniform"),
                [(text, space == "uniform") for space, _, text in answers])


def metal(rng, options):
    """SPIRV-Cross pads or packs a member wherever Metal would lay it out otherwise."""
    def count_repairs(rule):
        whole = Type("struct", members=[Member(block) for block in blocks])
        [whole] = serialize([whole], rule, "StorageBuffer", options.binary)
        # It leaves a buffer that nothing uses as it is.
        run("spirv-as", "--target-env", "spv1.0", "-o", options.binary, "-",
            input=to_assembly(whole, "StorageBuffer").replace(
                "OpReturn", "%used = OpAccessChain %pointer %block\nOpReturn"))
        text = run("spirv-cross", "--msl", "--msl-version", "20300", options.binary)
        assert text.count("\nstruct ") >= len(blocks)
        # It spells out the tail of any struct in an array, so the frames show structs' sizes.
        return len(re.findall(r"_m\d+_pad|packed_|spvPadded", text))

    blocks = [random_struct(rng, ["f16", "f32", "i8", "i16", "i32", "i64"])
              for _ in range(options.count)]
    for member in (member for block in blocks for of in block.walk() for member in of.members):
        member.row_major = False
    blocks += frame_structs(blocks)
    assert count_repairs("std430"), "it sees no difference"
    if repairs := count_repairs("metal"):
        sys.exit(f"metal: SPIRV-Cross has to repair {repairs} members")
    print(f"metal: all {len(blocks)} agree")


def frame_structs(blocks):
    """Each struct between two scalars, where it shows its alignment and its size."""
    return [Type("struct", members=[Member(Type("f16")), Member(of), Member(Type("f16"))])
            for block in blocks for of in block.walk() if of.kind == "struct"]


def hlsl_d3d(rng, options):
    source = Source(HLSL)
    # clang 22 aligns other vectors to their size, which Direct3D does not.
    blocks = [random_struct(rng, HLSL, 2, lengths=[3], matrices=False)
              for _ in range(options.count)]
    blocks += frame_structs(blocks)
    buffers = [f"cbuffer B{index} {{ {source.members(block, f'b{index}m')} }}\n"
               for index, block in enumerate(blocks)]
    header = "typedef unsigned int uint; typedef unsigned long uint64_t;\n" + "".join(
        f"typedef vector<{name}, {n}> {name}{n};\n" for name in HLSL.values() for n in (2, 3, 4))
    module = run("clang", "-cc1", "-triple", "dxil-pc-shadermodel6.3-library", "-x", "hlsl",
                 "-fnative-half-type", "-emit-llvm", "-disable-llvm-passes", "-o", "-", "-",
                 input=header + "".join(source.structs + buffers))
    # clang makes packed structs, with explicit padding.
    bodies = dict(re.findall(r"^(%\w+) = type (.*)", module, re.MULTILINE))
    sizes = {"half": "2", "float": "4", "double": "8", "i32": "4", "i64": "8"}

    def get_offsets(name):
        text = re.sub(r'target\("dx.Padding", (\d+)\)', r"+\1", bodies[name][3:-3])
        text = re.sub(r"%\w+|\b[hfdi]\w+", lambda m: sizes.get(m[0]) or get_size(m[0]), text)
        while "<" in text or "[" in text:
            text = re.sub(r"[<[](\d+) x (\d+)[]>]", lambda m: str(int(m[1]) * int(m[2])), text)
            text = re.sub(r"<{ ([+\d, ]+) }>", lambda m: str(sum(map(int, m[1].split(",")))), text)
        parts = [*text.split(", "), "0"]
        return [sum(map(int, parts[:i])) for i, part in enumerate(parts) if part[0] != "+"]

    def get_size(name):
        return str(get_offsets(name)[-1])

    laid_out = serialize(blocks, "hlsl-d3d", "Uniform", options.binary)
    expect_same("hlsl-d3d", [(to_mlir(b), [m.offset for m in b.members]) for b in laid_out],
                [(to_mlir(block), get_offsets(f"%__cblayout_B{index}")[:-1])
                 for index, block in enumerate(laid_out)])


def ask_clang(structs):
    """The offsets of the members of each struct in OpenCL C."""
    source = Source(OPENCL)
    names = [source.name(of) for of in structs]
    dump = run("clang", "-x", "cl", "--target=spirv64", "-fsyntax-only", "-Xclang",
               "-fdump-record-layouts-complete", "-Xclang", "-fdump-record-layouts-simple", "-",
               input="#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + "".join(source.structs))
    offsets = dict(re.findall(r"Type: (struct \w+).*?FieldOffsets: \[(.*?)\]", dump, re.DOTALL))
    return [[int(bits) // 8 for bits in offsets[name].split(", ")] for name in names]


def opencl(rng, options):
    def pick(*lengths):
        blocks = [random_struct(rng, OPENCL, lengths=lengths, matrices=False)
                  for _ in range(options.count)]
        return blocks + frame_structs(blocks)

    blocks = serialize(pick(2, 3, 4), "opencl", "StorageBuffer", options.binary)
    expect_same("opencl", [[each.offset for each in b.members] for b in blocks], ask_clang(blocks))

    # MLIR does not parse longer vectors in a struct.
    blocks = pick(2, 3, 4, 8, 16)
    whole = Type("struct", members=[Member(block) for block in blocks])
    run("spirv-as", "-o", options.binary, "-", input=to_assembly(whole, "CrossWorkgroup"))
    structs = json.loads(run("hwfacts", "layout", "--emit=json", options.binary))["structs"]
    expect_same("opencl, read from a kernel",
                [[each["offset"] for each in structs[part["struct"]]["members"]]
                 for part in structs[0]["members"]], ask_clang(blocks))


def find_complaints(options, flags):
    return "".join(attempt(program, "--target-env", "vulkan1.0", *flags, options.binary).stderr
                   for program in ["spirv-val", *filter(None, [options.newer_validator])])


def simplify(block):
    """A copy of `block` that Vulkan holds to be the same, with arrays for matrices and members in
    the order of their offsets. Otherwise spirv-val misjudges where a matrix or a struct ends."""
    block = copy.deepcopy(block)
    for of in list(block.walk()):
        of.members.sort(key=lambda member: member.offset)
    for member in [member for of in block.walk() for member in of.members]:
        if member.type.holds_matrices():
            of = next(part for part in member.type.walk() if part.kind == "matrix")
            of.kind, of.stride, of.element = "array", member.matrix_stride, copy.copy(of.element)
            if member.row_major:
                of.count, of.element.count = of.element.count, of.count
    return block


def disturb(rng, block, everywhere):
    """A copy of `block` with one offset or stride changed. Unless `everywhere`, it keeps to what
    spirv-val 2023 checks: members stay in order."""
    while True:
        changed = copy.deepcopy(block)
        places = [(of, "stride") for of in changed.walk() if of.stride]
        for each in (member for of in changed.walk() for member in of.members):
            places.append((each, "offset"))
            if each.matrix_stride:
                places.append((each, "matrix_stride"))
        owner, name = rng.choice(places)
        step = rng.choice([1, 2, 4, 4, 8, 8, 12, 16, 32]) * rng.choice([-1, 1])
        setattr(owner, name, max(getattr(owner, name) + step, 0 if name == "offset" else 1))
        if everywhere or all(first.offset < second.offset for of in changed.walk()
                             for first, second in itertools.pairwise(of.members)):
            return changed


def assemble(block, storage_class, binary):
    run("spirv-as", "--target-env", "spv1.0", "-o", binary, "-",
        input=to_assembly(block, storage_class))


def spirv_val(rng, options):
    for rule, (storage_class, *flags) in VULKAN_RULES.items():
        blocks = [random_struct(rng, GLSL, depth=2) if storage_class == "Uniform"
                  else random_buffer(rng) for _ in range(options.count)]
        # spirv-val 2023 gives no size to a matrix at the end of a nested struct.
        for of in (of for block in blocks for member in block.members for of in member.type.walk()):
            if of.members and of.members[-1].type.holds_matrices() and not options.newer_validator:
                of.members.append(Member(Type("i8")))
        blocks = serialize(blocks, rule, storage_class, options.binary)
        if complaints := find_complaints(options, flags):
            sys.exit(f"spirv-val rejects our {rule} layout:\n{complaints}")

        theirs, tool = [], []
        for block in blocks:
            block = disturb(rng, block, everywhere=options.newer_validator)
            assemble(simplify(block), storage_class, options.binary)
            theirs.append((to_mlir(block), not find_complaints(options, flags)))
            assemble(block, storage_class, options.binary)
            tool.append((to_mlir(block), not attempt("hwfacts", "layout", f"--rule={rule}",
                                                     options.binary).returncode))
        assert len({legal for _, legal in theirs}) == 2, "the cases are all of one kind"
        expect_same(f"{rule}, the verifier",
                    verify([text for text, _ in theirs], rule, storage_class), theirs)
        expect_same(f"{rule}, hwfacts layout", tool, theirs)


def main():
    checks = {check.__name__.replace("_", "-"): check
              for check in (glsl, hlsl, hlsl_d3d, record_hlsl, opencl, spirv_val, wgsl, metal)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--glslang", default="glslangValidator")
    parser.add_argument("--newer-validator", help="a second spirv-val, of 2026 or later")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        options.binary = f"{folder}/blocks.spv"
        checks[options.check](random.Random(options.seed), options)


if __name__ == "__main__":
    main()
