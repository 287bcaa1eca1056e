# The library into other people's builds: install, the source package, and pqm4's folders.

PREFIX ?= /usr/local
PYTHON ?= python3
VERSION := $(shell sed -n 's/^.define SABER_VERSION "\(.*\)"/\1/p' crypto_kem/saber.h)

INSTALL_ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
fill_in = sed -e 's/@PROJECT_VERSION@/$(VERSION)/' -e 's/@SABER_VARIANT@/$(VARIANT)/'

.PHONY: install dist pqm4-export
install: $(LIBRARY)
	@if [ -e "$(INSTALL_ROOT)/include/api.h" ] && ! grep -q SABER_API_H "$(INSTALL_ROOT)/include/api.h"; \
	then echo "$(INSTALL_ROOT)/include/api.h belongs to another library: choose another PREFIX" >&2; exit 1; fi
	install -d "$(INSTALL_ROOT)/include" "$(INSTALL_ROOT)/lib/pkgconfig" "$(INSTALL_ROOT)/lib/cmake/saber"
	install -m 644 crypto_kem/saber.h crypto_kem/api.h "$(INSTALL_ROOT)/include"
	install -m 644 $(LIBRARY) "$(INSTALL_ROOT)/lib"
	$(fill_in) cmake/saber.pc.in >"$(INSTALL_ROOT)/lib/pkgconfig/saber.pc"
	$(fill_in) cmake/saberConfig.cmake.in >"$(INSTALL_ROOT)/lib/cmake/saber/saberConfig.cmake"
	$(fill_in) cmake/saberConfigVersion.cmake.in >"$(INSTALL_ROOT)/lib/cmake/saber/saberConfigVersion.cmake"
	@echo "installed VARIANT=$(VARIANT) CORE=$(CORE) FLOAT_ABI=$(FLOAT_ABI) under $(INSTALL_ROOT)"

DIST_NAME := saber-cortex-m-$(VERSION)
DIST_CONTENT := .ci .clang-format .clang-tidy .gitignore CMakeLists.txt LICENSE Makefile README.md \
    cmake common crypto_kem docs examples ldscripts libopencm3 mk mupq scripts tests \
    pyproject.toml requirements*.txt *.py

dist:
	@rm -rf $(BUILD)/dist/$(DIST_NAME) && mkdir -p $(BUILD)/dist/$(DIST_NAME)
	@tar -cf - --exclude __pycache__ --exclude build $(wildcard $(DIST_CONTENT)) \
	    | tar -xf - -C $(BUILD)/dist/$(DIST_NAME)
	tar -czf $(BUILD)/dist/$(DIST_NAME).tar.gz -C $(BUILD)/dist $(DIST_NAME)
	@rm -rf $(BUILD)/dist/$(DIST_NAME)

# All variants, or the one that the command line names and the `ref` that pqm4 checks it against.
pqm4-export:
	$(if $(DEST),,$(error name the pqm4 checkout: make pqm4-export DEST=DIR))
	@$(PYTHON) -m scripts.pqm4_export "$(DEST)" $(if $(filter command,$(origin VARIANT)),$(VARIANT) ref)
