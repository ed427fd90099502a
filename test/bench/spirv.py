"""SPIR-V layouts, beside MLIR's own pass and spirv-val."""
from harness import Row
from support.blocks import Member, Type, random_struct, to_mlir

OURS, THEIRS = "hwfacts-spirv-layout", "decorate-spirv-composite-type-layout"


def make_module(rng, count):
    """Random blocks that upstream's pass can take, each read by a function."""
    lines = ["spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Float64], []> {"]
    for index in range(count):
        block = random_struct(rng, ["f32", "i32", "f64"], depth=2, matrices=False)
        block.members.insert(0, Member(Type("f32")))
        pointer = f"!spirv.ptr<{to_mlir(block, False)[:-1]}, Block>, StorageBuffer>"
        lines.append(f"""spirv.GlobalVariable @b{index} bind(0, {index}) : {pointer}
spirv.func @f{index}() -> f32 "None" {{
  %zero = spirv.Constant 0 : i32
  %block = spirv.mlir.addressof @b{index} : {pointer}
  %first = spirv.AccessChain %block[%zero] : {pointer}, i32 -> !spirv.ptr<f32, StorageBuffer>
  %value = spirv.Load "StorageBuffer" %first : f32
  spirv.ReturnValue %value : f32
}}""")
    lines.append('spirv.func @main() "None" { spirv.Return }\nspirv.EntryPoint "GLCompute" @main }')
    return "\n".join(lines)


def measure(bench):
    for count in 10, 1_000, 10_000:
        what, repeat = f"{count:,} blocks", 5 if count == 10 else 1
        path = bench.write("blocks.mlir", make_module(bench.rng, count))

        def compare(feature, interface, ours, peer, theirs):
            return Row(feature, interface, what, "ms", 1000 * ours.seconds, peer,
                       1000 * theirs.seconds, ours.peak_mib)

        def run_pass(tool, name, source=path):
            return bench.run(*tool, f"--pass-pipeline=builtin.module({name})", source,
                             "--mlir-disable-threading", "-o", "/dev/null", repeat=repeat)

        alone = bench.run(bench.build / "test/bench/SPIRVBench", path, repeat * repeat)
        times = {name: 1000 * float(seconds)
                 for name, seconds in map(str.split, alone.stdout.splitlines())}
        yield Row(OURS, "C++, the pass alone", what, "ms", times["pass"],
                  f"--{THEIRS}", times["upstream-pass"])
        yield Row("getSize", "C++", what, "ms", times["size"],
                  "VulkanLayoutUtils::decorateType", times["upstream-size"])

        upstream = run_pass(["mlir-opt"], THEIRS)
        for interface, tool in bench.opt_tools.items():
            yield compare(OURS, interface, run_pass(tool, OURS), f"--{THEIRS}", upstream)

        laid_out, binary = bench.scratch / "laid-out.mlir", bench.scratch / "blocks.spv"
        bench.run("hwfacts-opt", "--no-implicit-module", f"--{OURS}", path, "-o", laid_out)
        yield compare("hwfacts-spirv-verify-layout", "hwfacts-opt",
                      run_pass(["hwfacts-opt"], "hwfacts-spirv-verify-layout", laid_out),
                      "no pass", run_pass(["mlir-opt"], "", laid_out))
        bench.run("mlir-translate", "--no-implicit-module", "--serialize-spirv", laid_out,
                  "-o", binary)
        validator = bench.run("spirv-val", binary, repeat=repeat)
        for form in "text", "json":
            ours = bench.run("hwfacts", "layout", "--rule=std430", f"--emit={form}", binary,
                             repeat=repeat)
            yield compare(f"hwfacts layout --emit={form}", "hwfacts", ours, "spirv-val", validator)
