"""Saber's masked calls on stored bytes, and the formats of those bytes."""

from pathlib import Path

import pytest

from common.masking.tests.device import EXTRA, MaskedDevice
from common.masking.tests.shares import xor
from crypto_kem.saber.tests.exchanges import exchange, kem_for
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.calls import Kem
from crypto_kem.saber.tools.masked_format import header
from crypto_kem.saber.tools.sets import EQ, SETS
from mupq.catalogue import variants
from mupq.library import Build

MASKED = [name for name, variant in variants().items() if variant.masked]
PAIRS = list(zip(MASKED, SETS.values(), strict=True))
each_masked = pytest.mark.parametrize("variant", MASKED)
each_pair = pytest.mark.parametrize(
    ("variant", "params"), PAIRS, ids=[f"{variant}-{params.name}" for variant, params in PAIRS]
)


class Device(MaskedDevice):
    oracle, formats, fixtures = oracle, (1, 2), Path(__file__).with_name("fixtures")
    adders, reader = ("share_add_mask", "share_subtract_mask"), "sharemul_unpack13"

    def __init__(self, variant, params, apart=False):
        if apart:
            super().__init__(Kem(Build(variant), params, "masked-expanded", EXTRA), apart)
        else:
            super().__init__(kem_for(variant, params, "masked-expanded", EXTRA, offset=1), apart)
        self.known = exchange(params)
        self.size = 8 + 2 * params.secret_bytes + 64 + params.pk_bytes + 32
        self.cache_size = 40 + 1536 * params.rank * (params.rank + 1)

    def secret_key(self, seed):
        return exchange(self.params, seed).sk

    def parse(self, stored, version=2):
        """As docs/security/masking.md states the formats: the shares of s and of z, and the plain
        key."""
        assert stored[:8] == header(self.params, stored[8:], version)
        end = 8 + 2 * self.params.secret_bytes
        polys, z = oracle.unpack(stored[8:end], EQ), (stored[end:][:32], stored[end:][32:64])
        s = [map(sum, zip(*polys[at : at + 2], strict=True)) for at in range(0, len(polys), 2)]
        return [*polys, *z], oracle.pack(s, EQ) + stored[end + 64 :] + xor(*z)
