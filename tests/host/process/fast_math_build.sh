# shellcheck shell=bash
# A packager's flags do not reach the host: with these, the library could make every program flush
# denormal numbers to zero, and its kernels could outgrow a small thread's stack.
SHARED=$PWD/lib/libxsmmext.so
runs env -u MAKEFLAGS make -j2 -C "$TESTS/../.." BUILD="$PWD/build" LIB="$PWD/lib" \
    CFLAGS='-O0 -ffast-math' "$SHARED"
program denormals "$SELF.c"
succeeds_silently preloaded ./denormals
program small_stack "$TESTS/process/small_stack.c" "$REFERENCE_BLAS"
passes preloaded ./small_stack
ok "FTZ and DAZ stayed off, and 16 KB was enough"
