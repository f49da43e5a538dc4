# shellcheck shell=bash
# NEON kernels load in pairs and multiply by lane. `make cross-tests` checks what they compute.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"

for type in s d c z; do
    for transposed in 0 1; do
        runs xsmm kernel --target aarch64 -r $type -o 1 -m 24 -n 24 -k 24 --transposeA $transposed
        prints ' +fmla +v[0-9]+\.(4s|2d), v[0-9]+\.(4s|2d), v[0-9]+\.[sd]\[[0-3]\]'
        ((transposed)) || prints ' +ldp +q[0-9]+, q[0-9]+, .*'
        [ "$(grep -A1 -x kernel: out | tail -n 1 | xargs)" = 'hint #34' ] || fail "no landing pad"
    done
done
ok "four types, with and without a transposed A"
