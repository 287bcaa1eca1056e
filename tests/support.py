"""What the tests share: parameters over variants and sets, cached images, and seeded exchanges."""

import random
import subprocess
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import oracle
import pytest

from mupq.kem import OK, OPERATIONS, Kem, apis
from mupq.library import Build
from mupq.model.machine import Machine
from mupq.sets import EQ, SETS
from mupq.variants import variants

TESTS = Path(__file__).resolve().parent
SPONGE_BYTES = 208  # sizeof(saber_sponge); test_keccak.py holds it against the compiler

each_variant = pytest.mark.parametrize("variant", variants())
each_set = pytest.mark.parametrize("params", list(SETS.values()), ids=SETS)


def quick_and_whole(name, quick, whole):
    """A parameter with one value for `make check` and one for `make verify`."""
    return pytest.mark.parametrize(name, [quick, pytest.param(whole, marks=pytest.mark.whole)])


def each_api(operation="decaps"):
    """Parameters `variant` and `api`, wherever that family of calls has the operation."""
    pairs = [(v, api) for v in variants() for api in apis(v) if operation in OPERATIONS[api]]
    return pytest.mark.parametrize(("variant", "api"), pairs)


@lru_cache(maxsize=256)
def image(build, entries, sources=(), flags=()):
    return build.link(entries, sources, flags)


def machine_for(build, *entries, sources=(), flags=()):
    """A machine with these functions of a Build, or of the default build of a variant's name."""
    build = Build(build) if isinstance(build, str) else build
    return Machine(image(build, entries, tuple(sources), tuple(flags)), build.model_core)


_shared_machine = lru_cache(maxsize=12)(machine_for)


def emptied_machine(build, *entries):
    """The same, but kept between calls, each of which frees its buffers."""
    machine = _shared_machine(build, *entries)
    machine.free_buffers()
    return machine


@lru_cache(maxsize=12)
def _kem(build, params, api, extra):
    return Kem(build, params, api, extra)


def kem_for(build, params, api="plain", extra=(), offset=0, trace=False):
    kem = _kem(Build(build) if isinstance(build, str) else build, params, api, extra)
    kem.offset, kem.trace = offset, trace
    kem.machine.free_buffers()
    return kem


@dataclass(frozen=True)
class Exchange:
    keypair_coins: bytes
    encaps_coins: bytes
    pk: bytes
    sk: bytes
    ct: bytes
    ss: bytes


@cache
def exchange(params, seed=0):
    """An honest exchange, computed by the oracle."""
    coins = random.Random(seed).randbytes(128)
    pk, sk = oracle.keypair(params, coins[:96])
    return Exchange(coins[:96], coins[96:], pk, sk, *oracle.encaps(params, pk, coins[96:]))


def check_exchange(kem, known):
    """Each operation that `kem` offers gives what the oracle gave."""
    if "keypair" in OPERATIONS[kem.api]:
        assert succeeded(kem.keypair(known.keypair_coins)) == (known.pk, known.sk)
    if "encaps" in OPERATIONS[kem.api]:
        assert succeeded(kem.encaps(known.pk, known.encaps_coins)) == (known.ct, known.ss)
    assert succeeded(kem.decaps(known.sk, known.ct)) == (known.ss,)


def succeeded(outcome):
    assert outcome.status == OK
    return outcome.outputs


def flipped(data, bit):
    number = int.from_bytes(data, "little") ^ 1 << bit
    return number.to_bytes(len(data), "little")


def with_coefficient(params, sk, index, value):
    """The key with one coefficient of its secret vector replaced."""
    s = oracle.unpack(sk[: params.secret_bytes], EQ)
    s[index // 256][index % 256] = value
    return oracle.pack(s, EQ) + sk[params.secret_bytes :]


@cache
def without_randomisation():
    """A command prefix: older sanitizer runtimes crash under wide address randomisation."""
    prefix = ["setarch", "-R"]
    return prefix if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0 else []
