"""Generates docs/benchmarks.md, its chart and the table in README.md: `make figures`."""
