# shellcheck shell=bash
# Many tests pass if nothing is intercepted; this one does not. Small products never reach the BLAS,
# linked or opened locally, and the report goes to stderr only.
program program "$SELF.c" "$MOCK_ONE"
library plugin.so "$SELF.c" "$MOCK_ONE"
passes preloaded ./program
passes preloaded "$PLUGIN_HOST" local=./plugin.so work=0
takes 4800 preloaded ./program
takes 4800 preloaded "$PLUGIN_HOST" local=./plugin.so work=0
ok "small products bypass the BLAS"
