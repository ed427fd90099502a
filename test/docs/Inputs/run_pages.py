"""Runs the `sh` blocks of each page, in order and in one shell, in a fresh copy of the project.

A block opened with `LANGUAGE file=PATH` is saved there first. A `text` block right after a `sh`
block is its output: each of its lines must be printed, in order, and `...` stands for any text.
"""
import argparse
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```([\w+]*)(?: file=(\S+))?\n(.*?)^```\n(?:\n*```text\n(.*?)^```\n)?",
                   re.M | re.S)

# The real one is running this test, and has built everything.
DEV = """#!/bin/sh
case $1 in
demo) exec tools/demo.sh ;;
bench) shift && exec python3 test/bench/run.py --check --build build "$@" ;;
python) shift && exec python3 "$@" ;;
build | lint | lit | test) ;;
*) exit 1 ;;
esac
"""


def copy_project(source, build, copy):
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(source, copy, symlinks=True, ignore=lambda folder, names: [
        name for name in names if name == ".git" or Path(folder, name, "CMakeCache.txt").exists()])
    (copy / "build").symlink_to(build)
    (copy / "dev").write_text(DEV)


def find_missing(expected, printed):
    """The first expected line that was not printed in its turn, or None."""
    lines = (" ".join(line.split()) for line in printed.splitlines())
    for line in filter(str.strip, expected.splitlines()):
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
        if line.strip() != "..." and not any(re.fullmatch(pattern, each) for each in lines):
            return line
    return None


def run_page(page, source, build, scratch):
    """Returns what went wrong, or None."""
    text = page.read_text()
    script, commands = ["set -euo pipefail"], []
    for block in BLOCK.finditer(text):
        language, file, body, expected = block.groups()
        if file:
            script.append(f"mkdir -p \"$(dirname {file})\"; printf %s {shlex.quote(body)} > {file}")
        elif language == "sh":
            line = text.count("\n", 0, block.start()) + 1
            log = scratch / f"{page.stem}.{line}.log"
            script.append(f"{{\n{body}}} > {shlex.quote(str(log))} 2>&1")
            commands.append((f"{page}:{line}", log, expected or ""))
    if not commands:
        return None

    copy_project(source, build, scratch / "project")
    status = subprocess.run(["bash", "-c", "\n".join(script)], cwd=scratch / "project",
                            stdin=subprocess.DEVNULL).returncode
    if status:
        place, log, _ = [each for each in commands if each[1].exists()][-1]
        return f"{place}: error: exit status {status}\n{log.read_text()[-4000:]}"
    for place, log, expected in commands:
        if missing := find_missing(expected, log.read_text()):
            return f"{place}: error: it did not print '{missing}'\n{log.read_text()[-4000:]}"
    print(f"{page.name}: ran {len(commands)} blocks", flush=True)
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "source", "build", "scratch":
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("pages", type=Path, nargs="*", help="default: README.md and docs/")
    options = parser.parse_args()
    source = options.source
    shutil.rmtree(options.scratch, ignore_errors=True)
    options.scratch.mkdir(parents=True)
    pages = options.pages or [source / "README.md", *sorted(source.glob("docs/**/*.md"))]
    faults = [run_page(page, source, options.build, options.scratch) for page in pages]
    sys.exit("\n".join(filter(None, faults)) or 0)


if __name__ == "__main__":
    main()
