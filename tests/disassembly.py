"""Finds the instructions whose time depends on their operands, in an archive or a linked image."""

import re
from collections import defaultdict

from mupq.library import run_tool

_ROUTINE = re.compile(r"[0-9a-f]+ <(.+)>:")
_INSTRUCTION = re.compile(r"\s*[0-9a-f]+:\s+(\S+)\s*(.*)")
# With or without a condition. Cortex-M3 ends all of these early.
_VARIABLE_TIME = re.compile(r"[su](mull|mlal|div)")
# The run-time library's products, quotients and remainders, which loop or branch on their operands.
_HELPER = re.compile(r"\b(__aeabi_\w*(mul|div)\w*|__\w*(mul|div|mod)\w*[sd]i\d\w*)")


def variable_time_uses(binary):
    """For every routine, the long multiplies and divisions that it holds or calls a helper for."""
    listing = run_tool(["arm-none-eabi-objdump", "-dr", "--no-show-raw-insn", binary])
    uses, routine = defaultdict(set), set()
    for line in listing.splitlines():
        if start := _ROUTINE.fullmatch(line):
            routine = uses[start[1]]
        elif instruction := _INSTRUCTION.fullmatch(line):
            mnemonic, operands = instruction.groups()  # A relocation reads as an instruction too.
            if found := _VARIABLE_TIME.match(mnemonic) or _HELPER.search(operands):
                routine.add(found[0])
    return dict(uses)
