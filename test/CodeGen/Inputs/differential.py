"""Compiles seeded random shuffle graphs with the plugin and without, and executes them."""
import argparse
import collections
import random
import re
import sys
import tempfile

from graphs import BUFFER_BYTES, make_graph
from support import run
from support.machines import Case, execute, read_cpus

# Features that LLVM would use, and that no record lists for the assembler or the emulator.
UNLISTED = {"x86_64": "-sse4a,-gfni,-bmi,-bmi2,-movbe", "aarch64": "-sve,-bf16,-sha3"}
# LLVM moves some bf16 elements as floats, which this turns back without changing a bit.
LIBRARY = {"x86_64": "__truncsfbf2: psrld $16, %xmm0\nret\n",
           "aarch64": "__truncsfbf2: ushr v0.2s, v0.2s, #16\nret\n"}


def make_case(rng, graph, title):
    data = rng.randbytes(BUFFER_BYTES)
    stored = graph.run(data)
    return Case(title, 0, data, bytes(byte or 0 for byte in stored),
                bytes(0 if byte is None else 255 for byte in stored))


def compile_graphs(graphs, first, cpu, flags):
    """The assembly, with functions numbered from `first`, and how many changes of each kind."""
    ir = "".join(graph.text(first + number) for number, graph in enumerate(graphs))
    with tempfile.NamedTemporaryFile("r") as remarks:
        assembly = run("llc", f"-mtriple={cpu.isa}-linux-gnu", f"-mcpu={cpu.name}",
                       f"-mattr={cpu.changes},{UNLISTED[cpu.isa]}",
                       "-verify-machineinstrs", f"-pass-remarks-output={remarks.name}",
                       "-pass-remarks-filter=hwfacts", *flags, input=ir, timeout=60)
        changes = collections.Counter(re.findall(r"!Passed\n.*\nName: +(\w+)", remarks.read()))
    # Bochs 2.7 scales the short displacement of an EVEX vpinsrb wrongly.
    return assembly.replace(".L", f".L{first}_").replace("vpinsrb", "{disp32} vpinsrb"), changes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records")
    parser.add_argument("plugin")
    parser.add_argument("cpus", nargs="+")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=30, help="graphs for each CPU")
    parser.add_argument("--print-ir", type=int, metavar="N", help="print graph N and stop")
    options = parser.parse_args()
    load = f"-load={options.plugin}"
    builds = {"stock": [], "plugin": [load, "-relocation-model=pic"],
              "stress": [load, "-hwfacts-stress"]}

    cpus = {cpu.name: cpu for cpu in read_cpus(options.records)}
    for cpu in map(cpus.get, options.cpus):
        rng = random.Random(options.seed + cpu.name)
        graphs = [make_graph(rng, max(cpu.widths)) for _ in range(options.count)]
        for graph in graphs[::2]:
            graph.add_disguised_moves()
        if options.print_ir is not None:
            return print(graphs[options.print_ir].text(0))
        expected = [make_case(rng, graph, f"graph {number}") for number, graph in enumerate(graphs)]
        assembly, cases = LIBRARY[cpu.isa], []
        for build, flags in builds.items():
            text, changes = compile_graphs(graphs, len(cases), cpu, flags)
            if flags and not (changes["Group"] and changes["Chain"]):
                sys.exit(f"{cpu}: the {build} build changed too little to test: {changes}")
            assembly += text
            cases += [case._replace(title=f"{build} {case.title}") for case in expected]
        print(f"{cpu.name}: {options.count} graphs are right on {execute(cpu, assembly, cases)}")


if __name__ == "__main__":
    main()
