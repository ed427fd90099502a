"""Runs other programs. Our tools and LLVM's are first on PATH."""
import json
import shlex
import subprocess
import sys

SHOWN = 2000  # characters from each end of a long output


def attempt(*command, input="", **options):
    """The finished process, whatever its status. Its output is bytes if `input` is."""
    return subprocess.run([str(word) for word in command], input=input, capture_output=True,
                          text=isinstance(input, str), **options)


def abridge(output):
    text = output if isinstance(output, str) else output.decode(errors="replace")
    return text if len(text) <= 2 * SHOWN else f"{text[:SHOWN]}\n...\n{text[-SHOWN:]}"


def check(done):
    """Ends the script with what the process said, unless it succeeded."""
    if done.returncode:
        sys.exit(f"{shlex.join(done.args)}\nended with {done.returncode}:\n"
                 f"{abridge(done.stderr or done.stdout)}")
    return done


def run(*command, **options):
    """The standard output of a command that must succeed."""
    return check(attempt(*command, **options)).stdout


def read_facts(*arguments, **options):
    """What `hwfacts-tblgen -gen-json` makes of these files."""
    return json.loads(run("hwfacts-tblgen", "-gen-json", *arguments, **options))
