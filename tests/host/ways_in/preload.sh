# shellcheck shell=bash
# C and Fortran programs that are linked only to a BLAS run their small products on the library.
for blas in "$REFERENCE_BLAS" "$OPENBLAS"; do
    program from_c "$WORK/workload.o" "$blas"
    fortran_program from_fortran "$TESTS/ways_in/products.f90" "$blas"
    passes preloaded ./from_fortran
    takes 4 preloaded ./from_fortran
    takes 12 preloaded ./from_c mix invalid
done
ok "from C and Fortran"
