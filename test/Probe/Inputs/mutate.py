"""Makes seeded mistakes in a copy of the records. `hwfacts-probe check` must find every one.

A mutant counts if the generator takes it and it claims something that the original denies.
"""
import argparse
import itertools
import json
import operator
import random
import re
import shutil
import sys
from pathlib import Path

from support import attempt

# In a line that matches the first pattern, a match of the second becomes one of the choices.
NEAR = [lambda old: int(old) + 1, lambda old: int(old) - 1, lambda old: 2 * int(old)]
MAP = r"\((A|B|AB|select|given) "
ROW = r"(WarpMma|OpaqueMma|Mfma|Smfmac|Wmma|Swmmac|LdMatrix|StMatrix)<.*>|PerLane = Bytes"
MUTATIONS = {
    "lane map": ("CPU", [(MAP, r"(?<=[ ,])\d(?=[),])", NEAR), (MAP, r"(?<=\()A(?= )", ["B"]),
                         (MAP, r"(?<=\()B(?= )", ["A"]), (MAP, r"\bZero\b", ["Sign"]),
                         (MAP, r"\b(add|sub|mul|div|mod|xor)\b", ["add", "xor", "div", "mod"]),
                         (MAP, r"\b(lt|eq)\b", ["lt", "eq"])]),
    "operand order": ("CPU", [("", r"RoleA, RoleB", ["RoleB, RoleA"]),
                              ("", r"RoleB, RoleA", ["RoleA, RoleB"]),
                              ("", r"RoleA, RoleControl", ["RoleControl, RoleA"]),
                              ("Row<", r"\bBinaryImm\b", ["SwappedImm"]),
                              ("Row<", r"\bSwappedImm\b", ["BinaryImm"]),
                              ("Row<", r"\bIndex(First|Last)\b", ["IndexFirst", "IndexLast"]),
                              ("", r"<[ab]>[^\"]*<[ab]>",
                               [lambda old: f"<{old[-2]}{old[2:-2]}{old[1]}>"])]),
    "GPU row": ("GPU", [(ROW, r"(?<=[ <\[])\d+(?=[,\]>])", [NEAR[2], lambda old: int(old) // 2]),
                        (ROW, r"\b(B?F16|I8|I4)\b", ["F16", "BF16", "I8", "I4"]),
                        (ROW, r"^ +\w+<.*>,$", [""])]),
}
NUMBERS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "xor": operator.xor,
           "lt": operator.lt, "eq": operator.eq, "mod": operator.mod,
           "div": lambda x, y: int(x / y),
           "slice": lambda x, group, bits: x >> group * bits & (1 << bits) - 1}
CONTROLS = {"NoControl": [0], "Immediate": range(256), "IndexVector": range(-128, 128)}


def parse(dag):
    return json.loads(re.sub(r"[A-Za-z]+", r'"\g<0>"', re.sub(r"\((\w+) ", r"(\1, ", dag))
                      .replace("(", "[").replace(")", "]"))


def evaluate(dag, names):
    """A number, or a lane with its guard."""
    if not isinstance(dag, list):
        return names.get(dag, dag)
    word, *rest = dag
    if word == "select":
        return evaluate(rest[1] if evaluate(rest[0], names) else rest[2], names)
    values = [evaluate(part, names) for part in rest]
    if word == "AB":
        beyond = values[0] - names["LanesOfA"]
        return ("A", values[0]) if beyond < 0 else ("B", beyond)
    if word in NUMBERS:
        return NUMBERS[word](*values)
    return (word, *values) if values else names.get(word, word)


def lanes_of(instruction):
    """Where each lane comes from, at every width and for every control."""
    dag, size = parse(instruction["map"]), instruction["lane_bits"]
    for widths in sorted({(form["bits"] * form["registers_of_result"],
                           form["bits_of_a"] * form["registers_of_a"], form["bits_of_b"])
                          for form in instruction["encodings"]}):
        lanes, of_a, of_b = ((instruction["block_bits"] or bits) // size for bits in widths)
        for control, position in itertools.product(CONTROLS.get(instruction["control"], [0, 1]),
                                                   range(widths[0] // size)):
            yield evaluate(dag, {"Lane": position % lanes, "Lanes": lanes, "Position": position,
                                 "LanesOfA": of_a, "LanesOfB": of_b, "Control": control})


def list_encodings(instruction):
    """Without their intrinsics, which the tests of emitted source check."""
    return [form | {"intrinsics": None} for form in instruction["encodings"]]


def contradicts(new, old):
    """Whether the instruction `new` says something else than `old` does, and not just less."""
    if list_encodings(new) != list_encodings(old):
        return True
    return new["map"] != old["map"] and any(
        ours != theirs and "Computed" not in (ours, theirs)
        and not (ours[0] == "given" and ours[-1] == theirs)
        for ours, theirs in zip(lanes_of(new), lanes_of(old)))


def read_facts(folder, subject):
    done = attempt("hwfacts-tblgen", "-gen-json", "-I", folder, folder / subject / f"{subject}.td")
    return None if done.returncode else json.loads(done.stdout)


def find_wrong(new, old):
    """The names of the defs that now claim something else."""
    if new["gpus"]:
        return [ours["name"].replace("_", "") for ours, theirs in zip(new["gpus"], old["gpus"])
                if ours != theirs]
    return [ours["name"] for isa, original in zip(new["instruction_sets"], old["instruction_sets"])
            for kind in ("instructions", "loads", "stores")
            for ours, theirs in zip(isa[kind], original[kind]) if contradicts(ours, theirs)]


def make_mutants(folder, subject, rules, rng):
    """Yields what it changed, and the wrong defs, while each mutant is in `folder`."""
    original = read_facts(folder, subject)
    sites = [(path, line.start() + found.start(), found[0], choices)
             for path in sorted((folder / subject).rglob("*.td"))
             for line in re.finditer(r"^(?! *//).*", path.read_text(), re.M)
             for where, what, choices in rules if re.search(where, line[0])
             for found in re.finditer(what, line[0])
             # No back end knows Intel's GPUs, and no shipped record uses format 1's classes.
             if path.name not in ("Intel.td", "Format1.td")]
    for path, start, old, choices in rng.sample(sites, len(sites)):
        text, choice = path.read_text(), rng.choice(choices)
        new = str(choice(old)) if callable(choice) else choice
        path.write_text(text[:start] + new + text[start + len(old):])
        if (facts := read_facts(folder, subject)) and (wrong := find_wrong(facts, original)):
            line = text.count("\n", 0, start) + 1
            yield f"{path.relative_to(folder)}:{line}: '{old}' to '{new}'", wrong
        path.write_text(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    missed = 0
    for turn, (kind, (subject, rules)) in enumerate(MUTATIONS.items()):
        shutil.rmtree(options.scratch, ignore_errors=True)
        shutil.copytree(options.records, options.scratch)
        mutants = make_mutants(options.scratch, subject, rules, random.Random(options.seed))
        count = len(range(turn, options.count, len(MUTATIONS)))
        for change, wrong in itertools.islice(mutants, count):
            done = attempt("hwfacts-probe", "check", options.scratch / "HWFacts.td",
                           "--only=" + ",".join(wrong[:6]))
            is_caught = done.returncode == 1 and "is wrong about" in done.stderr
            missed += not is_caught
            print("caught" if is_caught else "MISSED", kind, change, flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
