# shellcheck shell=bash
# A bare preload's profile counts each shape exactly, on its path, though it times only samples.
row() { reports " *$1 +[0-9.]+ +[0-9.]+  $2 +$3\\) workload"; }

workload PROFILE=1 JIT_AFTER=10 -- dNN:3,3,3,100001 thread sNT:5,4,3,50000 dNN:65,65,65,3
row 99991 jit 'dgemm\(trans=nn mnk=3,3,3 ldx=[0-9,]+'
row 10 generic 'dgemm\(trans=nn mnk=3,3,3 ldx=[0-9,]+'
row 3 large 'dgemm\(trans=nn mnk=65,65,65 ldx=[0-9,]+'
[ "$(awk '/sgemm/ { sum += $1 } END { print sum }' err)" = 200000 ] || complain "calls were lost"
omits 'Calls: .*'

# The reference CBLAS calls the Fortran routine, which is no second call of the program's.
workload PROFILE=1 VERBOSE=1 JIT_AFTER=0 -- mix invalid
reports 'Calls: jit=12 generic=0 forwarded=13 \(large=12 invalid=1\)'
ok "exact counts for each path"
