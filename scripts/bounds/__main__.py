"""Proves the bounds of each variant's multiplier on its instructions, and prints them."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

from mupq.catalogue import variants
from mupq.library import BuildError
from scripts.bounds.cases import Case, cases
from scripts.bounds.contracts import Findings
from scripts.bounds.forms import ProofError
from scripts.bounds.proof import Outcome, prove


def _attempt(case: Case) -> Outcome | str:
    try:
        return prove(case)
    except (ProofError, BuildError) as error:
        return str(error)


def _summary(outcome: Outcome) -> str:
    work = f"{outcome.steps:,} instructions, {outcome.lemmas:,} lemmas"
    if outcome.modulus > 1:
        return f"{outcome.largest:,} + {outcome.worst:,} < {outcome.modulus:,}; {work}"
    assumed = f"; {outcome.divisions} divisions taken as exact" if outcome.divisions else ""
    return f"{outcome.low_bits} low bits survive; {work}{assumed}"


def _print_routines(outcomes: Sequence[Outcome]) -> None:
    findings: Findings = {}
    for outcome in outcomes:
        for key, found in outcome.findings.items():
            findings[key] = max(found, findings.get(key, found))
    for routine in sorted({routine for routine, _ in findings}):
        print(f"  {routine}")
        for (name, text), found in findings.items():
            if name == routine:
                print(f"    {text:58} {found.proved:>13,} of {found.stated:>13,}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.bounds", description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="all, if none is named")
    parser.add_argument("--quick", action="store_true", help="only each variant's first case")
    options = parser.parse_args()
    if unknown := [name for name in options.variants if name not in variants()]:
        parser.error(f"no variant {unknown[0]}; choose from {', '.join(variants())}")

    failures = 0
    with ProcessPoolExecutor() as pool:
        for name in options.variants or variants():
            chosen = list(cases(name))[: 1 if options.quick else None]
            print(name, flush=True)
            proved = []
            for case, outcome in zip(chosen, pool.map(_attempt, chosen), strict=True):
                if isinstance(outcome, str):
                    failures += 1
                    print(f"  {case}: FAILED: {outcome}", flush=True)
                else:
                    proved.append(outcome)
                    print(f"  {case}: {_summary(outcome)}", flush=True)
            _print_routines(proved)
    print(f"cases that failed: {failures}" if failures else "every case is proved")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
