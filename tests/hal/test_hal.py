"""The HAL on the chip models, and in QEMU as a second opinion on the core's behaviour."""

import contextlib
import re

import pytest

from mupq import platforms
from mupq.model.board import CYCLES_PER_READ, Board, RngFault
from mupq.model.chips.stm32_system import UNIQUE_ID, UNIQUE_ID_AT
from mupq.model.image import RAM, Image
from tests.support.hal_probe import CHIPS, QEMU_ONLY, STM32, attach, boot, build, in_qemu

each_chip = pytest.mark.parametrize("chip", CHIPS)
each_stm32 = pytest.mark.parametrize("chip", STM32)
each_host = pytest.mark.parametrize("host", ["model", "qemu"])

MHZ = {"f407": (24, 168), "f207": (30, 120), "microbit": (16, 16)}
SPIN_CYCLES = {"f407": 4, "f207": 5, "microbit": 4}
DATA_MARK = 0x600DDA7A
UNMAPPED = 0x7000_0000


def running(host, chip, elf=None):
    return in_qemu(chip, elf) if host == "qemu" else contextlib.nullcontext(boot(chip, elf)[1])


@each_chip
@each_host
def test_start_up_and_emulator_detection(host, chip):
    with running(host, chip) as probe:
        assert probe.ask("d") == DATA_MARK
        assert probe.ask("e") == (host == "qemu")


@each_chip
@pytest.mark.parametrize(
    ("compiler", "flags"), [("gcc", "-O0"), ("gcc", "-Os -flto"), ("clang", "-Os -flto")]
)
def test_other_builds(chip, compiler, flags):
    _, probe = boot(chip, build(chip, compiler, flags))
    assert probe.ask("d") == DATA_MARK
    assert probe.ask("s", 800) == 800
    assert not probe.random(9)[0]
    assert probe.say("o").startswith("FAULT stack overflow")


@each_chip
def test_both_clocks_in_either_order(chip):
    board, probe = boot(chip)
    for fast in (0, 1, 1, 0):
        probe.ask("c", fast)
        assert probe.ask("h") == board.clock_hz == MHZ[chip][fast] * 10**6
        assert not probe.random(4)[0]


@each_stm32
def test_the_benchmark_clock_has_no_wait_states(chip):
    board, probe = boot(chip)
    probe.ask("c", 1)
    probe.ask("c", 0)
    assert board.peripherals["FLASH"].values["ACR"] & 7 == 0


@pytest.mark.parametrize("chip", ["f407", "cw308", "microbit"])
def test_a_dead_crystal_is_reported(chip):
    board = Board(build(chip), chip)
    board.defects.dead_crystal = True
    assert attach(board).line() == "FAULT the clock does not start"
    assert board.read() == b""
    assert board.is_halted


@pytest.mark.parametrize("chip", [*CHIPS, "cw308"])
def test_the_list_has_the_clock_and_baud_rate_that_the_hal_sets(chip):
    board, probe = boot(chip)
    probe.ask("c", 1)
    listed, flash = platforms.CHIPS[chip], board.peripherals.get("FLASH")
    assert listed.fast_hz == board.clock_hz
    assert listed.fast_wait_states == (flash.values["ACR"] & 7 if flash else 0)
    assert listed.text("HAL_BAUD") in ("", str(board.uart.baud))


@pytest.mark.parametrize(
    ("chip", "idcode", "prefetch"),
    [
        ("f407", 0x1000_6413, False),
        ("f407", 0x2000_6411, False),
        ("cw308", 0x2000_6411, False),
        ("f407", 0x1001_6413, True),
        ("f407", 0x1007_6413, True),
        ("f207", 0x2000_6411, True),
    ],
)
def test_prefetch_stays_off_on_revision_a(chip, idcode, prefetch):
    board, probe = boot(chip)
    board.peripherals["DBG"].values["DBGMCU_IDCODE"] = idcode
    probe.ask("c", 1)
    assert bool(board.peripherals["FLASH"].values["ACR"] & 0x100) == prefetch


@each_stm32
@pytest.mark.parametrize("in_mid_interval", [False, True])
def test_a_stopped_counter_is_a_fault_and_never_a_figure(chip, in_mid_interval):
    board, probe = boot(chip)
    board.write(f"w{CYCLES_PER_READ // 3:x} 0\n".encode())
    if in_mid_interval:
        assert board.read() == b""
    board.detach_debugger()
    assert probe.line().startswith("FAULT the cycle counter has stopped")


@each_chip
def test_time_counts_cycles_across_wraps(chip):
    board, probe = boot(chip)
    plain = probe.ask("w", 100_000)
    assert plain - probe.ask("w", 0) == 100_000 * SPIN_CYCLES[chip]
    before = board.cycles
    probe.ask("w", 100_000)
    lead = (board.cycles - before) // 10**6 + 1  # a bound on one exchange, in millions of cycles
    times = []
    for _ in range(3):
        board.wrap_counter_in(lead * 10**6)
        times.append(probe.ask("t"))
        rounds = 2 * lead * 10**6 // SPIN_CYCLES[chip]
        assert probe.ask("w", rounds) == plain + (rounds - 100_000) * SPIN_CYCLES[chip]
        times.append(probe.ask("t"))
    assert [time >> 32 for time in times] == [0, 1, 1, 2, 2, 3]


@each_chip
def test_random_bytes_fill_exactly_the_buffer(chip):
    _, probe = boot(chip)
    draws = [probe.random(size) for size in (0, 1, 3, 4, 5, 32, 32, 63)]
    assert not any(failed for failed, _ in draws)
    data = b"".join(data for _, data in draws)
    assert len(set(data)) > 90
    assert b"\xee\xee" not in data


@pytest.mark.parametrize(
    ("chip", "fault"),
    [
        *(("f407", fault) for fault in RngFault if fault is not RngFault.PASSING_SEED_ERROR),
        ("f207", RngFault.SEED_ERROR),
        ("microbit", RngFault.DEAD),
    ],
)
def test_a_failing_generator_gives_an_error_and_zeros_then_recovers(chip, fault):
    board, probe = boot(chip)
    assert not probe.random(32)[0]
    board.defects.rng = fault
    assert probe.random(32) == (True, bytes(32))
    board.defects.rng = None
    failed, data = probe.random(32)
    assert not failed
    assert len(set(data)) > 16


@each_stm32
def test_a_passing_seed_error_is_cured_by_a_restart(chip):
    board, probe = boot(chip)
    probe.random(4)
    board.defects.rng = RngFault.PASSING_SEED_ERROR
    assert not probe.random(32)[0]
    assert board.defects.rng is None


@each_stm32
def test_qemu_gets_no_fallback_generator(chip):
    with in_qemu(chip) as probe:
        assert probe.random(32) == (True, bytes(32))


@each_chip
def test_input_at_full_speed_arrives_whole(chip):
    data = bytes(range(47, 256)) * 3
    assert boot(chip)[1].ask("l", 0, then=data + b".") == sum(data)


@pytest.mark.parametrize(("chip", "buffer"), [("f407", 1), ("f207", 1), ("microbit", 6)])
def test_an_overrun_is_reported_once_the_buffer_is_full(chip, buffer):
    board, probe = boot(chip)
    byte_rounds = board.uart.byte_cycles // SPIN_CYCLES[chip]
    for late, losses in ((buffer, 0), (buffer + 1, 1)):
        rounds = late * byte_rounds + byte_rounds // 2
        assert probe.ask("l", rounds, then=b"a" * 20 + b".") >> 32 == losses


@each_chip
@each_host
def test_stack_is_measured_exactly(host, chip):
    with running(host, chip) as probe:
        assert [probe.ask("s", size) for size in (3000, 8, 1024)] == [3000, 8, 1024]
        ram = 16 if chip == "microbit" else 112
        assert 1024 * (ram - 1) < probe.ask("z") < 1024 * ram


@each_stm32
@each_host
@pytest.mark.parametrize("beyond", [4, 30_000, 140_000])
def test_the_guard_is_exact_and_wide(host, chip, beyond):
    with running(host, chip) as probe:
        for allowed in (96, 2048, 2080, 7200, 50_016):
            assert probe.ask("g", allowed, allowed) == 0
        assert probe.ask("s", 100_000) == 100_000
        assert probe.say("g", 7200, 7200 + beyond).startswith("FAULT stack overflow")


@each_stm32
def test_the_guard_lets_firmware_read_the_unique_id_but_stops_a_stack_there(chip):
    _, probe = boot(chip)
    for allowed in (2048, 0xFFFF_FFFF):
        probe.ask("G", allowed)
        assert probe.ask("p", UNIQUE_ID_AT).to_bytes(4, "little") == UNIQUE_ID[:4]
    assert probe.say("P", UNIQUE_ID_AT, 0).startswith("FAULT stack overflow")


@each_stm32
@pytest.mark.parametrize("ending", [b"q", b"o0 0\n"], ids=["return", "fault"])
def test_the_guard_is_lifted_for_a_flashers_loader_when_the_run_ends(chip, ending):
    board, probe = boot(chip)
    probe.ask("G", 2048)
    mpu = board.peripherals["SCS"]
    assert mpu.forbids(RAM)
    board.write(ending)
    while not board.is_halted:
        board.read()
    assert not mpu.forbids(RAM)


@pytest.mark.parametrize("chip", QEMU_ONLY)
def test_the_larger_cores_in_qemu(chip):
    with in_qemu(chip) as probe:
        assert (probe.ask("d"), probe.ask("e"), probe.ask("f")) == (DATA_MARK, 1, 0)
        assert probe.random(32) == (True, bytes(32))
        data = bytes(range(47, 256))
        assert probe.ask("l", 0, then=data + b".") == sum(data)
        assert probe.ask("s", 100_000) == 100_000
        assert probe.ask("g", 7200, 7200) == 0
        assert probe.say("g", 7200, 7208).startswith("FAULT stack overflow")
    with in_qemu(chip) as probe:
        assert probe.say("o") == "FAULT stack overflow at pc=unknown"
    with in_qemu(chip) as probe:
        pc = Image(build(chip)).symbols["probe_undefined"]
        assert probe.say("u") == f"FAULT undefined instruction at pc={pc:#010x}"


@each_chip
@each_host
def test_the_end_of_the_stack_is_guarded(host, chip):
    with running(host, chip) as probe:
        assert probe.say("o") == "FAULT stack overflow at pc=unknown"


@each_chip
@each_host
@pytest.mark.parametrize(
    ("command", "argument", "kind", "routine"),
    [
        ("u", 0, "undefined instruction", "probe_undefined"),
        ("m", 0x2000_1001, "unaligned access", "probe_load_multiple"),
        ("m", UNMAPPED, "bus error", "probe_load_multiple"),
        ("j", 0x100, "bad jump", None),
    ],
)
def test_a_fault_is_reported_with_its_kind_and_pc(host, chip, command, argument, kind, routine):
    if (host, chip, kind) == ("qemu", "f207", "bus error"):
        pytest.skip("QEMU's F205 ignores unmapped accesses")
    pc = Image(build(chip)).symbols[routine] if routine else argument
    kind = "hard fault" if chip == "microbit" else kind
    with running(host, chip) as probe:
        assert probe.say(command, argument) == f"FAULT {kind} at pc={pc:#010x}"


def test_a_fault_report_starts_its_own_line():
    board, probe = boot("f407")
    assert probe.say("u", 4) == "half"
    assert re.fullmatch(r"FAULT undefined instruction at pc=0x0800\w{4}", probe.line())
    assert board.read() == b""
    assert board.is_halted


def test_unaligned_trapping_can_be_switched_on():
    _, probe = boot("f407")
    probe.ask("p", 0x2000_1001)
    probe.ask("P", 0xE000_ED14, 0x208)
    assert probe.say("p", 0x2000_1001).startswith("FAULT unaligned access")
