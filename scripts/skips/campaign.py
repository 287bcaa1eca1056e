"""Skips one execution of one instruction at a time, in a run that must refuse its input.

A clean run leads the way. At each chosen step a second core takes its state, leaves that step out,
and goes on alone. Both start on the RAM of a run that accepted, as after a warm reset."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mupq.model.image import Image
from scripts.skips.core import ON_STEP, Core, Input, Outcome, Watch

_MOST_STEPS = 1 << 25
_PATIENCE = 2  # a run hangs once it has taken so many times the blocks of one that accepts
_CONTROL_PERIOD = 64
_HOT = 64  # executions
_OPENING, _CLOSING = 32, 256  # skips, of which the late ones cost least


class CampaignError(Exception):
    """The campaign would say nothing about skips."""


class Reach(Enum):
    """Which instructions of a run to skip."""

    ALL = auto()
    COLD = auto()  # those outside the hottest loops
    ENDS = auto()  # where it takes its arguments, and where it decides


@dataclass
class Findings:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    wins: set[str] = field(default_factory=set)  # as function+offset

    def __str__(self) -> str:
        counts = ", ".join(f"{self.outcomes[one]} {one}" for one in Outcome)
        return f"{self.outcomes.total()} skips: {counts}"


def _chosen_steps(trace: NDArray[np.uint32], reach: Reach) -> list[int]:
    """The last execution of each instruction; and the first too, outside the hottest loops."""
    _, first, counts = np.unique(trace, return_index=True, return_counts=True)
    last = len(trace) - 1 - np.unique(trace[::-1], return_index=True)[1]
    cold = counts <= _HOT
    steps = list(map(int, np.union1d(first[cold], last[cold] if reach == Reach.COLD else last)))
    if reach == Reach.ENDS:
        del steps[_OPENING:-_CLOSING]
    return steps


class Campaign:
    def __init__(self, elf: Path, entry: str, good: Input) -> None:
        self.image, self.good = Image(elf), good
        self.entry = self.image.symbols[entry]
        self._trace = np.zeros(_MOST_STEPS, np.uint32)
        self._chosen = np.zeros(_MOST_STEPS, np.uint8)
        watch = Watch(0, _MOST_STEPS, self._trace.ctypes.data, self._chosen.ctypes.data)
        self._guide = Core(self.image, watch)
        self._trial = Core(self.image, Watch(0, _MOST_STEPS))
        self._expect(self._trial, good, Outcome.ACCEPTS)
        self._trial.watch.limit = _PATIENCE * self._trial.watch.steps + 100
        self._leftovers = self._trial.ram[:]

    def run(self, bad: Input, reach: Reach = Reach.ALL) -> Findings:
        guide, trial, found, strays = self._guide, self._trial, Findings(), []
        self._lead(bad)
        trace = self._trace[: guide.watch.steps - 1].copy()  # but for the breakpoint that ends it
        final = guide.ram[:]
        plan = defaultdict(list)
        for step in _chosen_steps(trace, reach):
            before, start, it_state = self._detour(trace, step)
            plan[before].append((int(trace[step]), start, it_state))
        controls = set(list(plan)[::_CONTROL_PERIOD])

        def on_chosen(step: int) -> None:
            if step in controls:
                trial.copy(guide)
                if trial.run(int(trace[step])) != Outcome.REFUSES or trial.ram[:] != final:
                    strays.append(self._place(int(trace[step])))
            for victim, start, it_state in plan[step]:
                trial.copy(guide, it_state)
                outcome = trial.run(start)
                found.outcomes[outcome] += 1
                if outcome == Outcome.ACCEPTS:
                    found.wins.add(self._place(victim))

        trial.enter(bad)
        guide.watch.on_chosen = ON_STEP(on_chosen)
        self._chosen[list(plan)] = 1
        self._lead(bad)
        self._chosen[list(plan)] = 0
        if strays:
            raise CampaignError(f"without a skip, a copy made at {strays[0]} ends differently")
        if found.outcomes.total() != sum(map(len, plan.values())):
            raise CampaignError("not every skip was tried")
        return found

    def _lead(self, bad: Input) -> None:
        self._guide.ram[:] = self._leftovers
        self._expect(self._guide, bad, Outcome.REFUSES)

    def _expect(self, core: Core, given: Input, wanted: Outcome) -> None:
        core.enter(given)
        if (outcome := core.run(self.entry)) != wanted:
            raise CampaignError(f"without a skip the program {outcome}; expected: {wanted}")

    def _place(self, address: int) -> str:
        function = self.image.function_at(address)
        return f"{function}+{address - self.image.symbols[function]:#x}"

    def _halfword(self, address: int) -> int:
        return int.from_bytes(self._guide.uc.mem_read(address, 2), "little")

    def _after(self, address: int) -> int:
        return address + (4 if self._halfword(address) >= 0xE800 else 2)

    def _detour(self, trace: NDArray[np.uint32], step: int) -> tuple[int, int, int]:
        """The step whose state to take, where to go on, and under which conditions. Inside an IT
        block no state can be taken, so the block starts again with this one condition inverted."""
        victim = int(trace[step])
        for before in range(max(step - 4, 0), step)[::-1]:
            at = int(trace[before])
            opcode, it_state = divmod(self._halfword(at), 256)
            if opcode == 0xBF and it_state & 15:
                start = slot = at + 2
                for index in range(5 - (it_state & -it_state).bit_length()):
                    if slot == victim:
                        return before, start, it_state ^ 0x10 >> index
                    slot = self._after(slot)
        return step, self._after(victim), 0
