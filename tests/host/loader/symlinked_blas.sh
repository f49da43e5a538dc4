# shellcheck shell=bash
# A plugin needs its BLAS by a name that is a link to a library already loaded, so that no object
# bears that name.
mock_blas libalias.so
plugin plugin.so "$PWD/libalias.so"
cp "$MOCK_ONE" libreal.so
ln -sf libreal.so libalias.so
passes preloaded "$PLUGIN_HOST" local="$MOCK_TWO" local=./libreal.so local=./plugin.so work=2
passes preloaded "$PLUGIN_HOST" local=./libreal.so local=./plugin.so global="$MOCK_TWO" work=1
ok "reached the BLAS behind the link"
