"""Configures lit. Our tools and LLVM's are first on PATH, so tests name them plainly."""
import os
import shlex
import shutil

import lit.formats

config = globals()["config"]

config.name = "hwfacts"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".ll", ".mir", ".mlir", ".td", ".test"]
config.excludes = ["Inputs", "bench", "support"]
config.test_source_root = os.path.join(config.source_root, "test")
config.test_exec_root = os.path.join(config.build_root, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_root, "bin"), config.llvm_bin, os.environ["PATH"]]
)
config.environment["PYTHONPATH"] = config.test_source_root
config.environment["HOME"] = os.path.expanduser("~")
config.environment["CXX"] = config.cxx

# The projects that tests build are new copies of the same sources, run after run.
if shutil.which("ccache"):
    config.environment["CMAKE_CXX_COMPILER_LAUNCHER"] = "ccache"
    config.environment["CCACHE_SLOPPINESS"] = (
        "pch_defines,time_macros,include_file_mtime,include_file_ctime")

compiler = [config.cxx]
if any(config.sanitizer_flags):
    config.available_features.add("sanitizers")
    compiler += [*config.sanitizer_flags, "-Wno-unused-command-line-argument"]
config.substitutions.append(("%{cxx}", shlex.join(compiler)))

for name, path in {
    "%{src}": config.source_root,
    "%{build}": config.build_root,
    "%{td}": os.path.join(config.source_root, "td"),
    "%{llvm-lib}": config.llvm_lib,
    "%{passes}": os.path.join(config.build_root, "lib", "HWFactsPasses.so"),
    "%{codegen}": os.path.join(config.build_root, "lib", "HWFactsCodeGen.so"),
}.items():
    config.substitutions.append((name, shlex.quote(path)))

# lit pastes a test's paths into its commands as they are, so a space would split them.
if " " in config.source_root + config.build_root:
    config.substitutions += [(rf"(?<![\w%\"'])%{each}\b", f'"%{each}"') for each in "sSt"]
