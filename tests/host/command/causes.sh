# shellcheck shell=bash
# When nothing was intercepted, the summary says why.
# shellcheck source=common.bash
source "$TESTS/command/common.bash"

readonly NOTHING='Note: +nothing was intercepted'

succeeds xsmm run "$WORKLOAD" dNN:4,4,4,1 dNN:65,65,65,1
omits "$NOTHING.*"

runs xsmm run true
reports "$NOTHING: no BLAS calls .*"

succeeds xsmm run "$WORKLOAD" dNN:65,65,65,2
reports "$NOTHING: every call was above the threshold.*262,144.*"

LIBXSMM_GEMM_WRAP=0 succeeds xsmm run "$WORKLOAD" dNN:4,4,4,2
reports "$NOTHING: every call was forwarded.*"
reports 'Forwarded: +2 because LIBXSMM_GEMM_WRAP=0'

for kind in static static-pie; do
    compile "-$kind" -o alone -x c - <<<'int main(void) { return 0; }'
    PATH=$PATH:$PWD runs xsmm run alone
    reports "$NOTHING: alone is statically linked.*"
done
ok "no calls, large calls, disabled and static"
