# `make demo` shows one variant at work; `make figures` measures all for the benchmark pages.

.PHONY: demo figures
demo: setup-run
	@$(VENV_PYTHON) -m mupq.cli.demo $(SCHEME) $(VARIANT)

figures: setup-check
	$(VENV_PYTHON) -m scripts.figures $(if $(filter-out file,$(origin SCHEME)),--scheme $(SCHEME))
