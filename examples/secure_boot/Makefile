# `make run`: a bootloader on an emulated STM32F405 verifies an application that is larger than its
# RAM, and starts it. The host signs with Python's `cryptography`.
ROOT := ../..
OUT ?= $(ROOT)/build/secure_boot
OUT_FROM_ROOT := $(if $(filter /% ~%,$(OUT)),,examples/secure_boot/)$(OUT)
PYTHON ?= $(firstword $(wildcard $(ROOT)/.venv/bin/python) python3)
KEY ?= $(OUT)/vendor.pem
IMAGE ?= $(OUT)/application.signed

# The slot in flash starts with a header of 4 KB: see sign.py.
SLOT := 0x08020000
APPLICATION := 0x08021000

M4 := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
LINK := arm-none-eabi-gcc -O2 $(M4) -Wall -Wextra $(if $(filter 1,$(WERROR)),-Werror) -I../firmware \
    -nostartfiles -T../firmware/firmware.ld -Wl,--gc-sections
RUNTIME := ../firmware/semihosting.c ../firmware/startup.c

.PHONY: all run FORCE
.DELETE_ON_ERROR:
all: $(OUT)/bootloader.elf $(IMAGE)

run: all
	qemu-system-arm -M netduinoplus2 -display none -semihosting -kernel $(OUT)/bootloader.elf \
	    -device loader,file=$(IMAGE),addr=$(SLOT),force-raw=on

$(OUT)/libmldsa.a: FORCE
	@$(MAKE) -s -C $(ROOT) lib SCHEME=mldsa VARIANT=m4fstack RANKS=65 LIB_DIR=$(OUT_FROM_ROOT)

$(KEY): | $(OUT)/libmldsa.a
	$(PYTHON) sign.py keygen $@

# Always made again: KEY may name another file, and an older one.
$(OUT)/vendor_key.c: $(KEY) FORCE | $(OUT)/libmldsa.a
	$(PYTHON) sign.py embed $< $@

$(OUT)/bootloader.elf: bootloader.c $(OUT)/vendor_key.c $(RUNTIME) $(OUT)/libmldsa.a
	$(LINK) -I$(ROOT)/crypto_sign -DSLOT=$(SLOT) $^ -o $@

$(OUT)/application.bin: application.c $(RUNTIME) | $(OUT)/libmldsa.a
	$(LINK) -Wl,--section-start=.text=$(APPLICATION) $^ -o $(@:.bin=.elf)
	arm-none-eabi-objcopy -O binary $(@:.bin=.elf) $@

$(OUT)/application.signed: $(OUT)/application.bin $(KEY) FORCE
	$(PYTHON) sign.py sign $(KEY) $< $@
