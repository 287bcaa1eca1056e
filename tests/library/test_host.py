"""`ref` on the host: under the sanitizers, and under valgrind."""

import random
import subprocess

import pytest

from crypto_kem.saber.tests.exchanges import each_set, exchange
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import SETS
from mupq.library import TOOLCHAINS, Build, run_tool
from tests.support.machines import TESTS, flipped, without_randomisation
from tests.support.programs import FOLDER, ProgramFailed, on_host

pytestmark = pytest.mark.evidence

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
    command = [*without_randomisation(), program]
    done = subprocess.run(command, input=records, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    assert done.stdout == wanted


def host_builds(cflags):
    for compiler, level, lto in TOOLCHAINS:
        for params in SETS.values():
            quick = (level, lto, params.rank) == ("-O2", False, 3) and compiler in ("gcc", "clang")
            build = Build("ref", compiler, level, lto, core="host", cflags=cflags)
            marks = [pytest.mark.whole] * (not quick)
            yield pytest.param(build, params, id=f"{build}-{params.name}", marks=marks)


def run_probe(name, build, params, **options):
    more = [FOLDER / "rig.c"] + ["-fuse-ld=lld"] * (build.compiler != "gcc")
    return on_host(TESTS / "probes" / name, build, params, more=more, **options)


@pytest.mark.parametrize(("build", "params"), list(host_builds("-DSABER_VALGRIND")))
def test_valgrind_sees_no_branch_or_address_on_a_secret(build, params):
    valgrind = ["valgrind", "-q", "--error-exitcode=1"]
    assert run_probe("host_secrets.c", build, params, under=valgrind) == "ok"
    with pytest.raises(ProgramFailed, match="depends on uninitialised value"):
        run_probe("host_secrets.c", build, params, under=valgrind, arguments=["branch"])
