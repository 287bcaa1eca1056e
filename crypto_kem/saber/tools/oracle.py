"""Saber in plain integers, as the specification states it. Not constant time: for tests alone.

A polynomial is a list of 256 integers, lowest degree first, in Z[x]/(x^256 + 1).
"""

import hashlib
import struct
from collections.abc import Iterable, Sequence

from crypto_kem.saber.tools.sets import EP, EQ, POLY_Q_BYTES, N, ParameterSet

Poly = list[int]

Q, P, H1 = 1 << EQ, 1 << EP, 4


def sha3_256(data: bytes) -> bytes:
    return hashlib.sha3_256(data).digest()


def shake128(data: bytes, size: int) -> bytes:
    return hashlib.shake_128(data).digest(size)


def pack(polys: Iterable[Sequence[int]], width: int) -> bytes:
    mask = (1 << width) - 1
    numbers = (sum((c & mask) << (width * i) for i, c in enumerate(poly)) for poly in polys)
    return b"".join(number.to_bytes(N * width // 8, "little") for number in numbers)


def unpack(data: bytes, width: int) -> list[Poly]:
    size, mask = N * width // 8, (1 << width) - 1
    numbers = (int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))
    return [[number >> (width * i) & mask for i in range(N)] for number in numbers]


def pack_small(poly: Sequence[int]) -> bytes:
    """The library's saber_small."""
    return bytes(poly[i] & 15 | (poly[i + N // 2] & 15) << 4 for i in range(N // 2))


def inner_product(left: Iterable[Poly], right: Iterable[Poly]) -> Poly:
    """Modulo q, by Kronecker substitution: no 64-bit slot of the big integer overflows."""

    def evaluate(poly: Sequence[int]) -> int:
        return int.from_bytes(struct.pack(f"<{N}Q", *(c % Q for c in poly)), "little")

    total = sum(evaluate(a) * evaluate(b) for a, b in zip(left, right, strict=True))
    slots = struct.unpack(f"<{2 * N}Q", total.to_bytes(16 * N, "little"))
    return [(slots[i] - slots[i + N]) % Q for i in range(N)]


def rounded(poly: Sequence[int]) -> Poly:
    return [(c + H1) % Q >> (EQ - EP) for c in poly]


def matrix(params: ParameterSet, seed: bytes) -> list[list[Poly]]:
    rank = params.rank
    polys = unpack(shake128(seed, rank * rank * POLY_Q_BYTES), EQ)
    return [polys[row * rank : (row + 1) * rank] for row in range(rank)]


def binomial(params: ParameterSet, coins: bytes) -> list[Poly]:
    half = params.mu // 2
    return [
        [(field % (1 << half)).bit_count() - (field >> half).bit_count() for field in poly]
        for poly in unpack(coins, params.mu)
    ]


def secret(params: ParameterSet, seed: bytes) -> list[Poly]:
    return binomial(params, shake128(seed, params.rank * N * params.mu // 8))


def keys_of(params: ParameterSet, seed_a: bytes, s: list[Poly], z: bytes) -> tuple[bytes, bytes]:
    """(pk, sk) for a chosen secret; note the transposed matrix."""
    columns = zip(*matrix(params, seed_a), strict=True)
    pk = pack([rounded(inner_product(column, s)) for column in columns], EP) + seed_a
    return pk, pack(s, EQ) + pk + sha3_256(pk) + z


def encode_message(params: ParameterSet, v: Poly, message: bytes) -> bytes:
    bits = unpack(message, 1)[0]
    c = [(x + H1 - bit * P // 2) % P >> (EP - params.et) for x, bit in zip(v, bits, strict=True)]
    return pack([c], params.et)


def decode_message(params: ParameterSet, v: Poly, encoded: bytes) -> bytes:
    dropped = EP - params.et
    h2 = P // 4 - (1 << (dropped - 1)) + H1
    c = unpack(encoded, params.et)[0]
    return pack([[(x + h2 - (y << dropped)) % P >> (EP - 1) for x, y in zip(v, c, strict=True)]], 1)


def encrypt(params: ParameterSet, pk: bytes, message: bytes, seed: bytes) -> bytes:
    s = secret(params, seed)
    b_prime = [rounded(inner_product(row, s)) for row in matrix(params, pk[-32:])]
    v = inner_product(unpack(pk[:-32], EP), s)
    return pack(b_prime, EP) + encode_message(params, v, message)


def decrypt(params: ParameterSet, sk: bytes, ct: bytes) -> bytes:
    v = inner_product(unpack(ct[: params.vector_bytes], EP), unpack(sk[: params.secret_bytes], EQ))
    return decode_message(params, v, ct[params.vector_bytes :])


def keypair(params: ParameterSet, coins: bytes) -> tuple[bytes, bytes]:
    return keys_of(params, shake128(coins[:32], 32), secret(params, coins[32:64]), coins[64:])


def encaps(params: ParameterSet, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
    message = sha3_256(coins)
    derived = hashlib.sha3_512(message + sha3_256(pk)).digest()
    ct = encrypt(params, pk, message, derived[32:])
    return ct, sha3_256(derived[:32] + sha3_256(ct))


def rejection_secret(sk: bytes, ct: bytes) -> bytes:
    return sha3_256(sk[-32:] + sha3_256(ct))


def decaps(params: ParameterSet, sk: bytes, ct: bytes) -> bytes:
    message = decrypt(params, sk, ct)
    derived = hashlib.sha3_512(message + sk[-64:-32]).digest()
    if encrypt(params, sk[params.secret_bytes : -64], message, derived[32:]) != ct:
        return rejection_secret(sk, ct)
    return sha3_256(derived[:32] + sha3_256(ct))
