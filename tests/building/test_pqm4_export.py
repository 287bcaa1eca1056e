"""The flat folders, built as pqm4 builds them: every source, with no flag of ours."""

import pytest

from mupq import elf
from mupq.catalogue import DEFAULT_SCHEME, ROOT, schemes, variants
from mupq.library import Build, BuildError, run_tool
from mupq.model import traced
from mupq.model.cores import load
from mupq.sets import owners, parameters
from tests.support.tiers import checked_sets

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
# pqm4's calls of each kind, for any set: 0 if good inputs agree, and a damaged one does not.
ROUND_TRIP = """
#include "api.h"
int randombytes(uint8_t *out, size_t size) {
    while (size--) *out++ = (uint8_t)(size + 1);
    return 0;
}
int run(uint8_t *pk, uint8_t *sk, uint8_t *sent) {
#ifdef CRYPTO_CIPHERTEXTBYTES
    uint8_t ours[CRYPTO_BYTES], theirs[CRYPTO_BYTES];
    if (crypto_kem_keypair(pk, sk) || crypto_kem_enc(sent, theirs, pk)) return 1;
    if (crypto_kem_dec(ours, sent, sk) || memcmp(ours, theirs, CRYPTO_BYTES)) return 2;
    sent[0] ^= 1;
    return crypto_kem_dec(ours, sent, sk) || !memcmp(ours, theirs, CRYPTO_BYTES) ? 3 : 0;
#else
    size_t whole, size;
    uint8_t opened[5];
    memcpy(sent, "pqm4", 5);
    if (crypto_sign_keypair(pk, sk) || crypto_sign(sent, &whole, sent, 5, sk)) return 1;
    if (crypto_sign_open(opened, &size, sent, whole, pk) || size != 5) return 2;
    if (whole != CRYPTO_BYTES + 5 || memcmp(opened, "pqm4", 5)) return 3;
    sent[whole - 1] ^= 1;
    if (!crypto_sign_open(opened, &size, sent, whole, pk) || size != 0) return 4;
    return crypto_sign_open(opened, &size, sent, CRYPTO_BYTES - 1, pk) ? 0 : 5;
#endif
}
"""
OTHER_VARIANTS = [
    variant
    for scheme in schemes().values()
    if scheme.name != DEFAULT_SCHEME and scheme.kind in ("kem", "sign")
    for variant in variants(scheme.name).values()
    if variant.on_cortex_m and variant.modelled
]


def export(destination, variant, scheme=DEFAULT_SCHEME):
    settings = f"DEST={destination}", f"VARIANT={variant}", f"SCHEME={scheme}"
    run_tool(["make", "-s", "pqm4-export", *settings])


def sources(folder):
    return [path for path in folder.iterdir() if path.suffix in (".c", ".s", ".S")]


def built_as_in_pqm4(tmp_path, folder, build, caller):
    assert all(path.is_file() and not path.is_symlink() for path in folder.iterdir())
    (tmp_path / "randombytes.h").write_text(RANDOMBYTES_H)
    (tmp_path / "caller.c").write_text(caller)
    command = ["arm-none-eabi-gcc", *build.make("print-ARCH_FLAGS").split(), "-std=gnu99", "-O3"]
    command += ["-Wall", "-Wextra", "-Wshadow", "-Werror", f"-I{tmp_path}", f"-I{folder}"]
    command += ["-nostartfiles", f"-T{ROOT / 'ldscripts' / 'bare.ld'}", "-Wl,-e,run"]
    command += [f"-Wl,--section-start=.text={traced.CODE:#x}"] * (build.model_core in traced.CORES)
    run_tool([*command, tmp_path / "caller.c", *sources(folder), "-o", tmp_path / "image.elf"])
    return load(tmp_path / "image.elf", build.model_core)


@pytest.mark.main_variants
@pytest.mark.parametrize(
    ("variant", "name"),
    [
        (one.name, checked_sets(one.scheme, one.name)[0])
        for one in variants().values()
        if one.on_cortex_m
    ],
)
def test_a_folder_builds_alone_and_gives_the_known_answer(variant, name, tmp_path):
    export(tmp_path, variant)
    folder = tmp_path / "crypto_kem" / name / variant
    machine = built_as_in_pqm4(tmp_path, folder, Build(variant), CALLER)
    known = owners()[name].tool("samples").exchange(parameters(name))
    wanted = [known.pk, known.sk, known.ct, known.ss * 2]
    buffers = [machine.put(bytes(len(one))) for one in wanted]
    coins = machine.put(known.keypair_coins + known.encaps_coins)
    assert machine.call("run", *buffers, coins).result == 0
    assert [machine.get(at, len(one)) for at, one in zip(buffers, wanted, strict=True)] == wanted


@pytest.mark.main_variants
@pytest.mark.parametrize("variant", OTHER_VARIANTS, ids=lambda one: f"{one.scheme}-{one.name}")
def test_another_schemes_folder_offers_pqm4s_calls(variant, tmp_path):
    export(tmp_path, variant.name, variant.scheme)
    folder = tmp_path / f"crypto_{schemes()[variant.scheme].kind}" / variant.sets[0] / variant.name
    build = Build(variant.name, scheme=variant.scheme)
    machine = built_as_in_pqm4(tmp_path, folder, build, ROUND_TRIP)
    assert machine.call("run", *(machine.put(bytes(5000)) for _ in range(3))).result == 0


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
