"""Saber's code in docs/use/keys.md, run on the model."""

import hashlib
import re

import pytest

from crypto_kem.saber.tests.exchanges import exchange
from crypto_kem.saber.tools.calls import ERR_KEY, OK
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import ROOT
from mupq.library import Build
from mupq.model.machine import RNG, Machine

KNOWN = exchange(SETS["saber"])
PIN = hashlib.sha3_256(KNOWN.pk).digest()
MASKED_KEY_BYTES = 3592


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    blocks = re.findall(r"```c\n(.*?)```", (ROOT / "docs/use/keys.md").read_text(), re.S)
    code = "".join(one for one in blocks if "mlkem" not in one)
    source = tmp_path_factory.mktemp("guide") / "guide.c"
    source.write_text(code)
    entries = [*re.findall(r"^int (\w+)\(", code, re.M), "saber_masked_import"]
    return Machine(
        Build("m4fspeed-masked").link(entries, [source], ["-Wno-missing-prototypes"]), "m4"
    )


def call(machine, name, sizes, *inputs):
    outputs = [machine.put(b"\xee" * size) for size in sizes]
    given = (machine.put_readonly(one) if isinstance(one, bytes) else one for one in inputs)
    return machine.call(name, *outputs, *given).result, *map(machine.get, outputs, sizes)


def test_traffic_keys(machine):
    wanted = hashlib.shake_256(b"example v1 traffic keys\0" + KNOWN.ss + b"hello").digest(64)
    assert call(machine, "derive_keys", [64], KNOWN.ss, b"hello", 5) == (OK, wanted)


def test_the_hybrid_secret(machine):
    parts = [bytes([n]) * 32 for n in range(4)]
    wanted = hashlib.sha3_256(b"example v1 Saber and X25519\0" + b"".join(parts)).digest()
    assert call(machine, "combine", [32], *parts) == (OK, wanted)


def test_the_pinned_key(machine):
    for pk, status in ((KNOWN.pk, OK), (exchange(SETS["saber"], 1).pk, ERR_KEY)):
        assert call(machine, "encaps_to_pinned", [1088, 32], pk, PIN, RNG | 1, 0)[0] == status


def test_stored_coins(machine):
    stored = KNOWN.keypair_coins + hashlib.sha3_256(KNOWN.keypair_coins).digest()
    assert call(machine, "restore_key", [992, 2304], stored) == (OK, KNOWN.pk, KNOWN.sk)
    for damaged in (b"\xff" * 128, stored[:95] + bytes([stored[95] ^ 1]) + stored[96:]):
        assert call(machine, "restore_key", [992, 2304], damaged)[0] == ERR_KEY


def test_two_slots(machine):
    _, whole = call(machine, "saber_masked_import", [MASKED_KEY_BYTES], KNOWN.sk, RNG | 1, 0)
    torn = whole[:1000].ljust(MASKED_KEY_BYTES, b"\xff")
    for slots, status in (((whole, torn), OK), ((torn, whole), OK), ((torn, torn), ERR_KEY)):
        assert call(machine, "load_masked_key", [MASKED_KEY_BYTES], *slots, RNG | 1, 0)[0] == status
