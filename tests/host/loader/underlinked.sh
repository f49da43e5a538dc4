# shellcheck shell=bash
# The calling library names no BLAS itself; it gets one from the library that loaded it.
plugin libinner.so -Wl,-soname,libinner.so
library outer.so "$PWD/libinner.so" "$MOCK_TWO"
passes preloaded "$PLUGIN_HOST" local=./outer.so work=0
passes preloaded "$PLUGIN_HOST" local="$MOCK_ONE" local=./outer.so work=1
ok "reached the BLAS of the loading library"
