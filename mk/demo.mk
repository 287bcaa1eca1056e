# `make demo` shows one variant at work; `make figures` measures all for docs/measure.

.PHONY: demo figures
demo: setup-run
	@$(VENV_PYTHON) -m scripts.demo $(SCHEME) $(VARIANT)

figures: setup-check
	$(VENV_PYTHON) -m scripts.figures $(if $(filter-out file,$(origin SCHEME)),--scheme $(SCHEME))
