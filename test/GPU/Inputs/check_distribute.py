"""Distributes kernels, runs them on the CPU for each lane, and checks the memory."""
import argparse
import random
import re
from pathlib import Path

from instructions import Instructions
from support import run
from support.gpu.emulator import TO_SPIRV, Emulator
from support.gpu.targets import TO_CF, to_llvm
from vector_kernel import VectorKernel
from vector_kernels import make_kernels


def choose_passes(target):
    if target == "none":
        return f"convert-vector-to-scf,{TO_CF},convert-to-llvm"
    return to_llvm(target) if target.startswith(("gfx", "sm_")) else TO_SPIRV


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for kernels.mlir and what is built from it")
    parser.add_argument("target", help="a GPU, or 'none' to run the kernels as they are")
    parser.add_argument("lanes", type=int)
    parser.add_argument("--options", default="", help="of the pass")
    parser.add_argument("--tables", default=Path(__file__).with_name("fragments.jsonl.xz"))
    parser.add_argument("--tables-of", help="the chip in the tables, if it is not the target")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=6, help="of random kernels")
    parser.add_argument("--only", default="", help="a pattern for the names of the kernels")
    options = parser.parse_args()

    VectorKernel.extends_operands = options.target == "none"
    kernels = [kernel for kernel in make_kernels(random.Random(options.seed), options.count)
               if re.search(options.only, kernel.name)]
    code = "\n".join(["gpu.module @kernels {", *(kernel.text() for kernel in kernels), "}"])
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / "kernels.mlir").write_text(code)
    if options.target == "none":
        code = code.replace("gpu.func", "func.func").replace("gpu.return", "return")
        code = code.replace(" kernel {", " {")
    else:
        code = run("hwfacts-opt", f"--hwfacts-gpu-distribute=target={options.target} "
                   f"subgroup-size={options.lanes} {options.options}", input=code)
        assert "vector.contract" not in code and "vector.transfer" not in code
    model = Instructions(options.tables, options.tables_of or options.target, options.lanes)
    emulator = Emulator(code, choose_passes(options.target), options.folder)
    emulator.judge(kernels, options.lanes, model)


if __name__ == "__main__":
    main()
