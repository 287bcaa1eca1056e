"""Spoils the images that a proof links, to see it fail."""

import copy
import re

from mupq.model import thumb
from scripts.bounds import plan
from scripts.bounds.memory import Memory
from scripts.bounds.prover import Prover

NOP = bytes.fromhex("00bf")


def prove(proof, headers=True):
    return plan.prove(proof, Prover(proof.setting, headers))


def patch(image, address, code):
    for index, (start, data) in enumerate(image.sections):
        if start <= address < start + len(data):
            at = address - start
            image.sections[index] = start, data[:at] + code + data[at + len(code) :]


def remove(image, routine, patterns):
    """Turns into NOPs the routine's first match of each pattern, in order."""
    address = image.symbols[routine]
    for pattern in patterns:
        while True:
            assert image.function_at(address) == routine, f"{routine} has no `{pattern}`"
            instruction = thumb.first(Memory(image).constant(address, 4))
            address += instruction.size
            if re.fullmatch(pattern, instruction.text):
                break
        patch(image, address - instruction.size, NOP * (instruction.size // 2))


def spoil(monkeypatch, change, *arguments):
    """From now on, `change(image, *arguments)` is done to a copy of each image."""
    link = plan.link

    def spoilt(*given):
        image = copy.deepcopy(link(*given))
        change(image, *arguments)
        return image

    monkeypatch.setattr(plan, "link", spoilt)
