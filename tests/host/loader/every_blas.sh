# shellcheck shell=bash
# Every type and interface works over each BLAS. The reference and BLIS CBLAS call the Fortran entry
# points, which must not lead back into CBLAS without end.
libraries=("$REFERENCE_BLAS" "$BLIS" "$SYSTEM/openblas-pthread/libblas.so.3"
    "$SYSTEM"/openblas-{serial,pthread,openmp}/libopenblas.so.0)
for blas in "${libraries[@]}"; do
    program program "$WORK/workload.o" "$blas"
    passes preloaded ./program shapes:64 mix
done
ok "${#libraries[@]} libraries"
