# shellcheck shell=bash
# A BLAS that was local when a plugin was bound becomes global. The plugin keeps its own, whether or
# not it has multiplied by then.
plugin two.so "$MOCK_TWO"
loaded=(preloaded "$PLUGIN_HOST" local="$MOCK_ONE" local=./two.so)
passes "${loaded[@]}" global="$MOCK_ONE" work=1
passes "${loaded[@]}" work=1 global="$MOCK_ONE" local="$REFERENCE_BLAS" work=1
ok "the plugin kept its BLAS"
