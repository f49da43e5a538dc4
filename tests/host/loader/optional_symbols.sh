# shellcheck shell=bash
# A program uses cblas_dgemm or dgemm_batch_ only if dlsym finds them. Its BLAS has neither, so any
# that the preload makes visible must work, for large products too.
mock_blas libfortran.so -DNO_CBLAS
program program "$SELF.c" "$PWD/libfortran.so"
passes preloaded ./program
ok "every visible name works"
