# shellcheck shell=bash
# Shapes that no longer fit under LIBXSMM_MEMORY_LIMIT run on the generic kernel.
export LIBXSMM_VERBOSE=2 LIBXSMM_JIT_AFTER=0 LIBXSMM_AUTOTUNE=0

reported_bytes() {
    local sizes
    sizes=$(sed -nE 's/^Registry and code: ([^(]*).*/\1/p' err)
    echo $(($(sed 's/MB/* 1024 KB/g; s/KB/* 1024/g; s/B//g' <<<"$sizes")))
}

for limit in "" 64M 1G; do
    workload MEMORY_LIMIT=$limit -- shapes:16000
    reports 'Calls: jit=32000 generic=0 forwarded=0'
done

# How many kernels fit varies, since a plan depends on where the operands lie.
for limit in 4M 4096K 4194304; do
    workload MEMORY_LIMIT=$limit -- shapes:16000
    (($(calls generic) > 0 && $(reported_bytes) > 3 << 20)) || complain "the limit did not bind there"
    (($(reported_bytes) <= 4 << 20)) || complain "the limit was exceeded"
done

for limit in 0 1; do
    workload MEMORY_LIMIT=$limit -- shapes:100
    reports 'Calls: jit=0 generic=200 forwarded=0'
done
ok "bytes, K, M and G"
