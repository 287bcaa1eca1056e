# `make run`: Saber and ML-KEM in one image, on an emulated STM32F405.
ROOT := ../..
OUT ?= $(ROOT)/build/migration
OUT_FROM_ROOT := $(if $(filter /% ~%,$(OUT)),,examples/migration/)$(OUT)
M4 := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
LIBRARIES := $(OUT)/saber/libsaber.a $(OUT)/mlkem/libmlkem.a

.PHONY: all run FORCE
all: $(OUT)/firmware.elf

run: all
	qemu-system-arm -M netduinoplus2 -display none -semihosting -kernel $(OUT)/firmware.elf

# Both archives get the same core, Keccak and settings.
$(LIBRARIES): FORCE
	@$(MAKE) -s -C $(ROOT) lib SCHEME=$(notdir $(@D)) VARIANT=m4fspeed \
	    SETS=$(subst mlkem,mlkem768,$(notdir $(@D))) LIB_DIR=$(OUT_FROM_ROOT)/$(notdir $(@D))

$(OUT)/firmware.elf: main.c ../firmware/semihosting.c ../firmware/startup.c $(LIBRARIES)
	arm-none-eabi-gcc -O2 $(M4) -Wall -Wextra -I$(ROOT)/crypto_kem -I../firmware -nostartfiles \
	    -T../firmware/firmware.ld -Wl,--gc-sections $^ -o $@
