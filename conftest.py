from collections import Counter, defaultdict

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support", "crypto_kem.saber.tests.exchanges")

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
