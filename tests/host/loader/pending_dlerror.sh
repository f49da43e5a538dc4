# shellcheck shell=bash
# The host multiplies between a failed dlopen and its dlerror, with two BLAS libraries loaded.
plugin reference.so "$REFERENCE_BLAS"
plugin openblas.so "$OPENBLAS"
passes preloaded "$PLUGIN_HOST" local=./reference.so local=./openblas.so error=1 error=0
passes preloaded "$PLUGIN_HOST" local=./openblas.so local=./reference.so error=1 error=0
ok "the message survived"
