"""Modelled cycles of shuffles on RISC-V V, beside llc's for the same masks."""
import json
import re
from statistics import geometric_mean

from harness import Row
from shuffles import Shuffle, bits, real_masks, run_command, to_ir, write_batch

# Each CPU, and the bits in the widest vectors that are planned for it.
CPUS = {"sifive-p470": 128, "sifive-p670": 128, "andes-ax45mpv": 128, "spacemit-x60": 256,
        "sifive-x280": 256, "tt-ascalon-d8": 256}


def as_integers(shuffle):
    """Without an extension for them, llc takes half-precision vectors apart."""
    return shuffle._replace(element=f"i{bits(shuffle.element)}")


def patterns(width):
    """Splits and merges of 2 to 8 channels, and square transposes, each with its kind."""
    for element in "i8", "i16", "i32", "i64":
        lanes = width // bits(element)
        counts = [(kind, count) for kind in ("split", "merge") for count in range(2, 9)]
        for kind, count in counts + [("merge", lanes)] * (lanes > 8):
            rows, columns = (lanes, count) if kind == "split" else (count, lanes)
            order = [str(row * columns + column)
                     for column in range(columns) for row in range(rows)]
            yield kind, Shuffle(element, [order[at:at + lanes]
                                          for at in range(0, len(order), lanes)])


def to_vectorizer_ir(number, kind, shuffle):
    """The form that a vectorizer emits, in which llc finds segment loads and stores."""
    count, lanes, element = len(shuffle.masks), shuffle.lanes, shuffle.element
    part, whole = (f"<{length} x {element}>" for length in (lanes, lanes * count))
    lines = []
    for at in range(count):
        base = "%out" if kind == "split" else "%in"
        lines.append(f"%p{at} = getelementptr {part}, ptr {base}, i64 {at}")

    def pick(a, b, of, mask):
        return (f"shufflevector {of} {a}, {of} {b}, <{len(mask)} x i32> <"
                + ", ".join(f"i32 {lane}" for lane in mask) + ">")
    if kind == "split":
        lines.append(f"%all = load {whole}, ptr %in, align 1")
        lines += [f"%v{at} = {pick('%all', 'poison', whole, mask)}"
                  for at, mask in enumerate(shuffle.masks)]
        lines += [f"store {part} %v{at}, ptr %p{at}, align 1" for at in range(count)]
    else:
        lines += [f"%v{at} = load {part}, ptr %p{at}, align 1" for at in range(count)]
        level, length = [f"%v{at}" for at in range(count)], lanes
        while len(level) > 1:
            pairs, level = zip(level[::2], [*level[1::2], "poison"]), []
            for a, b in pairs:
                level.append(f"%j{len(lines)}")
                joined = pick(a, b, f"<{length} x {element}>", range(2 * length))
                lines.append(f"{level[-1]} = {joined}")
            length *= 2
        mask = [lane for row in shuffle.masks for lane in row]
        lines += [f"%all = {pick(level[0], 'poison', f'<{length} x {element}>', mask)}",
                  f"store {whole} %all, ptr %out, align 1"]
    return (f"define void @shuffle_{number}(ptr noalias %in, ptr noalias %out) nounwind {{\n"
            + "\n".join(lines) + "\nret void\n}\n")


def list_bodies(assembly):
    """Every instruction of each function but its return. `lla` is two of them."""
    assembly = re.sub(r"\tlla\s+(\w+), .*", r"\tauipc \1, 0\n\taddi \1, \1, 1", assembly)
    return ["".join(f"{line}\n" for line in re.findall(r"^\t([a-z].*?)\s*(?:# .*)?$", text, re.M)
                    if line != "ret")
            for text in re.findall(r"^shuffle_\d+:.*?\.size", assembly, re.M | re.S)]


def count_cycles(bench, cpu, assembly):
    """For each function, llvm-mca's reciprocal throughput."""
    bodies = list_bodies(assembly)
    distinct = sorted(set(bodies) - {""})
    regions = "".join(f"# LLVM-MCA-BEGIN\n{body}# LLVM-MCA-END\n" for body in distinct)
    # llc uses Zba for one CPU that its assembler denies it. Another has no price for Zvbb.
    report = bench.run("llvm-mca", "-mtriple=riscv64", f"-mcpu={cpu}", "-mattr=+zba",
                       "--iterations=1", "--json",
                       "--all-views=false", "--summary-view",
                       "--skip-unsupported-instructions=lack-sched",
                       bench.write("regions.s", regions)).stdout
    cycles = {body: region["SummaryView"]["BlockRThroughput"]
              for body, region in zip(distinct, json.loads(report)["CodeRegions"], strict=True)}
    return [cycles.get(body, 0) for body in bodies]


def run_llc(bench, cpu, functions):
    return bench.run("llc", "-O2", "-mtriple=riscv64-linux", f"-mcpu={cpu}",
                     "--relocation-model=pic", bench.write("shuffles.ll", "".join(functions)),
                     "-o", "-").stdout


def run_hwfacts(bench, cpu, shuffles):
    return run_command(bench, cpu, write_batch(bench, shuffles), "asm").stdout


def summarize(kind, cpu, ours, theirs):
    pairs = list(zip(ours, theirs, strict=True))
    better, worse = (sum(a < b for a, b in pairs), sum(a > b for a, b in pairs))
    mine, peer = (geometric_mean(side) for side in zip(*filter(all, pairs)))
    return Row("RISC-V V shuffles", "hwfacts", f"{len(pairs):,} {kind}, {cpu}: {better} better, "
               f"{worse} worse ({worse / len(pairs):.1%})", "mean cycles", mine, "llc", peer)


def measure(bench):
    for cpu, width in CPUS.items():
        masks = list(real_masks(width))
        llc = run_llc(bench, cpu, (to_ir(number, as_integers(mask))
                                   for number, mask in enumerate(masks)))
        yield summarize("real masks", cpu, count_cycles(bench, cpu, run_hwfacts(bench, cpu, masks)),
                        count_cycles(bench, cpu, llc))

        # llc has the better of two ways to write each pattern.
        kinds, shuffles = zip(*patterns(width))
        forms = [[to_ir(number, shuffle) for number, shuffle in enumerate(shuffles)],
                 map(to_vectorizer_ir, range(len(kinds)), kinds, shuffles)]
        theirs = map(min, *(count_cycles(bench, cpu, run_llc(bench, cpu, form)) for form in forms))
        yield summarize("splits, merges and transposes", cpu,
                        count_cycles(bench, cpu, run_hwfacts(bench, cpu, shuffles)), list(theirs))
