# With OBJECT_STORE, builds share their objects: each lies in a folder that is named after all that
# decides its content but its source files. The tests make hundreds of builds this way.

# $(call store_folder,flags)
store_folder = $(OBJECT_STORE)/$(shell $(call say,$(CC) $(CC_MACROS) $1) | sha256sum | cut -c1-16)

# An object of common/ serves every scheme and variant, so it gets none of their include paths, and
# of their macros only those that common/ mentions.
COMMON_MACROS := $(if $(strip $(LIB_DEFINES)),$(shell grep -rhowF --include='*.[chS]' \
    --include='*.inc' $(foreach one,$(LIB_DEFINES),-e $(firstword $(subst =, ,$(one)))) common))
STORE_FLAGS.common := $(LIB_CFLAGS) $(addprefix -I,$(sort $(filter-out crypto_%,$(LIB_INCLUDES)))) \
    $(addprefix -D,$(filter $(COMMON_MACROS) $(addsuffix =%,$(COMMON_MACROS)),$(LIB_DEFINES))) \
    $(OWN_COPY) $(CPPFLAGS)
STORE_FLAGS.own := $(LIB_CFLAGS) $(LIB_CPPFLAGS)
STORE_FOLDER.common := $(call store_folder,$(STORE_FLAGS.common))
STORE_FOLDER.own := $(call store_folder,$(STORE_FLAGS.own))
store_kind = $(if $2,own,$(if $(filter common/%,$1),common,own))

# Other makes may read or write the same object meanwhile, so it gets its name only when complete.
# $(call stored_object,SOURCE,VALUE,KIND)
define stored_object
LIB_OBJECTS += $(STORE_FOLDER.$3)/$(basename $1)$(2:%=-l%).o
$(STORE_FOLDER.$3)/$(basename $1)$(2:%=-l%).o: $1 | compiler $(STORE_FOLDER.$3)/$(dir $1)
	$$(CC) $$(STORE_FLAGS.$3) $(2:%=-D$(SCHEME_SET_MACRO)=%) -MMD -MP -MT $$@ -MF $$@.d$$$$$$$$ \
	    -c $$< -o $$@.$$$$$$$$ && mv $$@.d$$$$$$$$ $$(@:.o=.d) && mv $$@.$$$$$$$$ $$@
endef
library_object = $(call stored_object,$1,$2,$(call store_kind,$1,$2))

.PRECIOUS: $(OBJECT_STORE)/%/
$(OBJECT_STORE)/%/:
	@mkdir -p $@
