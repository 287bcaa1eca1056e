"""ML-KEM's known answers, and its calls for the cases of ACVP and Wycheproof files."""

import hashlib
import io
from collections.abc import Callable

from crypto_kem.mlkem.tools.sets import SEED_BYTES, SETS, ParameterSet
from mupq.errors import Failure
from mupq.kat.cases import Answers, Case, Plan
from mupq.kat.checks import Progress
from mupq.kat.remote import Output, Remote, Skipped
from mupq.sets import as_prefix

HEX_ANSWERS = ("ek", "dk", "c", "k", "K")

# The accumulated test of Go's crypto/mlkem, which publishes the digest of ML-KEM-768.
ACCUMULATED_CASES = 100
ACCUMULATED_DIGESTS = {
    "mlkem512": ("kyber-py's", "86b1b4703b8ffef6f7f3290c6dbce4ad954498a0673ded401a94828e8c519a59"),
    "mlkem768": ("published", "1114b1b6699ed191734fa339376afa7e285c9e6acf6ff0177d346696ce564415"),
    "mlkem1024": ("kyber-py's", "800018fec3e2723f73f1d657fe239b4d5d8782efaade297e8cd448e54cc2ac00"),
}


def _keypair(device: Remote, params: ParameterSet, coins: bytes) -> list[bytes]:
    return device.call("keypair_derand", Output(params.pk_bytes), Output(params.sk_bytes), coins)


def _encaps(device: Remote, params: ParameterSet, ek: bytes, m: bytes) -> list[bytes]:
    return device.call("encaps_derand", Output(params.ct_bytes), Output(SEED_BYTES), ek, m)


def _decaps(device: Remote, dk: bytes, c: bytes) -> bytes:
    return device.call("decaps", Output(SEED_BYTES), c, dk)[0]


def known_answers(device: Remote, set_name: str, progress: Progress) -> str:
    """Inputs come from one SHAKE128 of nothing, and outputs go into another."""
    params, (origin, wanted) = SETS[set_name], ACCUMULATED_DIGESTS[set_name]
    inputs = hashlib.shake_128().digest(ACCUMULATED_CASES * (3 * SEED_BYTES + params.ct_bytes))
    draw, outputs = io.BytesIO(inputs).read, hashlib.shake_128()
    for number in range(ACCUMULATED_CASES):
        ek, dk = _keypair(device, params, draw(2 * SEED_BYTES))
        c, key = _encaps(device, params, ek, draw(SEED_BYTES))
        if _decaps(device, dk, c) != key:
            raise Failure(f"case {number}: decapsulation gives another secret")
        outputs.update(ek + c + key + _decaps(device, dk, draw(params.ct_bytes)))
        progress(number + 1, ACCUMULATED_CASES)
    if (digest := outputs.hexdigest(32)) != wanted:
        raise Failure(f"the known answers have the digest {digest}, not {wanted}")
    return f"{ACCUMULATED_CASES} known answers, {origin} digest {digest[:8]}"


def _key_generation(case: Case, params: ParameterSet) -> Plan:
    parts = {"d": SEED_BYTES, "z": SEED_BYTES} if case.is_acvp else {"seed": 2 * SEED_BYTES}
    coins = b"".join(case.array(name, size) for name, size in parts.items())
    return lambda device: dict(zip(("ek", "dk"), _keypair(device, params, coins), strict=True))


def _encapsulation(case: Case, params: ParameterSet) -> Plan:
    ek, m = case.array("ek", params.pk_bytes), case.array("m", SEED_BYTES)
    names = ("c", "k" if case.is_acvp else "K")
    return lambda device: dict(zip(names, _encaps(device, params, ek, m), strict=True))


def _decapsulation(case: Case, params: ParameterSet) -> Plan:
    dk, c = case.array("dk", params.sk_bytes), case.array("c", params.ct_bytes)
    return lambda device: {"k": _decaps(device, dk, c)}


def _checked_decapsulation(case: Case, params: ParameterSet) -> Plan:
    """A key from outside goes through the check of section 7.3 first."""
    dk, c = case.array("dk", params.sk_bytes), case.array("c", params.ct_bytes)

    def run(device: Remote) -> Answers:
        device.call("check_secret_key", dk)
        key = _decaps(device, dk, c)
        return {"K": key} if case.has("K") else {}

    return run


def _decapsulation_from_seed(case: Case, params: ParameterSet) -> Plan:
    seed, c = case.array("seed", 2 * SEED_BYTES), case.array("c", params.ct_bytes)

    def run(device: Remote) -> Answers:
        ek, dk = _keypair(device, params, seed)
        answers: Answers = {"ek": ek} if case.has("ek") else {}
        return answers | {"K": _decaps(device, dk, c)}

    return run


def _key_check(call: str, key: bytes, size: int) -> Plan:
    """The check of the length is the caller's, since the library takes arrays."""
    return lambda device: {"testPassed": len(key) == size and device.accepts(call, key)}


# By ACVP's function, else by its mode, or by Wycheproof's type.
_PLANS: dict[str, Callable[[Case, ParameterSet], Plan]] = {
    "keyGen": _key_generation,
    "encapsulation": _encapsulation,
    "decapsulation": _decapsulation,
    "encapsulationKeyCheck": lambda c, p: _key_check("check_public_key", c.data("ek"), p.pk_bytes),
    "decapsulationKeyCheck": lambda c, p: _key_check("check_secret_key", c.data("dk"), p.sk_bytes),
    "MLKEMKeyGen": _key_generation,
    "MLKEMEncapsTest": _encapsulation,
    "MLKEMTest": _decapsulation_from_seed,
    "MLKEMDecapsValidationTest": _checked_decapsulation,
}


def set_of(case: Case) -> str | None:
    name = as_prefix(case.get("parameterSet", str, ""))
    return name if name in SETS else None


def plan(case: Case, set_name: str) -> Plan:
    key = ("function" if case.has("function") else "mode") if case.is_acvp else "type"
    if (test := case.get(key, str)) not in _PLANS:
        raise Skipped(f"the runner knows no {key} {test:.40}")
    return _PLANS[test](case, SETS[set_name])
