# Tests on real Flink, Spark and Maven. TESTS narrows the run, as in `make test-real TESTS='verdicts cures'`.
.PHONY: test-real
test-real: $(BUILD)/jarclash
	JARCLASH=$(BUILD)/jarclash PYTHONPATH=tests/real:tests/deployments $(PYTHON) -B -m unittest -v \
		$(if $(TESTS),$(TESTS:%=test_%),$(basename $(notdir $(sort $(wildcard tests/real/test_*.py)))))
