"""What a scheme's proofs are written with: operands, calls, and claims about the results."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path

import numpy as np

from mupq.model.image import Image
from scripts.bounds import centring, exhaustion, identity, solver
from scripts.bounds.aarch64 import walker as aarch64
from scripts.bounds.algebra import Algebra
from scripts.bounds.binary import Binary
from scripts.bounds.calls import Calls
from scripts.bounds.contracts import Contracts
from scripts.bounds.estimating import Estimating
from scripts.bounds.forms import Form, ProofError, unknown
from scripts.bounds.headers import Header, header_of, read_constants, read_headers
from scripts.bounds.identity import Linear, Operand, Product, Sum
from scripts.bounds.integral import Integral, Limbs
from scripts.bounds.matrices import Integers
from scripts.bounds.memory import Memory
from scripts.bounds.modular import Modular
from scripts.bounds.walker import PROBE, Walker

# A candidate this many moduli wide is no residue that lacks centring: something overflowed.
_FAR_OFF = 16


@dataclass(frozen=True)
class Setting:
    """What proofs have in common that share a prover. A wrong entry can only make them fail.

    `sources` hold the routines and their headers. There are no `primes` if they work modulo a
    power of two. `words` and `types` are for `read_headers`, and `packed` is for `Modular`.
    With `estimates`, `Estimating` takes its place. With `carries`, numbers are long integers.
    """

    sources: tuple[Path, ...]
    primes: tuple[int, ...]
    words: tuple[tuple[str, str], ...] = ()
    types: tuple[tuple[str, int, int], ...] = ()
    packed: bool = True
    estimates: bool = False
    carries: bool = False

    def algebra(self) -> Algebra:
        if not self.primes:
            return Integral() if self.carries else Binary()
        modulus = prod(self.primes)
        return Estimating(modulus) if self.estimates else Modular(modulus, self.packed)

    def headers(self) -> dict[str, Header]:
        assembly = [path for path in self.sources if path.suffix == ".S"]
        return read_headers(assembly, dict(self.words), self.types) if self.primes else {}


class Prover:
    """`claims` counts the coefficients of which something was proved, and `walked` the routines."""

    def __init__(self, setting: Setting, headers: bool = True) -> None:
        self.primes, self.modulus = setting.primes, prod(setting.primes)
        self.algebra = setting.algebra()
        folders = {path.parent for path in setting.sources}
        constants = read_constants(sorted(path for one in folders for path in one.glob("*.inc")))
        self._stated = setting.headers()
        self.headers = self._stated if headers else {}
        self.contracts = Contracts(constants, self.primes)
        self.calls = Calls()
        self.claims = self.divisions = 0
        self._walkers: list[Walker | aarch64.Walker] = []
        self._operands: dict[Hashable, Operand] = {}
        self._proved: dict[Hashable, int] = {}

    @property
    def walker(self) -> Walker | aarch64.Walker:
        return self._walkers[-1]

    @property
    def memory(self) -> Memory:
        return self.walker.cpu.memory

    @property
    def steps(self) -> int:
        return sum(walker.steps for walker in self._walkers)

    @property
    def walked(self) -> set[str]:
        return {one.image.function_at(address) for one in self._walkers for address in one.code}

    @property
    def used_fpu(self) -> bool:
        """Whether the library's code did, as far as it was walked in the present image."""
        code = self.walker.code.items() if isinstance(self.walker, Walker) else ()
        return any(at < PROBE and one.is_floating for at, (one, _, _) in code)

    def start(self, image: Image) -> None:
        """Begin a proof: RAM may hold anything."""
        if image.is_aarch64:
            self._walkers.append(aarch64.Walker(image, self.algebra))
        else:
            self._walkers.append(Walker(image, self.algebra, self.calls))
        self.contracts.watch(self.walker, self.headers)
        self.algebra.forget_doubts()

    def switch(self, image: Image) -> None:
        """Go on with other code, on the same RAM."""
        held = self.memory.held
        self.start(image)
        self.memory.held = held

    def call(self, function: str, *arguments: int) -> int:
        """Walk a function. Returns r0, or 0 if that is not a known number."""
        result = self.walker.call(function, *arguments)
        for lemma in self.algebra.new_lemmas():
            if not solver.confirms(lemma):
                raise ProofError(f"z3 does not confirm a lemma in {function}")
        return result

    def operand(
        self, name: str, lo: int, hi: int, *, count: int, left: bool = True, modulus: int = 0
    ) -> Operand:
        """`count` numbers, each anywhere in [lo, hi]; the same ones for the same arguments.

        A `modulus` tells the analysis that only their residues matter.
        """
        key = (name, lo, hi, count, left, modulus)
        if key not in self._operands:
            choose = random.Random(repr(key)).randint
            forms = [unknown(lo, hi, modulus, choose(lo, hi)) for _ in range(count)]
            self._operands[key] = Operand(name, forms, left)
        return self._operands[key]

    def allowed(self, routine: str, array: str, side: str = "in") -> tuple[int, int]:
        """The range that a routine's header gives for an argument."""
        header = header_of(routine, self._stated)
        for clause in header.side(side) if header else ():
            if header and header.parameters[clause.argument] == array:
                return self.contracts.limits(clause)
        raise ProofError(f"the header of {routine} has no `{side}:` bound on {array}")

    def low_bits(self, address: int, width: int, count: int) -> list[Form]:
        """For each field that is packed there, a number that has it as its low bits."""
        fields = (self.memory.load_field(address, width, n) for n in range(count))
        return list(map(self.walker.cpu.words.low, fields))

    def numbers(self, address: int, width: int, count: int, signed: bool = True) -> list[Form]:
        """The numbers that are packed there."""
        fields = (self.memory.load_field(address, width, n) for n in range(count))
        return [self.walker.cpu.words.read(one, 0, width, signed) for one in fields]

    def are_residues(self, forms: Sequence[Form], modulus: int) -> None:
        """Claim that no overflow has spoilt them: each is one polynomial modulo `modulus`."""
        for index, form in enumerate(forms):
            if not centring.is_polynomial(form, modulus):
                raise self._lost(form, index, modulus)
        self.claims += len(forms)

    def congruent(self, forms: Sequence[Form], modulus: int, wanted: Sum) -> None:
        """Claim that for all operands the forms are `wanted`, modulo a prime or a power of two."""
        self.are_residues(forms, modulus)
        key = (tuple(forms), modulus, wanted)
        if key not in self._proved:
            try:
                divisions = identity.verify(forms, modulus, wanted, [*self._operands.values()])
            except identity.InexactDivision as error:
                raise ProofError(f"{self.walker.locate(error.where)} {error}") from None
            self._proved[key] = divisions
        self.divisions += self._proved[key]

    def equal(
        self, forms: Sequence[Form], function: Callable[..., Integers], operands: Sequence[Operand]
    ) -> None:
        """Claim that form n is `function` of each operand's number n. Every value is tried."""
        exhaustion.verify(forms, function, operands)
        self.claims += len(forms)

    def upper_half(self, result: Limbs, bits: int, factors: Sequence[tuple[Limbs, Limbs]]) -> None:
        """Claim that the limbs are the upper half of a sum of products of as many limbs."""
        assert isinstance(self.algebra, Integral)
        self.algebra.require_upper_half(result, bits, factors)
        self.claims += len(result)

    def exact(self, forms: Sequence[Form], bits: int, wanted: Sum, worst: int) -> int:
        """Claim that the forms have the low bits of `wanted`, which is within `worst`, by the CRT.

        Returns the bound on the integers that the code has found.
        """
        key = (tuple(forms), bits, wanted, worst)
        if key not in self._proved:
            values = zip(forms, _sample(wanted, len(forms)), strict=True)
            lifts = [
                self._lift(form, n, bits, true, worst) for n, (form, true) in enumerate(values)
            ]
            for prime in self.primes:
                self.congruent(lifts, prime, wanted)
            self._proved[key] = max(lift.size for lift in lifts)
        self.claims += len(forms)
        self.algebra.forget_doubts()
        return self._proved[key]

    def _lift(self, result: Form, index: int, bits: int, true: int, worst: int) -> Form:
        """The sample only helps to choose. If it suits none, the identity will say what is off."""
        sizes, misfit = [], None
        for lift in centring.lifts(self.algebra, result, bits, self.primes):
            small = lift.size + worst < self.modulus
            if (lift.sample - true) % self.modulus:
                misfit = misfit or (lift if small else None)
            elif small:
                return lift
            else:
                sizes.append(lift.size)
        if sizes and min(sizes) < _FAR_OFF * self.modulus:
            raise ProofError(
                f"coefficient {index} is only within {min(sizes):,}, so it may be {self.modulus:,} "
                f"away from a true one, which is within {worst:,}"
            )
        if misfit:
            return misfit
        raise self._lost(result, index, 1 << bits)

    def _lost(self, result: Form, index: int, modulus: int) -> ProofError:
        what = "residues" if self.primes else f"low {modulus.bit_length() - 1} bits"
        message = f"coefficient {index} may have lost its {what}"
        if suspect := self.algebra.suspect(result, modulus):
            message += f": see {self.walker.locate(suspect[0])}, which {suspect[1]}"
        return ProofError(message)


def _sample(wanted: Sum, count: int) -> list[int]:
    """The sum for the operands' sample values."""

    def values(operand: Operand) -> Integers:
        return np.array([form.sample for form in operand.forms], np.int64)

    total = np.zeros(count, np.int64)
    for one in wanted:
        if isinstance(one, Product):
            rule = one.rule
            np.add.at(total, rule.k, rule.c * values(one.left)[rule.i] * values(one.right)[rule.j])
        elif isinstance(one, Linear):
            total += one.matrix @ values(one.operand)
    return [int(value) for value in total]
