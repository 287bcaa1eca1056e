"""What a linker sees of each scheme's archive, and what a compiler sees of its headers."""

import pytest

from mupq import elf
from mupq.catalogue import schemes, variants
from mupq.library import run_tool
from tests.support.builds import COMPILERS, default_build, label, modelled_variants


@pytest.mark.parametrize("variant", modelled_variants(), ids=label)
def test_symbols_are_prefixed_and_nothing_but_memcpy_and_memset_is_needed(variant):
    archive, scheme = default_build(variant).library(), schemes()[variant.scheme]
    symbols = elf.symbols(archive)
    defined = {one.name for one in symbols if one.is_global and one.is_defined}
    calls = [call for api in variant.apis for call in scheme.entries[api]] + ["self_test"]
    assert {f"{name}_{call}" for name in scheme.sets for call in calls} <= defined
    prefixes = tuple(f"{name}_" for name in ("saber", scheme.name, *scheme.sets))
    assert [name for name in defined if not name.startswith(prefixes)] == []
    allowed = {"memcpy", "memset"} | (set() if variant.on_cortex_m else {"getauxval"})  # is weak
    assert {one.name for one in symbols if not one.is_defined} - defined <= allowed
    assert elf.variables(archive) == []


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("language", [("-xc", "-std=c99"), ("-xc++", "-std=c++11")])
def test_all_headers_together_serve_c99_and_cxx(compiler, language):
    headers = [name for one in schemes().values() for name in one.words("SCHEME_HEADERS")]
    included = [f"-include{name}" for name in headers + variants()["ref"].words("LIB_HEADERS")]
    strict = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"]
    assert run_tool([compiler, *language, *strict, *included, "/dev/null"]) == ""
