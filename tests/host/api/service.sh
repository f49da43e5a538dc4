# shellcheck shell=bash
# The shared and the static library each link alone.
compile "-I$INCLUDE" "$SELF.c" "$LIB/libxsmm.a" -o static
api_program shared "$SELF.c"
succeeds_silently ./static
succeeds_silently ./shared
for standard in c89 c99 c2x; do
    compile "-I$INCLUDE" -std=$standard -Werror -fsyntax-only -x c "$INCLUDE/libxsmm_source.h"
done
cat out
