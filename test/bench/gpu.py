"""The GPU tables and passes beside upstream's header and passes."""
from harness import Row

THEIR_PIPELINE = (
    "xevm-attach-target{chip=bmg},gpu.module(xegpu-propagate-layout{layout-kind=inst},"
    "xegpu-blocking,canonicalize,cse,xegpu-propagate-layout{layout-kind=lane},"
    "xegpu-subgroup-distribute,canonicalize,cse,xegpu-vector-linearize,convert-xegpu-to-xevm,"
    "canonicalize,cse)")
THEIR_LAYOUTS = "xevm-attach-target{chip=bmg},gpu.module(xegpu-propagate-layout{layout-kind=lane})"
# It takes only tiles of one instruction, which our unrolling makes.
THEIR_PRODUCTS = "hwfacts-gpu-unroll{target=sm_80},convert-vector-to-gpu{use-nvgpu}"
ARGUMENTS = "%a: memref<256x256xf16>, %c: memref<256x256xf32>, %flat: memref<?xf32>, %i: index"


def products(rng, ops):
    """One sum of 16x32x32 products."""
    a, b, c = "16x32xf16", "32x32xf16", "16x32xf32"
    for name, memory, tile in (("ta", "a", a), ("tb", "a", b), ("tc", "c", c)):
        yield (f"%{name} = xegpu.create_nd_tdesc %{memory} : memref<256x256x{tile[-3:]}> "
               f"-> !xegpu.tensor_desc<{tile}>")
    yield f"%d0 = xegpu.load_nd %tc[0, 0] : !xegpu.tensor_desc<{c}> -> vector<{c}>"
    for n in range(ops // 3):
        for name, tile in (("a", a), ("b", b)):
            yield (f"%{name}{n} = xegpu.load_nd %t{name}[{n}, {32 * rng.randrange(8)}] "
                   f": !xegpu.tensor_desc<{tile}> -> vector<{tile}>")
        yield (f"%d{n + 1} = xegpu.dpas %a{n}, %b{n}, %d{n} "
               f": vector<{a}>, vector<{b}>, vector<{c}> -> vector<{c}>")
    yield f"xegpu.store_nd %d{ops // 3}, %tc[0, 0] : vector<{c}>, !xegpu.tensor_desc<{c}>"


def gathers(rng, ops):
    types = "memref<?xf32>, vector<16xindex>, vector<16xi1>"
    yield "%step = vector.step : vector<16xindex>"
    yield "%mask = arith.constant dense<true> : vector<16xi1>"
    for n in range(ops // 5):
        yield f"%k{n} = arith.constant dense<{rng.randrange(1 << 20)}> : vector<16xindex>"
        yield f"%at{n} = arith.addi %step, %k{n} : vector<16xindex>"
        yield f"%v{n} = xegpu.load %flat[%at{n}], %mask : {types} -> vector<16xf32>"
        yield f"%w{n} = arith.mulf %v{n}, %v{n} : vector<16xf32>"
        yield f"xegpu.store %w{n}, %flat[%at{n}], %mask : vector<16xf32>, {types}"


def copies(rng, ops):
    for n in range(ops // 2):
        vector = f"vector<{rng.choice((8, 16, 32))}xf32>"
        yield f"%v{n} = vector.load %flat[%i] : memref<?xf32>, {vector}"
        yield f"vector.store %v{n}, %c[%i, %i] : memref<256x256xf32>, {vector}"


def contractions(rng, ops):
    """One sum of 16x16x16 products."""
    a = c = "vector<16x16xf16>"
    maps = ", ".join(f"affine_map<(m, n, k) -> ({dims})>" for dims in ("m, k", "n, k", "m, n"))
    kinds = '["parallel", "parallel", "reduction"]'
    yield "%h = arith.constant 0.0 : f16"
    yield "%k0 = arith.constant 0 : index"
    yield f"%d0 = arith.constant dense<0.0> : {c}"
    for n in range(ops // 4):
        yield f"%k{n + 1} = arith.constant {16 * rng.randrange(16)} : index"
        for name in "ab":
            yield (f"%{name}{n} = vector.transfer_read %a[%k{n}, %k{n + 1}], %h "
                   f"{{in_bounds = [true, true]}} : memref<256x256xf16>, {a}")
        yield (f"%d{n + 1} = vector.contract {{indexing_maps = [{maps}], "
               f"iterator_types = {kinds}}} %a{n}, %b{n}, %d{n} : {a}, {a} into {c}")
    yield (f"vector.transfer_write %d{ops // 4}, %a[%k0, %k0] {{in_bounds = [true, true]}} "
           f": {c}, memref<256x256xf16>")


def write_kernels(bench, body, count, ops):
    lines = ["gpu.module @m {"]
    for n in range(count):
        lines += [f"gpu.func @k{n}({ARGUMENTS}) kernel {{", *body(bench.rng, ops), "gpu.return }"]
    return bench.write("kernels.mlir", "\n".join([*lines, "}"]))


def measure_tables(bench):
    run = bench.run(bench.build / "test/bench/GPUBench", bench.rng.getrandbits(31))
    *ours, theirs = map(float, run.stdout.split())
    for key, time in zip(("bit width", "mlir::Type"), ours):
        yield Row("GPU block query", "C++", f"by {key}", "ns", time, "IntelGpuXe2.h", theirs)

    def include(header):
        return bench.run("clang++", "-std=c++20", "-O2", "-c", "-o", "/dev/null",
                         "-I", bench.build / "include", "-I", bench.llvm_include,
                         "-I", bench.build / "lib/HWFactsTables.generated",
                         bench.write("include.cpp", f'#include "{header}"\n'), repeat=3)
    theirs = include("mlir/Dialect/XeGPU/uArch/IntelGpuXe2.h").seconds
    for header in ("hwfacts/UArch/GPU.h", "GPUs.inc"):
        run = include(header)
        yield Row("GPU tables", "#include", header, "s", run.seconds, "IntelGpuXe2.h", theirs,
                  run.peak_mib)


def measure_passes(bench):
    growing = [(1, 100), (1, 1000), (1, 10_000), (100, 10), (1000, 10)]
    large = [(1, 1000), (1, 10_000)]
    for name, target, body, sizes, peer in (
            ("xegpu-to-xevm", "bmg", products, growing, THEIR_PIPELINE),
            ("xegpu-to-xevm", "bmg", gathers, growing, THEIR_PIPELINE),
            ("xegpu-assign-layouts", "bmg", products, large, THEIR_LAYOUTS),
            ("xegpu-verify", "bmg", products, large, None),
            ("gpu-distribute", "sm_80", contractions, growing, THEIR_PRODUCTS),
            ("gpu-distribute", "gfx942", contractions, large, None),
            ("gpu-distribute", "bmg", contractions, large, None),
            ("gpu-unroll", "sm_90", copies, large, None),
            ("gpu-verify", "sm_90", copies, large, None)):
        for count, ops in sizes:
            path = write_kernels(bench, body, count, ops)
            # Upstream's time grows too fast to wait for in the larger inputs.
            has_peer = peer and (max(count, ops) <= 100 or peer == THEIR_LAYOUTS)
            theirs = bench.time_pass(["hwfacts-opt"], peer, path)[0] if has_peer else 0
            for interface, tool in bench.opt_tools.items():
                time, peak = bench.time_pass(tool, f"hwfacts-{name}{{target={target}}}", path)
                yield Row(f"hwfacts-{name}", interface,
                          f"{body.__name__} on {target}, {count:,} x {ops:,} ops", "ms", time,
                          "upstream's passes" if has_peer else "", theirs, peak)


def measure(bench):
    yield from measure_tables(bench)
    yield from measure_passes(bench)
