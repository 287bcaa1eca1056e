"""The meaning of the data-processing instructions, the DSP extension's among them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import product

from mupq.model.thumb import PC, Instruction, Operand
from scripts.bounds.cpu import Cpu
from scripts.bounds.forms import ZERO, Form, Kind, ProofError, centred, constant
from scripts.bounds.words import MASK, Word, as_word, cut, extract, insert, join

Handler = Callable[[Cpu, Instruction], None]

_HALVES = {"b": 0, "t": 16}
_LONGEST_SUM = 40


def _sources(instruction: Instruction) -> tuple[Operand, ...]:
    """The last two operands: in a two-operand form, the destination is the first of them."""
    return instruction.operands[-2:]


def _add(sign: int, flavour: str, cpu: Cpu, instruction: Instruction) -> None:
    first, second = _sources(instruction)
    if flavour == "reverse":
        first, second = second, first
    carry: bool | Form = sign < 0
    if flavour == "carry":
        if cpu.carry is None:
            raise ProofError("the carry is not known")
        carry = cpu.carry if isinstance(cpu.carry, bool) else cpu.carry()
    registers = cpu.registers
    a = first.immediate if first.register < 0 else registers[first.register]
    b = second.immediate if second.register < 0 else registers[second.register]
    word: Word
    if isinstance(a, int) and isinstance(b, int) and isinstance(carry, bool):
        x, y = cpu.known(cpu.get(first), "a sum"), cpu.known(cpu.get(second), "a sum")
        if first.register == PC and second.register < 0:
            x &= ~3
        y = y if sign > 0 else y ^ MASK
        word = x + y + carry & MASK
        if cpu.set_flags:
            cpu.carry = x + y + carry > MASK
            cpu.overflow = (x ^ word) & (y ^ word) > MASK // 2
    else:
        total = cpu.ring(first).plus(cpu.ring(second), sign)
        carried = constant(carry) if isinstance(carry, bool) else carry
        if flavour == "carry":
            total = total.plus(carried).plus(constant(-(sign < 0)))
        word = as_word(total)
        if cpu.set_flags:
            shifted = first.shift or second.shift
            cpu.carry = None if shifted else partial(_carry, cpu, a, b, sign, carried)
            cpu.overflow = None
    if flavour == "compare":
        cpu.test(word)
    else:
        cpu.result(instruction, word)


def _carry(cpu: Cpu, a: Word, b: Word, sign: int, carried: Form) -> Form:
    total = cpu.words.read(a, 0, 32, False).plus(cpu.words.read(b, 0, 32, False), sign)
    return cpu.algebra.floor(total.plus(carried).plus(constant(MASK * (sign < 0))), 32)


def _logic(name: str, cpu: Cpu, instruction: Instruction) -> None:
    first, second = _sources(instruction)
    word = cpu.get(second)
    if name in ("bic", "orn", "mvn"):
        word = cpu.words.invert(word)
    if name in ("and", "bic", "tst"):
        word = cpu.words.bitwise_and(cpu.get(first), word)
    elif name not in ("mov", "mvn"):
        word = cpu.words.merge(cpu.get(first), word, name in ("eor", "teq"))
    if cpu.set_flags and (second.shift or second.immediate > 255):
        cpu.carry = None
    if name in ("tst", "teq"):
        cpu.test(word)
    else:
        cpu.result(instruction, word)


def _shift(name: str, cpu: Cpu, instruction: Instruction) -> None:
    word, count = map(cpu.get, _sources(instruction))
    amount = cpu.known(count, "a shift's distance") & 255
    if cpu.set_flags and amount:
        last = 32 - amount if name == "lsl" else amount - 1
        cpu.carry = word >> last & 1 == 1 if isinstance(word, int) and amount <= 32 else None
    cpu.result(instruction, cpu.shifted(word, name, amount))


def _move_top(cpu: Cpu, instruction: Instruction) -> None:
    word, top = map(cpu.get, instruction.operands)
    cpu.result(instruction, insert(word, 16, 16, top))


def _bit_field(name: str, cpu: Cpu, instruction: Instruction) -> None:
    *words, offset, width = instruction.operands
    word, place = cpu.get(words[-1]), (offset.immediate, width.immediate)
    if name == "ubfx":
        word = extract(word, *place)
    elif name == "sbfx":
        word = cpu.words.extend(word, *place)
    else:
        word = insert(cpu.get(words[0]), *place, word if name == "bfi" else 0)
    cpu.result(instruction, word)


def _extend(signed: bool, width: int, cpu: Cpu, instruction: Instruction) -> None:
    _, *addend, source = map(cpu.get, instruction.operands)
    word = cpu.words.extend(source, 0, width) if signed else extract(source, 0, width)
    if addend:
        word = as_word(cpu.words.ring(addend[0]).plus(cpu.words.ring(word)))
    cpu.result(instruction, word)


def _lanes(low: Form, high: Form) -> Word:
    return join(((16, low, 0), (16, high, 0)))


def _lane(cpu: Cpu, word: Word, offset: int) -> Form:
    """A number that is congruent to a halfword modulo 2^16."""
    if isinstance(word, int):
        return constant(centred(word >> offset, 1 << 16))
    return cpu.algebra.operand(cpu.words.low(cut(word, offset, 16)))


def _extend_pair(signed: bool, cpu: Cpu, instruction: Instruction) -> None:
    _, *addend, source = map(cpu.get, instruction.operands)
    lanes = [cpu.words.read(source, at, 8, signed) for at in (0, 16)]
    if addend:
        lanes = [lane.plus(_lane(cpu, addend[0], 16 * n)) for n, lane in enumerate(lanes)]
    cpu.result(instruction, _lanes(*lanes))


def _parallel(signs: tuple[int, int], swap: int, cpu: Cpu, instruction: Instruction) -> None:
    a, b = map(cpu.get, _sources(instruction))
    lanes = (
        _lane(cpu, a, at).plus(_lane(cpu, b, at ^ swap), sign)
        for at, sign in zip((0, 16), signs, strict=True)
    )
    cpu.result(instruction, _lanes(*lanes))


def _pack(top_first: bool, cpu: Cpu, instruction: Instruction) -> None:
    first, second = _sources(instruction)
    if not top_first:
        fields = cut(cpu.get(first), 0, 16) + cut(cpu.get(second), 16, 16)
    elif second.amount <= 16:
        fields = cut(cpu.registers[second.register], second.amount, 16)
        fields += cut(cpu.get(first), 16, 16)
    else:
        fields = cut(cpu.get(second), 0, 16) + cut(cpu.get(first), 16, 16)
    cpu.result(instruction, join(fields))


def _reorder_bytes(order: tuple[int, ...], cpu: Cpu, instruction: Instruction) -> None:
    word = cpu.get(instruction.operands[1])
    cpu.result(instruction, join(field for n in order for field in cut(word, 8 * n, 8)))


def _accumulate(cpu: Cpu, instruction: Instruction, total: Form, sign: int = 1) -> None:
    """Write the fourth operand, if there is one, plus or minus `total`."""
    if len(instruction.operands) == 4:
        total = cpu.ring(instruction.operands[3]).plus(total, sign)
    cpu.result(instruction, as_word(total))


def _multiply(sign: int, cpu: Cpu, instruction: Instruction) -> None:
    a, b = instruction.operands[1:3] if len(instruction.operands) > 2 else instruction.operands
    _accumulate(cpu, instruction, cpu.algebra.multiply(cpu.ring(a), cpu.ring(b)), sign)


def _half_products(cpu: Cpu, a: Operand, b: Operand, parts: list[tuple[int, int, int]]) -> Form:
    """The sum of sign * (a's halfword at i) * (b's halfword at j), over `parts` (sign, i, j)."""
    total, x, y = ZERO, cpu.get(a), cpu.get(b)
    for sign, i, j in parts:
        factors = cpu.words.read(x, i, 16, True), cpu.words.read(y, j, 16, True)
        total = total.plus(cpu.algebra.multiply(*factors), sign)
    return total


def _multiply_halves(parts: list[tuple[int, int, int]], cpu: Cpu, instruction: Instruction) -> None:
    _, a, b, *_ = instruction.operands
    _accumulate(cpu, instruction, _half_products(cpu, a, b, parts))


def _multiply_word_by_half(half: int, cpu: Cpu, instruction: Instruction) -> None:
    a, b = map(cpu.get, instruction.operands[1:3])
    total = cpu.algebra.multiply(cpu.words.signed(a), cpu.words.read(b, half, 16, True))
    _accumulate(cpu, instruction, cpu.algebra.operand(cpu.algebra.floor(total, 16)))


def _multiply_high(sign: int, rounding: int, cpu: Cpu, instruction: Instruction) -> None:
    a, b = (cpu.words.signed(cpu.get(operand)) for operand in instruction.operands[1:3])
    total = constant(rounding).plus(cpu.algebra.multiply(a, b), sign)
    _accumulate(cpu, instruction, cpu.algebra.operand(cpu.algebra.floor(total, 32)))


def _write_long(cpu: Cpu, instruction: Instruction, total: Form, accumulate: bool) -> None:
    low, high = (operand.register for operand in instruction.operands[:2])
    if accumulate:
        total = cpu.words.wide(cpu.registers[low], cpu.registers[high]).plus(total)
    if len(total.terms) > _LONGEST_SUM:
        total = cpu.algebra.name(total)
    cpu.registers[low] = as_word(total)
    cpu.registers[high] = join(((32, total, 32),))
    # Montgomery's step leaves a low word of zero, on which code may rely.
    if any(symbol.kind is Kind.QUOTIENT for symbol in total.terms):
        lemma = cpu.algebra.lemma(total, 32)
        if lemma.lo == lemma.hi and not lemma.lo & MASK:
            cpu.registers[low] = 0
            cpu.registers[high] = as_word(cpu.algebra.floor(total, 32))


def _multiply_long(signed: bool, accumulate: bool, cpu: Cpu, instruction: Instruction) -> None:
    a, b = (cpu.words.read(cpu.get(one), 0, 32, signed) for one in instruction.operands[2:])
    _write_long(cpu, instruction, cpu.algebra.multiply(a, b), accumulate)


def _halves_long(parts: list[tuple[int, int, int]], cpu: Cpu, instruction: Instruction) -> None:
    _, _, a, b = instruction.operands
    _write_long(cpu, instruction, _half_products(cpu, a, b, parts), True)


def _on_known(function: Callable[..., int], cpu: Cpu, instruction: Instruction) -> None:
    values = (cpu.known(cpu.get(one), "its operand") for one in instruction.operands[1:])
    cpu.result(instruction, function(*values))


def _add_bytes(x: int, y: int) -> int:
    return sum((x >> at) + (y >> at) << at & 255 << at for at in range(0, 32, 8))


def _handlers() -> dict[str, Handler]:
    table: dict[str, Handler] = {
        "add": partial(_add, 1, ""),
        "addw": partial(_add, 1, ""),
        "adc": partial(_add, 1, "carry"),
        "cmn": partial(_add, 1, "compare"),
        "sub": partial(_add, -1, ""),
        "subw": partial(_add, -1, ""),
        "sbc": partial(_add, -1, "carry"),
        "cmp": partial(_add, -1, "compare"),
        "rsb": partial(_add, -1, "reverse"),
        "movw": partial(_logic, "mov"),
        "movt": _move_top,
        "mul": partial(_multiply, 1),
        "mla": partial(_multiply, 1),
        "mls": partial(_multiply, -1),
        "pkhbt": partial(_pack, False),
        "pkhtb": partial(_pack, True),
        "rev": partial(_reorder_bytes, (3, 2, 1, 0)),
        "rev16": partial(_reorder_bytes, (1, 0, 3, 2)),
        "clz": partial(_on_known, lambda x: 32 - x.bit_length()),
        "uadd8": partial(_on_known, _add_bytes),
        "udiv": partial(_on_known, lambda x, y: x // y if y else 0),
    }
    for name in ("and", "bic", "orr", "orn", "eor", "mov", "mvn", "tst", "teq"):
        table[name] = partial(_logic, name)
    for name in ("lsl", "lsr", "asr", "ror"):
        table[name] = partial(_shift, name)
    for name in ("ubfx", "sbfx", "bfi", "bfc"):
        table[name] = partial(_bit_field, name)
    for letter, signed in (("s", True), ("u", False)):
        for add in ("", "a"):
            table[f"{letter}xt{add}b"] = partial(_extend, signed, 8)
            table[f"{letter}xt{add}h"] = partial(_extend, signed, 16)
            table[f"{letter}xt{add}b16"] = partial(_extend_pair, signed)
        table[f"{letter}add16"] = partial(_parallel, (1, 1), 0)
        table[f"{letter}sub16"] = partial(_parallel, (-1, -1), 0)
        table[f"{letter}asx"] = partial(_parallel, (-1, 1), 16)
        table[f"{letter}sax"] = partial(_parallel, (1, -1), 16)
        table[f"{letter}mull"] = partial(_multiply_long, signed, False)
        table[f"{letter}mlal"] = partial(_multiply_long, signed, True)
    for (x, i), (y, j) in product(_HALVES.items(), repeat=2):
        table[f"smul{x}{y}"] = table[f"smla{x}{y}"] = partial(_multiply_halves, [(1, i, j)])
        table[f"smlal{x}{y}"] = partial(_halves_long, [(1, i, j)])
        table[f"smulw{y}"] = table[f"smlaw{y}"] = partial(_multiply_word_by_half, j)
    for (op, sign), (x, swap) in product((("a", 1), ("s", -1)), (("", 0), ("x", 16))):
        parts = [(1, 0, swap), (sign, 16, 16 - swap)]
        table[f"smu{op}d{x}"] = table[f"sml{op}d{x}"] = partial(_multiply_halves, parts)
        table[f"sml{op}ld{x}"] = partial(_halves_long, parts)
    for r, rounding in (("", 0), ("r", 1 << 31)):
        table[f"smmul{r}"] = table[f"smmla{r}"] = partial(_multiply_high, 1, rounding)
        table[f"smmls{r}"] = partial(_multiply_high, -1, rounding)
    return table


ARITHMETIC = _handlers()
