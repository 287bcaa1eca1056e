# Chooses KECCAK and VARIANT: each is the first in its order of preference whose needs the core
# meets, under these flags. cmake/choice.cmake and scripts/bundle/choice.py follow the same rule.

include common/flags.list
FLAG_DEFINES := $(strip $(foreach name,$(FLAG_MACROS),\
    $(if $(filter-out $(BUT_$(name)),$(filter $(FLAGS_$(name)),$(CC) $(CFLAGS) $(CPPFLAGS))),$(name))))
PROBE = $(CC) $(ARCH_FLAGS) $(CFLAGS) $(CPPFLAGS) \
    $(addprefix -D,$(FLAG_DEFINES) $(LIB_DEFINES.$(VARIANT))) -include common/restrictions.h
TARGET_MACROS := $(call macros_of,$(PROBE))

# The core whose features count. CFLAGS come last on the command line, so they win.
FEATURE_CORE := $(firstword $(CFLAGS_CORE) \
    $(if $(filter host,$(CORE)),$(call cores_shown_by,$(TARGET_MACROS))) $(CORE))
BARRED := $(patsubst SABER_BARS_%,%,$(filter SABER_BARS_%,$(TARGET_MACROS)))
FEATURES := $(filter-out $(BARRED),$(CORE_FEATURES.$(FEATURE_CORE)))

# $(call fitting,KEY,names): those whose needs, in KEY.NAME, are among the FEATURES.
fitting = $(strip $(foreach one,$2,$(if $(filter-out $(FEATURES),$($1.$(one))),,$(one))))
# $(call why_not,feature)
why_not = $(strip $(if $(filter $1,$(CORE_FEATURES.$(FEATURE_CORE))),\
    $(shell echo SABER_BARS_$1 | $(PROBE) -E -P -x c - | tr -d '"'),\
    $(if $(filter $1,$(foreach one,$(KECCAKS),$(KECCAK_FEATURES.$(one)))),\
    KECCAK=$(KECCAK),a $(CORE_TITLE.$(FEATURE_CORE))) lacks $1))
# $(call must_fit,SETTING,KEY,all names). Assembly that names its own core would build for a
# smaller one too, and then fault there.
must_fit = $(if $(call fitting,$2,$($1)),,$(error $1=$($1) cannot be built: \
    $(call why_not,$(firstword $(filter-out $(FEATURES),$($2.$($1))))). \
    Choose from: $(call fitting,$2,$3)))

CORE_KECCAK := $(firstword $(call fitting,KECCAK_NEEDS,$(CORE_KECCAK.$(FEATURE_CORE))))
KECCAK ?= $(CORE_KECCAK)
$(call one_of,KECCAK,$(KECCAKS))
$(call must_fit,KECCAK,KECCAK_NEEDS,$(KECCAKS))
FEATURES += $(KECCAK_FEATURES.$(KECCAK))

ifndef VARIANT
VARIANT := $(firstword $(call fitting,LIB_NEEDS,$(SCHEME_DEFAULT_$(FEATURE_CORE)) $(SCHEME_PREFERENCE)))
endif
$(call must_fit,VARIANT,LIB_NEEDS,$(VARIANTS))
