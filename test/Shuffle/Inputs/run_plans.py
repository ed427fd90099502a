"""Executes what `hwfacts shuffle --emit=asm` prints for seeded random masks and for patterns."""
import argparse
import random

from support import run
from support.machines import Case, execute, read_cpus
from support.masks import random_masks


def write_masks(mask, lanes):
    return "".join(",".join(map(str, mask[at:at + lanes])) + ";"
                   for at in range(0, len(mask), lanes))


def one_register(rng, lanes, count):
    for _ in range(count):
        mask = random_masks(rng, lanes, rng.choice([1, 2]), 1)
        yield write_masks(mask, lanes).rstrip(";"), mask


def several_registers(rng, lanes, count):
    def split(channels):
        return f"split:{channels}", [lane * channels + channel for channel in range(channels)
                                     for lane in range(lanes)]

    def merge(channels, name=None):
        return name or f"merge:{channels}", [channel * lanes + lane for lane in range(lanes)
                                             for channel in range(channels)]
    patterns = [make(channels) for make in (split, merge) for channels in [*range(2, 9), 16, 32]]
    yield from rng.sample(patterns, min(count, len(patterns)))
    if lanes <= 32:
        yield merge(lanes, "transpose")
    mask = random_masks(rng, lanes, rng.randint(1, 6), rng.randint(1, 4))
    yield write_masks(mask, lanes), mask


def make_case(rng, cpu, title, mask, lanes, size):
    sources = max((index for index in mask if isinstance(index, int)), default=0) // lanes + 1
    data = rng.randbytes(sources * lanes * size)

    def lane(index):
        if isinstance(index, int):
            return data[index * size:][:size]
        return (0 if index in "uz" else int(index, 16)).to_bytes(size, cpu.byte_order)
    by_value = sources <= 2 and len(mask) == lanes and lanes * size in cpu.by_value
    return Case(title, lanes * size if by_value else 0, data,
                b"".join(map(lane, mask)),
                b"".join((b"\0" if index == "u" else b"\xff") * size for index in mask))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records")
    parser.add_argument("cpus", nargs="*", help="default: all")
    parser.add_argument("--masks", type=int, default=10, help="for each vector type")
    parser.add_argument("--patterns", type=int, default=2, help="for each vector type")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    for cpu in read_cpus(options.records):
        if options.cpus and cpu.name not in options.cpus:
            continue
        rng = random.Random(cpu.name + options.seed)
        cases = []
        for width in cpu.widths:
            for element, size in cpu.elements.items():
                lanes = width // size
                for text, mask in [*one_register(rng, lanes, options.masks),
                                   *several_registers(rng, lanes, options.patterns)]:
                    title = f"v{lanes}{element} {text}"
                    cases.append(make_case(rng, cpu, title, mask, lanes, size))
        assembly = run("hwfacts", "shuffle", f"--cpu={cpu.name}", f"--features={cpu.changes}",
                       "--emit=asm", "--batch=-", input="\n".join(case.title for case in cases))
        print(f"{cpu.name}: {len(cases)} plans are right on {execute(cpu, assembly, cases)}")


if __name__ == "__main__":
    main()
