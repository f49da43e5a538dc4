# shellcheck shell=bash
# Verification checks both kinds of kernel, and names what a wrong BLAS disagrees on.
workload VERIFY=1 JIT_AFTER=5 -- dNN:7,5,3,1000 zCT:3,4,5,1
reports 'LIBXSMM VERIFY: checked=5 unchecked=0 mismatched=0'
workload VERIFY=1 -- mix shapes:2000 sTN:2,3,30000,1
reports 'LIBXSMM VERIFY: checked=[0-9]{4} unchecked=0 mismatched=0'

library libskewed.so "$SELF.c"
succeeds with LIBXSMM_VERIFY=1 LIBXSMM_JIT_AFTER=2 LD_PRELOAD="$SHARED $PWD/libskewed.so" \
    "$WORKLOAD" dNN:7,5,3,10
for kernel in generic jit; do
    reports_times 2 "LIBXSMM MISMATCH: dgemm\\(trans=nn mnk=7,5,3 .* on the $kernel kernel: C\\(6,4\\) .*"
done
reports 'LIBXSMM VERIFY: checked=4 unchecked=0 mismatched=4'
ok "an error in the twelfth digit was found"
