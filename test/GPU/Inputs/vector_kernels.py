"""The kernels in the vector dialect whose values are checked: written ones, and random ones."""
from support.gpu.random_kernel import RandomKernel
from vector_kernel import SHARED, VectorKernel


def gemm(k, element, result, sizes, spec="mk,kn->mn", space="", whole=(64, 64, 64), start=0,
         is_dynamic=False, steps=2):
    """Steps along K. Where the matrices are smaller than the tiles, the edges are ragged."""
    a_dims, b_dims, c_dims = spec.replace("->", ",").split(",")
    tile, extents = dict(zip("mnk", sizes)), dict(zip("mnk", whole))
    in_bounds = sizes[0] <= whole[0] and start + sizes[1] <= whole[1] and \
        steps * sizes[2] <= whole[2] and not is_dynamic
    a, b, c = (k.buffer([extents[dim] for dim in dims], kind, space=where, is_dynamic=is_dynamic)
               for dims, kind, where in ((a_dims, element, space), (b_dims, element, space),
                                         (c_dims, result, "")))
    column = k.unknown(start) if start else 0

    def corner(dims, at=None):
        return [{"m": 0, "n": column, "k": at}[dim] for dim in dims]

    def load(memory, dims, at=None):
        return k.load(memory, [tile[dim] for dim in dims], *corner(dims, at), in_bounds=in_bounds)
    [total] = k.loop(steps * sizes[2], sizes[2], [load(c, c_dims)], lambda at, so_far: [
        k.contract(spec, load(a, a_dims, at), load(b, b_dims, at), so_far)])
    k.store(total, c, *corner(c_dims), in_bounds=in_bounds)


GEMMS = {
    "f16": ("f16", "f32", (32, 32, 32)),
    "bf16_nk": ("bf16", "f32", (16, 32, 32), "mk,nk->mn"),
    "i8_km": ("i8", "i32", (32, 16, 32), "km,kn->nm"),
    "into_f16": ("f16", "f16", (16, 16, 16)),
    "f32": ("f32", "f32", (16, 16, 4)),
    "f64": ("f64", "f64", (16, 16, 4), "mk,nk->mn"),
    "into_i16": ("i8", "i16", (16, 16, 32)),
    "shared": ("f16", "f32", (32, 16, 32), "mk,kn->mn", SHARED),
    "shared_km": ("bf16", "f32", (16, 24, 16), "km,nk->mn", SHARED),
    "shared_i8": ("i8", "i32", (16, 16, 32), "mk,nk->mn", SHARED),
    "shared_odd_rows": ("f16", "f32", (16, 16, 16), "mk,kn->mn", SHARED, (20, 20, 36)),
    "aligned_at_run_time": ("f16", "f32", (16, 16, 16), "mk,kn->mn", SHARED, (16, 32, 32), 8),
    "misaligned_at_run_time": ("f16", "f32", (16, 16, 16), "mk,kn->mn", SHARED, (16, 32, 32), 3),
    "odd_column": ("f16", "f32", (16, 16, 16), "mk,kn->mn", "", (16, 32, 32), 3),
    "padded": ("f16", "f32", (7, 12, 20)),
    "one_column": ("i8", "i32", (20, 1, 24), "mk,nk->mn"),
    "ragged": ("f16", "f32", (16, 16, 16), "mk,kn->mn", "", (13, 37, 27), 24),
    "dynamic": ("f16", "f32", (16, 16, 32), "mk,nk->mn", "", (24, 32, 56), 0, True),
    "dynamic_odd": ("i8", "i32", (16, 16, 32), "mk,kn->mn", "", (16, 19, 45), 0, True),
}


def tile(k, shape, element, **options):
    memory = k.buffer((*shape[:-1], max(shape[-1], 64)), element, **options)
    return k.load(memory, shape, *[0] * len(shape))


def zeros(k, shape, element):
    return k.constant(shape, element, lambda *at: 0)


def keep(k, value):
    memory = k.buffer((*value.shape[:-1], max(value.shape[-1], 64)), value.element)
    k.store(value, memory, *[0] * len(value.shape))


def attention(k):
    """Two products, with a bias and a row's maximum between them."""
    scores = k.contract("mk,nk->mn", tile(k, (16, 16), "f16"), tile(k, (32, 16), "f16"),
                        k.load(k.buffer((32,), "f32"), (16, 32), 0, dims=(None, 0)))
    most = k.reduce(scores, 1, zeros(k, (16,), "f32"), "maximumf")
    scores = k.binary("subf", scores, k.transpose(k.broadcast(most, (32, 16))))
    keep(k, k.contract("mk,kn->mn", k.cast(scores, "f16"), tile(k, (32, 16), "f16"),
                       zeros(k, (16, 16), "f32")))
    keep(k, most)


def batches(k):
    keep(k, k.contract("bmjk,jbkn->bmn", tile(k, (2, 8, 2, 16), "f16"),
                       tile(k, (2, 2, 16, 16), "f16"), tile(k, (2, 8, 16), "f32")))


def extensions(k):
    """The instruction absorbs them, whatever their signs."""
    a, b = (tile(k, (16, 32), "i8", numbers=range(-128, 128)) for _ in range(2))
    total = k.constant((16, 16), "i32", lambda *at: 2**31 - 1)
    for left in (k.cast, k.extend_unsigned):
        total = k.contract("mk,nk->mn", left(a, "i32"), left(b, "i32"), total)
    keep(k, k.contract("mk,nk->mn", k.extend_unsigned(a, "i16"), k.cast(b, "i16"), total))


def nibbles(k):
    a, b = (k.bitcast(tile(k, (16, 32), "i8", numbers=range(-128, 128)), "i4") for _ in range(2))
    keep(k, k.contract("mk,nk->mn", a, b, zeros(k, (16, 16), "i32")))


def masked(k):
    a = k.load(k.buffer((16, 32), "f16"), (16, 32), 0, 0, padding=2,
               mask=k.create_mask((16, 32), k.unknown(16), k.unknown(29)))
    keep(k, k.contract("mk,kn->mn", a, tile(k, (32, 16), "f16"), tile(k, (16, 16), "f32"),
                       {"m": 11, "k": 30}))


def matrix_times_vector(k):
    keep(k, k.contract("mk,k->m", tile(k, (12, 40), "f16"), tile(k, (40,), "f16"),
                       tile(k, (12,), "f32")))


def through_memory(k):
    """No barrier stands between a store and a load of another layout."""
    scratch = k.buffer((16, 32), "f16", space=SHARED)
    k.loop(2, 1, [k.index(0)], lambda i, same: k.store(k.contract(
        "km,kn->mn", k.load(scratch, (16, 16), 0, 16), tile(k, (16, 16), "f16"),
        zeros(k, (16, 16), "f16")), scratch, 0, 16) or [same])


def spare_places(k):
    """What pads a product is neither summed nor divided by."""
    sums = k.contract("mk,kn->mn", tile(k, (5, 16), "i8", numbers=[1, 2]),
                      tile(k, (16, 11), "i8", numbers=[-1, -2]), zeros(k, (5, 11), "i32"))
    keep(k, k.reduce(sums, 1, k.constant((5,), "i32", lambda i: -999), "maxsi"))
    keep(k, k.binary("divsi", k.constant((5, 11), "i32", lambda i, j: 99 * i + j), sums))


def views(k):
    a, c = k.buffer((40, 64), "f16"), k.buffer((40, 64), "f32")
    b = k.load(a, (16, 16), 0, 0, dims=(1, 0), view=((k.unknown(3), 16), (16, 16)))
    short = k.load(a, (16, 16), 0, 0, in_bounds=False, view=((8, 32), (9, 32)))
    k.store(k.contract("mk,kn->mn", short, b, zeros(k, (16, 16), "f32")), c, 1, 0,
            view=((2, 16), (17, 16)))


def indirect(k):
    mask = k.constant((40,), "i1", lambda i: i % 3 != 1)
    offsets = k.load(k.buffer((40,), "i32", range(50)), (40,), 0)
    k.masked_store(k.gather(k.buffer((50,), "f64"), offsets, mask), k.buffer((42,), "f64"), 2,
                   k.create_mask((40,), k.unknown(37)))


def many_rows(k):
    keep(k, k.reduce(tile(k, (22, 64), "i64"), 1, tile(k, (22,), "i64")))


def own_memory(k):
    """Each lane has its own copy of what is on the stack."""
    stack = k.new((16, 16), "f32", "memref", ", 5")
    k.effect(f"{stack} = memref.alloca() : {stack.type}", lambda s: s.update({stack: [0] * 256}))
    k.store(k.contract("mk,kn->mn", tile(k, (16, 16), "f16"), tile(k, (16, 16), "f16"),
                       zeros(k, (16, 16), "f32")), stack, 0, 0)
    keep(k, k.load(stack, (16, 16), 0, 0, dims=(1, 0)))


def scalar_after_vector(k):
    """All lanes read what one of them has written."""
    memory = k.buffer((64,), "i32")
    k.store(tile(k, (64,), "i32", numbers=range(99)), memory, 0)
    last = k.read(memory, (), f"memref.load {memory}[{k.index(63)}] : {memory.type}",
                  lambda state, at: 63)
    keep(k, k.broadcast(last, (64,)))


def multiply_tiles(k):
    return k.contract("mk,kn->mn", tile(k, (16, 16), "i8"), tile(k, (16, 16), "i8"),
                      zeros(k, (16, 16), "i32"))


def subgroup_of_thread(k):
    thread = k.op((), "index", "gpu.thread_id x", lambda state, at: 0)
    return k.binary("divsi", thread, k.index(64))


def add_atomically(k, memory, place):
    """Adds one, and returns what was there."""
    one = k.constant((), "i32", lambda: 1)
    before = k.read(memory, (), f"memref.atomic_rmw addi {one}, {memory}[{place}] "
                    f": (i32, {memory.type}) -> i32", lambda state, at: state[place][()])
    k.write(memory, k.binary("addi", before, one), "", lambda state, at: state[place][()])
    return before


def epilogue(k):
    """What follows a product through memory is the subgroup's too, whatever its ID comes from."""
    row, scratch = subgroup_of_thread(k), k.buffer((16, 16), "i32", space=SHARED)
    k.store(multiply_tiles(k), scratch, row, 0)
    total = k.buffer((16, 64), "i32")
    k.store(k.binary("addi", k.load(scratch, (16, 16), row, 0), k.load(total, (16, 16), row, 0)),
            total, row, 0)


def atomics(k):
    """Each runs once, and in order with the lanes' accesses."""
    counts = k.buffer((64,), "i32")
    keep(k, multiply_tiles(k))
    k.store(tile(k, (64,), "i32", numbers=range(1, 60)), counts, 0)
    ticket = add_atomically(k, counts, k.index(63))
    add_atomically(k, counts, k.cast(ticket, "index"))
    add_atomically(k, counts, subgroup_of_thread(k))
    keep(k, k.load(counts, (64,), 0))


def copies(k):
    """Every lane runs a copy, so none may be late for a store or early for a load."""
    first, second, third = (k.buffer((16, 64), "i32") for _ in range(3))

    def copy(source, target):
        k.effect(f"memref.copy {source}, {target} : {source.type} to {target.type}",
                 lambda state: state.update({target: list(state[source])}))
    product = multiply_tiles(k)
    copy(first, second)
    k.store(product, second, 0, 0)
    copy(second, third)


def calls(k):
    """The caller has no vectors, so only the functions can order their accesses."""
    first, second, third = (k.buffer((16, 64), "i8") for _ in range(3))

    def square(source, target):
        a = k.load(source, (16, 16), 0, 0)
        k.store(k.contract("mk,kn->mn", a, a, zeros(k, (16, 16), "i8")), target, 0, 0)
        return [k.index(0)]
    k.call([first, second], square)
    k.call([second, third], square)


WRITTEN = [attention, batches, extensions, nibbles, masked, matrix_times_vector, through_memory,
           spare_places, views, indirect, many_rows, own_memory, scalar_after_vector, epilogue,
           atomics, copies, calls]


class RandomVectorKernel(RandomKernel):
    def access(self, shape, element, value=None, numbers=range(-100, 100)):
        k, rng = self.k, self.rng
        rank = len(shape) + (rng.random() < 0.2)
        dims = sorted(rng.sample(range(rank), len(shape)))
        if rng.random() < 0.3:
            rng.shuffle(dims)
        sizes = [shape[dims.index(dim)] if dim in dims else 1 for dim in range(rank)]
        corner = [rng.choice((0, 0, 1, 8)) for _ in sizes]
        in_bounds = rng.random() < 0.6
        extents = [start + size + rng.choice((0, 3) if in_bounds else (0, -(size // 3), 5))
                   for start, size in zip(corner, sizes)]
        if rng.random() < 0.6:
            extents[-1] = -(-extents[-1] // 64) * 64
        memory = k.buffer(extents, element, numbers, rng.choice(("", "", SHARED)),
                          rng.random() < 0.3)
        corner = [k.unknown(start) if rng.random() < 0.3 else start for start in corner]
        mask = self.mask([sizes[dim] for dim in sorted(dims)]) if rng.random() < 0.3 else None
        options = dict(dims=dims, mask=mask, in_bounds=in_bounds)
        if value:
            return k.store(value, memory, *corner, **options) or value
        return k.load(memory, shape, *corner, padding=rng.choice((0, 0, 3)), **options)

    def product(self, shape, sub):
        """Floats hold only small integers, so that every sum is exact."""
        k, rng = self.k, self.rng
        element = rng.choice(("i8", "i8", "f16", "f16", "bf16", "f32"))
        total = "i32" if element == "i8" else "f32"
        result_dims = rng.sample("mn", 2) + ["b"] * (len(shape) - 2)
        rng.shuffle(result_dims)
        depth = rng.choice((4,) if element == "f32" else (16, 24, 32, 64))
        extents = dict(zip(result_dims, shape), k=depth)

        def operand(dims, kind):
            extent = [extents[dim] for dim in dims]
            if kind == "bf16" or rng.random() < 0.6:
                return self.access(extent, kind, numbers=range(-3, 4))
            if "f" not in kind:
                return sub(extent, kind)
            return k.cast(k.binary("andi", sub(extent, "i32"),
                                   k.constant(extent, "i32", lambda *at: 7)), kind)
        a, b = ("".join(rng.sample(dims, len(dims))) for dims in (
            [dim for dim in extents if dim != absent] for absent in "nm"))
        return k.cast(k.contract(f"{a},{b}->{''.join(result_dims)}", operand(a, element),
                                 operand(b, element), operand(result_dims, total)), "i32")

    def products(self, shape, element, sub):
        if len(shape) not in (2, 3):
            return []
        return [lambda: self.k.cast(self.product(shape, sub), element)] * 10

    def build(self):
        shape = self.rng.choice([(16, 16), (16, 16), (32, 16), (8, 32), (16, 24), (5, 18),
                                 (2, 16, 8)])
        self.access(shape, "i32", self.make(shape, "i32", 3))


def make_kernels(rng, count):
    for name, arguments in GEMMS.items():
        kernel = VectorKernel(f"gemm_{name}", rng)
        gemm(kernel, *arguments)
        yield kernel
    for write in WRITTEN:
        kernel = VectorKernel(write.__name__, rng)
        write(kernel)
        yield kernel
    for number in range(count):
        kernel = VectorKernel(f"random{number}", rng)
        RandomVectorKernel(kernel, 8).build()
        yield kernel
