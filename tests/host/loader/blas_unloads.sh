# shellcheck shell=bash
# dlclose really unloads a BLAS. One kept alive would stand in for the next of the same soname.
plugin one.so "$MOCK_ONE"
passes preloaded "$PLUGIN_HOST" local=./one.so work=0 close=0 unloaded=./one.so unloaded=libone.so
ok "plugin and BLAS were unloaded"
