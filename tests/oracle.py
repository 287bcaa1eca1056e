"""Saber in plain integers, as the specification states it. Not constant time: for tests alone.

A polynomial is a list of 256 integers, lowest degree first, in Z[x]/(x^256 + 1).
"""

import hashlib
import struct

from mupq.sets import EP, EQ, POLY_Q_BYTES, N

Q, P, H1 = 1 << EQ, 1 << EP, 4


def sha3_256(data):
    return hashlib.sha3_256(data).digest()


def shake128(data, size):
    return hashlib.shake_128(data).digest(size)


def pack(polys, width):
    mask = (1 << width) - 1
    numbers = (sum((c & mask) << (width * i) for i, c in enumerate(poly)) for poly in polys)
    return b"".join(number.to_bytes(N * width // 8, "little") for number in numbers)


def unpack(data, width):
    size, mask = N * width // 8, (1 << width) - 1
    numbers = (int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))
    return [[number >> (width * i) & mask for i in range(N)] for number in numbers]


def pack_small(poly):
    """The library's saber_small."""
    return bytes(poly[i] & 15 | (poly[i + N // 2] & 15) << 4 for i in range(N // 2))


def inner_product(left, right):
    """Modulo q, by Kronecker substitution: no 64-bit slot of the big integer overflows."""

    def evaluate(poly):
        return int.from_bytes(struct.pack(f"<{N}Q", *(c % Q for c in poly)), "little")

    total = sum(evaluate(a) * evaluate(b) for a, b in zip(left, right, strict=True))
    slots = struct.unpack(f"<{2 * N}Q", total.to_bytes(16 * N, "little"))
    return [(slots[i] - slots[i + N]) % Q for i in range(N)]


def rounded(poly):
    return [(c + H1) % Q >> (EQ - EP) for c in poly]


def matrix(params, seed):
    rank = params.rank
    polys = unpack(shake128(seed, rank * rank * POLY_Q_BYTES), EQ)
    return [polys[row * rank : (row + 1) * rank] for row in range(rank)]


def binomial(params, coins):
    half = params.mu // 2
    return [
        [(field % (1 << half)).bit_count() - (field >> half).bit_count() for field in poly]
        for poly in unpack(coins, params.mu)
    ]


def secret(params, seed):
    return binomial(params, shake128(seed, params.rank * N * params.mu // 8))


def keys_of(params, seed_a, s, z):
    """(pk, sk) for a chosen secret; note the transposed matrix."""
    columns = zip(*matrix(params, seed_a), strict=True)
    pk = pack([rounded(inner_product(column, s)) for column in columns], EP) + seed_a
    return pk, pack(s, EQ) + pk + sha3_256(pk) + z


def encode_message(params, v, message):
    bits = unpack(message, 1)[0]
    c = [(x + H1 - bit * P // 2) % P >> (EP - params.et) for x, bit in zip(v, bits, strict=True)]
    return pack([c], params.et)


def decode_message(params, v, encoded):
    dropped = EP - params.et
    h2 = P // 4 - (1 << (dropped - 1)) + H1
    c = unpack(encoded, params.et)[0]
    return pack([[(x + h2 - (y << dropped)) % P >> (EP - 1) for x, y in zip(v, c, strict=True)]], 1)


def encrypt(params, pk, message, seed):
    s = secret(params, seed)
    b_prime = [rounded(inner_product(row, s)) for row in matrix(params, pk[-32:])]
    v = inner_product(unpack(pk[:-32], EP), s)
    return pack(b_prime, EP) + encode_message(params, v, message)


def decrypt(params, sk, ct):
    v = inner_product(unpack(ct[: params.vector_bytes], EP), unpack(sk[: params.secret_bytes], EQ))
    return decode_message(params, v, ct[params.vector_bytes :])


def keypair(params, coins):
    return keys_of(params, shake128(coins[:32], 32), secret(params, coins[32:64]), coins[64:])


def encaps(params, pk, coins):
    message = sha3_256(coins)
    derived = hashlib.sha3_512(message + sha3_256(pk)).digest()
    ct = encrypt(params, pk, message, derived[32:])
    return ct, sha3_256(derived[:32] + sha3_256(ct))


def rejection_secret(sk, ct):
    return sha3_256(sk[-32:] + sha3_256(ct))


def decaps(params, sk, ct):
    message = decrypt(params, sk, ct)
    derived = hashlib.sha3_512(message + sk[-64:-32]).digest()
    if encrypt(params, sk[params.secret_bytes : -64], message, derived[32:]) != ct:
        return rejection_secret(sk, ct)
    return sha3_256(derived[:32] + sha3_256(ct))
