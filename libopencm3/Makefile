# Builds MAIN on the user's own libopencm3. README.md lists the settings.
BOARD ?= f407
CROSS_PREFIX ?= arm-none-eabi
MAIN ?= example.c
ROOT := ..
OUT ?= $(ROOT)/build/libopencm3/$(BOARD)

ifeq ($(BOARD),f407)
FAMILY := f4
DEFINES := -DSTM32F4
CORE := m4
VARIANT ?= m4fspeed
FLOAT_ABI ?= hard
else ifeq ($(BOARD),f207)
FAMILY := f2
DEFINES := -DSTM32F2
CORE := m3
VARIANT ?= m3speed
FLOAT_ABI ?= soft
else
$(error BOARD=$(BOARD) is not one of: f407 f207)
endif

OPENCM3_LIBRARY := $(OPENCM3_DIR)/lib/libopencm3_stm32$(FAMILY).a
ifeq ($(OPENCM3_DIR),)
$(error set OPENCM3_DIR to your built copy of libopencm3)
else ifeq ($(wildcard $(OPENCM3_LIBRARY)),)
$(error $(OPENCM3_LIBRARY) is missing: give OPENCM3_DIR as an absolute path, to a built copy)
endif

# The board's own list, with libopencm3 in place of our start-up code and register-level port.
include $(ROOT)/common/hal/$(BOARD).list
SHARED := $(filter-out %/hal_startup.S %/hal_stm32.c,$(HAL_SOURCES))
SOURCES := $(MAIN) hal_opencm3.c $(addprefix $(ROOT)/,$(SHARED))

CROSS := $(patsubst %-,%,$(CROSS_PREFIX))-
FLAGS := -mthumb -mcpu=cortex-$(CORE) -mfloat-abi=$(FLOAT_ABI) \
    $(if $(filter soft,$(FLOAT_ABI)),,-mfpu=fpv4-sp-d16) -O2 -Wall -Wextra $(if $(filter 1,$(WERROR)),-Werror) \
    -ffunction-sections -fdata-sections $(DEFINES) $(HAL_DEFINES) \
    -I$(ROOT)/crypto_kem -I$(ROOT)/common/hal -isystem $(OPENCM3_DIR)/include $(CFLAGS)

# OUT as the project's root sees it. An absolute name would bring in the checkout's, spaces and all.
OUT_FROM_ROOT := $(if $(filter /% ~%,$(OUT)),,libopencm3/)$(OUT)

# The image is small enough to build afresh each time, so no changed setting is missed.
.PHONY: image
image:
	$(MAKE) -C $(ROOT) lib VARIANT=$(VARIANT) CORE=$(CORE) FLOAT_ABI=$(FLOAT_ABI) \
	    LIB_DIR=$(OUT_FROM_ROOT)/$(VARIANT)
	$(CROSS)gcc $(FLAGS) $(SOURCES) $(OUT)/$(VARIANT)/libsaber.a $(OPENCM3_LIBRARY) \
	    -nostartfiles -Wl,--gc-sections -L$(OPENCM3_DIR)/lib -Tstm32_opencm3.ld -o $(OUT)/image.elf
	$(CROSS)objcopy -O binary $(OUT)/image.elf $(OUT)/image.bin
