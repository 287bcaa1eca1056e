"""A board without hardware: a pseudo-terminal, and flashers that start an emulator behind it."""

import os
import re
import select
import shutil
import subprocess
import termios
import threading
import tty
from pathlib import Path

from mupq.links import qemu
from mupq.links.flashers import CPUID, IDCODE
from mupq.model.board import Board
from mupq.model.image import Image
from mupq.platforms import PLATFORMS

# It hands its command line to the test, and exits as the test tells it to.
FLASHER = """#!/bin/sh
here=$(dirname "$0")
printf '%s\\t' "$(basename "$0")" "$@" > "$here/line"
echo > "$here/calls"
read -r status message < "$here/verdicts"
echo "$message" >&2
exit "$status"
"""
SERIAL = "066DFF535254887767164432"
IDENTITIES = {
    "m4": {IDCODE: 0x1007_6413, CPUID: 0x410F_C241},
    "m3": {IDCODE: 0x2003_6411, CPUID: 0x412F_C230},
}


class StandInBoard:
    """A test sets the attributes below to make it misbehave."""

    def __init__(self, folder, platform):
        self.platform, self.folder = PLATFORMS[platform], folder / "flashers"
        self.commands = []  # what the flasher was called with, to write
        self.speeds = []  # what the port was set to at that moment
        self.refusals = 0  # how often the flasher fails before it works
        self.words = dict(IDENTITIES[self.platform.chip.core])  # what the probe reads of the chip
        self.use_qemu = False
        self.banner = b""  # sent before the image starts
        self.patch = lambda elf: None  # changes the image before it runs
        self.prepare = lambda board: None  # changes the modelled chip
        self.tamper = lambda data: data  # changes each line from the model
        self._board = self._qemu = None
        self._wire, self._port = os.openpty()
        tty.setraw(self._port)
        os.set_blocking(self._wire, False)
        self.folder.mkdir()
        for name in ("openocd", "st-flash"):
            (self.folder / name).write_text(FLASHER)
            (self.folder / name).chmod(0o755)
        self._calls, self._verdicts = self._fifo("calls"), self._fifo("verdicts")
        self.arguments = ["-p", platform, "--probe", SERIAL, "-u", os.ttyname(self._port)]
        self.path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def close(self):
        self._done.set()
        self._thread.join()
        self._power_off()
        for descriptor in (self._wire, self._port, self._calls, self._verdicts):
            os.close(descriptor)

    def unplug(self):
        """For `tamper` to call."""
        self._power_off()
        with open(os.devnull, "wb") as nothing:
            os.dup2(nothing.fileno(), self._wire)
        self._done.set()
        return b""

    def _fifo(self, name):
        os.mkfifo(self.folder / name)
        return os.open(self.folder / name, os.O_RDWR)

    def _serve(self):
        while not self._done.is_set():
            busy = self._board and not self._board.is_idle
            watched = [self._calls] + [self._wire] * bool(self._board)
            ready = select.select(watched, [], [], 0 if busy else 0.05)[0]
            if self._calls in ready:
                os.read(self._calls, 1)
                self._flash((self.folder / "line").read_text().split("\t")[:-1])
            elif self._board:
                if self._wire in ready:
                    self._board.write(os.read(self._wire, 4096))
                if data := self._board.read():
                    self._send(self.tamper(data))

    def _send(self, data):
        """Like a UART, this drops what nobody reads."""
        while data and select.select([], [self._wire], [], 1)[1]:
            data = data[os.write(self._wire, data) :]

    def _flash(self, command):
        if "read" in command:
            Path(command[-3]).write_bytes(self.words[int(command[-2], 16)].to_bytes(4, "little"))
            os.write(self._verdicts, b"0 read\n")
            return
        identity = f"{self.words[IDCODE] & 0xFFF:03X}:{self.words[CPUID] >> 4 & 0xFFF:03X}"
        if command[0] == "openocd" and identity not in command[-3]:
            os.write(self._verdicts, f"1 wrong chip {identity}\n".encode())
            return
        self.commands.append(command)
        self.speeds.append(termios.tcgetattr(self._port)[4])
        if len(self.commands) <= self.refusals:
            os.write(self._verdicts, b"1 Error: open failed\n")
            return
        self._power_off()
        elf = Path(shutil.copy(self._image_in(command), self.folder))
        self.patch(elf)
        self._send(self.banner)
        if self.use_qemu:
            emulator = qemu.uart_command(self.platform.chip, elf)
            self._qemu = subprocess.Popen(emulator, stdin=self._wire, stdout=self._wire)
        else:
            self._board = Board(elf, self.platform.chip.name)
            self.prepare(self._board)
        os.write(self._verdicts, b"0 ** Verified OK **\n")

    def _image_in(self, command):
        if command[0] == "openocd":
            return Path(re.fullmatch(r"program (.*) verify reset exit", command[-1])[1])
        binary, address = Path(command[-2]), int(command[-1], 16)
        elf = binary.with_suffix(".elf")  # the model loads this, so the two must be the same
        for start, data in Image(elf).segments:
            assert binary.read_bytes()[start - address :].startswith(data)
        return elf

    def _power_off(self):
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
        self._board = self._qemu = None
