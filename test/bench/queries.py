"""The commands that print facts, on their smallest and largest answers, beside a bare start."""
from harness import Row

ONE_FORM = ["sm_80", "--instruction=mma.sync", "--shape=16x8x8", "--type=bf16"]
QUERIES = [
    ["list"], ["show", "std140"], ["show", "sm_100a"], ["show", "sapphirerapids"],
    ["diff", "sm_80", "sm_86"], ["diff", "x86-64", "sapphirerapids"],
    *(["fragments", f"--emit={form}", *chosen] for form in ("text", "json", "svg")
      for chosen in (ONE_FORM, ["gfx950"], ["sm_90a"])),
]


def measure(bench):
    start = bench.run("hwfacts", "--version", repeat=5)
    for command, *arguments in QUERIES:
        run = bench.run("hwfacts", command, *arguments, repeat=3)
        yield Row(f"hwfacts {command}", "hwfacts",
                  f"{' '.join(arguments) or 'all'}, {len(run.stdout) / 1024:,.0f} KiB printed",
                  "ms", 1000 * run.seconds, "hwfacts --version", 1000 * start.seconds, run.peak_mib)
