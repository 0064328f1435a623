# The index tags what it stores with a checksum of the sources, so that another build reads the jars again.
BUILD_ID_INPUTS := $(sort $(SOURCES) $(HEADERS) $(wildcard scanner/*/*.def scanner/*/*.inc scanner/*/*.tsv))

$(BUILD)/build_id.h: $(BUILD_ID_INPUTS)
	@mkdir -p $(@D)
	@echo "#define JARCLASH_BUILD_ID \"$(VERSION) $$(cat $(BUILD_ID_INPUTS) | cksum)\"" >$@

$(BUILD)/db/build.o: $(BUILD)/build_id.h
