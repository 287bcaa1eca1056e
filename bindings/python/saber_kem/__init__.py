"""The Saber key-encapsulation mechanism (round 3), on the C library that the devices run.

from saber_kem import saber

pk, sk = saber.keypair()
ct, ss = saber.encaps(pk)
assert saber.decaps(ct, sk) == ss
"""

from .kem import CorruptKeyError, Kem, LengthError, SaberError, firesaber, lightsaber, saber

__all__ = [
    "CorruptKeyError",
    "Kem",
    "LengthError",
    "SaberError",
    "firesaber",
    "lightsaber",
    "saber",
]
