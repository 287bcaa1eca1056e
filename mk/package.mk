# The library into other people's builds: install, the source package, and pqm4's folders.

PREFIX ?= /usr/local
PYTHON ?= python3
VERSION := $(shell sed -n 's/^.define SABER_VERSION "\(.*\)"/\1/p' common/include/saber_version.h)

INSTALL_ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
fill_in = sed -e 's/@PROJECT_VERSION@/$(VERSION)/' -e 's/@VARIANT@/$(VARIANT)/' \
    -e 's/@SCHEME@/$(SCHEME)/g' -e 's/@SCHEME_SUMMARY@/$(SCHEME_SUMMARY)/'
INSTALL_CMAKE = $(INSTALL_ROOT)/lib/cmake/$(SCHEME)

.PHONY: install dist pqm4-export
install: $(LIBRARY)
ifneq ($(filter %/api.h,$(SCHEME_HEADERS)),)
	@if [ -e "$(INSTALL_ROOT)/include/api.h" ] && ! grep -q SABER_API_H "$(INSTALL_ROOT)/include/api.h"; \
	then echo "$(INSTALL_ROOT)/include/api.h belongs to another library: choose another PREFIX" >&2; exit 1; fi
endif
	install -d "$(INSTALL_ROOT)/include" "$(INSTALL_ROOT)/lib/pkgconfig" "$(INSTALL_CMAKE)"
	install -m 644 $(SCHEME_HEADERS) $(LIB_HEADERS) "$(INSTALL_ROOT)/include"
	install -m 644 $(LIBRARY) "$(INSTALL_ROOT)/lib"
	$(fill_in) cmake/scheme.pc.in >"$(INSTALL_ROOT)/lib/pkgconfig/$(SCHEME).pc"
	$(fill_in) cmake/schemeConfig.cmake.in >"$(INSTALL_CMAKE)/$(SCHEME)Config.cmake"
	$(fill_in) cmake/schemeConfigVersion.cmake.in >"$(INSTALL_CMAKE)/$(SCHEME)ConfigVersion.cmake"
	@echo "installed VARIANT=$(VARIANT) CORE=$(CORE) FLOAT_ABI=$(FLOAT_ABI) under $(INSTALL_ROOT)"

DIST_NAME := saber-cortex-m-$(VERSION)
DIST_CONTENT := .ci .clang-format .clang-tidy .gitignore CMakeLists.txt LICENSE Makefile *.md \
    bindings cmake common crypto_* docs examples ldscripts libopencm3 mk mupq scripts tests \
    pyproject.toml requirements*.txt *.py

dist:
	@rm -rf $(BUILD)/dist/$(DIST_NAME) && mkdir -p $(BUILD)/dist/$(DIST_NAME)
	@tar -cf - --exclude __pycache__ --exclude build $(wildcard $(DIST_CONTENT)) \
	    | tar -xf - -C $(BUILD)/dist/$(DIST_NAME)
	@for scheme in $(SCHEMES); do $(PYTHON) -m scripts.bundle --scheme $$scheme \
	    $(BUILD)/dist/$(DIST_NAME)/bundle/$$scheme >/dev/null || exit 1; done
	@$(PYTHON) -m scripts.bom $(BUILD)/dist/$(DIST_NAME)
	tar -czf $(BUILD)/dist/$(DIST_NAME).tar.gz -C $(BUILD)/dist $(DIST_NAME)
	@rm -rf $(BUILD)/dist/$(DIST_NAME)

# All variants, or the one that the command line names and the `ref` that pqm4 checks it against.
pqm4-export:
	$(if $(DEST),,$(error name the pqm4 checkout: make pqm4-export DEST=DIR))
	@$(PYTHON) -m scripts.pqm4_export --scheme $(SCHEME) "$(DEST)" \
	    $(if $(filter command,$(origin VARIANT)),$(VARIANT) ref)
