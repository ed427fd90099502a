"""Executes functions on whatever has their features: this machine, Bochs, QEMU or Node.js."""
import functools
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from support.commands import read_facts, run

RUNTIME = Path(__file__).resolve().with_name("runtime")
PROBES = RUNTIME.parents[2] / "td/Probe/Probe.td"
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
    emulator: dict  # the record of a ClangEmulator, or None
    by_value: dict  # for each width that C passes by value, its type unless any vector will do
    byte_order: str

    @property
    def changes(self):
        return ",".join(f"-{feature}" for feature in sorted(self.missing))

    @property
    def machine(self):
        if self.emulator:
            return self.emulator["name"]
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


def find_emulator(facts, isa, features):
    """The record that has the most of `features`, or None; and those that it lacks."""
    implies = {feature["name"]: feature["implies"] for feature in isa["features"]}

    def lacks(emulator):
        return features.difference(emulator["features"],
                                   *(implies.get(name, []) for name in emulator["features"]))
    best = min((row for row in facts["emulators"] if row["instruction_set"] == isa["name"]),
               key=lambda row: len(lacks(row)), default=None)
    return best, (lacks(best) if best else frozenset() if host_has(isa["name"], features)
                  else features & NOT_IN_BOCHS)


def read_cpus(records):
    """The CPUs in the file `records`, from the fewest features to the most."""
    facts = read_facts(records, PROBES)
    sizes = {scalar["name"]: scalar["storage_bits"] // 8 for scalar in facts["scalars"]}
    isas = {isa["name"]: isa for isa in facts["instruction_sets"]}
    for cpu in sorted(facts["cpus"], key=lambda cpu: len(cpu["features"])):
        isa, features = isas[cpu["instruction_set"]], frozenset(cpu["features"])
        widths = [each["bits"] // 8 for each in isa["registers"] if features >= {*each["requires"]}]
        emulator, missing = find_emulator(facts, isa, features)
        yield Cpu(cpu["name"], isa["name"], features, widths,
                  {name: sizes[name] for name in isa["elements"]}, missing, emulator,
                  {row["bits"] // 8: row["passed_as"] for row in isa["registers"]
                   if row["passed_by_value"]}, "big" if isa["big_endian"] else "little")


def assembler(isa, features):
    """A command that assembles only what a CPU with these features has."""
    if isa != "x86_64":
        return ["llvm-mc", f"-triple={isa}", "-filetype=obj",
                "-mattr=" + ",".join(f"+{feature}" for feature in features)]
    names = [re.sub("avx512(vbmi2|bf16|fp16)", r"avx512_\1", feature) for feature in features]
    return ["as", "-march=" + "+".join(["generic64", *sorted(names)])]


def write_table(cases, scratch):
    """C that defines what check.c reads."""
    pool, offsets = bytearray(), {}

    def add(data, alignment):
        if offsets.get(data, 1) % alignment:
            pool.extend(bytes(-len(pool) % alignment))
            offsets[data] = len(pool)
            pool.extend(data)
        return offsets[data] // 8
    rows = [(add(case.sources.ljust(2 * case.register_bytes), 64), add(case.results, 8),
             add(case.care, 8), len(case.results) // 8, case.register_bytes) for case in cases]
    # A register that is loaded whole may be longer than its vector.
    (scratch / "pool").write_bytes(pool + bytes(256))
    names = [f"shuffle_{number}" for number in range(len(cases))]
    return "\n".join([
        "struct Case { unsigned Sources, Results, Care; unsigned short Words, Bytes; };",
        '_Alignas(64) const unsigned char Pool[] = {\n#embed "pool"\n};',
        f"const unsigned NumCases = {len(cases)};",
        "const struct Case Cases[] = {", *("{%d, %d, %d, %d, %d}," % row for row in rows), "};",
        # WebAssembly's linker compares signatures.
        "typedef char Vector __attribute__((vector_size(16)));",
        *(f"Vector {name}(Vector, Vector);" if case.register_bytes
          else f"void {name}(const void *, void *);" for name, case in zip(names, cases)),
        "void *const Functions[] = {", ", ".join(names), "};\n"])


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


def run_linked(cpu, scratch):
    """On this machine, in Bochs, or in QEMU for AArch64."""
    machine = cpu.machine
    run(*assembler(cpu.isa, cpu.features - cpu.missing), "cases.s", "-o", "cases.o", cwd=scratch)
    start = "bochs.s" if machine == "Bochs" else f"linux-{cpu.isa}.s"
    run("clang", f"--target={cpu.isa}-linux-gnu", "-O1", "-ffreestanding", "-fno-pic", "-w", "-c",
        RUNTIME / "check.c", "table.c", RUNTIME / start, cwd=scratch)
    linker = ["ld", "-T", RUNTIME / "bochs.ld"] if machine == "Bochs" else ["ld.lld"]
    run(*linker, Path(start).with_suffix(".o"), "check.o", "table.o", "cases.o", "-o", "program",
        cwd=scratch)
    emulator = [f"qemu-{cpu.isa}"] if machine == "QEMU" else []
    yield run_in_bochs(scratch) if machine == "Bochs" else run(*emulator, "./program", cwd=scratch)


def run_emulated(cpu, scratch):
    """As the record of an emulator says, once for each of its variants."""
    (scratch / "start.c").write_text("void run(void);\n" + cpu.emulator["start"])
    types = [f"-DVECTOR={name}" for name in set(cpu.by_value.values()) if name]
    run("clang", *cpu.emulator["flags"], *types, "-Dcheck=run", "-O1", "-ffreestanding", "-fno-pic",
        "-w", "-nostdlib", "-static", "-fuse-ld=lld", "-Wl,-e,_start", RUNTIME / "check.c",
        "table.c", "start.c", "cases.s", "-o", "program", cwd=scratch)
    for variant in cpu.emulator["variants"] or [""]:
        yield run(*(word.replace("<variant>", variant).replace("<image>", "./program")
                    for word in cpu.emulator["command"]), cwd=scratch)


def execute(cpu, assembly, cases):
    """Ends the test unless each function does as its case says. Returns what ran them."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "cases.s").write_text(assembly)
        (scratch / "table.c").write_text(write_table(cases, scratch))
        outputs = list((run_emulated if cpu.emulator else run_linked)(cpu, scratch))
    for output in outputs:
        if "checked" not in output:
            sys.exit(f"{cpu}: the program faulted on {cpu.machine}:\n{output[-2000:]}")
        if wrong := [int(number) for number in re.findall(r"wrong (\d+)", output)]:
            kinds = {cases[number].title.split(" with ")[0]: cases[number].title
                     for number in wrong}
            first = re.search(rf"^shuffle_{wrong[0]}:.*?(\.size|end_function)", assembly,
                              re.M | re.S)[0]
            sys.exit("\n".join([f"{cpu}: {len(wrong)} wrong results on {cpu.machine}:",
                                *list(kinds.values())[:20], first[:4000]]))
    return cpu.machine


def read_cases(assembly):
    """The cases that shuffle-cases printed among its functions."""
    return [Case(title, int(size) if kind == "registers" else 0, *map(bytes.fromhex, data))
            for size, kind, *data, title
            in re.findall(r"^\S+ case (\d+) (\w+) (\w+) (\w+) (\w+) (.*)", assembly, re.M)]
