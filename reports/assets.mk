# Each file in reports/assets becomes a list of byte values, which reports/assets.c includes.
$(BUILD)/reports/assets.o: $(patsubst %,$(BUILD)/%.inc,$(wildcard reports/assets/*))

$(BUILD)/reports/assets/%.inc: reports/assets/%
	@mkdir -p $(@D)
	od -An -v -to1 $< | sed "s/ *\([0-7][0-7]*\)/'\\\\\1',/g" >$@
