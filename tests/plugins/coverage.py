"""--coverage: what each tier covers, from the cases that are in fact collected."""

from collections import Counter, defaultdict

from mupq.catalogue import schemes, variants
from tests.plugins.selection import SUBJECTS, is_checked
from tests.plugins.subjects import function_of
from tests.support import tiers


def pytest_addoption(parser):
    parser.addoption("--coverage", action="store_true", help="only print what each tier covers")


def unchecked_functions(items):
    return set(map(function_of, items)) - {function_of(one) for one in items if is_checked(one)}


def _cell(sets, order):
    named = [name for name in order if name in sets]
    return f"{sets.total():4}  {'all sets' if named and named == order else ' '.join(named)}"


def _rows(builds, order, in_full):
    """Unless `in_full`, the builds that `make verify` alone makes share one row."""
    more = [verify for check, verify in builds.values() if not check and not in_full]
    for build, (check, verify) in sorted(builds.items()):
        if check or in_full:
            yield build or "default", _cell(check, order), _cell(verify, order)
    if more:
        yield f"{len(more)} more", _cell(Counter(), order), _cell(sum(more, Counter()), order)


def table(subjects, chosen):
    """A line for each build of each variant, with its cases and their sets in each tier."""
    found = defaultdict(lambda: defaultdict(lambda: (Counter(), Counter())))
    for item, (scheme, variant, build, name) in subjects.items():
        check, verify = found[scheme, variant][build]
        check.update([name] * is_checked(item))
        verify.update([name] * (not item.get_closest_marker("sensitivity")))
    yield "scheme", "variant", "build", "cases in make check", "cases in make verify"
    for scheme in [chosen] if chosen else [*schemes(), ""]:
        order = list(schemes()[scheme].sets) if scheme else []
        for variant in [*(variants(scheme) if scheme else ()), ""]:
            for row in _rows(found[scheme, variant], order, in_full=bool(chosen)):
                named = variant + " (main)" * tiers.is_main(scheme, variant)
                yield scheme or "-", named or "-", row[0] if variant else "-", *row[1:]


def pytest_runtestloop(session):
    config = session.config
    if not config.getoption("coverage") or session.testsfailed:
        return None
    lines = list(table(config.stash[SUBJECTS], config.getoption("scheme")))
    widths = [min(max(map(len, column)), 32) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
    print("\nmake check runs every test function but these:")
    for function in sorted(unchecked_functions(config.stash[SUBJECTS])):
        print(f"  {function}: {tiers.TABLE['verify_only'].get(function)}")
    return True
