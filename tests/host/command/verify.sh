# shellcheck shell=bash
# --verify passes on a sound BLAS, and fails with the shape on a wrong one.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

succeeds xsmm run --verify "$WORKLOAD" mix
reports 'Verified: +[1-9][0-9]* calls checked against the BLAS, 0 mismatches'

library libwrong.so "$SELF.c"
program program "$WORK/workload.o" "$PWD/libwrong.so" "$REFERENCE_BLAS"
LIBXSMM_JIT_AFTER=2 exits 1 xsmm run --verify --json wrong.json ./program dNN:7,5,3,10 sNN:2,2,2,1
prints 'ok: done'
for kernel in generic generated; do
    reports_times 1 "Mismatch: +dgemm NN 7x5x3, .* $kernel kernel: C\\(0,0\\) is off by .*"
done
omits 'Mismatch: +sgemm.*'

exits 1 xsmm report wrong.json
prints 'Mismatch: +dgemm NN 7x5x3.*'

exits 9 xsmm run --verify sh -c './program dNN:7,5,3,1; exit 9'
ok "a BLAS whose dgemm does nothing was found out"
