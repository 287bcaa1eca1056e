"""Spoils the images that a proof links, to see it fail."""

import copy
import re

from mupq.model import thumb
from mupq.model.a72.cpu import disassemble
from scripts.bounds import plan
from scripts.bounds.memory import Memory
from scripts.bounds.prover import Prover

NOP, AARCH64_NOP = bytes.fromhex("00bf"), bytes.fromhex("1f2003d5")


def prove(proof, headers=True):
    return plan.prove(proof, Prover(proof.setting, headers))


def patch(image, address, code):
    for index, (start, data) in enumerate(image.sections):
        if start <= address < start + len(data):
            at = address - start
            image.sections[index] = start, data[:at] + code + data[at + len(code) :]


def _text_and_filler(image, address):
    """An instruction's text, and NOPs of its size."""
    code = Memory(image).constant(address, 4)
    if image.is_aarch64:
        return " ".join(disassemble(code, address)), AARCH64_NOP
    instruction = thumb.first(code)
    return instruction.text, NOP * (instruction.size // 2)


def remove(image, routine, patterns):
    """Turns into NOPs the routine's first match of each pattern, in order."""
    address = image.symbols[routine]
    for pattern in patterns:
        while True:
            assert image.function_at(address) == routine, f"{routine} has no `{pattern}`"
            text, filler = _text_and_filler(image, address)
            address += len(filler)
            if re.fullmatch(pattern, text):
                break
        patch(image, address - len(filler), filler)


def spoil(monkeypatch, change, *arguments):
    """From now on, `change(image, *arguments)` is done to a copy of each image."""
    link = plan.link

    def spoilt(*given):
        image = copy.deepcopy(link(*given))
        change(image, *arguments)
        return image

    monkeypatch.setattr(plan, "link", spoilt)
