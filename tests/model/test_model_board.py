"""The chip models fail a run where a real chip would go wrong in silence."""

import signal

import pytest

from mupq.model.board import CYCLES_PER_READ, Board, Fault
from tests.support.hal_probe import CHIPS, attach, boot, build

pytestmark = pytest.mark.filterwarnings("error")  # as for a traceback printed by a callback

RCC_CR, PLLCFGR, CFGR, AHB1ENR, AHB2ENR, APB1ENR = (
    0x4002_3800 + offset for offset in (0, 4, 8, 0x30, 0x34, 0x40)
)
FLASH_ACR, PWR_CR, CPACR, DEMCR = 0x4002_3C00, 0x4000_7000, 0xE000_ED88, 0xE000_EDFC
GPIOA, GPIOD, USART2, RNG = 0x4002_0000, 0x4002_0C00, 0x4000_4400, 0x5006_0800
APB2ENR, SYSCFG, DWT_CTRL = 0x4002_3844, 0x4001_3800, 0xE000_1000
NRF_UART, NRF_PIN_CNF = 0x4000_2000, 0x5000_0700
HSI, HSE, BYPASS, PLL = 1, 1 << 16, 1 << 18, 1 << 24
FAST = ("c", 1)


def poke(address, value):
    return "P", address, value


def run(chip, steps):
    _, probe = boot(chip)
    for step in steps:
        probe.say(*step)
    probe.say("h")


@pytest.mark.parametrize(
    ("chip", "steps", "complaint"),
    [
        ("f407", [poke(APB1ENR, 0)], "USART2: used while its clock is off"),
        ("f407", [poke(AHB2ENR, 0), ("r", 4)], "RNG: used while its clock is off"),
        ("f407", [poke(AHB1ENR, 0), ("p", GPIOA)], "GPIOA: used while its clock is off"),
        ("f407", [poke(DEMCR, 0), poke(DWT_CTRL, 1)], "DWT: written while TRCENA is clear"),
        ("f407", [poke(SYSCFG, 3)], "SYSCFG: used while its clock is off"),
        ("cw308", [poke(APB2ENR, 0)], "USART1: used while its clock is off"),
        ("cw308", [poke(GPIOA + 0x24, 0x700)], "TX pin PA9 is not on alternate function 7"),
        ("f207", [("D", 0x2001_0000)], "erratum 602117, in probe_load_pair"),
        ("f407", [poke(GPIOA + 0x20, 0x7100)], "TX pin PA2 is not on alternate function 7"),
        ("f407", [poke(GPIOA + 0x20, 0x0700)], "RX pin PA3 is not on alternate function 7"),
        ("f207", [poke(GPIOD, 0x9_0000)], "TX pin PD8 is not on alternate function 7"),
        ("f407", [poke(USART2 + 8, 325)], "runs at 36923 baud, and the host at 38400"),
        ("f407", [poke(CFGR, 2)], "runs at 76677 baud"),
        ("f407", [poke(USART2 + 12, 0x240C)], "not 8N1"),
        ("f407", [poke(USART2 + 12, 0x2004)], "transmitter is off"),
        ("f407", [("T", USART2 + 4, 0x41)], "before TXE"),
        ("f407", [FAST, poke(FLASH_ACR, 4)], "168 MHz needs 5 wait states, not 4"),
        ("f207", [FAST, poke(FLASH_ACR, 2)], "120 MHz needs 3 wait states, not 2"),
        ("f207", [poke(CFGR, 0x9402)], "120 MHz needs 3 wait states, not 0"),
        ("f407", [FAST, poke(CFGR, 0x9002)], "APB1 is 84 MHz"),
        ("f407", [FAST, poke(CFGR, 0x1402)], "APB2 is 168 MHz"),
        ("f407", [poke(APB1ENR, 0x1002_0000), poke(PWR_CR, 0), FAST], "regulator voltage"),
        ("f407", [poke(PLLCFGR, 0)], "written while the PLL is on"),
        ("f407", [poke(RCC_CR, HSI | HSE)], "PLL is switched off while in use"),
        ("f407", [poke(RCC_CR, HSI | PLL)], "HSE is switched off while in use"),
        ("f207", [poke(RCC_CR, HSI | HSE | PLL)], "HSEBYP changes while HSE is on"),
        ("f407", [("p", RNG + 8)], "RNG: DR is read while it holds no valid word"),
        ("f407", [poke(CPACR, 0), ("f",)], "FPU is used while it is off, in probe_use_fpu"),
        ("f407", [("p", 0x4001_1000)], "no register at 0x40011000"),
        ("f407", [("p", RCC_CR + 0x80)], "RCC: the model has no register at 0x40023880"),
        ("microbit", [poke(NRF_UART + 0x50C, 3)], "TX pin is not P0.24"),
        ("microbit", [poke(NRF_PIN_CNF + 4 * 24, 0)], "TX pin is not an output"),
        ("microbit", [poke(NRF_PIN_CNF + 4 * 25, 2)], "RX pin is not an input"),
        ("microbit", [poke(NRF_UART + 0x524, 0x275000)], "runs at 9598 baud"),
        ("microbit", [("T", NRF_UART + 0x51C, 0x41)], "before TXDRDY"),
        ("microbit", [("p", 0x4000_D508)], "no new byte"),
    ],
)
def test_a_wrong_set_up_fails(chip, steps, complaint):
    with pytest.raises(Fault, match=complaint):
        run(chip, steps)


def pll(m, n, p, q):
    return 1 << 22 | m | n << 6 | (p // 2 - 1) << 16 | q << 24


def on_hse(chip):
    """A board that runs from the 8 MHz source, with its baud rate kept, and its PLL off."""
    board, probe = boot(chip)
    rcc = board.peripherals["RCC"]
    rcc.write_cfgr(rcc.values["CFGR"] & ~3 | 1)
    board.uart.values["BRR"] = round(rcc.bus_hz(1) / board.uart.baud)
    running = HSI | HSE | BYPASS * (chip == "f207")
    probe.ask(*poke(RCC_CR, running))
    return probe, running


@pytest.mark.parametrize(
    ("chip", "factors", "complaint"),
    [
        ("f407", (2, 84, 2, 7), "input is 4 MHz"),
        ("f407", (16, 400, 2, 7), "input is 0.5 MHz"),
        ("f407", (8, 440, 4, 10), "VCO is 440 MHz"),
        ("f207", (8, 144, 2, 3), "VCO is 144 MHz"),
        ("f407", (8, 360, 2, 8), "output is 180 MHz"),
        ("f207", (8, 336, 2, 7), "output is 168 MHz"),
        ("f407", (8, 336, 2, 6), "48 MHz output is 56 MHz"),
    ],
)
def test_a_pll_out_of_range_fails(chip, factors, complaint):
    probe, running = on_hse(chip)
    probe.ask(*poke(PLLCFGR, pll(*factors)))
    with pytest.raises(Fault, match=complaint):
        probe.ask(*poke(RCC_CR, running | PLL))


@pytest.mark.parametrize(
    ("start", "first", "second"),
    [
        pytest.param(1, 0x91, 0x92, id="the PLL straight after its divider"),
        pytest.param(1, 0x92, 0x92, id="both in one write"),
        pytest.param(0x92, 0x91, 0x01, id="the divider straight after leaving the PLL"),
    ],
)
def test_a_clock_switch_must_wait_for_the_change_before_it(start, first, second):
    """The Nucleo's PLL gives 120 MHz, which flash without wait states bears only divided by 4."""
    board, probe = boot("f207")
    rcc = board.peripherals["RCC"]
    rcc.values["CFGR"] = start | (start & 3) << 2
    with pytest.raises(Fault, match="APB1 is 120 MHz"):
        probe.say("S", first, second)


def test_revision_a_refuses_prefetch():
    board, probe = boot("f407")
    board.defects.revision_a = True
    with pytest.raises(Fault, match="revision A"):
        probe.say(*poke(FLASH_ACR, 0x100))


def test_a_source_must_be_ready():
    probe, _ = on_hse("f407")
    with pytest.raises(Fault, match="not ready"):
        probe.ask(*poke(CFGR, 2))


def test_the_generator_needs_the_pll():
    probe, _ = on_hse("f407")
    assert probe.random(8) == (True, bytes(8))


@pytest.mark.parametrize(("chip", "bypass"), [("f407", BYPASS), ("f207", 0)])
def test_the_wrong_kind_of_clock_source_fails(chip, bypass):
    with pytest.raises(Fault, match="needs HSEBYP"):
        Board(build(chip), chip).peripherals["RCC"].write_cr(HSI | HSE | bypass)


def test_an_image_for_another_chip_is_refused():
    with pytest.raises(Fault, match="does not fit the flash of the microbit"):
        Board(build("f407"), "microbit")


def test_a_fault_ends_the_run():
    board, probe = boot("f407")
    with pytest.raises(Fault, match="clock is off"):
        probe.say(*poke(APB1ENR, 0))
    with pytest.raises(Fault, match="clock is off"):
        board.read()


def test_a_register_access_in_an_it_block_leaves_later_code_alone():
    assert boot("f407")[1].ask("i", RCC_CR) == 4


@pytest.mark.parametrize(("chip", "baud"), [("f407", 38400), ("f207", 9600), ("microbit", 115200)])
def test_bytes_take_their_time_on_the_line(chip, baud):
    board, probe = boot(chip)
    start = board.cycles
    probe.ask("l", 0, then=b"a" * 1000 + b".")
    assert (board.cycles - start) / board.clock_hz * baud / 10 == pytest.approx(1023, abs=3)


@pytest.mark.parametrize("chip", CHIPS)
def test_read_returns_when_waiting_busy_or_done(chip):
    board, probe = boot(chip)
    assert (board.read(), board.is_idle, board.is_halted) == (b"", True, False)
    start = board.cycles
    board.write(f"w{CYCLES_PER_READ // 3:x} 0\n".encode())
    assert (board.read(), board.is_idle) == (b"", False)
    assert board.cycles - start == pytest.approx(CYCLES_PER_READ, abs=10)
    spun = int(probe.line(), 16)
    assert board.profile()["probe_spin"] == pytest.approx(spun, abs=100)
    assert board.profile().total() == board.cycles
    board.write(b"q")
    assert (board.read(), board.is_halted) == (b"", True)


def test_input_before_the_uart_starts_is_lost():
    board = Board(build("f407"), "f407")
    board.write(b"q")
    probe = attach(board)
    assert probe.line() == "ready"
    assert probe.ask("e") == 0


def test_the_seed_fixes_the_random_words():
    def draw(seed):
        probe = attach(Board(build("f407"), "f407", seed))
        probe.line()
        return probe.random(16)

    assert draw(1) == draw(1) != draw(2)


def test_ctrl_c_inside_a_callback_reaches_the_caller():
    board, probe = boot("f407")
    board.uart.accept = lambda byte: signal.raise_signal(signal.SIGINT)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            probe.say("h")
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, handler)
