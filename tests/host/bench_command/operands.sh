# shellcheck shell=bash
# The BLAS gets the operands that the options describe, and calls in place do not wear them out.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"

library libspy.so "$SELF.c" "$REFERENCE_BLAS"
trsm() { bench --blas ./libspy.so -r d -f trsm -m 3 -n 5 "$@"; }

trsm -o 1
reports 'LUNU m=3 n=5 alpha=1 a=0 lda=3 b=0 ldb=3'
trsm
reports 'RLNU m=5 n=3 alpha=1 a=0 lda=3 b=0 ldb=5'

layout=(-o 1 --side 1 --uplo 1 --transposeA 1 --diag 1 --lda 8 --ldb 9 --offA 3 --offBX 5 --batch 7)
trsm "${layout[@]}"
reports 'RLTN m=3 n=5 alpha=1 a=3 lda=8 b=5 ldb=9'
reports '7 adjacent'
omits '8 adjacent'
trsm "${layout[@]}" --roundtrip roundtrip
reports 'RLTN m=3 n=5 alpha=1 a=3 lda=8 b=5 ldb=9'
omits '7 adjacent'

for alpha in 0.01 1 -100; do
    trsm --alpha $alpha --diag 1 -p 20
    omits drifted
done
ok "layout, batch, roundtrip and drift"
