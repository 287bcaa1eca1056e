# Set-up, linters and tests.

VENV_PYTHON := .venv/bin/python
# Tests of one file share builds and images, so workers take them in order, and steal when idle.
PYTEST = $(VENV_PYTHON) -m pytest -q -n auto --dist worksteal

.PHONY: setup-run setup-check check verify lint format limits
setup-run:
	@scripts/setup.sh run

setup-check:
	@scripts/setup.sh check

check: lint
	$(PYTEST) --durations=15

verify: setup-check
	$(PYTEST) -m 'whole or evidence' --scheme $(SCHEME) --progress --summary

limits: setup-check
	$(VENV_PYTHON) -m scripts.ceilings --scheme $(SCHEME)
	$(VENV_PYTHON) -m scripts.limits --scheme $(SCHEME)

lint: setup-check
	$(VENV_PYTHON) -m ruff check
	$(VENV_PYTHON) -m ruff format --check
	$(VENV_PYTHON) -m mypy
	shellcheck .ci/run scripts/*.sh examples/*/*.sh
	$(VENV_PYTHON) -m scripts.lint_c

format: setup-check
	$(VENV_PYTHON) -m ruff format
	$(VENV_PYTHON) -m scripts.lint_c --format
