"""Seeded random loops, of every stride, gap, direction and kind of arithmetic, beside -O0."""
import random
from pathlib import Path

from support import programs

SIZES = {"u8": 1, "s8": 1, "u16": 2, "s16": 2, "u32": 4, "s32": 4, "u64": 8}
PITCH = 37
PRELUDE = f"""#include "{Path(__file__).resolve().parent}/rows.h"
#define MIN(A, B) ({{ __auto_type X = (A); typeof(X) Y = (B); X < Y ? X : Y; }})
#define MAX(A, B) ({{ __auto_type X = (A); typeof(X) Y = (B); X > Y ? X : Y; }})
""" + "".join(f"typedef {'u' * (name[0] == 'u')}int{name[1:]}_t {name} "
              "__attribute__((aligned(1)));\n" for name in SIZES)


class Buffer:
    """One pointer of a loop. It notes which elements of a frame are touched."""

    def __init__(self, rng, number, element, channels, is_written):
        self.name, self.element, self.channels = f"P{number}", element, channels
        self.stride = channels * rng.choice([1] * 8 + [-1] * 2 + [2] * (not is_written))
        self.step = str(self.stride)
        if not is_written and rng.random() < 0.05:
            self.stride, self.step = 0, "0"
        self.is_pitched = rng.random() < 0.1 and SIZES[element] <= 2
        if self.is_pitched:
            self.stride, self.step = (PITCH, "Pitch") if self.stride > 0 else (-PITCH, "-Pitch")
        self.rows = 1 if is_written else rng.choice([1, 1, 2])
        self.is_bumped = rng.random() < 0.5
        self.touched = set()

    def at(self, offset, row=0, count=1):
        self.touched |= {offset + row * PITCH, offset + row * PITCH + count - 1}
        index = f"{offset}{' + Pitch' * row}"
        return f"{self.name}[{index}{f' + {self.step} * (long)I' * (not self.is_bumped)}]"

    def walk(self):
        size, touched = SIZES[self.element], self.touched or {0}
        return f"{{{self.stride * size}, {min(touched) * size}, {(max(touched) + 1) * size}}}"


class Formula:
    """An expression of `unsigned`, with a shape from one seed and constants from another."""

    def __init__(self, shape, constants, sources, channel):
        self.shape, self.constants = random.Random(shape), random.Random(constants)
        self.sources, self.channel = sources, channel

    def load(self):
        source = self.shape.choice(self.sources)
        offset = self.shape.randrange(source.channels + (self.shape.random() < 0.2))
        if self.shape.random() < 0.7:
            offset += self.channel % source.channels - offset % source.channels
        return f"(unsigned){source.at(offset, self.shape.randrange(source.rows))}"

    def factor(self):
        if self.shape.random() < 0.3:
            return self.shape.choice(["K", "L", "(u8)K", "(s8)L", "(s16)K", "(256u - K)"])
        return str(self.constants.choice([1, 1, 2, 3, -1, 29, 77, 127, 128, 150, 255, 257, -74,
                                          298, 10922, 32767, -32768, 65535]))

    def dot(self, depth):
        plain = self.shape.random() < 0.3
        parts = [self.value(depth - 2) + ("" if plain else f" * {self.factor()}")
                 for _ in range(self.shape.randint(1, 4))]
        return f"({' + '.join(parts)} + {self.shape.choice([0, 0, 1, 2, 128, -1160, 32768, 'L'])})"

    def exotic(self, depth):
        """Arithmetic in a type of any width, of which any part is kept."""
        pick = self.shape.choice
        bits = pick([64] * 6 + [8, 16, 32, 2, 7, 12, 24, 33, 48, 63])
        unsigned = f"unsigned _BitInt({bits})"
        # Neighbouring channels may differ in their signedness alone.
        kind = self.constants.choice([unsigned, f"_BitInt({bits})"])

        def operand():
            wide = f"({unsigned})" + pick([
                lambda: self.value(depth - 1), lambda: f"(int){self.value(depth - 1)}", self.load,
                lambda: f"((u64){self.load()} << {pick([8, 32, 56])} | {self.load()})",
                lambda: pick(["K", "((u64)K << 40 ^ L)", "-3", "0x8000000000000000"])])()
            return f"({kind})({wide} {pick('+-*^')} ({unsigned}){operand()})" if (
                self.shape.random() < 0.25) else f"({kind}){wide}"

        amount = pick([str(self.shape.randrange(bits)), f"(u8)K % {bits}",
                       f"(u8){self.load()} % {bits}"])
        result = pick([
            "A", "A < B ? A : B", "A > B ? A : B", "-(A < B)", "A >= B ? 7 : A", "(_Bool)A",
            f"A >> {amount}", f"({unsigned})A << {amount}", f"A {pick('/%')} {pick([3, 10, 641])}",
            f"({unsigned})A << {bits // 3 + 1} | ({unsigned})B >> {bits - bits // 3 - 1}",
            f"__builtin_elementwise_{pick(['add', 'sub'])}_sat(A, B)",
            f"__builtin_popcountg(({unsigned})A)", f"A < 0 ? -({unsigned})A : A",
            "(long)((int)A * 0.25 + (s16)B)", "(float)(int)A < (s8)B * 1.5f ? A : B"])
        return (f"(unsigned)({{ __auto_type Pair = (struct {{ {kind} A, B; }})"
                f"{{{operand()}, {operand()}}}; {kind} A = Pair.A, B = Pair.B; "
                f"(u64)({result}) >> {pick([0, 0, 0, 5, bits // 2, bits - 1])}; }})")

    def value(self, depth):
        if depth > 0 and self.shape.random() < 0.15:
            return self.exotic(depth)
        if depth <= 0:
            return self.shape.choice([self.load] * 6 + [lambda: f"({self.load()} - 128)"])()
        pick = self.shape.choice

        def sub():
            return self.value(depth - 1)

        def shift():
            return pick([1, 1, 2, 3, 4, 5, 6, 7, 8, 8, 11, 14, 16, 16, 24, "(K & 15)", "(L & 31)"])

        def clamp(inner):
            low, high = pick([(0, 255)] * 4 + [(-128, 127), (-32768, 32767), (0, 65535), (0, 1023),
                                               (16, 235), (0, "K"), ("L", 255)])
            return pick([f"(unsigned)MIN(MAX((int){inner}, {low}), {high})"] * 3 +
                        [f"(unsigned)MIN((int){inner}, {high})", f"MIN({inner}, {high})",
                         f"({{ int V = {inner}; V < {low} ? {low} : V > {high} ? -1u : V; }})"])

        def pack():
            """Fields of a word, which may overlap and carry into each other."""
            bits, join = pick([5, 9, 10, 10, 11]), pick("||+")
            limit = (1 << bits + pick([0, 0, 0, 1])) - 1
            fields = [f"((unsigned)MIN(MAX((int){sub()}, 0), {limit}) << {bits * place})"
                      for place in range(3)]
            return f"({join.join(fields)} {join} {pick([0, 0, 0xc0000000, 0x8001, '(unsigned)K'])})"

        return pick([
            self.load, pack, pack, lambda: self.dot(depth),
            lambda: f"({self.dot(depth)} >> {shift()})",
            lambda: clamp(f"((int){self.dot(depth)} >> {shift()})"),
            lambda: clamp(f"({sub()} {pick('+-')} {sub()})"),
            lambda: f"(unsigned)((int)({sub()} * {self.factor()}) >> {pick([8, 15, 16, 16, 20])})",
            lambda: f"({sub()} * {sub()} >> {pick([0, 8, 16])})",
            lambda: f"({sub()} + {sub()} + 1 >> 1)",
            lambda: f"({self.load()} * {self.load()} {pick('++-')} {self.load()} * {self.load()})",
            lambda: f"({{ unsigned W = {self.load()}; W * {self.load()} + "
                    f"({pick([64, 255, 256])} - W) * {self.load()} + 255 >> 8; }})",
            lambda: f"({sub()} {pick('+-&|^')} {sub()})",
            lambda: f"({sub()} {pick(['<<', '>>'])} {shift()})",
            lambda: f"({sub()} >> ({sub()} & 31))",
            lambda: f"({sub()} {pick('&|^')} {pick([7, 31, 128, 255, 248, 0xff00, 32768, -128])})",
            lambda: f"(({self.load()} >> {pick([0, 2, 3, 5])} & {pick([31, 63, 255])}) << "
                    f"{pick([0, 5, 8])} | {self.load()} << {pick([8, 11, 16])})",
            lambda: f"(unsigned)({pick(['u8', 's8', 'u16', 's16'])}){sub()}",
            lambda: f"({sub()} {pick(['<', '>=', '==', '!='])} {pick([sub, self.factor])()} ? "
                    f"{sub()} : {pick([sub, self.factor])()})",
            lambda: f"{pick(['MIN', 'MAX'])}({sub()}, {sub()})",
            lambda: f"(unsigned)__builtin_abs((s16){sub()} - (u8){sub()})",
            lambda: f"({sub()} {pick('/%')} {pick([3, 7, 10, 255])})",
            lambda: f"(unsigned)__builtin_bswap{pick([16, 32])}({sub()})",
            lambda: f"(unsigned)(int)((u8){sub()} * 0.3f + (s16){sub()} * (float)(s8)K)",
            lambda: f"(unsigned)((u64){sub()} * {sub()} >> {pick([16, 32, 40])})",
        ])()


def make_stores(rng, sources, target):
    """The value and the place of each store to one frame."""
    period = rng.choice([1, 1, 2, 4, target.channels])
    shapes = [(rng.random(), rng.choice([0, 0, 1, 1, 2, 3])) for _ in range(period)]
    constants, varies = rng.random(), rng.random() < 0.5
    has_gaps, has_fixed = rng.random() < 0.1, rng.random() < 0.3
    for channel in rng.sample(range(target.channels), target.channels):
        if has_gaps and channel and rng.random() < 0.3:
            continue
        shape, depth = shapes[channel % period]
        formula = Formula(shape, constants + channel * varies, sources, channel)
        if has_fixed and channel % 4 == 3:
            yield rng.choice(["255", "0", "K"]), target.at(channel)
        elif target in sources and rng.random() < 0.3:
            yield target.at(channel), target.at(channel)
        elif target.element == "u64":
            yield f"(u64){formula.value(depth)} << 32 | {formula.value(depth)}", target.at(channel)
        else:
            yield formula.value(depth), target.at(channel)


def make_block(rng, source, target):
    """The statements of an unrolled transpose or rotation, with rows that are dense or pitched."""
    height, width = rng.choice([(4, 4), (8, 8), (4, 8), (8, 2), (3, 7)])
    is_pitched, is_flipped = [rng.random() < 0.5 for _ in range(2)], rng.random() < 0.3

    def at(buffer, row, column, length):
        return (buffer.at(column, row) if is_pitched[buffer is target] else
                buffer.at(row * length + column))

    for x in range(width):
        for y in range(height):
            value = at(source, height - 1 - y if is_flipped else y, x, width)
            yield f"{at(target, x, y, height)} = {value};"


def make_header(rng, count, buffer):
    """Counts `I` up to `count`, and stops by one of the tests that people write."""
    counter = rng.choice(["int", "long", "unsigned"] * 2 + ["short", "uint16_t", "__int128"])
    tests = [f"I < {count}"] * 3 + [f"I != ({counter}){count}", "Left-- > 0", "(Left -= 3) >= 0"]
    if buffer.is_bumped:
        tests += [f"{buffer.name} {test} End" for test in ("!=", "<>"[buffer.stride < 0])]
    test = rng.choice(tests)
    return (f"{rng.choice(['short', 'int', 'long'])} Left = {count}{' * 3' * ('-=' in test)}; "
            f"__auto_type End = {buffer.name} + {buffer.step} * {count};\n  "
            f"for ({counter} I = 0; {test}; ++I) {{")


def make_row(rng, number):
    def make_buffer(index, is_written):
        element = rng.choice(["u8"] * 8 + ["u16"] * 3 + list(SIZES))
        channels = rng.choice([1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 8, 12, 16])
        if rng.random() < 0.5 and index:
            element, channels = buffers[0].element, buffers[0].channels
        return Buffer(rng, index, element, min(channels, 32 // SIZES[element]), is_written)

    buffers, writers = [], rng.choice([1, 1, 1, 2])
    for index in range(4):
        buffers.append(make_buffer(index, index < writers))
    targets, sources = buffers[:writers], buffers[writers:rng.randint(writers + 1, 4)]
    if rng.random() < 0.15:
        sources.append(targets[0])

    count = rng.choice([0] * 12 + [8, 32, 37, 64])
    if rng.random() < 0.15:
        count, body = 1, list(make_block(rng, sources[-1], targets[0]))
    elif rng.random() < 0.1 and targets[0].element == sources[0].element:
        run = min(targets[0].channels + rng.randint(0, 1), sources[0].channels)
        body = [f"__builtin_memmove(&{targets[0].at(0, count=run)}, "
                f"&{sources[0].at(0, count=run)}, {run * SIZES[targets[0].element]});"]
    else:
        stores = [store for target in targets for store in make_stores(rng, sources, target)]
        body = ([f"{place} = {value};" for value, place in stores] if rng.random() < 0.4 else
                [*(f"__auto_type V{k} = {value};" for k, (value, _) in enumerate(stores)),
                 *(f"{place} = V{k};" for k, (_, place) in enumerate(stores))])
    if rng.random() < 0.1:
        body.append(f"Last = {sources[0].at(0)};")
    body += [f"{buffer.name} += {buffer.step};" for buffer in buffers if buffer.is_bumped]

    restrict = rng.choice(["", "", "restrict "])
    text = "\n  ".join([
        f"static long row{number}({''.join(f'void *{restrict}B{k}, ' for k in range(4))}"
        "long Count, long Pitch, int K, int L) {",
        "long Last = 0, Total = 0;",
        rng.choice(["{", "{", "for (int Turn = 0; Turn <= (u8)L % 3; ++Turn) {"]),
        *(f"{buffer.element} *{buffer.name} = B{k};" for k, buffer in enumerate(buffers)),
        make_header(rng, count or "Count", targets[0]),
        *body, "}", "Total += Last + ((char *)P0 - (char *)B0);", "}", "return Total;\n}\n"])
    walks = ", ".join(buffer.walk() for buffer in buffers)
    return text, f"{{row{number}, {{{walks}}}, {PITCH}, {count}, {int(not restrict)}}},\n"


def make_program(rng, count):
    functions, rows = zip(*(make_row(rng, number) for number in range(count)))
    return "".join([PRELUDE, *functions, "const struct Row Rows[] = {\n", *rows, "{0}};\n"])


if __name__ == "__main__":
    programs.main(make_program)
