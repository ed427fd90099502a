"""Models NVIDIA's and AMD's matrix intrinsics, from the vendors' tables, not from our records."""
import ctypes
import json
import lzma
import re
import struct
from operator import mul

from support.gpu.kernel import FORMATS, bits, encode, wrap

SPOILT = 77
SHAPE = re.compile(r"m?(\d+)[nx](\d+)[kx](\d+)")
# The instruction's input type comes after its shape.
INPUT = re.compile(r"(bf16|[tx]f32|f16|f32|f64)|(?:iu|[isu])([48])")


def identify(name):
    """The shape and the input type that both a table and an intrinsic have in their names."""
    shape = SHAPE.search(name)
    found = INPUT.search(name, shape.end())
    return found and (shape.groups(), found[1] or f"i{found[2]}")


def decode(element, data, is_signed=True):
    if element == "bf16":
        return struct.unpack(f"{len(data) // 2}f", b"".join(
            b"\0\0" + data[i:i + 2] for i in range(0, len(data), 2)))
    if element == "i4":
        nibbles = [byte >> shift & 15 for byte in data for shift in (0, 4)]
        return [wrap("i4", number) for number in nibbles] if is_signed else nibbles
    letter = FORMATS[element if is_signed else f"u{element}"]
    return struct.unpack(f"{len(data) * 8 // bits(element)}{letter}", data)


def load_matrices(name, operands):
    """As the PTX manual describes `ldmatrix`: lane 8i + r points to row r of matrix i."""
    addresses = [int.from_bytes(lane[0], "little") for lane in operands]
    count = int(re.search(r"\.x(\d)", name)[1])
    assert not any(address % 16 for address in addresses[:8 * count]), "a row is misaligned"

    def element(matrix, row, column):
        row, column = (column, row) if ".trans" in name else (row, column)
        return ctypes.string_at(addresses[8 * matrix + row] + 2 * column, 2)
    return [b"".join(element(matrix, lane // 4, lane % 4 * 2 + half)
                     for matrix in range(count) for half in (0, 1)) for lane in range(32)]


class Instructions:
    def __init__(self, path, chip, lanes):
        self.tables = {}
        for row in map(json.loads, lzma.open(path)):
            name = row["instruction"]
            is_dense = name.startswith(("mma.sync", "v_mfma", "v_wmma"))
            if is_dense and (row["chip"], row["lanes"]) == (chip, lanes):
                self.tables[identify(name), row["operand"]] = row["holds"]

    def __call__(self, name, operands):
        if "ldmatrix" in name:
            return load_matrices(name, operands)
        shape, element = identify(name)
        if "nvvm" in name:
            # Its name has the type of the sum in place of f16, and the signs of integers.
            total = "i32" if "i" in element else element.replace("bf16", "f32").lstrip("t")
            element = "f16" if name.endswith(".f32.f32") else element
            signs = [sign == "s" for sign in re.findall(r"\.([su])[48]", name)] or [True]
            assert "satfinite" not in name
        else:
            total = name.split(".")[3]
            flags = [flag for flag in operands[0][:3] if len(flag) == 1]
            signs = [flag == b"\1" for flag in flags] or [True]
        a, b, c = (self.tables[(shape, element), operand] for operand in "ABD")
        element = element.replace("xf", "tf")
        # Where an element has half a register, the other half is ignored.
        registers = [[operand for operand in lane if len(operand) > 1] for lane in operands]
        stride = len(registers[0][2]) * 8 // bits(total) // len(c[0]) if "wmma" in name else 1

        matrices = {}, {}, {}
        for lane, data in enumerate(map(b"".join, registers)):
            for matrix, table, kind, step, is_signed in zip(
                    matrices, (a, b, c), (element, element, total), (1, 1, stride),
                    (signs[0], signs[-1], True)):
                size = len(table[lane]) * step * bits(kind) // 8
                for place, number in zip(table[lane], decode(kind, data[:size], is_signed)[::step]):
                    # Copies that disagree spoil each sum that they are in.
                    if matrix.setdefault(tuple(place[:2]), number) != number:
                        matrix[tuple(place[:2])] = SPOILT
                data = data[size:]
        m, n, k = map(int, shape)
        rows = [[matrices[0][i, at] for at in range(k)] for i in range(m)]
        columns = [[matrices[1][at, j] for at in range(k)] for j in range(n)]
        return [encode(total, [wrap(total, matrices[2][i, j] + sum(map(mul, rows[i], columns[j])))
                               for i, j, *_ in places for _ in range(stride)]) for places in c]
