# Set-up, linters and tests.

VENV_PYTHON := .venv/bin/python
# Tests of one file share builds and images, so workers take them in order, and steal when idle.
# They start hundreds of Pythons, which would each compile our modules anew without bytecode.
PYTEST = PYTHONDONTWRITEBYTECODE= $(VENV_PYTHON) -m pytest -q -n auto --dist worksteal
ONE_SCHEME = $(if $(filter file,$(origin SCHEME)),,--scheme $(SCHEME))

.PHONY: setup-run setup-check check check-tests verify coverage lint format limits
setup-run:
	@scripts/setup.sh run

setup-check:
	@scripts/setup.sh check

# The linters run beside the tests, so that neither leaves a processor idle.
check: setup-check
	@$(MAKE) --no-print-directory -k -j2 -o setup-check lint check-tests

## check-tests: The tests of `check` alone
check-tests:
	$(PYTEST) --durations=15

verify: setup-check
	$(PYTEST) -m 'not sensitivity' $(ONE_SCHEME) --progress --summary

## coverage: Which variants, builds and sets `check` and `verify` cover
coverage: setup-check
	@$(VENV_PYTHON) -m pytest -q --coverage $(ONE_SCHEME)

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
