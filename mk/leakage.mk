# The assessment of the masked variants on simulated leakage. docs/leakage.md explains it.

.PHONY: leakage
leakage: setup-check
	$(VENV_PYTHON) -m scripts.leakage --plots $(BUILD)/leakage $(if $(filter 1,$(FIGURES)),--figures)
