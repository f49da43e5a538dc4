# shellcheck shell=bash
# A plugin has the file name of one of the program's dependencies. Its BLAS did not come with the
# program for all that: it serves no other plugin, and can be unloaded.
library libcommon.so -xc /dev/null -xnone
program host "$SUPPORT/plugin_host.c" -L. -lcommon "-Wl,-rpath,$PWD"
mkdir plugins
plugin plugins/libcommon.so "$MOCK_ONE"
plugin two.so "$MOCK_TWO"
passes preloaded ./host local=plugins/libcommon.so work=0 local=./two.so work=1
passes preloaded ./host local=plugins/libcommon.so work=0 close=0 local=./two.so work=1
ok "each plugin reached its own BLAS"
