# `make lib`: one variant of one scheme, all its parameter sets, in $(LIBRARY).

BUILD ?= build
SCHEME_SUBFOLDER := $(filter-out saber/,$(SCHEME)/)
LIB_DIR ?= $(BUILD)/$(SCHEME_SUBFOLDER)$(VARIANT)
LIBRARY := $(LIB_DIR)/lib$(SCHEME).a
RANKS ?= $(SCHEME_SET_VALUES)
override RANKS := $(sort $(RANKS) $(foreach rank,$(RANKS),$(SCHEME_SET_NEEDS_$(rank))))
OPT ?= speed

# make splits names at spaces, and `make clean` removes this folder.
ifneq ($(words $(BUILD)),1)
$(error BUILD='$(BUILD)' must name one folder, without spaces)
endif

include $(filter %/$(VARIANT).variant,$(VARIANT_FILES))

KECCAK ?= $(LIB_KECCAK)
$(call one_of,KECCAK,$(basename $(notdir $(wildcard common/keccak/*.list))))
include common/keccak/$(KECCAK).list
ifeq ($(KECCAK),xkcp)
$(if $(wildcard $(XKCP_DIR)/KeccakP-1600-SnP.h),,\
    $(error XKCP_DIR=$(XKCP_DIR) must name the folder of your XKCP's KeccakP-1600-SnP.h))
LIB_INCLUDES += $(XKCP_DIR)
endif

$(call one_of,OPT,speed size debug)
OPT_speed := -O2
OPT_size := -Os
OPT_debug := -O0 -g3
OPT_FLAGS := $(OPT_$(OPT)) $(if $(filter-out 0,$(LTO)),-flto)

## RTOS: 1 also wipes what a task switch or an interrupt saved in mid-call
$(if $(RTOS),$(call one_of,RTOS,0 1))
LIB_DEFINES += $(if $(filter 1,$(RTOS)),SABER_RTOS=1)

## RAM_CODE: 1 puts the Keccak permutation in sections .ramfunc.*, for your linker script to place
$(if $(RAM_CODE),$(call one_of,RAM_CODE,0 1))
LIB_DEFINES += $(if $(filter 1,$(RAM_CODE)),SABER_RAM_CODE=1)

## WATCHDOG: The name of your function that is to be called between Keccak permutations
LIB_DEFINES += $(WATCHDOG:%=SABER_WATCHDOG=%)

## WERROR: 1 makes warnings errors, as the project's own checks do
WARNING_FLAGS := -Wall -Wextra -Wshadow -Wundef -Wmissing-prototypes $(if $(filter 1,$(WERROR)),-Werror)
LIB_CPPFLAGS := $(addprefix -I,$(LIB_INCLUDES)) $(addprefix -D,$(LIB_DEFINES)) $(CPPFLAGS)
LIB_CFLAGS := $(ARCH_FLAGS) -std=c99 -ffreestanding $(OPT_FLAGS) $(WARNING_FLAGS) \
    -ffunction-sections -fdata-sections $(if $(CC_IS_CLANG),-fomit-frame-pointer) $(CFLAGS)

# $(call remember,FILE,text,stale files) keeps the text in the file, so that whatever depends on it
# directly is rebuilt exactly when a setting changes. The file is then phony: timestamps cannot be
# trusted with that, as make 3.81 counts whole seconds.
say = printf '%s\n' '$(subst ','\'',$(strip $1))'
define remember
$(if $(shell $(call say,$2) | cmp -s - $1 2>/dev/null || echo changed),.PHONY: $1)
$1:
	@mkdir -p $$(@D) && rm -f $1 $3
	@$(call say,$2) > $$@
endef
.PHONY: FORCE

LIB_SETTINGS := $(LIB_DIR)/settings
$(eval $(call remember,$(LIB_SETTINGS),$(CC) $(LIB_CFLAGS) $(LIB_CPPFLAGS) $(RANKS) \
    $(LIB_SOURCES) $(LIB_SET_SOURCES),$(LIB_DIR)/obj/*.o $(LIBRARY)))

# $(call library_object,SOURCE,RANK); the rank is empty for a source that serves all sets.
define library_object
LIB_OBJECTS += $(LIB_DIR)/obj/$(basename $(notdir $1))$(2:%=-l%).o
$(LIB_DIR)/obj/$(basename $(notdir $1))$(2:%=-l%).o: $1 $(LIB_SETTINGS) | compiler
	@mkdir -p $$(@D)
	$$(CC) $$(LIB_CFLAGS) $$(LIB_CPPFLAGS) $(2:%=-D$(SCHEME_SET_MACRO)=%) -MMD -MP -c $$< -o $$@
endef
$(foreach source,$(sort $(LIB_SOURCES)),$(eval $(call library_object,$(source),)))
$(foreach rank,$(RANKS),$(foreach source,$(sort $(LIB_SET_SOURCES)),\
    $(eval $(call library_object,$(source),$(rank)))))
-include $(LIB_OBJECTS:.o=.d)

# A host's ar may be BSD's, which has no D for dateless members, and reads ZERO_AR_DATE instead.
# Clang marks bare-metal objects as needing no executable stack. GCC and newlib do not, and GNU ld
# warns about the mixture, so the marks go.
$(LIBRARY): $(LIB_OBJECTS) $(LIB_SETTINGS)
	@rm -f $@
	ZERO_AR_DATE=1 $(LIB_AR) rcs$(if $(filter host,$(CORE)),,D) $@ $(LIB_OBJECTS)
	$(if $(LIB_OBJCOPY),$(LIB_OBJCOPY) -D -R .note.GNU-stack $@)

.PHONY: lib
lib: $(LIBRARY)

# `make -s print-NAME` tells other tools what a variable holds.
print-%:
	@$(call say,$($*))
