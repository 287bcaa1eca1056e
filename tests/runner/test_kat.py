"""A KEM's .rsp and .req files, and pqm4's test image and test vectors, through the UART."""

import os
import re
import struct

import pytest

from mupq.errors import Failure
from mupq.kat import checks, rsp
from mupq.kat.drbg import Drbg, official_seeds
from mupq.platforms import PLATFORMS
from mupq.rig import Rig
from tests.support.hal_probe import QEMU_ONLY
from tests.support.runner import (
    LIGHT,
    QUICK,
    SCHEME,
    SETS,
    built,
    check_file,
    oracle,
    request,
    run,
    sample,
    saved,
)
from tests.support.tiers import case

QEMU = Rig(PLATFORMS["qemu-f407"])
EMULATORS = [name for name, platform in PLATFORMS.items() if platform.kind in ("qemu", "model")]


@pytest.mark.parametrize(
    "platform", [case(one, checked=one.endswith(("f407", "f207", "m55"))) for one in EMULATORS]
)
def test_a_file_passes_on_every_emulator(tmp_path, platform):
    core = PLATFORMS[platform].chip.core
    variant = SCHEME.default_variant(core) if core in QEMU_ONLY else "ref"
    output = check_file(saved(tmp_path, sample()), "-p", platform, variant=variant)
    assert f"PASS {platform} {variant} {LIGHT.name}: 2 known answers" in output


def test_the_generator_starts_as_in_the_official_files():
    assert official_seeds()[0].hex().upper().startswith("061550234D158C5EC95595FE04EF7A25")
    with pytest.raises(ValueError, match="48 bytes"):
        Drbg(bytes(32))


@pytest.mark.parametrize(("field", "line"), [("pk", 12), ("sk", 13), ("ct", 14), ("ss", 15)])
def test_a_difference_names_its_entry_and_field(tmp_path, field, line):
    lines = sample().split("\n")
    lines[line - 1] = lines[line - 1][:-1] + ("1" if lines[line - 1].endswith("0") else "0")
    path = saved(tmp_path, "\n".join(lines))
    output = run("test.py", *QUICK, "--kat-file", path, status=1)
    assert re.search(rf"line {line}: entry 1\b.*field {field} differs", output)


def test_another_digest_fails_and_keeps_the_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "official_seeds", lambda: official_seeds()[:2])
    with built("kat") as elf, pytest.raises(Failure, match="not the official one"):
        monkeypatch.setenv("BUILD", str(tmp_path))
        checks.official(LIGHT, QEMU, elf, lambda done, total: None)
    assert [path.read_text() for path in tmp_path.rglob("*.rsp")] == [sample()]


def test_a_request_gives_a_response_and_overwrites_nothing(tmp_path):
    path = saved(tmp_path, request(), f"{rsp.official_name(LIGHT)}.req")
    assert "PASS" not in check_file(path)
    assert path.with_suffix(".rsp").read_text() == sample()
    path.with_suffix(".rsp").write_text("precious")
    assert "exists and differs" in run("test.py", *QUICK, "--kat-file", path, status=1)
    assert path.with_suffix(".rsp").read_text() == "precious"
    assert path.with_suffix(".1.rsp").read_text() == sample()


def test_a_request_that_names_no_set_is_answered_for_each(tmp_path):
    check_file(saved(tmp_path, request(1), "mine.req"))
    for params in SETS.values():
        assert (tmp_path / f"mine_{params.name}.rsp").read_text() == sample(params, 1)


def surf_bytes(size):
    """SUPERCOP's generator."""
    key, mask, out = [int(digit) for digit in "31415926535897932384626433832795"], 2**32 - 1, []
    for counter in range(1, size // 8 + 1):
        state, block, total = [key[12] ^ counter, *key[13:24]], key[24:], 0
        for turn in range(32):
            total += 0x9E3779B9
            for i in range(12):
                x, by = state[i - 1], (5, 7, 9, 13)[i % 4]
                state[i] = state[i] + ((x ^ key[i]) + total ^ (x << by | x >> 32 - by)) & mask
            if turn % 16 == 15:
                block = [word ^ mixed for word, mixed in zip(block, state[4:], strict=True)]
        out += reversed(struct.pack("<8I", *block)[::4])
    return bytes(out)


def test_the_testvectors_image_prints_two_exchanges_as_pqm4_does():
    coins, expected = surf_bytes(256), []
    for some in (coins[:128], coins[128:]):
        pk, sk = oracle.keypair(LIGHT, some[:96])
        ct, ss = oracle.encaps(LIGHT, pk, some[96:])
        expected += [value.hex() for value in (pk, sk, ct, ss, ss)]
    with built("testvectors") as elf, QEMU.run(elf) as session:
        session.wait_for_start()
        assert list(iter(session.line, "#")) == expected


def test_the_test_image_says_ok_thirty_times_and_draws_only_what_the_host_gives(monkeypatch):
    drawn, urandom = [], os.urandom
    with built("test") as elf, QEMU.run(elf) as session:
        monkeypatch.setattr(os, "urandom", lambda size: drawn.append(size) or urandom(size))
        session.start(elf.stem)
        text = "\n".join(session.report(200))
    assert text.count("OK") == 30
    assert drawn.count(32) >= 30 * 4
