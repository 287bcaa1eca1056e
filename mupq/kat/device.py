"""Has the kat image compute entries, with NIST's generator on the host."""

from collections.abc import Generator, Iterable
from pathlib import Path

from crypto_kem.saber.tools.sets import ParameterSet
from mupq.errors import Failure
from mupq.kat.drbg import Drbg
from mupq.kat.rsp import Entry, sizes
from mupq.protocol import CHECKSUM, Session
from mupq.rig import Rig

EXPANDED_EVERY = 10  # expanded keys double the work of an entry
DECAPSULATIONS = ("decaps", "masked_decaps", "decaps_expanded")


def answer(
    rig: Rig, elf: Path, scheme: ParameterSet, requests: Iterable[Entry]
) -> Generator[Entry, None, None]:
    """The device's entry for the seed of each request. Close the iterator to stop early."""
    with rig.run(elf) as session:
        session.start(elf.stem)
        for index, request in enumerate(requests):
            seed = request.values["seed"]
            session.random = Drbg(seed).draw
            try:
                session.expect("?next")
                session.answer(b"N" if index % EXPANDED_EVERY else b"X")
                values = _entry(session, scheme)
            except Failure as error:
                raise Failure(f"entry {request.count}: {error}") from error
            yield Entry(request.count, {"seed": seed} | values)
        session.expect("?next")
        session.answer(b"Q")
        session.report(most_lines=0)


def _entry(session: Session, scheme: ParameterSet) -> dict[str, bytes]:
    """The blocks of one entry, after its checksum has held."""
    halves = {"sk before pk": scheme.sk_bytes - scheme.pk_bytes - 64, "sk after pk": 64}
    awaited = sizes(scheme) | halves | dict.fromkeys(DECAPSULATIONS, 32)
    blocks = {}
    while (line := session.line()) != CHECKSUM:
        name, _, size = line.rpartition(" ")
        if name not in awaited or size != str(awaited.pop(name)):
            session.unexpected(line, "a field of the entry")
        blocks[name] = session.block(int(size))
    session.verify()
    try:
        if "sk" not in blocks:
            blocks["sk"] = blocks["sk before pk"] + blocks["pk"] + blocks["sk after pk"]
        values = {name: blocks[name] for name in (*sizes(scheme), "decaps")}
    except KeyError as error:
        raise Failure(f"the device leaves out {error}") from None
    for call in DECAPSULATIONS:
        if blocks.get(call, values["ss"]) != values["ss"]:
            raise Failure(f"ss from {call} differs from the one that was encapsulated")
    return values
