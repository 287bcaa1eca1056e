"""The masked calls on stored bytes, and the formats of those bytes."""

import random

import pytest

from crypto_kem.saber.tests.exchanges import exchange, kem_for
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.kem import OK, Kem
from crypto_kem.saber.tools.masked_format import header
from crypto_kem.saber.tools.sets import EQ, SETS
from mupq.catalogue import ROOT, variants
from mupq.library import Build
from mupq.model.machine import PAINT, RNG

MASKED = [name for name, variant in variants().items() if variant.masked]
each_masked = pytest.mark.parametrize("variant", MASKED)
each_pair = pytest.mark.parametrize(
    ("variant", "params"),
    [
        pytest.param(*pair, id=f"{pair[0]}-{pair[1].name}")
        for pair in zip(MASKED, SETS.values(), strict=True)
    ],
)
_EXTRA = (
    "masked_decaps",
    "masked_decaps_shares",
    "masked_decaps_shares_expanded",
    "check_masked_key",
    "wipe_masked_key",
)


def xor(a, b):
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


class Device:
    """Keys and outputs get buffers of their exact size, so the model sees any overrun.

    Devices of one variant and set share a machine, unless they are `apart`.
    """

    def __init__(self, variant, params, apart=False):
        if apart:
            self.kem = Kem(Build(variant), params, "masked-expanded", _EXTRA)
        else:
            self.kem = kem_for(variant, params, "masked-expanded", _EXTRA, offset=1)
        self.machine, self.known = self.kem.machine, exchange(params)
        self.machine.rng = random.Random(1 + apart).randbytes
        self.size = 8 + 2 * params.secret_bytes + 64 + params.pk_bytes + 32
        self.cache_size = 40 + 1536 * params.rank * (params.rank + 1)

    def imported(self, sk, rng=RNG | 1):
        key = self.machine.put(PAINT * self.size)
        run = self.kem.call("masked_import", key, self.kem.input(sk), rng, 0)
        return run.result, self.machine.get(key, self.size)

    def new_key(self, seed=0):
        status, stored = self.imported(exchange(self.kem.params, seed).sk)
        assert status == OK
        return stored

    def _load(self, stored):
        self.machine.free_buffers()
        self.key = self.machine.put(stored)

    def expanded(self, stored):
        """The status and the cache."""
        self.machine.free_buffers()
        cache = self.machine.put(PAINT * self.cache_size)
        run = self.kem.call("masked_expand", cache, self.machine.put_readonly(stored))
        return run.result, self.machine.get(cache, self.cache_size)

    def checked(self, stored):
        """The status, and the key afterwards."""
        self._load(stored)
        self.run = self.kem.call("check_masked_key", self.key, RNG | 1, 0)
        return self.run.result, self.machine.get(self.key, len(stored))

    def decaps(self, stored, ct, rng=RNG | 1, shares=False, cache=None, in_place=False):
        """The status, the output, and the key afterwards."""
        self._load(stored)
        size, received = 32 + 32 * shares, self.machine.put(ct, 1)
        out = received if in_place else self.kem.output(size)
        name = "masked_decaps" + "_shares" * shares + "_expanded" * bool(cache)
        keys = [self.key, self.machine.put_readonly(cache)] if cache else [self.key]
        self.run = self.kem.call(name, out, received, *keys, rng, 0)
        return self.run.result, self.machine.get(out, size), self.machine.get(self.key, len(stored))

    def fail_at(self, index, seed=0):
        """Make one draw fail, and only that one; returns the list of draws so far."""
        draws, generator = [], random.Random(seed)

        def rng(size):
            draws.append(size)
            return None if len(draws) == index + 1 else generator.randbytes(size)

        self.machine.rng = rng
        return draws


def fixture(params, version):
    """A key that was stored in that format. Never make these files anew."""
    folder = ROOT / "crypto_kem" / "saber" / "tests" / "fixtures"
    return (folder / f"masked-key-{version}-{params.name}.bin").read_bytes()


def parse(params, stored, version=2):
    """As docs/masking.md states the formats: the shares of s and of z, and the plain key."""
    assert stored[:8] == header(params, stored[8:], version)
    end = 8 + 2 * params.secret_bytes
    polys, z = oracle.unpack(stored[8:end], EQ), (stored[end:][:32], stored[end:][32:64])
    s = [map(sum, zip(*polys[at : at + 2], strict=True)) for at in range(0, len(polys), 2)]
    return [*polys, *z], oracle.pack(s, EQ) + stored[end + 64 :] + xor(*z)
