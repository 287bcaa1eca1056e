from mupq.catalogue import ROOT
from scripts.tables import generated


def test_no_generated_file_has_drifted_from_its_script():
    files = generated()
    assert files
    assert [name for name, content in files.items() if (ROOT / name).read_text() != content] == []
