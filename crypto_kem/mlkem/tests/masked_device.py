"""ML-KEM's masked calls on stored bytes, and the format of those bytes."""

from functools import cache
from pathlib import Path

import numpy as np

from common.masking.checksum import checksum
from common.masking.tests.device import EXTRA, MaskedDevice
from common.masking.tests.shares import xor
from crypto_kem.mlkem.tests.cases import build_of
from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.calls import Kem
from crypto_kem.mlkem.tools.definitions import packed, twelves
from crypto_kem.mlkem.tools.samples import exchange, key_pair, noise
from crypto_kem.mlkem.tools.sets import SETS, N, Q

MASKED = "m4fspeed-masked"
PAIRS = [(MASKED, params) for params in SETS.values()]


@cache
def _kem(variant, params, _apart):
    kem = Kem(build_of(variant), params, "masked-expanded", EXTRA)
    kem.offset = 1
    return kem


class Device(MaskedDevice):
    oracle, formats, fixtures = oracle, (1,), Path(__file__).with_name("fixtures")
    adders, reader = ("share_add_mask",), "mlkem_dot2"

    def __init__(self, variant, params, apart=False):
        super().__init__(_kem(variant, params, apart), apart)
        self.known, self.kem.trace = exchange(params), False
        self.size = 8 + 2 * params.vector_bytes + 64 + params.pk_bytes + 32
        self.cache_size = 40 + params.rank * params.vector_bytes

    def secret_key(self, seed):
        """All have one matrix, which alone may steer a call."""
        s, e = (noise(self.params, 2 * seed + n) for n in (0, 1))
        other = key_pair(s, e, self.known.pk[-32:], exchange(self.params, seed).sk[-32:])[1]
        return other if seed else self.known.sk

    def parse(self, stored, version=1):
        """As docs/security/masking.md states the format: the shares of s and of z, and the plain
        key."""
        assert stored[:8] == checksum(stored[8:]) + b"KM" + bytes([version, self.params.rank])
        end = 8 + 2 * self.params.vector_bytes
        s, z = twelves(stored[8:end]).reshape(2, -1), (stored[end:][:32], stored[end:][32:64])
        assert s.max() < Q
        plain = packed(np.sum(s, axis=0) % Q, 12) + stored[end + 64 :] + xor(*z)
        return [*s.reshape(-1, N).tolist(), *z], plain
