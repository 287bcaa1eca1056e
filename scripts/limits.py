"""Measures and writes the stack bounds of docs/stack.md."""

from __future__ import annotations

import re
from concurrent.futures import ProcessPoolExecutor

from crypto_kem.saber.tools.kem import Kem, apis
from crypto_kem.saber.tools.samples import exchange
from crypto_kem.saber.tools.sets import SEED_BYTES, SETS, ParameterSet
from mupq.catalogue import ROOT, variants
from mupq.library import TOOLCHAINS, Build, run_tool
from mupq.model.machine import RNG, Run

PAGE = ROOT / "docs" / "stack.md"
STEP = 32

_MASKED = ", masked calls"
_ROW = re.compile(rf"^\| `(\S+)`({_MASKED})? \| (.*) \|$", re.MULTILINE)
_TEXT = """# Stack bounds

Bytes that are enough for any call of a variant, with GCC or clang at -Os, -O2 or -O3, with LTO, and
with hard or soft float, on its default `CORE`. Add the stack of your `rng` callback and of your
interrupts. The bounds do not hold at -O0, where frames are larger and the wipe reaches 1,536 bytes
further.

| Variant | {titles} |
|---|--:|--:|--:|
{rows}

`make limits` writes this page: it runs every call of each of those builds on the cycle model, and
rounds the deepest up to {step} bytes. A test then runs the calls in QEMU on exactly that much
stack, above a region that the MPU forbids. The compilers were {gcc} and {clang};
others may differ by some words. [benchmarks.md](benchmarks.md) has each operation's stack in the
default build.
"""


def optimised_builds(variant: str) -> list[Build]:
    builds = [Build(variant, *toolchain) for toolchain in TOOLCHAINS if toolchain[1] != "-O0"]
    if variants()[variant].default_core == "m4":
        builds += [Build(variant, compiler, float_abi="soft") for compiler in ("gcc", "clang")]
    return builds


def stack_bounds() -> dict[tuple[str, bool], dict[str, int]]:
    """By variant and whether the calls are the masked ones, then by set."""
    return {
        (variant, bool(masked)): {
            name: int(cell.replace(",", ""))
            for name, cell in zip(SETS, cells.split(" | "), strict=True)
        }
        for variant, masked, cells in _ROW.findall(PAGE.read_text())
    }


def _runs(build: Build, params: ParameterSet, api: str) -> list[Run]:
    """The deepest calls of a family. No depth depends on data."""
    extra = ("keypair_derand", "encaps_derand") if api == "plain" else ()
    kem = Kem(build, params, api, extra)
    outcomes = [kem.decaps(exchange(params).sk, bytes(params.ct_bytes))]
    if api == "expanded":
        outcomes.append(kem.encaps(bytes(params.pk_bytes), bytes(SEED_BYTES)))
    runs = [run for one in outcomes for run in (one.run, one.preparation) if run]
    if api == "plain":
        pk, sk, ct, ss = (kem.output(params.sk_bytes) for _ in range(4))
        runs += [kem.call("keypair", pk, sk, RNG | 1, 0), kem.call("keypair_derand", pk, sk, ct)]
        runs += [
            kem.call("encaps", ct, ss, pk, RNG | 1, 0),
            kem.call("encaps_derand", ct, ss, pk, sk),
        ]
    if any(run.result for run in runs):
        raise SystemExit(f"{build}: one of the {api} calls of {params.name} fails")
    return runs


def _stack_rows(variant: str) -> list[str]:
    def bound(params: ParameterSet, families: list[str]) -> str:
        builds = optimised_builds(variant)
        runs = (run for build in builds for api in families for run in _runs(build, params, api))
        return f"{-(-max(run.stack for run in runs) // STEP) * STEP:,}"

    rows = {"": ["plain", "expanded"]} | (
        {_MASKED: ["masked"]} if "masked" in apis(variant) else {}
    )
    return [
        f"| `{variant}`{label} | {' | '.join(bound(one, families) for one in SETS.values())} |"
        for label, families in rows.items()
    ]


def main() -> None:
    with ProcessPoolExecutor() as pool:
        bounds = [row for rows in pool.map(_stack_rows, variants()) for row in rows]
    PAGE.write_text(
        _TEXT.format(
            titles=" | ".join(params.title for params in SETS.values()),
            rows="\n".join(bounds),
            step=STEP,
            gcc="GCC " + run_tool(["arm-none-eabi-gcc", "-dumpversion"]).strip(),
            clang="clang " + run_tool(["clang", "-dumpversion"]).strip(),
        )
    )


if __name__ == "__main__":
    main()
