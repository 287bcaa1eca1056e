"""The shared library exports the public calls alone, and serves an installed program."""

import re

import pytest
from elftools.elf.elffile import ELFFile

from mupq.catalogue import ROOT, schemes
from mupq.library import BuildError, run_tool


@pytest.mark.parametrize(
    "scheme", [pytest.param(one, marks=[pytest.mark.whole] * (one != "saber")) for one in schemes()]
)
def test_exports_and_use(scheme, tmp_path):
    settings = [f"SCHEME={scheme}", f"BUILD={tmp_path / 'build'}", f"PREFIX={tmp_path}"]
    run_tool(["make", "-s", "install-shared", *settings])
    header = ROOT / schemes()[scheme].words("SCHEME_HEADERS")[0]
    common = [f"-include{tmp_path}/include/saber_{name}.h" for name in ("sha3", "wipe")]
    text = run_tool(["cc", "-E", "-P", *common, header])
    declared = set(re.findall(r"\b(?:int|void) (\w+)\(", text))
    declared = {name for name in declared if "masked" not in name and not name.endswith("_rng")}
    with (tmp_path / "lib" / f"lib{scheme}.so").open("rb") as stream:
        table = ELFFile(stream).get_section_by_name(".dynsym")
        exported = {one.name for one in table.iter_symbols() if one["st_shndx"] != "SHN_UNDEF"}
    assert exported == declared and "saber_shake256" in exported

    calls = " || ".join(f"{name}_self_test()" for name in schemes()[scheme].sets)
    (tmp_path / "main.c").write_text(
        f"#include <{header.name}>\nint main(void) {{ return {calls}; }}"
    )
    flags = run_tool(["pkg-config", "--cflags", "--libs", tmp_path / f"lib/pkgconfig/{scheme}.pc"])
    run_tool(["cc", tmp_path / "main.c", *flags.split(), "-o", tmp_path / "main"])
    run_tool(["env", f"LD_LIBRARY_PATH={tmp_path / 'lib'}", tmp_path / "main"])
    assert f"lib{scheme}.so.1".encode() in (tmp_path / "main").read_bytes()


def test_a_cortex_m_is_refused():
    with pytest.raises(BuildError, match="has no shared libraries"):
        run_tool(["make", "-s", "shared", "CORE=m4"])
