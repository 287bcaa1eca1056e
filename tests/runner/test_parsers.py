"""Whatever a file or a serial line holds, its parser gives the right result or a clear error."""

import contextlib
import tempfile
import zlib
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mupq.bench.measure import parse
from mupq.errors import Failure, WrongCall
from mupq.kat import rsp
from mupq.protocol import START, Session
from tests.support.machines import quick_and_whole
from tests.support.runner import LIGHT, sample

pytestmark = pytest.mark.evidence
each_effort = quick_and_whole("examples", 150, 5000)

BODY = b"image:\nspeed\nclock hz:\n24000000\nemulated:\n0\nkeypair cycles:\n123\n+\nchecksum:\n"
REPORT = START + b"\n" + BODY + b"%d\n#\n" % zlib.adler32(BODY)
TOKENS = [b"\n", b"\r", b"=", b" = ", b"#", b"+", b"count = ", b"pk", b"ss = ", b"9" * 5000, b"-1"]
TOKENS += [
    b"\xff\xfe",
    b"\0",
    "\N{SUPERSCRIPT TWO}".encode(),
    START,
    b"?random 9\n",
    b"?generator\n",
]
pieces = st.one_of(st.binary(max_size=6), st.sampled_from(TOKENS))


@st.composite
def edited(draw, original):
    """`original` with a few stretches replaced, mostly near the start or end of a line."""
    data = bytearray(original)
    breaks = [at for at, byte in enumerate(original) if byte == 10]
    near = st.builds(int.__add__, st.sampled_from(breaks), st.integers(-3, 10))
    places = st.one_of(near, st.integers(0, len(original)))
    for at, cut, piece in draw(st.lists(st.tuples(places, st.integers(0, 8), pieces), max_size=4)):
        data[at : at + cut] = piece
    return bytes(data)


class Recorded:
    """A link that delivers a recording in chunks, and is then silent."""

    def __init__(self, data, chunk):
        self.data, self.chunk = data, chunk

    def read(self, timeout, awaited):
        head, self.data = self.data[: self.chunk], self.data[self.chunk :]
        return head

    def write(self, data):
        pass


@cache
def response():
    return sample(LIGHT, 2).encode()


@each_effort
def test_a_known_answer_file_is_read_whole_or_refused_by_name(examples):
    @settings(max_examples=examples)
    @given(st.one_of(edited(response()), st.lists(pieces).map(b"".join)))
    def check(data):
        path.write_bytes(data)
        try:
            entries = rsp.read(path).entries
        except WrongCall as error:
            assert path.name in str(error) and data != response()
        else:
            sizes = {"seed": 48} | rsp.sizes(LIGHT)
            assert entries
            for entry in entries:
                assert all(len(value) == sizes[name] for name, value in entry.values.items())

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "fuzzed.rsp"
        check()


@each_effort
def test_a_damaged_report_never_gives_another_figure(examples):
    @settings(max_examples=examples)
    @given(st.one_of(edited(REPORT), st.lists(pieces).map(b"".join)), st.integers(1, 200))
    def check(data, chunk):
        session = Session(Recorded(data, chunk), timeout=600, lend_random=True)
        try:
            device, figures = session.start("speed"), parse(session.report(most_lines=10))
        except Failure as error:
            assert str(error) and data != REPORT
        else:
            assert (device.clock_hz, figures) == (24_000_000, {"keypair": {"cycles": [123]}})

    check()


@each_effort
def test_any_report_lines_give_figures_or_a_failure(examples):
    words = st.sampled_from(["+", "keypair cycles:", "a stack usage:", "cycles:", "7", "", ":"])

    @settings(max_examples=examples)
    @given(st.lists(st.one_of(words, st.text(st.characters(min_codepoint=32, max_codepoint=126)))))
    def check(lines):
        with contextlib.suppress(Failure):
            for metrics in parse(lines).values():
                assert all(
                    value in map(int, filter(str.isdigit, lines))
                    for values in metrics.values()
                    for value in values
                )

    check()
