"""Simulated leakage and its assessment, for any scheme (docs/security/masking.md)."""
