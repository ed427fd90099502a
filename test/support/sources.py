"""Compiles what `hwfacts shuffle` writes as C and Rust, behind functions of one signature."""
import functools
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from support.commands import run
from support.machines import Case

WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
UNTOUCHED = 0x5a  # as check.c fills the results


class Toolchain(NamedTuple):
    """How to compile for an instruction set."""
    gcc: str  # "" if Debian's has no intrinsics for it
    triple: str
    rust_target: str  # "" if Rust has none
    feature_flag: str  # of gcc and clang; "" if the features are always there
    narrowest: int  # the bytes of its narrowest vector type


TOOLCHAINS = {
    "x86_64": Toolchain("gcc", "x86_64-linux-gnu", "x86_64-unknown-linux-gnu", "-m{}", 16),
    "aarch64": Toolchain("aarch64-linux-gnu-gcc", "aarch64-linux-gnu",
                         "aarch64-unknown-linux-gnu", "", 8),
    "riscv64": Toolchain("", "riscv64-linux-gnu", "", "", 16),
    "wasm32": Toolchain("", "wasm32", "wasm32-unknown-unknown", "-m{}", 16),
}


class Request(NamedTuple):
    element: str
    lanes: int
    mask: list  # of indices, "u", "z" and constants such as "0xff"
    sources: str = "registers"
    results: str = "registers"
    pattern: str = ""
    least_sources: int = 0

    @property
    def size(self):
        return int(re.search(r"\d+", self.element)[0]) // 8

    @property
    def num_sources(self):
        last = max((index for index in self.mask if isinstance(index, int)), default=-1)
        return max(last // self.lanes + 1, self.least_sources)

    @property
    def num_results(self):
        return len(self.mask) // self.lanes

    @property
    def is_binary(self):
        return (self.sources == self.results == "registers" and self.num_sources <= 2
                and self.num_results == 1)

    def __str__(self):
        masks = "".join(",".join(map(str, self.mask[at:at + self.lanes])) + ";"
                        for at in range(0, len(self.mask), self.lanes))
        return (f"v{self.lanes}{self.element} {self.pattern or masks} "
                f"from={self.sources} to={self.results}")


def make_pattern(element, lanes, name, count, *places):
    """`name` is split, merge or transpose."""
    rows, columns = (lanes, count) if name == "split" else (count, lanes)
    mask = [row * columns + column for column in range(columns) for row in range(rows)]
    return Request(element, lanes, mask, *places)._replace(
        pattern=name if name == "transpose" else f"{name}:{count}")


class Side(NamedTuple):
    """Where the vectors of one side of a request are, in the buffer of a test."""
    place: str
    offsets: list
    pitch: int
    end: int


def lay_out(isa, request, is_results, skewed):
    """With `skewed`, memory is misaligned and has gaps, and its vectors are in reverse."""
    place = request.results if is_results else request.sources
    count = request.num_results if is_results else 2 if request.is_binary else request.num_sources
    stride, start = request.lanes * request.size, request.size * skewed
    if place == "registers":
        stride, start = max(1 << (stride - 1).bit_length(), TOOLCHAINS[isa].narrowest), 0
    elif place != "array":
        stride += start
    offsets = [start + stride * at for at in range(count)]
    if skewed and place in ("pointers", "rows"):
        return Side(place, offsets[::-1], -stride, start + stride * count)
    return Side(place, offsets, stride, start + stride * count)


def make_case(isa, request, rng):
    """What the wrapper of a request must do, when skewed."""
    sources, results = (lay_out(isa, request, side, True) for side in (False, True))
    size, lanes = request.size, request.lanes
    data = rng.randbytes(sources.end)
    expected = bytearray([UNTOUCHED]) * (results.end + -results.end % 8)
    care = bytearray([0 if results.place == "registers" else 255]) * len(expected)
    for position, index in enumerate(request.mask):
        at = results.offsets[position // lanes] + position % lanes * size
        care[at:at + size] = bytes([0 if index == "u" else 255]) * size
        if isinstance(index, int):
            start = sources.offsets[index // lanes] + index % lanes * size
            expected[at:at + size] = data[start:start + size]
        else:
            number = 0 if index in "uz" else int(index, 16)
            expected[at:at + size] = number.to_bytes(size, "little")
    return Case(str(request), 0, data, bytes(expected), bytes(care))


def list_arguments(side, spell):
    if side.place == "pointers":
        return [spell(offset) for offset in side.offsets]
    first = spell(side.offsets[0] if side.offsets else 0)
    return [first, str(side.pitch)] if side.place == "rows" else [first]


def wrap_c(isa, requests, header, skewed):
    """For each function `f_N`, a `void shuffle_N(in, out)` that calls it."""
    returned = re.findall(r"^static inline (\w+) f_\d+\(", header, re.M)
    text = header
    for number, (request, vector) in enumerate(zip(requests, returned, strict=True)):
        sources, results = (lay_out(isa, request, side, skewed) for side in (False, True))
        if request.is_binary:
            body = (f"f_{number}(*(const {vector} *)in, *(const {vector} *)(in + {sources.pitch}))")
            # A RISC-V type is as long as the machine's registers.
            body = (f"{vector} whole = {body}; __builtin_memcpy(out, &whole, {results.pitch})"
                    if isa == "riscv64" else f"*({vector} *)out = {body}")
        else:
            arguments = [*list_arguments(sources, lambda at: f"(const void *)(in + {at})"),
                         *list_arguments(results, lambda at: f"(void *)(out + {at})")]
            body = f"(void)in, f_{number}({', '.join(arguments)})"
        text += f"void shuffle_{number}(const char *in, char *out) {{ {body}; }}\n"
    return text


def wrap_rust(isa, requests, module, skewed):
    text = f"#![no_std]\nuse core::ptr::{{read, write}};\n{module}"
    for number, request in enumerate(requests):
        sources, results = (lay_out(isa, request, side, skewed) for side in (False, True))
        arguments = list_arguments(sources, lambda at: f"i.add({at}).cast()")
        if request.is_binary:
            arguments.append(f"i.add({sources.pitch}).cast()")
        if sources.place == "registers":
            arguments = [f"read({pointer})" for pointer in arguments]
        if results.place != "registers":
            arguments += list_arguments(results, lambda at: f"o.add({at}).cast()")
        call = f"f_{number}({', '.join(arguments)})"
        body = f"write(o.cast(), {call})" if results.place == "registers" else call
        text += (f'#[unsafe(no_mangle)] pub unsafe extern "C" fn shuffle_{number}'
                 f"(i: *const u8, o: *mut u8) {{ let _ = i; unsafe {{ {body} }} }}\n")
    return text.replace("use core::ptr", "#[allow(unused_imports)]\nuse core::ptr", 1)


@functools.cache
def find_rustc():
    """The first on PATH that has the sources of `core`, and the root of that crate."""
    for folder in os.get_exec_path():
        if rustc := shutil.which("rustc", path=folder):
            root = Path(run(rustc, "--print=sysroot").strip(), "lib/rustlib/src/rust/library/core")
            if root.exists():
                return rustc, root / "src/lib.rs"
    raise SystemExit("no rustc has its library's sources; install rustc-web and rust-web-src")


def build_rust_core(target):
    """A sysroot for `target`, for which Debian has none. It is kept in the build folder."""
    rustc, core = find_rustc()
    version = run(rustc, "--version").split()[1]
    sysroot = Path(shutil.which("hwfacts")).parents[1] / f"test/rust-{version}-{target}"
    if sysroot.exists():
        return sysroot
    with tempfile.TemporaryDirectory(dir=sysroot.parent) as scratch:
        folder = Path(scratch, "root/lib/rustlib", target, "lib")
        folder.mkdir(parents=True)
        # Intrinsics are inline, so the metadata is all that a caller needs.
        common = [rustc, "--edition=2024", "--crate-type=rlib", f"--target={target}", "-O",
                  "--emit=metadata", "-Zalways-encode-mir", "-Cpanic=abort", "--cap-lints=allow",
                  f"--sysroot={scratch}/root", f"--out-dir={folder}"]
        unstable = os.environ | {"RUSTC_BOOTSTRAP": "1"}
        run(*common, "--crate-name=core", core, env=unstable)
        run(*common, "--crate-name=compiler_builtins", "-", env=unstable,
            input="#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]")
        try:
            Path(scratch, "root").rename(sysroot)
        except OSError:  # Another test was quicker.
            assert sysroot.exists()
    return sysroot


def list_compilers(isa):
    tools = TOOLCHAINS[isa]
    return [*["gcc"] * bool(tools.gcc), "clang", *["rustc"] * bool(tools.rust_target)]


def get_language(compiler):
    return "rust" if compiler == "rustc" else "c"


def get_command(compiler, isa, features=()):
    """What compiles standard input with `features`, and refuses it at any warning."""
    tools = TOOLCHAINS[isa]
    if compiler == "rustc":
        native = tools.rust_target.startswith(os.uname().machine)
        enabled = [f"-Ctarget-feature=+{name}" for name in sorted(features) if tools.feature_flag]
        return [find_rustc()[0], "--edition=2024", "--crate-type=lib", "-Dwarnings", *enabled,
                "-Cpanic=abort", "-Ccodegen-units=1", "-Crelocation-model=static",
                f"--target={tools.rust_target}",
                *([] if native else [f"--sysroot={build_rust_core(tools.rust_target)}"])]
    return [*([tools.gcc] if compiler == "gcc"
              else ["clang", f"--target={tools.triple}", "-fno-addrsig"]),
            *["-march=rv64gcv" + "".join(f"_{name}" for name in sorted(features) if name[0] == "z"),
              "-mno-relax"] * (isa == "riscv64"),
            *WARNINGS, "-ffreestanding", "-fno-pic", "-fno-stack-protector",
            *(tools.feature_flag.format(name) for name in sorted(features) if tools.feature_flag)]


def compile_to_assembly(compiler, isa, text, features=(), flags=(), level=2):
    action = ([f"-Copt-level={level}", "--emit=asm"] if compiler == "rustc"
              else [f"-O{level}", "-S", "-xc", "-std=c99"])
    with tempfile.TemporaryDirectory() as scratch:
        return run(*get_command(compiler, isa, features), *flags, *action, "-", "-o", "-",
                   input=text, cwd=scratch)


def wrap(compiler, isa, requests, source, skewed=True):
    return (wrap_rust if compiler == "rustc" else wrap_c)(isa, requests, source, skewed)


def emit(form, cpu, requests, *options):
    """What the command prints for `requests`, with the functions called `f_N`."""
    return run("hwfacts", "shuffle", f"--cpu={cpu}", f"--emit={form}", "--name=f", "--batch=-",
               *options, input="".join(f"{request}\n" for request in requests))
