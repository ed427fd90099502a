"""Loads each file with each backend, and looks for its targets in the output."""
import json
import re
import sys
from pathlib import Path

from support import attempt, run

TABLES = {"-gen-scalars": "Scalars.td", "-gen-uarch": "GPU/GPU.td", "-gen-shuffles": "CPU/CPU.td",
          "-gen-spirv-sizes": "SPIRV/SPIRV.td"}
KINDS = {"GPU": ("gpus", "-gen-uarch"), "CPU": ("cpus", "-gen-shuffles"),
         "InstructionSet": ("instruction_sets", "-gen-shuffles"),
         "Float": ("scalars", "-gen-scalars"),
         "LayoutRule": ("layout_rules", "-gen-spirv-sizes")}


def generate(*arguments):
    done = attempt("hwfacts-tblgen", *arguments)
    assert not done.returncode and not done.stderr, done.stderr
    return done.stdout


td, *files = map(Path, sys.argv[1:])
dump = run("llvm-tblgen", "-I", td, td / "HWFacts.td")
text = "".join(file.read_text() for file in td.rglob("*.td"))
declared = re.findall(r"^(?:def|class|defvar|multiclass) (\w+)", dump + text, re.M)
gone = set(Path(__file__).with_name("names.txt").read_text().split()).difference(declared)
assert not gone, f"users' files may refer to {gone}"

for file in files:
    facts = json.loads(generate("-gen-json", file))
    code = {backend: generate(backend, td / part, file) for backend, part in TABLES.items()}
    targets = re.findall(rf'^def (\w+) : ({"|".join(KINDS)})<"([^"]*)"', file.read_text(), re.M)
    assert targets, file
    for record, kind, name in targets:
        key, backend = KINDS[kind]
        assert [row["name"] for row in facts[key]].count(name) == 1, (file, name)
        assert f"{record} ({file.name})" in code[backend], (file, name)
