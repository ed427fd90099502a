"""Executes functions on whatever has their features: this machine, Bochs or QEMU."""
import functools
import os
import platform
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from support.commands import read_facts, run

RUNTIME = Path(__file__).resolve().with_name("runtime")
NOT_IN_BOCHS = {"avx512bf16", "avx512fp16"}
BOCHS_SETTINGS = """\
cpu: model=tigerlake, reset_on_triple_fault=0
megs: 128
romimage: file=$BXSHARE/BIOS-bochs-latest, options=fastboot
ata0-master: type=disk, path=program, cylinders={cylinders}, heads=16, spt=32
boot: disk
display_library: term
port_e9_hack: enabled=1
sound: driver=dummy
speaker: enabled=0
log: bochs.log
panic: action=fatal
"""


class Cpu(NamedTuple):
    name: str
    isa: str
    features: frozenset
    widths: list  # in bytes
    elements: dict  # bytes by name
    missing: frozenset  # the features of its record that nothing here can execute

    @property
    def changes(self):
        return ",".join(f"-{feature}" for feature in sorted(self.missing))

    @property
    def machine(self):
        return ("the host" if host_has(self.isa, self.features - self.missing)
                else "Bochs" if self.isa == "x86_64" else "QEMU")

    def __str__(self):
        return f"{self.name},{self.changes}" if self.missing else self.name


class Case(NamedTuple):
    """What the function shuffle_N must do, where N is the place of the case in its list."""
    title: str
    register_bytes: int  # 0 if it takes pointers
    sources: bytes
    results: bytes
    care: bytes


@functools.cache
def host_features():
    flags = set(Path("/proc/cpuinfo").read_text().replace("_", "").split())
    return flags | ({"sse3"} if "pni" in flags else set())


def host_has(isa, features):
    return isa == platform.machine() and {f.replace(".", "") for f in features} <= host_features()


def read_cpus(records):
    """The CPUs in the file `records`, from the fewest features to the most."""
    facts = read_facts(records)
    sizes = {scalar["name"]: scalar["storage_bits"] // 8 for scalar in facts["scalars"]}
    isas = {isa["name"]: isa for isa in facts["instruction_sets"]}
    for cpu in sorted(facts["cpus"], key=lambda cpu: len(cpu["features"])):
        isa, features = isas[cpu["instruction_set"]], frozenset(cpu["features"])
        widths = [each["bits"] // 8 for each in isa["registers"] if features >= {*each["requires"]}]
        yield Cpu(cpu["name"], isa["name"], features, widths,
                  {name: sizes[name] for name in isa["elements"]},
                  frozenset() if host_has(isa["name"], features) else features & NOT_IN_BOCHS)


def assembler(isa, features):
    """A command that assembles only what a CPU with these features has."""
    if isa != "x86_64":
        return ["llvm-mc", f"-triple={isa}", "-filetype=obj",
                "-mattr=" + ",".join(f"+{feature}" for feature in features)]
    names = [re.sub("avx512(vbmi2|bf16|fp16)", r"avx512_\1", feature) for feature in features]
    return ["as", "-march=" + "+".join(["generic64", *sorted(names)])]


def write_table(cases, scratch):
    """The symbols that check.c reads."""
    pool, offsets, rows = bytearray(), {}, bytearray()

    def add(data, alignment):
        if offsets.get(data, 1) % alignment:
            pool.extend(bytes(-len(pool) % alignment))
            offsets[data] = len(pool)
            pool.extend(data)
        return offsets[data] // 8
    for case in cases:
        rows += struct.pack("<3I2H", add(case.sources.ljust(2 * case.register_bytes), 64),
                            add(case.results, 8), add(case.care, 8), len(case.results) // 8,
                            case.register_bytes)
    (scratch / "pool").write_bytes(pool)
    (scratch / "rows").write_bytes(rows)
    return "\n".join([
        "\n.data\n.globl NumCases, Cases, Functions, Pool\n.p2align 6",
        'Pool: .incbin "pool"\nCases: .incbin "rows"\nFunctions:',
        *(f".quad shuffle_{number}" for number in range(len(cases))),
        f"NumCases: .long {len(cases)}\n"])


def run_in_bochs(scratch):
    cylinder = 16 * 32 * 512
    cylinders = (scratch / "program").stat().st_size // cylinder + 2
    os.truncate(scratch / "program", cylinders * cylinder)
    (scratch / "settings").write_text(BOCHS_SETTINGS.format(cylinders=cylinders))
    (scratch / "debugger").write_text("continue\n")
    # It ends with an error even when it is asked to.
    done = subprocess.run(["bochs", "-q", "-f", "settings", "-rc", "debugger"], cwd=scratch,
                          env=os.environ | {"TERM": "dumb"}, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
    return done.stdout.decode(errors="replace")


def execute(cpu, assembly, cases):
    """Ends the test unless each function does as its case says. Returns what ran them."""
    features, machine = cpu.features - cpu.missing, cpu.machine
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "cases.s").write_text(assembly + write_table(cases, scratch))
        run(*assembler(cpu.isa, features), "cases.s", "-o", "cases.o", cwd=scratch)
        start = "bochs.s" if machine == "Bochs" else f"linux-{cpu.isa}.s"
        run("clang", f"--target={cpu.isa}-linux-gnu", "-O1", "-ffreestanding", "-fno-pic", "-c",
            RUNTIME / "check.c", RUNTIME / start, cwd=scratch)
        linker = ["ld", "-T", RUNTIME / "bochs.ld"] if machine == "Bochs" else ["ld.lld"]
        run(*linker, Path(start).with_suffix(".o"), "check.o", "cases.o", "-o", "program",
            cwd=scratch)
        emulator = [f"qemu-{cpu.isa}"] if machine == "QEMU" else []
        output = (run_in_bochs(scratch) if machine == "Bochs"
                  else run(*emulator, "./program", cwd=scratch))
    if "checked" not in output:
        sys.exit(f"{cpu}: the program faulted on {machine}:\n{output[-2000:]}")
    if wrong := [int(number) for number in re.findall(r"wrong (\d+)", output)]:
        kinds = {cases[number].title.split(" with ")[0]: cases[number].title for number in wrong}
        first = re.search(rf"^shuffle_{wrong[0]}:.*?\.size", assembly, re.M | re.S)[0]
        sys.exit("\n".join([f"{cpu}: {len(wrong)} wrong results on {machine}:",
                            *list(kinds.values())[:20], first[:4000]]))
    return machine


def read_cases(assembly):
    """The cases that shuffle-cases printed among its functions."""
    return [Case(title, int(size) if kind == "registers" else 0, *map(bytes.fromhex, data))
            for size, kind, *data, title
            in re.findall(r"^\S+ case (\d+) (\w+) (\w+) (\w+) (\w+) (.*)", assembly, re.M)]
