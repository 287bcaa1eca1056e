"""The NIST interface of api.h, and what a compiler sees of Saber's headers."""

import subprocess

import pytest

from crypto_kem.saber.tests.exchanges import each_set, exchange
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import ROOT
from mupq.library import Build
from mupq.model.machine import Machine

NIST_CALLER = """
%s
#include "api.h"
static const unsigned char *coins;
%s randombytes(unsigned char *out, %s size) {
    while (size--) *out++ = *coins++;
    return %s;
}
void sha3_256(void); void sha3_256(void) {}
void shake128(void); void shake128(void) {}
void KeccakF1600_StatePermute(void); void KeccakF1600_StatePermute(void) {}
int run(unsigned char *pk, const unsigned char *given);
int run(unsigned char *pk, const unsigned char *given) {
    unsigned char *sk = pk + CRYPTO_PUBLICKEYBYTES, *ct = sk + CRYPTO_SECRETKEYBYTES;
    unsigned char *ss = ct + CRYPTO_CIPHERTEXTBYTES;
    coins = given;
    return crypto_kem_keypair(pk, sk) || crypto_kem_enc(ct, ss, pk) ||
           crypto_kem_dec(ss + CRYPTO_BYTES, ct, sk);
}
"""
RANDOMBYTES = {
    "undeclared": ("", "int", "size_t", "0"),
    "nist": (
        "#define RNG_SUCCESS 0\nint randombytes(unsigned char *, unsigned long long);",
        *("int", "unsigned long long", "0"),
    ),
    "supercop": (
        "#define SABER_RANDOMBYTES_DECLARED\n"
        "void randombytes(unsigned char *, unsigned long long);",
        *("void", "unsigned long long", ""),
    ),
}


@each_set
@pytest.mark.parametrize("convention", RANDOMBYTES)
def test_nist_interface_beside_foreign_symbols_and_the_other_sets(convention, params, tmp_path):
    source = tmp_path / "caller.c"
    source.write_text(NIST_CALLER % RANDOMBYTES[convention])
    entries = ["run", "sha3_256", *(f"{name}_keypair" for name in SETS)]
    machine = Machine(Build("ref").link(entries, [source], [f"-DSABER_RANK={params.rank}"]), "m4")
    known = exchange(params)
    wanted = known.pk + known.sk + known.ct + known.ss + known.ss
    out = machine.put(bytes(len(wanted)))
    coins = machine.put_readonly(known.keypair_coins + known.encaps_coins)
    assert machine.call("run", out, coins).result == 0
    assert machine.get(out, len(wanted)) == wanted


def compile_text(compiler, language, text):
    command = [compiler, *language, "-Wall", "-Wextra", "-pedantic", "-Werror", "-c", "-o/dev/null"]
    command += [f"-I{ROOT / 'crypto_kem'}", "-"]
    return subprocess.run(command, input=text, capture_output=True, text=True)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("language", [("-xc", "-std=c99"), ("-xc++", "-std=c++11")])
def test_headers_serve_c99_and_cxx(compiler, language):
    checks = [
        f"typedef char {name}_{kind}_ok[sizeof({name}_expanded_{kind}) <= 40000 ? 1 : -1];"
        for name in SETS
        for kind in ("public", "secret")
    ]
    done = compile_text(compiler, language, '#include "api.h"\n' + "".join(checks) + "\n")
    assert (done.returncode, done.stderr) == (0, "")


def test_an_ignored_status_draws_a_warning():
    text = "#include <saber.h>\nvoid f(uint8_t *p) { saber_decaps(p, p + 32, p + 2000); }"
    assert "unused-result" in compile_text("gcc", ["-xc"], text).stderr
