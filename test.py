#!/usr/bin/env python3
"""Tests the library on a board or an emulator. See docs/measure/runner.md, or --help."""

import sys

from mupq.launch import launch

if __name__ == "__main__":
    sys.exit(launch("test"))
