"""Has z3 prove a lemma again, from the definitions and ranges alone."""

from __future__ import annotations

import z3

from scripts.bounds.forms import Kind, Symbol, Terms
from scripts.bounds.lemma import Lemma


def confirms(lemma: Lemma) -> bool:
    """Symbols may be any reals in their ranges, which only makes the claim stronger."""
    symbols: set[Symbol] = set(lemma.opened)

    def number(value: int) -> str:
        return f"(- {-value}.0)" if value < 0 else f"{value}.0"

    def total(terms: Terms, offset: int) -> str:
        symbols.update(terms)
        parts = (f"(* {number(c)} x{symbol.serial})" for symbol, c in terms.items())
        return f"(+ 0.0 {number(offset)} {' '.join(parts)})"

    facts = []
    for symbol in lemma.opened:
        size = 1 << symbol.shift if symbol.kind is Kind.QUOTIENT else 1
        value = total(symbol.definition.terms, symbol.definition.constant)
        facts.append(f"(<= 0.0 (- {value} (* {size}.0 x{symbol.serial})) {size - 1}.0)")
    form, whole = total(lemma.form.terms, lemma.form.constant), total(lemma.whole, 0)
    rest = f"(- {form} (* {1 << lemma.shift}.0 {whole}))"
    facts.append(f"(not (< {number(lemma.lo - 1)} {rest} {number(lemma.hi + 1)}))")
    facts += (f"(<= {number(s.lo)} x{s.serial} {number(s.hi)})" for s in symbols)

    script = [f"(declare-const x{symbol.serial} Real)" for symbol in symbols]
    solver = z3.SimpleSolver()
    solver.from_string("".join(script + [f"(assert {fact})" for fact in facts]))
    return bool(solver.check() == z3.unsat)
