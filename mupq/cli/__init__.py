"""The commands behind test.py, benchmarks.py, convert_benchmarks.py and `make demo`."""
