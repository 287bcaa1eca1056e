"""Proves each variant's arithmetic on its linked instructions, and prints the proved bounds."""

from __future__ import annotations

import argparse
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from mupq.catalogue import DEFAULT_SCHEME, schemes, variants
from mupq.library import BuildError
from scripts.bounds import plan
from scripts.bounds.contracts import Findings
from scripts.bounds.forms import ProofError
from scripts.bounds.prover import Prover


@dataclass(frozen=True)
class _Report:
    lines: list[str]
    failures: int
    findings: Findings
    walked: set[str]


def _attempt(group: list[plan.Proof]) -> _Report:
    lines, failures, prover = [], 0, None
    for proof in group:
        try:
            prover = prover or Prover(proof.setting)
            lines.append(f"{proof.name}: {plan.prove(proof, prover)}")
        except (ProofError, BuildError) as error:
            failures += 1
            lines.append(f"{proof.name}: FAILED: {error}")
    if not prover:
        return _Report(lines, failures, {}, set())
    lines.append(
        f"  {prover.steps:,} instructions walked, {prover.calls.repeated:,} calls repeated"
    )
    return _Report(lines, failures, prover.contracts.findings, prover.walked)


def _print_findings(reports: list[_Report]) -> None:
    routines: dict[str, Findings] = defaultdict(dict)
    for report in reports:
        for key, found in report.findings.items():
            routines[key[0]][key] = max(found, routines[key[0]].get(key, found))
    for routine, findings in sorted(routines.items()):
        print(routine)
        for (_, text), found in findings.items():
            print(f"  {text:58} {found.proved:>13,} of {found.stated:>13,}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.bounds", description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="all, if none is named")
    parser.add_argument("--scheme", choices=schemes(), default=DEFAULT_SCHEME)
    parser.add_argument("--quick", action="store_true", help="only one claim for each multiplier")
    options = parser.parse_args()
    known = variants(options.scheme)
    if unknown := [name for name in options.variants if name not in known]:
        parser.error(f"no variant {unknown[0]}; choose from {', '.join(known)}")
    chosen = [
        proof
        for proof in plan.proofs(options.scheme)
        if proof.build.variant in (options.variants or known) and (proof.quick or not options.quick)
    ]
    if not chosen:
        parser.error("there is no proof for this choice")

    reports = []
    with ProcessPoolExecutor() as pool:
        for report in pool.map(_attempt, plan.by_setting(chosen).values()):
            print(*report.lines, sep="\n", flush=True)
            reports.append(report)
    _print_findings(reports)
    failures = sum(report.failures for report in reports)
    if not (failures or options.quick or options.variants):
        for name in plan.unwalked(chosen, set().union(*(report.walked for report in reports))):
            failures += 1
            print(f"{name}: FAILED: no proof walks it")
    print(f"proofs that failed: {failures}" if failures else "every claim is proved")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
