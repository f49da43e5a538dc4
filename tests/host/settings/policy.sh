# shellcheck shell=bash
# The settings that decide where a call runs.
export LIBXSMM_VERBOSE=1 LIBXSMM_JIT_AFTER=0

workload -- dNN:64,64,64,1 dNN:262145,1,1,2
reports 'Calls: jit=1 generic=0 forwarded=2 \(large=2\)'
workload THRESHOLD=512 -- dNN:8,8,8,1 zNN:2,16,16,2 dNN:19,9,3,4
reports 'Calls: jit=3 generic=0 forwarded=4 \(large=4\)'
workload THRESHOLD=1000000 AUTOTUNE=0 -- dTN:100,100,100,1 dNN:101,100,100,2
reports 'Calls: jit=1 generic=0 forwarded=2 \(large=2\)'
reports '    > 64      1      1      0 .*'
workload THRESHOLD=0 -- dNN:1,1,1,3
reports 'Calls: jit=0 generic=0 forwarded=3 \(large=3\)'

workload GEMM_WRAP=0 -- dNN:8,8,8,3
reports 'Calls: jit=0 generic=0 forwarded=3 \(disabled=3\)'
for wrap in 1 2 3 4; do
    workload GEMM_WRAP=$wrap -- dNN:8,8,8,3 dNN:65,65,65,1
    reports 'Calls: jit=3 generic=0 forwarded=1 \(large=1\)'
done

for count in 0 1 2 7 300 70000; do
    workload JIT_AFTER=$count -- dNN:8,8,8,$((count + 5)) cTC:3,4,5,$((count + 1))
    reports "Calls: jit=6 generic=$((2 * count)) forwarded=0"
done

unset LIBXSMM_JIT_AFTER
workload -- dNN:8,8,8,1
reports 'Calls: jit=0 generic=1 forwarded=0'
workload -- dNN:8,8,8,100000
(($(calls jit) > 50000)) || complain "a hot shape stayed on the generic kernel"
ok "THRESHOLD, GEMM_WRAP and JIT_AFTER"
