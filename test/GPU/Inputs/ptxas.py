"""Compares the records of NVIDIA's chips with what ptxas assembles.

It was given every form that one could spell, and must have taken exactly those that are recorded.
Debian has no ptxas, so its answers are saved in ptxas.jsonl. The facts come as JSON on standard
input.
"""
import argparse
import bisect
import itertools
import json
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from support import attempt, run

ANSWERS = Path(__file__).with_suffix(".jsonl")

# The PTX name and the bits of each type.
TYPES = {"i1": ("b1", 1), "i4": ("s4", 4), "i8": ("s8", 8), "i32": ("s32", 32),
         "f4E2M1FN": ("e2m1", 4), "f6E2M3FN": ("e2m3", 6), "f6E3M2FN": ("e3m2", 6),
         "f8E4M3FN": ("e4m3", 8), "f8E5M2": ("e5m2", 8), "f16": ("f16", 16), "bf16": ("bf16", 16),
         "tf32": ("tf32", 32), "f32": ("f32", 32), "f64": ("f64", 64)}
NARROW_FLOATS = [name for name, (spelling, _) in TYPES.items() if spelling.startswith("e")]
PAIRS = [("i1", "i32"), ("i4", "i32"), ("i8", "i32"), ("bf16", "f32"), ("tf32", "f32"),
         ("f64", "f64"), *itertools.product([*NARROW_FLOATS, "f16"], ("f16", "f32"))]
DEPTHS = (4, 8, 16, 32, 64, 128, 256)
WMMA_SHAPES = [(16, 16, 8), (16, 16, 16), (32, 8, 16), (8, 32, 16), (8, 8, 4), (8, 8, 32),
               (8, 8, 128)]
SCALES = {"f8E8M0FNU": "ue8m0", "f8E4M3FN": "ue4m3"}
STATIC_SHARED = "bytes of static shared memory"


class Form(NamedTuple):
    name: str
    m: int
    n: int
    k: int
    a: str
    c: str
    scale: str | None = None
    scales: int | None = None


def registers(bits, lanes, element):
    prefix, width = {"f64": ("%d", 64), "f32": ("%f", 32)}.get(element, ("%r", 32))
    return "{" + ", ".join([f"{prefix}0"] * max(bits // lanes // width, 1)) + "}"


def spell_mma(form):
    """Each way to write the form, with the bits that an element of A takes there."""
    (a, width), (c, sum_width) = TYPES[form.a], TYPES[form.c]
    sparse, lanes = ".sp" in form.name, 8 if form[1:5] == (8, 8, 4, "f16") else 32
    kinds = {"": width} if not form.scale else {".kind::mxf4nvf4": width} if width == 4 else {}
    if a[0] == "e":
        kinds[".kind::mxf8f6f4" if form.scale else ".kind::f8f6f4"] = 8
    for kind, bits in kinds.items():
        sums = registers(form.m * form.n * sum_width, lanes, form.c)
        operands = [sums, registers(form.m * form.k * bits >> sparse, lanes, form.a),
                    registers(form.n * form.k * bits, lanes, form.a), sums, *["%r0, 0"] * sparse,
                    *["%r0, {0, 0}"] * 2 * bool(form.scale)]
        scaling = f".block_scale.scale_vec::{form.scales}X" if form.scale else ""
        suffix = ".xor.popc" if a == "b1" else f".{SCALES[form.scale]}" if form.scale else ""
        yield (f"mma{'.sp::ordered_metadata' * sparse}.sync.aligned.m{form.m}n{form.n}k{form.k}"
               f".row.col{kind}{scaling}.{c}.{a}.{a}.{c}{suffix} {', '.join(operands)};")


def spell_wmma(form):
    (a, width), (c, sum_width) = TYPES[form.a], TYPES[form.c]
    sums = registers(form.m * form.n * sum_width, 32, form.c)
    # A fragment of f16 has eight registers in every shape.
    inputs = [registers((512 if a == "f16" else side * form.k) * width, 32, form.a)
              for side in form[1:3]]
    yield (f"wmma.mma{'.xor.popc' * (a == 'b1')}.sync.aligned.row.col.m{form.m}n{form.n}k{form.k}"
           f".{c}{f'.{a}.{a}' * (a != 'f16')}.{c} {sums}, {inputs[0]}, {inputs[1]}, {sums};")


def spell_wgmma(form):
    a, (c, sum_width) = TYPES[form.a][0], TYPES[form.c]
    sparse = ".sp" in form.name
    options = "" if c == "s32" else ", 1, 1, 0, 0" if "f16" in a else ", 1, 1"
    yield (f"wgmma.mma_async{'.sp' * sparse}.sync.aligned.m{form.m}n{form.n}k{form.k}.{c}.{a}.{a}"
           f"{'.and.popc' * (a == 'b1')} {registers(form.m * form.n * sum_width, 128, form.c)}, "
           f"%l0, %l0, {'%r0, 0, ' * sparse}1{options};")


def guess_products():
    for (a, c), k in itertools.product(PAIRS, DEPTHS):
        for name, m in itertools.product(("mma.sync", "mma.sp.sync"), (8, 16)):
            yield Form(name, m, 8, k, a, c), spell_mma
            if a in NARROW_FLOATS and m == 16:
                for scale, scales in itertools.product(SCALES, (1, 2, 4)):
                    yield Form(f"scaled {name}", m, 8, k, a, c, scale, scales), spell_mma
        # ptxas crashes on other shapes of wmma.
        for m, n, depth in WMMA_SHAPES:
            if depth == k and (a != "f16" or m > 8 or n > 8):
                yield Form("wmma.mma", m, n, k, a, c), spell_wmma
        for name, row_bits in ("wgmma", 256), ("wgmma.sp", 512):
            for n in range(8, 257, 8) if k * TYPES[a][1] == row_bits else (8,):
                yield Form(name, 64, n, k, a, c), spell_wgmma


def guess_lines():
    """Pairs of a fact and an instruction that has it."""
    for form, spell in guess_products():
        for line in spell(form):
            yield form, line
            for operation in ("and", "xor") * (form.a == "i1"):
                yield (operation, *form), re.sub(r"\w+\.popc", f"{operation}.popc", line)
    for (rows, columns), count, transposes in itertools.product(
            [(8, 8), (8, 16), (16, 8), (16, 16)], (1, 2, 4), (False, True)):
        for width, kind in (16, "b16"), (8, "b8"), (8, "b8x16.b4x16_p64"):
            data = registers(rows * columns * width * count, 32, "i32")
            stem = (f"matrix.sync.aligned.m{rows}n{columns}.x{count}{'.trans' * transposes}"
                    f".shared.{kind}")
            yield ("ldmatrix", width, rows, columns, count, transposes), f"ld{stem} {data}, [%l0];"
            yield ("stmatrix", width, rows, columns, count, transposes), f"st{stem} [%l0], {data};"
    yield ("tcgen05",), "tcgen05.mma.cta_group::1.kind::f16 [%r0], %l0, %l0, %r0, 1;"


def is_unofficial(fact):
    """Whether it is a form that ptxas parses, but that LLVM has no intrinsic for."""
    if fact[0] in ("and", "xor"):
        fact = Form(*fact[1:])
    if not isinstance(fact, Form):
        return False
    if fact.name == "wmma.mma":
        return fact[1:4] != {"i4": (8, 8, 32), "f64": (8, 8, 4)}.get(fact.a, fact[1:4])
    is_padded = fact.a in NARROW_FLOATS and TYPES[fact.a][1] < 8
    return (fact.name, fact.k) == ("mma.sync", 16) and (fact.a == "tf32" or is_padded)


def get_recorded(gpu):
    yield STATIC_SHARED, gpu["static_shared_memory"]["bytes"]
    for row in gpu["matrices"]:
        if row["instruction"].startswith("tcgen05"):
            yield ("tcgen05",)  # Its shape is in a register, out of ptxas's sight.
            continue
        for m, n, a, c in itertools.product(row["m"], row["n"], row["inputs"], row["accumulators"]):
            form = Form(row["instruction"], m, n, row["k"], a, c, row.get("scale"),
                        row.get("scales_per_row"))
            yield form
            yield from ((operation, *form) for operation in row.get("bit_operations", []))
    for row in gpu["matrix_accesses"]:
        for count in row["counts"]:
            yield (row["name"], row["element_bits"], row["tile_rows"], row["tile_columns"], count,
                   row["transposes"])


def assemble(chip, lines):
    """What ptxas says, where line 1 is the head of a kernel."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "kernel.ptx")
        file.write_text(f".version 8.8 .target {chip} .address_size 64 .entry k() {{ "
                        ".reg .b32 %r<1>; .reg .f32 %f<1>; .reg .f64 %d<1>; .reg .b64 %l<1>;\n"
                        + "\n".join(lines) + "\n}\n")
        return attempt("ptxas", f"-arch={chip}", file, "-o", file.with_suffix(".cubin")).stderr


def ask(chip):
    """The facts that ptxas takes for the chip."""
    guesses = list(guess_lines())
    errors = assemble(chip, [line for _, line in guesses])
    # It must have judged every line.
    assert errors.endswith("due to errors\n") and "syntax error" not in errors, errors[-500:]
    refused = {int(line) - 2 for line in re.findall(r"line (\d+); error", errors)}

    def is_too_much(size):
        declaration = f".shared .b8 all[{size}]; st.volatile.shared.u8 [all], 0;"
        return "too much shared data" in assemble(chip, [declaration])

    return {(STATIC_SHARED, bisect.bisect(range(1 << 20), False, key=is_too_much) - 1),
            *(fact for number, (fact, _) in enumerate(guesses)
              if number not in refused and not is_unofficial(fact))}


def save_answers(chips):
    """Writes the version of ptxas, and then each fact with the chips that have it."""
    takers = defaultdict(list)
    for chip in chips:
        for fact in ask(chip):
            takers[fact].append(chip)
    version = run("ptxas", "--version").splitlines()[-1]
    lines = [version, *sorted(takers.items(), key=lambda answer: str(tuple(answer[0])))]
    ANSWERS.write_text("".join(json.dumps(line) + "\n" for line in lines))


def compare(gpu, answers):
    taken = {tuple(fact) for fact, chips in answers if gpu["name"] in chips}
    if not taken:
        return ["ptxas has not been asked; run this with --ask"]
    recorded = set(map(tuple, get_recorded(gpu)))
    return sorted([*(f"ptxas refuses {fact}" for fact in recorded - taken),
                   *(f"the record lacks {fact}" for fact in taken - recorded)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ask", action="store_true",
                        help="first save the answers of the ptxas on PATH, from CUDA 13 or later")
    options = parser.parse_args()
    gpus = [gpu for gpu in json.load(sys.stdin)["gpus"] if gpu["name"].startswith("sm_")]
    if options.ask:
        save_answers([gpu["name"] for gpu in gpus])
    _, *answers = map(json.loads, ANSWERS.read_text().splitlines())
    for gpu in gpus:
        print(f"{gpu['name']}:", "\n  ".join(compare(gpu, answers)) or "agrees")


if __name__ == "__main__":
    main()
