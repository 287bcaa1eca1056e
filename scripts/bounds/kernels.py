"""A proof for each routine by itself, from its header alone: the least that a scheme can ask for.

For all inputs that `in:` allows, no overflow spoils an array of `out:`, and it meets its bound.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from mupq.library import Build
from mupq.model.image import RAM
from scripts.bounds import plan
from scripts.bounds.forms import ProofError
from scripts.bounds.headers import Header
from scripts.bounds.plan import Proof
from scripts.bounds.prover import Prover, Setting

_FIRST_ARRAY, _ARRAY_ROOM = RAM + 0x2_0000, 0x1_0000


def kernel_proofs(
    build: Build, setting: Setting, scalars: Mapping[str, int] | None = None, quick: bool = False
) -> list[Proof]:
    """For each header with bounds on both sides. `scalars` are the arguments that are no arrays."""
    return [
        Proof(
            f"{build.variant} {name}",
            build,
            setting,
            partial(_prove, build, setting, name, scalars or {}),
            quick,
        )
        for name, header in setting.headers().items()
        if {clause.side for clause in header.clauses} == {"in", "out"} and not header.generic
    ]


def _arguments(header: Header, scalars: Mapping[str, int]) -> dict[str, int]:
    return {
        name: scalars.get(name, _FIRST_ARRAY + _ARRAY_ROOM * index)
        for index, name in enumerate(header.parameters)
    }


def _prove(
    build: Build, setting: Setting, name: str, scalars: Mapping[str, int], prover: Prover
) -> str:
    header = prover.headers[name]
    arguments = _arguments(header, scalars)
    values = list(arguments.values())
    if missing := set(header.scalars) - set(scalars):
        raise ProofError(f"{name} needs a value for {', '.join(sorted(missing))}")
    prover.start(plan.link(build, setting.sources))
    for clause in header.side("in"):
        lo, hi = prover.contracts.limits(clause)
        array, count = header.parameters[clause.argument], clause.count(arguments)
        operand = prover.operand(array, lo, hi, count=count)
        prover.memory.store_fields(values[clause.argument], clause.width, operand.forms)
    prover.call(name, *values)
    for clause in header.side("out"):
        place = values[clause.argument], clause.width, clause.count(arguments)
        forms = prover.numbers(*place, clause.signed)
        prime = next((p for p in setting.primes if not forms[0].modulus % p), setting.primes[0])
        prover.are_residues(forms, prime)
    return "no overflow; " + ", ".join(clause.text for clause in header.side("out"))
