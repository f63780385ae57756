#!/bin/sh
# Usage: embed.sh FILE...
# Prints the C table of workspace/embedded.h, with each file as a string of octal escapes.
set -eu
echo '#include "workspace/embedded.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file; do
    echo "{\"$file\", \"\""
    od -An -v -to1 "$file" | sed 's/ *\([0-7]\{3\}\) */\\\1/g; s/ //g; s/.*/"&"/'
    echo ", $(wc -c <"$file")},"
done
echo '{0}};'
