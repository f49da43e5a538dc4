# shellcheck shell=bash
# The archive works under --wrap with any subset of the names, over a shared or a static BLAS.
names=({s,d,c,z}gemm_ cblas_{s,d,c,z}gemm)
static_blas=${REFERENCE_BLAS%/*}/libblas.a

# The mix has one small Fortran call and two small CBLAS calls of each type. A static CBLAS passes
# its calls on to the Fortran name, and the linker wraps that reference too.
small_calls_taken() {
    local blas=$1 wrapped=" ${*:2} " type count=0
    for type in s d c z; do
        [[ $wrapped != *" ${type}gemm_ "* ]] || count=$((count + 1))
        if [[ $wrapped == *" cblas_${type}gemm "* ||
            ($blas == *.a && $wrapped == *" ${type}gemm_ "*) ]]; then
            count=$((count + 2))
        fi
    done
    echo $count
}

check_from_c() {
    local blas=$1 wrapped=("${@:2}")
    program from_c "$WORK/workload.o" "${wrapped[@]/#/-Wl,--wrap=}" "$ARCHIVE" "$blas" -lgfortran
    succeeds_silently ./from_c shapes:64 mix invalid
    takes "$(small_calls_taken "$@")" ./from_c mix
}

for blas in "$REFERENCE_BLAS" "$static_blas"; do
    for name in "${names[@]}"; do
        check_from_c "$blas" "$name"
    done
    check_from_c "$blas" dgemm_ sgemm_
    check_from_c "$blas" zgemm_ cblas_dgemm cblas_zgemm
    check_from_c "$blas" "${names[@]}"

    fortran_program from_fortran "$TESTS/ways_in/products.f90" -Wl,--wrap=dgemm_,--wrap=sgemm_ \
        "$ARCHIVE" "$blas"
    passes ./from_fortran
    takes 2 ./from_fortran
done

# Our own kernels could stand in for the BLAS unnoticed.
nm from_fortran | grep -q ' T dgemm_$' || fail "the static dgemm_ was left out of the program"
program forwarding "$TESTS/semantics/forwarding.c" "${names[@]/#/-Wl,--wrap=}" "$ARCHIVE" \
    "$MOCK_ONE"
passes ./forwarding
ok "11 subsets over a shared and a static BLAS, from C and Fortran"
