"""Users' files and long runs: text stays text, a refusal names its cause, and no work is lost."""

import csv
import gzip
import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from mupq import launch, saving
from mupq.bench import render, results, tables
from mupq.catalogue import ROOT
from mupq.errors import Failure, WrongCall
from mupq.kat import rsp, selection
from tests.support.runner import LIGHT, MIDDLE, QUICK, request, run, sample, saved

RELEASED = Path(__file__).with_name("fixtures") / "results-1.json"
HOSTILE = [
    '=HYPERLINK("x")',
    " +1|2",
    "@a `b` *c* _d_ [e](f) <img src=x> &amp; ~~g~~ \\| $h$ www.i.example",
    "-O2 \x1b[31m\r\n# title\u202e \ud800 [bold]é",
]
SHOWN = [*HOSTILE[:3], r"-O2 \x1b[31m\r\n# title\u202e \ud800 [bold]é"]


def hostile_results(folder, text):
    """The released results, with this text wherever a result has any."""
    document = json.loads(RELEASED.read_text())
    for record in document["results"]:
        record |= dict.fromkeys(("platform", "compiler", "flags", "commit", "variant"), text)
        record["figures"] = {text: next(iter(record["figures"].values()))}
    return saved(folder, json.dumps(document), "results.json")


def test_results_that_the_release_stored_open_whole():
    found = results.load(RELEASED)
    assert {result.kind for result in found} == set(results.KINDS)
    assert results.to_json(found) == RELEASED.read_text()
    rows = list(csv.reader(render.comma_separated(tables.arrange(found)).splitlines()))
    for result in found:
        metric = {"speed": "cycles", "kernels": "cycles", "stack": "stack", "size": "text"}
        for metrics in result.figures.values() if result.kind in metric else ():
            assert any(str(max(metrics[metric[result.kind]])) in row for row in rows)
    assert ["lightsaber", "m4fstack-masked (masked key import)"] in [row[:2] for row in rows]


@pytest.mark.parametrize(("text", "shown"), list(zip(HOSTILE, SHOWN, strict=True)), ids=range(4))
def test_text_in_results_stays_text(tmp_path, text, shown):
    arranged = list(tables.arrange(results.load(hostile_results(tmp_path, text))))
    assert len(arranged) == len(results.KINDS)

    rows = list(csv.reader(render.comma_separated(arranged).splitlines()))
    assert not [cell for row in rows for cell in row if cell.lstrip()[:1] in tuple("=+-@")]
    assert rows[3][1] == f"'{shown}"

    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    inline = [token.children for token in tokens.parse(render.markdown(arranged)) if token.children]
    pieces = [child for children in inline for child in children if child.content != "<br />"]
    assert {piece.type for piece in pieces} == {"text"}
    assert shown.strip() in [piece.content for piece in pieces]

    console = render.Console(markup=False, width=1000, color_system=None)
    with console.capture() as printed:
        render.show(console, arranged)
    assert shown in printed.get()
    assert printed.get().replace("\n", "").isprintable()


def test_a_file_name_stays_text_even_under_an_ascii_locale(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": 0, "PYTHONUTF8": 0}
    path = saved(tmp_path, sample(), "geprüft\x1b[2J\nPASS.rsp")
    output = run("test.py", *QUICK, "--kat-file", path, **ascii_only)
    assert r"ft\x1b[2J\nPASS.rsp" in output
    assert "1 passed" in output
    output = run("convert_benchmarks.py", "md", path, status=1, **ascii_only)
    assert r"ft\x1b[2J\nPASS.rsp is not valid JSON" in output
    assert "no results" not in output
    stored = hostile_results(tmp_path, "geprüft")
    assert "geprüft" in run("convert_benchmarks.py", "csv", stored, **ascii_only)


@pytest.mark.parametrize("value", [-1, True, 1.5, 10**400])
def test_a_figure_that_is_no_count_is_refused(tmp_path, value):
    document = json.loads(RELEASED.read_text())
    document["results"][0]["figures"]["keypair"]["cycles"] = [value]
    with pytest.raises(WrongCall, match="figures of keypair are not whole numbers"):
        results.load(saved(tmp_path, json.dumps(document), "bad.json"))


def test_a_gzipped_file_works_and_a_damaged_or_swelling_one_is_refused(tmp_path):
    packed = gzip.compress(sample().encode())
    assert rsp.write(LIGHT, rsp.read(saved(tmp_path, packed)).entries) == sample()
    swelling = gzip.compress(bytes(1 << 20)) * 5000
    for data, message in (
        (packed[:-20], "damaged gzip file"),
        (packed[:99] + bytes(9) + packed[108:], "damaged gzip file"),
        (swelling, "over 64 MB once unpacked"),
    ):
        with pytest.raises(WrongCall, match=message):
            rsp.read(saved(tmp_path, data))


@pytest.mark.skipif(sys.platform != "linux", reason="macOS enforces no limit on address space")
@pytest.mark.parametrize(
    ("start", "filling", "status", "message"),
    [
        ("", None, 2, "for another parameter set"),  # which it finds once all is read
        ("", "0", 2, "line is over 1 MB"),
        ('{"testGroups": [', "{},", 1, "out of memory"),
    ],
    ids=["entries", "one line", "JSON"],
)
def test_a_file_near_the_limit_in_little_memory(tmp_path, start, filling, status, message):
    filling = filling or sample()
    path = saved(tmp_path, start + filling * (63_000_000 // len(filling)))
    done = subprocess.run(
        [sys.executable, ROOT / "test.py", MIDDLE.name, "--kat-file", path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (256_000_000,) * 2),
        capture_output=True,
        text=True,
    )
    path.unlink()
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr


def test_a_response_that_was_saved_again_still_agrees(tmp_path):
    path = saved(tmp_path, request(), f"{rsp.official_name(LIGHT)}.req")
    again = sample().lower().replace("\n", " \r\n").rstrip().encode("utf-16")
    saved(tmp_path, again, path.with_suffix(".rsp").name)
    assert "1 passed" in run("test.py", *QUICK, "--kat-file", path)
    assert sorted(one.suffix for one in tmp_path.iterdir()) == [".req", ".rsp"]
    assert path.with_suffix(".rsp").read_bytes() == again


def test_a_folder_that_cannot_take_the_result_is_refused_before_the_work(tmp_path, monkeypatch):
    blocked = saved(tmp_path, "", "a file")  # file modes would not stop root
    for flag in ("--results", "--json"):
        output = run("benchmarks.py", *QUICK, flag, blocked / "below", status=2)
        assert "cannot write" in output
        assert "PASS" not in output

    file = selection.read(saved(tmp_path, request(), "a.req"))
    real_open = os.open

    def read_only(path, *rest, **named):
        if Path(path).is_relative_to(tmp_path):
            raise PermissionError(13, "Permission denied")
        return real_open(path, *rest, **named)

    with monkeypatch.context() as patch, pytest.raises(WrongCall, match="rsp: Permission denied"):
        patch.setattr(os, "open", read_only)
        selection.of_file(file, [LIGHT.name], named=True)


def test_work_whose_folder_has_gone_is_kept_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setattr(saving.tempfile, "tempdir", str(tmp_path))
    with pytest.raises(Failure, match="cannot write") as caught:
        saving.save_work(saved(tmp_path, "", "a file") / "answers.rsp", "precious")
    (kept,) = tmp_path.glob("*/answers.rsp")
    assert kept.read_text() == "precious"
    assert str(kept) in caught.value.__notes__[0]


def test_windows_is_pointed_to_wsl(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    assert launch.launch("test") == 1
    assert "WSL" in capsys.readouterr().err


def test_an_unusable_environment_is_named(tmp_path):
    (tmp_path / "mupq").mkdir()
    shutil.copy(ROOT / "mupq" / "launch.py", tmp_path / "mupq")
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name in ("pyvenv.cfg", "bin/python"):
        saved(tmp_path / ".venv", "", name).chmod(0)
    command = [sys.executable, shutil.copy(ROOT / "test.py", tmp_path)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"cannot use {tmp_path / '.venv'}: ")
