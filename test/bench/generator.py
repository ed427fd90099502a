"""The generator beside stock TableGen, at ten times the targets, and the rebuild after an edit."""
import json
import re

from harness import Row

BACKENDS = ["-gen-scalars", "-gen-uarch", "-gen-shuffles", "-gen-arithmetic", "-gen-spirv-sizes",
            "-gen-json", "-gen-docs", "-gen-schema"]
TIMES = 10

PROJECT = """\
cmake_minimum_required(VERSION 3.25)
project(Bench CXX)
find_package(HWFacts REQUIRED)
hwfacts_add_targets(mine Mine.td)
"""
OWN_GPU = """\
include "HWFacts.td"
def Mine : GPU<"mine", PVC> { let SharedMemory = KiB<64, Source<"a manual">>; }
"""


def list_includes(td, file):
    """Each file after those that it includes."""
    for name in re.findall(r'^include "(.*)"', file.read_text(), re.M):
        yield from list_includes(td, td / name)
    yield file


def copy_targets(bench, td):
    """A file that includes the shipped records, and renamed copies of the files with targets."""
    dump = bench.run("llvm-tblgen", "--dump-json", "-I", td, td / "HWFacts.td")
    records = json.loads(dump.stdout)
    kinds = records["!instanceof"]
    defs = [records[name] for kind in ("GPU", "CPU", "CostModel") for name in kinds[kind]]
    files = {each["!locs"][0].rpartition(":")[0] for each in defs}
    texts = [path.read_text() for path in dict.fromkeys(list_includes(td, td / "HWFacts.td"))
             if path.name in files and "Schema" not in path.parts]
    text = re.sub(r"^(#|include |def \w+ : GenericCosts).*", "", "\n".join(texts), flags=re.M)
    symbols = re.findall(r"^\s*(?:def|defvar|class) (\w+)", text, re.M)
    names = [name for each in defs if "Name" in each for name in [each["Name"], *each["Aliases"]]]

    def rename(suffix):
        def replace(word):
            if word[0].startswith('"'):
                return f'"{word[1]}-{suffix}"' if word[1] in names else word[0]
            return f"{word[0]}_{suffix}" if word[0] in symbols else word[0]
        return re.sub(r'//.*|"([^"]*)"|\w+', replace, text)

    return bench.write("Many.td", 'include "HWFacts.td"\n' + "".join(map(rename, range(1, TIMES))))


def measure_generation(bench):
    td = bench.source / "td"
    inputs = {"shipped": td / "HWFacts.td", f"{TIMES}x the targets": copy_targets(bench, td)}
    for backend in BACKENDS:
        runs = [bench.run("hwfacts-tblgen", backend, file, repeat=5) for file in inputs.values()]
        for (name, file), run in zip(inputs.items(), runs):
            peer = bench.run("llvm-tblgen", "--dump-json", "-I", td, file, repeat=3)
            yield Row(backend, "hwfacts-tblgen", name, "ms", run.seconds * 1000,
                      "llvm-tblgen --dump-json", peer.seconds * 1000, run.peak_mib)
        few, many = runs
        for what, growth in ("time", many.seconds / few.seconds), \
                            ("output", len(many.stdout) / len(few.stdout)):
            yield Row(f"{backend}, growth of {what}", "hwfacts-tblgen", f"{TIMES}x the targets",
                      "times", growth, "linear", TIMES)


def measure_rebuilds(bench):
    """Edits an installed copy, which relinks the same tools and leaves the checkout alone."""
    prefix, build = bench.scratch / "prefix", bench.scratch / "build"
    bench.run("cmake", "--install", bench.build, "--prefix", prefix)
    bench.write("CMakeLists.txt", PROJECT)
    own = bench.write("Mine.td", OWN_GPU)
    settings = re.findall(r"^CMAKE_(?:BUILD_TYPE|CXX_COMPILER|CXX_FLAGS\w*|\w+_LINKER_FLAGS):.*",
                          (bench.build / "CMakeCache.txt").read_text(), re.M)
    bench.run("cmake", "-G", "Ninja", "-S", bench.scratch, "-B", build,
              f"-DCMAKE_PREFIX_PATH={prefix}", *(f"-D{each}" for each in settings))

    def rebuild(what):
        run = bench.run("cmake", "--build", build)
        assert "Linking" in run.stdout, f"{what} rebuilt nothing"
        return Row("rebuild of every tool", "cmake --build", what, "s", run.seconds,
                   peak_mib=run.peak_mib)

    yield rebuild("a new project")
    td = prefix / "share/hwfacts/td"
    for what, file, old, new in [
        ("a fact of the user's GPU", own, "KiB<64", "KiB<96"),
        ("a fact of a shipped GPU", td / "GPU/Intel.td", "KiB<128", "KiB<96"),
        ("a shipped instruction", td / "CPU/X86/InLane.td", "NoControl, (A 0)", "NoControl, (A 1)"),
    ]:
        file.write_text(file.read_text().replace(old, new))
        yield rebuild(what)


def measure(bench):
    yield from measure_generation(bench)
    yield from measure_rebuilds(bench)
