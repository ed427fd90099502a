"""Runs the benchmarks in this folder and writes one Markdown table."""
import argparse
import importlib
import random
import tempfile
from pathlib import Path

from harness import Bench

FOLDER = Path(__file__).resolve().parent
HEADER = """\
| Feature | Interface | Input | Unit | Ours | Peer | Theirs | Gain | Peak MiB |
|---|---|---|---|--:|---|--:|--:|--:|"""


def number(value):
    return f"{value:,.0f}" if value >= 1000 else f"{value:.3g}" if value else ""


def format_row(row):
    gain = f"{row.theirs / row.ours:.2f}x" if row.ours and row.theirs else ""
    cells = [row.feature, row.interface, row.input, row.unit, number(row.ours), row.peer,
             number(row.theirs), gain, number(row.peak_mib)]
    return f"| {' | '.join(cells)} |"


def main():
    known = sorted(path.stem for path in FOLDER.glob("*.py")
                   if "\ndef measure(" in path.read_text())
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("subjects", nargs="*", help=f"default: all of {', '.join(known)}")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--check", action="store_true", help="only check the arguments")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.subjects) - set(known):
        parser.error(f"no benchmark named {', '.join(sorted(unknown))}")
    if options.check:
        return

    lines = [HEADER]
    print(HEADER, flush=True)
    for subject in options.subjects or known:
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(FOLDER.parents[1], options.build.resolve(), Path(scratch),
                          random.Random(options.seed))
            for row in importlib.import_module(subject).measure(bench):
                lines.append(format_row(row))
                print(lines[-1], flush=True)
    (options.build / "bench.md").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
