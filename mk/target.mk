# Settles the core, and the tools for it: CORE, CC, LIB_AR, ARCH_FLAGS.

ifdef VARIANT
$(call one_of,VARIANT,$(VARIANTS))
endif
ifdef CORE
$(call one_of,CORE,$(CORES))
endif
HOME_CORE := $(filter-out any,$(LIB_CORE.$(VARIANT)))
macros_of = $(shell $1 -dM -E -x c /dev/null 2>/dev/null)

# A variant for application cores is built natively wherever the compiler itself has that core.
ifeq ($(CORE)$(CROSS_PREFIX)$(filter aarch64%-gcc,$(CC))$(filter thumb1,$(CORE_FEATURES.$(HOME_CORE))),)
ifneq ($(and $(HOME_CORE),$(filter $(HOME_CORE),$(call cores_shown_by,$(call macros_of,$(CC))))),)
CORE := host
endif
endif
TRIPLE := $(CORE_TRIPLE.$(or $(CORE),$(HOME_CORE),m4))

# The prefix is taken with its last dash or without, and else from a cross GCC in CC.
ifndef CROSS_PREFIX
CROSS_PREFIX := $(or $(patsubst %-gcc,%,$(filter %-eabi-gcc aarch64%-gcc,$(CC))),$(TRIPLE),$(CORE_TRIPLE.m4))
endif
CROSS := $(patsubst %-,%,$(CROSS_PREFIX))-
ifeq ($(origin CC),default)
CC := $(if $(TRIPLE),$(CROSS)gcc,cc)
endif
macros_with = $(call macros_of,$(CC) $1)
CC_MACROS := $(call macros_with,)
CC_IS_CLANG := $(filter __clang__,$(CC_MACROS))
CC_IS_HOST_GCC := $(if $(CC_MACROS),$(if $(filter __clang__ __arm__,$(CC_MACROS)),,yes))
TARGET_FLAG := $(if $(CC_IS_CLANG),$(TRIPLE:%=--target=%))

# The core that CFLAGS names: by its very flag, or else by the macros that the flags give.
CPU_FLAGS := $(if $(filter %-eabi,$(TRIPLE)),$(filter -mcpu=% -march=%,$(CFLAGS)))
ifneq ($(CPU_FLAGS),)
CFLAGS_CORE := $(firstword \
    $(foreach one,$(CORES),$(if $(filter $(lastword $(CPU_FLAGS)),$(CORE_FLAGS.$(one))),$(one))) \
    $(call cores_shown_by,$(call macros_with,$(TARGET_FLAG) -mthumb $(filter -m%,$(CFLAGS)))))
endif
ifndef CORE
CORE := $(or $(CFLAGS_CORE),$(HOME_CORE),$(if $(and $(VARIANT),$(CC_IS_HOST_GCC)),host,m4))
endif

FPU := $(CORE_FPU.$(CORE))
FLOAT_ABI ?= $(if $(FPU),hard,soft)
$(call one_of,FLOAT_ABI,hard softfp soft)
ifeq ($(FPU)$(filter soft,$(FLOAT_ABI)),)
$(error FLOAT_ABI=$(FLOAT_ABI) needs an FPU, and CORE=$(CORE) has none: for Cortex-M4 firmware, add CORE=m4)
endif

WITH_LTO := $(filter-out 0,$(LTO))$(filter -flto%,$(CFLAGS))
ifeq ($(CORE),host)
ARCH_FLAGS := $(CORE_FLAGS.host)
LIB_AR := $(if $(WITH_LTO),$(if $(CC_IS_CLANG),llvm-ar,gcc-ar),ar)
else
ARCH_FLAGS := $(TARGET_FLAG) $(CORE_FLAGS.$(CORE)) \
    $(if $(filter thumb1,$(CORE_FEATURES.$(CORE))),-mfloat-abi=$(FLOAT_ABI)) \
    $(if $(filter soft,$(FLOAT_ABI)),,-mfpu=$(FPU))
CLANG_AR = $(if $(WITH_LTO),llvm-ar,$(if $(shell command -v $(CROSS)ar),$(CROSS)ar,llvm-ar))
LIB_AR := $(if $(CC_IS_CLANG),$(CLANG_AR),$(CROSS)$(if $(WITH_LTO),gcc-ar,ar))
LIB_OBJCOPY := $(if $(and $(CC_IS_CLANG),$(filter %-eabi,$(TRIPLE))),$(if $(WITH_LTO),,$(LIB_AR:ar=objcopy)))
endif
ifneq ($(origin AR),default)
LIB_AR := $(AR)
endif

.PHONY: compiler
compiler:
	@$(if $(CC_MACROS),:,echo 'cannot run $(CC): install it (Debian: gcc$(TRIPLE:%=-%)), or set CC or CROSS_PREFIX' >&2; exit 1)
	@$(if $(and $(CC_IS_HOST_GCC),$(filter thumb1,$(CORE_FEATURES.$(CORE)))),echo 'CC=$(CC) cannot compile for Cortex-$(CORE); only VARIANT=ref builds for the host' >&2; exit 1,:)
