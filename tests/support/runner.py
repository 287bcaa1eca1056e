"""What the runner's tests share: its commands as a user starts them, and small vector files."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import cache

from mupq import images
from mupq.catalogue import DEFAULT_SCHEME, ROOT, schemes
from mupq.kat import rsp
from mupq.kat.drbg import Drbg, official_seeds
from mupq.platforms import F407

# The runner's own tests use the default scheme, and its smallest set.
SCHEME = schemes()[DEFAULT_SCHEME]
oracle, SETS = SCHEME.tool("oracle"), SCHEME.tool("sets").SETS
LIGHT, MIDDLE, LARGE = SETS.values()
QUICK = ["--variant", "ref", LIGHT.name]  # `ref` runs on every chip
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
    """One image of `ref` for the smallest set."""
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


def as_json(document):
    return json.dumps(document, default=lambda data: data.hex().upper())


def acvp(algorithm, cases):
    """The three files of a vector set by name, from pairs of inputs and answers. Each case has a
    group of its own."""

    def document(tests):
        groups = [{"tgId": n, "tests": [{"tcId": n} | one]} for n, one in enumerate(tests, 1)]
        return as_json({"vsId": 7, "algorithm": algorithm, "testGroups": groups})

    return {
        "prompt.json": document(inputs for inputs, _ in cases),
        "expectedResults.json": document(answers for _, answers in cases),
        "internalProjection.json": document(inputs | answers for inputs, answers in cases),
    }


def projection(folder, algorithm, cases):
    return saved(folder, acvp(algorithm, cases)["internalProjection.json"], "any name")


def wycheproof(folder, algorithm, cases):
    groups = [{"tests": [{"tcId": n} | one]} for n, one in enumerate(cases, 1)]
    return saved(folder, as_json({"algorithm": algorithm, "testGroups": groups}), "any name")


def entries(*some):
    """As lines of `name = value`."""
    pairs = (pair for entry in some for pair in entry.items())
    return "".join(f"{n} = {v.hex() if isinstance(v, bytes) else v}\n" for n, v in pairs)


def check_file(path, *flags, variant="ref", status=0):
    return run("test.py", "--variant", variant, "--kat-file", path, *flags, status=status)
