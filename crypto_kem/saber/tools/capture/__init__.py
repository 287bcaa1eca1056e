"""The t-test of Saber's decapsulation on a ChipWhisperer's CW308 (docs/capture.md)."""
