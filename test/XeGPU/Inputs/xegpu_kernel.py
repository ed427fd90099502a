"""Adds XeGPU's ops to a kernel."""
import math

from support.gpu.kernel import OPERATORS, Kernel, places, wrap


class XeGPUKernel(Kernel):
    def dpas(self, a, b, element, start=None, attributes=""):
        operands = [a, b, start] if start else [a, b]

        def of_b(state, k, n):
            return state[b][(k // b.shape[2], n, k % b.shape[2]) if len(b.shape) == 3 else (k, n)]
        return self.op((a.shape[0], b.shape[1]), element,
                       f"xegpu.dpas {', '.join(map(str, operands))} {{{attributes}}} "
                       f": {', '.join(each.type for each in operands)} -> TYPE",
                       lambda state, at: (state[start][at] if start else 0) + sum(
                           state[a][at[0], k] * of_b(state, k, at[1]) for k in range(a.shape[1])))

    def describe(self, memory, shape, count=1):
        """A descriptor's state is its memory and its corner."""
        array = f", #xegpu.block_tdesc_attr<array_length = {count}>" * (count > 1)
        block = self.new(shape, memory.element, "!xegpu.tensor_desc", array)
        self.effect(f"{block} = xegpu.create_nd_tdesc {memory} : {memory.type} -> {block.type}",
                    lambda state: state.update({block: (0,) * len(shape)}))
        return block

    def advance(self, block, *offsets):
        moved = self.new(block.shape, block.element, block.kind)
        self.effect(f"{moved} = xegpu.update_nd_offset {block}, {list(offsets)} : {block.type}",
                    lambda s: s.update({moved: tuple(map(int.__add__, s[block], offsets))}))
        return moved

    def choose(self, condition, first, second):
        [block] = self.like([first])
        self.effect(f"{block} = arith.select {condition}, {first}, {second} : {block.type}",
                    lambda s: s.update({block: s[first if s[condition][()] else second]}))
        return block

    def in_block(self, memory, block, offsets, to_tile=lambda at: at):
        offsets = [self.index(each) for each in offsets]

        def locate(state, at):
            index = 0
            for extent, corner, offset, i in zip(memory.shape, state[block], offsets, to_tile(at)):
                if not 0 <= corner + state[offset][()] + i < extent:
                    return None
                index = index * extent + corner + state[offset][()] + i
            return index
        return f"{block}[{', '.join(map(str, offsets))}]", locate

    def load_nd(self, memory, shape, *offsets, block=None, attributes="", to_tile=lambda at: at):
        block = block or self.describe(memory, shape)
        text, locate = self.in_block(memory, block, offsets, to_tile)
        return self.read(memory, shape, f"xegpu.load_nd {text} <{{{attributes}}}> "
                         f": {block.type} -> TYPE", locate)

    def store_nd(self, value, memory, *offsets):
        block = self.describe(memory, value.shape)
        text, locate = self.in_block(memory, block, offsets)
        self.write(memory, value, f"xegpu.store_nd {value}, {text} : {value.type}, {block.type}",
                   locate)

    def scattered(self, memory, offsets, mask, chunk, layout):
        mask = mask or self.constant(offsets.shape, "i1", lambda *at: 1)
        rank = len(offsets.shape)
        attributes = ", ".join(filter(None, [f"chunk_size = {chunk}" * (chunk > 1), layout]))
        return (f"{memory}[{offsets}], {mask} <{{{attributes}}}> :",
                f"{memory.type}, {offsets.type}, {mask.type}",
                lambda state, at: state[offsets][at[:rank]] + sum(at[rank:])
                if state[mask][at[:rank]] else None)

    def gather(self, memory, offsets, mask=None, chunk=1, layout=""):
        text, types, locate = self.scattered(memory, offsets, mask, chunk, layout)
        return self.read(memory, offsets.shape + (chunk,) * (chunk > 1),
                         f"xegpu.load {text} {types} -> TYPE", locate)

    def scatter(self, value, memory, offsets, mask=None, layout=""):
        chunk = math.prod(value.shape[len(offsets.shape):])
        text, types, locate = self.scattered(memory, offsets, mask, chunk, layout)
        self.write(memory, value, f"xegpu.store {value}, {text} {value.type}, {types}", locate)

    def describe_scattered(self, memory, offsets, chunk=1):
        """Its state is its offsets."""
        result = self.new(offsets.shape + (chunk,) * (chunk > 1), memory.element,
                          "!xegpu.tensor_desc",
                          f", #xegpu.scatter_tdesc_attr<{f'chunk_size = {chunk}' * (chunk > 1)}>")
        self.effect(f"{result} = xegpu.create_tdesc {memory}, {offsets} : {memory.type}, "
                    f"{offsets.type} -> {result.type}", lambda s: s.update({result: s[offsets]}))
        return result

    def advance_scattered(self, given, steps):
        [moved] = self.like([given])
        self.effect(f"{moved} = xegpu.update_offset {given}, {steps} : {given.type}, {steps.type}",
                    lambda s: s.update({moved: {at: i + s[steps][at]
                                                for at, i in s[given].items()}}))
        return moved

    @staticmethod
    def through(given, mask):
        rank = len(mask.shape)
        return lambda state, at: (state[given][at[:rank]] + sum(at[rank:])
                                  if state[mask][at[:rank]] else None)

    def load_through(self, memory, given, mask):
        return self.read(memory, given.shape, f"xegpu.load {given}, {mask} : {given.type}, "
                         f"{mask.type} -> TYPE", self.through(given, mask))

    def store_through(self, value, memory, given, mask):
        self.write(memory, value, f"xegpu.store {value}, {given}, {mask} : {value.type}, "
                   f"{given.type}, {mask.type}", self.through(given, mask))

    def atomic(self, kind, value, memory, given, mask):
        def update(state, at):
            if (index := self.through(given, mask)(state, at)) is None:
                return 0
            old = state[memory][index]
            state[memory][index] = wrap(value.element, OPERATORS[kind](old, state[value][at]))
            return old
        return self.op(value.shape, value.element, f"xegpu.atomic_rmw {kind} {given}, {mask}, "
                       f"{value} : {given.type}, {mask.type}, TYPE -> TYPE", update)

    def in_matrix(self, memory, corner, by_columns, block):
        rows, columns = memory.shape
        fields = [f"stride = [1, {rows}]"] * by_columns + [f"block = {block}"] * bool(block)
        matrix = self.new(memory.shape, memory.element, "!xegpu.mem_desc",
                          f", #xegpu.mem_layout<{', '.join(fields)}>" * bool(fields))
        self.effect(f"{matrix} = xegpu.create_mem_desc {memory} : {memory.type} -> {matrix.type}")
        corner = [self.index(each) for each in corner]

        def order(at):
            pairs = [divmod(i, size) for i, size in zip(at, block or memory.shape)]
            return list(zip(*(pairs[::-1] if by_columns else pairs)))
        indices = {at: i for i, at in enumerate(sorted(places(memory.shape), key=order))}
        return (f"{matrix}[{corner[0]}, {corner[1]}]", f"{matrix.type}, index, index",
                lambda state, at: indices[tuple(state[c][()] + i for c, i in zip(corner, at))])

    def load_matrix(self, memory, shape, corner, by_columns=False, block=None, layout=""):
        text, types, locate = self.in_matrix(memory, corner, by_columns, block)
        return self.read(memory, shape, f"xegpu.load_matrix {text} <{{{layout}}}> : {types} "
                         "-> TYPE", locate)

    def store_matrix(self, value, memory, corner, by_columns=False, block=None, layout=""):
        text, types, locate = self.in_matrix(memory, corner, by_columns, block)
        self.write(memory, value, f"xegpu.store_matrix {value}, {text} <{{{layout}}}> "
                   f": {value.type}, {types}", locate)
