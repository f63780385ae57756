# docs/developing.md describes the targets. V=1 shows the commands.
# This is POSIX make. The rules for the objects are written by interp/rules.sh.
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings \
           -Wformat=2 -Wvla -Wundef
# Fusing a*b+c into one rounding would change a program's digits. glibc and musl show POSIX only
# when asked; the BSDs and macOS show it unasked, and hide its latest edition when asked by number.
LANGUAGE = -std=c11 -D_DEFAULT_SOURCE -ffp-contract=off -Iinterp
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

RELEASE = typein-$$(sed -n 's/^.define VERSION "\(.*\)"/\1/p' interp/cli/main.c)
NEED = CC='$(CC)' BUILD='$(BUILD)' .ci/need
READLINE = $$(case '$(CPPFLAGS)' in (*NO_READLINE*) ;; (*) echo --optional libreadline-dev;; esac)
VIEWS = --optional libsdl2-dev libpng-dev xvfb xdotool
JOBS = $$(case " $$MAKEFLAGS" in (*-j*) ;; (*) echo -j$$(getconf _NPROCESSORS_ONLN || echo 1);; esac)
GENERATED = -f Makefile -f $(BUILD)/rules.mk
QUIET = GNUMAKEFLAGS=--no-print-directory

all: rules
	$(QUIET) $(MAKE) $(JOBS) $(GENERATED) program

program: $(BUILD)/typein
	:

rules:
	mkdir -p $(BUILD)
	sh interp/rules.sh $(BUILD) $(COMPILE) $(LDFLAGS) >$(BUILD)/rules.mk

run:
	$(NEED) gcc libc6-dev $(READLINE)
	$(QUIET) $(MAKE) all
	$(BUILD)/typein wave

test:
	$(NEED) gcc libc6-dev python3 $(READLINE) $(VIEWS)
	$(QUIET) $(MAKE) all
	BUILD=$(BUILD) python3 tests/run.py $(TESTS)

sanitize:
	$(QUIET) $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)'

test-aarch64:
	$(NEED) gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
	EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu' $(QUIET) \
	  $(MAKE) test BUILD=$(BUILD)/aarch64 CC=aarch64-linux-gnu-gcc \
	  CPPFLAGS='-DNO_READLINE -DNO_SDL -DNO_PNG'

bench: all
	BUILD=$(BUILD) python3 tests/bench/run.py

fuzz:
	$(NEED) clang libclang-rt-dev python3
	$(QUIET) $(MAKE) all-fuzzers BUILD=$(BUILD)/fuzz CC=clang \
	  CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'

all-fuzzers: rules
	$(MAKE) $(JOBS) $(GENERATED) fuzzers

BIN = $(DESTDIR)$(PREFIX)/bin
MANUALS = $(DESTDIR)$(PREFIX)/share/man/man1
COMPLETIONS = $(DESTDIR)$(PREFIX)/share/bash-completion/completions

install: all
	$(QUIET) $(MAKE) install-built

install-built: uninstall
	umask 022 && mkdir -p "$(BIN)" "$(MANUALS)" "$(COMPLETIONS)"
	cp $(BUILD)/typein "$(BIN)/typein"
	cp docs/typein.1 "$(MANUALS)/typein.1"
	cp docs/completion.bash "$(COMPLETIONS)/typein"
	chmod 755 "$(BIN)/typein"
	chmod 644 "$(MANUALS)/typein.1" "$(COMPLETIONS)/typein"
	echo Installed "$(BIN)/typein"

uninstall:
	rm -f "$(BIN)/typein" "$(MANUALS)/typein.1" "$(COMPLETIONS)/typein"

dist:
	rm -rf $(BUILD)/$(RELEASE) && mkdir -p $(BUILD)/$(RELEASE)
	cp -R Makefile README.md interp programs tests docs .ci .clang-* .flake8 .gitattributes \
	  .gitignore $(BUILD)/$(RELEASE)
	find $(BUILD)/$(RELEASE) \( -name __pycache__ -o -name '*~' \) -prune -exec rm -r {} +
	release=$(RELEASE) && cd $(BUILD) && tar -cf $$release.tar $$release && gzip -f $$release.tar
	rm -r $(BUILD)/$(RELEASE)
	echo $(BUILD)/$(RELEASE).tar.gz

distcheck: dist
	rm -rf $(BUILD)/unpacked && mkdir $(BUILD)/unpacked
	gzip -dc $(BUILD)/$(RELEASE).tar.gz | (cd $(BUILD)/unpacked && tar -xf -)
	cd $(BUILD)/unpacked/$(RELEASE) && $(QUIET) $(MAKE) test BUILD=build
	cd $(BUILD)/unpacked/$(RELEASE) && $(QUIET) $(MAKE) install BUILD=build DESTDIR= PREFIX=..
	rm -r $(BUILD)/unpacked/$(RELEASE)
	cd $(BUILD)/unpacked && bin/typein wave </dev/null >wave.out
	echo $(RELEASE) builds, passes and installs by itself.

# For the checks in .ci/run.
print-flags:
	echo '$(LANGUAGE) $(WARNINGS)'

clean:
	rm -rf $(BUILD)

.PHONY: all program rules run test sanitize test-aarch64 bench fuzz all-fuzzers fuzzers install \
        install-built uninstall dist distcheck print-flags clean
.DELETE_ON_ERROR:
$(V).SILENT:
