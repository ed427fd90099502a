"""Checks that the schema reference describes each class and field in td/Schema."""
import re
import sys
from pathlib import Path

from support import run

td, reference = map(Path, sys.argv[1:])
includes = "".join(f'include "Schema/{file.name}"\n' for file in (td / "Schema").glob("*.td"))
dump = run("llvm-tblgen", "-I", td, input=includes)
classes = re.findall(r"^class (\w+)(.*)\n((?:  .*\n)*)}", dump, re.MULTILINE)
sections = dict(re.findall(r"^### (\w+)\n(.*?)(?=^##|\Z)", reference.read_text(), re.M | re.S))
assert len(classes) > 20

for name, header, body in classes:
    assert name in sections, f"class {name} has no /// comment"
    lineage = [name, *header.partition("\t// ")[2].split()]
    described = {field for each in lineage
                 for field in re.findall(r"^\| (\w+) \|.*[^ ] \|$", sections[each], re.MULTILINE)}
    for field in re.findall(r"^  \S+ (\w+) = ", body, re.MULTILINE):
        assert field in described, f"{name}.{field} has no /// comment"
