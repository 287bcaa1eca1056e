"""What one skipped instruction does to a verifier (docs/security/glitches.md)."""
