# shellcheck shell=bash
# One plugin uses a 32-bit-integer BLAS and another a 64-bit one, under the same symbol names.
plugin narrow.so "$REFERENCE_BLAS"
ilp64_object wide.o "$TESTS/loader/ilp64.c"
library wide.so wide.o "$OPENBLAS64"
passes preloaded "$PLUGIN_HOST" local=./narrow.so local=./wide.so work=0 work=1 work=0
passes preloaded "$PLUGIN_HOST" local=./narrow.so local=./wide.so work=1 work=0
ok "each plugin kept its integer width"
