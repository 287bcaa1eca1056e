"""The masked multiplier on the cycle model, apart from any KEM."""

from collections import Counter
from functools import cache

import pytest

from crypto_kem.saber.tests.exchanges import PROBES
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EQ, N
from mupq.catalogue import ROOT, read_list
from mupq.library import Build
from tests.support.arrays import get, low_bits
from tests.support.machines import machine_for

STRATEGIES = ("A", "C", "D")
_LIST = read_list(ROOT / "crypto_kem" / "saber" / "sharemul" / "sharemul.list")
_SOURCES = [ROOT / source for source in (*_LIST["LIB_SOURCES"], "common/masking/share_words.S")]
_MAC = ROOT / "crypto_kem" / "saber" / "sharemul" / "saber_sharemul_mac.c"
_INCLUDES = [f"-I{folder}" for folder in (*_LIST["LIB_INCLUDES"], "common/masking")]
_CALLS = [f"sharemul_probe_{name}" for name in ("mac", "mac_seed", "prepare", "finish", "sizes")]

# A build lends its flags and its sponge.
DEFAULT_BUILD = Build("m4fspeed")
OTHER_BUILDS = [
    Build("m4fspeed", "clang", float_abi="soft", only="saber"),
    pytest.param(Build("m4fspeed", "clang"), marks=pytest.mark.whole),
    pytest.param(Build("m4fspeed", float_abi="soft"), marks=pytest.mark.whole),
]


@cache
def kernel_machine(names, build=DEFAULT_BUILD):
    entries = (f"saber_sharemul_{name}" for name in names)
    return machine_for(build, *entries, sources=_SOURCES, flags=_INCLUDES)


@cache
def multiplier(strategy, shares, build=DEFAULT_BUILD):
    flags = [f"-DSABER_SHAREMUL_STRATEGY=STRATEGY_{strategy}", f"-DSABER_SHARES={shares}"]
    machine = machine_for(
        build,
        *_CALLS,
        sources=[PROBES / "sharemul_probe.c", _MAC, *_SOURCES],
        flags=[*_INCLUDES, *flags, "-DSABER_RANK=3"],
    )
    return Multiplier(machine, shares)


class Multiplier:
    """After a sum, `runs` has each call, and `scratch` what each left in the workspace."""

    def __init__(self, machine, shares):
        self.machine, self.shares = machine, shares
        sizes = get(machine, "I", machine.symbols["sharemul_probe_sizes"], 4)
        self.secret_bytes, self.acc_bytes, self.work_bytes, self.stack_bytes = sizes

    def inner_product(self, publics, secrets, bits=EQ, offset=0):
        """The sum of each share; `secrets` has a list of shares for each public polynomial."""
        self._start()
        for j, (public, shares) in enumerate(zip(publics, secrets, strict=True)):
            packed = self.machine.put_readonly(oracle.pack([public], bits), offset)
            self._call("mac", self._acc, j == 0, packed, bits, self._prepare(shares))
        return self._finish(bits)

    def product_with_matrix(self, seed, shares):
        self._start()
        self._call("mac_seed", self._acc, self.machine.put(seed), self._prepare(shares))
        return self._finish(EQ)

    def profile(self):
        return sum((run.by_function for run in self.runs), Counter())

    def _start(self):
        self.machine.free_buffers()
        self._acc = self.machine.put(b"\x9d" * self.acc_bytes, 4)
        self._work = self.machine.put(b"\x6b" * self.work_bytes, 4)
        self.runs, self.scratch = [], []

    def _call(self, name, *arguments):
        run = self.machine.call(f"sharemul_probe_{name}", *arguments, self._work, trace=True)
        self.runs.append(run)
        self.scratch.append(self.machine.get(self._work, self.work_bytes))
        return run.result

    def _prepare(self, shares):
        room = self.machine.put(b"\xc3" * self.secret_bytes, 4)
        return self._call("prepare", room, self.machine.put_readonly(oracle.pack(shares, EQ), 4))

    def _finish(self, bits):
        places = [self._call("finish", self._acc, share) for share in range(self.shares)]
        part = self.acc_bytes // self.shares
        for share, place in enumerate(places):
            assert place % 4 == 0
            assert 0 <= place - self._acc - share * part <= part - 2 * N
        return [low_bits(get(self.machine, "H", place), bits) for place in places]
