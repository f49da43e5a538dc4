# shellcheck shell=bash
# Two plugins each bring a different BLAS; the large products of each must reach its own.
plugin one.so "$MOCK_ONE"
plugin two.so "$MOCK_TWO"
passes preloaded "$PLUGIN_HOST" local=./one.so local=./two.so work=1 work=0 work=1
passes preloaded "$PLUGIN_HOST" local=./one.so work=0 local=./two.so work=1 work=0
ok "each plugin reached its own BLAS"
