# shellcheck shell=bash
# Each routine is called as its options say: the check works in the caller's order, and the
# reference BLAS refuses bad arguments.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"

# order, transposeA, transposeB, side, uplo, diag
modes=("0 0 0 0 0 0" "0 1 1 1 1 1" "0 2 2 0 1 0" "0 2 0 1 0 1"
    "1 0 1 1 1 1" "1 1 2 0 0 0" "1 2 0 0 0 1" "1 1 0 1 1 0")
count=0
for routine in {s,d,c,z}{gemm,gemv,symm,syrk,syr2k,trmm,trsm} {s,d}symv; do
    for mode in "${modes[@]}"; do
        read -r order transa transb side uplo diag <<<"$mode"
        [[ $routine != [cz]syr* || $transa != 2 ]] || continue
        padding=(--lda 9 --ldb 10 --ldc 11 --offA 1 --offBX 2 --offCY 3 --alpha -0.7 --beta 1.3)
        ((++count % 3)) || padding=()
        bench --csv -r "${routine:0:1}" -f "${routine:1}" -m 3 -n 5 -k 7 -o "$order" \
            --transposeA "$transa" --transposeB "$transb" --side "$side" --uplo "$uplo" \
            --diag "$diag" "${padding[@]}"
        prints "$routine,.*,ok"
        reports_nothing
    done
done
ok "$count calls"
