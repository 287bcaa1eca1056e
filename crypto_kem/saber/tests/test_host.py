"""`ref` on the host, under the sanitizers, against the oracle."""

import random
import subprocess
from pathlib import Path

import pytest

from crypto_kem.saber.tests.exchanges import each_set, exchange
from crypto_kem.saber.tools import oracle
from mupq.library import run_tool
from tests.support.host import SANITIZERS, host_build
from tests.support.machines import flipped, without_randomisation
from tests.support.tiers import case

pytestmark = pytest.mark.evidence


@each_set
@pytest.mark.parametrize("variant", ["ref"])
@pytest.mark.parametrize("compiler", [case("gcc", checked=False), "clang"])
def test_exchanges_are_right_and_clean(compiler, variant, params, tmp_path):
    build = host_build(
        "saber", compiler, variant=variant, cflags=SANITIZERS[compiler], only=params.name
    )
    program, source = tmp_path / "exchange", Path(__file__).parent / "probes" / "exchange.c"
    flags = ["-fhosted", f"-DSABER_RANK={params.rank}"]
    run_tool([*build.compile_command(), *flags, source, build.library(), "-o", program])

    records = wanted = b""
    for seed in range(12):
        known, bit = exchange(params, seed), random.Random(seed).randrange(8 * params.ct_bytes)
        records += known.keypair_coins + known.encaps_coins + bit.to_bytes(2, "little")
        wanted += known.pk + known.sk + known.ct + known.ss
        wanted += oracle.rejection_secret(known.sk, flipped(known.ct, bit))
    command = [*without_randomisation(), program]
    done = subprocess.run(command, input=records, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    assert done.stdout == wanted
