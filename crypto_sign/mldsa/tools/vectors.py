"""ML-DSA's known answers, and its calls for the cases of ACVP and Wycheproof files.

The library signs pure messages, or mu. For the pre-hashed and the internal interface, the host
computes mu, as the standard allows, and the device does the rest.
"""

import hashlib
import io
from collections.abc import Callable

from crypto_sign.mldsa.tools.sets import SETS, ParameterSet
from mupq.errors import Failure, WrongCall
from mupq.kat.cases import Answers, Case, Plan
from mupq.kat.checks import Progress
from mupq.kat.remote import Output, Remote, Skipped
from mupq.sets import as_prefix

HEX_ANSWERS = ("pk", "sk", "signature", "sig")
SEED_BYTES, MU_BYTES, MOST_CONTEXT_BYTES = 32, 64, 255

# The accumulated test of C2SP's CCTV, which publishes these digests.
ACCUMULATED_CASES = 100
ACCUMULATED_DIGESTS = {
    "mldsa44": "d51148e1f9f4fa1a723a6cf42e25f2a99eb5c1b378b3d2dbbd561b1203beeae4",
    "mldsa65": "8358a1843220194417cadbc2651295cd8fc65125b5a5c1a239a16dc8b57ca199",
    "mldsa87": "8c3ad714777622b8f21ce31bb35f71394f23bc0fcf3c78ace5d608990f3b061b",
}

# By ACVP's name: hashlib's, and the last byte of the object identifier under NIST's hash arc.
_HASH_ARC = bytes.fromhex("06096086480165030402")
_HASHES = {
    "SHA2-256": ("sha256", 1),
    "SHA2-384": ("sha384", 2),
    "SHA2-512": ("sha512", 3),
    "SHA2-224": ("sha224", 4),
    "SHA2-512/224": ("sha512_224", 5),
    "SHA2-512/256": ("sha512_256", 6),
    "SHA3-224": ("sha3_224", 7),
    "SHA3-256": ("sha3_256", 8),
    "SHA3-384": ("sha3_384", 9),
    "SHA3-512": ("sha3_512", 10),
}

# The arguments that stand for a message, given tr, and the ending of the call that takes them.
Message = Callable[[bytes], tuple[str, list[bytes | int]]]


def _keypair(device: Remote, params: ParameterSet, seed: bytes) -> list[bytes]:
    return device.call("keypair_derand", Output(params.pk_bytes), Output(params.sk_bytes), seed)


def _sign(device: Remote, params: ParameterSet, sk: bytes, message: Message, rnd: bytes) -> bytes:
    ending, arguments = message(sk[64:128])
    return device.call(f"sign{ending}_derand", Output(params.sig_bytes), *arguments, sk, rnd)[0]


def _verifying(pk: bytes, message: Message, sig: bytes) -> tuple[str, list[bytes | int]]:
    ending, arguments = message(hashlib.shake_256(pk).digest(MU_BYTES))
    return f"verify{ending}", [sig, len(sig), *arguments, pk]


def _pure(m: bytes, ctx: bytes) -> Message:
    return lambda _: ("", [m, len(m), ctx, len(ctx)])


def _given(mu: bytes) -> Message:
    return lambda _: ("_mu", [mu])


def _formatted(text: bytes) -> Message:
    return lambda tr: ("_mu", [hashlib.shake_256(tr + text).digest(MU_BYTES)])


def _identified_digest(name: str, m: bytes) -> bytes:
    if name == "SHAKE-128":
        return _HASH_ARC + bytes([11]) + hashlib.shake_128(m).digest(32)
    if name == "SHAKE-256":
        return _HASH_ARC + bytes([12]) + hashlib.shake_256(m).digest(64)
    function, number = _HASHES.get(name, ("", 0))
    if function not in hashlib.algorithms_available:
        raise Skipped(f"this Python has no hash {name:.40}")
    return _HASH_ARC + bytes([number]) + hashlib.new(function, m).digest()


def _acvp_message(case: Case) -> Message:
    interface = case.get("signatureInterface", str, "internal")
    if interface == "internal":
        given = case.get("externalMu", bool, False)
        return _given(case.array("mu", MU_BYTES)) if given else _formatted(case.data("message"))
    kind = case.get("preHash", str, "pure")
    if interface != "external" or kind not in ("pure", "preHash"):
        raise Skipped(f"the runner knows no interface {interface:.40}, {kind:.40}")
    m, ctx = case.data("message"), case.data("context", b"")
    if kind == "pure":
        return _pure(m, ctx)
    if len(ctx) > MOST_CONTEXT_BYTES:
        raise WrongCall(f"{case.where}: context has {len(ctx)} bytes, more than the standard's 255")
    return _formatted(bytes([1, len(ctx)]) + ctx + _identified_digest(case.get("hashAlg", str), m))


def _wycheproof_message(case: Case) -> Message:
    if case.has("mu") and not case.has("msg"):
        return _given(case.array("mu", MU_BYTES))
    return _pure(case.data("msg"), case.data("ctx", b""))


def known_answers(device: Remote, set_name: str, progress: Progress) -> str:
    """Seeds come from one SHAKE128 of nothing. Keys and signatures go into another."""
    params, wanted, nothing = SETS[set_name], ACCUMULATED_DIGESTS[set_name], _pure(b"", b"")
    seeds = io.BytesIO(hashlib.shake_128().digest(ACCUMULATED_CASES * SEED_BYTES))
    outputs = hashlib.shake_128()
    for number in range(ACCUMULATED_CASES):
        pk, sk = _keypair(device, params, seeds.read(SEED_BYTES))
        sig = _sign(device, params, sk, nothing, bytes(SEED_BYTES))
        call, arguments = _verifying(pk, nothing, sig)
        if not device.accepts(call, *arguments):
            raise Failure(f"case {number}: the device refuses its own signature")
        outputs.update(pk + sig)
        progress(number + 1, ACCUMULATED_CASES)
    if (digest := outputs.hexdigest(32)) != wanted:
        raise Failure(f"the known answers have the digest {digest}, not {wanted}")
    return f"{ACCUMULATED_CASES} known answers, published digest {digest[:8]}"


def _key_generation(case: Case, params: ParameterSet) -> Plan:
    seed = case.array("seed", SEED_BYTES)
    return lambda device: dict(zip(("pk", "sk"), _keypair(device, params, seed), strict=True))


def _signing(case: Case, params: ParameterSet) -> Plan:
    sk, message = case.array("sk", params.sk_bytes), _acvp_message(case)
    rnd = bytes(SEED_BYTES) if case.get("deterministic", bool) else case.array("rnd", SEED_BYTES)
    return lambda device: {"signature": _sign(device, params, sk, message, rnd)}


def _verification(case: Case, params: ParameterSet) -> Plan:
    pk = case.array("pk", params.pk_bytes)
    call, arguments = _verifying(pk, _acvp_message(case), case.data("signature"))
    return lambda device: {"testPassed": device.accepts(call, *arguments)}


def _wycheproof_signing(case: Case, params: ParameterSet) -> Plan:
    seeded = case.has("privateSeed")
    key = case.array(*("privateSeed", SEED_BYTES) if seeded else ("privateKey", params.sk_bytes))
    message, rnd = _wycheproof_message(case), case.array("rnd", SEED_BYTES, bytes(SEED_BYTES))

    def run(device: Remote) -> Answers:
        sk = _keypair(device, params, key)[1] if seeded else key
        return {"sig": _sign(device, params, sk, message, rnd)}

    return run


def _wycheproof_verification(case: Case, params: ParameterSet) -> Plan:
    pk = case.array("publicKey", params.pk_bytes)
    call, arguments = _verifying(pk, _wycheproof_message(case), case.data("sig"))

    def run(device: Remote) -> Answers:
        device.call(call, *arguments)
        return {}

    return run


# By ACVP's mode, or by Wycheproof's type.
_PLANS: dict[str, Callable[[Case, ParameterSet], Plan]] = {
    "keyGen": _key_generation,
    "sigGen": _signing,
    "sigVer": _verification,
    "MlDsaSign": _wycheproof_signing,
    "MlDsaVerify": _wycheproof_verification,
}


def set_of(case: Case) -> str | None:
    name = as_prefix(case.get("parameterSet" if case.is_acvp else "algorithm", str, ""))
    return name if name in SETS else None


def plan(case: Case, set_name: str) -> Plan:
    key = "mode" if case.is_acvp else "type"
    if (test := case.get(key, str)) not in _PLANS:
        raise Skipped(f"the runner knows no {key} {test:.40}")
    return _PLANS[test](case, SETS[set_name])
