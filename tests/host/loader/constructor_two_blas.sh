# shellcheck shell=bash
# A plugin's constructor waits for a thread that multiplies, and another plugin has brought a second
# BLAS. Asking the loader which of the two is meant would wait for the constructor.
constructor=$TESTS/loader/constructor_thread.c
plugin reference.so "$constructor" "$REFERENCE_BLAS"
plugin openblas.so "$constructor" "$OPENBLAS"
passes preloaded "$PLUGIN_HOST" local=./reference.so local=./openblas.so
passes preloaded "$PLUGIN_HOST" local=./openblas.so local=./reference.so
ok "no deadlock in either order"
