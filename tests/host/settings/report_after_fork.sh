# shellcheck shell=bash
# A forked child reports only its own calls, and nothing if it makes none.
workload VERBOSE=1 JIT_AFTER=0 -- dNN:8,8,8,100 dNN:65,65,65,1 fork dNN:8,8,8,7 fork shapes:0 \
    dNN:8,8,8,20
reports_times 2 'Calls: .*'
reports 'Calls: jit=7 generic=0 forwarded=0'
reports 'Calls: jit=120 generic=0 forwarded=1 \(large=1\)'

workload VERBOSE=5 JIT_AFTER=0 -- dNN:8,8,8,100 fork sNN:4,4,4,7
reports_times 1 'dgemm\(.*: 100% .*'
reports_times 1 'sgemm\(.*: 100% .*'
reports 'LIBXSMM STATISTIC: 7 multiplications'
ok "parent and child count apart"
