# `make PLATFORM=NAME`: the firmware images, under pqm4's names in elf/ and bin/ (docs/runner.md).
# Each variant is built by a make of its own, which has that variant's settings; mk/images.inc holds
# its rules. elf/ and bin/ get fresh copies every time, so they never keep another platform's image.

PLATFORMS := stm32f4discovery nucleo-f207zg \
    $(foreach kind,qemu model,$(addprefix $(kind)-,f407 f207 microbit))
CHIP_stm32f4discovery := f407
CHIP_nucleo-f207zg := f207
FIRMWARE_SETS := $(SCHEME_SETS)
FIRMWARE_IMAGES := test speed stack hashing testvectors kat kernels

# $(call images_of,VARIANT)
images_of = $(foreach set,$(FIRMWARE_SETS),$(FIRMWARE_IMAGES:%=crypto_kem_$(set)_$1_%))
FIRMWARE_FILES := $(filter elf/%.elf bin/%.bin,$(MAKECMDGOALS))
FIRMWARE_GOALS := $(basename $(notdir $(FIRMWARE_FILES)))

ifdef FIRMWARE_CHIP
include mk/images.inc

else ifneq ($(filter command,$(origin PLATFORM))$(FIRMWARE_GOALS)$(filter firmware%,$(MAKECMDGOALS)),)
$(call one_of,PLATFORM,$(PLATFORMS))
PLATFORM_CHIP := $(or $(CHIP_$(PLATFORM)),$(lastword $(subst -, ,$(PLATFORM))))
include common/hal/$(PLATFORM_CHIP).list
.DEFAULT_GOAL := firmware
.PHONY: firmware firmware-variant

$(foreach goal,$(filter-out $(foreach v,$(VARIANTS),$(call images_of,$v)),$(FIRMWARE_GOALS)),\
    $(error $(goal) is no image: the name is crypto_kem_SET_VARIANT_IMAGE, with SET one of \
        $(FIRMWARE_SETS); VARIANT one of $(VARIANTS); IMAGE one of $(FIRMWARE_IMAGES)))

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

firmware-variant:
ifneq ($(filter any $(HAL_CORE),$(LIB_CORE)),)
	@$(MAKE) --no-print-directory publish FIRMWARE_CHIP=$(PLATFORM_CHIP) CORE=$(HAL_CORE) \
	    LIB_DIR=$(BUILD)/images/$(PLATFORM_CHIP)/$(VARIANT)
else ifeq ($(REQUIRED),1)
	@echo '$(VARIANT) is for the Cortex-$(LIB_CORE:m%=M%), and $(PLATFORM) has a Cortex-$(HAL_CORE:m%=M%)' >&2; exit 1
else
	@:
endif
endif
