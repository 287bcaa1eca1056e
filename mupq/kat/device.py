"""Has the kat image compute entries, with NIST's generator on the host."""

from collections.abc import Generator, Iterable
from pathlib import Path

from mupq.errors import Failure
from mupq.kat.drbg import Drbg
from mupq.kat.rsp import Entry, sizes
from mupq.protocol import CHECKSUM, Session
from mupq.rig import Rig
from mupq.sets import KemSet

ALL_CALLS_EVERY = 10  # the calls that the firmware marks as seldom double the work of an entry


def answer(
    rig: Rig, elf: Path, params: KemSet, requests: Iterable[Entry]
) -> Generator[Entry, None, None]:
    """The device's entry for the seed of each request. Close the iterator to stop early."""
    with rig.run(elf) as session:
        session.start(elf.stem)
        for index, request in enumerate(requests):
            seed = request.values["seed"]
            session.random = Drbg(seed).draw
            try:
                session.expect("?next")
                session.answer(b"N" if index % ALL_CALLS_EVERY else b"X")
                values = _entry(session, params)
            except Failure as error:
                raise Failure(f"entry {request.count}: {error}") from error
            yield Entry(request.count, {"seed": seed} | values)
        session.expect("?next")
        session.answer(b"Q")
        session.report(most_lines=0)


def _entry(session: Session, params: KemSet) -> dict[str, bytes]:
    """The blocks of one entry, after its checksum has held."""
    halves = {"sk before pk": params.sk_bytes - params.pk_bytes - 64, "sk after pk": 64}
    awaited = sizes(params) | halves
    blocks = {}
    while (line := session.line()) != CHECKSUM:
        name, _, size = line.rpartition(" ")
        # Any other block is the secret that the call of that name has decapsulated.
        if name in blocks or size != str(awaited.get(name, awaited["ss"])):
            session.unexpected(line, "a field of the entry")
        blocks[name] = session.block(int(size))
    session.verify()
    try:
        if "sk" not in blocks:
            blocks["sk"] = blocks["sk before pk"] + blocks["pk"] + blocks["sk after pk"]
        values = {name: blocks[name] for name in (*sizes(params), "decaps")}
    except KeyError as error:
        raise Failure(f"the device leaves out {error}") from None
    for call in blocks:
        if call not in awaited and blocks[call] != values["ss"]:
            raise Failure(f"ss from {call} differs from the one that was encapsulated")
    return {name: values[name] for name in sizes(params)}
