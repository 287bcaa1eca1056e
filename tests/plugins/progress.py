"""--progress: a line each minute, and one for each failure at once, for runs that take hours."""

import time

import pytest

ERROR_LINES = 4


def pytest_addoption(parser):
    parser.addoption("--progress", action="store_true", help="say each minute how far the run is")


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
        if report.failed:
            self.failed += 1
            errors = [line for line in report.longreprtext.splitlines() if line.startswith("E ")]
            self.say("\n".join([f"FAILED {report.nodeid}", *errors[:ERROR_LINES]]))
        minutes = int(time.monotonic() - self.start) // 60
        if minutes > self.minutes:
            self.minutes = minutes
            tally = f"{self.done} of {self.total} checks, {self.failed} failed"
            self.say(f"{minutes} min: {tally}; at {report.nodeid.partition('[')[0]}")

    def say(self, text):
        writer = self.config.get_terminal_writer()
        writer.line(f"\n{text}")
        writer.flush()


def pytest_configure(config):
    if config.getoption("progress") and not hasattr(config, "workerinput"):
        config.pluginmanager.register(Progress(config))
