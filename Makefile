BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings \
           -Wformat=2 -Wvla -Wundef
# Fusing a*b+c into one rounding would change a program's digits.
LANGUAGE = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -ffp-contract=off -Iinterp

SOURCES = $(wildcard interp/*/*.c)
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)

$(BUILD)/typein: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

objects: $(OBJECTS)

test: $(BUILD)/typein
	BUILD=$(BUILD) python3 tests/run.py

clean:
	rm -rf $(BUILD)

.PHONY: objects test clean
-include $(OBJECTS:.o=.d)
