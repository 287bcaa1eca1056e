"""Proves that each of Saber's inner products is the sum of the negacyclic products, for all inputs.

docs/security/proof.md has the method. proof_cases.py lists the cases, and proof_probe.c has their
steps.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import cycle

from crypto_kem.saber.tools.proof_cases import Case, Use, cases
from crypto_kem.saber.tools.sets import EP, EQ, SETS, N
from mupq.catalogue import variants
from mupq.model.image import RAM
from scripts.bounds.forms import Form, Kind, ProofError, constant
from scripts.bounds.identity import Operand, Product
from scripts.bounds.plan import Proof
from scripts.bounds.prover import Prover
from scripts.bounds.tensor import negacyclic
from scripts.bounds.words import Fields

_ROOM = 0x1_0000
_JOB, _ACC, _WORK, _SMALLS, _SECRETS, _ROW, _PACKED = (RAM + _ROOM * n for n in range(2, 9))
_SHARES = 2
_H1 = 4
# The fields of a word of a sum modulo q, lowest first: two coefficients, perhaps apart.
_HALVES, _PAIRS = (16, 16), (13, 6, 13)


def proofs() -> list[Proof]:
    """The first case of each multiplier is quick."""
    every = [case for variant in variants().values() for case in cases(variant)]
    firsts = {case.multiplier.folder: case for case in reversed(every)}
    return [proof_of(case, case is firsts[case.multiplier.folder]) for case in every]


def proof_of(case: Case, quick: bool = False) -> Proof:
    return Proof(str(case), case.build, case.setting, partial(_prove, case), quick)


def _prove(case: Case, prover: Prover) -> str:
    return _InnerProduct(case, prover).prove()


class _InnerProduct:
    def __init__(self, case: Case, prover: Prover) -> None:
        self.case, self.prover = case, prover
        self.masked, self.traits = case.multiplier.masked, case.multiplier.traits
        self.shares = _SHARES if self.masked else 1
        self.cached = case.use is Use.EXPANDED and "cached" in self.traits
        self.rounds = case.bits == EQ and not self.masked
        self.largest = self.worst = 0
        # Code that serves all sets gets the largest secrets of any, and so is walked once.
        sets = [case.params] if case.multiplier.differs_by_set else SETS.values()
        self.most = 1 << EQ - 1 if self.masked else max(one.mu for one in sets) // 2

    def prove(self) -> str:
        case, prover = self.case, self.prover
        divisions = prover.divisions
        one_by_one = case.strategy in "BD"
        terms = range(2 if one_by_one else case.params.rank)
        self._start(terms)
        if one_by_one:
            self._prove_by_induction()
        else:
            self._sum(terms)
            shares = range(self.shares)
            self._claim([self._row()] if self.rounds else list(map(self._finish, shares)), terms)
        may_use_fpu = "fpu" in self.traits or "mve" in case.multiplier.variant.words("LIB_NEEDS")
        if prover.used_fpu and not may_use_fpu:
            raise ProofError("the multiplier uses the FPU, but lacks the trait `fpu`")
        if prover.primes:
            return f"exact; {self.largest:,} + {self.worst:,} < {prover.modulus:,}"
        divisions = prover.divisions - divisions
        return f"exact modulo 2^{case.bits}" + f"; {divisions:,} exact divisions" * bool(divisions)

    def _public(self, j: int) -> Operand:
        size = 1 << self.case.bits
        least = 0 if "unsigned" in self.traits else -size // 2
        return self.prover.operand(f"a{j}", least, least + size - 1, count=N)

    def _secret(self, j: int, share: int) -> Operand:
        name, most = f"s{j}" + f"_{share}" * self.masked, self.most
        return self.prover.operand(name, -most, most - self.masked, count=N, left=False)

    def _start(self, terms: range) -> None:
        """Put the operands in memory, and transform those that are kept so."""
        case, prover = self.case, self.prover
        image = case.image(whole_rows=case.use is not Use.KEYGEN)
        if case.use is not Use.KEYGEN:
            self._check_traits(set(image.symbols))
        prover.start(case.image(whole_rows=False) if self.cached else image)
        for j in terms:
            prover.memory.store_fields(self._packed(j), case.bits, self._public(j).forms)
            for share in range(self.shares):
                forms, index = self._secret(j, share).forms, j * self.shares + share
                if not self.masked:
                    forms = [forms[i // 2 + i % 2 * N // 2] for i in range(N)]
                width = EQ if self.masked else 4
                prover.memory.store_fields(_SMALLS + index * N * width // 8, width, forms)
            if self.cached:
                self._step("probe_cache", j)
        prover.switch(image)
        for j in terms:
            self._step("probe_secret", j)

    def _check_traits(self, steps: set[str]) -> None:
        """So that a path which the code has cannot go unproved."""
        offered = {
            "whole_rows": "probe_whole_row" in steps,
            "cached": not steps.isdisjoint({"probe_dot", "probe_mac_cached"}),
        }
        for trait, has in offered.items():
            if has != (trait in self.traits):
                said = "has" if has else "lacks"
                raise ProofError(f"the code {said} the trait `{trait}`, unlike its descriptor")

    def _packed(self, j: int) -> int:
        """A caller's buffer lies at any address, and the matrix of an expanded key is aligned."""
        return _PACKED + (self.case.bits == EP) + j * N * self.case.bits // 8

    def _step(self, step: str, j: int = 0, share: int = 0) -> int:
        """Scratch space carries nothing from one step to the next."""
        memory, bits = self.prover.memory, self.case.bits
        memory.forget(_WORK, _WORK + _ROOM)
        squeezed = bits == EQ and (self.cached or self.case.use is not Use.EXPANDED)
        job = (_ACC, _WORK, _SMALLS, _SECRETS, _ROW, self._packed(j), j, bits, int(squeezed))
        size = 8 if self.prover.walker.image.is_aarch64 else 4
        for index, word in enumerate(job):
            memory.store(_JOB + size * index, size, word)
        return self.prover.call(step, _JOB, share)

    def _sum(self, terms: Sequence[int]) -> None:
        steps = self.prover.walker.image.symbols
        whole, single = ("dot", "mac_cached") if self.cached else ("whole_row", "mac")
        if f"probe_{whole}" not in steps:
            for j in terms:
                self._step(f"probe_{single}", j)
        elif len(terms) == self.case.params.rank:
            self._step(f"probe_{whole}")
        else:
            raise ProofError("whole rows that are summed modulo q are not provided for")

    def _prove_by_induction(self) -> None:
        """The first term gives its product. A later one adds its product to any sum at all."""
        self._sum([0])
        self._claim([self._finish(share) for share in range(self.shares)], [0])
        self._fill_sum()
        before = [self._finish(share) for share in range(self.shares)]
        for forms in before:
            self.prover.are_residues(forms, 1 << self.case.bits)
        self._fill_sum()
        self._sum([1])
        growth = [
            [new.plus(old, -1) for new, old in zip(self._finish(share), olds, strict=True)]
            for share, olds in enumerate(before)
        ]
        self._claim(growth, [1])
        if self.rounds:
            self._fill_sum()
            errors = [new.plus(old, -1) for new, old in zip(self._row(), before[0], strict=True)]
            self.prover.congruent(errors, 1 << EQ, ())

    def _fill_sum(self) -> None:
        words = self._step("probe_sum_bytes") // 4
        fields = [
            (
                width,
                self.prover.operand(f"sum{n}", 0, (1 << width) - 1, count=words, modulus=1 << 16),
            )
            for n, width in enumerate(_PAIRS if "pairs" in self.traits else _HALVES)
        ]
        places = zip(range(words * len(fields)), cycle(fields), strict=False)
        stream = tuple((width, one.forms[n // len(fields)], 0) for n, (width, one) in places)
        self.prover.memory.forget(_ACC, _ACC + _ROOM)
        self.prover.memory.store_stream(_ACC, stream)

    def _finish(self, share: int) -> list[Form]:
        """Numbers that have the coefficients' low bits."""
        return self.prover.low_bits(self._step("probe_finish", share=share), 16, N)

    def _row(self) -> list[Form]:
        """Numbers that give the packed row, if they are rounded as the specification says."""
        address = self._step("probe_finish_row")
        fields = (self.prover.memory.load_field(address, EP, index) for index in range(N))
        return [self._unrounded(one, n).plus(constant(-_H1)) for n, one in enumerate(fields)]

    def _unrounded(self, fields: Fields, index: int) -> Form:
        """The number whose bits 3 to 12 are this field of a packed row."""
        (_, source, offset), *others = fields
        if not others and isinstance(source, Form):
            if offset >= EQ - EP:
                return self.prover.algebra.shift_right(source, offset - (EQ - EP))
            (symbol, c), *more = source.terms.items()
            shifted = symbol.kind is Kind.QUOTIENT and symbol.shift == EQ - EP
            if shifted and (offset, c, more, source.constant) == (0, 1, [], 0):
                return symbol.definition
        raise ProofError(f"field {index} of the packed row is not the top bits of one coefficient")

    def _claim(self, sums: list[list[Form]], terms: Sequence[int]) -> None:
        case, prover = self.case, self.prover
        most = self.most if self.masked or len(terms) == 1 else case.params.mu // 2
        self.worst = len(terms) * N * most << case.bits - ("unsigned" not in self.traits)
        for share, forms in enumerate(sums):
            wanted = tuple(
                Product(self._public(j), self._secret(j, share), negacyclic(N)) for j in terms
            )
            if prover.primes:
                self.largest = max(self.largest, prover.exact(forms, case.bits, wanted, self.worst))
            else:
                prover.congruent(forms, 1 << case.bits, wanted)
