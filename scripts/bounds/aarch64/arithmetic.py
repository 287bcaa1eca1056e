"""The meaning of sums, products and comparisons. An instruction that may saturate is an error."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from itertools import product

from scripts.bounds.aarch64 import lanes
from scripts.bounds.aarch64.cpu import Cpu, Handler, Operands
from scripts.bounds.aarch64.operands import ZERO_REGISTER, Operand
from scripts.bounds.forms import ZERO, Form, ProofError, centred, constant

_SIGNS = (("add", 1), ("sub", -1))
_READINGS = (("s", True), ("u", False))


def _sums(a: list[Form], b: list[Form], sign: int = 1) -> list[Form]:
    return [lanes.by_cases(x.plus(y, sign)) for x, y in zip(a, b, strict=True)]


def _unsaturated(cpu: Cpu, forms: list[Form], width: int, signed: bool) -> list[Form]:
    least = -(1 << width - 1) if signed else 0
    for form in forms:
        if form.lo < least or form.hi - least >> width:
            cpu.algebra.tighten(form)
        if form.lo < least or form.hi - least >> width:
            raise ProofError(f"may saturate, as [{form.lo:,}, {form.hi:,}] exceeds {width} bits")
    return forms


def _add(sign: int, cpu: Cpu, operands: Operands) -> None:
    target, first, second = operands
    cpu.put(target, _sums(cpu.rings(first, target), cpu.rings(second, target), sign))


def _negate(cpu: Cpu, operands: Operands) -> None:
    _add(-1, cpu, (operands[0], Operand(), operands[1]))


def _add_with_flags(sign: int, cpu: Cpu, operands: Operands) -> None:
    if len(operands) == 2:
        operands = (replace(operands[0], register=ZERO_REGISTER), *operands)
    target, size = operands[0], 1 << operands[0].width
    (a,), (b,) = (cpu.rings(one, target) for one in operands[1:])
    total = a.plus(b, sign)
    cpu.put(target, [total])
    cpu.negative = cpu.zero = cpu.carry = cpu.overflow = None
    if not (a.terms or b.terms):
        x, y = (centred(one.constant, size) for one in (a, b))
        cpu.test(total.constant % size, target.width)
        cpu.carry = x % size + y % size >= size if sign > 0 else x % size >= y % size
        cpu.overflow = centred(total.constant, size) != x + sign * y


def _select(change: Callable[[Form], Form], cpu: Cpu, operands: Operands) -> None:
    target, first, second, test = operands
    (form,) = cpu.rings(second, target)
    cpu.put(target, cpu.get(first) if cpu.holds(test.condition) else [change(form)])


def _set(value: int, cpu: Cpu, operands: Operands) -> None:
    cpu.put(operands[0], [value * cpu.holds(operands[1].condition)])


def _long(cpu: Cpu, operand: Operand, target: Operand, signed: bool) -> list[Form]:
    """An operand that is narrower than the result is extended."""
    if operand.width == target.width:
        return cpu.rings(operand, target)
    return cpu.numbers(operand, target.count, signed)


def _add_long(sign: int, signed: bool, cpu: Cpu, operands: Operands) -> None:
    a, b = (_long(cpu, one, operands[0], signed) for one in operands[1:])
    cpu.put(operands[0], _sums(a, b, sign))


def _exact_sums(cpu: Cpu, operands: Operands, sign: int, signed: bool) -> list[Form]:
    a, b = (cpu.numbers(one, operands[0].count, signed) for one in operands[1:])
    return _sums(a, b, sign)


def _add_saturating(sign: int, signed: bool, cpu: Cpu, operands: Operands) -> None:
    totals = _exact_sums(cpu, operands, sign, signed)
    cpu.put(operands[0], _unsaturated(cpu, totals, operands[0].width, signed))


def _add_halving(sign: int, signed: bool, rounding: int, cpu: Cpu, operands: Operands) -> None:
    totals = _exact_sums(cpu, operands, sign, signed)
    cpu.put(operands[0], [cpu.algebra.floor(one.plus(constant(rounding)), 1) for one in totals])


def _add_high(sign: int, rounds: bool, cpu: Cpu, operands: Operands) -> None:
    target, first, second = operands
    half = constant(rounds << target.width - 1)
    totals = _sums(cpu.rings(first, first), cpu.rings(second, first), sign)
    cpu.put(target, [cpu.algebra.shift_right(one.plus(half), target.width) for one in totals])


def _add_pairs(signed: bool, accumulates: bool, cpu: Cpu, operands: Operands) -> None:
    """Also across a whole vector, into a single lane."""
    target, *sources = operands
    forms = [
        form
        for one in sources
        for form in _long(cpu, one, replace(target, count=one.count), signed)
    ]
    step = len(forms) // target.count
    totals = [reduce(Form.plus, forms[at : at + step]) for at in range(0, len(forms), step)]
    cpu.put(target, _sums(cpu.rings(target, target), totals) if accumulates else totals)


def _multiply(sign: int, signed: bool, cpu: Cpu, operands: Operands) -> None:
    """With a `sign`, it accumulates: onto a fourth operand, or else onto the first."""
    target, first, second, *addend = operands
    a, b = (_long(cpu, one, target, signed) for one in (first, second))
    products = list(map(cpu.algebra.multiply, a, b))
    earlier = cpu.rings(addend[0] if addend else target, target) if sign else []
    cpu.put(target, _sums(earlier, products, sign) if sign else products)


def _multiply_high(rounds: bool, cpu: Cpu, operands: Operands) -> None:
    target, first, second = operands
    a, b = (cpu.numbers(one, target.count, True) for one in (first, second))
    shift, products = target.width - 1, map(cpu.algebra.multiply, a, b)
    if rounds:
        highs = [cpu.algebra.floor(one.plus(constant(1 << shift - 1)), shift) for one in products]
    else:  # Montgomery's step subtracts two of these, whose low halves are equal.
        highs = [cpu.algebra.split_floor(one, shift) for one in products]
    cpu.put(target, _unsaturated(cpu, highs, target.width, True))


def _shift_right(signed: bool, flavour: str, cpu: Cpu, operands: Operands) -> None:
    """The flavour's letters: r rounds, a accumulates, q saturates, and u does so to no sign."""
    target, source, *distance = operands
    amount = distance[0].value if distance else 0
    half = constant(1 << amount - 1 if "r" in flavour else 0)
    numbers = map(cpu.algebra.operand, cpu.numbers(source, source.count, signed))
    forms = [cpu.algebra.shift_right(one.plus(half), amount) for one in numbers]
    if "q" in flavour:
        _unsaturated(cpu, forms, target.width, signed and "u" not in flavour)
    cpu.put(target, _sums(cpu.rings(target, target), forms) if "a" in flavour else forms)


def _round_narrow(cpu: Cpu, operands: Operands) -> None:
    """No bit above the source reaches the result, so either reading serves."""
    target, source, distance = operands
    half, forms = constant(1 << distance.value - 1), cpu.rings(source, source)
    cpu.put(target, [cpu.algebra.shift_right(one.plus(half), distance.value) for one in forms])


def _compare(relation: str, signed: bool, cpu: Cpu, operands: Operands) -> None:
    target, masks = operands[0], []
    for a, b in zip(*(cpu.numbers(one, target.count, signed) for one in operands[1:]), strict=True):
        less = cpu.lanes.is_less(a, b) if relation in ("<", ">=", "=") else ZERO
        more = cpu.lanes.is_less(b, a) if relation in (">", "<=", "=") else ZERO
        mask = less.plus(more)
        masks.append((constant(-1).plus(mask, -1) if "=" in relation else mask).within(-1, 0))
    cpu.put(target, masks)


def _extreme(signed: bool, least: bool, cpu: Cpu, operands: Operands) -> None:
    target, first, second = operands
    pairs = zip(cpu.get(first), cpu.get(second), strict=True)
    cpu.put(target, [cpu.lanes.extreme(a, b, target.width, signed, least) for a, b in pairs])


def _absolute(cpu: Cpu, operands: Operands) -> None:
    forms = map(cpu.algebra.tighten, cpu.numbers(operands[1], operands[0].count, True))
    cpu.put(operands[0], [cpu.lanes.anything(0, one.size, abs(one.sample)) for one in forms])


def _count_ones(cpu: Cpu, operands: Operands) -> None:
    cpu.put(operands[0], [cpu.lanes.ones(one, 8) for one in cpu.get(operands[1])])


def _handlers() -> dict[str, Handler]:
    table: dict[str, Handler] = {
        "neg": _negate,
        "abs": _absolute,
        "cnt": _count_ones,
        "cmn": partial(_add_with_flags, 1),
        "cmp": partial(_add_with_flags, -1),
        "csel": partial(_select, lambda form: form),
        "csinc": partial(_select, lambda form: form.plus(constant(1))),
        "cset": partial(_set, 1),
        "csetm": partial(_set, -1),
        "mul": partial(_multiply, 0, True),
        "mla": partial(_multiply, 1, True),
        "mls": partial(_multiply, -1, True),
        "sqdmulh": partial(_multiply_high, False),
        "sqrdmulh": partial(_multiply_high, True),
        "rshrn": _round_narrow,
        "sqxtun": partial(_shift_right, True, "qu"),
        "cmhi": partial(_compare, ">", False),
        "cmhs": partial(_compare, ">=", False),
        **dict.fromkeys(("addp", "addv"), partial(_add_pairs, True, False)),
    }
    for name, relation in (("eq", "="), ("gt", ">"), ("ge", ">="), ("lt", "<"), ("le", "<=")):
        table[f"cm{name}"] = partial(_compare, relation, True)
    for name, sign in _SIGNS:
        table[name] = partial(_add, sign)
        table[f"{name}s"] = partial(_add_with_flags, sign)
        table[f"m{name}"] = partial(_multiply, sign, True)
        table[f"{name}hn"] = partial(_add_high, sign, False)
        table[f"r{name}hn"] = partial(_add_high, sign, True)
    for (name, sign), (s, signed) in product(_SIGNS, _READINGS):
        table[f"{s}{name}l"] = table[f"{s}{name}w"] = partial(_add_long, sign, signed)
        table[f"{s}q{name}"] = partial(_add_saturating, sign, signed)
        table[f"{s}h{name}"] = partial(_add_halving, sign, signed, 0)
        table[f"{s}m{name}l"] = table[f"{s}ml{name[0]}l"] = partial(_multiply, sign, signed)
    for s, signed in _READINGS:
        table[f"{s}mull"] = partial(_multiply, 0, signed)
        table[f"{s}rhadd"] = partial(_add_halving, 1, signed, 1)
        table[f"{s}addlp"] = table[f"{s}addlv"] = partial(_add_pairs, signed, False)
        table[f"{s}adalp"] = partial(_add_pairs, signed, True)
        table[f"{s}min"] = partial(_extreme, signed, True)
        table[f"{s}max"] = partial(_extreme, signed, False)
        shifts = {"rshr": "r", "sra": "a", "rsra": "ra", "qxtn": "q", "qshrn": "q", "qrshrn": "qr"}
        table |= {s + name: partial(_shift_right, signed, one) for name, one in shifts.items()}
    return table


ARITHMETIC = _handlers()
