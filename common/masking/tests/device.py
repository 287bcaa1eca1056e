"""The masked calls of any KEM, on stored bytes. A scheme joins the tests of this folder by its
tests/masked_device.py, with a `Device` and its PAIRS of a variant and a set, the quickest first."""

import importlib
import random
from functools import partial

import pytest

from mupq.catalogue import ROOT, schemes, variants
from mupq.model.machine import PAINT, RNG

OK, ERR_RNG, ERR_KEY = 0, -1, -2
ZEROS = bytes(32)
EXTRA = (
    "masked_decaps",
    "masked_decaps_shares",
    "masked_decaps_shares_expanded",
    "check_masked_key",
    "wipe_masked_key",
)


def modules():
    for name, scheme in schemes().items():
        if any(variant.masked for variant in variants(name).values()):
            package = ".".join(scheme.folder.relative_to(ROOT).parts)
            yield name, importlib.import_module(f"{package}.tests.masked_device")


def quickest():
    """For each scheme, what makes devices."""
    return {name: partial(module.Device, *module.PAIRS[0]) for name, module in modules()}


def pairs():
    return {
        f"{variant}-{params.name}": partial(module.Device, variant, params)
        for _, module in modules()
        for variant, params in module.PAIRS
    }


def each(makers):
    return pytest.mark.parametrize("make", makers.values(), ids=makers)


class MaskedDevice:
    """Keys and outputs get buffers of their exact size, so the model sees any overrun.

    Devices of one variant and set share a machine, unless they are `apart`. A scheme's has
    `size`, `cache_size`, `oracle`, `known`, `secret_key(seed)`, `parse(stored)`, the `formats` that
    `fixture` takes, and the routines that add masks to s and that read it: `adders` and `reader`.
    """

    def __init__(self, kem, apart):
        self.kem, self.params, self.machine = kem, kem.params, kem.machine
        self.machine.rng = random.Random(1 + apart).randbytes

    def fixture(self, version):
        """A key that was stored in that format. Never make these files anew."""
        return (self.fixtures / f"masked-key-{version}-{self.params.name}.bin").read_bytes()

    def right(self, ct):
        return self.oracle.decaps(self.params, self.known.sk, ct)

    def assert_refused(self, stored):
        assert self.decaps(stored, self.known.ct) == (ERR_KEY, ZEROS, stored)
        assert self.checked(stored) == (ERR_KEY, stored)

    def imported(self, sk, rng=RNG | 1):
        key = self.machine.put(PAINT * self.size)
        run = self.kem.call("masked_import", key, self.kem.input(sk), rng, 0)
        return run.result, self.machine.get(key, self.size)

    def new_key(self, seed=0):
        status, stored = self.imported(self.secret_key(seed))
        assert status == OK
        return stored

    def _load(self, stored):
        self.machine.free_buffers()
        self.key = self.machine.put(stored)

    def expanded(self, stored):
        """The status and the cache."""
        self.machine.free_buffers()
        cache = self.machine.put(PAINT * self.cache_size)
        run = self.kem.call("masked_expand", cache, self.machine.put_readonly(stored))
        return run.result, self.machine.get(cache, self.cache_size)

    def checked(self, stored):
        """The status, and the key afterwards."""
        self._load(stored)
        self.run = self.kem.call("check_masked_key", self.key, RNG | 1, 0)
        return self.run.result, self.machine.get(self.key, len(stored))

    def decaps(self, stored, ct, rng=RNG | 1, shares=False, cache=None, in_place=False):
        """The status, the output, and the key afterwards."""
        self._load(stored)
        size, received = 32 + 32 * shares, self.machine.put(ct, 1)
        out = received if in_place else self.kem.output(size)
        name = "masked_decaps" + "_shares" * shares + "_expanded" * bool(cache)
        keys = [self.key, self.machine.put_readonly(cache)] if cache else [self.key]
        self.run = self.kem.call(name, out, received, *keys, rng, 0)
        return self.run.result, self.machine.get(out, size), self.machine.get(self.key, len(stored))

    def fail_at(self, index, seed=0):
        """Make one draw fail, and only that one; returns the list of draws so far."""
        draws, generator = [], random.Random(seed)

        def rng(size):
            draws.append(size)
            return None if len(draws) == index + 1 else generator.randbytes(size)

        self.machine.rng = rng
        return draws
