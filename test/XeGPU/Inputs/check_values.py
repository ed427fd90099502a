"""Lowers kernels, runs them on the CPU once for each lane, and checks what they leave in memory."""
import argparse
import random
from pathlib import Path

from kernels import make_kernels
from support import run
from support.gpu.emulator import TO_SPIRV, Emulator


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for kernels.mlir and what is built from it")
    parser.add_argument("--target", default="bmg")
    parser.add_argument("--lanes", type=int, default=16)
    parser.add_argument("--no-blocks", action="store_true", help="the target has no 2D blocks")
    parser.add_argument("--plugin", help="use mlir-opt with this plugin")
    parser.add_argument("--assign", action="store_true", help="write the layouts down first")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=30)
    options = parser.parse_args()

    kernels = list(make_kernels(random.Random(options.seed), options.count, options.lanes,
                                not options.no_blocks))
    source = "\n".join(["gpu.module @kernels {", *(each.text() for each in kernels), "}"])
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / "kernels.mlir").write_text(source)
    passes = ",".join(f"hwfacts-xegpu-{name}{{target={options.target}}}"
                      for name in ["assign-layouts"] * options.assign + ["to-xevm", "verify"])
    tool = ["mlir-opt", f"--load-pass-plugin={options.plugin}"] if options.plugin else [
        "hwfacts-opt"]
    lowered = run(*tool, f"--pass-pipeline=builtin.module({passes})", input=source)
    Emulator(lowered, TO_SPIRV, options.folder).judge(kernels, options.lanes)


if __name__ == "__main__":
    main()
