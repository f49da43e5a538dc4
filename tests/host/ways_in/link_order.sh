# shellcheck shell=bash
# The library is linked instead of preloaded. With --as-needed the linker drops whichever of the two
# libraries comes second from a program that calls nothing but GEMM.
compile -c -o only_dgemm.o "$SELF.c"
"${FC:-gfortran}" -c "$TESTS/ways_in/products.f90"
search=("-L$LIB" "-L${REFERENCE_BLAS%/*}" "-Wl,-rpath,$LIB:${REFERENCE_BLAS%/*}")

link_and_run() {
    program only_dgemm only_dgemm.o "${search[@]}" "$@"
    program from_c "$WORK/workload.o" "${search[@]}" "$@"
    fortran_program from_fortran products.o "${search[@]}" "$@"
    passes ./only_dgemm
    passes ./from_c shapes:64 mix invalid
    passes ./from_fortran
}

# check_library_first MODE JUDGE
check_library_first() {
    link_and_run "-Wl,$1" -lxsmmext -lblas
    "$2" 1 ./only_dgemm
    "$2" 12 ./from_c mix
    "$2" 4 ./from_fortran
}

# The BLAS wins the lookup here, so the programs need only run.
link_and_run -Wl,--no-as-needed -lblas -lxsmmext
link_and_run -Wl,--as-needed -lblas -lxsmmext

check_library_first --no-as-needed takes
check_library_first --as-needed takes_without_blas
ok "four link lines, from C and Fortran"
