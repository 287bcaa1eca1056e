# `make PLATFORM=NAME`: the firmware images, under pqm4's names in elf/ and bin/ (docs/measure/runner.md).
# Each variant is built by a make of its own, which has that variant's settings; mk/images.inc holds
# its rules. elf/ and bin/ get fresh copies every time, so they never keep another platform's image.

CHIP_FILES := $(wildcard common/hal/*.list)
CHIPS := $(call names_of,$(CHIP_FILES))
$(strip $(call read_each,$(CHIP_FILES),HAL_PLATFORMS,HAL_SOURCES HAL_DEFINES HAL_HARNESS_DEFINES \
    HAL_RAM_CODE_SOURCES HAL_RAM_CODE_LDSCRIPT))
PLATFORMS := $(sort $(foreach chip,$(CHIPS),$(HAL_PLATFORMS.$(chip))))
KIND_FILE := mupq/firmware/$(SCHEME_KIND)/$(SCHEME_KIND).kind

# $(call image_name,SET,VARIANT,IMAGE)
image_name = crypto_$(SCHEME_KIND)_$1_$2_$3
# $(call images_of,VARIANT)
images_of = $(foreach set,$(SCHEME_SETS),$(KIND_IMAGES:%=$(call image_name,$(set),$1,%)))
# $(call scheme_of,IMAGE NAME): the scheme that has its set.
scheme_of = $(call names_of,$(shell grep -lE \
    '^SCHEME_SETS =.* $(word 3,$(subst _, ,$(notdir $1)))( |$$)' $(SCHEME_FILES)))

FIRMWARE_FILES := $(filter elf/%.elf bin/%.bin,$(MAKECMDGOALS))

# An image's name says which scheme it needs, so the image of another goes to a make of its own.
FOREIGN_FILES := $(strip $(foreach one,$(FIRMWARE_FILES),\
    $(if $(filter-out $(SCHEME),$(call scheme_of,$(one))),$(one))))
FIRMWARE_FILES := $(filter-out $(FOREIGN_FILES),$(FIRMWARE_FILES))
ifneq ($(FOREIGN_FILES),)
.NOTPARALLEL:
$(FOREIGN_FILES): FORCE
	@$(MAKE) --no-print-directory $@ SCHEME=$(call scheme_of,$@)
endif
FIRMWARE_GOALS := $(basename $(notdir $(FIRMWARE_FILES)))

ifdef FIRMWARE_CHIP
include $(KIND_FILE) mk/images.inc

else ifneq ($(filter command,$(origin PLATFORM))$(FIRMWARE_GOALS)$(filter firmware%,$(MAKECMDGOALS)),)
$(call one_of,PLATFORM,$(PLATFORMS))
PLATFORM_CHIP := $(strip $(foreach chip,$(CHIPS),$(if $(filter $(PLATFORM),$(HAL_PLATFORMS.$(chip))),$(chip))))
include common/hal/$(PLATFORM_CHIP).list $(KIND_FILE)
.DEFAULT_GOAL := firmware
.PHONY: firmware firmware-variant

$(foreach goal,$(filter-out $(foreach v,$(VARIANTS),$(call images_of,$v)),$(FIRMWARE_GOALS)),\
    $(error $(goal) is no image: the name is $(call image_name,SET,VARIANT,IMAGE), with SET one of \
        $(SCHEME_SETS); VARIANT one of $(VARIANTS); IMAGE one of $(KIND_IMAGES)))

# A variant for another core is passed over, unless it was asked for by name.
FIRMWARE_NAMED := $(FIRMWARE_GOALS)$(filter command,$(origin VARIANT))
firmware: $(addprefix firmware-of-,$(if $(filter command,$(origin VARIANT)),$(VARIANT),$(VARIANTS)))

# $(call variant_rules,VARIANT,the images that the command line names of it)
define variant_rules
.PHONY: firmware-of-$1
firmware-of-$1:
	@$$(MAKE) --no-print-directory firmware-variant VARIANT=$1 REQUIRED=$(if $(FIRMWARE_NAMED),1) \
	    IMAGES='$(or $2,$(call images_of,$1))'
$(if $2,$(2:%=elf/%.elf) $(2:%=bin/%.bin): firmware-of-$1 ; @:)
endef
$(foreach v,$(VARIANTS),\
    $(eval $(call variant_rules,$v,$(sort $(filter $(FIRMWARE_GOALS),$(call images_of,$v))))))

FIRMWARE_WANTED := $(REQUIRED)$(filter all,$(HAL_DEFAULT_VARIANTS))$(filter any $(HAL_CORE),$(LIB_CORE))
HAL_FEATURES := $(CORE_FEATURES.$(HAL_CORE)) $(foreach one,$(CORE_KECCAK.$(HAL_CORE)),$(KECCAK_FEATURES.$(one)))
RUNS_THERE := $(if $(filter-out $(HAL_FEATURES),$(LIB_NEEDS)),,yes)
firmware-variant:
ifneq ($(and $(FIRMWARE_WANTED),$(RUNS_THERE)),)
	@$(MAKE) --no-print-directory publish FIRMWARE_CHIP=$(PLATFORM_CHIP) CORE=$(HAL_CORE) \
	    LIB_DIR=$(BUILD)/images/$(PLATFORM_CHIP)/$(SCHEME_SUBFOLDER)$(VARIANT)
else ifeq ($(REQUIRED),1)
	@echo '$(VARIANT) is for the $(CORE_TITLE.$(LIB_CORE)), and $(PLATFORM) has a $(CORE_TITLE.$(HAL_CORE))' >&2; exit 1
else
	@:
endif
endif
