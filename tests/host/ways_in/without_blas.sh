# shellcheck shell=bash
# With no BLAS at all the library computes any size, and reports to the program's own xerbla_.
program program "$SELF.c" "$SHARED"
passes ./program
succeeds ./program invalid

program xerbla "$TESTS/semantics/xerbla.c" "$SHARED"
passes ./xerbla

fortran_program from_fortran "$TESTS/ways_in/products.f90" "$SHARED"
passes ./from_fortran
takes_without_blas 4 ./from_fortran

# A setting that forwards everything leaves nowhere to forward to.
for setting in GEMM_WRAP=0 THRESHOLD=0 TARGET=sse2; do
    succeeds_silently with "LIBXSMM_$setting" ./from_fortran
done
ok "every size, type and transposition, from C and Fortran"
