# docs/developing.md describes the targets. V=1 shows the commands.
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
LDLIBS = -lm -ldl
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings \
           -Wformat=2 -Wvla -Wundef
# Fusing a*b+c into one rounding would change a program's digits.
LANGUAGE = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -ffp-contract=off -Iinterp
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) -Wl,--as-needed $(LDFLAGS)
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

SOURCES = $(wildcard interp/*/*.c)
EMBEDDED = $(sort $(wildcard programs/* docs/gw-basic.md docs/ibasic.md docs/prompt.md))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
FUZZERS = $(patsubst tests/fuzz/%.c,$(BUILD)/fuzz-%,$(wildcard tests/fuzz/*.c))
RELEASE = typein-$(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' $(SOURCES))
HAS_READLINE := $(shell $(COMPILE) -E -include readline/readline.h -xc /dev/null >/dev/null 2>&1 \
                        && echo yes)

# A second make sees what has just been installed.
NEED = CC='$(CC)' .ci/need
TOOLS = gcc libc6-dev $(if $(findstring NO_READLINE,$(COMPILE)),,libreadline-dev)
AGAIN = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

all: $(BUILD)/typein

$(BUILD)/typein: $(OBJECTS) $(BUILD)/contents
	$(LINK) -o $@ $(OBJECTS) $(LDLIBS)
	$(if $(HAS_READLINE),,echo 'Built with plain line input. For editing, install libreadline-dev.')

$(BUILD)/%.o: %.c $(BUILD)/settings
	mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# Each file becomes a string of octal escapes, in the table of workspace/embedded.h.
$(BUILD)/embedded.o: $(EMBEDDED) interp/workspace/embedded.h $(BUILD)/settings $(BUILD)/contents
	{ echo '#include "workspace/embedded.h"'; echo 'const EmbeddedFile embedded_files[] = {'; \
	  for file in $(EMBEDDED); do \
	    echo "{\"$$file\", \"\""; od -An -v -to1 $$file | sed 's/ /\\/g; s/.*/"&"/'; \
	    echo ", $$(wc -c < $$file)},"; \
	  done; echo '{0}};'; } > $(BUILD)/embedded.c
	$(COMPILE) -Wno-overlength-strings -c -o $@ $(BUILD)/embedded.c

# These two are rewritten only when their text changes, which makes what depends on them stale.
$(BUILD)/settings: export TEXT = $(COMPILE) $(LINK) $(LDLIBS) $(HAS_READLINE)
$(BUILD)/contents: export TEXT = $(SOURCES) $(EMBEDDED)
$(BUILD)/settings $(BUILD)/contents: always
	mkdir -p $(@D)
	echo "$$TEXT" | cmp -s - $@ || echo "$$TEXT" > $@

run:
	$(NEED) $(TOOLS)
	+$(AGAIN) all
	$(BUILD)/typein wave

test:
	$(NEED) $(TOOLS) python3
	+$(AGAIN) all
	BUILD=$(BUILD) python3 tests/run.py $(TESTS)

sanitize:
	+$(AGAIN) test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)'

test-aarch64:
	$(NEED) gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
	+EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu' \
	  $(AGAIN) test BUILD=$(BUILD)/aarch64 CC=aarch64-linux-gnu-gcc CPPFLAGS=-DNO_READLINE

bench: all
	BUILD=$(BUILD) python3 tests/bench/run.py

fuzz:
	$(NEED) clang libclang-rt-dev python3
	+$(AGAIN) fuzzers BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'

fuzzers: $(FUZZERS)

$(FUZZERS): $(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(filter-out %/cli/main.o,$(OBJECTS))
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)

PROGRAM = "$(DESTDIR)$(PREFIX)/bin/typein"
MANUAL = "$(DESTDIR)$(PREFIX)/share/man/man1/typein.1"
COMPLETION = "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/typein"

install: all
	install -D $(BUILD)/typein $(PROGRAM)
	install -D -m 644 docs/typein.1 $(MANUAL)
	install -D -m 644 docs/completion.bash $(COMPLETION)
	echo Installed $(PROGRAM)

uninstall:
	rm -f $(PROGRAM) $(MANUAL) $(COMPLETION)

dist:
	mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(RELEASE).tar.gz --transform 's,^,$(RELEASE)/,S' --sort=name \
	  --owner=0 --group=0 --numeric-owner --exclude=__pycache__ --exclude='*~' \
	  $(wildcard Makefile README.md interp programs tests docs .ci .clang-* .gitignore)
	echo $(BUILD)/$(RELEASE).tar.gz

distcheck: dist
	rm -rf $(BUILD)/unpacked && mkdir $(BUILD)/unpacked
	tar -xzf $(BUILD)/$(RELEASE).tar.gz -C $(BUILD)/unpacked
	+$(AGAIN) -C $(BUILD)/unpacked/$(RELEASE) test BUILD=build
	+$(AGAIN) -C $(BUILD)/unpacked/$(RELEASE) install BUILD=build DESTDIR= PREFIX=..
	rm -r $(BUILD)/unpacked/$(RELEASE)
	cd $(BUILD)/unpacked && bin/typein wave </dev/null >wave.out
	echo $(RELEASE) builds, passes and installs by itself.

# For the checks in .ci/run.
print-%:
	echo '$($*)'

clean:
	rm -rf $(BUILD)

.PHONY: all always run test sanitize test-aarch64 bench fuzz fuzzers install uninstall dist \
        distcheck clean
.DELETE_ON_ERROR:
$(V).SILENT:
-include $(wildcard $(BUILD)/*/*/*.d)
