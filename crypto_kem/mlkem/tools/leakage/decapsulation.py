"""The stages of ML-KEM's masked decapsulation, and its random secrets."""

from __future__ import annotations

from typing import ClassVar

import numpy as np

from common.masking.leakage.device import MaskedDevice
from crypto_kem.mlkem.tools.definitions import POWERS, compressed
from crypto_kem.mlkem.tools.leakage.gadgets import packed_rows
from crypto_kem.mlkem.tools.sets import SEED_BYTES, SETS, N, Q
from scripts.leakage.tracer import LANES, Bytes


class Device(MaskedDevice):
    stages: ClassVar = {
        "refresh": "*_masked_key_refresh",
        "multiply": "*_masked_decrypt",
        "decode": "*_masked_decode",
        "G": "saber_masked_sponge_start",
        "sample": "*_masked_encrypt",
        "compare u": "*_masked_compare_u",
        "compare v, J": "*_masked_compare_v",
        "select": "saber_masked_conclude",
    }
    # The midpoints meet no share, but overwrite what the check of a draw has left in registers.
    mixed: ClassVar = {
        "mlkem_dot?": "multiply",
        "midpoints_of_*": None,
        "mlkem_decompress_subtract?": None,
        "mlkem_share_switch": None,
    }

    def spoil(self, ct: Bytes) -> None:
        """Compression makes some codes likelier than their neighbours, so a flipped bit would show
        in public. Each code becomes the next one that is as likely."""
        bits = SETS[self.params.name].du
        widths = np.bincount(compressed(np.arange(Q), bits))
        following = np.arange(len(widths))
        for width in np.unique(widths):
            alike = np.flatnonzero(widths == width)
            following[alike] = np.roll(alike, -1)
        first = ct[:, 0] | ct[:, 1].astype(int) << 8
        code = first % len(widths)
        first += following[code] - code
        ct[:, 0], ct[:, 1] = first & 255, first >> 8

    def _other_secrets(self, coins: bytes | Bytes) -> Bytes:
        """Key generation samples a matrix from its coins too, which cannot run in lock step."""
        params, seeds = SETS[self.params.name], np.frombuffer(bytes(coins), np.uint32)
        generator, count = np.random.default_rng(seeds), 1 if isinstance(coins, bytes) else LANES
        s = generator.binomial(2 * params.eta1, 0.5, (count, params.rank, N // 2, 2)) - params.eta1
        transformed = (POWERS.astype(float) @ s).astype(np.int64).reshape(count, -1) % Q
        keys = np.tile(np.frombuffer(self.fixed_sk, np.uint8), (LANES, 1))
        keys[:, : params.vector_bytes] = packed_rows(transformed)
        keys[:, -SEED_BYTES:] = generator.integers(256, size=(count, SEED_BYTES))
        return keys
