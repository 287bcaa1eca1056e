"""The decoder and the symbol reader, on what the assembler makes of known text."""

import pytest

from mupq import elf
from mupq.library import run_tool
from mupq.model import thumb
from mupq.model.thumb import PC, S0, SP, Operand
from tests.support.disassembly import routines

# base, offset, size, writes, registers, and the base's step
ACCESSES = {
    "ldr r0, [r1], #-4": (1, 0, 4, False, (0,), -4),
    "strh r0, [r1, #-6]!": (1, -6, 2, True, (0,), -6),
    "ldrsb r0, [r1, r2]": (1, 0, 1, False, (0,), 0),
    "ldrd r2, r5, [pc, #-8]": (PC, -8, 8, False, (2, 5), 0),
    "vstr d1, [sp, #8]": (SP, 8, 8, True, (S0 + 2, S0 + 3), 0),
    "ldm r0, {r0, r1}": (0, 0, 8, False, (0, 1), 0),
    "stmdb r0!, {r1, r2, r9}": (0, -12, 12, True, (1, 2, 9), -12),
    "vpop {d8}": (SP, 0, 8, False, (S0 + 16, S0 + 17), 8),
    "strex r0, r2, [r1, #8]": (1, 8, 4, True, (2,), 0),
    "tbh [pc, r1, lsl #1]": (PC, 0, 2, False, (), 0),
}
# name, whether it sets the flags, and the last operand
OPERATIONS = {
    "adc r0, r1, r2": ("adc", False, Operand(2, words=1)),
    "adcs r0, r8, r2, asr #32": ("adc", True, Operand(2, 0, "asr", 32, 1)),
    "mls r0, r1, r2, r3": ("mls", False, Operand(3, words=1)),
    "cmp r0, #1": ("cmp", True, Operand(immediate=1)),
    "mov r0, #0xff000000": ("mov", False, Operand(immediate=0xFF00_0000)),
}
LINES = [*ACCESSES, *OPERATIONS, "bls .-10", "ite lt; movlt r0, r1; movge r0, r2"]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("thumb")
    code = (f".type f{n}, %function; f{n}: {line}" for n, line in enumerate(LINES))
    calls = ".global g; .type g, %function; g: bl elsewhere; .word 0xfb80fb80; bx lr"
    texts = {"code": "\n".join([*code, calls]), "data": ".bss; counter: .space 4; .comm shared, 4"}
    for name, text in texts.items():
        (folder / f"{name}.s").write_text(f".syntax unified; .thumb\n{text}\n")
        flags = ["-mcpu=cortex-m4", "-mfpu=fpv4-sp-d16", "-o", folder / f"{name}.o"]
        run_tool(["arm-none-eabi-as", *flags, folder / f"{name}.s"])
    run_tool(["arm-none-eabi-ar", "rc", folder / "lib.a", *folder.glob("*.o")])
    return folder / "lib.a"


@pytest.fixture(scope="module")
def decoded(archive):
    found = routines(archive)
    return {line: found[f"f{n}"].instructions[0] for n, line in enumerate(LINES)}


@pytest.mark.parametrize("line", ACCESSES)
def test_what_an_instruction_touches(decoded, line):
    one = decoded[line].access
    assert (one.base, one.offset, one.size, one.writes, one.registers, one.step) == ACCESSES[line]


@pytest.mark.parametrize("line", OPERATIONS)
def test_names_flags_and_operands(decoded, line):
    one = decoded[line]
    assert (one.name, one.sets_flags, one.operands[-1]) == OPERATIONS[line]


def test_what_depends_on_the_address_is_relative(decoded):
    branch, literal, table = (decoded[LINES[n]] for n in (-2, 3, 9))
    assert (branch.name, branch.condition, branch.target) == ("b", "ls", -10)
    assert (literal.access.at(0x102).offset, table.access.at(0x102).offset) == (0xFC, 0x106)


def test_a_block_has_a_condition_for_each_instruction(decoded):
    assert decoded[LINES[-1]].guards == ("lt", "ge")


@pytest.mark.parametrize("code", [b"", b"\xff\xff\xff\xff", b"\x00\xf0"])
def test_what_is_no_instruction_is_undefined(code):
    assert thumb.first(code).name == thumb.UNDEFINED


def test_literals_are_not_read_as_code_and_calls_are_named(archive):
    routine = routines(archive)["g"]
    assert [one.name for one in routine.instructions] == ["bl", "bx"]
    assert "elsewhere" in routine.uses


def test_the_symbols_of_an_archive(archive):
    symbols = {one.name: one for one in elf.symbols(archive, lambda member: member == "code")}
    assert [name for name, one in symbols.items() if one.is_function and one.is_global] == ["g"]
    assert not symbols["elsewhere"].is_defined
    assert "counter" not in symbols
    assert {"counter", "shared"} <= set(elf.variables(archive))
    assert "g" not in elf.variables(archive)
