# shellcheck shell=bash
# Preloaded into a program that brings the original LIBXSMM, we take its BLAS call and nothing else.
original=${XSMMEXT_ORIGINAL_LIBXSMM-}
[ "$original" ] || skip "XSMMEXT_ORIGINAL_LIBXSMM names no installation of LIBXSMM 1.17"

# The original's report, up to its count of kernels.
its_report() { sed -n '/^LIBXSMM_VERSION: .*1\.17/,/^Registry/p' err | grep .; }

program program "$SELF.c" -isystem "$original/include" "$original/lib/libxsmm.so" "$REFERENCE_BLAS"
succeeds with LIBXSMM_VERBOSE=3 ./program
its_report >expected
grep -q 'gemm=' expected || complain "the original made no kernel"

passes preloaded ./program
takes 1 with LIBXSMM_VERBOSE=3 preloaded ./program
its_report | diff expected - || complain "the original's work has changed"

# Its interceptor is then the next BLAS, and must still reach the real one.
program program "$WORK/workload.o" "$original"/lib/libxsmm{ext,}.so "$REFERENCE_BLAS"
passes preloaded ./program mix
ok "with and without its own interceptor"
