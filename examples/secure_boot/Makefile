# `make run`: a bootloader on an emulated STM32F405 verifies an application that is larger than its
# RAM, and starts it. KEY may be any secret key of ML-DSA-65, such as `openssl genpkey` writes,
# and BINARY your own application, linked for the address below.
ROOT := ../..
OUT ?= $(ROOT)/build/secure_boot
OUT_FROM_ROOT := $(if $(filter /% ~%,$(OUT)),,examples/secure_boot/)$(OUT)
PYTHON ?= $(firstword $(wildcard $(ROOT)/.venv/bin/python) python3)
KEY ?= $(OUT)/vendor.pem
BINARY ?= $(OUT)/application.bin
IMAGE ?= $(OUT)/application.signed

# Without SABER_KEM=saber-kem, the command is built from this tree.
ifndef SABER_KEM
SABER_KEM := PYTHONPATH=$(OUT)/python $(PYTHON) -m saber_kem
PACKAGE := $(OUT)/python
endif

# The slot in flash starts with a header of 4 KB: see slot.S.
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
	@$(MAKE) -s -C $(ROOT) lib SCHEME=mldsa VARIANT=m4fstack SETS=mldsa65 LIB_DIR=$(OUT_FROM_ROOT)

$(OUT)/python: FORCE
	@$(MAKE) -s -C $(ROOT) -f bindings/python/package.mk OUT=$(OUT_FROM_ROOT)/python

$(KEY): | $(OUT)/libmldsa.a $(PACKAGE)
	$(SABER_KEM) keygen --set mldsa65 - $@ >/dev/null

# Always made again: KEY may name another file, and an older one.
$(OUT)/vendor_key.c: $(KEY) FORCE | $(OUT)/libmldsa.a $(PACKAGE)
	$(SABER_KEM) convert --set mldsa65 --public --name vendor --force $< $@

$(OUT)/bootloader.elf: bootloader.c $(OUT)/vendor_key.c $(RUNTIME) $(OUT)/libmldsa.a
	$(LINK) -I$(ROOT)/crypto_sign -DSLOT=$(SLOT) $^ -o $@

$(OUT)/application.bin: application.c $(RUNTIME) | $(OUT)/libmldsa.a
	$(LINK) -Wl,--section-start=.text=$(APPLICATION) $^ -o $(@:.bin=.elf)
	arm-none-eabi-objcopy -O binary $(@:.bin=.elf) $@

$(OUT)/application.sig: $(KEY) $(BINARY) FORCE | $(OUT)/libmldsa.a $(PACKAGE)
	$(SABER_KEM) sign --set mldsa65 --context boot --force $(KEY) $(BINARY) $@

$(OUT)/application.signed: slot.S $(OUT)/application.sig
	arm-none-eabi-gcc $(M4) -DSIGNATURE='"$(word 2,$^)"' -DBINARY='"$(BINARY)"' -c $< -o $(OUT)/slot.o
	arm-none-eabi-objcopy -O binary $(OUT)/slot.o $@
