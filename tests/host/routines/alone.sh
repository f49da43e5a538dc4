# shellcheck shell=bash
# With no BLAS, every routine computes any size and reports invalid arguments.
# shellcheck source=common.bash
source "$TESTS/routines/common.bash"

program program "$WORK/transcript.o" "$SHARED"
takes_all ./program
agrees large ./program
LIBXSMM_TARGET=avx2 agrees large ./program
for setting in GEMM_WRAP=0 THRESHOLD=0 TARGET=sse2; do
    with "LIBXSMM_$setting" agrees small ./program
done
rejects_alone ./program
ok "small, large and invalid calls"
