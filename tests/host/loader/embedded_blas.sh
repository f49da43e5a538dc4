# shellcheck shell=bash
# A plugin has its BLAS linked in and exported, so the caller itself defines the real dgemm_.
plugin plugin.so "$SUPPORT/mock_blas.c"
passes preloaded "$PLUGIN_HOST" local=./plugin.so work=0
passes preloaded "$PLUGIN_HOST" local="$MOCK_ONE" local=./plugin.so work=1
ok "the plugin reached its built-in BLAS"
