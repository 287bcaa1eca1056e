"""No scheme's Cortex-M3 code holds an instruction that the core's errata forbid."""

import subprocess
from dataclasses import replace

from mupq.model.errata import hits_602117
from tests.support.builds import default_build, modelled_variants, other_builds
from tests.support.disassembly import machine_code, routines
from tests.support.tiers import each_build, in_one_set


def builds_for_m3():
    for variant in modelled_variants():
        default = default_build(variant)
        if variant.default_core != "m3" and variant.core != "any" and variant.runs_on("m3"):
            yield in_one_set(replace(default, core="m3"))
        yield from (one for one in [default, *other_builds(variant)] if one.model_core == "m3")


def offenders(binary):
    found = routines(binary)
    assert any(routine.instructions for routine in found.values()), "no code was read"
    return sorted(name for name, one in found.items() if any(map(hits_602117, one.instructions)))


@each_build(builds_for_m3())
def test_no_ldrd_loads_its_own_base_first(build):
    assert offenders(machine_code(build)) == []


def test_such_a_load_is_found(tmp_path):
    loads = {"plain": "r0, r1, [r0]", "offset": "r3, r2, [r3, #8]"}
    loads |= {"base_second": "r0, r1, [r1]", "other_base": "r0, r1, [r2]"}
    text = ".syntax unified\n.thumb\n"
    text += "".join(
        f".type {name}, %function\n{name}: ldrd {rest}\n" for name, rest in loads.items()
    )
    command = ["arm-none-eabi-as", "-mcpu=cortex-m3", "-o", tmp_path / "loads.o"]
    subprocess.run(command, input=text, text=True, check=True)
    assert offenders(tmp_path / "loads.o") == ["offset", "plain"]
