"""Simulated leakage and its assessment, for any scheme (docs/leakage.md)."""
