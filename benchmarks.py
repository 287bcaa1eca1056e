#!/usr/bin/env python3
"""Measures cycles, stack and flash on a board or the cycle model (docs/measure/runner.md)."""

import sys

from mupq.launch import launch

if __name__ == "__main__":
    sys.exit(launch("benchmarks"))
