"""Times Saber on this host, at the default flags."""

import platform
import sys
import tempfile
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.cli.command import guarded
from mupq.library import run_tool

OPERATIONS = ("keypair", "encaps", "decaps")
ROUNDS = 5


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        run_tool(["make", "-s", "-C", ROOT, "CORE=host", f"LIB_DIR={folder}", "lib"])
        program = Path(folder, "host_speed")
        inputs = [Path(__file__).with_suffix(".c"), Path(folder, "libsaber.a")]
        run_tool(["cc", "-O2", f"-I{ROOT / 'crypto_kem'}", *inputs, "-o", program])
        rounds = [map(int, run_tool([program]).split()) for _ in range(ROUNDS)]
    print(f"Saber on {platform.machine()} with {run_tool(['cc', '--version']).splitlines()[0]}")
    for name, medians in zip(OPERATIONS, zip(*rounds, strict=True), strict=True):
        print(f"{name:8} {min(medians) / 1000:7.1f} microseconds")
    return 0


if __name__ == "__main__":
    sys.exit(guarded(main))
