"""Compares forms that each depend on one or two small numbers with a function, for all values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from math import prod

import numpy as np

from scripts.bounds.forms import Form, Kind, ProofError, Symbol, centred
from scripts.bounds.identity import Operand
from scripts.bounds.matrices import Integers

_MOST_VALUES = 1 << 24
_AT_ONCE = 1 << 15
# What `narrow` takes on.
_FEW_VALUES, _FEW_SYMBOLS = 1 << 16, 6

# A step is a sum of earlier values, then a shift; or a product of two. The inputs come first.
_Sum = tuple[int, tuple[tuple[int, int], ...], int]
_Program = tuple[_Sum | tuple[int, int], ...]


def verify(
    forms: Sequence[Form], function: Callable[..., Integers], operands: Sequence[Operand]
) -> None:
    """Raises ProofError unless form n is always `function` of each operand's number n."""
    tried = set()
    for index, form in enumerate(forms):
        inputs = [next(iter(operand.forms[index].terms)) for operand in operands]
        ranges = tuple(range(symbol.lo, symbol.hi + 1) for symbol in inputs)
        try:
            program = _program(form, inputs)
            if (program, ranges) not in tried:
                _compare(program, ranges, function)
        except ProofError as error:
            raise ProofError(f"coefficient {index} {error}") from None
        tried.add((program, ranges))


def narrow(form: Form) -> None:
    """Give a short function of one small number its exact bounds."""
    symbols = list(form.terms)
    for symbol in symbols:
        if symbol.kind not in (Kind.FREE, Kind.COPY):
            symbols += [parent for parent in symbol.parents() if parent not in symbols]
        if len(symbols) > _FEW_SYMBOLS:
            return
    inputs = [symbol for symbol in symbols if symbol.kind in (Kind.FREE, Kind.COPY)]
    if len(inputs) == 1 and inputs[0].hi - inputs[0].lo < _FEW_VALUES:
        with suppress(ProofError):
            form.within(*_extremes(_program(form, inputs), inputs[0].lo, inputs[0].hi))


@cache
def _extremes(program: _Program, lo: int, hi: int) -> tuple[int, int]:
    values = _run(program, [np.arange(lo, hi + 1)])
    return int(values.min()), int(values.max())


def _program(form: Form, inputs: list[Symbol]) -> _Program:
    places = {symbol: place for place, symbol in enumerate(inputs)}
    steps: list[_Sum | tuple[int, int]] = []

    def total(form: Form, shift: int) -> _Sum:
        """The terms may wrap modulo 2^64, if their sum fits."""
        if form.size >> 63:
            raise ProofError("passes through a number of more than 64 bits")
        terms = tuple((place(symbol), centred(c, 1 << 64)) for symbol, c in form.terms.items())
        return centred(form.constant, 1 << 64), terms, shift

    def place(symbol: Symbol) -> int:
        if symbol not in places:
            if symbol.kind is Kind.FREE:
                raise ProofError("depends on more than its own operands")
            if symbol.kind is Kind.PRODUCT:
                steps.append((place(symbol.factors[0]), place(symbol.factors[1])))
            else:
                shift = symbol.shift if symbol.kind is Kind.QUOTIENT else 0
                steps.append(total(symbol.definition, shift))
            places[symbol] = len(inputs) + len(steps) - 1
        return places[symbol]

    last = total(form, 0)
    return (*steps, last)


def _compare(
    program: _Program, ranges: tuple[range, ...], function: Callable[..., Integers]
) -> None:
    count = prod(map(len, ranges))
    if count > _MOST_VALUES:
        raise ProofError(f"has {count:,} inputs to try, and the limit is {_MOST_VALUES:,}")
    for first in range(0, count, _AT_ONCE):
        numbers = np.arange(first, min(first + _AT_ONCE, count))
        offsets = np.unravel_index(numbers, [len(one) for one in ranges])
        inputs = [offset + one.start for offset, one in zip(offsets, ranges, strict=True)]
        found, wanted = _run(program, inputs), function(*inputs)
        if len(wrong := np.flatnonzero(found != wanted)):
            given = ", ".join(str(one[wrong[0]]) for one in inputs)
            raise ProofError(f"is {found[wrong[0]]} for {given}, and not {wanted[wrong[0]]}")


def _run(program: _Program, inputs: list[Integers]) -> Integers:
    values = inputs.copy()
    for step in program:
        if len(step) == 2:
            values.append(values[step[0]] * values[step[1]])
            continue
        offset, terms, shift = step
        total = np.full_like(inputs[0], offset)
        for place, c in terms:
            total += values[place] * c
        values.append(total >> shift)
    return values[-1]
