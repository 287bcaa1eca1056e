"""`ref` on the host, under AddressSanitizer and UndefinedBehaviorSanitizer."""

import random
import subprocess

import oracle
import pytest
from support import TESTS, each_set, exchange, flipped

from mupq.library import Build, run_tool

SANITIZERS = "-g -fsanitize=address,undefined -fno-sanitize-recover=all"


@each_set
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_exchanges_are_right_and_clean(compiler, params, tmp_path):
    build = Build("ref", compiler, core="host", cflags=SANITIZERS)
    program, source = tmp_path / "exchange", TESTS / "probes" / "host_exchange.c"
    flags = ["-fhosted", f"-DSABER_RANK={params.rank}"]
    run_tool([*build.compile_command(), *flags, source, build.library(), "-o", program])

    records = wanted = b""
    for seed in range(12):
        known, bit = exchange(params, seed), random.Random(seed).randrange(8 * params.ct_bytes)
        records += known.keypair_coins + known.encaps_coins + bit.to_bytes(2, "little")
        wanted += known.pk + known.sk + known.ct + known.ss
        wanted += oracle.rejection_secret(known.sk, flipped(known.ct, bit))
    # Without address randomisation, which older sanitizer runtimes cannot cope with.
    command = ["setarch", "-R", program]
    if subprocess.run(["setarch", "-R", "true"], capture_output=True).returncode:
        command = [program]
    done = subprocess.run(command, input=records, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    assert done.stdout == wanted
