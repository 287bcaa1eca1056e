# `make lib`: one variant of one scheme, all its parameter sets, in $(LIBRARY).

BUILD ?= build
SCHEME_SUBFOLDER := $(filter-out saber/,$(SCHEME)/)
LIB_DIR ?= $(BUILD)/$(SCHEME_SUBFOLDER)$(VARIANT)
LIBRARY := $(LIB_DIR)/lib$(SCHEME).a
OPT ?= speed

## SETS: The parameter sets to compile, such as lightsaber; all by default
ifeq ($(filter elf/% bin/%,$(MAKECMDGOALS)),) # an image may be another scheme's, and has a make of its own
$(if $(filter-out $(SCHEME_SETS),$(SETS)),$(error SETS=$(SETS) is not among: $(SCHEME_SETS)))
endif
set_value = $(patsubst $1=%,%,$(filter $1=%,$(join $(SCHEME_SETS:%=%=),$(SCHEME_SET_VALUES))))
SET_VALUES := $(foreach set,$(or $(SETS),$(SCHEME_SETS)),$(call set_value,$(set)))
SET_VALUES := $(sort $(SET_VALUES) $(foreach value,$(SET_VALUES),$(SCHEME_SET_NEEDS_$(value))))

# make splits names at spaces, and `make clean` removes this folder.
ifneq ($(words $(BUILD)),1)
$(error BUILD='$(BUILD)' must name one folder, without spaces)
endif

include $(filter %/$(VARIANT).variant,$(VARIANT_FILES))

include common/keccak/$(KECCAK).list
LIB_DEFINES += $(FLAG_DEFINES)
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

## INTERRUPTS: 0 leaves out the margin that the wipe keeps for interrupts, where none can come
$(if $(INTERRUPTS),$(call one_of,INTERRUPTS,0 1))
LIB_DEFINES += $(if $(filter 0,$(INTERRUPTS)),SABER_INTERRUPTS=0)

## RTOS: 1 also wipes the top of the main stack, where handlers save a task's registers
$(if $(RTOS),$(call one_of,RTOS,0 1))
LIB_DEFINES += $(if $(filter 1,$(RTOS)),SABER_RTOS=1)

## RAM_CODE: 1 puts the Keccak permutation in sections .ramfunc.*, for your linker script to place
$(if $(RAM_CODE),$(call one_of,RAM_CODE,0 1))
LIB_DEFINES += $(if $(filter 1,$(RAM_CODE)),SABER_RAM_CODE=1)

## WATCHDOG: The name of your function that is to be called between permutations and big products
LIB_DEFINES += $(WATCHDOG:%=SABER_WATCHDOG=%)

# An archive that is not built as by default gets its own names for the common code, which end in a
# checksum of its settings (common/own_copy.h). The cores that ALIKE leaves out have a wipe of their
# own. A runner's image holds one archive alone, and PLAIN_NAMES=1 says the same.
say = printf '%s\n' '$(subst ','\'',$(strip $1))'
ALIKE := m0 m0plus m3 m4 m7 a72 host $(if $(FPU),hard,soft) -O2 -O3 -Os -flto% -std=% -pipe \
    -ffunction-sections -fdata-sections -fomit-frame-pointer
SHAPING := $(filter SABER_NO_FPU% SABER_RAM_CODE% SABER_WATCHDOG%,$(LIB_DEFINES)) $(CORE) $(FLOAT_ABI) \
    $(filter-out -g% -W% -I% -ffile-prefix-map=% -fdebug-prefix-map=%,$(OPT_FLAGS) $(CFLAGS) $(CPPFLAGS))
ifneq ($(if $(FIRMWARE_CHIP)$(filter 1,$(PLAIN_NAMES)),,$(filter-out $(ALIKE),$(SHAPING))),)
OWN_COPY := -DSABER_SUFFIX=$(firstword $(shell $(call say,$(KECCAK) $(SHAPING)) | cksum))
endif

## WERROR: 1 makes warnings errors, as the project's own checks do
WARNING_FLAGS := -Wall -Wextra -Wshadow -Wundef -Wmissing-prototypes $(if $(filter 1,$(WERROR)),-Werror)
LIB_CPPFLAGS := $(addprefix -I,$(LIB_INCLUDES)) $(addprefix -D,$(LIB_DEFINES)) $(OWN_COPY) $(CPPFLAGS)
LIB_CFLAGS := $(ARCH_FLAGS) -std=c99 -ffreestanding $(OPT_FLAGS) $(WARNING_FLAGS) \
    -ffunction-sections -fdata-sections $(if $(CC_IS_CLANG),-fomit-frame-pointer) $(CFLAGS)

# $(call remember,FILE,text,stale files) keeps the text in the file, so that whatever depends on it
# directly is rebuilt exactly when a setting changes. The file is then phony: timestamps cannot be
# trusted with that, as make 3.81 counts whole seconds.
define remember
$(if $(shell $(call say,$2) | cmp -s - $1 2>/dev/null || echo changed),.PHONY: $1)
$1:
	@mkdir -p $$(@D) && rm -f $1 $3
	@$(call say,$2) > $$@
endef
.PHONY: FORCE

LIB_SETTINGS := $(LIB_DIR)/settings
$(eval $(call remember,$(LIB_SETTINGS),$(CC) $(LIB_CFLAGS) $(LIB_CPPFLAGS) $(SET_VALUES) \
    $(LIB_SOURCES) $(LIB_SET_SOURCES) $(OBJECT_STORE),$(LIB_DIR)/obj/*.o $(LIBRARY)))

# $(call library_object,SOURCE,VALUE); the value of the set macro is empty for a source that serves all sets.
define library_object
LIB_OBJECTS += $(LIB_DIR)/obj/$(basename $(notdir $1))$(2:%=-l%).o
$(LIB_DIR)/obj/$(basename $(notdir $1))$(2:%=-l%).o: $1 $(LIB_SETTINGS) | compiler
	@mkdir -p $$(@D)
	$$(CC) $$(LIB_CFLAGS) $$(LIB_CPPFLAGS) $(2:%=-D$(SCHEME_SET_MACRO)=%) -MMD -MP -c $$< -o $$@
endef
ifdef OBJECT_STORE
include mk/object_store.inc
endif
$(foreach source,$(sort $(LIB_SOURCES)),$(eval $(call library_object,$(source),)))
$(foreach value,$(SET_VALUES),$(foreach source,$(sort $(LIB_SET_SOURCES)),\
    $(eval $(call library_object,$(source),$(value)))))
-include $(LIB_OBJECTS:.o=.d)

# A host's ar may be BSD's, which has no D for dateless members, and reads ZERO_AR_DATE instead.
# Clang marks bare-metal objects as needing no executable stack. GCC and newlib do not, and GNU ld
# warns about the mixture, so the marks go. With OBJECT_STORE, others may be reading the old archive.
UNFINISHED := $(LIBRARY)$(if $(OBJECT_STORE),.new)
$(LIBRARY): $(LIB_OBJECTS) $(LIB_SETTINGS)
	@rm -f $(UNFINISHED)
	ZERO_AR_DATE=1 $(LIB_AR) rcs$(if $(filter host,$(CORE)),,D) $(UNFINISHED) $(LIB_OBJECTS)
	$(if $(LIB_OBJCOPY),$(LIB_OBJCOPY) -D -R .note.GNU-stack $(UNFINISHED))
	$(if $(OBJECT_STORE),@mv $(UNFINISHED) $@)

.PHONY: lib
lib: $(LIBRARY)

# `make -s print-NAME` tells other tools what a variable holds.
print-%:
	@$(call say,$($*))
