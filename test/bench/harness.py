"""What every benchmark shares: running a command for its time and memory, and a row of results."""
import json
import os
import random
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float  # of CPU time
    peak_mib: float
    stdout: str
    stderr: str


class Row(NamedTuple):
    """Our figure beside a peer's, measured in the same run. Lower is better."""
    feature: str
    interface: str
    input: str
    unit: str
    ours: float
    peer: str = ""
    theirs: float = 0.0
    peak_mib: float = 0.0


@dataclass
class Bench:
    source: Path
    build: Path
    scratch: Path
    rng: random.Random

    def write(self, name, text):
        """The path of a new scratch file."""
        path = self.scratch / name
        path.write_text(text)
        return path

    def run(self, *command, repeat=1):
        """The fastest of `repeat` runs."""
        return min(self._run_once([str(word) for word in command]) for _ in range(repeat))

    @property
    def llvm_include(self):
        return self.run("llvm-config", "--includedir").stdout.strip()

    @property
    def opt_tools(self):
        """The command that runs our MLIR passes, for each interface."""
        return {"hwfacts-opt": ["hwfacts-opt"],
                "pass plugin": ["mlir-opt",
                                f"--load-pass-plugin={self.build}/lib/HWFactsPasses.so"]}

    def time_pass(self, tool, name, path):
        """The best of three, in milliseconds, with the run's peak memory.

        The verifier is off, since its time would be counted as the pass's.
        """
        def once():
            run = self.run(*tool, f"--pass-pipeline=builtin.module({name})", path,
                           "-o", "/dev/null", "--emit-bytecode", "--verify-each=false",
                           "--mlir-disable-threading", "--mlir-timing", "--mlir-output-format=json")
            timers = [timer for timer in json.loads(run.stderr)
                      if timer["name"] not in ("Parser", "Output", "Rest", "Total")]
            return 1000 * sum(timer["wall"]["duration"] for timer in timers), run.peak_mib
        return min(once() for _ in range(3))

    def _run_once(self, command):
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            # A child's peak memory starts at its parent's, so a small parent has to report it.
            peak = self.scratch / "peak"
            child = subprocess.Popen(["time", "-f", "%M", "-o", peak, *command], stdout=out,
                                     stderr=err)
            _, child.returncode, usage = os.wait4(child.pid, 0)
            out.seek(0)
            err.seek(0)
            if child.returncode:
                said = err.read(4000) or out.read()[-4000:]
                raise SystemExit(f"{' '.join(command)} failed:\n{said}")
            return Run(usage.ru_utime + usage.ru_stime, int(peak.read_text()) / 1024,
                       out.read(), err.read())
