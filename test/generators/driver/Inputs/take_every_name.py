"""Declares the names of the shipped records in a user's file, and checks that no fact changes."""
import re
import sys
from pathlib import Path

from support import run


def load(text):
    return run("hwfacts-tblgen", "-gen-json", input=f'include "HWFacts.td"\n{text}')


td = Path(sys.argv[1])
dump = run("llvm-tblgen", "-I", td, td / "HWFacts.td")
defs = [name for name in re.findall(r"^def (\w+)", dump, re.M) if not name.startswith("anonymous_")]
assert len(defs) > 300
shipped = load("")
assert load("".join(f"def {name};\n" for name in defs)) == shipped

# The other declarations cost a reading of the files each, so a few stand for the rest.
text = "".join(file.read_text() for file in sorted(td.rglob("*.td")))
forms = {"class": "class {} {{ int Mine = 1; }}", "multiclass": "multiclass {} {{ def _; }}",
         "defvar": "defvar {} = 1;"}
for keyword, form in forms.items():
    names = re.findall(rf"^{keyword} (\w+)", text, re.M)
    assert load("\n".join(map(form.format, names[::len(names) // 4 + 1]))) == shipped, keyword
assert load("defvar BMG = 1; class GPU; class Matrix; class Bits; deftype Bytes = int;") == shipped
assert load("class Mine : GPUFamily { int SharedMemory = 1; }") == shipped
