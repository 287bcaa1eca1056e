## bundle: One flat folder of SCHEME's sources in DEST, for an IDE; it needs no flags

# What common/ heeds goes into the bundle's settings header.
BUNDLE_SETTINGS = $(filter SABER_RTOS% SABER_RAM_CODE% SABER_WATCHDOG%,$(LIB_DEFINES)) \
    $(patsubst -D%,%,$(filter -D%,$(CPPFLAGS)))

.PHONY: bundle
bundle: export SABER_DEST = $(DEST)
bundle:
	$(if $(DEST),,$(error name a folder: make bundle DEST=DIR))
	$(if $(filter-out $(LIB_KECCAK),$(KECCAK)),$(error a bundle takes the Keccak of its core, not KECCAK=$(KECCAK)))
	@$(PYTHON) -m scripts.bundle --scheme $(SCHEME) $(addprefix -D,$(BUNDLE_SETTINGS)) \
	    $(if $(filter file,$(origin VARIANT)),,--variant $(VARIANT)) -- "$$SABER_DEST"
