"""The kernels whose values are checked: written ones, and random ones."""
import math

from support.gpu.kernel import places
from support.gpu.random_kernel import INTEGERS, RandomKernel
from xegpu_kernel import XeGPUKernel

SHARED = ", 3"


def in_order(k, shape, stride=1):
    order = {at: i * stride for i, at in enumerate(places(shape))}
    return k.constant(shape, "index", lambda *at: order[at])


def layout(lanes, data):
    return f"layout = #xegpu.layout<lane_layout = {lanes}, lane_data = {data}>"


def gemm(k, element, result, m, n, depth, load_b=None):
    a, b = k.buffer((40, 128), element), k.buffer((128, 128), element)
    c = k.buffer((40, 64), result)
    load_b = load_b or (lambda b, shape, at: k.load_nd(b, shape, at, 16))
    [product] = k.loop(2 * depth, depth, [k.load_nd(c, (m, n), 3, 16)], lambda at, total: [
        k.dpas(k.load_nd(a, (m, depth), 2, at), load_b(b, (depth, n), at), result, total)])
    k.store_nd(product, c, 3, 16)


def gemm_f16(k):
    gemm(k, "f16", "f32", 16, 32, 32)


def gemm_bf16(k):
    gemm(k, "bf16", "f32", 12, 16, 16)


def gemm_into_f16(k):
    gemm(k, "f16", "f16", 8, 32, 16)


def gemm_i8(k):
    gemm(k, "i8", "i32", 6, 32, 64)


def gemm_ui8(k):
    gemm(k, "ui8", "i32", 8, 16, 32)


def gemm_tf32(k):
    gemm(k, "tf32", "f32", 8, 16, 16)


def gemm_one_row(k):
    gemm(k, "f16", "f32", 1, 16, 16)


def gemm_transposed_f16(k):
    gemm(k, "f16", "f32", 8, 32, 32,
         lambda b, shape, at: k.transpose(k.load_nd(b, shape[::-1], 4, at)))


def gemm_transposed_i8(k):
    gemm(k, "i8", "i32", 8, 16, 32, lambda b, shape, at: k.load_nd(
        b, shape, 4, at, block=k.describe(b, shape[::-1]),
        attributes="transpose = array<i64: 1, 0>", to_tile=lambda at: at[::-1]))


def gemm_transposed_i4(k):
    gemm(k, "i4", "i32", 8, 16, 64,
         lambda b, shape, at: k.transpose(k.load_nd(b, shape[::-1], 4, at)))


def gemm_packed(k):
    gemm(k, "f16", "f32", 8, 16, 16, lambda b, shape, at: k.load_nd(
        b, (8, 16, 2), at, 0, block=k.describe(b, shape), attributes="packed",
        to_tile=lambda at: (2 * at[0] + at[2], at[1])))


def gemm_array(k):
    gemm(k, "f16", "f32", 8, 16, 16, lambda b, shape, at: k.extract(k.load_nd(
        b, (2, 16, 16), at, 0, block=k.describe(b, shape, 2),
        to_tile=lambda at: (at[1], 16 * at[0] + at[2])), 1))


def gemm_transposed_a(k):
    a, c = k.buffer((16, 32), "f16"), k.buffer((16, 16), "f32")
    tile = k.load_nd(a, (16, 16), 0, 16)
    k.store_nd(k.dpas(k.transpose(tile), tile, "f32"), c, 0, 0)


def gemm_transposed_tall_a(k):
    """Each lane wants two rows of a transposed block."""
    a, b = k.buffer((32, 64), "i8"), k.buffer((32, 64), "i8")
    k.store_nd(k.dpas(k.transpose(k.load_nd(a, (32, 32), 0, 0)), k.load_nd(b, (32, 16), 0, 0),
                      "i32"), k.buffer((32, 16), "i32"), 0, 0)


def gemm_through_shared(k):
    b, shared = k.buffer((32, 64), "i8"), k.buffer((32, 32), "i8", space=SHARED)
    k.store_matrix(k.load_nd(b, (32, 32), 0, 32), shared, (0, 0))
    k.effect("gpu.barrier")
    product = k.dpas(k.load_matrix(shared, (8, 32), (8, 0)),
                     k.load_matrix(shared, (32, 32), (0, 0), by_columns=True), "i32")
    k.store_nd(k.cast(product, "i8"), k.buffer((8, 64), "i8"), 0, 16)


def gemm_pipelined(k):
    """Descriptors and loaded tiles are carried, and the last tile is past the edge."""
    a, b, c = k.buffer((6, 48), "f16"), k.buffer((48, 32), "f16"), k.buffer((7, 24), "f32")
    first = k.describe(a, (8, 16))

    def body(at, block, tile, total):
        block = k.advance(block, 0, 16)
        k.effect(f"xegpu.prefetch_nd {block}[0, 16] : {block.type}")
        return [block, k.load_nd(a, (8, 16), -1, 0, block=block),
                k.dpas(tile, k.load_nd(b, (16, 32), at, 0), "f32", total)]
    results = k.loop(48, 16, [first, k.load_nd(a, (8, 16), -1, 0, block=first),
                              k.constant((8, 32), "f32", lambda *at: 1)], body)
    k.store_nd(results[2], c, 0, 0)


def affine_loop(k):
    """The loop carries a tile and a descriptor, and reads through one of two descriptors."""
    a = k.buffer((64, 32), "i32")
    first = k.describe(a, (16, 32))

    def body(at, block, total):
        chosen = k.choose(k.less(at, k.index(2)), block, first)
        return [k.advance(block, 16, 0),
                k.binary("addi", total, k.load_nd(a, (16, 32), at, 0, block=chosen))]
    results = k.loop(3, 1, [first, k.load_nd(a, (16, 32), 5, 0)], body, "affine")
    k.store_nd(results[1], k.buffer((16, 32), "i32"), 0, 0)


def dynamic_positions(k):
    tile = k.load_nd(k.buffer((4, 32), "i32", range(99)), (4, 32), 0, 0)
    row = k.extract_at(tile, k.unknown(2))
    number = k.extract_at(tile, k.unknown(3), k.unknown(21))
    tile = k.insert_at(number, k.insert_at(row, tile, k.unknown(0)), k.unknown(1), k.unknown(17))
    k.store_nd(tile, k.buffer((4, 32), "i32"), 0, 0)


def attention(k):
    """Two products, with a bias, a row sum and a maximum between them."""
    q, v, bias = k.buffer((8, 32), "f16"), k.buffer((32, 32), "f16"), k.buffer((32,), "f32")
    scores = k.dpas(k.load_nd(q, (8, 16), 0, 0), k.transpose(k.load_nd(v, (32, 16), 0, 0)), "f32")
    scores = k.binary("addf", scores, k.broadcast(k.load_nd(bias, (32,), 0), (8, 32)))
    sums = k.reduce(scores, 1, k.constant((8,), "f32", lambda i: i))
    scores = k.binary("maximumf", scores, k.broadcast(k.reshape(sums, (8, 1)), (8, 32)))
    k.store_nd(k.dpas(k.cast(scores, "f16"), k.load_nd(v, (32, 16), 0, 16), "f32"),
               k.buffer((8, 16), "f32"), 0, 0)


def dequantize(k):
    packed = k.load_nd(k.buffer((16, 64), "i8"), (16, 32), 0, 0)
    weights = k.cast(k.cast(k.bitcast(packed, "i4"), "i8"), "f16")
    k.store_nd(k.dpas(k.load_nd(k.buffer((8, 32), "f16"), (8, 16), 0, 0), weights, "f32"),
               k.buffer((8, 64), "f32"), 0, 0)


def block_copies(k):
    for element, shape in (("i8", (8, 64)), ("i8", (3, 32)), ("i16", (33, 16)), ("f32", (5, 48)),
                           ("i4", (4, 64)), ("i8", (256,)), ("f64", (48,)), ("f16", (16,))):
        whole, corner = ((40, 128), (1, 8)) if len(shape) == 2 else ((512,), (64,))
        source = k.buffer(whole, element)
        k.store_nd(k.load_nd(source, shape, *corner), k.buffer(whole, element),
                   *(k.unknown(2 * each) for each in corner))


def gather_i4(k):
    offsets = in_order(k, (16,), 64)
    k.scatter(k.gather(k.buffer((1024,), "i4"), offsets, chunk=64), k.buffer((1024,), "i4"),
              offsets)


def gather_indirect(k, lanes=16):
    indices = k.gather(k.buffer((2 * lanes,), "i32", range(90)), k.step(2 * lanes))
    mask = k.create_mask((2 * lanes,), k.unknown(lanes + 5))
    rows = k.gather(k.buffer((96,), "f16"), k.cast(indices, "index"), mask, chunk=6)
    sums = k.reduce(rows, 1, k.constant((2 * lanes,), "f16", lambda i: i % 3))
    k.scatter(sums, k.buffer((2 * lanes,), "f16"), k.step(2 * lanes), mask)


def matrices(k):
    for by_columns, block, given in (
            (False, None, layout([1, 16], [1, 2])), (False, None, layout([4, 4], [2, 2])),
            (True, None, layout([2, 8], [4, 1])), (False, [8, 16], layout([1, 16], [1, 2])),
            (True, [4, 8], ""), (False, None, layout([2, 2], [1, 4]))):
        source, target = (k.buffer((16, 48), "f32", range(99), SHARED) for _ in range(2))
        tile = k.load_matrix(source, (8, 32), (k.unknown(3), 6), by_columns, block, given)
        k.store_matrix(tile, target, (8, k.unknown(5)), by_columns, block, given)


def one_row_of_each_type(k):
    for element, result, depth in (("i8", "i32", 32), ("f16", "f16", 16), ("tf32", "f32", 8)):
        gemm(k, element, result, 3, 16, depth)


def unfit_blocks(k):
    """Narrow rows, an odd pitch, an odd column, no such tile, and a misaligned row."""
    for element, whole, shape, corner in (
            ("f16", (9, 16), (8, 16), (3, -2)), ("f32", (8, 21), (8, 16), (-1, 8)),
            ("i8", (8, 64), (4, 32), (0, 3)), ("f64", (8, 32), (5, 12), (5, 24)),
            ("i16", (99,), (32,), (1,)), ("f32", (64,), (6,), (16,))):
        k.store_nd(k.load_nd(k.buffer(whole, element, range(99)), shape, *corner),
                   k.buffer(whole, element), *corner)


def gemm_unfit(k):
    a, c = k.buffer((16, 16), "f16"), k.buffer((7, 13), "f32")
    b = k.load_nd(a, (8, 16, 2), 0, 0, block=k.describe(a, (16, 16)), attributes="packed",
                  to_tile=lambda at: (2 * at[0] + at[2], at[1]))
    k.store_nd(k.dpas(k.transpose(k.load_nd(a, (16, 8), 0, 8)), b, "f32"), c, 0, 0)


def largest_blocks(k):
    gemm(k, "f16", "f32", 32, 32, 32)
    gemm(k, "i8", "i32", 32, 48, 64)


def neighbours(k):
    """Loads of neighbouring tiles merge, but not across a store."""
    a, c = k.buffer((30, 64), "i16", range(99)), k.buffer((64, 64), "i16")
    block, row = k.describe(a, (8, 16)), k.unknown(1)
    corners = [(k.binary("addi", row, k.index(i)), j) for j in (32, 16) for i in (8, 0, 24, 16)]
    tiles = [k.load_nd(a, (8, 16), *corner, block=block) for corner in corners[:7]]
    k.store_nd(tiles[0], a, 17, 16)
    tiles.append(k.load_nd(a, (8, 16), *corners[7], block=block))
    for number, tile in enumerate(tiles):
        k.store_nd(tile, c, 8 * number, 0)


def calls(k):
    """A function takes and gives descriptors and long vectors, and moves data between lanes."""
    for columns in (32, 20):
        a = k.buffer((16, columns), "i32", range(99))
        first = k.describe(a, (4, 32))
        moved, tile = k.call([first, k.load_nd(a, (4, 32), 8, 0)], lambda block, other: [
            k.advance(block, 2, 0),
            k.binary("addi", other, k.load_nd(a, (4, 32), 1, 0, block=block))])
        k.store_nd(k.binary("subi", tile, k.load_nd(a, (4, 32), 0, 0, block=moved)),
                   k.buffer((4, 32), "i32"), 0, 0)


def scattered_descriptors(k):
    for count, chunk in ((32, 4), (24, 1)):
        a, c = k.buffer((256,), "f32", range(99)), k.buffer((256,), "f32")
        offsets, mask = in_order(k, (count,), chunk), k.create_mask((count,), k.unknown(19))
        [moved] = k.loop(2, 1, [k.describe_scattered(a, offsets, chunk)], lambda i, given: [
            k.advance_scattered(given, k.constant((count,), "index", lambda i: 4 + i % 2))])
        k.store_through(k.load_through(a, moved, mask), c,
                        k.describe_scattered(c, offsets, chunk), mask)


def atomics(k):
    for kind, element, count in (("addi", "i32", 16), ("addf", "f32", 8), ("muli", "i64", 32)):
        memory, mask = k.buffer((64,), element), k.constant((count,), "i1", lambda i: i != 5)
        old = k.atomic(kind, k.constant((count,), element, lambda i: i), memory,
                       k.describe_scattered(memory, in_order(k, (count,), 2)), mask)
        k.scatter(old, k.buffer((count,), element), k.step(count))


def scalar_atomic(k):
    """It runs once for the subgroup, and every lane gets its result."""
    counter, seven = k.buffer((1,), "i32", [5]), k.constant((), "i32", lambda: 7)

    def count(state, at):
        state[counter][0] += 7
        return 5
    old = k.op((), "i32", f"memref.atomic_rmw addi {seven}, {counter}[{k.index(0)}] "
               f": (i32, {counter.type}) -> i32", count)
    k.scatter(k.broadcast(old, (16,)), k.buffer((16,), "i32"), k.step(16))


def one_narrow_element(k):
    """A lane has more than 16 of them in a block's words."""
    for element in ("i8", "f16"):
        tile = k.load_nd(k.buffer((32, 64), element), (32, 32), 0, 0)
        k.scatter(k.broadcast(k.extract(tile, 5, 5), (16,)), k.buffer((16,), element), k.step(16))


def atomic_of_each_lane(k):
    counters, one = k.buffer((16,), "i32"), k.constant((), "i32", lambda: 1)
    lane = k.op((), "index", "gpu.lane_id", lambda state, at: 0)

    def count(state, at):
        state[counters][:] = [number + 1 for number in state[counters]]
        return 0
    k.op((), "i32", f"memref.atomic_rmw addi {one}, {counters}[{lane}] "
         f": (i32, {counters.type}) -> i32", count)
    k.scatter(k.gather(counters, k.constant((16,), "index", lambda i: 15 - i)),
              k.buffer((16,), "i32"), k.step(16))


def through_shared(k):
    """Here and below, no barrier stands between a store and a load of another layout."""
    shared = k.buffer((16, 16), "i32", range(99), SHARED)
    k.loop(2, 1, [k.index(0)], lambda i, same: k.store_matrix(
        k.binary("addi", k.load_matrix(shared, (16, 16), (0, 0), by_columns=True),
                 k.load_matrix(shared, (16, 16), (0, 0))), shared, (0, 0)) or [same])


def through_offsets(k):
    memory = k.buffer((32,), "i32", range(99))
    backwards = k.constant((32,), "index", lambda i: 31 - i)
    k.scatter(k.gather(memory, k.step(32)), memory, backwards)
    given, mask = k.describe_scattered(memory, k.step(32)), k.constant((32,), "i1", lambda i: 1)
    k.scatter(k.load_through(memory, given, mask), k.buffer((32,), "i32"), k.step(32))


def through_call(k):
    """The rows are too short for a block, so each lane makes its own accesses."""
    memory = k.buffer((4, 15), "i32", range(99))
    block = k.describe(memory, (4, 16))
    k.store_nd(k.load_nd(memory, (4, 16), 0, 1), memory, 0, 0)
    [tile] = k.call([block], lambda given: [k.load_nd(memory, (4, 16), 0, 2, block=given)])
    k.store_nd(tile, memory, 0, 0)


def scalar_update(k):
    """Each lane runs it, and it counts once."""
    counter, zero = k.buffer((1,), "i32", [5]), k.index(0)
    old = k.read(counter, (), f"memref.load {counter}[{zero}] : {counter.type}", lambda *_: 0)
    new = k.binary("addi", old, old)
    k.write(counter, new, f"memref.store {new}, {counter}[{zero}] : {counter.type}", lambda *_: 0)
    k.scatter(k.broadcast(new, (16,)), k.buffer((16,), "i32"), k.step(16))


WRITTEN = [gemm_f16, gemm_bf16, gemm_into_f16, gemm_i8, gemm_ui8, gemm_tf32, gemm_one_row,
           gemm_transposed_f16, gemm_transposed_i8, gemm_transposed_i4, gemm_packed, gemm_array,
           gemm_transposed_a, gemm_through_shared, gemm_pipelined, attention, dequantize,
           block_copies, gather_i4, gather_indirect, matrices, affine_loop, dynamic_positions,
           gemm_transposed_tall_a, one_row_of_each_type, unfit_blocks, gemm_unfit, largest_blocks,
           neighbours, calls, scattered_descriptors, atomics, scalar_atomic,
           one_narrow_element, atomic_of_each_lane, through_shared, through_offsets,
           through_call, scalar_update]


class RandomXeGPUKernel(RandomKernel):
    def __init__(self, k, lanes, has_blocks):
        super().__init__(k, lanes)
        self.has_blocks = has_blocks

    def is_block(self, shape, element):
        return (self.has_blocks and len(shape) == 2 and element != "i64"
                and shape[1] % (32 if element == "i8" else 16) == 0)

    def access(self, shape, element, value=None):
        k, count = self.k, math.prod(shape)

        def scattered(offsets, chunk):
            memory, mask = self.buffer((count,), element), self.mask(offsets.shape)
            return (k.scatter(value, memory, offsets, mask) or value if value
                    else k.gather(memory, offsets, mask, chunk))

        def matrix():
            memory = self.buffer((shape[0] + 2, shape[1] + 3), element, SHARED)
            arguments = (1, 2), self.rng.random() < 0.5
            return (k.store_matrix(value, memory, *arguments) or value if value
                    else k.load_matrix(memory, shape, *arguments))

        def block():
            memory = self.buffer((shape[0] + 1, self.rng.choice((128, 128, shape[1] + 3))), element)
            corner = 2, self.rng.choice((4, 4, 4, 1))
            return k.store_nd(value, memory, *corner) or value if value else k.load_nd(
                memory, shape, *corner)
        choices = [lambda: scattered(in_order(k, shape), 1)]
        if len(shape) == 2:
            choices += [matrix, block]
            choices += [lambda: scattered(in_order(k, shape[:1], shape[1]), shape[1])] * (
                shape[1] > 1)
        return self.rng.choice(choices)()

    def products(self, shape, element, sub):
        if not self.is_block(shape, element) or element != "i32":
            return []
        return [lambda: self.k.dpas(sub((shape[0], 32), "i8"), sub((32, shape[1]), "i8"),
                                    "i32", sub())] * 4

    def build(self):
        rng, lanes = self.rng, self.lanes
        shape = rng.choice([(lanes,), (2 * lanes,), (6,), (lanes, 2), (lanes, 6), (4, lanes),
                            (2, 2 * lanes), (4, 4)])
        element = rng.choice((*INTEGERS, "i32"))
        self.access(shape, element, self.make(shape, element, 3))


def make_kernels(rng, count, lanes, has_blocks):
    for write in WRITTEN if has_blocks else [lambda k: gather_indirect(k, lanes)]:
        kernel = XeGPUKernel(write.__name__.strip("<>"), rng)
        write(kernel)
        yield kernel
    for number in range(count):
        kernel = XeGPUKernel(f"random{number}", rng)
        RandomXeGPUKernel(kernel, lanes, has_blocks).build()
        yield kernel
