"""Compiles the host structs for random blocks, and has the compilers say where each number lies."""
import argparse
import random
import re
import tempfile

from oracles import compile_shader, expect_same, random_buffer, simplify
from support import run
from support.blocks import GLSL, Member, Source, Type, random_struct, to_assembly

HEADER = """#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
"""
C_COMPILERS = [["gcc", "-xc", "-std=c11"], ["clang", "-xc", "-std=c11"],
               ["g++", "-xc++", "-std=c++11"], ["clang", "-xc++", "-std=c++20"]]


def read_structs(header):
    """For each struct, the type and the number of dimensions of each field."""
    return {name: {field: (base, extents.count("["))
                   for base, field, extents in re.findall(r"(\w+) (\w+)([][\d]*);", body)}
            for name, body in re.findall(r"typedef struct (\w+) {(.*?)}", header, re.DOTALL)}


def find_numbers(structs, name, block):
    """The path, offset and size of the numbers at both ends of everything in `block`, with the
    paths that the manual describes."""
    def get_ends(of):
        stride = of.stride or int(of.element.kind[1:]) // 8
        return [(index, index * stride) for index in {0, (of.count or 3) - 1}]

    def in_field(fields, path, name, of, offset):
        if not any(field.startswith(name + "_last") for field in fields):
            yield from in_value(f"{path}.{name}", *fields[name], of, offset)
            return
        for index, step in get_ends(of):
            if index == of.count - 1:
                yield from in_field(fields, path, name + "_last", of.element, offset + step)
            else:
                base, rank = fields[name]
                yield from in_value(f"{path}.{name}[{index}]", base, rank - 1, of.element,
                                    offset + step)

    def in_value(path, base, rank, of, offset):
        if rank:
            for index, step in get_ends(of):
                yield from in_value(f"{path}[{index}]", base, rank - 1, of.element, offset + step)
        elif of.members:
            prefix = "member" if any(f.startswith("member") for f in structs[base]) else "m"
            for index, member in enumerate(of.members):
                yield from in_field(structs[base], path, f"{prefix}{index}", member.type,
                                    offset + member.offset)
        elif base in structs:
            yield from in_field(structs[base], path, "value", of, offset)
        else:
            assert (base in ("float", "double")) == (of.kind in ("f32", "f64")), path
            yield name, path[1:], offset, int(of.kind[1:]) // 8

    return in_value("", name, 0, simplify(block), 0)


def check(what, binary, blocks, folder):
    """`blocks` has the name of each block's struct, and its layout."""
    header = run("hwfacts", "layout", "--emit=c", binary)
    structs = read_structs(header)
    numbers = [found for name, block in blocks for found in find_numbers(structs, name, block)]
    wanted = [f"{name}.{path} {offset} {size}" for name, path, offset, size in numbers]

    def compare(compiler, *command, input):
        run(*command, "-o", f"{folder}/program", "-", input=input)
        lines = run(f"{folder}/program").splitlines()
        expect_same(f"{what}, {compiler}", [f"{name}.{path} {line}" for (name, path, *_), line
                                            in zip(numbers, lines, strict=True)], wanted)

    rows = "".join(f"{{offsetof({name}, {path}), sizeof((({name} *)0)->{path})}},\n"
                   for name, path, *_ in numbers)
    for compiler in C_COMPILERS:
        compare(" ".join(compiler), *compiler, "-Wall", "-Wextra", "-Wpedantic", "-Wpadded",
                "-Werror", input=f"""{header}#include <stdio.h>
const size_t rows[][2] = {{{rows}}};
int main(void) {{
  for (size_t i = 0; i != {len(numbers)}; ++i) printf("%zu %zu\\n", rows[i][0], rows[i][1]);
}}
""")

    # A runtime array has no elements in Rust, so the one that we want is stepped to.
    def point(name, path):
        for field, (_, rank) in structs[name].items():
            if rank and re.search(rf"struct {name} {{[^}}]* {field}\[0?\]", header):
                if found := re.match(rf"{field}\[(\d+)\]", path):
                    return f"(*first(at!((*p).{field})).add({found[1]})){path[found.end():]}"
        return f"(*p).{path}"

    functions = "".join(
        f"unsafe fn show_{index}(p: *const {name}) {{\n" + "".join(
            f"show(p as usize, at!({point(name, path)}));\n"
            for owner, path, *_ in numbers if owner == name) + "}\n"
        for index, (name, _) in enumerate(blocks))
    calls = "".join(f"show_{index}(memory.as_ptr().cast());\n" for index in range(len(blocks)))
    words = max(offset for _, _, offset, _ in numbers) // 8 + 1024
    compare("rustc", "rustc", "-Dwarnings", "--edition=2021",
            input=run("hwfacts", "layout", "--emit=rust", binary) + f"""
use core::ptr::addr_of as at;
#[allow(dead_code)]
fn first<T>(array: *const [T; 0]) -> *const T {{ array.cast() }}
fn show<T>(base: usize, number: *const T) {{
    println!("{{}} {{}}", number as usize - base, core::mem::size_of::<T>());
}}
{functions}
fn main() {{ let memory = vec![0u64; {words}]; unsafe {{ {calls} }} }}""")


def glslang(rng, options, folder):
    """Each block under three rules, so that they share their structs."""
    source = Source(GLSL)
    bodies = [source.members(random_buffer(rng)) for _ in range(options.count)]
    buffers = [f"layout({rule}, binding = {len(bodies) * turn + index}) "
               f"buffer B{index}{rule} {{ {body} }} b{index}{rule};\n"
               for turn, rule in enumerate(["std140", "std430", "scalar"])
               for index, body in enumerate(bodies)]
    text = HEADER + "".join(source.structs + buffers) + "void main() {}"
    blocks = compile_shader("glslangValidator", text, f"{folder}/glslang.spv")
    names = re.findall(r"buffer (\w+)", text)
    check("glslang", f"{folder}/glslang.spv", list(zip(names, blocks, strict=True)), folder)


def crowd(rng, of, member):
    """Gives `of` strides with any slack, and members that use the slack at the end of the one
    before. Returns where its data ends."""
    if of.members:
        end = 0
        for part in of.members:
            part.offset = end + rng.choice([0, 0, 0, 2, 4, 8])
            end = part.offset + crowd(rng, part.type, part)
        return end
    if not of.element:
        return int(of.kind[1:]) // 8
    size = crowd(rng, of.element, member)
    if of.kind == "vector":
        return of.count * size
    if of.kind == "array":
        of.stride = size + rng.choice([0, 1, 4, -size % 16])
        return (of.count - 1) * of.stride + size
    vectors, length = of.count, of.element.count
    if member.row_major:
        vectors, length = length, vectors
    component = size // of.element.count
    member.matrix_stride = rng.choice([length, 4]) * component
    return (vectors - 1) * member.matrix_stride + length * component


def crowded(rng, options, folder):
    block = Type("struct", members=[Member(random_struct(rng, GLSL, depth=2))
                                    for _ in range(options.count)])
    crowd(rng, block, None)
    run("spirv-as", "-o", f"{folder}/crowded.spv", "-", input=to_assembly(block, "StorageBuffer"))
    check("crowded", f"{folder}/crowded.spv", [("Set0Binding0", block)], folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--only", choices=["glslang", "crowded"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for make in glslang, crowded:
            if options.only in (None, make.__name__):
                make(random.Random(options.seed), options, folder)


if __name__ == "__main__":
    main()
