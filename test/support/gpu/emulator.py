"""Runs one lane's code on the CPU, once for each lane, and compares memory with a kernel's meaning.

Upstream's passes take the code to LLVM IR for its GPU. There subgroup.c stands in for the
built-ins, and checks the bounds and the alignment of each load and store.
"""
import ctypes
import math
import os
import re
import sys
import traceback
from pathlib import Path

from support.commands import run
from support.gpu.kernel import encode

TO_SPIRV = ("expand-strided-metadata,lower-affine,"
            "gpu.module(convert-gpu-to-llvm-spv{use-64bit-index}),convert-vector-to-llvm,"
            "convert-scf-to-cf,convert-to-llvm")
ALIGNMENT = 64
TYPE = r"<\d+ x \w+>|ptr(?: addrspace\(\d\))?|\bi\d+|half|bfloat|float|double"
BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
POINTERS = ctypes.POINTER(ctypes.c_void_p)
MODEL = ctypes.CFUNCTYPE(None, ctypes.c_char_p, POINTERS, ctypes.POINTER(POINTERS))


def measure(llvm_type):
    """The count and the bits of a type's elements."""
    count, element = re.fullmatch(r"(?:<(\d+) x )?(\w+).*", llvm_type).groups()
    return int(count or 1), BITS.get(element) or (64 if element == "ptr" else int(element[1:]))


def define_builtin(result, name, types):
    """A body that hands the operands to `emulate`."""
    count, width = measure(result) if re.fullmatch(TYPE, result) else (0, 0)
    lines = [f'@name.{name} = private constant [{len(name) + 1} x i8] c"{name}\\00"',
             f"define {result} @{name}({', '.join(f'{t} %p{i}' for i, t in enumerate(types))}) {{",
             "%result = alloca [256 x i8], align 256", "%all = alloca [32 x ptr]"]
    for i, operand in enumerate(types):
        lines += [f"%a{i} = alloca {operand}", f"store {operand} %p{i}, ptr %a{i}",
                  f"%s{i} = getelementptr ptr, ptr %all, i32 {i}", f"store ptr %a{i}, ptr %s{i}"]
    lines.append(f"call void @emulate(ptr @name.{name}, ptr %result, i32 {count}, i32 {width // 8},"
                 " ptr %all)")
    return "\n".join(lines + (["ret void }"] if result == "void" else [
        f"%value = load {result}, ptr %result", f"ret {result} %value }}"]))


def define_entry(name, parameters):
    """A function that takes the kernel's arguments from an array."""
    types = re.findall(TYPE, parameters)
    loads = [f"%s{i} = getelementptr i64, ptr %all, i32 {i}\n%p{i} = load {t}, ptr %s{i}"
             for i, t in enumerate(types)]
    return "\n".join([f"define void @run_{name}(ptr %all) {{", *loads, f"call void @{name}("
                      f"{', '.join(f'{t} %p{i}' for i, t in enumerate(types))})", "ret void }"])


def check_access(match):
    moved, pointer, alignment = match.groups()
    count, width = measure(moved)
    return (f"call void @checkAccess({pointer}, i64 {-(-count * width // 8)}, i64 {alignment})\n"
            + match[0])


class Emulator:
    def __init__(self, lowered, to_llvm, folder):
        module = run("mlir-opt", f"--pass-pipeline=builtin.module({to_llvm},"
                     "reconcile-unrealized-casts)", input=lowered)
        module = module.strip().removeprefix("module {").removesuffix("}")
        ir = run("mlir-translate", "--mlir-to-llvmir", input=module.replace("gpu.module", "module"))
        ir = re.sub(r"(spir_func|(spir|ptx|amdgpu)_kernel) |^target .*|range\(.*?\) |noundef ", "",
                    ir, flags=re.M)
        ir = re.sub(r"@llvm\.(nvvm|amdgcn)\.", r"@gpu.\1.", ir)
        ir = re.sub(r"^ *fence .*", "call void @gpu.fence()", ir, flags=re.M)
        # Upstream gives the buffers of block built-ins less alignment than it accesses them with.
        ir = re.sub(r"(= alloca .*, align) \d+", r"\1 128", ir)
        ir = re.sub(rf"^ *(?:%\w+ = load|store) ({TYPE}).*, (ptr.* %\w+), align (\d+)",
                    check_access, ir, flags=re.M)
        entries = [define_entry(*found)
                   for found in re.findall(r"^define void @(\w+)\((.*)\)", ir, re.M)]
        self.operand_types = {}

        def define(match):
            self.operand_types[match[2]] = re.findall(TYPE, match[3])
            return define_builtin(match[1], match[2], self.operand_types[match[2]])
        ir = re.sub(r"^declare (.*) @(_Z\w+|gpu\.[\w.]+)\((.*)\).*", define,
                    ir + "\ndeclare void @gpu.fence()", flags=re.M)
        # What the GPU's intrinsics promise does not hold for those that stand in for them.
        ir = re.sub(r"^(attributes #\d+) = .*", r"\1 = { nounwind }", ir, flags=re.M)
        library = folder / "kernels.so"
        run("clang", "-w", "-shared", "-fPIC", Path(__file__).with_name("subgroup.c"), "-x", "ir",
            "-", "-o", library, input="\n".join([
                ir, *entries, "declare void @emulate(ptr, ptr, i32, i32, ptr)",
                "declare void @checkAccess(ptr, i64, i64)"]))
        self.library = ctypes.CDLL(str(library.resolve()))

    def wrap(self, model, lanes):
        """`model(name, operands)` has the bytes of each lane's operands, and gives its result's."""
        def call(name, results, operands):
            try:
                sizes = [-(-math.prod(measure(t)) // 8) for t in self.operand_types[name.decode()]]
                given = [[ctypes.string_at(operands[lane][i], size) for i, size in enumerate(sizes)]
                         for lane in range(lanes)]
                for lane, data in enumerate(model(name.decode(), given)):
                    ctypes.memmove(results[lane], data, len(data))
            except Exception:  # ctypes would print it and go on.
                traceback.print_exc()
                os._exit(1)
        return MODEL(call)

    def is_right(self, kernel, lanes, model):
        arguments, memories, ranges = [], [], []
        for buffer, numbers in kernel.buffers.items():
            data = encode(buffer.element, numbers)
            memories.append(ctypes.create_string_buffer(len(data) + ALIGNMENT))
            address = -(-ctypes.addressof(memories[-1]) // ALIGNMENT) * ALIGNMENT
            ctypes.memmove(address, data, len(data))
            ranges += [address, address + len(data)]
            arguments += [address, address, 0, *buffer.shape,
                          *(math.prod(buffer.shape[i + 1:]) for i in range(len(buffer.shape)))]
        self.library.runSubgroup(self.library[f"run_{kernel.name}"],
                                 (ctypes.c_int64 * len(arguments))(*arguments),
                                 (ctypes.c_int64 * (len(ranges) + 1))(*ranges), lanes,
                                 self.wrap(model, lanes))
        return all(ctypes.string_at(start, end - start) == encode(buffer.element, numbers)
                   for buffer, numbers, start, end
                   in zip(kernel.buffers, kernel.expected(), ranges[::2], ranges[1::2]))

    def judge(self, kernels, lanes, model=None):
        wrong = [kernel.name for kernel in kernels if not self.is_right(kernel, lanes, model)]
        print(f"{len(kernels) - len(wrong)} of {len(kernels)} kernels right", *wrong)
        sys.exit(bool(wrong))
