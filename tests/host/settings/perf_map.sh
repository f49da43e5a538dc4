# shellcheck shell=bash
# LIBXSMM_PERF=1 names each kernel in the map that perf reads. Without tuning a shape has one
# kernel, however hot it gets.
export LIBXSMM_JIT_AFTER=0 LIBXSMM_AUTOTUNE=0
steps=("dNN:13,13,13,300000" "sTN:5,6,7,1" "zNC:3,4,5,1" "dNN:65,65,65,1")

LIBXSMM_PERF=1 preloaded run_for_perf_map "$WORKLOAD" "${steps[@]}"
reports_nothing
[ -e perf.map ] || fail "there is no map"
! grep -vxE '[0-9a-f]+ [0-9a-f]+ .+' perf.map || fail "malformed lines"
[ "$(wc -l <perf.map)" = 3 ] || fail "three kernels left this map: $(<perf.map)"
[ "$(cut -d ' ' -f 3- perf.map | sort -u | wc -l)" = 3 ] || fail "kernels share a name"

for value in "" 0; do
    LIBXSMM_PERF=$value preloaded run_for_perf_map "$WORKLOAD" "${steps[@]}"
    [ ! -e perf.map ] || fail "an unasked map"
done
ok "a line for each kernel"
