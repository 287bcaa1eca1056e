# `make help` lists the targets and settings.
.DEFAULT_GOAL := lib
.DELETE_ON_ERROR:
.SUFFIXES:

# These come first, in this order: the other parts build on their settings.
FOUNDATION := mk/catalogue.mk mk/target.mk mk/choice.mk mk/library.mk
include $(FOUNDATION)
include $(filter-out $(FOUNDATION),$(sort $(wildcard mk/*.mk)))

.PHONY: clean
clean:
	@case "$$(pwd -P)/" in "$$(cd $(BUILD) 2>/dev/null && pwd -P | sed 's,/$$,,' || echo none)"/*) \
	    echo 'BUILD=$(BUILD) holds the sources: nothing is removed' >&2; exit 1;; esac
	rm -rf $(BUILD) elf bin

# The dependencies that an earlier build wrote may name a source that has moved since.
%.c: ;
%.S: ;
