"""Verifies a file for several chips, and prints for each op those that take it."""
import re
import sys
from pathlib import Path

from support import attempt

TARGETS = ("sm_75 sm_80 sm_89 sm_90a sm_100a sm_120a gfx90a gfx942 gfx950 "
           "gfx1100 gfx1100/64 gfx1201 gfx1201/64 dg2 bmg").split()

file = Path(sys.argv[1])
ops = {number: (found[1], []) for number, line in enumerate(file.read_text().splitlines(), 1)
       if (found := re.match(r"  (?:%\w+ = )?(\w+\.[\w.]+)", line))}
for target in TARGETS:
    options = "target=" + target.replace("/", " subgroup-size=")
    said = attempt("hwfacts-opt", f"--hwfacts-gpu-verify={options}", file).stderr
    reports = re.findall(r":(\d+):\d+: (error|warning): (.*)", said)
    assert reports and all(re.search("is no instruction|does not fit|is not checked", text)
                           for _, _, text in reports), said
    verdicts = {int(line): kind for line, kind, _ in reports}
    for line, (_, takers) in ops.items():
        if verdicts.get(line) != "error":
            takers.append(target + "(unchecked)" * (line in verdicts))
for name, takers in ops.values():
    print(f"{name}:", *takers)
