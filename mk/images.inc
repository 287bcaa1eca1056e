# The images of one variant for one chip, in $(LIB_DIR). mk/firmware.mk and the runner set
# FIRMWARE_CHIP, CORE and LIB_DIR.

include common/hal/$(FIRMWARE_CHIP).list

ifeq ($(RAM_CODE),1)
$(if $(if $(filter qemu-%,$(PLATFORM)),,$(HAL_RAM_CODE_LDSCRIPT)),,\
    $(error RAM_CODE=1 has no memory layout for $(or $(PLATFORM),$(FIRMWARE_CHIP)); see docs/use/building.md))
HAL_SOURCES += $(HAL_RAM_CODE_SOURCES)
HAL_DEFINES += -DHAL_RAM_CODE
HAL_LDSCRIPT := $(HAL_RAM_CODE_LDSCRIPT)
endif

MUPQ_ITERATIONS ?= $(KIND_ITERATIONS)
CLOCK ?= benchmark
$(call one_of,CLOCK,benchmark fast)

# A part of an image is the first NAME.c in these folders: the scheme's, its kind's, or the shared.
HARNESS_FOLDERS := $(dir $(SCHEME_FILE))tools/firmware mupq/firmware/$(SCHEME_KIND) mupq/firmware
part_source = $(firstword $(wildcard $(HARNESS_FOLDERS:%=%/$1.c)))

# The harness stays out of LTO, so that no part of a call moves across the reading of a timer.
HARNESS_CFLAGS := $(filter-out -flto -std=%,$(LIB_CFLAGS)) -std=gnu11 \
    $(addprefix -iquote ,$(dir $(filter %/$(VARIANT).variant,$(VARIANT_FILES))) $(HARNESS_FOLDERS)) \
    -Icommon/hal $(LIB_CPPFLAGS) $(HAL_DEFINES) $(addprefix -D,$(HAL_HARNESS_DEFINES))
comma := ,
HOSTED := $(filter HARNESS_HOSTED,$(HAL_HARNESS_DEFINES))
LLD_FLAGS := -fuse-ld=lld $(if $(HOSTED),,-Wl$(comma)-m$(comma)armelf) -Wno-unused-command-line-argument
IMAGE_LDFLAGS := $(ARCH_FLAGS) $(OPT_FLAGS) $(CFLAGS) -nostdlib -Wl,--gc-sections \
    $(if $(HOSTED),-static -Wl$(comma)--build-id=none) $(if $(CC_IS_CLANG),$(LLD_FLAGS)) $(LDFLAGS)

# The user's own code, such as an XKCP.
LDLIBS_FILES := $(wildcard $(LDLIBS))

# clang takes newlib and libgcc from the GNU toolchain. A hosted image has no C library.
GNU_CC := $(if $(CC_IS_CLANG),$(CROSS)gcc,$(CC))
IMAGE_LIBS := $(LDLIBS) $(foreach archive,$(if $(HOSTED),,libc.a) libgcc.a,\
    $(shell $(GNU_CC) $(filter -m%,$(ARCH_FLAGS)) -print-file-name=$(archive) 2>/dev/null))
ifneq ($(CC_IS_CLANG),)
HARNESS_CFLAGS += -idirafter $(dir $(firstword $(filter %/string.h,\
    $(shell $(GNU_CC) -M -include string.h -x c /dev/null))))
endif

# What a result records of the build.
IMAGE_FLAGS := $(filter-out $(WARNING_FLAGS),$(LIB_CFLAGS)) $(CPPFLAGS) $(LDFLAGS) $(LDLIBS) \
    $(if $(filter-out $(CORE_KECCAK),$(KECCAK)),KECCAK=$(KECCAK)) $(filter RAM_CODE=1,RAM_CODE=$(RAM_CODE))

HARNESS_SETTINGS := $(LIB_DIR)/parts/settings
$(eval $(call remember,$(HARNESS_SETTINGS),$(CC) $(HARNESS_CFLAGS) $(IMAGE_LDFLAGS) $(LDLIBS) \
    $(HAL_SOURCES) $(SCHEME_CALLS) $(wildcard $(HARNESS_FOLDERS:%=%/*.c))))

# These reach settings.c alone.
RUN_DEFINES := -DMUPQ_ITERATIONS=$(MUPQ_ITERATIONS) -DHARNESS_STACK_LIMIT=$(or $(STACK_LIMIT),0) \
    -DHARNESS_CLOCK=$(if $(filter fast,$(CLOCK)),CLOCK_FAST,CLOCK_BENCHMARK)
RUN_SETTINGS := $(LIB_DIR)/parts/run-settings
$(eval $(call remember,$(RUN_SETTINGS),$(RUN_DEFINES)))

ALL_SETTINGS := $(LIB_SETTINGS) $(HARNESS_SETTINGS) $(RUN_SETTINGS)

HASHING_LIBRARY := $(LIB_DIR)/hashing/lib$(SCHEME).a
$(HASHING_LIBRARY): FORCE
	@$(MAKE) --no-print-directory $@ FIRMWARE_CHIP= LIB_DIR=$(@D) \
	    CPPFLAGS='$(subst ','\'',$(CPPFLAGS)) -DPROFILE_HASHING'

# $(call harness_object,SOURCE,FOLDER,flags)
define harness_object
$(LIB_DIR)/parts/$2/$(basename $(notdir $1)).o: $1 $(HARNESS_SETTINGS) | compiler
	@mkdir -p $$(@D)
	$$(CC) $$(HARNESS_CFLAGS) $3 -MMD -MP -c $$< -o $$@
endef
HAL_OBJECTS := $(patsubst %,$(LIB_DIR)/parts/hal/%.o,$(basename $(notdir $(HAL_SOURCES))))
STRING_OBJECT := $(filter %_string.o,$(HAL_OBJECTS))
$(foreach source,$(HAL_SOURCES),$(eval $(call harness_object,$(source),hal,)))
-include $(wildcard $(LIB_DIR)/parts/*/*.d)

# What an image links beside its main, report.c, settings.c and stack_protector.c.
CALL_PARTS := calls plain_calls $(KIND_CALL_PARTS)
PARTS_testvectors := $(CALL_PARTS) vectors
PARTS_kat := $(CALL_PARTS) further_calls random
PARTS_test := $(PARTS_kat) $(KIND_TEST_PARTS)
PARTS_speed := $(PARTS_kat) benchmark
PARTS_stack := $(PARTS_speed)
PARTS_hashing := $(PARTS_speed)
PARTS_kernels := time_kernels
PARTS_call := random hash_chain
parts_of = $1 report settings stack_protector $(PARTS_$1)
ALL_PARTS := $(sort $(foreach image,$(KIND_IMAGES),$(call parts_of,$(image))))

# The shared parts are compiled once for all sets, but for the two that name the set.
ONCE_PARTS := $(filter-out call settings,$(foreach part,$(ALL_PARTS),\
    $(if $(filter mupq/firmware/$(part).c,$(call part_source,$(part))),$(part))))
part_object = $(LIB_DIR)/parts/$(if $(filter $2,$(ONCE_PARTS)),shared,$1)/$2.o

# $(call set_flags,SET): what set.h and call.c need.
set_flags = -D$(SCHEME_SET_MACRO)=$(call set_value,$1) \
    -DHARNESS_HEADER='"$(notdir $(firstword $(SCHEME_HEADERS)))"' -DHARNESS_PREFIX=$1 \
    -DHARNESS_MACRO_PREFIX=$(shell echo $1 | LC_ALL=C tr a-z A-Z) \
    $(SCHEME_CALL_HEADERS:%=-include %) \
    -DHARNESS_CALLS='$(foreach name,$(SCHEME_CALLS) $(SCHEME_CALLS_$(call set_value,$1)),SERVE($(name)))'

# $(call image_rule,SET,IMAGE)
define image_rule
$(LIB_DIR)/$(call image_name,$1,$(VARIANT),$2).elf: $(HAL_OBJECTS) $(ALL_SETTINGS) \
    $(foreach part,$(call parts_of,$2),$(call part_object,$1,$(part))) \
    $(if $(filter hashing,$2),$(HASHING_LIBRARY),$(LIBRARY)) $(wildcard ldscripts/*) $(LDLIBS_FILES)
	$$(CC) $$(IMAGE_LDFLAGS) -Lldscripts -T$(HAL_LDSCRIPT) \
	    $$(filter-out $(LDLIBS_FILES),$$(filter %.o %.a,$$^)) $$(IMAGE_LIBS) -o $$@
endef

# What one way to use the library links in, and nothing else: these files measure flash, and do not
# boot. $(call size_rule,SET,WAY)
define size_rule
$(LIB_DIR)/$(call image_name,$1,$(VARIANT),size-$2).elf: $(LIBRARY) $(HARNESS_SETTINGS) \
    $(call part_object,$1,stack_protector) $(STRING_OBJECT) ldscripts/bare.ld $(LDLIBS_FILES)
	$$(CC) $$(IMAGE_LDFLAGS) -Tldscripts/bare.ld -Wl,-e,$1_$(firstword $(SCHEME_ENTRIES_$2)) \
	    $(SCHEME_ENTRIES_$2:%=-u $1_%) $(call part_object,$1,stack_protector) $$< $(STRING_OBJECT) \
	    $$(IMAGE_LIBS) -o $$@
endef

$(foreach part,$(ONCE_PARTS),$(eval $(call harness_object,$(call part_source,$(part)),shared,)))
$(foreach set,$(SCHEME_SETS),\
    $(eval SET_FLAGS.$(set) := $(call set_flags,$(set)))\
    $(foreach part,$(filter-out settings $(ONCE_PARTS),$(ALL_PARTS)),\
        $(eval $(call harness_object,$(call part_source,$(part)),$(set),$$(SET_FLAGS.$(set)))))\
    $(eval $(call harness_object,mupq/firmware/settings.c,$(set),\
        $(RUN_DEFINES) -DHARNESS_STEM='"$(call image_name,$(set),$(VARIANT),)"'))\
    $(eval $(call part_object,$(set),settings): $(RUN_SETTINGS))\
    $(foreach image,$(KIND_IMAGES),$(eval $(call image_rule,$(set),$(image))))\
    $(foreach way,$(SCHEME_APIS),$(eval $(call size_rule,$(set),$(way)))))

$(LIB_DIR)/%.bin: $(LIB_DIR)/%.elf $(ALL_SETTINGS)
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
