# shellcheck shell=bash
# The path that bench names is the one that the library's own report counts, over any BLAS.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"

small=(--csv -r d -m 4 -n 5 -k 6)
export LIBXSMM_VERBOSE=1

mkdir "odd: name"
cp "$REFERENCE_BLAS" "odd: name/blas.so"
for blas in "$REFERENCE_BLAS" "$OPENBLAS" "$OPENBLAS64" "$BLIS" "odd: name/blas.so"; do
    bench "${small[@]}" --blas "$blas"
    has_column path ours
    reports 'Calls: jit=[1-9][0-9]* generic=0 forwarded=0'
    bench --csv -r z -f trsm -m 40 -n 30 --diag 1 --blas "$blas"
    has_column check ok
done

for setting in THRESHOLD=119 GEMM_WRAP=0 TARGET=sse2; do
    with "LIBXSMM_$setting" bench "${small[@]}" --blas "$OPENBLAS64"
    has_column path forwarded
    reports 'Calls: jit=0 generic=0 forwarded=[1-9].*'
done
with LIBXSMM_THRESHOLD=120 bench "${small[@]}"
has_column path ours

with LD_PRELOAD="$SHARED $BLIS" runs xsmm bench -p 1 -m 4 -n 4 -k 4
prints "sgemm_ of $(realpath "$BLIS")"
ok "ours and forwarded"
