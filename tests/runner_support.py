"""What the runner's tests share: its commands as a user starts them, and small .rsp files."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import cache

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import SETS
from mupq import images
from mupq.catalogue import ROOT
from mupq.kat import rsp
from mupq.kat.drbg import Drbg, official_seeds
from mupq.platforms import F407

LIGHT = SETS["lightsaber"]
QUICK = ["--variant", "ref", "lightsaber"]  # `ref` runs on every chip
SPEED_ONLY = ["--nostack", "--nohashing", "--nosize"]


def start(script, *arguments, **environment):
    return subprocess.Popen(
        [sys.executable, ROOT / script, *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A suite that runs as a background job would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finish(process, status):
    """All that a command printed. It must end, with this status, and without a traceback."""
    try:
        output, _ = process.communicate(timeout=600)
    finally:
        process.kill()
    assert process.returncode == status, output
    assert "Traceback" not in output
    return output


def run(script, *arguments, status=0, **environment):
    return finish(start(script, *arguments, **environment), status)


@contextmanager
def built(image, chip=F407, **settings):
    """One image of `ref` for LightSaber."""
    wanted = [(LIGHT.name, image)]
    with images.build(chip, "ref", wanted, images.Settings(**settings)) as result:
        yield result.elf(*wanted[0])


@cache
def sample(params=LIGHT, count=2):
    """The first entries of the official file, computed by the oracle."""
    entries = []
    for number, seed in enumerate(official_seeds()[:count]):
        draw = Drbg(seed).draw
        pk, sk = oracle.keypair(params, draw(32) + draw(32) + draw(32))
        ct, ss = oracle.encaps(params, pk, draw(32))
        entries.append(rsp.Entry(number, {"seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss}))
    return rsp.write(params, entries)


def request(count=2):
    """A .req file as NIST's generator writes it."""
    return "".join(
        f"count = {number}\nseed = {seed.hex().upper()}\npk =\nsk =\nct =\nss =\n\n"
        for number, seed in enumerate(official_seeds()[:count])
    )


def saved(folder, text, name="sample.rsp"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
