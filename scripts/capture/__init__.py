"""The t-test of a KEM's decapsulation on power traces from a ChipWhisperer."""
