"""The commands behind test.py, benchmarks.py and convert_benchmarks.py."""
