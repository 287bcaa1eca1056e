# From the project's root, `make -f bindings/python/package.mk OUT=DIR` leaves the whole package in
# DIR/saber_kem. The wheel takes its libraries from there.
SOURCE := bindings/python
LIBRARIES := $(foreach scheme,saber mlkem mldsa,$(OUT)/saber_kem/lib$(scheme).so)

# An outer make, or a shell that is set up for firmware, must not steer this build.
MAKEOVERRIDES :=
unexport VARIANT SETS KECCAK FLOAT_ABI RAM_CODE WATCHDOG RTOS INTERRUPTS

.PHONY: package FORCE
package: $(LIBRARIES)
	cp $(SOURCE)/saber_kem/*.py $(OUT)/saber_kem

$(OUT)/saber_kem/lib%.so: FORCE
	$(MAKE) shared SCHEME=$* CORE=host SHARED_DIR=$(OUT)/$* LDLIBS='$(SOURCE)/glue.c $(LDLIBS)'
	mkdir -p $(@D)
	cp $(OUT)/$*/lib$*.$(if $(filter Darwin,$(shell uname)),dylib,so) $@
