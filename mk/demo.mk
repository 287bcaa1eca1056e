# `make demo` shows one variant at work; `make figures` measures all for docs/benchmarks.md.

.PHONY: demo figures
demo: setup-run
	@$(VENV_PYTHON) -m mupq.cli.demo $(VARIANT)

figures: setup-check
	$(VENV_PYTHON) -m scripts.figures
