"""Generates each scheme's benchmark page and chart, and the table in README.md: `make figures`."""
