# `make lib`: one variant, all three parameter sets, in $(LIB_DIR)/libsaber.a.

VARIANT ?= m4fspeed
BUILD ?= build
LIB_DIR ?= $(BUILD)/$(VARIANT)
LIBRARY := $(LIB_DIR)/libsaber.a
RANKS ?= 2 3 4
OPT ?= speed

# make splits names at spaces, and `make clean` removes this folder.
ifneq ($(words $(BUILD)),1)
$(error BUILD='$(BUILD)' must name one folder, without spaces)
endif

# $(call one_of,NAME,choices) stops with the choices where the variable holds none of them.
one_of = $(if $(and $(filter 1,$(words $($1))),$(filter $($1),$2)),,\
    $(error $1=$($1) is not one of: $(strip $2)))

VARIANT_FILES := $(wildcard crypto_kem/saber/*/*.variant)
VARIANTS := $(sort $(basename $(notdir $(VARIANT_FILES))))
$(call one_of,VARIANT,$(VARIANTS))
include $(filter %/$(VARIANT).variant,$(VARIANT_FILES))

KECCAK ?= $(LIB_KECCAK)
$(call one_of,KECCAK,$(basename $(notdir $(wildcard common/keccak/*.list))))
include common/keccak/$(KECCAK).list
ifeq ($(KECCAK),xkcp)
$(if $(wildcard $(XKCP_DIR)/KeccakP-1600-SnP.h),,\
    $(error XKCP_DIR=$(XKCP_DIR) must name the folder of your XKCP's KeccakP-1600-SnP.h))
LIB_INCLUDES += $(XKCP_DIR)
endif

# The toolchain. The prefix is taken with its last dash or without, and else from a cross GCC in CC.
ifndef CROSS_PREFIX
CROSS_PREFIX := $(or $(patsubst %-gcc,%,$(filter %-eabi-gcc,$(CC))),arm-none-eabi)
endif
CROSS := $(patsubst %-,%,$(CROSS_PREFIX))-
ifeq ($(origin CC),default)
CC := $(if $(filter host,$(CORE)),cc,$(CROSS)gcc)
endif
CC_MACROS := $(shell $(CC) -dM -E -x c /dev/null 2>/dev/null)
CC_IS_CLANG := $(filter __clang__,$(CC_MACROS))
CC_IS_HOST_GCC := $(if $(CC_MACROS),$(if $(filter __clang__ __arm__,$(CC_MACROS)),,yes))

# A variant runs on its own core and on the larger ones.
CORES_m4 := m4
CORES_m3 := m3 m4
CORES_m0 := m0 m0plus m3 m4
CORES_any := m4 m3 m0 m0plus m7 m23 m33 m55 host
CFLAGS_CORE := $(patsubst -mcpu=cortex-%,%,$(lastword $(filter -mcpu=%,$(CFLAGS))))
CORE ?= $(firstword $(filter $(CORES_$(LIB_CORE)),$(CFLAGS_CORE)) \
    $(if $(and $(filter any,$(LIB_CORE)),$(CC_IS_HOST_GCC)),host) $(CORES_$(LIB_CORE)))
$(call one_of,CORE,$(CORES_$(LIB_CORE)))

# Assembly that names its own core would build for a smaller one too, and then fault there.
TOO_SMALL_FOR_m3 := m0% m1% m23
TOO_SMALL_FOR_m4 := $(TOO_SMALL_FOR_m3) m3
ifneq ($(filter $(TOO_SMALL_FOR_$(LIB_CORE)),$(CFLAGS_CORE)),)
$(error VARIANT=$(VARIANT) needs a Cortex-$(LIB_CORE:m%=M%), and CFLAGS has -mcpu=cortex-$(CFLAGS_CORE))
endif

FPU_m4 := fpv4-sp-d16
FPU_m7 := fpv5-sp-d16
FPU_m33 := fpv5-sp-d16
FPU_m55 := fpv5-sp-d16
FLOAT_ABI ?= $(if $(FPU_$(CORE)),hard,soft)
$(call one_of,FLOAT_ABI,hard softfp soft)
ifeq ($(FPU_$(CORE))$(filter soft,$(FLOAT_ABI)),)
$(error FLOAT_ABI=$(FLOAT_ABI) needs an FPU, and CORE=$(CORE) has none: for Cortex-M4 firmware, add CORE=m4)
endif

WITH_LTO := $(filter-out 0,$(LTO))$(filter -flto%,$(CFLAGS))
ifeq ($(CORE),host)
ARCH_FLAGS := -fPIC
LIB_AR := $(if $(WITH_LTO),$(if $(CC_IS_CLANG),llvm-ar,gcc-ar),ar)
else
ARCH_FLAGS := $(if $(CC_IS_CLANG),--target=arm-none-eabi) -mcpu=cortex-$(CORE) -mthumb \
    -mfloat-abi=$(FLOAT_ABI) $(if $(filter soft,$(FLOAT_ABI)),,-mfpu=$(FPU_$(CORE)))
CLANG_AR = $(if $(WITH_LTO),llvm-ar,$(if $(shell command -v $(CROSS)ar),$(CROSS)ar,llvm-ar))
LIB_AR := $(if $(CC_IS_CLANG),$(CLANG_AR),$(CROSS)$(if $(WITH_LTO),gcc-ar,ar))
endif
ifneq ($(origin AR),default)
LIB_AR := $(AR)
endif

$(call one_of,OPT,speed size debug)
OPT_speed := -O2
OPT_size := -Os
OPT_debug := -O0 -g3
OPT_FLAGS := $(OPT_$(OPT)) $(if $(filter-out 0,$(LTO)),-flto)

WARNING_FLAGS := -Wall -Wextra -Wshadow -Wundef -Wmissing-prototypes -Werror
LIB_CPPFLAGS := $(addprefix -I,$(LIB_INCLUDES)) $(addprefix -D,$(LIB_DEFINES)) $(CPPFLAGS)
LIB_CFLAGS := $(ARCH_FLAGS) -std=c99 -ffreestanding $(OPT_FLAGS) $(WARNING_FLAGS) \
    -ffunction-sections -fdata-sections $(if $(CC_IS_CLANG),-fomit-frame-pointer) $(CFLAGS)

# $(call remember,FILE,text) rewrites the file only when the text has changed, so that whatever
# depends on it is rebuilt exactly when a setting changes.
define remember
$1: FORCE
	@mkdir -p $$(@D)
	@printf '%s\n' '$(subst ','\'',$(strip $2))' > $$@.new
	@if cmp -s $$@.new $$@; then rm $$@.new; else mv $$@.new $$@; fi
endef
.PHONY: FORCE

LIB_SETTINGS := $(LIB_DIR)/settings
$(eval $(call remember,$(LIB_SETTINGS),$(CC) $(LIB_CFLAGS) $(LIB_CPPFLAGS) $(RANKS) \
    $(LIB_SOURCES) $(LIB_SET_SOURCES)))

.PHONY: compiler
compiler:
	@$(if $(CC_MACROS),:,echo 'cannot run $(CC): install it (Debian: gcc-arm-none-eabi), or set CC or CROSS_PREFIX' >&2; exit 1)
	@$(if $(and $(CC_IS_HOST_GCC),$(filter-out host,$(CORE))),echo 'CC=$(CC) cannot compile for Cortex-$(CORE); only VARIANT=ref builds for the host' >&2; exit 1,:)

# $(call library_object,SOURCE,RANK); the rank is empty for a source that serves all sets.
define library_object
LIB_OBJECTS += $(LIB_DIR)/obj/$(basename $(notdir $1))$(2:%=-l%).o
$(LIB_DIR)/obj/$(basename $(notdir $1))$(2:%=-l%).o: $1 $(LIB_SETTINGS) | compiler
	@mkdir -p $$(@D)
	$$(CC) $$(LIB_CFLAGS) $$(LIB_CPPFLAGS) $(2:%=-DSABER_RANK=%) -MMD -MP -c $$< -o $$@
endef
$(foreach source,$(sort $(LIB_SOURCES)),$(eval $(call library_object,$(source),)))
$(foreach rank,$(RANKS),$(foreach source,$(sort $(LIB_SET_SOURCES)),\
    $(eval $(call library_object,$(source),$(rank)))))
-include $(LIB_OBJECTS:.o=.d)

$(LIBRARY): $(LIB_OBJECTS)
	@rm -f $@
	$(LIB_AR) rcsD $@ $^

.PHONY: lib
lib: $(LIBRARY)

# `make -s print-NAME` tells other tools what a variable holds.
print-%:
	@printf '%s\n' '$(subst ','\'',$(strip $($*)))'
