"""The flat folders, built as pqm4 builds them: every source, with no flag of ours."""

import itertools

import pytest

from crypto_kem.saber.tests.exchanges import exchange
from crypto_kem.saber.tools.sets import SETS
from mupq import elf
from mupq.catalogue import ROOT, variants
from mupq.library import Build, BuildError, run_tool
from mupq.model.machine import Machine

RANDOMBYTES_H = """
#include <stddef.h>
#include <stdint.h>
#define randombytes RENAMED_randombytes
int randombytes(uint8_t *out, size_t size);
"""
CALLER = """
#include "api.h"
static const uint8_t *coins;
int randombytes(uint8_t *out, size_t size) {
    while (size--) *out++ = *coins++;
    return 0;
}
int run(uint8_t *pk, uint8_t *sk, uint8_t *ct, uint8_t *ss, const uint8_t *given) {
    coins = given;
    return crypto_kem_keypair(pk, sk) || crypto_kem_enc(ct, ss, pk) ||
           crypto_kem_dec(ss + CRYPTO_BYTES, ct, sk);
}
"""


def export(destination, variant):
    run_tool(["make", "-s", "pqm4-export", f"DEST={destination}", f"VARIANT={variant}"])


def sources(folder):
    return [path for path in folder.iterdir() if path.suffix in (".c", ".s", ".S")]


@pytest.mark.parametrize(
    ("variant", "name"), list(zip(variants(), itertools.cycle(SETS), strict=False))
)
def test_a_folder_builds_alone_and_gives_the_known_answer(variant, name, tmp_path):
    export(tmp_path, variant)
    folder = tmp_path / "crypto_kem" / name / variant
    assert all(path.is_file() and not path.is_symlink() for path in folder.iterdir())
    (tmp_path / "randombytes.h").write_text(RANDOMBYTES_H)
    (tmp_path / "caller.c").write_text(CALLER)
    build = Build(variant)
    command = ["arm-none-eabi-gcc", *build.make("print-ARCH_FLAGS").split(), "-std=gnu99", "-O3"]
    command += ["-Wall", "-Wextra", "-Wshadow", "-Werror", f"-I{tmp_path}", f"-I{folder}"]
    command += ["-nostartfiles", f"-T{ROOT / 'ldscripts' / 'bare.ld'}", "-Wl,-e,run"]
    run_tool([*command, tmp_path / "caller.c", *sources(folder), "-o", tmp_path / "image.elf"])

    machine, known = Machine(tmp_path / "image.elf", build.model_core), exchange(SETS[name])
    wanted = [known.pk, known.sk, known.ct, known.ss * 2]
    buffers = [machine.put(bytes(len(one))) for one in wanted]
    coins = machine.put(known.keypair_coins + known.encaps_coins)
    assert machine.call("run", *buffers, coins).result == 0
    assert [machine.get(at, len(one)) for at, one in zip(buffers, wanted, strict=True)] == wanted


def test_the_sibling_ref_builds_on_the_host_from_its_c_files(tmp_path):
    export(tmp_path, "ref")
    files = (tmp_path / "crypto_kem" / "saber" / "ref").glob("*.c")
    run_tool(["cc", "-shared", "-fPIC", "-Wl,-z,defs", *files, "-o", tmp_path / "ref.so"])
    assert "saber_decaps" in {one.name for one in elf.symbols(tmp_path / "ref.so") if one.is_global}


def test_an_export_replaces_its_own_files_and_no_others(tmp_path):
    export(tmp_path, "ref")
    folder = tmp_path / "crypto_kem" / "saber" / "ref"
    (folder / "config.mk").write_text("mine")
    (folder / "outdated.c").write_text("")
    with (folder / "exported.txt").open("a") as manifest:
        manifest.write("outdated.c\n")
    export(tmp_path, "ref")
    assert (folder / "config.mk").read_text() == "mine"
    assert not (folder / "outdated.c").exists()

    (folder / "exported.txt").unlink()
    (folder / "kem.c").write_text("theirs")
    with pytest.raises(BuildError, match="holds another implementation"):
        export(tmp_path, "ref")
    assert (folder / "kem.c").read_text() == "theirs"
