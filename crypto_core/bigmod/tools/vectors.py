"""bigmod's known answers, and its calls for the cases of Wycheproof's RSA signature files."""

import hashlib
import random
from collections.abc import Callable
from functools import cache

from cryptography.hazmat.primitives.asymmetric.rsa import rsa_recover_prime_factors

from crypto_core.bigmod.tools.keys import E, Key, encoded
from crypto_core.bigmod.tools.sets import SETS, ParameterSet
from mupq.errors import Failure, WrongCall
from mupq.kat.cases import Answers, Case, Plan
from mupq.kat.checks import Progress
from mupq.kat.remote import Output, Refused, Remote, Skipped, Workspace

HEX_ANSWERS = ("sig",)
KNOWN_ANSWERS = 100
SHA2_ARCS = {"SHA-256": 1, "SHA-384": 2, "SHA-512": 3, "SHA-224": 4}


def _moduli(bits: int, chance: random.Random) -> list[int]:
    """The extremes, and then random ones, of which every fourth is short."""
    edges = [2**bits - 1, 2 ** (bits - 1) + 1, 3, 2 ** (bits // 2) + 1]
    lengths = (bits if n % 4 else chance.randrange(2, bits) for n in range(KNOWN_ANSWERS))
    return [*edges, *(chance.getrandbits(length) | 3 for length in lengths)][:KNOWN_ANSWERS]


def known_answers(device: Remote, set_name: str, progress: Progress) -> str:
    """A public and a short private power for each modulus, against Python's integers."""
    params, chance = SETS[set_name], random.Random(0)
    size, context = params.size, Workspace(params.context_bytes)
    for number, n in enumerate(_moduli(params.bits, chance)):
        base, exponent = n - 2 if number < 4 else chance.randrange(n), chance.randbytes(2)
        device.call("init", context, n.to_bytes(size))
        given = Output(size), base.to_bytes(size)
        powers = device.call("expmod_public", *given, E, context)
        powers += device.call("expmod_sized", *given, exponent, len(exponent), context)
        if powers != [pow(base, e, n).to_bytes(size) for e in (E, int.from_bytes(exponent))]:
            raise Failure(f"case {number}: a power of {base:#x} modulo {n:#x} is wrong")
        progress(number + 1, KNOWN_ANSWERS)
    return f"{KNOWN_ANSWERS} known answers, from Python's integers"


def _numbers(key: Case, params: ParameterSet) -> tuple[int, int]:
    n, e = (int.from_bytes(key.data(name)) for name in ("modulus", "publicExponent"))
    if n.bit_length() != params.bits:
        raise WrongCall(f"{key.where}: the modulus has {n.bit_length()} bits, not {params.bits}")
    if e >> 32:
        raise Skipped("the library takes no public exponent beyond 32 bits")
    return n, e


def _verification(case: Case, params: ParameterSet) -> Plan:
    n, e = _numbers(case.part("publicKey"), params)
    if (algorithm := case.get("sha", str)) != "SHA-256":
        raise Skipped(f"the library verifies SHA-256 digests, not {algorithm:.20}")
    signature, digest = case.data("sig"), hashlib.sha256(case.data("msg")).digest()

    def run(device: Remote) -> Answers:
        modulus = n.to_bytes(params.size)
        device.call("rsa_verify_sha256", signature, len(signature), digest, modulus, e)
        return {}

    return run


def _hash(case: Case, field: str = "sha") -> Callable[[bytes], bytes]:
    if (algorithm := case.get(field, str)) not in SHA2_ARCS:
        raise Skipped(f"the runner pads no {algorithm:.20} digest")
    return lambda data: hashlib.new(algorithm.replace("-", ""), data).digest()


def _generation(case: Case, params: ParameterSet) -> Plan:
    """The host hashes and pads, as a TLS library would."""
    private, size = case.part("privateKey"), params.size
    (n, e), d = _numbers(private, params), int.from_bytes(private.data("privateExponent"))
    message = encoded(_hash(case)(case.data("msg")), SHA2_ARCS[case.get("sha", str)], size)
    try:
        key = Key(*_factors(n, e, d), e)
    except ValueError as error:
        raise WrongCall(f"{private.where} is no RSA key: {error}") from None

    def by_crt(device: Remote) -> Answers:
        given = message, key.packed(size), random.Random(0).randbytes, 0
        return {"sig": device.call("rsa_private", Output(size), *given)[0]}

    def without_crt(device: Remote) -> Answers:
        context = Workspace(params.context_bytes)
        device.call("init", context, n.to_bytes(size))
        given = message, (d % key.totient).to_bytes(size), context
        return {"sig": device.call("expmod_private", Output(size), *given)[0]}

    return by_crt if max(key.p, key.q).bit_length() <= params.bits // 2 else without_crt


def _pss_verification(case: Case, params: ParameterSet) -> Plan:
    """The device gives the public operation, and the host RFC 8017's section 9.1.2."""
    n, e = _numbers(case.part("publicKey"), params)
    hashed, mask_hash, salt_size = _hash(case), _hash(case, "mgfSha"), case.get("sLen", int)
    signature, digest = case.data("sig"), hashed(case.data("msg"))
    if len(signature) != params.size:
        raise Skipped("sig has a length that the library's array cannot have")

    def run(device: Remote) -> Answers:
        (block,) = device.call(
            "rsa_public", Output(params.size), signature, n.to_bytes(params.size), e
        )
        masked, seed = block[: -len(digest) - 1], block[-len(digest) - 1 : -1]
        mask = b"".join(mask_hash(seed + count.to_bytes(4)) for count in range(params.size // 28))
        data = bytes(x ^ y for x, y in zip(masked, bytes([mask[0] & 127]) + mask[1:], strict=False))
        zeros, one, salt = data.partition(b"\1")
        well_formed = block[-1] == 0xBC and one and not any(zeros) and len(salt) == salt_size
        if not (well_formed and hashed(bytes(8) + digest + salt) == seed):
            raise Refused("the device's result is no PSS encoding of the message")
        return {}

    return run


_factors = cache(rsa_recover_prime_factors)
_PLANS: dict[str, Callable[[Case, ParameterSet], Plan]] = {
    "RsassaPkcs1Verify": _verification,
    "RsassaPkcs1Generate": _generation,
    "RsassaPssVerify": _pss_verification,
}


def set_of(case: Case) -> str | None:
    if case.is_acvp or not case.get("algorithm", str, "").startswith("RSA"):
        return None
    bits = case.get("keySize", int)
    return next((name for name, one in SETS.items() if one.has_rsa and one.bits == bits), None)


def plan(case: Case, set_name: str) -> Plan:
    if (test := case.get("type", str)) not in _PLANS:
        raise Skipped(f"the padding of {test:.40} is left to your TLS library")
    return _PLANS[test](case, SETS[set_name])
