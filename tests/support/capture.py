"""The capture firmware on the model of the CW308, through chipwhisperer's own protocol code."""

import chipwhisperer as cw
import pytest

from scripts.capture import device, stages
from scripts.capture.link import Link
from scripts.capture.plan import Inputs
from scripts.capture.simulated import SimulatedScope


class Bench:
    def __init__(self, variant, params):
        self.elf = stages.firmware(variant, params)
        scope = SimulatedScope(self.elf)
        self.board, self.line = scope.board, scope.line
        self.target = cw.target(scope, cw.targets.SimpleSerial2)
        self.link, self.vectors = Link(self.target, device.STATUSES), device.Vectors(params, 0)
        self.sk, self.ct = self.vectors.of(Inputs.FIXED, 0)

    def run(self, stage, masks_on=None, cached=False, inputs=None):
        """The answer, and the modelled cycles by function while the trigger was high."""
        masks_on = stage.masked if masks_on is None else masks_on
        device.choose(self.link, self.vectors.params, stage, masks_on, cached)
        device.load(self.link, *inputs or (self.sk, self.ct))
        profiles = []
        self.board.trigger.on_edge = lambda edge: profiles.append(self.board.profile())
        shares = self.link.ask("D")
        before, after = profiles
        assert not self.board.trigger.is_high
        return shares, after - before

    def frame(self, letter, data):
        """What the package would send."""
        sent = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self.line, "write", sent.append)
            self.link.send(letter, data)
        return b"".join(map(bytes, sent))

    def status(self, raw):
        self.line.write(raw)
        _, letter, _, status, _, _ = self.target.read_cmd()
        assert (chr(letter), self.line.inWaiting()) == ("e", 0)
        return status
