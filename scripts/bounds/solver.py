"""Has z3 prove a lemma again, from the definitions and ranges alone."""

from __future__ import annotations

from functools import cache

import z3

from scripts.bounds.forms import Kind, Symbol, Terms
from scripts.bounds.lemma import Lemma


def confirms(lemma: Lemma) -> bool:
    """Symbols may be any reals in their ranges, which only makes the claim stronger."""
    names: dict[Symbol, str] = {}

    def number(value: int) -> str:
        return f"(- {-value}.0)" if value < 0 else f"{value}.0"

    def total(terms: Terms, offset: int = 0) -> str:
        for symbol in terms:
            names.setdefault(symbol, f"x{len(names)}")
        parts = (f"(* {number(c)} {names[symbol]})" for symbol, c in terms.items())
        return f"(+ 0.0 {number(offset)} {' '.join(parts)})"

    facts = []
    for symbol in lemma.opened:
        size = 1 << symbol.shift if symbol.kind is Kind.QUOTIENT else 1
        value = total(symbol.definition.terms, symbol.definition.constant)
        facts.append(f"(<= 0.0 (- {value} {total({symbol: size})}) {size - 1}.0)")
    form, whole = total(lemma.form.terms, lemma.form.constant), total(lemma.whole)
    rest = f"(- {form} (* {1 << lemma.shift}.0 {whole}))"
    facts.append(f"(not (< {number(lemma.lo - 1)} {rest} {number(lemma.hi + 1)}))")
    facts += (f"(<= {number(s.lo)} {name} {number(s.hi)})" for s, name in names.items())

    script = [f"(declare-const {name} Real)" for name in names.values()]
    return _impossible("".join(script + [f"(assert {fact})" for fact in facts]))


@cache
def _impossible(script: str) -> bool:
    solver = z3.SimpleSolver()
    solver.from_string(script)
    return bool(solver.check() == z3.unsat)
