"""Known-answer files as people save them, and broken ones."""

import re

import pytest

from mupq import reading
from mupq.errors import WrongCall
from mupq.kat import rsp
from tests.support.runner import LIGHT, MIDDLE, request, run, sample, saved

SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRLF twice": lambda text: text.replace("\n", "\r\r\n"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "a Windows comment": lambda text: f"# geprüft\n{text}".encode("cp1252"),
    "lower case": str.lower,
    "upper case": str.upper,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no spaces": lambda text: text.replace(" ", ""),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n").rstrip(),
    "a title line": lambda text: "Known answers, build = 7\n=====\n" + text,
    "a section": lambda text: text.replace(f"# {LIGHT.title}", f"[{LIGHT.title}]"),
    "sections between": lambda text: text.replace("count = 1", "[set = 1]  # more\ncount = 1"),
    "wrapped hex": lambda text: re.sub(r"([0-9A-F]{63})", r"\1\n  ", text),
    "hex below its name": lambda text: text.replace("pk = ", "pk =\n"),
    "a digit a line": lambda text: re.sub(r"(?<=ss = ).*", lambda m: "\n".join(m[0]), text),
    "no title": lambda text: text.partition("\n")[2],
}
NOT_MIDDLE = f".* is for {LIGHT.title}, not {MIDDLE.title}"
BROKEN = {
    "empty": (lambda text: "", "line 1: .* is empty"),
    "only a title": (lambda text: text[: text.index("count")], "line 1: .* is empty"),
    "cut in a value": (lambda text: text[:-4], "line 15: ss of entry 1 is cut short"),
    "cut in a byte": (lambda text: text[:-5], "line 15: ss has an odd number"),
    "cut after a line": (lambda text: text[: text.rindex("ct =")], "line 13: entry 1 .* no ct"),
    "cut before answers": (lambda text: text[: text.index("pk =")], "line 4: .* no answers"),
    "no hex": (lambda text: text.replace("ss = ", "ss = G", 1), "line 8: ss holds 'G'"),
    "too long": (lambda text: text.replace("ss = ", "ss = 00", 1), "line 8: .* too long"),
    "a lost count": (lambda text: text.replace("count = 1\n", ""), "line 10: seed has no `count"),
    "a wrong title": (
        lambda text: text.replace(LIGHT.title, MIDDLE.title),
        f"line 5: {NOT_MIDDLE}",
    ),
    "two sets": (lambda text: text + sample(MIDDLE, 1), f"line 21: .* not {LIGHT.title}"),
    "another scheme": (
        lambda text: text.replace(LIGHT.title, "Frodo640").replace("pk = ", "pk = 00"),
        "line 5: pk has the size of no parameter set",
    ),
    "a stray line": (lambda text: text + "Sent from lab 2\n", "line 17: 'Sent.* is neither hex"),
    "another field": (lambda text: text.replace("ct =", "msg =", 1), "line 7: 'msg.* is neither"),
    "a wrong section": (
        lambda text: text.replace(f"# {LIGHT.title}", f"[{MIDDLE.title}"),
        NOT_MIDDLE,
    ),
    "no text": (lambda text: bytes(range(1, 256)), "line 1: .* no known-answer file"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_form_gives_the_same_entries(tmp_path, form):
    file = rsp.read(saved(tmp_path, SAVED_AS[form](sample())))
    assert (file.params, file.is_request) == (LIGHT, False)
    assert rsp.write(LIGHT, file.entries) == sample()


@pytest.mark.parametrize("damage", BROKEN)
def test_a_broken_file_gets_its_line_and_cause(tmp_path, damage):
    change, message = BROKEN[damage]
    with pytest.raises(WrongCall, match=message):
        rsp.read(saved(tmp_path, change(sample())))


def test_a_cut_anywhere_is_refused_or_leaves_whole_entries(tmp_path):
    text = sample()
    near_line_ends = {m.start() + step for m in re.finditer("\n", text) for step in range(-3, 12)}
    accepted = set()
    for end in near_line_ends:
        try:
            entries = rsp.read(saved(tmp_path, text[:end])).entries
        except WrongCall as error:
            assert re.search(r"line \d+: .*(cut short|empty)", str(error))
        else:
            assert rsp.write(LIGHT, entries).strip() == text[:end].strip()
            accepted.add(len(entries))
    assert accepted == {1, 2}


def test_a_request_is_no_response(tmp_path):
    assert rsp.read(saved(tmp_path, request(), "a.req")).is_request
    with pytest.raises(WrongCall, match="no answers to check"):
        rsp.read(saved(tmp_path, request(), "a.rsp"))


def test_a_huge_or_missing_file_is_refused(tmp_path):
    with (tmp_path / "huge.rsp").open("wb") as file:
        file.truncate(reading.LARGEST_FILE + 1)
    for name, message in (("huge.rsp", "over 64 MB"), ("none", "No such file"), ("", "directory")):
        with pytest.raises(WrongCall, match=message):
            rsp.read(tmp_path / name)


def test_a_file_for_another_set_is_a_wrong_call(tmp_path):
    output = run("test.py", MIDDLE.name, "--kat-file", saved(tmp_path, sample()), status=2)
    assert (
        f"line 1: the file is for another parameter set, {LIGHT.name}, not {MIDDLE.name}" in output
    )
