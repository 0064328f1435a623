# `make` builds build/jarclash and installs nothing. docs/development.md describes the other targets.
VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

LIBRARIES := libzip sqlite3 libcjson libdeflate yaml-0.1 expat
WARNINGS := -Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wmissing-prototypes
# Deferred, so that `make demo` and `make test` can install pkg-config and the libraries first.
OWN_CPPFLAGS = -I. -Iscanner -I$(BUILD) -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DJARCLASH_VERSION='"$(VERSION)"' $(LIBRARY_CPPFLAGS)
LIBRARY_CPPFLAGS = $(eval LIBRARY_CPPFLAGS := \
	$$(patsubst -I%,-isystem %,$$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) libxxhash)))$(LIBRARY_CPPFLAGS)
OWN_CFLAGS := -std=c11 -pthread $(WARNINGS)
OWN_LDLIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -pthread

SOURCES := $(sort $(wildcard scanner/*.c scanner/*/*.c db/*.c reports/*.c reports/*/*.c))
HEADERS := $(sort $(wildcard scanner/*.h scanner/*/*.h db/*.h reports/*.h reports/*/*.h))
MAIN := scanner/cli/main.c
CORE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(MAIN),$(SOURCES)))
UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard tests/unit/*.c)))

.PHONY: all clean
.DELETE_ON_ERROR:
all: $(BUILD)/jarclash

$(BUILD)/jarclash: $(BUILD)/$(MAIN:.c=.o) $(BUILD)/libjarclash.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(OWN_LDLIBS) $(LDLIBS)

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(BUILD)/libjarclash.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(OWN_LDLIBS) $(shell $(PKG_CONFIG) --libs criterion) $(LDLIBS)

$(BUILD)/libjarclash.a: $(CORE_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(OWN_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

clean:
	rm -rf $(BUILD)

-include $(CORE_OBJECTS:.o=.d) $(UNIT_OBJECTS:.o=.d) $(BUILD)/$(MAIN:.c=.d)
-include $(wildcard scanner/*.mk db/*.mk reports/*.mk tests/*.mk tests/*/*.mk)
