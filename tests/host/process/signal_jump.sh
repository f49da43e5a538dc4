# shellcheck shell=bash
# A signal handler leaves a call to a BLAS that came by dlopen with siglongjmp.
library plugin.so "$TESTS/process/signal_handler.c" "$MOCK_ONE"
passes with HANDLER_JUMPS=1 preloaded "$PLUGIN_HOST" local=./plugin.so work=0
ok "another thread could still load libraries"
