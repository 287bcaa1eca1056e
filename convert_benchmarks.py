#!/usr/bin/env python3
"""Prints the stored benchmark results as Markdown, CSV or JSON (docs/measure/runner.md)."""

import sys

from mupq.launch import launch

if __name__ == "__main__":
    sys.exit(launch("convert"))
