# Reads the descriptors of schemes, cores, Keccak backends and variants (docs/develop/design.md), and checks SCHEME.

# $(call one_of,NAME,choices) stops with the choices where the variable holds none of them.
one_of = $(if $(and $(filter 1,$(words $($1))),$(filter $($1),$2)),,\
    $(error $1=$($1) is not one of: $(strip $2)))
names_of = $(sort $(basename $(notdir $1)))

# $(call read_each,files,keys,scratch keys) keeps each key of each file as KEY.NAME.
forget = $(foreach key,$1,$(eval $(key) =))
read_each = $(foreach file,$1,$(call forget,$2 $3)$(eval include $(file))\
    $(foreach key,$2,$(eval $(key).$(call names_of,$(file)) := $($(key)))))$(call forget,$2 $3)

SCHEME ?= saber
BUNDLED := $(SCHEME)
ifeq ($(MAKECMDGOALS),bundle)
override SCHEME := $(firstword $(SCHEME))
endif
SCHEME_FILES := $(wildcard crypto_*/*/*.scheme)
SCHEMES := $(call names_of,$(SCHEME_FILES))
$(call one_of,SCHEME,$(SCHEMES))
SCHEME_FILE := $(filter %/$(SCHEME).scheme,$(SCHEME_FILES))
include $(SCHEME_FILE)

CORE_FILES := $(wildcard common/cores/*.core)
CORES := $(call names_of,$(CORE_FILES))
$(strip $(call read_each,$(CORE_FILES),\
    CORE_TITLE CORE_TRIPLE CORE_FLAGS CORE_FPU CORE_FEATURES CORE_MACROS CORE_KECCAK))

KECCAK_FILES := $(wildcard common/keccak/*.list)
KECCAKS := $(call names_of,$(KECCAK_FILES))
$(strip $(call read_each,$(KECCAK_FILES),KECCAK_NEEDS KECCAK_FEATURES,\
    LIB_SOURCES LIB_INCLUDES LIB_DEFINES LIB_HEADERS))

VARIANT_FILES := $(wildcard $(dir $(SCHEME_FILE))*/*.variant)
VARIANTS := $(call names_of,$(VARIANT_FILES))
$(strip $(call read_each,$(VARIANT_FILES),LIB_CORE LIB_NEEDS LIB_DEFINES,\
    LIB_SOURCES LIB_SET_SOURCES LIB_INCLUDES LIB_PUBLIC_ROUTINES \
    LIB_MULTIPLIER LIB_MODULI LIB_TRAITS LIB_MASKED_MULTIPLIER LIB_MASKED_MODULI LIB_MASKED_TRAITS \
    LIB_APIS LIB_OWN_APIS LIB_HEADERS))

# $(call cores_shown_by,macros): the cores whose CORE_MACROS all hold. A word there is NAME, !NAME
# or NAME|NAME.
unmet = $(strip $(foreach word,$1,$(if $(filter !%,$(word)),$(filter $(word:!%=%),$2),\
    $(if $(filter $(subst |, ,$(word)),$2),,$(word)))))
cores_shown_by = $(strip $(foreach one,$(CORES),\
    $(if $(CORE_MACROS.$(one)),$(if $(call unmet,$(CORE_MACROS.$(one)),$1),,$(one)))))
