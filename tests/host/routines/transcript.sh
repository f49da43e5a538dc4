# shellcheck shell=bash
# Seeded calls, valid and invalid, in Fortran and in both orders of CBLAS, agree with the reference
# BLAS, and errors are reported as each BLAS itself reports them.
# shellcheck source=common.bash
source "$TESTS/routines/common.bash"

for blas in "$REFERENCE_BLAS" "$OPENBLAS"; do
    program program "$WORK/transcript.o" "$blas"
    in_each_mode agrees small preloaded ./program
    takes_all preloaded ./program
    forwards_large preloaded ./program
    in_each_mode CALLS=invalid unchanged ./program
    grep -q '^error' plain || fail "no error was reported even without the preload"
done
ok "over the reference BLAS and OpenBLAS"
