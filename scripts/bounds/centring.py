"""The last step of a proof: from a result's low bits to the true coefficient.

The coefficient c is a polynomial in the inputs, with |c| <= worst. If the result has the low bits
of an integer g that is c modulo the primes' product M, and |g| + worst < M, then g = c.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import gcd, prod

from scripts.bounds.algebra import Algebra
from scripts.bounds.forms import Form, Kind, Symbol, centred, combination

# How many names may be replaced by their definitions in search of g, or of a congruence.
_DEPTH = 12


def is_polynomial(form: Form, modulus: int) -> bool:
    """Whether, modulo `modulus`, the form is the same polynomial in the inputs for all of them."""
    for _ in range(_DEPTH):
        stray = _stray(form, modulus)
        if not stray:
            return True
        newest = max(stray, key=lambda symbol: symbol.serial)
        if newest.kind is not Kind.NAME:
            break
        form = form.replace(newest)
    return False


def _stray(form: Form, modulus: int) -> list[Symbol]:
    return [symbol for symbol, c in form.terms.items() if c * symbol.modulus % modulus]


def lifts(algebra: Algebra, result: Form, bits: int, primes: Sequence[int]) -> Iterator[Form]:
    """Candidates for g, each congruent to a polynomial modulo every prime.

    Each has the low bits of `result`.
    """
    size = 1 << bits
    divisors = [prod(some) for n in range(len(primes), 0, -1) for some in combinations(primes, n)]
    for _ in range(_DEPTH):
        terms = {s: c for s, c in result.terms.items() if _matters(s, c, size, divisors[0])}
        plain = combination(terms, centred(result.constant, size))
        if plain.terms == result.terms and plain.constant == result.constant:
            plain = result
        widened = (lift for one in divisors for lift in _widened(algebra, plain, bits, one))
        for lift in chain([plain], widened):
            if all(is_polynomial(lift, prime) for prime in primes):
                yield algebra.tighten(lift)
        names = [symbol for symbol in terms if symbol.kind is Kind.NAME]
        if not names:
            return
        result = plain.replace(max(names, key=lambda symbol: symbol.serial))


def _matters(symbol: Symbol, coefficient: int, size: int, modulus: int) -> bool:
    """False for a harmless wrap."""
    return coefficient % size != 0 or coefficient * symbol.modulus % modulus == 0


def _widened(algebra: Algebra, form: Form, bits: int, divisor: int) -> Iterator[Form]:
    """Code that needs only low bits multiplies by only the low bits of its constants.

    Restore them: make each quotient's a multiple of `divisor`, and then the others cancel it.
    """
    size = 1 << bits
    stray = [symbol for symbol in _stray(form, divisor) if gcd(symbol.modulus, divisor) == 1]
    inverse = pow(divisor, -1, size)
    terms = form.terms | {s: divisor * centred(form.terms[s] * inverse, size) for s in stray}
    form = combination(terms, form.constant)
    yield form
    yield form.plus(combination(algebra.lemma(form, bits, residues_only=True).whole), -size)
