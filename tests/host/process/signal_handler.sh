# shellcheck shell=bash
# A signal handler multiplies in the middle of a call to a BLAS that came by dlopen.
library plugin.so "$SELF.c" "$MOCK_ONE"
passes preloaded "$PLUGIN_HOST" local=./plugin.so work=0
ok "no handler waited for its own thread"
