"""Writes a subgroup-level kernel, and computes in Python what it means."""
import itertools
import math
import struct
from dataclasses import dataclass

FORMATS = {"i8": "b", "ui8": "B", "i16": "h", "i32": "i", "i64": "q", "index": "q",
           "f16": "e", "f32": "f", "tf32": "f", "f64": "d"}
OPERATORS = {
    "addi": int.__add__, "subi": int.__sub__, "muli": int.__mul__, "xori": int.__xor__,
    "andi": int.__and__, "divsi": lambda a, b: int(a / b), "subf": lambda a, b: a - b,
    "maxsi": max, "maximumf": max, "addf": lambda a, b: a + b, "mulf": lambda a, b: a * b,
}


def bits(element):
    return 64 if element == "index" else int(element.lstrip("bfitu"))


def encode(element, numbers):
    if element == "i4":
        return bytes(low & 15 | (high & 15) << 4 for low, high in zip(numbers[::2], numbers[1::2]))
    if element == "bf16":
        return b"".join(struct.pack("f", each)[2:] for each in numbers)
    return struct.pack(f"{len(numbers)}{FORMATS[element]}", *numbers)


def wrap(element, number):
    """The number as the type holds it. Kernels keep their floats exact."""
    if "f" in element:
        return float(number)
    half = 1 << bits(element) - 1
    return number & 1 if element == "i1" else (int(number) + half) % (2 * half) - half


def places(shape):
    return itertools.product(*map(range, shape))


def spell(shape, element):
    return "x".join([*map(str, shape), element])


@dataclass(frozen=True)
class Value:
    """Its state is a dict from each place to a number; a scalar's only place is ()."""
    name: str
    shape: tuple
    element: str
    kind: str = "vector"
    suffix: str = ""
    is_dynamic: bool = False

    def __str__(self):
        return self.name

    @property
    def type(self):
        shape = "?" * len(self.shape) if self.is_dynamic else self.shape
        return f"{self.kind}<{spell(shape, self.element)}{self.suffix}>" if shape else self.element


class Kernel:
    def __init__(self, name, rng):
        self.name, self.rng = name, rng
        self.lines, self.steps, self.buffers = [], [], {}
        self.functions, self.counter = [], itertools.count()

    def text(self):
        arguments = ", ".join(f"{each}: {each.type}" for each in self.buffers)
        return "\n".join([*self.functions, f"gpu.func @{self.name}({arguments}) kernel {{",
                          *self.lines, "gpu.return", "}"])

    def expected(self):
        """The numbers in each buffer after the kernel."""
        state = {each: list(numbers) for each, numbers in self.buffers.items()}
        for step in self.steps:
            step(state)
        return [state[each] for each in self.buffers]

    def new(self, shape, element, kind="vector", suffix="", is_dynamic=False):
        return Value(f"%v{next(self.counter)}", tuple(shape), element, kind, suffix, is_dynamic)

    def op(self, shape, element, text, compute):
        """`compute(state, place)` gives one element; `TYPE` in the text is the result's."""
        result = self.new(shape, element)
        self.lines.append(f"{result} = {text.replace('TYPE', result.type)}")
        self.steps.append(lambda state: state.update(
            {result: {at: wrap(element, compute(state, at)) for at in places(shape)}}))
        return result

    def effect(self, text, step=lambda state: None):
        self.lines.append(text)
        self.steps.append(step)

    def buffer(self, shape, element, numbers=None, space="", is_dynamic=False):
        memory = self.new(shape, element, "memref", space, is_dynamic)
        choices = numbers or (range(250) if element == "ui8" else range(-3, 4))
        self.buffers[memory] = self.rng.choices(choices, k=math.prod(shape))
        return memory

    # Ops on vectors.

    def constant(self, shape, element, function):
        def nest(at):
            if len(at) == len(shape):
                return str(wrap(element, function(*at)))
            return f"[{', '.join(nest((*at, i)) for i in range(shape[len(at)]))}]"
        table = {at: function(*at) for at in places(shape)}
        text = nest((0,) * len(shape) if len(set(table.values())) == 1 else ())
        return self.op(shape, element, f"arith.constant {f'dense<{text}>' if shape else text} "
                       ": TYPE", lambda state, at: table[at])

    def index(self, number):
        return number if isinstance(number, Value) else self.constant((), "index", lambda: number)

    def unknown(self, number):
        """An index that the compiler does not know."""
        memory = self.buffer((1,), "i32", [number])
        text = f"memref.load {memory}[{self.index(0)}] : {memory.type}"
        return self.cast(self.read(memory, (), text, lambda state, at: 0), "index")

    def step(self, count):
        return self.op((count,), "index", "vector.step : TYPE", lambda state, at: at[0])

    def create_mask(self, shape, *bounds):
        return self.op(shape, "i1", f"vector.create_mask {', '.join(map(str, bounds))} : TYPE",
                       lambda state, at: all(i < state[b][()] for i, b in zip(at, bounds)))

    def binary(self, name, a, b):
        return self.op(a.shape, a.element, f"arith.{name} {a}, {b} : TYPE",
                       lambda state, at: OPERATORS[name](state[a][at], state[b][at]))

    def less(self, a, b):
        return self.op(a.shape, "i1", f"arith.cmpi slt, {a}, {b} : {a.type}",
                       lambda state, at: state[a][at] < state[b][at])

    def select(self, mask, a, b):
        return self.op(a.shape, a.element, f"arith.select {mask}, {a}, {b} : {mask.type}, TYPE",
                       lambda state, at: state[a if state[mask][at] else b][at])

    def cast(self, a, element):
        wider = bits(element) > bits(a.element)
        name = ("index_cast" if "index" in (element, a.element)
                else "fptosi" if "f" in a.element and "f" not in element
                else ("extf" if wider else "truncf") if "f" in a.element
                else "sitofp" if "f" in element else "extsi" if wider else "trunci")
        return a if element == a.element else self.op(
            a.shape, element, f"arith.{name} {a} : {a.type} to TYPE", lambda s, at: s[a][at])

    def extend_unsigned(self, a, element):
        return self.op(a.shape, element, f"arith.extui {a} : {a.type} to TYPE",
                       lambda state, at: state[a][at] % (1 << bits(a.element)))

    def move(self, a, shape, text, source):
        return self.op(shape, a.element, text, lambda state, at: state[a][tuple(source(at))])

    def transpose(self, a, order=(1, 0)):
        return self.move(a, [a.shape[i] for i in order],
                         f"vector.transpose {a}, {list(order)} : {a.type} to TYPE",
                         lambda at: (at[order.index(i)] for i in range(len(order))))

    def broadcast(self, a, shape):
        return self.move(a, shape, f"vector.broadcast {a} : {a.type} to TYPE", lambda at: (
            i % n for i, n in zip(at[len(shape) - len(a.shape):], a.shape)))

    def reshape(self, a, shape):
        return self.move(a, shape, f"vector.shape_cast {a} : {a.type} to TYPE",
                         dict(zip(places(shape), places(a.shape))).get)

    def extract(self, a, *position):
        return self.move(a, a.shape[len(position):],
                         f"vector.extract {a}{list(position)} : TYPE from {a.type}",
                         lambda at: position + at)

    def extract_at(self, a, *position):
        """As `extract`, at indices that are values."""
        return self.op(a.shape[len(position):], a.element,
                       f"vector.extract {a}[{', '.join(map(str, position))}] : TYPE from {a.type}",
                       lambda state, at: state[a][(*(state[i][()] for i in position), *at)])

    def insert_at(self, part, a, *position):
        rank = len(position)
        return self.op(a.shape, a.element, f"vector.insert {part}, {a}"
                       f"[{', '.join(map(str, position))}] : {part.type} into TYPE",
                       lambda state, at: state[part][at[rank:]]
                       if at[:rank] == tuple(state[i][()] for i in position) else state[a][at])

    def slice(self, a, offsets, shape):
        return self.move(a, shape, f"vector.extract_strided_slice {a} {{offsets = {list(offsets)}, "
                         f"sizes = {list(shape)}, strides = {[1] * len(shape)}}} "
                         f": {a.type} to TYPE", lambda at: map(int.__add__, at, offsets))

    def insert(self, part, a, offsets):
        return self.op(a.shape, a.element, f"vector.insert_strided_slice {part}, {a} {{offsets = "
                       f"{list(offsets)}, strides = {[1] * len(offsets)}}} : {part.type} into TYPE",
                       lambda state, at: state[part].get(tuple(map(int.__sub__, at, offsets)),
                                                         state[a][at]))

    def bitcast(self, a, element):
        old, new = bits(a.element), bits(element)
        return self.op((*a.shape[:-1], a.shape[-1] * old // new), element,
                       f"vector.bitcast {a} : {a.type} to TYPE", lambda state, at: sum(
                           state[a][(*at[:-1], i)] % (1 << old) << i * old
                           for i in range(a.shape[-1])) >> at[-1] * new)

    def reverse(self, a):
        order = list(reversed(range(a.shape[0])))
        return self.move(a, a.shape, f"vector.shuffle {a}, {a} {order} : TYPE, TYPE",
                         lambda at: (order[at[0]], *at[1:]))

    def reduce(self, a, dim, start, kind="add"):
        combine = sum if kind == "add" else max
        return self.op(start.shape, a.element,
                       f"vector.multi_reduction <{kind}>, {a}, {start} [{dim}] : {a.type} to TYPE",
                       lambda state, at: combine([state[start][at], *(
                           state[a][(*at[:dim], i, *at[dim:])] for i in range(a.shape[dim]))]))

    # Memory. `locate(state, place)` gives an index into a buffer, or None for no access.

    def read(self, memory, shape, text, locate, padding=0):
        def compute(state, at):
            index = locate(state, at)
            return padding if index is None else state[memory][index]
        if memory.element != "ui8":
            return self.op(shape, memory.element, text, compute)
        result = self.op(shape, "ui8", text, compute)
        self.steps.append(lambda state: state.update(
            {result: {at: number % 256 for at, number in state[result].items()}}))
        return result

    def write(self, memory, value, text, locate):
        def step(state):
            for at in places(value.shape):
                if (index := locate(state, at)) is not None:
                    state[memory][index] = state[value][at]
        self.effect(text, step)

    # Control flow.

    def nested(self, body, arguments, end="scf.yield"):
        """Writes a region, and returns a function from the state to what it yields."""
        outer, self.steps = self.steps, []
        results = body(*arguments)
        self.lines += [f"{end} {', '.join(map(str, results))} : "
                       f"{', '.join(each.type for each in results)}", "}"]
        inner, self.steps = self.steps, outer

        def run(state):
            for step in inner:
                step(state)
            return [state[each] for each in results]
        return run

    def like(self, values):
        return [self.new(each.shape, each.element, each.kind, each.suffix) for each in values]

    def loop(self, stop, stride, starts, body, dialect="scf"):
        bounds = [self.index(each) if dialect == "scf" else each for each in (0, stop, stride)]
        counter, carried, results = self.new((), "index"), self.like(starts), self.like(starts)
        self.lines.append(
            f"{', '.join(map(str, results))} = {dialect}.for {counter} = {bounds[0]} "
            f"to {bounds[1]} step {bounds[2]} "
            f"iter_args({', '.join(f'{a} = {b}' for a, b in zip(carried, starts))}) "
            f"-> ({', '.join(each.type for each in starts)}) {{")
        run = self.nested(body, [counter, *carried], f"{dialect}.yield")

        def step(state):
            current = [state[each] for each in starts]
            for i in range(0, stop, stride):
                state.update({counter: {(): i}, **dict(zip(carried, current))})
                current = run(state)
            state.update(zip(results, current))
        self.steps.append(step)
        return results

    def branch(self, condition, like, then, otherwise):
        [result] = self.like([like])
        self.lines.append(f"{result} = scf.if {condition} -> {result.type} {{")
        first = self.nested(lambda: [then()], [])
        self.lines.append("else {")
        second = self.nested(lambda: [otherwise()], [])
        self.steps.append(lambda state: state.update(
            {result: (first if state[condition][()] else second)(state)[0]}))
        return result

    def call(self, arguments, body):
        """Makes a function of `body`, which returns a list, and calls it."""
        parameters, name = self.like(arguments), f"@{self.name}.{next(self.counter)}"
        outer, self.lines, returned = self.lines, [], []
        run = self.nested(lambda *given: returned.extend(body(*given)) or returned, parameters,
                          "return")
        results = self.like(returned)
        types = [", ".join(value.type for value in values) for values in (arguments, results)]
        self.functions += [f"func.func {name}({', '.join(f'{p}: {p.type}' for p in parameters)}) "
                           f"-> ({types[1]}) {{", *self.lines]
        self.lines = outer

        def step(state):
            state.update(zip(parameters, [state[value] for value in arguments]))
            state.update(zip(results, run(state)))
        self.effect(f"{', '.join(map(str, results))} = func.call {name}"
                    f"({', '.join(map(str, arguments))}) : ({types[0]}) -> ({types[1]})", step)
        return results
