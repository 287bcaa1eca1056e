"""bigmod's figures, for `make figures`: products at every size, and whole powers at the paper's."""

from dataclasses import replace

from crypto_core.bigmod.tools.calls import RSA_CALLS, Numbers
from crypto_core.bigmod.tools.checks import operands, products
from crypto_core.bigmod.tools.keys import DIGEST, E, seeded_key
from crypto_core.bigmod.tools.sets import SETS, ParameterSet
from mupq.catalogue import cores, variants
from mupq.errors import Failure
from mupq.library import Build
from mupq.model.machine import Run
from scripts.figures.lines import Line

# What a transform competes with: the fields that turn a variant's build into that schoolbook.
SCHOOLBOOKS = {"m3fast": {"cflags": "-DBIGMOD_SCHOOLBOOK"}, "m4fast": {"core": "m55"}}


def _line(build: Build, calls: Numbers, api: str, runs: dict[str, Run]) -> Line:
    cycles = {name: run.cycles for name, run in runs.items()}
    sizes = {"stack": max(run.stack for run in runs.values())}
    sizes |= {"flash": calls.machine.flash_bytes} if api == "plain" else {}
    return Line(build.variant, build.model_core, "model", api, calls.prefix, cycles, sizes)


def _arithmetic(build: Build, params: ParameterSet, *, powers: bool) -> Line:
    calls, (n, a, b) = Numbers(build, params), operands(params, 0)
    runs = {name: run for name, run in products(calls, n, a, b).items() if "montgomery" not in name}
    if powers:
        runs["expmod_public"], public = calls.expmod_public(a, E)
        runs["expmod_private"], private = calls.expmod_sized(a, b.to_bytes(params.size))
        if (public, private) != (pow(a, E, n), pow(a, b, n)):
            raise Failure(f"{build} gives a wrong power")
    return _line(build, calls, "plain", runs)


def _rsa(build: Build, params: ParameterSet) -> list[Line]:
    calls, key = Numbers(build, params, RSA_CALLS), seeded_key(params.bits)
    private, root = calls.rsa_private(2, key.packed(params.size))
    public, power = calls.result("rsa_public", calls.number(root), calls.number(key.n), E)
    signature = key.signature(DIGEST, params.size).to_bytes(params.size)
    verify = calls.rsa_verify(signature, DIGEST, key.n, E)
    if power != 2 or verify.result:
        raise Failure(f"{build} gives a wrong root or verdict")
    runs = {"rsa_public": public, "rsa_private": private, "rsa_verify": verify}
    return [_line(build, calls, name.replace("_", "-"), {name: run}) for name, run in runs.items()]


def lines(build: Build) -> list[Line]:
    """Portable and Thumb-1 code has its powers at the smaller size alone, since they take long."""
    core = cores().get(variants(build.scheme)[build.variant].core)
    sizes = (2048, 4096) if core and "thumb2" in core.features else (2048,)
    found = [_arithmetic(build, one, powers=one.bits in sizes) for one in SETS.values()]
    found += [line for one in SETS.values() if one.bits in sizes for line in _rsa(build, one)]
    if rival := SCHOOLBOOKS.get(build.variant):
        other = replace(build, cflags=rival.get("cflags", ""), core=rival.get("core", ""))
        plain = (_arithmetic(other, one, powers=False) for one in SETS.values())
        found += [replace(line, build="schoolbook") for line in plain]
    return found
