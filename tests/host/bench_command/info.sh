# shellcheck shell=bash
# info shows what is in force, and tells defaults and unreadable values from given ones.
# shellcheck source=common.bash
source "${SELF%/*}/common.bash"

with LIBXSMM_TARGET=avx2 LIBXSMM_THRESHOLD=1000 LIBXSMM_MEMORY_LIMIT=$'\e[2J' \
    LIBXSMM_REPORT=r.json runs xsmm info --blas "$REFERENCE_BLAS"
prints "CPU: +.+, generation [a-z]+"
grep -qF "$(sed -n 's/^model name\s*: //p;T;q' /proc/cpuinfo)" out || complain "another CPU"
prints 'Target: +hsw \(AVX2\)'
prints "Library: +$SHARED"
prints " +file: +$(realpath "$REFERENCE_BLAS")"
prints '.*dgemm_, whose integers are 32-bit'
prints ' +LIBXSMM_THRESHOLD +1000'
prints ' +LIBXSMM_AUTOTUNE +1 \(default\)'
prints " +LIBXSMM_MEMORY_LIMIT +64M \(default: '[[:print:]]+' cannot be read\)"
prints ' +LIBXSMM_REPORT +r.json'
[ ! -e r.json ] || fail "info wrote a report"

with LD_PRELOAD="$SHARED $OPENBLAS64" LIBXSMM_TARGET=sse2 runs xsmm info
prints " +file: +$(realpath "$OPENBLAS64")"
prints '.*dgemm_, whose integers are 64-bit'
prints 'Target: .*every call is forwarded.*'

refuses --blas info --blas libm.so.6
refuses -m info -m 4
ok "CPU, target, BLAS and settings"
