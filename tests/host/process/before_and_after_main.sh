# shellcheck shell=bash
# Products are right in constructors that run before the library's own, in atexit handlers, and in
# destructors that run after its own.
library libearly.so -Dmain=unused "$SELF.c" "$REFERENCE_BLAS"
program program "$SELF.c" "$REFERENCE_BLAS" "$PWD/libearly.so"
passes preloaded ./program
in_each_mode succeeds with LIBXSMM_VERBOSE=1 preloaded ./program
[ "$(wc -l <out)" = 2 ] || complain "a destructor did not finish"
ok "constructors, atexit handlers and destructors"
