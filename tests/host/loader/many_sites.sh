# shellcheck shell=bash
compile -shared -DCOUNTER -o counter.so "$SELF.c"
library plugin.so "$SELF.c" "$REFERENCE_BLAS"
succeeds_silently with LD_PRELOAD="$SHARED ./counter.so" "$PLUGIN_HOST" local=./plugin.so work=0
ok "256 call sites each look for the BLAS once"
