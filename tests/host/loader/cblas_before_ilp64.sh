# shellcheck shell=bash
# A CBLAS without Fortran names, such as GSL's, has 32-bit integers although the library after it,
# which has those names, has 64.
echo '{ global: cblas_*; local: *; };' >exports
mock_blas libcblas.so -Wl,--version-script=exports
program program "$SELF.c" "$PWD/libcblas.so" "$OPENBLAS64"
passes preloaded ./program
ok "the CBLAS's own width was used"
