"""The ways to use a scheme, as rows of pqm4's tables."""

from dataclasses import dataclass

from mupq.catalogue import Scheme
from mupq.kinds import kind_of
from mupq.sets import optional_tool


@dataclass(frozen=True)
class CallRow:
    label: str  # follows the variant's name
    calls: tuple[str, ...]  # for each operation of the kind, a call or nothing
    api: str = ""  # the one of SCHEME_APIS whose operations these are, if any

    def name(self, variant: str) -> str:
        return f"{variant} ({self.label})" if self.label else variant


def call_rows(scheme: Scheme) -> list[CallRow]:
    """The plain calls, and then the ROWS of the scheme's tools/benchmark.py."""
    plain = CallRow("", tuple(kind_of(scheme).operations), "plain")
    tool = optional_tool(scheme, "benchmark")
    return [plain, *(tool.ROWS if tool else [])]


def row_of(scheme: Scheme, api: str) -> CallRow:
    return next((row for row in call_rows(scheme) if row.api == api), CallRow(api, (), api))
