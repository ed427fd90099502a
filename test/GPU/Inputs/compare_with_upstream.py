"""Counts the memory instructions in the PTX of seeded products on sm_80, from our pass and from
convert-vector-to-gpu. That takes only tiles of one instruction, so our unrolling goes first.
"""
import argparse
import random
import re

from support import run
from support.gpu.targets import compile_lanes
from vector_kernel import VectorKernel
from vector_kernels import gemm

ACCESS = re.compile(r"^\s*(?:ldmatrix|(?:ld|st)\.(?!param))", re.M)
SHARED = ", #gpu.address_space<workgroup>"
# The types, and the shape of their instruction.
FORMS = [("f16", "f32", (16, 8, 16)), ("f16", "f16", (16, 8, 16)), ("i8", "i32", (16, 8, 32)),
         ("f64", "f64", (8, 8, 4))]


def make_kernel(rng, name):
    element, result, shape = rng.choice(FORMS)
    kernel = VectorKernel(name, rng)
    gemm(kernel, element, result, [size * rng.choice((1, 2)) for size in shape],
         rng.choice(("mk,nk->mn", "mk,kn->mn")), rng.choice((SHARED, SHARED, "")), (128, 128, 128))
    return kernel.text()


def count_accesses(code):
    """For each kernel that has its matrix instructions."""
    entries = re.split(r"\.entry (\w+)", compile_lanes(code.replace(SHARED, ", 3"), "sm_80"))
    return {name: len(ACCESS.findall(body)) for name, body in zip(entries[1::2], entries[2::2])
            if "mma.sync" in body}


def compare(rng, count):
    """Our counts and upstream's, for the kernels that upstream lowers."""
    kernels = "\n".join(make_kernel(rng, f"k{number}") for number in range(count))
    code = f"gpu.module @m {{\n{kernels}\n}}"
    ours = count_accesses(run("hwfacts-opt", "--hwfacts-gpu-distribute=target=sm_80", input=code))
    assert len(ours) == count
    converted = run("hwfacts-opt", "--hwfacts-gpu-unroll=target=sm_80",
                    "--convert-vector-to-gpu=use-nvgpu", "--canonicalize", input=code)
    left = r"^    gpu.func(?:(?!gpu.return).)*vector.(contract|transfer).*?^    }"
    theirs = count_accesses(re.sub(left, "", converted, flags=re.M | re.S))
    return {name: (ours[name], theirs[name]) for name in theirs}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=16)
    options = parser.parse_args()
    counts = compare(random.Random(options.seed), options.count)
    ours, theirs = map(sum, zip(*counts.values()))
    print(f"{len(counts)} kernels; {ours} accesses against {theirs}; more in:",
          [name for name, (our, their) in counts.items() if our > their])


if __name__ == "__main__":
    main()
