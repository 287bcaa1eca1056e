"""ML-KEM, ML-DSA and Saber (round 3), on the C libraries that the devices run.

from saber_kem import mldsa65, mlkem768

pk, sk = mlkem768.keypair()
ct, ss = mlkem768.encaps(pk)
assert mlkem768.decaps(ct, sk) == ss

pk, sk = mldsa65.keypair()
mldsa65.verify(mldsa65.sign(b"message", sk), b"message", pk)

`saber_kem.keys` reads and writes keys in PEM and DER.
"""

from .dsa import Dsa, mldsa44, mldsa65, mldsa87
from .errors import CorruptKeyError, FormatError, LengthError, SaberError, SignatureError
from .kem import Kem, firesaber, lightsaber, mlkem512, mlkem768, mlkem1024, saber
from .library import ExpandedPublicKey, ExpandedSecretKey

__all__ = [
    "CorruptKeyError",
    "Dsa",
    "ExpandedPublicKey",
    "ExpandedSecretKey",
    "FormatError",
    "Kem",
    "LengthError",
    "SaberError",
    "SignatureError",
    "firesaber",
    "lightsaber",
    "mldsa44",
    "mldsa65",
    "mldsa87",
    "mlkem512",
    "mlkem768",
    "mlkem1024",
    "saber",
]
