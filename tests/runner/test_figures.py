"""`make figures`: the CSV files, and the pages that are made from them."""

import shutil
import subprocess
import sys

import pytest

from mupq.catalogue import ROOT, schemes, variants
from mupq.errors import Failure
from mupq.library import Build
from mupq.measure import measure
from mupq.model.flash import Flash
from scripts.figures import lines, page, store, survey


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(ROOT / store.FOLDER, tmp_path / store.FOLDER)
    shutil.copy(ROOT / "README.md", tmp_path)
    return tmp_path


def figures(root, *flags):
    command = [sys.executable, "-m", "scripts.figures", "--jobs", "1", "--root", root, *flags]
    subprocess.run(command, cwd=ROOT, check=True)


def test_the_pages_are_made_from_the_data():
    stale = [path.name for path, text in page.pages(ROOT).items() if path.read_text() != text]
    assert stale == [], "run: python -m scripts.figures --pages-only"


def test_a_page_without_a_place_for_its_table_is_refused(tmp_path):
    (path := tmp_path / "page.md").write_text("<!-- tables -->\nno end\n")
    with pytest.raises(Failure, match="has no <!-- tables -->"):
        page.filled(path, tables="")


def test_one_variant_replaces_its_own_figures_and_no_others(copy):
    table = copy / store.FOLDER / "saber.csv"
    table.write_text(table.read_text().replace("m4tiny,m4,model,plain", "m4tiny,m4,model,stale"))
    others = [row for row in lines.records(table) if row["code"] != "m4tiny"]
    figures(copy, "--scheme", "saber", "--variant", "m4tiny")
    assert [row for row in lines.records(table) if row["code"] != "m4tiny"] == others
    assert "stale" not in table.read_text()
    slow, fast = (measure(Build("m4tiny"), "saber", flash=Flash(n)) for n in (0, 5))
    cells = [*(run.cycles for run in slow.runs.values()), slow.figures["stack"], slow.flash]
    row = " | ".join(f"{cell:,}" for cell in cells)
    row += f" | {fast.runs['decaps'].cycles / 168_000:.1f} ms"
    assert f"| `m4tiny` | M4 | {row} |" in (copy / store.FOLDER / "figures.md").read_text()
    assert ">m4tiny</text>" in (copy / store.FOLDER / "saber.svg").read_text()


@pytest.mark.whole
@pytest.mark.parametrize(("name", "core"), [("mlkem", "a72"), ("mldsa", "m4"), ("bigmod", "m4")])
def test_the_other_schemes_are_measured(name, core, copy):
    scheme, folder = schemes()[name], copy / store.FOLDER
    variant = variants(name)[scheme.default_variant(core)]
    for path in (store.path(folder, scheme), folder / "kernels.csv"):
        path.unlink()
    figures(copy, "--scheme", name, "--variant", variant.name)
    (shown,) = page.shown(scheme, lines.read(store.path(folder, scheme)))
    runs = measure(Build(variant.name, scheme=name), survey.main_set(scheme)).runs
    first = next(iter(shown.cycles))
    assert shown.cycles[first] == runs[first].cycles
    assert {row["code"] for row in lines.records(folder / "kernels.csv")} == {variant.name}


@pytest.mark.parametrize("scheme", schemes().values(), ids=lambda one: one.name)
def test_the_peers_name_our_sets_and_variants(scheme):
    peers = lines.published(scheme)
    assert peers and all(peer.set_name in scheme.sets and peer.cycles for peer in peers)
    assert {name for peer in peers for name in peer.peer_of} <= set(variants(scheme.name))
