"""Prints the answers that `oracles.py wgsl` reads. Needs the package wgpu-py and a Vulkan driver.

naga compiles a shader that writes a mark into each number of a random block, and the offsets are
read off the buffer. Each line starts with what naga says of the block as a uniform, and with
whether the block has `@align` attributes.
"""
import argparse
import random
import struct

import wgpu

from support.blocks import Member, Type, random_struct, to_mlir

SCALARS = {"f16": "f16", "f32": "f32", "i32": "u32"}
BUFFER_BYTES = 1 << 20


def spell(of, structs, align):
    if of.kind == "struct":
        members = [f"{align(member.type)}m{index}: {spell(member.type, structs, align)}"
                   for index, member in enumerate(of.members)]
        structs.append(f"struct S{len(structs)} {{ {', '.join(members)} }}\n")
        return f"S{len(structs) - 1}"
    if of.kind == "matrix":
        return f"mat{of.count}x{of.element.count}<{of.element.element.kind}>"
    if not of.element:
        return SCALARS[of.kind]
    element = spell(of.element, structs, align)
    return f"vec{of.count}<{element}>" if of.kind == "vector" else f"array<{element}, {of.count}>"


def find_first(of, path):
    """The path and the type of the first number in `of`."""
    while of.members or of.element:
        of, path = (of.members[0].type, f"{path}.m0") if of.members else (of.element, f"{path}[0]")
    return path, of.kind


def list_distances(of, path, holder=None):
    """Each offset and stride, as its owner, its name, and the two numbers that it lies between."""
    start = find_first(of, path)
    for index, member in enumerate(of.members):
        yield member, "offset", start, find_first(member.type, f"{path}.m{index}")
        yield from list_distances(member.type, f"{path}.m{index}", member)
    if of.kind == "matrix":
        yield holder, "matrix_stride", start, find_first(of.element, f"{path}[1]")
    elif of.kind == "array":
        yield of, "stride", start, find_first(of.element, f"{path}[1]")
        yield from list_distances(of.element, f"{path}[0]", holder)


def write_mark(path, kind, number):
    """A statement after which the number's first two bytes are `number` as an f16."""
    [half] = struct.unpack("<H", struct.pack("<e", number))
    value = f"{number}h" if kind == "f16" else f"bitcast<{SCALARS[kind]}>({half * 0x10001}u)"
    return f"{path} = {value};"


def execute(device, code):
    stage = {"module": device.create_shader_module(code=code), "entry_point": "main"}
    pipeline = device.create_compute_pipeline(layout="auto", compute=stage)
    buffer = device.create_buffer(size=BUFFER_BYTES, usage="STORAGE|COPY_SRC")
    encoder = device.create_command_encoder()
    work = encoder.begin_compute_pass()
    work.set_pipeline(pipeline)
    work.set_bind_group(0, device.create_bind_group(
        layout=pipeline.get_bind_group_layout(0),
        entries=[{"binding": 0, "resource": {"buffer": buffer}}]))
    work.dispatch_workgroups(1)
    work.end()
    device.queue.submit([encoder.finish()])
    return device.queue.read_buffer(buffer).cast("H").tolist()


def ask(device, block, align):
    """Gives `block` its offsets and strides. Returns whether it may be a uniform."""
    structs = []
    name = spell(block, structs, align)

    def shader(space, body):
        return (f"enable f16;\n{''.join(structs)}@group(0) @binding(0) var<{space}> b: {name};\n"
                f"@compute @workgroup_size(1) fn main() {{ {body} }}")

    distances = list(list_distances(block, "b"))
    ends = dict.fromkeys(end for _, _, *pair in distances for end in pair)
    marks = {end: number for number, end in enumerate(ends, 1)}
    halves = execute(device, shader("storage, read_write",
                                    "".join(write_mark(*end, marks[end]) for end in marks)))
    for owner, field, *pair in distances:
        start, end = (halves.index(*struct.unpack("<H", struct.pack("<e", marks[end])))
                      for end in pair)
        setattr(owner, field, 2 * (end - start))
    try:
        device.create_shader_module(code=shader("uniform", ""))
    except wgpu.GPUValidationError as error:
        assert "Alignment requirements for address space Uniform" in str(error), error
        return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    device = wgpu.gpu.request_adapter_sync().request_device_sync(required_features=["shader-f16"])
    print(f"// record_wgsl.py --seed {options.seed} --count {options.count}, with the naga of",
          "wgpu-native", wgpu.backends.wgpu_native.__version__)
    for number in range(options.count):
        block = random_struct(rng, SCALARS, depth=rng.choice([1, 1, 2]))
        del block.members[3:]
        block.members.insert(0, Member(Type(rng.choice(list(SCALARS)))))
        for of in block.walk():
            of.count += of.count == 1  # A stride shows only between two elements.
            for member in of.members:
                member.row_major = False
        is_aligned = number % 4 == 3
        is_uniform = ask(device, block, lambda of: "@align(16) " * (
            is_aligned and of.kind in ("struct", "array")))
        print("uniform" if is_uniform else "storage", "aligned" if is_aligned else "plain",
              to_mlir(block))


if __name__ == "__main__":
    main()
