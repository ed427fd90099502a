"""`hwfacts layout` on one shader and on many, beside SPIRV-Cross's reflection."""
import shutil

from harness import Row
from support.blocks import GLSL, Member, Source, Type, random_struct, to_assembly

FORMS = "text", "json", "c", "rust"


def make_shader(bench, count):
    source = Source(GLSL)
    blocks = [f"layout(set = {n // 1000}, binding = {n % 1000}) buffer B{n} "
              f"{{ {source.members(random_struct(bench.rng, GLSL, depth=2))} }} b{n};\n"
              for n in range(count)]
    text = ("#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
            + "".join(source.structs + blocks) + "void main() {}")
    binary = bench.scratch / f"{count}.spv"
    bench.run("glslangValidator", "-V", bench.write("blocks.comp", text), "-o", binary)
    return [binary]


def make_copies(bench, count):
    """As when every shader includes one header."""
    [first] = make_shader(bench, 10)
    return [shutil.copy(first, bench.scratch / f"copy{n}.spv") for n in range(count)]


def make_subsets(bench, count):
    """As when a compiler drops the members of a shared buffer that a shader does not read."""
    files = [bench.scratch / f"subset{n}.spv" for n in range(count)]
    for file in files:
        block = Type("struct", members=[Member(Type("vector", 4, Type("f32")), offset=16 * place)
                                        for place in sorted(bench.rng.sample(range(64), 16))])
        bench.run("spirv-as", bench.write("subset.spvasm", to_assembly(block, "Uniform")),
                  "-o", file)
    return files


def measure(bench):
    for make, count, what in [(make_shader, 10, "blocks"), (make_shader, 3000, "blocks"),
                              (make_copies, 10, "files of the same 10 blocks"),
                              (make_copies, 2000, "files of the same 10 blocks"),
                              (make_subsets, 2000, "files with parts of one block")]:
        files = make(bench, count)
        repeat = 5 if count == 10 else 2
        # It takes one file at a time.
        peer = bench.run("sh", "-ec", 'for file; do spirv-cross "$file" --reflect; done', "-",
                         *files, repeat=repeat if len(files) <= 10 else 1)
        for form in FORMS:
            ours = bench.run("hwfacts", "layout", f"--emit={form}", *files, repeat=repeat)
            yield Row(f"hwfacts layout --emit={form}", "hwfacts", f"{count:,} {what}", "ms",
                      1000 * ours.seconds, "spirv-cross --reflect", 1000 * peer.seconds,
                      ours.peak_mib)
