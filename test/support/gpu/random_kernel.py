"""Grows a random tree of integer ops."""
import math

from support.gpu.kernel import bits

INTEGERS = ("i8", "i16", "i32", "i64")


class RandomKernel:
    """A subclass has the loads that are its leaves, the store that is its root, and products."""

    def __init__(self, k, lanes):
        self.k, self.rng, self.lanes = k, k.rng, lanes

    def access(self, shape, element, value=None):
        """Stores the value, or loads one if it is None. Returns None if no op fits."""
        raise NotImplementedError

    def products(self, shape, element, sub):
        """Functions that make such a value from a product of `sub(shape, element)`."""
        raise NotImplementedError

    def buffer(self, shape, element, space=""):
        return self.k.buffer(shape, element, range(-100, 100), space)

    def mask(self, shape):
        return self.rng.choice([
            lambda: None,
            lambda: self.k.constant(shape, "i1", lambda *at: sum(at) % 3 != 1),
            lambda: self.k.create_mask(shape, *(self.k.unknown(n - n // 3) for n in shape))])()

    def shape_of(self, count):
        rows = self.rng.choice([n for n in range(1, count + 1) if count % n == 0])
        return (rows, count // rows) if rows > 1 else (count,)

    def make(self, shape, element, depth):
        k, rng = self.k, self.rng
        if depth <= 0 or not shape:
            return (shape and rng.random() < 0.8 and self.access(shape, element)) or k.constant(
                shape, element, lambda *at: sum(i * i + 3 * i for i in at) % 100)

        def sub(shape=shape, element=element):
            return self.make(tuple(shape), element, depth - rng.randint(1, 2))

        def shared():
            both = sub()
            return k.binary("subi", both, k.reshape(k.transpose(k.reshape(
                both, (math.prod(shape[:-1]), shape[-1]))), shape))

        def bitcast():
            other = rng.choice([e for e in INTEGERS if shape[-1] * bits(element) % bits(e) == 0])
            return k.bitcast(sub((*shape[:-1], shape[-1] * bits(element) // bits(other)), other),
                             element)

        def inserted():
            part = [rng.randint(1, n) for n in shape]
            return k.insert(sub(part), sub(), [rng.randint(0, n - p) for n, p in zip(shape, part)])

        def reduced():
            dim = rng.randint(0, len(shape))
            return k.reduce(sub((*shape[:dim], rng.choice((2, 3, self.lanes)), *shape[dim:])), dim,
                            sub())
        choices = [
            lambda: k.binary(rng.choice(("addi", "muli", "xori", "maxsi")), sub(), sub()),
            lambda: k.select(k.less(sub(), sub()), sub(), sub()),
            lambda: k.cast(sub(element=rng.choice(INTEGERS)), element),
            lambda: k.reshape(sub(self.shape_of(math.prod(shape))), shape),
            lambda: k.broadcast(sub(shape[1:] if rng.random() < 0.5 else (*shape[:-1], 1)), shape),
            lambda: k.broadcast(k.extract(sub(), *map(rng.randrange, shape)), shape),
            lambda: k.slice(sub([*shape[:-1], 2 * shape[-1]]),
                            [0] * (len(shape) - 1) + [rng.randint(0, shape[-1])], shape),
            lambda: k.extract(sub((2, *shape)), 1),
            lambda: k.loop(rng.randint(0, 2), 1, [sub()],
                           lambda i, total: [k.binary("addi", total, sub())])[0],
            lambda: k.branch(k.less(k.unknown(rng.randint(0, 1)), k.index(1)),
                             k.new(shape, element), sub, sub),
            shared, bitcast, inserted]
        if len(shape) == 1:
            choices += [reduced, reduced, lambda: k.reverse(sub())]
        if len(shape) == 2:
            choices += [lambda: k.transpose(sub(shape[::-1]))] * 2
        return rng.choice(choices + self.products(shape, element, sub))()
