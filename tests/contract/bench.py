"""Finds good arguments for any public call, and runs it on the model with those or with others.

A parameter is known by its name, or by its type if that is opaque. A sample comes from the scheme's
tests/contract.py if it has one there; else from another call that has such an output; and else it
is random. A size follows its buffer."""

import importlib
import itertools
import random
from dataclasses import dataclass
from functools import cache

from mupq.catalogue import ROOT, schemes
from mupq.library import Build, run_tool
from mupq.model.machine import PAINT, RNG
from tests.contract.prototypes import numbers, prototypes
from tests.support.machines import machine_for

SIZE_MACROS = {"pk": "PUBLICKEYBYTES", "sk": "SECRETKEYBYTES", "ct": "CIPHERTEXTBYTES"}
DERIVED = ("pk", "sk", "ct", "sig")
ANY_LENGTH = 43


@dataclass
class Result:
    status: int
    after: dict[str, bytes]  # of each buffer
    draws: list[int]


class Bench:
    """Every call that a variant offers, each in the first of `sets` that has it."""

    def __init__(self, variant, sets):
        self.variant, self.scheme = variant, schemes()[variant.scheme]
        build = Build(variant.name, scheme=variant.scheme)
        defined = set(run_tool(["llvm-nm", "--defined-only", "-j", build.library()]).split())
        self.offered = [one for one in prototypes(variant) if one.name in defined]
        firsts = {}
        for prefix in (*sets, ""):
            for call in (one for one in self.offered if self.set_of(one) == prefix):
                firsts.setdefault(call.name.removeprefix(prefix), call)
        self.calls = list(firsts.values())
        self.machine = machine_for(build, *(one.name for one in self.offered))
        self._good, self._open = {}, set()

    def set_of(self, call):
        """Empty for the calls of common/."""
        prefix = call.name.partition("_")[0]
        return prefix if prefix in self.scheme.sets and not call.is_common else ""

    def run(self, call, arguments, places=None, rng=None):
        """`arguments` has bytes for a buffer and None for a null pointer. `places` gives buffers
        their offsets in one piece of memory, where the last one lies on top."""
        machine, draws, stream = self.machine, [], rng or random.Random(0).randbytes
        machine.free_buffers()
        machine.rng = lambda size: draws.append(size) or stream(size)
        places, self.addresses = places or {}, {}
        if places:
            base = machine.put(PAINT * max(at + len(arguments[n]) for n, at in places.items()))
            for name, at in places.items():
                self.addresses[name] = base + at
                machine.memory.mem_write(base + at, arguments[name])
        for one in call.buffers:
            if one.name not in places and arguments[one.name] is not None:
                put = machine.put if one.is_written or one.name == "pk" else machine.put_readonly
                self.addresses[one.name] = put(arguments[one.name])
        words = [self.addresses.get(p.name, arguments[p.name]) or 0 for p in call.parameters]
        status = machine.call(call.name, *words).result
        after = {n: machine.get(at, len(arguments[n])) for n, at in self.addresses.items()}
        return Result(status if call.has_status else 0, after, draws)

    def good(self, call, seed=0):
        """Arguments with which the call succeeds, and its result. Outputs start as paint."""
        if (call, seed) not in self._good:
            self._open.add(call)
            try:
                self._good[call, seed] = self._search(call, seed)
            finally:
                self._open.remove(call)
        return self._good[call, seed]

    def _search(self, call, seed, chosen=()):
        if len(chosen) < len(call.parameters):
            samples = self._samples(call, call.parameters[len(chosen)], seed, chosen)
            found = (self._search(call, seed, (*chosen, sample)) for sample in samples)
            return next(filter(None, found), None)
        arguments = {p.name: value for p, value in zip(call.parameters, chosen, strict=True)}
        result = self.run(call, arguments, rng=random.Random(seed).randbytes)
        return (arguments, result) if result.status == 0 else None

    def _samples(self, call, parameter, seed, before):
        name, prefix = parameter.name, self.set_of(call)
        given = _given(self.scheme, prefix, seed) if prefix else {}
        sample = given.get(f"{call.name.removeprefix(prefix + '_')}.{name}", given.get(name))
        if parameter.is_opaque:
            blank = [PAINT * parameter.size] * parameter.is_written
            return itertools.chain(blank, self._made(prefix, parameter, seed))
        if parameter.type == "size_t":
            return [len(before[-1])]
        if sample is not None and not parameter.is_written:
            return [sample]
        if not parameter.is_buffer:
            return [RNG | 1 if parameter.is_generator else 0]
        if name in DERIVED and not parameter.is_written:
            return self._made(prefix, parameter, seed)
        follower = call.parameters[len(before) + 1 :][:1]
        if follower and follower[0].type == "size_t":
            size = 32 if parameter.is_written else ANY_LENGTH
        else:
            macro = f"{prefix.upper()}_{SIZE_MACROS.get(name, 'BYTES')}"
            size = parameter.size or numbers(self.variant)[macro]
        draw = random.Random(f"{name} {seed}").randbytes
        return [PAINT * size if parameter.is_written else draw(size)]

    def _made(self, prefix, wanted, seed):
        """What the set's other calls give for this parameter, as far as it is asked for."""
        for call in (one for one in self.offered if self.set_of(one) == prefix and one.has_status):
            for one in call.buffers:
                same = one.type == wanted.type and (one.is_opaque or one.name == wanted.name)
                if same and one.is_written and call not in self._open:
                    found = self.good(call, seed)
                    if found and is_output(found[0][one.name]):
                        yield found[1].after[one.name]


def is_output(argument):
    return not argument.strip(PAINT)


@cache
def _given(scheme, name, seed):
    path = scheme.folder.relative_to(ROOT) / "tests" / "contract"
    if not (ROOT / path).with_suffix(".py").exists():
        return {}
    return importlib.import_module(".".join(path.parts)).samples(name, seed)
