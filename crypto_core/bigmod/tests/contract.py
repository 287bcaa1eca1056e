"""Good arguments for the test of the contract, by the names of their parameters."""

import random

from crypto_core.bigmod.tools.keys import E, encoded, seeded_key
from crypto_core.bigmod.tools.sets import SETS


def samples(name, seed):
    size = SETS[name].bits // 8
    key, draw = seeded_key(8 * size), random.Random(seed).randbytes
    digest, number = draw(32), b"\0" + draw(size - 1)
    signature = pow(int.from_bytes(encoded(digest, 1, size)), key.d, key.n).to_bytes(size)
    return {
        "modulus": b"\xff" + draw(size - 2) + b"\x01",
        **dict.fromkeys(("number", "base", "in"), number),
        "expmod_sized.exponent": draw(3),
        **{"n": key.n.to_bytes(size), "e": E, "key": key.packed(size)},
        **{"digest": digest, "signature": signature},
    }
