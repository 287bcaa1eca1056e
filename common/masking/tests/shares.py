"""For the tests of any scheme's gadgets: sharings, and calls on the model."""

import struct
from functools import cache

from mupq.catalogue import schemes, variants
from mupq.library import Build
from mupq.model.machine import RNG
from tests.support.machines import machine_for

ALL = 2**32 - 1
# Any masked variant has the shared gadgets.
BUILD = next(
    Build(name, scheme=scheme)
    for scheme in schemes()
    for name, variant in variants(scheme).items()
    if variant.masked
)


class Gadget:
    """Calls a routine on copies of its `bytes` arguments, and returns what it made of them."""

    def __init__(self, *symbols, sources=(), build=BUILD):
        self.symbol, self.machine = symbols[0], machine_for(build, *symbols, sources=sources)

    def __call__(self, *arguments):
        self.machine.free_buffers()
        placed = [self.machine.put(one) if isinstance(one, bytes) else one for one in arguments]
        self.machine.call(self.symbol, *placed)
        pairs = zip(placed, arguments, strict=True)
        return [self.machine.get(at, len(one)) for at, one in pairs if isinstance(one, bytes)]


gadget = cache(Gadget)
SOURCE = struct.pack("<II", RNG | 1, 0)


def xor(a, b):
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


def split(data, generator):
    mask = generator.randbytes(len(data))
    return xor(data, mask) + mask


def joined(shares):
    return xor(shares[: len(shares) // 2], shares[len(shares) // 2 :])


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)
