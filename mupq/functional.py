"""The functional test: runs the test image, and judges what it says."""

from collections import Counter
from pathlib import Path

from mupq.errors import Failure
from mupq.kinds import Kind
from mupq.protocol import END_OF_ITERATION
from mupq.rig import Rig


def run(rig: Rig, elf: Path, kind: Kind) -> str:
    """Returns what passed."""
    with rig.run(elf) as session:
        session.start(elf.stem)
        lines = session.report(most_lines=200)
    verdicts = Counter(line for line in lines if line != END_OF_ITERATION)
    further = [line.removeprefix("PASS ") for line in verdicts if line.startswith("PASS ")]
    plain = {line: count for line, count in verdicts.items() if not line.startswith("PASS ")}
    if plain != kind.verdicts:
        raise Failure(f"the device reports {plain}, not {kind.verdicts}")
    return ", ".join([f"{sum(plain.values())} tests", *further])
