"""Proves on the linked instructions that no multiplier overflows; see docs/security/proof.md."""
