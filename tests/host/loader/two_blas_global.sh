# shellcheck shell=bash
# A BLAS in the global scope takes the calls of a plugin loaded after it, not of one bound before.
plugin two.so "$MOCK_TWO"
passes preloaded "$PLUGIN_HOST" global="$MOCK_ONE" local=./two.so work=1
passes preloaded "$PLUGIN_HOST" local=./two.so global="$MOCK_ONE" work=0
ok "the loader's choice of BLAS was kept"
