import gc
import os
import time
from collections import Counter, defaultdict

import pytest
from hypothesis import HealthCheck, settings

from mupq.catalogue import DEFAULT_SCHEME, schemes
from mupq.sets import owners

pytest.register_assert_rewrite("tests.support", "crypto_kem.saber.tests.exchanges")

# Every make that a test starts turns warnings into errors. A user's does not.
os.environ["WERROR"] = "1"

# Seeded, and blind to wall time: a run gives the same verdict on any machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--summary", action="store_true", help="end with a line for each check")
    parser.addoption("--scheme", choices=list(schemes()), help="run this scheme's tests alone")
    parser.addoption("--progress", action="store_true", help="say each minute how far the run is")


def scheme_of(item):
    """That of the test's folder or of a parameter. What belongs to none goes with the default."""
    for scheme in schemes().values():
        if item.path.is_relative_to(scheme.folder):
            return scheme.name
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    named = (getattr(value, "scheme", None) for value in parameters.values())
    found = (name for name in (parameters.get("scheme"), *named) if isinstance(name, str))
    return next((name for name in found if name in schemes()), DEFAULT_SCHEME)


def is_a_set(value):
    name = getattr(value, "name", value)
    return isinstance(name, str) and name in owners()


def leave_sets_to_verify(items):
    """Where a test takes both a variant and a parameter set, `make check` gives each variant one
    set in turn, and Saber's default variant all."""
    alike = defaultdict(list)
    for item in (one for one in items if not one.get_closest_marker("whole")):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        variant = given.get("variant") or given.get("build")
        variant = getattr(variant, "variant", getattr(variant, "name", variant))
        sets = [key for key in ("params", "name") if is_a_set(given.get(key))]
        is_default = (scheme_of(item), variant) == (DEFAULT_SCHEME, "m4fspeed")
        if variant and sets and not is_default:
            rest = repr([value for key, value in given.items() if key not in sets])
            alike[item.function, rest].append(item)
    for turn, group in enumerate(alike.values()):
        for item in (one for one in group if one is not group[turn % len(group)]):
            item.add_marker("whole")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    leave_sets_to_verify(items)
    if chosen := config.getoption("scheme"):
        config.hook.pytest_deselected(items=[one for one in items if scheme_of(one) != chosen])
        items[:] = [one for one in items if scheme_of(one) == chosen]


def pytest_collection_finish():
    """Spares the garbage collector from walking all the collected tests, again and again."""
    gc.freeze()


class Progress:
    def __init__(self, config):
        self.config, self.start, self.minutes = config, time.monotonic(), 0
        self.total = self.done = self.failed = 0

    def pytest_runtestloop(self, session):
        self.total = len(session.items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids):
        self.total = len(ids)

    def pytest_runtest_logreport(self, report):
        self.done += report.when == "teardown"
        self.failed += report.failed
        minutes = int(time.monotonic() - self.start) // 60
        if minutes > self.minutes:
            self.minutes = minutes
            tally = f"{self.done} of {self.total} checks, {self.failed} failed"
            writer = self.config.get_terminal_writer()
            writer.line(f"\n{minutes} min: {tally}; at {report.nodeid.partition('[')[0]}")
            writer.flush()


def pytest_configure(config):
    if config.getoption("progress") and not hasattr(config, "workerinput"):
        config.pluginmanager.register(Progress(config))


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("summary"):
        return
    checks = defaultdict(Counter)
    for outcome in ("passed", "failed", "error", "skipped"):
        for report in terminalreporter.stats.get(outcome, []):
            checks[report.nodeid.partition("[")[0].rpartition("/test_")[2]][outcome] += 1
    terminalreporter.section("summary")
    for check, counts in sorted(checks.items()):
        topic, _, claim = check.partition(".py::test_")
        tally = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
        terminalreporter.line(f"{topic}: {claim.replace('_', ' ')} ({tally})")
