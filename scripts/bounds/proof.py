"""Walks one inner product on unknown operands, and proves that its result is the true one."""

from __future__ import annotations

import gc
import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd, prod

from crypto_kem.saber.tools.sets import EP, EQ, N
from mupq.catalogue import ROOT
from mupq.model.image import Image
from scripts.bounds import centring, solver
from scripts.bounds.binary import Binary
from scripts.bounds.cases import Case, sources
from scripts.bounds.contracts import Contracts, Findings
from scripts.bounds.forms import Form, Kind, ProofError, constant, unknown
from scripts.bounds.headers import read_constants, read_headers
from scripts.bounds.modular import Modular
from scripts.bounds.walker import Walker
from scripts.bounds.words import Fields

_STATE, _TERM, _PACKED, _SECRET = 0x2002_0000, 0x2004_0000, 0x2004_1001, 0x2004_2000
_SHARES = 2
_H1 = 4
# A candidate this many moduli wide is no residue that lacks centring: something overflowed.
_FAR_OFF = 16

Poly = list[int]


@dataclass(frozen=True)
class Outcome:
    """With primes, largest + worst < modulus: the bounds on a result and on a true coefficient.

    Without, `low_bits` of each result are right, if the shifts counted in `divisions` are exact.
    """

    modulus: int
    largest: int
    worst: int
    low_bits: int
    divisions: int
    steps: int
    lemmas: int
    findings: Findings
    walked: frozenset[str]


def prove(case: Case, image: Image | None = None, headers: bool = True) -> Outcome:
    """Raises ProofError unless the proof succeeds. `image` replaces the case's own."""
    gc.disable()  # nearly all that a proof allocates lives until its end
    try:
        proof = Proof(case, image or Image(case.image()))
        if headers and proof.modulus > 1:
            assembly = [path for path in sources(case.variant) if path.suffix == ".S"]
            stated = read_headers(assembly, case.params.rank, case.bits)
            proof.contracts.watch(proof.walker, stated)
        proof.run()
        return proof.outcome()
    finally:
        gc.enable()


class Proof:
    def __init__(self, case: Case, image: Image) -> None:
        self.case = case
        self.modulus = prod(case.multiplier.primes)
        self.algebra = Modular(self.modulus) if self.modulus > 1 else Binary()
        self.walker = Walker(image, self.algebra)
        constants = read_constants(
            sorted((ROOT / "crypto_kem" / "saber" / case.folder).glob("*.inc"))
        )
        self.contracts = Contracts(constants, case.multiplier.primes)
        self.cpu = self.walker.cpu
        self.largest = self.worst = 0
        self.low_bits = 16
        self._random = random.Random(str(case))
        self._shares = _SHARES if case.masked else 1
        self._most_secret = 1 << EQ - 1 if case.masked else case.params.mu // 2

    def run(self) -> None:
        case, walker = self.case, self.walker
        one_by_one = case.strategy in "BD" and self.modulus > 1
        sums = [[0] * N for _ in range(self._shares)]
        for j in range(case.params.rank):
            products = self._write_term(j)
            for total, product in zip(sums, products, strict=True):
                total[:] = map(sum, zip(total, product, strict=True))
            walker.call("probe_expand" if case.expanded else "probe_mac", _STATE, _TERM)
            if one_by_one:
                self._check_sums(sums, products, 1)
        if case.expanded:
            walker.call("probe_dot", _STATE, case.bits)
        unfinished = self.cpu.memory.copy()
        self._check_sums(sums, sums, case.params.rank)
        if case.bits == EQ and not case.masked:
            self.cpu.memory = unfinished
            self._check_row(sums[0])
        self._confirm_lemmas()

    def outcome(self) -> Outcome:
        return Outcome(
            modulus=self.modulus,
            largest=self.largest,
            worst=self.worst,
            low_bits=self.low_bits,
            divisions=len(self.algebra.divisions) if isinstance(self.algebra, Binary) else 0,
            steps=self.walker.steps,
            lemmas=len(self.algebra.lemmas),
            findings=self.contracts.findings,
            walked=frozenset(map(self.walker.image.function_at, self.walker.code)),
        )

    def _unknowns(self, lo: int, hi: int) -> list[Form]:
        return [unknown(lo, hi, 0, self._random.randint(lo, hi)) for _ in range(N)]

    def _write_term(self, j: int) -> list[Poly]:
        """Put fresh operands in memory. Returns the product of their samples, for each share."""
        memory, bits, most = self.cpu.memory, self.case.bits, self._most_secret
        least = -(1 << bits - 1) if self.case.multiplier.signed else 0
        public = self._unknowns(least, least + (1 << bits) - 1)
        memory.store_fields(_PACKED, bits, public)
        shares = [self._unknowns(-most, most - self.case.masked) for _ in range(self._shares)]
        if self.case.masked:
            memory.store_fields(_SECRET, EQ, [c for share in shares for c in share])
        else:
            memory.store_fields(_SECRET, 4, [shares[0][i // 2 + i % 2 * N // 2] for i in range(N)])
        for index, word in enumerate((j, bits, _PACKED, _SECRET)):
            memory.store(_TERM + 4 * index, 4, word)
        return [_negacyclic(public, share) for share in shares]

    def _check_sums(self, sums: Sequence[Poly], newest: Sequence[Poly], terms: int) -> None:
        """`newest` is the part of `sums`, of so many terms, that has just left the transform.

        Each coefficient, once proved, is replaced by one that is right in its low bits alone.
        """
        memory, size = self.cpu.memory, 1 << self.case.bits
        for share, total in enumerate(sums):
            address = self.walker.call("probe_finish", _STATE, share)
            for index, true in enumerate(total):
                result = self.cpu.words.low(memory.load_field(address, 16, index))
                self._check(result, index, true, newest[share][index], terms)
                proved = unknown(0, 0xFFFF, size, result.sample & 0xFFFF)
                memory.store(address + 2 * index, 2, proved)
        if isinstance(self.algebra, Modular):
            self.algebra.first_doubt = None

    def _check_row(self, total: Poly) -> None:
        address = self.walker.call("probe_finish_row", _STATE)
        for index, true in enumerate(total):
            result = self._before_rounding(self.cpu.memory.load_field(address, EP, index), index)
            self._check(result.plus(constant(-_H1)), index, true, true, self.case.params.rank)

    def _before_rounding(self, fields: Fields, index: int) -> Form:
        """The number whose bits 3 to 12 are this field of a packed row."""
        (_, source, offset), *others = fields
        if not others and isinstance(source, Form):
            if offset >= EQ - EP:
                return self.algebra.shift_right(source, offset - (EQ - EP))
            (symbol, c), *more = source.terms.items()
            shifted = symbol.kind is Kind.QUOTIENT and symbol.shift == EQ - EP
            if shifted and (offset, c, more, source.constant) == (0, 1, [], 0):
                return symbol.definition
        raise ProofError(f"field {index} of the packed row is not the top bits of one coefficient")

    def _check(self, result: Form, index: int, true: int, newest: int, terms: int) -> None:
        bits, size = self.case.bits, 1 << self.case.bits
        if centring.is_polynomial(result, size):
            right = max(gcd(result.modulus, 1 << 16), size)
            self.low_bits = min(self.low_bits, right.bit_length() - 1)
        elif self.modulus == 1:
            raise ProofError(self._explain(result, index, f"its low {bits} bits"))
        else:
            self._check_centring(result, index, newest, terms)
        if (result.sample - true) % size:
            raise ProofError(f"coefficient {index} is wrong for the sample operands")

    def _check_centring(self, result: Form, index: int, true: int, terms: int) -> None:
        bits = self.case.bits
        worst = terms * N * self._most_secret << bits - self.case.multiplier.signed
        sizes = []
        for lift in centring.lifts(self.algebra, result, bits, self.case.multiplier.primes):
            if (lift.sample - true) % self.modulus:
                continue
            if lift.size + worst < self.modulus:
                self.largest, self.worst = max(self.largest, lift.size), worst
                return
            sizes.append(lift.size)
        if sizes and min(sizes) < _FAR_OFF * self.modulus:
            raise ProofError(
                f"coefficient {index} is only within {min(sizes):,}, so it may be {self.modulus:,} "
                f"away from a true one, which is within {worst:,}"
            )
        raise ProofError(self._explain(result, index, "its residues"))

    def _explain(self, result: Form, index: int, what: str) -> str:
        message = f"coefficient {index} may have lost {what}"
        if suspect := self.algebra.suspect(result, 1 << self.case.bits):
            message += f": see {self.walker.locate(suspect[0])}, which {suspect[1]}"
        return message

    def _confirm_lemmas(self) -> None:
        for (address, _, _), lemma in self.algebra.lemmas.items():
            if not solver.confirms(lemma):
                raise ProofError(f"z3 does not confirm the lemma at {self.walker.locate(address)}")


def _negacyclic(a: Sequence[Form], b: Sequence[Form]) -> Poly:
    x, y = [c.sample for c in a], [c.sample for c in reversed(b)]
    ring = y + [-c for c in y]
    return [sum(map(int.__mul__, x, ring[N - 1 - k : 2 * N - 1 - k])) for k in range(N)]
