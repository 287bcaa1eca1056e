# The assessment of the masked variants on simulated leakage. docs/masking.md explains it.

.PHONY: leakage
leakage: setup-check
	$(VENV_PYTHON) -m mupq.leakage --plots $(BUILD)/leakage
