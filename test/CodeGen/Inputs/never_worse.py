"""Counts the instructions of seeded random shuffle graphs, with the plugin and without."""
import argparse
import random
import re
import sys
from statistics import geometric_mean

from graphs import make_graph
from support import run

# The bytes in the widest register.
X86 = {"x86-64": 16, "x86-64-v2": 16, "haswell": 32, "znver3": 32, "skylake-avx512": 64,
       "znver4": 64}
WIDTHS = X86 | {"neoverse-n1": 16, "neoverse-v2": 16, "apple-m1": 16}
# Graphs only move their floats, so each of these would be a conversion.
CONVERSION = re.compile(r"[vf]?cvt|bfcvt|call|bl\b")
# An instruction such as NEON's st4, which does the work of several.
TUPLE = re.compile(r".*\{[^}]*,")


def get_target(cpu):
    return f"-mtriple={'x86_64' if cpu in X86 else 'aarch64'}-linux-gnu", f"-mcpu={cpu}"


def compile_graphs(ir, cpu, *flags):
    """The instructions of each function."""
    assembly = run("llc", *get_target(cpu), "-asm-verbose=false", *flags, input=ir)
    return [re.findall(r"^\t([a-z].*)", body, re.M)
            for body in re.findall(r"^shuffle_\d+:.*?^\.Lfunc_end", assembly, re.M | re.S)]


def count(pattern, instructions):
    return sum(bool(pattern.match(instruction)) for instruction in instructions)


def model_cycles(instructions, cpu):
    report = run("llvm-mca", *get_target(cpu), "-iterations=1", input="\n".join(instructions))
    return float(re.search(r"Block RThroughput: (\S+)", report)[1])


def is_trade(ours, stock, cpu):
    """Whether instructions on tuples have given way to more instructions that take less time."""
    return (count(TUPLE, ours) < count(TUPLE, stock)
            and model_cycles(ours, cpu) < model_cycles(stock, cpu))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin")
    parser.add_argument("cpus", nargs="+", choices=WIDTHS)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=30, help="graphs for each CPU")
    parser.add_argument("--gain", type=float, default=1, help="the least mean gain")
    parser.add_argument("--print-ir", type=int, metavar="N", help="print graph N and stop")
    options = parser.parse_args()

    gains, faults = [], []
    for cpu in options.cpus:
        rng = random.Random(options.seed + cpu)
        texts = [make_graph(rng, WIDTHS[cpu]).text(number) for number in range(options.count)]
        if options.print_ir is not None:
            return print(texts[options.print_ir])
        sides = (compile_graphs("".join(texts), cpu, *flags)
                 for flags in ([], [f"-load={options.plugin}"]))
        trades = 0
        for number, (stock, ours) in enumerate(zip(*sides, strict=True)):
            gains.append(len(stock) / len(ours))
            if count(CONVERSION, ours) > count(CONVERSION, stock):
                faults.append(f"{cpu} graph {number} gains a conversion")
            if len(ours) <= 1.1 * len(stock):
                continue
            if is_trade(ours, stock, cpu):
                trades += 1
            else:
                faults.append(f"{cpu} graph {number}: {len(ours)} instructions, for {len(stock)}")
        print(f"{cpu}: {geometric_mean(gains[-options.count:]):.3f}; "
              f"{trades} trade tuples for more instructions and fewer cycles")
    mean = geometric_mean(gains)
    print(f"{len(gains)} graphs take {mean:.3f} times fewer instructions")
    if faults or mean < options.gain:
        sys.exit("\n".join(faults) or f"that is under {options.gain}")


if __name__ == "__main__":
    main()
