# The shared library, for hosts. Its objects have flags of their own, so a second make builds them.

SHARED_DIR ?= $(BUILD)/$(SCHEME_SUBFOLDER)shared
SHARED_ABI := 1
EXPORT_FLAGS := -fvisibility=hidden -Icommon/include -include common/exports.h \
    -DSABER_PUBLIC_HEADER=\"../$(firstword $(SCHEME_HEADERS))\"

ifneq ($(filter __APPLE__,$(CC_MACROS)),)
SHARED_LINK := lib$(SCHEME).dylib
SHARED_NAME := lib$(SCHEME).$(SHARED_ABI).dylib
SHARED_FLAGS := -dynamiclib -install_name @rpath/$(SHARED_NAME) -Wl,-dead_strip
else
SHARED_LINK := lib$(SCHEME).so
SHARED_NAME := $(SHARED_LINK).$(SHARED_ABI)
# Binding a symbol late would save registers, secrets among them, below the reach of the wipe.
SHARED_FLAGS := -shared -Wl,-soname,$(SHARED_NAME),--gc-sections,-Bsymbolic,-z,now,-z,noexecstack
endif

## shared: The shared library for this host, in BUILD/shared
## install-shared: The same as `install`, for this host and with the shared library
.PHONY: shared install-shared
ifeq ($(filter thumb1,$(CORE_FEATURES.$(CORE))),)
shared:
	@$(MAKE) --no-print-directory $(SHARED_DIR)/$(SHARED_LINK) LIB_DIR=$(SHARED_DIR) \
	    CPPFLAGS='$(subst ','\'',$(CPPFLAGS)) $(EXPORT_FLAGS)'

install-shared: install shared
	install -m 755 $(SHARED_DIR)/$(SHARED_NAME) "$(INSTALL_ROOT)/lib"
	ln -sf $(SHARED_NAME) "$(INSTALL_ROOT)/lib/$(SHARED_LINK)"
else
shared install-shared:
	@$(if $(filter file,$(origin CORE)),,echo 'a $(CORE_TITLE.$(CORE)) has no shared libraries: use CORE=host' >&2; exit 1)
	@$(MAKE) --no-print-directory $@ CORE=host
endif

$(LIB_DIR)/$(SHARED_LINK): $(LIB_OBJECTS) $(LIB_SETTINGS)
	$(CC) $(LIB_CFLAGS) $(SHARED_FLAGS) $(LDFLAGS) $(LIB_OBJECTS) $(LDLIBS) -o $(@D)/$(SHARED_NAME)
	@ln -sf $(SHARED_NAME) $@
