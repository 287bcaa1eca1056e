"""What the core waits for its flash and for code in RAM: the rules of docs/measure/models.md."""

import subprocess

import pytest

from mupq.model.image import RAM
from mupq.model.machine import FLASH, Flash, Machine
from tests.support.hal_probe import boot, build

FIVE = Flash(5)
REMAPPED = 0x1000
FLASH_ACR = 0x4002_3C00


@pytest.fixture
def loop(tmp_path):
    """The cycles of one more turn of a loop round `body`, once it has run before."""

    def turn(body, flash, at=FLASH, core="m4"):
        text = ".syntax unified\n.thumb\n.global f\n.type f, %function\n"
        text += f"f:\n{body}\nsubs.w r0, #1\nbne.w f\nbx lr\n"
        text += ".section .rodata\n.balign 16\n.global table\ntable: .space 256\n"
        command = ["arm-none-eabi-gcc", f"-mcpu=cortex-{core}", "-nostdlib", "-xassembler", "-"]
        command += [f"-Wl,-Ttext={at:#x},--section-start=.rodata={FLASH + 0x10000:#x},-e,f"]
        subprocess.run([*command, "-o", tmp_path / "f.elf"], input=text, text=True, check=True)
        machine = Machine(tmp_path / "f.elf", core, flash)
        arguments = machine.symbols["table"], machine.put(bytes(8))
        two, three, again = (machine.call("f", turns, *arguments).cycles for turns in (2, 3, 2))
        assert again == two, "every call starts cold"
        return three - two

    return turn


def lines(count, instruction="add.w r3, r3, #1", size=4):
    """That many lines of flash, but for the room that the loop's own end takes."""
    return f".rept {(16 * count - 8) // size}\n{instruction}\n.endr"


def test_a_loop_that_fits_the_cache_does_not_wait(loop):
    assert loop(lines(64), FIVE) == loop(lines(64), Flash()) == 4 * 64 + 2


@pytest.mark.parametrize(
    ("flash", "body", "a_line"),
    [
        (FIVE, {}, 6),
        (Flash(7), {}, 8),
        (Flash(3), {}, 4),  # The prefetch keeps up,
        (FIVE, {"instruction": "adds r3, #1", "size": 2}, 8),  # as it does with dense code.
        (Flash(5, prefetch=False), {}, 9),
    ],
)
def test_a_longer_loop_pays_for_each_line(loop, flash, body, a_line):
    assert loop(lines(200, **body), flash) - loop(lines(100, **body), flash) == 100 * a_line


def test_one_line_too_many_or_no_cache_loses_the_whole_loop(loop):
    assert loop(lines(65), FIVE) >= 6 * 64
    assert loop(lines(32), Flash(5, code_cache=False)) >= 6 * 31


def test_constants_wait_when_they_outgrow_their_cache(loop):
    def extra(count, flash):
        body = "\n".join(
            f"ldr.w r3, [r1, #{16 * line}]\nnop.w; nop.w; nop.w" for line in range(count)
        )
        return loop(body, flash) - loop(body, Flash())

    assert extra(8, Flash(5, prefetch=False)) == 0
    assert extra(9, Flash(5, prefetch=False)) == 9 * 5
    assert extra(8, Flash(5, prefetch=False, data_cache=False)) == 8 * 5


@pytest.mark.parametrize(
    ("at", "instruction", "a_line"),
    [
        (REMAPPED, "add.w r3, r3, #1", 4),
        (REMAPPED, "str.w r3, [r2]", 4),
        (RAM, "add.w r3, r3, #1", 8),
        (RAM, "str.w r3, [r2]", 12),
    ],
)
@pytest.mark.parametrize("flash", [Flash(), FIVE])
def test_code_in_ram_waits_only_on_the_system_bus(loop, flash, at, instruction, a_line):
    longer, shorter = (loop(lines(count, instruction), flash, at) for count in (200, 100))
    assert longer - shorter == 100 * a_line


def test_settings_that_no_chip_has_are_refused():
    with pytest.raises(ValueError, match="0 to 7"):
        Flash(8)
    with pytest.raises(ValueError, match="Cortex-M3 and M4 alone"):
        Machine(build("microbit"), "m0", FIVE)


def test_a_board_follows_the_bits_that_its_firmware_sets():
    _, probe = boot("f407")

    def turn(acr):
        probe.ask("P", FLASH_ACR, acr)
        return round((probe.ask("L", 200) - probe.ask("L", 100)) / 100)

    no_wait, cached, prefetched, bare = map(turn, (0x700, 0x705, 0x505, 0x405))
    assert no_wait == cached < prefetched < bare
