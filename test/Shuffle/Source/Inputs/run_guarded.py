"""Runs the C with each run of memory against a page that faults, first below it and then above."""
import random
import sys
import tempfile
from pathlib import Path

from run_sources import make_requests
from support import run
from support.machines import read_cpus
from support.sources import WARNINGS, emit, lay_out

PAGE = 4096
HARNESS = f"""#include <string.h>
#include <sys/mman.h>
enum {{ Page = {PAGE}, Slots = 64 }};
static char *Start;
static int IsAtEnd;
static void *at(int slot, int size) {{
  return Start + (2 * slot + 1) * Page + IsAtEnd * (Page - size);
}}
static void call_all(void);
int main(void) {{
  Start = mmap(0, (2 * Slots + 1) * Page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int slot = 0; slot != Slots; ++slot)
    mprotect(at(slot, 0), Page, PROT_READ | PROT_WRITE);
  for (; IsAtEnd != 2; ++IsAtEnd)
    call_all();
}}
"""


def list_arguments(isa, request, is_results):
    side, first = lay_out(isa, request, is_results, False), 32 * is_results
    if side.place == "pointers":
        return [f"at({first + slot}, {side.pitch})" for slot in range(len(side.offsets))]
    if side.place == "rows":
        return [f"at({first}, {side.pitch})", "2 * Page"]
    return [f"at({first}, {side.end})"]


def write_call(isa, number, request):
    sources, results = (", ".join(list_arguments(isa, request, side)) for side in (False, True))
    text = f"f_{number}({', '.join(filter(None, [sources, results]))});\n"
    size = lay_out(isa, request, True, False).end
    if (request.pattern and request.sources == request.results == "registers"
            and size == len(request.mask) * request.size):
        text = (f"for (int i = 0; i != {size}; ++i) ((char *){sources})[i] = (char)(i % 251);\n"
                f"{text}f_{number}({sources}, {sources});\n"
                f"if (memcmp({sources}, {results}, {size})) __builtin_trap();\n")
    return text


def write_program(cpu):
    requests = [request for request in make_requests(cpu, random.Random(cpu.name), 1)
                if not request.is_binary and len(request.mask) * request.size <= PAGE // 4]
    calls = "".join(write_call(cpu.isa, *pair) for pair in enumerate(requests))
    return len(requests), (f"{emit('c', cpu.name, requests)}{HARNESS}"
                           f"static void call_all(void) {{\n{calls}}}\n")


def main():
    here = [cpu for cpu in read_cpus(sys.argv[1]) if cpu.machine == "the host" and not cpu.missing]
    for cpu in here[0], here[-1]:
        count, text = write_program(cpu)
        for compiler, level in ("gcc", 0), ("clang", 1):
            with tempfile.TemporaryDirectory() as scratch:
                program = Path(scratch, "main")
                run(compiler, f"-O{level}", *WARNINGS, "-fsanitize=undefined",
                    "-fsanitize-undefined-trap-on-error", "-xc", "-", "-o", program, input=text)
                run(program)
            print(f"{cpu.name}: {count} functions keep to their memory under {compiler}")


if __name__ == "__main__":
    main()
