"""Compiles a C program with the plugin and at -O0, runs both, and compares what they print."""
import argparse
import platform
import random
import re
import sys
import tempfile
from pathlib import Path

from support.commands import attempt, check, run
from support.machines import RUNTIME

SECONDS_TO_COMPILE = 120


def build(source, flags):
    """The program, and how many changes the plugin made to it."""
    program = source.with_suffix("")
    done = check(attempt(
        "clang", "-w", "-fno-strict-aliasing", "-ffreestanding", "-nostdlib", "-static",
        "-fuse-ld=lld", "-Rpass=hwfacts", "-I", RUNTIME, *flags, source, "-o", program,
        timeout=SECONDS_TO_COMPILE))
    return program, done.stderr.count("remark:")


def runs_here(flags):
    def features(*words):
        macros = run("clang", *words, "-dM", "-E", "-xc", "-")
        return set(re.findall(r"__(?:AVX|SS+E)\w*", macros))
    return features(*flags) <= features("-march=native")


def main(make_program):
    """`make_program(rng, count)` gives C that prints one word for each of `count` kernels."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin")
    parser.add_argument("--flags", action="append", required=True, help="those of one build")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=24, help="functions for each build")
    parser.add_argument("--print", action="store_true", help="print the first program and stop")
    options = parser.parse_args()

    for text in options.flags:
        program = make_program(random.Random(options.seed + text), options.count)
        if options.print:
            return print(program)
        flags = text.split()
        target = [flag for flag in flags if re.match("-m(?!llvm)|--target", flag)]
        foreign = re.findall(r"--target=(\w+)", text)
        emulator = [f"qemu-{isa}" for isa in foreign if isa != platform.machine()]
        can_run = emulator or runs_here(target)
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "program.c"
            source.write_text(program)
            outputs = []
            for side in (target, [*flags, f"-fpass-plugin={options.plugin}"]):
                built, changes = build(source, side)
                outputs.append(run(*emulator, built).split() if can_run else [])
        if not changes:
            sys.exit(f"{text}: the plugin changed nothing")
        if wrong := [number for number, (expected, got) in enumerate(zip(*outputs, strict=True))
                     if expected != got]:
            sys.exit(f"{text}: these kernels differ from -O0: {wrong}")
        print(f"{text}: {len(outputs[0])} kernels are right" if can_run else
              f"{text}: compiled in time, for features that this machine lacks")
