"""Holds each call of a routine to its header.

An input must meet its stated bound, and is then widened to it. So the routine is proved for all
that its header allows, and not only for what its callers happen to pass.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, floor, gcd, prod

from scripts.bounds.aarch64 import walker as aarch64
from scripts.bounds.cpu import State
from scripts.bounds.forms import Form, ProofError
from scripts.bounds.headers import Clause, Header, evaluate, header_of
from scripts.bounds.walker import Walker


@dataclass(frozen=True, order=True)
class Finding:
    """The largest size that was proved for a clause, and the largest that it allowed there."""

    proved: int
    stated: int


Findings = dict[tuple[str, str], Finding]


class Contracts:
    """`findings` is keyed by routine and clause."""

    def __init__(self, constants: Mapping[str, int], primes: Sequence[int]) -> None:
        self.findings: Findings = {}
        self._constants = constants
        self._primes = primes
        self._limits: dict[tuple[Clause, int], tuple[int, int]] = {}

    def watch(self, walker: Walker | aarch64.Walker, headers: Mapping[str, Header]) -> None:
        for name, address in walker.image.symbols.items():
            if (header := header_of(name, headers)) and header.clauses:
                walker.watchers[address] = partial(self._enter, name, header)

    def _enter(self, routine: str, header: Header, cpu: State) -> Callable[[], None]:
        words = cpu.arguments(len(header.parameters))
        given = zip(header.parameters, words, strict=False)
        arguments = {name: word for name, word in given if isinstance(word, int)}
        growing = {clause.argument for clause in header.clauses if _grows(clause)}

        def address(clause: Clause) -> int:
            return cpu.known(words[clause.argument], "an argument")

        def elements(clause: Clause) -> list[Form]:
            return _elements(cpu, clause, address(clause), clause.count(arguments))

        inputs = [(clause, elements(clause)) for clause in header.side("in")]
        for clause, forms in inputs:
            self._check(routine, clause, forms)
        for clause, forms in inputs:
            if clause.argument not in growing:  # or its caller's sum would outgrow its bound
                self._widen(cpu, clause, address(clause), forms)
        outputs = [
            (clause, max(form.size for form in elements(clause)) if _grows(clause) else 0)
            for clause in header.side("out")
        ]

        def leave() -> None:
            for clause, before in outputs:
                self._check(routine, clause, elements(clause), before)

        return leave

    def _range(self, clause: Clause, form: Form) -> tuple[int, int]:
        return self.limits(clause, form.modulus)

    def limits(self, clause: Clause, modulus: int = 0) -> tuple[int, int]:
        """Q is what the element is a residue of, and NAME stands for NAME_Q where that exists."""
        modulus = gcd(modulus, prod(self._primes))
        if (clause, modulus) not in self._limits:
            choices = [modulus] if modulus in self._primes else self._primes
            ranges = [self._range_modulo(clause, prime) for prime in choices]
            self._limits[clause, modulus] = min(lo for lo, _ in ranges), max(hi for _, hi in ranges)
        return self._limits[clause, modulus]

    def _range_modulo(self, clause: Clause, prime: int) -> tuple[int, int]:
        names = {"Q": prime, "U": (prime + 1) // 2}
        names |= {name.removesuffix(f"_{prime}"): value for name, value in self._constants.items()}
        names |= self._constants
        most = evaluate(clause.most, names)
        hi = ceil(most) - 1 if clause.relation == "<" else floor(most)
        return ceil(evaluate(clause.least, names)) if clause.least else -hi, hi

    def _check(self, routine: str, clause: Clause, forms: list[Form], before: int = 0) -> None:
        text = f"{clause.side}: {clause.text}"
        for index, form in enumerate(forms):
            lo, hi = self._range(clause, form)
            if form.lo < lo - before or form.hi > hi + before:
                raise ProofError(
                    f"{routine} states `{text}`, which is [{lo - before:,}, {hi + before:,}], "
                    f"but element {index} may be anywhere in [{form.lo:,}, {form.hi:,}]"
                )
        widest = max(forms, key=lambda form: form.size)
        found = Finding(widest.size - before, max(map(abs, self._range(clause, widest))))
        self.findings[routine, text] = max(found, self.findings.get((routine, text), found))

    def _widen(self, cpu: State, clause: Clause, address: int, forms: list[Form]) -> None:
        size = clause.width // 8
        if clause.view or not size:
            return
        for index, form in enumerate(forms):
            if cpu.algebra.is_residue(form):  # else it keeps the trail to where it went wrong
                wide = cpu.algebra.widened(form, *self._range(clause, form))
                cpu.memory.store(address + size * index, size, wide)


def _grows(clause: Clause) -> bool:
    return clause.relation.startswith("grows")


def _elements(cpu: State, clause: Clause, address: int, count: int) -> list[Form]:
    """The numbers in an array. The `lanes` of a word are low and high, if it is low + 2^16 high."""
    width = 16 if clause.view else clause.width
    fields = [
        cpu.memory.load_field(address, width, n) for n in range(count * clause.width // width)
    ]
    forms = [cpu.words.read(field, 0, width, clause.signed) for field in fields]
    if clause.view == "lanes":
        for n in range(0, len(forms), 2):
            word = cpu.words.signed(cpu.memory.load(address + 2 * n, 4))
            forms[n + 1] = cpu.algebra.floor(word.plus(forms[n], -1), 16)
    return [cpu.algebra.tighten(form) for form in forms]
