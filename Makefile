BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings \
           -Wformat=2 -Wvla -Wundef
# Fusing a*b+c into one rounding would change a program's digits.
LANGUAGE = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -ffp-contract=off -Iinterp

SOURCES = $(wildcard interp/*/*.c)
EMBEDDED = $(sort $(wildcard programs/* docs/gw-basic.md docs/ibasic.md docs/prompt.md))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o

$(BUILD)/typein: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Each file becomes a string of octal escapes, in the table of workspace/embedded.h.
$(BUILD)/embedded.o: $(EMBEDDED) interp/workspace/embedded.h
	@mkdir -p $(@D)
	@{ echo '#include "workspace/embedded.h"'; echo 'const EmbeddedFile embedded_files[] = {'; \
	  for file in $(EMBEDDED); do \
	    echo "{\"$$file\", \"\""; od -An -v -to1 $$file | sed 's/ /\\/g; s/.*/"&"/'; \
	    echo ", $$(wc -c < $$file)},"; \
	  done; echo '{0}};'; } > $(BUILD)/embedded.c
	$(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) -c -o $@ $(BUILD)/embedded.c

objects: $(OBJECTS)

test: $(BUILD)/typein
	BUILD=$(BUILD) python3 tests/run.py

clean:
	rm -rf $(BUILD)

.PHONY: objects test clean
-include $(OBJECTS:.o=.d)
