# shellcheck shell=bash
# A wrapper over a 32-bit BLAS jumps to dgemm_, so the return address lies in its caller: a plugin
# whose own BLAS has 64-bit integers.
library wrapper.so "$SUPPORT/wrapper.s" "$MOCK_ONE"
library plugin.so "$SELF.c" "$OPENBLAS64"
passes preloaded "$PLUGIN_HOST" local=./plugin.so work=0
ok "a small product's integers were read as 32 bits"
