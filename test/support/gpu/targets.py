"""Upstream's ways from one lane's code to each vendor's assembly."""
import re

from support.commands import run

TO_CF = "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm"
EXTENSIONS = "+SPV_INTEL_subgroups,+SPV_KHR_bfloat16,+SPV_INTEL_bfloat16_arithmetic"


def to_llvm(target):
    """The passes for an NVIDIA or an AMD chip."""
    if target.startswith("gfx"):
        return f"{TO_CF},gpu.module(convert-gpu-to-rocdl{{chipset={target}}}),convert-to-llvm"
    return f"convert-nvgpu-to-nvvm,{TO_CF},gpu.module(convert-gpu-to-nvvm),convert-to-llvm"


def unescape(text):
    """The bytes of the one object in a `gpu.binary`."""
    escaped = max(re.findall(r'"((?:[^"\\]|\\.)*)"', text), key=len).encode()
    return re.sub(rb"\\(\\|..)", lambda escape: b"\\" if escape[1] == b"\\"
                  else bytes([int(escape[1], 16)]), escaped)


def compile_lanes(code, target):
    """PTX, AMD's assembly, or the strings of valid SPIR-V."""
    if target.startswith(("gfx", "sm_")):
        attach = (f"nvvm-attach-target{{chip={target} features=+ptx87}}" if target[0] == "s"
                  else f"rocdl-attach-target{{chip={target} wave64={int('gfx9' in target)}}}")
        passes = f"{to_llvm(target)},reconcile-unrealized-casts,{attach}"
        return unescape(run("mlir-opt", f"--pass-pipeline=builtin.module({passes},"
                            "gpu-module-to-binary{format=isa})", input=code)).decode()
    binary = unescape(run("mlir-opt", f"--spirv-ext={EXTENSIONS}",
                          "--gpu-lower-to-xevm-pipeline=xegpu-op-level=lane", input=code))
    run("spirv-val", "-", input=binary)
    return binary.decode("latin-1")
