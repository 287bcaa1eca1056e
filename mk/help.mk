# `make help`. A line that starts with ##, here or beside its rule, describes a target or setting.

.PHONY: help
help:
	@echo 'Targets'
	@sed -n 's/^## \([a-z][^:]*\): /\1|/p' $(sort $(wildcard Makefile mk/*)) \
	    | awk -F'|' '{ printf "  %-22s %s\n", $$1, $$2 }' | sort
	@echo; echo 'Settings, as in `make lib VARIANT=m3speed`; docs/use/building.md says more'
	@sed -n 's/^## \([A-Z][^:]*\): /\1|/p' $(sort $(wildcard Makefile mk/*)) \
	    | awk -F'|' '{ printf "  %-22s %s\n", $$1, $$2 }' | sort
	@printf '\n%-10s%s\n' Schemes '$(SCHEMES)'
	@printf '%-10s%s\n' Variants '$(VARIANTS) (of $(SCHEME))' Cores '$(CORES)' \
	    Platforms '$(strip $(PLATFORMS))'

## help: This list
## lib: The default. The archive of one variant, with all its parameter sets
## install: The archive, its headers, and files for pkg-config and CMake, under PREFIX
## dist: A source package, in BUILD/dist
## pqm4-export: The folders of SCHEME for the pqm4 or pqm3 checkout DEST
## firmware: The runner's images for PLATFORM, in elf/ and bin/; `make PLATFORM=NAME` does the same
## demo: Known answers on an emulated board, then cycles, stack and flash
## check: Linters and tests
## verify: Every test in its long form; with SCHEME, those of that one and what it links
## leakage: The assessment of SCHEME's masked decapsulation, on simulated leakage
## sensitivity: Checks over 20 seeds that the assessment sees one leaking bit
## lint: The linters alone
## format: Reformats the Python and the C
## figures: Measures again, and rewrites the figures; with SCHEME, only that one's
## limits: Measures again, and rewrites the stack bounds and regression ceilings of SCHEME
## setup-run: Installs what the runner needs
## setup-check: Installs what the tests need
## clean: Removes BUILD, elf/ and bin/

## SCHEME: saber by default
## VARIANT: By default the quickest for CORE that needs no unusual stack
## CORE: By default that of CFLAGS, else the variant's own
## FLOAT_ABI: hard, softfp or soft; hard where the core has an FPU
## CC: GCC or clang
## CROSS_PREFIX: The prefix of gcc and ar; by default arm-none-eabi, or aarch64-linux-gnu for CORE=a72
## OPT: speed (-O2), size (-Os) or debug (-O0)
## LTO: 1 for link-time optimisation
## CFLAGS, CPPFLAGS: Added after ours
## LDFLAGS, LDLIBS: Added to the link of firmware images
## KECCAK, XKCP_DIR: Another Keccak backend than the core's
## BUILD: The output folder; build by default
## PREFIX, DESTDIR: Where `install` writes; /usr/local by default
## DEST: The folder that an export goes to
## PLATFORM: A board or an emulator
## CLOCK: benchmark or fast, for the images
## MUPQ_ITERATIONS: Runs of each call in the speed images
## STACK_LIMIT: Bytes of stack at which the MPU stops an image
## FIGURES: 1 lets `leakage` rewrite its figures in docs/measure
## PYTHON: The interpreter that makes .venv
