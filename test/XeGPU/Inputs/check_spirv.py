"""Lowers kernels, takes them on to SPIR-V with upstream's pipeline, and has spirv-val judge it."""
import argparse
import random

from kernels import make_kernels
from support import run
from support.gpu.targets import compile_lanes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=0, help="of random kernels")
    options = parser.parse_args()
    for kernel in make_kernels(random.Random(options.seed), options.count, 16, True):
        print(kernel.name, flush=True)
        compile_lanes(run("hwfacts-opt", "--hwfacts-xegpu-to-xevm=target=bmg",
                          input=f"gpu.module @m {{\n{kernel.text()}\n}}"), "bmg")


if __name__ == "__main__":
    main()
