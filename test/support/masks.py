"""Seeded shuffle masks."""


def random_masks(rng, lanes, sources, results):
    """Uniform masks, and ones with the runs and repeats that real masks have."""
    run_length = rng.choice([1, 1, 2, 4])
    period = rng.choice([lanes, lanes, max(lanes // 2, 1), max(lanes // 4, 1)])
    filler = rng.choice(["", "", "u", "z", "uz", ["0xff"], ["0x7", "0x80", "z"]])
    mask = []
    for at in range(lanes * results):
        if at % lanes >= period:
            index = mask[at - period] + period
        elif at % run_length:
            index = mask[-1] + 1
        else:
            index = rng.randrange(lanes * sources)
        mask.append(index % (lanes * sources))
    return [rng.choice(filler) if filler and rng.random() < 0.25 else index for index in mask]
