# shellcheck shell=bash
# Loading a table, or refusing one, keeps the promises that a first call makes to its host.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"
sed '9s/gemm/gem/' "$STORED_TABLE" >bad.tsv
sed '10q; s/vendor/jit/' "$STORED_TABLE" >good.tsv

for promise in process/{small_stack,libc_state,own_allocator} semantics/fp_flags; do
    program program "$TESTS/$promise.c" "$REFERENCE_BLAS"
    with LIBXSMM_TUNING=good.tsv succeeds_silently preloaded ./program
    with LIBXSMM_TUNING=bad.tsv succeeds preloaded ./program
    reports 'LIBXSMM WARNING: LIBXSMM_TUNING is ignored: .*line 9: .*'
done
ok "stack, errno, allocator and floating-point flags"
