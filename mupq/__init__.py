"""The host side of the harness: builds, runs and measures the library and its firmware."""
