#!/usr/bin/env python3
"""The gateway of gateway.c in Python: `gateway.py connect KEY.pub PORT`.

It needs this project's package (`pip install .`) and pyserial. exchange.h describes the wire.
"""

import argparse
import hmac
import sys
from pathlib import Path

import serial
from saber_kem import SaberError, saber

HELLO, READY, REQUEST, ACCEPTED, REFUSED = b"H", b"R", b"C", b"A", b"X"
PROOF_BYTES = 16
HELLO_TRIES, HELLO_SECONDS, REPLY_SECONDS = 60, 0.5, 30


class DeviceError(Exception):
    pass


def agree(port: serial.Serial, public_key: bytes) -> bytes:
    """The session key."""
    ciphertext, secret = saber.encaps(public_key)
    port.timeout = HELLO_SECONDS
    if not any(port.write(HELLO) and port.read() == READY for _ in range(HELLO_TRIES)):
        raise DeviceError("the device does not answer")
    port.timeout = REPLY_SECONDS
    port.write(REQUEST + ciphertext)
    replies = (port.read() for _ in range(HELLO_TRIES))
    reply = next((one for one in replies if one != READY), b"")  # answers to earlier tries
    if reply != ACCEPTED:
        raise DeviceError(f"the device {'refuses' if reply == REFUSED else 'does not answer'}")
    if not hmac.compare_digest(port.read(PROOF_BYTES), secret[:PROOF_BYTES]):
        raise DeviceError("the device does not hold the secret key")
    return secret[PROOF_BYTES:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["connect"])
    parser.add_argument("key", type=Path)
    parser.add_argument("port")
    options = parser.parse_args()
    try:
        with serial.Serial(options.port, 38400) as port:
            agree(port, options.key.read_bytes())
    except (OSError, SaberError, DeviceError) as error:
        sys.exit(f"gateway: {error}")
    print("The device proved that it holds the same session key.")


if __name__ == "__main__":
    main()
