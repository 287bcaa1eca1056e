# `make run`: a gateway on this host, built from `ref`, agrees on a key with an emulated STM32F407.
ROOT := ../..
OUT ?= $(ROOT)/build/key_exchange
OUT_FROM_ROOT := $(if $(filter /% ~%,$(OUT)),,examples/key_exchange/)$(OUT)
VARIANT ?= m4fspeed
PYTHON ?= python3
include $(ROOT)/common/hal/f407.list

WARNINGS := -Wall -Wextra $(if $(filter 1,$(WERROR)),-Werror)
M4 := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16

.PHONY: all run run-python FORCE
all: $(OUT)/gateway $(OUT)/device.elf

run: all
	./run.sh $(OUT)/device.elf $(OUT)/gateway $(OUT)/device.pub

# The same with the gateway in Python, after `pip install . pyserial` at the project's root.
run-python: all
	INTERPRETER='$(PYTHON)' ./run.sh $(OUT)/device.elf gateway.py $(OUT)/device.pub

$(OUT)/host/libsaber.a: FORCE
	@$(MAKE) -s -C $(ROOT) lib VARIANT=ref CORE=host LIB_DIR=$(OUT_FROM_ROOT)/host

$(OUT)/m4/libsaber.a: FORCE
	@$(MAKE) -s -C $(ROOT) lib VARIANT=$(VARIANT) CORE=m4 LIB_DIR=$(OUT_FROM_ROOT)/m4

$(OUT)/gateway: gateway.c $(OUT)/host/libsaber.a exchange.h
	cc -O2 $(WARNINGS) -I$(ROOT)/crypto_kem $(filter-out %.h,$^) -o $@

$(OUT)/device_key.c: | $(OUT)/gateway
	$(OUT)/gateway provision $(OUT)/device.pub $@

$(OUT)/device.elf: device.c $(OUT)/device_key.c $(HAL_SOURCES:%=$(ROOT)/%) $(OUT)/m4/libsaber.a exchange.h
	arm-none-eabi-gcc -O2 $(M4) $(WARNINGS) $(HAL_DEFINES) -I. -I$(ROOT)/crypto_kem -I$(ROOT)/common/hal \
	    -nostartfiles -L$(ROOT)/ldscripts -T$(ROOT)/$(HAL_LDSCRIPT) -Wl,--gc-sections \
	    $(filter-out %.h,$^) -o $@
