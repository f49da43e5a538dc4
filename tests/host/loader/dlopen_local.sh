# shellcheck shell=bash
# A plugin opened with RTLD_LOCAL brings its own BLAS, which RTLD_NEXT cannot see.
for blas in "$REFERENCE_BLAS" "$OPENBLAS" "$BLIS"; do
    plugin plugin.so "$blas"
    passes preloaded "$PLUGIN_HOST" local=./plugin.so work=0
done
ok "over the reference BLAS, OpenBLAS and BLIS"
