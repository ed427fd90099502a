"""Runs random chains before and after each pass, and checks what is left of them."""
import argparse
import itertools
import random
import re
import sys

from chains import Chain, function
from support import run

FOLD, LINEARIZE = "--hwfacts-fold-elements", "--hwfacts-vector-linearize"
LOWER = ["--convert-vector-to-scf", "--convert-scf-to-cf", "--convert-vector-to-llvm",
         "--lower-affine", "--convert-to-llvm", "--reconcile-unrealized-casts"]
SHAPED = re.compile(r"vector<\d+x\d+x")


def functions(module):
    return dict(re.findall(r"^  func.func @(\w+)(.*?)^  }", module, re.M | re.S))


def unfolded(body):
    """The to_elements ops that read anything but an argument."""
    return re.findall(r"vector.to_elements %(?!arg).*", body)


def unflattened(body):
    """The ops on n-D values, other than casts of arguments and of the returned value."""
    returned = re.search(r"return (\S+)", body)[1]
    boundary = re.compile(rf"return|shape_cast %arg|{returned} = vector.shape_cast")
    return [line for line in body.splitlines()[1:]
            if SHAPED.search(line) and not boundary.search(line)]


def unequal_shuffles(text):
    """The mask and the operands' lengths of each flat shuffle whose operands differ in length."""
    flat = r"vector<(\d+)x[a-z]\w+>"
    found = re.findall(rf"vector.shuffle .*(\[.*\]) : {flat}, {flat}", text)
    return {(mask, lhs, rhs) for mask, lhs, rhs in found if lhs != rhs}


def check(cases, passes, runner_utils):
    module = "\n".join([*(text for text, _ in cases.values()), "func.func @main() {",
                        *(f"call @run_{name}() : () -> ()" for name in cases), "return", "}"])
    result = run("hwfacts-opt", *passes, input=module)
    runner = ["mlir-runner", "--entry-point-result=void", "--shared-libs", runner_utils]
    printed = map(int, run(*runner, input=run("mlir-opt", *LOWER, input=result)).split())
    bodies = functions(result)
    for name, (text, expected) in cases.items():
        actual = list(itertools.islice(printed, len(expected)))
        faults = [] if actual == expected else [f"printed {actual}, not {expected}"]
        faults += map(str, unequal_shuffles(bodies[name]) - unequal_shuffles(text))
        if passes == [FOLD] and name.startswith("moves"):
            faults += unfolded(bodies[name])
        if passes[-1:] == [LINEARIZE]:
            faults += unflattened(bodies[name])
        if faults:
            sys.exit(f"{text}\nafter {passes}:\n{bodies[name]}\n" + "\n".join(faults))
    print(f"{len(cases)} chains are right after {passes}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--runner-utils", required=True)
    options = parser.parse_args()
    rng = random.Random(options.seed)

    def generate(kind, steps):
        return {f"{kind}{n}": function(rng, f"{kind}{n}", steps) for n in range(options.count)}

    lowerable = generate("moves", Chain.MOVES) | generate("mixed", Chain.MOVES + Chain.OTHERS)
    everything = (lowerable | generate("mixed_more", Chain.MOVES + 3 * Chain.UNLOWERABLE)
                  | generate("middle", [Chain.middle_shuffle]))
    for passes in [], [FOLD], [LINEARIZE], [FOLD, LINEARIZE], [LINEARIZE, FOLD]:
        check(everything if LINEARIZE in passes else lowerable, passes, options.runner_utils)


if __name__ == "__main__":
    main()
