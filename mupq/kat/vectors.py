"""What the runner asks of a scheme's tools/vectors.py, which has a subclass's object as VECTORS."""

from collections.abc import Callable, Mapping
from typing import cast

from mupq.catalogue import Scheme
from mupq.errors import Failure
from mupq.kat.cases import Case, Plan
from mupq.kat.remote import Remote, Skipped

Progress = Callable[[int, int], None]  # steps done, of how many


class Vectors:
    # The SHA-256 of each set's official .rsp file. With these, --kat runs the kat image.
    rsp_digests: Mapping[str, str] = {}
    # The fields of the scheme's own files of `name = value` lines, and those that give one away.
    text_fields: tuple[str, ...] = ()
    text_marks: tuple[str, ...] = ()

    def known_answers(self, device: Remote, set_name: str, progress: Progress) -> str:
        """What --kat runs without `rsp_digests`. Returns what passed, or raises Failure."""
        raise Failure(f"{set_name} has no known answers for --kat: use --kat-file")

    def set_of(self, case: Case) -> str | None:
        """The parameter set, if the case is for this scheme."""
        return None

    def plan(self, case: Case, set_name: str) -> Plan:
        """Reads all inputs at once, so that damage shows before a build. May raise Skipped."""
        raise Skipped(f"the runner has no such cases for {set_name}")


def vectors_of(scheme: Scheme) -> Vectors:
    return cast(Vectors, scheme.tool("vectors").VECTORS)
