"""What only Neon has. tests/ has the rest of its kernels."""

from pathlib import Path

import numpy as np
import pytest

from crypto_sign.mldsa.tests.cases import build_of, each_set
from tests.support.machines import emptied_machine
from tests.support.programs import on_host


def test_sifting_by_every_verdict():
    machine = emptied_machine(build_of("neon"), "mldsa_neon_sift_nibbles")
    nibbles = np.resize(np.arange(1, 16, dtype=np.uint8), 272)
    for verdicts in (*np.resize(np.arange(256), (8, 34)), np.full(34, 255), np.full(34, 0)):
        out, given = machine.put(bytes(272)), verdicts.astype(np.uint8)
        inputs = machine.put(nibbles.tobytes()), machine.put(given.tobytes())
        count = machine.call("mldsa_neon_sift_nibbles", out, *inputs).result
        kept = nibbles[np.unpackbits(given, bitorder="little") == 1].tobytes()
        assert (count, machine.get(out, len(kept))) == (len(kept), kept)


@pytest.mark.whole
@each_set
def test_rounding_is_the_standards_for_every_value(name):
    probe = Path(__file__).parent.parent / "tests" / "probes" / "mldsa_rounding.c"
    assert on_host(probe, build_of("neon"), name) == "ok\n"
