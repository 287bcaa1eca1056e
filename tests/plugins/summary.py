"""--summary: a line for each test function, as a record of what a run has checked."""

from collections import Counter, defaultdict


def pytest_addoption(parser):
    parser.addoption("--summary", action="store_true", help="end with a line for each check")


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("summary"):
        return
    checks, seconds = defaultdict(Counter), Counter()
    for outcome in ("passed", "failed", "error", "skipped"):
        for report in terminalreporter.stats.get(outcome, []):
            check = report.nodeid.partition("[")[0].rpartition("/test_")[2]
            checks[check][outcome] += 1
            seconds[check] += getattr(report, "duration", 0)
    terminalreporter.section("summary")
    for check, counts in sorted(checks.items()):
        topic, _, claim = check.partition(".py::test_")
        tally = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
        tally += f"; {seconds[check]:.0f} s"
        terminalreporter.line(f"{topic}: {claim.replace('_', ' ')} ({tally})")
