# shellcheck shell=bash
# Netlib's level-3 testers, Fortran and CBLAS, pass their GEMM computations and error exits.
testers=${REFERENCE_BLAS%/*}
export LIBXSMM_VERBOSE=1

# The CBLAS testers use this variable of the reference CBLAS, which OpenBLAS lacks.
echo 'int RowMajorStrg;' >row_major_flag.c
library row_major_flag.so row_major_flag.c

# The stock sizes end at 9, short of a single vector of floats. The testers' arrays end at 65.
gemm_input() {
    sed -E -e '/^(.GEMM|cblas_.gemm) /!s/^([SDCZ][A-Z0-9]+ +|cblas_[a-z0-9]+ +)T/\1F/' \
        -e 's/^([01] [0-9 ]+) 5 (.*VALUES OF N)/\1 19 \2/' "$testers/$1"
}

# run_tester PROGRAM INPUT SUMMARY PASSES
run_tester() {
    gemm_input "$2" >input
    rm -f "$3"
    runs with LD_PRELOAD="$SHARED ./row_major_flag.so" "$testers/$1" <input
    [ "$(grep -ci 'gemm *PASSED' "$3")" = "$4" ] || complain "$(grep -F -m 4 '***' "$3")"
    [ -z "${LIBXSMM_JIT_AFTER-}" ] || reports_generated_kernels
}

for blas in "$REFERENCE_BLAS" "$OPENBLAS"; do
    export LD_LIBRARY_PATH=${blas%/*}
    for type in s d c z; do
        in_each_mode run_tester xblat3$type ${type}blat3.in ${type}blat3.out 2
        in_each_mode run_tester x${type}cblat3 ${type}in3 out 3
    done
done
ok "eight testers over the reference BLAS and OpenBLAS, on generated kernels"
