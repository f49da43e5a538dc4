# shellcheck shell=bash
# A table decides who computes a call, within limits that it cannot lift.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"
export LIBXSMM_VERBOSE=1 LIBXSMM_JIT_AFTER=0 LIBXSMM_TUNING=$STORED_TABLE

# goes ours|vendor STEP [NAME=VALUE...]: both of two equal calls must go there.
goes() {
    workload "${@:3}" -- "$2,2"
    if [ "$1" = ours ]; then
        reports 'Calls: jit=2 generic=0 forwarded=0'
    else
        reports 'Calls: jit=0 generic=0 forwarded=2 \(large=2\)'
    fi
}

goes vendor dNN:3,3,3
goes ours dTN:4,4,4 # a tie
goes ours dNN:16,16,16
goes vendor dNN:17,17,17 # nearer to 32 than to 8, on a log scale
goes ours dNN:70,70,70
goes ours dNN:80,80,144
goes vendor dNN:80,80,145
goes vendor zNN:3,7,3
goes ours zNN:3,6,3 # square, and so under the built-in rule
goes ours sNN:32,32,32
goes vendor sNN:70,70,70
goes vendor dNN:70,70,70 THRESHOLD=262144
goes vendor dNN:3,3,3 THRESHOLD=1000000
goes ours sNN:70,70,70 THRESHOLD=1000000
goes ours dNN:70,70,70 THRESHOLD=junk
goes ours dNN:70,70,70 VERBOSE=4
reports 'LIBXSMM WARNING: the tuning table was measured on another CPU: Some Other CPU .*'

workload -- thread dNN:32,32,32,5 thread dNN:70,70,70,1
reports 'Calls: .* forwarded=20 \(large=20\)'

for size_and_path in 5:forwarded 70:ours; do
    size=${size_and_path%:*}
    bench --csv -r d -f trsm -m "$size" -n "$size"
    has_column path "${size_and_path#*:}"
    [ $(($(calls forwarded) > 0)) = $((size == 5)) ] || complain "bench and the library disagree"
done
ok "nearest point, ties, reach, threshold, threads and bench"
