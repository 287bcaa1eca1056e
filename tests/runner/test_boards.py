"""The board path, whole: the real runner and pyserial, against a stand-in board."""

import errno
import json
import os
import re
import signal
import termios
import threading

import pytest
from elftools.elf.elffile import ELFFile

from mupq.errors import Unreachable
from mupq.links import flashers, ports
from mupq.model.board import RngFault
from mupq.protocol import START
from tests.support.runner import QUICK, SPEED_ONLY, finish, request, run, sample, saved, start
from tests.support.stand_in_board import SERIAL, StandInBoard

DISCOVERY, NUCLEO = BOARDS = "stm32f4discovery", "nucleo-f207zg"


@pytest.fixture
def board(request, tmp_path):
    board = StandInBoard(tmp_path, getattr(request, "param", DISCOVERY))
    yield board
    board.close()


def begin(board, *flags):
    """benchmarks.py on the board, with results beside it."""
    store = ["--results", board.folder / "results"]
    return start("benchmarks.py", *board.arguments, *QUICK, *store, *flags, PATH=board.path)


def benchmark(board, *flags, status=0):
    return finish(begin(board, *SPEED_ONLY, *flags), status)


def stored(board):
    files = sorted(board.folder.glob("results/**/*.json"))
    return [json.loads(file.read_text())["results"][0] for file in files]


def check_file(board, path, *flags, status=0):
    arguments = [*board.arguments, *QUICK, "--kat-file", path, *flags]
    return run("test.py", *arguments, status=status, PATH=board.path)


def at(marker, action):
    """A `tamper` that passes the lines with this marker through `action`."""
    return lambda data: action(data) if marker in data else data


@pytest.mark.parametrize(
    ("board", "flasher", "clock", "hertz", "baud"),
    [
        (DISCOVERY, "openocd", "benchmark", 24_000_000, termios.B38400),
        (DISCOVERY, "st-flash", "fast", 168_000_000, termios.B38400),
        ("cw308-stm32f4", "openocd", "benchmark", 7_372_800, termios.B230400),
        (NUCLEO, "st-flash", "benchmark", 30_000_000, termios.B9600),
        (NUCLEO, "openocd", "fast", 120_000_000, termios.B9600),
    ],
    indirect=["board"],
)
def test_flash_and_benchmark(board, flasher, clock, hertz, baud):
    assert "measured on a board" in benchmark(board, "--flasher", flasher, "--clock", clock)
    (result,) = stored(board)
    assert (result["platform"], result["clock_hz"]) == (board.platform.name, hertz)
    assert result["figures"]["keypair"]["cycles"][0] > 100_000
    assert ([command[0] for command in board.commands], board.speeds) == ([flasher], [baud])
    assert SERIAL in " ".join(board.commands[0])


@pytest.mark.parametrize("board", BOARDS, indirect=True)
def test_known_answers_lose_no_byte_to_the_one_byte_buffer(board, tmp_path):
    """The model takes the host's bytes at the baud rate, and overruns as the chip would."""
    assert "2 known answers" in check_file(board, saved(tmp_path, sample()))


def test_a_host_that_does_not_wait_would_lose_bytes(board, tmp_path):
    def send_early(chip):
        board.tamper = at(b"image:", lambda data: chip.write(b"!Q" * 400) or data)

    board.prepare = send_early
    assert "FAIL" in check_file(board, saved(tmp_path, sample()), "--timeout", 6, status=1)


def test_crlf_a_banner_and_the_old_image_do_no_harm(board):
    board.banner = START + b"\nkeypair cycles:\n1\n#\n\xff\x00boot loader # 2\r\n\xfe"
    board.tamper = lambda data: data.replace(b"\n", b"\r\n")
    benchmark(board)
    assert stored(board)[0]["figures"]["keypair"]["cycles"][0] > 100_000


MISHAPS = {
    "silent": (lambda data: b"", "the device is silent"),
    "wrong baud rate": (lambda data: b"\xe0\x1c" * len(data), "but no start line"),
    "noise": (at(b"decaps cycles", lambda data: b"\xff" + data), "noise on the serial line"),
    "a lost line": (at(b"decaps cycles", lambda data: b""), "changed or lost"),
    "a changed digit": (lambda data: re.sub(rb"^(\d{7})$", rb"\g<1>0", data), "changed or lost"),
    "an early end mark": (at(b"decaps cycles", lambda data: b"#\n"), "'#' in place of"),
    "an error with #": (at(b"OK KEYS", lambda data: b"ERROR #7\n"), "reports ERROR #7"),
    "endless output": (at(b"+", lambda data: data * 1000), "more than the 200 lines"),
    "another image": (at(b"_speed", lambda data: b"blinky\n"), "the device runs blinky"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_bad_line_gives_a_message_and_no_figure(board, mishap):
    board.tamper, message = MISHAPS[mishap]
    waits = mishap in ("silent", "wrong baud rate")
    assert message in benchmark(board, *["--timeout", 2] * waits, status=1)
    assert not stored(board)


def test_death_in_mid_run_keeps_the_entries_before_it(board, tmp_path):
    def die_at_the_second_entry(data):
        sent.append(data)
        return data if sent.count(b"?next\n") < 2 else b""

    sent, board.tamper = [], die_at_the_second_entry
    output = check_file(board, saved(tmp_path, request(), "a.req"), "--timeout", 6, status=1)
    assert "entry 1: the device stops in mid-run" in output
    assert [path.read_text() for path in tmp_path.glob("*.rsp")] == [sample(count=1)]
    assert not (tmp_path / "a_lightsaber.rsp").exists()


@pytest.mark.parametrize("after", [b"?rand", b"ct 736\n"])
def test_a_reset_is_noticed_inside_a_line_or_a_block(board, tmp_path, after):
    board.tamper = at(after, lambda data: after + START + b"\nimage:\n")
    output = check_file(board, saved(tmp_path, sample()), status=1)
    assert "the device resets in mid-run" in output


def test_unplugging_keeps_earlier_results(board):
    board.tamper = at(b"stack usage", lambda data: board.unplug())
    output = finish(begin(board, "--nohashing", "--nosize"), 1)
    assert "was it unplugged?" in output
    assert "Speed Evaluation" in output
    assert [result["kind"] for result in stored(board)] == ["speed"]


def test_ctrl_c_keeps_earlier_results(board):
    reached = threading.Event()
    board.tamper = lambda data: b"" if reached.is_set() else data
    board.patch = lambda elf: reached.set() if elf.stem.endswith("stack") else None
    process = begin(board, "--json", board.folder / "all.json")
    assert reached.wait(300)
    process.send_signal(signal.SIGINT)
    assert "interrupted" in finish(process, 130)
    assert json.loads((board.folder / "all.json").read_text())["results"] == stored(board)
    assert [result["kind"] for result in stored(board)] == ["speed"]


@pytest.mark.parametrize("ending", ["Ctrl-C", "unplugged"])
def test_a_long_run_that_breaks_keeps_its_finished_iterations(board, ending):
    def stop_in_the_third(data):
        """Blank lines, more than the line can buffer, show that the runner has read all before."""
        if len(marks) == 3:
            reached.set()
            return b""
        marks.extend([data] * (b"encaps cycles" in data))
        return data + b"\n" * 100_000 * (len(marks) == 3)

    marks, reached, board.tamper = [], threading.Event(), stop_in_the_third
    process = begin(board, *SPEED_ONLY, "-i", 1000)
    assert reached.wait(300)
    if ending == "Ctrl-C":
        process.send_signal(signal.SIGINT)
    else:
        board.tamper = lambda data: board.unplug()
    output = finish(process, 130 if ending == "Ctrl-C" else 1)
    assert "The first 2 of 1000 iterations are stored" in output
    (result,) = stored(board)
    assert {len(metrics["cycles"]) for metrics in result["figures"].values()} == {2}


def test_a_hard_fault_is_reported_with_its_address(board):
    def plant_undefined_instruction(elf):
        with elf.open("r+b") as file:
            image = ELFFile(file)
            (symbol,) = image.get_section_by_name(".symtab").get_symbol_by_name("lightsaber_decaps")
            planted.append(symbol["st_value"] & ~1)
            file.seek(next(image.address_offsets(planted[0])))
            file.write(b"\x00\xde")

    planted, board.patch = [], plant_undefined_instruction
    output = benchmark(board, status=1)
    assert re.search(rf"the device reports FAULT .* at pc=0x0*{planted[0]:x}", output)


def test_a_debugger_that_detaches_leaves_no_figure(board):
    def detach_later(chip):
        board.tamper = at(b"keypair cycles", lambda data: chip.detach_debugger() or data)

    board.prepare = detach_later
    assert "the cycle counter has stopped" in benchmark(board, status=1)
    assert not stored(board)


def test_a_stack_overflow_is_reported(board):
    assert "FAULT stack overflow" in benchmark(board, "--stack-limit", 1024, status=1)


@pytest.mark.parametrize("fault", [RngFault.DEAD, RngFault.STUCK])
def test_a_broken_generator_is_never_replaced(board, fault):
    board.prepare = lambda chip: setattr(chip.defects, "rng", fault)
    output = run("test.py", *board.arguments, *QUICK, status=1, PATH=board.path)
    assert "random generator fails" in output


def test_a_generator_that_breaks_in_mid_run_is_reported(board):
    def break_later(chip):
        fail = lambda data: setattr(chip.defects, "rng", RngFault.SEED_ERROR) or data  # noqa: E731
        board.tamper = at(b"keypair cycles", fail)

    board.prepare = break_later
    assert "encaps finds that the random generator fails" in benchmark(board, status=1)


def test_a_chip_that_looks_like_qemu_gets_no_other_generator_and_gives_no_cycles(board):
    board.use_qemu = True
    output = finish(begin(board, "--nohashing", "--nosize"), 1)
    assert "no cycle counter" in output
    assert "nothing may replace it" in output
    assert not stored(board)


def test_no_probe_shows_the_flashers_message_after_bounded_retries(board):
    board.refusals = 1000
    assert "Error: open failed" in finish(begin(board), 1)
    assert len(board.commands) == flashers.ATTEMPTS


def test_a_flasher_that_fails_once_is_tried_again(board):
    board.refusals = 1
    benchmark(board)
    assert len(board.commands) == 2


def test_a_flasher_that_hangs_is_stopped(monkeypatch, tmp_path):
    saved(tmp_path, "#!/bin/sh\nexec sleep 1000\n", "openocd").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with pytest.raises(Unreachable, match="stopped after"):
        flashers.flash(["openocd"], 0.1, lambda: None)


def test_a_missing_flasher_names_its_package(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unreachable, match="install the package stlink-tools"):
        flashers.flash(["st-flash"], 10, lambda: None)


def test_no_port_is_reported_before_flashing(board):
    assert "no such port" in benchmark(board, "-u", board.folder / "ttyUSB9", status=1)
    assert not board.commands


def test_a_port_in_use_or_without_permission_or_no_port_at_all(board, monkeypatch):
    name = board.arguments[-1]
    with ports.open_port(name, 9600, 1), pytest.raises(Unreachable, match="another program"):
        ports.open_port(name, 9600, 1)
    with pytest.raises(Unreachable, match="no serial port"):
        ports.open_port(str(board.folder / "openocd"), 9600, 1)

    def refuse(*arguments):  # file modes would not stop root
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises(Unreachable, match=r"permission denied.*sudo usermod -aG \w+"):
        ports.open_port(name, 9600, 1)
