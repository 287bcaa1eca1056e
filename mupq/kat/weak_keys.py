"""Public keys that the standards allow and the public calls refuse, since they protect nothing.

Wycheproof has valid cases for them. The runner knows such a key by a rule of its own, demands the
refusal, and then puts the case to the bare algorithm.
"""

from mupq.kat.cases import Case, WrongAnswer
from mupq.kat.remote import Argument, Refused, Remote

ERR_KEY = -2
STRETCH = 16


def _stretches(data: bytes) -> list[bytes]:
    return [data[at : at + STRETCH] for at in range(0, len(data), STRETCH)]


def is_weak(polynomials: bytes, seed: bytes) -> bool:
    """Whether it looks like wiped, erased or painted memory anywhere."""
    painted = any(one == one[:4] * 4 for one in _stretches(polynomials))
    return painted or any(set(one) in ({0}, {255}) for one in _stretches(seed))


def require_refusal(device: Remote, case: Case, call: str, *arguments: Argument) -> None:
    try:
        device.call(call, *arguments)
    except Refused as refusal:
        if refusal.status != ERR_KEY:
            raise WrongAnswer(f"{refusal} for a blank key, in place of {ERR_KEY}") from None
    else:
        raise WrongAnswer(f"{call} accepts a blank key")
    which = f"{case.verdict} " * (not case.is_acvp)
    device.remarks[f"{which}with a blank key, refused and then run through the bare algorithm"] += 1
