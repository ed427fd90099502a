"""Compares `hwfacts fragments` with layouts from the vendors' own code, one to a line of JSON."""
import functools
import json
import lzma
import re
import sys

from support import run

TYPES = {"xf32": "tf32", "iu8": "i8", "iu4": "i4", "f8": "f8E4M3", "fp8": "f8E4M3", "bf8": "f8E5M2"}
NVIDIA = r"(?P<name>\S+) m(?P<m>\d+)n(?P<n>\d+)k(?P<k>\d+) (?P<a>\w+)(?P<d>)"
AMD = r"v_(?P<name>[a-z]+)_(?P<d>\w+?)_(?P<m>\d+)x(?P<n>\d+)x(?P<k>\d+)(_\d+b)?_?(?P<a>[a-z]+\d+)"


@functools.cache
def get_fragments(chip, name, shape):
    return json.loads(run("hwfacts", "fragments", chip, "--emit=json", f"--instruction={name}",
                          f"--shape={shape}"))


def find_ours(theirs):
    form = re.match(NVIDIA, theirs["instruction"]) or re.match(AMD, theirs["instruction"])
    shape = "x".join(form.group("m", "n", "k"))
    return [ours for ours in get_fragments(theirs["chip"], form["name"], shape)
            if (ours["lanes"], ours["operand"]) == (theirs["lanes"], theirs["operand"])
            and any(name.startswith(TYPES.get(form["a"], form["a"])) for name in ours["inputs"])
            and len(ours["holds"][0][0]) == len(theirs["holds"][0][0])
            and form["d"] in ["", *ours["accumulators"]]]


def agrees(ours, theirs):
    # AMD names the register of each slot, which shows how wide the slots are.
    registers = [int(re.match(r"v\[?(\d+)", name)[1]) for name in theirs.get("registers", [])]
    return ours["holds"] == theirs["holds"] and all(
        register == ((slot + 1) * ours["slot_bits"] - 1) // 32
        for slot, register in enumerate(registers))


layouts = [json.loads(line) for line in lzma.open(sys.argv[1])]
right = 0
for theirs in layouts:
    found = find_ours(theirs)
    if found and all(agrees(ours, theirs) for ours in found):
        right += 1
    else:
        print("differs:", *(theirs[key] for key in ("chip", "instruction", "lanes", "operand")))
print(f"{right} of {len(layouts)} agree")
