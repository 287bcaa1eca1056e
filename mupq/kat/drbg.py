"""The generator of NIST's known-answer files: AES-256 CTR_DRBG without derivation function."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

SEED_BYTES = 48
BLOCK_BYTES = 16


class Drbg:
    def __init__(self, seed: bytes) -> None:
        if len(seed) != SEED_BYTES:
            raise ValueError(f"a seed has {SEED_BYTES} bytes, not {len(seed)}")
        stream = _stream(bytes(SEED_BYTES), SEED_BYTES)
        self._state = bytes(a ^ b for a, b in zip(stream, seed, strict=True))

    def draw(self, size: int) -> bytes:
        """One call of NIST's randombytes. Two short draws differ from one long one."""
        whole_blocks = -(-size // BLOCK_BYTES) * BLOCK_BYTES
        stream = _stream(self._state, whole_blocks + SEED_BYTES)
        self._state = stream[whole_blocks:]
        return stream[:size]


def _stream(state: bytes, size: int) -> bytes:
    """The blocks that follow `state`, which is the key and then the counter."""
    counter = (int.from_bytes(state[32:], "big") + 1) % 2**128
    cipher = Cipher(algorithms.AES(state[:32]), modes.CTR(counter.to_bytes(BLOCK_BYTES, "big")))
    return cipher.encryptor().update(bytes(size))


def official_seeds() -> list[bytes]:
    """The seeds of the 100 entries, which all parameter sets share."""
    generator = Drbg(bytes(range(SEED_BYTES)))
    return [generator.draw(SEED_BYTES) for _ in range(100)]
