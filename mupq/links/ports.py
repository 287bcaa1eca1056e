"""Finds and opens a board's serial port."""

import errno
import termios
from pathlib import Path

import serial
from serial.tools import list_ports

from mupq.errors import Unreachable
from mupq.links.probes import ST_VENDOR
from mupq.platforms import Wiring


def find(wiring: Wiring, probe: str | None = None) -> str:
    """The one USB port that fits: the ST-LINK's own if the UART goes there, else an adapter."""
    usb = [port for port in list_ports.comports() if port.vid is not None]
    if probe and wiring.uart_by_stlink:
        usb = [port for port in usb if (port.serial_number or "").upper() == probe]
    fitting = sorted(p.device for p in usb if (p.vid == ST_VENDOR) == wiring.uart_by_stlink)
    if len(fitting) == 1:
        return str(fitting[0])
    if fitting:
        raise Unreachable(f"several serial ports fit ({', '.join(fitting)}): choose with --uart")
    whose = f" the ST-LINK {probe}" if probe and wiring.uart_by_stlink else ""
    raise Unreachable(f"no serial port fits{whose}: {wiring.advice}, or name the port with --uart")


def open_port(name: str, baud: int, timeout: float) -> serial.Serial:
    try:
        return serial.Serial(name, baud, timeout=0, write_timeout=timeout, exclusive=True)
    except serial.SerialException as error:
        raise Unreachable(f"cannot open {name}: {_cause(name, error)}") from error
    except (OSError, termios.error, ValueError) as error:  # pyserial passes these on as they come
        raise Unreachable(
            f"cannot open {name}: its adapter refuses {baud} baud or the control lines ({error}). "
            "Plug it in again, or try another"
        ) from error


def _cause(name: str, error: serial.SerialException) -> str:
    if error.errno == errno.EACCES:
        return f"permission denied. Run `sudo usermod -aG {_group(name)} $USER`, then log in again"
    if error.errno == errno.ENOENT:
        return "no such port. Plug the board in, or leave out --uart to search for it"
    if error.errno in (errno.EBUSY, errno.EAGAIN):
        return "another program has it open. Close that terminal, or wait for that run"
    return f"it is no serial port ({error})"


def _group(name: str) -> str:
    try:
        group = Path(name).group()
    except (OSError, KeyError):
        group = "root"
    return "dialout" if group == "root" else group
