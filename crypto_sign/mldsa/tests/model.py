"""The arithmetic of FIPS 204 on arrays, for what an oracle does not show: the inside of an attempt,
and keys and signatures that break just one rule."""

import hashlib
import itertools
from dataclasses import dataclass

import numpy as np

from crypto_sign.mldsa.tools.sets import SECRETS_AT, ZETA, D, N, ParameterSet, Q
from scripts.bounds.transforms import Transform
from tests.support.machines import flipped

NTT = Transform(N, Q, ZETA, N)
MOST = 3 * Q // 4 - 1  # of the inverse transform


def packed(fields, bits):
    planes = np.asarray(fields, np.int64).reshape(-1, 1) >> np.arange(bits) & 1
    return np.packbits(planes.astype(np.uint8), bitorder="little").tobytes()


def unpacked(data, bits):
    planes = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return planes.reshape(-1, N, bits) @ (1 << np.arange(bits))


def as_z(params, values):
    return packed(params.gamma1 - values, params.z_bits)


def shake(data, size=64):
    return hashlib.shake_256(data).digest(size)


def centred(values, modulus=Q):
    return modulus // 2 - (modulus // 2 - values) % modulus


def decompose(params, values):
    """Algorithm 36."""
    values = values % Q
    low = centred(values, 2 * params.gamma2)
    wraps = values - low == Q - 1
    return np.where(wraps, 0, (values - low) // (2 * params.gamma2)), low - wraps


def w1_bits(params):
    return (params.w1_values - 1).bit_length()


def sample_in_ball(tau, signs, positions):
    """Algorithm 29."""
    c, positions = [0] * N, iter(positions)
    for placed, i in enumerate(range(N - tau, N)):
        j = next(one for one in positions if one <= i)
        c[i], c[j] = c[j], (-1) ** (int.from_bytes(signs, "little") >> placed & 1)
    return c


def times(poly):
    """The matrix that multiplies row vectors by it, in the ring."""
    shifts = np.subtract.outer(np.arange(N), np.arange(N))
    return (np.array(poly)[shifts] * np.where(shifts < 0, -1, 1)).T


def candidates(rho, row, column):
    stream = np.frombuffer(hashlib.shake_128(rho + bytes([column, row])).digest(840), np.uint8)
    return stream.reshape(-1, 3).astype(int) @ [1, 1 << 8, 1 << 16] % 2**23


def matrix(params, rho):
    """Algorithm 32."""
    drawn = (candidates(rho, *place) for place in np.ndindex(params.rows, params.columns))
    return np.array([one[one < Q][:N] for one in drawn]).reshape(params.rows, -1, N)


def masks(params, seed, kappa):
    """Algorithm 34."""
    numbers = ((kappa + n).to_bytes(2, "little") for n in range(params.columns))
    stream = b"".join(shake(seed + number, N // 8 * params.z_bits) for number in numbers)
    return params.gamma1 - unpacked(stream, params.z_bits)


@dataclass
class Attempt:
    params: ParameterSet
    commitment: bytes
    z: np.ndarray
    hint: np.ndarray
    excess: dict[str, int]  # over the most that each test accepts

    @property
    def fails(self):
        return [test for test, excess in self.excess.items() if excess > 0]

    def encoded(self, z=None):
        """Algorithm 26."""
        positions = bytes(np.nonzero(self.hint)[1].tolist()).ljust(self.params.omega, b"\0")
        ends = bytes(self.hint.sum(1).cumsum().tolist())
        return self.commitment + as_z(self.params, self.z if z is None else z) + positions + ends


class Key:
    def __init__(self, params, sk):
        self.params, self.sk, self.matrix = params, sk, matrix(params, sk[:32])
        secrets = params.eta - unpacked(sk[SECRETS_AT : params.t0_at], params.s_bits)
        self.s1, self.s2 = np.split(secrets, [params.columns])
        self.t0 = (1 << D - 1) - unpacked(sk[params.t0_at :], D)

    def times_matrix(self, vector):
        """It may be given one vector for each row."""
        return (self.matrix * (vector @ NTT.forward.T % Q)).sum(1) % Q @ NTT.inverse.T % Q

    def made_whole(self):
        """The key with the t0 and the tr of its secrets, whatever they are."""
        t = (self.times_matrix(self.s1) + self.s2) % Q
        t0 = centred(t, 1 << D)
        tr, sk = shake(self.sk[:32] + packed((t - t0) >> D, 10)), self.sk
        return sk[:64] + tr + sk[SECRETS_AT : self.params.t0_at] + packed((1 << D - 1) - t0, D)

    def attempt(self, mu, y, wrong_bit=None):
        """Lines 12 to 28 of algorithm 7."""
        params, w = self.params, self.times_matrix(y)
        commitment = shake(mu + packed(decompose(params, w)[0], w1_bits(params)), params.z_at)
        commitment = commitment if wrong_bit is None else flipped(commitment, wrong_bit)
        stream = shake(commitment, 400)
        times_c = times(sample_in_ball(params.tau, stream[:8], stream[8:]))
        z, r, ct0 = y + self.s1 @ times_c, w - self.s2 @ times_c, self.t0 @ times_c
        hint = decompose(params, r + ct0)[0] != decompose(params, r)[0]
        excess = {
            "z": abs(z).max() - (params.gamma1 - params.beta - 1),
            "r0": abs(decompose(params, r)[1]).max() - (params.gamma2 - params.beta - 1),
            "ct0": abs(ct0).max() - (params.gamma2 - 1),
            "hint": hint.sum() - params.omega,
        }
        return Attempt(params, commitment, z, hint, excess)

    def attempts(self, mu):
        """Those of the deterministic signature, up to the accepted one."""
        seed = shake(self.sk[32:64] + bytes(32) + mu)
        for kappa in itertools.count(0, self.params.columns):
            attempt = self.attempt(mu, masks(self.params, seed, kappa))
            yield attempt
            if not attempt.fails:
                return
