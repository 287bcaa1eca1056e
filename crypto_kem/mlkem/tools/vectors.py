"""ML-KEM's known answers, and its calls for the cases of ACVP, Wycheproof, CCTV and .rsp files."""

import hashlib
import io
import os
from collections.abc import Callable

from crypto_kem.mlkem.tools.sets import SEED_BYTES, SETS, ParameterSet
from mupq.errors import Failure
from mupq.kat.cases import Answers, Case, Plan
from mupq.kat.remote import Output, Remote, Skipped
from mupq.kat.text_files import BAD_KEY
from mupq.kat.vectors import Progress, Vectors
from mupq.kat.weak_keys import is_weak, require_refusal
from mupq.sets import as_prefix

# The accumulated test of Go's crypto/mlkem, which publishes the digest of ML-KEM-768.
ACCUMULATED_CASES = 100
ACCUMULATED_DIGESTS = {
    "mlkem512": ("kyber-py's", "86b1b4703b8ffef6f7f3290c6dbce4ad954498a0673ded401a94828e8c519a59"),
    "mlkem768": ("published", "1114b1b6699ed191734fa339376afa7e285c9e6acf6ff0177d346696ce564415"),
    "mlkem1024": ("kyber-py's", "800018fec3e2723f73f1d657fe239b4d5d8782efaade297e8cd448e54cc2ac00"),
}


def _keypair(device: Remote, params: ParameterSet, coins: bytes) -> list[bytes]:
    return device.call("keypair_derand", Output(params.pk_bytes), Output(params.sk_bytes), coins)


def _is_weak(ek: bytes) -> bool:
    return is_weak(ek[:-SEED_BYTES], ek[-SEED_BYTES:])


def _encaps(device: Remote, params: ParameterSet, ek: bytes, m: bytes) -> list[bytes]:
    return device.call("encaps_derand", Output(params.ct_bytes), Output(SEED_BYTES), ek, m)


def _decaps(device: Remote, dk: bytes, c: bytes) -> bytes:
    return device.call("decaps", Output(SEED_BYTES), c, dk)[0]


def _seed(case: Case) -> bytes:
    """As `d` and `z`, or both in one."""
    if case.has("seed") and not case.has("d"):
        return case.array("seed", 2 * SEED_BYTES)
    return case.array("d", SEED_BYTES) + case.array("z", SEED_BYTES)


def _has_seed_for_key(case: Case) -> bool:
    if case.has("keyFormat"):
        return case.get("keyFormat", str) == "seed"
    return not case.has("dk") and (case.has("seed") or case.has("d"))


def _key_generation(case: Case, params: ParameterSet) -> Plan:
    seed, names = _seed(case), (case.first_of("ek", "pk"), case.first_of("dk", "sk"))
    return Plan(lambda device: dict(zip(names, _keypair(device, params, seed), strict=True)), names)


def _encapsulation(case: Case, params: ParameterSet) -> Plan:
    ek = case.array(case.first_of("ek", "pk"), params.pk_bytes)
    m = case.array(case.first_of("m", "msg"), SEED_BYTES)
    names = case.first_of("c", "ct"), case.first_of("k", "K", "ss")

    def run(device: Remote) -> Answers:
        if _is_weak(ek):
            outputs = Output(params.ct_bytes), Output(SEED_BYTES)
            require_refusal(device, case, "encaps", *outputs, ek, os.urandom, 0)
        return dict(zip(names, _encaps(device, params, ek, m), strict=True))

    return Plan(run, names)


def _decapsulation(case: Case, params: ParameterSet, ending: str = "") -> Plan:
    """Wycheproof also gives the `ek` that a seed must make."""
    seeded = case.origin != "text" and _has_seed_for_key(case)
    key = _seed(case) if seeded else case.array(case.first_of("dk", "sk"), params.sk_bytes)
    c = case.array(case.first_of("c" + ending, "ct" + ending), params.ct_bytes)
    name = case.first_of("k" + ending, "K" + ending, "ss" + ending)

    def run(device: Remote) -> Answers:
        ek, dk = _keypair(device, params, key) if seeded else (b"", key)
        answers: Answers = {"ek": ek} if seeded and case.has("ek") else {}
        return answers | {name: _decaps(device, dk, c)}

    return Plan(run, (name,))


def _checked_decapsulation(case: Case, params: ParameterSet) -> Plan:
    """The verdict is on the key, and a valid case need not give the secret."""
    dk, c = case.array("dk", params.sk_bytes), case.array("c", params.ct_bytes)

    def run(device: Remote) -> Answers:
        key = _decaps(device, dk, c)
        return {"K": key} if case.has("K") else {}

    return Plan(run, ("K",) * case.has("K"))


def _public_key_check(case: Case, params: ParameterSet) -> Plan:
    """The check of the length is the caller's, since the library takes arrays."""
    ek = case.data("ek")

    def passes(device: Remote) -> bool:
        if not _is_weak(ek):
            return device.accepts("check_public_key", ek)
        require_refusal(device, case, "check_public_key", ek)
        outputs = Output(params.ct_bytes), Output(SEED_BYTES)
        return device.accepts("encaps_derand", *outputs, ek, bytes(SEED_BYTES))

    return Plan(
        lambda on: {"testPassed": len(ek) == params.pk_bytes and passes(on)}, ("testPassed",)
    )


def _secret_key_check(case: Case, params: ParameterSet) -> Plan:
    seeded = not case.has("dk") and _has_seed_for_key(case)
    if not (seeded or case.has("dk")):  # as in the samples of NIST's server, version 1.1.0.43
        raise Skipped("the file gives no key to check")
    key = _seed(case) if seeded else case.data("dk")

    def run(device: Remote) -> Answers:
        dk = _keypair(device, params, key)[1] if seeded else key
        return {"testPassed": len(dk) == params.sk_bytes and device.accepts("check_secret_key", dk)}

    return Plan(run, ("testPassed",))


def _bad_key(case: Case, params: ParameterSet) -> Plan:
    """Both the check and encapsulation must refuse it."""
    ek = case.data(BAD_KEY)

    def run(device: Remote) -> Answers:
        if not device.accepts("check_public_key", ek):
            _encaps(device, params, ek, bytes(SEED_BYTES))
        return {}

    return Plan(run)


def _text_entry(case: Case, params: ParameterSet) -> Plan:
    """Every step whose inputs it has. `ct_n` is a ciphertext that is rejected."""
    ek = case.data(case.first_of("ek", "pk"), b"")
    # The draft of FIPS 203, which CCTV follows, hashes d without the rank.
    drafted = case.has("d") and ek.endswith(hashlib.sha3_512(case.data("d")).digest()[:SEED_BYTES])
    steps = [_key_generation(case, params)] if case.has("d") and not drafted else []
    if case.has(case.first_of("m", "msg")):
        steps.append(_encapsulation(case, params))
    steps.append(_decapsulation(case, params))
    if case.has(case.first_of("ct_n", "ss_n")):
        steps.append(_decapsulation(case, params, "_n"))
    names = tuple(name for step in steps for name in step.answers)
    for name in names:
        is_secret = name.startswith(("k", "ss"))
        case.array(name, SEED_BYTES if is_secret else len(case.data(name)))

    def run(device: Remote) -> Answers:
        answers: Answers = {}
        for step in steps:
            for name, value in step.run(device).items():
                if answers.setdefault(name, value) != value and answers[name] == case.data(name):
                    answers[name] = value  # Of two values for the secret, the wrong one counts.
        if drafted:
            device.remarks["without key generation, since the key follows the draft standard"] += 1
        return answers

    return Plan(run, names)


# By ACVP's function, else by its mode, or by Wycheproof's type.
_PLANS: dict[str, Callable[[Case, ParameterSet], Plan]] = {
    "keyGen": _key_generation,
    "encapsulation": _encapsulation,
    "decapsulation": _decapsulation,
    "encapsulationKeyCheck": _public_key_check,
    "decapsulationKeyCheck": _secret_key_check,
    "MLKEMKeyGen": _key_generation,
    "MLKEMEncapsTest": _encapsulation,
    "MLKEMTest": _decapsulation,
    "MLKEMDecapsValidationTest": _checked_decapsulation,
}


class MlKemVectors(Vectors):
    text_marks = ("d", "z", "ek", "dk", BAD_KEY)
    text_fields = (
        *("d", "z", "ek", "dk", "m", "c", "k"),  # CCTV's
        *("seed", "pk", "sk", "msg", "ct", "ss", "ct_n", "ss_n"),  # in .rsp files
    )

    def known_answers(self, device: Remote, set_name: str, progress: Progress) -> str:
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

    def set_of(self, case: Case) -> str | None:
        if case.origin != "text":
            is_ours = case.get("algorithm", str, "") == "ML-KEM"
            name = as_prefix(case.get("parameterSet", str, None if is_ours else ""))
            return name if name in SETS else None
        size = len(case.data(key := case.first_of("dk", "sk", BAD_KEY)))
        for name, one in SETS.items():
            if size == (one.pk_bytes if key == BAD_KEY else one.sk_bytes):
                return name
        raise case.damage(f"{key} has {size} bytes: it is cut short, or not for ML-KEM")

    def plan(self, case: Case, set_name: str) -> Plan:
        if case.origin == "text":
            return (_bad_key if case.has(BAD_KEY) else _text_entry)(case, SETS[set_name])
        key = case.first_of("function", "mode") if case.is_acvp else "type"
        if (test := case.get(key, str)) not in _PLANS:
            raise case.damage(f"the runner knows no {key} {test!r:.40}")
        return _PLANS[test](case, SETS[set_name])


VECTORS = MlKemVectors()
