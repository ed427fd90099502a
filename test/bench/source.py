"""Emitted C and Rust: their instructions beside the plan's, and their time under gcc."""
import itertools
import json
import re
from statistics import fmean

from harness import Row
from machine_code import FREE, means, race
from shuffles import random_masks, real_masks
from support.machines import read_cpus
from support.sources import (Request, compile_to_assembly, emit, get_language, list_compilers,
                             make_pattern, wrap)

COUNTED_CPUS = ["x86-64", "x86-64-v2", "haswell", "skylake-avx512", "icelake-server", "neoverse-n1"]
# Plans for a level are priced for today's CPUs. Highway needs two features beyond each level, and
# has no target for the first.
TIMED_CPUS = {"x86-64": "-march=x86-64",
              **{level: f"-march={level} -maes -mpclmul"
                 for level in ("x86-64-v2", "x86-64-v3", "x86-64-v4")},
              "znver5": "-march=icelake-server -mtune=znver3 -DHWY_WANT_AVX3_DL"}
C_TYPES = {"u8": "uint8_t", "u16": "uint16_t", "f32": "float", "f64": "double"}
# Neither side counts these. The assembly loads a constant without forming its page.
UNCOUNTED = re.compile(r"adrp.*|vzeroupper|retq?")
HIGHWAY = "#include <hwy/highway.h>\nusing namespace hwy::HWY_NAMESPACE;\n"
LOOP_BYTES = 8192  # read by each timed function, and written


def count_instructions(assembly, stem, free):
    """For each function `stem_N`, by its number."""
    return {int(number): sum(not free.fullmatch(line) for line
                             in re.findall(r"^\t([a-z].*?)\s*(?:# .*|//.*)?$", body, re.M))
            for number, body in re.findall(rf"^{stem}_(\d+):(.*?)\.size", assembly, re.M | re.S)}


def count_plans(cpu, requests, free):
    """The assembly for several results is planned in memory. Where they are in registers, the
    plan is taken with a load for each source and a store for each result, and with no copies."""
    if requests[0].is_binary or requests[0].sources != "registers":
        return count_instructions(emit("asm", cpu.name, requests), "f", free)
    # A predicate goes through a general register.
    return [sum(1 + step["opcode"].endswith("kr") for step in plan["steps"]) + plan["sources"]
            + len(plan["results"]) + plan["cost"]["spill_micro_ops"]
            for plan in json.loads(emit("json", cpu.name, requests))]


def compare_counts(cpu, requests, compiled, free):
    """The instructions of each side, and the mean of their ratios."""
    # Of identical functions, rustc leaves one.
    ours, theirs = count_instructions(compiled, "shuffle", free), count_plans(cpu, requests, free)
    return (sum(ours.values()), sum(theirs[number] for number in ours),
            fmean(max(count, 1) / max(theirs[number], 1) for number, count in ours.items()))


def to_request(shuffle):
    return Request(shuffle.element, shuffle.lanes,
                   [int(lane) if lane.isdigit() else lane for lane in shuffle.masks[0]])


def list_patterns(width, channels, *places):
    """`width` is in bytes."""
    for element in C_TYPES:
        lanes = width * 8 // int(element[1:])
        for name in "split", "merge":
            yield from (make_pattern(element, lanes, name, count, *places) for count in channels)
        if lanes <= 16 and lanes not in channels:
            yield make_pattern(element, lanes, "transpose", lanes, *places)


def expose(compiler, cpu, requests, source):
    """A function `shuffle_N` for each `f_N`, with the signature of its assembly."""
    if not requests[0].is_binary:
        return wrap(compiler, cpu.isa, requests, source, skewed=False)
    if compiler == "rustc":
        return "#![no_std]\n" + source + "".join(
            f'#[allow(improper_ctypes_definitions)] #[unsafe(no_mangle)] pub unsafe extern "C" fn '
            f"shuffle_{number}{rest} {{ unsafe {{ f_{number}(a, b) }} }}\n"
            for number, rest in re.findall(r"^pub unsafe fn f_(\d+)(.*) {", source, re.M))
    return source + "".join(
        f"{vector} shuffle_{number}{rest} {{ return f_{number}(a, b); }}\n"
        for vector, number, rest in re.findall(r"^static inline (\w+) f_(\d+)(.*) {", source, re.M))


def compile_for(compiler, cpu, requests):
    source = emit(get_language(compiler), cpu.name, requests)
    flags = ([f"-Ctarget-cpu={cpu.name}"] if compiler == "rustc"
             else [f"-march={cpu.name}" if cpu.isa == "x86_64" else f"-mcpu={cpu.name}",
                   *["-fno-ipa-icf"] * (compiler == "gcc")])
    return compile_to_assembly(compiler, cpu.isa, expose(compiler, cpu, requests, source),
                               flags=flags)


def measure_instructions(bench, cpus):
    for cpu in map(cpus.__getitem__, COUNTED_CPUS):
        bits, real = 8 * cpu.widths[-1], list(real_masks(8 * cpu.widths[-1]))
        kinds = {"real masks": map(to_request, bench.rng.sample(real, min(300, len(real)))),
                 "random masks": map(to_request, random_masks(bench.rng, bits, 150)),
                 "patterns in memory": list_patterns(bits // 8, (2, 3, 4, 6), "array", "array"),
                 "patterns in registers": list_patterns(bits // 8, (2, 3, 4, 6))}
        for kind, listed in kinds.items():
            requests = list(listed)
            for compiler in list_compilers(cpu.isa):
                compiled = compile_for(compiler, cpu, requests)
                ours, theirs, ratio = compare_counts(cpu, requests, compiled, FREE)
                title = f"{len(requests)} {kind}, {cpu.name}: {ratio:.3f}x in the mean"
                if kind != "patterns in registers":
                    *_, ratio = compare_counts(cpu, requests, compiled, UNCOUNTED)
                    title += f"; with copies, {ratio:.3f}x"
                yield Row("source instructions", compiler, title, "instructions", ours, "the plan",
                          theirs)


def name_loop(request):
    return f"{request.pattern.replace(':', '')}_v{request.lanes}{request.element}"


def write_loop(request, body):
    """Between packed elements and planes; a transpose goes from one packed tile to another."""
    count, element = request.num_results, C_TYPES[request.element]
    plane = LOOP_BYTES // (count * request.size * request.lanes) * request.lanes
    packed = [f"{count} * I + {at * request.lanes}" for at in range(count)]
    planar = [f"I + {at * plane}" for at in range(count)]
    reads, writes = ([f"{base} + {at}" for at in (planar if place == "pointers" else packed)]
                     for base, place in (("In", request.sources), ("Out", request.results)))
    return f"""extern "C" void {name_loop(request)}(const {element} *__restrict In,
    {element} *__restrict Out) {{
  for (size_t I = 0; I != {plane}; I += {request.lanes}) {{ {body(reads, writes)} }}
}}
"""


def call_ours(number, request):
    return write_loop(request, lambda reads, writes: "f_{}({});".format(number, ", ".join(
        reads[:None if request.sources == "pointers" else 1]
        + writes[:None if request.results == "pointers" else 1])))


def call_in_registers(number, request):
    """The function that takes registers, between plain loads and stores."""
    count, size = request.num_results, request.lanes * request.size
    vector = f"__m{8 * size}" + {"f32": "", "f64": "d"}.get(request.element, "i")
    return write_loop(request, lambda reads, writes: (
        f"typedef {vector} V __attribute__((aligned(1), may_alias)); {vector} R[{count}], S[] = {{"
        + "".join(f"*(const V *)({read}), " for read in reads) + f"}}; f_{number}(S, R);"
        + "".join(f"*(V *)({to}) = R[{at}];" for at, to in enumerate(writes))))


def call_highway(request):
    count = request.num_results
    names = ", ".join(f"V{at}" for at in range(count))

    def body(reads, writes):
        start = f"const ScalableTag<{C_TYPES[request.element]}> D; Vec<decltype(D)> {names};"
        if request.results == "pointers":
            return (f"{start} LoadInterleaved{count}(D, {reads[0]}, {names});"
                    + "".join(f"StoreU(V{at}, D, {to});" for at, to in enumerate(writes)))
        return (start + "".join(f"V{at} = LoadU(D, {read});" for at, read in enumerate(reads))
                + f"StoreInterleaved{count}({names}, D, {writes[0]});")
    return write_loop(request, body)


def call_builtin(request, in_rounds):
    """`__builtin_shuffle` takes two vectors, so each result takes in one source after another. With
    `in_rounds`, a power of two has the rounds of zips or unzips that an expert would write."""
    lanes, count = request.lanes, request.num_results
    lines = []

    def shuffle(first, second, mask):
        lines.append(f"V T{len(lines)} = __builtin_shuffle({first}, {second}, "
                     f"M{{{','.join(map(str, mask))}}});")
        return f"T{len(lines) - 1}"
    values = [f"S{at}" for at in range(count)]
    if count & (count - 1) or not in_rounds:
        masks, sources, values = request.mask, values, []
        for at in range(0, len(masks), lanes):
            mask = masks[at:at + lanes]
            first, second, *rest = sorted({index // lanes for index in mask})
            value = shuffle(sources[first], sources[second],
                            [index % lanes + lanes * (index // lanes == second) for index in mask])
            for source in rest:
                value = shuffle(value, sources[source],
                                [lanes + index % lanes if index // lanes == source else lane
                                 for lane, index in enumerate(mask)])
            values.append(value)
    elif request.pattern.startswith("split"):
        for _ in range(count.bit_length() - 1):
            values = [shuffle(values[at], values[at + 1], range(odd, 2 * lanes, 2))
                      for odd in (0, 1) for at in range(0, count, 2)]
    else:
        for _ in range(count.bit_length() - 1):
            values = [shuffle(values[at], values[at + count // 2],
                              [start + lane // 2 + lane % 2 * lanes for lane in range(lanes)])
                      for at in range(count // 2) for start in (0, lanes // 2)]
    size = f"__attribute__((vector_size({lanes * request.size}), aligned(1)))"
    return write_loop(request, lambda reads, writes: (
        f"typedef {C_TYPES[request.element]} V {size}; typedef uint{8 * request.size}_t M {size};"
        + "".join(f"V S{at} = *(const V *)({read});" for at, read in enumerate(reads))
        + "".join(lines)
        + "".join(f"*(V *)({to}) = {value};" for to, value in zip(writes, values))))


def list_loops(width, channels):
    for request in list_patterns(width, channels):
        places = {"split": ("array", "pointers"), "merge": ("pointers", "array"),
                  "transpose": ("array", "array")}[request.pattern.partition(":")[0]]
        yield request._replace(sources=places[0], results=places[1])


def write_ours(cpu, requests, in_registers):
    asked = [request._replace(sources="registers", results="registers") if in_registers else request
             for request in requests]
    return emit("c", cpu, asked, "--in-loop") + "".join(
        (call_in_registers if in_registers else call_ours)(*pair) for pair in enumerate(requests))


def time_loops(bench, cpu, requests):
    """For each way to write the loops, their times."""
    texts = {"in memory": write_ours(cpu, requests, False),
             "in registers": write_ours(cpu, requests, True),
             "__builtin_shuffle": "".join(call_builtin(loop, False) for loop in requests),
             "__builtin_shuffle in rounds": "".join(call_builtin(loop, True) for loop in requests)}
    if cpu != "x86-64":
        texts["Highway"] = HIGHWAY + "".join(
            call_highway(loop) for loop in requests if loop.num_results <= 4)
    libraries = [bench.scratch / f"{cpu}-{number}.so" for number in range(len(texts))]
    for library, text in zip(libraries, texts.values()):
        # Where a loop starts can change its time by a third.
        bench.run("g++", "-O3", *TIMED_CPUS[cpu].split(), "-falign-loops=64", "-fPIC", "-shared",
                  "-o", library,
                  bench.write("loops.cc", f"#include <stdint.h>\n#include <stddef.h>\n{text}"))
    return dict(zip(texts, zip(*race(bench, list(map(name_loop, requests)), libraries))))


def measure_time(bench, cpus):
    for cpu in map(cpus.__getitem__, TIMED_CPUS):
        if cpu.machine != "the host":
            continue
        requests = list(list_loops(cpu.widths[-1], (2, 3, 4, 6, 8)))
        times = time_loops(bench, cpu.name, requests)
        for form, peer in itertools.product(list(times)[:2], list(times)[2:]):
            pairs = list(zip(times[form], times[peer]))
            gains = sorted((theirs / ours, name_loop(loop))
                           for loop, (ours, theirs) in zip(requests, pairs) if theirs)
            ours, theirs = means(pairs)
            yield Row("source in a loop", f"gcc, {form}",
                      f"mean of {len(gains)}, {cpu.name}; {sum(gain < 0.95 for gain, _ in gains)} "
                      f"under 0.95x; the least is {gains[0][0]:.2f}x, for {gains[0][1]}", "ns",
                      ours, peer, theirs)


def measure(bench):
    cpus = {cpu.name: cpu for cpu in read_cpus(bench.source / "td/CPU/CPU.td")}
    yield from measure_instructions(bench, cpus)
    yield from measure_time(bench, cpus)
