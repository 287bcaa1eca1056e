"""Good arguments for the test of the contract, by the names of their parameters."""

import random

from crypto_sign.mldsa.tools.checks import SHA256


def samples(_, seed):
    return {"hash": SHA256, "digest": random.Random(seed).randbytes(32)}
