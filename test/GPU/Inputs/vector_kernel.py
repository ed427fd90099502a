"""Adds the vector dialect's contractions and accesses to a kernel."""
from operator import mul

from support.gpu.kernel import Kernel, places

SHARED = ", 3"


def flatten(shape, place):
    """None for a place that is outside."""
    index = 0
    for extent, i in zip(shape, place):
        if not 0 <= i < extent:
            return None
        index = index * extent + i
    return index


class VectorKernel(Kernel):
    # Upstream's lowering for the CPU has no mixed precision.
    extends_operands = False

    def contract(self, spec, a, b, start, bounds=None):
        """`spec` is as "mk,kn->mn". `bounds` gives a size to each dimension that is masked."""
        if self.extends_operands and a.element != start.element:
            a, b = self.cast(a, start.element), self.cast(b, start.element)
        inputs, result_dims = spec.split("->")
        all_dims = [*inputs.split(","), result_dims]
        extents = dict(zip(inputs.replace(",", ""), a.shape + b.shape))
        extents = dict(sorted(extents.items(), key=lambda item: item[0] == "k"))
        summed = [dim for dim in extents if dim not in result_dims]
        maps = ", ".join(f"affine_map<({', '.join(extents)}) -> ({', '.join(dims)})>"
                         for dims in all_dims)
        kinds = ", ".join('"reduction"' if dim in summed else '"parallel"' for dim in extents)
        text = (f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} "
                f"{a}, {b}, {start} : {a.type}, {b.type} into TYPE")
        if bounds:
            mask = self.create_mask(extents.values(), *(
                self.unknown(bounds[dim]) if dim in bounds else self.index(extent)
                for dim, extent in extents.items()))
            text = f"vector.mask {mask} {{ {text} }} : {mask.type} -> TYPE"
            extents |= bounds
        terms = list(places([extents[dim] for dim in summed]))

        def line(state, operand, dims, at):
            """The operand's factors for one element of the result."""
            fixed = tuple(i for dim, i in zip(result_dims, at) if dim in dims)
            key = spec, operand, dims, fixed
            cache = state["lines"]
            if key not in cache:
                named = dict(zip(result_dims, at))
                cache[key] = [state[operand][tuple(
                    named[dim] if dim in named else term[summed.index(dim)] for dim in dims)]
                    for term in terms]
            return cache[key]

        def compute(state, at):
            if any(i >= extents[dim] for dim, i in zip(result_dims, at)):
                return state[start][at]
            return state[start][at] + sum(map(mul, line(state, a, all_dims[0], at),
                                              line(state, b, all_dims[1], at)))
        self.steps.append(lambda state: state.update(lines={}))
        return self.op(start.shape, start.element, text, compute)

    def transfer(self, memory, shape, corner, dims, mask, in_bounds, view):
        """`dims` has the dimension of memory for each of the vector's, or None to broadcast.

        `view` is the offsets and the shape of a subview to go through.
        """
        rank = len(memory.shape)
        dims = dims or range(rank - len(shape), rank)
        corner = [self.index(i) for i in corner]
        offsets, extents = view or ([0] * rank, memory.shape)
        offsets = [self.index(i) for i in offsets] if view else offsets
        name, kind = memory, memory.type
        if view:
            strides = ["?" if memory.is_dynamic else str(flatten(memory.shape, [
                int(i == dim) for i in range(rank)])) for dim in range(rank - 1)]
            name = self.new(extents, memory.element, "memref",
                            f", strided<[{', '.join([*strides, '1'])}], offset: ?>{memory.suffix}")
            kind = name.type
            self.effect(f"{name} = memref.subview {memory}[{', '.join(map(str, offsets))}] "
                        f"{list(extents)} {[1] * rank} : {memory.type} to {kind}")
        results = ", ".join("0" if dim is None else f"d{dim}" for dim in dims)
        flags = ", ".join(str(in_bounds or dim is None).lower() for dim in dims)
        attributes = (f"{{in_bounds = [{flags}], permutation_map = affine_map<"
                      f"({', '.join(f'd{dim}' for dim in range(rank))}) -> ({results})>}}")

        def locate(state, at):
            steps = dict(zip(dims, at))
            place = [state[start][()] + steps.get(dim, 0) for dim, start in enumerate(corner)]
            if flatten(extents, place) is None or (mask and not state[mask][tuple(
                    steps[dim] for dim in range(rank) if dim in steps)]):
                return None
            return flatten(memory.shape, [i + (state[offset][()] if view else 0)
                                          for i, offset in zip(place, offsets)])
        return (f"{name}[{', '.join(map(str, corner))}]",
                f"{f', {mask}' if mask else ''} {attributes}", kind, locate)

    def load(self, memory, shape, *corner, dims=None, mask=None, in_bounds=True, view=None,
             padding=0):
        place, rest, kind, locate = self.transfer(memory, shape, corner, dims, mask, in_bounds,
                                                  view)
        filler = self.constant((), memory.element, lambda: padding)
        return self.read(memory, shape, f"vector.transfer_read {place}, {filler}{rest} "
                         f": {kind}, TYPE", locate, padding)

    def store(self, value, memory, *corner, dims=None, mask=None, in_bounds=True, view=None):
        place, rest, kind, locate = self.transfer(memory, value.shape, corner, dims, mask,
                                                  in_bounds, view)
        self.write(memory, value, f"vector.transfer_write {value}, {place}{rest} "
                   f": {value.type}, {kind}", locate)

    def gather(self, memory, offsets, mask):
        filler = self.constant(offsets.shape, memory.element, lambda *at: 9)
        return self.read(memory, offsets.shape, f"vector.gather {memory}[{self.index(0)}]"
                         f"[{offsets}], {mask}, {filler} : {memory.type}, {offsets.type}, "
                         f"{mask.type}, TYPE into TYPE",
                         lambda state, at: state[offsets][at] if state[mask][at] else None, 9)

    def masked_store(self, value, memory, start, mask):
        self.write(memory, value, f"vector.maskedstore {memory}[{self.index(start)}], {mask}, "
                   f"{value} : {memory.type}, {mask.type}, {value.type}",
                   lambda state, at: start + at[0] if state[mask][at] else None)
