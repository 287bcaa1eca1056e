"""ML-DSA's known answers, and its calls for the cases of ACVP, Wycheproof and .rsp files.

For the internal interface the host computes mu, as the standard allows, and for the pre-hashed one
the digest. The device does the rest.
"""

import functools
import hashlib
import io
from collections.abc import Callable
from dataclasses import dataclass

from crypto_sign.mldsa.tools.sets import SETS, ParameterSet
from mupq.errors import Failure
from mupq.kat import drbg
from mupq.kat.cases import Answers, Case, Plan, WrongAnswer
from mupq.kat.digests import NIST_HASHES, Hash, hash_named
from mupq.kat.remote import Output, Refused, Remote, Skipped
from mupq.kat.vectors import Progress, Vectors
from mupq.kat.weak_keys import is_weak, require_refusal
from mupq.sets import as_prefix

SEED_BYTES, MU_BYTES, MOST_CONTEXT_BYTES = 32, 64, 255

# The accumulated test of C2SP's CCTV, which publishes these digests.
ACCUMULATED_CASES = 100
ACCUMULATED_DIGESTS = {
    "mldsa44": "d51148e1f9f4fa1a723a6cf42e25f2a99eb5c1b378b3d2dbbd561b1203beeae4",
    "mldsa65": "8358a1843220194417cadbc2651295cd8fc65125b5a5c1a239a16dc8b57ca199",
    "mldsa87": "8c3ad714777622b8f21ce31bb35f71394f23bc0fcf3c78ace5d608990f3b061b",
}


@dataclass(frozen=True)
class Message:
    """The ending of the calls that take it, and their arguments. Without any, they take mu."""

    ending: str
    arguments: tuple[bytes | int, ...] = ()
    formatted: bytes = b""  # the standard's M'

    def given(self, tr: bytes) -> tuple[bytes | int, ...]:
        return self.arguments or (hashlib.shake_256(tr + self.formatted).digest(MU_BYTES),)


def _pure(m: bytes, ctx: bytes) -> Message:
    return Message("", (m, len(m), ctx, len(ctx)))


def _internal(formatted: bytes) -> Message:
    return Message("_mu", formatted=formatted)


def _prehashed(m: bytes, ctx: bytes, function: Hash) -> Message:
    """The library names a hash by the last byte of its identifier."""
    digest = function(m)
    formatted = bytes([1, len(ctx)]) + ctx + function.identifier + digest
    arguments = function.identifier[-1], digest, len(digest), ctx, len(ctx)
    return Message("_digest", arguments, formatted)


def _keypair(device: Remote, params: ParameterSet, seed: bytes) -> list[bytes]:
    return device.call("keypair_derand", Output(params.pk_bytes), Output(params.sk_bytes), seed)


def _sign(device: Remote, params: ParameterSet, sk: bytes, message: Message, rnd: bytes) -> bytes:
    arguments = Output(params.sig_bytes), *message.given(sk[64:128]), sk, rnd
    return device.call(f"sign{message.ending}_derand", *arguments)[0]


def _verify(device: Remote, case: Case, pk: bytes, message: Message, sig: bytes) -> None:
    """Raises Refused for a signature that is not valid."""
    tr = hashlib.shake_256(pk).digest(MU_BYTES)
    call, arguments = f"verify{message.ending}", (sig, len(sig), *message.given(tr), pk)
    if is_weak(pk[SEED_BYTES:], pk[:SEED_BYTES]):
        require_refusal(device, case, call, *arguments)
        if message.formatted:  # There is no bare call for a digest.
            call, arguments = (
                "verify_mu",
                (sig, len(sig), *_internal(message.formatted).given(tr), pk),
            )
        call += "_bare"
    device.call(call, *arguments)


def _is_valid(device: Remote, case: Case, pk: bytes, message: Message, sig: bytes) -> bool:
    try:
        _verify(device, case, pk, message, sig)
    except Refused:
        return False
    return True


def _context(case: Case, name: str) -> bytes:
    if len(ctx := case.data(name, b"")) > MOST_CONTEXT_BYTES:
        raise case.damage(f"{name} has {len(ctx)} bytes, more than the standard's 255")
    return ctx


def _message(case: Case) -> Message:
    if not case.is_acvp:
        if case.has("mu") and not case.has("msg"):
            return Message("_mu", (case.array("mu", MU_BYTES),))
        return _pure(case.data("msg"), case.data("ctx", b""))
    interface = case.get("signatureInterface", str, "internal")
    if interface == "internal":
        if case.get("externalMu", bool, False):
            return Message("_mu", (case.array("mu", MU_BYTES),))
        return _internal(case.data("message"))
    kind = case.get("preHash", str, "pure")
    if interface != "external" or kind not in ("pure", "preHash"):
        raise case.damage(f"the runner knows no interface {interface!r:.40}, {kind!r:.40}")
    if kind == "pure":
        return _pure(case.data("message"), case.data("context", b""))
    if (function := hash_named(name := case.get("hashAlg", str))) not in NIST_HASHES.values():
        raise Skipped(f"the standard pre-hashes with no {name:.40}")
    return _prehashed(case.data("message"), _context(case, "context"), function)


def _key_generation(case: Case, params: ParameterSet) -> Plan:
    seed, names = case.array("seed", SEED_BYTES), ("pk", "sk")
    return Plan(lambda device: dict(zip(names, _keypair(device, params, seed), strict=True)), names)


def _signing(case: Case, params: ParameterSet) -> Plan:
    """Wycheproof also gives the public key that a seed must make."""
    seed_name, key_name = case.first_of("seed", "privateSeed"), case.first_of("sk", "privateKey")
    usual = "seed" if case.has(seed_name) and not case.has("sk") else "expanded"
    seeded = case.get("keyFormat", str, usual) == "seed"
    key = case.array(seed_name, SEED_BYTES) if seeded else case.array(key_name, params.sk_bytes)
    is_hedged = not case.get("deterministic", bool) if case.is_acvp else case.has("rnd")
    rnd = case.array("rnd", SEED_BYTES) if is_hedged else bytes(SEED_BYTES)
    message, name = _message(case), "signature" if case.is_acvp else "sig"

    def run(device: Remote) -> Answers:
        pk, sk = _keypair(device, params, key) if seeded else (b"", key)
        answers: Answers = {"publicKey": pk} if seeded and case.has("publicKey") else {}
        return answers | {name: _sign(device, params, sk, message, rnd)}

    return Plan(run, (name,))


def _verification(case: Case, params: ParameterSet) -> Plan:
    pk = case.array("pk" if case.is_acvp else "publicKey", params.pk_bytes)
    given = case, pk, _message(case), case.data("signature" if case.is_acvp else "sig")

    def run(device: Remote) -> Answers:
        if case.is_acvp:
            return {"testPassed": _is_valid(device, *given)}
        _verify(device, *given)
        return {}

    return Plan(run, ("testPassed",) * case.is_acvp)


def _coins(case: Case) -> tuple[bytes, dict[str, bytes]]:
    """The seed of an entry's key, and each rnd that its signature may have been made with."""
    rnds = {"deterministic": bytes(SEED_BYTES)}
    if case.has(name := case.first_of("rng", "rnd")):
        rnds = {"hedged": case.array(name, SEED_BYTES)} | rnds
    if case.has("xi"):
        return case.array("xi", SEED_BYTES), rnds
    draw = drbg.Drbg(case.array("seed", drbg.SEED_BYTES)).draw
    seed = draw(SEED_BYTES)
    return seed, rnds | {"hedged": rnds.get("hedged") or draw(SEED_BYTES)}


def _text_entry(case: Case, params: ParameterSet) -> Plan:
    """A .rsp file does not say how it was signed. The device finds the form of the message by
    verifying, and must then make the very signature."""
    (seed, rnds), ctx = _coins(case), _context(case, "ctx")
    size = case.count("mlen", len(case.data("msg")))
    m = case.array("msg", size) if size else b""  # NIST writes the empty one as 00
    sig = case.array("sm", params.sig_bytes + size)[: params.sig_bytes]
    case.array("sm", case.count("smlen", len(sig) + size))
    forms: dict[str, Callable[[], Message]] = {
        "pure": lambda: _pure(m, ctx),
        "internal": lambda: _internal(m),
    }
    for name, function in NIST_HASHES.items():
        forms[f"pre-hashed with {name}"] = functools.partial(_prehashed, m, ctx, function)

    def run(device: Remote) -> Answers:
        pk, sk = _keypair(device, params, seed)
        form = next(
            (n for n, one in forms.items() if _is_valid(device, case, pk, one(), sig)), None
        )
        for kind, rnd in rnds.items():
            if (ours := _sign(device, params, sk, forms[form or "pure"](), rnd)) == sig:
                if form is None:
                    raise WrongAnswer("the device refuses its own signature")
                device.remarks[f"{kind} and {form}"] += 1
                break
        return {"pk": pk, "sk": sk, "sm": ours + m}

    return Plan(run, ("pk", "sk", "sm"))


# By ACVP's mode, or by Wycheproof's type.
_PLANS: dict[str, Callable[[Case, ParameterSet], Plan]] = {
    "keyGen": _key_generation,
    "sigGen": _signing,
    "sigVer": _verification,
    "MlDsaSign": _signing,
    "MlDsaVerify": _verification,
}


class MlDsaVectors(Vectors):
    text_marks = ("xi", "mlen", "sm", "smlen")
    text_fields = ("seed", "rng", "rnd", "pk", "sk", "msg", "ctx", *text_marks)

    def known_answers(self, device: Remote, set_name: str, progress: Progress) -> str:
        """Seeds come from one SHAKE128 of nothing. Keys and signatures go into another."""
        params, wanted, nothing = SETS[set_name], ACCUMULATED_DIGESTS[set_name], _pure(b"", b"")
        seeds = io.BytesIO(hashlib.shake_128().digest(ACCUMULATED_CASES * SEED_BYTES))
        outputs = hashlib.shake_128()
        for number in range(ACCUMULATED_CASES):
            pk, sk = _keypair(device, params, seeds.read(SEED_BYTES))
            sig = _sign(device, params, sk, nothing, bytes(SEED_BYTES))
            if not device.accepts("verify", sig, len(sig), *nothing.arguments, pk):
                raise Failure(f"case {number}: the device refuses its own signature")
            outputs.update(pk + sig)
            progress(number + 1, ACCUMULATED_CASES)
        if (digest := outputs.hexdigest(32)) != wanted:
            raise Failure(f"the known answers have the digest {digest}, not {wanted}")
        return f"{ACCUMULATED_CASES} known answers, published digest {digest[:8]}"

    def set_of(self, case: Case) -> str | None:
        if case.origin != "text":
            name = case.get("algorithm", str, "")
            name = as_prefix(case.get("parameterSet", str, None if name == "ML-DSA" else name))
            return name if name in SETS else None
        if not case.data("sm"):
            raise case.damage(
                "sm is empty, so there is nothing to check. A request does not say whether to sign "
                "hedged or deterministically: for answers, give an ACVP prompt"
            )
        sizes = len(case.data("pk")), len(case.data("sk"))
        for name, one in SETS.items():
            if sizes == (one.pk_bytes, one.sk_bytes):
                return name
        raise case.damage(f"pk and sk have {sizes} bytes: they are cut short, or not for ML-DSA")

    def plan(self, case: Case, set_name: str) -> Plan:
        if case.origin == "text":
            return _text_entry(case, SETS[set_name])
        key = "mode" if case.is_acvp else "type"
        if (test := case.get(key, str)) not in _PLANS:
            raise case.damage(f"the runner knows no {key} {test!r:.40}")
        return _PLANS[test](case, SETS[set_name])


VECTORS = MlDsaVectors()
