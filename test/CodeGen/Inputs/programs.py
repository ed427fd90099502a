"""Compiles seeded random C with the plugin, runs it against guard pages, and compares with -O0."""
import re
from pathlib import Path

from support import programs

HEADER = Path(__file__).resolve().with_name("guarded.h")
INTEGERS = {"uint8_t": 1, "uint16_t": 2, "uint32_t": 4, "uint64_t": 8}
TYPES = INTEGERS | {"float": 4, "double": 8, "_Float16": 2, "__bf16": 2}
# The macro that a family needs, its bytes, its type, and its operations.
INTRINSICS = [
    ("__SSE2__", 16, "__m128i",
     [*(f"_mm_unpack{half}_epi{bits}(A, B)" for half in ("lo", "hi") for bits in (8, 16, 32, 64)),
      "_mm_shuffle_epi32(A, IMM)", "_mm_shufflelo_epi16(A, IMM)", "_mm_slli_si128(A, IMM % 16)",
      "_mm_srli_epi16(A, 8)", "_mm_packus_epi16(A, B)", "_mm_add_epi8(A, B)"]),
    ("__AVX2__", 32, "__m256i",
     [*(f"_mm256_unpack{half}_epi{bits}(A, B)" for half in ("lo", "hi") for bits in (8, 16, 32)),
      "_mm256_permute4x64_epi64(A, IMM)", "_mm256_permute2x128_si256(A, B, IMM)",
      "_mm256_alignr_epi8(A, B, IMM % 16)", "_mm256_blend_epi16(A, B, IMM)",
      "_mm256_shuffle_epi8(A, _mm256_setr_epi8(BYTES))", "_mm256_packus_epi32(A, B)"]),
    ("__ARM_NEON", 16, "uint8x16_t",
     [*(f"v{name}{half}q_u8(A, B)" for name in ("zip", "uzp", "trn") for half in (1, 2)),
      "vextq_u8(A, B, IMM % 16)", "vrev32q_u8(A)", "vqtbl1q_u8(A, (uint8x16_t){BYTES})",
      "vqtbl2q_u8((uint8x16x2_t){{A, B}}, (uint8x16_t){BYTES})", "vaddq_u8(A, B)"]),
]


def vector(element, lanes):
    return f"typeof({element} __attribute__((ext_vector_type({lanes}))))"


def make_intrinsics(rng):
    macro, size, type_, operations = rng.choice(INTRINSICS)
    sources, results = rng.randint(1, 4), rng.randint(1, 4)
    lines = [f"{type_} V[32];", f"__builtin_memcpy(V, In, {sources * size});"]
    count = sources + rng.randint(results, 12)
    for number in range(sources, count):
        words = {"A": f"V[{rng.randrange(max(number - 3, 0), number)}]",
                 "B": f"V[{rng.randrange(number)}]", "IMM": str(rng.randrange(256)),
                 "BYTES": ", ".join(str(rng.randrange(-2, 32)) for _ in range(size))}
        text = re.sub(r"\b[A-Z]+\b", lambda word: words[word[0]], rng.choice(operations))
        lines.append(f"V[{number}] = {text};")
    lines.append(f"__builtin_memcpy(Out, V + {count - results}, {results * size});")
    return "\n".join([f"#ifdef {macro}", *lines, "#endif"]), sources * size, results * size


def make_shuffles(rng):
    element = rng.choice(list(TYPES))
    size, channels = TYPES[element], rng.randint(2, 6)
    lanes = rng.choice([8, 16, 32, 32, 64]) // size + (rng.random() < 0.2)
    lanes = min(max(lanes, 2), 128 // channels)
    total = channels * lanes
    masks = rng.choice([
        [range(channel, total, channels) for channel in range(channels)],
        [[channel * lanes + lane for lane in range(lanes) for channel in range(channels)]],
        [[rng.randrange(total + 2) for _ in range(lanes)] for _ in range(2)]])
    lines = [f"{vector(element, total)} All, Zero = {{}};",
             f"__builtin_memcpy(&All, In, {total * size});"]
    written = 0
    for mask in masks:
        lines.append(f"{{ __auto_type Part = __builtin_shufflevector(All, Zero, "
                     f"{', '.join(map(str, mask))});\n"
                     f"__builtin_memcpy(Out + {written}, &Part, {len(mask) * size}); }}")
        written += len(mask) * size
    return "\n".join(lines), total * size, written


def make_loop(rng):
    source = rng.choice(list(TYPES))
    result = (rng.choice(list(INTEGERS)) if source in INTEGERS and rng.random() < 0.4 else
              "float" if source == "__bf16" and rng.random() < 0.5 else source)
    count, reads, writes = rng.randint(33, 80), rng.randint(1, 6), rng.randint(1, 6)
    is_planar = rng.choice([(False, False), (False, True), (True, False)])

    def index(planar, channels, channel):
        return f"{channel * count} + I" if planar else f"{channels} * I + {channel}"

    def read():
        return f"From[{index(is_planar[0], reads, rng.randrange(reads))}]"

    def value():
        arithmetic = [f"{read()} + {read()}", f"{read()} * 257u", f"{read()} >> 8", "255",
                      f"({read()} & 255) | ({read()} & 255u) << 8",
                      f"__builtin_bswap16({read()})"]
        return rng.choice([read()] * 6 + arithmetic * (source in INTEGERS))

    stores = "".join(f"To[{index(is_planar[1], writes, channel)}] = {value()}; "
                     for channel in range(writes) if rng.random() < 0.9)
    return (f"const {source} *From = (const void *)In;\n{result} *To = (void *)Out;\n"
            f"for (long I = 0; I != {count}; ++I) {{ {stores}}}",
            count * reads * TYPES[source], count * writes * TYPES[result])


def make_program(rng, count):
    functions, rows = [], []
    for number in range(count):
        body, read, written = rng.choice([make_intrinsics, make_shuffles, make_loop])(rng)
        restrict = rng.choice(["", "restrict "])
        functions.append(f"static void kernel{number}(const char *{restrict}In, "
                         f"char *{restrict}Out) {{\n{body}\n}}\n")
        rows.append(f"{{kernel{number}, {read}, {written}, {int(not restrict)}}},\n")
    return "".join([f'#include "{HEADER}"\n', *functions,
                    "const struct Kernel Kernels[] = {\n", *rows, "{0}};\n"])


if __name__ == "__main__":
    programs.main(make_program)
