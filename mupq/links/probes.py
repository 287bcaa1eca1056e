"""Finds the ST-LINKs that are plugged in, so that no flasher picks one of several by chance."""

import contextlib
import re
from pathlib import Path

from mupq.errors import Unreachable, WrongCall

ST_VENDOR = 0x0483
USB_DEVICES = Path("/sys/bus/usb/devices")  # Linux's; elsewhere no probe is seen
ST_LINKS = {0x3744, 0x3748, 0x374A, 0x374B, 0x374D, 0x374E, 0x374F, 0x3752, 0x3753, 0x3754, 0x3757}
RAW_SERIAL_BYTES = 12


def serial_number(text: str) -> str:
    """What the user typed, as the flashers spell it."""
    if not re.fullmatch(r"[0-9A-Fa-f]{8,64}", text.strip()):
        raise WrongCall(f"--probe needs an ST-LINK's serial number in hexadecimal, not {text!r}")
    return text.strip().upper()


def attached() -> list[str]:
    """The serial number of each."""
    found = []
    for device in sorted(USB_DEVICES.glob("*")):
        with contextlib.suppress(OSError):  # an interface, or a device that has just left
            vendor, product = (int((device / n).read_text(), 16) for n in ("idVendor", "idProduct"))
            if vendor == ST_VENDOR and product in ST_LINKS:
                found.append(_spelt((device / "serial").read_bytes().removesuffix(b"\n").decode()))
    return found


def _spelt(serial: str) -> str:
    """An older ST-LINK/V2 gives twelve raw bytes, which the flashers show in hexadecimal."""
    if len(serial) == RAW_SERIAL_BYTES:
        return "".join(f"{ord(character):02X}" for character in serial)
    return serial


def require_a_choice(probe: str | None) -> None:
    if probe is None and len(found := attached()) > 1:
        listed = ", ".join(map(ascii, found))
        raise Unreachable(f"several ST-LINKs are plugged in ({listed}): choose with --probe")
