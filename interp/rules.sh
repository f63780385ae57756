#!/bin/sh
# Usage: rules.sh BUILD COMPILER [FLAG]...
# Prints the rules that build every source into the folder BUILD. POSIX make has no pattern rules
# and cannot list files, so each object gets a rule of its own.
set -eu
build=$1
shift

sources=$(find interp -name '*.c' | LC_ALL=C sort)
fuzzers=$(find tests -path 'tests/fuzz/*.c' 2>/dev/null | LC_ALL=C sort)
manual='docs/gw-basic.md docs/ibasic.md docs/qbasic.md docs/prompt.md'
# shellcheck disable=SC2086 # a list of files
embedded=$(find programs $manual -type f 2>/dev/null | LC_ALL=C sort | xargs)
objects=$(echo "$sources" | sed "s,\(.*\)\.c,$build/\1.o," | xargs)

# Some systems have these in their C library, and some apart from it.
libraries=-lm
echo 'int main(void) { return 0; }' >"$build/probe.c"
for library in -ldl -liconv; do
    if "$@" -o "$build/probe" "$build/probe.c" $library >/dev/null 2>&1; then
        libraries="$libraries $library"
    fi
done
readline=$(echo HAS_READLINE | "$@" -E -P -include host/readline.h -x c - 2>/dev/null | tail -n 1)
others=$(echo HAS_SDL HAS_PNG | "$@" -E -P -include host/library.h -x c - 2>/dev/null | tail -n 1)

# Rewrites a file only when its text changes, which makes what depends on it stale.
note() {
    printf '%s\n' "$2" | cmp -s - "$1" || printf '%s\n' "$2" >"$1"
}
note "$build/settings" "$* $libraries $readline $others"
note "$build/contents" "$objects $embedded"

cat <<END
$build/typein: $objects $build/embedded.o $build/contents
	\$(LINK) -o \$@ $objects $build/embedded.o $libraries
	[ "$readline" = 1 ] || echo 'Built with plain line input. For editing, install libreadline-dev.'
$build/embedded.o: $embedded interp/embed.sh $build/settings $build/contents
	sh interp/embed.sh $embedded >$build/embedded.c
	\$(COMPILE) -MMD -MP -c -o \$@ $build/embedded.c
-include $build/embedded.d
END

for source in $sources $fuzzers; do
    stem=$build/${source%.c}
    [ -d "${stem%/*}" ] || mkdir -p "${stem%/*}"
    cat <<END
$stem.o: $source $build/settings
	\$(COMPILE) -MMD -MP -c -o \$@ $source
-include $stem.d
END
done

for source in $fuzzers; do
    inputs="$build/${source%.c}.o $(echo "$objects" | sed 's,[^ ]*/cli/main\.o,,') $build/embedded.o"
    cat <<END
fuzzers: $build/fuzz-$(basename "$source" .c)
$build/fuzz-$(basename "$source" .c): $inputs
	\$(LINK) -fsanitize=fuzzer -o \$@ $inputs $libraries
END
done
