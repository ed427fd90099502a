"""Links the assembly for Mach-O and COFF with callers that clang compiles for those systems.

The linked file is position-independent, so it runs as a blob within a Linux program.
"""
import random
import re
import sys
import tempfile
from pathlib import Path

from run_plans import make_case, one_register, several_registers
from support import run
from support.machines import execute, read_cpus

TRIPLES = {"macho": "{}-apple-macos11", "coff": "{}-pc-windows-msvc"}
PE_BASE = 0x10000
NUM_KEPT = 12
# Each passes the two pointers on, in the convention of the blob.
JUMPS = {("x86_64", "macho"): "jmp {}", ("aarch64", "macho"): "b {}", ("aarch64", "coff"): "b {}",
         ("x86_64", "coff"): "movq %rdi, %rcx; movq %rsi, %rdx; subq $40, %rsp; call {}; "
                             "addq $40, %rsp; ret"}


def write_caller(number, case):
    """It keeps values across the call, in whatever registers its convention preserves."""
    size = case.register_bytes
    call = (f"typedef char V __attribute__((vector_size({size}))); V shuffle_{number}(V, V);"
            f"*(V *)out = shuffle_{number}(*(const V *)in, *(const V *)(in + {size}));" if size
            else f"void shuffle_{number}(const void *, void *); shuffle_{number}(in, out);")
    kept = range(NUM_KEPT)
    return (f"void call_{number}(const char *in, char *out) {{"
            + "".join(f"Kept k{at} = Values[{at}];" for at in kept) + call
            + "Kept changed = " + " | ".join(f"(k{at} ^ Values[{at}])" for at in kept)
            + "; if (__builtin_reduce_or(changed)) __builtin_trap(); }\n")


def link(cpu, platform, assembly, cases, scratch):
    """The linked file, and the offset of each caller in it."""
    (scratch / "f.s").write_text(assembly)
    (scratch / "c.c").write_text(
        f"typedef int Kept __attribute__((vector_size({16 if cpu.isa == 'x86_64' else 8})));\n"
        "extern const volatile Kept Values[];\n"
        + "".join(write_caller(*pair) for pair in enumerate(cases)))
    (scratch / "v.c").write_text(
        f"_Alignas(16) const int Values[] = {{{', '.join(map(str, range(1, 65)))}}};")
    flags = [f"-m{name}" for name in cpu.features if cpu.isa == "x86_64"]
    run("clang", "--target=" + TRIPLES[platform].format(cpu.isa), *flags, "-O1", "-ffreestanding",
        "-fno-stack-protector", "-fvisibility=hidden", "-c", "f.s", "c.c", "v.c", cwd=scratch)
    linker = (["lld-link", "/dll", "/noentry", "/nodefaultlib", "/opt:noref", "/debug:symtab",
               "/filealign:4096", f"/base:{PE_BASE}", "/out:blob"] if platform == "coff"
              else ["ld64.lld", "-dylib", "-arch", cpu.isa.replace("aarch", "arm"),
                    "-platform_version", "macos", "11", "11", "-o", "blob"])
    run(*linker, "f.o", "c.o", "v.o", cwd=scratch)
    symbols = re.findall(r"^(\w+) . _?call_(\d+)$", run("llvm-nm", scratch / "blob"), re.M)
    return scratch / "blob", {int(number): int(address, 16) - PE_BASE * (platform == "coff")
                              for address, number in symbols}


def check(cpu, platform):
    rng, cases = random.Random(cpu.name + platform), []
    if (cpu.isa, platform) == ("x86_64", "coff"):
        cpu = cpu._replace(by_value={16: ""})
    for width in cpu.widths:
        for size in 1, 2, 4, 8:
            lanes = width // size
            for text, mask in [*one_register(rng, lanes, 4), *several_registers(rng, lanes, 3)]:
                cases.append(make_case(rng, cpu, f"v{lanes}i{8 * size} {text}", mask, lanes, size))
    assembly = run("hwfacts", "shuffle", f"--cpu={cpu.name}", f"--platform={platform}",
                   "--emit=asm", "--batch=-", input="\n".join(case.title for case in cases))
    with tempfile.TemporaryDirectory() as scratch:
        blob, offsets = link(cpu, platform, assembly, cases, Path(scratch))
        stubs = "".join(f".globl shuffle_{number}\nshuffle_{number}:\n"
                        + JUMPS[cpu.isa, platform].format(f"blob + {offset}")
                        + f"\n.size shuffle_{number}, 0\n" for number, offset in offsets.items())
        execute(cpu, f'.text\n{stubs}.p2align 12\nblob: .incbin "{blob}"\n',
                [case._replace(register_bytes=0,
                               sources=case.sources.ljust(2 * case.register_bytes))
                 for case in cases])
    saves = len(re.findall(r"\.seh_savexmm", assembly))
    print(f"{cpu.name} {platform}: {len(cases)} functions are right, with {saves} saves")


def main():
    records, *names = sys.argv[1:]
    cpus = {cpu.name: cpu for cpu in read_cpus(records)}
    for name in names:
        for platform in TRIPLES:
            check(cpus[name], platform)


if __name__ == "__main__":
    main()
