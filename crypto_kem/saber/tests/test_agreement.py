"""Agreement at scale: all variants give one digest, and reject damage to any ciphertext byte."""

from functools import cache, reduce

import pytest

from crypto_kem.saber.tests.exchanges import each_set, each_variant
from crypto_kem.saber.tools import oracle
from mupq.library import Build
from scripts.stack.rig import FOLDER, own_programs
from tests.support.machines import flipped, quick_and_whole
from tests.support.programs import in_qemu, on_host

OWN = own_programs("saber")


class Xorshift:
    """The generator of tests/firmware/rig.c."""

    def __init__(self, state):
        self.state = state

    def draw(self, size):
        out = bytearray()
        for _ in range(size):
            self.state ^= self.state << 13 & 0xFFFFFFFF
            self.state ^= self.state >> 17
            self.state ^= self.state << 5 & 0xFFFFFFFF
            out.append(self.state & 0xFF)
        return bytes(out)


def start(params, generator):
    pk, sk = oracle.keypair(params, generator.draw(96))
    return sk, *oracle.encaps(params, pk, generator.draw(32))


@cache
def host_digest(params, count):
    build = Build("ref", core="host")
    return on_host(
        OWN / "exchanges.c", build, params, more=[FOLDER / "rig.c", OWN / "exchange.c"], COUNT=count
    )


@each_set
@quick_and_whole("count", 12, 300)
def test_the_host_digest_is_the_oracles(params, count):
    generator, digest, folded = Xorshift(params.rank), bytes(32), 0
    for i in range(count):
        sk, ct, sent = start(params, generator)
        ct = bytearray(ct)
        if i % 3 == 2:
            low, high, damage = generator.draw(3)
            ct[(low | high << 8) % len(ct)] ^= damage or 1
        received = oracle.decaps(params, sk, bytes(ct))
        assert (received != sent) == (i % 3 == 2)
        pieces = (int.from_bytes(sk[at : at + 32]) for at in range(0, len(sk), 32))
        folded = reduce(int.__xor__, pieces, folded)
        digest = oracle.sha3_256(digest + sent + received + folded.to_bytes(32))
    assert host_digest(params, count) == digest.hex() + "\n"


@each_set
@each_variant
@quick_and_whole("count", 12, 300)
def test_every_variant_gives_the_host_digest(variant, params, count):
    sources = [OWN / "exchanges.c", OWN / "exchange.c"]
    assert in_qemu(sources, Build(variant), params.name, COUNT=count) == host_digest(params, count)


@pytest.mark.main_variants
@each_set
@each_variant
@quick_and_whole("stride", 37, 1)
def test_a_flipped_byte_gives_the_exact_rejection_secret(variant, params, stride):
    sk, ct, _ = start(params, Xorshift(params.rank))
    sources = [OWN / "flips.c", OWN / "exchange.c"]
    lines = in_qemu(sources, Build(variant), params.name, STRIDE=stride).split()
    places = range(len(ct) - 1, -1, -stride)
    for at, flip, secret in zip(places, lines[::2], lines[1::2], strict=True):
        damaged = flipped(ct, 8 * at + int(flip, 16).bit_length() - 1)
        assert secret == oracle.rejection_secret(sk, damaged).hex(), f"byte {at}"
