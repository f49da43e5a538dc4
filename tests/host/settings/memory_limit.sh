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

workload MEMORY_LIMIT=4M -- shapes:16000
compiled=$(calls jit)
((compiled > 0 && compiled < 32000)) || complain "the limit did not bind, or left no room"
(($(reported_bytes) <= 4 << 20)) || complain "the limit was exceeded"
for limit in 4096K 4194304; do
    workload MEMORY_LIMIT=$limit -- shapes:16000
    reports "Calls: jit=$compiled generic=$((32000 - compiled)) forwarded=0"
done

for limit in 0 1; do
    workload MEMORY_LIMIT=$limit -- shapes:100
    reports 'Calls: jit=0 generic=200 forwarded=0'
done
ok "bytes, K, M and G"
