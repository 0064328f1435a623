# `make fuzz` runs each target for FUZZ_SECONDS under ASan and UBSan. FUZZ narrows it, as in FUZZ='archive manifest'.
# Corpora grow in build/fuzz/corpus/, and an input that fails is saved in build/fuzz/.
FUZZ_SECONDS ?= 60
FUZZ ?= $(patsubst tests/fuzz/%_fuzz.c,%,$(sort $(wildcard tests/fuzz/*_fuzz.c)))
FUZZ_CC ?= clang
FUZZ_CFLAGS := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all -fsanitize=address,undefined,fuzzer-no-link

.PHONY: fuzz fuzz-targets
fuzz: $(BUILD)/jarclash
	@$(MAKE) $(SUBMAKE_FLAGS) fuzz-targets BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)'
	JARCLASH=$(BUILD)/jarclash $(PYTHON) -B tests/fuzz/seeds.py $(BUILD)/fuzz/corpus
	@for target in $(FUZZ); do \
		echo "fuzzing $$target for $(FUZZ_SECONDS) s"; \
		mkdir -p $(BUILD)/fuzz/corpus/$$target; \
		$(BUILD)/fuzz/$${target}_fuzz $(BUILD)/fuzz/corpus/$$target -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
			-max_len=32768 -artifact_prefix=$(BUILD)/fuzz/$$target- >$(BUILD)/fuzz/$$target.log 2>&1 || \
			{ tail -n 60 $(BUILD)/fuzz/$$target.log; exit 1; }; \
		tail -n 2 $(BUILD)/fuzz/$$target.log; \
	done

fuzz-targets: $(FUZZ:%=$(BUILD)/%_fuzz)

.SECONDARY: $(FUZZ:%=$(BUILD)/tests/fuzz/%_fuzz.o)
$(BUILD)/%_fuzz: $(BUILD)/tests/fuzz/%_fuzz.o $(CORE_OBJECTS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(OWN_LDLIBS) $(LDLIBS)

-include $(wildcard $(BUILD)/tests/fuzz/*.d)
