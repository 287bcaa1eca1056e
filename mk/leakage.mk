# The assessment of the masked variants on simulated leakage. docs/security/masking.md explains it.

.PHONY: leakage sensitivity
leakage: setup-check
	$(VENV_PYTHON) -m scripts.leakage --scheme $(SCHEME) --plots $(BUILD)/leakage/$(SCHEME) \
	    $(if $(filter 1,$(FIGURES)),--figures)

sensitivity: setup-check
	$(VENV_PYTHON) -m pytest -q -s -m sensitivity
