# shellcheck shell=bash
# The listing is a source file that computes the product, for the current target or a named one.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"

shape=(-r d -m 5 -n 7 -k 40 --alpha 2 --beta 3)

for target in "" avx2; do
    with LIBXSMM_TARGET=$target runs xsmm kernel "${shape[@]}"
    prints '# dgemm nn m=7 n=5 k=40 lda=7 ldb=40 ldc=7 alpha=any beta=any'
    prints '# Tile: .*'
    cp out kernel.s
    compile -Wl,--fatal-warnings -o program "$SELF.c" kernel.s
    succeeds ./program
done
! grep -E 'zmm|1to' kernel.s || fail "AVX-512 in spite of LIBXSMM_TARGET"

with LIBXSMM_TARGET=avx2 runs xsmm kernel --target avx512
prints ' +vfmadd231ps +zmm.*'
prints '# The library forwards this shape .* 2097152\.'

refuses --target kernel --target sse2
refuses --target kernel --target pdp11
refuses --sizem kernel -m 2:4
refuses --function kernel -f trsm
refuses --alpha kernel --alpha 0
refuses --ldc kernel --ldc 5
exits 1 xsmm kernel -m 2000000000 -n 2000000000 -k 2000000000
reports '.*gets no kernel.*'
ok "assembled and ran"
