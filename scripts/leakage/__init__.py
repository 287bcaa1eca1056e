"""Simulated leakage of the masked variants, and its assessment (docs/masking.md)."""
