"""The messages of the benchmarks, for the runner's images and the model alike."""

from __future__ import annotations

from scripts.tables.c_source import define, for_each_set, header

# Each message is 59 such bytes, signed deterministically with the key of the zero seed. The eight
# take 34, 41 and 31 attempts: means of 4.25, 5.13 and 3.88, where FIPS 204 expects 4.25, 5.1, 3.85.
MESSAGES = {
    44: (0, 7, 12, 14, 16, 20, 21, 22),
    65: (7, 8, 11, 13, 15, 21, 22, 23),
    87: (0, 7, 8, 10, 12, 13, 19, 21),
}
MESSAGE_BYTES = 59


def files() -> dict[str, str]:
    fills = {n: [define("MESSAGE_FILLS", ", ".join(map(str, row)))] for n, row in MESSAGES.items()}
    text = header(__name__, for_each_set("MLDSA_LEVEL", fills))
    return {"crypto_sign/mldsa/tools/firmware/message_fills.h": text}
