"""Each Zvbb instruction that a mask is planned as must be the one that llc selects for it."""
import re

from support import run


def rotate(size, by):
    return [at - at % size + (at + by) % size for at in range(16)]


def widen(size):
    """Each element moves to the upper half of one twice its size. Index 16 is a zero."""
    return [at // (2 * size) * size + at % size if at & size else 16 for at in range(16)]


ROTATIONS = [rotate(size, by) for size in (2, 4, 8) for by in range(1, size)]
REVERSALS = {size: [at ^ (size - 1) for at in range(16)] for size in (4, 8)}
SHIFTS = {1: "shl <8 x i16> %wide, splat (i16 8)", 2: "shl <4 x i32> %wide, splat (i32 16)",
          4: "shl <2 x i64> %wide, splat (i64 32)"}


def list_steps(assembly):
    """For each function, its Zvbb instructions, with the element size and the count of each."""
    for body in re.findall(r"^shuffle_\d+:.*?\.size", assembly, re.M | re.S):
        size, scalar, steps = None, None, []
        for mnemonic, operands in re.findall(r"^\t(\S+)\s+(.*)", body, re.M):
            last = operands.split(", ")[-1]
            if mnemonic.startswith("vset"):
                size = re.search(r"e\d+", operands)[0]
            elif mnemonic == "li":
                scalar = last
            elif re.match("vror|vrev8|vwsll", mnemonic):
                count = {"v": "", "vi": last, "vx": scalar}[mnemonic.split(".")[1]]
                # Swapping two bytes is either instruction.
                steps.append(("vror.vi", size, "8") if (mnemonic, size) == ("vrev8.v", "e16")
                             else (mnemonic, size, count))
        yield steps


def main():
    functions = [f"""(<16 x i8> %a) {{
  %r = shufflevector <16 x i8> %a, <16 x i8> poison,
       <16 x i32> <i32 {", i32 ".join(map(str, mask))}>
  ret <16 x i8> %r }}""" for mask in ROTATIONS]
    functions += [f"""(<{16 // size} x i{8 * size}> %a) {{
  %swapped = call <{16 // size} x i{8 * size}> @llvm.bswap(<{16 // size} x i{8 * size}> %a)
  %r = bitcast <{16 // size} x i{8 * size}> %swapped to <16 x i8>
  ret <16 x i8> %r }}""" for size in REVERSALS]
    functions += [f"""(<{8 // size} x i{8 * size}> %a) {{
  %wide = zext <{8 // size} x i{8 * size}> %a to <{8 // size} x i{16 * size}>
  %shifted = {shift}
  %r = bitcast <{8 // size} x i{16 * size}> %shifted to <16 x i8>
  ret <16 x i8> %r }}""" for size, shift in SHIFTS.items()]
    theirs = run("llc", "-mtriple=riscv64", "-mattr=+v,+zvbb", input="".join(
        f"define <16 x i8> @shuffle_{number}{text}\n" for number, text in enumerate(functions)))
    ours = run("hwfacts", "shuffle", "--cpu=rva23u64", "--emit=asm", "--in-loop", "--batch=-",
               input="".join("v16i8 " + ",".join("z" if at == 16 else str(at) for at in mask) + "\n"
                             for mask in [*ROTATIONS, *REVERSALS.values(), *map(widen, SHIFTS)]))
    seen = set()
    for mine, peer in zip(list_steps(ours), list_steps(theirs), strict=True):
        assert mine == peer, (mine, peer)
        seen.update(step[0] for step in mine)
    print(*sorted(seen))


if __name__ == "__main__":
    main()
