"""Compares the fragments and the registers of AMD's chips with what LLVM selects and assembles.

The facts come as JSON on standard input.
"""
import itertools
import json
import re
import sys

from support import attempt, run

OPERANDS = {
    "amdgpu.wmma": "%a * %b + %c : {a}, {b}, {c}",
    "amdgpu.mfma": "%a * %b + %c {{{flags}}} blgp = none : {a}, {b}, {c}",
    "amdgpu.sparse_mfma": "%a * %b + %c sparse(%i : {index}) : {a}, {b}, {c}",
    "amdgpu.scaled_mfma": "(%s[0] * %a) * (%s[0] * %b) + %c : f8E8M0FNU, {a}, f8E8M0FNU, {b}, {c}",
}


def amdgpu_function(row, inputs, sums, fragments, lanes):
    """A function with the form's op, whose operands are as long as its fragments say."""
    [m], [n], k = row["m"], row["n"], row["k"]

    def vector(operand, element, elements):
        width = 32 if element == "tf32" else int(re.search(r"\d+", element)[0])
        count = elements // lanes
        if "fragments" in row:
            [count] = [held["slots"] * held["slot_bits"] // width
                       for held in map(fragments.__getitem__, row["fragments"][operand])
                       if (held["lanes"], held["element_bits"]) == (lanes, width)]
        element = element.replace("tf32", "f32")
        return f"vector<{count}x{element}>" if count > 1 else element
    a, b, c = vector("a", inputs, m * k // 2), vector("b", inputs, k * n), vector("c", sums, m * n)
    index = "vector<4xi8>" if "16" in inputs else "vector<2xi16>"
    flags = f"blocks = {row['blocks']} : i32" + ", reducePrecision" * (inputs == "tf32")
    operands = OPERANDS[row["op"]].format(a=a, b=b, c=c, flags=flags, index=index)
    return f"""func.func @{row["op"]}_{m}_{k}_{row["blocks"]}_{inputs}_{sums}(
          %a: {a}, %b: {b}, %c: {c}, %i: {index}, %s: f8E8M0FNU) -> {c} {{
        %sum = {row["op"]} {m}x{n}x{k} {operands}
        return %sum : {c} }}\n"""


def amdgpu_functions(gpu, fragments, lanes):
    for row in gpu["matrices"]:
        for a, c in itertools.product(row["inputs"], row["accumulators"]):
            # MLIR 22 gives these two intrinsics operands of the wrong type.
            is_mislowered = (gpu["name"], row["instruction"], a, row["m"][0] * row["k"]) == (
                "gfx950", "smfmac", "bf16", 512)
            if row["op"] and not is_mislowered:
                yield amdgpu_function(row, a, c, fragments, lanes)


def assemble(chip, text):
    """The assembler's errors."""
    return attempt("llvm-mc", "-triple=amdgcn", f"-mcpu={chip}", input=text).stderr


def check_amd(gpu, fragments):
    chip, sizes = gpu["name"], gpu["subgroup_sizes"]["values"]
    for lanes in sizes:
        functions = list(amdgpu_functions(gpu, fragments, lanes))
        module = run("hwfacts-opt", f"--hwfacts-gpu-verify=target={chip} subgroup-size={lanes}",
                     f"--convert-amdgpu-to-rocdl=chipset={chip}", "--convert-to-llvm",
                     "--reconcile-unrealized-casts", input="".join(functions))
        assembly = run("llc", "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={chip}",
                       f"-mattr=+wavefrontsize{lanes}",
                       input=run("mlir-translate", "--mlir-to-llvmir", input=module))
        yield "selected forms", len(functions), len(
            re.findall(r"\tv_(?:mfma|smfmac|wmma)", assembly))

    last_registers = "v_mov_b32 v255, 0", "v_accvgpr_read_b32 v0, a255"
    yield "registers", gpu["max_registers_per_lane"]["value"], sum(
        256 for line in last_registers if not assemble(chip, line))
    yield "register 256", True, bool(assemble(chip, "v_mov_b32 v256, 0"))


def main():
    facts = json.load(sys.stdin)
    for gpu in facts["gpus"]:
        if gpu["name"].startswith("gfx"):
            checks = check_amd(gpu, facts["fragments"])
            faults = [f"{what}: the record has {ours}, LLVM {theirs}"
                      for what, ours, theirs in checks if ours != theirs]
            print(f"{gpu['name']}: {'; '.join(faults) or 'agrees'}")


if __name__ == "__main__":
    main()
