"""What docs/use/mlkem.md shows and says, beyond the calls' own tests."""

import re

import pytest

from crypto_kem.mlkem.tests.cases import build_of
from crypto_kem.mlkem.tools.calls import OK
from crypto_kem.mlkem.tools.samples import exchange
from crypto_kem.mlkem.tools.sets import SETS
from mupq.catalogue import ROOT
from mupq.model.machine import RNG, Machine

PAGE = (ROOT / "docs/use/mlkem.md").read_text()
PARAMS = SETS["mlkem768"]
KNOWN = exchange(PARAMS)


def test_the_code_agrees_on_a_secret(tmp_path):
    source = tmp_path / "manual.c"
    source.write_text("".join(re.findall(r"```c\n(.*?)```", PAGE, re.S)))
    image = build_of("m4fspeed").link(["exchange"], [source], ["-Wno-missing-prototypes"])
    machine = Machine(image, "m4")
    machine.rng = {64: KNOWN.keypair_coins, 32: KNOWN.encaps_coins}.get
    secrets = machine.put(bytes(32)), machine.put(bytes(32))
    assert machine.call("exchange", RNG | 1, *secrets).result == OK
    assert [machine.get(one, 32) for one in secrets] == [KNOWN.ss] * 2


@pytest.mark.parametrize("size", ["pk_bytes", "sk_bytes", "ct_bytes"])
def test_the_table_of_sizes(size):
    assert " | ".join(f"{getattr(params, size):,}" for params in SETS.values()) in PAGE
