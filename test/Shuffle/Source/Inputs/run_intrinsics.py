"""Compiles each intrinsic of each record against a compiler's own headers, and runs it.

No feature is on but those that a function asks for, which are those of its record.
"""
import argparse
import random
import re

from support import run
from support.machines import execute, read_cpus
from support.sources import Request, compile_to_assembly, get_language, make_case, wrap

CASE = re.compile(r"^// case (\S+) (\d+) v(\d+)i8 (\S+?);? from=(\w+) to=(\w+)$", re.M)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "program", "records", "cpu", "compiler":
        parser.add_argument(name)
    parser.add_argument("--without", help="a feature whose forms are left out")
    options = parser.parse_args()
    cpu = next(cpu for cpu in read_cpus(options.records) if cpu.name == options.cpu)
    source = run(options.program, cpu.isa, get_language(options.compiler),
                 *[f"-{options.without}"] * bool(options.without))
    for feature in cpu.missing:
        source = source.replace(f",{feature}", "")
    rng, requests, cases = random.Random(1), [], []
    for opcode, given, lanes, masks, *places in CASE.findall(source):
        mask = [int(word) if word.isdigit() else word for word in re.split("[,;]", masks)]
        # A step may read memory of which it keeps nothing.
        requests.append(Request("i8", int(lanes), mask, *places, least_sources=int(given) or 4))
        cases.append(make_case(cpu.isa, requests[-1], rng)._replace(title=f"{opcode} {masks}"))
    text = wrap(options.compiler, cpu.isa, requests, source)
    # A RISC-V function cannot ask for features.
    features = cpu.features if cpu.isa == "riscv64" else ()
    execute(cpu, compile_to_assembly(options.compiler, cpu.isa, text, features, level=1), cases)
    print(f"{len(cases)} calls are right; without one:", *re.findall(r"// absent (\S+)", source))


if __name__ == "__main__":
    main()
