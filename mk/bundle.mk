## bundle: One flat folder of sources in DEST, for an IDE; SCHEME may be a list

# What common/ heeds goes into the bundle's settings header.
BUNDLE_SETTINGS = $(filter SABER_INTERRUPTS% SABER_RTOS% SABER_RAM_CODE% SABER_WATCHDOG%,$(LIB_DEFINES)) \
    $(FLAG_DEFINES) \
    $(patsubst -D%,%,$(filter -D%,$(CPPFLAGS)))

.PHONY: bundle
bundle: export SABER_DEST = $(DEST)
bundle:
	$(if $(DEST),,$(error name a folder: make bundle DEST=DIR))
	@$(PYTHON) -m scripts.bundle $(addprefix --scheme ,$(BUNDLED)) $(addprefix -D,$(BUNDLE_SETTINGS)) \
	    $(if $(filter file,$(origin KECCAK)),,--keccak $(KECCAK)) \
	    $(if $(filter file,$(origin VARIANT)),,--variant $(VARIANT)) -- "$$SABER_DEST"
