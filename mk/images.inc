# The images of one variant for one chip, in $(LIB_DIR). mk/firmware.mk and the runner set
# FIRMWARE_CHIP, CORE and LIB_DIR.

include common/hal/$(FIRMWARE_CHIP).list

MUPQ_ITERATIONS ?= 1
CLOCK ?= benchmark
$(call one_of,CLOCK,benchmark fast)

# The micro:bit has no room for an expanded key, and its generator takes milliseconds a seed.
HARNESS_DEFINES_microbit := HARNESS_SMALL_RAM HARNESS_SLOW_RNG
HARNESS_DEFINES := $(HARNESS_DEFINES_$(FIRMWARE_CHIP)) MUPQ_ITERATIONS=$(MUPQ_ITERATIONS) \
    $(if $(filter fast,$(CLOCK)),HARNESS_CLOCK=CLOCK_FAST) $(STACK_LIMIT:%=HARNESS_STACK_LIMIT=%)

# The harness stays out of LTO, so that no part of a call moves across the reading of a timer.
HARNESS_CFLAGS := $(filter-out -flto -std=%,$(LIB_CFLAGS)) -std=gnu11 \
    -iquote $(dir $(filter %/$(VARIANT).variant,$(VARIANT_FILES))) -Icommon/hal $(LIB_CPPFLAGS) \
    $(HAL_DEFINES) $(addprefix -D,$(HARNESS_DEFINES))
comma := ,
IMAGE_LDFLAGS := $(ARCH_FLAGS) $(OPT_FLAGS) $(CFLAGS) -nostdlib -Wl,--gc-sections \
    $(if $(CC_IS_CLANG),-fuse-ld=lld -Wl$(comma)-m$(comma)armelf -Wno-unused-command-line-argument) $(LDFLAGS)

# The user's own code, such as an XKCP.
LDLIBS_FILES := $(wildcard $(LDLIBS))

# clang takes newlib and libgcc from the GNU toolchain.
GNU_CC := $(if $(CC_IS_CLANG),$(CROSS)gcc,$(CC))
IMAGE_LIBS := $(LDLIBS) $(foreach archive,libc.a libgcc.a,\
    $(shell $(GNU_CC) $(filter -m%,$(ARCH_FLAGS)) -print-file-name=$(archive) 2>/dev/null))
ifneq ($(CC_IS_CLANG),)
HARNESS_CFLAGS += -idirafter $(dir $(firstword $(filter %/string.h,\
    $(shell $(GNU_CC) -M -include string.h -x c /dev/null))))
endif

# What a result records of the build.
IMAGE_FLAGS := $(filter-out $(WARNING_FLAGS),$(LIB_CFLAGS)) $(CPPFLAGS) $(LDFLAGS) $(LDLIBS) \
    $(if $(filter-out $(LIB_KECCAK),$(KECCAK)),KECCAK=$(KECCAK))

HARNESS_SETTINGS := $(LIB_DIR)/harness/settings
$(eval $(call remember,$(HARNESS_SETTINGS),$(CC) $(HARNESS_CFLAGS) $(IMAGE_LDFLAGS) $(LDLIBS) \
    $(HAL_SOURCES)))

HASHING_LIBRARY := $(LIB_DIR)/hashing/libsaber.a
$(HASHING_LIBRARY): FORCE
	@$(MAKE) --no-print-directory $@ FIRMWARE_CHIP= LIB_DIR=$(@D) \
	    CPPFLAGS='$(subst ','\'',$(CPPFLAGS)) -DPROFILE_HASHING'

# $(call harness_object,SOURCE,FOLDER,flags)
define harness_object
$(LIB_DIR)/harness/$2/$(basename $(notdir $1)).o: $1 $(HARNESS_SETTINGS) | compiler
	@mkdir -p $$(@D)
	$$(CC) $$(HARNESS_CFLAGS) $3 -MMD -MP -c $$< -o $$@
endef
HAL_OBJECTS := $(patsubst %,$(LIB_DIR)/harness/hal/%.o,$(basename $(notdir $(HAL_SOURCES))))
$(foreach source,$(HAL_SOURCES),$(eval $(call harness_object,$(source),hal,)))
-include $(wildcard $(LIB_DIR)/harness/*/*.d)

RANK_lightsaber := 2
RANK_saber := 3
RANK_firesaber := 4
PARTS_test := calls random
PARTS_kat := calls random
PARTS_testvectors := calls
PARTS_speed := calls random benchmark
PARTS_stack := $(PARTS_speed)
PARTS_hashing := $(PARTS_speed)

# $(call image_rule,SET,IMAGE)
define image_rule
$(LIB_DIR)/crypto_kem_$1_$(VARIANT)_$2.elf: $(HAL_OBJECTS) \
    $(patsubst %,$(LIB_DIR)/harness/$1/%.o,$2 report $(PARTS_$2)) \
    $(if $(filter hashing,$2),$(HASHING_LIBRARY),$(LIBRARY)) $(wildcard ldscripts/*) $(LDLIBS_FILES)
	$$(CC) $$(IMAGE_LDFLAGS) -Lldscripts -T$(HAL_LDSCRIPT) \
	    $$(filter-out $(LDLIBS_FILES),$$(filter %.o %.a,$$^)) $$(IMAGE_LIBS) -o $$@
endef

# What one way to use the library links in, and nothing else: these files measure flash, and do not
# boot. $(call size_rule,SET,WAY)
define size_rule
$(LIB_DIR)/crypto_kem_$1_$(VARIANT)_size-$2.elf: $(LIBRARY) $(HARNESS_SETTINGS) ldscripts/bare.ld $(LDLIBS_FILES)
	$$(CC) $$(IMAGE_LDFLAGS) -Tldscripts/bare.ld -Wl,-e,$1_$(firstword $(SCHEME_ENTRIES_$2)) \
	    $(SCHEME_ENTRIES_$2:%=-u $1_%) $$< $$(IMAGE_LIBS) -o $$@
endef

$(foreach set,$(FIRMWARE_SETS),\
    $(foreach source,$(wildcard mupq/firmware/*.c),$(eval $(call harness_object,$(source),$(set),\
        -DSABER_RANK=$(RANK_$(set)) -DHARNESS_SCHEME='"crypto_kem_$(set)_$(VARIANT)"')))\
    $(foreach image,$(FIRMWARE_IMAGES),$(eval $(call image_rule,$(set),$(image))))\
    $(foreach way,$(SCHEME_APIS),$(eval $(call size_rule,$(set),$(way)))))

$(LIB_DIR)/%.bin: $(LIB_DIR)/%.elf
	$(CROSS)objcopy -O binary $< $@

.PHONY: images described publish
images: $(IMAGES:%=$(LIB_DIR)/%.elf) $(IMAGES:%=$(LIB_DIR)/%.bin)
	@:

described: images
	@printf '%s\n' "compiler=$$($(CC) --version | head -n 1)" \
	    'flags=$(subst ','\'',$(strip $(IMAGE_FLAGS)))'

# The old copies go first, so that a failed compile leaves none to be flashed by mistake.
publish:
	@rm -f $(IMAGES:%=elf/%.elf) $(IMAGES:%=bin/%.bin)
	@$(MAKE) --no-print-directory images
	@mkdir -p elf bin
	@cp $(IMAGES:%=$(LIB_DIR)/%.elf) elf/
	@cp $(IMAGES:%=$(LIB_DIR)/%.bin) bin/
