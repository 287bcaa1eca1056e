"""The meaning of the instructions that move bits: moves, permutations, logic and plain shifts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from scripts.bounds.aarch64 import lanes
from scripts.bounds.aarch64.cpu import Cpu, Handler, Operands
from scripts.bounds.aarch64.operands import ZERO_REGISTER, Operand
from scripts.bounds.forms import centred
from scripts.bounds.words import Word, cut, join

_CHUNK = 32
_INVERTING = {"bic": "and", "orn": "orr", "eon": "eor"}


def _move(signed: bool, cpu: Cpu, operands: Operands) -> None:
    target, source = operands
    if source.count > 1:  # a whole vector keeps its lanes
        shape = cpu.as_written(source)
        cpu.put(replace(shape, register=target.register), cpu.get(shape))
        return
    words = cpu.get(source, target.count)
    if source.width < target.width:
        words = [cpu.lanes.field(words[0], 0, source.width, signed)]
    cpu.put(target, words)


def _move_inverted(cpu: Cpu, operands: Operands) -> None:
    target, source = operands
    _put_chunks(cpu, target, [lanes.invert(one, _CHUNK) for one in _chunks(cpu, source, target)])


def _move_keeping(cpu: Cpu, operands: Operands) -> None:
    target, part = operands
    cpu.put(target, [lanes.insert(cpu.get(target)[0], part.amount, 16, part.value, target.width)])


def _chunks(cpu: Cpu, operand: Operand, like: Operand) -> list[Word]:
    """Logic knows no lanes, so it works on words of 32 bits."""
    if operand.count > 1:
        return cpu.whole(operand.register, _CHUNK)[: like.width * like.count // _CHUNK]
    return lanes.regroup(cpu.get(operand, like.count), like.width, _CHUNK)


def _put_chunks(cpu: Cpu, target: Operand, words: list[Word]) -> None:
    cpu.put(replace(target, width=_CHUNK, count=len(words)), words)


def _logic(name: str, flags: bool, cpu: Cpu, operands: Operands) -> None:
    target, first, second = operands if len(operands) == 3 else (operands[0], *operands)
    a, b = _chunks(cpu, first, target), _chunks(cpu, second, target)
    if name == "eor" and first == second:
        a = b = [0] * len(a)
    if name in _INVERTING:
        name, b = _INVERTING[name], [lanes.invert(one, _CHUNK) for one in b]
    words = [cpu.lanes.bitwise(name, x, y, _CHUNK) for x, y in zip(a, b, strict=True)]
    _put_chunks(cpu, target, words)
    if flags:
        cpu.test(lanes.regroup(words, _CHUNK, target.width)[0], target.width)
        cpu.carry = cpu.overflow = False


def _test(cpu: Cpu, operands: Operands) -> None:
    _logic("and", True, cpu, (replace(operands[0], register=ZERO_REGISTER), *operands))


def _select_bits(order: tuple[int, int, int], cpu: Cpu, operands: Operands) -> None:
    """`order` numbers the operands: the mask, the choice for its ones, and that for its zeros."""
    bitwise, words = partial(cpu.lanes.bitwise, width=_CHUNK), []
    for mask, a, b in zip(*(_chunks(cpu, operands[n], operands[0]) for n in order), strict=True):
        others = bitwise("and", b, lanes.invert(mask, _CHUNK))
        words.append(bitwise("orr", bitwise("and", a, mask), others))
    _put_chunks(cpu, operands[0], words)


def _shift(kind: str, cpu: Cpu, operands: Operands) -> None:
    target, source, distance = operands
    amount = cpu.number(distance, "a shift's distance")
    amount %= target.width if distance.register >= 0 else 1 << 64
    words = cpu.get(source)
    cpu.put(target, [cpu.lanes.shift(one, kind, amount, source.width) for one in words])


def _shift_by_lanes(kind: str, cpu: Cpu, operands: Operands) -> None:
    target, source, distances = operands
    words = []
    for word, distance in zip(cpu.get(source), cpu.get(distances), strict=True):
        amount = centred(cpu.known(lanes.bits(distance, 8), "a shift's distance"), 256)
        words.append(
            cpu.lanes.shift(word, kind if amount < 0 else "lsl", abs(amount), source.width)
        )
    cpu.put(target, words)


def _shift_and_insert(left: bool, cpu: Cpu, operands: Operands) -> None:
    target, source, distance = operands
    width, amount = target.width, distance.value
    size, words = width - amount, []
    for old, new in zip(cpu.get(target), cpu.get(source), strict=True):
        if left:
            words.append(join(cut(old, 0, amount) + cut(new, 0, size)))
        else:
            words.append(join(cut(new, amount, size) + cut(old, size, amount)))
    cpu.put(target, words)


def _shift_long(signed: bool, cpu: Cpu, operands: Operands) -> None:
    target, source, distance = operands
    wide = (cpu.lanes.field(one, 0, source.width, signed) for one in cpu.get(source, target.count))
    cpu.put(target, [lanes.shift_left(one, distance.value, target.width) for one in wide])


def _shift_narrow(cpu: Cpu, operands: Operands) -> None:
    target, source, *distance = operands
    amount = distance[0].value if distance else 0
    cpu.put(target, [join(cut(one, amount, target.width)) for one in cpu.get(source)])


def _extend(size: int, signed: bool, cpu: Cpu, operands: Operands) -> None:
    cpu.put(operands[0], [cpu.lanes.field(cpu.get(operands[1])[0], 0, size, signed)])


def _bit_field(name: str, cpu: Cpu, operands: Operands) -> None:
    target, source, place, length = operands
    (old,), (word,), offset, size = cpu.get(target), cpu.get(source), place.value, length.value
    if name.endswith("bfx"):
        word = cpu.lanes.field(word, offset, size, name[0] == "s")
    elif name.endswith("bfiz"):
        word = lanes.shift_left(cpu.lanes.field(word, 0, size, name[0] == "s"), offset, 64)
    elif name == "bfi":
        word = lanes.insert(old, offset, size, word, target.width)
    else:
        word = lanes.insert(old, 0, size, cut(word, offset, size), target.width)
    cpu.put(target, [word])


def _extract(cpu: Cpu, operands: Operands) -> None:
    """From a pair of general registers, or of vectors."""
    target, first, second, place = operands
    if target.count > 1:
        cpu.put(target, (cpu.get(first) + cpu.get(second))[place.value :][: target.count])
        return
    pair = cut(cpu.get(second)[0], 0, target.width) + cut(cpu.get(first)[0], 0, target.width)
    cpu.put(target, [join(cut(pair, place.value, target.width))])


def _permute(pick: Callable[[int, int], int], cpu: Cpu, operands: Operands) -> None:
    """`pick` gives each lane's place in the two sources, from its own place and the count."""
    target, first, second = operands
    both = cpu.get(first) + cpu.get(second)
    cpu.put(target, [both[pick(n, target.count)] for n in range(target.count)])


def _reverse(size: int, cpu: Cpu, operands: Operands) -> None:
    """The lanes within each `size` bits; of a general register, the bytes."""
    target, source = operands
    if target.count == 1:
        size = size or target.width
        target, source = (replace(one, width=8, count=one.width // 8) for one in operands)
    words = cpu.get(source)
    cpu.put(target, [words[n ^ size // target.width - 1] for n in range(target.count)])


def _look_up(keeps: bool, cpu: Cpu, operands: Operands) -> None:
    target, tables, indices = operands
    table = [byte for one in tables.parts for byte in cpu.get(one)]
    places = (cpu.known(lanes.bits(one, 8), "an index") for one in cpu.get(indices))
    others: list[Word] = cpu.get(target) if keeps else [0] * target.count
    pairs = zip(places, others, strict=True)
    cpu.put(target, [table[at] if at < len(table) else other for at, other in pairs])


def _handlers() -> dict[str, Handler]:
    table: dict[str, Handler] = {
        **dict.fromkeys(
            ("mov", "movi", "fmov", "dup", "umov", "adr", "adrp"), partial(_move, False)
        ),
        **dict.fromkeys(("mvn", "mvni"), _move_inverted),
        **dict.fromkeys(("ext", "extr"), _extract),
        **dict.fromkeys(("xtn", "shrn"), _shift_narrow),
        **dict.fromkeys(("ushll", "shll"), partial(_shift_long, False)),
        "sshll": partial(_shift_long, True),
        "smov": partial(_move, True),
        "movk": _move_keeping,
        "tst": _test,
        "ands": partial(_logic, "and", True),
        "bsl": partial(_select_bits, (0, 1, 2)),
        "bit": partial(_select_bits, (2, 1, 0)),
        "bif": partial(_select_bits, (2, 0, 1)),
        "shl": partial(_shift, "lsl"),
        "ushr": partial(_shift, "lsr"),
        "sshr": partial(_shift, "asr"),
        "ushl": partial(_shift_by_lanes, "lsr"),
        "sshl": partial(_shift_by_lanes, "asr"),
        "sli": partial(_shift_and_insert, True),
        "sri": partial(_shift_and_insert, False),
        "tbl": partial(_look_up, False),
        "tbx": partial(_look_up, True),
        "rev": partial(_reverse, 0),
        "sxtw": partial(_extend, 32, True),
    }
    table |= {name: partial(_logic, name, False) for name in ("and", "orr", "eor", *_INVERTING)}
    table |= {name: partial(_shift, name) for name in ("lsl", "lsr", "asr", "ror")}
    fields = ("ubfx", "sbfx", "ubfiz", "sbfiz", "bfi", "bfxil")
    table |= {name: partial(_bit_field, name) for name in fields}
    table |= {f"rev{size}": partial(_reverse, size) for size in (16, 32, 64)}
    for name in ("sxtb", "sxth", "uxtb", "uxth"):
        table[name] = partial(_extend, 8 if name[3] == "b" else 16, name[0] == "s")
    picks: dict[str, Callable[[int, int, int], int]] = {
        "zip": lambda half, n, count: n // 2 + half * count // 2 + n % 2 * count,
        "uzp": lambda half, n, count: 2 * n + half,
        "trn": lambda half, n, count: n // 2 * 2 + half + n % 2 * count,
    }
    for name, pick in picks.items():
        table |= {f"{name}{half + 1}": partial(_permute, partial(pick, half)) for half in (0, 1)}
    return table


LOGIC = _handlers()
