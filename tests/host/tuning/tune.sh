# shellcheck shell=bash
# tune writes a table that the library and --check accept. Who wins is not for a test to say.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"

rows() { tail -n +6 "$1" | cut -f "$2" | uniq | xargs; }

# The report shows that every call was ours, whatever the environment said.
with LIBXSMM_THRESHOLD=1 LIBXSMM_TUNING="$STORED_TABLE" LIBXSMM_VERBOSE=1 \
    runs xsmm tune --blas "$BLIS" -r d --largest 2 -o all.tsv --plot map.svg
reports 'Calls: jit=[1-9].* forwarded=0'
reports 'timed ([0-9]+) of \1 points'
reports 'dtrsm sq +[0-9]+\.[0-9][*.] *'
[ "$(rows all.tsv 1)" = 'gemm gemm_batch gemv symv symm syrk syr2k trmm trsm' ] || fail "routines"
grep -qxF "blas	$(realpath "$BLIS")" all.tsv || fail "another BLAS"
grep -qF '>dgemm_batch sq<' map.svg || fail "the plot lacks a line"

runs xsmm tune --check all.tsv
cmp all.tsv out
reports_nothing
workload VERBOSE=1 TUNING=all.tsv -- dNN:5,5,5,1
reports 'Calls: .* forwarded=1 .*'
omits '.*WARNING.*'
with LIBXSMM_TUNING=all.tsv runs xsmm info
prints ' +LIBXSMM_TUNING +all.tsv \(11 rows\)'

runs xsmm tune --blas "$REFERENCE_BLAS" -f trsm -r s --largest 8 --seconds 0
reports 'xsmm tune: note: time ran out, so the 6 largest points go to the BLAS.*'
[ "$(rows out 3)/$(rows out 8)" = 'sq tall wide/vendor' ] || complain "an untimed point is ours"

cp all.tsv kept.tsv
with LIBXSMM_TARGET=sse2 exits 1 xsmm tune --largest 2 -o all.tsv
cmp all.tsv kept.tsv

refuses 'nothing to time' tune --blas "$REFERENCE_BLAS" -f gemm_batch
refuses --function tune -f getrf
refuses --output tune -o missing/table.tsv
refuses --check tune --check all.tsv --largest 8
ok "all routines, a deadline and four mistakes"
