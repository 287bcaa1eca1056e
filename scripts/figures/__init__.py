"""Generates the figures in docs/measure and in README.md: `make figures`."""
