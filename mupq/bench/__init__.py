"""Benchmarks: taking measurements, storing them, and laying them out as tables."""
