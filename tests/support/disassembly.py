"""Reads the instructions of an archive or a linked image, and finds those of variable time."""

import re
from collections import defaultdict

from crypto_kem.saber.tools.kem import ENTRIES, apis
from crypto_kem.saber.tools.sets import SETS
from mupq.library import run_tool

_ROUTINE = re.compile(r"[0-9a-f]+ <(.+)>:")
_INSTRUCTION = re.compile(r"\s*[0-9a-f]+:\s+(\S+)\s*(.*)")
# With or without a condition. Cortex-M3 ends all of these early.
_VARIABLE_TIME = re.compile(r"[su](mull|mlal|div)")
# The run-time library's products, quotients and remainders, which loop or branch on their operands.
_HELPER = re.compile(r"\b(__aeabi_\w*(mul|div)\w*|__\w*(mul|div|mod)\w*[sd]i\d\w*)")


def machine_code(build):
    """The whole archive; or, as that holds no machine code under LTO, an image of its calls."""
    if not build.lto:
        return build.library()
    calls = [call for api in apis(build.variant) for call in ENTRIES[api]]
    return build.link([f"{name}_{call}" for name in SETS for call in calls])


def instructions(binary):
    """For every routine, each mnemonic with its operands. A relocation reads as one too."""
    listing = run_tool(["arm-none-eabi-objdump", "-dr", "--no-show-raw-insn", binary])
    routines, routine = defaultdict(list), []
    for line in listing.splitlines():
        if start := _ROUTINE.fullmatch(line):
            routine = routines[start[1]]
        elif instruction := _INSTRUCTION.fullmatch(line):
            routine.append(instruction.groups())
    return dict(routines)


def variable_time_uses(binary):
    """For every routine, the long multiplies and divisions that it holds or calls a helper for."""
    return {
        routine: {
            found[0]
            for mnemonic, operands in code
            if (found := _VARIABLE_TIME.match(mnemonic) or _HELPER.search(operands))
        }
        for routine, code in instructions(binary).items()
    }
