"""What is Saber's own in the masked calls: the import, and the comparison."""

import pytest

from crypto_kem.saber.tests.exchanges import with_coefficient
from crypto_kem.saber.tests.masked_device import Device, each_pair
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.calls import ERR_KEY, ERR_RNG, OK
from crypto_kem.saber.tools.sets import EP, N
from tests.support.machines import flipped


@each_pair
def test_import_refuses_and_leaves_zeros(variant, params):
    device = Device(variant, params)
    sk, zeros = device.known.sk, bytes(device.size)
    for index in range(params.rank + 1):
        device.fail_at(index)
        assert device.imported(sk) == (ERR_RNG, zeros)
    assert device.imported(sk, rng=0) == (ERR_RNG, zeros)
    corrupt = with_coefficient(params, sk, N * params.rank - 1, params.mu // 2 + 1)
    assert device.imported(corrupt) == (ERR_KEY, zeros)


def check_rejection(variant, params, bits):
    device = Device(variant, params)
    _, stored = device.imported(device.known.sk)
    for bit in bits:
        ct = flipped(device.known.ct, bit)
        assert device.decaps(stored, ct)[:2] == (OK, oracle.rejection_secret(device.known.sk, ct))


@each_pair
def test_the_lowest_bit_of_every_part_of_the_ciphertext_counts(variant, params):
    """These flips leave the message as it is, so the comparison alone can notice them."""
    rows = [EP * (N * row + at) for row in range(params.rank) for at in (0, 77, N - 1)]
    last = [8 * params.vector_bytes + params.et * at for at in (0, 130, N - 1)]
    check_rejection(variant, params, rows + last)


@each_pair
@pytest.mark.whole
@pytest.mark.parametrize("stride", [331, 7])
def test_bits_throughout_the_ciphertext_count(variant, params, stride):
    check_rejection(variant, params, range(0, 8 * params.ct_bytes, stride))
