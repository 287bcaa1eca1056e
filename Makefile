# README.md lists the targets; docs/building.md the settings.
.DEFAULT_GOAL := lib
.DELETE_ON_ERROR:
.SUFFIXES:

# The library comes first: the other parts build on its settings.
include mk/library.mk
include $(filter-out mk/library.mk,$(sort $(wildcard mk/*.mk)))

.PHONY: clean
clean:
	@case "$$(pwd -P)/" in "$$(cd $(BUILD) 2>/dev/null && pwd -P | sed 's,/$$,,' || echo none)"/*) \
	    echo 'BUILD=$(BUILD) holds the sources: nothing is removed' >&2; exit 1;; esac
	rm -rf $(BUILD) elf bin
