"""Counts the instructions of seeded random shuffle graphs, with the plugin and without."""
import argparse
import random
import re
import sys
from statistics import geometric_mean

from graphs import make_graph
from support import run

# The bytes in the widest register.
WIDTHS = {"x86-64": 16, "x86-64-v2": 16, "haswell": 32, "znver3": 32, "skylake-avx512": 64,
          "znver4": 64}
# Graphs only move their floats, so each of these would be a conversion.
CONVERSION = re.compile(r"v?cvt|call")


def compile_graphs(ir, cpu, *flags):
    """The mnemonics of each function."""
    assembly = run("llc", "-mtriple=x86_64-linux-gnu", f"-mcpu={cpu}", *flags, input=ir)
    return [re.findall(r"^\t([a-z]\w*)", body, re.M)
            for body in re.findall(r"^shuffle_\d+:.*?^\.Lfunc_end", assembly, re.M | re.S)]


def count_conversions(mnemonics):
    return sum(bool(CONVERSION.match(mnemonic)) for mnemonic in mnemonics)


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
        for number, (stock, ours) in enumerate(zip(*sides, strict=True)):
            gains.append(len(stock) / len(ours))
            if len(ours) > 1.1 * len(stock):
                faults.append(f"{cpu} graph {number}: {len(ours)} instructions, for {len(stock)}")
            if count_conversions(ours) > count_conversions(stock):
                faults.append(f"{cpu} graph {number} gains a conversion")
        print(f"{cpu}: {geometric_mean(gains[-options.count:]):.3f}")
    mean = geometric_mean(gains)
    print(f"{len(gains)} graphs take {mean:.3f} times fewer instructions")
    if faults or mean < options.gain:
        sys.exit("\n".join(faults) or f"that is under {options.gain}")


if __name__ == "__main__":
    main()
