"""Distributes a product of each type for each GPU, and has upstream compile it for that GPU.

Prints the matrix instructions that come out. SPIR-V must pass spirv-val.
"""
import argparse
import random
import re

from support import run
from support.gpu.targets import compile_lanes
from vector_kernel import SHARED, VectorKernel
from vector_kernels import gemm, keep, tile

INSTRUCTION = re.compile(r"mma\.sync\.aligned\S+|v_(?:mfma|wmma)\w+|intel_sub_group_\w+_mad_k\d+")


def make_product(element, result):
    kernel = VectorKernel(f"{element}_{result}", random.Random(0))
    if element.startswith("f8"):
        a, b = (tile(kernel, (32, 128), element) for _ in range(2))
        keep(kernel, kernel.contract("mk,nk->mn", a, b, tile(kernel, (32, 32), result)))
    else:
        gemm(kernel, element, result, (16, 16, 32), "mk,nk->mn", SHARED * (element == "f16"))
    return kernel.text()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target")
    parser.add_argument("types", nargs="+", help="each as f16:f32")
    parser.add_argument("--options", default="", help="of the pass")
    options = parser.parse_args()
    kernels = "\n".join(make_product(*types.split(":")) for types in options.types)
    target = f"target={options.target}"
    lanes = run("hwfacts-opt", f"--hwfacts-gpu-distribute={target} {options.options}",
                f"--hwfacts-gpu-verify={target}", input=f"gpu.module @m {{\n{kernels}\n}}")
    found = INSTRUCTION.findall(compile_lanes(lanes, options.target))
    print(f"{options.target}:", *dict.fromkeys(found))


if __name__ == "__main__":
    main()
