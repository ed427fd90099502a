"""Compiles and runs the C and the Rust for seeded masks and patterns, of every type and place."""
import argparse
import itertools
import random

from support import run
from support.machines import execute, read_cpus
from support.masks import random_masks
from support.sources import (TOOLCHAINS, Request, compile_to_assembly, emit, get_command,
                             get_language, list_compilers, make_case, make_pattern, wrap)

PLACES = ["registers", "array", "pointers", "rows"]
MOST_BYTES = 2048  # of results, in check.c


def list_types(cpu, rng):
    """Each element at each width, and as a narrower vector."""
    for name, size in cpu.elements.items():
        narrow = [count for count in (4, 8, 8, 12, 24) if count < cpu.widths[-1]
                  and count % size == 0]
        for width in [*cpu.widths, rng.choice(narrow)]:
            yield name.replace("i", rng.choice("iu")), width // size


def make_requests(cpu, rng, count):
    """`count` of each kind for each type. The places take turns."""
    places = itertools.cycle([*itertools.product(PLACES, PLACES), *[("registers",) * 2] * 3])
    for (element, lanes), _ in itertools.product(list(list_types(cpu, rng)), range(count)):
        yield Request(element, lanes, random_masks(rng, lanes, rng.choice([1, 2]), 1))
        mask = random_masks(rng, lanes, rng.randint(1, 4), rng.randint(1, 3))
        yield Request(element, lanes, mask, *next(places))
        for name in "split", "merge":
            channels = rng.choice([2, 3, 3, 4, 4, 5, 8])
            yield make_pattern(element, lanes, name, channels, *next(places))
        if lanes <= rng.choice([8, 8, 16]):
            yield make_pattern(element, lanes, "transpose", lanes, *next(places))
    element, size = next(iter(cpu.elements.items()))
    lanes = cpu.widths[0] // size
    for name in "split", "merge":
        yield make_pattern(element, lanes, name, 3, "array", "array")
    for mask in ["u"] * lanes, ["z"] * lanes, [*range(lanes, 2 * lanes)], ["u", "0x7f"] * lanes:
        for pair in ("registers",) * 2, next(places), next(places):
            yield Request(element, lanes, mask, *pair)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records")
    parser.add_argument("cpus", nargs="+")
    parser.add_argument("--count", type=int, default=1)
    parser.add_argument("--level", type=int, default=2, help="of optimization")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    cpus = {cpu.name: cpu for cpu in read_cpus(options.records)}
    for cpu in map(cpus.__getitem__, options.cpus):
        rng, features = random.Random(cpu.name + options.seed), cpu.features - cpu.missing
        pairs = [(request, make_case(cpu.isa, request, rng))
                 for request in make_requests(cpu, rng, options.count)]
        requests, cases = zip(*(pair for pair in pairs if len(pair[1].results) <= MOST_BYTES))
        for compiler in list_compilers(cpu.isa):
            source = emit(get_language(compiler), cpu.name, requests, f"--features={cpu.changes}",
                          *["--in-loop"] * rng.randrange(2))
            text = wrap(compiler, cpu.isa, requests, source)
            execute(cpu, compile_to_assembly(compiler, cpu.isa, text, features,
                                             level=options.level), cases)
            if compiler == "clang" or (compiler, TOOLCHAINS[cpu.isa].gcc) == ("gcc", "gcc"):
                # A RISC-V function cannot ask for features.
                needed = features if cpu.isa == "riscv64" else ()
                run(*get_command(compiler, cpu.isa, needed), "-xc++", "-std=c++11",
                    "-fsyntax-only", "-", input=source)
            print(f"{cpu.name}: {len(cases)} functions are right under {compiler}", flush=True)


if __name__ == "__main__":
    main()
