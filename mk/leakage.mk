# The assessment of the masked variants on simulated leakage. docs/leakage.md explains it.

.PHONY: leakage sensitivity
leakage: setup-check
	$(VENV_PYTHON) -m scripts.leakage --plots $(BUILD)/leakage $(if $(filter 1,$(FIGURES)),--figures)

sensitivity: setup-check
	$(VENV_PYTHON) -m pytest -q -s -m sensitivity
