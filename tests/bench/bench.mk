# `make bench` prints speed as ratios from one run. BENCH narrows it, as in BENCH='spark scaling'; see docs/speed.md.
.PHONY: bench
bench: $(BUILD)/jarclash $(BUILD)/floor
	$(PYTHON) -B tests/bench/bench.py $(BUILD)/jarclash $(BUILD)/floor $(BENCH)

$(BUILD)/floor: tests/bench/floor.c
	@mkdir -p $(@D)
	$(CC) $(OWN_CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(shell $(PKG_CONFIG) --libs libzip libdeflate)
